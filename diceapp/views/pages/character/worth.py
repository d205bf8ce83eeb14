"""What a turn is worth: each action's mean, an effect on and off, and the rounds that it takes."""

from PySide6.QtCore import QMargins, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from diceapp.core.character.actions import D20Mode
from diceapp.core.character.effects import effect_title
from diceapp.core.character.fields import MOST_HIT_POINTS
from diceapp.core.character.worth import ActionMean
from diceapp.core.character.writing.worth import comparison_text, rounds_text
from diceapp.core.odds.reports.wording import decimal_text
from diceapp.models.character.play import PlayModel
from diceapp.models.character.worth import Study
from diceapp.views import theme
from diceapp.views.commands import Command
from diceapp.views.copying import copy_to_clipboard
from diceapp.views.pages.character import worth_plots
from diceapp.views.widgets.basic import (
    STRETCH,
    Button,
    Problem,
    announce,
    card,
    column,
    heading,
    label,
    paragraph,
    row,
)
from diceapp.views.widgets.charts.chart import Chart
from diceapp.views.widgets.forms.fields import Choice, NumberField
from diceapp.views.widgets.notices import DialogWithToast
from diceapp.views.widgets.tab_order import follow_layout

_TITLE = "What a turn is worth"
_FIRST_ARMOUR_CLASS, _FIRST_HIT_POINTS = 15, 50
_CARD_MARGIN = 10


class MeansTable(QTableWidget):
    """A row for each action. One is always chosen, unless there are none."""

    def __init__(self) -> None:
        super().__init__(0, 2)
        self._keys: list[str] = []
        self.setAccessibleName("Mean damage of each action")
        self.setHorizontalHeaderLabels(["Action", "Mean"])
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(self.fontMetrics().height() + 10)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(1, 4 * self.fontMetrics().height())
        header.sectionResized.connect(self.resizeRowsToContents)
        for number in range(2):
            if title := self.horizontalHeaderItem(number):
                title.setTextAlignment(_alignment(number))

    @property
    def key(self) -> str:
        return self._keys[self.currentRow()] if 0 <= self.currentRow() < len(self._keys) else ""

    def show_means(self, means: list[ActionMean], chosen: str) -> None:
        """It gives no signal."""
        self._keys = [each.key for each in means]
        self.blockSignals(True)
        self.setRowCount(len(means))
        for number, each in enumerate(means):
            mean = "none" if each.mean is None else decimal_text(each.mean)
            for place, text in enumerate((each.name, mean)):
                item = QTableWidgetItem(text)
                item.setTextAlignment(_alignment(place))
                self.setItem(number, place, item)
        self.resizeRowsToContents()
        self.setCurrentCell(self._keys.index(chosen) if chosen in self._keys else 0, 0)
        self.blockSignals(False)


class TurnWorth(QWidget):
    """It follows the sheet from `start` to `stop`, and costs nothing otherwise."""

    noticed = Signal(object)

    def __init__(self, play: PlayModel) -> None:
        super().__init__()
        self._play, self._worth = play, play.worth
        self._action = ""
        self._is_following = False
        self._effects: dict[str, str] = {}
        self.armour_class = NumberField(0, 99, _FIRST_ARMOUR_CLASS, "Armour class")
        self.hit_points = NumberField(1, MOST_HIT_POINTS, _FIRST_HIT_POINTS, "Hit points to deal")
        self.table = MeansTable()
        self.effect = Choice("Effect to compare on and off", [])
        self.by_armour = Chart("Mean damage by armour class", lines=7)
        self.by_round = Chart("Chance by each round", lines=6)
        self.comparison, self.rounds = paragraph(tone="accent"), paragraph(tone="accent")
        self.terms, self.problem = paragraph(scale=theme.SMALL), Problem()
        copy = Command("Copy the numbers", self.copy, ["Ctrl+C"]).action(self)
        self.addAction(copy)
        self.copy_button = Button("Copy", "copy").follow(copy)
        self.odds_button = Button("Open in Odds", "odds", tip="Add this action to the Odds page")
        self._lay_out()
        self.table.currentCellChanged.connect(self._on_action_chosen)
        self.armour_class.valueChanged.connect(self._ask)
        self.hit_points.valueChanged.connect(self._ask)
        self.effect.activated.connect(self._ask)
        self.by_armour.chosen.connect(self._on_armour_class_chosen)
        self.odds_button.clicked.connect(self._open_in_odds)
        self._worth.means_changed.connect(self._show_means)
        self._worth.findings_changed.connect(self._show_findings)
        self._worth.target_changed.connect(self._take_target)
        self._worth.refused.connect(self.problem.set_problem)
        play.characters.changed.connect(self._list_effects)
        play.mode_changed.connect(self._show_terms)
        self._take_target()
        self._show_findings()

    def copy(self) -> None:
        worth = self._worth
        clip = worth_plots.as_table(worth.means, worth.means_against, worth.findings)
        self.noticed.emit(copy_to_clipboard(clip))

    def start(self) -> None:
        self._is_following = True
        self._list_effects()
        self._ask()

    def stop(self) -> None:
        self._is_following = False
        self._worth.study(None)

    def _lay_out(self) -> None:
        line = self.fontMetrics().height()
        for field in (self.armour_class, self.hit_points):
            field.setFixedWidth(5 * line)
        self.effect.setMinimumWidth(10 * line)
        target = row(heading("Armour class"), STRETCH, self.armour_class)
        tools = row((self.odds_button, 1), self.copy_button)
        actions = card(target, (self.table, 1), self.terms, tools, margin=_CARD_MARGIN)
        actions.setFixedWidth(max(16 * line, actions.minimumSizeHint().width()))
        compare = label("Compare", tone="muted")
        armour = row(heading("Mean by armour class"), STRETCH, compare, (self.effect, 4))
        rounds = row(
            heading("Chance by each round"),
            STRETCH,
            label("Hit points to deal", tone="muted"),
            self.hit_points,
        )
        charts = column(
            self.problem,
            (card(armour, self.comparison, (self.by_armour, 1), gap=4, margin=_CARD_MARGIN), 4),
            (card(rounds, self.rounds, (self.by_round, 1), gap=4, margin=_CARD_MARGIN), 3),
        )
        self.setLayout(row(actions, (charts, 1)))

    def _ask(self) -> None:
        if self._is_following:
            self.problem.set_problem()
            numbers = self.hit_points.value(), self.armour_class.value()
            self._worth.study(Study(self._action, self.effect.currentData() or "", *numbers))

    def _take_target(self) -> None:
        if self._play.armour_class is not None:
            self.armour_class.setValue(self._play.armour_class)

    def _list_effects(self) -> None:
        if not self._is_following:
            return
        stored = self._play.characters.character.stored.effects
        effects = {"": "No effect"} | {each.key: effect_title(each) for each in stored}
        if effects != self._effects:
            self._effects, chosen = effects, self.effect.currentData()
            self.effect.clear()
            for key, name in effects.items():
                self.effect.addItem(name, key)
            self.effect.setCurrentIndex(max(0, self.effect.findData(chosen)))

    def _show_means(self) -> None:
        if not self._is_following:
            return
        means = self._worth.means
        self.table.show_means(means, self._action)
        self.by_armour.empty_message = (
            "" if means else "Add a weapon, or a spell that deals damage."
        )
        self.by_armour.update()
        if self.table.key != self._action:
            self._on_action_chosen()

    def _show_findings(self) -> None:
        findings = self._worth.findings
        self.by_armour.show_plot(worth_plots.armour_plot(findings) if findings else None)
        self.by_round.show_plot(worth_plots.rounds_plot(findings) if findings else None)
        self.odds_button.setEnabled(findings is not None)
        comparison = rounds = ""
        if findings:
            self.problem.set_problem()
            if findings.effect_name:
                comparison = comparison_text(findings.effect_name, findings.by_armour_class)
            if findings.by_round:
                rounds = rounds_text(findings.study.hit_points, findings.by_round)
            announce(self, f"{findings.action_name}. {comparison} {rounds}")
        for sentence, text in ((self.comparison, comparison), (self.rounds, rounds)):
            sentence.setText(text)
            sentence.setVisible(bool(text))
        self._show_terms()

    def _show_terms(self) -> None:
        """What the figures take for granted."""
        mode = self._play.d20_mode
        terms = ["Misses and the effects that are on count. For a smite, use Compare."]
        if mode is not D20Mode.PLAIN:
            terms.append(f"Attacks have {mode.lower()}.")
        self.terms.setText(" ".join(terms))

    def _on_action_chosen(self) -> None:
        self._action = self.table.key
        self._ask()

    def _on_armour_class_chosen(self, slot: int) -> None:
        if plot := self.by_armour.plot:
            self.armour_class.setValue(plot.first_number + slot)

    def _open_in_odds(self) -> None:
        if self._action in self._play.actions:
            self._play.open_in_odds(self._action, self.armour_class.value())


class TurnWorthWindow(DialogWithToast):
    """It is not modal, so that the sheet's switches can be tried while it is open."""

    def __init__(self, play: PlayModel, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_TITLE)
        self.panel = TurnWorth(play)
        layout = column(self.panel)
        layout.setContentsMargins(QMargins() + theme.PADDING)
        self.setLayout(layout)
        for button in self.findChildren(Button):
            button.setAutoDefault(False)  # Enter in a number field must not press one.
        line, room = self.fontMetrics().height(), parent.window().size()
        self.resize(min(54 * line, room.width()), min(34 * line, room.height()))
        follow_layout(self)
        self.panel.noticed.connect(self.toast.show_notice)
        play.odds_wanted.connect(self.close)
        # Not in a hide event, which also comes while the window is being destroyed.
        self.finished.connect(self.panel.stop)

    def present(self) -> None:
        self.panel.start()
        self.show()
        self.raise_()
        self.activateWindow()
        self.panel.table.setFocus()


def _alignment(column_number: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column_number else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter
