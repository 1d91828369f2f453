"""The inputs of a comparison, each with the best answer that can be had for it."""

from contextlib import ExitStack

from msgspec import Struct
from msgspec.structs import replace

from kata.compare.budget import RunBudget
from kata.compare.results import Basis, ContestStep
from kata.files.cache import sha256_of
from kata.judge.picking import smallest_first
from kata.judge.testdata import HELPER_LIMITS, Helper, Reference, with_files
from kata.judge.workbench import Workbench
from kata.problem import Case, Interactive, Problem, Recipe
from kata.problem.katas import Kata
from kata.text.facts import KataError, progress

_SEED = 1
GENERATED = "size"  # the group of an input that is not among the stored tests


class StepFiles(Struct):
    case: Case
    checked_by: Basis
    witness: str = ""  # the solution whose output stands in for a missing answer


class Inputs:
    def __init__(self, bench: Workbench, problem: Problem, stack: ExitStack) -> None:
        self._bench = bench
        self._problem = problem
        self._reference_keeps_up = True
        self._cases = problem.cases
        made = problem.authoring if isinstance(problem, Kata) else None
        if made and made.generator and made.compare_sizes:
            self._generator = stack.enter_context(
                Helper(bench, made.generator, made.include_folders)
            )
            answered = (case for case in self._cases if case.answer)
            self._stored = {case.input_sha256 or sha256_of(case.input): case for case in answered}
            limit_ms = problem.limits.seconds * 1000
            self.steps = [ContestStep(str(n), n, limit_ms) for n in sorted(set(made.compare_sizes))]
        else:
            self._cases = smallest_first(with_files(bench, problem, case) for case in self._cases)
            self.steps = [self._step_of(case) for case in self._cases]

    def _step_of(self, case: Case) -> ContestStep:
        label = case.id if len(self._problem.groups) > 1 else case.name
        return ContestStep(label, None, self._problem.limits_of(case).seconds * 1000)

    def trial(self, index: int) -> StepFiles:
        """The stored test, if there is one with this input."""
        size = self.steps[index].size
        if size is None:
            case = self._cases[index]
        else:
            self._bench.notify(progress("generating size {size}", size=size))
            made = Case(str(size), self._bench.cache.new_path(), None, group=GENERATED)
            self._generator.generate(Recipe(_SEED, size), made.input)
            case = self._stored.get(sha256_of(made.input), made)
            case = with_files(self._bench, self._problem, case)
        is_checked = case.answer or isinstance(self._problem.task, Interactive)
        return StepFiles(case, "test" if is_checked else "nothing")

    def ask_reference(self, trial: StepFiles, budget: RunBudget) -> None:
        """Fills in a missing answer, until the reference first fails to give one in time."""
        kata = self._problem
        if not (
            isinstance(kata, Kata) and trial.checked_by == "nothing" and self._reference_keeps_up
        ):
            return
        self._bench.notify(progress("asking the reference about {case}", case=trial.case.name))
        limits = replace(HELPER_LIMITS, seconds=budget.longest_run)
        answer = self._bench.cache.new_path()
        with Reference.of(self._bench, kata, limits) as reference:
            try:
                with budget.spending():
                    reference.solve(trial.case.input, answer)
            except KataError:
                self._reference_keeps_up = False
            else:
                trial.case, trial.checked_by = replace(trial.case, answer=answer), "reference"
