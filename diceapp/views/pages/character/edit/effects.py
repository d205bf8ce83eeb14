"""Effects: named switches, each with its changes and its cost."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLayout, QWidget

from diceapp.core.character import supplies
from diceapp.core.character.actions.spells import spell_name
from diceapp.core.character.effects import Change, effect_title
from diceapp.core.character.fields import FIELDS, SPELL_LEVELS, ChangeRecord, EffectRecord
from diceapp.core.character.sheet import Character
from diceapp.core.character.writing.effects import change_text
from diceapp.models.character.play import PlayModel
from diceapp.views import theme
from diceapp.views.pages.character.edit.change_form import ChangeForm
from diceapp.views.pages.character.edit.item_section import ItemForm, ItemSection
from diceapp.views.pages.character.edit.parts import Fold, fields, show_options
from diceapp.views.pages.character.edit.summary_list import Line, SummaryList
from diceapp.views.pages.character.field_binder import ItemBinder
from diceapp.views.widgets.basic import STRETCH, Button, column, label, row

_BLANK = FIELDS.effects.with_id("blank")
_EMPTY = (
    "An effect is a switch that changes rolls or numbers: a condition, a fighting style, a feat or"
    " a magic item. Type a few letters of one in the box above, or press New to make your own."
)
_SLOTS = {0: "No slot", **{level: f"Level {level} or higher" for level in SPELL_LEVELS}}


class EffectSection(ItemSection[EffectRecord]):
    def __init__(self, play: PlayModel, parent: QWidget) -> None:
        super().__init__(play, parent, FIELDS.effects, _EMPTY)
        self.list.setAccessibleDescription("Space switches an effect.")
        self.list.ticked.connect(play.editor.switch_effect)

    def lines(self, character: Character) -> list[Line]:
        lines = []
        for effect in character.stored.effects:
            has_problem = any(each.problem for each in character.effects[effect.key])
            name, facts = effect_title(effect), "Not counted" if has_problem else ""
            lines.append(Line(effect.key, name, facts, effect.on.value, has_problem))
        return lines

    def count_text(self, lines: list[Line]) -> str:
        on = sum(bool(line.ticked) for line in lines)
        return f"{on} of {len(lines)} on" if lines else "No effects"

    def make_form(self) -> ItemForm:
        return EffectForm(self._play, self.area.content)


class EffectForm(ItemForm):
    def filling(self) -> Iterator[None]:
        self.binder = binder = ItemBinder(self._play.characters, self, _BLANK)
        self.changes = SummaryList("Changes", fits_lines=True)
        self.change = ChangeForm(self._play, self)
        self.add_button = Button("Add a change", "plus", tone="quiet")
        self.remove_button = Button("Remove the change", "minus", tone="quiet")
        self.more = Fold("Cost, spell and note", self._more)
        caption = label("What it changes", theme.SMALL, tone="muted")
        yield
        self.lay_out(
            "effect",
            binder.line("Name of the effect", _BLANK.name),
            column(caption, self.changes, gap=3),
            self.change,
            row(self.add_button, self.remove_button, STRETCH),
            self.more,
        )
        self.add_button.clicked.connect(self._add_change)
        self.remove_button.clicked.connect(self._remove_change)
        self.changes.delete_wanted.connect(self._remove_change)
        self.changes.currentRowChanged.connect(self._open_change)
        binder.follow_all(self._show)

    def _more(self) -> QLayout:
        binder = self.binder
        resource = binder.word("Spends", _BLANK.resource, (), "No resource")
        cost = binder.number("How many", _BLANK.cost)
        spell = binder.word("Put on by the spell", _BLANK.spell, (), "None")
        layout = column(
            fields(resource, cost),
            fields(spell, binder.choice("Slot for its damage", _BLANK.slot_level, _SLOTS)),
            row(
                binder.switch("Needs concentration", _BLANK.concentration),
                binder.switch("Incapacitates", _BLANK.incapacitates),
                STRETCH,
            ),
            fields(binder.line("Note", _BLANK.note)),
            fields(binder.number("Levels, as Exhaustion has", _BLANK.most_levels)),
        )

        def show(character: Character) -> None:
            show_options(resource, [each.name for each in supplies.resources(character)])
            show_options(spell, sorted(map(spell_name, character.stored.spells)))

        binder.follow_numbers(show)
        binder.follow_field(_BLANK.resource, lambda name: cost.setEnabled(bool(name.strip())))
        return layout

    def _add_change(self) -> None:
        key = self._play.characters.add_item(EffectRecord({}, self.binder.key).changes)
        self.changes.select(key)
        self.change.kind.setFocus()

    def _remove_change(self) -> None:
        if key := self.changes.key:
            self._play.characters.delete_item(ChangeRecord({}, key), "change")

    def _show(self, character: Character) -> None:
        changes = character.effects.get(self.binder.key, ())
        self.changes.show_lines([_line(each) for each in changes])
        self.changes.setVisible(bool(changes))
        self.remove_button.setEnabled(bool(changes))
        if effect := character.stored.effects.find(self.binder.key):
            self.show_result(effect.note.value, _lacking(character, effect))
        self._open_change()

    def _open_change(self) -> None:
        if key := self.changes.key:
            self.change.binder.point_at(key)
        self.change.setVisible(bool(key))


def _line(change: Change) -> Line:
    facts = f"Not counted. {change.problem}" if change.problem else ""
    return Line(change.record.key, change_text(change), facts, None, bool(change.problem))


def _lacking(character: Character, effect: EffectRecord) -> str:
    """A slot can pay in place of a resource, as for a smite."""
    name = effect.resource.value.strip()
    if not name or effect.slot_level.value or supplies.resource_named(character, name):
        return ""
    return f"It spends “{name}”, which is not among the resources."
