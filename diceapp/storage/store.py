"""Writes each change as it is made, and keeps what cannot be written until it can."""

import contextlib
import json
import sqlite3
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from diceapp.core.character.fields import Value
from diceapp.core.errors import DiceError
from diceapp.core.history import Record
from diceapp.storage import backups, database
from diceapp.storage.database import FAILURES, Trouble
from diceapp.storage.schema import RECORD_COLUMNS

_PATIENCE_AT_START = 2.0
# Longer would stall the window; a write that has to wait is kept and tried again.
_PATIENCE = 0.03
_LONG_PATIENCE = 5.0


class Store:
    """Any thread may use it. No method raises for a fault of the disk: see `trouble`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = folder / database.FILE_NAME
        self.trouble: Trouble | None = None
        self.cause = ""
        self.set_aside: Path | None = None
        """Where the last damaged file went."""
        self.has_written = False
        self._writer: sqlite3.Connection | None = None
        self._identity: int | None = None
        self._readers: list[sqlite3.Connection] = []
        self._writing = threading.RLock()
        self._queueing = threading.Lock()
        self._unsaved_fields: dict[tuple[str, str], Value] = {}
        self._unsaved_records: list[Record] = []
        if database.is_newer(self.file):
            self.trouble = Trouble.NEWER
        self._with_writer(lambda _: None, _PATIENCE_AT_START)

    @property
    def unsaved_records(self) -> list[Record]:
        return list(self._unsaved_records)

    @property
    def unsaved_fields(self) -> dict[tuple[str, str], Value]:
        with self._queueing:
            return dict(self._unsaved_fields)

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved_fields or self._unsaved_records)

    def write_fields(self, owner: str, changes: Mapping[str, Value]) -> None:
        """One transaction, but a row for each field, so that two windows can share an owner."""
        with self._queueing:
            self._unsaved_fields |= {(owner, field): value for field, value in changes.items()}
        self.flush()

    def add_records(self, records: Sequence[Record]) -> None:
        # A worker holds the lock throughout, so that its long list never falls to the window.
        with self._writing if _is_worker() else contextlib.nullcontext():
            with self._queueing:
                self._unsaved_records += records
            self.flush()

    def flush(self, *, patient: bool = False) -> None:
        patient = patient or _is_worker()
        if self.has_unsaved:
            self._with_writer(self._write_unsaved, _LONG_PATIENCE if patient else _PATIENCE)

    def erase_records(self, up_to: int) -> None:
        erase = "DELETE FROM history WHERE id <= ?"
        self._with_writer(lambda writer: writer.execute(erase, [up_to]), _LONG_PATIENCE)

    def query(self, statement: str, *parameters: object) -> list[Any]:
        """The rows, or none if there is no file that can be read."""
        if self.trouble is Trouble.NEWER:
            return []
        # A reader of a file that has been set aside meanwhile must not speak for the new one.
        readers = self._readers
        try:
            reader = _take(readers) or database.open_for_reading(self.file)
            try:
                return reader.execute(statement, parameters).fetchall()
            finally:
                readers.append(reader)
        except FAILURES as error:
            self._on_read_failure(error, readers)
            return []

    def back_up(self) -> None:
        readers = self._readers
        if self._writer and not self.trouble:
            try:
                backups.make(self.file)
            except FAILURES as error:
                self._on_read_failure(error, readers)

    def restore(self, backup: Path) -> None:
        with self._writing:
            try:
                backups.merge(backup, self._connected(_LONG_PATIENCE))
            except FAILURES as error:
                raise DiceError(f"The backup {backup.name} cannot be restored: {error}") from error

    def close(self) -> None:
        self.flush(patient=True)
        with self._writing:
            self._disconnect()

    def _on_read_failure(self, error: Exception, readers: list[sqlite3.Connection]) -> None:
        if database.trouble_of(error) is Trouble.DAMAGED:
            with self._writing:
                if self._writer and readers is self._readers:
                    self._on_failure(error)

    def _with_writer(self, work: Callable[[sqlite3.Connection], object], patience: float) -> None:
        waits = patience > _PATIENCE
        if self.trouble is Trouble.NEWER or not self._writing.acquire(blocking=waits):
            return
        try:
            # A damaged file is set aside by the first attempt, and the second starts a new one.
            for _ in range(2):
                try:
                    work(self._connected(patience))
                except FAILURES as error:
                    if not self._on_failure(error):
                        break
                else:
                    self.trouble = None
                    break
        finally:
            self._writing.release()

    def _connected(self, patience: float) -> sqlite3.Connection:
        # Another window may have set the file aside, or the player removed it.
        if self._writer and (not self.file.exists() or self.file.stat().st_ino != self._identity):
            self._disconnect()
        if self._writer is None:
            self._writer = database.open_for_writing(self.file, patience)
            self._identity = self.file.stat().st_ino
        self._writer.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
        return self._writer

    def _on_failure(self, error: Exception) -> bool:
        """Whether the way is clear for a new file."""
        self.trouble, self.cause = (
            database.trouble_of(error),
            str(getattr(error, "strerror", "") or error),
        )
        if self.trouble is not Trouble.DAMAGED:
            return False
        self._disconnect()
        try:
            self.set_aside = database.set_aside(self.file)
        except OSError:
            self.trouble, self.cause = (
                Trouble.CANNOT_SAVE,
                "the file is damaged and cannot be moved",
            )
            return False
        self.trouble = None
        return True

    def _disconnect(self) -> None:
        connections, self._readers = [*self._readers, self._writer], []
        self._writer = None
        for connection in filter(None, connections):
            with contextlib.suppress(sqlite3.Error):
                connection.close()

    def _write_unsaved(self, writer: sqlite3.Connection) -> None:
        fields, records = self.unsaved_fields, self.unsaved_records
        rows = [(*record, record.searched_text) for record in records]
        with writer:
            writer.execute("BEGIN IMMEDIATE")
            (revision,) = writer.execute(
                "SELECT ifnull(max(revision), 0) + 1 FROM fields"
            ).fetchone()
            writer.executemany(
                "INSERT OR REPLACE INTO fields VALUES (?, ?, ?, ?)",
                [(*key, json.dumps(value), revision) for key, value in fields.items()],
            )
            writer.executemany(
                f"INSERT INTO history ({RECORD_COLUMNS}, searched) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                rows,
            )
        self.has_written = True
        with self._queueing:
            del self._unsaved_records[: len(records)]
            for key, value in fields.items():
                if self._unsaved_fields[key] is value:
                    del self._unsaved_fields[key]


def _take(readers: list[sqlite3.Connection]) -> sqlite3.Connection | None:
    try:
        return readers.pop()
    except IndexError:
        return None


def _is_worker() -> bool:
    return threading.current_thread() is not threading.main_thread()
