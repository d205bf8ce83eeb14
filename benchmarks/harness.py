"""What the benchmarks share: peers in environments of their own, and tables."""

import importlib
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def peer_python(name: str, *requirements: str) -> str:
    """The Python of an environment that holds only this peer. It is made once."""
    home = ROOT / "build" / "peers" / name
    python, ready = home / "bin" / "python", home / "ready"
    if not ready.exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        install = [python, "-m", "pip", "install", "-q", *requirements]
        subprocess.run(install, check=True, stdout=sys.stderr)
        ready.touch()
    return str(python)


def measure(python: str, module: str, *arguments: str, timeout: float = 600) -> Any:
    """Run a module in a new process, so that no cache is warm. None if it runs out of time."""
    command = [python, "-m", f"benchmarks.{module}", *arguments]
    try:
        done = subprocess.run(
            command, cwd=ROOT, stdout=subprocess.PIPE, check=True, timeout=timeout
        )
    except subprocess.TimeoutExpired:
        return None
    return json.loads(done.stdout)


def peak_megabytes() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1000


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for cells in (titles, ["---"] * len(titles), *rows):
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def finish_importing() -> None:
    """Do the loading that diceapp puts off until it is needed. No library's import is timed."""
    from diceapp.core.text.patterns import compile_all

    importlib.import_module("diceapp.core.odds.planning.dependent.outcomes")
    compile_all()
