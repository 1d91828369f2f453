"""One run of `kata stress`: search, shrink, explain, save."""

import itertools
import math
import time
from contextlib import ExitStack
from functools import partial

from kata.build.tools import CompileError
from kata.judge.solution import build_solution
from kata.judge.workbench import Workbench
from kata.problem import Checker, Recipe
from kata.problem.scoring import Verdict
from kata.run.program import Program
from kata.stress import doubts, generators
from kata.stress.aftermath import conclude
from kata.stress.known_failure import shrink_known_failure
from kata.stress.reduction import shrink
from kata.stress.request import StressRequest
from kata.stress.results import Failure, StressResult, judge_error, reference_failure
from kata.stress.workers import Worker, Workers
from kata.text.facts import KataError, progress

_VALIDATED_ROUNDS = 100  # enough to catch a careless generator; later rounds save that run


def _build(bench: Workbench, request: StressRequest) -> Program | Failure:
    """Compiles all the programs side by side, and gives the solution's."""
    helpers = request.helpers
    folders = helpers.include_folders
    builds = [partial(build_solution, bench, request.solution, bench.options, request.problem)]
    if helpers.generator:
        builds.append(partial(generators.build_generator, bench, helpers.generator, helpers))
    if helpers.reference:
        builds.append(partial(bench.build_reference, request.problem, helpers.reference, folders))
    if helpers.validator:
        builds.append(partial(bench.build_helper, helpers.validator, folders))
    for each in (request.problem.check, request.problem.task.interactor):
        if isinstance(each, Checker):
            builds.append(
                partial(bench.build_helper, each.source, each.include_folders, each.companions)
            )

    built = bench.in_parallel(lambda build: build(), builds)
    try:
        program = next(built)
    except CompileError as error:
        return Failure(b"", Verdict.CE, error.findings)
    try:
        list(built)
    except KataError as error:
        return judge_error(error.fact)
    return program


def _search(workers: Workers, outcome: StressResult) -> None:
    options = outcome.request.options
    played: dict[int, tuple[int, int, int]] = {}  # a round's size, and hashes of input and answer

    def play(worker: Worker, numbered: tuple[int, Recipe]) -> Failure | None:
        number, recipe = numbered
        counted = progress(
            "rounds, size {size}", size=recipe.size, done=number, total=options.rounds or 0
        )
        workers.bench.notify(
            counted if options.rounds else progress("round {number:,}", number=number + 1)
        )
        failure = worker.round(recipe, validate=number < _VALIDATED_ROUNDS)
        played[number] = recipe.size, hash(worker.last_input), hash(worker.last_answer)
        return failure

    recipes = generators.rounds(options.seed, *outcome.request.sizes)
    chosen, started = enumerate(itertools.islice(recipes, options.rounds)), time.monotonic()
    found = workers.first(chosen, play, started + (options.time_budget or math.inf))
    outcome.seconds = time.monotonic() - started
    outcome.rounds = found[0] + 1 if found else len(played)
    counted = [facts for number, facts in played.items() if number < outcome.rounds]
    outcome.different_inputs = len({test for _, test, _ in counted})
    outcome.largest_size = max((size for size, _, _ in counted), default=0)
    outcome.sanitized = bool(workers.sanitized) or workers.program.sanitized
    if found:
        _, (_, outcome.recipe), outcome.failure = found
        outcome.generated = outcome.failure.input
    else:
        answers = len({answer for _, _, answer in counted})
        outcome.doubts = tuple(doubts.about_passing(workers, outcome, answers))


def _search_and_shrink(workers: Workers, outcome: StressResult) -> None:
    _search(workers, outcome)
    failure = outcome.failure
    if failure is None or failure.is_judge_error:
        return
    distrust = doubts.about_reference(workers, outcome, failure)
    if distrust and distrust.kind == "reference_silent":
        outcome.failure = reference_failure(distrust, failure.input)
        return
    certain = failure if outcome.request.options.no_shrink else shrink(workers, outcome, failure)
    conclude(workers, outcome, certain, distrust)


def stress(bench: Workbench, request: StressRequest) -> StressResult:
    outcome, program = StressResult(request), _build(bench, request)
    if isinstance(program, Failure):
        outcome.failure = program
        return outcome
    with ExitStack() as stack:
        workers = Workers(bench, request, program, stack)
        (shrink_known_failure if request.cases else _search_and_shrink)(workers, outcome)
    return outcome
