from functools import cache
from itertools import product

import pytest

from diceapp import DiceError, solve_pig
from diceapp.core.pig.duel import duel
from diceapp.core.pig.game import HOLD, Game, Opponent, dump_game, load_game
from diceapp.core.pig.review import review
from tests.support import reference

solved = cache(solve_pig)


@pytest.mark.parametrize(
    "game", [row for row in reference("pig") if "states" in row], ids=lambda row: f"d{row['sides']}"
)
def test_reference_states(game):
    solution = solved(game["sides"], game["goal"])
    for *state, chance, rolls in game["states"]:
        assert solution.win_chance(*state) == pytest.approx(chance, abs=1e-9)
        assert solution.should_roll(*state) is rolls


@pytest.mark.parametrize(("sides", "goal"), [(2, 2), (2, 25), (3, 30), (6, 40), (12, 5), (12, 35)])
def test_the_optimality_equation_at_every_state(sides, goal):
    solution = solved(sides, goal)
    win = cache(solution.win_chance)
    for mine, theirs in product(range(goal), repeat=2):
        for turn in range(goal - mine):
            later = sum(win(mine, theirs, turn + face) for face in range(2, sides + 1))
            rolling, holding = (
                (1 - win(theirs, mine, 0) + later) / sides,
                1 - win(theirs, mine + turn, 0),
            )
            chosen = rolling if solution.should_roll(mine, theirs, turn) else holding
            assert abs(win(mine, theirs, turn) - max(rolling, holding)) < 1e-12
            assert abs(win(mine, theirs, turn) - chosen) < 1e-12
        assert win(mine, theirs, goal - mine) == 1


@pytest.mark.parametrize("sides", range(2, 13))
def test_every_die_settles_at_a_goal_of_100(sides):
    assert 0.5 < solve_pig(sides, 100).win_chance(0, 0, 0) < 0.6


def test_the_published_figures():
    solution = solved(6, 100)
    assert solution.win_chance(0, 0, 0) == pytest.approx(0.5305927253, abs=1e-10)
    assert solution.first_hold(0, 0) == 21
    first, second = duel(solution, 20)
    assert (f"{1 - second:.4%}", f"{1 - first:.2%}") == ("57.1498%", "50.83%")
    assert [f"{100 * (1 - sum(duel(solution, n))):.3f}" for n in (20, 25)] == ["7.984", "4.214"]


@pytest.mark.parametrize("state", [(-1, 0, 0), (10, 0, 0), (0, 10, 0), (0, 0, -1), (0.5, 0, 0)])
def test_states_outside_the_game_are_refused(state):
    with pytest.raises(DiceError):
        solved(2, 10).win_chance(*state)


@pytest.mark.parametrize("rules", [(1, 10), (13, 10), (6, 1), (6, 301)])
def test_rules_past_the_limits_are_refused(rules):
    with pytest.raises(DiceError, match="whole number from"):
        solve_pig(*rules)


def test_a_game_is_replayed_stored_and_judged():
    game = Game(6, 10, Opponent.PERSON, moves=(3, HOLD, 5, 1, 6, 4))
    assert (game.position.scores, game.position.winner) == ((13, 0), 0)
    assert load_game(dump_game(game)) == game
    assert load_game(dump_game(game.moved(2))) is None
    solution = solved(6, 10)
    (slip,) = review(game, solution).mistakes
    assert slip.cost == pytest.approx(
        solution.win_chance(0, 0, 3) - 1 + solution.win_chance(0, 3, 0)
    )
