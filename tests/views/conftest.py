from functools import cache

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest

from diceapp.core.pig.solve import solve
from diceapp.models.pig import solver
from diceapp.views import theme
from diceapp.views.keys import shortcut
from diceapp.views.pages.character.play.view import PlayView
from diceapp.workbench import Workbench


class Player:
    """Uses the window by keys and clicks alone."""

    def __init__(self, application, qtbot, folder, rng):
        self._application, self._qtbot, self._folder, self._rng = application, qtbot, folder, rng
        self.start()

    def start(self):
        self.bench = Workbench(self._application, self._folder, self._rng)
        self.window = self.bench.window
        with self._qtbot.waitActive(self.window):
            self.window.show()
        self._application.clipboard().clear()

    def quit(self):
        self.window.close()
        self.bench.close()
        self.window.deleteLater()
        self._application.clipboard().clear()
        self._application.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def page(self):
        return self.window.current_page

    @property
    def focus(self):
        return self._application.focusWidget() or self.window

    @property
    def toast(self):
        return self.window.toast.message.text() if self.window.toast.isVisible() else ""

    def go_to(self, key):
        self.window.show_page(key)
        self.settle()
        return self.page

    def press(self, *keys):
        for each in keys:
            combination = shortcut(each)[0]
            QTest.keyClick(self.focus, combination.key(), combination.keyboardModifiers())
            self._redraw()

    def type(self, text):
        for character in text:
            QTest.keyClicks(self.focus, character)

    def paste(self, text):
        self._application.clipboard().setText(text)
        self.press("Ctrl+V")

    def replace(self, field, text):
        field.setFocus()
        self.press("Ctrl+A", "Delete")
        self.paste(text)
        self.settle()

    def click(self, widget, at=None, modifier=Qt.KeyboardModifier.NoModifier):
        assert widget.isVisible()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, modifier, at or widget.rect().center())
        self._redraw()

    def drop(self, widget, *paths):
        """As a real drop does, it reaches the native window, at the widget's place."""
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        window = widget.window()
        place = widget.mapTo(window, widget.rect().center())
        rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
        self._application.sendEvent(window.windowHandle(), QDragEnterEvent(QPointF(place), *rest))
        self._application.sendEvent(window.windowHandle(), QDropEvent(QPointF(place), *rest))
        self.settle()

    def copy(self):
        self.press("Ctrl+C")
        return self.clipboard

    def copy_as(self, key):
        next(action for action in self.page.copier.actions() if action.data() == key).trigger()
        return self.clipboard

    @property
    def clipboard(self):
        return self._application.clipboard().text()

    def settle(self):
        self._application.processEvents()
        self._qtbot.waitUntil(lambda: not self.bench.is_busy, timeout=30_000)
        self._redraw()

    def _redraw(self):
        """A sheet takes as many events as the machine's speed calls for."""
        self._application.processEvents()
        while any(each.is_filling for each in self.window.findChildren(PlayView)):
            self._application.processEvents()


@pytest.fixture(scope="session")
def application(qapp):
    theme.prepare(qapp)
    return qapp


@cache
def classic_pig():
    return solve(6, 100)


@pytest.fixture(autouse=True)
def _solve_classic_pig_once(monkeypatch):
    """Every window that shows the Pig page wants this solution, and each would take a second."""

    def solve_or_recall(sides, goal, progress):
        return classic_pig() if (sides, goal) == (6, 100) else solve(sides, goal, progress)

    monkeypatch.setattr(solver, "solve", solve_or_recall)


@pytest.fixture
def player(application, qtbot, folder, rng):
    player = Player(application, qtbot, folder, rng)
    yield player
    player.quit()
