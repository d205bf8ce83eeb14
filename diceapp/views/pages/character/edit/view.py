"""The forms that make and change a character."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from diceapp.core.character.additions import Addition, Kind
from diceapp.core.character.fields import FIELDS
from diceapp.models.character.play import PlayModel
from diceapp.views import theme
from diceapp.views.keys import key_hint, shortcut
from diceapp.views.pages.character.edit.add_box import AddBox
from diceapp.views.pages.character.edit.attacks import AttackSection
from diceapp.views.pages.character.edit.basics import BasicsSection
from diceapp.views.pages.character.edit.effects import EffectSection
from diceapp.views.pages.character.edit.item_section import ItemSection
from diceapp.views.pages.character.edit.parts import FilledInSteps, Fold
from diceapp.views.pages.character.edit.resources import ResourceSection
from diceapp.views.pages.character.edit.skills import SkillSection
from diceapp.views.pages.character.edit.spells import SpellSection
from diceapp.views.pages.character.field_binder import FieldBinder
from diceapp.views.widgets.basic import STRETCH, Button, column, panel, row, take_what_is_left
from diceapp.views.widgets.columns import Columns
from diceapp.views.widgets.forms.segments import Segments
from diceapp.views.widgets.tab_order import follow_layout

_SECTIONS: dict[str, Callable[[PlayModel, QWidget], QWidget]] = {
    "Basics": BasicsSection,
    "Skills": SkillSection,
    "Attacks": AttackSection,
    "Spells": SpellSection,
    "Effects": EffectSection,
    "Resources": ResourceSection,
}
_TITLES = [*_SECTIONS, "Notes"]
_MILLISECONDS_BETWEEN_BUILDS = 60
_HOMES = {
    Kind.ARMOUR: "Basics",
    Kind.SKILL: "Skills",
    Kind.WEAPON: "Attacks",
    Kind.SPELL: "Spells",
    Kind.EFFECT: "Effects",
}


class EditView(QWidget):
    """It scrolls by itself. The page shows `Identity` above it, as it does above the scores.

    Its sections are slow to make, so `builder` makes them one by one between keys, before they are
    wanted. Each does no work while it is hidden.
    """

    def __init__(self, play: PlayModel, change_scores: Button) -> None:
        """`change_scores` is the button that opens the score maker."""
        super().__init__()
        self._play = play
        self._added_key = ""
        self.title = _TITLES[0]
        self.tabs = Segments(_TITLES)
        self.add_box = AddBox(play, self)
        self.browse_button = Button("", "chevron", tip="List what can be added here (Down)")
        binder = FieldBinder(play.characters, self)
        self.notes = binder.notes("Notes", FIELDS.notes, "Inventory, languages, grudges…")
        self.notes.hide()
        self._sections: dict[str, QWidget] = {"Notes": self.notes}
        self._unfinished: set[QWidget] = set()
        """The sections that may lack fields, and have no place yet in the order of Tab."""
        self._place = column(self.notes)
        self._body = panel(self._place)
        take_what_is_left(self._body, 10 * self.fontMetrics().height())
        tabs = panel(row(self.tabs, STRETCH, change_scores))
        adding = panel(row((self.add_box, 1), self.browse_button, gap=2))
        self.setLayout(column(Columns((tabs, 0), (adding, 1), gap=theme.GAP), (self._body, 1)))
        for number, (title, button) in enumerate(zip(_TITLES, self.tabs.buttons, strict=True), 1):
            keys = shortcut(f"Alt+{number}")
            button.setToolTip(f"{title} ({key_hint(keys)})")
            QShortcut(keys, self, partial(self._go_to, title))
        self.builder = QTimer(self, interval=_MILLISECONDS_BETWEEN_BUILDS)
        self.builder.timeout.connect(self._build_one_more)
        self._builds = self._building()
        self.tabs.chosen.connect(lambda index: self.show_section(_TITLES[index]))
        self.browse_button.clicked.connect(self.add_box.browse)
        self.add_box.added.connect(self._show_added)
        self.add_box.own_wanted.connect(lambda kind, name: self._add_by_hand(_HOMES[kind], name))
        play.editor.added.connect(self._note_added)

    def first_field(self) -> QWidget:
        return self.add_box

    def add_attack(self) -> None:
        """Add one by hand, and put the focus in its name. So does `add_effect`."""
        self._add_by_hand("Attacks")

    def add_effect(self) -> None:
        self._add_by_hand("Effects")

    def show_section(self, title: str) -> QWidget:
        self._choose(title)
        for other, section in self._sections.items():
            if other != title:
                section.hide()
        section = self._section(title)
        self._finish(section)
        section.show()
        return section

    def showEvent(self, event: QShowEvent) -> None:
        self.show_section(self.title)

    def _choose(self, title: str) -> None:
        self.title = title
        self.tabs.show_choice(_TITLES.index(title))
        self.add_box.matches.hide()
        self.add_box.preferred = next((k for k, home in _HOMES.items() if home == title), None)

    def _section(self, title: str) -> QWidget:
        if title not in self._sections:
            self._sections[title] = section = _SECTIONS[title](self._play, self._body)
            section.hide()
            self._place.addWidget(section)
            self._unfinished.add(section)
        return self._sections[title]

    def _finish(self, section: QWidget) -> None:
        if section in self._unfinished:
            self._unfinished.remove(section)
            if isinstance(section, FilledInSteps):
                list(section.steps)
            follow_layout(self)

    def _building(self) -> Iterator[None]:
        """Each step is short enough that a key which comes during it is not held up."""
        for title in _SECTIONS:
            section = self._section(title)
            yield
            if isinstance(section, FilledInSteps):
                yield from section.steps
            elif isinstance(section, ItemSection):
                yield from section.form_steps
            yield
            for fold in section.findChildren(Fold):
                fold.build()
                yield
            section.ensurePolished()
            self._finish(section)
            yield

    def _build_one_more(self) -> None:
        try:
            next(self._builds)
        except StopIteration:
            self.builder.stop()

    def _go_to(self, title: str) -> None:
        self.show_section(title)
        (self.notes if title == "Notes" else self.add_box).setFocus()

    def _add_by_hand(self, title: str, name: str = "") -> None:
        if isinstance(section := self.show_section(title), ItemSection):
            section.add(name)

    def _note_added(self, key: str) -> None:
        self._added_key = key

    def _show_added(self, addition: Addition) -> None:
        section = self._section(title := _HOMES[addition.kind])
        if isinstance(section, ItemSection):
            section.choose(self._added_key)
        self.show_section(title)
        if isinstance(section, SkillSection):
            box = section.proficient[f"skill.{addition.row.values['key']}"]
            section.area.ensureWidgetVisible(box)
