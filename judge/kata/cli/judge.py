"""`kata judge`."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from kata.files.atomic import publish
from kata.judge import options, schedule
from kata.judge.assignments import assignments
from kata.judge.judging import is_practice, judge, why_hint
from kata.judge.report import terminal
from kata.judge.results import ProblemReport, Report
from kata.judge.workbench import Workbench
from kata.problem.overrides import Overrides
from kata.terminal.screen import Screen
from kata.terminal.streams import exit_code
from kata.terminal.styling import note_lines, written_lines


def _write_files(report: Report, junit: Path | None, html: Path | None, csv: Path | None) -> None:
    if junit:
        from kata.judge.report.junit import judge_xml

        publish(judge_xml(report), junit)
    if html:
        from kata.judge.report.page import judge_page

        publish(judge_page(report).encode(), html)
    if csv:
        from kata.judge.report.csv import judge_csv

        publish(judge_csv(report), csv)


def _record(entry: ProblemReport) -> list[str]:
    from kata.judge.attempts import record

    return note_lines(record(entry))


def _placement(bench: Workbench, entry: ProblemReport) -> list[str]:
    from kata.course import place, placement_lines

    return placement_lines(place(bench, entry))


def _undefined_behaviour(bench: Workbench, entry: ProblemReport) -> list[str]:
    """It can pass by luck. Looking takes seconds, so it is done only on a terminal."""
    (result,) = entry.results
    if not (sys.stdout.isatty() and result.program and result.program.can_sanitize):
        return []
    from kata.why import diagnose, unasked_lines

    return unasked_lines(diagnose(bench, entry.problem, result))


@options.with_setup(options.JUDGING)
@click.command()
@options.words("[TARGET] [SOURCE]...")
@click.option("--case", "cases", metavar="NAME", multiple=True, help="Only this case or group.")
@click.option("--all", "run_all", is_flag=True, help="Skip nothing after a failure.")
@click.option("--score", is_flag=True, help="Give each case equal points, if none are stated.")
@options.json_flag
@click.option("--junit", type=options.REPORT_FILE, help="Also write JUnit XML.")
@options.html_file
@click.option("--csv", type=options.REPORT_FILE, help="Also write a ranking; implies --score.")
def judge_command(
    setup: options.Setup,
    words: Sequence[str],
    cases: tuple[str, ...],
    run_all: bool,
    score: bool,
    as_json: bool,
    junit: Path | None,
    html: Path | None,
    csv: Path | None,
) -> int:
    """Judge each SOURCE on TARGET: a kata's id, a folder of tests, a zip or a problem package.

    Without SOURCE, the target's own solutions are held to their expectations; without TARGET
    too, the whole catalogue's. Exits 0 if all is as expected, 1 if a solution failed, and 2 on
    bad usage, bad data or a judge error.

    \b
    Examples:
      kata judge n-queens mine.cpp
      kata judge practice/n-queens.cpp
      kata judge tests.zip mine.py --time-limit 5 --compare tokens
      kata judge n-queens class/*.cpp --html report.html
    """
    overrides = replace(setup.overrides, cases=cases, scored=score or bool(csv))
    plan: schedule.Plan = schedule.exhaustive if run_all else schedule.as_stated
    if not (words or run_all or as_json or junit or html) and overrides == Overrides():
        plan = schedule.brief  # a first look at the whole catalogue
    entries: list[ProblemReport] = []
    with Screen() as screen, setup.workbench(screen.notify) as bench:
        work = assignments(bench, words, overrides)
        for entry in judge(bench, work, setup.judge_command, plan):
            screen.announce(bench.notes, err=as_json)
            if not as_json:
                screen.announce(terminal.shared_notes(entry))
                why = partial(why_hint, setup.judge_command, work[len(entries)])
                gap = [""] if entries else []
                screen.print(gap + terminal.problem_lines(entry, why))
            if is_practice(entry, overrides, setup.build):
                screen.print(_record(entry), err=True)
            entries.append(entry)
        report = Report(tuple(entries), bench.notes)
        if not as_json:
            screen.print(terminal.closing_lines(report))
        _write_files(report, junit, html, csv)
        screen.print(written_lines(junit, html, csv), err=True)
        is_alone = len(entries) == 1 and is_practice(entries[0], overrides, setup.build)
        if is_alone and report.ok and not as_json:
            screen.print(_placement(bench, entries[0]))
            screen.print(_undefined_behaviour(bench, entries[0]))
    if as_json:
        from kata.judge.report.json import judge_document

        click.echo(judge_document(report), nl=False)
    return exit_code(failed=not report.ok, error=report.has_judge_error)
