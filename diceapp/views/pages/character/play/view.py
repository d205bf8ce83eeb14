"""The sheet that the game is played from. It has no forms, only things to read and press."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QMargins, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from diceapp.core.character.fields import Difference
from diceapp.models.character.play import PlayModel
from diceapp.models.roll.saved_rolls import SavedRollsModel
from diceapp.views import theme
from diceapp.views.pages.character.play.actions import Attacks, Spells
from diceapp.views.pages.character.play.checks import Checks
from diceapp.views.pages.character.play.effects import Effects
from diceapp.views.pages.character.play.result import ResultTray
from diceapp.views.pages.character.play.roll_bar import RollBar
from diceapp.views.pages.character.play.scrolling import Scrolling
from diceapp.views.pages.character.play.supplies import Resources, Slots
from diceapp.views.pages.character.play.tile_group import TileGroup, laid_out_once
from diceapp.views.pages.character.play.vitals import Vitals
from diceapp.views.widgets.basic import STRETCH, card, column, panel, take_what_is_left
from diceapp.views.widgets.dice.saved_bar import SavedBar
from diceapp.views.widgets.tab_order import follow_layout

_CHECKS_LINES_WIDE = 17
_LEAST_LINES_OF_ACTIONS = 5
_LINES_OF_A_TALL_WINDOW = 36
_SECONDS_IN_ONE_EVENT = 0.005


class PlayView(QWidget):
    """While it is hidden it follows nothing, and it catches up when it is shown."""

    def __init__(
        self, play: PlayModel, saved: SavedRollsModel, start_editing: Callable[[], object]
    ) -> None:
        super().__init__()
        line = self.fontMetrics().height()
        self.vitals = Vitals(play)
        self.bar = RollBar(play, self)
        self.checks = Checks(play)
        self.attacks = Attacks(play, start_editing)
        self.effects = Effects(play)
        self.slots = Slots(play)
        self.resources = Resources(play)
        self.saved = SavedBar(saved, play.rolling)
        self.saved.setContentsMargins(self.slots.indent, 0, 0, 0)
        self.spells = Spells(play)
        self.result = ResultTray(play)
        sections = (self.attacks, self.effects, self.slots, self.resources, self.saved, self.spells)
        self._sections = column(*sections, STRETCH)
        self.area = Scrolling(self._sections)
        checks = card(Scrolling(column(self.checks)), margin=0)
        checks.setFixedWidth(round(_CHECKS_LINES_WIDE * line))
        self.actions_card = actions = card(self.area, margin=0)
        take_what_is_left(actions, _LEAST_LINES_OF_ACTIONS * line)
        # The result takes its height from below, so that no tile moves under the pointer.
        self._grid = QGridLayout()
        self._grid.setSpacing(theme.GAP)
        self._grid.setContentsMargins(QMargins())
        self._grid.addWidget(checks, 0, 0, 2, 1)
        self._grid.addLayout(column(self.bar, (actions, 1)), 0, 1)
        self._grid.addWidget(self.result, 1, 1)
        self._grid.setRowStretch(0, 1)
        self._checks_card, self._is_short = checks, False
        stage = panel(self._grid)
        take_what_is_left(stage, 3 * _LEAST_LINES_OF_ACTIONS * line)
        self.setLayout(column(self.vitals, (stage, 1)))
        self._steps: Iterator[None] = iter(())
        self._checks_are_due, self._way = False, play.way
        self._stepping = QTimer(self, singleShot=True, interval=0)
        self._stepping.timeout.connect(self._take_steps)
        self._ordering = QTimer(self, singleShot=True, interval=0)
        self._ordering.timeout.connect(self._order_tabs)
        for group in self.findChildren(TileGroup):
            group.grew.connect(self._ordering.start)
            group.pressed.connect(self.area.keep_in_sight)
        for field in (self.vitals.amount, self.bar.finder):
            field.textChanged.connect(self.area.let_go)
        self.spells.folded.connect(self._refresh)
        self.result.left.connect(self.bar.finder.setFocus)
        self.vitals.refused.connect(self.result.problem.set_problem)
        play.characters.changed.connect(self._on_changed)
        play.characters.switched.connect(self._on_switched)
        play.prompts_changed.connect(self._on_prompts_changed)
        play.odds_changed.connect(self._on_odds_changed)
        self._on_switched()

    def first_field(self) -> QWidget:
        return self.bar.finder

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self.result.refresh()
        self.result.show_prompts()

    @property
    def is_filling(self) -> bool:
        return self._stepping.isActive()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stepping.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a short window the result takes the whole width, and so fewer lines."""
        is_short = self.height() < _LINES_OF_A_TALL_WINDOW * self.fontMetrics().height()
        if is_short != self._is_short:
            self._is_short = is_short
            for each in (self._checks_card, self.result):
                self._grid.removeWidget(each)
            self._grid.addWidget(self._checks_card, 0, 0, 1 if is_short else 2, 1)
            self._grid.addWidget(self.result, 1, 0 if is_short else 1, 1, 2 if is_short else 1)

    def _order_tabs(self) -> None:
        if self.is_filling:
            self._ordering.start()
        else:
            follow_layout(self)

    def _on_changed(self, difference: Difference) -> None:
        if self.isVisible():
            self.result.problem.set_problem()
            self._refresh(with_checks=difference.affects_numbers)

    def _on_prompts_changed(self) -> None:
        if self.isVisible():
            self.result.show_prompts()
            self.bar.finder.find_again()

    def _on_odds_changed(self, keys: set[str]) -> None:
        if keys and self.isVisible():
            self._refresh()

    def _on_switched(self) -> None:
        """The tiles are not drawn until all have changed, so two characters are never mixed."""
        self.area.scroll_to_top()
        self.area.setUpdatesEnabled(False)

    def _refresh(self, *, with_checks: bool = True) -> None:
        self._checks_are_due |= with_checks
        self.vitals.refresh()
        parts = [self.attacks.refresh, self.slots.refresh, self.resources.refresh]
        if self.area.updatesEnabled():
            with laid_out_once(self._sections):
                self.effects.refresh()  # At once, so that a double click finds a chip switched.
        else:
            parts.append(self.effects.refresh)
        self._steps = self._refreshing(parts)
        self._stepping.start()

    def _refreshing(self, parts: list[Callable[[], None]]) -> Iterator[None]:
        for refresh in parts:
            refresh()
            yield
        if self._checks_are_due:
            self._checks_are_due = False
            self.checks.refresh()
            yield
        yield from self.spells.refreshing()

    def _take_steps(self) -> None:
        """A full sheet is refreshed over several events, so that keys are taken in between."""
        self._way.claim()
        deadline = time.perf_counter() + _SECONDS_IN_ONE_EVENT
        try:
            with laid_out_once(self._sections), laid_out_once(self.spells.lines):
                if any(time.perf_counter() >= deadline for _ in self._steps):
                    self._stepping.start()
        finally:
            if not self.is_filling:
                self.area.setUpdatesEnabled(True)
