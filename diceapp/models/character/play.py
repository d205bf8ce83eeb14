"""Playing from the sheet: its rolls and castings, and what they do to the character."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from diceapp.core.character import health, worth
from diceapp.core.character.actions import (
    CONCENTRATION,
    DEATH_SAVE,
    INITIATIVE,
    Action,
    ActionKind,
    D20Mode,
    actions,
    find_action,
)
from diceapp.core.character.fields import Difference
from diceapp.core.character.playing import (
    casting,
    concentration,
    hit_points,
    rests,
    roll_rules,
    switching,
)
from diceapp.core.character.playing.applied_roll import AppliedRoll
from diceapp.core.character.playing.events import Event
from diceapp.core.character.sheet import Character
from diceapp.core.character.srd import rules
from diceapp.core.character.srd.facts import Row
from diceapp.core.character.writing import results as wording
from diceapp.core.dice.reading.lists import single_entry
from diceapp.core.dice.roll import Roll
from diceapp.core.dice.tree import Request
from diceapp.core.dice.walks import dice_terms
from diceapp.core.errors import DiceError, within_one_line
from diceapp.models.character.characters import CharactersModel
from diceapp.models.character.concentration_saves import ConcentrationSaves
from diceapp.models.character.editor import SheetEditor
from diceapp.models.character.last_result import LastResult
from diceapp.models.character.sheet_roll import SheetRoll
from diceapp.models.character.worth import WorthModel
from diceapp.models.shared.jobs import JobRunner
from diceapp.models.shared.roller import RollerModel
from diceapp.storage.values import new_place

HIGHEST_TARGET = 99
_DAMAGE = "Damage"


class PlayModel(QObject):
    """Rolls are queued. Each changes the character that was current when it was asked for."""

    odds_changed = Signal(object)
    """The set of keys at which `odds_summaries` has changed."""
    mode_changed = Signal()
    targets_changed = Signal()
    rolled = Signal()
    prompts_changed = Signal()
    """`last.change`, or any of what `options.prompts` reads, may have changed."""
    odds_wanted = Signal(str)
    """Notation for the Odds page."""
    refused = Signal(str)

    def __init__(self, characters: CharactersModel, roller: RollerModel, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.characters = characters
        self.editor = SheetEditor(characters)
        self.worth = WorthModel(jobs)
        self.d20_mode = D20Mode.PLAIN
        self.is_mode_pinned = False
        self.armour_class: int | None = None
        """The target's, for attacks."""
        self.dc: int | None = None
        """What the character's own checks and saves must meet."""
        self.actions = actions(characters.character)
        self.last = LastResult(characters, roller, jobs)
        self.results, self.rolling = self.last.results, self.last.rolling
        self.printing = jobs.queue()
        self.way = jobs.way
        self._roller = roller
        self._repeated = INITIATIVE
        self._saves = ConcentrationSaves(characters)
        self.last.rolled.connect(self.rolled)
        self.last.changed.connect(self.prompts_changed)
        self.last.refused.connect(self.refused)
        self.worth.summaries_changed.connect(self.odds_changed)
        characters.changed.connect(self._on_character_changed)
        characters.event_steps.undone.connect(self._on_undone)
        self._keep_target("armour_class", lambda: self.armour_class, self.set_armour_class)
        self._keep_target("dc", lambda: self.dc, self.set_dc)
        self._update_odds()

    @property
    def odds_summaries(self) -> Mapping[str, str]:
        """In words, for each action whose `armour_class` or `dc` is given."""
        return self.worth.summaries

    @property
    def concentration_dc(self) -> int | None:
        """Set while damage calls for a save, which `roll(CONCENTRATION)` makes."""
        return self._saves.next_dc

    def set_d20_mode(self, mode: D20Mode) -> None:
        """It lasts for one roll of a d20, unless it is pinned."""
        self.d20_mode = mode
        self.mode_changed.emit()
        self._update_odds()

    def set_mode_pinned(self, pinned: bool) -> None:
        self.is_mode_pinned = pinned
        self.mode_changed.emit()

    def set_armour_class(self, armour_class: int | None) -> None:
        self.armour_class = armour_class
        self.targets_changed.emit()
        self._update_odds()

    def set_dc(self, dc: int | None) -> None:
        self.dc = dc
        self.targets_changed.emit()
        self._update_odds()

    def roll(self, key: str, mode: D20Mode | None = None, *, single: bool = False) -> None:
        """Roll a whole action or a `single` attack of it, or cast a spell with the cheapest slot.

        `mode` stands in for `d20_mode` this once.
        """
        self.last.forget_change()
        character = self.characters.character
        if key not in self.actions:
            self.refused.emit("That has been deleted.")
            return
        if character.stored.spells.find(key):
            self.cast(key, mode=mode, single=single)
            return
        action, dc = self.actions[key], self.dc
        if not (sheet_roll := self._prepared(action, mode, single)):
            return
        attack = character.stored.attacks.find(action.subject.key)
        if key == DEATH_SAVE:
            sheet_roll.judge = roll_rules.judge_death_save
            sheet_roll.applied = AppliedRoll("death save", roll_rules.death_save)
        elif key == CONCENTRATION:
            dc = self._saves.take() or dc or concentration.save_dc(0)
            sheet_roll.judge = partial(wording.verdict, action, dc=dc)
            if character.stored.concentration.value:
                rule = partial(roll_rules.concentration_save, action=action, dc=dc)
                sheet_roll.applied = AppliedRoll("concentration save", rule)
        elif action.kind is ActionKind.RECHARGE:
            rule = partial(roll_rules.recharge, key=action.subject.key)
            sheet_roll.applied = AppliedRoll("recharge", rule)
        elif attack and attack.recharge.value:
            expend = partial(switching.set_expended, key=attack.key, expended=True)
            if not self.characters.play("use an attack", expend):
                return
        if key not in (DEATH_SAVE, CONCENTRATION):
            self._repeated = key
        self._roll(sheet_roll)

    def cast(
        self,
        key: str,
        slot: str = "",
        mode: D20Mode | None = None,
        *,
        single: bool = False,
        on_self: bool = True,
    ) -> None:
        """`slot` and `on_self` are as for `casting.cast`. A smite is added to the hit on show."""
        if self._take_offer_of(key, slot):
            return
        to_roll: list[SheetRoll] = []

        def rule(character: Character) -> Event:
            action, event = casting.cast(character, key, slot, on_self=on_self)
            if action.has_roll:  # A roll that is refused must not cost the slot.
                to_roll.append(self._sheet_roll(action, mode, single))
            return event if event.changes or not action.has_roll else Event({}, "")

        self.last.forget_change()
        is_free = self._costs_no_slot(key)
        if not self.characters.play("cast a spell", rule):
            return
        if not to_roll:
            self.last.show_rolls()  # The casting is now the last result.
            return
        if is_free:
            self._repeated = key
        self._roll(to_roll[0])

    def roll_named(self, typed: str) -> bool:
        """False if no one action has that name. No name repeats the last that cost no slot."""
        try:
            can_repeat = self._repeated in self.actions and self._costs_no_slot(self._repeated)
            last = self._repeated if can_repeat else INITIATIVE
            self.roll(find_action(self.actions, typed) if typed.strip() else last)
        except DiceError as refusal:
            self.refused.emit(str(refusal))
            return False
        return True

    def change_hit_points(
        self, typed: str, heals: bool | None = None, *, critical: bool = False
    ) -> None:
        """Takes "7", "7 fire", "2d6 crit", "+7" or "5 temp". `heals` stands in for the plus.

        Raises `DiceError` if the amount cannot be read.
        """
        read = hit_points.read_typed(self.characters.character, typed)
        rule: Callable[[Character, Roll], Event]
        if read.is_temporary:
            name, rule = "Temporary hit points", roll_rules.temporary
        elif read.heals if heals is None else heals:
            name, rule = "Healing", roll_rules.healing
        else:
            name, rule = _DAMAGE, self._saves.damage_rule(critical or read.is_critical)
            self.last.is_resting = False
        applied, request = (
            AppliedRoll(name.lower(), rule),
            Request(read.amount, typed.strip(), name),
        )
        if any(dice_terms(read.amount)):
            self._roll(SheetRoll(request, applied=applied))
        else:
            # It waits its turn, since healing before damage is not the same as healing after it.
            apply = partial(self.last.apply_unrolled, applied, self.characters.key)
            self.rolling.run(lambda _: self._roller.work_out(request), apply, inline=True)

    def dismiss_concentration_save(self) -> None:
        self._saves.take()
        self.prompts_changed.emit()

    def put_on(self, row: Row) -> None:
        """Switch a ready-made effect on, adding it if need be."""
        rule = partial(switching.put_on, row=row, place=new_place)
        self.characters.play("switch an effect", rule)

    def take_short_rest(self) -> None:
        """Hit dice are then offered, one by one."""
        if self.characters.play("short rest", rests.short_rest):
            self.last.start_rest()

    def take_long_rest(self) -> None:
        """The last roll goes, and with it whatever it still offered."""
        if self.characters.play("long rest", rests.long_rest):
            self.last.show_rolls()

    def spend_hit_die(self, sides: int = 0) -> None:
        """Roll one and heal by it: of so many sides, or the largest that is left."""
        character = self.characters.character
        try:
            sides = rests.next_hit_die(character, sides).level
        except DiceError as refusal:
            self.refused.emit(str(refusal))
            return
        applied = AppliedRoll("hit die", lambda c, roll: rests.spend_hit_die(c, sides, roll.total))
        self._roll(
            SheetRoll(rests.hit_die_request(character, sides), applied=applied, is_hit_die=True)
        )

    def level_up(self, *, rolled: bool, class_index: int = 0) -> None:
        character = self.characters.character
        rule = partial(roll_rules.level_up, class_index=class_index)
        if rolled:
            applied = AppliedRoll("level up", lambda each, roll: rule(each, roll.total))
            self._roll(SheetRoll(health.hit_die_request(character, class_index), applied=applied))
        else:
            face = rules.fixed_hit_points(character.classes[class_index].hit_die)
            self.characters.play("level up", partial(rule, face=face))

    def open_in_odds(self, key: str, armour_class: int | None = None) -> None:
        """`armour_class` stands in for the target's."""
        target = self.armour_class if armour_class is None else armour_class
        try:
            text = worth.as_named_line(self.actions[key], target, self.d20_mode)
        except DiceError as refusal:
            self.refused.emit(within_one_line(refusal))
        else:
            self.odds_wanted.emit(text)

    def _costs_no_slot(self, key: str) -> bool:
        character = self.characters.character
        spell = character.stored.spells.find(key)
        return not (spell and casting.needs_slot(spell) and not casting.repeat_of(character, spell))

    def _take_offer_of(self, spell_key: str, slot: str) -> bool:
        character = self.characters.character
        spell = character.stored.spells.find(spell_key)
        effects = {each.key for each in casting.effects_of(character, spell)} if spell else set()
        for offer in (each for each in self.last.offers if each.effect in effects):
            for payment in (each for each in offer.payments if slot in ("", each.supply)):
                self.last.take_offer(offer, payment)
                return True
        return False

    def _sheet_roll(self, action: Action, mode: D20Mode | None, single: bool) -> SheetRoll:
        request = action.request(mode or self.d20_mode, self.armour_class, single=single)
        return SheetRoll(
            request, action, partial(wording.verdict, action, dc=self.dc), None, single
        )

    def _prepared(self, action: Action, mode: D20Mode | None, single: bool) -> SheetRoll | None:
        try:
            return self._sheet_roll(action, mode, single)
        except DiceError as refusal:
            self.refused.emit(within_one_line(refusal))
            return None

    def _roll(self, sheet_roll: SheetRoll) -> None:
        on_rolled = partial(self._on_rolled, sheet_roll, self.characters.key)
        try:
            self._roller.roll([single_entry(sheet_roll.request)], self.rolling, on_rolled)
        except DiceError as refusal:
            self.refused.emit(within_one_line(refusal))
            return
        uses_d20 = sheet_roll.action is not None and sheet_roll.action.uses_d20
        if uses_d20 and not self.is_mode_pinned and self.d20_mode is not D20Mode.PLAIN:
            self.set_d20_mode(D20Mode.PLAIN)

    def _on_rolled(self, sheet_roll: SheetRoll, owner: str, rolls: Sequence[Roll]) -> None:
        if owner in (self.characters.key, ""):
            self.last.show_rolls(rolls, sheet_roll)
        elif sheet_roll.applied:
            self.last.apply(sheet_roll.applied, owner, rolls[0])

    def _on_character_changed(self, difference: Difference) -> None:
        self._saves.follow_character()
        if difference.affects_numbers:
            self.actions = actions(self.characters.character)
            self._update_odds()
        self.prompts_changed.emit()

    def _on_undone(self, title: str) -> None:
        if title == _DAMAGE.lower():
            self._saves.drop_newest()

    def _keep_target(
        self, name: str, read: Callable[[], int | None], write: Callable[[int | None], None]
    ) -> None:
        """From one start to the next. None is stored as 0."""
        self.characters.settings.keep(
            f"character.target_{name}",
            lambda: read() or 0,
            lambda stored: write(stored if 0 < stored <= HIGHEST_TARGET else None),
            self.targets_changed,
        )

    def _update_odds(self) -> None:
        self.worth.follow(self.actions, self.d20_mode, self.armour_class, self.dc)
