"""Writes the cascade figures that take seconds to compute: python -m scripts.make_cascade_table"""

from bisect import bisect_left
from itertools import pairwise
from pathlib import Path

from diceapp.core.cascade import chances
from diceapp.core.cascade.odds import CascadeOdds

TARGET = Path(chances.__file__).with_name("table.py")


def source() -> str:
    odds = CascadeOdds()
    reaching = [odds.at_least(10**power) for power in range(len(str(chances.largest(6))) + 1)]
    by_digits = "".join(f"    {a - b:.9f},\n" for a, b in pairwise(reaching))
    median = bisect_left(range(1024), 0.5, key=odds.at_most)
    return (
        '"""Written by scripts/make_cascade_table.py. Do not edit."""\n\n'
        f"CHANCE_OF_A_ONE = {odds.at_most(1):.9f}\n"
        f"MEDIAN = {median}\n"
        f"CHANCE_BY_DIGITS = (\n{by_digits})\n"
    )


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8")
