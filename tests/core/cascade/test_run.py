from diceapp import cascade
from diceapp.core.cascade.run import chain_text
from tests.support import Scripted


def test_prime_two():
    result = cascade(rng=Scripted(2, 4, 14))
    assert chain_text(result) == "Prime 2: d6 rolls 4, d24 rolls 14. Result 14."


def test_prime_six():
    rng = Scripted(6, 2, 8, 35, 2922, 5_101_894, 1)
    result = cascade(rng=rng)
    sides = [6, 12, 96, 3360, 9_817_920, 50_089_987_140_480]
    assert [step.sides for step in result.steps] == sides
    assert rng.sides_asked == [6, *sides]
    assert (result.prime, result.result) == (6, 1)


def test_prime_one_is_a_single_d6():
    assert [(step.sides, step.roll) for step in cascade(rng=Scripted(1, 5)).steps] == [(6, 5)]


def test_the_all_highest_run():
    highest = Scripted(6, 6, 6**2, 6**4, 6**8, 6**16, 6**32)
    assert cascade(rng=highest).result == 7958661109946400884391936
