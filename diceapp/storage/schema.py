"""The tables, and the steps from each version of them to the next."""

import sqlite3
from collections.abc import Callable

# A released step is never edited: add another, and a sample of it to tests/storage/samples.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE fields (
            owner TEXT NOT NULL, field TEXT NOT NULL, value TEXT NOT NULL,
            revision INTEGER NOT NULL, PRIMARY KEY (owner, field)
        ) WITHOUT ROWID""",
        "CREATE INDEX fields_by_revision ON fields (revision)",
        """CREATE TABLE history (
            id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, kind TEXT NOT NULL,
            name TEXT NOT NULL, expression TEXT NOT NULL, total TEXT NOT NULL, dice TEXT NOT NULL,
            detail TEXT NOT NULL, searched TEXT NOT NULL
        )""",
        "CREATE INDEX cascades ON history (id) WHERE kind = 'cascade'",
    ),
]
RECORD_COLUMNS = "time, kind, name, expression, total, dice, detail"


class NewerVersionError(Exception):
    pass


class ForeignFileError(Exception):
    """A database that this app did not write."""


def migrate(connection: sqlite3.Connection, back_up: Callable[[int], None]) -> None:
    """Bring the file up to date, with a backup before each step and one transaction for it."""
    while (version := _version(connection)) < len(MIGRATIONS):
        if version:
            back_up(version)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            if _version(connection) != version:  # Another window got here first.
                continue
            if not version and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise ForeignFileError
            for statement in MIGRATIONS[version]:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {version + 1}")


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise NewerVersionError
    if version < 0:
        raise ForeignFileError
    return version
