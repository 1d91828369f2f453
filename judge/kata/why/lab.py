"""The cases of one diagnosis, the way to run a program on them, and how much work it may take."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from kata.files.encoding import clean_chunks
from kata.judge.case import CaseJudge
from kata.judge.picking import smallest_first
from kata.judge.results import Result
from kata.judge.testdata import Helper, Reference, with_files
from kata.judge.workbench import Workbench
from kata.problem import MIB, Batch, Case, Comparison, Problem, Recipe
from kata.problem.katas import Kata
from kata.problem.scoring import Verdict
from kata.run.files import open_test
from kata.run.program import Program
from kata.text.facts import KataError
from kata.text.findings import Fault
from kata.text.safe import visible
from kata.why.builds import Builds, building_ahead
from kata.why.varied import varied

BRIEF_SECONDS = 0.1
HEAD_BYTES = 4000  # of an answer or an output: enough to tell how alike they are

_SMALL_BYTES = 20_000
_MOST_SMALL = 150
_FRESH_INPUTS = 32
_FRESH_SEED = 7001
_FRESH_SIZES = (1, 10)
# What each counts for against the ration, whatever it takes on this machine at this moment.
_C_BUILD_SECONDS, _CPP_BUILD_SECONDS, _START_SECONDS = 0.15, 0.6, 0.001
_MOST_STRETCH = 20  # by the clock, for a program that sleeps


class SpentError(Exception):
    """The ration is used up."""


class Ration:
    """Seconds of work, so that a busy machine or a cold cache changes nothing but the wait."""

    def __init__(self, seconds: float) -> None:
        self.seconds = self._left = seconds
        self._deadline = time.monotonic() + _MOST_STRETCH * seconds

    @property
    def is_spent(self) -> bool:
        return self._left <= 0 or time.monotonic() > self._deadline

    @property
    def is_low(self) -> bool:
        return self._left < self.seconds / 4

    def spend(self, seconds: float) -> None:
        """Raises SpentError if there was nothing left."""
        if self.is_spent:
            raise SpentError
        self._left -= seconds

    def end(self) -> None:
        self._left = 0


class Oracle(NamedTuple):
    """What makes new inputs and their answers. A kata has its own, where these are None."""

    generator: Path | None = None
    reference: Path | None = None


class Sample(NamedTuple):
    case: Case
    answer: bytes  # its start
    size: int  # of the input
    answer_size: int

    def most_output(self, kept: int) -> int:
        """A run that prints more bytes than this has gone astray."""
        return 3 * self.answer_size + kept

    def dwarfs(self, others: Iterable["Sample"]) -> bool:
        return all(self.size > 10 * each.size for each in others)


def sample_of(case: Case) -> Sample:
    size = case.input.stat().st_size
    if case.answer is None:
        return Sample(case, b"", size, 0)
    with open_test(case.answer) as answer:
        head = next(clean_chunks(answer), b"")[:HEAD_BYTES]
    return Sample(case, head, size, case.answer.stat().st_size)


class SampleRun(NamedTuple):
    verdict: Verdict
    output: bytes  # its start
    stderr: bytes
    cpu_ms: float


class Sampler:
    """Runs one program thousands of times in a row, and explains none of its failures."""

    def __init__(self, lab: "Lab", program: Program) -> None:
        self._lab = lab
        self._judge = CaseJudge(lab.bench, lab.problem, program, keeps_output=False)

    def __enter__(self) -> "Sampler":
        return self

    def __exit__(self, *error: object) -> None:
        self._judge.__exit__(*error)

    def run(
        self, sample: Sample, seconds: float | None = None, *settings: str, kept: int = HEAD_BYTES
    ) -> SampleRun:
        """With `seconds`, a run that goes astray is stopped early, for its time or its output."""
        case = sample.case
        if seconds:
            most_mib = sample.most_output(kept) / MIB
            limits = self._lab.problem.limits_of(case)
            case = replace(case, limits=replace(limits, seconds=seconds, output_mib=most_mib))
        ran = self._judge.execute(case, environment=settings)
        execution, output = ran.execution, self._judge.printed(kept)
        self._lab.ration.spend(_START_SECONDS + execution.cpu_us / 1e6)
        if settings and execution.ended_well and self._lab.is_plainly_wrong(sample, output):
            return SampleRun(Verdict.WA, output, execution.stderr, execution.cpu_us / 1000)
        decision = self._judge.check(ran).decision
        # An ICPC validator may accept an output and still give it less than the case's points.
        is_short = decision.score is not None and decision.score < (case.points or 0)
        is_partial = decision.verdict is Verdict.AC and (
            is_short or decision.multiplier not in (None, 1)
        )
        verdict = Verdict.PC if is_partial else decision.verdict
        return SampleRun(verdict, output, execution.stderr, execution.cpu_us / 1000)


class Lab:
    def __init__(
        self,
        bench: Workbench,
        problem: Problem,
        result: Result,
        ration: Ration,
        oracle: Oracle,
    ) -> None:
        assert result.program
        self.bench, self.problem, self.result, self.program = bench, problem, result, result.program
        self.notify, self.verdict, self.ration = bench.notify, result.verdict, ration
        self.text = result.program.spec.source.text
        family = bench.builder.family(result.program.spec)
        self.family = family.language.family
        self.is_c = family.name.endswith(".c")
        self.builds = Builds(bench.builder, result.program.spec, self.charge_build)
        self._oracle = oracle
        self.samples: list[Sample] = []  # those that count, the smallest of each group first
        for group in problem.counted_groups:
            cases = (with_files(bench, problem, case) for case in group.cases if case.answer)
            self.samples += map(sample_of, smallest_first(cases))
        small = (each for each in self.samples if each.size + each.answer_size < _SMALL_BYTES)
        # After another failure, a case may have timed out only because it was hurried.
        ran = {
            each.case.id: each
            for each in result.cases
            if each.verdict is not Verdict.TLE or result.verdict is Verdict.TLE
        }
        judged = {each: ran[each.case.id] for each in self.samples if each.case.id in ran}
        self.verdicts = {sample: each.verdict for sample, each in judged.items()}
        self.cpu_seconds = {sample: each.cpu_ms / 1000 for sample, each in judged.items()}
        self.failing = [each for each in judged if self.verdicts[each] is not Verdict.AC]
        self.failure = self.failing[0] if self.failing else None
        self.small_samples = list(small)[:_MOST_SMALL]

    def charge_build(self) -> None:
        self.ration.spend(_C_BUILD_SECONDS if self.is_c else _CPP_BUILD_SECONDS)

    def building_ahead(self, build: Callable[[Builds], object]) -> AbstractContextManager[None]:
        return building_ahead(self.bench, self.program.spec, build)

    def is_own(self, fault: Fault) -> bool:
        """Whether it may lie in the user's file, and not in a header."""
        return not fault.line or fault.file == visible(self.program.spec.source.path)

    def is_literal(self, sample: Sample) -> bool:
        """Whether the output alone tells the verdict, and must have the answer's very words."""
        check = self.problem.check_of(sample.case)
        is_plain = isinstance(check, Comparison) and not (check.variant or check.tolerance)
        return is_plain and isinstance(self.problem.task, Batch) and not self.problem.grader

    def is_plainly_wrong(self, sample: Sample, output: bytes) -> bool:
        """Most candidates are, and asking the comparer would take as long as running them."""
        ours, theirs = (
            b"".join(text[:HEAD_BYTES].lower().split()) for text in (output, sample.answer)
        )
        is_unlike = ours[: len(theirs)] != theirs[: len(ours)] and (ours + theirs).isascii()
        return is_unlike and self.is_literal(sample)

    def seconds_for(self, sample: Sample) -> float:
        return self.problem.limits_of(sample.case).seconds

    def run_as_own(self, sampler: Sampler, sample: Sample) -> SampleRun:
        """Brief, unless it is the one failure that there is to look at."""
        is_needed = sample == self.failure and self.verdict is Verdict.WA
        seconds = BRIEF_SECONDS * (1 if self.family == "gcc" else 3)
        return sampler.run(sample, None if is_needed else seconds)

    @cached_property
    def own_runs(self) -> dict[Sample, SampleRun]:
        """Of the user's program on the small cases and the new inputs, until it is slow."""
        runs = {}
        with Sampler(self, self.program) as sampler:
            for samples in (self.small_samples, self.fresh_samples or ()):
                for sample in samples:
                    run = self.run_as_own(sampler, sample)
                    if run.verdict is Verdict.TLE:
                        break
                    runs[sample] = run
            if self.failure and self.failure not in runs and self.verdict is Verdict.WA:
                runs[self.failure] = self.run_as_own(sampler, self.failure)
        return runs

    @property
    def wrong_runs(self) -> dict[Sample, SampleRun]:
        return {key: run for key, run in self.own_runs.items() if run.verdict is not Verdict.AC}

    @property
    def has_oracle(self) -> bool:
        """A kata whose inputs are all among its cases needs no new ones."""
        fresh = self.fresh_samples
        return bool(fresh) or (fresh is not None and isinstance(self.problem, Kata))

    @cached_property
    def varied_samples(self) -> list[Sample]:
        """Inputs like the small cases, with no answers."""
        folder, samples = self.bench.cache.new_folder(), []
        tests = [each.case.input.read_bytes() for each in self.small_samples]
        for number, text in enumerate(varied(tests)):
            (path := folder / str(number)).write_bytes(text)
            samples.append(sample_of(Case(path.name, path, None)))
        return samples

    @cached_property
    def fresh_samples(self) -> list[Sample] | None:
        """New inputs with the reference's answers, or None if there is nothing to make them."""
        generator, reference = self._oracle
        if not isinstance(self.problem, Kata):
            return (
                [*self._fresh(generator, reference, _FRESH_SIZES)]
                if generator and reference
                else None
            )
        own = self.problem.authoring
        try:
            if maker := generator or own.generator:
                made = self._fresh(
                    maker, reference or own.reference, own.stress_sizes, *own.include_folders
                )
                return list(made)
        except KataError:
            if generator or reference:  # the user's own, who must hear of it
                raise
        return None

    def _fresh(
        self, generator: Path, reference: Path, sizes: tuple[int, int], *include_folders: Path
    ) -> Iterator[Sample]:
        folder, (smallest, largest) = self.bench.cache.new_folder(), sizes
        known = {each.case.input.read_bytes() for each in self.small_samples}
        with (
            Helper(self.bench, generator, include_folders) as maker,
            Reference(self.bench, self.problem, reference, include_folders) as solver,
        ):
            for number in range(_FRESH_INPUTS):
                size = smallest + number * (largest - smallest + 1) // _FRESH_INPUTS
                test, answer = folder / f"{number}.in", folder / f"{number}.out"
                maker.generate(Recipe(_FRESH_SEED + number, size), test)
                if test.read_bytes() not in known:
                    known.add(test.read_bytes())
                    solver.solve(test, answer)
                    yield sample_of(Case(str(number), test, answer))
