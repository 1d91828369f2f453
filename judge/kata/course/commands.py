"""`kata list`, `show`, `start` and `hint`."""

from gettext import gettext

import click

from kata.course import lessons
from kata.course.progress import overview
from kata.course.report import lessons as reports
from kata.course.report.progress import course_lines, starter_lines, step_lines, working_steps
from kata.judge import options
from kata.judge.target import id_of, open_kata
from kata.terminal.screen import echo
from kata.text.language import current


@click.command()
def list_command() -> None:
    """Show the course by chapter, your progress on each kata, and what to do next.

    "best" is the slowest case of your fastest accepted run, bonus groups aside. "group" is the
    furthest group that you have passed.

    \b
    Example:
      kata list
    """
    echo(course_lines(overview()))


@click.command()
@click.argument("target", metavar="PROBLEM", shell_complete=options.complete_problem)
@click.option("--editorial", is_flag=True, help="Show how it is solved instead.")
@click.option("--appendix", is_flag=True, help="Show how the record-setting variants work.")
@click.option(
    "--solution",
    is_flag=False,
    flag_value="",
    metavar="[VARIANT]",
    help="Show a variant's program; by default, the first.",
)
@click.option("--diff", is_flag=True, help="Show what changed from the variant before.")
def show_command(
    target: str, editorial: bool, appendix: bool, solution: str | None, diff: bool
) -> None:
    """Show a kata's statement, with its limits. PROBLEM is its id, title or judge's number.

    \b
    Examples:
      kata show n-queens
      kata show P1219 --lang zh
      kata show n-queens --editorial
      kata show n-queens --solution pruned --diff
    """
    wants_program = solution is not None or diff
    if editorial + appendix + wants_program > 1:
        raise click.UsageError(gettext("choose one of --editorial, --appendix and --solution"))
    target = id_of(target)
    problem = open_kata(target)
    if wants_program:
        answer = lessons.model_answer(problem, current(), solution or "", diff)
        echo(reports.answer_lines(answer))
        # Apart, so that the program alone can be sent to a file.
        echo(["", *step_lines(reports.answer_steps(answer, target))], err=True)
        return
    if editorial or appendix:
        page = (lessons.appendix if appendix else lessons.editorial)(problem, current())
        lines, steps = reports.page_lines(page), reports.editorial_steps(page, target)
    else:
        page = lessons.read_page(problem, "statement", current())
        source = lessons.practice_file(problem)
        lines = reports.statement_lines(problem, page)
        steps = working_steps(target, source if source.exists() else None)
    echo([*lines, "", *step_lines(steps)])


@click.command()
@click.argument("target", metavar="PROBLEM", shell_complete=options.complete_problem)
def start_command(target: str) -> None:
    """Write a kata's starter to practice/PROBLEM.cpp. A file that is there already is left alone.

    \b
    Example:
      kata start permutations
    """
    target = id_of(target)
    problem = open_kata(target)
    written = lessons.write_starter(problem, current())
    echo(starter_lines(lessons.practice_file(problem), written, target))


@click.command()
@click.argument("target", metavar="PROBLEM", shell_complete=options.complete_problem)
@click.argument("number", type=click.IntRange(1), required=False)
def hint_command(target: str, number: int | None) -> None:
    """Give a kata's next hint, or the one with this NUMBER. Each gives away more than the last.

    \b
    Examples:
      kata hint n-queens
      kata hint n-queens 1 --lang zh
    """
    chosen = lessons.hints(open_kata(target), current(), number)
    steps = step_lines([reports.hint_step(chosen, id_of(target))])
    echo([*reports.hint_lines(chosen), "", *steps])
