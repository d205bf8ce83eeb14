"""Typed records over a flat table of stored values.

A `Record` declares its members as class attributes: a `Field`, a `Table` of like fields, a `Group`
or a `ListOf` items. A stored key is the path of their names, such as `attack.3f.damage`. Reading a
field from a record gives a `Cell`, which has its value and its key. A record never changes: a rule
returns `Changes`, which it builds with `Cell.to`.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, cast

Value: TypeAlias = str | int | bool | None
Changes: TypeAlias = Mapping[str, Value]
"""New values by stored key. None unsets a field, which then has its default."""

V = TypeVar("V", bound=Value)
K = TypeVar("K", str, int)
R = TypeVar("R", bound="Record")
ItemT = TypeVar("ItemT", bound="Item")
Bound = TypeVar("Bound")

_ITEM_ID = re.compile(r"[0-9a-z]{1,32}")


class Member(ABC, Generic[Bound]):
    """Something that a record declares. It is stored under its own name, or `stored_as`."""

    def __init__(self, stored_as: str = "") -> None:
        self.stored_as = stored_as

    def __set_name__(self, owner: type[Record], attribute: str) -> None:
        self.attribute = attribute
        self.stored_as = self.stored_as or attribute
        owner.members = {**owner.members, self.stored_as: self}

    def __get__(self, record: Record, owner: type[Record]) -> Bound:
        key = f"{record.key}.{self.stored_as}" if record.key else self.stored_as
        # Kept on the record, where Python finds it before it asks here again.
        bound = vars(record)[self.attribute] = self.bind(record.fields, key)
        return bound

    @abstractmethod
    def bind(self, fields: Mapping[str, Value], key: str) -> Bound:
        """What the attribute gives on a record with these stored values."""

    @abstractmethod
    def field_at(self, path: list[str]) -> Field[Any] | None:
        """The field that the rest of a stored key names, if there is one."""


class Field(Member["Cell[V]"], Generic[V]):
    """One stored value. Declare it by `text`, `number`, `optional_number`, `choice` or `switch`."""

    def __init__(
        self, default: V, allowed: range | tuple[Value, ...] | int, stored_as: str = ""
    ) -> None:
        """`allowed` is whole numbers, a choice of values, or the greatest length of a text."""
        super().__init__(stored_as)
        self.default = default
        self.allowed = allowed
        self.affects_numbers = True

    def display_only(self) -> Field[V]:
        """Declare that no modifier, bonus or action reads it, so an edit recomputes none."""
        self.affects_numbers = False
        return self

    def accepts(self, value: object) -> bool:
        if isinstance(self.allowed, int):
            return isinstance(value, str) and len(value) <= self.allowed
        if isinstance(self.allowed, range):
            return type(value) is int and value in self.allowed
        return type(value) is type(self.allowed[0]) and value in self.allowed

    @property
    def expectation(self) -> str:
        """What it accepts, in words that follow "must be"."""
        if isinstance(self.allowed, int):
            return f"text of up to {self.allowed:,} characters"
        if isinstance(self.allowed, range):
            return f"a whole number from {self.allowed[0]:,} to {self.allowed[-1]:,}"
        named = ", ".join(map(str, self.allowed[:12]))
        return f"one of {named}, …" if len(self.allowed) > 12 else f"one of {named}"

    def bind(self, fields: Mapping[str, Value], key: str) -> Cell[V]:
        stored = fields.get(key)
        if self.accepts(stored):
            return Cell(key, self, cast(V, stored), is_set=True)
        return Cell(key, self, self.default, is_set=False)

    def field_at(self, path: list[str]) -> Field[Any] | None:
        return None if path else self


def text(length: int, *, stored_as: str = "") -> Field[str]:
    return Field("", length, stored_as)


def number(lowest: int, highest: int, *, default: int) -> Field[int]:
    return Field(default, range(lowest, highest + 1))


def optional_number(lowest: int, highest: int) -> Field[int | None]:
    return Field(None, range(lowest, highest + 1))


def choice(options: Iterable[V], *, default: V) -> Field[V]:
    return Field(default, tuple(options))


def switch(*, default: bool) -> Field[bool]:
    return Field(default, (True, False))


@dataclass(frozen=True, slots=True)
class Cell(Generic[V]):
    """One field of one record."""

    key: str
    field: Field[V]
    value: V
    """The default if what is stored is missing or out of bounds, so that a damaged sheet opens."""
    is_set: bool

    def to(self, value: V | None) -> dict[str, Value]:
        """The change that gives it this value."""
        return {self.key: value}

    def value_or(self: Cell[int | None], fallback: int) -> int:
        return fallback if self.value is None else self.value

    def value_in(self, fields: Mapping[str, Value]) -> V:
        """The same field's value in another character, or in a later state of this one."""
        return self.field.bind(fields, self.key).value

    def __bool__(self) -> bool:
        raise TypeError(f"Test the value of {self.key}, not its cell.")


class Record:
    members: ClassVar[Mapping[str, Member[Any]]] = {}

    def __init__(self, fields: Mapping[str, Value], key: str = "") -> None:
        """`fields` has at least this record's own values, and `key` is what they start with."""
        self.fields = fields
        self.key = key

    @classmethod
    def field_at(cls, path: list[str]) -> Field[Any] | None:
        member = cls.members.get(path[0]) if path else None
        return member.field_at(path[1:]) if member else None

    def to(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """The change that gives these values to the fields of an item or a group, by name."""
        return {f"{self.key}.{name}": value for name, value in values.items()}

    def share_lists(self, earlier: Record, changed_keys: Iterable[str]) -> None:
        """Take over the lists that an earlier state has read, where none of their keys differ.

        Finding a list's items means a search of all the fields, which is slow on a full sheet.
        """
        changed = tuple(changed_keys)
        for attribute, bound in list(vars(earlier).items()):
            if isinstance(bound, Items) and not any(k.startswith(f"{bound.key}.") for k in changed):
                vars(self).setdefault(attribute, bound)

    def walk(self) -> Iterator[Cell[Any] | Items[Any]]:
        """Each cell and list at any depth, without what is left of deleted items."""
        for member in self.members.values():
            bound = getattr(self, member.attribute)
            if isinstance(bound, Record):
                yield from bound.walk()
            elif isinstance(bound, dict):
                yield from bound.values()
            else:
                yield bound
            if isinstance(bound, Items):
                for item in bound:
                    yield from item.walk()


class Item(Record):
    """A record in a list. It exists while its `order` is set, so Undo can bring it back whole."""

    order = optional_number(0, 2**62 - 1)

    @property
    def id(self) -> str:
        return self.key.rpartition(".")[2]

    def starting_values(self) -> Changes:
        """What a newly added one holds, beyond the defaults."""
        return {}


class Table(Member[dict[K, Cell[V]]]):
    """A like field for each of some fixed names, such as a score for each ability."""

    def __init__(self, names: Iterable[K], field: Field[V]) -> None:
        super().__init__()
        self._names: dict[str, K] = {str(name): name for name in names}
        self._field = field

    def bind(self, fields: Mapping[str, Value], key: str) -> dict[K, Cell[V]]:
        return {name: self._field.bind(fields, f"{key}.{name}") for name in self._names.values()}

    def field_at(self, path: list[str]) -> Field[Any] | None:
        return self._field if len(path) == 1 and path[0] in self._names else None


class Group(Member[R]):
    """One record within another."""

    def __init__(self, kind: type[R]) -> None:
        super().__init__()
        self._kind = kind

    def bind(self, fields: Mapping[str, Value], key: str) -> R:
        return self._kind(fields, key)

    def field_at(self, path: list[str]) -> Field[Any] | None:
        return self._kind.field_at(path)


class ListOf(Member["Items[ItemT]"], Generic[ItemT]):
    """Items that the player adds and deletes, each under an id. An item may hold lists too."""

    def __init__(self, kind: type[ItemT], *, stored_as: str, most: int, too_many: str) -> None:
        """`stored_as` is also the word for one item. `too_many` refuses an import past `most`."""
        super().__init__(stored_as)
        self.kind = kind
        self.most = most
        self.too_many = too_many

    def bind(self, fields: Mapping[str, Value], key: str) -> Items[ItemT]:
        return Items(self, fields, key)

    def field_at(self, path: list[str]) -> Field[Any] | None:
        return self.kind.field_at(path[1:]) if path and _ITEM_ID.fullmatch(path[0]) else None


@lru_cache(maxsize=2_048, typed=True)
def _item(declared: ListOf[Any], key: str, *keys_then_values: Any) -> Item:
    """An item that an edit leaves alone stays the same object, with the cells that it has read."""
    count = len(keys_then_values) // 2
    own = dict(zip(keys_then_values[:count], keys_then_values[count:], strict=True))
    item: Item = declared.kind(own, key)
    return item


class Items(Generic[ItemT]):
    """One list of one record. It iterates over the items that exist, in their order."""

    def __init__(self, declared: ListOf[ItemT], fields: Mapping[str, Value], key: str) -> None:
        self.declared = declared
        self.key = key
        self._fields = fields
        prefix = f"{key}."
        # Each item gets only its own fields, so that a list within it need not search them all.
        by_id: dict[str, dict[str, Value]] = {}
        for each in [each for each in fields if each.startswith(prefix)]:
            by_id.setdefault(each[len(prefix) :].partition(".")[0], {})[each] = fields[each]
        items = [
            cast(ItemT, _item(declared, prefix + item_id, *own, *own.values()))
            for item_id, own in by_id.items()
            if _ITEM_ID.fullmatch(item_id)
        ]
        self._items = sorted(
            (item for item in items if item.order.is_set),
            key=lambda item: (item.order.value, item.key),
        )

    @property
    def noun(self) -> str:
        return self.declared.stored_as

    def with_id(self, item_id: str) -> ItemT:
        """The item under this id, whether or not it exists yet."""
        return self.declared.kind(self._fields, f"{self.key}.{item_id}")

    def find(self, key: str) -> ItemT | None:
        """The item with this whole key, if it exists."""
        return next((item for item in self._items if item.key == key), None)

    def within(self, fields: Mapping[str, Value]) -> Items[ItemT]:
        """The same list in another character, or in a later state of this one."""
        return Items(self.declared, fields, self.key)

    def __iter__(self) -> Iterator[ItemT]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)
