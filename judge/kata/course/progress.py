"""How far the user is in the course, and what to do next."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from kata.course.lessons import practice_file
from kata.formats import catalogue
from kata.judge import attempts
from kata.problem import Group
from kata.problem.katas import Kata
from kata.problem.scoring import Verdict
from kata.text.facts import Facts, fact


class KataProgress(Struct, frozen=True):
    problem: Kata
    tried: bool
    best_ms: float | None  # None until it is solved
    groups_passed: int
    source: Path | None  # the file that the user is working on

    @property
    def solved(self) -> bool:
        return self.best_ms is not None

    @property
    def required(self) -> bool:
        chapter = self.problem.lesson.chapter
        return not (chapter and chapter.optional)

    @property
    def furthest_group(self) -> Group | None:
        return self.problem.groups[self.groups_passed - 1] if self.groups_passed else None


class Overview(Struct, frozen=True):
    standings: tuple[KataProgress, ...]
    notes: Facts

    @property
    def required(self) -> list[KataProgress]:
        return [each for each in self.standings if each.required]

    @property
    def finished(self) -> bool:
        return all(each.solved for each in self.required)

    @property
    def unsolved(self) -> list[KataProgress]:
        """The required katas that are left, or the optional ones once there are none."""
        return [
            each for each in (self.standings if self.finished else self.required) if not each.solved
        ]

    @property
    def next(self) -> KataProgress | None:
        """The first unsolved kata; after the last, the first with a bonus group left."""
        unfinished = [s for s in self.standings if s.groups_passed < len(s.problem.groups)]
        return next(iter(self.unsolved or unfinished), None)


def _standing(problem: Kata, history: Sequence[attempts.StoredAttempt]) -> KataProgress:
    name = attempts.stored_name(problem)
    own = [each for each in history if each.problem == name]
    heights: dict[str | None, int] = {g.name: n for n, g in enumerate(problem.groups, 1)}
    accepted = [each.cpu_ms for each in own if each.verdict is Verdict.AC]
    sources = [Path(each.source) for each in own[-1:]]
    return KataProgress(
        problem=problem,
        tried=bool(own),
        best_ms=min(accepted, default=None),
        groups_passed=max((heights.get(each.furthest_group, 0) for each in own), default=0),
        source=next(filter(os.path.isfile, [*sources, practice_file(problem)]), None),
    )


def overview() -> Overview:
    course = catalogue.read_course(catalogue.local_folders())
    notes: Facts = ()
    try:
        history = attempts.history()
    except attempts.AttemptsError as error:
        history = []
        notes = (fact("no_progress", "Your progress cannot be shown. {cause}", cause=error.fact),)
    return Overview(tuple(_standing(problem, history) for problem in course), notes)
