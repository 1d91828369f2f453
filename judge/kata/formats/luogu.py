"""Luogu's data: flat tests, `config.yml` keyed by file name, a testlib checker and a grader."""

import math
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kata.files.folder import Folder, listed
from kata.files.settings import convert, read_yaml
from kata.formats import plain, programs, stated
from kata.problem import Case, Checker, Comparison, Group, Interactive, Limits, Problem
from kata.problem.checkers import TESTLIB
from kata.problem.scoring import Scoring
from kata.text.facts import fact, refusal
from kata.text.language import later

_LIBRARY = "interactive_lib.cpp"


class _Entry(Struct, rename="camel"):
    time_limit: float | None = None  # ms
    memory_limit: float | None = None  # KB
    subtask_id: int | None = None
    score: float | None = None


def _manifest(folder: Folder) -> Path | None:
    return folder.file("config.yml", "config.yaml")


def matches(folder: Folder) -> bool:
    manifest = _manifest(folder)
    if manifest and not plain.has_tests(folder):
        return False
    keys = read_yaml(manifest, dict[str, object]) if manifest else {}
    if not keys:
        return folder.file(_LIBRARY) is not None
    return any(key.lower().endswith((".in", ".out", ".ans")) or folder.file(key) for key in keys)


def _with_library(problem: Problem, folder: Folder, library: Path) -> Problem:
    """Beside a library, the checker is the interactor. An empty library only says so."""
    if checker := folder.file("checker.cpp"):
        if programs.testlib_roles(checker) == {"checker"}:
            raise refusal(
                "no_interaction",
                "{path}: beside interactive_lib.cpp this is the interactor, so it must call "
                "registerInteraction",
                path=checker,
            )
        problem = replace(
            problem,
            task=Interactive(Checker(checker, TESTLIB)),
            check=Comparison(),
        )
    if programs.code_of(library):
        return replace(problem, grader=programs.grader_of(library))
    is_interactive = isinstance(problem.task, Interactive)
    return problem if is_interactive else replace(problem, task=Interactive(None))


def _with_points(problem: Problem) -> Problem:
    """Only the website knows how a subtask adds up, so the total of 100 has to tell."""
    scores = [[case.points or 0 for case in group.cases] for group in problem.groups]
    if lacking := [case.input.name for case in problem.cases if case.points is None]:
        notes = [stated.points_missing(lacking)] if len(lacking) < len(problem.cases) else []
        unscored = problem.with_cases(lambda case: replace(case, points=None))
        return replace(unscored, notes=(*problem.notes, *notes))
    is_even = all(len(set(each)) == 1 for each in scores)
    are_bundled = is_even and sum(map(min, scores)) == 100 != sum(map(sum, scores))
    groups = (
        replace(group, points=own[0], aggregation="min", required=True)
        if are_bundled
        else replace(group, points=math.fsum(own), aggregation="sum", required=True)
        for group, own in zip(problem.groups, scores, strict=True)
    )
    if are_bundled:
        note = fact(
            "luogu_bundles",
            "each subtask scores as its worst case, since only that makes 100; Luogu's website "
            "holds the real rule",
        )
    else:
        note = fact(
            "luogu_sums",
            "the cases' points are added up; Luogu's website may score a subtask in another way",
        )
    return replace(problem, groups=tuple(groups), scoring=Scoring(), notes=(*problem.notes, note))


def _with_config(problem: Problem, manifest: Path) -> Problem:
    written = read_yaml(manifest, dict[str, object]).items()
    entries = {name.lower(): convert(manifest, value, _Entry, name) for name, value in written}
    for name, value in written:
        known = (*_Entry.__struct_encode_fields__, "isPretest")
        stated.only_keys(manifest, name, convert(manifest, value, dict[str, object], name), known)
    unused = set(entries)
    applied = []
    subtasks: dict[int, list[Case]] = {}
    for case in problem.cases:
        names = [path.name.lower() for path in (case.input, case.answer) if path]
        unused.difference_update(names)
        entry = next((entries[name] for name in names if name in entries), _Entry())
        applied.append(entry)
        seconds = stated.scaled(entry.time_limit, 1000)
        limits = stated.limits(manifest, Limits(), seconds, stated.scaled(entry.memory_limit, 1024))
        points = None if entry.score is None else stated.points(manifest, entry.score)
        own = replace(case, limits=limits, points=points, states_time=bool(seconds))
        subtasks.setdefault(entry.subtask_id or 0, []).append(own)
    notes = problem.notes
    if unused:
        notes += (
            fact(
                "missing_tests",
                "{manifest} names tests that are missing: {names:some}",
                manifest=manifest.name,
                names=listed(unused),
            ),
        )
    groups = (
        Group(f"subtask{number}" if len(subtasks) > 1 else "tests", tuple(subtasks[number]))
        for number in sorted(subtasks)
    )
    assumed = stated.assumed(
        time=all(entry.time_limit for entry in applied),
        memory=all(entry.memory_limit for entry in applied),
    )
    problem = replace(problem, groups=tuple(groups), assumed=assumed, notes=notes)
    return stated.with_common_limits(_with_points(problem))


def read(folder: Folder) -> Problem:
    problem = programs.with_programs(plain.read_cases(folder), [folder])
    problem = replace(
        problem,
        layout=later("Luogu"),
        memory_counts="touched",
        assumed=problem.assumed - {"comparison"},
    )
    if library := folder.file(_LIBRARY):
        problem = _with_library(problem, folder, library)
    manifest = _manifest(folder)
    return _with_config(problem, manifest) if manifest else problem
