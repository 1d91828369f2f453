"""`kata watch`."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from gettext import gettext
from pathlib import Path

import click

from kata.judge import options
from kata.judge.beside import lone_folder
from kata.judge.contest_watch import ContestWatch
from kata.judge.judging import can_ask_why
from kata.judge.report.watch import event_lines, reminder_lines
from kata.judge.target import split_arguments
from kata.judge.watch import Judged, Started, Waiting, Watch
from kata.judge.workbench import Workbench
from kata.problem.scoring import Verdict
from kata.terminal.screen import Screen
from kata.terminal.streams import stdout_failure
from kata.terminal.styling import note_lines
from kata.text.facts import IDLE
from kata.text.safe import clip, visible
from kata.text.shell import quoted


def _follow_up(bench: Workbench, judged: Judged) -> Iterator[list[str]]:
    """The features are imported here, so that the first verdict does not wait for them."""
    entry = judged.entry
    (result,) = entry.results
    is_suspect = can_ask_why(entry.problem, result)
    if judged.is_practice:
        from kata import course
        from kata.judge.attempts import record

        yield note_lines(record(entry))
        if result.verdict is Verdict.AC:
            yield course.placement_lines(course.place(bench, entry))
            # Undefined behaviour can pass by luck.
            is_suspect = bool(result.program and result.program.can_sanitize)
    if is_suspect:
        from kata import why

        yield why.unasked_lines(why.diagnose(bench, entry.problem, result))


@options.with_setup(options.JUDGING)
@click.command()
@options.words("[TARGET] SOURCE | FOLDER")
def watch_command(setup: options.Setup, words: Sequence[str]) -> None:
    """Judge SOURCE now, and again whenever it, a header, a test or its rules are saved.

    The case that failed last runs first. A save during a run cancels it and starts afresh.

    With a FOLDER alone, it follows every problem in there, and those that arrive later, and judges
    whichever solution you save.

    \b
    Examples:
      kata watch practice/n-queens.cpp
      kata watch tests.zip mine.cpp --time-limit 1
      kata watch .
    """
    folder = lone_folder(words)
    if not folder and len(split_arguments(words)[1]) != 1:
        raise click.UsageError(
            gettext(
                "watch takes one source file or a folder, as in `{} watch n-queens mine.cpp`"
            ).format(quoted(setup.judge_command[0]))
        )
    with Screen() as screen:
        new_watch = partial(
            Watch,
            partial(setup.workbench, screen.notify),
            overrides=setup.overrides,
            command=setup.judge_command,
            follow_up=_follow_up,
        )
        helpers = setup.overrides.programs
        watch = ContestWatch(folder, helpers, new_watch) if folder else new_watch(words)
        name = clip(visible(Path(words[-1]).absolute().name), 30)
        reminder: list[str] = []
        with closing(watch.events()) as events:
            for event in events:
                screen.notify(IDLE)
                if isinstance(event, Judged):
                    screen.announce(event.machine_notes)
                    reminder = reminder_lines(event)
                elif isinstance(event, Started):
                    reminder = []
                elif isinstance(event, Waiting):
                    screen.print(reminder)
                screen.print(event if isinstance(event, list) else event_lines(event, name))
                if stdout_failure():
                    return
