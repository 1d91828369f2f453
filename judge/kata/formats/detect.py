"""Opens the folder, zip or manifest that the user names, and hands it to its reader."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from kata.files.encoding import first_bytes
from kata.files.folder import Folder, listed, readable
from kata.formats import contests, plain, unread
from kata.formats.contests import ZIP_SUFFIXES
from kata.formats.manifest import MANIFEST
from kata.formats.pairing import pair_files
from kata.formats.readers import is_sign, reader_for
from kata.problem import Batch, Interactive, Problem
from kata.text.facts import Fact, KataError, fact, fact_of, refusal

if TYPE_CHECKING:
    from kata.files.archive import Unpacker

MAX_ZIP_NESTING = 3

_OTHER_MAGIC = (b"7z\xbc\xaf", b"Rar!")


def _several_problems(path: Path, names: Iterable[str]) -> KataError:
    return refusal(
        "several_problems",
        "{path}: holds several problems ({names:some}); name the folder of one, or judge them all "
        "with `kata exam`. If they are groups of one problem, put a problem.toml there",
        path=path,
        names=listed(names),
    )


class _Opener:
    """Opens folders, zips and cph files, any of which may be wrapped in the first two."""

    def __init__(self, workspace: Path, name: str) -> None:
        self._name = name
        self._workspace = workspace
        self._unpacker: Unpacker | None = None
        self._zips = 0

    def folder(self, path: Path) -> Problem:
        folder = Folder(path)
        problems = [folder] if plain.manifest_of(folder) else contests.problems_in(folder)
        if named := contests.by_name(folder, problems):
            places = set(named.values())
            if len(places) > 1:
                raise _several_problems(path, map(folder.name_of, places))
            if self._name not in named:
                raise _several_problems(path, named)
            problem = plain.read(folder).with_cases(partial(contests.of_problem, self._name))
            return replace(problem, id=self._name)
        for package in problems:
            if reader := reader_for(package):
                return reader.read(package)
        if not problems and (wrapped := contests.wrapped_problems(folder)):
            return self.file(wrapped[0])
        if not problems and (archives := unread.archives_in(folder)):
            raise unread.other_archive(archives[0])
        return plain.read(folder)

    def file(self, path: Path) -> Problem:
        if path.suffix.lower() == ".prob":
            from kata.formats import cph

            return cph.read(path, self._workspace)
        return self._zip(path)

    def _zip(self, path: Path) -> Problem:
        from kata.files.archive import Unpacker

        if first_bytes(path, 4) in _OTHER_MAGIC:
            raise unread.other_archive(path)
        self._zips += 1
        if self._zips > MAX_ZIP_NESTING:
            raise refusal(
                "zip_nesting",
                "{path}: zips are nested deeper than the limit of {limit}",
                path=path,
                limit=MAX_ZIP_NESTING,
            )
        self._unpacker = self._unpacker or Unpacker()
        unpacked = self._workspace / f"zip{self._zips}" / path.name
        self._unpacker.unpack(path, unpacked)
        try:
            problem = self.folder(unpacked)
        except KataError as error:
            raise KataError(_as_in_zip(error.fact, unpacked, path)) from error
        name = path.stem if problem.id == path.name else problem.id
        return replace(problem, id=name, container="zip")


def _as_in_zip(cause: Fact, unpacked: Path, archive: Path) -> Fact:
    """The user knows the zip, and not the place where it was unpacked."""
    if cause.kind == "several_problems":
        cause = fact(
            "several_zipped",
            "{path}: holds several problems ({names:some}); judge them all with `kata exam`, or "
            "unpack it and name the folder of one",
        ).given(**cause.fields)
    place = Path(cause.fields.get("path", ""))
    if place.is_relative_to(unpacked):
        return cause.given(path=archive / place.relative_to(unpacked))
    return cause


def _is_archive(path: Path) -> bool:
    return first_bytes(path, 4) in (b"PK\x03\x04", *_OTHER_MAGIC)


def _read(path: Path, workspace: Path, name: str) -> Problem:
    path.stat()  # names a missing file as such
    if path.is_file() and is_sign(path.name) and not _is_archive(path):
        path = path.parent
    if path.is_dir():
        problem = _as_part(path) or _Opener(workspace, name).folder(path)
    elif path.is_file() and (path.suffix.lower() in (*ZIP_SUFFIXES, ".prob") or _is_archive(path)):
        problem = _Opener(workspace, name).file(path)
    elif unread.ARCHIVE.search(path.name):
        raise unread.other_archive(path)
    else:
        raise refusal(
            "not_a_target",
            "{path}: not a folder of tests, a zip or a problem's manifest",
            path=path,
        )
    return replace(
        problem.with_groups(problem.groups),
        id=readable(problem.id),
        location=path,
        container=problem.container or "folder",
    )


def _as_part(path: Path) -> Problem | None:
    """A folder among a package's tests has the package's rules, unless it states its own."""
    real = path.resolve()
    if os.path.isfile(real / MANIFEST):
        return None
    for above in real.parents[:3]:
        top = real.relative_to(above).parts[0].lower()
        if top == "data" and any(above.glob("*.[cC][dD][fF]")):
            from kata.formats import lemon

            return lemon.task_with_tests_in(real, Folder(above))
        manifest = {"data": "problem.yaml", "tests": "problem.xml"}.get(top)
        if manifest and os.path.isfile(above / manifest) and (reader := reader_for(Folder(above))):
            whole = reader.read(Folder(above))
            part = whole.with_cases(lambda case: case if real in case.input.parents else None)
            is_partial = len(part.cases) < len(whole.cases)
            return replace(part, partial=is_partial) if part.cases else None
    return None


def _without_unknown_languages(problem: Problem) -> Problem:
    if not problem.solutions:
        return problem
    from kata.build.languages import language_by_extension

    known = tuple(each for each in problem.solutions if language_by_extension(each.source))
    unknown = listed(each.name for each in problem.solutions if each not in known)
    note = fact(
        "unknown_languages",
        "left out solutions in languages that are not set up: {names:some}",
        names=unknown,
    )
    can_be_timed = any(each.role == "variant" for each in known)
    return replace(
        problem,
        solutions=known,
        time_multiplier=problem.time_multiplier if can_be_timed else None,
        notes=(*problem.notes, note) if unknown else problem.notes,
    )


def read_tests(
    path: Path, workspace: Path, task: Batch | Interactive | None = None, name: str = ""
) -> Problem:
    """The problem in a folder, zip, manifest or cph file. Only `workspace` is written to.

    `task` is what the user will apply, and may hold the interactor that the problem lacks.
    `name` is the one that `problem_folders` gave it.
    """
    try:
        problem = _without_unknown_languages(_read(path, workspace, name))
    except OSError as error:
        raise KataError(fact_of(error, error.filename or path)) from error
    require_interactor(problem, task, path)
    return problem


def require_interactor(problem: Problem, task: Batch | Interactive | None, path: Path) -> None:
    if problem.task == Interactive(None) and not isinstance(task, Interactive):
        raise refusal(
            "no_interactor",
            "{path}: interactive, but it has no interactor; give --interactor FILE",
            path=path,
        )


def _holds_inputs(path: Path) -> bool:
    """Unlike the tests/ folder of a software project, such as this one."""
    return os.path.isdir(path) and any(pair_files(sub).cases for sub in Folder(path).walk())


def find_tests(source: Path) -> Path | None:
    """The tests that go with a source file: its cph file, or else a test folder beside it."""
    from kata.formats import cph

    beside = (source.parent / name for name in plain.TEST_FOLDERS)
    return cph.file_of(source) or next(filter(_holds_inputs, beside), None)
