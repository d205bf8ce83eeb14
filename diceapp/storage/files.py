"""Reads and writes the text files that a player names."""

from pathlib import Path

from diceapp.core.decoding import MAX_BYTES, decode
from diceapp.core.errors import DiceError


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DiceError(f"Cannot read {path.name or path}: {error.strerror}.") from error
    return decode(data, path.name)
