"""The problem author's check: the files, the data, the solutions and the limits."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from kata.authoring import inventory, margins
from kata.authoring.generate import remake
from kata.formats import catalogue
from kata.judge import schedule
from kata.judge.assignments import open_problem
from kata.judge.results import Miss, Result
from kata.judge.solution import judge_solution
from kata.judge.workbench import Workbench
from kata.problem import MUST_FAIL, Problem, Solution
from kata.problem.katas import Kata
from kata.problem.overrides import Overrides
from kata.problem.scoring import Verdict
from kata.text.facts import Fact, Facts, concerning, fact, progress, refusal, working

# A "broken" problem has bad data; in a "missed" one, a program does not behave as stated.
Severity = Literal["broken", "missed", "warning", "note"]


class Issue(Struct, frozen=True):
    severity: Severity
    fact: Fact
    details: Facts = ()


class Verification(Struct, frozen=True):
    problem: Problem | None  # None for the catalogue as a whole
    findings: tuple[Issue, ...]

    def has(self, *severities: Severity) -> bool:
        return any(finding.severity in severities for finding in self.findings)


def _data(bench: Workbench, kata: Kata) -> Iterator[Fact]:
    made = remake(bench, kata)
    yield from made.failures
    yield from (
        fact("invalid_input", "invalid input {cause}", cause=complaint)
        for complaint in made.invalid
    )
    for file in made.files:
        if file.pinned and file.pinned != file.sha256:
            fault = fact(
                "pin_differs", "{name}: what {maker} prints does not have the pinned SHA-256"
            )
        elif file.differs:
            fault = fact("file_differs", "{name} is not what {maker} prints")
        elif not (file.stored or file.pinned):
            fault = fact("file_missing", "{name} is missing; `kata generate {problem}` writes it")
        else:
            continue
        yield fault.given(name=file.name, maker=file.maker, problem=kata.id)


def _miss(result: Result, is_starter: bool) -> Issue:
    name, miss = result.solution.name, result.misses[0]
    said = concerning(name, miss)
    if is_starter:
        if result.verdict is Verdict.AC:
            miss = Miss("passes", "passes the tests, and must fail them")
        said = fact("of_starter", "the {starter}: {cause}", starter=name, cause=miss)
    return Issue("broken" if result.verdict is Verdict.JE else "missed", said, result.findings)


def _thin(margin: margins.Margin) -> Issue:
    thin = (
        fact(
            "too_fast",
            "{solution} takes {cpu_ms:ms} on {case}, and should take at least 3 times the limit "
            "of {limit_ms:ms}",
        )
        if margin.must_time_out
        else fact(
            "too_slow",
            "{solution} takes {cpu_ms:ms} on {case}, and should take at most a third of the limit "
            "of {limit_ms:ms}",
        )
    ).given(
        solution=margin.solution.name,
        case=margin.run.case.id,
        cpu_ms=margin.run.cpu_ms,
        limit_ms=margin.limit_ms,
    )
    said = fact("while_busy", "{cause} (the machine is busy)", cause=thin) if margin.busy else thin
    return Issue("missed" if margin.is_fault else "warning", said)


def _programs(bench: Workbench, problem: Problem) -> Iterator[Issue]:
    programs = catalogue.sources_in(problem.folder) if isinstance(problem, Kata) else {}
    starters = [
        Solution(name, programs[name], (MUST_FAIL,), "wrong")
        for name in ("starter", "starter.zh")
        if name in programs
    ]

    def attempt(solution: Solution) -> tuple[Result, list[margins.Margin]]:
        bench.notify(
            progress("{problem}: judging {solution}", problem=problem.id, solution=solution.name)
        )
        result = judge_solution(
            bench, schedule.checking(problem, solution), solution, bench.options
        )
        return result, list(margins.margins(bench, problem, result)) if result.as_expected else []

    for result, measured in list(bench.in_parallel(attempt, (*problem.solutions, *starters))):
        # Side by side, programs slow each other down, so doubts about time are settled alone.
        if not result.as_expected and any(case.verdict is Verdict.TLE for case in result.cases):
            result, measured = attempt(result.solution)
        if not result.as_expected:
            yield _miss(result, result.solution in starters)
        for margin in (margins.confirmed(bench, problem, each) for each in measured):
            if margin.factor < margins.WANTED:
                yield _thin(margin)


def _issues(bench: Workbench, problem: Problem) -> Iterator[Issue]:
    if not isinstance(problem, Kata):
        if not problem.solutions:
            raise refusal(
                "nothing_to_verify",
                "{name}: not a kata, and it has no solutions to verify",
                name=str(problem.location),
            )
        yield Issue(
            "note",
            fact("not_a_kata", "not a kata, so only its solutions and their margins are checked"),
        )
        yield from _programs(bench, problem)
        return
    if missing := tuple(inventory.missing_parts(problem)):
        lack = fact("missing_parts", "has no {names:all}")
        if not problem.authoring.validator:
            lack = fact("missing_validator", "has no {names:all}, so the inputs are not checked")
        yield Issue("note", lack.given(names=missing))
    yield from (Issue("broken", fault) for fault in inventory.file_faults(bench, problem))
    if faults := list(_data(bench, problem)):
        yield from (Issue("broken", fault) for fault in faults)
        yield Issue(
            "note", fact("not_judged_yet", "the solutions are not judged until the tests are sound")
        )
    else:
        yield from _programs(bench, problem)


def verify(bench: Workbench, target: str | None) -> Iterator[Verification]:
    """Yields each problem as it is finished. TARGET may also be the root of a catalogue."""
    if target is None:
        folders = catalogue.local_folders()
    elif os.path.isdir(target) and target not in catalogue.kata_folders():
        folders = catalogue.folders_under(Path(target).resolve())
    else:
        folders = {}
    if not folders:
        problem = open_problem(bench, target or "", Overrides())
        yield Verification(problem, tuple(_issues(bench, problem)))
        return
    for done, kata in enumerate(catalogue.read_course(folders)):
        bench.notify(working(kata.id, done, len(folders)))
        yield Verification(kata, tuple(_issues(bench, kata)))
    root = next(iter(folders.values())).parent.parent
    if orphans := tuple(Issue("broken", fault) for fault in inventory.unowned(root)):
        yield Verification(None, orphans)
