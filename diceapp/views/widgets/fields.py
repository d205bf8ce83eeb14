"""Input fields."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolTip,
)


class NumberField(QSpinBox):
    """A whole number within limits, which it names when a key would pass them."""

    def __init__(
        self, lowest: int, highest: int, value: int = 0, name: str = "", none: str = ""
    ) -> None:
        """`none` is a word to show in place of the lowest number."""
        super().__init__()
        self.setSpecialValueText(none)
        self.setRange(lowest, highest)
        self.setValue(value)
        self.setAccessibleName(name)
        self.setToolTip(f"{lowest:,} to {highest:,}")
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


class Choice(QComboBox):
    """It may be narrower than its longest option, and the wheel passes it by."""

    def __init__(self, name: str, options: Sequence[str]) -> None:
        super().__init__()
        self.addItems(list(options))
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(2)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long option off in the middle of a letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        text = self.currentText() if self.currentIndex() >= 0 else self.placeholderText()
        room = self.width() - 2 * self.fontMetrics().height() - 4
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


def show_text(edit: QLineEdit, text: str) -> None:
    """Follow the model, without moving the cursor of someone who is typing."""
    if edit.text() != text:
        edit.setText(text)
        edit.setCursorPosition(len(text) if edit.hasFocus() else 0)
