"""Measures, fits and paints the text of a result."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextLayout, QTextOption

from diceapp.views import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
RUN_GAP = theme.GAP + 2
_MOST_WIDTHS_KEPT = 5_000
_MOST_WRAPS_KEPT = 200


class Lettering:
    """A font that remembers what it has measured, to lay out many rows quickly."""

    def __init__(self, scale: float = theme.BODY, *, bold: bool = False) -> None:
        self.scale = scale
        self.font = theme.font(scale, bold=bold)
        self._metrics = QFontMetrics(self.font)
        self.height = self._metrics.height()
        self._ascent = self._metrics.ascent()
        self._widths: dict[str, int] = {}
        self._wraps: dict[tuple[str, int], list[str]] = {}

    def width(self, text: str) -> int:
        if text not in self._widths:
            if len(self._widths) > _MOST_WIDTHS_KEPT:
                self._widths.clear()
            self._widths[text] = self._metrics.horizontalAdvance(text) + 2
        return self._widths[text]

    def paint(self, painter: QPainter, x: int, top: int, height: int, text: str) -> None:
        """In the middle of `height`. Qt draws at a point far more quickly than in a rectangle."""
        painter.setFont(self.font)
        painter.drawText(x, top + (height - self.height + 1) // 2 + self._ascent, text)

    def elided(self, text: str, width: int) -> str:
        if self.width(text) <= width:
            return text
        return self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, width - 2)

    def whole_words(self, text: str, width: int) -> str:
        """The words that fit. Only a first word that is too long by itself is cut."""
        if self.width(text) <= width:
            return text
        start = self.elided(text, width).removesuffix("…")
        words = text[: len(start) + 1].rpartition(" ")[0].rstrip(" ,:;")
        return f"{words or start}…"

    def name(self, text: str, width: int) -> str:
        """As `whole_words`, but a number at the end stays, since it tells repeats apart."""
        words, _, number = text.rpartition(" ")
        if self.width(text) <= width or not (words and number.isdecimal() and len(number) < 7):
            return self.whole_words(text, width)
        return f"{self.whole_words(words, width - self.width(f' {number}'))} {number}"

    def wrapped(self, text: str, width: int) -> list[str]:
        """All of the text, in lines. A word that is too long for a line is broken."""
        if (text, width) not in self._wraps:
            if len(self._wraps) > _MOST_WRAPS_KEPT:
                self._wraps.clear()
            self._wraps[text, width] = _wrapped(text, self.font, width - 2)
        return self._wraps[text, width]


def fitted(text: str, scale: float, width: int) -> tuple[QFont, str]:
    """A bold font shrunk until the text fits, and the text, elided if it still does not."""
    font = theme.font(scale, bold=True)
    needed = QFontMetrics(font).horizontalAdvance(text)
    if needed < width - 2:
        return font, text
    font = theme.font(max(theme.SMALL * 0.9, scale * width / max(1, needed) * 0.93), bold=True)
    return font, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideMiddle, width)


def paint_runs(painter: QPainter, box: QRect, runs: Sequence[tuple[str, QFont, str]]) -> QRect:
    """Paint texts of different fonts and colours in one line, cutting what does not fit.

    Returns the room that is left.
    """
    for text, font, color in runs:
        if text and box.width() > 0:
            metrics = QFontMetrics(font)
            shown, width = text, metrics.horizontalAdvance(text)
            if width >= box.width():
                shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
                width = metrics.horizontalAdvance(shown)
            painter.setFont(font)
            painter.setPen(QColor(color))
            painter.drawText(box, LEFT, shown)
            box = box.adjusted(width + RUN_GAP, 0, 0, 0)
    return box


def _wrapped(text: str, font: QFont, width: int) -> list[str]:
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(text, font)
    layout.setTextOption(option)
    units = text.encode("utf-16-le", "replace")  # Qt counts in these, and an emoji takes two.
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start, end = 2 * line.textStart(), 2 * (line.textStart() + line.textLength())
        lines.append(units[start:end].decode("utf-16-le", "replace").rstrip())
    layout.endLayout()
    return lines
