"""HUSTOJ's data folder. Its limits live in the site's database, so a download has none."""

import itertools
import re
from pathlib import Path

from msgspec.structs import replace

from kata.files.encoding import read_text
from kata.files.folder import Folder
from kata.formats import dialects, plain, programs, stated, unsupported
from kata.formats.dialects import HUSTOJ
from kata.problem import Case, Checker, Group, Problem
from kata.problem.checkers import TESTLIB, earning
from kata.problem.overrides import Overrides
from kata.problem.scoring import Scoring

# By precedence. HUSTOJ's versions differ on the order of tpj's arguments.
_DIALECTS = {
    "upj": replace(HUSTOJ, name="upj", decide=lambda reply: earning(reply.status, 100)),
    "tpj": TESTLIB,
    "spj": HUSTOJ,
}
# Code that is pasted around a solution, and files that are put beside it.
_UNSUPPORTED = re.compile(r"(prepend|append)\.(c|cc|java|py|pas)|.*\.dic")
_MARK = re.compile(r"[^[]+\[([0-9]{1,9})\]")
_USUAL_MARK = 10


def matches(folder: Folder) -> bool:
    return plain.has_tests(folder)


def _file_name(path: Path | None) -> str | None:
    words = read_text(path, 4096).split() if path else []
    return words[0].rpartition("/")[2] if words else None


def _checker(folder: Folder) -> Checker | None:
    """Other judges call their checkers spj too, so the name only suggests a dialect."""
    for stem, dialect in _DIALECTS.items():
        if program := folder.file(f"{stem}.cc", f"{stem}.c", stem):
            return dialects.guessed(programs.runnable(program), dialect)
    return None


def _with_marks(problem: Problem) -> Problem:
    """`a[20].in` is worth 20. Names that agree up to their first dot pass or fail together."""

    def priced(case: Case) -> Case:
        mark = _MARK.match(case.name)
        return replace(case, points=int(mark[1]) if mark else _USUAL_MARK)

    cases = map(priced, problem.cases)
    groups = [
        Group(name, own, sum(c.points or 0 for c in own), "all" if own[1:] else "sum")
        for name, bundle in itertools.groupby(cases, lambda case: case.name.partition(".")[0])
        for own in [tuple(bundle)]
    ]
    return replace(problem, groups=stated.merged_if_single(groups), scoring=Scoring())


def read(folder: Folder) -> Problem:
    if names := sorted(filter(_UNSUPPORTED.fullmatch, folder.files)):
        raise unsupported.setting(folder.path, names[0])
    checker = _checker(folder)
    problem = programs.with_programs(plain.read_cases(folder), [folder], checker is None)
    if any(_MARK.match(case.name) for case in problem.cases):
        problem = _with_marks(problem)
    files = folder.file("input.name"), folder.file("output.name")
    batch = stated.batch(files[0] or files[1] or folder.path, *map(_file_name, files))
    return replace(
        Overrides(task=batch).apply(problem),
        layout="HUSTOJ",
        check=checker or problem.check,
        assumed=stated.assumed(time=None, memory=None),
    )
