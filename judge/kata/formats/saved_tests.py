"""The tests that `kata stress` saved, in the user's data folder.

Later releases must open this layout, which docs/stress.md describes:

    regressions/katas/<id>/            for a bundled problem
    regressions/paths/<name>-<hash>/   for any other target, or for a source file that has none
        NAME.in  NAME.out              the test
        NAME.json                      where it came from, and the hashes of the other two
"""

import fcntl
import hashlib
import itertools
import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote_to_bytes

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kata.files.atomic import publish
from kata.files.cache import sha256_of
from kata.files.encoding import no_such_file, read_clean
from kata.files.folder import user_folder
from kata.formats.catalogue import bundled_folder, hides_bundled
from kata.formats.programs import checker_from
from kata.problem import (
    REGRESSIONS,
    Batch,
    Case,
    Comparison,
    FileIO,
    Group,
    Interactive,
    Limits,
    Problem,
    numbered,
)
from kata.problem.katas import Kata
from kata.run.files import open_test
from kata.text.facts import Fact, KataError, fact, fact_of, refusal


class Rules(Struct, frozen=True, omit_defaults=True):
    """What the command line changed. Without it, a saved test could fail a right program."""

    limits: Limits | None = None
    comparison: Comparison | None = None
    checker: tuple[str, str] | None = None  # its path as a file: URI, and the protocol first tried
    files: FileIO | None = None
    interactive: bool = False  # the input is for an interactor


class Likeness(Struct, frozen=True):
    """What a source with no target was like, so that another problem's can be told from it."""

    sha256: str
    phrases: tuple[int, ...]  # a sample of the hashes of its runs of tokens
    passed: tuple[tuple[bytes, bytes], ...]  # small inputs that it got right, with their answers


class SavedTest(Struct, frozen=True):
    input: Path
    same_answer: bool  # False if the input was there already, with another answer


FORMAT = 1

_SUFFIXES = (".json", ".out", ".in")  # in the order of writing: without its .in, no test exists
_MAX_NOTE_BYTES = 1 << 16


class _Seal(Struct):
    """The part of a note that is read back."""

    format: int
    input_sha256: str
    answer_sha256: str


class _Extras(Struct):
    """The keys that a note may lack."""

    rules: Rules = Rules()
    source: Likeness | None = None


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _sha256_of(path: Path) -> str:
    with open_test(path):  # which refuses what is not a regular file
        return sha256_of(path)


def _root() -> Path:
    return user_folder("data") / "regressions"


def folder_of_path(path: Path) -> Path:
    real = path.resolve()
    name = re.sub(r"[^A-Za-z0-9._-]", "_", real.name)[:40]
    return _root() / "paths" / f"{name}-{_sha256(os.fsencode(real))[:12]}"


def folder_of(problem: Problem) -> Path:
    if not isinstance(problem, Kata):
        return folder_of_path(problem.location)
    if bundled_folder(problem.id).is_dir() and not hides_bundled(problem.folder):
        return _root() / "katas" / problem.id
    return folder_of_path(problem.folder)


def holds(case: Case) -> bool:
    return case.input.is_relative_to(_root())


def _case(test: Path, has_interactor: bool) -> Case:
    answer, note = test.with_suffix(".out"), test.with_suffix(".json")
    found = _Seal(FORMAT, _sha256_of(test), _sha256_of(answer))
    rules = Rules()
    if os.path.lexists(note):  # a pair that the user put here has none
        try:
            text = read_clean(note, _MAX_NOTE_BYTES)
            seal = msgspec.json.decode(text, type=_Seal)
            rules = msgspec.json.decode(text, type=_Extras).rules if seal == found else rules
        except (ValueError, RecursionError) as error:
            raise refusal("damaged_note", "{path}: damaged", path=note) from error
        if seal.format != FORMAT:
            raise refusal("newer_note", "{path}: written by a newer kata", path=note)
        if seal != found:
            raise refusal(
                "changed_test",
                "{path}: it or its answer changed; to use it, delete {note}",
                path=test,
                note=note.name,
            )
    if rules.interactive and not has_interactor:
        raise refusal("needs_interactor", "{path}: it needs --interactor FILE", path=test)
    checker = None
    if rules.checker:
        path = unquote_to_bytes(rules.checker[0].removeprefix("file://"))
        if not (source := Path(os.fsdecode(path))).is_file():
            raise KataError(no_such_file(source))
        checker = checker_from(source)
    return Case(
        test.stem, test, answer, rules.limits, checker or rules.comparison, files=rules.files
    )


def read(folder: Path, has_interactor: bool = True) -> tuple[list[Case], list[Fact]]:
    """The sound tests, and what is wrong with the others."""
    try:
        names = sorted(os.listdir(folder))
    except FileNotFoundError:
        return [], []
    except OSError as error:
        return [], [fact_of(error)] if os.path.lexists(folder) else []
    cases, faults = [], []
    for name in names:
        if name.endswith(".in") and not name.startswith("."):
            try:
                cases.append(_case(folder / name, has_interactor))
            except (KataError, OSError) as error:
                faults.append(fact_of(error))
    return cases, faults


def likeness_of(case: Case) -> Likeness | None:
    """None for a test that was saved with a target, by an earlier release, or by hand."""
    try:
        note = read_clean(case.input.with_suffix(".json"), _MAX_NOTE_BYTES)
        return msgspec.json.decode(note, type=_Extras).source
    except (KataError, OSError, ValueError, RecursionError):
        return None


def added_to(
    problem: Problem, folders: Iterable[Path], task: Batch | Interactive | None
) -> Problem:
    """The problem with the tests of these folders as its first group. `task` is the user's."""
    cases: dict[str, Case] = {}
    notes = list(problem.notes)
    has_interactor = isinstance(problem.task, Interactive) or isinstance(task, Interactive)
    for sound, faults in (read(folder, has_interactor) for folder in folders):
        cases |= {case.name: case for case in sound}
        if faults:
            more = f"{len(faults) - 1:,}"
            notes.append(
                fact(
                    "saved_tests_left_out",
                    "a saved test is left out (and {more} more): {cause}",
                    more=more,
                    cause=faults[0],
                )
                if faults[1:]
                else fact(
                    "saved_test_left_out", "a saved test is left out: {cause}", cause=faults[0]
                )
            )
    first = [Group(REGRESSIONS, tuple(cases.values()), 0, required=True)] if cases else []
    return replace(problem.with_groups([*first, *problem.groups]), notes=tuple(notes))


def _unused_paths(folder: Path, stem: str) -> list[Path]:
    choices = ([folder / f"{name}{suffix}" for suffix in _SUFFIXES] for name in numbered(stem))
    return next(paths for paths in choices if not any(map(os.path.lexists, paths)))


def save(folder: Path, test: bytes, answer: bytes, origin: dict[str, object]) -> SavedTest:
    """`origin` goes into the note."""
    seal = _Seal(FORMAT, _sha256(test), _sha256(answer))
    note = msgspec.to_builtins(seal) | origin
    folder.mkdir(parents=True, exist_ok=True)
    lock = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for case in read(folder)[0]:
            if _sha256_of(case.input) == seal.input_sha256:
                same_answer = _sha256_of(case.input.with_suffix(".out")) == seal.answer_sha256
                return SavedTest(case.input, same_answer)
        paths = _unused_paths(folder, seal.input_sha256[:8])
        contents = (msgspec.json.format(msgspec.json.encode(note)) + b"\n", answer, test)
        for path, data in zip(paths, contents, strict=True):
            publish(data, path)
        return SavedTest(paths[-1], same_answer=True)
    finally:
        os.close(lock)


def forget(folder: Path) -> int:
    """Deletes the tests of a folder, sound or not, and says how many there were."""
    tests = [path for path in folder.glob("*.in") if not path.is_dir()]
    for test, suffix in itertools.product(tests, reversed(_SUFFIXES)):
        test.with_suffix(suffix).unlink(missing_ok=True)
    return len(tests)
