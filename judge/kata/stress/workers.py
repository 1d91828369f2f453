"""Runs the generator, validator, reference and solution on one input after another."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from kata.build.builder import grader_for_reference
from kata.build.tools import CompileError
from kata.judge.case import CaseJudge
from kata.judge.testdata import Helper, Reference
from kata.judge.workbench import Workbench
from kata.problem import MIB, Case, Interactive, Limits, Recipe
from kata.problem.scoring import BLAMELESS, Verdict
from kata.run.program import Program
from kata.stress.generators import build_generator, filled_in
from kata.stress.request import StressRequest
from kata.stress.results import Failure, judge_error, reference_failure
from kata.text.facts import Fact, KataError, fact, refusal

MAX_OUTPUT_BYTES = MIB  # of a failing solution's, kept for the report

_ANSWER_MIB = 64
_MOST_PASSED = 5
_SMALL_BYTES = 2000

Item = TypeVar("Item")


class _InteractiveReference:
    """Its answer is what the interactor writes down of their talk."""

    def __init__(self, judge: CaseJudge, limits: Limits) -> None:
        self._judge = judge
        self.limits = limits

    def solve(self, test: Path, answer: Path) -> None:
        result = self._judge.judge(Case("", test, None, self.limits))
        if result.verdict not in BLAMELESS:
            raise KataError(result.findings[0])
        answer.write_bytes(self._judge.printed(_ANSWER_MIB * MIB))


class Worker:
    """One worker's sandboxes and files."""

    def __init__(self, workers: "Workers", stack: ExitStack) -> None:
        bench, request, limits = workers.bench, workers.request, workers.limits
        problem, helpers = request.problem, request.helpers
        folders = helpers.include_folders

        def start(path: Path, built: Program | None = None) -> Helper:
            return stack.enter_context(Helper(bench, path, folders, limits, built))

        self._request, self._passed = request, workers.passed
        self._generator = helpers.generator and start(
            helpers.generator, build_generator(bench, helpers.generator, helpers)
        )
        self._validator = helpers.validator and start(helpers.validator)
        self.reference: Reference | _InteractiveReference | None = None
        if helpers.reference and isinstance(problem.task, Interactive):
            judge = stack.enter_context(workers.judge_of_reference())
            self.reference = _InteractiveReference(judge, limits)
        elif helpers.reference:
            reference = Reference(bench, problem, helpers.reference, folders, limits)
            self.reference = stack.enter_context(reference)
        self._judge, *self._sanitized = (
            stack.enter_context(CaseJudge(bench, problem, program, keeps_output=False))
            for program in filter(None, (workers.program, workers.sanitized))
        )
        self._input, self._answer = bench.cache.new_path(), bench.cache.new_path()
        self.last_input = b""  # the latest that a round generated
        self.last_answer = b""

    def generate(self, recipe: Recipe) -> bytes:
        assert self._generator
        self._generator.generate(
            recipe, self._input, filled_in(self._request.options.arguments, recipe)
        )
        test = self._input.read_bytes()
        if not test.strip():
            raise refusal(
                "generator_silent",
                "{generator} printed nothing. If it writes to a file, remove its freopen.",
                generator=str(self._request.helpers.generator),
            )
        return test

    def round(self, recipe: Recipe, validate: bool = False) -> Failure | None:
        """An input is validated before anyone is blamed for it; with `validate`, in any case."""
        try:
            self.last_input = test = self.generate(recipe)
        except KataError as error:
            return judge_error(
                fact("generator_failed", "The generator failed: {cause}", cause=error.fact)
            )
        failure = None if validate else self._trial(test)
        if (validate or failure) and (objection := self._objection()):
            invalid = fact("generated_invalid", "The generator's input is not valid: {cause}")
            return judge_error(invalid.given(cause=objection), test)
        return self._trial(test) if validate else failure

    def _write(self, test: bytes) -> None:
        self._input.unlink(missing_ok=True)
        self._input.write_bytes(test)

    def candidate(self, test: bytes) -> Failure | None:
        self._write(test)
        return None if self._objection() else self._trial(test)

    def answer(self, test: bytes) -> bytes | None:
        """The reference's output, or the solution's if there is no reference. None if it fails."""
        self._write(test)
        if not self.reference:
            ran = self._judge.judge(Case("", self._input, None)).verdict in BLAMELESS
            return self._judge.printed(_ANSWER_MIB * MIB) if ran else None
        try:
            self.reference.solve(self._input, self._answer)
        except KataError:
            return None
        return self._answer.read_bytes()

    def _objection(self) -> Fact | None:
        try:
            if self._validator:
                self._validator.require_valid(self._input)
        except KataError as error:
            return error.fact
        return None

    def _unchecked_trial(self, test: bytes) -> Failure | None:
        case = Case("", self._input, None)
        if (result := self._judge.judge(case)).verdict not in BLAMELESS:
            return Failure(test, result.verdict, result.findings, has_answer=False)
        # Sanitizers change time and memory, so only their own findings count.
        for result in (judge.judge(case) for judge in self._sanitized):
            if result.verdict is Verdict.RE:
                return Failure(test, Verdict.RE, result.findings, has_answer=False, sanitized=True)
        return None

    def _trial(self, test: bytes) -> Failure | None:
        if not self._request.checks_answers:
            return self._unchecked_trial(test)
        started = time.monotonic()
        try:
            if self.reference:
                self.reference.solve(self._input, self._answer)
        except KataError as error:
            return reference_failure(error.fact, test)
        seconds = time.monotonic() - started
        result = self._judge.judge(Case("", self._input, self._answer if self.reference else None))
        self.last_answer = answer = self._answer.read_bytes() if self.reference else b""
        if result.verdict is Verdict.AC:
            if len(self._passed) < _MOST_PASSED and len(test) + len(answer) < _SMALL_BYTES:
                self._passed.setdefault(answer, test)
            return None
        output = self._judge.printed(MAX_OUTPUT_BYTES)
        return Failure(test, result.verdict, result.findings, answer, output, seconds)


class Workers:
    """A worker for each job. Together they find just what one would find alone."""

    def __init__(
        self, bench: Workbench, request: StressRequest, program: Program, stack: ExitStack
    ) -> None:
        """Their sandboxes last as long as `stack`."""
        self.bench, self.request, self.program = bench, request, program
        self.problem, self.helpers = request.problem, request.helpers
        self.sanitized: Program | None = None  # with no answers, it is what finds the quiet faults
        if not request.checks_answers and program.can_sanitize and not program.sanitized:
            with suppress(CompileError):
                self.sanitized = bench.builder.build(program.spec.with_profile("sanitize"))
        self.passed: dict[bytes, bytes] = {}  # a few small inputs, by their answers
        # A reference is often brute force, so it gets more time than the solution.
        own = self.problem.limits
        self.limits = Limits(max(10, 5 * own.seconds), max(2048, own.memory_mib), _ANSWER_MIB)
        self.all = [Worker(self, stack) for _ in range(bench.jobs)]

    def judge_of_reference(self) -> CaseJudge:
        """As if it were a solution."""
        source = self.helpers.reference
        assert source
        program = self.bench.build_reference(self.problem, source, self.helpers.include_folders)
        problem = replace(self.problem, grader=grader_for_reference(self.problem, source))
        return CaseJudge(self.bench, problem, program)

    def verdict_of_reference(self, case: Case) -> Verdict:
        with self.judge_of_reference() as judge:
            return judge.judge(case).verdict

    def hurry_reference(self, seconds: float) -> None:
        """For inputs that may be malformed, on which it may loop."""
        for reference in filter(None, (worker.reference for worker in self.all)):
            reference.limits = replace(self.limits, seconds=seconds)

    def first(
        self,
        items: Iterable[Item],
        attempt: Callable[[Worker, Item], Failure | None],
        deadline: float,
    ) -> tuple[int, Item, Failure] | None:
        """The earliest item that fails, and its index. None starts after the deadline."""
        numbered = enumerate(items)
        lock = threading.Lock()
        found: list[tuple[int, Item, Failure]] = []

        def work(worker: Worker) -> None:
            # Items are taken in order and always finished, so no earlier failure is missed.
            while not found and time.monotonic() < deadline:
                with lock:
                    taken = next(numbered, None)
                if taken is None:
                    return
                if failure := attempt(worker, taken[1]):
                    found.append((*taken, failure))

        list(self.bench.in_parallel(work, self.all))
        return min(found, key=lambda each: each[0], default=None)
