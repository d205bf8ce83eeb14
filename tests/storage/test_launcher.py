import sys

import pytest

from diceapp.storage import launcher


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_the_entry_is_added_with_its_icon_and_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "/opt/Mes dés/100% $luck")
    launcher.install()
    lines = (tmp_path / "applications" / "diceapp.desktop").read_text(encoding="utf-8").splitlines()
    entry = dict(line.split("=", 1) for line in lines[1:])
    assert entry["Exec"] == r'"/opt/Mes dés/100%% \\$luck"'
    assert (tmp_path / entry["Icon"]).read_text().startswith("<svg")
    launcher.remove()
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == []
