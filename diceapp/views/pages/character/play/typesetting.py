"""Places the words and pips of a tile in lines."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from diceapp.views import theme
from diceapp.views.pages.character.play.faces import Face, Pips, Size, Words
from diceapp.views.widgets.dice.lettering import Lettering

_GAP = 4
_MOST_ARRANGEMENTS_KEPT = 1_000
Parts = tuple[Words | Pips, ...]


class Placed(NamedTuple):
    """It is one line high. Plain numbers are far quicker to make and to read than a `QRect`."""

    x: int
    y: int
    width: int
    part: Words | Pips


class Typesetter:
    def __init__(self) -> None:
        self.letterings: Mapping[Size, Lettering] = {
            Size.SMALL: Lettering(theme.SMALL),
            Size.BODY: Lettering(),
            Size.BOLD: Lettering(bold=True),
        }
        self.line = self.letterings[Size.BODY].height + 1
        self.pip = round(self.line * 0.85)
        """From the middle of one pip to the middle of the next."""
        self._arranged = lru_cache(_MOST_ARRANGEMENTS_KEPT)(self._arrange)

    def natural_width(self, face: Face) -> int:
        return self._width_of((*face.left, *face.right))

    def arrange(self, face: Face, width: int) -> Sequence[Placed]:
        """The right-hand parts end the first line if there is room, and otherwise the last."""
        return self._arranged(face.left, face.right, width)

    def _arrange(self, left: Parts, right: Parts, width: int) -> list[Placed]:
        left, right = _shown(left), _shown(right)
        room = width - self._width_of(right) - _GAP if right else width
        if self._width_of(left[:2]) <= room:
            return self._flow(left, room, width) + self._flow(right, width, width, room + _GAP)
        placed = self._flow(left, width, width)
        end, top = (placed[-1].x + placed[-1].width, placed[-1].y) if placed else (0, 0)
        if end > room:
            top += self.line
        return placed + self._flow(right, width, width, max(0, room + _GAP), top)

    def _flow(self, parts: Parts, first: int, width: int, x: int = 0, y: int = 0) -> list[Placed]:
        """`first` is the width of the first line, and `width` that of the others."""
        placed, limit = [], first
        for part in (piece for each in parts for piece in self._broken(each, width)):
            needed = self._width(part)
            if x and x + needed > limit:
                x, y, limit = 0, y + self.line, width
            placed.append(Placed(x, y, needed, part))
            x += needed + _GAP
        return placed

    def _broken(self, part: Words | Pips, width: int) -> Sequence[Words | Pips]:
        if isinstance(part, Pips) or self._width(part) <= width:
            return [part]
        lines = self.letterings[part.size].wrapped(part.text, max(width, 2 * self.line))
        return [Words(each, part.size, part.ink) for each in lines]

    def _width(self, part: Words | Pips) -> int:
        if isinstance(part, Pips):
            return part.total * self.pip
        return self.letterings[part.size].width(part.text)

    def _width_of(self, parts: Parts) -> int:
        return max(0, sum(self._width(each) + _GAP for each in _shown(parts)) - _GAP)


@cache
def typesetter_for(font_key: str) -> Typesetter:
    """All tiles share one, which remembers what it has measured in the application's font."""
    return Typesetter()


def _shown(parts: Parts) -> Parts:
    return tuple(each for each in parts if isinstance(each, Pips) or each.text)
