"""Weapons, and attacks that are made by hand."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLayout, QWidget

from diceapp.core.character import choices
from diceapp.core.character.actions.attacks import attack_actions, attack_name, is_proficient
from diceapp.core.character.fields import FIELDS, AttackRecord
from diceapp.core.character.sheet import Character
from diceapp.core.character.srd.rules import ABILITIES
from diceapp.core.character.writing.actions import plain_summary
from diceapp.models.character.play import PlayModel
from diceapp.views.pages.character.edit.item_section import ItemForm, ItemSection
from diceapp.views.pages.character.edit.parts import Fold, fields, save_fields, show_field
from diceapp.views.pages.character.edit.summary_list import Line
from diceapp.views.pages.character.field_binder import ItemBinder
from diceapp.views.widgets.basic import STRETCH, column, row

_BLANK = FIELDS.attacks.with_id("blank")
_EMPTY = "Type a few letters of a weapon in the box above, or press New to make any attack by hand."
_RECHARGES: dict[int | None, str] = {
    None: "Not needed",
    6: "On a 6",
    **{n: f"On {n}–6" for n in (5, 4, 3, 2)},
}


class AttackSection(ItemSection[AttackRecord]):
    def __init__(self, play: PlayModel, parent: QWidget) -> None:
        super().__init__(play, parent, FIELDS.attacks, _EMPTY)

    def lines(self, character: Character) -> list[Line]:
        lines = []
        for attack in character.stored.attacks:
            action = self._play.actions[attack.key]
            facts = (
                "Cannot be rolled"
                if action.problem
                else f"{action.summary} · {action.short_damage}"
            )
            lines.append(Line(attack.key, attack_name(attack), facts, None, bool(action.problem)))
        return lines

    def make_form(self) -> ItemForm:
        return AttackForm(self._play, self.area.content)


class AttackForm(ItemForm):
    def filling(self) -> Iterator[None]:
        self.binder = binder = ItemBinder(self._play.characters, self, _BLANK)
        self.damage = binder.line("Damage", _BLANK.damage, "1d8")
        self.forces_save = binder.switch("Forces a save", _BLANK.forces_save, ticked=self._force)
        self._proficient = binder.switch("Proficient", _BLANK.proficient)
        self._uses_mastery = binder.switch("Mastered", _BLANK.uses_mastery)
        self._save = save_fields(binder, _BLANK)
        self._to_hit = binder.optional_number("Stated to-hit", _BLANK.to_hit)
        self.more = Fold("More", self._more)
        yield
        self.lay_out(
            "attack",
            binder.line("Name of the attack", _BLANK.name),
            fields(
                self.damage,
                binder.word("Damage type", _BLANK.damage_type, choices.DAMAGE_TYPES),
                binder.line("In two hands", _BLANK.versatile, "Not versatile"),
            ),
            fields(
                binder.choice("Ability", _BLANK.ability, ABILITIES),
                binder.number("Magic bonus", _BLANK.magic),
                self._to_hit,
            ),
            row(self._proficient, self.forces_save, self._uses_mastery, STRETCH),
            self._save,
            self.more,
        )
        binder.follow_numbers(self._show)

    def _more(self) -> QLayout:
        binder = self.binder
        return column(
            row(
                binder.switch("Finesse", _BLANK.finesse),
                binder.switch("Light", _BLANK.light),
                binder.switch("Two-handed", _BLANK.two_handed),
                binder.switch("Unarmed", _BLANK.unarmed),
                STRETCH,
            ),
            row(
                binder.switch("Modifier to damage", _BLANK.adds_modifier),
                binder.switch("Extra Attack repeats it", _BLANK.repeats),
                STRETCH,
            ),
            fields(
                binder.line("Extra damage", _BLANK.extra_damage, "None"),
                binder.word("Type of the extra", _BLANK.extra_type, choices.DAMAGE_TYPES),
                binder.number("Lowest critical face", _BLANK.critical),
            ),
            fields(
                binder.choice("Kind", _BLANK.kind, choices.ATTACK_KINDS),
                binder.choice("Category", _BLANK.category, choices.WEAPON_CATEGORIES),
                binder.choice("Mastery", _BLANK.mastery, choices.MASTERIES),
            ),
            fields(
                binder.optional_number("Attacks a turn", _BLANK.count),
                binder.choice("Recharge", _BLANK.recharge, _RECHARGES),
                binder.line("Range", _BLANK.range),
            ),
            fields(binder.line("Properties", _BLANK.properties)),
        )

    def _force(self, forces_save: bool) -> None:
        self._play.editor.set_forces_save(AttackRecord({}, self.binder.key), forces_save)

    def _show(self, character: Character) -> None:
        if (attack := character.stored.attacks.find(self.binder.key)) is None:
            return
        forces_save, mastery = attack.forces_save.value, attack.mastery.value
        self._save.setVisible(forces_save)
        show_field(self._to_hit, not forces_save)
        self._proficient.setEnabled(not forces_save and not attack.to_hit.is_set)
        self._proficient.setChecked(is_proficient(character, attack))
        self._uses_mastery.setVisible(bool(mastery))
        self._uses_mastery.setText(f"Mastered: {choices.MASTERIES[mastery]}")
        grips = list(attack_actions(character, attack).values())
        problem = next((each.problem for each in grips if each.problem), "")
        self.show_result(plain_summary(grips[0]), problem)
