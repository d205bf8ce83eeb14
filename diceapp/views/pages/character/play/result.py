"""The last result, whole, with what changed and what can follow from it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from diceapp.core.character.actions import ActionKind
from diceapp.models.character import options
from diceapp.models.character.options import Option
from diceapp.models.character.play import PlayModel
from diceapp.views import theme
from diceapp.views.keys import key_hint
from diceapp.views.pages.character.play.faces import (
    Entry,
    Face,
    Look,
    Size,
    Words,
    plain_face,
    spoken,
)
from diceapp.views.pages.character.play.result_rows import ResultRows
from diceapp.views.pages.character.play.tile import Tile
from diceapp.views.pages.character.play.tile_group import TileGroup, laid_out_once
from diceapp.views.widgets.basic import (
    STRETCH,
    Problem,
    announce,
    card,
    column,
    panel,
    paragraph,
    row,
)

_HINT = (
    f"Click anything to roll it. With {key_hint('Shift')} it has advantage,"
    f" and with {key_hint('Ctrl')} disadvantage."
)


class ResultTray(QWidget):
    left = Signal()
    """The prompt that had the focus has gone. A second Enter must not spend what comes next."""

    def __init__(self, play: PlayModel) -> None:
        super().__init__()
        self._play = play
        self.verdict = paragraph(scale=theme.HEADING, tone="accent")
        self.verdict.setFont(theme.font(theme.HEADING, bold=True))
        self.dice = ResultRows(play.last)
        self.change = paragraph(tone="gold")
        undo = plain_face("Undo", f"Take this change back ({key_hint('Ctrl+Z')})")
        self.undo = Tile(Entry("", undo, lambda _: self._undo()), padding=2)
        self._change_row = panel(row((self.change, 1), column(self.undo, STRETCH, gap=0)))
        self.earlier = paragraph(scale=theme.SMALL)
        self.earlier.setContentsMargins(0, 4, 0, 0)
        self.hint = paragraph(_HINT)
        self.problem = Problem()
        self.prompts = TileGroup(padding=5)
        self._story = column(self.earlier, (self.dice, 1), self.verdict, self._change_row, gap=4)
        for part in (self.hint, self.problem, self.prompts):
            self._story.addWidget(part)
        self.setLayout(column(card(self._story, margin=8)))
        self.dice.picks_changed.connect(self.show_prompts)
        play.rolled.connect(self._on_rolled)
        play.characters.happened.connect(lambda sentence: announce(self, sentence))

    def refresh(self) -> None:
        last = self._play.last
        self.dice.setVisible(bool(last.results.rolls))
        self.dice.refresh()
        self._show_story()

    def focus_first_prompt(self) -> None:
        """Without any, the dice get the focus, so that one can be picked."""
        if self.prompts.tiles or self.dice.isVisible():
            next(iter(self.prompts.tiles.values()), self.dice).setFocus()

    def _on_rolled(self) -> None:
        self.problem.set_problem()
        self.refresh()
        if self._play.results.rolls:
            announce(self, f"{self._play.last.title}: {self._play.last.text}")

    def show_prompts(self) -> None:
        with laid_out_once(self._story):
            self._show_prompts()

    def _show_prompts(self) -> None:
        play = self._play
        self._show_story()
        self.hint.setVisible(not (play.last.change or play.results.rolls))
        entries = [_entry(each, Look.PROMPT) for each in options.prompts(play)]
        entries += [_entry(each, Look.PLAIN) for each in options.rerolls(play, self.dice.picks)]
        keys = {each.key for each in entries}
        if any(tile.hasFocus() and key not in keys for key, tile in self.prompts.tiles.items()):
            self.left.emit()
        self.prompts.show_entries(entries)
        self.prompts.setVisible(bool(entries))

    def _show_story(self) -> None:
        """A change follows the roll that it belongs to. Any other stands above the older roll."""
        last = self._play.last
        is_apart = last.is_change_newer and bool(last.results.rolls)
        is_save = last.action is not None and last.action.kind is ActionKind.SAVE
        verdict = "" if is_save else last.verdict  # A save's own row has it.
        self.verdict.setText(verdict)
        self.verdict.setVisible(bool(verdict) and not is_apart)
        self.earlier.setText(f"Earlier roll: {verdict}" if verdict else "Earlier roll")
        self.earlier.setVisible(is_apart)
        self.change.setText(last.change)
        self.undo.setVisible(bool(last.change) and self._play.characters.can_undo_event)
        self._change_row.setVisible(bool(last.change))
        if is_apart != (self._story.indexOf(self._change_row) == 0):
            self._story.removeWidget(self._change_row)
            self._story.insertWidget(
                0 if is_apart else self._story.indexOf(self.hint), self._change_row
            )

    def _undo(self) -> None:
        if self.undo.hasFocus():
            self.left.emit()
        self._play.characters.undo_event()


def _entry(option: Option, look: Look) -> Entry:
    words = Words(option.title, Size.BOLD), Words(option.detail, Size.SMALL, "muted")
    name = spoken(option.title, option.detail)
    face = Face(name, words, look=look, has_arrow=bool(option.others))
    return Entry(option.title, face, lambda _: option.run(), lambda: option.others)
