"""Finds things by a few letters of their names."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

_PUNCTUATION = str.maketrans("-/(),", "     ", "'’")


@lru_cache(maxsize=2_048)
def plain(name: str) -> str:
    """A name without its case, its punctuation, or the British spelling of armour."""
    return " ".join(name.casefold().translate(_PUNCTUATION).replace("armou", "armo").split())


def starts_words(typed: Sequence[str], words: Sequence[str]) -> bool:
    """Whether each typed piece starts one of the words, in their order."""
    remaining = iter(words)
    return all(any(word.startswith(start) for word in remaining) for start in typed)


def best_matches(things: Iterable[T], name_of: Callable[[T], str], typed: str) -> list[T]:
    """First the whole name, then its start, then the starts of its words, then any part of it."""
    wanted = plain(typed)
    pieces, joined, ranked = wanted.split(), wanted.replace(" ", ""), []
    for thing in things:
        name = plain(name_of(thing))
        letters = name.replace(" ", "")
        if pieces and pieces[0] not in letters:  # Most names fail here, which is quick.
            continue
        tests = (
            name == wanted,
            name.startswith(wanted),
            starts_words(pieces, name.split()),
            joined in letters,
        )
        if any(tests):
            ranked.append((tests.index(True), thing))
    return [thing for _, thing in sorted(ranked, key=lambda pair: pair[0])]
