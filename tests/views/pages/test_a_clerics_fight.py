"""What a newcomer meets in a fight on a small screen."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from diceapp.core.character import supplies
from diceapp.views.pages.character.play.faces import Words
from diceapp.views.pages.character.play.tile_group import Section
from diceapp.views.pages.character.play.view import PlayView
from tests.core.character.making import made
from tests.views.pages.test_playing_by_mouse import choose, full, is_in_sight, press, show, tile

SPELLS = ("sacred fl", "bless", "guiding b", "healing w", "hold p", "spiritual w", "spirit gu")


def cleric():
    return made("cleric 5", ["mace"], SPELLS, str=12, con=14, wis=16)


@pytest.fixture
def sheet(player):
    return show(player, cleric(), (1366, 745))


def slots(player):
    return [each.left for each in supplies.slots(player.bench.characters.character)]


def words(button):
    face = button.entry.face
    return " ".join(each.text for each in (*face.left, *face.right) if isinstance(each, Words))


def place(widget):
    return widget.mapTo(widget.window(), QPoint())


def test_a_held_spell_rolls_again_at_its_level_until_it_is_cast_anew(player, sheet):
    choose(player, tile(sheet, "Cast Spiritual Weapon"), "With a level 3 slot")
    held = tile(sheet, "Roll Spiritual Weapon (level 3)")
    assert "2d8+3 force" in words(held)
    assert "again, no slot" in words(held)
    press(player, sheet, "Roll Spiritual Weapon")
    assert "2d8[force]" in sheet.result.dice.results.rolls[0].expression
    assert slots(player) == [4, 3, 1]
    choose(player, held, "Cast anew with a level 2 slot")
    assert "1d8[force]" in sheet.result.dice.results.rolls[0].expression
    assert slots(player) == [4, 2, 1]


def test_a_held_spell_needs_no_slot_to_be_left(player, sheet):
    for name in ("Level 3 slots", "Cast Spirit Guardians", "Roll Spirit Guardians"):
        press(player, sheet, name)
    assert sheet.result.problem.text() == ""
    assert "no slot left" not in tile(sheet, "Roll Spirit Guardians").accessibleName()


@pytest.mark.parametrize("way", ["mouse", "keyboard"])
def test_a_click_on_its_name_does_not_end_concentration(player, sheet, way):
    press(player, sheet, "Cast Bless")
    chip, characters = tile(sheet, "End concentration"), player.bench.characters
    *names, cross = (box.center() for box, _ in chip.placed_parts())
    for point in names:
        player.click(chip, point)
    assert characters.character.stored.concentration.value == "Bless"
    if way == "mouse":
        player.click(chip, cross)
    else:
        chip.setFocus()
        player.press("Space")
    assert characters.character.stored.concentration.value == ""


def test_a_mean_that_assumes_a_failed_save_says_so(player, sheet):
    player.replace(sheet.bar.armour_class, "15")
    player.settle()
    assert "mean 9 if the save fails" in words(tile(sheet, "Roll Sacred Flame"))
    assert "mean 13.5 if the save fails" in words(tile(sheet, "Cast Spirit Guardians"))
    assert "save" not in words(tile(sheet, "Roll Mace"))


def test_undo_stands_beside_a_change_and_takes_back_only_that(player, sheet):
    assert not sheet.result.undo.isVisible()
    press(player, sheet, "Level 1 slots")
    press(player, sheet, "Cast Spiritual Weapon")
    press(player, sheet, "Undo")
    assert slots(player) == [3, 3, 2]
    assert sheet.result.change.text().startswith("Undid “Cast Spiritual Weapon”: Level 2 slots 2 →")
    assert not sheet.result.undo.isVisible()


def test_a_later_change_stands_above_the_roll_and_apart_from_it(player, sheet, rng):
    result = sheet.result
    player.press("Ctrl+D")
    player.type("38\r")
    rng.faces = [4]
    press(player, sheet, "Roll Death save")
    assert (result.verdict.isVisible(), result.earlier.isVisible()) == (True, False)
    assert place(result.dice).y() < place(result.verdict).y() < place(result.change).y()
    player.press("Ctrl+D")
    player.type("+8\r")
    player.settle()
    assert (result.verdict.isVisible(), result.earlier.text()) == (False, "Earlier roll: A failure")
    assert place(result.change).y() < place(result.earlier).y() < place(result.dice).y()


@pytest.mark.parametrize(("key", "title", "training"), [
    ("skill.insight", "Set to expertise", 2), ("save.dex", "Set to proficient", 1),
    ("save.wis", "Set to not proficient", 0),
])  # fmt: skip
def test_proficiency_is_set_from_the_menu_that_the_tooltip_names(
    player, sheet, key, title, training
):
    assert "Right-click" in sheet.checks.tiles[key].toolTip()
    sheet.checks.tiles[key].open_menu()
    menu = QApplication.activePopupWidget()
    (action,) = (each for each in menu.actions() if each.text() == title)
    player.click(menu, menu.actionGeometry(action).center())
    assert player.bench.characters.character.training(key) == training


def test_a_mastery_is_shown_only_once_it_is_mastered(player, sheet):
    characters = player.bench.characters
    assert "Sap" not in words(tile(sheet, "Roll Mace"))
    (mace,) = characters.character.stored.attacks
    characters.set_field("mastery", mace.uses_mastery, True)
    player.settle()
    assert "Sap" in words(tile(sheet, "Roll Mace"))


@pytest.mark.parametrize("size", [(1000, 600), (1366, 745)], ids=str)
def test_what_widens_initiative_moves_no_other_button(player, size):
    sheet = show(player, cleric(), size)
    vitals = sheet.vitals
    buttons = (vitals.amount, vitals.hurt, vitals.heal, vitals.inspiration, vitals.long_rest)
    before, width = [place(each) for each in buttons], vitals.initiative.width()
    press(player, sheet, "Add a condition")
    player.type("poisoned\r")
    player.settle()
    assert vitals.initiative.width() > width
    assert [place(each) for each in buttons] == before


def test_a_result_does_not_cover_the_spell_and_a_smaller_one_moves_nothing(player):
    sheet = show(player, cleric(), (1100, 640))
    spell = tile(sheet, "Cast Spirit Guardians")
    sheet.area.ensureWidgetVisible(spell, 0, 0)
    height = sheet.area.height()
    press(player, sheet, "Cast Spirit Guardians")
    assert sheet.area.height() < height
    assert is_in_sight(spell)
    before, height = place(spell), sheet.area.height()
    press(player, sheet, "Roll Spirit Guardians")
    assert sheet.area.height() > height
    assert place(spell) == before


def test_no_heading_shows_before_its_tiles(player):
    show(player, full())
    page = player.page
    sheet = PlayView(page._play, player.bench.saved_rolls, lambda: None)
    sheet.show()
    assert sheet.is_filling
    assert [
        each for each in sheet.findChildren(Section) if each.isVisible() and not each.tiles
    ] == []
    sheet.close()


def test_an_attack_says_its_total_its_verdict_and_its_damage(player, sheet, rng):
    player.replace(sheet.bar.armour_class, "15")
    press(player, sheet, "Cast Bless")
    rng.faces = [17, 3, 3]
    press(player, sheet, "Roll Mace")
    assert player.copy().splitlines() == [
        "Aldric, Mace: 24 to hit, hit, 4 bludgeoning damage",
        "Mace: 17 + 4 + 3 Bless = 24 vs AC 15, hit; damage 3 bludgeoning + 1 = 4",
    ]
    dice = sheet.result.dice
    ((_, flow),) = dice.row.layout(dice.results.rolls[0], dice.viewport().width()).flows
    drawn = " ".join(each[3].text for each in flow.placed)
    assert drawn.endswith("vs AC 15; damage 3 bludgeoning + 1 = 4")
