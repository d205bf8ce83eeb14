"""The ways to give a character its six scores."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from diceapp.core.character import exchange, rules, scores
from diceapp.core.character.rolled_scores import METHODS, HouseRules, RolledSet, roll_set
from diceapp.core.character.stat_block import read_scores
from diceapp.core.decoding import check_size
from diceapp.core.errors import DiceError
from diceapp.core.progress import Progress
from diceapp.models.characters import CharactersModel
from diceapp.models.jobs import JobRunner
from diceapp.models.roller import RollerModel
from diceapp.storage.files import read_text

_INLINE_LENGTH = 3_000


class Way(StrEnum):
    ROLL = "Roll"
    TYPE = "Type"
    PASTE = "Paste"
    ARRAY = "Standard array"
    BUY = "Point buy"


class ScoreMakerModel(QObject):
    way_changed = Signal()
    rolled = Signal()
    paste_changed = Signal()
    refused = Signal(str)

    def __init__(self, characters: CharactersModel, roller: RollerModel, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.way = Way.ROLL
        self.pasted_text = ""
        self.pasted: dict[str, int] | None = None
        self.rolling = jobs.lane()
        self._characters = characters
        self._roller = roller
        self._reading = jobs.lane()
        self._reading.finished.connect(self._on_read)
        self.rolling.finished.connect(self._on_rolled)
        for lane in (self._reading, self.rolling):
            lane.refused.connect(self.refused)
        characters.switched.connect(self.rolling.cancel)
        characters.switched.connect(self._follow_character)
        self._follow_character()

    def set_way(self, way: Way) -> None:
        self.way = way
        self.rolling.cancel()
        self.way_changed.emit()

    def roll(self, method: str, house: HouseRules) -> None:
        def work(progress: Progress) -> RolledSet:
            rolled = roll_set(method, house, self._roller.rng, progress)
            self._roller.record(rolled.rolls)
            return rolled

        self.rolling.run(work, inline=method in METHODS and not house.is_set)

    def use_array(self) -> None:
        changes = scores.given_scores(rules.STANDARD_ARRAY, scores.STANDARD_ARRAY)
        self._characters.apply("use the standard array", lambda _: changes)

    def start_point_buy(self) -> None:
        changes = scores.given_scores([min(rules.POINT_COSTS)] * 6, scores.POINT_BUY)
        self._characters.apply("start point buy", lambda _: changes)

    def type_score(self, ability: str, score: int) -> None:
        is_bought = self._characters.character.text("method") == scores.POINT_BUY
        buying = self.way is Way.BUY and is_bought
        rule = partial(scores.typed_score, ability=ability, score=score, buying=buying)
        self._characters.apply("change a score", rule, typed=True)

    def set_background(self, ability: str, bonus: int) -> None:
        rule = partial(scores.background, ability=ability, bonus=bonus)
        self._characters.apply("change a background bonus", rule)

    def swap(self, one: str, other: str) -> None:
        self._characters.apply("swap two scores", partial(scores.swapped, one=one, other=other))

    def suit_class(self) -> None:
        self._characters.apply("suit the class", scores.suited_to_class)

    def set_open(self, is_open: bool) -> None:
        self.rolling.cancel()
        title = "open the scores" if is_open else "keep the scores"
        self._characters.apply(title, lambda _: {"scores_are_set": not is_open})

    def read_paste(self, text: str) -> None:
        if text == self.pasted_text:
            return
        self.pasted_text, self.pasted = text, None
        self._reading.cancel()
        self.paste_changed.emit()
        if text.strip():
            self._reading.run(lambda _: read_scores(text), inline=len(text) <= _INLINE_LENGTH)

    def use_paste(self) -> None:
        if pasted := self.pasted:
            self._characters.apply("paste scores", lambda _: scores.pasted_scores(pasted))

    def take_text(self, text: str) -> None:
        self._take(lambda: text)

    def open_file(self, path: Path) -> None:
        self._take(lambda: read_text(path))

    def _take(self, read: Callable[[], str]) -> None:
        """An export is imported; any other text is shown as a stat block, and not yet applied."""
        try:
            check_size(text := read(), "The pasted text")
        except DiceError as refusal:
            self._characters.refused.emit(str(refusal))
            return
        if exchange.is_export(text):
            self._characters.import_text(text)
            return
        if self._characters.character.get("scores_are_set"):
            self.set_open(True)
        self.set_way(Way.PASTE)
        self.read_paste(text)

    def _follow_character(self) -> None:
        if self._characters.character.text("method") == scores.POINT_BUY:
            self.set_way(Way.BUY)

    def _on_read(self, found: dict[str, int]) -> None:
        self.pasted = found
        self.paste_changed.emit()

    def _on_rolled(self, rolled: RolledSet) -> None:
        self._characters.apply("roll the scores", lambda _: rolled.changes)
        self._roller.rolled.emit(rolled.rolls)
        self.rolled.emit()
