"""`kata generate`, `verify` and `export`."""

from pathlib import Path

import click

from kata.authoring.export import export
from kata.authoring.generate import generate
from kata.authoring.report import closing_lines, export_lines, generation_lines, verification_lines
from kata.authoring.verify import verify
from kata.judge import options
from kata.judge.target import open_kata
from kata.terminal.screen import Screen
from kata.terminal.streams import exit_code
from kata.text.shell import program_name


@options.with_setup(options.JOBS, options.TIER)
@click.command()
@click.argument("problem", shell_complete=options.complete_problem)
@click.option("--force", is_flag=True, help="Replace files and hashes that come out differently.")
def generate_command(setup: options.Setup, problem: str, force: bool) -> int:
    """Write PROBLEM's tests: the inputs listed under [cases], and the answer to every input.

    A file over 512,000 bytes is pinned in SHA256SUMS instead. An input that is not listed was
    written by hand, and is never changed.

    \b
    Examples:
      kata generate subsets
      kata generate problems/subsets --force
    """
    with Screen() as screen, setup.workbench(screen.notify) as bench:
        outcome = generate(bench, open_kata(problem), force)
        screen.announce(bench.notes)
        screen.print(generation_lines(outcome, program_name(), problem))
    return exit_code(error=outcome.refused)


@options.with_setup(options.JOBS, options.TIER)
@click.command()
@click.argument("target", required=False, shell_complete=options.complete_target)
def verify_command(setup: options.Setup, target: str | None) -> int:
    """Check the problem TARGET, or else the whole catalogue, as its author should.

    The inputs must be valid, and every generated file must come out the same again. Each
    solution must meet its expectations with a 3x margin to the time limit, and the starter must
    compile and fail. No file may be an orphan or too large to store. Exits 0 if all is well, 1 if
    a program does not behave as stated, and 2 on bad usage or bad data.

    \b
    Examples:
      kata verify
      kata verify n-queens
      kata verify ~/class/problems/subsets
    """
    entries = []
    with Screen() as screen, setup.workbench(screen.notify) as bench:
        for entry in verify(bench, target):
            screen.print(verification_lines(entry))
            entries.append(entry)
        screen.announce(bench.notes)
        screen.print(closing_lines(entries))
    return exit_code(
        failed=any(entry.has("missed") for entry in entries),
        error=any(entry.has("broken") for entry in entries),
    )


@options.with_setup(options.TIER)
@click.command()
@click.argument("problem", shell_complete=options.complete_problem)
@click.argument("out", metavar="OUT.zip", type=click.Path(dir_okay=False, path_type=Path))
def export_command(setup: options.Setup, problem: str, out: Path) -> None:
    """Write PROBLEM as an ICPC package, for DOMjudge or Kattis.

    Bonus groups are left out. OUT.zip is replaced only if it is an earlier export, unchanged.

    \b
    Example:
      kata export n-queens nqueens.zip
    """
    with Screen() as screen, setup.workbench(screen.notify) as bench:
        package = export(bench, open_kata(problem), out)
        screen.announce(bench.notes)
        screen.print(export_lines(package, out, program_name()))
