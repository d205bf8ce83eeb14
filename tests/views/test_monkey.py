"""Random use must raise nothing and make Qt warn of nothing; pytest-qt fails the test on either."""

import os
from itertools import cycle
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QMenu,
    QMessageBox,
    QPushButton,
    QToolButton,
    QWidget,
)

from tests.support import reference
from tests.views.screens import SCREENS, open_screen

STEPS = 1_000
STEPS_ON_A_SCREEN = 60
SEEDS = os.environ.get("MONKEY_SEEDS", "1 2 3").split()
KEYS = [
    *["Tab"] * 6, "Shift+Backtab", "Return", "Return", "Space", "Space", "Escape",
    "Backspace", "Delete", "Up", "Down", "Left", "Right", "Home", "End", "PgDown",
    "F1", "F2", *["Ctrl+Return"] * 5,
    *(f"Ctrl+{key}" for key in "12345122AACCZZZYLHKKNTBDFRSOPGEMI/"),
    "Ctrl+Shift+C", "Ctrl+Shift+N",
    *(f"Alt+{number}" for number in "12334567"), *"RRRHS0123456789D+-",
]  # fmt: skip
KEYS_THAT_STAY = [key for key in KEYS if not key.startswith(("Ctrl+", "Alt+", "F"))]
PASTES = [
    *(case["text"] for name in ("typed", "scores") for case in reference(name)),
    *(case["roll"] for case in reference("odds")),
    "<b>&x</b>", "🎲" * 300, "1d20+@dex", "40x 4d6kh3", "1d" + "9" * 30,
    "0", "-5", "1d1000000", "stea",
]  # fmt: skip
MODIFIERS = [Qt.KeyboardModifier(0)] * 4 + [Qt.ShiftModifier, Qt.ControlModifier]


def click_somewhere(rng, part):
    widgets = [
        w for w in part.findChildren(QWidget) if w.isVisible() and w.window() is part.window()
    ]
    widget = rng.choice(widgets)
    point = QPoint(
        rng.randrange(1, max(2, widget.width())), rng.randrange(1, max(2, widget.height()))
    )
    # A button with a menu would wait in it for a second click.
    if not (isinstance(widget, QPushButton | QToolButton) and widget.menu()):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, rng.choice(MODIFIERS), point)


def choose_from_a_menu(rng, window):
    actions = [action for menu in window.findChildren(QMenu) for action in menu.actions()]
    action = rng.choice(actions)
    if action.isEnabled() and action.iconText() != "Quit":
        action.trigger()


@pytest.fixture(autouse=True)
def _answer_file_dialogs(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for question in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, question, lambda *_: (str(tmp_path / "file"), ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    answers = cycle(["&Replace", "&Choose another name"])

    def answer(box):
        text = next(answers)
        next(each for each in box.buttons() if each.text() == text).click()

    monkeypatch.setattr(QMessageBox, "exec", answer)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_clicks_keys_and_pastes(player, seed):
    rng, window, pages = Random(seed), player.window, set()
    for _ in range(STEPS):
        dialogs = [each for each in window.findChildren(QDialog) if each.isVisible()]
        chance, focus = rng.random(), player.focus
        if chance < 0.4:
            click_somewhere(rng, rng.choice([window, *dialogs]))
        elif chance < 0.8 and not (hasattr(focus, "menu") and focus.menu()):
            player.press(rng.choice(KEYS))
        elif chance < 0.92:
            player.paste(rng.choice(PASTES))
        elif chance < 0.99:
            choose_from_a_menu(rng, window)
        else:
            window.resize(rng.randrange(900, 1500), rng.randrange(600, 900))
        while popup := QApplication.activePopupWidget():
            popup.close()
        if dialogs and rng.random() < 0.3:
            dialogs[0].close()
            window.activateWindow()
        QTest.qWait(0)
        pages.add(window.current_key)
    player.settle()
    assert pages == set(window.entries)
    assert player.bench.store.trouble is None


@pytest.mark.parametrize("seed", SEEDS)
def test_random_games_of_pig_to_their_end(player, seed):
    """A walk through the whole window seldom stays for a whole game."""
    rng, page, endings = Random(seed), player.go_to("pig"), 0
    page.play.set_up.goal.setMaximum(12)
    player.press("Alt+3", "Ctrl+N")
    for _ in range(STEPS // 5):
        if rng.random() < 0.3:
            widgets = [each for each in page.findChildren(QWidget) if each.isVisible()]
            QTest.mouseClick(rng.choice(widgets), Qt.MouseButton.LeftButton)
        else:
            keys = [*"RHS", *["Ctrl+Return"] * 6, *["Alt+3"] * 3, "Alt+4", "Ctrl+N", "Ctrl+Z"]
            player.press(rng.choice([*keys, "Tab", "Down", "Ctrl+C"]))
        while popup := QApplication.activePopupWidget():
            popup.close()
        if not player.window.isActiveWindow():  # Offscreen, a popup does not hand the keys back.
            player.window.activateWindow()
        player.settle()
        endings += page.play.again_button.isVisible()
    assert endings
    assert "damaged" not in page.record.note.text()


@pytest.mark.parametrize("name", SCREENS)
def test_random_use_of_each_screen(player, name, qtbot):
    """A walk of the whole app seldom gets far into a full sheet, and never stays in a popup."""
    rng, window = Random(f"{name} {SEEDS}"), player.window
    player.bench.saved_rolls.save("1d6", "Saved")
    screen, page = open_screen(player, name), window.current_key
    for step in range(STEPS_ON_A_SCREEN):
        chance, focus = rng.random(), player.focus
        if chance < 0.45:
            click_somewhere(rng, player.page if screen is window else screen)
        elif chance < 0.85 and not (hasattr(focus, "menu") and focus.menu()):
            player.press(rng.choice(KEYS_THAT_STAY))
        else:
            player.paste(rng.choice(PASTES))
        if step == STEPS_ON_A_SCREEN // 2:
            player.bench.appearance.themes["light"].trigger()
        while (popup := QApplication.activePopupWidget()) not in (None, screen):
            popup.close()
        for dialog in window.findChildren(QDialog):
            if dialog is not screen and dialog.isVisible():
                dialog.close()
        if window.current_key != page:
            window.show_page(page)
        if not screen.isVisible():
            window.activateWindow()
            qtbot.waitUntil(window.isActiveWindow)
            screen = open_screen(player, name)
        QTest.qWait(0)
    player.settle()
    assert player.bench.store.trouble is None
