"""The player's record at Pig. Each game has a field of its own, so it can count only once."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from diceapp.core.pig import record
from diceapp.core.pig.game import Game
from diceapp.core.pig.record import Result, Tally
from diceapp.models.pig.solver import SolutionCache
from diceapp.models.shared.jobs import JobRunner
from diceapp.models.shared.undo import UndoModel
from diceapp.storage.queries import PIG_RECORD
from diceapp.storage.values import Value


class PigRecordModel(QObject):
    changed = Signal()

    def __init__(self, solutions: SolutionCache, undo: UndoModel, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.results: dict[str, Result] = {}
        """By the `key` of each game."""
        self.damaged = 0
        """How many stored games could not be understood."""
        self._loaded: dict[str, Result | None] = {}
        """By the stored text, so that a change reads only the games that are new."""
        self._solutions = solutions
        self._undo = undo
        self._fields = undo.fields
        self._judging = jobs.lane()
        self._fields.changed.connect(self._on_fields_changed)
        self._read()

    @property
    def is_unread(self) -> bool:
        return self._fields.is_unread(PIG_RECORD)

    @property
    def total(self) -> Tally:
        return record.tally(self.results.values())

    def tally_like(self, game: Game) -> Tally:
        """Of the games with the same opponent, die and goal."""
        terms = record.terms_of(game)
        return record.tally([each for each in self.results.values() if each.terms == terms])

    def add(self, game: Game) -> None:
        if game.counts_for_record and game.key not in self.results:
            self._store(game.key, record.result_of(game))

    def reset(self) -> Callable[[], None]:
        """Forget every game, as a step of Undo. Returns what brings them back."""
        held = self._stored()
        self._undo.edit("Reset the Pig record", PIG_RECORD, dict.fromkeys(held))
        return partial(self._undo.edit, "Bring back the Pig record", PIG_RECORD, held)

    def _stored(self) -> dict[str, Value]:
        return {key: each for key, each in self._fields.of(PIG_RECORD).items() if each is not None}

    def _store(self, key: str, result: Result) -> None:
        self._fields.write(PIG_RECORD, {key: record.dump_result(result)})

    def _on_fields_changed(self, owner: str) -> None:
        if owner == PIG_RECORD:
            self._read()

    def _read(self) -> None:
        stored, known = {key: str(each) for key, each in self._stored().items()}, self._loaded
        self._loaded = {
            text: known[text] if text in known else record.load_result(text)
            for text in stored.values()
        }
        self.results = {key: each for key, text in stored.items() if (each := self._loaded[text])}
        self.damaged = len(stored) - len(self.results)
        self._judge_next()
        self.changed.emit()

    def _judge_next(self) -> None:
        """Storing its answer leads back here. A reset in the meantime cancels it."""
        self._judging.cancel()
        waiting = [(key, each.unjudged) for key, each in self.results.items() if each.unjudged]
        if waiting:
            (key, game), solve = waiting[0], self._solutions.solve
            self._judging.run(
                lambda progress: record.judged(game, solve(game.sides, game.goal, progress)),
                partial(self._store, key),
            )
