"""Readers for what other judges let you download. Each gives the same `Problem`."""

import fnmatch
import os
import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from msgspec.structs import replace

from kata.files.encoding import first_bytes
from kata.files.folder import Folder, listed, readable
from kata.formats import contests, plain, unread
from kata.formats.manifest import MANIFEST
from kata.formats.pairing import pair_files, twin_folders
from kata.problem import Batch, Case, Interactive, Problem
from kata.text.facts import Fact, KataError, fact, fact_of, refusal

if TYPE_CHECKING:
    from kata.files.archive import Unpacker

MAX_ZIP_NESTING = 3

# Each reader, by precedence, and the names that make it worth importing and asking.
_READERS = {
    "plain": ("problem.toml",),
    "polygon": ("problem.xml",),
    "icpc": ("problem.yaml", "domjudge-problem.ini", "data/"),
    "uoj": ("problem.conf",),
    "luogu": ("config.yml", "config.yaml", "interactive_lib.cpp"),
    "hydro": ("config.yaml", "config.yml", "config.ini", "problem.yaml"),
    "syzoj": ("data.yml", "spj_*"),
    "hustoj": (
        *("input.name", "output.name", "prepend.c", "prepend.cc", "append.c", "append.cc"),
        "*[[]*].in",
        *(stem + suffix for stem in ("spj", "tpj", "upj") for suffix in ("", ".c", ".cc")),
    ),
    "lemon": ("*.cdf",),
    "unread": ("contest.yaml", "task.yaml", "problem.json"),
}
_OTHER_MAGIC = (b"7z\xbc\xaf", b"Rar!")
_ZIP_SUFFIXES = (".zip", ".kpp")


class _Reader(Protocol):
    def matches(self, folder: Folder) -> bool: ...
    def read(self, folder: Folder) -> Problem: ...


def _has_sign(folder: Folder, sign: str) -> bool:
    if "*" in sign:
        return bool(fnmatch.filter(folder.lowered, sign))
    return bool(folder.folder(sign[:-1]) if sign[-1] == "/" else folder.file(sign))


def _reader_for(folder: Folder) -> _Reader | None:
    for module, signs in _READERS.items():
        if any(_has_sign(folder, sign) for sign in signs):
            reader = cast(_Reader, import_module(f"kata.formats.{module}"))
            if reader.matches(folder):
                return reader
    return None


def _is_package(folder: Folder) -> bool:
    return _reader_for(folder) is not None


def _problems(folder: Folder, in_group: bool = False) -> list[Folder]:
    """The folder of each problem that has tests here or below."""
    if _is_package(folder):
        return [folder]
    twins = twin_folders(folder) or ()
    inside = [
        problem
        for sub in folder.folders
        if sub not in twins
        for problem in _problems(sub, in_group or contests.names_group(sub.path.name))
    ]
    here = pair_files(folder).cases
    if any(map(_is_package, inside)):
        beside = [each for each in inside if _is_package(each) or plain.has_tests(each)]
        return [folder] * bool(twins or any(case.answer for case in here)) + beside
    if len(inside) > 1:
        tops = {each.path.relative_to(folder.path).parts[0] for each in inside}
        siblings = {each.path: plain.cases_under(each) for each in inside}
        if len(tops) < len(inside) or contests.are_problems(siblings, in_group):
            return inside
    elif inside and not (here or twins or contests.names_no_problem(inside[0].path.name)):
        return inside
    return [folder] if inside or here or twins else []


def _by_name(folder: Folder, problems: list[Folder]) -> dict[str, Path]:
    def cases(problem: Folder) -> list[Case]:
        is_stated = _is_package(problem) or plain.manifest_of(problem)
        return [] if is_stated else plain.cases_under(problem)

    if len(problems) == 1:
        return dict.fromkeys(contests.side_by_side(cases(problems[0])), problems[0].path)
    named = [(contests.name_of(each.path, cases(each)), each.path) for each in problems]
    if not problems:
        named = [(readable(path.stem), path) for path in _wrapped_problems(folder)]
    # The samples of an exam often lie beside its tests, in folders of the same names.
    is_sample = re.compile(rf"(?:.*/)?{contests.SAMPLES}/", re.I).match
    tested = {name for name, path in named if not is_sample(folder.name_of(path))}
    named = [
        (n, path) for n, path in named if not (n in tested and is_sample(folder.name_of(path)))
    ]
    uses = Counter(name for name, _ in named)
    found = {n if uses[n] == 1 else readable(folder.name_of(path)): path for n, path in named}
    return found if len(found) > 1 else {}


def problem_folders(folder: Path) -> dict[str, Path]:
    """Where each problem of a contest lies, by its name. Empty if this is one problem.

    Read each with `read_tests(path, workspace, name=name)`: a path may be a zip, and problems
    whose tests lie flat, as apple1.in beside road1.in, all have the same one.
    """
    top = Folder(folder)
    return _by_name(top, _problems(top))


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
        problems = [folder] if plain.manifest_of(folder) else _problems(folder)
        if named := _by_name(folder, problems):
            places = set(named.values())
            if len(places) > 1:
                raise _several_problems(path, map(folder.name_of, places))
            if self._name not in named:
                raise _several_problems(path, named)
            problem = plain.read(folder).with_cases(partial(contests.of_problem, self._name))
            return replace(problem, id=self._name)
        for package in problems:
            if reader := _reader_for(package):
                return reader.read(package)
        if not problems and (wrapped := _wrapped_problems(folder)):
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


def _wrapped_problems(folder: Folder) -> list[Path]:
    from kata.formats import cph

    files = (sub.path / name for sub in folder.walk() for name in sub.files)
    return cph.files_in(folder.path) or [f for f in files if f.suffix.lower() in _ZIP_SUFFIXES]


def _is_archive(path: Path) -> bool:
    return first_bytes(path, 4) in (b"PK\x03\x04", *_OTHER_MAGIC)


def _read(path: Path, workspace: Path, name: str) -> Problem:
    path.stat()  # names a missing file as such
    signs = (sign for each in _READERS.values() for sign in each)
    is_sign = path.is_file() and any(fnmatch.fnmatch(path.name.lower(), sign) for sign in signs)
    if is_sign and not _is_archive(path):
        path = path.parent
    if path.is_dir():
        problem = _as_part(path) or _Opener(workspace, name).folder(path)
    elif path.is_file() and (path.suffix.lower() in (*_ZIP_SUFFIXES, ".prob") or _is_archive(path)):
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
        if manifest and os.path.isfile(above / manifest) and (reader := _reader_for(Folder(above))):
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
