"""Input fields."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSpinBox, QToolTip


class NumberField(QSpinBox):
    """A whole number within limits, which it names when a key would pass them."""

    def __init__(self, lowest: int, highest: int, value: int = 0, name: str = "") -> None:
        super().__init__()
        self.setRange(lowest, highest)
        self.setValue(value)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.lineEdit().inputRejected.connect(self._on_input_rejected)

    def show_value(self, value: int) -> None:
        """Follow the model without telling it again, and without upsetting what is being typed."""
        if value != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a page must not change the numbers that pass under the pointer.
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def _on_input_rejected(self) -> None:
        limits = f"A whole number from {self.minimum():,} to {self.maximum():,}"
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), limits, self, QRect(), 3000)
