"""The longest that the window goes without answering, while it works or scrolls.

Name parts to run only those: opening, working, pasting, copying, exporting, importing.
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import SystemRandom

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from benchmarks.harness import print_table
from benchmarks.odds import HUGE, LARGE, SMALL
from benchmarks.watch import Watch, entering, open_window, scrolling
from diceapp.core.dice.reading.lists import read_list
from diceapp.core.dice.roll import roll_entries
from diceapp.core.history import of_roll
from diceapp.core.progress import UNWATCHED
from diceapp.storage.store import Store
from diceapp.storage.transfer.exporting import export_everything
from diceapp.workbench import Workbench

ATTACKS = "10000x Goblin: 1d20+4 vs 15 for 1d6+2"
PASTES = {
    "400 kB with no spaces": "x" * 400_000,
    "10,000 rolls as one line of JSON": json.dumps(["1d20+5"] * 10_000),
    "1 MB of newlines": "\n" * 1_000_000,
    "100 bad lines of 2,000 characters": ("x" * 2_000 + "\n") * 100,
}


def opening(bench: Workbench, watch: Watch) -> None:
    for key, entry in list(bench.window.entries.items())[1:]:
        steps = map(bench.window.show_page, [key])
        watch.record(f"opening the {entry.title} page for the first time", steps)
    themes = bench.appearance.themes
    watch.record("changing the theme after that", (themes[k].trigger() for k in ("light", "dark")))


def working(bench: Workbench, watch: Watch) -> None:
    rolls = SMALL + LARGE + HUGE
    page = watch.show("odds")
    watch.record("Odds page, each roll above", entering(rolls, page.box.editor.setPlainText))
    page = watch.show("roll")
    steps = page.box.editor.setPlainText, lambda _: bench.roll_list.roll()
    watch.record("Roll page, each roll above typed and rolled", entering(rolls, *steps))
    watch.record("rolling 10,000 results", entering(["5000x 4d6kh3\n5000x 20d20+5"], *steps))
    watch.record("scrolling them", scrolling(page.results.list))
    watch.show("pig").segments.buttons[0].click()
    goals = (
        page.goal.setValue(goal)
        for page in [bench.window.current_page.calculator]
        for goal in (200, 99)
    )
    watch.record("solving Pig to 200, and its duel", goals)
    page = watch.show("cascade")
    watch.record("cascades and their odds", (bench.cascade.fire() for _ in range(30)))


def pasted_and_typed_on(field: QPlainTextEdit | QLineEdit, text: str) -> Iterator[object]:
    yield field.clear()
    QApplication.clipboard().setText(text)
    yield field.paste()
    yield QTest.keyClicks(field, " ")
    yield field.clear()


def pasting(bench: Workbench, watch: Watch) -> None:
    def record(place: str, field: QPlainTextEdit | QLineEdit) -> None:
        for title, text in PASTES.items():
            watch.record(f"pasting {title} into {place}", pasted_and_typed_on(field, text))

    record("the Odds page", watch.show("odds").box.editor)
    record("the Roll page", watch.show("roll").box.editor)
    record("the quick bar", bench.window.quick_bar.field)
    bench.saved_rolls_window.present(bench.saved_rolls.save(""))
    watch.longest_stall(iter([None] * 20))
    record("a saved roll", bench.saved_rolls_window.box.editor)
    bench.saved_rolls_window.close()


def roll_attacks(bench: Workbench, watch: Watch, times: int = 1) -> None:
    watch.show("roll").box.editor.setPlainText(ATTACKS)
    watch.longest_stall(bench.roll_list.roll() for _ in range(times))


def copying(bench: Workbench, watch: Watch) -> None:
    watch.show("odds").box.editor.setPlainText("100d100\n" * 8)
    copier = watch.show("odds").copier
    watch.record("copying the table of eight `100d100`", entering(["table"], copier.copy_as))
    roll_attacks(bench, watch)
    copier = watch.show("roll").copier
    formats = [action.data() for action in copier.actions()]
    watch.record("copying 10,000 attacks in each format", entering(formats, copier.copy_as))


def exporting(bench: Workbench, watch: Watch) -> None:
    roll_attacks(bench, watch, times=10)
    bench.history.set_shown(True)
    watch.show("roll")
    with tempfile.TemporaryDirectory() as target:
        exports = {
            "the history": partial(bench.history.export, Path(target, "history.csv")),
            "everything": partial(bench.transfer.export_everything, Path(target)),
        }
        for title, export in exports.items():
            rolls = bench.history.rowCount()
            watch.record(f"exporting {title}, {rolls:,} rolls", (run() for run in [export]))


def importing(bench: Workbench, watch: Watch) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        with closing(Store(Path(scratch, "source"))) as source:
            rolls = roll_entries(read_list(ATTACKS).checked_entries(), SystemRandom(), UNWATCHED)
            for age in range(10):
                source.add_records([of_roll(roll, time.time() - age) for roll in rolls])
            del rolls
            exported = export_everything(source, Path(scratch))
        bench.history.set_shown(True)
        for turn in ("new", "known"):
            steps = (bench.transfer.import_everything(path) for path in [exported.path])
            watch.record(f"importing {exported.rolls:,} {turn} rolls", steps)


PARTS = {part.__name__: part for part in (opening, working, pasting, copying, exporting, importing)}


def main(folder: Path, names: list[str]) -> None:
    bench = open_window(folder)
    watch = Watch(bench)
    for name in names or PARTS:
        PARTS[name](bench, watch)
    print_table(["While", "Longest stall"], watch.rows)
    bench.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:])
