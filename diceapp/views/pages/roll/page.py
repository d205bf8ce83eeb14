"""The Roll page: a list of rolls, and their results."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from diceapp.core.clip import Clip
from diceapp.core.dice import formats
from diceapp.core.dice.roll import Roll
from diceapp.core.words import counted, shortened
from diceapp.models.roll_list import RollListModel
from diceapp.views.copying import CopyButton, CopyFormat
from diceapp.views.page import Page
from diceapp.views.pages.roll.form import DiceForm
from diceapp.views.widgets.basic import (
    STRETCH,
    Button,
    Problem,
    announce,
    card,
    heading,
    paragraph,
    row,
)
from diceapp.views.widgets.columns import Columns
from diceapp.views.widgets.list_editor import ListEditor, dropped_file
from diceapp.views.widgets.notices import Notice
from diceapp.views.widgets.result_list import ResultList

_FORMATS = (("lines", "Plain lines", formats.as_lines),)


class RollPage(Page):
    def __init__(self, model: RollListModel) -> None:
        super().__init__()
        self._model = model
        self.editor = ListEditor("List of rolls", model.accepts_paste)
        self.editor.setPlaceholderText("One roll a line, such as 2d6+3")
        self.problem = Problem()
        self.form = DiceForm()
        self.results = ResultList(model.results, "Press Roll, or Ctrl+Enter, to roll the list.")
        self.summary = paragraph(tone="")
        self.offer_copies(
            [CopyFormat(key, title, partial(self._clip, write)) for key, title, write in _FORMATS],
            remember=True,
        )
        self.set_content(Columns((self._list_card(), 2), (self._results_card(), 3)))
        self.setAcceptDrops(True)
        self.editor.show_text(model.text)
        self.editor.document().clearUndoRedoStacks()
        self._connect()
        self._show_problems()

    def first_field(self) -> QWidget:
        return self.editor

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_file(event.mimeData()):
            event.acceptProposedAction()

    def dragMoveEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event.mimeData()):
            self._model.open_file(path)

    def _list_card(self) -> QWidget:
        roll = self.add_main_command("&Roll the list", self._model.roll)
        open_list = self.add_command("&Open a list…", self._ask_for_file, "Ctrl+O")
        remove = self.add_command("Re&move the roll at the cursor", self._remove)
        clear = self.add_command("&Clear the list", self._clear)
        self.roll_button = Button("Roll", "roll", tone="accent").follow(roll)
        self.remove_button = Button("", "minus", tone="quiet").follow(remove)
        self.clear_button = Button("", "trash", tone="quiet").follow(clear)
        open_button = Button("", "open", tone="quiet").follow(open_list)
        tools = row(open_button, self.remove_button, self.clear_button, gap=0)
        return card(
            row(heading("Rolls"), STRETCH, tools),
            (self.editor, 1),
            self.problem,
            self.form,
            self.roll_button,
        )

    def _results_card(self) -> QWidget:
        self.copy_button = CopyButton(self.copier)
        self.results.setMinimumSize(20 * self.fontMetrics().height(), 200)
        return card(
            row(heading("Results"), STRETCH, self.copy_button), (self.results, 1), self.summary
        )

    def _connect(self) -> None:
        model = self._model
        self.editor.edited.connect(model.set_text)
        self.editor.file_dropped.connect(model.open_file)
        self.editor.cursorPositionChanged.connect(self._show_nearest_problem)
        self.form.added.connect(model.add_dice)
        self.results.selectionModel().selectionChanged.connect(self._show_summary)
        model.text_changed.connect(self.editor.show_text)
        model.listing_changed.connect(self._show_problems)
        model.refused.connect(self._on_refused)
        model.rolled.connect(self._on_rolled)

    def _show_problems(self) -> None:
        self.editor.mark(self._model.listing.problems)
        self._show_nearest_problem()

    def _show_nearest_problem(self) -> None:
        problems = self._model.listing.problems
        line, _ = self.editor.cursor_place()
        nearest = next((each for each in problems if each.line == line), None)
        others = f" (and {counted(len(problems) - 1, 'more bad line')})" * (len(problems) > 1)
        self.problem.set_problem(f"{nearest or problems[0]}{others}" if problems else "")

    def _on_refused(self, message: str) -> None:
        problems = self._model.listing.problems
        if problems and message == str(problems[0]):
            self.editor.go_to(problems[0])
            self.noticed.emit(Notice(f"Nothing was rolled: mend line {problems[0].line} first."))
        else:
            self.problem.set_problem(message)

    def _on_rolled(self) -> None:
        self._show_summary()
        totals = ", ".join(str(roll.total) for roll in self._model.results.rolls[:50])
        announce(self, f"Rolled {totals}")

    def _show_summary(self) -> None:
        selected = self.results.selected_rolls()
        if len(selected) > 1:
            total = shortened(f"{sum(roll.total for roll in selected):,}", 80)
            self.summary.setText(f"Sum of the {len(selected):,} selected: {total}")
        else:
            self.summary.setText(counted(len(self._model.results.rolls), "roll"))

    def _clip(self, write: Callable[[Sequence[Roll]], Clip]) -> Clip | None:
        rolls = self.results.selected_rolls() or self._model.results.rolls
        return write(rolls) if rolls else None

    def _remove(self) -> None:
        self._model.remove_at(*self.editor.cursor_place())

    def _clear(self) -> None:
        restore = partial(self._model.set_text, self._model.text)
        self._model.set_text("")
        self.noticed.emit(Notice("Cleared the list.", "Undo", restore))

    def _ask_for_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Open a list of rolls")
        if name:
            self._model.open_file(Path(name))
