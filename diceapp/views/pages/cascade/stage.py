"""The show: the Prime Bubble pops, and the dice follow one by one, each larger than the last."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen, QRadialGradient
from PySide6.QtWidgets import QSizePolicy, QWidget

from diceapp.core.cascade.run import PRIMES, Cascade, Step, chain_text, in_words
from diceapp.core.words import counted
from diceapp.views import theme
from diceapp.views.widgets.die_art import Look, draw_die
from diceapp.views.widgets.motion import Motion, overshoot
from diceapp.views.widgets.roll_row import fitted

_BEAT_MILLISECONDS = 620
_BUBBLE_BEATS = 1.4
_POP = 0.62
"""How far into its time the bubble bursts."""
_ROW_WEIGHTS = (1.0, 1.1, 1.25, 1.45, 1.7, 2.0)
_BUBBLE_WEIGHT = 1.6
_RULES = (
    ("The Prime Bubble", "A d6 says how many dice will fall."),
    ("A d6 comes first", "Its sides times its roll make the next die."),
    ("Then a bigger die", "The same again: sides times roll."),
    ("And a bigger one", ""),
    ("And bigger", ""),
    ("And bigger still", ""),
    ("Doomsday", "The last roll is the result: up to 25 digits."),
)
_GOLDEN_ANGLE = 2.39996


class Stage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.motion = Motion(self)
        self._cascade: Cascade | None = None
        self.setAccessibleName("The dice of the cascade")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def play(self, cascade: Cascade) -> None:
        self._cascade = cascade
        self.setAccessibleDescription(chain_text(cascade))
        self.motion.start(round((_BUBBLE_BEATS + cascade.prime) * _BEAT_MILLISECONDS))

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(24 * line, 24 * line)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._cascade:
                self._paint_cascade(painter, self._cascade)
            else:
                self._paint_rules(painter)

    def _rows(self, dice: int) -> list[tuple[QRectF, QRectF]]:
        """The place of the die and of the words, for the bubble and then for each die."""
        weights = [_BUBBLE_WEIGHT, *_ROW_WEIGHTS[:dice]]
        unit = min(self.height() / sum(weights), self.width() / 6.5)
        lane = min(unit * max(weights), self.width() * 0.24)
        top = (self.height() - unit * sum(weights)) / 2
        rows = []
        for weight in weights:
            height = unit * weight
            size = min(height * 0.92, lane * weight / max(weights))
            die = QRectF((lane - size) / 2 + 4, top + (height - size) / 2, size, size)
            left = lane + theme.PADDING + 4
            rows.append((die, QRectF(left, top, self.width() - left, height)))
            top += height
        return rows

    def _paint_rules(self, painter: QPainter) -> None:
        rows = self._rows(len(PRIMES))
        _paint_bubble(painter, rows[0][0], "?", 0)
        for (die, _), sides in zip(rows[1:], (6, 12, 20, 99, 99, 99), strict=True):
            draw_die(painter, die, sides, "?", Look.OUTLINE)
        for (_, words), (title, detail) in zip(rows, _RULES, strict=True):
            _paint_words(painter, words, title, [detail] if detail else [], theme.colors().muted)

    def _paint_cascade(self, painter: QPainter, cascade: Cascade) -> None:
        beat = self.motion.progress * (_BUBBLE_BEATS + cascade.prime)
        # Laid out for six until the bubble pops, so that the room does not give the prime away.
        popped = beat / _BUBBLE_BEATS >= _POP
        (bubble, words), *rows = self._rows(cascade.prime if popped else len(PRIMES))
        if popped:
            before = self._rows(len(PRIMES))[0][0]
            slide = overshoot((beat / _BUBBLE_BEATS - _POP) / (1 - _POP))
            bubble.moveCenter(before.center() + (bubble.center() - before.center()) * slide)
            words.moveTop(bubble.center().y() - words.height() / 2)
            detail = f"{counted(cascade.prime, 'die', 'dice')} will fall."
            _paint_words(painter, words, f"The Prime Bubble shows {cascade.prime}", [detail])
        _paint_bubble(painter, bubble, str(cascade.prime), min(1.0, beat / _BUBBLE_BEATS))
        for number, (step, (die, words)) in enumerate(zip(cascade.steps, rows, strict=False)):
            age = min(1.0, beat - _BUBBLE_BEATS - number + 1e-9)
            if age > 0:
                _paint_step(painter, die, step, _heat(step.sides), age)
                painter.setOpacity(min(1.0, max(0.0, age * 2.5 - 1)))
                title = f"d{step.sides:,} rolls {step.roll:,}"
                _paint_words(painter, words, title, _details(step, number + 1 == cascade.prime))
                painter.setOpacity(1)


def _details(step: Step, is_last: bool) -> list[str]:
    if is_last:
        size = in_words(step.sides)
        return [
            f"The last die, with {size} sides." if size else "The last die: this is the result."
        ]
    product = step.sides * step.roll
    words = in_words(product)
    equation = f"{step.sides:,} × {step.roll:,} = {product:,}"
    return [equation, f"{words} sides next"] if words else [f"{equation} sides next"]


def _heat(sides: int) -> QColor:
    """From the accent towards fire as the dice grow."""
    color = QColor(theme.colors().accent)
    turn = min(1.0, math.log(math.log(sides, 6)) / math.log(24)) * 0.36
    return QColor.fromHsvF(
        (color.hsvHueF() + turn) % 1, color.hsvSaturationF() + turn / 2, color.valueF()
    )


def _paint_step(painter: QPainter, box: QRectF, step: Step, color: QColor, age: float) -> None:
    _paint_glow(painter, box, color, 0.3)
    _paint_sparks(painter, box, color, age * 1.5 - 0.5)
    scale = overshoot(age * 1.6)
    painter.save()
    painter.translate(box.center())
    painter.rotate((1 - scale) * -200)
    painter.scale(scale, scale)
    face = f"{step.roll:,}" if step.roll < 100_000 else f"{len(str(step.roll))} digits"
    draw_die(painter, box.translated(-box.center()), step.sides, face, Look.KEPT, color)
    painter.restore()


def _paint_bubble(painter: QPainter, box: QRectF, face: str, age: float) -> None:
    """The bubble trembles and swells until it bursts. At an age of 0 it is at rest."""
    accent = QColor(theme.colors().accent)
    is_whole = age < _POP
    inner = box.adjusted(*(side * box.width() * 0.2 for side in (1, 1, -1, -1)))
    _paint_glow(painter, box, accent, 0.3)
    painter.save()
    painter.translate(box.center())
    painter.rotate(math.sin(age * 70) * 45 * age if is_whole else 0)
    draw_die(painter, inner.translated(-box.center()), 6, "?" if is_whole else face, Look.KEPT)
    painter.restore()
    radius = box.width() / 2
    if is_whole:
        radius *= 0.94 + 0.25 * age + 0.06 * math.sin(age * 45) * age
        film = QRadialGradient(box.center() - QPointF(radius, radius) * 0.35, radius * 1.4)
        film.setColorAt(0, theme.translucent("white", 0.4))
        film.setColorAt(0.4, theme.translucent(accent, 0.05))
        film.setColorAt(1, theme.translucent(accent, 0.4))
        painter.setBrush(film)
        painter.setPen(QPen(accent, 1.5))
    else:
        _paint_sparks(painter, box, accent, (age - _POP) / (1 - _POP))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(theme.translucent(accent, 0.7), 1.5, Qt.PenStyle.DotLine))
    painter.drawEllipse(box.center(), radius * 0.96, radius * 0.96)


def _paint_glow(painter: QPainter, box: QRectF, color: QColor, strength: float) -> None:
    radius = box.width() * 0.58
    glow = QRadialGradient(box.center(), radius)
    glow.setColorAt(0.5, theme.translucent(color, strength))
    glow.setColorAt(1, theme.translucent(color, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawEllipse(box.center(), radius, radius)


def _paint_sparks(painter: QPainter, box: QRectF, color: QColor, age: float) -> None:
    if not 0 < age < 1:
        return
    painter.setPen(Qt.PenStyle.NoPen)
    for spark in range(22):
        angle = spark * _GOLDEN_ANGLE
        reach = box.width() * (0.4 + age * (0.35 + 0.15 * (spark % 5)))
        ink = QColor(theme.colors().gold) if spark % 3 == 0 else color
        painter.setBrush(theme.translucent(ink, 1 - age))
        size = (2 + spark % 3) * (1.3 - age)
        centre = box.center() + QPointF(math.cos(angle), math.sin(angle)) * reach
        painter.drawEllipse(centre, size, size)


def _paint_words(
    painter: QPainter, box: QRectF, title: str, details: list[str], ink: str | None = None
) -> None:
    colors, width = theme.colors(), round(box.width())
    lines = []
    whole = fitted(title, theme.HEADING, width)[1] == title
    for part in [title] if whole else title.replace(" rolls", "\nrolls").split("\n"):
        lines.append((*fitted(part, theme.HEADING, width), ink or colors.text))
    for detail in details:
        lines.append((theme.font(theme.SMALL), detail, colors.muted))
    flags = Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap
    heights = [QFontMetricsF(f).boundingRect(box, flags, text).height() + 1 for f, text, _ in lines]
    top = box.center().y() - sum(heights) / 2
    for (font, text, color), height in zip(lines, heights, strict=True):
        painter.setFont(font)
        painter.setPen(QColor(color))
        painter.drawText(QRectF(box.left(), top, box.width(), height), flags, text)
        top += height
