"""Opens the one SQLite file, and sorts its failures by what can be done about them."""

import contextlib
import sqlite3
import time
from enum import Enum, auto
from pathlib import Path

from diceapp.storage import backups, schema

FILE_NAME = "diceapp.sqlite3"
FAILURES = (sqlite3.Error, OSError, schema.NewerVersionError, schema.ForeignFileError)

_MAGIC = b"SQLite format 3\0"
_VERSION_BYTES = slice(60, 64)


class Trouble(Enum):
    BUSY = auto()
    CANNOT_SAVE = auto()
    DAMAGED = auto()
    NEWER = auto()


def trouble_of(error: Exception) -> Trouble:
    """Raises the error again if it is the program's fault rather than the environment's."""
    if isinstance(error, sqlite3.ProgrammingError | sqlite3.InterfaceError):
        raise error
    if isinstance(error, schema.NewerVersionError):
        return Trouble.NEWER
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return Trouble.BUSY
    is_damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    if is_damaged or isinstance(error, schema.ForeignFileError) or "no such table" in str(error):
        return Trouble.DAMAGED
    return Trouble.CANNOT_SAVE


def open_for_writing(file: Path, patience: float) -> sqlite3.Connection:
    file.parent.mkdir(parents=True, exist_ok=True)
    if file.exists() and file.stat().st_size == 0 and backups.latest(file.parent):
        raise schema.ForeignFileError  # Cut short: a new file has no backups yet.
    connection = sqlite3.connect(file, patience, isolation_level=None, check_same_thread=False)
    try:
        schema.migrate(connection, lambda version: backups.make(file, f"version-{version}"))
        # A commit then survives a kill without waiting for the disk, and readers never block.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
    except FAILURES:
        connection.close()
        raise
    return connection


def open_for_reading(file: Path) -> sqlite3.Connection:
    """In a read-only folder SQLite cannot make its index file, and has to do without."""
    try:
        return _reader(file, "mode=ro")
    except sqlite3.OperationalError:
        return _reader(file, "mode=ro&immutable=1")


def _reader(file: Path, options: str) -> sqlite3.Connection:
    address = f"{file.as_uri()}?{options}"
    connection = sqlite3.connect(
        address, 1, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        connection.execute("SELECT 1 FROM sqlite_master")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def is_newer(file: Path) -> bool:
    """Looks without SQLite first, and then read-only, so that a newer file is left untouched.

    Call it before any connection is open: closing a file drops the process's locks on it.
    """
    try:
        with file.open("rb") as opened:
            header = opened.read(100)
        version = int.from_bytes(header[_VERSION_BYTES], signed=True) * header.startswith(_MAGIC)
        if version <= len(schema.MIGRATIONS) and Path(f"{file}-wal").exists():
            with contextlib.closing(open_for_reading(file)) as connection:
                version = connection.execute("PRAGMA user_version").fetchone()[0]
    except FAILURES:
        return False
    return version > len(schema.MIGRATIONS)


def set_aside(file: Path) -> Path:
    kept = file.with_name(
        f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() % 10**6}.sqlite3"
    )
    for suffix in ("-wal", "-shm", ""):
        with contextlib.suppress(FileNotFoundError):
            Path(f"{file}{suffix}").rename(f"{kept}{suffix}")
    return kept
