"""Judges solutions on problems, several at a time."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from kata.build.languages import language_of
from kata.judge import schedule
from kata.judge.assignments import Assignment
from kata.judge.results import ProblemReport, Result
from kata.judge.solution import SourceError, judge_solution, not_built
from kata.judge.workbench import Workbench
from kata.problem import Case, Interactive, Problem, Solution
from kata.problem.katas import Kata
from kata.problem.overrides import Overrides
from kata.problem.scoring import FAILURES, Verdict
from kata.run.program import BuildOptions
from kata.text.facts import working
from kata.text.shell import command_line


def in_turn(work: Sequence[Assignment]) -> list[tuple[int, Solution]]:
    """Each solution, with the place of its problem. A problem's first one sets out a problem early.

    It builds the checker and generates the tests, for which the others would all have to wait.
    """
    tasks: list[tuple[int, Solution]] = []
    held_back: list[tuple[int, Solution]] = []
    for place, each in enumerate(work):
        own = [(place, solution) for solution in each.solutions]
        tasks += own[:1] + held_back
        held_back = own[1:]
    return tasks + held_back


def judge(
    bench: Workbench,
    work: Sequence[Assignment],
    command: Sequence[str],
    plan: schedule.Plan = schedule.as_stated,
) -> Iterator[ProblemReport]:
    """Yields each problem as it is finished. `command` is `kata judge` with its flags."""
    tasks = in_turn(work)
    # Whole solutions side by side waste nothing on cases that a time-out will skip.
    jobs_each = max(bench.jobs // len(tasks), 1)
    alone = len(tasks) == 1
    total = len(work[0].problem.cases) if alone else len(tasks)
    done = 0  # cases if there is one solution, or else solutions

    def judge_one(task: tuple[int, Solution]) -> tuple[int, Result]:
        nonlocal done
        place, solution = task
        assignment = work[place]
        problem = plan(assignment.problem, solution)

        def on_case(case: Case) -> None:
            nonlocal done
            bench.notify(working(f"{problem.id} {solution.name} {case.id}", done, total))
            if alone:
                done += 1

        try:
            result = judge_solution(bench, problem, solution, bench.options, jobs_each, on_case)
        except SourceError as error:
            if alone or solution.role != "user":
                raise
            result = not_built(solution, error, problem.groups)
        if not alone:
            done += 1
        target = "" if assignment.by_source else assignment.target
        return place, with_rerun(bench, command, target, result)

    results = bench.in_parallel(judge_one, tasks, min(bench.jobs, len(tasks)))
    finished: list[list[Result]] = [[] for _ in work]
    for each, own in zip(work, finished, strict=True):
        while len(own) < len(each.solutions):
            place, result = next(results)
            finished[place].append(result)
        yield ProblemReport(each.problem, tuple(own))
    next(results, None)  # lets the pool end normally


def can_ask_why(problem: Problem, result: Result) -> bool:
    """Whether `kata why` could say more."""
    program, solution = result.program, result.solution
    if not (program and solution.role == "user" and result.verdict in FAILURES):
        return False
    family = language_of(solution.source, program.spec.options.language).family
    return family in ("gcc", "python") and not isinstance(problem.task, Interactive)


def why_hint(command: Sequence[str], work: Assignment, result: Result) -> str:
    if not can_ask_why(work.problem, result):
        return ""
    target = "" if work.by_source else work.target
    return command_line([command[0], "why", *command[2:]], target, [result.solution.source])


def is_practice(entry: ProblemReport, overrides: Overrides, build: BuildOptions) -> bool:
    """Whether one file was judged on a whole kata, under the kata's own rules.

    Several files on one kata are taken for a class's work. Sanitizers loosen the limits.
    """
    first, *others = entry.results
    return (
        isinstance(entry.problem, Kata)
        and first.solution.role == "user"
        and first.verdict is not Verdict.JE
        and overrides == Overrides()
        and build.profile == "plain"
        and not (first.program and first.program.sanitized)
        and not others
    )


def with_rerun(bench: Workbench, command: Sequence[str], target: str, result: Result) -> Result:
    if result.failure is None:
        return result
    source = result.solution.source
    # A solution from inside a zip has no lasting path, so all of them are run.
    sources = [] if source.is_relative_to(bench.cache.root) else [source]
    return replace(
        result, rerun=command_line(command, target, sources, "--case", result.failure.case.id)
    )
