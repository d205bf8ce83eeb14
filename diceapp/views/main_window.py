"""The window: a sidebar, one page at a time, and the quick-roll bar."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget

from diceapp.views.commands import Command
from diceapp.views.page import Page, PageEntry
from diceapp.views.quick_bar import QuickBar
from diceapp.views.sidebar import Sidebar
from diceapp.views.widgets.basic import column, panel, row
from diceapp.views.widgets.notices import Banner, Toast


class MainWindow(QMainWindow):
    def __init__(self, entries: Sequence[PageEntry], quick_bar: QuickBar) -> None:
        super().__init__()
        self.setWindowTitle("diceapp")
        self.setMinimumSize(900, 600)
        self.resize(1180, 760)
        self.quick_bar = quick_bar
        self.banner = Banner()
        self._entries = {entry.key: entry for entry in entries}
        self._pages: dict[str, Page] = {}
        self._stack = QStackedWidget()
        self._page_actions = self._make_page_actions()
        self.current_key = entries[0].key
        stage = panel(column(self._stack))
        self.toast = Toast(stage)
        sidebar = Sidebar(list(self._page_actions.values()))
        body = row(sidebar, (column(self.banner, (stage, 1), gap=0), 1), gap=0)
        self.setCentralWidget(panel(column((body, 1), quick_bar, gap=0)))
        self._build_menus()
        quick_bar.noticed.connect(self.toast.show_notice)
        quick_bar.left.connect(self._focus_page)
        self.show_page(self.current_key)

    @property
    def current_page(self) -> Page:
        return self.page(self.current_key)

    def page(self, key: str) -> Page:
        if key not in self._pages:
            page = self._pages[key] = self._entries[key].build()
            page.noticed.connect(self.toast.show_notice)
            for action in page.actions():
                action.triggered.connect(self._leave_quick_bar)
            self._stack.addWidget(page)
        return self._pages[key]

    def show_page(self, key: str) -> None:
        page = self.page(key)
        self.current_key = key
        self.toast.hide()
        self._stack.setCurrentWidget(page)
        self._page_actions[key].setChecked(True)
        self._page_menu.setTitle(f"&{self._entries[key].title}")
        _replace_actions(self._page_menu, page.actions())
        _replace_actions(self._copy_menu, page.copier.actions())
        self._focus_page()

    def copy(self) -> None:
        if self.quick_bar.has_result_in_focus:
            self.quick_bar.copy()
        else:
            self.current_page.copier.copy()

    def _make_page_actions(self) -> dict[str, QAction]:
        group = QActionGroup(self)
        actions = {}
        for number, (key, entry) in enumerate(self._entries.items(), 1):
            command = Command(entry.title, partial(self.show_page, key), [f"Ctrl+{number}"])
            action = actions[key] = command.action(group)
            action.setCheckable(True)
            action.setData(key)
        return actions

    def _build_menus(self) -> None:
        file_menu = self.menuBar().addMenu("&File")
        file_menu.addAction(Command("&Quit", self.close, ["Ctrl+Q"]).action(self))
        edit_menu = self.menuBar().addMenu("&Edit")
        edit_menu.addAction(Command("&Copy result", self.copy, ["Ctrl+C"]).action(self))
        self._copy_menu = edit_menu.addMenu("Copy &as")
        view_menu = self.menuBar().addMenu("&View")
        view_menu.addActions(list(self._page_actions.values()))
        view_menu.addSeparator()
        quick_roll = Command("&Quick roll", self.quick_bar.focus_field, ["Ctrl+L"])
        view_menu.addAction(quick_roll.action(self))
        self._page_menu = self.menuBar().addMenu("")
        self.help_menu = self.menuBar().addMenu("&Help")

    def _focus_page(self) -> None:
        self.current_page.first_field().setFocus()

    def _leave_quick_bar(self) -> None:
        """After a page's command, Ctrl+C should copy that page's result."""
        if self.quick_bar.has_result_in_focus:
            self._focus_page()


def _replace_actions(menu: QMenu, actions: Sequence[QAction]) -> None:
    for action in menu.actions():
        menu.removeAction(action)
    menu.addActions(list(actions))
