"""Finds the Qt objects that would be left to Python's collector.

The collector runs on whichever thread is allocating, a job's too. If it destroys a Qt object there
while the GUI thread is delivering an event to that object, the process crashes.
"""

import gc
import weakref
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, QObject
from shiboken6 import Shiboken


def _dies_with_its_wrapper(candidate):
    kind = type(candidate)
    return (
        issubclass(kind, QObject)
        and kind is not QEventLoop  # pytest-qt leaves one behind when it waits for a signal.
        and Shiboken.isValid(candidate)
        and Shiboken.ownedByPython(candidate)
    )


@contextmanager
def watching():
    """Hold the collector back, and then run it on this thread. Gives the classes that it freed."""
    freed = []
    gc.disable()  # So everything that is made meanwhile stays in the youngest generation.
    try:
        yield freed
        made = [
            (weakref.ref(each), type(each).__name__)
            for each in gc.get_objects(generation=0)
            if _dies_with_its_wrapper(each)
        ]
        gc.collect(generation=0)
        freed.extend(name for reference, name in made if reference() is None)
    finally:
        gc.enable()
