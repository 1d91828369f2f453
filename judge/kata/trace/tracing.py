"""Traces one or two programs on one input."""

import os
import select
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from kata.build.builder import solution_spec
from kata.files.encoding import CHUNK_BYTES, to_text, too_large
from kata.judge.assignments import assignments, named_variants, rules_for
from kata.judge.picking import first_failure, smallest_first
from kata.judge.results import CaseResult
from kata.judge.target import options_for, split_arguments, user_solutions
from kata.judge.testdata import with_files
from kata.judge.workbench import Workbench
from kata.problem import MIB, Batch, Case, Limits, Problem, Solution
from kata.problem.katas import Kata
from kata.problem.overrides import Overrides
from kata.problem.scoring import FAILURES, Verdict
from kata.run.files import clean_copy, in_memory
from kata.run.program import Execution, Program
from kata.text.facts import IDLE, KataError, refusal, working
from kata.text.findings import Mismatch
from kata.trace.comparison import partings
from kata.trace.missteps import first_parting, wrong_print
from kata.trace.results import Misstep, Trace, TracedRun, TraceReport
from kata.trace.tracer import Tracer, require_traceable, wrote_file

STDIN = Path("-")

_SECONDS = 10  # more than a problem allows, since a search that is too slow is worth counting
_MOST_STDIN_BYTES = 64 * MIB
_CASES_TRIED = 12
_MODELS, _MODEL_SECONDS = 4, 1  # a kata's first variants, which a wrong search is held against
_CALLS_WORTH_SEEING = range(12, 500)

A = TypeVar("A")
B = TypeVar("B")


class _Subject(Struct, frozen=True):
    solution: Solution
    lines: list[str]
    plain: Program
    tracer: Tracer


def trace_source(bench: Workbench, target: str, source: Path) -> TraceReport:
    """On the smallest case that it fails, or else on a small one. Raises CompileError."""
    assignment = assignments(bench, [target, str(source)], Overrides())[0]
    subject = _built(bench, assignment.solutions[0], assignment.problem)
    return _on_a_case(bench, [subject], assignment.problem, Overrides())


def trace(
    bench: Workbench,
    words: Sequence[str],
    overrides: Overrides,
    input_file: Path | None,
    on_typing: Callable[[], None],
) -> TraceReport:
    """Raises CompileError. `on_typing` is called before input is awaited from a terminal."""
    target, sources = split_arguments(words)
    if not 1 <= len(sources) <= 2:
        raise refusal(
            "trace_usage", "name one or two programs, as in `kata trace n-queens naive pruned`"
        )
    solutions = _solutions(bench, target, sources, overrides)

    def on_input(read: Callable[[], Path]) -> TraceReport:
        problem = rules_for(bench, target, solutions[0].source, overrides)
        # Nobody should type an input for a program that does not compile.
        subjects = [_built(bench, solution, problem) for solution in solutions]
        return _report(bench, subjects, Case("", read(), None, _limits(overrides, Limits())))

    if input_file:
        report = on_input(lambda: _read_input(bench, input_file, on_typing))
        return replace(report, case="" if input_file == STDIN else input_file.name)
    if not overrides.cases and _has_piped_input(patient=target is None):
        piped = _read_input(bench, STDIN, on_typing)
        if piped.stat().st_size:
            return on_input(lambda: piped)
    first = [*filter(None, [target]), str(solutions[0].source)]
    try:
        problem = assignments(bench, first, overrides)[0].problem
    except KataError as error:
        if overrides.cases or error.fact.kind != "no_tests_for_source":
            raise
        return on_input(lambda: _read_input(bench, STDIN, on_typing))
    subjects = [_built(bench, solution, problem) for solution in solutions]
    return _on_a_case(bench, subjects, problem, overrides)


def _has_piped_input(patient: bool) -> bool:
    """Where there are cases to turn to, a pipe that stays silent is not waited for."""
    return not os.isatty(0) and (patient or bool(select.select([0], [], [], 0.05)[0]))


def _solutions(
    bench: Workbench, target: str | None, sources: Sequence[Path], overrides: Overrides
) -> list[Solution]:
    variants = named_variants(bench, target, sources, overrides) if target else {}
    files = user_solutions([path for path in sources if path not in variants])
    by_path = variants | {solution.source: solution for solution in files}
    return [by_path[path] for path in sources]


def _built(bench: Workbench, solution: Solution, problem: Problem) -> _Subject:
    options = options_for(solution, bench.options).for_problem(problem)
    spec = solution_spec(solution.source, options, problem.grader)
    require_traceable(spec)
    lines = to_text(spec.source.text).removesuffix("\n").split("\n")
    # The plain build comes first, so that its errors are the ones reported.
    plain, tracer = _both(
        bench, lambda: bench.builder.build(spec), lambda: Tracer(bench, problem, spec)
    )
    return _Subject(solution, lines, plain, tracer)


def _both(bench: Workbench, first: Callable[[], A], second: Callable[[], B]) -> tuple[A, B]:
    return cast(tuple[A, B], tuple(bench.in_parallel(lambda work: work(), (first, second))))


def _read_input(bench: Workbench, path: Path, on_typing: Callable[[], None]) -> Path:
    """A copy, since it may be a pipe and is read more than once."""
    if path == STDIN and os.isatty(0):
        bench.notify(IDLE)
        on_typing()
    with open(0 if path == STDIN else path, "rb", closefd=path != STDIN) as file:
        data = file.read(_MOST_STDIN_BYTES + 1)
    if len(data) > _MOST_STDIN_BYTES:
        raise too_large(path, _MOST_STDIN_BYTES)
    (copy := bench.cache.new_path()).write_bytes(data)
    return copy


def _limits(overrides: Overrides, stated: Limits) -> Limits:
    return overrides.limits(replace(stated, seconds=_SECONDS))


def _on_a_case(
    bench: Workbench, subjects: Sequence[_Subject], problem: Problem, overrides: Overrides
) -> TraceReport:
    if not isinstance(problem.task, Batch):
        raise refusal(
            "trace_interactive",
            "{problem} is interactive; give the program its input with --input",
            problem=problem.id,
        )
    cases = smallest_first(case for group in problem.counted_groups for case in group.cases)
    # Two programs are there to be compared, and the slower may well fail.
    is_judged = len(subjects) == 1
    failure = first_failure(bench, problem, subjects[0].plain, cases) if is_judged else None

    def report_on(case: Case) -> TraceReport:
        case = with_files(bench, problem, case)
        report = _report(
            bench, subjects, replace(case, limits=_limits(overrides, problem.limits_of(case)))
        )
        return replace(report, problem=problem.id, case=case.id)

    if failure and failure.verdict in FAILURES:
        report = report_on(failure.case)
        return replace(
            report,
            verdict=failure.verdict,
            findings=failure.findings,
            is_smallest_failure=len(cases) > 1,
            missteps=_missteps(bench, problem, failure, report.runs[0]),
        )
    tried = []
    for report in map(report_on, cases[:_CASES_TRIED]):
        found = min((run.trace for run in report.runs), key=lambda each: each.calls)
        tried.append((found.calls, report))
        is_fruitful = any(call.fruitful for call in found.nodes)
        if found.calls >= _CALLS_WORTH_SEEING[0 if is_fruitful else -1]:
            break
    else:
        report = max(tried, key=lambda each: each[0])[1]
    if is_judged and failure is None and cases[0].answer:
        for call in report.runs[0].trace.nodes:
            call.not_undone = []  # what a program that passes leaves, it means to
    return report


def _missteps(
    bench: Workbench, problem: Problem, failure: CaseResult, run: TracedRun
) -> list[Misstep]:
    """None where the traced run may not be the one that was judged."""
    wrote_aside = wrote_file(run.execution) and not problem.files_of(failure.case).output
    if failure.verdict not in (Verdict.WA, Verdict.PE) or run.differs or wrote_aside:
        return []
    case = replace(with_files(bench, problem, failure.case), limits=Limits(seconds=_MODEL_SECONDS))

    def tree_of(variant: Solution) -> Trace | None:
        spec = solution_spec(
            variant.source, bench.options.for_others().for_problem(problem), problem.grader
        )
        with suppress(KataError):  # also where there is no compiler for its language
            tree = Tracer(bench, problem, spec).tree(case)
            return None if tree.stack else tree
        return None

    variants = problem.taught_variants[:_MODELS] if isinstance(problem, Kata) else []
    trees = zip(variants, bench.in_parallel(tree_of, variants), strict=True)
    models = {variant.name: tree for variant, tree in trees if tree}
    mismatches = (each for each in failure.findings if isinstance(each, Mismatch))
    found = [
        first_parting(run.trace, models),
        *(wrong_print(run.trace, each) for each in mismatches),
    ]
    return sorted(filter(None, found), key=lambda each: each.step)


def _report(bench: Workbench, subjects: Sequence[_Subject], case: Case) -> TraceReport:
    runs = [_run(bench, subject, case) for subject in subjects]
    with clean_copy(case.input) as test:
        start = test.read(200)
    parted = partings(runs[0].trace, runs[1].trace) if len(runs) == 2 else None
    return TraceReport(input=start, runs=runs, partings=parted)


def _run(bench: Workbench, subject: _Subject, case: Case) -> TracedRun:
    bench.notify(working(subject.solution.name))
    with in_memory() as output, in_memory() as plain_output:
        traced, plain = _both(
            bench,
            lambda: subject.tracer.trace(case, output),
            lambda: subject.tracer.execute(subject.plain, case, plain_output),
        )
        trace, execution = traced
        differs = _differs(execution, plain, output, plain_output)
    return TracedRun(
        name=subject.solution.name,
        source=subject.lines,
        trace=trace,
        execution=execution,
        plain=plain,
        differs=differs,
        has_values=subject.tracer.has_values,
    )


def _differs(traced: Execution, plain: Execution, *outputs: FileIO) -> bool:
    if traced.stopped_for or plain.stopped_for:
        return False
    if (traced.signal, traced.exit_code) != (plain.signal, plain.exit_code):
        return True
    # A crash loses what the plain run had not flushed.
    files = [output.fileno() for output in outputs if not plain.signal]
    offsets = range(0, max((os.fstat(file).st_size for file in files), default=0), CHUNK_BYTES)
    return any(len({os.pread(file, CHUNK_BYTES, at) for file in files}) > 1 for at in offsets)
