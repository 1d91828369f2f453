"""Finds the contestants in a folder, and each one's file for a question."""

import difflib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from kata.build.languages import language_by_extension
from kata.exam.results import Question
from kata.files.encoding import first_bytes
from kata.files.folder import Folder, is_generated, readable
from kata.text.facts import Fact, KataError, fact

_DEEPEST_CLASS = 4  # as in province/school/room/ID


class Contestant(Struct, frozen=True):
    name: str
    folder: Path


class Handed(Struct, frozen=True):
    """What was handed in for one question."""

    source: Path | None  # with a `slip`, the file that was probably meant
    slip: Fact | None = None


def _loose(name: str) -> str:
    """Without its extensions, and without what is hard to see: case, blanks, full-width forms."""
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", name).casefold()).partition(".")[0]


def _resembles(name: str, stem: str) -> bool:
    return difflib.SequenceMatcher(None, _loose(name), _loose(stem)).ratio() >= 0.8


def _is_source(name: str) -> bool:
    """Also with an extension that an editor added, as in a.cpp.txt."""
    inner = Path(name.strip())
    return any(map(language_by_extension, (inner, Path(inner.stem))))


class _Finder:
    def __init__(self, questions: Sequence[Question], tests: Sequence[Path]) -> None:
        self._stems = [question.stem for question in questions]
        self._tests = {os.path.realpath(path) for path in tests}

    def _is_for_a_question(self, folder: Folder) -> bool:
        name = folder.path.name
        is_numbered = re.fullmatch(r"(?i)(t|task|problem) ?\d", name)
        return bool(is_numbered) or any(_resembles(name, stem) for stem in self._stems)

    def _has_work(self, folder: Folder) -> bool:
        stems = set(map(_loose, self._stems))
        has_file = any(_loose(name) in stems and _is_source(name) for name in folder.files)
        return has_file or any(_loose(sub.path.name) in stems for sub in folder.folders)

    def _others(self, folder: Folder) -> list[Folder]:
        """The sub-folders that could be contestants, or hold some."""
        subs = (sub for sub in folder.folders if not is_generated(sub.path))
        return [sub for sub in subs if os.path.realpath(sub.path) not in self._tests]

    def entries(self, folder: Folder, depth: int = 0) -> list[Path]:
        others = self._others(folder)
        people = [sub for sub in others if not self._is_for_a_question(sub)]
        working = sum(map(self._has_work, people))
        # A class may have the teacher's solution beside it, and a contestant one backup folder.
        if working < 2 and (self._has_work(folder) or (not working and len(people) < len(others))):
            return [folder.path]
        if working:
            return [
                sub.path for sub in others if _loose(sub.path.name) not in map(_loose, self._stems)
            ]
        deeper = others if depth < _DEEPEST_CLASS else ()
        return [path for sub in deeper for path in self.entries(Folder(sub.path), depth + 1)]


def contestants(top: Path, questions: Sequence[Question]) -> list[Contestant]:
    """One, if `top` is one person's folder. With no work in sight, that is what it is taken for."""
    tests = [path for q in questions for path in (q.problem.location, q.problem.location.parent)]
    found = _Finder(questions, tests).entries(Folder(top)) or [top]
    names = {
        path: readable(path.absolute().resolve().name if path == top else path.name)
        for path in found
    }
    uses = Counter(names.values())
    return [
        Contestant(name if uses[name] == 1 else readable(str(path.relative_to(top))), path)
        for path, name in names.items()
    ]


def _right_places(question: Question) -> Iterator[str]:
    for extension in question.extensions:
        if question.in_subfolder is not False:
            yield f"{question.stem}/{question.stem}{extension}"
        if not question.in_subfolder:
            yield f"{question.stem}{extension}"


def _meant(question: Question, files: Sequence[Path], taken: set[str]) -> Path | None:
    """The likeliest of the files that are not where they should be."""
    stem, right_names = _loose(question.stem), {question.stem + e for e in question.extensions}
    texts = [path for path in files if _is_source(path.name) or _holds_main(path)]
    free = [path for path in texts if _loose(path.name) not in taken]
    guesses = (
        [path for path in files if path.name in right_names],
        [path for path in texts if _loose(path.name) == stem],
        [path for path in free if _resembles(path.name, stem)],
        [path for path in free if _loose(path.parent.name) == stem],
    )
    return min(next(filter(None, guesses), []), key=lambda p: len(p.parts), default=None)


def _holds_main(path: Path) -> bool:
    """For a source that was saved as plain text, or with no extension."""
    with suppress(KataError):
        if path.suffix.lower() in ("", ".txt"):
            head = first_bytes(path, 1 << 16)
            return b"\0" not in head and b"#include" in head and b"main" in head
    return False


def handed_in(contestant: Contestant, questions: Sequence[Question]) -> list[Handed]:
    try:
        folder = Folder(contestant.folder)
        # A link could lead to a classmate's file, or to an answer.
        home = contestant.folder.resolve()
        files = [path for path in folder.handwritten() if path.resolve().is_relative_to(home)]
    except KataError as error:
        return [Handed(None, error.fact)] * len(questions)
    by_name = {folder.name_of(path): path for path in files}
    stems = {_loose(question.stem) for question in questions}

    def for_question(question: Question) -> Handed:
        places = tuple(_right_places(question))
        if right := next((by_name[place] for place in places if place in by_name), None):
            return Handed(right)
        wanted = places[: 1 + (question.in_subfolder is None)]
        if (meant := _meant(question, files, stems)) is None:
            return Handed(None, fact("missing_source", "There is no {wanted:or}.", wanted=wanted))
        found = readable(folder.name_of(meant))
        if meant.name in (Path(place).name for place in places):
            slip = fact(
                "misplaced_source",
                "The file is {found}, and must be {wanted:or}.",
                found=found,
                wanted=wanted,
            )
        else:
            slip = fact(
                "misnamed_source",
                "The file is called {found:quoted}, and must be called exactly {wanted:quoted}.",
                found=readable(meant.name),
                wanted=Path(places[0]).name,
            )
        return Handed(meant, slip)

    return list(map(for_question, questions))
