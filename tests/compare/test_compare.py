"""`kata compare`. The solutions pace themselves by CPU time, so load cannot sway the figures."""

import os
import re
import signal
from pathlib import Path

import pytest

from kata.compare import figures
from kata.compare.report import words
from kata.compare.results import Contest, ContestStep, Standing, Timing
from kata.problem import Solution
from support.harness import SUM, by_name, wait_until
from support.paced_kata import HANGS_AT_2, paced, write_kata
from support.programs import processes_named

AMPLE = ("--budget", "600")
QUICK = paced()
TRIPLING = paced("n == 1 ? 20 : n == 2 ? 60 : 180")


def kinds(result):
    return [timing["kind"] for timing in result["timings"]]


def test_measures_growth_speedup_and_reach(each_user):
    write_kata(each_user, [1, 2, 3], steady=paced("20"), tripling=TRIPLING)
    each_user.write("solutions/double/wrong/zero.cpp", paced(answer="0"))
    document = each_user.json("compare", "double", *AMPLE)
    slow, fast = document["results"]
    assert (document["status"], slow["solution"], fast["solution"]) == (0, "tripling", "steady")
    assert [t["cpu_ms"] for t in slow["timings"]] == pytest.approx([20, 60, 180], rel=0.3)
    assert [t["growth"] for t in slow["timings"][1:]] == pytest.approx([3, 3], rel=0.3)
    assert all(t["runs"] == 5 and t["memory_kib"] > 0 for t in slow["timings"])
    assert slow["reach"] == {"size": 2, "steps": 2, "kind": "measured"}
    assert fast["reach"] == {"size": 3, "steps": 3, "kind": "at_least"}
    gain = {"over": "tripling", "factor": pytest.approx(9, rel=0.3), "size": 3, "at_least": False}
    assert fast["over_slowest"] == gain
    assert [step["checked_by"] for step in document["steps"]] == ["test", "reference", "reference"]


def test_the_language_of_the_users_file_is_not_forced_on_the_variants(kata):
    write_kata(kata, [1], quick=QUICK)
    mine = kata.write("mine.txt", "print(2 * int(input()))")
    results = kata.json("compare", "double", mine, "--language", "python", *AMPLE)["results"]
    assert [result["verdict"] for result in results] == ["AC", "AC"]


def test_a_run_that_the_budget_cannot_afford_is_estimated(kata):
    write_kata(kata, [1, 2, 10000, 20000], quick=QUICK, tripling=TRIPLING)
    slow = by_name(kata.json("compare", "double", *AMPLE))["tripling"]
    assert kinds(slow) == ["measured", "measured", "estimated"]
    assert slow["timings"][2]["runs"] == 0
    assert slow["reach"]["kind"] == "estimated"


@pytest.mark.sweep
def test_terminal_report_fits_and_marks_what_was_not_measured(kata):
    write_kata(kata, [1, 2, 10000], quick=QUICK, tripling=TRIPLING)
    mine = [kata.write(f"a-rather-long-file-name-{n}.cpp", QUICK) for n in range(6)]
    done = kata("compare", "double", *mine, *AMPLE)
    lines = done.stdout.splitlines()
    assert done.returncode == 0
    assert max(map(len, lines)) <= 80
    assert "\x1b" not in done.stdout
    assert any(line.split()[:1] == ["10000"] and "~" in line for line in lines)
    assert "~ estimated, not run" in done.stdout
    assert "as fast as tripling" in done.stdout
    plot = [line for line in lines if "┤" in line or "│" in line]
    assert sum(line[10:].count("a") for line in plot) == 2
    assert lines[-1].startswith("Next:")


@pytest.mark.sweep
def test_a_hang_is_stopped_and_is_no_fault(kata):
    write_kata(kata, [1, 2], quick=QUICK, stuck=HANGS_AT_2)
    document = kata.json("compare", "double", "--budget", "12")
    stuck = by_name(document)["stuck"]
    assert (document["status"], kinds(stuck)[1]) == (0, "stopped")
    assert stuck["timings"][1]["cpu_ms"] <= 3000
    assert document["results"][0] is stuck
    assert stuck["reach"] == {"size": 1, "steps": 1, "kind": "measured"}


@pytest.mark.sweep
def test_wrong_and_broken_files_are_reported_and_earn_no_speedup(kata):
    write_kata(kata, [1, 2, 3], steady=paced("20"))
    kata.write("early.cpp", paced(answer="0"))
    kata.write("late.cpp", paced(answer="n == 3 ? 7 : 2 * n"))
    kata.write("broken.cpp", "int main( {")
    command = ("compare", "double", "early.cpp", "late.cpp", "broken.cpp", *AMPLE)
    document = kata.json(*command)
    results = by_name(document)
    assert (document["status"], document["ok"]) == (1, False)
    assert [each["verdict"] for each in results.values()] == ["AC", "WA", "WA", "CE"]
    assert results["late"]["over_slowest"] is None
    assert results["early"]["rerun"].endswith("judge double early.cpp --case small/1")
    done = kata(*command)
    assert done.returncode == 1
    for text in ("late: WA on size 3", "expected  6", "broken: does not compile", "error"):
        assert text in done.stdout


@pytest.mark.sweep
def test_solutions_check_each_other_where_the_reference_is_too_slow(kata):
    write_kata(kata, [1, 2], stuck=HANGS_AT_2, quick=QUICK)
    kata.write("same.cpp", QUICK)
    kata.write("other.cpp", paced(answer="n + 1"))
    document = kata.json("compare", "double", "same.cpp", "other.cpp", "--budget", "20")
    assert [step["checked_by"] for step in document["steps"]] == ["test", "agreement"]
    assert by_name(document)["other"]["message"].startswith("disagrees with quick on size 2")
    assert document["status"] == 1


@pytest.mark.sweep
def test_a_folder_is_compared_on_its_cases_from_the_smallest(kata):
    kata.tests(("100\n", "200\n"), ("2\n", "4\n"), ("30\n", "60\n"))
    kata.write("slow.cpp", paced("n == 100 ? 150 : 30"))
    kata.write("fast.cpp", paced("10"))
    document = kata.json("compare", "tests", "fast.cpp", "slow.cpp", "--time-limit", "0.1", *AMPLE)
    slow, fast = document["results"]
    assert [step["label"] for step in document["steps"]] == ["2", "3", "1"]
    assert slow["reach"] == {"size": None, "steps": 2, "kind": "measured"}
    assert fast["over_slowest"]["factor"] == pytest.approx(7, rel=0.3)
    assert {timing["growth"] for timing in slow["timings"]} == {None}


def test_an_answer_that_nothing_confirms_is_called_unchecked(kata):
    kata.tests(("1 2\n", "3\n"), ("10 20\n", None))
    done = kata("compare", "tests", kata.write("sum.cpp", SUM), *AMPLE)
    assert done.returncode == 0
    assert "NOT checked, for want of an answer or a second solution: case 2" in done.stdout


def test_an_interpreter_starting_up_is_not_taken_for_work(kata):
    write_kata(kata, [1, 2], quick=QUICK)
    kata.write("mine.py", "print(2 * int(input()))")
    assert "startup" in kinds(by_name(kata.json("compare", "double", "mine.py", *AMPLE))["mine"])


def test_a_file_named_like_a_variant_keeps_its_own_row(kata):
    write_kata(kata, [1], quick=QUICK)
    kata.write("quick.cpp", QUICK)
    document = kata.json("compare", "double", "quick.cpp", "solutions/double/quick.cpp", *AMPLE)
    assert sorted(by_name(document)) == ["quick", "quick.cpp"]


def test_bad_usage_is_refused(kata):
    kata.tests(("1\n", "2\n"))
    assert "name a source file" in kata.refusal("compare", "tests")
    assert "did you mean n-queens" in kata.refusal("compare", "n-queen")
    assert "--budget" in kata.refusal("compare", "n-queens", "--budget", "0")


def test_ctrl_c_leaves_nothing_running(kata):
    kata.tests(("1\n", "2\n"))
    name = f"race{os.getpid()}"
    nap = f'prctl(PR_SET_NAME, "{name}"); sleep(60);'
    kata.write("nap.cpp", f"#include <sys/prctl.h>\n#include <unistd.h>\nint main() {{ {nap} }}")
    with kata.start("compare", "tests", "nap.cpp", *AMPLE) as process:
        wait_until(lambda: processes_named(name))
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert not processes_named(name)


def test_the_table_has_whole_names_and_no_trailing_blanks(kata):
    write_kata(kata, [1, 2], **{"meet-in-the-middle": TRIPLING})
    lines = kata("compare", "double", *AMPLE).stdout.splitlines()
    assert ["size", "meet-in-the-middle"] in [line.split() for line in lines]
    assert [line for line in lines if line.endswith(" ")] == []


@pytest.mark.parametrize(
    ("first", "second", "conclusion"),
    [
        # The second had less of the budget left, which does not make it faster.
        ([10, -5000], [100, -3000], "The fastest is first."),
        ([20, 40], [10, -3000], "The fastest is first."),
        ([10, -250], [100, 2000], "The fastest is first."),
        ([20, 40], [20, 41], "The fastest are first and second, too close to tell apart."),
        ([20], [], ""),
    ],
)
def test_a_stopped_run_counts_only_as_a_lower_bound(first, second, conclusion):
    """A negative time is that of a run that was stopped."""
    steps = tuple(ContestStep(str(size), size, 1000) for size in (1, 2))

    def standing(name, times):
        timings = tuple(Timing("stopped" if ms < 0 else "measured", abs(ms)) for ms in times)
        return Standing(Solution(name, Path()), timings, figures.reach_of(steps, timings))

    ranked = figures.ranked(steps, [standing("first", first), standing("second", second)])
    assert words.fastest(Contest(None, steps, tuple(ranked), 30, 30, ())) == conclusion


def test_calls_are_listed_only_where_a_run_finished(kata):
    kata.tests(("1\n", "2\n"), ("20\n", "40\n"))
    once = "def f(n): return n and f(n - 1) + 2\nprint(f(int(input()) % 20))"
    files = kata.write("once.py", once), kata.write("never.py", "print(0)")
    text = kata("compare", "tests", *files, "--calls", "--html", "page.html", *AMPLE).stdout
    counts = text[: text.index("  calls of recursive")].split("\n\n")[-1]
    assert counts.split() == ["case", "once", "1", "2"]
    page = (kata.folder / "page.html").read_text().partition("<h2>Calls")[2]
    assert re.sub("<.*?>", " ", page[page.index("<table") :]).split() == counts.split()
    assert "0 runs" not in kata("compare", "tests", "never.py", *AMPLE).stdout


def test_advice_names_the_command_as_it_was_called(kata):
    write_kata(kata, [1], quick=QUICK)
    mine = kata.write("mine.py", "print(0)")
    text = kata("compare", "double", mine, *AMPLE, env={"PATH": "/usr/bin:/bin"}).stdout
    assert "/kata stress`" in text
