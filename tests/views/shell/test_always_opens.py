import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import QAbstractItemModel
from PySide6.QtWidgets import QAbstractItemDelegate

from diceapp import app
from diceapp.models.shell.start_marker import StartMarker
from diceapp.views.shell.error_alerts import BrokenPage, ErrorAlerts
from tests.support import ROOT

PAGES = ["roll", "character", "odds", "cascade", "pig"]
KEYS = """roll.text roll.copy quick.entries window.placement window.history window.page theme
    animation character odds.text odds.target pig.sides pig.hold pig.goal pig.game
    pig.finished_game scores.method scores.notation""".split()  # noqa: SIM905


def store_settings(folder, values):
    with closing(sqlite3.connect(folder / "diceapp.sqlite3")) as file, file:
        rows = [(key, json.dumps(value)) for key, value in values.items()]
        file.executemany("INSERT OR REPLACE INTO fields VALUES ('settings', ?, ?, 1)", rows)


def visit_every_page(player):
    for key in PAGES:
        assert not isinstance(player.go_to(key), BrokenPage)
        assert not player.window.grab().isNull()


@pytest.mark.parametrize(
    "value", [10**21, -(2**31), 0, True, 1.5, "", "\ud800", "5d10<=6f1", '{"version":1}', [1]]
)
def test_no_remembered_value_troubles_any_page(player, folder, value):
    player.quit()
    store_settings(folder, dict.fromkeys(KEYS, value))
    player.start()
    visit_every_page(player)
    assert player.window.state_banner.isHidden()


def test_a_text_whose_odds_fail_is_kept_and_said(player, qtbot, monkeypatch):
    player.replace(player.page.box.editor, "7d7")
    player.quit()
    monkeypatch.setattr("diceapp.models.roll.preview.odds_of", lambda *_: 1 / 0)
    with qtbot.captureExceptions() as errors:
        player.start()
        player.settle()
    assert [kind for kind, *_ in errors] == [ZeroDivisionError]
    assert player.page.box.editor.toPlainText() == "7d7"
    assert player.page.preview.figures.text() == "An unexpected error stopped this."


def test_a_page_that_fails_is_tried_without_its_state(player, folder, qtbot, monkeypatch):
    def load_game(text):
        return 1 / 0 if text else None

    player.quit()
    store_settings(folder, {"window.page": "pig", "pig.game": "poison", "roll.text": "7d7"})
    monkeypatch.setattr("diceapp.models.pig.game.load_game", load_game)
    with qtbot.captureExceptions() as errors:
        player.start()
    assert len(errors) == 1
    assert "The Pig page failed to open" in player.window.state_banner.message.text()
    visit_every_page(player)
    assert player.bench.roll_list.source.text == "7d7"


def test_a_page_that_cannot_be_built_costs_only_itself(player, qtbot, monkeypatch):
    monkeypatch.setattr("diceapp.views.pages.odds.page.OddsPage", lambda *_: 1 / 0)
    with qtbot.captureExceptions() as errors:
        player.press("Ctrl+3", "Ctrl+C", "Ctrl+Shift+N")
    assert (len(errors), type(player.page)) == (1, BrokenPage)
    player.press("Ctrl+1", "Ctrl+Return")
    assert len(player.copy().splitlines()) == 4


def test_a_value_that_cannot_be_restored_is_set_aside(player, qtbot):
    settings, taken = player.bench.settings, []
    settings.set("odds.divisor", 0)
    with qtbot.captureExceptions() as errors:
        settings.keep(
            "odds.divisor", lambda: 4, lambda n: taken.append(8 / n), player.window.placed
        )
    assert (len(errors), taken, settings.get("odds.divisor", 9)) == (1, [2], 9)


def test_only_a_start_that_never_finished_counts_as_failed(folder, qapp):
    code = f"""
import os, pathlib
from diceapp.models.shell.start_marker import StartMarker
marker = StartMarker(pathlib.Path({str(folder)!r}))
os._exit(0)"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
    after_crash = StartMarker(folder)
    assert after_crash.last_start_failed
    assert not StartMarker(folder).last_start_failed  # A second window, at the same moment.
    after_crash.finish()
    assert not StartMarker(folder).last_start_failed


@pytest.fixture
def reopen(player, application, folder):
    def reopen(last_start_failed):
        player.quit()
        errors = ErrorAlerts(folder, application)
        bench = app.open_workbench(application, folder, errors, last_start_failed)
        player.bench, player.window = bench, bench.window
        bench.window.show()
        return bench.window.state_banner

    return reopen


def test_a_failed_start_is_followed_by_one_that_sets_the_state_aside(player, reopen):
    player.replace(player.page.box.editor, "7d7")
    player.press("Ctrl+Return", "Ctrl+3")
    player.bench.characters.new()
    banner = reopen(last_start_failed=True)
    assert banner.message.text().startswith("The last start failed")
    assert (player.window.current_key, player.bench.roll_list.source.text[:3]) == ("roll", "3d6")
    assert len(player.bench.characters.titles()) == 1
    player.click(banner.offer)
    assert (player.page.box.editor.toPlainText(), banner.isHidden()) == ("7d7", True)


def test_data_that_breaks_every_start_is_left_alone(player, reopen, qtbot, monkeypatch, tmp_path):
    def read(model):
        return 1 / 0 if model._undo.fields.listed("saved/") else []

    player.bench.saved_rolls.save("8d6")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with monkeypatch.context() as broken, qtbot.captureExceptions() as errors:
        broken.setattr("diceapp.models.roll.saved_rolls.SavedRollsModel._read", read)
        banner = reopen(last_start_failed=False)
    assert len(errors) == 2
    assert "cannot be opened, and is left as it is" in banner.message.text()
    reopen(last_start_failed=False)
    assert [each.text for each in player.bench.saved_rolls.rolls] == ["8d6"]


def test_an_error_in_drawing_a_row_is_shown_and_can_be_dismissed(player, monkeypatch, caplog):
    player.window.resize(1280, 800)
    player.press("Ctrl+Return")
    player.settle()
    monkeypatch.setattr("sys.excepthook", player.bench.report_error)
    monkeypatch.setattr("diceapp.views.shell.history_dock.paint_runs", lambda *_: int("x"))
    player.window.history.list.viewport().repaint()
    player.settle()
    banner = player.window.banner
    assert "ValueError" in banner.message.text()
    assert "Traceback" in caplog.text
    banner.hide()
    banner.dismissed.emit()
    player.window.history.list.viewport().repaint()
    player.settle()
    assert banner.isHidden()


def test_every_method_that_qt_calls_for_a_row_contains_its_errors(player):
    def ours(base):
        for each in base.__subclasses__():
            yield from [each] * each.__module__.startswith("diceapp.")
            yield from ours(each)

    visit_every_page(player)
    names = ("paint", "sizeHint", "data", "headerData", "rowCount", "columnCount")
    methods = [
        method
        for each in (*ours(QAbstractItemModel), *ours(QAbstractItemDelegate))
        for name, method in vars(each).items()
        if name in names
    ]
    assert len(methods) > 8
    assert [each.__qualname__ for each in methods if not hasattr(each, "__wrapped__")] == []
