"""What is read from the store."""

import json
from collections.abc import Iterator, Sequence

from diceapp.core.character.fields import Value
from diceapp.core.history import CASCADE, Record
from diceapp.storage.schema import RECORD_COLUMNS
from diceapp.storage.store import Store

CHARACTERS, SAVED_ROLLS, HISTORY = "character/", "saved/", "history"
BEFORE_ALL = -(2**62)
_IDS_AT_ONCE = 500


def fields_of(store: Store, owner: str) -> dict[str, Value]:
    rows = store.query("SELECT field, value FROM fields WHERE owner = ?", owner)
    unsaved = {field: value for (of, field), value in store.unsaved_fields.items() if of == owner}
    return {field: _decoded(value) for field, value in rows} | unsaved


def index_of(store: Store, prefix: str, fields: Sequence[str]) -> dict[str, dict[str, Value]]:
    """A few fields of every owner whose name starts with the prefix."""
    rows = store.query(
        "SELECT owner, field, value FROM fields WHERE owner > ? AND owner < ?"
        " AND field IN (SELECT value FROM json_each(?))",
        *(prefix, f"{prefix}~", json.dumps(fields)),
    )
    index: dict[str, dict[str, Value]] = {}
    for owner, field, value in rows:
        index.setdefault(owner, {})[field] = _decoded(value)
    for (owner, field), value in store.unsaved_fields.items():
        if owner.startswith(prefix) and field in fields:
            index.setdefault(owner, {})[field] = value
    return index


def latest_revision(store: Store) -> int:
    rows = store.query("SELECT ifnull(max(revision), 0) FROM fields")
    return rows[0][0] if rows else 0


def changes_since(store: Store, revision: int) -> list[tuple[str, str, Value, int]]:
    rows = store.query(
        "SELECT owner, field, value, revision FROM fields WHERE revision > ?", revision
    )
    return [(owner, field, _decoded(value), at) for owner, field, value, at in rows]


def latest_record_id(store: Store) -> int:
    rows = store.query("SELECT ifnull(max(id), ?) FROM history", BEFORE_ALL)
    return rows[0][0] if rows else BEFORE_ALL


def earliest_record_id(store: Store) -> int:
    """It moves only when a backup is restored beneath the rolls that there are."""
    rows = store.query("SELECT min(ifnull(min(id), 0), 0) FROM history")
    return rows[0][0] if rows else 0


def cleared_up_to(store: Store) -> int:
    mark = fields_of(store, HISTORY).get("cleared_up_to")
    return mark if isinstance(mark, int) else BEFORE_ALL


def record_ids(store: Store, after: int, up_to: int, words: Sequence[str]) -> list[int]:
    """Oldest first. As one text, the ids cross from SQLite in one step instead of 100,000."""
    matches = " AND instr(searched, ?)" * len(words)
    rows = store.query(
        "SELECT group_concat(id) FROM"
        f" (SELECT id FROM history WHERE id > ? AND id <= ?{matches} ORDER BY id)",
        *(after, up_to, *words),
    )
    return [int(each) for each in rows[0][0].split(",")] if rows and rows[0][0] else []


def records(store: Store, ids: Sequence[int]) -> Iterator[tuple[int, Record]]:
    for at in range(0, len(ids), _IDS_AT_ONCE):
        rows = store.query(
            f"SELECT id, {RECORD_COLUMNS} FROM history"
            " WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id",
            json.dumps(ids[at : at + _IDS_AT_ONCE]),
        )
        yield from ((row[0], Record(*row[1:])) for row in rows)


def cascade_record(store: Store) -> tuple[int, int] | None:
    """The highest cascade in the history, and how many there are."""
    rows = store.query(
        "SELECT total FROM history WHERE kind = 'cascade' AND id > ?", cleared_up_to(store)
    )
    totals = [int(total) for (total,) in rows]
    totals += [int(each.total) for each in store.unsaved_records if each.kind == CASCADE]
    return (max(totals), len(totals)) if totals else None


def _decoded(text: str) -> Value:
    try:
        value = json.loads(text)
    except (ValueError, TypeError):
        return None
    return value if isinstance(value, str | int) else None
