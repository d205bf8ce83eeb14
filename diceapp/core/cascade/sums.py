"""Partial sums of the few series that the cascade's odds come down to.

The first terms are added up; past them, Euler-Maclaurin is good to the last digit of a float.
"""

import math
from functools import cache
from itertools import accumulate

EULER = 0.5772156649015329
_LISTED = 64
_HARMONIC = list(accumulate((1 / r for r in range(1, _LISTED)), initial=0.0))


def harmonic(n: int) -> float:
    if n < _LISTED:
        return _HARMONIC[n]
    inverse = 1 / n
    return math.log(n) + EULER + inverse * (0.5 - inverse * (1 / 12 - inverse * inverse / 120))


def tails(start: int) -> tuple[float, float, float]:
    """The sums of 1/r², ln(r)/r² and 1/r³ over every r from `start` on."""
    if start < _LISTED:
        return _listed_tails(start)
    x, log = 1 / start, math.log(start)
    squares = x * (1 + x * (0.5 + x * (1 / 6 - x * x / 30)))
    return squares, log * squares + x * (1 - x * x / 12), x * x * (0.5 + x * (0.5 + x / 4))


@cache
def _listed_tails(start: int) -> tuple[float, float, float]:
    squares, logs, cubes = tails(start + 1)
    return squares + start**-2, logs + math.log(start) / start**2, cubes + start**-3
