"""Help, completion and start-up."""

import re

import pytest

from kata.cli.main import COMMANDS
from kata.text.safe import columns
from support.harness import SUM


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_an_example(kata, command):
    done = kata(command, "--help")
    assert done.returncode == 0
    assert re.search(rf"Examples?:\n +kata {command}", done.stdout)
    assert max(map(len, done.stdout.splitlines())) <= 80


@pytest.mark.parametrize(
    ("language", "learners", "contestants", "teachers"),
    [("en", "learners", "contestants", "teachers"), ("zh", "初学者", "竞赛选手", "教师")],
)
def test_help_groups_commands_by_who_needs_them(kata, language, learners, contestants, teachers):
    text = kata("--lang", language, "--help").stdout
    sections = re.findall(r"(?m)^(\S.*):\n((?:  [a-z]+  .*\n)+)", text)
    listed = [
        (name, heading) for heading, rows in sections for name in re.findall(r"(?m)^  (\w+)", rows)
    ]
    assert [name for name, _ in listed] == list(COMMANDS)
    heading_of = dict(listed)
    assert listed[0][0] == "learn"
    assert learners in heading_of["learn"]
    assert contestants in heading_of["stress"]
    assert teachers in heading_of["verify"]
    margins = {len(start) for _, rows in sections for start in re.findall(r"(?m)^  \w+ +", rows)}
    assert len(margins) == 1
    assert max(map(columns, text.splitlines())) <= 80


def test_help_imports_no_command(kata):
    done = kata("--help", env={"PYTHONVERBOSE": "1"})
    imported = set(re.findall(r"(?m)^import 'kata\.cli\.(\w+)'", done.stderr))
    assert "main" in imported
    assert imported.isdisjoint(COMMANDS)


def test_a_mistyped_command_gets_a_suggestion(kata):
    assert "judge" in kata.refusal("jugde")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("kata ju", "plain,judge"),
        ("kata judge n-q", "plain,n-queens"),
        ("kata judge n-queens mi", "file,mi"),
        ("kata judge --compare to", "plain,tokens"),
        ("kata start place", "plain,place-rooks"),
    ],
)
def test_completion(kata, typed, offered):
    position = str(len(typed.split()) - 1)
    request = {"_KATA_COMPLETE": "bash_complete", "COMP_WORDS": typed, "COMP_CWORD": position}
    assert kata(env=request).stdout.split() == [offered]


@pytest.mark.parametrize("command", ["judge", "start"])
def test_judging_and_starting_import_no_heavy_library(kata, command):
    kata.write("sum.cpp", SUM)
    arguments = [kata.tests(("1 2", "3")), "sum.cpp"] if command == "judge" else ["n-queens"]
    done = kata(command, *arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint(
        {"rich.console", "jinja2", "yaml", "babel", "inotify_simple", "zipfile"}
    )
