"""`kata learn`, through a real pseudo-terminal."""

import os
import signal
import subprocess
from contextlib import closing

import pytest

from kata.course.learn.background import Bell
from kata.course.learn.desk import WhyView
from kata.course.learn.layout import frame, laid_out
from kata.course.learn.sitting import Sitting
from kata.judge.workbench import Workbench
from kata.terminal.styling import width
from kata.text.facts import fact
from kata.why import Diagnosis
from support.harness import KATA, ROOT, wait_until
from support.practice import RIGHT, WRONG, database_path, ladder_row, write_course
from support.programs import processes_named
from support.terminal import on_terminal

UP, DOWN = "\x1b[A", "\x1b[B"


@pytest.fixture
def kata(kata):
    return write_course(kata)


def test_a_beginner_goes_from_the_first_statement_to_the_end(kata):
    with on_terminal(kata, "learn") as terminal:
        terminal.expect("Sum · Chapter 1: Basics", "0 of 2", "Edit practice/sum.cpp", "Add two")
        assert ladder_row(kata, "sum")[0] == "begun"  # the starter is not held against them
        kata.write("practice/sum.cpp", WRONG)
        terminal.expect("WA on small/1", "WA. Edit and save again")
        terminal.press("n")
        terminal.expect("not solved yet")
        kata.write("practice/sum.cpp", RIGHT)
        terminal.expect("You have solved Sum!", "1 of 2 solved", "Press n")
        terminal.press("n")
        terminal.expect("Edit practice/again.cpp")
        kata.write("practice/again.cpp", RIGHT)
        terminal.expect("2 of 2 solved", "You have finished the course")
        terminal.press("n")
        terminal.expect("Aside · Detours (optional)")
        terminal.press("q")
        assert terminal.status() == 0
        assert terminal.is_restored()


def test_it_resumes_where_it_was_and_skipped_katas_come_round(kata):
    with on_terminal(kata, "learn") as terminal:
        terminal.expect("practice/sum.cpp")
        terminal.press("k")
        terminal.expect("practice/again.cpp")
    kata.write("practice/again.cpp", WRONG + "// mine")
    with on_terminal(kata, "learn") as terminal:
        terminal.expect("practice/again.cpp", "WA on small/1")
        terminal.press("K")
        terminal.expect("practice/sum.cpp")
        terminal.press("l" + DOWN * 9 + UP)
        terminal.expect("> aside")
        terminal.press("\r")
        terminal.expect("practice/aside.cpp")
    assert (kata.folder / "practice/again.cpp").read_text().endswith("// mine")


def test_help_comes_a_little_at_a_time(kata):
    with on_terminal(kata, "learn", "again") as terminal:
        terminal.expect("practice/again.cpp")
        for key, text in [
            ("h", "Read both."),
            ("s", "Add two numbers."),
            ("h", "Read both."),
            ("h", "Then add."),
            ("m", "gives the answer away"),
            ("m", "(int)(a + b)"),
            ("m", "Think first"),
            ("d", "+++ plodding"),
            ("e", "Use a plus sign."),
            ("v", "Nothing is judged until you save"),
        ]:
            terminal.press(key)
            terminal.expect(text)


@pytest.mark.sweep
def test_a_tree_unfolds_and_opens_in_a_browser(kata):
    tree = "void go(int n) { if (n > 1) { go(n - 1); go(n - 2); } }\nint main() { go(12); }"
    kata.write("practice/sum.cpp", tree)
    browser = kata.write("browser", '#!/bin/sh\necho "$1" > opened; echo noise\n')
    browser.chmod(0o755)
    with on_terminal(kata, "learn", env={"BROWSER": str(browser)}) as terminal:
        terminal.expect("Edit and save again")
        terminal.press("t")
        terminal.expect("── kata trace ─", "Press o")
        terminal.press(" " * 9)
        assert "--" not in terminal.expect("Press + to see more")
        terminal.press("++" + " " * 60)
        wait_until(lambda: "Press +" not in terminal.expect("465 calls"))
        terminal.press("o")
        terminal.expect("open practice/sum.trace.html")
        page, opened = kata.folder / "practice/sum.trace.html", kata.folder / "opened"
        wait_until(lambda: opened.exists() and opened.read_text() == f"{page.as_uri()}\n")
        assert "go(12)" in page.read_text()
        assert "noise" not in terminal.written()


def test_a_tool_that_cannot_run_says_why(kata):
    kata.write("practice/sum.cpp", 'char a[1];\nint main() { a[0] = "N"; }')
    with on_terminal(kata, "learn") as terminal:
        terminal.expect("Edit and save again")
        for key, tool in (("t", "trace"), ("w", "why")):
            terminal.press(key)
            terminal.expect(f"── kata {tool} ─", "is a string")


def test_a_save_clears_the_old_result(kata):
    kata.write("practice/sum.cpp", WRONG)
    with on_terminal(kata, "learn") as terminal:
        terminal.expect("WA on small/1", "Edit and save again")
        kata.write("practice/sum.cpp", "#include <unistd.h>\nint main() { sleep(8); }")
        assert "WA" not in terminal.expect("Judging")


def test_why_can_be_given_more_time(kata, monkeypatch):
    """Each diagnosis here runs out of time at once."""
    given = []

    def out_of_time(_bench, _work, seconds, _command):
        given.append(seconds)
        return Diagnosis(None, notes=(fact("budget_spent", "`--budget`"),))

    def shown_after(request):
        request()
        wait_until(lambda: sitting.catch_up() or isinstance(sitting.desk.view, WhyView))
        return "\n".join(frame(laid_out(sitting.desk, os.terminal_size((80, 24))), 0))

    monkeypatch.chdir(kata.folder)
    monkeypatch.setattr(os, "environ", kata.environment)
    monkeypatch.setattr("kata.course.learn.sitting.judge_and_diagnose", out_of_time)
    with closing(sitting := Sitting("sum", "en", Workbench, ["kata", "judge"], Bell())):
        screen = shown_after(sitting.why)
        assert "Press + to give it more time" in screen
        assert "--budget" not in screen
        assert "after 60 s" in shown_after(sitting.more)
    assert given == [15, 60]


@pytest.mark.sampled("zh")
@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_view_fits_the_terminal_and_scrolls(kata, language):
    def assert_fits(columns, lines):
        wait_until(lambda: terminal.expect().count("\n") + 1 == lines)
        assert max(map(width, terminal.rows())) <= columns

    long = "".join(f"Line {number} {'很长的一行 ' * 20}\n\n" for number in range(30))
    for name in ("statement.md", "statement.zh.md"):
        kata.write(f"problems/sum/{name}", long + "The end \x1b[2J")
    kata.write("solutions/sum/narrow.cpp", f"// {'wide ' * 40}\n{RIGHT}")
    with on_terminal(kata, "learn", "--lang", language) as terminal:
        for keys, text in [
            ("", "Line 0"),
            (" " * 20, r"The end \x1b[2J"),
            ("mm", "wide"),
            ("l", "> sum"),
            ("s", "Line 0"),
        ]:
            terminal.press(keys)
            terminal.expect(text)
            assert_fits(80, 24)
        terminal.resize(40, 16)
        assert_fits(40, 16)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "ending", ["q", "\x03", "\x04", signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT]
)
def test_any_ending_stops_the_run_and_restores_the_terminal(kata, ending):
    name = f"nap{os.getpid()}"
    kata.write(
        "practice/sum.cpp",
        f"""#include <sys/prctl.h>
        #include <unistd.h>
        int main() {{ prctl(PR_SET_NAME, "{name}"); sleep(100); }}""",
    )
    with on_terminal(kata, "learn") as terminal:
        terminal.expect("Judging")
        wait_until(lambda: processes_named(name))
        assert not terminal.is_restored()
        if isinstance(ending, str):
            terminal.press(ending)
        else:
            terminal.process.send_signal(ending)
        assert terminal.status() == (0 if ending in ("q", "\x04") else 130)
        assert terminal.is_restored()
    wait_until(lambda: not processes_named(name))


def test_ctrl_z_gives_the_terminal_back_and_takes_it_again(kata):
    with on_terminal(kata, "learn") as terminal:
        terminal.expect("Add two")
        terminal.press("\x1a")  # with no shell to resume it, the system does not stop the job
        wait_until(lambda: "\x1b[?1049l\x1b[?1049h" in terminal.written())
        terminal.press("h")
        terminal.expect("Read both.")


def test_trouble_is_shown_and_the_sitting_goes_on(kata):
    (kata.folder / "problems/again/starter.cpp").unlink()
    with on_terminal(kata, "learn") as terminal:
        terminal.expect("Add two")
        terminal.press("k")
        terminal.expect("again has no starter.cpp", "Edit practice/sum.cpp")
        (kata.folder / "practice/sum.cpp").unlink()
        terminal.expect("Not judged")
        kata.write("practice/sum.cpp", WRONG)
        terminal.expect("WA on small/1")


@pytest.mark.sweep
def test_a_damaged_database_is_left_alone_and_the_course_goes_on(kata):
    database_path(kata).parent.mkdir(parents=True)
    database_path(kata).write_text("no database\n" * 50)
    with on_terminal(kata, "learn") as terminal:
        terminal.expect("damaged")
        terminal.press("hh")
        terminal.expect("Then add.")
        kata.write("practice/sum.cpp", RIGHT)
        terminal.expect("Solved!")
        terminal.press("n")
        terminal.expect("practice/again.cpp")
    assert database_path(kata).read_text() == "no database\n" * 50


def test_without_a_terminal_it_refuses_and_writes_nothing(kata):
    assert "needs a terminal" in kata.refusal("learn")
    make = ["make", "-f", ROOT / "Makefile", "-o", "setup", f"BIN={os.path.dirname(KATA)}", "learn"]
    done = subprocess.run(make, cwd=kata.folder, env=kata.environment, capture_output=True)
    assert b"needs a terminal" in done.stderr
    assert not (kata.folder / "practice").exists()


@pytest.mark.sampled
@pytest.mark.parametrize("key", "fw")
def test_the_fix_is_shown_only_when_asked_for(kata, key):
    kata.write("practice/sum.cpp", WRONG)
    with on_terminal(kata, "learn") as terminal:
        terminal.expect("Edit and save again")
        terminal.press("w")
        screen = terminal.expect("press f")
        assert "a + b" not in screen
        assert "--fix" not in screen
        terminal.press(key)
        terminal.expect("a + b")


def test_why_gives_a_hint_that_was_not_yet_seen(kata):
    kata.judge("sum", kata.write("practice/sum.py", "print(0)"))
    with on_terminal(kata, "learn") as terminal:
        terminal.expect("practice/sum.py", "Edit and save again")
        for key, text in [("h", "Read both."), ("w", "Then add.")]:
            terminal.press(key)
            terminal.expect(text)


def test_a_key_that_an_input_method_took_gets_an_answer(kata):
    with on_terminal(kata, "learn", "--lang", "zh") as terminal:
        terminal.expect("practice/sum.cpp")
        terminal.press("好")
        terminal.expect("输入法")


def test_a_kata_of_another_catalogue_is_not_said_to_be_unknown(kata):
    with on_terminal(kata, "learn", "n-queens") as terminal:
        assert terminal.status() == 2
        wait_until(lambda: "n-queens is not in the course" in terminal.written())
