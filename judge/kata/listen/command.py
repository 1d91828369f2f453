"""`kata listen`, and what it prints."""

from collections.abc import Iterator
from pathlib import Path

import click

from kata.listen import starters
from kata.listen.folders import Saved
from kata.listen.server import PORTS, Arrival, Received, open_server
from kata.terminal.screen import echo
from kata.terminal.styling import (
    SCREEN_WIDTH,
    advice_lines,
    bold,
    flowed,
    labelled,
    remark_lines,
    short_path,
)
from kata.text.language import _
from kata.text.safe import clip, visible
from kata.text.shell import command_line, path_argument, program_name
from kata.text.wording import count, say


def _opening_lines(folder: Path, port: int) -> Iterator[str]:
    yield bold(_("Listening on {}").format(f"127.0.0.1:{port}"))
    if port not in PORTS:
        yield from remark_lines(
            _("add {} to the custom ports in the extension's options").format(port)
        )
    yield _("Problems are saved in {}").format(visible(folder.absolute()))
    if template := starters.template():
        yield _("Each starts from {}").format(short_path(template))
    else:
        where = short_path(starters.template_folder() / "template.cpp")
        yield _("For your own template, write {} (or .py, and so on).").format(where)
    watch = command_line([program_name(), "watch"], "", [folder])
    yield _("To judge each as you save it, run in another terminal: {}").format(visible(watch))
    yield _("Open a problem or a contest, and click Competitive Companion. Ctrl-C stops.")


def _facts(saved: Saved) -> Iterator[str]:
    settings = saved.settings
    yield "  " + (_("interactive") if settings.interactive else count(saved.samples, "sample"))
    yield f"{settings.time_limit:g} s" if settings.time_limit else _("no time limit given")
    yield f"{settings.memory_limit:g} MiB" if settings.memory_limit else _("no memory limit given")
    yield from [_("reads {}").format(settings.input_file)] if settings.input_file else []
    yield from [_("writes {}").format(settings.output_file)] if settings.output_file else []


def _received_lines(event: Received) -> Iterator[str]:
    saved = event.saved
    tally = f"[{event.number}/{event.total}] " if event.total > 1 else ""
    yield from ("", bold(clip(tally + saved.settings.title, SCREEN_WIDTH)))
    if not saved.source:
        yield "  " + _("Saved before, and left as it is.")
        yield labelled(_("folder"), visible(path_argument(saved.folder)))
        return
    yield from flowed(_facts(saved))
    yield labelled(_("solution"), visible(path_argument(saved.source)))
    if saved.settings.interactive:
        advice = _(
            "To judge it, fit interactor.cpp to the problem, and write a hidden input in test/1.in."
        )
        yield from advice_lines(advice)
    elif not saved.samples:
        advice = _("To judge it, add test/sample-1.in and test/sample-1.out.")
        yield from advice_lines(advice)


def _print(event: Arrival) -> None:
    if isinstance(event, Received):
        echo(_received_lines(event))
    else:
        echo(remark_lines(_("refused {}").format(say(event))))


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORTS[0],
    metavar="N",
    help=f"By default {PORTS[0]}; 0 picks a free one.",
)
def listen_command(folder: Path, port: int) -> None:
    """Receive problems and contests from the Competitive Companion browser extension.

    Each problem becomes a folder, here or in FOLDER, with its samples, its limits and a copy
    of your template, if kata's config folder has one. `kata watch FOLDER` then judges whichever
    you save. Nothing is ever overwritten.

    \b
    Examples:
      kata listen
      kata listen contests --port 27121
    """
    server = open_server(folder, port, _print)
    echo(_opening_lines(folder, server.server_port))
    server.serve_until_interrupted()
