"""Starts Qt and the workbench, and runs them."""

import contextlib
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from pathlib import Path
from random import SystemRandom

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from diceapp.storage.places import data_folder
from diceapp.views import theme
from diceapp.views.icons import app_icon
from diceapp.workbench import Workbench

_LOG_BYTES = 500_000
# Python's 5 ms would let a computing thread hold up each of the window's many small steps.
_THREAD_SWITCH_SECONDS = 0.0002
_COLLECTOR_THRESHOLDS = (2_000, 5, 10_000)
_log = logging.getLogger("diceapp")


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
