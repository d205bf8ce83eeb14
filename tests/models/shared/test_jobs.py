import threading
import time

from diceapp import DiceError


def test_the_newest_request_wins(qtbot, jobs):
    lane, results, started, release = jobs.lane(), [], threading.Event(), threading.Event()
    lane.run(lambda _: started.set() or (release.wait() and "stale"), results.append)
    started.wait()
    with qtbot.waitSignal(lane.stopped):
        lane.run(lambda _: "fresh", results.append)
    qtbot.waitUntil(lambda: not lane.is_busy)
    release.set()
    jobs.close()
    qtbot.wait(10)
    assert results == ["fresh"]


def test_endless_work_reports_progress_and_stops_on_close(qtbot, jobs):
    def endless(progress):
        while True:
            progress.part(0.5, 0.5).report(0.5)

    lane = jobs.lane()
    with qtbot.waitSignal(lane.progressed) as signal:
        lane.run(endless, print)
    jobs.close()
    assert (signal.args, lane.is_busy) == ([0.75], False)


def test_a_refusal_comes_back_as_a_message_and_a_bug_as_an_error(qtbot, jobs):
    def refuse(_):
        raise DiceError("No.")

    lane = jobs.lane()
    with qtbot.waitSignal(lane.refused) as signal:
        lane.run(refuse, print)
    assert signal.args == ["No."]
    with qtbot.captureExceptions() as errors:
        lane.run(lambda _: 1 / 0, print)
        qtbot.waitUntil(lambda: bool(errors))
    assert errors[0][0] is ZeroDivisionError


def test_a_queue_delivers_in_order_past_failures_and_receivers_that_add_jobs(qtbot, jobs):
    def add_another(result):
        queue.run(lambda _: "added", results.append, inline=True)
        results.append(result)

    queue, results = jobs.queue(), []
    with qtbot.captureExceptions() as errors:
        queue.run(lambda _: "slow", add_another)
        queue.run(lambda _: "lost", lambda _: 1 / 0)
        queue.run(lambda _: "quick", results.append, inline=True)
        assert results == []
        qtbot.waitUntil(lambda: not queue.is_busy)
    assert (results, len(errors)) == (["slow", "quick", "added"], 1)


def test_work_waits_while_the_window_has_the_way_and_can_still_be_cancelled(qtbot, jobs):
    def count(progress):
        while True:
            progress.check()
            if has_claimed.is_set():
                counted.append(1)
            started.set()

    started, has_claimed, counted = threading.Event(), threading.Event(), []
    jobs.lane().run(count, print)
    assert started.wait(10)
    jobs.way.until = time.monotonic() + 3_600
    has_claimed.set()
    seen = []

    def stands_still():
        seen.append(len(counted))
        return len(seen) > 10 and seen[-1] == seen[-10]

    qtbot.waitUntil(stands_still)
    jobs.close()
    assert not jobs.is_busy
