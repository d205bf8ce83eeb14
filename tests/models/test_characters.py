import pytest

from diceapp.models.characters import CharactersModel
from diceapp.models.fields import FieldsModel
from diceapp.models.undo import UndoModel


@pytest.fixture
def undo(store, jobs):
    return UndoModel(FieldsModel(store, jobs))


@pytest.fixture
def characters(undo, roller):
    model = CharactersModel(undo, roller)
    model.new()
    return model


def test_a_burst_of_typing_is_one_step(characters, undo):
    for name in ("O", "Ox"):
        characters.set_field("name", "name", name)
    characters.set_field("level", "level", 2)
    undo.undo()
    assert (characters.character.name, characters.character.level) == ("Ox", 1)
    undo.undo()
    assert characters.character.name == "Unnamed"


def test_undo_returns_to_the_character_that_it_changes(characters, undo):
    first = characters.key
    characters.new()
    second = characters.key
    characters.set_field("level", "level", 2)
    characters.select(first)
    undo.undo()
    assert (characters.key, characters.character.level) == (second, 1)


def test_the_values_follow_the_current_character(qtbot, characters, roller):
    with qtbot.waitSignal(roller.values_changed):
        characters.set_field("score", "score.str", 18)
    assert roller.values["str"] == 4
    characters.delete()
    assert roller.values == {}


def test_a_value_out_of_bounds_is_refused(qtbot, characters):
    with qtbot.waitSignal(characters.refused):
        characters.set_field("level", "level", 21)
    assert characters.character.level == 1
