import pytest
from PySide6.QtCore import QEvent

from diceapp.models.shared.jobs import JobRunner
from diceapp.models.shared.roller import RollerModel
from diceapp.storage.store import Store


@pytest.fixture
def jobs(qapp):
    runner = JobRunner()
    yield runner
    runner.close()
    runner.deleteLater()  # With every model, and the events that still wait for them.
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def store(folder):
    store = Store(folder)
    yield store
    store.close()


@pytest.fixture
def roller(rng, store, jobs):
    return RollerModel(rng, store, jobs)
