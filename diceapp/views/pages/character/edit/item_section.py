"""A list of attacks, spells, effects or resources, beside the form of the one that is chosen."""

from collections.abc import Iterator
from typing import Generic

from PySide6.QtCore import QMargins, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from diceapp.core.character.records import Changes, Items, ItemT
from diceapp.core.character.sheet import Character
from diceapp.models.character.play import PlayModel
from diceapp.views import theme
from diceapp.views.keys import key_hint
from diceapp.views.pages.character.edit.parts import FilledInSteps, ScrollingArea, field
from diceapp.views.pages.character.edit.summary_list import Line, SummaryList
from diceapp.views.pages.character.field_binder import FormBinder, ItemBinder
from diceapp.views.widgets.basic import (
    STRETCH,
    Button,
    Item,
    Problem,
    card,
    column,
    label,
    paragraph,
    row,
    under_caption,
)
from diceapp.views.widgets.tab_order import follow_layout


class ItemForm(FilledInSteps):
    """Its head is the name, what the item comes to, and why it does not work if it does not."""

    delete_wanted = Signal()
    binder: ItemBinder

    def __init__(self, play: PlayModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._play = play

    def lay_out(self, noun: str, name: QLineEdit, *body: Item) -> None:
        self.name = name
        self.result = paragraph(tone="accent")
        self.problem = Problem()
        tip = f"Delete the {noun} ({key_hint('Ctrl+Z')} brings it back)"
        self.delete_button = Button("Delete", "trash", tone="quiet", tip=tip)
        self.delete_button.clicked.connect(self.delete_wanted)
        head = row((field(name, "Name"), 1), under_caption(self.delete_button))
        self.setLayout(column(head, self.result, self.problem, *body))

    def show_result(self, text: str, problem: str = "") -> None:
        self.result.setText(text)
        self.result.setVisible(bool(text) and not problem)
        self.problem.set_problem(problem)


class ItemSection(QWidget, Generic[ItemT]):
    """One form serves every item, so a long list costs no more widgets than a short one."""

    def __init__(
        self, play: PlayModel, parent: QWidget, items: Items[ItemT], when_empty: str
    ) -> None:
        super().__init__(parent)
        self.form: ItemForm | None = None
        self.form_steps = self._making_form()
        self._play = play
        self._items = items
        self.list = SummaryList(f"{items.noun.capitalize()}s")
        self.new_button = Button("New", "plus", tip=f"Make a new {items.noun} by hand")
        self.new_button.setAccessibleName(f"New {items.noun}")
        self._count = label(tone="muted")
        self._empty = paragraph(when_empty)
        self._form_place = column(self._empty, STRETCH)
        self._form_place.setContentsMargins(QMargins() + theme.PADDING)
        listing = card(row(self._count, STRETCH, self.new_button), (self.list, 1), margin=10)
        listing.setMinimumWidth(14 * self.fontMetrics().height())
        self.area = ScrollingArea(self)
        self.area.content.setLayout(self._form_place)
        self.setLayout(row((listing, 1), (card(self.area, margin=0), 2)))
        self.new_button.clicked.connect(lambda: self.add())
        self.list.currentRowChanged.connect(self._open_current)
        self.list.delete_wanted.connect(self._delete)
        self.list.activated.connect(self._start_editing)
        self._binder = FormBinder(play.characters, self)
        self._binder.follow_all(self._show)

    def lines(self, character: Character) -> list[Line]:
        raise NotImplementedError

    def make_form(self) -> ItemForm:
        raise NotImplementedError

    def count_text(self, lines: list[Line]) -> str:
        return f"{len(lines) or 'No'} {self._items.noun}{'' if len(lines) == 1 else 's'}"

    def build_form(self) -> None:
        list(self.form_steps)

    def choose(self, key: str) -> None:
        """Call it before showing the section, so that the form is not filled twice."""
        if not self.isVisible():
            self._binder.catch_up()
        self.list.select(key)

    def add(self, name: str = "") -> None:
        def named(item: ItemT) -> Changes:
            return {**item.starting_values(), **item.to({"name": name})}

        key = self._play.characters.add_item(self._items, named if name else None)
        self.list.select(key)
        if self.list.key == key:
            self._start_editing()

    def showEvent(self, event: QShowEvent) -> None:
        self._open_current()

    def _making_form(self) -> Iterator[None]:
        form = self.make_form()
        form.hide()
        yield from form.steps
        form.delete_wanted.connect(self._delete)
        self._form_place.insertWidget(0, form)
        self.form = form
        follow_layout(self)

    def _start_editing(self) -> None:
        if self.form:
            self.area.ensureVisible(0, 0)
            self.form.name.setFocus()
            self.form.name.selectAll()

    def _delete(self) -> None:
        if self.form and self.list.key and self.form.delete_button.isVisible():
            self.list.setFocus()
            item = self._items.with_id(self.list.key.rpartition(".")[2])
            self._play.characters.delete_item(item, self._items.noun)

    def _show(self, character: Character) -> None:
        lines = self.lines(character)
        self.list.show_lines(lines)
        self._count.setText(self.count_text(lines))
        self._open_current()

    def _open_current(self) -> None:
        key = self.list.key
        self._empty.setVisible(not key)
        if key and self.isVisible():
            self.build_form()
        if self.form:
            if key:
                self.form.binder.point_at(key)
            self.form.setVisible(bool(key))
