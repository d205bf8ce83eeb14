"""Keeps the player's text as text in a chat or a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

CHAT_LIMIT = 2_000

_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#@&]")
_LOOKS_LIKE_A_VALUE = re.compile(
    r"\s*(?:[-=+@'].*|[^a-z]*[0-9][^a-z]*|[0-9.]+e[-+]?[0-9]+|true|false)",
    re.IGNORECASE | re.DOTALL,
)
_EXACT_IN_A_CELL = 10**15


def markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


def chat_warning(text: str) -> str:
    if len(text) <= CHAT_LIMIT:
        return ""
    return f"At {len(text):,} characters it is past Discord's limit of {CHAT_LIMIT:,}."


def cell(text: str) -> str:
    """An apostrophe in front keeps a spreadsheet from making a formula, a date or a number."""
    return f"'{text}" if _LOOKS_LIKE_A_VALUE.fullmatch(text) else text


def dice_cell(dice: str) -> str:
    """Brackets do for dice what the apostrophe does for a name, and read better."""
    return f"[{dice}]" if _LOOKS_LIKE_A_VALUE.fullmatch(dice) and dice[0] != "[" else dice


def number_cell(number: int) -> str:
    """A spreadsheet keeps only 15 digits of a number, so a longer one goes as text."""
    return str(number) if abs(number) < _EXACT_IN_A_CELL else f"'{number}"


def table(rows: Iterable[Sequence[str]]) -> str:
    """Cells parted by tabs, which every spreadsheet pastes as cells."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue().removesuffix("\n")
