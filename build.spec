# ruff: noqa: F821
"""Freezes the app into one file. PyInstaller supplies Analysis, PYZ and EXE."""

import sys

from PyInstaller.utils.hooks import copy_metadata

analysis = Analysis(
    ["diceapp/__main__.py"],
    pathex=[SPECPATH],
    # gmpy2 reads its own version when it is imported.
    datas=[("resources", "diceapp/_resources"), *copy_metadata("gmpy2")],
    # readline is GPL, and nothing here uses the network.
    excludes=["readline", "ssl", "tkinter", "unittest", "PySide6.QtNetwork"],
)
EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    analysis.binaries,
    analysis.datas,
    name="diceapp",
    console=sys.platform == "linux",
    upx=False,
)
