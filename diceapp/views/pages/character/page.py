"""The Character page: make one, then play from its sheet."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from diceapp.core.character.actions import D20Mode
from diceapp.core.character.fields import FIELDS, Difference
from diceapp.models.character.importer import ImporterModel
from diceapp.models.character.play import PlayModel
from diceapp.models.character.score_maker import ScoreMakerModel
from diceapp.models.roll.saved_rolls import SavedRollsModel
from diceapp.models.shared.settings import Settings
from diceapp.views.commands import Command
from diceapp.views.copying import CopyButton
from diceapp.views.page import Page
from diceapp.views.pages.character.chooser import Chooser
from diceapp.views.pages.character.edit import EditView
from diceapp.views.pages.character.identity import Identity
from diceapp.views.pages.character.importing.ways_in import WaysIn
from diceapp.views.pages.character.maker import Maker
from diceapp.views.pages.character.play.view import PlayView
from diceapp.views.pages.character.ways_out import WaysOut
from diceapp.views.pages.character.worth import TurnWorthWindow
from diceapp.views.widgets.basic import Button, Problem, column, row
from diceapp.views.widgets.notices import Notice


class CharacterPage(Page):
    def __init__(
        self,
        play: PlayModel,
        maker: ScoreMakerModel,
        saved: SavedRollsModel,
        settings: Settings,
        importer: ImporterModel,
    ) -> None:
        super().__init__()
        self._play = play
        self._maker = maker
        self._characters = characters = play.characters
        self._is_editing = False
        self._ways_out = WaysOut(play, maker, self, lambda: self._view is self.sheet)
        self.offer_copies(self._ways_out.copy_formats())
        self.copy_button = CopyButton(self.copier)
        self.add_main_command("&Roll the scores, or the roll named", self._run_main_action)
        toggle = self.add_command("&Keep or change the scores", self._toggle_maker, "Ctrl+K")
        self._edit = self.add_command(
            "&Edit the sheet, or play from it", self._toggle_editing, "Ctrl+E"
        )
        self.edit_button = Button("Edit", "edit").follow(self._edit)
        self.edit_button.setCheckable(True)
        self._worth = self.add_command("What a turn is w&orth…", self._show_worth, "Ctrl+M")
        self.worth_button = Button("Turn odds").follow(self._worth)
        self.chooser = Chooser(characters)
        self.identity = Identity(play)
        self.problem = Problem()
        self.maker = Maker(maker, characters, settings)
        self._ways_in = WaysIn(importer, self, self.maker.paste_box)
        self.edit_view = EditView(play, Button("Scores", "edit", tone="quiet").follow(toggle))
        self.sheet = PlayView(play, saved, partial(self._set_editing, True))
        header = column(self._toolbar(), self.identity, self.problem, gap=6)
        self._views = (self.maker, self.edit_view, self.sheet)
        self.set_content(column(header, *((each, 1) for each in self._views)))
        self._add_commands()
        importer.scores_wanted.connect(self._take_scores)
        importer.imported.connect(self._show_imported)
        maker.text_passed_on.connect(importer.take_text)
        characters.changed.connect(self._on_changed)
        characters.refused.connect(self._show_refusal)
        play.refused.connect(self._show_refusal)
        self._refresh()

    def first_field(self) -> QWidget:
        return self._view.first_field()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.edit_view.builder.start()

    def notice_area(self) -> QWidget:
        """In play, a notice must not cover the result or its offers."""
        return self.sheet.actions_card if self._view is self.sheet else self

    @cached_property
    def worth_window(self) -> TurnWorthWindow:
        return TurnWorthWindow(self._play, self)

    @property
    def _view(self) -> Maker | EditView | PlayView:
        if self._is_making:
            return self.maker
        return self.edit_view if self._is_editing else self.sheet

    @property
    def _is_making(self) -> bool:
        return not self._characters.character.stored.scores_are_set.value

    def _toolbar(self) -> QBoxLayout:
        characters = self._characters
        new = self.add_command("&New character", self._new, "Ctrl+N")
        self._duplicate = self.add_command("Du&plicate", characters.duplicate)
        self._delete = self.add_command("&Delete", self._on_delete)
        load = self.add_command("&Import…", self._ways_in.choose_files, "Ctrl+O")
        export = self.add_command("E&xport as JSON…", self._ways_out.export, "Ctrl+S")
        pdf = self.add_command("Save a PD&F to print…", self._ways_out.save_pdf, "Ctrl+P")
        self.manage_menu = QMenu(self)
        self.manage_menu.addActions([self._duplicate, export, pdf, self._delete])
        manage = Button("Manage", tip="Duplicate, export, print or delete this character")
        manage.setMenu(self.manage_menu)
        return row(
            (self.chooser, 1),
            Button("New", "plus").follow(new),
            Button("Import").follow(load),
            manage,
            self.worth_button,
            self.edit_button,
            self.copy_button,
        )

    def _add_commands(self) -> None:
        self.add_command("Rena&me", self._rename, "F2")
        self.add_command("Paste a sheet or a stat &block", self._ways_in.paste, "Ctrl+V")
        self.add_command("Copy the s&heet", partial(self.copier.copy_as, "text"), "Ctrl+Shift+C")
        self._suit = self.add_command("Suit the scores to the &class", self._maker.suit_class)
        self.add_command("Level &up…", self._level_up)
        sheet, play = self.sheet, self._play
        in_play = (
            Command("Roll or cast b&y name", sheet.bar.finder.start, ["Ctrl+F"]),
            Command("Dama&ge or heal", sheet.vitals.start_typing, ["Ctrl+D"]),
            Command("Go to &what the result offers", sheet.result.focus_first_prompt, ["Ctrl+R"]),
            Command("Ad&vantage", partial(sheet.bar.toggle, D20Mode.ADVANTAGE), ["Alt+A"]),
            Command("Disadvantage", partial(sheet.bar.toggle, D20Mode.DISADVANTAGE), ["Alt+D"]),
            Command("The &target's armour class", sheet.bar.armour_class.setFocus, ["Alt+T"]),
            Command("&Short rest", play.take_short_rest),
            Command("&Long rest", play.take_long_rest),
        )
        self._with_scores = [
            self._edit,
            self._worth,
            self.add_command("Add an &attack", self._add_attack, "Ctrl+T"),
            self.add_command("Add an effect", self._add_effect, "Ctrl+B"),
            *(
                self.add_command(each.title, partial(self._in_play, each.run), *each.keys)
                for each in in_play
            ),
        ]

    def _in_play(self, run: Callable[[], object]) -> None:
        self._set_editing(False)
        run()

    def _add_attack(self) -> None:
        self._set_editing(True)
        self.edit_view.add_attack()

    def _add_effect(self) -> None:
        self._set_editing(True)
        self.edit_view.add_effect()

    def _show_worth(self) -> None:
        self._characters.input_wanted.emit()
        self.worth_window.present()

    def _rename(self) -> None:
        self._set_editing(not self._is_making)
        self.identity.start_renaming()

    def _level_up(self) -> None:
        self._set_editing(not self._is_making)
        self.identity.level_button.click()

    def _toggle_editing(self) -> None:
        self._set_editing(not self._is_editing)

    def _set_editing(self, is_editing: bool) -> None:
        if is_editing != self._is_editing:
            self._characters.input_wanted.emit()
            self._is_editing = is_editing
            self.problem.set_problem()
            self._refresh()

    def _show_refusal(self, cause: str) -> None:
        """In play it is shown with the result, so that nothing moves under the pointer."""
        problem = self.sheet.result.problem if self._view is self.sheet else self.problem
        problem.set_problem(cause)

    def _on_changed(self, difference: Difference) -> None:
        self.problem.set_problem()
        if difference.touches(FIELDS.scores_are_set):
            self._refresh()

    def _refresh(self) -> None:
        is_making = self._is_making
        view = self._view
        is_newly_shown = view.isHidden()
        for each in self._views:
            if each is not view:
                each.hide()
        view.show()
        self.identity.setVisible(view is not self.sheet)
        self.edit_button.setChecked(view is self.edit_view)
        self._suit.setEnabled(is_making)
        for action in self._with_scores:
            action.setEnabled(not is_making)
        for action in (self._duplicate, self._delete):
            action.setEnabled(bool(self._characters.key))
        self.chooser.show_current()
        if is_newly_shown and self.isVisible() and not self.chooser.hasFocus():
            self._focus_first_field()

    def _focus_first_field(self) -> None:
        if self._is_making:
            self.maker.start_entering()
        else:
            self.first_field().setFocus()

    def _new(self) -> None:
        self._is_editing = False
        self._characters.new()
        self._focus_first_field()

    def _run_main_action(self) -> None:
        if self._is_making:
            self.maker.run_main_action()
        elif self._is_editing:
            self._set_editing(False)
        else:
            self.sheet.bar.finder.run_chosen()

    def _toggle_maker(self) -> None:
        if self._is_making:
            self._maker.keep()
        else:
            self._maker.open()

    def _take_scores(self, text: str) -> None:
        self._maker.take_text(text)
        self.maker.start_entering()

    def _show_imported(self) -> None:
        self._maker.read_paste("")
        self._set_editing(False)

    def _on_delete(self) -> None:
        name = self._characters.character.name
        self.noticed.emit(Notice(f"Deleted {name}.", "Undo", self._characters.delete()))
