"""Builds the store, the models and the window, and wires them. Nothing else does.

The pages after the first are imported as they are first shown, which keeps the start short.
"""

import sys
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from diceapp.core.text.patterns import compile_all
from diceapp.models.cascade import CascadeModel
from diceapp.models.character.characters import CharactersModel
from diceapp.models.history import HistoryModel
from diceapp.models.roll.quick_roll import QuickRollModel
from diceapp.models.roll.roll_list import RollListModel
from diceapp.models.roll.saved_rolls import SavedRollsModel
from diceapp.models.shared.fields import FieldsModel
from diceapp.models.shared.jobs import JobRunner
from diceapp.models.shared.list_text import ListTextModel
from diceapp.models.shared.roller import RollerModel
from diceapp.models.shared.settings import Settings
from diceapp.models.shared.undo import UndoModel
from diceapp.models.shell.launcher import LauncherModel
from diceapp.models.shell.storage_monitor import StorageMonitorModel
from diceapp.models.shell.transfer import TransferModel
from diceapp.models.shell.welcome import WelcomeModel
from diceapp.storage.queries import HISTORY
from diceapp.storage.store import Store
from diceapp.views.commands import Command, ShortcutForwarder
from diceapp.views.file_dialogs import LastFolder
from diceapp.views.page import Page
from diceapp.views.pages.roll.page import RollPage
from diceapp.views.shell.appearance import Appearance
from diceapp.views.shell.error_alerts import ErrorAlerts
from diceapp.views.shell.history_dock import HistoryDock
from diceapp.views.shell.main_window import MainWindow
from diceapp.views.shell.menus import Menus
from diceapp.views.shell.quick_bar import QuickBar
from diceapp.views.shell.state_recovery import StateRecovery
from diceapp.views.shell.storage_alerts import StorageAlerts
from diceapp.views.shell.transfer import TransferDialogs
from diceapp.views.shell.welcome import Welcome
from diceapp.views.widgets.notices import Notice

if TYPE_CHECKING:
    from diceapp.models.character.importer import ImporterModel
    from diceapp.models.odds.comparison import OddsModel
    from diceapp.models.roll.game import GameModel
    from diceapp.views.help.about import About
    from diceapp.views.help.guide import Guide
    from diceapp.views.help.keys import KeysSheet
    from diceapp.views.shell.saved_rolls import SavedRollsWindow


class Workbench:
    def __init__(
        self,
        application: QApplication,
        folder: Path,
        rng: Random,
        errors: ErrorAlerts | None = None,
        *,
        after_failure: bool = False,
    ) -> None:
        """`after_failure` sets the remembered state aside, in case it is what broke a start."""
        self.store, self.jobs = Store(folder), JobRunner()
        self._errors = errors or ErrorAlerts(folder, self.jobs)
        self.log_file, self.report_error = self._errors.log_file, self._errors.report
        try:
            self.fields = FieldsModel(self.store, self.jobs)
            self.settings = Settings(self.fields)
            self.welcome = WelcomeModel(self.store, self.settings, self.jobs)
            self._recovery = StateRecovery(self.settings, after_failure=after_failure)
            self._build_models(rng)
            self._build_window(application)
            if after_failure:
                self.window.set_wants_history(False)
        except Exception:
            self.jobs.close()
            self.store.close()
            self.jobs.deleteLater()
            raise

    @property
    def is_busy(self) -> bool:
        return self.jobs.is_busy

    @cached_property
    def guide(self) -> "Guide":
        from diceapp.views.help.guide import Guide

        guide = Guide(self.window)
        guide.example_chosen.connect(self._on_example_chosen)
        return guide

    @cached_property
    def keys_sheet(self) -> "KeysSheet":
        from diceapp.views.help.keys import KeysSheet

        return KeysSheet(self.window)

    @cached_property
    def about(self) -> "About":
        from diceapp.views.help.about import About

        return About(self.store.folder, self.window)

    @cached_property
    def saved_rolls_window(self) -> "SavedRollsWindow":
        from diceapp.views.shell.saved_rolls import SavedRollsWindow

        source = ListTextModel("", self.roller, self.jobs)
        return SavedRollsWindow(self.saved_rolls, self.characters, source, self.window)

    @cached_property
    def importer(self) -> "ImporterModel":
        from diceapp.models.character.importer import ImporterModel
        from diceapp.views.pages.character.importing.status import ImportStatus

        importer = ImporterModel(self.characters, self.jobs)
        self.import_status = ImportStatus(importer)
        self.window.add_strip(self.import_status)
        importer.page_wanted.connect(lambda: self.window.show_page("character"))
        importer.list_wanted.connect(self.window.open_list)
        return importer

    def close(self) -> None:
        self.window.blockSignals(True)
        self.jobs.close()
        self.storage_monitor.close()
        self.jobs.deleteLater()  # Every model is its child.

    def _build_models(self, rng: Random) -> None:
        store, jobs = self.store, self.jobs
        self.undo = UndoModel(self.fields)
        self.storage_monitor = StorageMonitorModel(store, self.fields, jobs)
        self.roller = roller = RollerModel(rng, store, jobs)
        self.characters = CharactersModel(self.undo, roller)
        self.saved_rolls = SavedRollsModel(self.undo, roller)
        self.history = HistoryModel(store, self.undo, roller, jobs)
        self.transfer = TransferModel(store, jobs)
        self.roll_list = RollListModel(roller, jobs)
        self.quick_roll = QuickRollModel(roller, jobs)
        self.cascade = CascadeModel(roller, store, jobs)
        self._odds: OddsModel | None = None  # It comes with its page.

    def _build_window(self, application: QApplication) -> None:
        self.appearance = Appearance(application, self.settings, self.jobs)
        page_entry = self._recovery.page_entry
        pages = [
            page_entry(
                "roll",
                "Roll",
                "Roll a list of dice, a book's table or your game's roll.",
                self._roll_page,
            ),
            page_entry(
                "character",
                "Character",
                "Roll six stats or import a D&D sheet, and play from it.",
                self._character_page,
            ),
            page_entry(
                "odds", "Odds", "See the exact chances of any rolls, side by side.", self._odds_page
            ),
            page_entry(
                "cascade",
                "Cascade",
                "Fire a chain of dice in which each roll sets the next.",
                self._cascade_page,
            ),
            page_entry(
                "pig",
                "Pig",
                "Roll on or hold? Play it, and learn the best moves.",
                self._pig_page,
            ),
        ]
        self.window = MainWindow(pages, QuickBar(self.quick_roll), HistoryDock(self.history))
        self._errors.show_in(self.window.banner)
        self._recovery.show_in(self.window.state_banner)
        self._alerts = StorageAlerts(self.storage_monitor, self.window.storage_banner)
        self._transfers = TransferDialogs(self.transfer, self.window)
        self._keys = ShortcutForwarder(self.window)
        application.focusChanged.connect(self._keys.on_focus_changed)
        application.focusChanged.connect(self.window.on_focus_changed)
        application.applicationStateChanged.connect(self.storage_monitor.on_state_changed)
        self._build_menus()
        self._wire()
        self._restore_window()
        self.storage_monitor.start()

    def _build_menus(self) -> None:
        self.menus = menus = Menus(self.window, self.undo)
        menus.add(menus.file, Command("&Saved rolls…", lambda: self.saved_rolls_window.present()))
        menus.add(menus.file, Command("&Export everything…", self._transfers.export_everything))
        menus.add(menus.file, Command("&Import everything…", self._transfers.import_everything))
        menus.add(menus.help, Command("&Welcome", self._show_welcome))
        menus.add(menus.help, Command("&Notation guide", lambda: self.guide.present(), ["F1"]))
        menus.add(
            menus.help,
            Command("&Keyboard shortcuts", lambda: self.keys_sheet.present(), ["Ctrl+/"]),
        )
        menus.add(menus.help, Command("&About diceapp", lambda: self.about.present()))
        self.appearance.add_to(menus.view)
        if sys.platform == "linux":
            launcher = LauncherModel(self.jobs)
            launcher.notified.connect(self._notify)
            menus.add_launcher(launcher)

    def _wire(self) -> None:
        for notified in (
            self.characters.notified,
            self.cascade.notified,
            self.history.notified,
            self.storage_monitor.notified,
            self.saved_rolls.refused,
            self.transfer.notified,
        ):
            notified.connect(self._notify)
        self.saved_rolls.show_character(self.characters.key)
        self.characters.switched.connect(
            lambda: self.saved_rolls.show_character(self.characters.key)
        )
        self.characters.duplicated.connect(self.saved_rolls.copy_between)
        self.undo.stepped.connect(lambda _, words: self._notify(words))
        for written in (self.roller.rolled, self.cascade.fired):
            written.connect(self.storage_monitor.check)
        self.storage_monitor.file_changed.connect(self.history.refresh)
        self.cascade.fired.connect(lambda: self.history.set_paused(True))
        self.cascade.revealed.connect(lambda: self.history.set_paused(False))
        self.fields.changed.connect(self._on_fields_changed)
        self.transfer.imported.connect(self.storage_monitor.look_for_changes)
        self.transfer.imported.connect(self.welcome.dismiss)
        self.roll_list.results.modelReset.connect(self.welcome.dismiss)
        self.history.export_wanted.connect(self.transfer.export_history)
        self._alerts.export_wanted.connect(self._transfers.export_everything)
        self.history.cascade_wanted.connect(self._fire_cascade)
        self.window.drops.dropped.connect(self._on_files_dropped)

    def _restore_window(self) -> None:
        window, keep, quick = self.window, self.settings.keep, self.quick_roll
        self._keep_text("roll.text", self.roll_list.source)
        keep(
            "quick.entries", lambda: "\n".join(quick.entries), quick.restore_entries, quick.accepted
        )
        keep("window.placement", window.placement, window.restore_placement, window.placed)
        toggled = window.history_action.triggered
        keep("window.history", lambda: window.wants_history, window.set_wants_history, toggled)
        last = LastFolder(window)
        keep("files.folder", lambda: last.name, last.set_name, last.changed)
        key = self.settings.get("window.page", "")
        window.show_page(key if key in window.entries else window.current_key)
        window.page_shown.connect(lambda: self.settings.set("window.page", window.current_key))

    def _keep_text(self, key: str, source: ListTextModel) -> None:
        self.settings.keep(key, lambda: source.text, source.set_text, source.text_changed)

    def _keep_copy_format(self, key: str, page: Page) -> None:
        copier = page.copier
        self.settings.keep(key, lambda: copier.current, copier.choose, copier.format_changed)

    def _roll_page(self) -> Page:
        page = RollPage(self.roll_list, self.saved_rolls, lambda: self.guide.present(), self._game)
        page.list_saved.connect(lambda key: self.saved_rolls_window.present(key))
        page.odds_wanted.connect(self._open_in_odds)
        self._keep_copy_format("roll.copy", page)
        self.settings.keep(
            "roll.shows_game", lambda: page.shows_game, page.set_shows_game, page.game_shown_changed
        )
        self.welcome.changed.connect(lambda: self._place_welcome(page))
        if self.welcome.is_shown:
            self._place_welcome(page)
        return page

    def _place_welcome(self, page: RollPage) -> None:
        view = page.findChild(Welcome)
        if view is None:
            view = Welcome(self.window.entries.values())
            view.page_chosen.connect(self.window.show_page)
            view.buttons["roll"].clicked.connect(page.roll_button.clicked)
            view.dismissed.connect(self.window.focus_page)
            view.dismissed.connect(self.welcome.dismiss)
        page.results.give_way_to(view, self.welcome.is_shown)

    def _game(self) -> "GameModel":
        from diceapp.models.roll.game import GameModel

        game = GameModel(self.roller, self.roll_list.rolling, self.jobs)
        self.settings.keep("roll.game", lambda: game.text, game.restore, game.changed)
        return game

    def _character_page(self) -> Page:
        from diceapp.models.character.play import PlayModel
        from diceapp.models.character.score_maker import ScoreMakerModel
        from diceapp.views.pages.character.page import CharacterPage

        play = PlayModel(self.characters, self.roller, self.jobs)
        play.odds_wanted.connect(self._open_in_odds)
        maker = ScoreMakerModel(self.characters, self.roller, self.jobs)
        page = CharacterPage(play, maker, self.saved_rolls, self.settings, self.importer)
        self.jobs.lane().run(compile_all, lambda _: None)  # A sheet reads much notation at once.
        return page

    def _odds_page(self) -> Page:
        from diceapp.models.odds.comparison import OddsModel
        from diceapp.views.pages.odds.page import OddsPage

        model = self._odds = OddsModel(self.roller, self.jobs)
        self._keep_text("odds.text", model.source)
        self.settings.keep(
            "odds.target", lambda: model.chosen_target, model.set_target, model.view_changed
        )
        return OddsPage(model)

    def _cascade_page(self) -> Page:
        from diceapp.views.pages.cascade.page import CascadePage

        page = CascadePage(self.cascade)
        self._keep_copy_format("cascade.copy", page)
        return page

    def _pig_page(self) -> Page:
        from diceapp.models.pig.advisor import PigAdvisorModel
        from diceapp.models.pig.game import PigGameModel
        from diceapp.models.pig.record import PigRecordModel
        from diceapp.models.pig.solver import SolutionCache
        from diceapp.models.pig.turn import PigTurnModel
        from diceapp.views.pages.pig.page import PigPage

        solutions = SolutionCache()
        model = PigTurnModel(solutions, self.jobs)
        self.settings.keep("pig.sides", lambda: model.turn.sides, model.set_sides, model.changed)
        self.settings.keep("pig.hold", lambda: model.turn.hold, model.set_hold, model.changed)
        self.settings.keep("pig.goal", lambda: model.goal, model.set_goal, model.changed)
        game = PigGameModel(solutions, self.roller, self.settings, self.jobs)
        record = PigRecordModel(solutions, self.undo, self.jobs)
        game.ended.connect(record.add)
        return PigPage(model, PigAdvisorModel(solutions, self.jobs), game, record, self.settings)

    def _on_fields_changed(self, owner: str) -> None:
        self._recovery.catch_up()
        if owner == HISTORY:  # It was cleared, or brought back.
            self.cascade.look_up_record()

    def _notify(self, message: str) -> None:
        self.window.toast.show_notice(Notice(message))

    def _on_files_dropped(self, paths: list[Path]) -> None:
        has_list = self.window.current_page.open_list is not None
        self.importer.open_files(paths, prefers_list=has_list and len(paths) == 1)

    def _show_welcome(self) -> None:
        self.window.show_page("roll")
        self.welcome.show()

    def _fire_cascade(self) -> None:
        self.window.show_page("cascade")
        self.cascade.fire()

    def _open_in_odds(self, line: str) -> None:
        self.window.show_page("odds")
        self.window.activateWindow()
        if self._odds:
            self._odds.add_roll(line)

    def _on_example_chosen(self, example: str) -> None:
        self.window.show_page("roll")
        self.roll_list.source.add_line(example)
