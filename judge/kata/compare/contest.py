"""Times a target's own solutions and the user's against each other."""

from collections.abc import Sequence
from contextlib import ExitStack

from msgspec.structs import replace

from kata.build.tools import CompileError
from kata.compare import figures
from kata.compare.budget import RunBudget
from kata.compare.race import Race
from kata.compare.results import Contest, Standing
from kata.judge.assignments import Assignment, assignments
from kata.judge.judging import with_rerun
from kata.judge.results import Result
from kata.judge.solution import SourceError, build_solution, not_built
from kata.judge.target import options_for
from kata.judge.workbench import Workbench
from kata.problem import Batch, Problem, Solution
from kata.problem.overrides import Overrides
from kata.run.program import Program
from kata.text.facts import refusal


def _lineup(work: Assignment) -> list[Solution]:
    """The target's own solutions come first, so that an answer by agreement is theirs."""
    variants = work.problem.variants
    sources, names = {each.source.resolve() for each in variants}, {each.name for each in variants}
    return variants + [
        replace(each, name=str(each.source)) if each.name in names else each
        for each in work.solutions
        if each.role == "user" and each.source.resolve() not in sources
    ]


def _build(bench: Workbench, problem: Problem, solution: Solution) -> Program | Result:
    try:
        return build_solution(bench, solution, options_for(solution, bench.options), problem)
    except (CompileError, SourceError) as error:
        return not_built(solution, error)


def compare(
    bench: Workbench,
    words: Sequence[str],
    overrides: Overrides,
    seconds: float,
    command: Sequence[str],
    calls: bool,
) -> Contest:
    """`command` is `kata judge` with its flags, for running a failed test again.

    With `calls`, the timing is followed by a count of calls, which has a budget of its own.
    """
    work, *others = assignments(bench, words, overrides)
    if others:
        raise refusal(
            "mixed_problems",
            "{name}: these files are for different problems; name one first",
            name=words[0],
        )
    if not (lineup := _lineup(work)):
        raise refusal(
            "no_correct_solutions",
            "{problem} has no correct solutions; name a source file after it",
            problem=work.target,
        )
    problem, budget = work.problem, RunBudget(seconds)
    builds = list(bench.in_parallel(lambda solution: _build(bench, problem, solution), lineup))
    with ExitStack() as stack:
        race = Race(bench, problem, budget, stack)
        for solution, program in zip(lineup, builds, strict=True):
            if isinstance(program, Program):
                race.enter(solution, program)
        steps, standings = race.run()
    if calls and isinstance(problem.task, Batch):
        from kata.compare.calls import with_calls

        standings = with_calls(bench, problem, race.cases, standings, RunBudget(seconds))
    unbuilt = (each for each in builds if isinstance(each, Result))
    standings += [
        Standing(each.solution, (), figures.reach_of(steps, ()), each) for each in unbuilt
    ]
    ranked = tuple(
        replace(each, fault=each.fault and with_rerun(bench, command, work.target, each.fault))
        for each in figures.ranked(steps, standings)
    )
    notes = (*problem.notes, *bench.notes)
    return Contest(problem, tuple(steps), ranked, seconds, round(budget.spent, 2), notes, calls)
