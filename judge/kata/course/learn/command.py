"""`kata learn`."""

import os
from collections.abc import Callable
from contextlib import closing

import click

from kata.course.learn.background import Bell
from kata.course.learn.desk import Contents
from kata.course.learn.fullscreen import FullScreen, require_terminal
from kata.course.learn.layout import Layout, farewell_lines, frame, laid_out
from kata.course.learn.sitting import Sitting
from kata.judge import options
from kata.terminal.screen import echo
from kata.text.language import current


def _actions(sitting: Sitting) -> dict[str, Callable[[], None]]:
    return {
        "s": sitting.statement,
        "h": sitting.hint,
        "v": sitting.verdict,
        "escape": sitting.verdict,
        "w": sitting.why,
        "f": sitting.fix,
        "t": sitting.trace,
        "o": sitting.open_page,
        "+": sitting.more,
        "=": sitting.more,
        "m": sitting.model_answer,
        "d": sitting.changes,
        "e": sitting.editorial,
        "n": sitting.next,
        "k": sitting.skip,
        "l": sitting.contents,
        "enter": sitting.open_choice,
    }


def _step(key: str, layout: Layout) -> int:
    page = max(layout.room - 1, 1)
    steps = {"up": -1, "down": 1, "page up": -page, "b": -page, "page down": page, " ": page}
    return steps.get(key, 0)


def _sit(sitting: Sitting, screen: FullScreen) -> None:
    """Until the user quits."""
    desk, size, first = sitting.desk, screen.size(), 0
    layout = laid_out(desk, size)
    keys: list[str] = []
    while True:
        sitting.catch_up()
        if sitting.desk is not desk or screen.size() != size:
            stays = sitting.desk.view is desk.view or isinstance(sitting.desk.view, Contents)
            desk, size, first = sitting.desk, screen.size(), first if stays else 0
            layout = laid_out(desk, size)
        first = layout.scrolled(first)
        screen.draw(frame(layout, first))
        keys = keys or screen.keys()
        key = keys.pop(0) if keys else ""
        if key in ("q", "end of file"):
            return
        if action := _actions(sitting).get(key):
            sitting.request(action)
        elif not key.isascii():
            sitting.request(sitting.other_script)
        elif isinstance(desk.view, Contents) and (step := _step(key, layout)):
            sitting.move_choice(step)
        else:
            first += _step(key, layout)


@options.with_setup(options.JOBS, options.TIER)
@click.command()
@click.argument(
    "target", metavar="[PROBLEM]", required=False, shell_complete=options.complete_problem
)
def learn_command(setup: options.Setup, target: str | None) -> None:
    """Take the course, from where you left off or from PROBLEM.

    It shows a kata and the file to edit, and judges that file each time you save it. The keys for
    hints, explanations and model answers are always on the screen.

    \b
    Examples:
      kata learn
      kata learn n-queens --lang zh
    """
    require_terminal()
    # Set by a shell once, these would hide every later change of size.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    bell = Bell()
    sitting = Sitting(target, current(), setup.workbench, setup.judge_command, bell)
    with closing(sitting), FullScreen(bell) as screen:
        _sit(sitting, screen)
    echo(farewell_lines(sitting.desk))
