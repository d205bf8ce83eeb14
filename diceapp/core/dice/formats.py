"""The ways to copy rolls."""

from collections.abc import Sequence

from diceapp.core.clip import Clip
from diceapp.core.dice.roll import Roll
from diceapp.core.words import counted


def as_lines(rolls: Sequence[Roll]) -> Clip:
    return Clip("\n".join(map(str, rolls)), counted(len(rolls), "roll"))
