"""The longest stall at each kind of key and click on a sheet with 60 spells and 15 effects."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.harness import print_table
from benchmarks.watch import Watch, open_window, scrolling
from diceapp.core.character.fields import FIELDS
from diceapp.core.character.srd import catalogue
from diceapp.models.character.editor import SheetEditor
from diceapp.views.pages.character.edit.parts import Fold
from diceapp.views.pages.character.page import CharacterPage
from diceapp.views.pages.character.play.tile import Tile
from diceapp.workbench import Workbench

SPELLS, EFFECTS = 60, 15


def make_full_sheet(bench: Workbench, caster: str, effects: slice) -> str:
    """A caster of level 20. Returns its key."""
    bench.characters.new()
    bench.characters.set_field("scores", FIELDS.scores_are_set, True)
    editor = SheetEditor(bench.characters)
    editor.set_classes(f"{caster} 20")
    for slots in FIELDS.slots.maximum.values():
        bench.characters.set_field("slots", slots, 9)  # So that every spell can be cast.
    for name in ("Dagger", "Quarterstaff"):
        editor.add_weapon(name)
    for row in catalogue.effects()[effects]:
        editor.add_effect(row.name)
    known = [each for each in catalogue.spells() if caster in each.classes]
    for number in range(SPELLS):
        editor.add_spell(known[number * len(known) // SPELLS].name)
    return bench.characters.key


def typing(field: QWidget, text: str) -> Iterator[None]:
    yield field.setFocus()
    for letter in text:
        yield QTest.keyClicks(field, letter)


def pressing(field: QWidget, keys: Iterable[Qt.Key]) -> Iterator[None]:
    return (QTest.keyClick(field, key) for key in keys)


def once(*steps: Callable[[], object]) -> Iterator[object]:
    return (step() for step in steps)


def command(page: CharacterPage, keys: str) -> Callable[[], None]:
    return next(each for each in page.actions() if each.shortcut() == keys).trigger


def playing(bench: Workbench, watch: Watch, page: CharacterPage) -> None:
    sheet = page.sheet
    watch.record("typing the target's armour class", typing(sheet.bar.armour_class, "15\t"))
    watch.record("typing a DC", typing(sheet.bar.dc, "15\t"))
    modes = (sheet.bar.advantage, sheet.bar.disadvantage) * 2
    watch.record("switching advantage", (tile.click() for tile in modes))
    groups = {
        "rolling each attack, check and save": (sheet.attacks, sheet.checks),
        "switching each effect": (sheet.effects,),
        "casting each spell": (sheet.spells,),
    }
    for title, parts in groups.items():
        tiles = [tile for part in parts for key, tile in part.tiles.items() if key != "add"]
        watch.record(title, (tile.click() for tile in tiles))
    watch.record("opening a spell's menu", opening_menus(list(sheet.spells.tiles.values())[-5:]))
    keys = "long rest\rwall of fire 6\rdex s\rshort rest\r"
    watch.record("finding by name, and resting", typing(sheet.bar.finder, keys))
    assert not sheet.bar.finder.text(), "Something was not found."
    watch.record("damage and healing", typing(sheet.vitals.amount, "7 fire\r2d6\r+5\r200\r+9\r"))
    stack = bench.undo
    watch.record("undoing and redoing", (step() for step in [stack.undo] * 8 + [stack.redo] * 8))
    watch.record("adding a condition", adding_a_condition(page))
    formats = [action.data() for action in page.copier.actions()]
    watch.record("copying in each format", map(page.copier.copy_as, formats))
    sheet.area.scroll_to_top()
    watch.record("scrolling", scrolling(sheet.area, steps=5))
    watch.record("opening Turn odds", once(page.worth_button.click))
    window = page.worth_window
    watch.record("choosing in Turn odds", pressing(window.panel.table, [Qt.Key.Key_Down] * 10))
    effects = list(sheet.effects.tiles.values())[1:6]
    watch.record("switching effects while it is open", (tile.click() for tile in effects))
    window.close()


def opening_menus(tiles: list[Tile]) -> Iterator[object]:
    for tile in tiles:
        yield tile.open_menu()
        yield QApplication.activePopupWidget().close()


def adding_a_condition(page: CharacterPage) -> Iterator[None]:
    yield page.sheet.effects.offer_more()
    yield from typing(page.sheet.effects.picker.search, "haste\r")


def editing(watch: Watch, page: CharacterPage) -> None:
    view = page.edit_view
    watch.record("opening and closing Edit", (page.edit_button.click() for _ in range(5)))
    watch.record("going through its tabs", (tab.click() for tab in view.tabs.buttons * 2))
    watch.record("typing notes", typing(view.notes, "A rope"))
    watch.record("typing a name", typing(page.identity.name, "Mira"))
    watch.record("adding by name", typing(view.add_box, "longs\rcure w\rrage\r"))
    for title in ("Attacks", "Spells", "Effects"):
        watch.record(f"changing the {title.lower()}", changing(page, title))
    watch.record("closing Edit after changes", once(page.edit_button.click))
    steps = once(command(page, "Ctrl+T"), page.edit_button.click)
    watch.record("adding an attack from play", steps)


def changing(page: CharacterPage, title: str) -> Iterator[object]:
    yield (section := page.edit_view.show_section(title))
    yield from pressing(section.list, [Qt.Key.Key_Home, *[Qt.Key.Key_Down] * 8, Qt.Key.Key_Space])
    yield from typing(section.form.name, " II")
    for fold in section.findChildren(Fold):
        yield fold.button.click()
    yield section.new_button.click()
    yield section.form.delete_button.click()


def saving_a_pdf(page: CharacterPage, path: Path) -> Iterator[None]:
    with patch("diceapp.views.pages.character.ways_out.ask_to_save", return_value=path):
        yield command(page, "Ctrl+P")()
    assert path.exists()


def main(folder: Path) -> None:
    bench = open_window(folder)
    watch, characters = Watch(bench), bench.characters
    wizard = make_full_sheet(bench, "Wizard", slice(EFFECTS))
    druid = make_full_sheet(bench, "Druid", slice(-EFFECTS, None))
    characters.new()
    bench.window.show_page("character")
    page = bench.window.current_page
    QApplication.processEvents()  # Opening a page for the first time is timed in `stalls`.
    building = iter(page.edit_view.builder.isActive, False)
    watch.record("making Edit's forms, in the first seconds", building)
    watch.record("first showing a full sheet", map(characters.select, [wizard]))
    playing(bench, watch, page)
    editing(watch, page)
    watch.record("changing characters", map(characters.select, [druid, wizard] * 3))
    watch.record(
        "leaving the page and coming back", map(bench.window.show_page, ["roll", "character"] * 2)
    )
    watch.record("duplicating and deleting", once(characters.duplicate, characters.delete))
    watch.record("opening and closing the scores", once(*[command(page, "Ctrl+K")] * 4))
    watch.record("saving a PDF", saving_a_pdf(page, folder / "sheet.pdf"))
    print_table(["While", "Longest stall"], watch.rows)
    bench.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
