"""What the forms are laid out with."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QBoxLayout, QComboBox, QFrame, QLayout, QScrollArea, QWidget

from diceapp.core.character import choices
from diceapp.core.character.fields import AttackRecord, SpellRecord
from diceapp.views import theme
from diceapp.views.pages.character.field_binder import FieldBinder
from diceapp.views.widgets.basic import STRETCH, Button, captioned, column, panel, row
from diceapp.views.widgets.tab_order import follow_layout


def field(widget: QWidget, caption: str = "") -> QWidget:
    """Under its caption, which is its accessible name unless another is given."""
    if isinstance(widget, QComboBox) and not widget.isEditable():
        fit_options(widget)
    return panel(captioned(caption or widget.accessibleName(), widget))


def fit_options(box: QComboBox) -> None:
    """Keep it wide enough for the longest, which `Choice` would otherwise elide."""
    metrics = box.fontMetrics()
    widest = max(metrics.horizontalAdvance(box.itemText(index)) for index in range(box.count()))
    box.setMinimumWidth(widest + 2 * metrics.height() + theme.GAP)


def fields(*widgets: QWidget) -> QBoxLayout:
    """Side by side and equally wide, each under its caption."""
    return row(*((field(each), 1) for each in widgets))


def save_fields(binder: FieldBinder, blank: AttackRecord | SpellRecord) -> QWidget:
    """Those of an attack or a spell that the target saves against."""
    return panel(
        fields(
            binder.choice("Save", blank.save_ability, choices.OPTIONAL_ABILITIES),
            binder.optional_number("Stated DC", blank.save_dc, start=10),
            binder.choice("On a save", blank.on_save, choices.ON_SAVE),
        )
    )


def show_field(widget: QWidget, is_shown: bool) -> None:
    """Show or hide a widget that `field` has captioned, with its caption."""
    if holder := widget.parentWidget():
        holder.setVisible(is_shown)


def show_options(box: QComboBox, options: Sequence[str]) -> None:
    """Change the list of an editable box, and leave its text."""
    if list(options) != [box.itemText(index) for index in range(box.count())]:
        text = box.currentText()
        with QSignalBlocker(box):
            box.clear()
            box.addItems(list(options))
            box.setCurrentIndex(box.findText(text))
            box.setEditText(text)


class ScrollingArea(QScrollArea):
    """Put it in place before filling its `content`.

    Qt styles a widget anew whenever it or an ancestor gets a parent, which is most of the cost of
    a form. For the same reason, sections and forms are made with their parent.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, widgetResizable=True)
        self.content = QWidget()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(self.content)


class FilledInSteps(QWidget):
    """It has too many fields to make in one event. Run out `steps` before showing it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.steps = self.filling()

    def filling(self) -> Iterator[None]:
        """Make the fields, and yield wherever it can pause."""
        raise NotImplementedError


class Fold(QWidget):
    """Fields that few players need. They are made by `build`, or when first unfolded."""

    def __init__(self, title: str, build: Callable[[], QLayout]) -> None:
        super().__init__()
        self.button = Button(title, "chevron", tone="quiet")
        self.button.setCheckable(True)
        self._build = build
        self._body: QWidget | None = None
        self._box = column(row(self.button, STRETCH))
        self.setLayout(self._box)
        self.button.toggled.connect(self._unfold)

    def build(self) -> QWidget:
        if self._body is None:
            self._body = QWidget(self)
            self._body.hide()
            self._body.setLayout(self._build())
            self._box.addWidget(self._body)
            follow_layout(self)
        return self._body

    def _unfold(self, is_open: bool) -> None:
        self.build().setVisible(is_open)
