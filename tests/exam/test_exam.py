import csv
import json
import shutil

import pytest

from support.harness import Kata
from support.tab import opened_tab

OPENS = 'freopen("add.in", "r", stdin); freopen("add.out", "w", stdout);'


def program(opens=OPENS, body="", head=""):
    return (
        f"#include <cstdio>\n{head}\nint main() {{\n    {opens}\n    int a = 0, b = 0;\n"
        f'    scanf("%d %d", &a, &b);\n    {body}\n    printf("%d\\n", a + b);\n}}\n'
    )


STREAMS = """#include <fstream>
int main() { std::ifstream in("add1.in"); std::ofstream out("add.out"); int a = 0, b = 0;
in >> a >> b; out << a + b; }
"""
# Each student's source, and the verdict, score, would-be score and kind that it gets.
CLASS = {
    "right": (program(f"\n#ifndef ONLINE_JUDGE\n{OPENS}\n#endif"), "AC", 100, None, ""),
    "half": (program(body="if (a > 1) b = 0;"), "WA", 50, None, "wrong_answer"),
    "stdio": (program(""), "WA", 0, 100, "never_opened"),
    "comment": (
        program(f"/*\n{OPENS} */", "if (a > 1) b = 0;"),
        "WA",
        0,
        50,
        "opening_commented_out",
    ),
    "sample": (STREAMS, "WA", 0, 100, "opened_other_file"),
    "mode": (program(OPENS.replace('"w"', '"r"')), "WA", 0, 100, "opened_in_wrong_mode"),
    "fopen": (
        program('fopen("add.in", "r"); fopen("add.out", "w");'),
        "WA",
        0,
        100,
        "files_not_used",
    ),
    "silent": (program(body="return 0;"), "WA", 0, None, "no_output"),
    "debug": (program(body='printf("a is %d\\n", a);'), "WA", 0, None, "stray_text"),
    "status": (program(body='printf("%d\\n", a + b); return 1;'), "RE", 0, None, "crash"),
    "arrays": (
        program(head="int big[200000000];", body="big[a] = b; b = big[a & 7];"),
        "MLE",
        0,
        None,
        "declared_memory",
    ),
    "windows": (program(head="#include <windows.h>"), "CE", 0, None, "windows_header"),
    "modern": (program(head="template <auto N> struct Tag {};"), "CE", 0, None, "other_standard"),
    "copier": ('#include "../right/add.cpp"\n', "CE", 0, None, "header_outside_entry"),
}


def write_tests(kata, folder="data"):
    for name, pairs in {"add": [("1 2", "3"), ("5 6", "11")], "echo": [("7", "7")]}.items():
        for number, (test, answer) in enumerate(pairs, 1):
            kata.write(f"{folder}/{name}/{name}{number}.in", f"{test}\n")
            kata.write(f"{folder}/{name}/{name}{number}.ans", f"{answer}\n")
    return folder


@pytest.fixture(scope="module")
def marked(tmp_path_factory, shared_cache):
    kata = Kata(tmp_path_factory.mktemp("exam"), shared_cache)
    for name, (source, *_) in CLASS.items():
        kata.write(f"class/{name}/add.cpp", source)
    kata.write("class/=<b>李四的名字非常非常非常非常非常长/Add.cpp", program())
    reports = "--html", "rank.html", "--csv", "rank.csv", "--each", "pages"
    return kata, kata.json("exam", write_tests(kata), "class", *reports)


def test_each_lost_point_has_its_cause_in_every_report(marked):
    kata, document = marked
    keys = "verdict", "score", "would_score", "kind"
    found = {each["name"]: each["problems"][0] for each in document["entries"]}
    odd = next(name for name in found if name not in CLASS)
    assert {name: tuple(mark[key] for key in keys) for name, mark in found.items()} == {
        odd: ("MISSING", 0, 100, "misnamed_source"),
        **{name: tuple(expected) for name, (_, *expected) in CLASS.items()},
    }
    assert "Line 2 opened 'add1.in'" in found["sample"]["message"]
    assert "Line 5, which would" in " ".join(found["comment"]["message"].split())
    assert [each["rank"] for each in document["entries"]][:4] == [1, 2, 3, 3]
    assert {each["problems"][1]["kind"] for each in document["entries"]} == {"missing_source"}
    assert (document["status"], len(document["notes"])) == (1, 2)

    with (kata.folder / "rank.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file))
    assert rows[2][:5] == ["2", "half", "50", "0", "50"]
    assert rows[3][1] == f"'{odd}"

    pages = {path.stem: path.read_text() for path in (kata.folder / "pages").iterdir()}
    assert len(pages) == len(found)
    assert "add1.in" in pages["sample"]
    assert not any(word in pages["half"] for word in ("add1.in", "windows", "李四", "class/"))

    with opened_tab() as tab:
        tab.open(kata.folder / "rank.html")
        assert tab.texts("#ranking tbody th")[:3] == ["right", "half", odd]
        tab.click("#ranking th:nth-child(2) button")
        assert [name for name in tab.texts("#ranking tbody th") if name != odd] == sorted(CLASS)
        tab.click("#ranking th:nth-child(4) button")
        tab.click("#ranking tbody tr:nth-child(2) a")
        (sheet,) = (text for text in tab.each(".sheet", "it.offsetHeight && it.innerText") if text)
        assert all(part in sheet for part in ("half · add", "WA on add2", "if (a > 1) b = 0;"))
        assert tab.errors == []


def test_a_contestant_checks_a_folder_against_a_zip(each_user):
    kata = each_user
    shutil.make_archive(kata.folder / "down", "zip", kata.folder / write_tests(kata))
    lucky = program(head="#pragma GCC optimize(2)\nint t[6], u[9];", body="t[b] = a;")
    kata.write("me/add/add.cpp", lucky)
    kata.write("me/echo/echo.cpp", program(OPENS.replace("add", "echo")))
    done = kata("exam", "down.zip", "me")
    said = " ".join(done.stdout.split())
    assert done.returncode == 0, done.stdout
    assert "assumed for add, echo: 1 s, 512 MiB, 100 points" in said
    assert "On add2, sanitizers stop it at line 8" in said
    assert "Line 2 changes the compiler's options" in said
    assert said.endswith("1 me 200 100 100")
    assert "kata exam" in kata.refusal("judge", "down.zip", "me/add/add.cpp")


def test_a_manifest_and_options_change_the_rules(kata):
    write_tests(kata, "mock")
    kata.write(
        "mock/exam.toml",
        'stdio = true\nextensions = [".py"]\nmemory_limit = 64\n'
        '[problems.sum]\ntests = "add"\npoints = 30\ntime_limit = 3\n[problems.echo]\n',
    )
    kata.write("me/sum.py", "print(3)\n")
    kata.write("me/echo.py", "print(input())\n")
    document = kata.json("exam", "mock/exam.toml", "me", "--memory-limit", 99)
    rules = [tuple(each.values()) for each in document["problems"]]
    assert rules == [("sum", 30, 3, 99, 2), ("echo", 100, 1, 99, 1)]
    assert [each["score"] for each in document["entries"][0]["problems"]] == [15, 100]
    kata.write("mock/exam.toml", "[problems.echo]\ntimelimit = 2\n")
    assert "unknown key `timelimit`" in kata.refusal("exam", "mock", "me")


def test_a_lemonlime_project_brings_its_rules_and_entries(kata):
    write_tests(kata, "mock/data")
    cases = [
        {
            "fullScore": points,
            "timeLimit": 2000,
            "memoryLimit": 128,
            "inputFiles": [f"add/add{n}.in"],
            "outputFiles": [f"add/add{n}.ans"],
        }
        for n, points in ((1, 20), (2, 70))
    ]
    task = {
        "problemTitle": "加法",
        "sourceFileName": "add",
        "inputFileName": "add.in",
        "outputFileName": "add.out",
        "subFolderCheck": True,
        "testCases": cases,
    }
    kata.write("mock/day1.cdf", json.dumps({"contestTitle": "Day 1", "tasks": [task]}))
    kata.write("mock/source/half/add/add.cpp", CLASS["half"][0])
    kata.write("mock/source/flat/add.cpp", program())
    half, flat = (each["problems"][0] for each in kata.json("exam", "mock/day1.cdf")["entries"])
    assert (half["problem"], half["score"]) == ("加法", 20)
    assert (flat["kind"], flat["score"], flat["would_score"]) == ("misplaced_source", 0, 90)
    kata.write("mock/._day1.cdf", "left by macOS")
    shutil.make_archive(kata.folder / "packed", "zip", kata.folder, "mock")
    for target in ("mock", "packed.zip"):
        assert [each["score"] for each in kata.json("exam", target)["entries"]] == [20, 0]


@pytest.mark.sweep
def test_plain_judging_names_the_same_slips(kata):
    write_tests(kata)
    result = kata.judge("data/add", kata.write("Add.cpp", STREAMS), "--file-io", "add")
    assert "opened_other_file" in [each["kind"] for each in result["findings"]]
    assert result["notes"] == ["In an exam, this file must be called exactly add.cpp."]


def write_python_exam(kata, rules="", problem=""):
    write_tests(kata, "mock")
    kata.write("mock/exam.toml", f'stdio = true\nextensions = [".py"]\n[problems.add]\n{rules}\n')
    kata.write("mock/add/problem.toml", problem)


def test_an_accepted_entry_has_all_its_points_however_many_decimals_they_have(kata):
    write_python_exam(kata, "points = 33.3333333")
    kata.write("me/add.py", "print(sum(map(int, input().split())))\n")
    document = kata.json("exam", "mock", "me")
    assert (document["status"], document["entries"][0]["problems"][0]["score"]) == (0, 33.3333333)


def test_full_marks_beside_a_failure_are_accounted_for(kata):
    groups = 'groups = [{ name = "a", cases = ["add1"], points = 100 }]'
    write_python_exam(kata, "points = 33.3333333", groups)
    kata.write("me/add.py", "print(3)\n")
    note = "The cases of `tests` earn no points, but they must pass for AC."
    result = kata.judge("mock/add", "me/add.py")
    assert (result["verdict"], result["score"], result["notes"]) == ("WA", 100, [note])
    (mark,) = kata.json("exam", "mock", "me")["entries"][0]["problems"]
    assert (mark["score"], [each["message"] for each in mark["warnings"]]) == (33.3333333, [note])
    assert kata.judge("mock/add", kata.write("worse.py", "print(0)\n"))["notes"] == []


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("problem.toml", 'groups = [{ name = "a", cases = ["add2"], time_limit = 2 }]'),
        ("config.yml", "add2.in: {timeLimit: 2000}"),
        (
            "config.yaml",
            "cases:\n- {input: add1.in, output: add1.ans}\n"
            "- {input: add2.in, output: add2.ans, time: 2s}",
        ),
    ],
)
def test_a_time_limit_that_only_some_cases_state_wins_over_the_exams(kata, name, rules):
    write_tests(kata)
    kata.write(f"data/add/{name}", rules)
    kata.write("me/notes.txt", "")
    assert "add: 2 cases · 1-2 s" in kata("exam", "data", "me").stdout
