"""Judges one solution: builds it, runs the groups that are due, and checks its expectations."""

import math
import resource
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from kata.build.builder import solution_spec
from kata.build.languages import language_of
from kata.build.tools import CompileError
from kata.judge import expectations, schedule, score
from kata.judge.explain import sanitizer
from kata.judge.grading import Grades
from kata.judge.group import GroupJudge
from kata.judge.results import CaseResult, GroupResult, Miss, Result
from kata.judge.workbench import Workbench
from kata.problem import MIB, USERS_GROUPS, Case, Group, Problem, Solution
from kata.problem.scoring import FAILURES, Verdict
from kata.run.program import BuildOptions, BuildSpec, Program
from kata.text.facts import Fact, Facts, KataError, fact, refusal

_NOT_SANITIZED = fact("not_sanitized", "No sanitizers for this file: judged as usual.")
_EARNS_NOTHING = fact(
    "earns_nothing", "The cases of `{group}` earn no points, but they must pass for AC."
)


class SourceError(KataError):
    """One solution cannot be read, or its language is not to be had. Others may still be judged."""


def _admit(problem: Problem, spec: BuildSpec) -> None:
    path = spec.source.path
    if problem.languages and language_of(path, spec.options.language).key not in problem.languages:
        raise refusal(
            "language_not_taken",
            "{path}: this problem takes only {names:all}",
            path=path,
            names=problem.languages,
        )
    if problem.source_kib and len(spec.source.text) > 1024 * problem.source_kib:
        raise refusal(
            "source_not_taken",
            "{path}: this problem takes no source above {limit:g} KiB",
            path=path,
            limit=problem.source_kib,
        )


def build_solution(
    bench: Workbench, solution: Solution, options: BuildOptions, problem: Problem
) -> Program:
    if solution.source.is_dir():
        raise SourceError(
            fact(
                "no_source_inside",
                "{path}: this folder holds no source file in a known language",
                path=solution.source,
            )
        )
    if solution.role != "user" and problem.solutions_standard:
        problem = replace(problem, standard=problem.solutions_standard)
    try:
        options = replace(options.for_problem(problem), entry=solution.entry)
        spec = solution_spec(solution.source, options, problem.grader)
        bench.builder.family(spec)
        if solution.role == "user":
            _admit(problem, spec)
    except KataError as error:
        raise SourceError(error.fact) from error
    try:
        return bench.builder.build(spec)
    except CompileError as error:
        if options.profile == "plain":
            raise
        plain = bench.builder.build(spec.with_profile("plain"))
        is_told = error.findings[0] in bench.notes
        return plain if is_told else replace(plain, notes=(*plain.notes, _NOT_SANITIZED))


def not_built(
    solution: Solution, error: CompileError | SourceError, groups: Iterable[Group] = ()
) -> Result:
    skipped = tuple(score.of_group(group, ()) for group in groups)
    if isinstance(error, SourceError):
        return Result(
            solution,
            Verdict.JE,
            skipped,
            (Miss("not_read", "could not be judged"),),
            None,
            (error.fact,),
        )
    misses = (
        ()
        if expectations.allows_no_build(solution)
        else (Miss("does_not_compile", "does not compile"),)
    )
    return Result(solution, Verdict.CE, skipped, misses, None, error.findings)


def _name_in_an_exam(problem: Problem, source: Path) -> str:
    """Only for a name that comes so close to that of the problem's files that it is a slip."""
    wanted = Path(problem.task.files.input or "").stem + source.suffix.lower()
    is_close = source.name.lower().partition(".")[0].strip() == Path(wanted).stem.lower()
    return wanted if is_close and source.name != wanted else ""


def program_notes(problem: Problem, program: Program, options: BuildOptions) -> Iterator[Fact]:
    memory_mib = problem.limits.memory_mib
    yield from program.notes
    if program.sanitized:
        yield fact(
            "sanitized",
            "Sanitizers are on, so the time limit is {slowdown} times longer and memory is looser.",
            slowdown=str(sanitizer.SLOWDOWN),
        )
    elif options.profile == "sanitize" and not program.can_sanitize:
        yield _NOT_SANITIZED
    elif program.data_kib > memory_mib * 1024 and not problem.counts_whole_arrays:
        yield fact(
            "large_globals",
            "Its global arrays take {mib:,.0f} MiB. Only the part that is touched counts here, "
            "but some judges hold all of it against the limit of {limit:g} MiB.",
            mib=program.data_kib / 1024,
            limit=memory_mib,
        )
    if wanted := _name_in_an_exam(problem, program.spec.source.path):
        yield fact(
            "exam_name", "In an exam, this file must be called exactly {wanted}.", wanted=wanted
        )
    most_stack = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if 0 <= most_stack < memory_mib * MIB:
        yield fact(
            "small_stack",
            "This shell's `ulimit -s` caps the stack at {mib:g} MiB, so deep recursion may crash "
            "here and pass on the real judge.",
            mib=most_stack / MIB,
        )


def _costs_points(result: GroupResult) -> bool:
    return bool(result.group.points) and result.verdict is not Verdict.AC


def _totals(
    problem: Problem, groups: Sequence[GroupResult], grades: Grades
) -> tuple[Verdict, Verdict, float | None]:
    """Our verdict, the one that the problem's own rules give, and the score."""
    verdict, scoring, most = score.of_solution(groups), problem.scoring, problem.max_score
    unsure = any(
        case.verdict is Verdict.UNCHECKED for g in groups if g.group.points for case in g.cases
    )
    if scoring is None or most is None or verdict is Verdict.JE or unsure:
        return verdict, verdict, None
    if costly := [each for each in groups if each.verdict and _costs_points(each)]:
        verdict = score.of_solution(costly)
    if scoring.grading is None:
        return verdict, verdict, score.total(problem, groups)
    grade = grades.of_solution(scoring, most)
    saved_fail = any(each.name in USERS_GROUPS and not each.opens for each in groups)
    # Full marks are AC although a sample failed; with no full marks to reach, every group counts.
    is_full = grade.verdict is Verdict.AC and most < math.inf and not saved_fail
    return (
        grade.verdict if is_full or verdict is Verdict.AC else verdict,
        grade.verdict,
        grade.score,
    )


def _shortfalls(groups: Sequence[GroupResult], total: float | None, most: float | None) -> Facts:
    """Why it is not AC, although no case failed."""
    short = tuple(
        fact(
            "short_in_group",
            "{group} earns {score:g} of its {most:g} points.",
            group=each.name,
            score=each.score,
            most=each.group.points,
        )
        for each in groups
        if each.verdict is Verdict.PC
    )
    return short or (score.SHORT_OF_FULL.given(score=total or 0, most=most or 0),)


def judge_program(
    bench: Workbench,
    problem: Problem,
    solution: Solution,
    program: Program,
    jobs: int = 1,
    on_case: Callable[[Case], None] = lambda _: None,
    settled: Mapping[str, CaseResult] = {},
) -> Result:
    """With no explanation beyond what each run shows. The `settled` cases do not run again."""
    groups: list[GroupResult] = []
    grades = Grades(bench)
    with GroupJudge(bench, problem, program, jobs) as judges:
        for group in problem.groups:
            is_due = schedule.is_due(group, groups, solution)
            cases = judges.run(group, on_case, settled) if is_due else ()
            if group.grading:
                groups.append(grades.of_group(group, cases, groups))
            else:
                groups.append(score.of_group(group, cases, groups, problem.scoring))
    verdict, grade, total = _totals(problem, groups, grades)
    misses = tuple(expectations.misses(solution, groups, problem.partial))
    if solution.role == "user" and verdict is Verdict.AC:
        misses = ()
    elif verdict is not Verdict.JE:
        misses += tuple(expectations.score_misses(solution, groups, grade, total))

    ran = {each.case.id: each for group in groups for each in group.cases}
    if misses and solution.role != "user":
        failed = expectations.evidence(misses[0], ran.values())  # reports word the first miss
    else:
        failed = [ran[miss.case] for miss in misses if miss.case]
        failed = failed or [each for each in ran.values() if each.verdict is not Verdict.AC]
    if total is not None and solution.role == "user":
        blamed = {each.name for each in groups if _costs_points(each)}
        failed = [each for each in failed if each.case.group in blamed] or failed
    failure = min(failed, key=lambda each: each.verdict is not verdict, default=None)
    if failure and not misses and solution.role != "user":
        failure = replace(failure, output=None)
    findings = failure.findings if failure and (misses or verdict is not Verdict.AC) else ()
    if verdict is Verdict.PC and not failure:
        findings = _shortfalls(groups, total, problem.max_score)
    notes = tuple(dict.fromkeys(note for each in ran.values() for note in each.notes))
    has_lost_nothing = total is not None and not any(map(_costs_points, groups))
    if solution.role == "user" and failure and verdict in FAILURES and has_lost_nothing:
        notes += (_EARNS_NOTHING.given(group=failure.case.group),)
    missed = {miss.group for miss in misses}
    marked = tuple(replace(each, as_expected=each.name not in missed) for each in groups)
    return Result(solution, verdict, marked, misses, failure, findings, "", notes, program, total)


def judge_solution(
    bench: Workbench,
    problem: Problem,
    solution: Solution,
    options: BuildOptions,
    jobs: int = 1,
    on_case: Callable[[Case], None] = lambda _: None,
) -> Result:
    if solution.role == "user" and all(group.bonus for group in problem.groups):
        # The user asked for just these cases, so they are what counts.
        problem = replace(problem, groups=tuple(replace(g, required=True) for g in problem.groups))
    options = replace(options, language=options.language or solution.language)
    try:
        program = build_solution(bench, solution, options, problem)
    except CompileError as error:
        from kata.judge.explain.failure import explained_build

        result = explained_build(
            bench, problem, not_built(solution, error, problem.groups), options
        )
        return result if problem.max_score is None else replace(result, score=0.0)
    result = judge_program(bench, problem, solution, program, jobs, on_case)
    result = replace(result, notes=(*program_notes(problem, program, options), *result.notes))
    if not result.findings and not (result.failure and solution.role == "user"):
        return result
    from kata.judge.explain.failure import explained  # an AC need not wait for this

    return explained(bench, problem, result)
