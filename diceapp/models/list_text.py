"""The text of a list of rolls, and what it was read as."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from diceapp.core.dice.editing import with_dice_added, with_line_added, without_entry
from diceapp.core.dice.lists import Entry, Listing, read_list
from diceapp.core.errors import DiceError
from diceapp.models.jobs import JobRunner
from diceapp.models.roller import RollerModel
from diceapp.storage.files import read_text

_INLINE_LENGTH = 600


class ListTextModel(QObject):
    text_changed = Signal(str)
    listing_changed = Signal()
    refused = Signal(str)

    def __init__(self, text: str, roller: RollerModel, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.text = ""
        self.listing = Listing()
        self._roller = roller
        self._reading = jobs.lane()
        self._reading.finished.connect(self._on_read)
        roller.values_changed.connect(self._on_values_changed)
        self.set_text(text)

    @property
    def is_read(self) -> bool:
        """False while `listing` still belongs to an earlier text."""
        return not self._reading.is_busy

    def set_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.text_changed.emit(text)
            self._read()

    def add_line(self, line: str) -> None:
        self.set_text(with_line_added(self.text, line))

    def add_dice(self, count: int, sides: int, modifier: int) -> None:
        self.set_text(with_dice_added(self.text, count, sides, modifier))

    def entry_at(self, line: int, column: int) -> Entry | None:
        """The roll that a cursor is in, or else the nearest before it on its line."""
        on_line = [entry for entry in self.listing.entries if entry.line == line]
        before = [entry for entry in on_line if entry.start <= column]
        return before[-1] if before else on_line[0] if on_line else None

    def remove_at(self, line: int, column: int) -> None:
        """Take out the roll at the cursor, or else the last one."""
        if self.listing.entries and self.is_read:
            entry = self.entry_at(line, column) or self.listing.entries[-1]
            self.set_text(without_entry(self.text, entry))

    def open_file(self, path: Path) -> None:
        try:
            self.set_text(read_text(path))
        except DiceError as refusal:
            self.refused.emit(str(refusal))

    def _on_values_changed(self) -> None:
        if "@" in self.text:
            self._read()

    def _read(self) -> None:
        text, values = self.text, self._roller.values
        self._reading.run(
            lambda progress: read_list(text, values, progress), inline=len(text) <= _INLINE_LENGTH
        )

    def _on_read(self, listing: Listing) -> None:
        self.listing = listing
        self.listing_changed.emit()
