"""What a tile shows and does, as plain values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from diceapp.core.character.actions import D20Mode
from diceapp.models.character.options import Option


class Size(IntEnum):
    """It is looked up for every word, and a plain `Enum` is slow to hash."""

    SMALL = auto()
    BODY = auto()
    BOLD = auto()


class Words(NamedTuple):
    text: str
    size: Size = Size.BODY
    ink: str = "text"
    """The name of one of the theme's colours."""


class Pips(NamedTuple):
    filled: int
    total: int
    ink: str = "accent"


class Look(Enum):
    """The names of the theme's colours for its fill and for its edge."""

    PLAIN = "control", ""
    FLAT = "", ""
    OFF = "", "outline"
    ON = "tint", "accent"
    HARMFUL = "bad_tint", "bad"
    PROMPT = "accent", ""


@dataclass(frozen=True, slots=True)
class Face:
    """Nothing in it is ever cut: what does not fit on a line goes on to the next."""

    name: str
    """For a screen reader."""
    left: tuple[Words | Pips, ...]
    right: tuple[Words | Pips, ...] = ()
    tip: str = ""
    look: Look = Look.PLAIN
    is_round: bool = False
    has_arrow: bool = False
    """Whether it shows an arrow for its menu. A right click opens the menu in any case."""
    is_on: bool | None = None
    """Set for a switch."""
    only_end_clicks: bool = False
    """Whether the mouse presses it only on its right-hand parts, as on the × of a chip."""


class Press(NamedTuple):
    mode: D20Mode | None
    """Advantage if Shift was held, and disadvantage if Ctrl was."""
    on_empty_pip: bool = False


class Entry(NamedTuple):
    key: str
    face: Face
    press: Callable[[Press], object]
    menu: Callable[[], Sequence[Option]] | None = None
    is_aside: bool = False
    """In columns, it stands at the end of the entry before it."""


def plain_face(title: str, tip: str = "", look: Look = Look.PLAIN) -> Face:
    return Face(title, (Words(title),), tip=tip, look=look)


def spoken(*parts: str) -> str:
    return ", ".join(filter(None, parts))
