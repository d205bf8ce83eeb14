import gc
import importlib
import pkgutil
import re
import subprocess
import sys

import pytest

from diceapp.core.dice import reading
from diceapp.core.text.patterns import LazyPattern, compile_all, lazy_regex
from tests.support import ROOT


def test_a_pattern_matches_as_a_compiled_one_does_with_its_flags():
    pattern = lazy_regex(r"d(\d+)", re.IGNORECASE)
    assert [pattern.findall("2D6+d8") for _ in range(2)] == [["6", "8"]] * 2
    assert pattern.match("2D6", 1, 3)[1] == "6"


def test_a_pattern_is_not_compiled_until_it_is_used_or_all_are(monkeypatch):
    monkeypatch.setattr("diceapp.core.text.patterns._declared", [])
    broken = lazy_regex("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.match("")
    with pytest.raises(re.error):
        compile_all()


def test_every_pattern_of_the_notation_compiles():
    for module in pkgutil.iter_modules(reading.__path__, f"{reading.__name__}."):
        importlib.import_module(module.name)
    patterns = [each for each in gc.get_objects() if type(each) is LazyPattern]
    assert len([each.compiled() for each in patterns if each.pattern != "("]) > 200


def test_plain_odds_do_not_load_the_planner_of_names():
    program = (
        "import sys, diceapp\n"
        "for text in ('4d6kh3+2', '@a*@a where @a = 1d6'):\n"
        "    diceapp.odds(text)\n"
        "    print('diceapp.core.odds.planning.dependent' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert output.split() == ["False", "True"]


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, as on Debian 12, Python misreads `(?:ab)*+`. Write `(?>(?:ab)*)`."""
    possessive = re.compile(r"(?<!\\)[)}](?:[*+?]|\{+[0-9,]+\}+)\+")
    assert [bool(possessive.search(each)) for each in ("(ab)*+", "{AB}{{2,}}+", "[ab]*+")] == [
        True,
        True,
        False,
    ]
    sources = {path: path.read_text("utf-8") for path in (ROOT / "diceapp").rglob("*.py")}
    assert [path.name for path, text in sources.items() if possessive.search(text)] == []
