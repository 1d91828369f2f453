"""`kata compare`."""

from collections.abc import Sequence
from pathlib import Path

import click

from kata.compare.contest import compare
from kata.compare.report.json import contest_document
from kata.compare.report.page import compare_page
from kata.compare.report.terminal import contest_lines
from kata.compare.report.words import contest_plot
from kata.files.atomic import publish
from kata.judge import options
from kata.pages.plot import plot_svg
from kata.problem import MAX_SECONDS
from kata.problem.scoring import Verdict
from kata.terminal.screen import Screen, echo
from kata.terminal.streams import exit_code
from kata.terminal.styling import written_lines


@options.with_setup(
    options.LIMITS, options.RULES, options.UNSANITIZED_BUILD, options.GRADER, options.TIER
)
@click.command()
@options.words("TARGET [SOURCE]...", required=True)
@click.option(
    "--budget",
    type=options.Amount(1, MAX_SECONDS),
    default=30,
    show_default=True,
    metavar="SECONDS",
    help="Time for all the runs together.",
)
@click.option("--calls", is_flag=True, help="Also count the calls of recursive functions.")
@options.json_flag
@options.html_file
@click.option("--svg", type=options.REPORT_FILE, help="Also write the plot alone.")
def compare_command(
    setup: options.Setup,
    words: Sequence[str],
    budget: float,
    calls: bool,
    as_json: bool,
    html: Path | None,
    svg: Path | None,
) -> int:
    """Time TARGET's own solutions and each SOURCE against each other.

    A kata is run on growing sizes, and any other target on its cases. The budget decides how far
    each solution is followed; the time limit only marks what would pass. Exits 1 if a solution is
    wrong or does not compile.

    \b
    Examples:
      kata compare n-queens
      kata compare n-queens mine.cpp --html report.html
      kata compare tests/ old.cpp new.cpp --budget 10
    """
    with Screen() as screen, setup.workbench(screen.notify) as bench:
        contest = compare(bench, words, setup.overrides, budget, setup.judge_command, calls)
    if not as_json:
        echo(contest_lines(contest))
    if html:
        publish(compare_page(contest).encode(), html)
    if svg:
        publish(plot_svg(contest_plot(contest)).encode(), svg)
    echo(written_lines(html, svg), err=True)
    if as_json:
        click.echo(contest_document(contest), nl=False)
    verdicts = [fault.verdict for fault in contest.faults]
    return exit_code(failed=bool(verdicts), error=Verdict.JE in verdicts)
