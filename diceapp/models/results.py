"""The rolls on show, as an item model."""

from collections.abc import Sequence
from typing import TypeAlias

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from diceapp.core.dice.roll import Roll
from diceapp.core.words import shortened

Index: TypeAlias = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class ResultsModel(QAbstractListModel):
    """Item data is text only: a total may not fit in Qt's 64 bits. Delegates read `rolls`."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rolls: list[Roll] = []

    def set_rolls(self, rolls: Sequence[Roll]) -> None:
        self.beginResetModel()
        self.rolls = list(rolls)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rolls)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            roll = self.rolls[index.row()]
            return f"{roll.request.name or roll.expression}, {shortened(str(roll), 400)}"
        return None
