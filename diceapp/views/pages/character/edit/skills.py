"""Proficiency in saves and skills, with expertise, half proficiency and adjustments."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QWidget

from diceapp.core.character.fields import FIELDS
from diceapp.core.character.records import Cell
from diceapp.core.character.sheet import Character
from diceapp.core.character.srd.rules import ABILITIES, SKILLS
from diceapp.core.character.writing.scores import signed
from diceapp.models.character.play import PlayModel
from diceapp.views import theme
from diceapp.views.pages.character.edit.parts import FilledInSteps, ScrollingArea
from diceapp.views.pages.character.field_binder import FormBinder
from diceapp.views.widgets.basic import STRETCH, card, column, heading, label, row
from diceapp.views.widgets.columns import Columns

_CENTRED = Qt.AlignmentFlag.AlignCenter


class SkillSection(FilledInSteps):
    def __init__(self, play: PlayModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._editor = play.editor
        self._binder = FormBinder(play.characters, self)
        self.proficient: dict[str, QCheckBox] = {}
        self._expert: dict[str, QCheckBox] = {}
        self.bonuses: dict[str, QLabel] = {}
        self.all_half = QCheckBox("Half proficiency in all")
        self.all_half.setToolTip("As by Jack of All Trades")
        self.all_half.clicked.connect(
            lambda: self._editor.set_half_proficiency_in_all(self.all_half.isChecked())
        )
        halves = [_grid("Proficient", "", "Expert", "Half", "Adjust") for _ in range(2)]
        others = _grid("Proficient", "", "Half", "Adjust")
        title = row(heading("Skills"), STRETCH, self.all_half)
        both = row(*((half, 1) for half in halves), gap=2 * theme.PADDING)
        skills = card(title, both, STRETCH, gap=2)
        saves = card(heading("Saves and initiative"), others, STRETCH, gap=2)
        self.area = ScrollingArea(self)
        self.area.content.setLayout(column(Columns((skills, 5), (saves, 2), gap=theme.GAP)))
        self.setLayout(column(self.area))
        self._halves, self._others = halves, others

    def filling(self) -> Iterator[None]:
        """The layouts are already in place, for the reason that `ScrollingArea` gives."""
        keys, middle = list(SKILLS), len(SKILLS) // 2
        for grid, half in zip(self._halves, (keys[:middle], keys[middle:]), strict=True):
            self._add_skills(grid, half)
            yield
        self._add_saves(self._others)
        self._binder.follow_numbers(self._show)

    def _add_skills(self, grid: QGridLayout, keys: list[str]) -> None:
        for place, skill in enumerate(keys, 1):
            key, name = f"skill.{skill}", SKILLS[skill].name
            self._add_training(grid, place, key, name, name)
            self._expert[key] = self._training_box(key, "", f"Expertise in {name}", 2)
            grid.addWidget(self._expert[key], place, 2, _CENTRED)
            grid.addWidget(self._half(skill, name), place, 3, _CENTRED)
            grid.addWidget(self._adjustment(name, FIELDS.skill_adjustment[skill]), place, 4)

    def _add_saves(self, grid: QGridLayout) -> None:
        for place, (ability, name) in enumerate(ABILITIES.items(), 1):
            self._add_training(grid, place, f"save.{ability}", name, f"{name} saves")
            cell = FIELDS.save_adjustment[ability]
            grid.addWidget(self._adjustment(f"{name} saves", cell), place, 3)
        last = len(ABILITIES) + 1
        self.bonuses["initiative"] = label(tone="accent", bold=True)
        grid.addWidget(label("Initiative"), last, 0)
        grid.addWidget(self.bonuses["initiative"], last, 1, _CENTRED)
        grid.addWidget(self._half("initiative", "Initiative"), last, 2, _CENTRED)
        cell = FIELDS.skill_adjustment["initiative"]
        grid.addWidget(self._adjustment("Initiative", cell), last, 3)

    def _add_training(self, grid: QGridLayout, place: int, key: str, title: str, name: str) -> None:
        self.proficient[key] = self._training_box(key, title, f"Proficiency in {name}", 1)
        self.bonuses[key] = label(tone="accent", bold=True)
        grid.addWidget(self.proficient[key], place, 0)
        grid.addWidget(self.bonuses[key], place, 1, _CENTRED)

    def _training_box(self, key: str, title: str, name: str, training: int) -> QCheckBox:
        box = QCheckBox(title)
        box.setAccessibleName(name)
        box.clicked.connect(
            lambda: self._editor.set_training(key, training if box.isChecked() else training - 1)
        )
        return box

    def _half(self, key: str, name: str) -> QCheckBox:
        return self._binder.switch("", FIELDS.half_proficiency[key], f"Half proficiency in {name}")

    def _adjustment(self, name: str, cell: Cell[int]) -> QWidget:
        return self._binder.number(f"Adjustment to {name}", cell)

    def _show(self, character: Character) -> None:
        for boxes, least in ((self.proficient, 1), (self._expert, 2)):
            for key, box in boxes.items():
                box.setChecked(character.training(key) >= least)
        bonuses = {f"skill.{skill}": character.skill_bonus(skill) for skill in SKILLS}
        bonuses |= {f"save.{ability}": character.save_bonus(ability) for ability in ABILITIES}
        for key, bonus in (bonuses | {"initiative": character.initiative}).items():
            self.bonuses[key].setText(signed(bonus))
        self.all_half.setChecked(all(character.stored.half_proficiency[s].value for s in SKILLS))


def _grid(*captions: str) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(theme.GAP)
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(0, 1)
    for place, caption in enumerate(captions):
        grid.addWidget(label(caption, theme.SMALL, tone="muted"), 0, place)
    return grid
