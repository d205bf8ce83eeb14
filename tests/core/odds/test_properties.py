import contextlib
from collections import Counter
from fractions import Fraction
from random import Random

from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

from diceapp import DiceError, odds, roll, roll_list
from diceapp.core.dice.bounds import bounds
from diceapp.core.dice.lists import read_one
from diceapp.core.dice.roll import roll_request
from diceapp.core.odds import packing
from diceapp.core.odds.odds import is_quick
from diceapp.core.odds.selection import Face, Kind, kept_counts
from diceapp.core.odds.uniform import keep_highest_counts, sum_counts
from diceapp.core.progress import UNWATCHED
from tests.core import grammar

MOST_RUNS = 2_000


class NeedsAnotherDie(Exception):  # noqa: N818
    pass


class Replay(Random):
    def __init__(self):
        self.faces = iter(())

    def randint(self, _, sides):
        for face in self.faces:
            return face
        raise NeedsAnotherDie(sides)

    def randbytes(self, _):
        reject()


def enumerate_roller(request):
    """Each total's chance over every sequence of faces, and the chance of those left untried."""
    found, queue, rng = Counter(), [((), 1)], Replay()
    for runs, (faces, one_in) in enumerate(queue):
        if runs == MOST_RUNS:
            break
        rng.faces = iter(faces)
        try:
            found[roll_request(request, rng).total] += Fraction(1, one_in)
        except NeedsAnotherDie as needed:
            (sides,) = needed.args
            queue += [((*faces, face), one_in * sides) for face in range(1, sides + 1)]
    return found, 1 - sum(found.values())


def accepted(text):
    try:
        return read_one(text)
    except DiceError:
        reject()


@settings(max_examples=300)
@given(grammar.SMALL)
def test_the_odds_equal_an_enumeration_of_the_roller(text):
    found, untried = enumerate_roller(accepted(text))
    assume(untried < Fraction(1, 20))
    exact = odds(text)
    slack = Fraction(1, 10**12) if exact.is_cut else 0
    for total in {*found, *exact.distribution.values}:
        assert found[total] - slack <= exact.exactly(total) <= found[total] + untried


@settings(max_examples=300)
@given(grammar.SMALL | grammar.ANY)
def test_the_expression_parses_back_and_the_total_is_within_bounds(text):
    request = accepted(text)
    result = roll_request(request, Random(1))
    assert read_one(result.expression).tree == request.tree
    assert result.total in bounds(request.tree).rounded()


def general(kinds, ranks):
    total = 1
    for sides, count in kinds.items():
        total *= sides**count
    slot = packing.slot_for(total)
    dice = [Kind(n, [Face(face, face, 1) for face in range(m)]) for m, n in kinds.items()]
    return packing.unpack(kept_counts(dice, ranks, 0, slot, UNWATCHED), slot)


@given(st.dictionaries(st.integers(2, 12), st.integers(1, 6), min_size=1, max_size=3))
def test_the_fast_sum_equals_the_general_method(dice):
    assert sum_counts(dice, UNWATCHED) == general(dice, (0, sum(dice.values())))


@given(st.integers(2, 25), st.integers(2, 20), st.data())
def test_the_fast_keep_equals_the_general_method(count, sides, data):
    keep = data.draw(st.integers(1, count - 1))
    expected = general({sides: count}, (count - keep, count))
    assert keep_highest_counts(count, sides, keep, UNWATCHED) == expected


def test_long_lists_survive_packing_in_halves():
    rng = Random(2)
    counts = [rng.getrandbits(90) * (index // 9_000 % 2) for index in range(70_000)]
    assert packing.unpack(packing.pack(counts, 90), 90) == counts


@settings(max_examples=1_000)
@given(grammar.JUMBLE | grammar.ANY)
def test_any_text_gives_a_result_or_a_dice_error(text):
    with contextlib.suppress(DiceError):
        assert all(str(each).startswith(f"{each.total}: ") for each in roll_list(text))
        if is_quick(read_one(text).tree):
            assert odds(text).at_least(roll(text).total) >= 0
