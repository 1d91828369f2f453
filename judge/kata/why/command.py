"""`kata why`."""

import sys
from collections.abc import Sequence
from gettext import gettext
from pathlib import Path

import click

from kata.judge import options
from kata.judge.assignments import assignments
from kata.judge.beside import with_solution
from kata.judge.target import split_arguments
from kata.problem import MAX_SECONDS
from kata.problem.katas import Kata
from kata.problem.scoring import Verdict
from kata.terminal.screen import Screen
from kata.terminal.streams import exit_code
from kata.text.shell import quoted
from kata.why.diagnosis import DEFAULT_BUDGET, judge_and_diagnose
from kata.why.lab import Oracle
from kata.why.report.changes import patch, source_of
from kata.why.report.json import why_document
from kata.why.report.terminal import finding_lines, last_lines, verdict_line
from kata.why.results import Diagnosis, Finding


class _Teller:
    """Prints the verdict and each finding once, as soon as it is known."""

    def __init__(self, screen: Screen, with_fix: bool) -> None:
        self._screen = screen
        self._with_fix = with_fix
        self._has_begun = False
        self._told: list[Finding] = []

    def __call__(self, diagnosis: Diagnosis) -> None:
        if diagnosis.result and not self._has_begun:
            self._has_begun = True
            self._screen.print([verdict_line(diagnosis.result)])
        # A terminal gets safe text, and anything else the very bytes that `patch` needs.
        is_shown = self._with_fix and sys.stdout.isatty()
        for finding in diagnosis.findings:
            if finding not in self._told:
                self._told.append(finding)
                self._screen.print(finding_lines(diagnosis, finding, is_shown))
                if self._with_fix and not is_shown and finding.mended is not None:
                    click.echo(b"\n" + patch(source_of(diagnosis), finding.mended), nl=False)


@options.with_setup(options.JUDGING)
@click.command()
@options.words("[TARGET] SOURCE")
@click.option("--fix", "with_fix", is_flag=True, help="Show the change too.")
@click.option(
    "--budget",
    type=options.Amount(0.1, MAX_SECONDS),
    metavar="SECONDS",
    help="The most time to take.",
)
@click.option("--reference", type=options.EXISTING_FILE, help="A solution that is right.")
@click.option("--generator", type=options.EXISTING_FILE, help="Gets SEED SIZE; prints an input.")
@options.json_flag
def why_command(
    setup: options.Setup,
    words: Sequence[str],
    with_fix: bool,
    budget: float | None,
    reference: Path | None,
    generator: Path | None,
    as_json: bool,
) -> int:
    """Name the line where SOURCE goes wrong, say what the idea is, and what backs it.

    It tries small edits on a copy, and never changes your file. An accepted program is checked for
    undefined behaviour. Exits 0 if the program is accepted and nothing is found, and 1 otherwise.

    \b
    Examples:
      kata why practice/n-queens.cpp
      kata why tests.zip mine.c --fix
      kata why tests mine.cpp --reference brute.py --generator gen.py
    """
    words = with_solution(words, setup.overrides.programs)
    if len(split_arguments(words)[1]) != 1:
        raise click.UsageError(
            gettext("why takes one source file, as in `{} why n-queens mine.cpp`").format(
                quoted(setup.judge_command[0])
            )
        )
    with Screen() as screen, setup.workbench(screen.notify) as bench:
        (work,) = assignments(bench, words, setup.overrides)
        if bool(reference) != bool(generator) and not isinstance(work.problem, Kata):
            raise click.UsageError(gettext("--reference and --generator go together"))
        tell = (lambda _: None) if as_json else _Teller(screen, with_fix)
        diagnosis = judge_and_diagnose(
            bench,
            work,
            budget or DEFAULT_BUDGET,
            setup.judge_command,
            tell=tell,
            oracle=Oracle(generator, reference),
            by_the_clock=budget is not None,
        )
        tell(diagnosis)
        if not as_json:
            target = "" if work.by_source else work.target
            screen.print(last_lines(diagnosis, work.problem, target, setup.judge_command, with_fix))
        screen.announce((*bench.notes, *work.problem.notes), err=as_json)
    if as_json:
        click.echo(why_document(diagnosis), nl=False)
    is_broken = diagnosis.result is not None and diagnosis.result.verdict is Verdict.JE
    return exit_code(failed=not diagnosis.ok, error=is_broken)
