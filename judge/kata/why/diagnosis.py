"""Says where a solution goes wrong."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from msgspec.structs import replace

from kata.build.builder import solution_spec
from kata.judge.assignments import Assignment
from kata.judge.attempts import hints_seen
from kata.judge.explain.cut_tests import cut_file
from kata.judge.judging import judge
from kata.judge.results import Result
from kata.judge.workbench import Workbench
from kata.problem import Case, Problem
from kata.problem.scoring import FAILURES, Verdict
from kata.run.program import BuildSpec
from kata.text.facts import CancelledError, Facts, fact
from kata.why.builds import building_ahead
from kata.why.inquiry import Inquiry
from kata.why.lab import Lab, Oracle, Ration, SpentError
from kata.why.results import Diagnosis

DEFAULT_BUDGET = 15.0
_HURRIED_SECONDS = 0.2

Tell = Callable[[Diagnosis], None]


def _cut_short(diagnosis: Diagnosis, ration: Ration) -> Diagnosis:
    note = fact(
        "budget_spent",
        "the budget of {seconds:g} s ran out; `--budget SECONDS` gives more time",
        seconds=ration.seconds,
    )
    return replace(diagnosis, notes=(*diagnosis.notes, note))


def _sanitizing_ahead(bench: Workbench, spec: BuildSpec) -> AbstractContextManager[None]:
    return building_ahead(bench, spec, lambda builds: builds.sanitized(spec.source.text))


def _inquire(
    bench: Workbench,
    problem: Problem,
    result: Result,
    ration: Ration,
    oracle: Oracle,
    tell: Tell,
) -> Diagnosis:
    if result.program is None or result.verdict not in (*FAILURES, Verdict.AC):
        return Diagnosis(result)
    inquiry = None
    try:
        inquiry = Inquiry(Lab(bench, problem, result, ration, oracle), tell)
        inquiry.run()
    except (SpentError, CancelledError):
        if not ration.is_spent:
            raise
        return _cut_short(inquiry.diagnosis() if inquiry else Diagnosis(result), ration)
    return inquiry.diagnosis()


def diagnose(
    bench: Workbench,
    problem: Problem,
    result: Result,
    seconds: float = DEFAULT_BUDGET,
    tell: Tell = lambda _: None,
) -> Diagnosis:
    """`seconds` are of work, and not by the clock. `tell` gets what is known so far, now and then.

    The workbench can be used afterwards, and by others meanwhile.
    """
    with _sanitizing_ahead(bench, result.program.spec) if result.program else nullcontext():
        return _inquire(bench, problem, result, Ration(seconds), Oracle(), tell)


@contextmanager
def _by_the_clock(bench: Workbench, ration: Ration) -> Iterator[None]:
    def stop() -> None:
        ration.end()
        bench.sandboxes.cancel()

    timer = threading.Timer(ration.seconds, stop)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _worth_judging(problem: Problem) -> tuple[Problem, Facts]:
    """A time-out in a bonus group is no fault, and no program can pass a test that is cut short."""
    counted = replace(problem, groups=problem.counted_groups)
    whole = counted.with_cases(lambda case: None if cut_file(case) else case)
    if not 0 < len(whole.cases) < len(counted.cases):
        return counted, ()
    note = fact(
        "cut_tests_left_out",
        "left out {number:case} ending in `...` just where Codeforces cuts a long test short",
        number=len(counted.cases) - len(whole.cases),
    )
    return whole, (note,)


def _judged(bench: Workbench, work: Assignment, command: Sequence[str]) -> Result:
    """Once a case has failed, it is no use to wait for a later one to time out."""

    def hurried(case: Case) -> Case:
        limits = case.limits or work.problem.limits
        return replace(case, limits=replace(limits, seconds=min(limits.seconds, _HURRIED_SECONDS)))

    (entry,) = judge(bench, [replace(work, problem=work.problem.with_cases(hurried))], command)
    if entry.results[0].verdict is Verdict.TLE:
        (entry,) = judge(bench, [work], command)
    return entry.results[0]


def judge_and_diagnose(
    bench: Workbench,
    work: Assignment,
    seconds: float = DEFAULT_BUDGET,
    command: Sequence[str] = ("kata", "judge"),
    *,
    tell: Tell = lambda _: None,
    oracle: Oracle | None = None,
    by_the_clock: bool = False,
) -> Diagnosis:
    """For the user's own solution. `by_the_clock` ends it in time by cancelling `bench`."""
    (problem, notes), ration = _worth_judging(work.problem), Ration(seconds)
    options = bench.options.for_problem(problem)
    spec = solution_spec(work.solutions[0].source, options, problem.grader)
    with (
        _by_the_clock(bench, ration) if by_the_clock else nullcontext(),
        _sanitizing_ahead(bench, spec),
    ):
        try:
            result = _judged(bench, replace(work, problem=problem), command)
        except CancelledError:
            if not ration.is_spent:
                raise
            return _cut_short(Diagnosis(None), ration)
        tell(Diagnosis(result))
        found = _inquire(bench, problem, result, ration, oracle or Oracle(), tell)
    seen = hints_seen(problem) if found.hints else 0
    return replace(found, notes=notes + found.notes, hints=found.hints[seen:] or found.hints[-1:])
