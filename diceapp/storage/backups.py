"""Automatic copies of the database: one a day, the last seven kept."""

import contextlib
import os
import sqlite3
import time
from pathlib import Path

from diceapp.storage import schema

_FOLDER = "backups"
_DAYS_KEPT = 7


def latest(folder: Path) -> Path | None:
    return max((folder / _FOLDER).glob("*.sqlite3"), key=lambda f: f.stat().st_mtime, default=None)


def named(folder: Path, name: str) -> Path | None:
    backup = folder / _FOLDER / name
    return backup if backup.is_file() else None


def made_at(backup: Path) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.stat().st_mtime))


def make(file: Path, name: str = "") -> None:
    """A copy that fails its check never replaces a good one."""
    target = file.parent / _FOLDER / f"{name or time.strftime('%Y-%m-%d')}.sqlite3"
    target.parent.mkdir(exist_ok=True)
    partial = target.with_suffix(f".{os.getpid()}.partial")
    try:
        with (
            contextlib.closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as source,
            contextlib.closing(sqlite3.connect(partial)) as copy,
        ):
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if copy.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise schema.ForeignFileError
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    for old in sorted(target.parent.glob("????-??-??.sqlite3"))[:-_DAYS_KEPT]:
        old.unlink(missing_ok=True)


def merge(backup: Path, connection: sqlite3.Connection) -> None:
    """Add a backup's contents. What has been done since stays, and wins where both have a field."""
    with (
        contextlib.closing(sqlite3.connect(f"{backup.as_uri()}?mode=ro", uri=True)) as stored,
        contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as source,
    ):
        stored.backup(source)
        schema.migrate(source, lambda _: None)
        newest = source.execute("SELECT ifnull(max(id), 0) FROM history").fetchone()[0]
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            revision, oldest = connection.execute(
                "SELECT (SELECT ifnull(max(revision), 0) + 1 FROM fields),"
                " (SELECT min(ifnull(min(id), 0), 0) FROM history)"
            ).fetchone()
            connection.executemany(
                "INSERT OR IGNORE INTO fields VALUES (?, ?, ?, ?)",
                source.execute(
                    "SELECT owner, field, value, ? FROM fields WHERE owner != 'history'", [revision]
                ),
            )
            # Ids below all others keep the restored rolls older than the new ones.
            connection.executemany(
                "INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                source.execute(
                    f"SELECT id + ?, {schema.RECORD_COLUMNS}, searched FROM history"
                    " WHERE id > ifnull("
                    "(SELECT CAST(value AS INTEGER) FROM fields WHERE owner = 'history'"
                    " AND field = 'cleared_up_to' AND value != 'null'), id - 1)",
                    [oldest - newest - 1],
                ),
            )
