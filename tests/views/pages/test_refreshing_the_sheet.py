"""The sheet refreshes over several events. Here it pauses wherever it can."""

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from diceapp.views.pages.character.edit.parts import Fold
from diceapp.views.pages.character.play import view
from tests.core.character.making import aldric
from tests.views.pages.test_playing_by_mouse import full, show, tile, tiles


@pytest.fixture(autouse=True)
def pausing(monkeypatch):
    monkeypatch.setattr(view, "_SECONDS_IN_ONE_EVENT", 0)


def names(sheet):
    return sorted(each.accessibleName() for each in tiles(sheet))


def test_two_characters_are_never_drawn_mixed(player):
    characters = player.bench.characters
    sheet = show(player, aldric("Bless"))
    first, own = characters.key, names(sheet)
    characters.new()
    show(player, full())
    characters.select(first)
    events = 0
    while sheet.is_filling:
        assert not sheet.area.updatesEnabled()
        QApplication.processEvents()
        events += 1
    assert events > 1
    assert sheet.area.updatesEnabled()
    assert names(sheet) == own


def test_a_change_that_comes_during_a_refresh_is_not_lost(player):
    sheet = show(player, aldric("Paralyzed"))
    for pauses in range(1, 12):
        tile(sheet, "Paralyzed").click()
        for _ in range(pauses):
            QApplication.processEvents()
        player.page._play.change_hit_points("1")
        player.settle()
        fails = "Fails: Paralyzed" in sheet.checks.tiles["save.dex"].accessibleName()
        assert fails == tile(sheet, "Paralyzed").isChecked()


def test_a_double_click_switches_a_chip_twice(player):
    chip = tile(show(player, aldric("Blinded")), "Blinded")
    states = [chip.isChecked()]
    for _ in range(2):
        chip.click()
        states.append(chip.isChecked())
    assert states in ([False, True, False], [True, False, True])


def test_the_forms_are_made_before_they_are_wanted(player, qtbot):
    show(player, aldric("Bless"))
    edit = player.page.edit_view
    edit.builder.setInterval(0)
    qtbot.waitUntil(lambda: not edit.builder.isActive(), timeout=30_000)
    made = len(edit.findChildren(QWidget))
    player.press("Ctrl+E", *(f"Alt+{number}" for number in range(1, 8)))
    for fold in edit.findChildren(Fold):
        fold.button.click()
    assert len(edit.findChildren(QWidget)) == made
