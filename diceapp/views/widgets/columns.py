"""Parts side by side, or stacked where the window is too narrow for that."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from diceapp.views import theme
from diceapp.views.widgets.basic import fill


class Columns(QWidget):
    def __init__(self, *parts: tuple[QWidget, int], gap: int = theme.PADDING) -> None:
        super().__init__()
        self._parts = [part for part, _ in parts]
        self._box = fill(QBoxLayout(QBoxLayout.Direction.LeftToRight), parts, gap)
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._box)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._least_widths(), default=0), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        widths = self._least_widths()
        fits = sum(widths) + self._box.spacing() * (len(widths) - 1) <= self.width()
        direction = QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom
        if direction != self._box.direction():
            self._box.setDirection(direction)
            self.updateGeometry()

    def _least_widths(self) -> list[int]:
        return [
            part.minimumWidth() or part.minimumSizeHint().width()
            for part in self._parts
            if not part.isHidden()
        ]
