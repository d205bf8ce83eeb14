"""The window in which saved rolls are named, edited, ordered and deleted."""

from functools import partial

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from diceapp.core.character.fields import NAME_LENGTH
from diceapp.models.character.characters import CharactersModel
from diceapp.models.roll.saved_rolls import SavedRoll, SavedRollsModel
from diceapp.models.shared.cursor_roll import CursorRollModel
from diceapp.models.shared.list_text import ListTextModel
from diceapp.views import theme
from diceapp.views.widgets.basic import STRETCH, Button, Tool, captioned, column, panel, row
from diceapp.views.widgets.forms.fields import Choice, show_text
from diceapp.views.widgets.forms.knob_panel import KnobPanel
from diceapp.views.widgets.forms.list_box import ListBox
from diceapp.views.widgets.notices import DialogWithToast, Notice
from diceapp.views.widgets.tab_order import follow_layout


class SavedRollsWindow(DialogWithToast):
    def __init__(
        self,
        model: SavedRollsModel,
        characters: CharactersModel,
        source: ListTextModel,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Saved rolls")
        self._model = model
        self._characters = characters
        self._owners: dict[str, str] = {}
        self._source = source
        self._key = ""
        self.list = QListWidget()
        self.list.setAccessibleName("Saved rolls")
        self.name = QLineEdit(maxLength=NAME_LENGTH, placeholderText="Fireball")
        self.owner = Choice("Shown with", [])
        self.box = ListBox("The rolls", "One roll a line, such as 8d6", source)
        self.knob_panel = KnobPanel(CursorRollModel(source), self.box.editor, self)
        self.new_button = Tool("New", "plus", tip="Add a saved roll")
        self.up = Tool("Up", "up", tip="Move up")
        self.down = Tool("Down", "chevron", tip="Move down")
        self.delete_button = Tool("Delete", "trash", tip="Delete this saved roll")
        done = Button("Done", tone="accent")
        tools = row(self.new_button, self.up, self.down, self.delete_button, gap=0)
        head = row((captioned("Name", self.name), 4), (captioned("Shown with", self.owner), 5))
        self._editor = panel(column(head, (self.box, 1), self.knob_panel))
        right = column((self._editor, 1), row(STRETCH, done))
        layout = row((column((self.list, 1), tools), 1), (right, 2), gap=theme.PADDING)
        layout.setContentsMargins(QMargins() + theme.PADDING)
        self.setLayout(layout)
        self.resize(48 * self.fontMetrics().height(), 22 * self.fontMetrics().height())
        follow_layout(self)
        done.setDefault(True)
        done.clicked.connect(self.close)
        self.new_button.clicked.connect(lambda: self.present(model.save("")))
        self.up.clicked.connect(lambda: model.move(self._key, -1))
        self.down.clicked.connect(lambda: model.move(self._key, 1))
        self.delete_button.clicked.connect(self._delete)
        self.list.currentRowChanged.connect(self._on_row_chosen)
        self.name.textEdited.connect(lambda name: model.rename(self._key, name))
        self.owner.activated.connect(lambda: model.give_to(self._key, self.owner.currentData()))
        characters.list_changed.connect(self._on_characters_changed)
        source.text_changed.connect(self._on_text_changed)
        source.listing_changed.connect(lambda: self.box.show_problems(source.listing.problems))
        model.changed.connect(self._refresh)

    def present(self, key: str = "") -> None:
        self._key = key or self._key
        self._refresh()
        self.show()
        self.raise_()
        self.activateWindow()
        (self.name if key else self.list).setFocus()

    @property
    def _current(self) -> SavedRoll | None:
        rolls = self._model.all_rolls
        return next((each for each in rolls if each.key == self._key), rolls[0] if rolls else None)

    def _refresh(self) -> None:
        rolls, current = self._model.all_rolls, self._current
        is_another = current is None or current.key != self._key
        self._key = current.key if current else ""
        self._show_owners(current)
        self.list.blockSignals(True)
        self.list.clear()
        self.list.addItems([self._listed_as(each) for each in rolls])
        self.list.setCurrentRow(rolls.index(current) if current else -1)
        self.list.blockSignals(False)
        for widget in (self._editor, self.up, self.down, self.delete_button):
            widget.setEnabled(current is not None)
        show_text(self.name, current.name if current else "")
        if is_another or (current and current.text != self._source.text):
            self._source.set_text(current.text if current else "")
            # Ctrl+Z in the box must not bring another list's text into this one.
            self.box.editor.document().clearUndoRedoStacks()

    def _show_owners(self, current: SavedRoll | None) -> None:
        owners = {"": "Every character", **self._characters.titles()}
        if owners != self._owners:
            self._owners = owners
            self.owner.clear()
            for key, title in owners.items():
                self.owner.addItem(title, key)
        self.owner.setCurrentIndex(self.owner.findData(current.character if current else ""))

    def _listed_as(self, saved: SavedRoll) -> str:
        if not saved.character:
            return saved.title
        return f"{saved.title} ({self._owners.get(saved.character, '').rpartition(' · ')[0]})"

    def _on_characters_changed(self) -> None:
        if self.isVisible():
            self._refresh()

    def _on_row_chosen(self, number: int) -> None:
        if number >= 0:
            self._key = self._model.all_rolls[number].key
            self._refresh()

    def _on_text_changed(self, text: str) -> None:
        if self._key:
            self._model.set_text(self._key, text)

    def _delete(self) -> None:
        if saved := self._current:
            self._model.delete(saved)
            undo = partial(self._model.bring_back, saved)
            self.toast.show_notice(Notice(f"Deleted {saved.title}.", "Undo", undo))
