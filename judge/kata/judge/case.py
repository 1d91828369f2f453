"""One program on one case, in three steps: execute, check and explain.

Every command runs a case this way, and takes as many of the steps as it needs.
"""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from io import FileIO
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from kata.build.languages import language_of
from kata.files.encoding import needs_cleaning
from kata.judge import checking, encodings, interactive, series, verdicts
from kata.judge.checkers import probing
from kata.judge.checkers.conversation import Transcript
from kata.judge.checkers.protocols import Exhibit
from kata.judge.checking import Checked
from kata.judge.explain import difference, endings, sanitizer
from kata.judge.results import CaseResult
from kata.judge.testdata import with_files
from kata.judge.workbench import Workbench
from kata.problem import MIB, Case, Checker, Comparison, Limits, Problem
from kata.problem.checkers import Decision
from kata.problem.scoring import Verdict
from kata.run.channel import RunnerError
from kata.run.files import clean_copy, exact_copy, in_memory, open_test, sealed
from kata.run.policy import secret_paths
from kata.run.program import Execution, Program, output_bytes
from kata.run.runner import Run, Runner
from kata.text.facts import Facts, KataError, fact, fact_of

_GLANCE_BYTES = 4096


class Executed(Struct, frozen=True):
    """A finished run. It can be checked and explained until its judge executes the next."""

    case: Case
    limits: Limits  # as they were applied
    execution: Execution
    test: int  # the input that the program got
    copy: Callable[[Path], FileIO]  # which made that of the case's file
    talked: Checked | None = None  # what a conversation with the interactor came to


def _measured(case: Case, verdict: Verdict, execution: Execution) -> CaseResult:
    cpu_ms, wall_ms = round(execution.cpu_us / 1000, 2), round(execution.wall_us / 1000, 2)
    return CaseResult(case, verdict, cpu_ms, wall_ms, execution.memory_kib)


class CaseJudge:
    """One worker's sandboxes and output file. One thread uses it at a time."""

    def __init__(
        self,
        bench: Workbench,
        problem: Problem,
        program: Program,
        plain_peak_kib: float = math.inf,
        keeps_output: bool = True,
    ) -> None:
        """`plain_peak_kib` is for a rerun with sanitizers: what the run without them took.

        Without `keeps_output`, outputs stay in memory, which is quicker, and cannot be taken.
        """
        if problem.allowances:
            language = language_of(program.spec.source.path, program.spec.options.language)
            problem = replace(problem, language=language.key)
        self._bench, self._problem, self._program = bench, problem, program
        self._plain_peak_kib, self._keeps_output = plain_peak_kib, keeps_output
        self._stack = ExitStack()
        self._runner = self._stack.enter_context(
            bench.sandboxes.confined(program, secret_paths(problem))
        )
        self._files = self._stack.enter_context(ExitStack())  # those of the last run
        self._helpers: dict[Checker, Runner] = {}
        self._interactor = problem.task.interactor
        self._open_output()
        self.stderr = b""  # the tail of the last run's
        self.transcript: Transcript | None = None  # set it to record a conversation

    def __enter__(self) -> "CaseJudge":
        return self

    def __exit__(self, *_: object) -> None:
        self._output.close()
        self._output_path.unlink(missing_ok=True)
        self._stack.close()

    def cancel(self) -> None:
        for runner in (self._runner, *self._helpers.values()):
            runner.cancel()

    def _open_output(self) -> None:
        self._output_path = self._bench.cache.new_path()
        self._output = FileIO(self._output_path, "w+") if self._keeps_output else in_memory()

    def printed(self, most_bytes: int) -> bytes:
        """The start of the last run's output."""
        size = os.fstat(self._output.fileno()).st_size
        return os.pread(self._output.fileno(), min(size, most_bytes), 0)

    def take_output(self) -> Path:
        """Hands the last output over, so that the next case does not overwrite it."""
        taken = self._output_path
        self._output.close()
        self._open_output()
        return taken

    def _helper(self, checker: Checker) -> Runner:
        key = replace(checker, arguments=())
        if key not in self._helpers:
            program = self._bench.build_helper(
                checker.source, checker.include_folders, checker.companions
            )
            self._helpers[key] = self._stack.enter_context(self._bench.sandboxes.confined(program))
        return self._helpers[key]

    def prepare(self, case: Case) -> Case:
        """Makes the case's files and builds its checker. A failure of either ends the command."""
        case = with_files(self._bench, self._problem, case)
        for helper in (self._problem.check_of(case), self._interactor):
            if isinstance(helper, Checker):
                probing.tried(self._helper(helper), helper, self._problem, case)
        return case

    def _copier(self, case: Case, cleans: bool) -> Callable[[Path], FileIO]:
        if named := self._problem.encoding:
            return partial(encodings.converted, named=named, program=self._program)
        check = self._problem.check_of(case)
        is_exact = isinstance(check, Comparison) and check.mode == "exact"
        return clean_copy if cleans and not is_exact else exact_copy

    def _start_afresh(self) -> None:
        self._files.close()
        if self._output.seek(0, os.SEEK_END):
            self._output.truncate(0)
            self._output.seek(0)

    def _limits(self, case: Case) -> Limits:
        limits = self._problem.limits_of(case)
        answer_bytes = os.stat(case.answer).st_size if case.answer else 0
        return replace(limits, output_mib=output_bytes(limits, answer_bytes) / MIB)

    def execute(
        self, case: Case, *, cleans: bool = True, test: int | None = None, **settings: Any
    ) -> Executed:
        """`test` is a descriptor in place of the case's input. `settings` are fields of `Run`."""
        self._start_afresh()
        copy, output = self._copier(case, cleans), self._output.fileno()
        if test is None:
            test = self._files.enter_context(copy(case.input)).fileno()
        run, talked = Run(limits=self._limits(case), stdin=test), None
        if self._program.sanitized:
            run = sanitizer.roomy(run, self._plain_peak_kib)
        limits = run.limits
        run = replace(run, limits=replace(limits, seconds=limits.seconds * self._problem.grace))
        if self._interactor:
            runners = self._runner, self._helper(self._interactor)
            with self._exhibit(case, test, output, copy) as exhibit:
                execution, talked = interactive.run(
                    self._interactor, runners, replace(run, **settings), exhibit, self.transcript
                )
        else:
            names = self._problem.files_of(case)
            if names.input:
                nothing = self._files.enter_context(sealed(())).fileno()
                run = replace(run, stdin=nothing, files={names.input: test})
            if names.output:
                run = replace(run, collect=(names.output, output))
            elif "stdout" not in settings:
                run = replace(run, sink=output)
            execution = self._runner.run(replace(run, **settings))
        self.stderr = execution.stderr
        return Executed(case, limits, execution, test, copy, talked)

    def check(self, ran: Executed) -> Checked:
        """The verdict, with no time spent on its cause."""
        check, output = self._problem.check_of(ran.case), self._output.fileno()
        if self._problem.any_exit_status:
            ran = replace(ran, execution=replace(ran.execution, exit_code=0))
        if ran.talked:
            assert self._interactor
            is_accepted = ran.talked.decision.verdict is Verdict.AC
            if not (is_accepted and self._interactor.dialect.leaves_output):
                return ran.talked
            if not isinstance(check, Checker):
                has_written = bool(self.printed(_GLANCE_BYTES).strip())
                return ran.talked._replace(notes=(interactive.UNREAD_OUTPUT,) * has_written)
        elif verdict := verdicts.of_execution(ran.execution, ran.limits, self._program):
            return Checked(Decision(verdict))
        if (grader := self._problem.grader) and grader.token:
            if (rest := checking.after_token(output, grader.token)) is None:
                return checking.without_token(output)
            output = self._files.enter_context(rest).fileno()
        if isinstance(check, Checker) and (ran.case.answer or not check.needs_answer):
            with self._exhibit(ran.case, ran.test, output, ran.copy) as exhibit:
                runner = self._helper(check)
                tried = probing.tried(runner, check, self._problem, ran.case)
                return checking.by_checker(runner, tried, exhibit)
        if isinstance(check, Checker) or ran.case.answer is None:
            unchecked = fact("no_answer", "There is no answer file, so the output was not checked.")
            shown = checking.quote("got", output, most_lines=30)
            return Checked(Decision(Verdict.UNCHECKED), (unchecked, shown))
        return checking.by_comparer(
            self._runner, check, output, ran.case.answer, ran.copy, self._files
        )

    def explain(self, ran: Executed, checked: Checked) -> CaseResult:
        """With all that this one run shows. `explain/failure.py` runs more, for the first."""
        decision, execution = checked.decision, ran.execution
        result = replace(
            _measured(ran.case, decision.verdict, execution),
            memory_kib=verdicts.memory_kib(execution, ran.limits, self._program),
            crashed=endings.is_crash(decision.verdict, execution, ran.limits, self._program),
            share=decision.share,
            score=decision.score,
            multiplier=decision.multiplier,
        )
        if decision.verdict is Verdict.AC:
            return replace(result, notes=checked.notes)
        findings: Facts = checked.findings
        if checked.parted:
            assumed = "comparison" in self._problem.assumed
            findings = difference.explain(self._runner, *checked.parted, assumed) + findings
        elif not findings:
            findings = endings.explain(decision.verdict, execution, ran.limits, self._program)
        findings += endings.about_files(self._program, self._problem.files_of(ran.case), execution)
        if decision.verdict not in (Verdict.RE, Verdict.MLE):  # those are explained from stderr
            findings += endings.last_words(execution, self._program)
        shown = checking.quote("input", ran.test)
        return replace(result, findings=(findings[0], shown, *findings[1:]))

    @contextmanager
    def _exhibit(
        self, case: Case, test: int, output: int, copy: Callable[[Path], FileIO]
    ) -> Iterator[Exhibit]:
        source = self._program.spec.source.text
        with copy(case.answer) if case.answer else sealed(()) as answer:
            yield Exhibit(test, answer.fileno(), output, case.points, source)

    def judge(self, case: Case, done: series.Ran | None = None) -> CaseResult:
        """All three steps. With `done`, the case has run already, in a series."""
        case = self.prepare(case)
        try:
            ran = self._taken_over(case, done) if done else self.execute(case)
            result = self.explain(ran, self.check(ran))
            if result.verdict in (Verdict.WA, Verdict.PE, Verdict.RE) and ran.copy is clean_copy:
                return self._passed_uncleaned(case) or result
            return result
        except (KataError, OSError) as error:
            return CaseResult(case, Verdict.JE, findings=(fact_of(error),))

    def _passed_uncleaned(self, case: Case) -> CaseResult | None:
        """Cleaning only ever helps: what is right on the input's own bytes is right."""
        with open_test(case.input) as file:
            if not needs_cleaning(file):
                return None
        first = self._output, self._output_path, self.stderr
        self._open_output()
        try:
            ran = self.execute(case, cleans=False)
            checked = self.check(ran)
            return self.explain(ran, checked) if checked.decision.verdict is Verdict.AC else None
        finally:
            self._output.close()
            self._output_path.unlink(missing_ok=True)
            self._output, self._output_path, self.stderr = first

    def _taken_over(self, case: Case, done: series.Ran) -> Executed:
        self._start_afresh()
        self._output.write(done.output)
        self.stderr, copy = done.execution.stderr, self._copier(case, cleans=True)
        test = self._files.enter_context(copy(case.input)).fileno()
        return Executed(case, self._limits(case), done.execution, test, copy)

    def judge_first(self, cases: Sequence[Case]) -> Iterator[CaseResult]:
        """The first case, and any after it that are quick. The output is that of each in turn."""
        runs: list[series.Ran] = []
        if len(cases) > 1 and series.suits(self._problem) and not self._program.sanitized:
            with suppress(RunnerError, OSError):  # alone, the case says what is wrong
                runs = series.run(self._runner, self._problem, cases)
        if not runs:
            yield self.judge(cases[0])
        for case, ran in zip(cases, runs, strict=False):
            check, limits = self._problem.check_of(case), self._problem.limits_of(case)
            if (
                ran.output == ran.answer
                and isinstance(check, Comparison)
                and check.variant != "first_token"
                and verdicts.of_execution(ran.execution, limits, self._program) is None
            ):
                yield _measured(case, Verdict.AC, ran.execution)
            else:
                yield self.judge(case, ran)
