"""Hit points, levelling up and death saves. Each rule gives the fields that it changes."""

from enum import StrEnum

from diceapp.core.character import rules
from diceapp.core.character.fields import MOST_HIT_POINTS, Changes
from diceapp.core.character.sheet import Character
from diceapp.core.errors import DiceError

_NO_DEATH_SAVES: Changes = {"death.successes": None, "death.failures": None}
SAVES_THAT_END_IT = 3


class State(StrEnum):
    UP = "Up"
    DYING = "Dying"
    STABLE = "Stable"
    DEAD = "Dead"


def level_gains(character: Character) -> list[int]:
    """What each level has added, at today's Constitution."""
    die = character.hit_die
    faces = [
        min(die, character.number(f"hp.gain.{level}", rules.fixed_hit_points(die)))
        for level in range(2, character.level + 1)
    ]
    return [max(1, face + character.modifier("con")) for face in (die, *faces)]


def maximum(character: Character) -> int:
    own = character.number("hp.maximum", sum(level_gains(character)))
    return max(1, min(MOST_HIT_POINTS, own + character.flat("hit_points")))


def current(character: Character) -> int:
    """Unset means unhurt, so that a fresh character follows its maximum."""
    return min(maximum(character), character.number("hp.current", MOST_HIT_POINTS))


def state(character: Character) -> State:
    if current(character) > 0:
        return State.UP
    if character.number("death.failures") == SAVES_THAT_END_IT:
        return State.DEAD
    return State.STABLE if character.number("death.successes") == SAVES_THAT_END_IT else State.DYING


def set_current(character: Character, points: int) -> Changes:
    changes = {"hp.current": None if points >= maximum(character) else points}
    return {**changes, **_NO_DEATH_SAVES} if points > 0 else changes


def damage(character: Character, amount: int) -> Changes:
    temporary, before = character.number("hp.temporary"), current(character)
    through = max(0, amount - temporary)
    changes = {"hp.temporary": max(0, temporary - amount)}
    if through == 0:
        return changes
    failures, successes = character.number("death.failures"), character.number("death.successes")
    if through - before >= maximum(character):
        failures = SAVES_THAT_END_IT
    elif before > 0:
        failures = successes = 0
    elif state(character) is State.STABLE:
        failures, successes = 1, 0
    else:
        failures = min(SAVES_THAT_END_IT, failures + 1)
    left = max(0, before - through)
    return {**changes, "hp.current": left, "death.failures": failures, "death.successes": successes}


def heal(character: Character, amount: int) -> Changes:
    return set_current(character, current(character) + amount)


def long_rest() -> Changes:
    return {"hp.current": None, "hp.temporary": None, **_NO_DEATH_SAVES}


def death_save(character: Character, natural: int, total: int) -> Changes:
    if state(character) is not State.DYING:
        return {}
    if natural == 20:
        return set_current(character, 1)
    key = "death.successes" if total >= 10 and natural != 1 else "death.failures"
    return {key: min(SAVES_THAT_END_IT, character.number(key) + (2 if natural == 1 else 1))}


def level_up(character: Character, face: int) -> Changes:
    if character.level == rules.HIGHEST_LEVEL:
        raise DiceError(f"Level {rules.HIGHEST_LEVEL} is the highest.")
    gain, level = max(1, face + character.modifier("con")), character.level + 1
    changes = {"level": level, f"hp.gain.{level}": face}
    for key in ("hp.maximum", "hp.current"):
        if character.number(key):
            changes[key] = min(MOST_HIT_POINTS, character.number(key) + gain)
    return changes
