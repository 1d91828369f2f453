"""Looks further into the one failure that is shown, with more runs where they help."""

import glob
import os
import re
import shutil
from pathlib import Path

from msgspec.structs import replace

from kata.build.builder import solution_spec
from kata.build.tools import CompileError
from kata.files.cache import key_of
from kata.formats import saved_tests
from kata.judge import encodings
from kata.judge.case import CaseJudge
from kata.judge.checkers.conversation import Transcript
from kata.judge.explain.crash_site import with_crash_site
from kata.judge.explain.cut_tests import cut_file
from kata.judge.explain.file_use import file_slips
from kata.judge.explain.inner_case import with_inner_case
from kata.judge.results import CaseResult, Result
from kata.judge.workbench import Workbench
from kata.problem import Interactive, Problem, Solution
from kata.problem.katas import Kata
from kata.problem.scoring import FAILURES, Verdict
from kata.run.program import BuildOptions, Program
from kata.text.facts import Facts, fact
from kata.text.findings import Quote
from kata.text.safe import QUOTE_WIDTH, excerpt

_MISSING = re.compile(r"ModuleNotFoundError: No module named '(\w+)")
_SHOWN_LINES = 10


def with_conversation(
    bench: Workbench, problem: Problem, program: Program, failure: CaseResult
) -> CaseResult:
    """A relay slows both sides and blurs which ended first, so only a second run records it.

    It is shown if that run fails as the first did, and is kept as the output.
    """
    with CaseJudge(bench, problem, program) as judge:
        judge.transcript = transcript = Transcript()
        is_alike = judge.judge(failure.case).verdict is failure.verdict
    if not (is_alike and (text := transcript.text())):
        return replace(failure, output=None)
    (kept := bench.cache.new_path()).write_bytes(text)
    end = Quote("conversation", "talk", tuple(excerpt(text, _SHOWN_LINES, QUOTE_WIDTH, tail=True)))
    return replace(failure, findings=(*failure.findings, end), output=kept)


def _about_imports(findings: Facts) -> Facts:
    """Solutions run isolated, so a package that the user can import may be missing here."""
    said = (
        line
        for each in findings
        if isinstance(each, Quote) and each.kind == "stderr"
        for line in each.lines
    )
    if not (missing := _MISSING.search("\n".join(said))):
        return ()
    python = Path(shutil.which("python3") or os.sep)
    homes = [
        *map(os.environ.get, ("VIRTUAL_ENV", "CONDA_PREFIX")),
        python.parent.parent,
        Path.home() / ".local",
    ]
    folders = (f"{glob.escape(str(home))}/lib/py*/site-packages" for home in filter(None, homes))
    is_theirs = any(
        glob.glob(f"{folder}/{missing[1]}{end}") for folder in folders for end in ("", ".*")
    )
    if not is_theirs:
        return ()
    return (
        fact(
            "only_in_environment",
            "`{package}` is installed only in your own Python environment, which solutions do not "
            "see. The real judge may lack it too.",
            package=missing[1],
        ),
    )


def _with_kept_files(
    bench: Workbench, problem: Problem, solution: Solution, failure: CaseResult
) -> CaseResult:
    case = failure.case
    identity = key_of(problem.location.absolute(), problem.id, solution.source.absolute(), case.id)
    stem = re.sub(r"\W+", "-", f"{solution.name[:20]}-{case.name[:20]}") + f"-{identity[:6]}"
    test = case.input
    if test.is_relative_to(bench.cache.root / "work") and test.is_file():  # as from a zip
        os.link(test, link := bench.cache.new_path())
        test = bench.cache.keep_output(link, f"{stem}.in")
    output = failure.output and bench.cache.keep_output(failure.output, f"{stem}.out")
    return replace(failure, input=test, output=output)


def _likely_causes(problem: Problem, program: Program, findings: Facts) -> Facts:
    causes = _about_imports(findings) + program.warnings
    if not isinstance(problem, Kata) and any(each.kind == "letter_case" for each in findings):
        causes += (
            fact(
                "try_ignore_case", "If the real judge accepts any letter case, add --ignore-case."
            ),
        )
    if not isinstance(problem, Kata) and any(each.kind == "extra_lines" for each in findings):
        causes += (fact("debug_lines", "If you printed them to debug, remove them or use stderr."),)
    return causes


def explained_build(
    bench: Workbench, problem: Problem, result: Result, options: BuildOptions
) -> Result:
    """Of a source that does not compile under the standard that was asked for."""
    source, stated = result.solution.source, options.standard or problem.standard
    if not (stated and result.verdict is Verdict.CE and result.solution.role == "user"):
        return result
    unstated, options = (
        replace(problem, standard=""),
        replace(options, standard=None, entry=result.solution.entry),
    )
    try:
        bench.builder.build(solution_spec(source, options.for_problem(unstated), problem.grader))
    except CompileError:
        return result
    cause = fact(
        "other_standard",
        "It does not compile as {standard}, though it does under this compiler's usual standard.",
        standard=stated,
    )
    return replace(
        result, findings=(cause, *(each for each in result.findings if isinstance(each, Quote)))
    )


def explained(bench: Workbench, problem: Problem, result: Result, is_brief: bool = False) -> Result:
    """The verdict stays, whatever is found. `is_brief` is for one of very many results."""
    program, failure, is_users = result.program, result.failure, result.solution.role == "user"
    if program and failure:
        slips = file_slips(bench, problem, result)
        failure = (
            replace(failure, findings=failure.findings + slips)
            if slips
            else with_crash_site(bench, problem, program, failure)
        )
        clash = () if problem.encoding else encodings.clash(program, failure.case)
        failure = replace(failure, findings=failure.findings + clash)
        if isinstance(problem.task, Interactive):
            failure = with_conversation(bench, problem, program, failure)
        if is_users and result.findings and not (is_brief or slips):
            failure = with_inner_case(bench, problem, program, failure)
        if not is_brief:
            failure = _with_kept_files(bench, problem, result.solution, failure)
        result = result.with_failure(failure)
    if program and is_users and result.verdict in FAILURES:
        causes = _likely_causes(problem, program, result.findings)
        result = replace(result, findings=result.findings + causes)
    if failure and (cut := cut_file(failure.case)):
        note = fact(
            "cut_test",
            "{path} ends in `...` just where Codeforces cuts a long test short. If it was copied "
            "from there, this failure means nothing, so remove that case.",
            path=cut.name,
        )
        result = replace(result, notes=(*result.notes, note))
    if failure and saved_tests.holds(failure.case):
        note = fact(
            "saved_test_failed",
            "`kata stress` saved the case that failed. If it is mistaken, delete {path}",
            path=failure.case.input,
        )
        result = replace(result, notes=(*result.notes, note))
    return result
