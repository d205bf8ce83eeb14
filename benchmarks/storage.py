"""Start-up, scrolling and searching with 100,000 rolls in the history and 500 characters."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import diceapp
from benchmarks.harness import ROOT, duration, print_table
from benchmarks.watch import Watch, entering, open_window, scrolling
from diceapp.core import history
from diceapp.core.character.scores.rolling import HouseRules, roll_set
from diceapp.storage.queries import CHARACTERS
from diceapp.storage.store import Store

RUNS = 9


def fill(folder: Path, page: str, rolls: int, characters: int) -> Path:
    store, rng = Store(folder), Random(1)
    for batch in range(rolls // 10_000):
        text = f"5000x Goblin {batch}: 1d20+4 vs 15 for 1d6+2\n5000x Fireball: 8d6"
        store.add_records(
            [history.of_roll(r, time.time()) for r in diceapp.roll_list(text, rng=rng)]
        )
    scores = roll_set("4d6dl1", HouseRules(), rng).changes
    for number in range(characters):
        fields = {"name": f"Hero {number}", "order": number, "notes": "Rope, 50 feet. " * 70}
        store.write_fields(f"{CHARACTERS}{number}", {**scores, **fields, "scores_are_set": True})
    store.write_fields("settings", {"window.page": page, "character": f"{CHARACTERS}0"})
    store.close()
    return folder


def start_and_report(folder: Path) -> None:
    """Say so once the window is painted and the history is listed."""
    bench, timer = open_window(folder), QTimer(interval=1)
    timer.timeout.connect(lambda: bench.is_busy or QApplication.exit())
    QApplication.processEvents()
    timer.start()
    QApplication.exec()
    print("ready", flush=True)
    bench.jobs.close()


def seconds_to_start(folder: Path) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "benchmarks.storage", str(folder)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        if process.stdout.readline() != "ready\n":
            sys.exit("The window did not start.")
        return time.perf_counter() - start


def main(scratch: Path) -> None:
    rows = []
    for page in ("roll", "character"):
        folders = (
            fill(scratch / f"empty-{page}", page, 0, 0),
            fill(scratch / page, page, 100_000, 500),
        )
        runs = [[seconds_to_start(folder) for folder in folders] for _ in range(RUNS)]
        empty, full = map(statistics.median, zip(*runs, strict=True))
        rows.append([page.title(), duration(empty), duration(full), f"{full / empty:.2f}"])
    print_table(["Start-up on the page", "Empty", "Full", "Ratio"], rows)
    bench = open_window(scratch / "roll")
    watch, dock = Watch(bench), bench.window.history
    watch.show("roll")
    watch.record("scrolling the history", scrolling(dock.list))
    searches = ["g", "gob", "goblin 7", "fireball 48", "nothing", ""]
    watch.record("searching it", entering(searches, dock.search.setText))
    print_table(["While", "Longest stall"], watch.rows)
    bench.close()


if __name__ == "__main__":
    if sys.argv[1:]:
        start_and_report(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as temporary:
            main(Path(temporary))
