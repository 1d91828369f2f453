"""Finds a language's compiler or interpreter, and runs it in the sandbox."""

import os
import re
import shutil
import stat
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from kata.build import sanitizers
from kata.build.languages import Language, command_for
from kata.files.cache import Cache, key_of
from kata.files.encoding import to_text
from kata.problem import MIB, Limits
from kata.run.files import in_memory, sealed
from kata.run.policy import Policy
from kata.run.program import Program
from kata.run.runner import Run
from kata.run.sandboxes import Sandboxes
from kata.text.facts import (
    Fact,
    Facts,
    KataError,
    fact,
    refusal,
    verbatim,
)
from kata.text.findings import Quote
from kata.text.safe import decode, excerpt


class CompileError(Exception):
    def __init__(self, output: Sequence[str], causes: Facts = (), raw: bytes = b"") -> None:
        self.output = output  # the compiler's own lines, safe to print
        self.raw = raw  # as the compiler printed them
        errors = (line.partition("error: ")[2] for line in output)
        said = Quote("compile_error", "It does not compile{first:after}", tuple(output))
        self.findings = (*causes, said.given(first=next(filter(None, errors), "")))


LIMITS = Limits(seconds=60, memory_mib=2048, output_mib=8)

_PASSED = {
    "cpu": fact(
        "compiler_cpu",
        "The compiler passed its limit of {seconds:g} s of CPU time.",
        seconds=LIMITS.seconds,
    ),
    "wall": fact("compiler_wall", "The compiler passed its limit of wall time."),
    "memory": fact(
        "compiler_memory",
        "The compiler passed its limit of {mib:g} MiB of memory.",
        mib=LIMITS.memory_mib,
    ),
    "output": fact(
        "compiler_output",
        "The compiler passed its limit of {mib:g} MiB of messages.",
        mib=LIMITS.output_mib or 0,
    ),
    "tasks": fact("compiler_tasks", "The compiler passed its limit of processes."),
}
_DISK_FULL = re.compile(rb"(?i): (no space left on device|disk quota exceeded)")
_ROOM_TO_BUILD_BYTES = 256 * MIB

# Lists of folders, and all that a compiler gets of the user's environment besides PATH.
SEARCH_VARIABLES = ("CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH")
TOOL_VARIABLES = ("LD_LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX")

Explain = Callable[[str], tuple[str, Facts]]
Values = Mapping[str, str | Sequence[str]]


class Tool(Struct, frozen=True):
    command: tuple[str, ...]
    version: str
    identity: str  # changes whenever the tool does

    @property
    def values(self) -> Values:
        return {"tool": self.command, "home": str(Path(self.command[0]).resolve().parent.parent)}


def expand(template: Sequence[str], values: Values) -> list[str]:
    """Fills in `{name}`. A word that is nothing but the name of a list becomes that list."""
    words: list[str] = []
    for word in template:
        value = values.get(word[1:-1], "") if word[:1] + word[-1:] == "{}" else ""
        if isinstance(value, str):
            words.append(re.sub(r"\{(\w+)\}", lambda name: str(values.get(name[1], name[0])), word))
        else:
            words.extend(value)
    return words


def is_system_gcc(command: tuple[str, ...]) -> bool:
    return bool(re.fullmatch(r"/usr/bin/[\w-]*g(cc|\+\+)(-\d+)?", os.path.realpath(command[0])))


def main_cause(error: CompileError) -> Fact:
    """For a program that is not the user's solution, one line is enough."""
    line = next(
        (line for line in error.output if "error" in line.lower()), "".join(error.output[:1])
    )
    if re.search(r"testlib\.h'?:? (No such file|file not found)", line):
        return fact(
            "testlib_missing",
            "testlib.h is missing; put it beside that file, or pass --include FOLDER. A copy in "
            "~/.config/kata/include/ serves every problem",
        )
    return verbatim(line) if line else error.findings[0]


def _broken(command: Sequence[str], cause: Fact) -> KataError:
    return refusal("tool_broken", "{tool} does not work: {cause}", tool=command[0], cause=cause)


def _has_room(cache: Cache) -> bool:
    """Found by trying, since a quota does not show in the free space."""
    path = cache.new_path()
    try:
        with path.open("wb") as file:
            path.unlink()
            os.posix_fallocate(file.fileno(), 0, _ROOM_TO_BUILD_BYTES)
    except OSError:
        return False
    return True


def _readable(line: bytes) -> str:
    """An indented line is the user's source, quoted in its own encoding."""
    return to_text(line) if line.startswith(b" ") else decode(line)


def _as_it_is(errors: str) -> tuple[str, Facts]:
    return errors, ()


def folders_in(variables: Sequence[str]) -> list[str]:
    return [path for name in variables for path in os.environ.get(name, "").split(":") if path]


def _take_over(folder: Path) -> None:
    """A confined tool cannot set modes, and what it leaves must lead the judge nowhere else."""
    for path in folder.iterdir():
        mode = path.lstat().st_mode
        if stat.S_ISDIR(mode):
            path.chmod(0o755)
            _take_over(path)
        elif stat.S_ISREG(mode):
            path.chmod(0o644)
            with path.open("rb") as file:
                if file.read(4).startswith((b"\x7fELF", b"#!")):
                    path.chmod(0o755)
        else:
            path.unlink()


class Tools:
    def __init__(self, cache: Cache, sandboxes: Sandboxes) -> None:
        self._cache = cache
        self.sandboxes = sandboxes
        self._found: dict[Language, Tool] = {}
        self.without_sanitizers: set[Tool] = set()

    @property
    def notes(self) -> Facts:
        return (sanitizers.MISSING,) if self.without_sanitizers else ()

    def find(self, language: Language) -> Tool:
        if language not in self._found:
            command = command_for(language)
            if language.resolve:
                command = (self._resolved(language.resolve, command),)
            status = os.stat(command[0])
            key = key_of(command, language.version, status.st_size, status.st_mtime_ns)
            # Only a wrapper's version can change while its own file stays the same.
            lasts = bool(language.resolve) or is_system_gcc(command)
            version = self._cache.recall(key) if lasts else None
            if version is None:
                version = self.ask(language.version, command)[0]
                if lasts:
                    self._cache.remember(key, version)
            self._found[language] = Tool(command, version, key_of(key, version))
        return self._found[language]

    def _resolved(self, question: Sequence[str], command: tuple[str, ...]) -> str:
        """Shims may print warnings first."""
        path = self.ask(question, command)[-1]
        if not (os.path.isabs(path) and shutil.which(path)):
            said = verbatim(path) if path else fact("no_output_from_tool", "it prints nothing")
            raise _broken(command, said)
        return os.path.realpath(path)

    def ask(self, question: Sequence[str], command: tuple[str, ...]) -> list[str]:
        """No source is involved, and a version manager needs the user's folder and settings."""
        try:
            answer = self._run(expand(question, {"tool": command}), Path.cwd(), os.environ, None)
        except CompileError as error:
            raise _broken(command, main_cause(error)) from error
        return os.fsdecode(answer).strip().split("\n")

    def run(
        self,
        command: Sequence[str],
        sight: Policy,
        folder: Path,
        home: Path | None = None,
        explain: Explain = _as_it_is,
        reads: Sequence[Path] = (),
        writes: Sequence[Path] = (),
    ) -> bytes:
        """Runs in `home`, or else in `folder`, which it may write in and which is then made safe.

        Returns what the tool printed, or raises that, explained, as a CompileError.
        """
        temporary = self._cache.new_folder()
        passed = (*SEARCH_VARIABLES, *TOOL_VARIABLES)
        environment = {name: os.environ[name] for name in passed if name in os.environ} | {
            "PATH": ":".join(filter(sight.allows, filter(os.path.isabs, os.get_exec_path()))),
            "HOME": str(temporary),
            "TMPDIR": str(temporary),
            "CCACHE_DISABLE": "1",
        }
        policy = sight.encoded(
            readable=reads, writable=(folder, temporary, *writes), passed=[home or folder]
        )
        printed = self._run(command, home or folder, environment, policy, explain)
        _take_over(folder)
        return printed

    def _run(
        self,
        command: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        policy: bytes | None,
        explain: Explain = _as_it_is,
    ) -> bytes:
        # Messages in English, since a full disk must be told from a fault in the source.
        environment = {**environment, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}
        program = Program(
            folder=folder,
            command=(shutil.which(command[0]) or command[0], *command[1:]),
            environment=tuple(f"{name}={value}" for name, value in environment.items()),
        )
        with (
            self.sandboxes.for_tool(program, policy) as runner,
            sealed(()) as empty,
            in_memory() as log,
        ):
            execution = runner.run(
                Run(
                    limits=LIMITS,
                    stdin=empty.fileno(),
                    sink=log.fileno(),
                    stderr_joins_stdout=True,
                    folder=folder,
                    stack_mib=64,
                    file_bytes=1024 * MIB,
                    tasks=4096,
                )
            )
            printed = os.pread(log.fileno(), MIB, 0)
        if execution.ended_well:
            return printed
        # A source can make the compiler say anything.
        if self._cache.is_full() or (_DISK_FULL.search(printed) and not _has_room(self._cache)):
            raise refusal("disk_full", "{path}: no space left on the disk", path=self._cache.root)
        errors, causes = explain("\n".join(map(_readable, printed[: 1 << 16].split(b"\n"))))
        lines = excerpt(errors.encode(errors="surrogateescape"), most_lines=40, width=400)
        if execution.stopped_for:
            causes = (_PASSED[execution.stopped_for], *causes)
        if not (causes or lines):
            causes = (fact("compiler_silent", "The compiler failed without a message."),)
        raise CompileError(lines, causes, printed)
