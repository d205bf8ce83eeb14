"""How "hold at n" fares against perfect play, worked out exactly."""

from collections.abc import Sequence

from diceapp.core.pig.solve import Solution
from diceapp.core.progress import UNWATCHED, Progress

_Ends = list[tuple[int, float]]


def duel(solution: Solution, hold: int, progress: Progress = UNWATCHED) -> tuple[float, float]:
    """The chances that holding at `hold` wins, going first and going second."""
    goal, sides = solution.goal, solution.sides
    simple_turns = [
        _turn_ends(sides, [turn >= hold for turn in range(goal - score)]) for score in range(goal)
    ]
    # The simple player's chance, by [perfect score][simple score], with each to move.
    moving = [[0.0] * goal for _ in range(goal)]
    waiting = [[0.0] * goal for _ in range(goal)]
    for perfect in reversed(range(goal)):
        progress.report(1 - perfect / goal)
        for simple in reversed(range(goal)):
            ends, busts = simple_turns[simple]
            scoring = sum(
                chance * (1 if simple + turn >= goal else waiting[perfect][simple + turn])
                for turn, chance in ends
            )
            ends, their_busts = _turn_ends(sides, solution.holds[perfect][simple])
            surviving = sum(
                chance * moving[perfect + turn][simple]
                for turn, chance in ends
                if perfect + turn < goal
            )
            moving[perfect][simple] = (scoring + busts * surviving) / (1 - busts * their_busts)
            waiting[perfect][simple] = surviving + their_busts * moving[perfect][simple]
    return moving[0][0], waiting[0][0]


def _turn_ends(sides: int, holds: Sequence[int]) -> tuple[_Ends, float]:
    """Each sum that a turn can be held on with its chance, and the chance of rolling a 1."""
    rolled_from = [0.0] * (sides - 1) + [1 / sides, 0.0]
    ends: _Ends = []
    turn, last_roll = 2, 0
    while turn <= last_roll + sides:
        arriving = sum(rolled_from[-sides:-1])
        stops = turn >= len(holds) or holds[turn]
        if arriving and stops:
            ends.append((turn, arriving))
        elif arriving:
            last_roll = turn
        rolled_from.append(0.0 if stops else arriving / sides)
        turn += 1
    return ends, sum(rolled_from)
