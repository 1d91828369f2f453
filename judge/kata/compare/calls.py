"""Counts each solution's recursive calls, on the inputs that it finished."""

from collections.abc import Sequence

from msgspec.structs import replace

from kata.build.builder import solution_spec
from kata.compare.budget import RunBudget
from kata.compare.results import Standing
from kata.judge.target import options_for
from kata.judge.workbench import Workbench
from kata.problem import Case, Problem
from kata.text.facts import KataError, working
from kata.trace import Tracer


def _tracer(bench: Workbench, problem: Problem, standing: Standing) -> Tracer | None:
    options = options_for(standing.solution, bench.options).for_problem(problem)
    try:
        return Tracer(
            bench, problem, solution_spec(standing.solution.source, options, problem.grader)
        )
    except KataError:
        return None


def with_calls(
    bench: Workbench,
    problem: Problem,
    cases: Sequence[Case],
    standings: Sequence[Standing],
    budget: RunBudget,
) -> list[Standing]:
    """The solutions take turns at each step, and one stops at the first that it cannot finish."""
    timings = [list(standing.timings) for standing in standings]
    tracers = list(bench.in_parallel(lambda standing: _tracer(bench, problem, standing), standings))
    for step, case in enumerate(cases):
        for number, standing in enumerate(standings):
            tracer, finished = tracers[number], standing.finished[step:]
            if not (tracer and finished and budget.affords(finished[0].cpu_ms / 1000)):
                continue
            bench.notify(working(standing.solution.name, step, len(cases)))
            limits = replace(problem.limits_of(case), seconds=budget.longest_run)
            with budget.spending():
                calls = tracer.count(replace(case, limits=limits))
            timings[number][step] = replace(finished[0], calls=calls)
            tracers[number] = None if calls is None else tracer
    return [replace(each, timings=tuple(own)) for each, own in zip(standings, timings, strict=True)]
