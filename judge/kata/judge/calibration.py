"""Works out a time limit that a package states only as a multiple of its solutions' times."""

import math

from msgspec.structs import replace

from kata.files.cache import key_of, sha256_of
from kata.files.folder import listed
from kata.judge.measuring import Attainment, measured
from kata.judge.results import Result
from kata.judge.workbench import Workbench
from kata.problem import Checker, Comparison, Problem, Solution
from kata.problem.overrides import Overrides
from kata.problem.scoring import FAILURES, Verdict
from kata.text.facts import KataError, fact, progress

# For each case. It is halved after each solution that times out, so hangs cannot add up to minutes.
FIRST_ALLOWANCE_SECONDS = 10.0
_LEAST_ALLOWANCE_SECONDS = 1.0


def _rule_key(rule: Comparison | Checker | None) -> object:
    if isinstance(rule, Checker):
        return rule.arguments, [sha256_of(path) for path in (rule.source, *rule.companions)]
    return rule


def _tests_key(problem: Problem) -> str:
    """By contents, since a zip is unpacked to a new place every time."""
    tests = [
        (sha256_of(case.input), case.answer and sha256_of(case.answer), _rule_key(case.check))
        for case in problem.cases
    ]
    linked = [sha256_of(path) for path in problem.grader.sources] if problem.grader else []
    return key_of(
        tests, linked, problem.limits, _rule_key(problem.check), _rule_key(problem.task.interactor)
    )


def _is_timed(solution: Solution) -> bool:
    return solution.role == "variant" if solution.timed is None else solution.timed


def _slowest(result: Result) -> Attainment:
    return Attainment(len(result.passed), max((each.cpu_ms for each in result.cases), default=0.0))


def calibrated(bench: Workbench, problem: Problem) -> Problem:
    multiplier = problem.time_multiplier
    if multiplier is None:
        return problem
    tests_key, allowance = _tests_key(problem), FIRST_ALLOWANCE_SECONDS
    times_ms, failed, notes = [], [], list(problem.notes)
    for solution in filter(_is_timed, problem.solutions):
        unhurried = Overrides(seconds=allowance).apply(problem)
        if solution.role != "variant":  # its slowest run may come after its first failure
            groups = (replace(group, skips="cases", grading=None) for group in unhurried.groups)
            unhurried = replace(unhurried, groups=tuple(groups), scoring=None)
        doing = progress("timing the accepted solutions, once: {solution}", solution=solution.name)
        try:
            verdict, reached = measured(
                bench,
                unhurried,
                solution,
                (tests_key, allowance, "all"),
                doing,
                bench.jobs,
                _slowest,
            )
        except KataError as error:  # its language is not installed
            notes.append(
                fact(
                    "not_timed",
                    "{solution} does not count for the time limit: {cause}",
                    solution=solution.name,
                    cause=error.fact,
                )
            )
            continue
        in_time = FAILURES - {Verdict.TLE} if solution.role != "variant" else {Verdict.PC}
        if verdict in {Verdict.AC, *in_time} and reached.cpu_ms <= allowance * 1000:
            times_ms.append(reached.cpu_ms)
        else:
            failed.append(f"{solution.name} ({verdict})")
        if verdict is Verdict.TLE:
            allowance = max(allowance / 2, _LEAST_ALLOWANCE_SECONDS)
    if times_ms:
        step = problem.time_resolution
        seconds = round(max(math.ceil(max(times_ms) / 1000 * multiplier / step), 1) * step, 9)
        problem = Overrides(seconds=seconds).apply(problem)
        if all(each.role == "variant" for each in filter(_is_timed, problem.solutions)):
            notes.append(
                fact(
                    "calibrated",
                    "the time limit is {multiplier:g} times the slowest accepted run, rounded up",
                    multiplier=multiplier,
                )
            )
        else:
            notes.append(
                fact(
                    "calibrated_on_all",
                    "the time limit is {multiplier:g} times the slowest run that may not time "
                    "out, rounded up",
                    multiplier=multiplier,
                )
            )
    else:
        problem = replace(problem, assumed=problem.assumed | {"time"}, time_multiplier=None)
    if failed:
        notes.append(
            fact(
                "not_calibrated",
                "not counted towards the time limit: {names:some}",
                names=listed(failed),
            )
        )
    return replace(problem, notes=tuple(notes))
