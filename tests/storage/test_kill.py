import contextlib
import sqlite3
import subprocess
import sys
import time
from random import Random

from diceapp.storage import queries
from diceapp.storage.store import Store
from tests.support import ROOT

# Long rows keep it inside a write for most of its time.
WRITER = """
import itertools, sys
from pathlib import Path
from diceapp.core.history import Record
from diceapp.storage.store import Store
store = Store(Path(sys.argv[1]))
for number in itertools.count(int(sys.argv[2])):
    store.write_fields("character/a", {"level": number, "notes": f"{number} " * 5000})
    store.add_records([Record(0, "roll", "", "", str(number), "1 " * 500, "{}")] * 5)
    assert not store.has_unsaved
    print(number, flush=True)
"""


def test_all_that_was_shown_as_done_survives_sigkill(folder):
    rng, confirmed = Random(4), []
    for attempt in range(25):
        command = [sys.executable, "-c", WRITER, folder, str(attempt * 10**6)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.random() / 30)
            writer.kill()
            confirmed += (first + writer.stdout.read()).split()
        store = Store(folder)
        fields = queries.fields_of(store, "character/a")
        counts = dict(store.query("SELECT total, count(*) FROM history GROUP BY total"))
        assert (store.trouble, store.set_aside) == (None, None)
        store.close()
        assert fields["level"] >= int(confirmed[-1])
        assert fields["notes"] == f"{fields['level']} " * 5000
        assert set(confirmed) <= set(counts)
        assert set(counts.values()) == {5}
    with contextlib.closing(sqlite3.connect(store.file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
