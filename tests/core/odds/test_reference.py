from fractions import Fraction

import icepool
import pytest
from icepool import d

from diceapp import DiceError, odds, roll, roll_list
from tests.support import reference


def chances(text):
    found = odds(text).distribution
    return {value: Fraction(count, found.total) for value, count in found.items()}


@pytest.mark.parametrize("case", reference("odds"), ids=lambda case: case["roll"])
def test_reference_odds(case):
    found = odds(case["roll"])
    pairs = [(found.exactly(int(total)), chance) for total, chance in case["exactly"].items()]
    for value, expected in [(found.mean, case["mean"]), *pairs]:
        assert type(value) is Fraction
        assert type(value.numerator) is type(value.denominator) is int
        if isinstance(expected, str):
            assert value == Fraction(expected)
        else:
            assert abs(value - expected) < 1e-9


@pytest.mark.parametrize(
    "case",
    [case for case in reference("typed") if "same_as" in case],
    ids=lambda case: ascii(case["text"]),
)
def test_typed_lists_have_the_odds_of_their_clean_forms(case):
    read = [chances(each.expression) for each in roll_list(case["text"])]
    assert read == [chances(text) for text in case["same_as"]]


@pytest.mark.parametrize(
    ("text", "peer"),
    [
        ("12d20dl3dh4", lambda: d(20).pool(12)[3:-4].sum()),
        ("15d12kl6", lambda: d(12).pool(15).lowest(6).sum()),
        ("9d10ro<3kh4", lambda: d(10).reroll([1, 2], depth=1).pool(9).highest(4).sum()),
        ("20d8rr4", lambda: 20 @ d(8).reroll([4], depth="inf")),
        ("(2d6)d(1d4+2)", lambda: (2 @ d(6)).map(lambda n: (d(4) + 2).map(lambda m: n @ d(m)))),
        ("30d6kh9-12d10min4", lambda: d(6).highest(30, 9) - 12 @ d(10).clip(4, None)),
        ("{9d6, 3d20, 5d12, 3d20}dl1", lambda: icepool.highest(
            9 @ d(6), 3 @ d(20), 5 @ d(12), 3 @ d(20), keep=3)),
    ],
)  # fmt: skip
def test_larger_rolls_against_icepool(text, peer):
    die = peer()
    assert chances(text) == {total: Fraction(n, die.denominator()) for total, n in die.items()}


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("1d6!", Fraction(21, 5)),
        ("200d2!", 600),
        ("1d1000!", Fraction(500500, 999)),
        ("1d6!*1000000000000", Fraction(21, 5) * 10**12),
        ("1d4!*1d6!-3d10!>=3", 14 - Fraction(165, 2)),
        ("1d20 vs 11 for 4d6!", Fraction(11, 20) * 4 * Fraction(21, 5)),
    ],
)
def test_explosions_are_cut_within_the_promise(text, mean):
    found = odds(text)
    assert abs(found.mean - mean) < Fraction(1, 10**9)
    assert 0 < 1 - sum(chances(text).values()) < Fraction(1, 10**12)


def test_an_open_end_takes_what_was_left_out():
    assert (odds("1d6!").at_least(1), odds("1d6!").at_least(7)) == (1, Fraction(1, 6))
    assert odds("-1d6!").at_most(-7) == Fraction(1, 6)
    assert (odds("1d6!").highest, odds("3d6!kh2").highest) == (None, 12)


def test_tails_and_gaps():
    found = odds("2d6*10")
    assert [found.at_least(n) for n in (-5, 20, 21, 121)] == [1, 1, Fraction(35, 36), 0]
    assert [found.at_most(n) for n in (19, 29, 10**40)] == [0, Fraction(1, 36), 1]
    assert found.exactly(25) == 0


def test_a_count_works_on_dice_too_large_to_list():
    assert odds(f"4d{10**20}>{10**19}").mean == Fraction(18, 5)


@pytest.mark.parametrize("text", ["1000d100", "100d100kh50", "100d100dl1", "100d100kl99"])
def test_the_promised_sizes(text):
    found = odds(text).distribution
    assert sum(found.counts) == found.total


@pytest.mark.parametrize(
    "text",
    [
        "1000d1000*1000d1000",
        "((1d20)d20)d((1d20)d20)",
        "100000d6",
        "1d" + "9" * 30,
        "1d6/1d9999999",
    ],
)
def test_what_costs_too_much_is_refused_its_odds_but_rolls(text):
    with pytest.raises(DiceError, match="limit for exact odds"):
        odds(text)
    assert isinstance(roll(text).total, int)
