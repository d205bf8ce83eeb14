"""The one place where the window's dice are rolled."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from PySide6.QtCore import QObject, Signal

from diceapp.core.dice.lists import NO_VALUES, Entry
from diceapp.core.dice.result import pools
from diceapp.core.dice.roll import Pick, Roll, reroll_dice, roll_entries
from diceapp.core.progress import Progress
from diceapp.models.jobs import JobRunner, Lane

_INLINE_THROWS = 3_000
_THROWS_AS_SLOW_AS_A_ROLL = 30


class RollerModel(QObject):
    """Holds the random source and the `@` values, and announces every roll."""

    rolled = Signal(object)
    """A tuple of `Roll`s."""
    values_changed = Signal()

    def __init__(self, rng: Random, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.rng = rng
        self.values: Mapping[str, int] = NO_VALUES
        self._jobs = jobs

    def lane(self) -> Lane:
        """A lane for one owner's rolls, which finishes with a tuple of them."""
        lane = self._jobs.lane()
        lane.finished.connect(self.rolled)
        return lane

    def roll(self, entries: Sequence[Entry], lane: Lane) -> None:
        cost = sum((each.throws + _THROWS_AS_SLOW_AS_A_ROLL) * each.repeat for each in entries)
        lane.run(
            lambda progress: tuple(roll_entries(entries, self.rng, progress)),
            inline=cost <= _INLINE_THROWS,
        )

    def reroll(self, picked: Sequence[tuple[Roll, Collection[Pick]]], lane: Lane) -> None:
        def work(progress: Progress) -> tuple[Roll, ...]:
            rolls = []
            for roll, picks in picked:
                progress.check()
                rolls.append(reroll_dice(roll, picks, self.rng))
            return tuple(rolls)

        dice = sum(len(pool.dice) for roll, _ in picked for pool in pools(roll.parts))
        lane.run(work, inline=dice + _THROWS_AS_SLOW_AS_A_ROLL * len(picked) <= _INLINE_THROWS)

    def set_values(self, values: Mapping[str, int]) -> None:
        if values != self.values:
            self.values = values
            self.values_changed.emit()
