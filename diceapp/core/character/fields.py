"""Every stored field of a character, with its bounds and its default.

The names are part of the database and of the export, so a released one never changes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from diceapp.core.character import choices
from diceapp.core.character.records import (
    Cell,
    Changes,
    Field,
    Group,
    Item,
    ItemT,
    ListOf,
    Record,
    Table,
    Value,
    choice,
    number,
    optional_number,
    switch,
    text,
)
from diceapp.core.character.srd import rules
from diceapp.core.character.srd.rules import ABILITIES, SKILLS
from diceapp.core.errors import DiceError

MOST_HIT_POINTS = 9_999
NAME_LENGTH = 200
NOTES_LENGTH = 100_000
_NOTATION_LENGTH = 1_000
MOST_ATTACKS = 50
MOST_EFFECTS = 100
MOST_SPELLS = 400
MOST_CHANGES = 20
MOST_USES = 9_999
SPELL_LEVELS = range(1, 10)
_WORD_LENGTH = 40


class HitPointsRecord(Record):
    maximum = optional_number(1, MOST_HIT_POINTS)
    """Set if the player typed one in place of the sum of the levels' gains."""
    current = optional_number(0, MOST_HIT_POINTS).display_only()
    """Unset means unhurt, so that a fresh character follows its maximum."""
    temporary = number(0, MOST_HIT_POINTS, default=0).display_only()
    gain = Table(range(2, rules.HIGHEST_LEVEL + 1), optional_number(1, max(rules.HIT_DICE)))
    """The face of the hit die at each level. Unset means the fixed value."""


class DeathSavesRecord(Record):
    successes = number(0, 3, default=0).display_only()
    failures = number(0, 3, default=0).display_only()
    stable = switch(default=False).display_only()


class AttackRecord(Item):
    name = text(NAME_LENGTH)
    ability = choice(ABILITIES, default="str")
    proficient = switch(default=True)
    magic = number(-20, 20, default=0)
    damage = text(_NOTATION_LENGTH)
    adds_modifier = switch(default=True)
    critical = number(2, 20, default=20)
    forces_save = switch(default=False)

    kind = choice(choices.ATTACK_KINDS, default="")
    """Unset is a spell if it forces a save or uses a mental ability, and else a melee weapon."""
    category = choice(choices.WEAPON_CATEGORIES, default="")
    """With a category, and `proficient` unset, proficiency follows the classes."""
    damage_type = text(_WORD_LENGTH)
    extra_damage = text(_NOTATION_LENGTH)
    """Further parts. Each may have its own type as a label, as in `2d6[fire]+1d4[cold]`."""
    extra_type = text(_WORD_LENGTH)
    versatile = text(_NOTATION_LENGTH)
    """The damage in two hands. It gives the attack a second action."""
    finesse = switch(default=False)
    light = switch(default=False)
    """It gives the attack an off-hand action."""
    two_handed = switch(default=False)
    unarmed = switch(default=False)
    repeats = switch(default=False)
    """Whether the Attack action makes it as often as the classes allow."""
    count = optional_number(1, 20)
    """A stated number of attacks, in place of that."""
    mastery = choice(choices.MASTERIES, default="")
    uses_mastery = switch(default=False)
    """A character masters only a few weapons. Graze is rolled only while this is on."""
    properties = text(NAME_LENGTH).display_only()
    range = text(_WORD_LENGTH).display_only()
    to_hit = optional_number(-99, 99)
    """Stated, in place of the ability, proficiency and magic. Effects still add to it."""
    save_dc = optional_number(0, 99)
    save_ability = choice(choices.OPTIONAL_ABILITIES, default="")
    on_save = choice(choices.ON_SAVE, default="half")
    recharge = optional_number(2, 6)
    """The lowest face of a d6 that recharges it."""
    expended = switch(default=False).display_only()

    def starting_values(self) -> Changes:
        return self.name.to("Longsword") | self.damage.to("1d8") | self.repeats.to(True)


class SpellRecord(Item):
    name = text(NAME_LENGTH)
    level = number(0, max(SPELL_LEVELS), default=1)
    prepared = switch(default=True)
    partial = switch(default=False).display_only()
    """The spell does more than the first effect that these fields hold."""
    school = text(_WORD_LENGTH).display_only()
    time = text(NAME_LENGTH).display_only()
    range = text(NAME_LENGTH).display_only()
    duration = text(NAME_LENGTH).display_only()
    ritual = switch(default=False).display_only()
    concentration = switch(default=False).display_only()
    at_will = switch(default=False).display_only()
    """It needs no slot."""
    caster = text(NAME_LENGTH)
    """The class whose spellcasting ability it uses, unless `ability` is set."""
    ability = choice(choices.OPTIONAL_ABILITIES, default="")
    lands = choice(choices.LANDINGS, default="none")
    to_hit = optional_number(-99, 99)
    save_dc = optional_number(0, 99)
    save_ability = choice(choices.OPTIONAL_ABILITIES, default="")
    on_save = choice(choices.ON_SAVE, default="none")
    damage = text(_NOTATION_LENGTH)
    damage_type = text(_WORD_LENGTH)
    extra_damage = text(_NOTATION_LENGTH)
    extra_type = text(_WORD_LENGTH)
    scale = choice(choices.SCALES, default="")
    """Dice that follow the level, in place of `damage`."""
    healing = text(_NOTATION_LENGTH)
    temporary = text(_NOTATION_LENGTH)
    adds_modifier = switch(default=False)
    count = number(1, 20, default=1)
    """Separate rays, darts or beams."""
    upcast_dice = text(_NOTATION_LENGTH)
    """Added for each slot level above the spell's, and with `upcast_each` to `extra_damage` too."""
    upcast_each = switch(default=False)
    upcast_count = number(0, 5, default=0)
    growth = choice(choices.GROWTHS, default="")
    """What a cantrip has two, three and four times at levels 5, 11 and 17."""

    def starting_values(self) -> Changes:
        return self.name.to("New spell")


class ChangeRecord(Item):
    """One thing that an effect does."""

    kind = choice(choices.CHANGE_KINDS, default="add")
    target = choice(choices.TARGETS, default="attacks_and_saves")
    amount = text(_NOTATION_LENGTH)
    """A number or dice, a modifier such as `min3`, or the lowest critical face."""
    scale = choice(choices.SCALES, default="")
    """An amount that follows the level, in place of `amount`."""
    scope = choice(choices.SCOPES, default="all")
    """Which attacks and spells it is for. Checks and saves heed only `armoured`."""
    attacks = text(5_000)
    """For the scope `chosen`: the keys or names of attacks and spells, one a line."""
    damage_type = text(_WORD_LENGTH)
    """Empty is the attack's own type, or for a resistance every type."""
    timing = choice(choices.TIMINGS, default="always")
    per_slot = text(_NOTATION_LENGTH)
    """Added for each level of the slot above the effect's `slot_level`."""

    def starting_values(self) -> Changes:
        return self.amount.to("1")


class EffectRecord(Item):
    name = text(NAME_LENGTH)
    on = switch(default=True)
    note = text(2_000).display_only()
    level = number(1, 20, default=1)
    """Its numbers count this many times, as Exhaustion's do."""
    most_levels = number(1, 20, default=1)
    spell = text(NAME_LENGTH)
    """Casting this spell switches it on, and losing concentration on the spell switches it off."""
    concentration = switch(default=False).display_only()
    """Whether switching it on starts concentration."""
    incapacitates = switch(default=False).display_only()
    resource = text(NAME_LENGTH)
    """The name of what it spends: when its damage is taken after a hit, or else when put on."""
    cost = number(1, MOST_USES, default=1)
    slot_level = number(0, max(SPELL_LEVELS), default=0)
    """The lowest slot that pays for its damage after a hit, or 0 if none does."""
    cast_at = number(0, max(SPELL_LEVELS), default=0)
    """The level of the slot that its spell was last cast with."""
    changes = ListOf(
        ChangeRecord,
        stored_as="change",
        most=MOST_CHANGES,
        too_many=f"An effect may have {MOST_CHANGES} changes at most.",
    )

    def starting_values(self) -> Changes:
        first = self.changes.with_id("0")
        return {**self.name.to("New effect"), **first.order.to(0), **first.starting_values()}


class BonusRecord(Item):
    """Format version 1 had these for effects. Only `upgrade.py` reads them."""

    name = text(NAME_LENGTH)
    amount = text(_NOTATION_LENGTH)
    target = choice(choices.BONUS_TARGETS, default="attacks_and_saves")
    on = switch(default=True)


class ResourceRecord(Item):
    name = text(NAME_LENGTH).display_only()
    maximum = text(_NOTATION_LENGTH).display_only()
    """A number, or a sum such as `@prof`."""
    regained = choice(choices.REGAINED, default="long").display_only()
    spent = number(0, MOST_USES, default=0).display_only()
    from_class = switch(default=False).display_only()
    """It holds the state of a class's resource, and its unset fields follow the class."""

    def starting_values(self) -> Changes:
        return self.name.to("New resource") | self.maximum.to("1")


class ClassRecord(Item):
    """A class after the first."""

    name = text(NAME_LENGTH)
    level = number(1, rules.HIGHEST_LEVEL - 1, default=1)
    hit_die = choice(rules.HIT_DICE, default=8)
    gain = Table(range(1, rules.HIGHEST_LEVEL), optional_number(1, max(rules.HIT_DICE)))


class ArmourRecord(Record):
    name = text(NAME_LENGTH).display_only()
    category = choice(choices.ARMOUR_CATEGORIES, default="").display_only()
    base = optional_number(0, 40)
    """Unset while no armour is worn."""
    dex_cap = optional_number(0, 10)
    """Unset is no cap. At 0 Dexterity does not count, even when it is negative."""
    magic = number(-10, 10, default=0)
    strength = optional_number(1, rules.HIGHEST_SCORE).display_only()
    stealth_disadvantage = switch(default=False)
    shield = number(0, 10, default=0)
    """What the shield adds, or 0 without one."""


class SlotsRecord(Record):
    spent = Table(SPELL_LEVELS, number(0, 99, default=0).display_only())
    maximum = Table(SPELL_LEVELS, optional_number(0, 99).display_only())
    """Unset follows the classes, here and for pact slots."""
    pact_spent = number(0, 99, default=0).display_only()
    pact_maximum = optional_number(0, 99).display_only()
    pact_level = optional_number(1, max(SPELL_LEVELS)).display_only()


def _list_of(kind: type[ItemT], noun: str, most: int) -> ListOf[ItemT]:
    too_many = f"A character may have {most} {noun}s at most."
    return ListOf(kind, stored_as=noun, most=most, too_many=too_many)


class CharacterRecord(Record):
    name = text(NAME_LENGTH).display_only()
    class_name = text(NAME_LENGTH, stored_as="class")
    level = number(1, rules.HIGHEST_LEVEL, default=1)
    """Of the first class. `Character.level` adds those of `other_classes`."""
    hit_die = choice(rules.HIT_DICE, default=8)
    """Counts only for a class that the rules do not know."""
    other_classes = ListOf(
        ClassRecord, stored_as="multiclass", most=12, too_many="A character may have 13 classes."
    )
    class_defences = switch(default=False)
    """Whether unarmoured defence and saves gained at high levels count. Choosing a class sets it,
    so a character of format version 1, which had neither, keeps its numbers."""
    proficiency = optional_number(0, 20)
    """Stated, in place of the one that follows from the level."""
    casting_ability = choice(choices.OPTIONAL_ABILITIES, default="")
    """For spells that no class of the character casts."""
    armour_class = optional_number(0, 99)
    """Set if the player typed one in place of what armour, shield and Dexterity give."""
    notes = text(NOTES_LENGTH).display_only()

    score = Table(ABILITIES, number(rules.LOWEST_SCORE, rules.HIGHEST_SCORE, default=10))
    background = Table(ABILITIES, number(0, 2, default=0))
    dice = Table(ABILITIES, text(50_000))
    """The dice behind each rolled score, as `dump_parts` writes them."""
    method = text(2_000)
    verdict = text(2_000)
    """How the rolled scores compare with other sets."""
    scores_are_set = switch(default=False)

    save = Table(ABILITIES, optional_number(0, 1))
    """1 for proficiency. Unset follows the class."""
    skill = Table(SKILLS, number(0, 2, default=0))
    """1 for proficiency, 2 for expertise."""
    half_proficiency = Table((*SKILLS, "initiative"), switch(default=False))
    """Half the bonus, rounded down, where there is no proficiency."""
    skill_adjustment = Table((*SKILLS, "initiative"), number(-99, 99, default=0))
    save_adjustment = Table(ABILITIES, number(-99, 99, default=0))

    hp = Group(HitPointsRecord)
    death = Group(DeathSavesRecord)
    attacks = _list_of(AttackRecord, "attack", MOST_ATTACKS)
    armour = Group(ArmourRecord)
    spells = _list_of(SpellRecord, "spell", MOST_SPELLS)
    effects = _list_of(EffectRecord, "effect", MOST_EFFECTS)
    resources = _list_of(ResourceRecord, "resource", MOST_EFFECTS)
    slots = Group(SlotsRecord)
    hit_dice_spent = Table(rules.HIT_DICE, number(0, rules.HIGHEST_LEVEL, default=0).display_only())
    inspiration = switch(default=False).display_only()
    concentration = text(NAME_LENGTH).display_only()
    """The name of the spell or the effect."""
    concentration_level = number(0, max(SPELL_LEVELS), default=0).display_only()
    """The level at which that spell was cast."""
    bonuses = ListOf(
        BonusRecord, stored_as="bonus", most=50, too_many="A character may have 50 bonuses at most."
    )


FIELDS = CharacterRecord({})
"""A blank character, for naming a field: `FIELDS.hp.current.to(5)`."""


@dataclass(frozen=True, slots=True)
class Difference:
    """Which part of a character has changed."""

    keys: frozenset[str] = frozenset()
    affects_numbers: bool = True
    """False if only fields that are `display_only` have changed."""
    is_everything: bool = False

    @classmethod
    def between(cls, old: Mapping[str, Value], new: Mapping[str, Value]) -> "Difference":
        # Python holds that True equals 1, but a field accepts only one of them.
        keys = frozenset(
            key
            for key in old.keys() | new.keys()
            if (was := old.get(key)) is not (now := new.get(key))
            and (was != now or type(was) is not type(now))
        )
        return cls(keys, any(field.affects_numbers for field in map(field_named, keys) if field))

    def touches(self, *cells: Cell[Any]) -> bool:
        return self.is_everything or any(cell.key in self.keys for cell in cells)


EVERYTHING = Difference(is_everything=True)


def field_named(key: str) -> Field[Any] | None:
    return CharacterRecord.field_at(key.split("."))


def check_changes(changes: Mapping[str, object]) -> None:
    """Raises `DiceError` for an unknown key, or a value that its field does not accept."""
    for key, value in changes.items():
        field = field_named(key)
        if field is None:
            raise DiceError(f"A character has no field “{key[:60]}”.")
        if value is not None and not field.accepts(value):
            raise DiceError(f"“{key}” must be {field.expectation}.")
