"""Tries a checker or interactor whose dialect is a guess, before any verdict rests on it.

Called in another dialect than its own, a checker may well exit with 0 whatever it is shown.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from kata.judge.checkers import protocols
from kata.judge.checkers.protocols import Exhibit, Ruling
from kata.problem import Case, Checker, Problem
from kata.problem.checkers import SCORE_FILE
from kata.problem.scoring import Verdict
from kata.run.files import clean_copy, in_memory, sealed
from kata.run.runner import Runner
from kata.text.facts import KataError, refusal

_WRONG_OUTPUTS = (b"-987654321 7 0\n" * 3, b"", b"nonsense\n")
_PASSES = {Verdict.AC, Verdict.PC}
_REJECTIONS = {Verdict.WA, Verdict.PE, Verdict.PC}
_INTERACTOR_SECONDS = 1  # some never stop reading an output that has ended

_found: dict[tuple[Path, Checker], Checker] = {}  # by the folder of its build


def _ruling(
    runner: Runner, checker: Checker, case: Case, text: bytes | None, talks: bool
) -> Ruling:
    """On this text as the output, or with None on the case's own answer."""
    with ExitStack() as stack:

        def copy(path: Path | None, text: bytes = b"") -> int:
            return stack.enter_context(clean_copy(path) if path else sealed([text])).fileno()

        test, answer = copy(case.input), copy(case.answer)
        output = copy(case.answer) if text is None else copy(None, text)
        exhibit = Exhibit(test, answer, output, case.points, b"")
        if not talks:
            return protocols.run_checker(runner, checker, exhibit)
        scratch, said = (stack.enter_context(in_memory()).fileno() for _ in range(2))
        run = stack.enter_context(
            protocols.interactor_run(checker, replace(exhibit, output=scratch))
        )
        limits = replace(run.limits, seconds=_INTERACTOR_SECONDS)
        run = replace(run, stdin=output, sink=said, limits=limits)
        return protocols.ruling(checker, runner.program, run, runner.run(run), case.points)


def _on_wrong_outputs(
    runner: Runner, checker: Checker, cases: Iterable[Case], talks: bool = False
) -> Iterator[Verdict]:
    for case in cases:
        for text in _WRONG_OUTPUTS:
            yield _ruling(runner, checker, case, text, talks).verdict


def _accepts_anything(program: Checker) -> KataError:
    return refusal(
        "accepts_anything",
        "{path}: called in the way of {protocol}, it accepts nonsense and rejects nothing. If "
        "it follows another judge's way, name that with `checker_protocol` in a problem.toml",
        path=program.source,
        protocol=program.dialect.name,
    )


def _tried_checker(runner: Runner, checker: Checker, cases: Sequence[Case]) -> Checker:
    """In a dialect in which it rejects something; at best, it also accepts the answer there."""
    own = _ruling(runner, checker, cases[0], None, False)
    if own.execution.stopped_for:
        return checker

    @cache
    def on_answer(candidate: Checker) -> Verdict:
        ruling = own if candidate == checker else _ruling(runner, candidate, cases[0], None, False)
        return ruling.verdict

    # A reply with a score shows its dialect. A mere exit status may mean anything.
    candidates = [replace(checker, dialect=dialect) for dialect in checker.candidates]
    scoring = [each for each in candidates if SCORE_FILE in each.dialect.writes]
    bare = [each for each in candidates if each not in scoring]
    # An answer need not be a right output.
    rounds = (scoring, _PASSES), (scoring, _REJECTIONS), (bare, _PASSES), ([checker], _REJECTIONS)
    for each, expected in ((each, expected) for some, expected in rounds for each in some):
        is_understood = on_answer(each) in expected
        if is_understood and not _REJECTIONS.isdisjoint(_on_wrong_outputs(runner, each, cases)):
            return each
    # It may crash on a wrong output, which is a judge error and no false verdict.
    verdicts = set(_on_wrong_outputs(runner, checker, cases))
    if Verdict.AC in verdicts and verdicts.isdisjoint(_REJECTIONS):
        raise _accepts_anything(checker)
    if checker.trust == "found" and verdicts | {own.verdict} == {Verdict.JE}:
        raise refusal(
            "unknown_protocol",
            "{path} looks like a checker, but how it is called is unknown. In a problem.toml, name "
            "its way with `checker_protocol`, or set `compare` to do without it",
            path=checker.source,
        )
    return checker


def tried(runner: Runner, program: Checker, problem: Problem, case: Case) -> Checker:
    """The problem's checker or interactor, in the dialect that it speaks. Raises KataError."""
    key = runner.program.folder, program
    if program.trust == "stated" or key in _found:
        return _found.get(key, program)
    talks = program is problem.task.interactor
    # One case may be so small that any output will do.
    nearby = {each.input: each for each in (case, *problem.cases[:2], *problem.cases[-1:])}
    cases = [
        each
        for each in nearby.values()
        if each.input.is_file() and (talks or (each.answer and each.answer.is_file()))
    ]
    if not cases:
        return program
    has_last_word = not (program.dialect.leaves_output and isinstance(problem.check, Checker))
    verdicts = _on_wrong_outputs(runner, program, cases, talks)
    if talks and has_last_word and all(each is Verdict.AC for each in verdicts):
        raise _accepts_anything(program)
    _found[key] = program if talks else _tried_checker(runner, program, cases)
    return _found[key]
