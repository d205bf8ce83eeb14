import pytest

from diceapp import DiceError
from diceapp.storage.files import read_text

TEXT = "Épée – “left”: 3d6\r\n4d12"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_every_encoding_reads_the_same(tmp_path, encoding):
    (tmp_path / "list").write_bytes(TEXT.encode(encoding))
    assert read_text(tmp_path / "list") == TEXT


def test_one_megabyte_is_the_limit(tmp_path):
    (tmp_path / "list").write_bytes(b" " * 2**20)
    assert len(read_text(tmp_path / "list")) == 2**20
    (tmp_path / "list").write_bytes(b" " * (2**20 + 1))
    with pytest.raises(DiceError, match="list is over the limit of 1 MB"):
        read_text(tmp_path / "list")


def test_what_is_not_text_is_refused(tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR")
    for name, cause in [("a.png", "not text"), ("missing", "Cannot read"), ("", "Cannot read")]:
        with pytest.raises(DiceError, match=cause):
            read_text(tmp_path / name)
