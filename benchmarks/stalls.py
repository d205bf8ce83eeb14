"""The longest that the window goes without answering, while it works or scrolls."""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import SystemRandom

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QAbstractScrollArea, QApplication

from benchmarks.harness import print_table
from benchmarks.odds import HUGE, LARGE, SMALL
from diceapp import app
from diceapp.workbench import Workbench


class Watch:
    """A 1 ms timer runs on the GUI thread; the longest gap between its ticks is the stall."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.rows: list[list[str]] = []

    def longest_stall(self, steps: Iterator[object]) -> float:
        """Take a step each time that the window has settled, until there are none."""
        loop, timer = QEventLoop(), QTimer(timerType=Qt.TimerType.PreciseTimer, interval=1)
        longest, last, quiet_ticks = 0.0, time.perf_counter(), 0

        def tick() -> None:
            nonlocal longest, last, quiet_ticks
            now = time.perf_counter()
            longest, last = max(longest, now - last), now
            quiet_ticks = 0 if self._bench.is_busy else quiet_ticks + 1
            if quiet_ticks == 8:
                quiet_ticks = 0
                if next(steps, loop) is loop:
                    loop.quit()

        timer.timeout.connect(tick)
        timer.start()
        loop.exec()
        timer.stop()
        return longest

    def record(self, title: str, steps: Iterator[object]) -> None:
        self.rows.append([title, f"{1000 * self.longest_stall(steps):.0f} ms"])

    def show(self, key: str) -> object:
        self._bench.window.show_page(key)
        self.longest_stall(iter([None] * 20))
        return self._bench.window.current_page


def scrolling(view: QAbstractScrollArea, steps: int = 300) -> Iterator[None]:
    bar = view.verticalScrollBar()
    for _ in range(steps):
        yield bar.setValue(bar.value() + bar.pageStep())
    yield bar.setValue(bar.maximum())


def entering(texts: list[str], *actions: Callable[[str], object]) -> Iterator[object]:
    return (action(text) for text in texts for action in actions)


def open_window(folder: Path) -> Workbench:
    application = QApplication.instance() or QApplication([])
    assert isinstance(application, QApplication)
    app.prepare(application)
    bench = Workbench(application, folder, SystemRandom())
    bench.window.show()
    app.settle_memory()
    return bench


def main(folder: Path) -> None:
    bench = open_window(folder)
    watch, rolls = Watch(bench), SMALL + LARGE + HUGE
    page = watch.show("odds")
    watch.record("Odds page, each roll above", entering(rolls, page.box.editor.setPlainText))
    page = watch.show("roll")
    steps = page.box.editor.setPlainText, lambda _: bench.roll_list.roll()
    watch.record("Roll page, each roll above typed and rolled", entering(rolls, *steps))
    watch.record("rolling 10,000 results", entering(["5000x 4d6kh3\n5000x 20d20+5"], *steps))
    watch.record("scrolling them", scrolling(page.results.list))
    watch.show("pig")
    goals = (
        page.goal.setValue(goal)
        for page in [bench.window.current_page.calculator]
        for goal in (200, 99)
    )
    watch.record("solving Pig to 200, and its duel", goals)
    page = watch.show("cascade")
    watch.record("cascades and their odds", (bench.cascade.fire() for _ in range(30)))
    print_table(["While", "Longest stall"], watch.rows)
    bench.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
