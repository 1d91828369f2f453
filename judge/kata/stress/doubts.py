"""Reasons not to trust a run: one that found nothing, or a failure that the reference may cause."""

import itertools
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from kata.judge.interactive import UNREAD_OUTPUT
from kata.judge.picking import input_bytes
from kata.problem import Batch, Checker, Interactive
from kata.problem.scoring import Verdict
from kata.stress import generators
from kata.stress.results import Failure, StressResult
from kata.stress.workers import Workers
from kata.text.facts import Fact, KataError, fact

_ENOUGH_INPUTS = 100
_PROBES = 6
_SAMPLE_TEST_BYTES = 300  # a brute force may well be unfit for a larger test


def _fails_own_test(workers: Workers) -> Fact | None:
    """Holds the reference to the problem's smallest test."""
    problem, helpers = workers.problem, workers.helpers
    answered = (case for case in problem.cases if case.answer and case.answer.is_file())
    case = min(answered, key=input_bytes, default=None)
    if not (case and helpers.reference and helpers.own_reference):
        return None
    if input_bytes(case) > _SAMPLE_TEST_BYTES or problem.task != Batch():
        return None
    if workers.verdict_of_reference(case) not in (Verdict.WA, Verdict.PE):
        return None
    return fact(
        "reference_wrong", "the reference itself fails the problem's test {case}", case=case.id
    )


def _follows_clock(generate: Callable[[], bytes]) -> bool:
    """Whether the same arguments give one input for a while, and another a second later."""
    started = time.monotonic()
    before = [generate() for _ in range(_PROBES)]
    time.sleep(1)
    after = [generate() for _ in range(_PROBES)]
    spells = len(list(itertools.groupby(before + after)))
    return set(before).isdisjoint(after) and spells <= min(time.monotonic() - started + 2, _PROBES)


def _leaves_unread_output(workers: Workers) -> bool:
    interactor, check = workers.problem.task.interactor, workers.problem.check
    if isinstance(check, Checker) or not (interactor and interactor.dialect.leaves_output):
        return False
    test = max((worker.last_input for worker in workers.all), key=len)
    return bool((workers.all[0].answer(test) or b"").strip())


def about_passing(workers: Workers, outcome: StressResult, answers: int) -> Iterator[Fact]:
    """`answers` is how many different ones the reference gave."""
    helpers, inputs = workers.helpers, outcome.different_inputs
    if helpers.generator and helpers.own_generator and 2 * inputs <= outcome.rounds:
        seed, size = outcome.request.options.seed, outcome.largest_size
        recipe = next(generators.rounds(seed, size, size))
        with suppress(KataError):
            if _follows_clock(lambda: workers.all[0].generate(recipe)):
                yield fact(
                    "follows_clock",
                    "{generator} follows the clock, so all these rounds saw only {count:input}. "
                    "Seed it from its first argument.",
                    generator=helpers.generator.name,
                    count=inputs,
                )
            elif inputs < _ENOUGH_INPUTS:
                yield fact(
                    "few_inputs",
                    "{generator} gave only {count:input}. Seed it from its first argument, or put "
                    "{{seed}} in --generator-args.",
                    generator=helpers.generator.name,
                    count=inputs,
                )
    if _leaves_unread_output(workers):
        yield UNREAD_OUTPUT
    if not helpers.reference or isinstance(workers.problem.task, Interactive):
        return
    if answers == 1 and inputs > 1:
        yield fact(
            "one_answer",
            "Every input had the same answer. Check that both programs read the input, and that "
            "the generator reaches other answers.",
        )
    with suppress(OSError):
        if helpers.reference.read_bytes() == outcome.request.solution.source.read_bytes():
            yield fact("own_reference", "The reference is the same program as the solution.")
    if wrong := _fails_own_test(workers):
        yield wrong


def about_reference(workers: Workers, outcome: StressResult, failure: Failure) -> Fact | None:
    """One that opens files of its own, say, gives the same answer whatever it is asked."""
    if not workers.helpers.own_reference or isinstance(workers.problem.task, Interactive):
        return None
    if workers.passed.keys() - {failure.expected}:
        return _fails_own_test(workers)
    worker, name, seen = workers.all[0], str(workers.helpers.reference), {failure.input}
    for recipe in generators.samples(outcome.request):
        with suppress(KataError):
            test = worker.generate(recipe)
            if test not in seen and worker.answer(test) != failure.expected:
                return _fails_own_test(workers)
            seen.add(test)
    if not failure.expected.strip():
        return fact(
            "reference_silent",
            "{reference} printed nothing for any input. If it writes to a file, remove its "
            "freopen.",
            reference=name,
        )
    if worker.answer(b"") == failure.expected:
        return fact(
            "reference_deaf",
            "{reference} gives this answer to every input, even an empty one, so it may not read "
            "its input",
            reference=name,
        )
    return _fails_own_test(workers)
