"""Runs long work off the GUI thread, and hands each result to its receiver on the GUI thread.

A `Lane` is for work that a newer request makes pointless, such as the odds of what is being typed.
A `JobQueue` is for work that changes state, such as a roll or an import.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from diceapp.core.errors import DiceError
from diceapp.core.progress import UNWATCHED, CancelledError, Progress
from diceapp.models.shared.errors import report_error

T = TypeVar("T")
Work: TypeAlias = Callable[[Progress], T]
"""Runs on any thread, so it may read nothing that the GUI thread changes."""
Receiver: TypeAlias = Callable[[T], object]
"""Is called on the GUI thread."""

_SECONDS_BETWEEN_REPORTS = 0.1
_SECONDS_BETWEEN_PAUSES = 0.002
_PAUSE_SECONDS = 0.0001
# Time for the window to repaint, which it does far more quickly with the GIL to itself.
_GIVING_WAY_SECONDS = 0.025
_THREADS = 6  # Enough that a roll never queues behind long odds.


class RightOfWay:
    """Until when background work stands still. The GUI thread sets it, and the others read it."""

    until = 0.0

    def claim(self) -> None:
        """The window is about to redraw. This is called as each job starts and as it ends."""
        self.until = time.monotonic() + _GIVING_WAY_SECONDS


class _JobProgress(Progress):
    """Stops background work once it is cancelled, and thins out its reports."""

    def __init__(
        self, cancelled: threading.Event, on_report: Receiver[float], way: RightOfWay
    ) -> None:
        self._cancelled = cancelled
        self._way = way
        self._on_report = on_report
        self._next_pause = 0.0
        self._next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    def check(self) -> None:
        if time.monotonic() >= self._next_pause:
            self._pause()
        if self._cancelled.is_set():
            raise CancelledError

    def _pause(self) -> None:
        # Work that lets go of the GIL and takes it straight back, as each call for entropy does,
        # would otherwise keep the window from ever getting it.
        time.sleep(_PAUSE_SECONDS)
        # It waits only once, so that work goes on even while the window never rests.
        if (left := self._way.until - time.monotonic()) > 0:
            self._cancelled.wait(left)
        self._next_pause = time.monotonic() + _SECONDS_BETWEEN_PAUSES

    def report(self, done: float) -> None:
        self.check()
        if (now := time.monotonic()) >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            self._on_report(done)


class _Job:
    """Work and its receivers. The result passes between them here, and never through a signal."""

    def __init__(
        self,
        work: Work[T],
        on_done: Receiver[T],
        on_refused: Receiver[str],
        on_progress: Receiver[float],
        inline: bool,
    ) -> None:
        self.inline = inline
        self.cancelled = threading.Event()
        self.on_progress = on_progress
        self._on_refused = on_refused
        self._work: Work[Callable[[], object]] = lambda progress: partial(on_done, work(progress))

    def perform(self, progress: Progress) -> Callable[[], object]:
        """Do the work. Returns the call that delivers its result or its failure."""
        try:
            progress.check()
            return self._work(progress)
        except Exception as error:
            return partial(self._deliver_failure, error)

    def _deliver_failure(self, error: Exception) -> None:
        if isinstance(error, DiceError):
            self._on_refused(str(error))
        else:
            # Raising would break whoever started inline work, and leave the owner waiting.
            report_error(error)
            self._on_refused("An unexpected error stopped this.")


class Worker(QObject):
    """Runs one job at a time. `Lane` and `JobQueue` differ in what a second request does."""

    refused = Signal(str)
    """Why a job failed, unless that job has an `on_refused` of its own."""
    progressed = Signal(float)
    """The share done, unless the job has an `on_progress`. Quick work never reports."""
    stopped = Signal()
    """A job in the background has ended, in whatever way."""

    _ended = Signal(object, object)
    _reported = Signal(object, float)

    def __init__(self, runner: "JobRunner") -> None:
        super().__init__(runner)
        self._executor, self._way = runner.executor, runner.way
        self._running: _Job | None = None
        self._ended.connect(self._on_ended, Qt.ConnectionType.QueuedConnection)
        self._reported.connect(self._on_reported, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def run(
        self,
        work: Work[T],
        on_done: Receiver[T],
        *,
        on_refused: Receiver[str] | None = None,
        on_progress: Receiver[float] | None = None,
        inline: bool = False,
    ) -> None:
        """Do `work`, and give its result to `on_done`, or its `DiceError`'s text to `on_refused`.

        Cheap work is better done `inline`: on the GUI thread, and before this returns unless it
        has to wait in a queue.
        """
        on_refused = on_refused or self.refused.emit
        self._accept(_Job(work, on_done, on_refused, on_progress or self.progressed.emit, inline))

    def close(self) -> None:
        """Drop all unfinished work. Only `JobRunner.close` calls this, as the app quits."""
        self._cancel_running()

    def _accept(self, job: _Job) -> None:
        raise NotImplementedError

    def _start(self, job: _Job) -> None:
        if job.inline:
            self._deliver(job.perform(UNWATCHED))
        else:
            self._running = job
            self._way.claim()
            self._executor.submit(self._work_in_background, job)

    def _deliver(self, delivery: Callable[[], object]) -> None:
        delivery()

    def _cancel_running(self) -> None:
        if self._running:
            self._running.cancelled.set()
            self._running = None
            self.stopped.emit()

    def _work_in_background(self, job: _Job) -> None:
        progress = _JobProgress(job.cancelled, partial(self._reported.emit, job), self._way)
        self._ended.emit(job, job.perform(progress))

    def _on_reported(self, job: _Job, done: float) -> None:
        if job is self._running:
            job.on_progress(done)

    def _on_ended(self, job: _Job, delivery: Callable[[], object]) -> None:
        if job is self._running:
            self._running = None
            self._way.claim()
            self.stopped.emit()
            self._deliver(delivery)


class Lane(Worker):
    """A new request cancels the last, whose result is never delivered."""

    def cancel(self) -> None:
        self._cancel_running()

    def _accept(self, job: _Job) -> None:
        self.cancel()
        self._start(job)


class JobQueue(Worker):
    """Every job finishes and is delivered, in the order asked for. Only quitting stops one."""

    def __init__(self, runner: "JobRunner") -> None:
        super().__init__(runner)
        self._waiting: deque[_Job] = deque()
        self._is_delivering = False

    def close(self) -> None:
        self._waiting.clear()
        super().close()

    def _accept(self, job: _Job) -> None:
        self._waiting.append(job)
        self._start_waiting()

    def _start_waiting(self) -> None:
        while self._waiting and not self._running and not self._is_delivering:
            self._start(self._waiting.popleft())

    def _on_ended(self, job: _Job, delivery: Callable[[], object]) -> None:
        super()._on_ended(job, delivery)
        self._start_waiting()

    def _deliver(self, delivery: Callable[[], object]) -> None:
        # A job that the receiver adds must not be delivered before the receiver has returned.
        self._is_delivering = True
        try:
            delivery()
        except Exception as error:
            report_error(error)  # Raising would strand the jobs that are waiting.
        finally:
            self._is_delivering = False


class JobRunner(QObject):
    """The threads that all workers share. It is also the Qt parent of every model."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.executor = ThreadPoolExecutor(_THREADS, thread_name_prefix="job")
        self.way = RightOfWay()

    def lane(self) -> Lane:
        return Lane(self)

    def queue(self) -> JobQueue:
        return JobQueue(self)

    @property
    def is_busy(self) -> bool:
        return any(worker.is_busy for worker in self.findChildren(Worker))

    def close(self) -> None:
        """Cancel everything and wait, since a thread must not outlive the objects it signals."""
        for worker in self.findChildren(Worker):
            worker.close()
        self.executor.shutdown(cancel_futures=True)
