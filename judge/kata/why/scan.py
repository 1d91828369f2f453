"""One pass over the candidates of one build: which to run, on what, and which came closest."""

import math
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from kata.problem.scoring import Verdict
from kata.syntax.nodes import line_of
from kata.why.edit import TELLING, Edit
from kata.why.edits.sizes import SMALL_TYPE
from kata.why.edits.state import is_zeroing
from kata.why.lab import Lab, Sample
from kata.why.trials import MANY_STEPS, TrialRun, Trials, closeness

Outputs = list[tuple[Sample, bytes]]
Behaviour = tuple[object, ...]

LIKELY = 2.6  # up to this cost, an edit may take many more steps than the program did
NO_CANDIDATE = 100.0  # the cost of an edit that is built in for another purpose

_FEW_STEPS = 100_000
_FREE_STEPS = 1_000_000  # such a run takes less time than those that could spare it
_MOST_LONG_STEPS = 400_000_000
_LONG_RUNS = 8  # are allowed, however many steps the program takes to its wrong answer
_TELLING_INPUTS = 12
_TELLING_BYTES = 2000
_LEAST_GAIN = 0.08  # of score, for an edit that is not among the likeliest
_ANY_STEPS = 10**12
_MOST_SCORED = 60  # near misses that are run on more cases
_MOST_SCORING = 10  # of those cases
_MOST_LEADS = 3
_STOPPED = {Verdict.TLE, Verdict.OLE, Verdict.MLE}


def worth(score: float, cost: float) -> float:
    """Of going on from edits that bring a program this close to passing."""
    return score - 0.06 * cost + 0.4 * (cost <= TELLING)


def is_telling(edit: Edit) -> bool:
    """Whether it shows a fault merely by changing the output."""
    return edit.cost <= TELLING or is_zeroing(edit)


class Scan:
    def __init__(self, lab: Lab, trials: Trials) -> None:
        self._lab, self.trials = lab, trials
        self.before: dict[Sample, TrialRun] = {}
        for sample in (*lab.small_samples, *(lab.fresh_samples or ())):
            self.before[sample] = trials.run(sample)
        wrong = self._with_verdict_other_than(Verdict.AC, Verdict.TLE)
        if not wrong and lab.failure and lab.verdict is not Verdict.TLE:
            can_sift = any(each.passed for each in self.before.values())
            steps = _MOST_LONG_STEPS if can_sift else _ANY_STEPS
            self.before[lab.failure] = trials.run(lab.failure, steps=steps)
            wrong = self._with_verdict_other_than(Verdict.AC, Verdict.TLE)
        self._failing = wrong or self._with_verdict_other_than(Verdict.AC)[:1]
        self.target = self._failing[0] if self._failing else None
        # A case that is only long, and that the judge passed, is not worth every candidate.
        is_passed = self.target and not wrong and self.target not in lab.failing
        self._most_cost = LIKELY if is_passed else NO_CANDIDATE - 1
        taken = self.before[self.target].steps if self.target else 0
        self._is_long, self.is_slow = taken > _FEW_STEPS, taken > 10 * MANY_STEPS
        self._is_rationed = taken > _FREE_STEPS
        quick = (key for key, run in self.before.items() if run.passed and run.steps < _FEW_STEPS)
        self._quick = [*quick][:4]
        # With no quick case to sift the edits, each of them needs a long run.
        self._long_steps, self._most_steps = 0, _MOST_LONG_STEPS * (1 if self._quick else 4)
        if self.target and self.before[self.target].verdict is Verdict.WA:
            self._most_steps = max(self._most_steps, _LONG_RUNS * taken)
        self.passers = 0  # edits that passed the target
        self.put_off: list[int] = []  # edits that can matter on large inputs alone
        self._behaviours: set[Behaviour] = set()
        self._near: dict[int, bool] = {}  # whether each passed the target
        self._order = sorted(self.before, key=lambda each: (self._may_be_long(each), each.size))

    def _may_be_long(self, sample: Sample) -> bool:
        """A run that was stopped for its output says nothing of the steps that the case takes."""
        run = self.before[sample]
        return run.steps > _FEW_STEPS or run.verdict is Verdict.OLE

    def _with_verdict_other_than(self, *verdicts: Verdict) -> list[Sample]:
        return [sample for sample, each in self.before.items() if each.verdict not in verdicts]

    def add(self, sample: Sample | None) -> None:
        """A case that refuted one candidate may well refute the next."""
        if sample and sample not in self.before:
            self.before[sample] = self.trials.run(sample)
            self._order.append(sample)

    def suspicion(self, number: int) -> float:
        """From 0 to 1, as failing cases reach this edit and passing ones do not (Ochiai)."""
        sites = self.trials.board.sites_of[number]
        reached = [each for each in self.before.values() if not sites.isdisjoint(each.visits)]
        failed = sum(not each.passed for each in reached)
        return failed / math.sqrt(len(self._with_verdict_other_than(Verdict.AC)) * len(reached))

    def in_order(self, suspect_line: int) -> list[tuple[float, int]]:
        """The rank and number of each edit that the first failing case reaches, likeliest first."""
        board = self.trials.board
        visits = self.before[self.target].visits if self.target else {}
        return sorted(
            (edit.cost - self.suspicion(number) - (line_of(edit.at) == suspect_line) / 2, number)
            for number, edit in board.edits.items()
            if edit.cost <= self._most_cost and board.sites_of[number] & visits.keys()
        )

    def _steps(self, number: int, sample: Sample, least: int) -> int:
        before = self.before[sample]
        # One more level of a search takes many times the steps.
        growth = 12 if self.trials.board.edits[number].cost <= LIKELY else 4
        return max(least, 0 if before.verdict is Verdict.TLE else growth * before.steps)

    def _run(self, number: int, sample: Sample, least_steps: int) -> TrialRun:
        run = self.trials.run(sample, number, self._steps(number, sample, least_steps))
        self._long_steps += run.steps if run.steps > _FREE_STEPS else 0
        return run

    def _first_steps(self, number: int) -> int:
        return 10 * _FEW_STEPS if self.trials.board.edits[number].cost <= LIKELY else _FEW_STEPS

    def expect(self, numbers: list[int]) -> None:
        """These are to be tried next, so the runs that they will need are made in batches."""
        if not self._is_long or not (self._quick or self._is_rationed):
            self._expect_on_target(numbers)
        elif self._long_steps < self._most_steps:
            for sample in self._quick:
                self._expect_briefly(sample, numbers)
                numbers = [each for each in numbers if self._briefly(sample, each).passed]
            new = [each for each in numbers if each not in self.put_off and self._telling]
            for sample in self._telling if new else ():
                self.trials.run_ahead(sample, ((each, _FEW_STEPS) for each in new))
            if self.target and not self.is_slow:
                room = (self._most_steps - self._long_steps) // self.before[self.target].steps
                self._expect_on_target([each for each in numbers if each not in new][:room])

    def _expect_on_target(self, numbers: Iterable[int]) -> None:
        if target := self.target:
            steps = {each: self._steps(each, target, self._first_steps(each)) for each in numbers}
            self.trials.run_ahead(target, steps.items())

    def _briefly(self, sample: Sample, number: int) -> TrialRun:
        return self.trials.run(sample, number, self._steps(number, sample, _FEW_STEPS))

    def _expect_briefly(self, sample: Sample, numbers: Iterable[int]) -> None:
        trials = ((each, self._steps(each, sample, _FEW_STEPS)) for each in numbers)
        self.trials.run_ahead(sample, trials)

    def _keeps_the_quick_cases(self, number: int) -> bool:
        return all(self._run(number, each, _FEW_STEPS).passed for each in self._quick)

    def behaviour(self, number: int, samples: Collection[Sample]) -> Behaviour:
        """What it prints on each input, or None where it does not end well."""
        for sample in samples:
            self.trials.run_ahead(sample, [(number, _FEW_STEPS)])
        runs = (self.trials.run(sample, number, _FEW_STEPS) for sample in samples)
        ended = (Verdict.UNCHECKED, Verdict.AC, Verdict.WA)
        return tuple(tuple(run.output.split()) if run.verdict in ended else None for run in runs)

    @cached_property
    def varied(self) -> dict[Sample, object]:
        """New inputs, with what the program prints. One on which it crashes may be invalid."""
        own = zip(
            self._lab.varied_samples, self.behaviour(0, self._lab.varied_samples), strict=True
        )
        return {sample: output for sample, output in own if output is not None}

    @property
    def _telling(self) -> list[Sample]:
        """Inputs that tell edits apart, where the target is too long to run for each."""
        return [*self.varied][-_TELLING_INPUTS:] if self._is_rationed else []

    def _deserves_long_run(self, number: int) -> bool:
        """They are rationed, and most edits that keep the quick cases change nothing at all."""
        edit = self.trials.board.edits[number]
        if edit.idea is SMALL_TYPE or (number in self.put_off and edit.cost <= TELLING):
            return self._keeps_the_quick_cases(number)
        if self._long_steps >= self._most_steps or not self._keeps_the_quick_cases(number):
            return False
        if not (samples := self._telling) or number in self.put_off:
            return True
        self._behaviours.add(tuple(self.varied[each] for each in samples))
        if (behaviour := self.behaviour(number, samples)) in self._behaviours:
            self.put_off.append(number)
            return False
        self._behaviours.add(behaviour)
        return True

    def _on_target(self, number: int) -> TrialRun | None:
        """None if it is not worth the long run that this would be."""
        assert self.target
        if self._is_long and not self._deserves_long_run(number):
            return None
        run = self._run(number, self.target, self._first_steps(number))
        # The program may have cut short a search that does take long on so large a case.
        passed = [key for key, each in self.before.items() if each.passed]
        if run.verdict is Verdict.TLE and passed and self.target.size > 3 * passed[-1].size:
            is_needed = not self._is_long and self._long_steps < self._most_steps
            if is_needed and self._keeps_the_quick_cases(number):
                return self._run(number, self.target, 20 * MANY_STEPS)
        return run

    def _may_only_be_slow(self, number: int, run: TrialRun) -> bool:
        """This build is many times slower than the real one, which may yet be quick enough."""
        assert self.target
        if not (run.verdict is Verdict.TLE and self._is_long and self._quick):
            return False
        wanted, old, new = (
            b"".join(text.split())[:_TELLING_BYTES]
            for text in (self.target.answer, self.before[self.target].output, run.output)
        )
        return self.trials.board.edits[number].cost <= TELLING or new == wanted != old

    def survives(self, number: int) -> bool:
        """Whether it passes every case, or all until they plainly grow too large to try here."""
        assert self.target
        first, answer = self._on_target(number), self.target.answer
        if first and first.passed:
            self.passers += 1
            if self._passes_the_rest(number, {self.target: first}):
                return True
        if first and self._may_only_be_slow(number, first):
            return True
        is_nearer = first and closeness(first, answer) > closeness(self.before[self.target], answer)
        if is_nearer or is_telling(self.trials.board.edits[number]):
            self._near[number] = bool(first and first.passed)
        return False

    def _passes_the_rest(self, number: int, passed: dict[Sample, TrialRun]) -> bool:
        has_grown, sites = False, self.trials.board.sites_of[number]
        for sample in self._order:
            before = self.before[sample]
            is_untouched = before.passed and sites.isdisjoint(before.visits)
            if sample in passed or is_untouched or (has_grown and not before.passed):
                continue
            run = self._run(number, sample, MANY_STEPS)
            # A wrong search is often quicker than the right one, and may even pass by luck.
            if run.verdict is Verdict.TLE and (self._lab.has_oracle or not before.passed):
                is_long = any(each.steps > MANY_STEPS / 100 for each in passed.values())
                has_grown = is_long or sample.dwarfs(passed)
                # An endless loop, or one case far harder than the rest: only more steps can tell.
                is_worth_it = len(passed) >= len(self.before) // 2
                if not has_grown and is_worth_it and self._long_steps < self._most_steps:
                    run = self._run(number, sample, 20 * MANY_STEPS)
                    has_grown = run.verdict is Verdict.TLE
                if has_grown:
                    continue
            if not run.passed:
                if run.steps < _FEW_STEPS:
                    self._order.sort(key=lambda each: each != sample)
                return False
            passed[sample] = run
        return True

    def _has_changed(self, sample: Sample, run: TrialRun) -> bool:
        """Where a run is stopped, its output says little."""
        before = self.before[sample]
        is_stopped = {before.verdict, run.verdict} <= _STOPPED
        return run.output != before.output and not is_stopped

    def leads(self) -> Iterator[tuple[float, Edit, Outputs]]:
        """The edits that gain most over several cases, with their scores from 0 to 1."""
        quick = [each for each in self._order if self.before[each].steps < 10 * _FEW_STEPS]
        wrong = [each for each in self._failing if each in quick][: _MOST_SCORING // 2]
        samples = [*dict.fromkeys([*wrong, *quick])][:_MOST_SCORING] or self._failing

        def score(runs: list[TrialRun]) -> float:
            pairs = zip(runs, samples, strict=True)
            return sum(closeness(each, sample.answer) for each, sample in pairs) / len(samples)

        edits, floor = self.trials.board.edits, score([self.before[each] for each in samples])
        nearest = sorted(self._near, key=lambda each: edits[each].cost - 2 * self._near[each])
        by_behaviour: dict[object, tuple[float, Edit, Outputs]] = {}
        for sample in samples:
            self._expect_briefly(sample, nearest[:_MOST_SCORED])
        for number in nearest[:_MOST_SCORED]:
            runs = [self._run(number, sample, _FEW_STEPS) for sample in samples]
            cost = edits[number].cost
            tells = is_telling(edits[number]) and any(map(self._has_changed, samples, runs))
            tells &= any(each.verdict not in _STOPPED for each in runs)
            if tells or score(runs) > floor + _LEAST_GAIN * (cost > LIKELY):
                pairs = zip(samples, runs, strict=True)
                left = [(sample, each.output) for sample, each in pairs if not each.passed]
                by_behaviour.setdefault(tuple(left), (score(runs), edits[number], left))
        best = sorted(by_behaviour.values(), key=lambda lead: -worth(lead[0], lead[1].cost))
        yield from best[:_MOST_LEADS]
