"""The spells that the character knows, and which of them are prepared."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLayout, QWidget

from diceapp.core.character import choices
from diceapp.core.character.actions.spells import spell_action, spell_name
from diceapp.core.character.fields import FIELDS, SPELL_LEVELS, SpellRecord
from diceapp.core.character.sheet import Character
from diceapp.core.character.srd import rules
from diceapp.core.character.writing.actions import plain_summary
from diceapp.core.character.writing.entries import spells_by_level
from diceapp.models.character.play import PlayModel
from diceapp.views.pages.character.edit.item_section import ItemForm, ItemSection
from diceapp.views.pages.character.edit.parts import Fold, fields, save_fields, show_field
from diceapp.views.pages.character.edit.summary_list import Line
from diceapp.views.pages.character.field_binder import ItemBinder
from diceapp.views.widgets.basic import STRETCH, column, panel, paragraph, row

_BLANK = FIELDS.spells.with_id("blank")
_EMPTY = "Type a few letters of a spell in the box above, or press New to make one by hand."
_LEVELS = {0: "Cantrip", **{level: f"Level {level}" for level in SPELL_LEVELS}}
_PARTIAL = "This holds only the spell’s first effect. Look the rest up in its description."
_RIDER = "Its dice are rolled with an attack. Change them in the effect of the same name."


class SpellSection(ItemSection[SpellRecord]):
    def __init__(self, play: PlayModel, parent: QWidget) -> None:
        super().__init__(play, parent, FIELDS.spells, _EMPTY)
        self.list.setAccessibleDescription("Space prepares a spell.")
        self.list.ticked.connect(self._prepare)

    def lines(self, character: Character) -> list[Line]:
        spells = spells_by_level(character)
        return [Line(s.key, spell_name(s), _facts(s), s.prepared.value) for s in spells]

    def count_text(self, lines: list[Line]) -> str:
        prepared = sum(bool(line.ticked) for line in lines)
        return f"{prepared} of {len(lines)} prepared" if lines else "No spells"

    def make_form(self) -> ItemForm:
        return SpellForm(self._play, self.area.content)

    def _prepare(self, key: str, is_prepared: bool) -> None:
        cell = SpellRecord({}, key).prepared
        self._play.characters.set_field("what is prepared", cell, is_prepared, typed=False)


class SpellForm(ItemForm):
    def filling(self) -> Iterator[None]:
        self.binder = binder = ItemBinder(self._play.characters, self, _BLANK)
        self.remark = paragraph(_PARTIAL, tone="gold")
        self._to_hit = binder.optional_number("Stated to-hit", _BLANK.to_hit)
        self._upcast = binder.line("More for each higher slot", _BLANK.upcast_dice, "Nothing")
        self._growth = binder.choice("At levels 5, 11 and 17", _BLANK.growth, choices.GROWTHS)
        self._save = save_fields(binder, _BLANK)
        yield
        dice = fields(
            binder.line("Damage", _BLANK.damage, "None"),
            binder.word("Damage type", _BLANK.damage_type, choices.DAMAGE_TYPES),
            binder.line("Healing", _BLANK.healing, "None"),
        )
        count = binder.number("Rays, darts or beams", _BLANK.count)
        self._amounts = panel(column(dice, fields(count, self._upcast, self._growth)))
        self.more = Fold("More", self._more)
        yield
        self.lay_out(
            "spell",
            binder.line("Name of the spell", _BLANK.name),
            self.remark,
            row(
                binder.switch("Prepared", _BLANK.prepared),
                binder.switch("Concentration", _BLANK.concentration),
                binder.switch("Ritual", _BLANK.ritual),
                binder.switch("Needs no slot", _BLANK.at_will),
                STRETCH,
            ),
            fields(
                binder.choice("Level", _BLANK.level, _LEVELS),
                binder.choice("How it lands", _BLANK.lands, choices.LANDINGS),
                self._to_hit,
            ),
            self._save,
            self._amounts,
            self.more,
        )
        binder.follow_field(_BLANK.partial, self.remark.setVisible)
        binder.follow_numbers(self._show)

    def _more(self) -> QLayout:
        binder = self.binder
        return column(
            row(
                binder.switch("Adds the modifier", _BLANK.adds_modifier),
                binder.switch("Only its first effect is here", _BLANK.partial),
                STRETCH,
            ),
            fields(
                binder.line("Extra damage", _BLANK.extra_damage, "None"),
                binder.word("Type of the extra", _BLANK.extra_type, choices.DAMAGE_TYPES),
                binder.line("Temporary points", _BLANK.temporary, "None"),
            ),
            binder.switch("A higher slot adds to the extra damage too", _BLANK.upcast_each),
            fields(
                binder.number("More rays for each higher slot", _BLANK.upcast_count),
                binder.choice("Damage dice", _BLANK.scale, choices.SCALES),
            ),
            fields(
                binder.word("Cast as", _BLANK.caster, list(rules.CLASSES)),
                binder.choice("Ability", _BLANK.ability, choices.OPTIONAL_ABILITIES),
                binder.line("School", _BLANK.school),
            ),
            fields(binder.line("Casting time", _BLANK.time)),
            fields(binder.line("Range", _BLANK.range), binder.line("Duration", _BLANK.duration)),
        )

    def _show(self, character: Character) -> None:
        if (spell := character.stored.spells.find(self.binder.key)) is None:
            return
        lands, is_cantrip = spell.lands.value, spell.level.value == 0
        self._save.setVisible(lands == "save")
        self._amounts.setVisible(lands != "rider")
        show_field(self._to_hit, lands == "attack")
        show_field(self._upcast, not is_cantrip)
        show_field(self._growth, is_cantrip or bool(spell.growth.value))
        action = spell_action(character, spell)
        self.show_result(_RIDER if lands == "rider" else plain_summary(action), action.problem)


def _facts(spell: SpellRecord) -> str:
    level = _LEVELS[spell.level.value]
    return f"partial · {level}" if spell.partial.value else level
