"""The characters, and the one that is being played."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand

from diceapp.core.character import exchange
from diceapp.core.character.fields import EVERYTHING, FIELDS, NAME_LENGTH, Difference, check_changes
from diceapp.core.character.playing.events import Event
from diceapp.core.character.records import Cell, Changes, Item, Items, ItemT, V, Value
from diceapp.core.character.sheet import Character
from diceapp.core.character.upgrade import upgrade_changes
from diceapp.core.dice.environment import NO_VALUES
from diceapp.core.errors import DiceError
from diceapp.core.text.words import shortened
from diceapp.models.character.event_steps import EventSteps
from diceapp.models.shared.roller import RollerModel
from diceapp.models.shared.settings import Settings
from diceapp.models.shared.undo import UndoModel
from diceapp.storage.files import write_file
from diceapp.storage.queries import CHARACTERS
from diceapp.storage.values import new_id, next_order

Rule: TypeAlias = Callable[[Character], Changes]
"""Gives the fields that it changes, or raises `DiceError`."""

_CURRENT = "character"
_IN_TITLE = (FIELDS.name, FIELDS.class_name, FIELDS.level, FIELDS.proficiency)


class CharactersModel(QObject):
    changed = Signal(object)
    """The `Difference` in the current character: `EVERYTHING` if another became current."""
    switched = Signal()
    list_changed = Signal()
    duplicated = Signal(str, str)
    """The keys of the original and of its duplicate."""
    refused = Signal(str)
    notified = Signal(str)
    happened = Signal(str)
    """A sentence that says what damage, a rest, a casting or the like has changed."""
    input_wanted = Signal()
    """A number that is still being typed must be handed in now, before the character is used."""

    def __init__(self, undo: UndoModel, roller: RollerModel) -> None:
        super().__init__(undo)
        self.key = ""
        """Empty while there is no character; the first edit then makes one."""
        self.character = Character({})
        self._titles: dict[str, str] = {}
        self._undo = undo
        self._fields = undo.fields
        self._roller = roller
        self.settings = Settings(undo.fields)
        self.event_steps = EventSteps(undo)
        self._event_step: QUndoCommand | None = None
        """The step of Undo that the last `happened` made, if it made one."""
        self.event_steps.stepped.connect(self._on_event_stepped)
        self._fields.changed.connect(self._on_fields_changed)
        undo.stepped.connect(self._on_stepped)
        key = self.settings.get(_CURRENT, "")
        self._show(key if self._exists(key) else self._any_key())

    def titles(self) -> dict[str, str]:
        """What the list of characters shows for each, by its key."""
        listed = self._fields.listed(CHARACTERS)
        return {key: self._title_of(key, fields) for key, fields in listed.items()}

    def names(self) -> dict[str, str]:
        return {key: Character(each).name for key, each in self._fields.listed(CHARACTERS).items()}

    def select(self, key: str) -> None:
        self.input_wanted.emit()
        self._select(key)

    def new(self) -> None:
        self.input_wanted.emit()
        self._add("make a character", {})

    def duplicate(self) -> None:
        self.input_wanted.emit()
        name = f"{self.character.name} (copy)"[-NAME_LENGTH:]
        original = self.key
        self._add(
            "duplicate a character", exchange.own_fields(self.character) | FIELDS.name.to(name)
        )
        self.duplicated.emit(original, self.key)

    def delete(self) -> Callable[[], None]:
        """Take the current character off the list. Returns a function that brings it back."""
        self.input_wanted.emit()
        key, order = self.key, self._fields.of(self.key).get("order")

        def bring_back() -> None:
            self._undo.edit("bring a character back", key, {"order": order})
            self.select(key)

        self._undo.edit(f"delete {self.character.name}", key, {"order": None})
        return bring_back

    def set_field(self, title: str, cell: Cell[V], value: V, *, typed: bool = True) -> None:
        """A burst of typing is one step of Undo, while each click is a step of its own."""
        self.apply(f"change {title}", lambda _: cell.to(value), typed=typed)

    def apply(self, title: str, rule: Rule, *, typed: bool = False) -> bool:
        """Change the current character by a rule, as one step of Undo. False if it was refused.

        The rule sees what other windows have done. This is for models: a view calls a named slot.
        """
        if not typed:
            self.input_wanted.emit()
        key = self.key
        self._fields.refresh()
        try:
            if key != self.key:
                raise DiceError("Another window has deleted that character.")
            changes = rule(self.character)
            check_changes(changes)
        except DiceError as refusal:
            self.changed.emit(EVERYTHING)  # Puts the refused field back.
            self.refused.emit(str(refusal))
            return False
        if not self.key:
            self._add(title, changes)
        else:
            self._edit(title, self.key, changes, typed=typed)
        return True

    def play(self, title: str, rule: Callable[[Character], Event], key: str = "") -> bool:
        """Like `apply_to`, and what happened is also announced and put in the history."""
        happened: list[tuple[Character, Event, QUndoCommand | None]] = []

        def changes_of(character: Character) -> Changes:
            event = rule(character)
            happened.append((character, event, self.event_steps.newest))
            return event.changes

        if not self.apply_to(key, title, changes_of):
            return False
        before, event, earlier_step = happened[0]
        name, sentence, step = before.name, event.sentence, self.event_steps.newest
        if sentence:
            self._event_step = None if step is earlier_step else step
            if self._event_step:
                self.event_steps.note(before, event)
            self._roller.record_event(name, sentence)
            self.happened.emit(sentence if key in (self.key, "") else f"{name}. {sentence}")
        return True

    @property
    def can_undo_event(self) -> bool:
        """Whether Undo would take back what `happened` last told of, and not something else."""
        return self._event_step is not None and self._event_step is self.event_steps.newest

    def undo_event(self) -> None:
        self.input_wanted.emit()
        if self.can_undo_event:
            self.event_steps.undo()
        else:
            self.refused.emit("Something else has changed since. Undo in the Edit menu steps back.")

    def apply_to(self, key: str, title: str, rule: Rule) -> bool:
        """Like `apply`, for a character that may have stopped being current, or been deleted."""
        if key in (self.key, ""):
            return self.apply(title, rule)
        self._fields.refresh()
        character = Character(self._fields.of(key))
        try:
            changes = rule(character)
            check_changes(changes)
        except DiceError as refusal:
            self.refused.emit(f"{shortened(character.name, 40)}: {refusal}")
            return False
        self._edit(title, key, changes)
        return True

    def add_item(self, items: Items[ItemT], fill: Callable[[ItemT], Changes] | None = None) -> str:
        """Add to a list, with what `fill` gives or else its starting values. Returns its key."""
        item = items.with_id(new_id())

        def rule(character: Character) -> Changes:
            most = items.declared.most
            if len(items.within(character.fields)) >= most:
                raise DiceError(f"A character may have {most} of these at most.")
            values = fill(item) if fill else item.starting_values()
            return {**values, **item.order.to(next_order())}

        self.apply(f"add the {items.noun}", rule)
        return item.key

    def delete_item(self, item: Item, noun: str) -> None:
        self.apply(f"delete the {noun}", lambda _: item.order.to(None))

    def add_imported(self, fields: Changes) -> None:
        self.input_wanted.emit()
        self._add("import a character", fields)
        self.notified.emit(f"Imported {self.character.name}.")

    def export(self, path: Path) -> None:
        self.input_wanted.emit()
        self.save_as(path, exchange.to_json(self.character).encode())

    def save_as(self, path: Path, data: bytes) -> None:
        try:
            write_file(path, data)
            self.notified.emit(f"Saved {path.name}.")
        except DiceError as refusal:
            self.refused.emit(str(refusal))

    def _title_of(self, key: str, listed: Mapping[str, Value]) -> str:
        if key == self.key:
            return _title(self.character)
        if key not in self._titles:
            # The index has neither the other classes nor what tells a monster.
            whole = self._fields.of(key)
            self._titles[key] = _title(Character({**listed, **whole}))
        return self._titles[key]

    def _edit(self, title: str, key: str, changes: Changes, *, typed: bool = False) -> None:
        # The upgrade is stored outside Undo, and only now, so that looking changes nothing.
        if upgrade := upgrade_changes(self._fields.of(key)):
            self._fields.write(key, upgrade)
        self._undo.edit(title, key, changes, typed=typed)

    def _add(self, title: str, fields: Changes) -> None:
        key = CHARACTERS + new_id()
        self._undo.edit(title, key, {**fields, "order": next_order()})
        self._select(key)
        self.settings.set(_CURRENT, key)

    def _select(self, key: str) -> None:
        if key != self.key:
            self._show(key)
            self.settings.set(_CURRENT, key)

    def _exists(self, key: str) -> bool:
        return key.startswith(CHARACTERS) and isinstance(self._fields.of(key).get("order"), int)

    def _any_key(self) -> str:
        return next(reversed(self._fields.listed(CHARACTERS)), "")

    def _show(self, key: str) -> Difference:
        is_switch, earlier = key != self.key, self.character
        self.key, self.character = key, Character(self._fields.of(key) if key else {})
        difference = EVERYTHING
        if not is_switch:
            difference = Difference.between(earlier.fields, self.character.fields)
            self.character.stored.share_lists(earlier.stored, difference.keys)
        if difference.affects_numbers:
            self._roller.set_values(self.character.values if key else NO_VALUES)
        if is_switch:
            self.switched.emit()
        self.changed.emit(difference)
        return difference

    def _on_fields_changed(self, owner: str) -> None:
        if not owner.startswith(CHARACTERS):
            return
        self._titles.pop(owner, None)
        if owner == self.key or not self.key:
            difference = self._show(self.key if self._exists(self.key) else self._any_key())
            classes = FIELDS.other_classes.key
            has_new_class = any(key.startswith(classes) for key in difference.keys)
            if not (has_new_class or difference.touches(*_IN_TITLE)):
                return
        self.list_changed.emit()

    def _on_event_stepped(self, name: str, sentence: str) -> None:
        self._event_step = None
        self._roller.record_event(name, sentence)
        self.happened.emit(sentence)

    def _on_stepped(self, owner: str) -> None:
        if self._exists(owner):
            self._select(owner)


def _title(character: Character) -> str:
    if not character.has_level:
        return shortened(character.name, 40)
    if len(character.classes) > 1:
        return f"{shortened(character.name, 40)} · {_short_classes(character)}"
    kind = character.stored.class_name.value[:20] or "level"
    return f"{shortened(character.name, 40)} · {kind} {character.level}"


def _short_classes(character: Character) -> str:
    """Every class. Where there are many, each has only its first letters."""
    letters = 20 if len(character.classes) <= 3 else 4
    return " / ".join(f"{c.name[:letters] or 'Level'} {c.level}" for c in character.classes)
