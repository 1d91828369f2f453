"""SYZOJ's data with its `data.yml`. Limits and file I/O live in the site's database."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from kata.files.folder import Folder
from kata.files.settings import read_yaml
from kata.formats import plain, stated, unsupported
from kata.formats.dialects import SYZOJ
from kata.formats.pairing import stray_notes
from kata.problem import Batch, Case, Checker, Comparison, Grader, Group, Interactive, Problem
from kata.problem.scoring import Scoring

_RULE = Comparison("lines", variant="diff")
_CHECKER = re.compile(
    r"spj_(c|cpp\d*|csharp|haskell|java|lua|luajit|nodejs|ocaml|pascal|python[23]|ruby|vala|vbnet)"
    r"(-\w+)?\.\w+"
)


class _Subtask(Struct):
    cases: list[str] = []
    score: float | None = None
    type: Literal["sum", "min", "mul"] | None = None


class _Program(Struct, rename="camel"):
    file_name: str


class _Copy(Struct):
    name: str
    dest: str


class _Extras(Struct):
    language: str = ""
    files: list[_Copy] = []


class _Data(Struct, rename="camel"):
    subtasks: list[_Subtask]
    input_file: str = ""  # `#` stands for a case's name
    output_file: str = ""
    user_output: str = ""
    special_judge: _Program | None = None
    interactor: _Program | None = None
    extra_source_files: list[_Extras] | None = None


def _checkers(folder: Folder) -> list[str]:
    return sorted(filter(_CHECKER.fullmatch, folder.files))


def matches(folder: Folder) -> bool:
    manifest = folder.file("data.yml")
    if manifest is None:
        return bool(_checkers(folder)) and plain.has_tests(folder)
    return len(folder.files) > 1 and "subtasks" in read_yaml(manifest, dict[str, object])


def _case(folder: Folder, manifest: Path, data: _Data, name: str) -> Case:
    # To SYZOJ, an unquoted 01 is the number 1.
    if name.isdigit() and not folder.find(data.input_file.replace("#", name, 1), manifest):
        name = name.lstrip("0") or "0"
    source = folder.require(data.input_file.replace("#", name, 1), manifest)
    answer = data.output_file.replace("#", name, 1)
    return Case(name, source, folder.require(answer, manifest) if answer else None)


def _groups(folder: Folder, manifest: Path, data: _Data, is_scored: bool) -> Iterator[Group]:
    for number, subtask in enumerate(data.subtasks, 1):
        name = f"subtask{number}" if len(data.subtasks) > 1 else "tests"
        cases = tuple(_case(folder, manifest, data, each) for each in subtask.cases)
        if not cases:
            raise stated.empty_group(manifest, name)
        if is_scored:
            points = stated.points(manifest, subtask.score or 0)
            yield Group(name, cases, points, subtask.type or "sum", required=True)
        else:
            yield Group(name, cases)


def _grader(folder: Folder, manifest: Path, data: _Data) -> Grader | None:
    """Nothing is linked: the solution includes these. Where names clash, C++'s file is taken."""
    headers = {}
    for each in sorted(data.extra_source_files or (), key=lambda each: "cpp" in each.language):
        for file in each.files:
            headers[stated.file_name(manifest, file.dest or ".")] = folder.require(
                file.name, manifest
            )
    return Grader((), headers=tuple(headers.items())) if headers else None


def _without_manifest(folder: Folder) -> Problem:
    found = plain.read_cases(folder)
    unanswered = (case.input for case in found.cases if not case.answer)
    return replace(
        found,
        layout="SYZOJ",
        memory_counts="touched",
        groups=(Group("tests", tuple(c for c in found.cases if c.answer), 100, "sum"),),
        check=Checker(folder.path / _checkers(folder)[0], SYZOJ),
        scoring=Scoring(),
        any_exit_status=True,
        assumed=found.assumed - {"comparison"},
        notes=found.notes + stray_notes(folder, unanswered),
    )


def read(folder: Folder) -> Problem:
    manifest = folder.file("data.yml")
    if manifest is None:
        return _without_manifest(folder)
    data = read_yaml(manifest, _Data)
    if data.user_output or not data.input_file:
        raise unsupported.feature(manifest, unsupported.OUTPUT_ONLY)
    lacking = tuple(
        f"subtask{number}"
        for number, subtask in enumerate(data.subtasks, 1)
        if subtask.score is None or subtask.type is None
    )
    groups = tuple(_groups(folder, manifest, data, not lacking))
    if not groups:
        raise plain.no_tests(manifest)
    checker, interactor = (
        program and Checker(folder.require(program.file_name, manifest), SYZOJ, needs_answer=False)
        for program in (data.special_judge, data.interactor)
    )
    keys = read_yaml(manifest, dict[str, Any])
    for place, subtask in enumerate(keys["subtasks"]):
        stated.only_keys(manifest, f"subtasks[{place}]", subtask, _Subtask.__struct_fields__)
    notes = stated.ignored(manifest, keys.keys() - {*_Data.__struct_encode_fields__, "fullScore"})
    if lacking and any(subtask.score is not None for subtask in data.subtasks):
        notes += (stated.points_missing(lacking),)
    return Problem(
        id=folder.name,
        location=folder.path,
        layout="SYZOJ",
        memory_counts="touched",
        groups=groups,
        check=checker or _RULE,
        task=Interactive(interactor) if interactor else Batch(),
        grader=_grader(folder, manifest, data),
        scoring=None if lacking else Scoring(),
        any_exit_status=True,
        assumed=stated.assumed(time=None, memory=None),
        notes=notes,
    )
