"""A character, and the numbers that follow from its fields."""

from collections.abc import Mapping
from functools import cached_property

from diceapp.core.character.classes import ClassLevels, read_classes
from diceapp.core.character.effects import FEED_THE_VALUES, Change, read_change
from diceapp.core.character.fields import CharacterRecord, field_named
from diceapp.core.character.records import Cell, Changes, Value
from diceapp.core.character.srd import rules
from diceapp.core.character.srd.rules import ABILITIES, CLASSES, SKILLS
from diceapp.core.character.upgrade import upgrade_changes

UNNAMED = "Unnamed"
_PASSIVE_ADVANTAGE = 5


class Character:
    """One state of a character: `stored` is what the player set, and the rest follows from it."""

    def __init__(self, fields: Mapping[str, Value]) -> None:
        self._upgrade = upgrade_changes(fields)
        self.fields = {**fields, **self._upgrade}
        self.stored = CharacterRecord(self.fields)

    def after(self, changes: Changes) -> "Character":
        later = Character({**self.fields, **changes})
        later.stored.share_lists(self.stored, [*changes, *later._upgrade])
        return later

    def get(self, key: str) -> Value:
        """A value by the key that it has in the database and the export. Rules use `stored`."""
        field = field_named(key)
        if field is None:
            raise KeyError(key)
        value: Value = field.bind(self.fields, key).value
        return value

    @property
    def name(self) -> str:
        return " ".join(self.stored.name.value.split()) or UNNAMED

    @cached_property
    def classes(self) -> tuple[ClassLevels, ...]:
        return read_classes(self.stored)

    @property
    def classes_text(self) -> str:
        """Such as "Paladin 5 / Warlock 2", or "Level 3" for a character with no class."""
        return " / ".join(f"{each.name or 'Level'} {each.level}" for each in self.classes)

    @property
    def level(self) -> int:
        return sum(each.level for each in self.classes)

    @property
    def has_level(self) -> bool:
        """False for a monster, which has no class or level, and a proficiency bonus of its own."""
        is_stated = self.stored.proficiency.value is not None
        return self.level > 1 or bool(self.stored.class_name.value) or not is_stated

    @property
    def known_class(self) -> rules.Class | None:
        """The first class, if the rules know it."""
        return CLASSES.get(self.classes[0].name)

    @property
    def hit_die(self) -> int:
        return self.classes[0].hit_die

    @property
    def scores(self) -> dict[str, int]:
        return {ability: self.score(ability) for ability in ABILITIES}

    def score(self, ability: str) -> int:
        return self.stored.score[ability].value + self.background_gain(ability)

    def background_gain(self, ability: str) -> int:
        """The part of the background's bonus that counts: it raises no score past 20."""
        room = max(0, rules.HIGHEST_BY_BACKGROUND - self.stored.score[ability].value)
        return min(room, self.stored.background[ability].value)

    def modifier(self, ability: str) -> int:
        return self.values[ability]

    @property
    def proficiency(self) -> int:
        return self.values["prof"]

    def training_cell(self, action: str) -> Cell[int] | Cell[int | None]:
        """Where the training for an action such as `save.dex` or `skill.stealth` is stored."""
        kind, _, name = action.partition(".")
        return self.stored.skill[name] if kind == "skill" else self.stored.save[name]

    def training(self, action: str) -> int:
        """0, 1 for proficiency or 2 for expertise, in a save or a skill."""
        chosen = self.training_cell(action).value
        if chosen is not None:
            return chosen
        saves = set(self.known_class.saves if self.known_class else ())
        for each in self._defending_classes:
            if each.level >= each.facts.later_saves_from:
                saves.update(each.facts.later_saves)
        return 1 if action.removeprefix("save.") in saves else 0

    @property
    def armour_class(self) -> int:
        return self.stored.armour_class.value_or(self._worn_armour) + self.flat("armour_class")

    @property
    def passive_perception(self) -> int:
        targets = "skill.perception", "check.wis", "checks"
        helped, hindered = (bool(self.changes(k, *targets)) for k in ("advantage", "disadvantage"))
        own = 10 + self.skill_bonus("perception") + _PASSIVE_ADVANTAGE * (helped - hindered)
        return own + self.flat("passive_perception")

    def skill_bonus(self, skill: str) -> int:
        key, ability = f"skill.{skill}", SKILLS[skill].ability
        own = self._check_bonus(skill, ability, self.training(key))
        return own + self.flat(key, f"check.{ability}", "checks", "d20_tests")

    @property
    def initiative(self) -> int:
        own = self._check_bonus("initiative", "dex", 0)
        return own + self.flat("initiative", "check.dex", "checks", "d20_tests")

    def save_bonus(self, ability: str) -> int:
        key = f"save.{ability}"
        own = self.modifier(ability) + self.training(key) * self.proficiency
        adjusted = own + self.stored.save_adjustment[ability].value
        return adjusted + self.flat(key, "saves", "attacks_and_saves", "d20_tests")

    @cached_property
    def values(self) -> dict[str, int]:
        """What `@str` and the like stand for."""
        values = dict(self._bare_values)
        for change in self._feeding_changes.values():
            if change.effect.on.value and self._is_in_scope(change):
                target = change.record.target.value
                name = "prof" if target == "proficiency" else target.removeprefix("modifier.")
                values[name] += change.flat
        return values

    def flat(self, *targets: str) -> int:
        """The sum of the numbers that effects add to these `TARGETS`, outside an attack."""
        return sum(change.flat for change in self.changes("add", *targets))

    def changes(self, kind: str, *targets: str) -> list[Change]:
        """Those of this kind that count now: on any of these targets, or all if none is given."""
        found = self._active_changes.get(kind, [])
        return [each for each in found if not targets or each.record.target.value in targets]

    @cached_property
    def effects(self) -> dict[str, tuple[Change, ...]]:
        """The changes of every effect, on or off, by the effect's key."""
        return {
            effect.key: tuple(
                self._feeding_changes.get(each.key)
                or read_change(effect, each, self.values, self.classes)
                for each in effect.changes
            )
            for effect in self.stored.effects
        }

    @cached_property
    def _active_changes(self) -> dict[str, list[Change]]:
        by_kind: dict[str, list[Change]] = {}
        for change in (each for changes in self.effects.values() for each in changes):
            if change.effect.on.value and not change.problem and self._is_in_scope(change):
                by_kind.setdefault(change.record.kind.value, []).append(change)
        return by_kind

    def _is_in_scope(self, change: Change) -> bool:
        # A typed armour class says nothing of what is worn, so it is taken to be armour.
        is_armoured = self.stored.armour.base.is_set or self.stored.armour_class.is_set
        return is_armoured or change.record.scope.value != "armoured"

    @cached_property
    def _bare_values(self) -> dict[str, int]:
        bare = {ability: rules.modifier(self.score(ability)) for ability in ABILITIES}
        proficiency = self.stored.proficiency.value_or(rules.proficiency(self.level))
        return bare | {"prof": proficiency, "level": self.level}

    @cached_property
    def _feeding_changes(self) -> dict[str, Change]:
        """Those that change the `@` values themselves, and so see them without any effect."""
        return {
            each.key: read_change(effect, each, self._bare_values, self.classes)
            for effect in self.stored.effects
            for each in effect.changes
            if each.target.value.startswith(FEED_THE_VALUES) and each.kind.value == "add"
        }

    @property
    def _defending_classes(self) -> tuple[ClassLevels, ...]:
        return self.classes if self.stored.class_defences.value else ()

    @property
    def _worn_armour(self) -> int:
        armour, dexterity = self.stored.armour, self.modifier("dex")
        shield, cap = armour.shield.value, armour.dex_cap.value
        if armour.base.value is not None:
            counted = dexterity if cap is None else min(dexterity, cap) if cap else 0
            return armour.base.value + armour.magic.value + counted + shield
        ways = [10 + dexterity, *(each.flat for each in self.changes("base_armour"))]
        for facts in (each.facts for each in self._defending_classes):
            if facts.unarmoured and (facts.unarmoured_with_shield or not shield):
                ways.append(10 + sum(map(self.modifier, facts.unarmoured)))
        return max(ways) + shield

    def _check_bonus(self, name: str, ability: str, training: int) -> int:
        trained = training * self.proficiency
        if not training and self.stored.half_proficiency[name].value:
            trained = self.proficiency // 2
        return self.modifier(ability) + trained + self.stored.skill_adjustment[name].value
