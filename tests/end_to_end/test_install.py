import sys

import pytest

from tests.support import ROOT

ICON_IS_DRAWN = """
from PySide6.QtGui import QGuiApplication
from diceapp.views.icons import app_icon
application = QGuiApplication([])
print(app_icon().pixmap(64).toImage().pixelColor(32, 32).alpha())
"""


@pytest.mark.packaged
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_outside_the_checkout(source, tmp_path, output, desktop):
    wanted = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        output(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", ROOT)
        wanted = next((tmp_path / "dist").glob("*.whl"))
    output(sys.executable, "-m", "venv", "empty")
    programs = tmp_path / "empty" / "bin"
    output(programs / "pip", "install", "-c", ROOT / "scripts" / "requirements-run.txt", wanted)

    assert output(programs / "diceapp", "roll", "2d1") == "2: 1 1\n"
    assert output(programs / "python", "-c", ICON_IS_DRAWN) == "255\n"
    desktop.launch([programs / "diceapp"])
    desktop.press("ctrl+Return")
    assert len(desktop.copy().splitlines()) == 4
    assert desktop.quit() == ""
