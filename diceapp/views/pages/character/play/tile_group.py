"""Tiles whose number changes. The widgets are kept and given new faces, which is quick."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

from diceapp.views import theme
from diceapp.views.pages.character.play.faces import Entry
from diceapp.views.pages.character.play.tile import Tile
from diceapp.views.widgets.basic import label, row

_GAP, _MARGIN_GAP = 4, 6
FLOW, ROWS = 0, 10_000
"""For `column_width`: each tile as wide as its words, or as wide as the group."""


@contextmanager
def laid_out_once(layout: QLayout) -> Iterator[None]:
    """Without this, Qt lays everything out again for each widget that is shown in the block."""
    layout.setEnabled(False)
    try:
        yield
    finally:
        layout.setEnabled(True)


class TileGroup(QWidget):
    grew = Signal()
    """It has made new tiles, which have no place yet in the order of Tab."""
    pressed = Signal(Tile)

    def __init__(self, column_width: int = FLOW, *, gap: int = _GAP, padding: int = 4) -> None:
        """With a `column_width`, the tiles fill as many equal columns as have room."""
        super().__init__()
        self.tiles: dict[str, Tile] = {}
        """Those on show, by the keys of their entries."""
        self._made: list[Tile] = []
        self._padding = padding
        self._layout = _TileLayout(column_width, gap)
        self.setLayout(self._layout)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        """The focus stays with its entry, or near the place of one that has gone."""
        shown = list(self.tiles.items())
        focused = next(((n, key) for n, (key, t) in enumerate(shown) if t.hasFocus()), None)
        grows = len(entries) > len(self._made)
        while len(self._made) < len(entries):
            self._made.append(Tile(padding=self._padding))
            self._made[-1].pressed.connect(self._on_pressed)
            self._layout.addWidget(self._made[-1])
        self.tiles = {entry.key: tile for entry, tile in zip(entries, self._made, strict=False)}
        with laid_out_once(self._layout):
            for entry, tile in zip(entries, self._made, strict=False):
                tile.show_entry(entry)
            for tile in self._made[len(shown) : len(entries)]:
                tile.show()
            if focused and entries:
                place, key = focused
                self.tiles.get(key, self._made[min(place, len(entries) - 1)]).setFocus()
            for tile in self._made[len(entries) : len(shown)]:
                tile.hide()
        if grows:
            self.grew.emit()

    def _on_pressed(self) -> None:
        self.pressed.emit(self.sender())


class Section(QWidget):
    """Tiles under a caption in the margin. It hides while it has none."""

    def __init__(self, caption: str, column_width: int = FLOW) -> None:
        super().__init__()
        self.group = TileGroup(column_width)
        title = label(caption, theme.SMALL, tone="muted", bold=True)
        title.setFixedWidth(title.fontMetrics().horizontalAdvance("Resources") + 2)
        title.setAlignment(Qt.AlignmentFlag.AlignTop)
        title.setContentsMargins(0, 5, 0, 0)
        self.setLayout(row(title, (self.group, 1), gap=_MARGIN_GAP))
        self.indent = title.width() + _MARGIN_GAP
        self.hide()

    @property
    def tiles(self) -> dict[str, Tile]:
        return self.group.tiles

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self.group.show_entries(entries)
        self.setVisible(bool(entries))


class _Place(NamedTuple):
    tile: Tile
    x: int
    y: int
    width: int
    height: int


class _TileLayout(QLayout):
    """In columns, a tile that `is_aside` shares the cell of the one before it."""

    def __init__(self, column_width: int, gap: int) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._places: dict[int, list[_Place]] = {}
        self._tiles: list[Tile] = []
        self._column_width = column_width
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        if isinstance(tile := item.widget(), Tile):
            self._tiles.append(tile)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        if not 0 <= index < len(self._items):
            return None
        del self._tiles[index]
        return self._items.pop(index)

    def invalidate(self) -> None:
        self._places = {}
        super().invalidate()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        placed = self._placed(width)
        return placed[-1].y + placed[-1].height if placed else 0

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def minimumSize(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        left, top = rect.left(), rect.top()
        for tile, x, y, width, height in self._placed(rect.width()):
            tile.setGeometry(left + x, top + y, width, height)

    def _placed(self, width: int) -> list[_Place]:
        if width not in self._places:
            self._places[width] = self._place(width)
        return self._places[width]

    def _place(self, width: int) -> list[_Place]:
        tiles = [each for each in self._tiles if not each.isHidden()]
        lines: list[list[tuple[Tile, int, int]]] = [[]]
        x = 0
        for tile, wide in zip(tiles, self._widths(tiles, width), strict=True):
            if x and x + wide > width:
                lines.append([])
                x = 0
            lines[-1].append((tile, x, wide))
            x += wide + self._gap
        placed, y = [], 0
        for line in lines:
            high = max((tile.heightForWidth(wide) for tile, _, wide in line), default=0)
            placed += [_Place(tile, x, y, wide, high) for tile, x, wide in line]
            y += high + self._gap
        return placed

    def _widths(self, tiles: Sequence[Tile], width: int) -> list[int]:
        if self._column_width == FLOW:
            return [min(width, each.sizeHint().width()) for each in tiles]
        columns = max(1, width // self._column_width)
        cell = (width + self._gap) // columns - self._gap
        widths: list[int] = []
        for tile in tiles:
            if tile.entry.is_aside and widths:
                widths[-1] -= tile.sizeHint().width() + self._gap
                widths.append(tile.sizeHint().width())
            else:
                widths.append(cell)
        return widths
