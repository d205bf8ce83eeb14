"""The colours, type sizes and spacing that every view shares."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from diceapp.storage.places import resource

GAP = 8
PADDING = 14
RADIUS = 10

SMALL, BODY, HEADING, TITLE, LARGE = 0.9, 1.0, 1.15, 1.5, 2.3
"""Type sizes, as multiples of the system font."""


@dataclass(frozen=True, slots=True)
class Colors:
    window: str
    card: str
    field: str
    control: str
    border: str
    outline: str
    text: str
    muted: str
    accent: str
    accent_hover: str
    on_accent: str
    tint: str
    good: str
    bad: str
    bad_tint: str
    gold: str
    series: tuple[str, ...]


LIGHT = Colors(
    window="#f4f2f9",
    card="#ffffff",
    field="#faf9fd",
    control="#e6e2f2",
    border="#d8d3e7",
    outline="#8f89a6",
    text="#1e1b2c",
    muted="#5e5975",
    accent="#5f3dd0",
    accent_hover="#4e2fb5",
    on_accent="#ffffff",
    tint="#e4dcfd",
    good="#146c3c",
    bad="#b5222f",
    bad_tint="#fde9eb",
    gold="#855a00",
    series=("#5f3dd0", "#b45309", "#08747f", "#be2668", "#3c7416", "#1b5fc1", "#7d5a3c", "#55516a"),
)
DARK = Colors(
    window="#14121d",
    card="#1f1c2c",
    field="#171521",
    control="#2d293f",
    border="#353049",
    outline="#746e91",
    text="#eeecf7",
    muted="#aaa5c2",
    accent="#b09aff",
    accent_hover="#c5b5ff",
    on_accent="#170f36",
    tint="#322a55",
    good="#6fdc9b",
    bad="#ff9099",
    bad_tint="#41212d",
    gold="#f5c451",
    series=("#b09aff", "#ffab52", "#4fd3de", "#ff86b8", "#a2dc6a", "#74b0ff", "#d8b998", "#cfccdf"),
)


def colors() -> Colors:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def font(scale: float = BODY, *, bold: bool = False) -> QFont:
    result = QGuiApplication.font()
    result.setPointSizeF(result.pointSizeF() * scale)
    result.setBold(bold)
    return result


def translucent(color: str | QColor, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(max(0.0, min(1.0, opacity)))
    return result


def prepare(application: QApplication) -> None:
    application.setStyle("Fusion")
    # The dice are read from across a table, and Qt's fallback of 9 points is too small for that.
    readable = application.font()
    readable.setPointSizeF(max(readable.pointSizeF(), 10))
    application.setFont(readable)
    # The app stays open all evening, and a blinking cursor would be its only use of the processor.
    application.setCursorFlashTime(0)


def apply(application: QApplication, dark: bool) -> None:
    chosen = DARK if dark else LIGHT
    # Replacing a style sheet restyles a widget once for each of its ancestors, which is far slower.
    application.setStyleSheet("")
    application.setPalette(_palette(chosen))
    sheet = Template(resource("style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(
        sheet.substitute(
            asdict(chosen),
            icons=resource("icons").as_posix(),
            tick="tick-dark" if dark else "tick-light",
            radius=RADIUS,
        )
    )
    # A first style sheet brings back the smaller fonts that Windows has for menus and tables.
    own = map(application.font, ("QMenu", "QAbstractItemView"))  # type: ignore[arg-type]
    if any(each != application.font() for each in own):
        application.setFont(application.font())


def system_is_dark() -> bool:
    """Desktops that state no preference get the dark theme, which suits a dim table."""
    return QGuiApplication.styleHints().colorScheme() != Qt.ColorScheme.Light


def _palette(chosen: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.control), QColor(chosen.window))
    for color, roles in (
        (chosen.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (chosen.field, (role.Base,)),
        (chosen.card, (role.AlternateBase, role.ToolTipBase)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Accent, role.Highlight, role.Link, role.LinkVisited)),
        (chosen.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.outline))
    return palette
