"""The one control that the sheet is played with: something to read and press."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QAbstractButton, QMenu, QSizePolicy

from diceapp.core.character.actions import D20Mode
from diceapp.core.text.words import shortened
from diceapp.models.character.options import Option
from diceapp.views import theme
from diceapp.views.pages.character.play.faces import Entry, Face, Look, Pips, Press, Words
from diceapp.views.pages.character.play.typesetting import Placed, typesetter_for
from diceapp.views.widgets.basic import plain_tooltip, without_mnemonics

_MODES = {
    Qt.KeyboardModifier.ShiftModifier: D20Mode.ADVANTAGE,
    Qt.KeyboardModifier.ControlModifier: D20Mode.DISADVANTAGE,
}
_BLANK = Entry("", Face("", ()), lambda _: None)
_SIDE = 7
_CORNER = 6
_ARROW = QPolygonF([QPointF(-4, -2), QPointF(0, 2), QPointF(4, -2)])


def mode_of(modifiers: Qt.KeyboardModifier) -> D20Mode | None:
    return _MODES.get(modifiers & ~Qt.KeyboardModifier.KeypadModifier)


class Tile(QAbstractButton):
    """Enter or Space presses it. Alt+Down, its arrow or a right click opens its menu."""

    def __init__(self, entry: Entry = _BLANK, *, padding: int = 4) -> None:
        """`padding` is the room above and below its words."""
        super().__init__()
        self.entry = _BLANK
        self._padding = padding
        self._typesetter = typesetter_for(QGuiApplication.font().key())
        self._natural_width = 0
        self._least_height = self._typesetter.line + 2 * padding
        self._press = Press(None)
        # A click leaves the focus where the player was typing.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.clicked.connect(self._on_clicked)
        self.show_entry(entry)

    def show_entry(self, entry: Entry) -> None:
        earlier, self.entry, face = self.entry.face, entry, entry.face
        if face is earlier or face == earlier:
            return
        self.setAccessibleName(face.name)
        self.setAccessibleDescription(face.tip)
        self.setToolTip(plain_tooltip(face.tip))
        self.setCheckable(face.is_on is not None)
        self.setChecked(bool(face.is_on))
        if _drawn(face) != _drawn(earlier):
            self._natural_width = self._typesetter.natural_width(face) + self._margins
            self.updateGeometry()
            self.update()

    def open_menu(self) -> None:
        if self.entry.menu and (options := self.entry.menu()):
            menu = _menu_of(options, self)
            menu.popup(self.mapToGlobal(QPoint(0, self.height() + 2)))
            menu.setActiveAction(menu.actions()[0])

    def placed_parts(self) -> list[tuple[QRect, Words | Pips]]:
        """Where its words and pips are drawn."""
        top, line = self._top, self._typesetter.line
        placed = self._placed(self.width())
        return [(QRect(_SIDE + x, top + y, width, line), part) for x, y, width, part in placed]

    def sizeHint(self) -> QSize:
        return QSize(self._natural_width, self._least_height)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self._natural_width, 6 * self._typesetter.line), self._least_height)

    def heightForWidth(self, width: int) -> int:
        if width >= self._natural_width:
            return self._least_height
        return max((each.y for each in self._placed(width)), default=0) + self._least_height

    def nextCheckState(self) -> None:  # noqa: N802
        """Do nothing: a switch shows the character's state, and the press may be refused."""

    def hitButton(self, point: QPoint) -> bool:  # noqa: N802
        face = self.entry.face
        if face.only_end_clicks:
            left = min(box.left() for box, part in self.placed_parts() if part in face.right)
            if point.x() < left - _SIDE // 2:
                return False
        return super().hitButton(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The menu opens only now, or the release could choose whatever lands under the pointer."""
        point, arrow = event.position().toPoint(), self._arrow_width
        if arrow and self.isDown() and point.x() >= self.width() - arrow - _SIDE // 2:
            self.setDown(False)
            self.open_menu()
            return
        self._press = Press(mode_of(event.modifiers()), self._is_empty_pip(point))
        super().mouseReleaseEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.open_menu()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._press = Press(mode_of(event.modifiers()))
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        elif event.key() == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.open_menu()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        is_filled = self.entry.face.look is Look.PROMPT
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_ground(painter, colors)
            if self._arrow_width:
                self._paint_arrow(painter, _color(colors.on_accent if is_filled else colors.muted))
            painter.translate(_SIDE, self._top)
            line = self._typesetter.line
            for x, y, width, part in self._placed(self.width()):
                ink = _color(colors.on_accent if is_filled else getattr(colors, part.ink))
                if isinstance(part, Words):
                    painter.setPen(ink)
                    self._typesetter.letterings[part.size].paint(painter, x, y, line, part.text)
                else:
                    _paint_pips(painter, QRect(x, y, width, line), part, ink)

    @property
    def _arrow_width(self) -> int:
        return self._typesetter.line + 2 if self.entry.face.has_arrow else 0

    @property
    def _margins(self) -> int:
        return 2 * _SIDE + self._arrow_width

    @property
    def _top(self) -> int:
        """Of its first line. Its lines stand in the middle of any spare height."""
        return self._padding + max(0, self.height() - self.heightForWidth(self.width())) // 2

    def _placed(self, width: int) -> Sequence[Placed]:
        return self._typesetter.arrange(self.entry.face, width - self._margins)

    def _is_empty_pip(self, point: QPoint) -> bool:
        return any(
            box.left() + part.filled * self._typesetter.pip <= point.x() <= box.right()
            for box, part in self.placed_parts()
            if isinstance(part, Pips)
        )

    def _paint_ground(self, painter: QPainter, colors: theme.Colors) -> None:
        face = self.entry.face
        fill, edge = face.look.value
        if self.underMouse():
            fill = "accent_hover" if face.look is Look.PROMPT else "tint"
        pen = QPen(_color(getattr(colors, edge)), 1) if edge else QPen(Qt.PenStyle.NoPen)
        if self.hasFocus():
            is_accented = "accent" in face.look.value
            pen = QPen(_color(colors.text if is_accented else colors.accent), 2)
        painter.setPen(pen)
        painter.setBrush(_color(getattr(colors, fill)) if fill else Qt.BrushStyle.NoBrush)
        inset = 1 if self.hasFocus() else 0.5
        corner = self._least_height / 2 if face.is_round else _CORNER
        box = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
        painter.drawRoundedRect(box, corner, corner)

    def _paint_arrow(self, painter: QPainter, ink: QColor) -> None:
        left = self.width() - self._arrow_width - _SIDE // 2
        painter.fillRect(left, 5, 1, self.height() - 10, theme.translucent(ink, 0.3))
        painter.setPen(QPen(ink, 1.5))
        painter.drawPolyline(_ARROW.translated((left + self.width()) / 2, self.height() / 2))

    def _on_clicked(self) -> None:
        press, self._press = self._press, Press(None)
        self.entry.press(press)


@cache
def _color(name: str) -> QColor:
    return QColor(name)


def _drawn(face: Face) -> tuple[object, ...]:
    return face.left, face.right, face.look, face.is_round, face.has_arrow


def _paint_pips(painter: QPainter, box: QRect, pips: Pips, ink: QColor) -> None:
    step = box.width() / pips.total
    left, middle = box.left() + step / 2, box.top() + box.height() / 2
    painter.setPen(QPen(ink, 1.3))
    painter.setBrush(ink)
    for number in range(pips.total):
        if number == pips.filled:
            painter.setPen(QPen(_color(theme.colors().outline), 1.3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(left + step * number, middle), step * 0.3, step * 0.3)


def _menu_of(options: Sequence[Option], tile: Tile) -> QMenu:
    menu = QMenu(tile)
    menu.setAccessibleName(tile.accessibleName())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for option in options:
        text = "\t".join(shortened(each, 80) for each in (option.title, option.detail) if each)
        menu.addAction(without_mnemonics(text)).triggered.connect(lambda *_, run=option.run: run())
    return menu
