"""BuildSpec → Program, through the cache.

The compiler sees a copy of the snapshot, so a save during the build cannot poison the cache. A
build's key covers that copy, the tool and its flags, and the state of every path that the last
such build looked at. A build that may depend on anything else is never used again.

The key covers what the compiler could see, too (sight.py), so that no build is reused where it
would have failed. Most builds succeed with the bare sight, which is the same for every problem and
person, so that is tried first.
"""

import os
import re
import stat
import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kata.build.family import SYSTEM_FOLDERS, Family, Python
from kata.build.gcc import Gcc
from kata.build.java import Java
from kata.build.languages import language_of
from kata.build.ready_made import ready_made, ready_made_object
from kata.build.sight import leaves_entry
from kata.build.tools import CompileError, Tools
from kata.files.cache import Cache, key_of, sha256_of
from kata.files.encoding import read_clean
from kata.files.source_text import without_slash_comments
from kata.problem import MIB, Grader, Problem
from kata.run.program import BuildOptions, BuildSpec, Program, Snapshot
from kata.text.facts import Facts, KataError, Notify, fact, progress, refusal
from kata.text.findings import CompilerWarning

MAX_SOURCE_BYTES = 16 * MIB

_FAMILIES = {"": Family, "gcc": Gcc, "java": Java, "python": Python}
_SYSTEM_HEADERS = (*SYSTEM_FOLDERS, "/usr/local/include")
_NOTES = ".told"  # what the build has to tell the user

_Made = tuple[Family, Path, tuple[tuple[str, object], ...]]  # with its folder and its headers


def snapshot(path: Path) -> Snapshot:
    return Snapshot(path, read_clean(path, MAX_SOURCE_BYTES))


def _state(path: str) -> object:
    try:
        status = os.stat(path)
        # The hundreds of system headers change only by being reinstalled.
        if path.startswith(SYSTEM_FOLDERS) or not stat.S_ISREG(status.st_mode):
            return status.st_size, status.st_ctime_ns
        return sha256_of(path)
    except OSError:
        return None


def _states(paths: Iterable[str]) -> tuple[tuple[str, object], ...]:
    return tuple((path, _state(path)) for path in paths if path)


def _changed_since(path: str, moment: float) -> bool:
    # File times lag the clock by a tick.
    return os.path.exists(path) and os.stat(path).st_ctime > moment - 0.01


def is_current(program: Program) -> bool:
    """Whether its headers are still those that it was built from."""
    return all(_state(path) == state for path, state in program.headers)


def _paths_key(family: Family) -> str:
    """For the paths that the last such build looked at."""
    return key_of(family.key(), family.is_bare)


def _key(family: Family, headers: object, is_confined: bool) -> str:
    return key_of(family.key(), headers, family.sight.encoded(), is_confined)


def _was_in_sight(family: Family, path: str) -> bool:
    """A source can name any path, and what is recorded here may be quoted in a report."""
    return (
        family.is_bare
        or os.path.normpath(path).startswith(_SYSTEM_HEADERS)
        or family.sight.allows(path)
    )


class Builder:
    def __init__(self, cache: Cache, tools: Tools, notify: Notify) -> None:
        self.cache = cache
        self.tools = tools
        self.notify = notify
        # So that two threads do not make the same thing at once.
        self.locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def family(self, spec: BuildSpec, is_bare: bool = False) -> Family:
        language = language_of(spec.source.path, spec.options.language)
        kind = _FAMILIES[language.family]
        return kind(spec, language, self.cache, self.tools, self.locks, is_bare)

    def build(self, spec: BuildSpec) -> Program:
        """Raises CompileError."""
        if spec.options.entry:
            self.tools.sandboxes.require_confinement()
        try:
            bare, whole = self.family(spec, is_bare=True), self.family(spec)
        except KataError:  # as when there is no compiler
            if program := ready_made(spec):
                return program
            raise
        families = [whole] if whole.names_own_files() else [bare, whole]
        with self.locks[whole.key()]:
            found = next(filter(None, map(self._find, families)), None)
            family, folder, headers = found or self._make_with_least_sight(*families)
        said = (folder / _NOTES).read_bytes()
        notes, warnings = msgspec.json.decode(said, type=tuple[Facts, list[CompilerWarning]])
        return replace(
            family.program(folder),
            headers=headers,
            notes=notes,
            warnings=tuple(replace(each, file=str(spec.source.path)) for each in warnings),
        )

    def ready_made(self, executable: Path) -> Program:
        """A checker that came without its source."""
        key = key_of("executable", sha256_of(executable))
        with self.locks[key]:
            if (folder := self.cache.find(key)) is None:
                copy = self.cache.new_folder() / "program"
                copy.write_bytes(executable.read_bytes())
                copy.chmod(0o755)
                folder = self.cache.store(key, copy.parent)
        spec = BuildSpec(Snapshot(executable, b""))
        return Program(
            spec=spec, folder=folder, source_name="program", command=(f"{folder}/program",)
        )

    def object_file(self, spec: BuildSpec) -> Snapshot:
        """For the `linked` of another spec. Its own headers must all be in `spec.headers`."""
        try:
            family = self.family(spec)
        except KataError:
            if made := ready_made_object(spec.source):
                return made
            raise
        key = key_of(family.key(), "object file")
        with self.locks[key]:
            if (entry := self.cache.find(key)) is None:
                folder = self.cache.new_folder()
                for name, text in family.files.items():
                    (folder / name).write_bytes(text)
                family.run_compiler(folder, [family.name], ["-c"])
                entry = self.cache.store(key, folder)
        return Snapshot(spec.source.path.with_suffix(".o"), (entry / "program").read_bytes())

    def _find(self, family: Family) -> _Made | None:
        if (paths := self.cache.recall(_paths_key(family))) is None:
            return None
        headers = _states(paths.split("\0"))
        for is_confined in (True, False):
            folder = self.cache.find(_key(family, headers, is_confined))
            if folder and (is_confined or not self.tools.sandboxes.can_confine()):
                return family, folder, headers
        return None

    def _make_with_least_sight(self, first: Family, second: Family | None = None) -> _Made:
        try:
            return self._make(first)
        except CompileError as error:
            if second is None or not first.may_lack_files(error):
                raise
        return self._make(second)

    def _make(self, family: Family) -> _Made:
        self.notify(progress("compiling {name}", name=family.spec.source.path.name))
        folder, started = self.cache.new_folder(), time.time()
        for name, text in family.files.items():
            (folder / name).write_bytes(text)
        built = family.compile(folder)
        (folder / _NOTES).write_bytes(msgspec.json.encode((built.notes, built.warnings)))
        paths = built.read + built.sought
        headers = _states(path for path in paths if _was_in_sight(family, path))
        vanished = any(state is None for _, state in headers[: len(built.read)])
        raced = vanished or any(_changed_since(path, started) for path, _ in headers)
        if raced or not built.is_repeatable:
            return family, self.cache.store(key_of(os.urandom(16)), folder), headers
        key = _key(family, headers, self.tools.sandboxes.can_confine())
        self.cache.remember(_paths_key(family), "\0".join(path for path, _ in headers))
        return family, self.cache.store(key, folder), headers


def _has_main(source: Path) -> bool:
    return bool(re.search(rb"\bmain\s*\(", without_slash_comments(snapshot(source).text)))


def grader_for_reference(problem: Problem, source: Path) -> Grader | None:
    """None if the reference is a whole program, which does the grader's work itself."""
    grader = problem.grader
    if grader is None or language_of(source, None).family != "gcc":
        return None
    return None if _has_main(source) and any(map(_has_main, grader.sources)) else grader


def solution_spec(source: Path, options: BuildOptions, grader: Grader | None) -> BuildSpec:
    """A package may have a grader for each language, and the solution's own is linked."""
    if options.entry and leaves_entry(source, options.entry):
        leak = fact(
            "link_out_of_entry", "{path} is a link to a file outside its entry.", path=source
        )
        raise CompileError((), (leak,))
    main = snapshot(source)
    language = language_of(source, options.language)
    if grader is None or (grader.optional and (language.family != "gcc" or _has_main(source))):
        return BuildSpec(main, options)
    linked = [path for path in grader.sources if path.suffix.lower() in language.extensions]
    if grader.sources and not (linked and language.family == "gcc"):
        raise refusal(
            "grader_language",
            "{path} cannot be linked with the grader {grader}: both must be C++, or both C",
            path=source,
            grader=grader.sources[0].name,
        )
    return BuildSpec(
        main,
        replace(options, include_folders=options.include_folders + grader.include_folders),
        tuple(map(snapshot, linked)),
        tuple(Snapshot(Path(name), snapshot(path).text) for name, path in grader.headers),
    )
