import errno
import os
import queue
import resource
import shutil
import time

import pytest

from kata.judge import saves
from support.harness import wait_until
from support.practice import RIGHT, WRONG, adder, ladder_row, write_catalogue
from support.programs import processes_named
from support.watching import watching

PAIRS = ("1 2\n", "3\n"), ("5 5\n", "10\n")


def test_every_way_of_saving_is_noticed(each_user):
    kata = each_user
    source = kata.write("mine.cpp", WRONG)
    with watching(kata, kata.tests(*PAIRS), source) as session:
        session.expect("mine: WA")
        kata.write("draft", RIGHT).rename(source)
        session.expect("mine: AC")
        source.rename(source.with_suffix(".bak"))
        session.expect("Not judged")
        kata.write("mine.cpp", RIGHT[:60])
        session.expect("mine: CE")
        source.write_text(RIGHT)
        session.expect("mine: AC")


def test_changed_rules_and_tests_are_judged_with_no_save_of_the_source(kata):
    source = kata.write("main.py", "print(int(input()) / 3)\n")
    kata.tests(("1\n", "0.333333333\n"), folder="test")
    with watching(kata, source) as session:
        session.expect("main: WA")
        kata.write("problem.toml", "float_tolerance = 1e-6\n")
        session.expect("main: AC")
        kata.write("problem.toml", "float_tolerance =\n")
        session.expect("Not judged")
        kata.write("problem.toml", "float_tolerance = 1e-7\n")
        session.expect("main: AC")
        kata.tests(("3\n", "2\n"), folder="main.py.tests")
        session.expect("WA on own/1")


@pytest.mark.sweep
def test_the_last_failure_runs_first_and_only_whole_runs_count(kata):
    source = write_catalogue(kata).write("mine.cpp", adder("3"))
    with watching(kata, "sum", source) as session:
        session.expect("WA on small/2")
        source.write_text("int main(")
        session.expect("mine: CE")
        source.write_text(WRONG)  # fails small/1 as well
        assert "still fails" in session.expect("WA on small/2")
        source.write_text(adder("10"))
        assert "1 of 2 passed" in session.expect("WA on small/1")
        assert ladder_row(kata, "sum")[0] == "tried"
        source.write_text(RIGHT)
        assert "Yours is ahead of" in session.expect("mine: AC")
        assert ladder_row(kata, "sum")[0] == "solved"


def test_a_save_cancels_the_stale_run(kata):
    name = f"nap{os.getpid()}"
    napper = f"""#include <sys/prctl.h>
        #include <unistd.h>
        int main() {{ prctl(PR_SET_NAME, "{name}"); sleep(100); }}"""

    source = kata.write("mine.cpp", napper)
    with watching(kata, kata.tests(*PAIRS), source, "--time-limit", "200") as session:
        wait_until(lambda: processes_named(name))
        source.write_text(RIGHT)
        assert "mine: WA" not in session.expect("mine: AC")
        assert not processes_named(name)
        source.write_text(napper)
        wait_until(lambda: processes_named(name))
    assert not processes_named(name)


@pytest.mark.sweep
def test_the_last_of_a_burst_of_saves_is_judged_and_nothing_leaks(kata):
    def held():
        descriptors = os.listdir(f"/proc/{session.process.pid}/fd")
        return len(descriptors), len(list(kata.cache.glob("work/**/*")))

    kata.use_own_cache()
    source = kata.write("mine.cpp", RIGHT)
    with watching(kata, kata.tests(*PAIRS), source) as session:
        session.expect("mine: AC")
        before = held()
        for number in range(12):
            source.write_text(adder(number))
            time.sleep(0.01 * number)
        source.write_text(adder(987654))
        session.expect("987654")
        wait_until(lambda: held() == before)


@pytest.mark.sweep
def test_headers_and_linked_sources_are_followed(kata):
    real = kata.write("real/mine.cpp", adder("SUM", prelude='#include "lib/sum.h"'))
    (kata.folder / "mine.cpp").symlink_to(real)
    kata.write("lib/sum.h", '#include "sign.h"\n#define SUM a SIGN b\n')
    with watching(kata, kata.tests(*PAIRS), "mine.cpp") as session:
        session.expect("mine: CE")
        kata.write("lib/sign.h", "#define SIGN +\n")
        session.expect("mine: AC")
        shutil.rmtree(real.parent)
        session.expect("Not judged")
        kata.write("real/mine.cpp", WRONG)
        session.expect("mine: WA")


@pytest.mark.sampled
@pytest.mark.parametrize("zipped", [False, True])
def test_changed_tests_are_read_at_the_next_save(kata, zipped):
    def write_tests(*pairs):
        folder = kata.folder / kata.tests(*pairs)
        return shutil.make_archive(str(folder), "zip", folder) if zipped else folder

    source = kata.write("mine.cpp", adder("3"))
    with watching(kata, write_tests(PAIRS[0]), source) as session:
        session.expect("mine: AC")
        source.touch()
        session.expect("mine: AC")
        write_tests(*PAIRS)
        source.touch()
        session.expect("mine: WA")


@pytest.mark.sweep
def test_a_regression_test_saved_meanwhile_joins_in(kata):
    source, tests = kata.write("mine.cpp", adder("3")), kata.tests(PAIRS[0])
    generator = kata.write("generator.cpp", '#include <cstdio>\nint main() { puts("7 7"); }')
    helpers = "--reference", kata.write("right.cpp", RIGHT), "--generator", generator
    with watching(kata, tests, source) as session:
        session.expect("mine: AC")
        assert kata("stress", tests, source, *helpers).returncode == 1
        source.touch()
        session.expect("mine: WA on regressions/")


@pytest.mark.sweep
@pytest.mark.parametrize("has_other_tests", [False, True])
def test_tests_saved_for_the_source_alone_run_in_every_round(kata, has_other_tests):
    source = kata.write("mine.cpp", adder("3"))
    if has_other_tests:
        kata.tests(PAIRS[0])
    generator = kata.write("generator.py", "print(7, 7)")
    helpers = "--reference", kata.write("right.cpp", RIGHT), "--generator", generator
    assert kata("stress", source, *helpers).returncode == 1
    with watching(kata, source) as session:
        session.expect("mine: WA on regressions/")
        kata.tests(PAIRS[0])  # so that the tests are read again
        source.write_text(adder("1 + 2"))
        session.expect("mine: WA on regressions/")
        source.write_text(RIGHT)
        assert "regressions" in session.expect("mine: AC")


@pytest.mark.sweep
def test_a_neighbour_with_an_undecodable_name_does_not_stop_it(kata):
    source = kata.write("mine.cpp", RIGHT)
    with watching(kata, kata.tests(*PAIRS), source) as session:
        session.expect("mine: AC")
        kata.write(os.fsdecode(b"\xff.txt"), "")
        source.write_text(WRONG)
        session.expect("mine: WA")


def test_bad_arguments_are_refused_at_the_start(kata):
    kata.write("mine.cpp", RIGHT)
    assert "one source file" in kata.refusal("watch", "n-queens")
    assert "no such file" in kata.refusal("watch", "n-queens", "gone.cpp")
    assert "found no tests" in kata.refusal("watch", "mine.cpp")


def test_a_round_that_fails_ends_with_its_verdict(kata):
    with watching(kata, kata.tests(*PAIRS), kata.write("mine.py", "print(3)")) as session:
        assert session.expect("mine: WA").splitlines()[-3] == "WA on tests/2"


def test_an_idle_watch_sleeps(tmp_path, monkeypatch):
    monkeypatch.setattr(saves, "_POLL_MS", 60_000)  # so that only an event can wake it
    (tmp_path / "A").mkdir()
    saved = queue.Queue()
    with saves.watching_sources(tmp_path, lambda changed, made: saved.put(changed + made)):
        source = tmp_path / "A/main.py"

        def is_noticed():
            source.write_text(str(time.time_ns()))
            return not saved.empty()

        wait_until(is_noticed)
        assert saved.get() == [source]
        time.sleep(0.2)
        before = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw
        time.sleep(0.5)
        assert resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw - before < 20


def test_saves_are_noticed_where_the_system_cannot_watch(tmp_path, monkeypatch):
    def refuse():
        raise OSError(errno.EMFILE, "too many watchers")

    monkeypatch.setattr(saves, "INotify", refuse)
    saved = queue.Queue()
    with saves.watching_sources(tmp_path, lambda _changed, made: saved.put(made)):
        (tmp_path / "main.py").touch()
        assert saved.get(timeout=60) == [tmp_path / "main.py"]


def test_a_dear_look_at_the_tests_is_made_seldom(tmp_path, monkeypatch):
    monkeypatch.setattr(saves, "_POLL_MS", 1)
    monkeypatch.setattr(saves, "_REST_FACTOR", 10**9)
    monkeypatch.setattr(saves, "_with_headers", lambda _bench, _source: set())
    looks = []
    with saves.watching(None, tmp_path / "a.py", None, lambda: looks.append(sum(range(10**5)))):
        wait_until(lambda: looks)
        time.sleep(0.2)
    assert len(looks) == 1
