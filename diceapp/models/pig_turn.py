"""The Pig calculator: one turn, holding at a fixed sum."""

from PySide6.QtCore import QObject, Signal

from diceapp.core.errors import DiceError
from diceapp.core.pig.turn import curve, turn


class PigTurnModel(QObject):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.turn = turn(6, 20)
        self.curve = curve(6)

    def set_sides(self, sides: int) -> None:
        self._update(sides, self.turn.hold)

    def set_hold(self, hold: int) -> None:
        self._update(self.turn.sides, hold)

    def _update(self, sides: int, hold: int) -> None:
        if (sides, hold) == (self.turn.sides, self.turn.hold):
            return
        try:
            self.turn = turn(sides, hold)
        except DiceError as refusal:
            self.refused.emit(str(refusal))
            return
        if sides != self.curve.sides:
            self.curve = curve(sides)
        self.changed.emit()
