"""The Pig page."""

from PySide6.QtWidgets import QWidget

from diceapp.models.pig_turn import PigTurnModel
from diceapp.views.copying import CopyButton, CopyFormat
from diceapp.views.page import Page
from diceapp.views.pages.pig.calculator import Calculator
from diceapp.views.widgets.basic import STRETCH, heading, row
from diceapp.views.widgets.notices import Notice


class PigPage(Page):
    def __init__(self, turn: PigTurnModel) -> None:
        super().__init__()
        self.calculator = Calculator(turn)
        self.add_main_command("&Work it out", self._work_out)
        self.offer_copies([CopyFormat("line", "One line", self.calculator.clip)])
        self.copy_button = CopyButton(self.copier)
        self.set_content(
            row(heading("A turn of Pig"), STRETCH, self.copy_button), (self.calculator, 1)
        )

    def first_field(self) -> QWidget:
        return self.calculator.sides

    def _work_out(self) -> None:
        self.calculator.commit()
        self.noticed.emit(Notice(self.calculator.clip().text))
