"""What is spent and comes back on a rest: the classes' resources, and the player's own."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from diceapp.core.character import choices, supplies
from diceapp.core.character.fields import FIELDS, ResourceRecord
from diceapp.core.character.records import Cell, V
from diceapp.core.character.sheet import Character
from diceapp.models.character.play import PlayModel
from diceapp.views.pages.character.edit.item_section import ItemForm, ItemSection
from diceapp.views.pages.character.edit.parts import fields
from diceapp.views.pages.character.edit.summary_list import Line
from diceapp.views.pages.character.field_binder import ItemBinder
from diceapp.views.widgets.basic import paragraph

_BLANK = FIELDS.resources.with_id("blank")
_EMPTY = "A class brings its own resources. Press New for another, such as a wand’s charges."
_OF_CLASS = "It comes with a class. An empty field follows the class and its level."
_OWN = "The uses are a number, or a sum such as @prof or 2*@level."


class ResourceSection(ItemSection[ResourceRecord]):
    def __init__(self, play: PlayModel, parent: QWidget) -> None:
        super().__init__(play, parent, FIELDS.resources, _EMPTY)

    def lines(self, character: Character) -> list[Line]:
        return [
            Line(each.key, each.name, str(each.maximum), None, bool(each.problem))
            for each in supplies.resources(character)
        ]

    def make_form(self) -> ItemForm:
        return ResourceForm(self._play, self.area.content)


class _ResourceBinder(ItemBinder):
    def __init__(self, play: PlayModel, form: ItemForm) -> None:
        super().__init__(play.characters, form, _BLANK)
        self._editor = play.editor

    def _store(self, title: str, cell: Cell[V], value: V, *, typed: bool) -> None:
        self._editor.set_resource_field(self.key, cell, value, typed=typed)


class ResourceForm(ItemForm):
    def filling(self) -> Iterator[None]:
        self.binder = binder = _ResourceBinder(self._play, self)
        self.maximum = binder.line("Uses", _BLANK.maximum)
        self.regained = binder.choice("Comes back", _BLANK.regained, choices.REGAINED)
        self._help = paragraph()
        name = binder.line("Name of the resource", _BLANK.name)
        yield
        self.lay_out("resource", name, fields(self.maximum, self.regained), self._help)
        binder.follow_all(self._show)

    def _show(self, character: Character) -> None:
        if (supply := supplies.all_supplies(character).get(self.binder.key)) is None:
            return
        record = character.stored.resources.find(supply.key)
        is_own = record is not None and not record.from_class.value
        self.delete_button.setVisible(is_own)
        self.name.setPlaceholderText(supply.name)
        self.maximum.setPlaceholderText(str(supply.maximum))
        self.regained.setCurrentIndex(list(choices.REGAINED).index(supply.regained))
        self._help.setText(_OWN if is_own else _OF_CLASS)
        shown_as = "pips" if supply.has_pips else "a number"
        self.show_result(
            f"{supply.left} of {supply.maximum} left, shown as {shown_as}", supply.problem
        )
