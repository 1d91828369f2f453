"""Shrinks a failure: by the generator itself, and then by moves that keep the input well-formed.

With a validator, every move is tried, up to a bound on tries and on the time lost to time-outs.
Without one, no value but a count is changed. Whole cases go first, if the reference shows them to
be independent. Then items go, while what holds in further generated inputs, such as k <= n, is
kept true. The statement may promise more than those show, so that last step is shown but not saved.
"""

import itertools
import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from kata.judge.explain import cases
from kata.judge.explain.cases import Split
from kata.problem import Recipe
from kata.problem.scoring import Verdict
from kata.stress import generators
from kata.stress.results import Failure, StressResult
from kata.stress.shrinking import habits
from kata.stress.shrinking.items import drop_whole_cases, learn_items, text_of
from kata.stress.shrinking.shrinker import BOLD_MOVES, Shrinker
from kata.stress.shrinking.tokens import parse, render
from kata.stress.workers import Worker, Workers
from kata.text.facts import KataError, fact, progress

_TRIES = 20_000
_SECONDS = 60
_TIME_OUT_SECONDS = 10  # in all, for the runs that reach the time limit
_SAMPLE_SECONDS = 5
_SAMPLE_BYTES = 1 << 20
_MOST_CASES = 400  # of those that a layout is learnt from


class _StopError(Exception):
    """The reference or the checker failed on a valid candidate."""


def _is_within(part: bytes, whole: bytes) -> bool:
    rest = iter(cases.unlabelled(whole))
    return all(token in rest for token in cases.unlabelled(part))


def _are_independent(worker: Worker, split: Split) -> bool:
    """Whether the answer to the whole is that to its first cases, and then that to the others."""
    count = len(split)
    whole = worker.answer(split.only(range(count)))
    if whole is None and not worker.reference:  # the solution stands in, and it crashes
        count, whole = 2, worker.answer(split.only(range(2)))
    for cut in dict.fromkeys([1, count // 2, count - 1]):
        head = worker.answer(split.only(range(cut)))
        tail = head and head.strip() and worker.answer(split.only(range(cut, count)))
        if not (whole and head and tail and tail.strip()):
            return False
        if cases.unlabelled(head + b"\n" + tail) != cases.unlabelled(whole):
            return False
    return True


class _Reduction:
    """`failure` is the smallest so far, and `certain` the smallest that is known to be valid."""

    def __init__(self, workers: Workers, outcome: StressResult, failure: Failure) -> None:
        self._workers, self._outcome, self._request = workers, outcome, outcome.request
        self.failure = self.certain = failure
        self._steps, seconds = _TRIES, _SECONDS
        if failure.verdict is Verdict.TLE:
            self._steps = math.ceil(_TIME_OUT_SECONDS / workers.problem.limits.seconds)
            seconds = 2 * _TIME_OUT_SECONDS
        self._deadline = time.monotonic() + seconds

    def run(self, tests: Sequence[bytes]) -> bool:
        """False if a limit was reached first."""
        if self._outcome.recipe:
            self._by_size(self._outcome.recipe)
        with suppress(_StopError):
            if self.failure.is_judge_error:
                return True
            if self._workers.helpers.validator:
                shrinker = Shrinker(self.failure.input, self._deadline, _TRIES, self._steps)
                shrinker.run(parse(shrinker.best), BOLD_MOVES, render, self._first_failing)
                self.certain = self.failure
                return not shrinker.is_spent
            recipe = self._outcome.recipe
            samples = self._samples(recipe) if recipe else [self.failure.input, *tests]
            self._workers.hurry_reference(0.25 + 4 * self.failure.reference_seconds)
            self._by_items(samples, self._by_cases(samples))
        return time.monotonic() < self._deadline

    def _kept(self, failure: Failure | None, is_valid: bool) -> Failure | None:
        """A helper that fails on a valid input is a judge error, here as in any round."""
        if failure and failure.is_judge_error:
            return failure if is_valid else None
        return failure if failure and failure.way == self.failure.way else None

    def _by_size(self, failed: Recipe) -> None:
        def play(worker: Worker, recipe: Recipe) -> Failure | None:
            failure = self._kept(worker.round(recipe), is_valid=True)
            # A generator may pay no heed to the size.
            is_larger = failure and len(failure.input) > len(self._outcome.generated)
            return None if failure and is_larger and not failure.is_judge_error else failure

        self._workers.bench.notify(progress("shrinking: smaller sizes", done=1, total=3))
        chosen = generators.smaller_than(failed, self._request.sizes[0])
        # The moves get at least half of the time.
        if found := self._workers.first(chosen, play, (time.monotonic() + self._deadline) / 2):
            self._start_from(*found[1:])

    def _start_from(self, recipe: Recipe, failure: Failure) -> None:
        self._outcome.recipe, self._outcome.generated = recipe, failure.input
        self.failure = self.certain = failure

    def _samples(self, failed: Recipe) -> list[bytes]:
        """More of the generator's inputs. If a shorter one fails too, it is taken instead."""
        made, deadline = {self._outcome.generated: failed}, time.monotonic() + _SAMPLE_SECONDS
        for recipe in generators.samples(self._request):
            if time.monotonic() < deadline and sum(map(len, made)) < _SAMPLE_BYTES:
                with suppress(KataError):  # a size that the search never reached
                    made.setdefault(self._workers.all[0].generate(recipe), recipe)
        shorter = sorted(
            (test for test in made if len(test) < len(self._outcome.generated)), key=len
        )
        if self._first_failing(shorter) is not None:
            self._start_from(made[self.failure.input], self.failure)
        return list(made)

    def _first_failing(
        self, tests: Sequence[bytes], is_usual: Callable[[bytes], bool] = lambda _: True
    ) -> int | None:
        def attempt(worker: Worker, test: bytes) -> Failure | None:
            failure = self._kept(
                worker.candidate(test), is_valid=bool(self._workers.helpers.validator)
            )
            return failure if failure and is_usual(failure.expected) else None

        self._workers.bench.notify(
            progress("shrinking: {size:,} bytes", size=len(self.failure.input), done=2, total=3)
        )
        found = self._workers.first(tests, attempt, self._deadline)
        if found is None:
            return None
        index, _, self.failure = found
        if self.failure.is_judge_error:
            raise _StopError
        return index

    def _by_cases(self, samples: Sequence[bytes]) -> Split | None:
        """How the failure's input divides, if every sample does so and the reference agrees."""
        whole = self.failure
        guesses = (
            split
            for test in dict.fromkeys([whole.input, *sorted(samples, key=len)[-2:]])
            for split in cases.splits(test, _SAMPLE_SECONDS)
            if all(map(split.like, samples))
        )
        confirmed = filter(partial(_are_independent, self._workers.all[0]), cases.distinct(guesses))
        if not ((model := next(confirmed, None)) and (split := model.like(whole.input))):
            return None
        keeps_answers = partial(_is_within, whole=whole.expected)
        Shrinker(whole.input, self._deadline).run(
            [split.case(index) for index in range(len(split))],
            [drop_whole_cases],
            split.framed,
            partial(self._first_failing, is_usual=keeps_answers),
        )
        self.certain = self.failure
        return split.like(self.failure.input)

    def _by_items(self, samples: Sequence[bytes], split: Split | None) -> None:
        pieces = [self.failure.input]
        if split:
            pieces = [split.case(index) for index in range(len(split))]
            others = (each for each in map(split.like, samples) if each)
            examples = (each.case(index) for each in others for index in range(len(each)))
        else:
            examples = (sample for sample in samples)
        learnt = learn_items([*pieces, *itertools.islice(examples, _MOST_CASES)])
        if not (learnt and learnt[0].axes):
            return
        items, parts = learnt[0], list(learnt[1][: len(pieces)])
        deadline = time.monotonic() + _SAMPLE_SECONDS
        answers = [self._workers.all[0].answer(s) for s in samples if time.monotonic() < deadline]
        is_usual = habits.usual_answer([self.failure.expected, *filter(None, answers)])
        framed = split.framed if split else b"".join
        Shrinker(self.failure.input, self._deadline).run(
            parts,
            [items.drop],
            lambda cases: framed([text_of(each) for each in cases]),
            partial(self._first_failing, is_usual=is_usual),
        )


def shrink(
    workers: Workers, outcome: StressResult, failure: Failure, tests: Sequence[bytes] = ()
) -> Failure:
    """Gives the smallest failure whose input is known to be valid, which is the one to save.

    `tests` stand in for a generator's inputs.
    """
    reduction = _Reduction(workers, outcome, failure)
    if not reduction.run(tests):
        outcome.notes.append(
            fact(
                "shrinking_unfinished",
                "Shrinking stopped at its limit, so a smaller input may fail too.",
            )
        )
    outcome.failure = reduction.failure
    if not (workers.helpers.validator or reduction.failure.is_judge_error):
        is_certain = reduction.failure.input == reduction.certain.input
        outcome.notes.append(
            fact(
                "only_whole_parts",
                "There is no validator, so no number was changed. With --validator FILE, the "
                "input may shrink further.",
            )
            if is_certain
            else fact(
                "unvalidated",
                "There is no validator, so this input may not be valid for the problem. Check it, "
                "or give --validator FILE.",
            )
        )
    return reduction.certain
