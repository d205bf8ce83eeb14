"""Regular expressions that are compiled when they are first used.

The notation has over two hundred, and most rolls need few of them. Compiling them all on import
would slow every start.
"""

import re
from typing import cast

from diceapp.core.progress import UNWATCHED, Progress

_declared: list["LazyPattern"] = []


class LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags
        self._compiled: re.Pattern[str] | None = None

    def compiled(self) -> re.Pattern[str]:
        self._compiled = self._compiled or re.compile(self.pattern, self._flags)
        return self._compiled

    def __getattr__(self, name: str) -> object:
        found = getattr(self.compiled(), name)
        setattr(self, name, found)  # Later uses then go straight to the compiled pattern.
        return found


def lazy_regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`. Call the result's own methods: the functions of `re` do not take it."""
    lazy = LazyPattern(pattern, flags)
    _declared.append(lazy)
    return cast(re.Pattern[str], lazy)


def compile_all(progress: Progress = UNWATCHED) -> None:
    """Compile those of the modules that are loaded, so that no first use has to wait."""
    for lazy in list(_declared):
        progress.check()
        lazy.compiled()
