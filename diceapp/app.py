"""Builds the models and the window, and wires them. Nothing else does."""

import contextlib
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from pathlib import Path
from random import Random, SystemRandom
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from diceapp.core.words import shortened
from diceapp.models.cascade import CascadeModel
from diceapp.models.jobs import JobRunner
from diceapp.models.odds import OddsModel
from diceapp.models.pig_turn import PigTurnModel
from diceapp.models.quick_roll import QuickRollModel
from diceapp.models.roll_list import RollListModel
from diceapp.models.roller import RollerModel
from diceapp.storage.places import data_folder
from diceapp.views import theme
from diceapp.views.commands import Command, KeyPasser
from diceapp.views.guide import Guide
from diceapp.views.icons import app_icon
from diceapp.views.main_window import MainWindow
from diceapp.views.page import PageEntry
from diceapp.views.pages.cascade.page import CascadePage
from diceapp.views.pages.odds.page import OddsPage
from diceapp.views.pages.pig.page import PigPage
from diceapp.views.pages.roll.page import RollPage
from diceapp.views.quick_bar import QuickBar
from diceapp.views.widgets.motion import set_animated
from diceapp.views.widgets.notices import Notice

_LOG_BYTES = 500_000
# Python's 5 ms would let a computing thread hold up each of the window's many small steps.
_THREAD_SWITCH_SECONDS = 0.0005
_COLLECTOR_THRESHOLDS = (2_000, 5, 10_000)
_log = logging.getLogger("diceapp")


class Workbench:
    """Everything that one window needs."""

    def __init__(self, application: QApplication, folder: Path, rng: Random) -> None:
        self.log_file = folder / "diceapp.log"
        self.jobs = JobRunner()
        self.roller = RollerModel(rng, self.jobs)
        self.roll_list = RollListModel(self.roller, self.jobs)
        self.quick_roll = QuickRollModel(self.roller)
        self.cascade = CascadeModel(self.roller)
        theme.apply(application, theme.system_is_dark())
        set_animated(True)
        pages = [
            PageEntry("roll", "Roll", lambda: RollPage(self.roll_list, self.show_guide)),
            PageEntry("odds", "Odds", lambda: OddsPage(OddsModel(self.roller, self.jobs))),
            PageEntry("cascade", "Cascade", lambda: CascadePage(self.cascade)),
            PageEntry("pig", "Pig", lambda: PigPage(PigTurnModel(self.jobs))),
        ]
        self.window = MainWindow(pages, QuickBar(self.quick_roll))
        self.guide = Guide(self.window)
        self.guide.example_chosen.connect(self._on_example_chosen)
        guide = Command("&Notation guide", self.show_guide, ["F1"])
        self.window.help_menu.addAction(guide.action(self.window))
        self._keys = KeyPasser(self.window)
        application.focusChanged.connect(self._keys.on_focus_changed)

    @property
    def is_busy(self) -> bool:
        return self.jobs.is_busy

    def show_guide(self) -> None:
        self.guide.present()

    def _on_example_chosen(self, example: str) -> None:
        self.window.show_page("roll")
        self.roll_list.source.add_line(example)

    def report_error(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """The last resort for an error that nothing expected: log it, show it and carry on."""
        _log.error("Unexpected error", exc_info=(kind, error, trace))
        summary = shortened(f"{kind.__name__}: {error}", 200)
        self.window.banner.show_notice(
            Notice(f"Something went wrong ({summary}). The details are in {self.log_file}.")
        )

    def close(self) -> None:
        self.jobs.close()


def run(version: str, chosen_folder: str | None, explain_no_display: Callable[[str], int]) -> int:
    application = _start_qt(explain_no_display)
    application.setApplicationVersion(version)
    prepare(application)
    # Python would only see Ctrl+C in the terminal once Qt next called into it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    workbench = Workbench(application, data_folder(chosen_folder), SystemRandom())
    start_logging(workbench.log_file)
    sys.excepthook = workbench.report_error
    workbench.window.show()
    settle_memory()
    try:
        return application.exec()
    finally:
        workbench.close()


def prepare(application: QApplication) -> None:
    application.setApplicationName("diceapp")
    application.setDesktopFileName("diceapp")
    application.setWindowIcon(app_icon())
    theme.prepare(application)
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)


def settle_memory() -> None:
    """Keep the collector from stalling the window.

    What exists by now lives for good, so it need not be searched again. A full search still takes
    in every die on show; dice form no cycles, so it may be rare.
    """
    gc.freeze()
    gc.set_threshold(*_COLLECTOR_THRESHOLDS)


def start_logging(file: Path) -> None:
    _log.addHandler(logging.StreamHandler())
    with contextlib.suppress(OSError):  # With no folder to write to, stderr has to do.
        file.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(file, "a", _LOG_BYTES, 1, "utf-8", delay=True)
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        _log.addHandler(handler)


def _start_qt(explain_no_display: Callable[[str], int]) -> QApplication:
    """Qt aborts the process if it finds no display, so the way out is in its message handler."""
    warnings: list[str] = []

    def on_message(kind: QtMsgType, _context: QMessageLogContext, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            expected_one = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
            details = f" Qt says: {warnings[0]}" if expected_one and warnings else ""
            os._exit(explain_no_display(details))
        warnings.append(text)

    earlier = qInstallMessageHandler(on_message)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(earlier)
    return application
