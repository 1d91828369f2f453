"""Runs a source file once, with its output on the user's own streams."""

import os
import re
import select
import shutil
import signal
import stat
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import astuple, replace

from kata.build.builder import solution_spec
from kata.build.languages import not_installed
from kata.files.encoding import clean_chunks
from kata.judge import verdicts
from kata.judge.assignments import assignments, rules_for
from kata.judge.case import CaseJudge
from kata.judge.checkers.conversation import Transcript
from kata.judge.explain import endings
from kata.judge.testdata import with_files
from kata.judge.workbench import Workbench
from kata.problem import MAX_MIB, Batch, Case, FileIO, Interactive, Problem
from kata.problem.overrides import Overrides
from kata.problem.scoring import Verdict
from kata.run.files import clean_copy, in_memory, sealed
from kata.run.program import BuildSpec, Execution, Program
from kata.text.facts import Facts, KataError, refusal
from kata.text.safe import decode

# Someone may be typing the input, and may want to watch a slow program finish.
_SECONDS = 60
_WALL_SECONDS = 24 * 3600
_FILE_NAME = re.compile(r"""["'](?:\./)?(\w[\w-]*\.[a-z]{2,4})["']""")
_MOST_FILES = 8
_MOST_FILE_BYTES = 1 << 30


class Launch(Struct, frozen=True):
    spec: BuildSpec
    problem: Problem  # for its rules
    test: Path | None  # None: standard input
    answer: Path | None  # an interactor may read it

    @property
    def is_interactive(self) -> bool:
        return isinstance(self.problem.task, Interactive)

    @property
    def files(self) -> FileIO:
        return self.problem.task.files


class RunResult(Struct, frozen=True):
    execution: Execution
    verdict: Verdict | None  # None for a clean run that nothing judged
    findings: Facts
    collected: bytes  # the problem's output file, or the dialogue with the interactor
    written: dict[str, bytes]  # other files that it wrote


def _problem_and_case(
    bench: Workbench, words: Sequence[str], overrides: Overrides, name: str | None
) -> tuple[Problem, Case | None]:
    if not name:
        return rules_for(bench, words[0] if words[1:] else None, Path(words[-1]), overrides), None
    (work,) = assignments(bench, words, replace(overrides, cases=(name,)))
    problem, (case, *others) = work.problem, work.problem.cases
    if others:
        raise refusal(
            "not_one_case",
            "{pattern} names several cases, such as {case}; name one",
            pattern=name,
            case=case.id,
        )
    task = Batch(problem.files_of(case)) if isinstance(problem.task, Batch) else problem.task
    rules = replace(problem, limits=problem.limits_of(case), task=task)
    return rules, with_files(bench, problem, case)


def launch(
    bench: Workbench,
    words: Sequence[str],
    overrides: Overrides,
    test: Path | None,
    name: str | None,
) -> Launch:
    """`words` are [TARGET] SOURCE, and `name` is a case's."""
    # The problem's time limit is not used, so there is no need to work one out.
    patient = replace(overrides, seconds=overrides.seconds or _SECONDS)
    try:
        problem, case = _problem_and_case(bench, words, patient, name)
    except KataError as error:
        if name or error.fact.kind != "no_interactor":
            raise
        by_hand = replace(patient, task=Interactive(None))  # the user plays the interactor
        problem, case = _problem_and_case(bench, words, by_hand, name)
    if isinstance(problem.task, Interactive) and (case or isinstance(overrides.task, Interactive)):
        # Nobody is typing, and only the time limit ends a wait for a line that was not flushed.
        problem, case = _problem_and_case(bench, words, overrides, name)
    else:
        limits = replace(problem.limits, output_mib=overrides.output_mib or MAX_MIB)
        problem = replace(problem, limits=limits, task=Batch(problem.task.files))
    spec = solution_spec(Path(words[-1]), bench.options.for_problem(problem), problem.grader)
    return Launch(spec, problem, case.input if case else test, case.answer if case else None)


def _input(stack: ExitStack, launch: Launch) -> int:
    """A copy of any file, so that the program cannot reopen the user's own and change it."""
    if launch.test:
        return stack.enter_context(clean_copy(launch.test)).fileno()
    file = stack.enter_context(open(0, "rb", closefd=False))  # noqa: SIM115
    if stat.S_ISREG(os.fstat(0).st_mode):
        return stack.enter_context(sealed(clean_chunks(file))).fileno()
    is_file = launch.files.input or launch.is_interactive
    return stack.enter_context(sealed([file.read()])).fileno() if is_file else 0


def is_reader_gone() -> bool:
    output = select.poll()
    output.register(1, 0)
    return bool(output.poll(0))


def _was_cut_off(execution: Execution, program: Program) -> bool:
    """Whether it ended because its reader had what it wanted, as `head` does."""
    # Other runtimes than C's turn the signal into an error, and exit.
    is_error = bool(execution.exit_code) and not program.can_sanitize
    return (execution.signal == signal.SIGPIPE or is_error) and is_reader_gone()


def converse_once(bench: Workbench, program: Program, launch: Launch) -> RunResult:
    with ExitStack() as stack:
        judge = stack.enter_context(CaseJudge(bench, launch.problem, program, keeps_output=False))
        judge.transcript = transcript = Transcript()
        case = judge.prepare(Case("", Path(), launch.answer))
        ran = judge.execute(
            case, test=_input(stack, launch), stderr=None if program.sanitized else 2
        )
        result = judge.explain(ran, judge.check(ran))
    return RunResult(ran.execution, result.verdict, result.findings, transcript.text(), {})


def run_once(bench: Workbench, program: Program, launch: Launch) -> RunResult:
    """Files that it writes are gone with its folder, so those that its source names are fetched."""
    problem, named = launch.problem, _FILE_NAME.findall(decode(program.spec.source.text))
    names = [name for name in dict.fromkeys(named) if name not in astuple(launch.files)]
    with ExitStack() as stack:
        files = {name: stack.enter_context(in_memory()) for name in names[:_MOST_FILES]}
        judge = stack.enter_context(CaseJudge(bench, problem, program, keeps_output=False))
        is_counted = problem.limits.output_mib != MAX_MIB
        ran = judge.execute(
            Case("", Path(), None),
            test=_input(stack, launch),
            stdout=None if is_counted else 1,
            sink=1 if is_counted else None,
            stderr=None if program.sanitized else 2,  # a report in it is read, and put into words
            wall_seconds=_WALL_SECONDS,
            reports={name: file.fileno() for name, file in files.items()},
        )
        collected = judge.printed(_MOST_FILE_BYTES)
        written = {
            name: os.pread(f.fileno(), os.fstat(f.fileno()).st_size, 0) for name, f in files.items()
        }
    execution = ran.execution
    verdict = verdicts.of_execution(execution, ran.limits, program)
    if verdict is Verdict.RE and _was_cut_off(execution, program):
        verdict = None
    findings = endings.explain(verdict, execution, ran.limits, program) if verdict else ()
    findings += endings.about_files(program, launch.files, execution)
    return RunResult(
        execution, verdict, findings, collected, {k: v for k, v in written.items() if v}
    )


def debug(bench: Workbench, program: Program, launch: Launch) -> None:
    """Opens gdb, stopped at main. A debugger cannot work in the sandbox, so there is none."""
    if not program.can_sanitize:
        raise refusal(
            "not_debuggable", "{path}: --gdb is for C and C++", path=str(program.spec.source.path)
        )
    if (gdb := shutil.which("gdb")) is None:
        raise not_installed("--gdb", "gdb", "sudo apt install gdb")
    folder, start, keyboard = bench.cache.new_folder(), "start", None
    with ExitStack() as stack:
        if launch.test or launch.files.input or not os.isatty(0):
            with open(_input(stack, launch), "rb", closefd=False) as file:
                (folder / (launch.files.input or "input")).write_bytes(file.read())
            start += " < /dev/null" if launch.files.input else " < input"
            if not launch.test:  # the input has used stdin up
                with suppress(OSError):
                    keyboard = stack.enter_context(open("/dev/tty", "rb"))
        command = [gdb, "-q", "-d", str(program.folder), "-ex", start, program.command[0]]
        with subprocess.Popen(command, cwd=folder, stdin=keyboard):
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is now for the debugger
