"""Makes test files with a problem's generator and reference, and checks them with its validator."""

import shutil
from contextlib import ExitStack
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from kata.files.cache import sha256_of
from kata.judge.explain.endings import ending
from kata.judge.workbench import Workbench
from kata.problem import Batch, Case, Limits, Problem, Recipe
from kata.problem import FileIO as Files
from kata.problem.checkers import ICPC_ACCEPTED, ICPC_REJECTED
from kata.problem.katas import Kata
from kata.run.files import clean_copy, exact_copy, sealed
from kata.run.program import Execution, Program
from kata.run.runner import Run
from kata.text.facts import Fact, fact, progress, refusal, verbatim
from kata.text.safe import excerpt

if TYPE_CHECKING:
    from typing_extensions import Self

HELPER_LIMITS = Limits(seconds=120, memory_mib=2048, output_mib=1024)

_STREAMS = Batch().files


class Helper:
    """A generator or validator: a program whose failure is the judge's fault."""

    def __init__(
        self,
        bench: Workbench,
        source: Path,
        include_folders: tuple[Path, ...] = (),
        limits: Limits = HELPER_LIMITS,
        program: Program | None = None,
    ) -> None:
        """`program` is for a source that was built in a special way."""
        self._source = source
        self.limits = limits
        self._program = program or bench.build_helper(source, include_folders)
        self._runner = bench.sandboxes.confined(self._program)

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *error: object) -> None:
        self._runner.__exit__(*error)

    def _run(
        self,
        arguments: list[str],
        test: FileIO,
        output: Path | None,
        good: tuple[int, ...],
        names: Files = _STREAMS,
    ) -> Execution:
        with ExitStack() as stack:
            stdin = stack.enter_context(test).fileno()
            sink = None
            if output:
                # Truncating a file would make ext4 write the new contents out as it is closed.
                output.unlink(missing_ok=True)
                sink = stack.enter_context(output.open("wb")).fileno()
            run = Run(limits=self.limits, stdin=stdin, sink=sink, arguments=arguments)
            if names.input:
                run = replace(run, files={names.input: stdin})
            if names.output and sink:
                run = replace(run, collect=(names.output, sink))
            execution = self._runner.run(run)
        if execution.signal or execution.stopped_for or execution.exit_code not in good:
            said = "".join(excerpt(execution.stderr, 1, tail=True)[-1:])
            command = " ".join([str(self._source), *arguments])
            raise refusal(
                "helper_failed",
                "{command} {ending}{said:after}",
                command=command,
                ending=ending(execution),
                said=said,
            )
        return execution

    def generate(self, recipe: Recipe, test: Path, arguments: list[str] | None = None) -> None:
        if arguments is None:
            arguments = [str(recipe.seed), str(recipe.size), *filter(None, [recipe.shape])]
        environment = (*self._program.environment, f"KATA_SEED={recipe.seed}")
        self._runner.program = replace(self._program, environment=environment)
        self._run(arguments, sealed(()), test, good=(0,))

    def require_valid(self, test: Path) -> None:
        """For a validator of either convention: testlib's accepts with 0, and ICPC's with 42."""
        self._run([], clean_copy(test), None, good=(0, ICPC_ACCEPTED))

    def complaint(self, test: Path) -> Fact | None:
        """What a validator has against the input's own bytes; None if they are valid."""
        execution = self._run([], exact_copy(test), None, good=(ICPC_ACCEPTED, ICPC_REJECTED))
        if execution.exit_code == ICPC_ACCEPTED:
            return None
        said = excerpt(execution.stderr, 1)
        return verbatim(said[0]) if said else fact("rejected_silently", "the validator rejects it")


class Reference(Helper):
    """The solution that gives the answers."""

    def __init__(
        self,
        bench: Workbench,
        problem: Problem,
        source: Path,
        include_folders: tuple[Path, ...] = (),
        limits: Limits = HELPER_LIMITS,
    ) -> None:
        program = bench.build_reference(problem, source, include_folders)
        super().__init__(bench, source, limits=limits, program=program)
        self._files = problem.task.files
        self._token = problem.grader.token if problem.grader else ""

    @classmethod
    def of(cls, bench: Workbench, kata: Kata, limits: Limits = HELPER_LIMITS) -> "Self":
        return cls(bench, kata, kata.authoring.reference, kata.authoring.include_folders, limits)

    def solve(self, test: Path, answer: Path) -> None:
        """The program may use the task's named files or the standard streams, as it likes."""
        self._run([], clean_copy(test), answer, good=(0,), names=self._files)
        if self._token:
            answer.write_bytes(answer.read_bytes().removeprefix(f"{self._token}\n".encode()))


def _pinned(
    bench: Workbench, kata: Kata, case: Case, pin: str, path: Path, test: Path | None
) -> Path:
    """The cached file with this hash: the answer to `test` if there is one, or else the input."""
    with bench.builder.locks[pin]:
        entry = bench.cache.find(pin)
        if entry is None:
            bench.notify(progress("generating {name}", name=f"{path.parent.name}/{path.name}"))
            made = bench.cache.new_folder() / "data"
            if test:
                source = kata.authoring.reference
                with Reference.of(bench, kata) as reference:
                    reference.solve(test, made)
            elif case.recipe and kata.authoring.generator:
                source = kata.authoring.generator
                with Helper(bench, source, kata.authoring.include_folders) as generator:
                    generator.generate(case.recipe, made)
            else:
                raise refusal(
                    "no_recipe",
                    "{path}: pinned, but there is no generator or recipe for it",
                    path=path,
                )
            if sha256_of(made) != pin:
                shutil.rmtree(made.parent)
                raise refusal(
                    "wrong_pin",
                    "{path}: what {maker} prints does not have the pinned SHA-256",
                    path=path,
                    maker=source.name,
                )
            entry = bench.cache.store(pin, made.parent)
    return entry / "data"


def with_files(bench: Workbench, problem: Problem, case: Case) -> Case:
    """The case with its pinned files made, or found in the cache."""
    if isinstance(problem, Kata) and case.input_sha256:
        test = _pinned(bench, problem, case, case.input_sha256, case.input, None)
        case = replace(case, input=test, input_sha256=None)
    if isinstance(problem, Kata) and case.answer and case.answer_sha256:
        answer = _pinned(bench, problem, case, case.answer_sha256, case.answer, case.input)
        case = replace(case, answer=answer, answer_sha256=None)
    return case
