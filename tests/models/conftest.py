import pytest

from diceapp.models.jobs import JobRunner
from diceapp.models.roller import RollerModel


@pytest.fixture
def jobs(qapp):
    runner = JobRunner()
    yield runner
    runner.close()


@pytest.fixture
def roller(rng, jobs):
    return RollerModel(rng, jobs)
