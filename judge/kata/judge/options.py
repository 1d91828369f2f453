"""The options that several commands share, gathered into one `Setup`."""

import codecs
import functools
import math
import os
import re
import shlex
from collections.abc import Callable, Sequence
from gettext import gettext
from pathlib import Path
from typing import Any, TypeVar, get_args

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem
from msgspec import Struct

from kata.formats import catalogue, programs, stated
from kata.formats.programs import checker_from
from kata.judge.workbench import Workbench
from kata.problem import MAX_MIB, MAX_SECONDS, Batch, Interactive, MemoryCount, Mode
from kata.problem.overrides import Overrides
from kata.run.program import TIERS, BuildOptions, Tier
from kata.text.facts import Notify
from kata.text.shell import program_name

_Function = TypeVar("_Function", bound=Callable[..., object])

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class _ReportFile(click.Path):
    """Checked before the work starts. `--html mine.cpp`, with a name forgotten, loses nothing."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(os.fsdecode(super().convert(value, param, ctx)))
        if not path.parent.is_dir():
            self.fail(gettext("there is no folder {}.").format(path.parent), param, ctx)
        taken = ctx.meta.setdefault("kata.reports", set()) if ctx else set()
        if path.resolve() in taken and (path.is_file() or not path.exists()):
            self.fail(gettext("{} is named for another report too.").format(path), param, ctx)
        taken.add(path.resolve())
        if path.is_file():
            with path.open("rb") as file:
                is_markup = file.read(1) in (b"", b"<")
            if not is_markup and path.suffix.lower() not in (".html", ".xml", ".svg", ".csv"):
                self.fail(
                    gettext("{} is not a report, so it is not overwritten.").format(path),
                    param,
                    ctx,
                )
        return path


REPORT_FILE = _ReportFile(dir_okay=False, writable=True)

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON document instead.")
html_file = click.option("--html", type=REPORT_FILE, help="Also write a web page.")


class Amount(click.FloatRange):
    """FloatRange lets "nan" through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        return (
            self.fail(gettext("nan is not a number."), param, ctx) if math.isnan(number) else number
        )


def _codec(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        "a".encode(name or "ascii")  # some codecs, such as hex, are not for text
        return name and codecs.lookup(name).name
    except (LookupError, ValueError):
        raise click.BadParameter(gettext("there is no encoding {}.").format(name)) from None


def _option(*names: str, **settings: Any) -> click.Option:
    return click.Option(names, **settings)


_MIB = Amount(0.001, MAX_MIB)

LIMITS = (
    _option("--time-limit", type=Amount(0.001, MAX_SECONDS), metavar="SECONDS", help="CPU time."),
    _option("--memory-limit", type=Amount(1, MAX_MIB), metavar="MIB", help="Memory and stack."),
    _option(
        "--memory-counts",
        type=click.Choice(get_args(MemoryCount)),
        help="Count global arrays in full, or only the part that is used.",
    ),
    _option("--output-limit", type=_MIB, metavar="MIB", help="Output."),
)
RULES = (
    _option("--compare", type=click.Choice(get_args(Mode)), help="How output must match."),
    _option("--float-tolerance", type=Amount(0, 1e9), metavar="E", help="Absolute or relative."),
    _option("--ignore-case", is_flag=True, help="Accept Yes for YES."),
    _option("--checker", type=EXISTING_FILE, help="A testlib or ICPC checker's source."),
    _option("--interactor", type=EXISTING_FILE, help="A testlib or ICPC interactor's source."),
    _option(
        "--file-io",
        metavar="NAME|IN,OUT",
        help="The solution uses NAME.in and NAME.out, or the files IN and OUT.",
    ),
    _option(
        "--encoding",
        metavar="NAME",
        callback=_codec,
        help="Convert tests in this encoding, such as gbk, to the source's.",
    ),
)
BUILD = (
    _option("--language", metavar="NAME", help="Such as cpp or pypy; by default, by extension."),
    _option("--std", metavar="STANDARD", help="Such as c++17; by default gnu++20 for C++."),
    _option("--flags", metavar="FLAGS", multiple=True, help="More compiler flags."),
    _option(
        "-I",
        "--include",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        multiple=True,
        help="A folder of headers, such as testlib.h.",
    ),
    _option("--sanitize", is_flag=True, help="Run with ASan and UBSan."),
)
GRADER = (
    _option("--grader", type=EXISTING_FILE, help="A C or C++ source to link with the solution."),
)
TIER = (
    _option("--tier", type=click.Choice(TIERS), envvar="KATA_TIER", help="Force this confinement."),
)
JOBS = (_option("-j", "--jobs", type=click.IntRange(1, 256), metavar="N", help="Runs at once."),)
JUDGING = (*LIMITS, *RULES, *BUILD, *GRADER, *JOBS, *TIER)
# Sanitizers would spoil a time or a trace.
UNSANITIZED_BUILD = tuple(option for option in BUILD if option.name != "sanitize")


class Setup(Struct, frozen=True):
    overrides: Overrides
    build: BuildOptions
    jobs: int | None
    tier: Tier | None
    judge_command: tuple[str, ...]  # `kata judge` with the same flags

    def workbench(self, notify: Notify = lambda _: None) -> Workbench:
        return Workbench(self.build, self.jobs, self.tier, notify)


def _named_files(text: str) -> Batch:
    """Of IN,OUT one may be left empty, for the standard stream."""
    names = [name.strip() for name in re.split("[,，]", text)]
    if len(names) > 2 or not any(names):
        raise click.UsageError(
            gettext("--file-io takes NAME, or two files as in input.txt,output.txt")
        )
    names = names if len(names) == 2 else [f"{text}.in", f"{text}.out"]
    return stated.batch(Path("--file-io"), *names)


def _overrides(given: dict[str, Any]) -> Overrides:
    checker, interactor, name = given.get("checker"), given.get("interactor"), given.get("file_io")
    mode, tolerance = given.get("compare"), given.get("float_tolerance")
    if checker and (mode or tolerance is not None):
        raise click.UsageError(gettext("--checker cannot go with --compare or --float-tolerance"))
    if mode == "exact" and tolerance is not None:
        raise click.UsageError(gettext("--float-tolerance cannot go with --compare exact"))
    task: Batch | Interactive | None = interactor and Interactive(checker_from(interactor))
    if name and not task:
        task = _named_files(name)
    return Overrides(
        seconds=given.get("time_limit"),
        memory_mib=given.get("memory_limit"),
        memory_counts=given.get("memory_counts"),
        output_mib=given.get("output_limit"),
        mode=mode,
        float_tolerance=tolerance,
        checker=checker and checker_from(checker),
        task=task,
        grader=programs.grader_of(given["grader"]) if given.get("grader") else None,
        ignore_case=given.get("ignore_case", False),
        encoding=given.get("encoding"),
    )


def _build_options(given: dict[str, Any]) -> BuildOptions:
    try:
        flags = [flag for text in given.get("flags", ()) for flag in shlex.split(text)]
    except ValueError as error:
        raise click.UsageError(f"--flags: {gettext(str(error))}") from error
    return BuildOptions(
        language=given.get("language"),
        standard=given.get("std"),
        flags=tuple(flags),
        include_folders=given.get("include", ()),
        profile="sanitize" if given.get("sanitize") else "plain",
    )


def _as_typed(options: Sequence[click.Option], given: dict[str, Any]) -> list[str]:
    context = click.get_current_context()
    words = []
    for option in options:
        name = str(option.name)
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE and name != "jobs":
            for value in given[name] if option.multiple else [given[name]]:
                text = f"{value:.12g}" if isinstance(value, float) else str(value)
                words += [option.opts[-1]] if option.is_flag else [option.opts[-1], text]
    return words


def with_setup(*groups: Sequence[click.Option]) -> Callable[[click.Command], click.Command]:
    """Adds these options to a command, whose function gets them as `setup`."""
    options = [option for group in groups for option in group]

    def decorate(command: click.Command) -> click.Command:
        function = command.callback
        assert function is not None

        @functools.wraps(function)
        def with_values(**values: Any) -> Any:
            given = {str(option.name): values.pop(str(option.name)) for option in options}
            setup = Setup(
                _overrides(given),
                _build_options(given),
                given.get("jobs"),
                given.get("tier"),
                (program_name(), "judge", *_as_typed(options, given)),
            )
            return function(setup=setup, **values)

        command.params.extend(options)
        command.callback = with_values
        return command

    return decorate


def complete_problem(_: click.Context, __: click.Parameter, start: str) -> list[CompletionItem]:
    return [CompletionItem(name) for name in catalogue.kata_folders() if name.startswith(start)]


def complete_target(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """A problem's id as the first word, if one fits; a path otherwise."""
    is_first = not ctx.params.get(str(param.name))
    ids = complete_problem(ctx, param, start) if is_first else []
    return ids or [CompletionItem(start, type="file")]


def words(metavar: str, required: bool = False) -> Callable[[_Function], _Function]:
    """The argument that holds a target and sources, which `split_arguments` tells apart."""
    return click.argument(
        "words", nargs=-1, required=required, metavar=metavar, shell_complete=complete_target
    )
