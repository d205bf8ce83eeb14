"""Where the app's own files are."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent.parent


def resource(*parts: str) -> Path:
    """A wheel and the binary hold `resources/` inside the package; a checkout holds it beside."""
    packaged = PACKAGE / "_resources"
    return (packaged if packaged.is_dir() else PACKAGE.parent / "resources").joinpath(*parts)


def data_folder(chosen: str | None = None) -> Path:
    named = chosen or os.environ.get("DICEAPP_DATA_DIR")
    if named:
        return Path(named).expanduser().absolute()
    return platformdirs.user_data_path("diceapp", appauthor=False)
