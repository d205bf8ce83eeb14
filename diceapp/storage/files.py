"""Reads and writes the text files that a player names."""

import contextlib
import os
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


def write_file(path: Path, data: bytes) -> None:
    """All or nothing: a failure leaves an earlier file of that name as it was."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise DiceError(f"Cannot write {path.name}: {error.strerror}.") from error
