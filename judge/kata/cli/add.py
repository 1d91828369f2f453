"""`kata add`."""

import sys
from collections.abc import Sequence
from gettext import gettext
from pathlib import Path

import click

from kata.formats import own_tests
from kata.judge import options
from kata.judge.target import split_arguments
from kata.problem import Case
from kata.terminal.screen import echo
from kata.terminal.styling import bold, written_lines
from kata.text.language import _
from kata.text.shell import command_line, program_name


def input_prompt() -> str:
    return bold(_("Paste the input, then press Enter and Ctrl-D."))


def answer_prompt() -> str:
    return bold(_("Paste the answer in the same way, or just press Ctrl-D if you have none."))


def added_lines(case: Case, target: str, source: Path, program: str) -> list[str]:
    command = command_line([program, "judge"], target, [source])
    return [*written_lines(case.input, case.answer), _("Next: {}").format(command)]


def _content(path: Path) -> bytes | Path:
    """A file is copied without being held in memory. A pipe can be read only once."""
    return path if path.is_file() else path.read_bytes()


def _pasted(prompt: str) -> bytes:
    echo([prompt] if sys.stdin.isatty() else [], err=True)
    text = sys.stdin.buffer.read()
    return text + b"\n" if text and not text.endswith(b"\n") else text


@click.command()
@options.words("[TARGET]")
@click.argument("source", type=options.EXISTING_FILE)
@click.option("--input", "test", type=options.EXISTING_FILE, help="Take the input from this file.")
@click.option("--answer", type=options.EXISTING_FILE, help="Take the answer from this file.")
def add_command(words: Sequence[str], source: Path, test: Path | None, answer: Path | None) -> None:
    """Add a test of your own to SOURCE. Paste the input and then the answer, or name their files.

    The test is kept as plain files in the folder SOURCE.tests, and runs whenever SOURCE is judged.
    With no answer, judging shows the output. Nothing is ever overwritten.

    \b
    Examples:
      kata add A.cpp
      kata add A.cpp --input big.in --answer big.out
    """
    target, others = split_arguments(words)
    if others:
        raise click.UsageError(gettext("add takes one source file"))
    given = _content(test) if test else _pasted(input_prompt())
    expected = _content(answer) if answer else None
    if not (test or answer) and sys.stdin.isatty():
        pasted = _pasted(answer_prompt())
        expected = pasted if pasted.strip() else None
    echo(added_lines(own_tests.add(source, given, expected), target or "", source, program_name()))
