"""Checkers, interactors and graders that no manifest describes: finding them, and their dialect."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from kata.build.languages import language_by_extension
from kata.files.encoding import first_bytes, read_clean
from kata.files.folder import Folder, listed
from kata.files.source_text import INCLUDE_LINE, without_slash_comments
from kata.formats import dialects, unsupported
from kata.problem import Checker, Grader, Interactive, Problem
from kata.problem.checkers import ICPC, TESTLIB
from kata.text.facts import refusal

_ROLES = {
    "checker": rb"registerTestlibCmd|register(Lemon)?Checker",
    "interactor": b"registerInteraction",
}
_CHECKER = re.compile(
    r".*(checker|chk|spj|special_?judge|output_?validator)\d*|(.*[-_])?check", re.I
)
_INTERACTOR = re.compile(r"(.*[-_])?interactor", re.I)
_GRADER = re.compile(r"(grader|implementer)\.(c|cc|cpp)", re.I)
# A solution may bear such a name too, and so may a script that runs one against another.
_OPENS_GIVEN_FILES = (
    rb"(?s)main\s*\([^,)]*,[^)]*?(\w+)[\s\[\]]*\).*\b\1\b|sys\.argv|import [^\n]*argv|user_out"
)
_RUNS_OTHERS = rb"\b(system|popen)\s*\(|\bsubprocess\b"
_LINUX, _WINDOWS = b"\x7fELF", b"MZ"
_SOURCES = (".cpp", ".cc", ".cxx", ".c", ".py")


def code_of(source: Path) -> bytes:
    return without_slash_comments(read_clean(source)).strip()


def testlib_roles(source: Path) -> set[str]:
    code = code_of(source)
    return {role for role, call in _ROLES.items() if re.search(call, code)}


def grader_of(*sources: Path) -> Grader:
    """Their headers lie beside them."""
    return Grader(sources, tuple(dict.fromkeys(source.parent for source in sources)))


def _is_executable(path: Path) -> bool:
    return first_bytes(path, 4).startswith((_LINUX, _WINDOWS))


def _includes_testlib(source: Path) -> bool:
    headers = INCLUDE_LINE.findall(read_clean(source))
    return any(b"testlib" in name.rpartition(b"/")[2].lower() for name in headers)


def runnable(program: Path) -> Path:
    """For an executable, the source beside it; or itself, if it is for Linux and needs less."""
    if language_by_extension(program):
        return program
    folder = Folder(program.parent)
    source = folder.file(*(program.stem + suffix for suffix in _SOURCES))
    if first_bytes(program, 4) == _LINUX:
        has_header = any("testlib" in name for name in folder.lowered)
        return source if source and (has_header or not _includes_testlib(source)) else program
    if source is None:
        raise unsupported.checker_without_source(program, program.name)
    return source


def checker_from(path: Path) -> Checker:
    """A checker or interactor that the user names. Its source suggests its dialect."""
    path = runnable(path) if _is_executable(path) else path
    code = read_clean(path)
    if not (_includes_testlib(path) if language_by_extension(path) else b"testlib" in code):
        return dialects.guessed(path, ICPC)
    is_for_lemon = re.search(rb"\bregisterLemonChecker\s*\(", code)
    return dialects.guessed(path, dialects.LEMON if is_for_lemon else TESTLIB)


def _is_referee(path: Path) -> bool:
    if not language_by_extension(path):
        return path.suffix.lower() in ("", ".exe") and _is_executable(path)
    code = code_of(path)
    is_handed_files = re.search(_OPENS_GIVEN_FILES, code) and not re.search(_RUNS_OTHERS, code)
    has_main_elsewhere = INCLUDE_LINE.search(code) and not re.search(rb"\bmain\s*\(", code)
    return bool(is_handed_files or has_main_elsewhere) or _includes_testlib(path)


def _stem(name: str) -> str:
    return name.rpartition(".")[0] or name


def _named(homes: Sequence[Folder], pattern: re.Pattern[str]) -> Iterator[Path]:
    for home in homes:
        for folder in (home, *(sub for sub in home.folders if pattern.fullmatch(sub.path.name))):
            names = (n for n in folder.files if folder is not home or pattern.fullmatch(_stem(n)))
            named = [folder.path / name for name in sorted(names)]
            # An executable is whatever the source of the same name is.
            sources = {path.stem for path in named if language_by_extension(path)}
            wanted = (p for p in named if language_by_extension(p) or p.stem not in sources)
            yield from filter(_is_referee, wanted)


def _by_content(homes: Sequence[Folder], role: str) -> Iterator[Path]:
    for home in (each for each in homes if each.file("testlib.h")):
        sources = (
            home.path / name for name in sorted(home.files) if name.endswith((".cpp", ".cc"))
        )
        yield from (source for source in sources if testlib_roles(source) == {role})


def _only(paths: Iterable[Path]) -> Checker | None:
    found = list({read_clean(path): path for path in paths}.values())
    if len(found) > 1:
        raise refusal(
            "several_checkers",
            "{path}: each of {names:some} could be what judges the output; name one in a "
            "problem.toml",
            path=found[0].parent,
            names=listed(path.name for path in found),
        )
    return replace(checker_from(found[0]), trust="found") if found else None


def with_programs(problem: Problem, homes: Sequence[Folder], wants_checker: bool = True) -> Problem:
    """Takes up the checker, interactor and grader that lie among the tests."""
    checkers = list(_named(homes, _CHECKER)) or _by_content(homes, "checker")
    checker = _only(checkers) if wants_checker else None
    interactor = _only(list(_named(homes, _INTERACTOR)) or _by_content(homes, "interactor"))
    # Luogu calls its interactor checker.cpp, and the empty file that says so is easily lost.
    if checker and testlib_roles(checker.source) == {"interactor"}:
        checker, interactor = None, interactor or checker
    graders = [home.path / name for home in homes for name in home.files if _GRADER.fullmatch(name)]
    return replace(
        problem,
        check=checker or problem.check,
        task=Interactive(interactor) if interactor else problem.task,
        grader=replace(grader_of(*graders), optional=True) if graders else None,
        assumed=problem.assumed - {"comparison"} if checker or interactor else problem.assumed,
    )
