"""The last cascade fired."""

from PySide6.QtCore import QObject, Signal

from diceapp.core.cascade.run import Cascade
from diceapp.models.roller import RollerModel


class CascadeModel(QObject):
    fired = Signal(object)
    """The `Cascade` itself, since its numbers outgrow any Qt integer."""
    revealed = Signal()
    """The player has been shown the result."""

    def __init__(self, roller: RollerModel) -> None:
        super().__init__(roller)
        self.cascade: Cascade | None = None
        self._roller = roller

    def fire(self) -> None:
        self.cascade = self._roller.cascade()
        self.fired.emit(self.cascade)

    def reveal(self) -> None:
        self.revealed.emit()
