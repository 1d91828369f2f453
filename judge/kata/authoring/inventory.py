"""Takes stock of a kata's files: those it lacks, those nothing uses, those too large to store."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kata.build.builder import snapshot
from kata.build.headers import may_be_own
from kata.files.encoding import read_text
from kata.formats import catalogue
from kata.formats.manifest import MANIFEST
from kata.judge.workbench import Workbench
from kata.problem import Checker
from kata.problem.katas import Kata
from kata.run.program import BuildSpec
from kata.text.facts import Fact, KataError, fact

_PAGES = ("statement.md", "statement.zh.md", "hints.md", "hints.zh.md", "editorial.md")
_OPTIONAL = ("editorial.zh.md", "starter.zh.cpp", "comments.zh.toml")
_PROGRAMS = ("generator", "validator", "starter")
_TREES = ("problems", "solutions", "testdata")


def missing_parts(kata: Kata) -> list[str]:
    programs = catalogue.sources_in(kata.folder)
    pages = [name for name in _PAGES if not (kata.folder / name).is_file()]
    return pages + [f"{name}.cpp" for name in _PROGRAMS if name not in programs]


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.glob("[!.]*")):
        if not path.is_dir():
            yield path
        elif not path.is_symlink() and path.name != "__pycache__":
            yield from _files_in(path)


def _in_use(bench: Workbench, kata: Kata) -> set[Path]:
    programs = catalogue.sources_in(kata.folder)
    sources = {programs[name] for name in (*_PROGRAMS, "checker") if name in programs}
    sources |= {solution.source for solution in kata.solutions}
    sources |= {kata.check.source} if isinstance(kata.check, Checker) else set()
    used = sources | {kata.folder / name for name in (MANIFEST, *_PAGES, *_OPTIONAL)}
    # A header or a picture is in use if a program reads it or a page links to it.
    options = bench.options.for_others(*kata.authoring.include_folders)
    for source in sources:
        with suppress(KataError):  # a language that is not installed
            family = bench.builder.family(BuildSpec(snapshot(source), options))
            if may_be_own(family.spec.source.text):
                used |= {Path(header).resolve() for header in family.own_headers()}
    for page in filter(Path.is_file, kata.folder.glob("*.md")):
        links = re.findall(r"\]\(([^\")\s\0]+)", read_text(page)) if page in used else []
        used |= {(kata.folder / name).resolve() for name in links}
    for case in kata.cases:
        if not case.input_sha256:
            used.add(case.input)
        if case.answer and not case.answer_sha256:
            used.add(case.answer)
    return used | {kata.authoring.testdata / catalogue.PINS}


def file_faults(bench: Workbench, kata: Kata) -> Iterator[Fact]:
    root = kata.folder.parent.parent
    files = [path for tree in _TREES for path in _files_in(root / tree / kata.id)]
    used = _in_use(bench, kata)
    for path in files:
        name = str(path.relative_to(root))
        if path not in used:
            yield fact("orphan_file", "{name} is an orphan: nothing uses it", name=name)
        elif path.is_file() and (size := path.stat().st_size) > catalogue.MAX_STORED_BYTES:
            yield fact(
                "too_large",
                "{name} has {size:,} bytes; at most {limit:,} are stored",
                name=name,
                size=size,
                limit=catalogue.MAX_STORED_BYTES,
            )
    names = {f"{case.id}.{end}" for case in kata.cases for end in ("in", "out")}
    for pin in sorted(catalogue.read_pins(kata.authoring.testdata).keys() - names):
        yield fact(
            "orphan_pin", "SHA256SUMS pins {name}, an orphan: there is no such case", name=pin
        )


def unowned(root: Path) -> Iterator[Fact]:
    """The folders of a catalogue that belong to no problem."""
    owned = {root / tree / name for tree in _TREES for name in catalogue.folders_under(root)}
    for path in (path for tree in _TREES for path in sorted((root / tree).glob("[!.]*/"))):
        if path not in owned and path != root / "problems" / "common":
            yield fact(
                "orphan_folder",
                "{name} is an orphan: no problems/{problem}/problem.toml",
                name=str(path.relative_to(root)),
                problem=path.name,
            )
