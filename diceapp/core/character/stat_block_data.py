"""Finds scores in JSON, and in tables that have a column for each ability."""

import csv
import json
import re
from collections.abc import Iterator

from diceapp.core.character.rules import ABILITIES
from diceapp.core.character.stat_block_values import NUMBER, SPELLINGS, Reading

_NOT_SCORES = re.compile(r"sav|mod|bonus|prof|skill|background")
_SCORE_KEYS = ("score", "value", "total", "base")
_NAME_KEYS = ("name", "ability", "id", "key")
_WORD = re.compile(r"[a-z]+")
_MOST_ROWS = 2_000


def json_readings(text: str) -> list[Reading]:
    try:
        document = json.loads(text, strict=False, parse_int=str, parse_float=str)
        return list(_walk(document))
    except (ValueError, RecursionError):
        return []


def _walk(node: object) -> Iterator[Reading]:
    if isinstance(node, list):
        named = {_name(item): item for item in node if isinstance(item, dict)}
        children = {str(index): item for index, item in enumerate(node)}
    elif isinstance(node, dict):
        named = children = node
    else:
        return
    reading = {key: _numbers(value) for name, value in named.items() if (key := _ability(name))}
    if len(reading) >= 3:
        yield dict(reading)
    for name, child in children.items():
        if not _NOT_SCORES.search(name):
            yield from _walk(child)


def _name(item: dict[str, object]) -> str:
    return next((name for key in _NAME_KEYS if _ability(name := str(item.get(key)))), "")


def _ability(title: str) -> str | None:
    """The ability that a key or a heading names, if it names its score and nothing else."""
    words = [word for word in _WORD.findall(title.replace("score", " ")) if word != "ability"]
    return SPELLINGS.get(words[0]) if len(words) == 1 else None


def _numbers(value: object) -> list[str]:
    if isinstance(value, dict):
        value = next((value[key] for key in _SCORE_KEYS if key in value), None)
    return NUMBER.findall(value) if isinstance(value, str) else []


def table_readings(text: str) -> list[Reading]:
    lines = text.split("\n")[:_MOST_ROWS]
    for number, line in enumerate(lines):
        for separator in "\t|;,":
            if reading := _score_column(lines, number, separator):
                return [reading]
            titles = [None if NUMBER.search(t) else _ability(t) for t in _cells(line, separator)]
            if set(ABILITIES) <= set(titles):
                rows = [_cells(each, separator) for each in lines[number + 1 :]]
                return [reading for row in rows if (reading := _row(titles, row))]
    return []


def _score_column(lines: list[str], heading: int, separator: str) -> Reading | None:
    """A row for each ability under a "Score" heading, so that an empty cell shows as empty."""
    titles = [title.strip(" *") for title in _cells(lines[heading], separator)]
    if "score" not in titles[1:]:
        return None
    place = titles.index("score")
    rows = [_cells(line, separator) for line in lines[heading + 1 : heading + 40]]
    found = [
        (ability, NUMBER.findall(cells[place]))
        for cells in rows
        if len(cells) == len(titles)
        for ability in set(filter(None, map(_ability, cells[:place])))
    ]
    return dict(found) if sorted(key for key, _ in found) == sorted(ABILITIES) else None


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line.strip(" |")], delimiter=separator), [])
    except csv.Error:
        return []


def _row(titles: list[str | None], cells: list[str]) -> Reading | None:
    if any(titles[len(cells) :]):
        return None
    if titles[0] is None and _NOT_SCORES.match(cells[0].strip(" *")):
        return None
    reading: dict[str, list[str]] = {}
    for ability, cell in zip(titles, cells, strict=False):
        if ability:
            reading.setdefault(ability, []).extend(NUMBER.findall(cell))
    return dict(reading) if any(reading.values()) else None
