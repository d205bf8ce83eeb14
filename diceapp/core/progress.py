"""Lets long work say how far it is, and be stopped between its steps."""


class CancelledError(Exception):
    """Raised inside work whose result is no longer wanted."""


class Progress:
    """Watches nothing. Whoever runs the work in the background overrides `check` and `report`."""

    def check(self) -> None:
        """Raise `CancelledError` if the work should stop."""

    def report(self, done: float) -> None:
        """Note the share that is done, from 0 to 1, and `check`."""

    def part(self, start: float, share: float) -> "Progress":
        """A watcher for a step that begins at `start` and takes `share` of the work."""
        return self if self is UNWATCHED else _Part(self, start, share)


class _Part(Progress):
    def __init__(self, whole: Progress, start: float, share: float) -> None:
        self._whole = whole
        self._start = start
        self._share = share

    def check(self) -> None:
        self._whole.check()

    def report(self, done: float) -> None:
        self._whole.report(self._start + done * self._share)

    def part(self, start: float, share: float) -> Progress:
        return _Part(self._whole, self._start + start * self._share, share * self._share)


UNWATCHED = Progress()
