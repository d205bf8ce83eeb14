"""A field that finds anything on the sheet by a few letters, and lists what it has found."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPainterStateGuard
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from diceapp.core.character.actions import D20Mode
from diceapp.models.character import finding
from diceapp.models.character.options import Option
from diceapp.models.character.play import PlayModel
from diceapp.models.shared.errors import contained
from diceapp.models.shared.results import Index
from diceapp.views import theme
from diceapp.views.keys import key_hint
from diceapp.views.pages.character.play.faces import spoken
from diceapp.views.pages.character.play.tile import mode_of
from diceapp.views.widgets.basic import announce
from diceapp.views.widgets.dice.lettering import paint_runs

_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class OptionList(QListWidget):
    """It takes no focus: the arrow keys of a `SearchField` move in it."""

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.options: Sequence[Option] = ()
        self.row_height = self.fontMetrics().height() + 10
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setItemDelegate(_OptionDelegate(self))

    @property
    def chosen(self) -> Option | None:
        return self.options[self.currentRow()] if self.currentRow() >= 0 else None

    def show_options(self, options: Sequence[Option]) -> None:
        self.clear()
        self.options = options
        self.addItems([spoken(each.title, each.detail) for each in options])
        self.setCurrentRow(0)

    def step(self, rows: int) -> None:
        if self.options:
            self.setCurrentRow((self.currentRow() + rows) % len(self.options))
            announce(self, self.currentItem().text())


class SearchField(QLineEdit):
    entered = Signal(object)
    """The `D20Mode` that Shift asked for, or None."""

    def __init__(self, name: str, found: OptionList) -> None:
        super().__init__(placeholderText=name, maxLength=200)
        self.found = found
        self.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.found.step(step)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit(mode_of(event.modifiers()))
        else:
            super().keyPressEvent(event)


class Finder(SearchField):
    """Its list floats over `host`, so that the keys stay with the field."""

    def __init__(self, play: PlayModel, host: QWidget) -> None:
        super().__init__("Find anything to roll, cast, switch or spend", OptionList("Found", host))
        self._play = play
        self._host = host
        self.setPlaceholderText(f"Roll or cast… ({key_hint('Ctrl+F')})")
        self.found.hide()
        self.textChanged.connect(self._find)
        self.entered.connect(self.run_chosen)
        self.found.clicked.connect(lambda: self.run_chosen())

    def start(self) -> None:
        self.setFocus()
        self.selectAll()

    def run_chosen(self, mode: D20Mode | None = None) -> None:
        """With nothing typed, repeat the last roll that cost nothing."""
        found, row = finding.find(self._play, self.text(), mode), max(0, self.found.currentRow())
        if row < len(found):
            self.clear()
            found[row].run()
        elif self._play.roll_named(self.text()):
            self.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._find()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.found.hide()

    def find_again(self) -> None:
        if self.text() and self.hasFocus():
            self._find()

    def _find(self) -> None:
        options, found = finding.find(self._play, self.text()), self.found
        found.show_options(options)
        corner = self.mapTo(self._host, QPoint(0, self.height() + 2))
        height = len(options) * found.row_height + 2 * found.frameWidth()
        found.setGeometry(corner.x(), corner.y(), self._host.width() - corner.x(), height)
        found.setVisible(bool(options) and self.hasFocus())
        found.raise_()
        if options:
            announce(self, found.item(0).text())


class _OptionDelegate(QStyledItemDelegate):
    def __init__(self, view: OptionList) -> None:
        super().__init__(view)
        self._view = view

    @contained(QSize())
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._view.row_height)

    @contained()
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        shown, colors = self._view.options[index.row()], theme.colors()
        is_chosen = QStyle.StateFlag.State_Selected in option.state
        runs = [
            (shown.title, theme.font(bold=is_chosen), colors.text),
            (shown.detail, theme.font(theme.SMALL), colors.muted),
        ]
        with QPainterStateGuard(painter):
            if is_chosen:
                painter.fillRect(option.rect, colors.tint)
            paint_runs(painter, option.rect.adjusted(theme.GAP, 0, -theme.GAP, 0), runs)
