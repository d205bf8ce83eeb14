"""Whether memory stays flat over 10,000 rolls and page changes."""

import tempfile
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from benchmarks.harness import print_table
from benchmarks.watch import open_window

ROUNDS = 10_000


def resident_megabytes() -> float:
    return int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0]) / 1000


def main(folder: Path) -> None:
    bench = open_window(folder)
    marks = {}
    for number, key in zip(range(1, ROUNDS + 1), cycle(bench.window.entries)):
        bench.window.show_page(key)
        bench.quick_roll.enter(f"{number % 9 + 1}d20+{number % 7}")
        if key == "roll":
            bench.roll_list.roll()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if number in (1_000, 2_500, 5_000, 7_500, ROUNDS):
            marks[f"{number:,}"] = f"{resident_megabytes():.0f} MB"
    print_table(["Rolls and page changes", *marks], [["Resident memory", *marks.values()]])
    bench.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
