"""Opens the real window, and times how long it goes without answering."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import SystemRandom

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QAbstractScrollArea, QApplication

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
    app.tune_garbage_collector()
    return bench
