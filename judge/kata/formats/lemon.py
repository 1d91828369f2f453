"""A LemonLime project: NAME.cdf, with the tests in data/ and the contestants' work in source/."""

import math
import re
from pathlib import Path

from msgspec import Struct

from kata.files.encoding import MAX_TEXT_BYTES, read_clean
from kata.files.folder import Folder, listed
from kata.files.settings import read_json
from kata.formats import dialects, plain, programs, stated, unsupported
from kata.problem import Case, Checker, Comparison, Grader, Group, Limits, Problem
from kata.problem.checkers import PARTIAL, POINTS, Decision, Dialect, Reply, earning, number_in
from kata.problem.scoring import Scoring
from kata.text.facts import KataError, concerning, refusal

_DEPENDENCY = re.compile(r"([0-9]{1,9})_lemon_SUbtaskDEPENDENCE_fLAg")
_BINARY_PROJECT = bytes.fromhex("20111127")
_BATCH, _ANSWERS_ONLY, _WITH_GRADER = range(3)
_EXACT_LINES, _WORDS, _DIFF, _REALS, _LEMON_CHECKER, _TESTLIB_CHECKER = range(6)


class Task(Struct, frozen=True):
    problem: Problem  # its id is the source's name
    source_name: str  # of each contestant's file, without an extension
    in_subfolder: bool  # as source/CONTESTANT/NAME/NAME.cpp


class Project(Struct, frozen=True):
    title: str
    tasks: tuple[Task, ...]


class _Subtask(Struct, rename="camel"):
    full_score: int
    time_limit: float  # ms
    memory_limit: float  # MiB
    input_files: list[str] = []
    output_files: list[str] = []


class _Task(Struct, rename="camel"):
    source_file_name: str
    test_cases: list[_Subtask]
    problem_title: str = ""
    input_file_name: str = ""
    output_file_name: str = ""
    standard_input_check: bool = False
    standard_output_check: bool = False
    sub_folder_check: bool = False
    task_type: int = _BATCH
    comparison_mode: int = _WORDS
    real_precision: int = 3
    special_judge: str = ""
    grader: str = ""
    interactor: str = ""  # a header, despite its name
    interactor_name: str = ""


class _Contest(Struct, rename="camel"):
    tasks: list[_Task]
    contest_title: str = ""
    version: str = "1.0"


def _by_testlib_message(reply: Reply) -> Decision:
    if given := POINTS.match(reply.stderr) or PARTIAL.match(reply.stderr):
        score = number_in(given[1]) * reply.points / (1 if given.re is POINTS else 100)
        return earning(min(math.floor(score), reply.points), reply.points)
    return dialects.by_first_word(reply)


TESTLIB_MESSAGE = Dialect("testlib", _by_testlib_message)
_CHECKERS = {_LEMON_CHECKER: dialects.LEMON, _TESTLIB_CHECKER: TESTLIB_MESSAGE}


def _checker(data: Folder, cdf: Path, name: str) -> Path:
    """A project that was made on Windows may have come without its .exe files."""
    stem = name.removesuffix(".exe")
    found = (data.find(each, cdf) for each in (name, stem, f"{stem}.cpp"))
    return programs.runnable(next(filter(None, found), None) or data.require(name, cdf))


def _check(data: Folder, cdf: Path, task: _Task) -> Comparison | Checker:
    mode = task.comparison_mode
    if mode in _CHECKERS:
        source = _checker(data, cdf, task.special_judge)
        return Checker(source, _CHECKERS[mode], include_folders=(data.path,))
    if mode == _REALS:
        return stated.reals(error := 10.0 ** -max(task.real_precision, 0), error)
    if mode not in (_EXACT_LINES, _WORDS):
        raise unsupported.setting(cdf, f"comparisonMode: {mode}" + " (diff)" * (mode == _DIFF))
    return Comparison("lines", variant="words" if mode == _WORDS else "ended_lines")


def _grader(data: Folder, cdf: Path, task: _Task) -> Grader:
    header = stated.file_name(cdf, task.interactor_name)
    headers = ((header, data.require(task.interactor, cdf)),) if header else ()
    return Grader((data.require(task.grader, cdf),), headers=headers)


def _subtasks(data: Folder, cdf: Path, task: _Task) -> list[Group]:
    earlier: list[Group] = []
    for number, subtask in enumerate(task.test_cases, 1):
        flags = filter(None, map(_DEPENDENCY.fullmatch, subtask.input_files))
        needs = [f"subtask{int(flag[1])}" for flag in flags]
        inputs = [name for name in subtask.input_files if not _DEPENDENCY.fullmatch(name)]
        if not inputs or len(inputs) > len(subtask.output_files):
            raise stated.empty_group(cdf, f"subtask{number}")
        limits = stated.limits(cdf, Limits(), subtask.time_limit / 1000, subtask.memory_limit)
        points = stated.points(cdf, subtask.full_score)
        cases = (
            Case(path.stem, path, data.require(answer, cdf), limits, points=points)
            for name, answer in zip(inputs, subtask.output_files, strict=False)
            for path in [data.require(name, cdf)]
        )
        group = Group(f"subtask{number}", tuple(cases), points, inherits=True, required=True)
        earlier.append(stated.needing(cdf, group, needs, earlier))
    return earlier


def _problem(data: Folder, cdf: Path, task: _Task) -> Problem:
    if task.task_type == _ANSWERS_ONLY:
        raise unsupported.feature(cdf, unsupported.OUTPUT_ONLY)
    if task.task_type not in (_BATCH, _WITH_GRADER):
        raise unsupported.feature(cdf, unsupported.COMMUNICATION)
    groups = _subtasks(data, cdf, task)
    if not groups:
        raise plain.no_tests(cdf)
    problem = Problem(
        id=stated.file_name(cdf, task.source_file_name or "."),
        title=task.problem_title,
        location=data.path,
        layout="LemonLime",
        container="folder",
        groups=(),
        check=_check(data, cdf, task),
        task=stated.batch(
            cdf,
            None if task.standard_input_check else task.input_file_name,
            None if task.standard_output_check else task.output_file_name,
        ),
        grader=_grader(data, cdf, task) if task.task_type == _WITH_GRADER else None,
        scoring=Scoring(rounding="down"),
    )
    return stated.with_common_limits(problem.with_groups(stated.merged_if_single(groups)))


def _data(top: Folder) -> Folder:
    return top.folder("data") or Folder(top.path / "data")


def _task(cdf: Path, task: _Task) -> Task:
    try:
        problem = _problem(_data(Folder(cdf.parent)), cdf, task)
    except KataError as error:
        raise KataError(concerning(task.source_file_name, error.fact)) from error
    return Task(problem, task.source_file_name, task.sub_folder_check)


def _contest(cdf: Path) -> _Contest:
    if read_clean(cdf).startswith(_BINARY_PROJECT):
        raise refusal(
            "binary_project",
            "{path}: in the old binary form; open it in LemonLime and save it again",
            path=cdf,
        )
    # Most of it is the contestants' old results, which are skipped and take no memory.
    contest = read_json(cdf, _Contest, MAX_TEXT_BYTES, max_values=MAX_TEXT_BYTES)
    if contest.version != "1.0":
        raise unsupported.setting(cdf, f"version: {contest.version}")
    if not contest.tasks:
        raise plain.no_tests(cdf)
    return contest


def read_project(cdf: Path) -> Project:
    """Refuses the whole for one task that cannot be judged, and names that task."""
    contest = _contest(cdf)
    return Project(contest.contest_title, tuple(_task(cdf, task) for task in contest.tasks))


def _projects(folder: Folder) -> list[Path]:
    names = sorted(name for name in folder.files if name.lower().endswith(".cdf"))
    return [folder.path / name for name in names] if folder.folder("data") else []


def project_in(folder: Folder) -> Path | None:
    found = _projects(folder)
    if len(found) > 1:
        raise refusal(
            "several_projects",
            "{path}: holds several projects ({names:some}); give one of them to `kata exam`",
            path=folder.path,
            names=listed(path.name for path in found),
        )
    return found[0] if found else None


def matches(folder: Folder) -> bool:
    return bool(_projects(folder))


def _an_exam(cdf: Path) -> KataError:
    return refusal(
        "lemon_project",
        "{path}: a LemonLime project ({names:some}); judge it with `kata exam`, or name one task's "
        "folder in data/",
        path=cdf,
        names=listed(task.source_file_name for task in _contest(cdf).tasks),
    )


def read(folder: Folder) -> Problem:
    raise _an_exam(project_in(folder) or folder.path)


def task_with_tests_in(part: Path, top: Folder) -> Problem | None:
    """`part` lies in the data/ of the projects in `top`."""

    def has_tests_there(task: _Task) -> bool:
        names = (name for subtask in task.test_cases for name in subtask.input_files)
        paths = filter(None, (_data(top).find(name, top.path) for name in names))
        return any(path.is_relative_to(part) for path in paths)

    tasks = [(cdf, t) for cdf in _projects(top) for t in _contest(cdf).tasks if has_tests_there(t)]
    # Two tasks may share their tests, under other limits.
    tasks = [(cdf, task) for cdf, task in tasks if task.source_file_name == part.name] or tasks
    if len(tasks) > 1:
        raise _an_exam(tasks[0][0])
    return _problem(_data(top), *tasks[0]) if tasks else None
