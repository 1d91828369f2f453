"""Polygon's packages, described by `problem.xml`."""

import math
import re
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from kata.files.folder import Folder, listed
from kata.files.settings import read_xml
from kata.formats import plain, stated, unsupported
from kata.formats.dialects import stock_checker
from kata.formats.stated import CPP_SUFFIXES
from kata.problem import (
    MUST_FAIL,
    MUST_PASS,
    Case,
    Checker,
    Comparison,
    Expectation,
    Grader,
    Group,
    Interactive,
    Limits,
    Problem,
    Solution,
)
from kata.problem.checkers import TESTLIB, Dialect, by_testlib_status
from kata.problem.scoring import Aggregation, Scoring, Verdict
from kata.text.facts import Facts, fact, refusal


def _fails_with(*verdicts: Verdict) -> Expectation:
    return Expectation(frozenset({Verdict.AC, *verdicts}), frozenset(verdicts))


_TAGS = {
    "main": MUST_PASS,
    "accepted": MUST_PASS,
    "rejected": MUST_FAIL,
    "wrong-answer": _fails_with(Verdict.WA, Verdict.PE, Verdict.PC),
    "presentation-error": _fails_with(Verdict.WA, Verdict.PE),
    "time-limit-exceeded": _fails_with(Verdict.TLE),
    "memory-limit-exceeded": _fails_with(Verdict.MLE),
    "time-limit-exceeded-or-memory-limit-exceeded": _fails_with(Verdict.TLE, Verdict.MLE),
    "time-limit-exceeded-or-accepted": Expectation(frozenset({Verdict.AC, Verdict.TLE})),
    "runtime-error": _fails_with(Verdict.RE),
}
# What a checker's `quitp` gives.
POINTS = replace(TESTLIB, decide=lambda reply: by_testlib_status(reply, reply.points))
PERCENT = replace(TESTLIB, decide=partial(by_testlib_status, most=100))
_REPEATED = ("name", "testset", "test", "file", "solution", "group", "dependency", "asset")


class _Element(Struct, rename="kebab"):
    """The few attributes and children that matter, of the many small elements."""

    name: str = ""
    value: str = ""
    language: str = ""
    path: str = ""
    type: str = ""
    tag: str = ""
    group: str = ""
    points: float = 0
    for_types: str = ""
    assets: dict[str, list["_Element"]] = {}
    source: "_Element | None" = None


class _Tests(Struct):
    test: list[_Element] = []


class _Subtask(Struct, rename="kebab"):
    name: str
    points: float | None = None
    points_policy: Literal["each-test", "complete-group"] = "each-test"
    dependencies: dict[str, list[_Element]] = {}

    def needs(self) -> list[str]:
        return [each.group for each in self.dependencies.get("dependency", ())]


class _Subtasks(Struct):
    group: list[_Subtask] = []


class _Testset(Struct, rename="kebab"):
    input_path_pattern: str
    answer_path_pattern: str = ""
    name: str = "tests"
    time_limit: float | None = None  # ms
    memory_limit: float | None = None  # bytes
    test_count: int = 0
    tests: _Tests = field(default_factory=_Tests)
    groups: _Subtasks = field(default_factory=_Subtasks)


class _Judging(Struct, rename="kebab"):
    testset: list[_Testset]
    input_file: str = ""
    output_file: str = ""
    run_count: int = 1
    treat_points_from_checker_as_percent: bool = False


class _Lists(Struct):
    name: list[_Element] = []
    file: list[_Element] = []
    solution: list[_Element] = []


class _Files(Struct):
    resources: _Lists = field(default_factory=_Lists)


class _Assets(Struct):
    checker: _Element = field(default_factory=_Element)
    interactor: _Element | None = None
    solutions: _Lists = field(default_factory=_Lists)


class _Package(Struct, rename="kebab"):
    judging: _Judging
    short_name: str = ""
    names: _Lists = field(default_factory=_Lists)
    files: _Files = field(default_factory=_Files)
    assets: _Assets = field(default_factory=_Assets)


def matches(folder: Folder) -> bool:
    return True


def _numbered(manifest: Path, pattern: str, number: int) -> str:
    if not re.fullmatch(r"[^%]*%(0?[0-9])?d[^%]*", pattern):
        raise refusal(
            "not_a_pattern",
            "{path}: {pattern:quoted} is not a path pattern such as tests/%02d",
            path=manifest,
            pattern=pattern,
        )
    return pattern % number


def _is_scored(testset: _Testset) -> bool:
    return any(test.points for test in testset.tests.test) or any(
        group.points for group in testset.groups.group
    )


def _groups(folder: Folder, manifest: Path, testset: _Testset) -> tuple[Group, ...]:
    tests, is_scored = testset.tests.test, _is_scored(testset)
    groups: dict[str, list[Case]] = {}
    for number in range(1, max(testset.test_count, len(tests)) + 1):
        name = _numbered(manifest, testset.input_path_pattern, number)
        source = folder.find(name, manifest)
        if source is None:
            raise refusal(
                "not_generated",
                "{path}: {test} is not generated; download the full package, or run doall.sh",
                path=manifest,
                test=name,
            )
        pattern = testset.answer_path_pattern or f"{testset.input_path_pattern}.a"
        answer = folder.find(_numbered(manifest, pattern, number), manifest)
        test = tests[number - 1] if number <= len(tests) else _Element()
        points = stated.points(manifest, test.points) if is_scored else None
        case = Case(source.name, source, answer, points=points)
        groups.setdefault(test.group or "tests", []).append(case)
    if not groups:
        raise plain.no_tests(manifest)
    if is_scored:
        return _subtasks(manifest, groups, testset.groups.group)
    return tuple(Group(name, tuple(cases)) for name, cases in groups.items())


def _subtasks(
    manifest: Path, cases: dict[str, list[Case]], entries: list[_Subtask]
) -> tuple[Group, ...]:
    by_name = {name: _Subtask(name) for name in cases} | {each.name: each for each in entries}
    waiting, groups = list(cases), list[Group]()
    while waiting:  # a group may need one whose tests come later
        later = set(waiting)
        name = next((n for n in waiting if later.isdisjoint(by_name[n].needs())), waiting[0])
        waiting.remove(name)
        entry, own = by_name[name], tuple(cases[name])
        points = math.fsum(case.points or 0 for case in own)
        if not points and entry.points:
            points = stated.points(manifest, entry.points)
            own = tuple(replace(case, points=points / len(own)) for case in own)
        rule: Aggregation = "sum" if entry.points_policy == "each-test" else "all"
        group = Group(name, own, points, rule, required=True)
        groups.append(stated.needing(manifest, group, entry.needs(), groups))
    return tuple(groups)


def _grader(folder: Folder, manifest: Path, resources: list[_Element]) -> Grader | None:
    """The resources that are compiled with a solution in C++."""
    marked = [
        each
        for each in resources
        if any(asset.name == "solution" for asset in each.assets.get("asset", ()))
        or (each.for_types and not each.assets)
    ]
    for_cpp = [each for each in marked if "cpp" in each.for_types or not each.for_types]
    if marked and not for_cpp:
        raise unsupported.feature(manifest, unsupported.INCLUDED_FILES)
    paths = [folder.require(each.path, manifest) for each in for_cpp]
    sources = tuple(path for path in paths if path.suffix in CPP_SUFFIXES)
    return Grader(sources, tuple(dict.fromkeys(path.parent for path in paths))) if paths else None


def _program(folder: Folder, manifest: Path, element: _Element, dialect: Dialect) -> Checker:
    if element.type not in ("", "testlib"):
        raise unsupported.protocol(manifest, element.type)
    source = folder.require(element.source.path if element.source else "", manifest)
    return Checker(source, dialect, include_folders=(folder.path / "files", folder.path))


def _check(
    folder: Folder, manifest: Path, assets: _Assets, dialect: Dialect
) -> Comparison | Checker:
    checker = assets.checker
    present = checker.source and folder.find(checker.source.path, manifest)
    header = folder.find("files/testlib.h", manifest) or folder.file("testlib.h")
    is_stock = checker.name.startswith("std::")
    if is_stock and assets.interactor:  # only a program is shown what an interactor writes down
        if not present:
            raise unsupported.checker_without_source(manifest, checker.name)
    elif is_stock and not (present and header):
        return stock_checker(checker.name.removeprefix("std::").removesuffix(".cpp"), manifest)
    if checker.source:
        return _program(folder, manifest, checker, dialect)
    return Comparison("tokens")


def _solutions(
    folder: Folder, manifest: Path, elements: list[_Element]
) -> tuple[tuple[Solution, ...], Facts]:
    solutions, skipped = [], []
    for element in elements:
        name = element.source.path if element.source else ""
        source, expectation = folder.find(name, manifest), _TAGS.get(element.tag)
        if source and expectation:
            wrong = bool(expectation.required)
            solutions.append(
                Solution(source.name, source, (expectation,), "wrong" if wrong else "variant")
            )
        else:
            skipped.append(name)
    note = fact(
        "untagged",
        "solutions left out, being missing or tagged with no verdict: {names:some}",
        names=listed(skipped),
    )
    return tuple(solutions), (note,) if skipped else ()


def read(folder: Folder) -> Problem:
    manifest = folder.file("problem.xml") or folder.path
    package = read_xml(manifest, _Package, _REPEATED)
    judging, assets = package.judging, package.assets
    if judging.run_count > 1:
        raise unsupported.feature(manifest, unsupported.MULTI_PASS)
    grader = _grader(folder, manifest, package.files.resources.file)
    testset = max(judging.testset, key=lambda testset: testset.name == "tests")
    dialect = PERCENT if judging.treat_points_from_checker_as_percent else POINTS
    if dialect is POINTS and not _is_scored(testset):
        dialect = replace(TESTLIB, decide=partial(by_testlib_status, most=None))
    check = _check(folder, manifest, assets, dialect)
    solutions, notes = _solutions(folder, manifest, assets.solutions.solution)
    if others := listed(other.name for other in judging.testset if other is not testset):
        notes += (
            fact(
                "other_test_sets",
                "only the test set {judged:quoted} is judged, not {names:some}",
                judged=testset.name,
                names=others,
            ),
        )
    if grader and (foreign := [s for s in solutions if s.source.suffix not in CPP_SUFFIXES]):
        solutions = tuple(each for each in solutions if each not in foreign)
        notes += (stated.NOT_FOR_GRADER.given(names=listed(each.name for each in foreign)),)
    groups = _groups(folder, manifest, testset)
    titles = sorted(package.names.name, key=lambda name: name.language != "english")
    seconds, memory = testset.time_limit, testset.memory_limit
    streams = (judging.input_file, judging.output_file)
    batch = stated.batch(
        manifest, *(None if name in ("stdin", "stdout") else name for name in streams)
    )
    return Problem(
        id=package.short_name if re.fullmatch(r"[\w-]+", package.short_name) else folder.name,
        title=titles[0].value if titles else "",
        location=folder.path,
        layout="Polygon",
        groups=groups,
        limits=stated.limits(
            manifest, Limits(), stated.scaled(seconds, 1000), stated.scaled(memory, 1 << 20)
        ),
        check=check,
        task=Interactive(_program(folder, manifest, assets.interactor, dialect))
        if assets.interactor
        else batch,
        grader=grader,
        scoring=Scoring() if _is_scored(testset) else None,
        solutions=solutions,
        assumed=stated.assumed(
            time=seconds,
            memory=memory,
            comparison=assets.checker.name or assets.checker.source or assets.interactor,
        ),
        notes=notes,
    )
