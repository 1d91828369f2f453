"""Catalogue problems, their expectations, and `make judge`, on a copy that may be broken."""

import os
import pty
import re
import resource
import shutil
import subprocess

import pytest

from kata.formats.catalogue import read_kata
from kata.judge.workbench import Workbench
from support.harness import KATA, ROOT, by_name
from support.practice import write_catalogue

PRUNED = (ROOT / "solutions/n-queens/pruned.cpp").read_text()
ALWAYS_ONE = '#include <cstdio>\nint main() { puts("1"); }\n'
MANIFEST = """title = "Queens"
time_limit = 0.2
memory_limit = 256
reference = "pruned"
groups = [{ name = "small" }, { name = "extreme", bonus = true }]
"""


@pytest.fixture
def copy(kata):
    """`kata`, standing in a small catalogue of its own with the problem `queens`."""
    kata.write("problems/queens/problem.toml", MANIFEST)
    kata.write("solutions/queens/pruned.cpp", PRUNED)
    for group in ("small", "extreme"):
        shutil.copytree(ROOT / "testdata/n-queens" / group, kata.folder / "testdata/queens" / group)
    return kata


def make_judge(kata, *variables):
    """The real Makefile, with the checkout's environment standing in for `make setup`."""
    command = ["make", "-f", ROOT / "Makefile", "-o", "setup", f"BIN={os.path.dirname(KATA)}"]
    return subprocess.run(
        [*command, "judge", *variables],
        cwd=kata.folder,
        env=kata.environment,
        capture_output=True,
        text=True,
    )


@pytest.mark.sweep
def test_the_founding_programs(kata):
    results = by_name(kata.json("judge", "n-queens", "--case", "small", "--case", "medium"))
    naive, pruned = results["naive"], results["pruned"]
    assert (naive["verdict"], naive["as_expected"], naive["rung"]) == ("TLE", True, "small")
    assert (pruned["verdict"], pruned["as_expected"], pruned["rung"]) == ("AC", True, "medium")
    assert results["wrong/one-diagonal"]["verdict"] == "WA"


@pytest.mark.sweep
def test_the_table_fits_80_columns_and_is_plain_in_a_pipe(kata):
    done = kata("judge", "n-queens", "-j", 1)  # or two cases at a time run into their limit
    assert done.returncode == 0
    assert re.search(r"small +medium +large.*\n +naive +AC .* TLE expected", done.stdout)
    assert "3 of 3 caught" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr
    assert max(map(len, done.stdout.splitlines())) <= 80


@pytest.mark.sweep
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_and_progress_unless_no_color_is_set(copy, no_color):
    ours, theirs = pty.openpty()
    settings = {"NO_COLOR": no_color, "TERM": "xterm"}
    shown = b""
    words = "judge", "--time-limit", 2, "-j", 1
    with copy.start(*words, stdout=theirs, stderr=theirs, env=settings):
        os.close(theirs)
        with pytest.raises(OSError, match="Input/output"):  # noqa: PT012
            while True:
                shown += os.read(ours, 4096)
    os.close(ours)
    assert b"all as expected" in shown
    assert (b"\x1b[" in shown, b"pruned extreme/" in shown) == (not no_color, not no_color)


def test_make_judge_is_green_then_red_for_a_broken_solution(copy):
    assert make_judge(copy).returncode == 0
    copy.write("solutions/queens/dropped-in.cpp", ALWAYS_ONE)
    done = make_judge(copy)
    assert done.returncode != 0
    assert "MISSED EXPECTATION dropped-in" in done.stdout


@pytest.mark.sweep
def test_make_judge_is_red_for_a_corrupted_answer(copy):
    copy.write("testdata/queens/small/08.out", "93\n")
    done = make_judge(copy, "PROBLEM=queens")
    assert done.returncode != 0
    assert "WA on small/08" in done.stdout


@pytest.mark.sweep
def test_make_judge_takes_a_source_with_any_name(copy):
    name = "我的 'first' $try;.cpp"
    copy.write(name, PRUNED)
    assert make_judge(copy, "PROBLEM=queens", f"SOURCE={name}").returncode == 0


@pytest.mark.sweep
def test_a_time_out_on_a_bonus_group_is_not_shown_as_a_failure(copy):
    copy.write("mine.cpp", PRUNED)
    result = copy.judge("queens", "mine.cpp")
    assert (result["verdict"], result["status"], result["rung"]) == ("AC", 0, "small")
    assert result["cases"][-1]["verdict"] == "TLE"
    shown = copy("judge", "queens", "mine.cpp").stdout
    assert re.search(r"extreme\* +- +optional: it takes a faster program", shown)
    assert "TLE" not in shown
    assert copy.judge("queens", "mine.cpp", "--case", "16")["verdict"] == "TLE"


def test_a_wrong_solution_must_compile_and_fail(copy):
    for name, text in {"caught": ALWAYS_ONE, "right": PRUNED, "typo": "oops"}.items():
        copy.write(f"solutions/queens/wrong/{name}.cpp", text)
    document = copy.json("judge", "queens")
    met = {name: result["as_expected"] for name, result in by_name(document).items()}
    assert met == {"pruned": True, "wrong/caught": True, "wrong/right": False, "wrong/typo": False}
    assert document["status"] == 1


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("expect", "met"),
    [
        ('extreme = "TLE"', True),
        ('extreme = ["AC", "TLE"]', True),
        ('extreme = "AC"', False),
        ('extreme = "WA"', False),
        ('small = "TLE"', False),
    ],
)
def test_declared_expectations(copy, expect, met):
    copy.write(
        "problems/queens/problem.toml", f"{MANIFEST}[solutions]\npruned.expect = {{ {expect} }}"
    )
    assert copy.judge("queens")["as_expected"] == met


def test_a_declared_variant_may_not_be_wrong_on_a_bonus(copy):
    copy.write("problems/queens/problem.toml", f"{MANIFEST}[solutions]\npruned.summary = 'x'")
    copy.write("testdata/queens/extreme/01.in", "1\n")
    copy.write("testdata/queens/extreme/01.out", "2\n")
    assert copy.judge("queens")["status"] == 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("time_limit", "timelimit", "timelimit"),
        ("0.2", '"fast"', "time_limit"),
        ("0.2", "-1", "time limit"),
        ("0.2", "", "line 2"),
        ('"pruned"', '"absent"', "absent"),
        ('"extreme"', '"../extreme"', "name"),
        ("}]", '}]\n[solutions]\npruned.expect = { huge = "TLE" }', "huge"),
        ("}]", '}]\n[solutions]\npruned.expect = { small = "JE" }', "small"),
    ],
)
def test_a_bad_manifest_is_one_line(copy, old, new, words):
    copy.write("problems/queens/problem.toml", MANIFEST.replace(old, new))
    refusal = copy.refusal("judge", "queens")
    assert "problem.toml" in refusal
    assert words in refusal


@pytest.mark.sweep
def test_a_large_answer_is_generated_cached_and_held_to_its_pin(kata):
    for part in ("problems", "solutions", "testdata"):
        shutil.copytree(ROOT / part / "permutations", kata.folder / part / "permutations")
    arguments = ("permutations", "solutions/permutations/next-permutation.cpp", "--case", "medium")
    assert kata.judge(*arguments)["verdict"] == "AC"
    pins = kata.folder / "testdata/permutations/SHA256SUMS"
    (pin,) = (line[:64] for line in pins.read_text().splitlines() if "medium" in line)
    assert (kata.cache / "entries" / pin / "data").stat().st_size == 362880 * 10
    pins.write_text(pins.read_text().replace(pin, "0" * 64))
    assert "pinned SHA-256" in kata.refusal("judge", *arguments)


@pytest.mark.sweep
def test_a_note_about_the_machine_is_printed_once(kata):
    def cap_stack():
        resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))

    done = write_catalogue(kata)("judge", "--tier", "limits", preexec_fn=cap_stack)
    assert "6 solutions, all as expected" in done.stdout
    assert (done.stdout.count("Confinement:"), done.stdout.count("ulimit")) == (1, 1)


def test_a_first_look_leaves_out_only_the_bonus_groups_that_are_declared_too_slow(copy):
    copy.write("solutions/queens/always-one.cpp", ALWAYS_ONE)
    (copy.folder / "solutions/queens/pruned.cpp").unlink()
    shutil.rmtree(copy.folder / "testdata/queens")
    for group in ("small", "extreme"):
        copy.write(f"testdata/queens/{group}/1.in", "1\n")
        copy.write(f"testdata/queens/{group}/1.out", "1\n")

    def declare(expect):
        entry = f"[solutions]\nalways-one = {{ expect = {expect} }}\n"
        copy.write("problems/queens/problem.toml", MANIFEST.replace("pruned", "always-one") + entry)

    declare('{ extreme = "TLE" }')  # which is untrue, as any run of that group shows
    done = copy("judge")
    assert done.returncode == 0
    assert re.search(r"always-one +AC .* not run", done.stdout)
    assert "note: Not run: bonus groups" in done.stdout
    for fuller in (["queens"], ["--all"], ["--json"], ["--junit", "r.xml"], ["--case", "extreme"]):
        assert "not run" not in (done := copy("judge", *fuller)).stdout
        assert done.returncode == (0 if "--case" in fuller else 1)
    declare('{ small = "TLE" }')
    assert copy("judge").returncode == 1
    declare('{ extreme = ["AC", "TLE"] }')
    assert "not run" in copy("judge").stdout
    for expect in ("{}", '{ extreme = "AC" }'):
        declare(expect)
        assert "not run" not in copy("judge").stdout


def test_solutions_std_is_not_for_the_users_file(copy):
    only_17 = f"static_assert(__cplusplus == 201703);\n{ALWAYS_ONE}"
    copy.write("problems/queens/problem.toml", MANIFEST + 'solutions_std = "c++17"\n')
    copy.write("solutions/queens/pruned.cpp", only_17)
    copy.write("mine.cpp", only_17)
    assert copy.judge("queens", "--case", "small/01")["verdict"] == "AC"
    assert copy.judge("queens", "mine.cpp", "--case", "small/01")["verdict"] == "CE"
    with Workbench() as bench:
        problem = read_kata(copy.folder / "problems/queens")
        assert bench.build_reference(problem, problem.authoring.reference).command
