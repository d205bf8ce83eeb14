"""Declaring records, on a kind of item that the app does not have."""

from random import Random

import pytest

from diceapp.core.character.fields import Difference, field_named
from diceapp.core.character.records import Cell, Item, ListOf, Record, number, text
from diceapp.core.character.sheet import Character
from tests.core.character.making import mid_fight


class Step(Item):
    amount = number(-5, 5, default=1)


class Ritual(Item):
    name = text(8)
    steps = ListOf(Step, stored_as="step", most=3, too_many="")


class Book(Record):
    rituals = ListOf(Ritual, stored_as="ritual", most=2, too_many="")


STORED = {
    "ritual.a.order": 2, "ritual.a.name": "Ward",
    "ritual.a.step.x.order": 9, "ritual.a.step.x.amount": -5,
    "ritual.a.step.y.order": 1, "ritual.a.step.y.amount": 6,
    "ritual.a.step.z.amount": 2,
    "ritual.b.order": 1,
    "ritual.c.order": None, "ritual.c.step.x.order": 1,
    "ritual.BAD.order": 1,
}  # fmt: skip


def test_nested_lists_are_read_in_order_with_their_defaults():
    read = [
        (ritual.name.value, [step.amount.value for step in ritual.steps])
        for ritual in Book(STORED).rituals
    ]
    assert read == [("", []), ("Ward", [1, -5])]


def test_a_walk_leaves_out_deleted_items_and_all_within_them():
    cells = [each for each in Book(STORED).walk() if isinstance(each, Cell)]
    assert {cell.key for cell in cells if cell.is_set} == {
        "ritual.a.order", "ritual.a.name", "ritual.b.order",
        "ritual.a.step.x.order", "ritual.a.step.x.amount", "ritual.a.step.y.order",
    }  # fmt: skip


def test_a_change_names_the_whole_path():
    step = Book({}).rituals.with_id("a").steps.with_id("x")
    assert step.amount.to(3) == {"ritual.a.step.x.amount": 3}
    assert step.amount.value_in(STORED) == -5
    assert Book.field_at(step.amount.key.split(".")) is step.amount.field


@pytest.mark.parametrize(
    "key",
    ["", "hp", "hp.", "hp.gain.1", "hp.gain.02", "name.x", "class_name", "score", "score.luck",
     "attack", "attack.a", "attack.*.name", "attack.A.name", "attack.a\n.name", "attacks.a.name"],
)  # fmt: skip
def test_keys_that_name_no_field(key):
    assert field_named(key) is None


def test_a_cell_is_not_mistaken_for_its_value():
    with pytest.raises(TypeError, match=r"ritual\.a\.name"):
        bool(Book({}).rituals.with_id("a").name)


@pytest.mark.parametrize(
    ("new", "keys", "affects_numbers"),
    [
        ({"level": 1, "name": None}, set(), False),
        ({"level": 1, "notes": "x"}, {"notes"}, False),
        ({"level": True}, {"level"}, True),
        ({"notes": "x"}, {"level", "notes"}, True),
    ],
)
def test_the_difference_between_two_states(new, keys, affects_numbers):
    assert Difference.between({"level": 1}, new) == Difference(frozenset(keys), affects_numbers)


@pytest.mark.parametrize(
    ("changes", "is_shared"),
    [
        ({"rituals": 1, "notes": "x"}, True),
        ({"ritual.a.step.x.amount": 3}, False),
        ({"ritual.b.order": None}, False),
        ({"ritual.d.order": 0}, False),
    ],
)
def test_a_later_state_shares_only_the_lists_that_have_not_changed(changes, is_shared):
    earlier, later = Book(STORED), Book(STORED | changes)
    rituals = earlier.rituals
    later.share_lists(earlier, changes)
    assert (later.rituals is rituals) == is_shared
    assert cells(later) == cells(Book(STORED | changes))


def test_a_character_after_changes_is_the_one_that_its_fields_make():
    rng, character = Random(5), mid_fight()
    bonus = {"bonus.b.order": 1, "bonus.b.name": "Luck", "bonus.b.amount": "1"}
    orders = [key for key in character.fields if key.endswith(".order")]
    edits = [{rng.choice(orders): rng.choice((None, 3, 99))} for _ in range(30)]
    for changes in (bonus, *edits):
        cells(character.stored)  # Only the lists that have been read can be shared.
        character = character.after(changes)
        assert cells(character.stored) == cells(Character(character.fields).stored)


def cells(record):
    return [(each.key, each.value) for each in record.walk() if isinstance(each, Cell)]
