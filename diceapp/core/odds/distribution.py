"""Exact counts of the ways to reach each value."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from diceapp.core.dice.tree import Exact

# One call into C holds the GIL throughout, so long lists go through it a piece at a time.
CHUNK = 4096


@dataclass(frozen=True, slots=True)
class Distribution:
    values: Sequence[Exact]
    """Rising. A `range` where that is possible."""
    counts: Sequence[int]
    """Zeros may stand between others, but not at the ends."""
    total: int
    """All the ways there are: more than the sum of the counts where explosions were cut."""

    def items(self) -> Iterator[tuple[Exact, int]]:
        return (item for item in zip(self.values, self.counts, strict=True) if item[1])


def certain(value: Exact) -> Distribution:
    return evenly_spaced(value, 1, [1], 1)


def evenly_spaced(low: Exact, step: Exact, counts: list[int], total: int) -> Distribution:
    start, stop = 0, len(counts)
    while not counts[start]:
        start += 1
    while not counts[stop - 1]:
        stop -= 1
    if stop - start < len(counts):
        counts = counts[start:stop]
    if low.denominator == 1 and step.denominator == 1:
        low, step = int(low), int(step)
        return Distribution(range(low + start * step, low + stop * step, step), counts, total)
    return Distribution([low + index * step for index in range(start, stop)], counts, total)


def from_counts(counts: Mapping[Exact, int], total: int) -> Distribution:
    unsorted = [value for value, count in counts.items() if count]
    pieces = [sorted(unsorted[at : at + CHUNK]) for at in range(0, len(unsorted), CHUNK)]
    values = pieces[0] if len(pieces) == 1 else list(heapq.merge(*pieces))
    return Distribution(values, [counts[value] for value in values], total)


def running_sums(numbers: Sequence[int]) -> list[int]:
    """Starts with 0, and so is one longer than `numbers`."""
    sums = [0]
    for at in range(0, len(numbers), CHUNK):
        sums += accumulate(numbers[at : at + CHUNK], initial=sums.pop())
    return sums
