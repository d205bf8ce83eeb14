# ruff: noqa: F821
"""Freezes the app into one file. PyInstaller supplies Analysis, PYZ and EXE."""

import sys

analysis = Analysis(
    ["diceapp/__main__.py"],
    pathex=[SPECPATH],
    datas=[("resources", "diceapp/_resources")],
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
