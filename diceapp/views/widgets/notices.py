"""How the window tells the player things without getting in the way."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QFrame, QWidget

from diceapp.views import theme
from diceapp.views.widgets.basic import Button, announce, paragraph, row

_TOAST_MILLISECONDS = 2_500
_MILLISECONDS_PER_LETTER = 30
_MILLISECONDS_TO_DECIDE = 6_000
_AREA_CHANGES = (QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.Hide)


@dataclass(frozen=True, slots=True)
class Notice:
    text: str
    offer: str = ""
    """The title of a button, such as "Undo", that calls `accept`."""
    accept: Callable[[], object] | None = None


class _NoticeFrame(QFrame):
    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self.message = paragraph(tone="")
        self.offer = Button("")
        self._accept: Callable[[], object] | None = None
        self._row = row((self.message, 1), self.offer)
        self._row.setContentsMargins(theme.PADDING, theme.GAP, theme.PADDING, theme.GAP)
        self.setLayout(self._row)
        self.offer.clicked.connect(self._on_accepted)
        self.hide()

    def show_notice(self, notice: Notice) -> None:
        self.message.setText(notice.text)
        self.offer.set_title(notice.offer)
        self.offer.setVisible(notice.accept is not None)
        self._accept = notice.accept
        self.show()
        announce(self, notice.text)

    def _on_accepted(self) -> None:
        if self._accept:
            self._accept()


class Toast(_NoticeFrame):
    """Floats for a moment over the foot of its parent, or of the part of it that `area` gives."""

    def __init__(self, parent: QWidget, area: Callable[[], QWidget] | None = None) -> None:
        super().__init__("toast", parent)
        self._host = parent
        self._area = area or (lambda: parent)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)

    def show_notice(self, notice: Notice) -> None:
        super().show_notice(notice)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, notice.accept is None)
        self._place()
        reading = _TOAST_MILLISECONDS + _MILLISECONDS_PER_LETTER * len(notice.text)
        deciding = 0 if notice.accept is None else _MILLISECONDS_TO_DECIDE
        self._timer.start(reading + deciding)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _AREA_CHANGES:
            self.follow_area()
        return False

    def follow_area(self) -> None:
        if self.isVisible():
            self._place()

    def _on_accepted(self) -> None:
        self.hide()
        super()._on_accepted()

    def _room(self) -> QRect:
        """What is in sight of the area, or the whole parent if that is too little."""
        area, whole = self._area(), self._host.rect()
        if area is not self._host:  # A dialog hides while it is destroyed, which crashes a filter.
            area.installEventFilter(self)
        room = area.rect().translated(area.mapTo(self._host, QPoint())) & whole
        return room if room.height() >= 4 * self.fontMetrics().height() else whole

    def _place(self) -> None:
        button = self.offer.sizeHint().width() + theme.GAP if self._accept else 0
        text = self.message.fontMetrics().horizontalAdvance(self.message.text())
        room = self._room()
        width = min(text + button + 2 * theme.PADDING + 8, room.width() - 4 * theme.PADDING)
        height = self._row.totalHeightForWidth(width)
        top = room.top() + room.height() - height - 2 * theme.PADDING
        self.setGeometry(room.left() + (room.width() - width) // 2, top, width, height)
        self.raise_()


class DialogWithToast(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.toast = Toast(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.toast.follow_area()


class Banner(_NoticeFrame):
    """Stays above the page until it is dismissed."""

    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__("banner")
        dismiss = Button("", "close", tone="quiet", tip="Dismiss")
        dismiss.clicked.connect(self.hide)
        dismiss.clicked.connect(self.dismissed)
        self._row.addWidget(dismiss)
