"""The classes, the armour, and the numbers that follow from them unless they are typed over."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from diceapp.core.character import choices, classes, health, supplies
from diceapp.core.character.actions.spells import spell_save_dc
from diceapp.core.character.fields import FIELDS, SPELL_LEVELS
from diceapp.core.character.records import Cell
from diceapp.core.character.sheet import Character
from diceapp.core.character.srd import catalogue
from diceapp.models.character.play import PlayModel
from diceapp.views import theme
from diceapp.views.pages.character.edit.classes import ClassList
from diceapp.views.pages.character.edit.parts import (
    FilledInSteps,
    Fold,
    ScrollingArea,
    field,
    fields,
)
from diceapp.views.pages.character.field_binder import FormBinder
from diceapp.views.widgets.basic import (
    STRETCH,
    Button,
    Item,
    card,
    column,
    fill,
    heading,
    panel,
    paragraph,
    row,
    under_caption,
)
from diceapp.views.widgets.forms.fields import Choice, NumberField

_ARMOUR = FIELDS.armour
_CASTING = {**choices.OPTIONAL_ABILITIES, "": "Auto"}


class BasicsSection(FilledInSteps):
    def __init__(self, play: PlayModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._characters = play.characters
        self._editor = play.editor
        self._binder = FormBinder(play.characters, self)
        self.classes = ClassList(play)
        self.facts = paragraph(tone="accent")
        self._cards = armour, numbers = column(), column()
        left = column(card(self.classes, self.facts), (card(armour), 1))
        self.area = ScrollingArea(self)
        self.area.content.setLayout(row((left, 1), (card(numbers), 1)))
        self.setLayout(column(self.area))

    def filling(self) -> Iterator[None]:
        """The layouts are already in place, for the reason that `ScrollingArea` gives."""
        for layout, parts in zip(self._cards, (self._armour, self._numbers), strict=True):
            fill(layout, parts())
            yield
        self._binder.follow_numbers(self.classes.show_character)
        self._binder.follow_all(self._show)

    def _armour(self) -> tuple[Item, ...]:
        self._suits = ["", *(each.name for each in catalogue.armour() if "base" in each.values)]
        self.armour = Choice("Armour", [name or "No armour" for name in self._suits])
        self.armour.activated.connect(lambda index: self._editor.wear_armour(self._suits[index]))
        self.shield = QCheckBox("Shield")
        self.shield.clicked.connect(self._set_shield)
        worn = row((self.armour, 1), self.shield)
        by_hand = Fold("Magic or other armour", self._armour_by_hand)
        return heading("Armour"), worn, by_hand, STRETCH

    def _armour_by_hand(self) -> QLayout:
        binder = self._binder
        return column(
            fields(binder.line("Name of the armour", _ARMOUR.name)),
            fields(
                binder.optional_number("Base", _ARMOUR.base, "None", start=11),
                binder.optional_number("Most from Dexterity", _ARMOUR.dex_cap, "No cap"),
            ),
            fields(
                binder.number("Magic bonus", _ARMOUR.magic),
                binder.number("The shield adds", _ARMOUR.shield),
            ),
            binder.switch("Disadvantage on Stealth", _ARMOUR.stealth_disadvantage),
        )

    def _numbers(self) -> tuple[Item, ...]:
        binder, editor = self._binder, self._editor
        self.maximum, maximum = self._override(
            "Maximum hit points", FIELDS.hp.maximum, health.maximum, editor.set_maximum
        )
        self.armour_class, armour_class = self._override(
            "Armour class", FIELDS.armour_class, lambda c: c.armour_class, editor.set_armour_class
        )
        return (
            heading("Numbers"),
            paragraph("These follow from the rest. Type over one to fix it.", theme.SMALL),
            row((maximum, 1), (armour_class, 1)),
            fields(
                binder.optional_number("Proficiency bonus", FIELDS.proficiency, start=2),
                binder.choice("Casting ability", FIELDS.casting_ability, _CASTING),
            ),
            Fold("Spell slots", self._slots),
            STRETCH,
        )

    def _override(
        self,
        name: str,
        cell: Cell[int | None],
        shown: Callable[[Character], int],
        typed: Callable[[int], object],
    ) -> tuple[NumberField, QWidget]:
        """The field, and the whole of it with its caption and its way back."""
        spin = self._binder.derived_number(name, cell, shown, typed)
        spin.setKeyboardTracking(False)
        reset = Button("", "again", tone="quiet", tip=f"Work out the {name.lower()} again")
        reset.clicked.connect(
            lambda: self._characters.set_field(f"the {name.lower()}", cell, None, typed=False)
        )
        holder = panel(under_caption(reset))
        whole = panel(row((field(spin), 1), holder, gap=2))
        self._binder.follow_field(cell, lambda value: holder.setVisible(value is not None))
        return spin, whole

    def _slots(self) -> QLayout:
        binder, slots = self._binder, FIELDS.slots
        levels = [
            binder.optional_number(f"Level {n} slots", slots.maximum[n]) for n in SPELL_LEVELS
        ]
        return column(
            *(fields(*levels[start : start + 3]) for start in range(0, len(levels), 3)),
            fields(
                binder.optional_number("Pact slots", slots.pact_maximum),
                binder.optional_number("Level of pact slots", slots.pact_level),
            ),
        )

    def _set_shield(self) -> None:
        if self.shield.isChecked():
            self._editor.wear_armour("Shield")
        else:
            self._characters.set_field("the shield", _ARMOUR.shield, 0, typed=False)

    def _show(self, character: Character) -> None:
        armour = character.stored.armour
        name = (armour.name.value or "Other armour") if armour.base.is_set else ""
        self.armour.setPlaceholderText(name)
        self.armour.setCurrentIndex(self._suits.index(name) if name in self._suits else -1)
        self.shield.setChecked(armour.shield.value > 0)
        self.facts.setText(_what_follows(character))


def _what_follows(character: Character) -> str:
    dice = " + ".join(f"{each.maximum}d{each.level}" for each in supplies.hit_dice(character))
    lines = [f"Level {character.level}, proficiency {character.proficiency:+}, hit dice {dice}"]
    if (attacks := classes.attacks_a_turn(character.classes)) > 1:
        lines.append(f"{attacks} attacks a turn")
    slots = supplies.slots(character)
    if usual := [f"{s.maximum} of level {s.level}" for s in slots if s.key != supplies.PACT]:
        unbroken = (each.replace(" ", "\N{NO-BREAK SPACE}") for each in usual)
        lines.append(f"Slots: {', '.join(unbroken)}")
    lines += [
        f"Pact slots: {s.maximum} of level {s.level}" for s in slots if s.key == supplies.PACT
    ]
    if slots:
        lines.append(f"Spell save DC {spell_save_dc(character)}")
    return "\n".join(lines)
