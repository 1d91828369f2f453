"""`kata doctor`: tries what this machine offers, and says what mends the rest."""

import os
import platform
import re
import shutil
from contextlib import suppress
from pathlib import Path

import click
from msgspec import Struct

from kata import __version__
from kata.build.languages import Language, languages
from kata.build.tools import LIMITS, CompileError, main_cause
from kata.judge import options
from kata.judge.workbench import Workbench
from kata.run.files import in_memory, sealed
from kata.run.program import BuildSpec, Program, Snapshot
from kata.run.runner import Run
from kata.terminal.screen import echo
from kata.terminal.styling import banner, dim, heading_lines, note_lines, table
from kata.text.facts import Fact, KataError, fact, verbatim
from kata.text.language import _, later
from kata.text.safe import clip, visible
from kata.text.shell import program_name, quoted
from kata.text.wording import say, size

_EMPTY_PROGRAMS = {"cpp": "empty.cpp", "c": "empty.c"}
# Settings that deny user namespaces: the value that does so, and one that does not.
_DENIALS = {
    "kernel.apparmor_restrict_unprivileged_userns": ("1", "0"),
    "kernel.unprivileged_userns_clone": ("0", "1"),
    "user.max_user_namespaces": ("0", "15000"),
}
_SANITIZER_PACKAGES = {7: "libasan4 libubsan0", 8: "libasan5 libubsan1", 10: "libasan6 libubsan1"}
_SANITIZER_PACKAGES |= {12: "libasan8 libubsan1"}  # by the first g++ that uses them


class Probe(Struct, frozen=True):
    name: str
    works: bool
    detail: Fact
    mend: str = ""  # a command


def sandbox_mend(settings: Path = Path("/proc/sys")) -> str:
    def value(name: str) -> str:
        with suppress(OSError):
            return (settings / name.replace(".", "/")).read_text().strip()
        return ""

    if value("kernel.osrelease").endswith("-Microsoft"):  # WSL 1, which has no Linux kernel
        return f"wsl.exe --set-version {os.environ.get('WSL_DISTRO_NAME', 'Ubuntu')} 2"
    changes = [f"{name}={good}" for name, (bad, good) in _DENIALS.items() if value(name) == bad]
    return " ".join(["sudo sysctl", *changes]) if changes else ""


def sanitizers_mend(version: str) -> str:
    """`version` is the first line of the compiler's."""
    number = re.search(r"(?:version|\)) (\d+)\.", version)
    if not number or not re.search("Debian|Ubuntu", version):
        return "sudo dnf install libasan libubsan" if "Red Hat" in version else ""
    if "clang" in version:
        return f"sudo apt install libclang-rt-{number[1]}-dev"
    known = [names for first, names in _SANITIZER_PACKAGES.items() if first <= int(number[1])]
    return f"sudo apt install --reinstall {known[-1]}" if known else ""


def _try_sandbox(bench: Workbench) -> Probe:
    with bench.sandboxes.confined(Program(folder=bench.cache.new_folder(), command=())):
        tier = bench.sandboxes.tier
    cause = bench.sandboxes.refusals.get("namespaces")
    detail = fact("tier_in_use", "{tier} tier{cause:after}", tier=tier, cause=cause or "")
    is_denied = cause and tier == "limits"
    return Probe(later("Sandbox"), tier != "limits", detail, sandbox_mend() if is_denied else "")


def _empty_program(key: str) -> BuildSpec:
    return BuildSpec(Snapshot(Path(_EMPTY_PROGRAMS[key]), b"int main(void) { return 0; }\n"))


def _runs(bench: Workbench, spec: BuildSpec) -> bool:
    """Raises CompileError."""
    program = bench.builder.build(spec)
    with bench.sandboxes.confined(program) as runner, sealed(()) as empty, in_memory() as sink:
        return runner.run(Run(limits=LIMITS, stdin=empty.fileno(), sink=sink.fileno())).ended_well


def _try_language(bench: Workbench, key: str, language: Language) -> Probe:
    try:
        version = bench.builder.tools.find(language).version
        if key in _EMPTY_PROGRAMS and not _runs(bench, _empty_program(key)):
            return Probe(language.name, False, fact("cannot_run", "its programs do not run"))
    except CompileError as error:
        return Probe(language.name, False, main_cause(error))
    except KataError as error:
        if error.fact.kind == "tool_installable":
            return Probe(language.name, False, verbatim(""), language.install)
        return Probe(language.name, False, error.fact)
    return Probe(language.name, True, verbatim(clip(version, 56)))


def _try_sanitizers(bench: Workbench, key: str) -> Probe:
    name, detail = later("Sanitizers"), fact("crash_lines", "to trace a crash to its line")
    with suppress(CompileError, KataError):
        if _runs(bench, _empty_program(key).with_profile("sanitize")):
            return Probe(name, True, detail)
        return Probe(name, False, detail)
    return Probe(
        name, False, detail, sanitizers_mend(bench.builder.tools.find(languages()[key]).version)
    )


def _try_gdb() -> Probe:
    found = bool(shutil.which("gdb"))
    detail = fact("gdb_use", "for --gdb")
    return Probe("gdb", found, detail, "" if found else "sudo apt install gdb")


def _try_command() -> Probe:
    name, detail = later("Command"), fact("on_path", "to call kata by its name alone")
    if program_name() == "kata":
        return Probe(name, True, detail)
    folder = os.path.dirname(os.path.abspath(program_name()))
    return Probe(name, False, detail, f'export PATH={quoted(folder)}:"$PATH"')


def examine(bench: Workbench) -> list[Probe]:
    sandbox = _try_sandbox(bench)
    tried = {key: _try_language(bench, key, each) for key, each in languages().items()}
    native = [key for key in _EMPTY_PROGRAMS if tried[key].works]
    extras = [_try_sanitizers(bench, native[0]), _try_gdb()] if native else []
    return [sandbox, *tried.values(), *extras, _try_command()]


def _row(probe: Probe) -> list[str]:
    mark = banner(_("yes"), good=True) if probe.works else dim(_("no"))
    detail, mend = say(probe.detail), probe.mend and _("run: {}").format(visible(probe.mend))
    return [visible(_(probe.name)), mark, _("; ").join(filter(None, (detail, mend)))]


def checkup_lines(bench: Workbench) -> list[str]:
    system = [f"Linux {os.uname().release}", " ".join(platform.libc_ver())]
    rows = list(map(_row, examine(bench)))
    used = size(sum(size for _when, size, _path in bench.cache.contents()) / 1024)
    bound = size(bench.cache.bound_bytes / 1024)
    return [
        *heading_lines(f"kata {__version__}", system),
        *table(rows),
        dim(_("Cache: {}, {} of {}").format(visible(bench.cache.root), used, bound)),
        *note_lines(bench.notes),
    ]


@options.with_setup(options.TIER)
@click.command()
def doctor_command(setup: options.Setup) -> None:
    """Show what works on this machine, and the command that mends what does not.

    \b
    Example:
      kata doctor
    """
    with setup.workbench() as bench:
        echo(checkup_lines(bench))
