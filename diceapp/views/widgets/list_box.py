"""A list's text box tied to its model, with the cause of a bad line beneath it."""

from collections.abc import Sequence

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from diceapp.core.errors import NotationError
from diceapp.core.words import counted
from diceapp.models.list_text import ListTextModel
from diceapp.views.widgets.basic import Problem, column
from diceapp.views.widgets.list_editor import ListEditor


class ListBox(QWidget):
    def __init__(self, name: str, hint: str, model: ListTextModel) -> None:
        super().__init__()
        self.editor = ListEditor(name)
        self.problem = Problem()
        self._problems: Sequence[NotationError] = ()
        self.setLayout(column((self.editor, 1), self.problem))
        self.editor.setPlaceholderText(hint)
        self.editor.setPlainText(model.text)
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self.editor.edited.connect(model.set_text)
        self.editor.file_dropped.connect(model.open_file)
        self.editor.cursorPositionChanged.connect(self._show_nearest_problem)
        model.text_changed.connect(self.editor.show_text)
        self.editor.paste_refused.connect(self.problem.set_problem)
        model.refused.connect(self.problem.set_problem)

    def show_problems(self, problems: Sequence[NotationError]) -> None:
        self._problems = problems
        self.editor.mark(problems)
        self._show_nearest_problem()

    def _show_nearest_problem(self) -> None:
        problems = self._problems
        line, _ = self.editor.cursor_place()
        nearest = next((each for each in problems if each.line == line), None)
        others = f" (and {counted(len(problems) - 1, 'more bad line')})" * (len(problems) > 1)
        self.problem.set_problem(f"{nearest or problems[0]}{others}" if problems else "")
