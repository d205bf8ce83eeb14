"""What the window knows of a page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QMargins, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from diceapp.views import theme
from diceapp.views.commands import Command
from diceapp.views.copying import Copier, CopyFormat
from diceapp.views.widgets.basic import Item, column, panel


class Page(QScrollArea):
    """Scrolls only when a small window or a large font leaves it no choice."""

    noticed = Signal(object)
    """A `Notice` for the player."""

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(self.focusPolicy().NoFocus)
        self.copier = Copier(self)
        self.copier.noticed.connect(self.noticed)

    def set_content(self, *items: Item) -> None:
        layout = column(*items, gap=theme.PADDING)
        layout.setContentsMargins(QMargins() + theme.PADDING)
        self.setWidget(panel(layout))

    def add_main_command(self, title: str, run: Callable[[], object]) -> QAction:
        # "Ctrl+Enter" alone would bind only the key on the keypad.
        return self.add_command(title, run, "Ctrl+Return", "Ctrl+Enter")

    def add_command(self, title: str, run: Callable[[], object], *keys: str) -> QAction:
        """A command of the page's menu, whose keys work while the page is shown."""
        action = Command(title, run, keys).action(self)
        self.addAction(action)
        return action

    def offer_copies(self, formats: Sequence[CopyFormat], *, remember: bool = False) -> None:
        self.copier.set_formats(formats, remember=remember)

    def first_field(self) -> QWidget:
        """Where the focus goes when the page is shown."""
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class PageEntry:
    """A page in the sidebar. It is built when it is first shown."""

    key: str
    """Stable: it names the page's icon and its stored state."""
    title: str
    build: Callable[[], Page]
