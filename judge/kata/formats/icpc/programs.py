"""A package's programs, each of which is a file or a folder."""

import re
from collections.abc import Collection
from pathlib import Path

from kata.files.encoding import read_text
from kata.files.folder import Folder, listed
from kata.formats import unsupported
from kata.formats.stated import CPP_SUFFIXES
from kata.problem import Checker, Grader
from kata.problem.checkers import ICPC
from kata.text.facts import fact

_C_FAMILY = (".c", ".cc", ".cpp", ".cxx", ".c++")
_HEADERS = (".h", ".hh", ".hpp")
_NOT_SOURCES = ("", ".h", ".hh", ".hpp", ".md", ".txt", ".yaml", ".me", ".o", ".class", ".exe")


def sources_in(folder: Folder) -> list[Path]:
    paths = (folder.path / name for name in sorted(folder.files))
    return [path for path in paths if path.suffix.lower() not in _NOT_SOURCES]


def uses_constants(source: Path, constants: Collection[str]) -> bool:
    """Whether `{{name}}` would have to be replaced before the file compiles."""
    names = re.findall(r"\{\{(\w+)[.\w]*\}\}", read_text(source)) if constants else []
    return any(name in constants for name in names)


def included_grader(package: Folder, constants: Collection[str]) -> Grader | None:
    """The files of `include/` for C++. Those for other languages may need rules of their own."""
    top = package.folder("include")
    if top is None or not any(sub.files for sub in top.walk()):
        return None
    home = top.folder("cpp", "default")
    files = [sub.path / name for sub in home.walk() for name in sorted(sub.files)] if home else []
    usable = (
        path.suffix in CPP_SUFFIXES + _HEADERS and not uses_constants(path, constants)
        for path in files
    )
    if not (home and files and all(usable)):
        raise unsupported.feature(top.path, unsupported.INCLUDED_FILES)
    return Grader(tuple(path for path in files if path.suffix in CPP_SUFFIXES), (home.path,))


def output_validator(package: Folder, constants: Collection[str]) -> Checker | None:
    top = package.folder("output_validator", "output_validators")
    if top is None or not (top.files or top.folders):
        return None
    home = top
    if not sources_in(top) and len(top.folders) == 1:
        home = top.folders[0]
    elif top.name == "output_validators" and len(sources_in(top)) + len(top.folders) > 1:
        raise unsupported.feature(top.path, fact("several_validators", "several output validators"))
    if script := home.file("build", "run"):
        raise unsupported.feature(
            script, fact("validator_script", "a validator with its own build or run script")
        )
    sources = mains = sources_in(home)
    if len(sources) > 1 and all(source.suffix.lower() in _C_FAMILY for source in sources):
        mains = [source for source in sources if re.search(r"\bmain\s*\(", read_text(source))]
    if len(mains) != 1:
        raise unsupported.feature(
            home.path,
            fact(
                "validator_main",
                "a validator with no single main file ({names:some})",
                names=listed(home.files),
            ),
        )
    if any(uses_constants(home.path / name, constants) for name in home.files):
        raise unsupported.feature(
            home.path, fact("validator_constants", "{{{{constants}}}} in a validator")
        )
    return Checker(mains[0], ICPC, companions=tuple(s for s in sources if s != mains[0]))
