"""Two windows on one folder, against a plain model made of dicts and lists."""

import itertools
import sqlite3
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from diceapp.core.progress import UNWATCHED
from diceapp.models.shared import jobs
from diceapp.models.shell import storage_monitor
from diceapp.storage import store as store_module
from diceapp.storage.transfer.exporting import characters_in, export_everything
from diceapp.storage.transfer.importing import import_everything
from tests.models.window import Window
from tests.storage.support import delete, garble, opened, record, totals

OWNERS = ("character/a", "character/b")
SEATS = st.sampled_from([0, 1])
CHANGES = st.dictionaries(
    st.sampled_from(["name", "order"]), st.sampled_from([None, 1, 2]), min_size=1
).map(lambda changes: {k: f"Ox {v}" if v and k == "name" else v for k, v in changes.items()})


@dataclass
class Data:
    fields: dict = field(default_factory=dict)
    rolls: list = field(default_factory=list)

    def under(self, later):
        return Data(self.fields | later.fields, self.rolls + later.rolls)

    def of(self, owner):
        return {k: v for (of, k), v in self.fields.items() if of == owner and v is not None}

    def listed(self):
        present = [owner for owner in OWNERS if "order" in self.of(owner)]
        return sorted(present, key=lambda owner: self.of(owner)["order"])


@dataclass
class Seat:
    window: Window
    unsaved: Data = field(default_factory=Data)
    done: list = field(default_factory=list)
    undone: list = field(default_factory=list)


def unlocked(machine):
    return machine.lock is None


class TwoWindows(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name, "data")
        self.stored, self.lost, self.lock = Data(), [], None
        self.numbers = itertools.count(1)
        self.seats = [Seat(Window(self.folder)) for _ in range(2)]
        self.file = self.seats[0].window.store.file

    def teardown(self):
        if self.lock:
            self.lock.close()
        for seat in self.seats:
            seat.window.close()
        self.scratch.cleanup()

    def seen_by(self, seat):
        return self.stored.under(seat.unsaved)

    def write(self, seat, data):
        if self.lock:
            seat.unsaved = seat.unsaved.under(data)
        else:
            self.stored = self.stored.under(data)

    def step(self, seat, old, new):
        held = self.seen_by(seat).fields
        self.write(seat, Data({key: new[key] for key in new if held.get(key) == old[key]}))

    def missing(self):
        """The losses that a backup could still make good, the latest last."""
        return [each for each in self.lost if each.rolls or each.fields.keys() - self.stored.fields]

    @rule(at=SEATS, owner=st.sampled_from(OWNERS), changes=CHANGES)
    def edit(self, at, owner, changes):
        seat = self.seats[at]
        seat.window.undo.edit("edit", owner, changes)
        held = self.seen_by(seat).fields
        after = {(owner, k): v for k, v in changes.items() if held.get((owner, k)) != v}
        if after:
            seat.done.append(({key: held.get(key) for key in after}, after))
            seat.undone.clear()
            self.write(seat, Data(after))

    @precondition(lambda self: any(seat.done for seat in self.seats))
    @rule(at=SEATS)
    def undo(self, at):
        seat = self.seats[at]
        seat.window.undo.undo()
        if seat.done:
            seat.undone.append(seat.done.pop())
            self.step(seat, *reversed(seat.undone[-1]))

    @precondition(lambda self: any(seat.undone for seat in self.seats))
    @rule(at=SEATS)
    def redo(self, at):
        seat = self.seats[at]
        seat.window.undo.redo()
        if seat.undone:
            seat.done.append(seat.undone.pop())
            self.step(seat, *seat.done[-1])

    @rule(at=SEATS, twins=st.integers(1, 2))
    def roll(self, at, twins):
        totals = [next(self.numbers)] * twins
        # Far in the future, since an unsaved roll from before the last clearing is not shown.
        self.seats[at].window.add(*(record(total, 1e10 + total) for total in totals))
        self.write(self.seats[at], Data(rolls=totals))

    @precondition(unlocked)
    @rule(at=SEATS, regrets=st.booleans())
    def clear(self, at, regrets):
        seat = self.seats[at]
        bring_back = seat.window.history.clear()
        if regrets:
            bring_back()
        else:
            self.stored.rolls = []
        seat.window.undo.clear()
        seat.done, seat.undone = [], []

    @rule()
    def lock_or_unlock(self):
        if self.lock is None:
            self.lock = sqlite3.connect(self.file, isolation_level=None)
            self.lock.execute("BEGIN IMMEDIATE")
            return
        self.lock.close()
        self.lock = None
        for seat in self.seats:
            seat.window.store.flush()
            self.stored, seat.unsaved = self.stored.under(seat.unsaved), Data()

    @precondition(unlocked)
    @rule(at=SEATS)
    def restart(self, at):
        self.seats[at].window.close()
        self.seats[at] = Seat(Window(self.folder))
        assert bool(self.seats[at].window.storage_monitor.offer) == bool(self.missing())

    @precondition(unlocked)
    @rule(harm=st.sampled_from([delete, garble]))
    def quit_and_lose_the_file(self, harm):
        for seat in self.seats:
            seat.window.close()
        harm(self.file)
        self.lost.append(self.stored)
        self.stored = Data()
        self.seats = [Seat(Window(self.folder)) for _ in self.seats]
        assert bool(self.seats[0].window.storage_monitor.offer) == bool(self.missing())

    @precondition(lambda self: unlocked(self) and self.missing())
    @rule(at=SEATS)
    def restore(self, at):
        self.seats[at].window.storage_monitor.restore_backup()
        self.seats[at].window.settle()
        *self.lost, latest = self.missing()
        self.stored = latest.under(self.stored)

    @rule(at=SEATS)
    def export_and_import_elsewhere(self, at):
        seat = self.seats[at]
        expected, store = self.seen_by(seat), seat.window.store
        with tempfile.TemporaryDirectory() as name, opened(Path(name, "data")) as fresh:
            exported = export_everything(store, Path(name)).path
            for _ in range(2):
                import_everything(fresh, exported)
                assert totals(fresh) == sorted(expected.rolls)
                assert [each.get("name") for _, each in characters_in(fresh, UNWATCHED)] == [
                    expected.of(owner).get("name", "") for owner in expected.listed()
                ]

    @precondition(unlocked)
    @rule(at=SEATS, clears=st.booleans())
    def export_and_import_here(self, at, clears):
        """Nothing comes in twice, and rolls that were cleared in between come back."""
        rolls = self.stored.rolls
        with tempfile.TemporaryDirectory() as name:
            exported = export_everything(self.seats[at].window.store, Path(name)).path
            if clears:
                self.clear(at, regrets=False)
                self.stored.rolls = sorted(rolls)
            import_everything(self.seats[1 - at].window.store, exported)

    @invariant()
    def each_window_shows_what_the_model_holds(self):
        for seat in self.seats:
            window, expected = seat.window, self.seen_by(seat)
            window.storage_monitor.look_for_changes()
            window.settle()
            for owner in OWNERS:
                held = {k: v for k, v in window.fields.of(owner).items() if v is not None}
                assert held == expected.of(owner)
            assert list(window.fields.listed("character/")) == expected.listed()
            assert window.totals() == expected.rolls


def test_the_store_does_as_a_plain_model_does(qapp, monkeypatch):
    monkeypatch.setattr(jobs, "_GIVING_WAY_SECONDS", 0)
    monkeypatch.setattr(store_module, "_GUI_TIMEOUT_SECONDS", 0.001)
    # The model says when a waiting write is tried again, so no timer may.
    for name in ("_RETRY", "_SLOW_RETRY", "_FIRST_BACKUP"):
        monkeypatch.setattr(storage_monitor, f"{name}_MILLISECONDS", 10**7)
    run_state_machine_as_test(
        TwoWindows,
        settings=settings(max_examples=20, stateful_step_count=30, phases=[Phase.generate]),
    )
