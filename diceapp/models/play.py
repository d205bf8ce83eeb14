"""Playing from the sheet: its rolls, their chances, and hit points."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from diceapp.core.character import health, rules
from diceapp.core.character.actions import DEATH_SAVE, Edge, actions, find_action, prospect, verdict
from diceapp.core.character.sheet import read_amount
from diceapp.core.dice.lists import read_one, single_entry
from diceapp.core.dice.roll import Roll
from diceapp.core.dice.tree import Request, dice_terms
from diceapp.core.errors import DiceError, within_one_line
from diceapp.core.progress import Progress
from diceapp.models.characters import CharactersModel
from diceapp.models.jobs import JobRunner
from diceapp.models.results import ResultsModel
from diceapp.models.roller import RollerModel


class PlayModel(QObject):
    changed = Signal()
    prospects_changed = Signal()
    rolled = Signal()
    refused = Signal(str)

    def __init__(self, characters: CharactersModel, roller: RollerModel, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.characters = characters
        self.edge = Edge.PLAIN
        self.target: int | None = None
        self.actions = actions(characters.character)
        self.prospects: Mapping[str, str] = {}
        self.verdict = ""
        self.results = ResultsModel(roller, jobs)
        self.rolling = roller.lane()
        self._roller = roller
        self._last = "initiative"
        self._follow_up: Callable[[Roll], object] | None = None
        self._weighing = jobs.lane()
        self._weighing.finished.connect(self._on_weighed)
        self.rolling.finished.connect(self._on_rolled)
        self.results.rerolled.connect(self._forget_verdict)
        characters.changed.connect(self._on_character_changed)
        characters.switched.connect(self._on_switched)

    def set_edge(self, edge: Edge) -> None:
        self.edge = edge
        self._weigh()

    def set_target(self, target: int | None) -> None:
        self.target = target
        self._weigh()

    def roll(self, key: str, edge: Edge | None = None) -> None:
        action, target = self.actions[key], self.target

        def judge(roll: Roll) -> None:
            if key == DEATH_SAVE:
                rule = partial(health.death_save, natural=roll.natural or 0, total=roll.total)
                self.characters.apply("death save", rule)
            self.verdict = verdict(action, roll, 10 if key == DEATH_SAVE else target)

        self._last = self._last if key == DEATH_SAVE else key
        self._roll(
            lambda: action.request(self.characters.character, edge or self.edge, target), judge
        )

    def roll_named(self, typed: str) -> bool:
        """With nothing typed, the last roll again, or at first initiative."""
        try:
            last = self._last if self._last in self.actions else "initiative"
            self.roll(find_action(self.actions, typed) if typed.strip() else last)
        except DiceError as refusal:
            self.refused.emit(str(refusal))
            return False
        return True

    def change_hit_points(self, typed: str, heals: bool | None = None) -> None:
        """Unless `heals` says which, a + in front heals and all else hurts. Dice are rolled."""
        text = typed.strip()
        heals = text.startswith("+") if heals is None else heals
        name, rule = ("Healing", health.heal) if heals else ("Damage", health.damage)
        amount = read_amount(text.lstrip("+-−– "), self.characters.character.values)

        def apply(roll: Roll) -> None:
            self.characters.apply(name.lower(), partial(rule, amount=max(0, roll.total)))

        if any(dice_terms(amount)):
            self._roll(lambda: Request(amount, text, name), apply)
        else:
            apply(self._roller.work_out(Request(amount, text)))

    def level_up(self, *, rolled: bool) -> None:
        die = self.characters.character.hit_die

        def apply(face: int) -> None:
            self.characters.apply("level up", partial(health.level_up, face=face))

        if rolled:
            self._roll(lambda: read_one(f"Hit points: 1d{die}"), lambda roll: apply(roll.total))
        else:
            apply(rules.fixed_hit_points(die))

    def _roll(self, ask: Callable[[], Request], follow_up: Callable[[Roll], object]) -> None:
        try:
            entry = single_entry(ask())
        except DiceError as refusal:
            self.refused.emit(within_one_line(refusal))
            return
        self._follow_up = follow_up
        self._roller.roll([entry], self.rolling)

    def _on_rolled(self, rolls: Sequence[Roll]) -> None:
        follow_up, self._follow_up, self.verdict = self._follow_up, None, ""
        self.results.set_rolls(rolls)
        if follow_up:
            follow_up(rolls[0])
        self.rolled.emit()

    def _forget_verdict(self) -> None:
        self.verdict = ""
        self.rolled.emit()

    def _on_switched(self) -> None:
        self.rolling.cancel()
        self._follow_up = None
        self._on_rolled(())

    def _on_character_changed(self) -> None:
        earlier, self.actions = self.actions, actions(self.characters.character)
        self.changed.emit()
        if self.actions != earlier or any(
            "@" in each.damage + each.dice for each in earlier.values()
        ):
            self._weigh()

    def _weigh(self) -> None:
        character, edge, target, available = (
            self.characters.character,
            self.edge,
            self.target,
            self.actions,
        )

        def work(progress: Progress) -> dict[str, str]:
            found = {}
            for key, action in available.items() if target is not None else ():
                # An attack that cannot be rolled shows its problem instead.
                with contextlib.suppress(DiceError):
                    request = action.request(character, edge, target)
                    found[key] = prospect(action, request, target or 0, progress)
            found.pop(DEATH_SAVE, None)  # Its target is always 10.
            return found

        self._weighing.run(work, inline=target is None)

    def _on_weighed(self, prospects: Mapping[str, str]) -> None:
        self.prospects = prospects
        self.prospects_changed.emit()
