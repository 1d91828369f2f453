"""Reads an exam's problems, and gives them the exam's rules where they state none."""

import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kata.build.languages import language_of
from kata.exam.results import Paper, Question
from kata.files.archive import Unpacker
from kata.files.folder import Folder, readable
from kata.files.settings import read_toml
from kata.formats import lemon, stated
from kata.formats.contests import problem_folders
from kata.formats.detect import read_tests
from kata.judge.workbench import Workbench
from kata.problem import Batch, Case, Checker, Limits, Problem
from kata.problem.overrides import Overrides
from kata.text.facts import Fact, Facts, fact, refusal, verbatim

MANIFEST = "exam.toml"
# Those of CSP-J/S and NOIP.
_LIMITS = Limits(seconds=1, memory_mib=512)
_STANDARD = "c++14"
_FLAGS = ("-UONLINE_JUDGE",)
# A run may go on for this many times its limit, to tell a near miss from a slow program.
_GRACE = 1.3
_LEMON_EXTENSIONS = (".cpp", ".c", ".py", ".java")


class _Rules(Struct, frozen=True, forbid_unknown_fields=True):
    time_limit: float | None = None
    memory_limit: float | None = None
    points: float | None = None


class _ProblemTable(_Rules, frozen=True):
    tests: str = ""  # by default, the folder of its name


class _Settings(_Rules, frozen=True):
    """docs/exam.md explains each key."""

    title: str = ""
    stdio: bool = False
    subfolders: bool | None = None
    extensions: tuple[str, ...] = (".cpp",)
    problems: dict[str, _ProblemTable] = {}


def opened(bench: Workbench, path: Path) -> Path:
    """A folder as it is, or a zip unpacked."""
    if path.is_dir():
        return path
    unpacked = bench.cache.new_folder() / path.stem
    Unpacker().unpack(path, unpacked)
    return unpacked


def _name_of(problem: Problem) -> str:
    """Of a lone problem: that of its tests, such as apple1.in, or else of their folder."""
    stems = {case.input.stem.rstrip("0123456789").rstrip("-_.") for case in problem.cases}
    is_own = len(stems) == 1 and not stems & {"", "data", "test", "input", "sample", "case"}
    return stems.pop() if is_own else problem.id


def _problems(bench: Workbench, folder: Path, settings: _Settings) -> dict[str, Problem]:
    is_placed = settings.problems and all(each.tests for each in settings.problems.values())
    found = {} if is_placed else problem_folders(folder)
    problems = {}
    for name in settings.problems or found:
        table = settings.problems.get(name, _ProblemTable())
        path = folder / table.tests if table.tests else found.get(name, folder / name)
        problems[name] = read_tests(
            path, bench.cache.new_folder(), name=name if name in found else ""
        )
    if not problems:
        problem = read_tests(folder, bench.cache.new_folder())
        problems[_name_of(problem)] = problem
    return problems


def _require_answers(problem: Problem) -> None:
    for case in problem.cases if isinstance(problem.task, Batch) else ():
        check = problem.check_of(case)
        if not case.answer and (not isinstance(check, Checker) or check.needs_answer):
            raise refusal(
                "no_answer_to_mark",
                "{path}: this test has no answer, so it cannot be marked",
                path=case.input,
            )


def _question(bench: Workbench, question: Question, given: Overrides) -> Question:
    """The last steps, which every source of a paper shares."""
    problem = replace(given, scored=True).apply(question.problem)
    _require_answers(problem)
    problem = replace(
        problem,
        id=question.name,
        standard=problem.standard or _STANDARD,
        flags=(*_FLAGS, *problem.flags),
        grace=_GRACE if isinstance(problem.task, Batch) else 1,
        assumed=problem.assumed - {"comparison"},
    )
    if not 0 < (problem.max_score or 0) < math.inf:
        raise refusal(
            "no_full_marks",
            "{name} has no full marks, so it cannot be part of an exam",
            name=question.name,
        )
    extensions = question.extensions
    if key := bench.options.language:
        extensions = tuple(language_of(Path(), key).extensions[:1])
    points = question.points or problem.max_score or 0
    return replace(question, problem=problem, points=points, extensions=extensions)


def _with_usual_time(problem: Problem, seconds: float) -> Problem:
    def timed(case: Case) -> Case:
        own = problem.limits_of(case)
        return replace(case, limits=own if case.states_time else replace(own, seconds=seconds))

    settled = stated.with_common_limits(problem.with_cases(timed))
    return replace(settled, assumed=problem.assumed - {"time"}, time_multiplier=None)


def _under_exam_rules(name: str, problem: Problem, settings: _Settings, manifest: Path) -> Problem:
    """The problem's own rules win over the exam's, and the exam's table for it wins over both."""
    own = settings.problems.get(name, _ProblemTable())
    usual = stated.limits(manifest, _LIMITS, settings.time_limit, settings.memory_limit)
    stated.limits(manifest, _LIMITS, own.time_limit, own.memory_limit)
    files = Batch() if settings.stdio else stated.batch(manifest, f"{name}.in", f"{name}.out")
    if "time" in problem.assumed:
        problem = _with_usual_time(problem, usual.seconds)
    rules = Overrides(
        seconds=own.time_limit,
        memory_mib=own.memory_limit or (usual.memory_mib if "memory" in problem.assumed else None),
        memory_counts="declared",
        task=files if problem.task == Batch() else None,
    )
    return rules.apply(problem)


def _assumed(name: str, problem: Problem, settings: _Settings, given: Overrides) -> Iterator[Fact]:
    own = settings.problems.get(name, _ProblemTable())
    is_stated = given.seconds or own.time_limit or settings.time_limit
    if "time" in problem.assumed and not (is_stated or all(c.states_time for c in problem.cases)):
        yield verbatim(f"{_LIMITS.seconds:g} s")
    is_stated = given.memory_mib or own.memory_limit or settings.memory_limit
    if "memory" in problem.assumed and not is_stated:
        yield verbatim(f"{_LIMITS.memory_mib:g} MiB")
    if not (problem.scoring or own.points or settings.points):
        yield fact("equal_points", "100 points shared equally among the cases")


def _assumptions(problems: dict[str, Problem], settings: _Settings, given: Overrides) -> Facts:
    alike = defaultdict(list)
    for name, problem in problems.items():
        alike[tuple(_assumed(name, problem, settings, given))].append(name)
    return tuple(
        fact("assumed_rules", "assumed for {names:all}: {rules:all}", names=names, rules=rules)
        for rules, names in alike.items()
        if rules
    )


def _from_folder(
    bench: Workbench, path: Path, top: Folder, manifest: Path | None, given: Overrides
) -> Paper:
    """`path` is what the user named: the folder `top`, its manifest or its zip."""
    settings = read_toml(manifest, _Settings) if manifest else _Settings()
    problems, questions = _problems(bench, top.path, settings), []
    for name, problem in problems.items():
        own = settings.problems.get(name, _ProblemTable()).points
        points = own or (None if problem.scoring else settings.points) or 0
        problem = _under_exam_rules(name, problem, settings, manifest or path)
        points = stated.points(manifest or path, points)
        question = Question(name, problem, points, name, settings.extensions, settings.subfolders)
        questions.append(_question(bench, question, given))
    title = settings.title or readable(
        path.name if path.is_file() and path != manifest else top.name
    )
    return Paper(title, tuple(questions), _assumptions(problems, settings, given))


def _from_lemon(bench: Workbench, path: Path, given: Overrides) -> Paper:
    project = lemon.read_project(path)
    questions = (
        Question(
            task.problem.title or task.source_name,
            task.problem,
            0,
            task.source_name,
            _LEMON_EXTENSIONS,
            task.in_subfolder,
        )
        for task in project.tasks
    )
    return Paper(
        project.title or path.stem,
        tuple(_question(bench, each, given) for each in questions),
        sources=path.with_name("source"),
    )


def read_paper(bench: Workbench, path: Path, given: Overrides) -> Paper:
    """`given` are the options, which win over everything."""
    if path.is_file() and path.suffix.lower() == ".cdf":
        return _from_lemon(bench, path, given)
    if path.is_file() and path.suffix.lower() == ".toml":
        return _from_folder(bench, path, Folder(path.parent), path, given)
    top = Folder(opened(bench, path))
    if not top.files and len(top.folders) == 1:  # as when a folder is zipped whole
        (inner,) = top.folders
        top = inner if inner.file(MANIFEST) or lemon.matches(inner) else top
    if project := lemon.project_in(top):
        return _from_lemon(bench, project, given)
    return _from_folder(bench, path, top, top.file(MANIFEST), given)
