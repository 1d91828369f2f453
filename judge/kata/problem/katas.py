"""What a problem of a catalogue has besides: how its tests are made, and what it teaches."""

from pathlib import Path

from msgspec import Struct

from kata.problem import Problem, Solution


class Authoring(Struct, frozen=True):
    """How a kata's tests are made."""

    testdata: Path  # testdata/<id>
    reference: Path
    generator: Path | None
    validator: Path | None
    include_folders: tuple[Path, ...]  # where those two find kata.hpp
    stress_sizes: tuple[int, int]  # the smallest and the largest
    compare_sizes: tuple[int, ...]


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    """One table of problems/course.toml."""

    title: str
    katas: tuple[str, ...]
    title_zh: str = ""
    optional: bool = False


class Lesson(Struct, frozen=True):
    """What a kata is to a learner."""

    order: int  # its place in the course
    teaches: str
    teaches_zh: str
    format_of: str  # the online judge's problem with the same input and output, if any
    appendix: tuple[str, ...] = ()  # the variants that a learner sees only on asking
    chapter: Chapter | None = None  # known once it is read as part of the course


class Kata(Problem, frozen=True, kw_only=True):
    """A problem of a catalogue."""

    folder: Path  # problems/<id>
    authoring: Authoring
    lesson: Lesson

    @property
    def taught_variants(self) -> list[Solution]:
        return [each for each in self.variants if each.name not in self.lesson.appendix]
