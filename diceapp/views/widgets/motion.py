"""Animation that only ever shows a result already decided, and that can be switched off."""

from PySide6.QtCore import QAbstractAnimation, QObject, Qt, QVariantAnimation, Signal
from PySide6.QtWidgets import QApplication, QWidget

_ANIMATION = Qt.UIEffect.UI_General


def set_animated(animated: bool) -> None:
    QApplication.setEffectEnabled(_ANIMATION, animated)


class Motion(QObject):
    """Runs `progress` from 0 to 1 and repaints a widget meanwhile. At rest it is 1."""

    ended = Signal()

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.progress = 1.0
        self._widget = widget
        self._animation = QVariantAnimation(self)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.valueChanged.connect(self._on_stepped)
        self._animation.finished.connect(self.ended)

    @property
    def is_running(self) -> bool:
        return self._animation.state() == QAbstractAnimation.State.Running

    def start(self, milliseconds: int) -> None:
        self._animation.stop()
        if QApplication.isEffectEnabled(_ANIMATION):
            self._animation.setDuration(milliseconds)
            self._on_stepped(0.0)
            self._animation.start()
        else:
            self._on_stepped(1.0)
            self.ended.emit()

    def skip(self) -> None:
        if self.is_running:
            self._animation.setCurrentTime(self._animation.duration())

    def _on_stepped(self, progress: float) -> None:
        self.progress = progress
        self._widget.update()


def overshoot(progress: float) -> float:
    """From 0 to 1 by way of a little more, like a thing that lands and settles."""
    rest = max(0.0, min(1.0, progress)) - 1
    return 1 + rest * rest * (2.7 * rest + 1.7)
