"""The list of results."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from diceapp.core.dice.roll import Roll
from diceapp.models.results import Index, ResultsModel
from diceapp.views import theme
from diceapp.views.widgets.basic import set_tone
from diceapp.views.widgets.die_art import Look, draw_die
from diceapp.views.widgets.motion import Motion
from diceapp.views.widgets.roll_row import RollRow

TUMBLE_MILLISECONDS = 380


def scroll_steadily(view: QListView) -> None:
    """Keep the scroll bar's room: if it came and went, so would the width that rows wrap to."""
    view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = view.verticalScrollBar()
    bar.setSingleStep(24)
    bar.rangeChanged.connect(lambda _, highest: set_tone(bar, "" if highest else "empty"))
    set_tone(bar, "empty")


def paint_row_background(painter: QPainter, option: QStyleOptionViewItem) -> None:
    colors = theme.colors()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    box = QRectF(option.rect).adjusted(1, 1, -1, -1)
    selected = QStyle.StateFlag.State_Selected in option.state
    focused = QStyle.StateFlag.State_HasFocus in option.state
    if selected or focused:
        painter.setBrush(QColor(colors.tint) if selected else Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colors.accent if focused else colors.outline), 1 + focused / 2))
        painter.drawRoundedRect(box, theme.GAP, theme.GAP)
    else:
        painter.fillRect(QRectF(box.left(), box.bottom(), box.width(), 1), QColor(colors.border))


def paint_empty_state(painter: QPainter, box: QRect, message: str) -> None:
    """A few blank dice over a line that says what to do."""
    size = min(56, box.width() // 6)
    top = box.center().y() - size - theme.PADDING
    for place, sides in enumerate((4, 6, 20, 12, 8), -2):
        left = box.center().x() + place * size * 1.1 - size / 2
        draw_die(painter, QRectF(left, top, size, size), sides, "", Look.OUTLINE)
    painter.setFont(theme.font())
    painter.setPen(QColor(theme.colors().muted))
    below = box.adjusted(theme.PADDING, box.height() // 2, -theme.PADDING, 0)
    painter.drawText(below, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, message)


class ResultList(QListView):
    def __init__(self, results: ResultsModel, empty_message: str) -> None:
        super().__init__()
        self.results = results
        self.row = RollRow()
        self.motion = Motion(self.viewport())
        self._empty_message = empty_message
        self.setModel(results)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName("Results")
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        scroll_steadily(self)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setBatchSize(30)
        results.modelReset.connect(self._on_reset)

    def selected_rows(self) -> list[int]:
        # By ranges, since listing ten thousand indexes one by one would stall the window.
        selection = self.selectionModel().selection()
        spans = [selection.at(number) for number in range(selection.count())]
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def selected_rolls(self) -> list[Roll]:
        return [self.results.rolls[row] for row in self.selected_rows()]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.motion.skip()
        super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.results.rolls:
            super().paintEvent(event)
            return
        with QPainter(self.viewport()) as painter:
            paint_empty_state(painter, self.viewport().rect(), self._empty_message)

    def _on_reset(self) -> None:
        self.scrollToTop()
        self.motion.start(TUMBLE_MILLISECONDS)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: ResultList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        view = self._view
        width = view.viewport().width()
        return QSize(width, view.row.height(view.results.rolls[index.row()], width))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        painter.save()
        paint_row_background(painter, option)
        roll = view.results.rolls[index.row()]
        view.row.paint(painter, option.rect, roll, progress=view.motion.progress)
        painter.restore()
