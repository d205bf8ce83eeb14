"""Everything that is stored as fields: characters, saved rolls and settings."""

import time
import uuid
from collections.abc import Mapping

from PySide6.QtCore import QObject, Signal

from diceapp.core.character.fields import Changes, Value
from diceapp.storage import queries
from diceapp.storage.store import Store

_LISTED = ("name", "order", "class", "level")


def new_id() -> str:
    """Random, so that two windows never choose the same."""
    return uuid.uuid4().hex[:16]


def next_order() -> int:
    return time.time_ns() // 1000


class FieldsModel(QObject):
    """An owner is read when it is first wanted. It exists while its `order` is set."""

    changed = Signal(str)
    """The owner, whether this window changed it or another did."""
    written = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._owners: dict[str, dict[str, Value]] = {}
        self._indexes: dict[str, dict[str, dict[str, Value]]] = {}
        self._revision = queries.latest_revision(store)

    def of(self, owner: str) -> Mapping[str, Value]:
        if owner not in self._owners:
            self._owners[owner] = queries.fields_of(self._store, owner)
        return self._owners[owner]

    def listed(self, prefix: str) -> dict[str, Mapping[str, Value]]:
        """The owners of one kind in their order, each with the few fields that a list shows."""
        if prefix not in self._indexes:
            self._indexes[prefix] = queries.index_of(self._store, prefix, _LISTED)
        index = self._indexes[prefix]
        orders = {owner: each.get("order") for owner, each in index.items()}
        present = [(order, owner) for owner, order in orders.items() if isinstance(order, int)]
        return {owner: index[owner] for _, owner in sorted(present)}

    def write(self, owner: str, changes: Changes) -> None:
        self.of(owner)
        self._store.write_fields(owner, changes)
        self._take(owner, changes)
        self.changed.emit(owner)
        self.written.emit()

    def refresh(self) -> None:
        """Take in what another window has written."""
        unsaved, touched = self._store.unsaved_fields, set()
        self._revision = min(self._revision, queries.latest_revision(self._store))
        for owner, field, value, revision in queries.changes_since(self._store, self._revision):
            self._revision = max(self._revision, revision)
            is_news = owner not in self._owners or self._owners[owner].get(field) != value
            if is_news and (owner, field) not in unsaved:
                self._take(owner, {field: value})
                touched.add(owner)
        for owner in touched:
            self.changed.emit(owner)

    def rewrite(self) -> None:
        """Start a new file with all that is still in memory."""
        self._revision, self._indexes = 0, {}
        self._owners.pop(queries.HISTORY, None)
        for owner, fields in list(self._owners.items()):
            self.write(owner, dict(fields))

    def _take(self, owner: str, changes: Changes) -> None:
        if owner in self._owners:
            self._owners[owner].update(changes)
        for prefix, index in self._indexes.items():
            if owner.startswith(prefix):
                index.setdefault(owner, {}).update({k: changes[k] for k in _LISTED if k in changes})
