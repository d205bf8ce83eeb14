"""Shows the errors that nothing expected, and stands in for a page that cannot be built."""

import logging
import time
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from diceapp.core.text.words import shortened
from diceapp.views.copying import CopyFormat
from diceapp.views.page import Page
from diceapp.views.widgets.basic import STRETCH, card, heading, paragraph
from diceapp.views.widgets.notices import Banner, Notice

# Closing the banner repaints the window, which repeats an error that came from painting.
_QUIET_SECONDS_AFTER_DISMISSAL = 1.0


class ErrorAlerts(QObject):
    _reported = Signal(str)

    def __init__(self, data_folder: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.log_file = data_folder / "diceapp.log"
        self._banner: Banner | None = None
        self._quiet_until = 0.0
        # Queued, since an error may come while the window is being built or painted.
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def show_in(self, banner: Banner) -> None:
        self._banner = banner
        banner.destroyed.connect(self._on_banner_destroyed)
        banner.dismissed.connect(self._on_dismissed)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Log the error and show it. This serves as `sys.excepthook`."""
        logging.getLogger("diceapp").error("Unexpected error", exc_info=(kind, error, trace))
        summary = shortened(f"{kind.__name__}: {error}", 200)
        self._reported.emit(
            f"Something went wrong ({summary}). The details are in {self.log_file}."
        )

    def _show(self, message: str) -> None:
        banner = self._banner
        if banner is None or time.monotonic() < self._quiet_until:
            return
        if banner.isHidden() or banner.message.text() != message:
            banner.show_notice(Notice(message))

    def _on_banner_destroyed(self) -> None:
        self._banner = None

    def _on_dismissed(self) -> None:
        self._quiet_until = time.monotonic() + _QUIET_SECONDS_AFTER_DISMISSAL


class BrokenPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.message = paragraph(
            "An error kept this page from opening. The other pages work, and your data is kept."
        )
        self.message.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.offer_copies([CopyFormat("nothing", "Nothing", lambda: None)])
        self.set_content(card(heading("This page cannot be shown"), self.message), STRETCH)

    def first_field(self) -> QWidget:
        return self.message
