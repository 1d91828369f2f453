"""Tells when a file, such as a.cpp, has moved on to another problem than that of its saved tests.

Failing a saved test proves nothing, since that is what the test is for. Two more signs are needed.
"""

import hashlib
import re
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from kata.build.tools import CompileError
from kata.formats import saved_tests
from kata.formats.saved_tests import Likeness
from kata.judge.case import CaseJudge
from kata.judge.explain.answers import case_of
from kata.judge.solution import build_solution
from kata.judge.workbench import Workbench
from kata.problem import REGRESSIONS, Case, Problem, Solution
from kata.problem.overrides import Overrides
from kata.problem.scoring import Verdict
from kata.run.files import open_test
from kata.text.facts import KataError, fact
from kata.text.shell import path_argument

_PHRASE_TOKENS = 4
_KEPT_PHRASES = 64


def _phrases(source: bytes) -> set[int]:
    tokens = re.findall(rb"\w+|\S", source)
    runs = (tokens[at : at + _PHRASE_TOKENS] for at in range(len(tokens)))
    return {zlib.crc32(b" ".join(run)) for run in runs}


def of(source: bytes, passed: tuple[tuple[bytes, bytes], ...]) -> Likeness:
    phrases = tuple(sorted(_phrases(source))[:_KEPT_PHRASES])
    return Likeness(hashlib.sha256(source).hexdigest(), phrases, passed)


def _opening(case: Case) -> list[bool]:
    """Which of the first line's tokens are numbers."""
    with open_test(case.input) as file:
        line = file.read(200).strip().partition(b"\n")[0]
    return [token.lstrip(b"-")[:1].isdigit() for token in line.split()[:4]]


class _Suspect:
    """The file as it is now. `own` are the tests that it has besides the saved ones."""

    def __init__(
        self, bench: Workbench, judge: CaseJudge, text: bytes, own: Sequence[Case]
    ) -> None:
        self._bench = bench
        self._judge = judge
        self._text = text
        self._own = [case for case in own if case.input.is_file()][:3]

    def _passes(self, case: Case) -> bool:
        return self._judge.judge(case).verdict is Verdict.AC

    def _still_passes(self, test: bytes, answer: bytes) -> bool:
        return self._passes(case_of(self._bench, test, answer))

    @cached_property
    def _passes_own(self) -> bool:
        return any(map(self._passes, self._own[:1]))

    def _signs(self, case: Case, was: Likeness | None) -> Iterator[bool]:
        if was:
            yield bool(was.passed)  # and it now fails most of those
            yield 2 * len(_phrases(self._text).intersection(was.phrases)) < len(was.phrases)
        yield bool(self._own) and _opening(case) not in map(_opening, self._own)
        yield self._passes_own

    def has_left(self, case: Case) -> bool:
        was = saved_tests.likeness_of(case)
        if was and was.sha256 == hashlib.sha256(self._text).hexdigest():
            return False
        if sum(self._signs(case, was)) < 2 or self._passes(case):
            return False
        passed = was.passed if was else ()
        return 2 * sum(self._still_passes(*pair) for pair in passed) <= len(passed)


def _left_behind(
    bench: Workbench, problem: Problem, solution: Solution, saved: Sequence[Case]
) -> set[Case]:
    try:
        program = build_solution(bench, solution, bench.options, problem)
    except (CompileError, KataError):  # judging it will say why
        return set()
    with CaseJudge(bench, problem, program) as judge:
        suspect = _Suspect(bench, judge, program.spec.source.text, problem.cases)
        return set(filter(suspect.has_left, saved))


def with_tests_of_source(
    bench: Workbench, problem: Problem, solution: Solution, overrides: Overrides
) -> Problem:
    """Adds the tests saved for the file itself. The problem's own run even if those fail."""
    folder = saved_tests.folder_of_path(solution.source)
    rules = replace(overrides, cases=()).apply(problem)
    aside = {c.input for c in _left_behind(bench, rules, solution, saved_tests.read(folder)[0])}
    folders = dict.fromkeys([saved_tests.folder_of(problem), folder])
    problem = saved_tests.added_to(problem, folders, overrides.task)
    problem = problem.with_cases(lambda case: None if case.input in aside else case)
    problem = problem.unblocked_by(REGRESSIONS)
    if not aside:
        return problem
    note = fact(
        "set_aside",
        "set aside {count:case} that `kata stress` saved, since the file now seems to be for "
        "another problem; to delete them, run `kata forget {source:shell}`",
        count=len(aside),
        source=path_argument(solution.source),
    )
    return replace(problem, notes=(*problem.notes, note))
