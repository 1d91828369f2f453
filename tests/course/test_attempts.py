import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support.harness import ROOT
from support.practice import NARROW, RIGHT, WRONG, database_path, ladder_row, write_catalogue


@pytest.fixture
def kata(kata):
    kata.write("right.cpp", RIGHT)
    return write_catalogue(kata)


def execute(kata, script):
    database_path(kata).parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(database_path(kata))) as database:
        database.executescript(script)


def recorded(kata):
    with closing(sqlite3.connect(database_path(kata))) as database:
        return database.execute("SELECT count(*) FROM attempts").fetchone()[0]


def restore_version_1(kata):
    execute(kata, (ROOT / "tests/fixtures/attempts-v1.sql").read_text())


@pytest.mark.sweep
def test_the_list_follows_the_attempts(each_user):
    kata = write_catalogue(each_user)
    assert "Next: Sum" in kata("list").stdout
    assert not database_path(kata).exists()

    kata.judge("again", kata.write("it's mine.cpp", WRONG))
    assert ladder_row(kata, "again")[0] == "tried"
    assert "Next: Sum" in kata("list").stdout
    kata.judge("sum", "it's mine.cpp")
    assert """watch sum 'it'"'"'s mine.cpp'""" in kata("list").stdout

    kata.judge("again", kata.write("mine.cpp", NARROW))
    kata.judge("again", kata.write("mine.cpp", WRONG))
    status, _, unit, group = ladder_row(kata, "again")[:4]
    assert (status, unit, group) == ("solved", "ms", "small")

    kata.judge("sum", kata.write("mine.cpp", RIGHT))
    assert "2 of 2 solved" in (shown := kata("list").stdout)
    assert "Next: Again, as far as the group large" in shown
    kata.judge("again", "mine.cpp")
    assert "Every group of every kata is passed" in kata("list").stdout


@pytest.mark.sampled
@pytest.mark.parametrize(
    "words",
    [
        "sum right.cpp --case small",
        "sum right.cpp --time-limit 60",
        "sum right.cpp --compare tokens",
        "sum right.cpp --sanitize",
        "sum right.cpp pupil.cpp",
        "sum solutions/sum/direct.cpp",
        "sum",
        "testdata/sum/small right.cpp",
    ],
)
def test_only_a_whole_run_of_one_own_file_counts(kata, words):
    kata.write("pupil.cpp", RIGHT)
    assert kata.json("judge", *words.split())["ok"]
    assert not database_path(kata).exists()


def test_version_1_stays_readable_and_writable(kata):
    restore_version_1(kata)
    assert ladder_row(kata, "sum")[:4] == ["solved", "42", "ms", "large*"]
    assert ladder_row(kata, "again")[0] == "tried"
    assert "Then add." in kata("hint", "sum").stdout
    kata.judge("again", "right.cpp")
    assert recorded(kata) == 6


@pytest.mark.sweep
def test_writers_at_once_lose_nothing(kata):
    judges = [kata.start("judge", "sum", "right.cpp", "--json") for _ in range(6)]
    assert ["not recorded" in each.communicate()[1] for each in judges] == [False] * 6
    assert recorded(kata) == 6


CRASH_WHILE_WRITING = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA cache_size = 1")
database.execute("UPDATE attempts SET verdict = 'WA', source = zeroblob(100000)")
os._exit(0)
"""


def test_a_crashed_writer_loses_nothing(kata):
    restore_version_1(kata)
    before = database_path(kata).read_bytes()
    subprocess.run([sys.executable, "-c", CRASH_WHILE_WRITING, database_path(kata)], check=True)
    assert database_path(kata).read_bytes() != before
    assert ladder_row(kata, "sum")[0] == "solved"
    assert recorded(kata) == 5


def rewrite(change):
    return lambda kata: database_path(kata).write_bytes(change(database_path(kata).read_bytes()))


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (rewrite(lambda _: b"no database\n" * 50), "damaged"),
        (rewrite(lambda data: data[:1]), "damaged"),
        (rewrite(lambda data: data[:5000]), "damaged"),
        (rewrite(lambda data: data[:-4096] + b"\xff" * 4096), "damaged"),
        (lambda kata: execute(kata, "PRAGMA user_version = 2"), "from a newer kata"),
        (lambda kata: execute(kata, "PRAGMA application_id = 7"), "not kata's database"),
    ],
    ids=["text", "one-byte", "cut", "bad-page", "newer", "foreign"],
)
def test_an_unusable_database_is_reported_and_left_alone(kata, spoil, cause):
    restore_version_1(kata)
    spoil(kata)
    before = database_path(kata).read_bytes()
    for words in ("judge sum right.cpp --json", "list", "hint sum"):
        done = kata(*words.split())
        assert done.returncode == 0
        assert f"attempts.sqlite3: {cause}" in " ".join((done.stdout + done.stderr).split())
    assert "hint sum 2" in done.stdout
    assert database_path(kata).read_bytes() == before


def test_the_verdict_does_not_wait_for_a_locked_database(kata):
    restore_version_1(kata)
    with closing(sqlite3.connect(database_path(kata))) as database:
        database.execute("BEGIN EXCLUSIVE")
        judge = kata.start("judge", "sum", kata.write("wrong.cpp", WRONG))
        assert any("wrong: WA" in line for line in judge.stdout)
    assert "not recorded" not in judge.communicate()[1]
    assert recorded(kata) == 6


def test_a_data_folder_that_cannot_be_made_does_not_stop_judging(kata):
    blocked = {"XDG_DATA_HOME": str(kata.folder / "right.cpp")}
    done = kata("judge", "sum", "right.cpp", "--json", env=blocked)
    assert done.returncode == 0
    assert "not recorded" in done.stderr


def test_why_gives_the_next_unseen_hint_and_remembers_nothing(kata):
    def hint(*flags):
        return kata.json("why", "sum", kata.write("mine.py", "print(0)"), *flags)["clue"]["hint"]

    assert hint() == "Read both."
    assert not database_path(kata).exists()
    kata("hint", "sum")
    assert hint("--lang", "zh") == "再相加。"
    assert "Hint 1" not in kata("hint", "sum").stdout
    assert hint() == "Then add."
    database_path(kata).write_text("no database\n" * 50)
    assert hint() == "Read both."
