from collections import Counter
from random import Random

import pytest

from diceapp.core.randomness import throw


def is_even(counts, cells):
    """Chi-squared within five standard deviations of its mean."""
    expected = sum(counts.values()) / cells
    statistic = sum((counts[cell] - expected) ** 2 / expected for cell in range(cells))
    return statistic < cells - 1 + 5 * (2 * (cells - 1)) ** 0.5


@pytest.mark.parametrize("sides", [2, 6, 20, 100, 129, 171, 256, 257, 1000])
@pytest.mark.parametrize("at_once", [1, 30_000])
def test_faces_are_fair(sides, at_once):
    rng = Random(sides)
    faces = [face for _ in range(30_000 // at_once) for face in throw(rng, at_once, sides)]
    assert len(faces) == 30_000
    assert (min(faces), max(faces)) == (1, sides)
    assert is_even(Counter(face - 1 for face in faces), sides)


@pytest.mark.parametrize("sides", [3 * 2**30, 3 * 2**63, 6**32, 12 * 10**28])
def test_huge_dice_are_fair_in_their_first_and_last_digits(sides):
    faces = throw(Random(5), 20_000, sides)
    assert is_even(Counter((face - 1) * 12 // sides for face in faces), 12)
    assert is_even(Counter(face % 12 for face in faces), 12)


def test_neighbouring_dice_are_independent():
    faces = throw(Random(9), 40_000, 6)
    assert is_even(Counter(6 * a + b - 7 for a, b in zip(faces[::2], faces[1::2], strict=True)), 36)


def test_every_byte_is_used_evenly_or_thrown_away():
    class EveryByte(Random):
        def randbytes(self, count):
            return bytes(255 - next(stream) % 256 for _ in range(count))

    stream = iter(range(10**6))
    assert set(Counter(throw(EveryByte(), 200 * 5, 100)).values()) == {10}
