"""A diagnosis that is cut short, by its budget or by the user."""

import signal

import pytest

from kata.judge.workbench import Workbench
from kata.text.facts import CancelledError
from kata.why import diagnose, diagnosis_lines
from support.harness import wait_until
from support.sums import HOPELESS, SHORT_LOOP

SLEEPER = "import time\ntime.sleep(40)\n"


def test_the_budget_cuts_it_short(kata, sums):
    document = kata.json(
        "why", sums, kata.write("mine.py", SLEEPER), "--time-limit", 60, "--budget", 0.5
    )
    assert (document["verdict"], document["status"]) == (None, 1)
    assert "budget of 0.5 s ran out" in document["notes"][0]


def test_ctrl_c_ends_it_quietly(kata, sums):
    kata.use_own_cache()
    with kata.start("why", sums, kata.write("mine.py", SLEEPER), "--time-limit", 60) as process:
        wait_until(lambda: list(kata.cache.glob("entries/*")))
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].strip() == ""
    assert process.returncode == 130


def test_cancelling_the_workbench_stops_a_diagnosis(kata, sums, judged):
    def cancel_once_it_searches(progress):
        if progress.doing and progress.doing.sentence.startswith("trying edit"):
            bench.sandboxes.cancel()

    with Workbench(notify=cancel_once_it_searches) as bench:
        problem, result = judged(bench, sums, kata.write("mine.c", HOPELESS))
        with pytest.raises(CancelledError):
            diagnose(bench, problem, result, 400)


def test_running_out_of_time_is_said_and_leaves_the_workbench_usable(kata, sums, judged):
    with Workbench() as bench:
        problem, result = judged(bench, sums, kata.write("mine.c", SHORT_LOOP))
        short = diagnose(bench, problem, result, 0.1)
        told = []
        whole = diagnose(bench, problem, result, 400, told.append)
    assert (short.ran_out, short.has_fix, whole.ran_out, whole.has_fix) == (
        True,
        False,
        False,
        True,
    )
    assert "ran out before" in "".join(diagnosis_lines(short))
    assert told[0].findings == whole.findings
