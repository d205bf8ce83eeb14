"""Input fields."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QSpinBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStyleOptionViewItem,
    QStylePainter,
    QToolTip,
)

from diceapp.models.shared.errors import contained

_OPTIONS_IN_SIGHT = 16
_RETURNING = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class _SelectOnClick(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_click = event.type() == QEvent.Type.MouseButtonRelease
        if is_click and isinstance(watched, QLineEdit) and not watched.hasSelectedText():
            watched.selectAll()
        return False


class NumberField(QSpinBox):
    """A whole number within limits, which it names when a key would pass them.

    However it is reached, its text is selected, so that typing replaces the number.
    """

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
        self.lineEdit().textEdited.connect(self._on_text_edited)
        self.lineEdit().installEventFilter(_SelectOnClick(self))

    def hand_in(self) -> None:
        """Commit a number that is still being typed."""
        if self.hasFocus() and self.text() != self.textFromValue(self.value()):
            self.interpretText()

    def show_value(self, value: int) -> None:
        """Show the model's value, with no signal and without upsetting what is being typed."""
        # Qt would keep to the limits too, but raises on what does not fit in 32 bits.
        value = max(self.minimum(), min(self.maximum(), value))
        if value != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)
            if self.hasFocus():
                self.selectAll()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() not in _RETURNING:
            self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() and self.text() == self.specialValueText():
            self.selectAll()
        super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a page must not change the numbers that pass under the pointer.
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def _on_text_edited(self, text: str) -> None:
        if not text and self.specialValueText():
            self.setValue(self.minimum())
            self.selectAll()

    def _on_input_rejected(self) -> None:
        limits = f"A whole number from {self.minimum():,} to {self.maximum():,}"
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), limits, self, QRect(), 3000)


class _RoomyOptions(QStyledItemDelegate):
    @contained(QSize())
    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 8)


class Choice(QComboBox):
    """A combo box that may be narrower than its longest option, and ignores the wheel."""

    def __init__(self, name: str, options: Sequence[str]) -> None:
        super().__init__()
        self.addItems(list(options))
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(2)
        self.setMaxVisibleItems(_OPTIONS_IN_SIGHT)

    def fitted(self, text: str, room: int) -> str:
        """What is shown of the chosen option in `room` pixels."""
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)

    def showPopup(self) -> None:  # noqa: N802
        view = self.view()  # Qt makes it only now, and a form is far quicker to build without it.
        if not isinstance(self.itemDelegate(), _RoomyOptions):
            self.setItemDelegate(_RoomyOptions(self))
        view.setMinimumWidth(view.sizeHintForColumn(0) + 2 * self.fontMetrics().height())
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long option off in the middle of a letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        text = self.currentText() if self.currentIndex() >= 0 else self.placeholderText()
        room = self.width() - 2 * self.fontMetrics().height() - 4
        option.currentText = self.fitted(text, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


def show_text(edit: QLineEdit, text: str) -> None:
    """Follow the model, without moving the cursor of someone who is typing."""
    if edit.text() != text:
        edit.setText(text)
        edit.setCursorPosition(len(text) if edit.hasFocus() else 0)
