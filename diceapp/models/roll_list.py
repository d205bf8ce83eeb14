"""The list of rolls that the Roll page edits and rolls."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from diceapp.core.decoding import MAX_BYTES
from diceapp.core.dice.editing import with_dice_added, without_entry
from diceapp.core.dice.lists import Entry, Listing, read_list
from diceapp.core.errors import DiceError
from diceapp.models.jobs import JobRunner
from diceapp.models.results import ResultsModel
from diceapp.models.roller import RollerModel
from diceapp.storage.files import read_text

EXAMPLE = "3d6\n4d12\n1d10\n5d4"
_INLINE_LENGTH = 600


class RollListModel(QObject):
    text_changed = Signal(str)
    listing_changed = Signal()
    refused = Signal(str)
    rolled = Signal()

    def __init__(self, roller: RollerModel, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.text = ""
        self.listing = Listing()
        self.results = ResultsModel(self)
        self.rolling = roller.lane()
        self._roller = roller
        self._reading = jobs.lane()
        self._rolls_when_read = False
        self._reading.finished.connect(self._on_read)
        self.rolling.finished.connect(self.results.set_rolls)
        self.rolling.finished.connect(self.rolled)
        roller.values_changed.connect(self._read)
        self.set_text(EXAMPLE)

    def set_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self._rolls_when_read = False
            self.text_changed.emit(text)
            self._read()

    def add_dice(self, count: int, sides: int, modifier: int) -> None:
        self.set_text(with_dice_added(self.text, count, sides, modifier))

    def entry_at(self, line: int, column: int) -> Entry | None:
        """The roll that a cursor is in, or else the nearest before it on its line."""
        on_line = [entry for entry in self.listing.entries if entry.line == line]
        before = [entry for entry in on_line if entry.start <= column]
        return before[-1] if before else on_line[0] if on_line else None

    def remove_at(self, line: int, column: int) -> None:
        """Take out the roll at the cursor, or else the last one."""
        if self.listing.entries and not self._reading.is_busy:
            entry = self.entry_at(line, column) or self.listing.entries[-1]
            self.set_text(without_entry(self.text, entry))

    def open_file(self, path: Path) -> None:
        try:
            self.set_text(read_text(path))
        except DiceError as refusal:
            self.refused.emit(str(refusal))

    def accepts_paste(self, text: str) -> bool:
        if len(text) > MAX_BYTES:
            self.refused.emit("The pasted text is over the limit of 1 MB.")
        return len(text) <= MAX_BYTES

    def roll(self) -> None:
        self._rolls_when_read = self._reading.is_busy
        if self._rolls_when_read:
            return
        try:
            self._roller.roll(self.listing.checked_entries(), self.rolling)
        except DiceError as refusal:
            self.refused.emit(str(refusal))

    def _read(self) -> None:
        text, values = self.text, self._roller.values
        self._reading.run(
            lambda progress: read_list(text, values, progress), inline=len(text) <= _INLINE_LENGTH
        )

    def _on_read(self, listing: Listing) -> None:
        self.listing = listing
        self.listing_changed.emit()
        if self._rolls_when_read:
            self.roll()
