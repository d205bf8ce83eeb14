import pytest
from hypothesis import HealthCheck, settings

from tests import offscreen, qt_garbage
from tests.support import Scripted

offscreen.set_environment()
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp(qapp):
    offscreen.choose_fonts()
    return qapp


@pytest.fixture(autouse=True)
def _leave_no_qt_garbage(request):
    if "qapp" not in request.fixturenames:
        yield
        return
    with qt_garbage.watching() as freed:
        yield
    assert not freed, "Give each of these a parent, or call its deleteLater."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Keeps every test away from the player's real data."""
    monkeypatch.setenv("DICEAPP_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def rng():
    return Scripted()
