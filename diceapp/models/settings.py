"""How the app was left."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import SignalInstance

from diceapp.models.fields import FieldsModel

T = TypeVar("T", str, int, bool)
_OWNER = "settings"


class Settings:
    def __init__(self, fields: FieldsModel) -> None:
        self._fields = fields

    def get(self, key: str, default: T) -> T:
        value = self._fields.of(_OWNER).get(key)
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: str | int) -> None:
        if self._fields.of(_OWNER).get(key) != value:
            self._fields.write(_OWNER, {key: value})

    def keep(
        self,
        key: str,
        read: Callable[[], T],
        restore: Callable[[T], object],
        changed: SignalInstance,
    ) -> None:
        """Restore a value now, and store it whenever it changes."""
        last = self.get(key, read())
        if last != read():
            restore(last)

        def store(*_: object) -> None:
            nonlocal last
            if read() != last:
                last = read()
                self.set(key, last)

        changed.connect(store)
