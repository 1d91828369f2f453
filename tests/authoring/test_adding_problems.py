import re

import pytest

from kata.formats.manifest import Manifest, SolutionEntry
from kata.formats.subtasks import GroupEntry
from kata.problem.katas import Chapter
from support.harness import ROOT


@pytest.mark.sweep
def test_the_page_can_be_followed_in_an_empty_folder(kata):
    page = (ROOT / "docs" / "adding-problems.md").read_text("utf-8")
    for name, text in re.findall(r"^`([\w/.]+)`\n```\w*\n(.*?)```", page, re.M | re.S):
        kata.write(name, text)
    for line in re.search(r"```sh\n(.*?)```", page, re.S)[1].splitlines():
        done = kata(*line.split()[1:])
        assert done.returncode == 0, done
    assert (kata.folder / "testdata/stairs/sample/1.out").read_text() == "5\n"
    assert "2 solutions, all as expected" in done.stdout


def test_the_page_names_every_key():
    page = (ROOT / "docs" / "adding-problems.md").read_text("utf-8")
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", page))))
    for table in (Manifest, GroupEntry, SolutionEntry, Chapter):
        assert set(table.__struct_fields__) <= named
