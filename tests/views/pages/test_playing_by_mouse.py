import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from diceapp.core.character.srd import catalogue
from diceapp.views.pages.character.play.faces import Words
from diceapp.views.pages.character.play.tile import Tile
from tests.core.character.making import aldric, made
from tests.views import test_accessibility


def full():
    spells = [row.name for row in catalogue.spells() if "Wizard" in row.classes][::3][:60]
    effects = [row.name for row in catalogue.effects()][:15]
    return made("wiz 20", ["dagger", "quarterstaff"], spells, effects, int=20, con=14)


def wordy():
    character = aldric()
    lists = (character.stored.attacks, character.stored.spells, character.stored.effects)
    names = {item.name.key: "Long name " * 10 + "W" * 100 for items in lists for item in items}
    return character.after({**names, "hp.maximum": 9_999, "hp.temporary": 9_999})


def show(player, character, size=(1280, 800)):
    player.window.resize(*size)
    player.bench.characters.apply("make", lambda _: {**character.fields, "scores_are_set": True})
    return player.go_to("character").sheet


@pytest.fixture
def sheet(player):
    return show(player, aldric("Great Weapon Fighting"))


def tiles(sheet):
    return [each for each in sheet.findChildren(Tile) if each.isVisible()]


def tile(sheet, name):
    (found,) = (each for each in tiles(sheet) if each.accessibleName().startswith(name))
    return found


def press(player, sheet, name):
    player.click(tile(sheet, name), QPoint(12, 12))
    player.settle()


def choose(player, button, title):
    player.click(button, QPoint(button.width() - 8, 12))
    menu = QApplication.activePopupWidget()
    (action,) = (each for each in menu.actions() if each.text().startswith(title))
    player.click(menu, menu.actionGeometry(action).center())
    player.settle()


def is_in_sight(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_a_turn_and_all_that_it_needs_are_in_sight_together(player, sheet, rng):
    player.replace(sheet.bar.armour_class, "15")
    assert "hits 65%, mean damage 16.4" in tile(sheet, "Roll Greatsword").accessibleName()
    press(player, sheet, "Cast Hex")
    rng.faces = [17, 3, 4, 5, 18, 3, 4, 5, 1, 1, 1]
    press(player, sheet, "Roll Greatsword")
    choose(
        player, tile(sheet, "Divine Smite ("), "Divine Smite (level 2 slot)\t3d8 radiant on the 24"
    )
    assert player.copy().startswith(
        "Aldric, Greatsword: 24 to hit, hit, 19 damage (11 slashing, 5 necr"
    )
    groups = (sheet.attacks, sheet.effects, sheet.slots)
    wanted = [sheet.vitals.meter, sheet.result, *(t for g in groups for t in g.tiles.values())]
    assert all(map(is_in_sight, wanted))
    assert sheet.result.dice.verticalScrollBar().maximum() == 0
    assert sheet.result.change.text() == "Divine Smite: Level 2 slots 2 → 1."


@pytest.mark.parametrize("size", [(900, 600), (1280, 800)], ids=str)
@pytest.mark.parametrize("character", [lambda: made(""), aldric, full, wordy])
def test_no_word_is_cut(player, character, size):
    sheet = show(player, character(), size)
    player.replace(sheet.bar.armour_class, "15")
    player.replace(sheet.bar.dc, "15")
    player.settle()
    player.settle()  # If the DC has made the top of the sheet stack, its height follows.
    for each in tiles(sheet):
        face, placed = each.entry.face, each.placed_parts()
        assert all(each.rect().contains(box) for box, _ in placed), face.name
        assert each.parentWidget().rect().contains(each.geometry()), face.name
        assert letters(part for _, part in placed) == letters((*face.left, *face.right))
    assert sheet.area.horizontalScrollBar().maximum() == 0
    bars = player.page.horizontalScrollBar(), player.page.verticalScrollBar()
    assert [bar.maximum() for bar in bars] == [0, 0]


def letters(parts):
    return "".join(each.text for each in parts if isinstance(each, Words)).replace(" ", "")


def test_tab_reaches_every_named_control_of_a_full_sheet(player):
    sheet = show(player, full())
    press(player, sheet, "Roll Dagger +")
    test_accessibility.check_names_and_tab(player, player.window)


def test_a_press_makes_no_new_tiles(player):
    sheet = show(player, full())
    before = sheet.findChildren(Tile)
    for name in ("Archery", "Level 1 slots", "Long rest", "Archery"):
        press(player, sheet, name)
    assert sheet.findChildren(Tile) == before


def test_a_spell_is_cast_with_the_chosen_slot_and_heals_its_caster(player, sheet, rng):
    player.press("Ctrl+D")
    player.type("30\r")
    rng.faces = [1, 2, 3, 4]
    choose(player, tile(sheet, "Cast Cure Wounds"), "With a level 2 slot\t4d8+3 healing")
    press(player, sheet, "Apply to myself")
    assert sheet.result.change.text() == "Healed 13: hit points 28 → 41."
    assert tile(sheet, "Level 2 slots").accessibleName() == "Level 2 slots, 1 of 2 left"


def test_a_smite_in_the_list_of_spells_joins_the_hit_on_show(player, sheet, rng):
    press(player, sheet, "Cast Divine Smite")
    assert "Attack first" in sheet.result.problem.text()
    rng.faces = [17, 3, 4, 2, 3, 4]
    press(player, sheet, "Roll one attack of Greatsword")
    choose(player, tile(sheet, "Cast Divine Smite"), "With a level 2 slot")
    assert "24 to hit, 20 damage (11 slashing, 9 radiant)" in player.copy()


def test_a_click_spends_a_pip_and_a_click_on_an_empty_one_regains_it(player, sheet):
    slots = tile(sheet, "Level 1 slots")
    for left in (3, 4):
        player.click(slots, QPoint(slots.width() - 13, 12))
        assert slots.accessibleName() == f"Level 1 slots, {left} of 4 left"


def test_a_condition_is_added_and_put_on_in_one_step(player, sheet):
    press(player, sheet, "Add a condition")
    player.type("paral\r")
    assert tile(sheet, "Paralyzed").isChecked()
    player.settle()
    assert "Fails: Paralyzed" in sheet.checks.tiles["save.dex"].accessibleName()
    player.bench.undo.undo()
    assert "Paralyzed" not in [each.accessibleName() for each in tiles(sheet)]


def test_a_chip_that_is_refused_stays_off(player):
    sheet = show(player, made("wiz 1", effects=["Rage"]))
    press(player, sheet, "Rage")
    assert (tile(sheet, "Rage").isChecked(), "lacks" in sheet.result.problem.text()) == (
        False,
        True,
    )


def test_inspiration_rerolls_the_die_that_was_clicked(player, sheet, rng):
    press(player, sheet, "Heroic Inspiration")
    rng.faces = [17, 3, 4, 6]
    press(player, sheet, "Roll one attack of Greatsword")
    dice = sheet.result.dice
    ((origin, flow),) = dice.row.layout(dice.results.rolls[0], dice.viewport().width()).flows
    x, y, width, _ = next(each for each in flow.placed if each[3].sides == 6)
    player.click(dice.viewport(), origin + QPoint(x + width // 2, y + width // 2))
    press(player, sheet, "★ Heroic Inspiration, reroll the picked die")
    assert player.copy().startswith("Aldric, Greatsword: 24 to hit, 14 slashing damage")


def test_unprepared_spells_fold_away(player, sheet):
    choose(player, tile(sheet, "Cast Bless"), "Unprepare")
    assert not [each for each in tiles(sheet) if each.accessibleName().startswith("Cast Bless")]
    press(player, sheet, "Show 1 not prepared")
    choose(player, tile(sheet, "Cast Bless"), "Prepare")
    press(player, sheet, "Cast Bless")
    assert player.copy().startswith("Aldric: Cast Bless: Pact slots 2 → 1; Bless on")


def test_a_second_enter_on_a_prompt_spends_nothing_more(player, sheet, rng):
    press(player, sheet, "Heroic Inspiration")
    rng.faces = [17, 3, 4, 1, 1]
    press(player, sheet, "Roll one attack of Greatsword")
    player.press("Ctrl+R", "Return")
    assert player.focus is sheet.bar.finder


def test_pinned_advantage_stays(player, sheet):
    for name in ("Advantage", "Keep advantage", "Roll Stealth", "Roll Stealth"):
        press(player, sheet, name)
    assert sheet.result.dice.results.rolls[0].expression == "2d20kh1"
    player.click(sheet.checks.tiles["skill.stealth"], modifier=Qt.KeyboardModifier.ControlModifier)
    assert sheet.result.dice.results.rolls[0].expression == "2d20kl1"
