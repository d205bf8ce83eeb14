"""The last cascade fired."""

from PySide6.QtCore import QObject, Signal

from diceapp.core.cascade.run import Cascade, run_cascade
from diceapp.models.roller import RollerModel


class CascadeModel(QObject):
    fired = Signal(object)
    """The `Cascade` itself, since its numbers outgrow any Qt integer."""

    def __init__(self, roller: RollerModel) -> None:
        super().__init__(roller)
        self.cascade: Cascade | None = None
        self._rng = roller.rng

    def fire(self) -> None:
        self.cascade = run_cascade(self._rng)
        self.fired.emit(self.cascade)
