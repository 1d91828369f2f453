"""Places an accepted solution among a kata's variants: by groups passed, then by time."""

import itertools
import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kata.build.languages import language_of
from kata.course.progress import Overview, overview
from kata.files.cache import key_of
from kata.files.source_text import without_slash_comments
from kata.formats import catalogue
from kata.judge.measuring import Attainment, attainment, measured
from kata.judge.results import ProblemReport, Result
from kata.judge.workbench import Workbench
from kata.problem import Problem, Solution
from kata.problem.katas import Kata
from kata.text.facts import Fact, KataError, fact, fact_of, progress

_MANY_LINES = 10_000


class Entrant(Struct, frozen=True):
    solution: Solution
    reach: Attainment


class Placement(Struct, frozen=True):
    problem: Kata
    own: Entrant
    entrants: tuple[Entrant, ...]  # the variants and `own`, the weakest first
    same_language: bool  # as the variants, or else times compare languages and not algorithms
    overview: Overview | None  # None if the progress is not known, or the kata is of another course
    flushes_often: bool  # with `endl`, on a long output; that may be all that sets it back

    @property
    def behind(self) -> list[Entrant]:
        return [each for each in self.entrants if self.own.reach.beats(each.reach)]

    @property
    def ahead(self) -> list[Entrant]:
        return [each for each in self.entrants if each.reach.beats(self.own.reach)]

    @property
    def level(self) -> list[Entrant]:
        apart = [self.own, *self.behind, *self.ahead]
        return [each for each in self.entrants if each not in apart]

    @property
    def worth_reading(self) -> Entrant | None:
        """The first variant that passes one more group, or else the fastest, if it is ahead.

        The next in time would not do: it may well be a weaker algorithm than the user's.
        """
        names = [each.name for each in self.problem.solutions]
        further = [e for e in self.ahead if e.reach.groups_passed > self.own.reach.groups_passed]
        if further:
            return min(further, key=lambda each: names.index(each.solution.name))
        return self.ahead[-1] if self.ahead and self.same_language else None


def _conditions(problem: Problem) -> str:
    files = (path for case in problem.cases for path in (case.input, case.answer))
    statuses = [path.stat() for path in filter(Path.exists, filter(None, files))]
    versions = [(status.st_size, status.st_mtime_ns) for status in statuses]
    return key_of(problem.groups, problem.limits, problem.check, versions)


def _variant(bench: Workbench, kata: Kata, variant: Solution, conditions: str) -> Entrant:
    # Without the groups from the one that it must fail, which would mean waiting for time-outs.
    failing = {each.group for each in variant.expectations if each.required}
    groups = tuple(itertools.takewhile(lambda group: group.name not in failing, kata.groups))
    problem = replace(kata, groups=groups or kata.groups)
    doing = progress("timing the variants, once: {solution}", solution=variant.name)
    return Entrant(variant, measured(bench, problem, variant, (conditions, len(groups)), doing)[1])


def _kind_of_language(source: Path, key: str | None = None) -> str:
    """C and C++ are one kind."""
    language = language_of(source, key)
    return "gcc" if language.family == "gcc" else language.name


def _flushes_often(result: Result) -> bool:
    source = without_slash_comments(result.program.spec.source.text) if result.program else b""
    if not re.search(rb"<<\s*(std::)?endl\b", source) or re.search(rb"define\s+endl", source):
        return False
    answers = filter(Path.exists, filter(None, (each.case.answer for each in result.cases)))
    return any(each.read_bytes().count(b"\n") >= _MANY_LINES for each in answers)


def place(bench: Workbench, entry: ProblemReport) -> Placement | Fact:
    """For an accepted run that `is_practice`. Trouble here is a note, and the verdict stands."""
    assert isinstance(entry.problem, Kata)
    (result,) = entry.results
    own = Entrant(result.solution, attainment(result))
    try:
        # Read afresh, without the user's regression tests.
        kata = catalogue.read_kata(entry.problem.folder)
        conditions = _conditions(kata)
        variants = kata.taught_variants
        own_language = _kind_of_language(result.solution.source, bench.options.language)
        same_language = all(_kind_of_language(each.source) == own_language for each in variants)
        entrants = [
            *bench.in_parallel(lambda each: _variant(bench, kata, each, conditions), variants),
            own,
        ]
        progress = overview()
    except (KataError, OSError) as error:
        cause = fact_of(error)
        return fact("unplaced", "It could not be placed among the variants. {cause}", cause=cause)
    entrants.sort(key=lambda each: (each.reach.groups_passed, -each.reach.cpu_ms))
    is_in_course = any(each.problem.folder == kata.folder for each in progress.standings)
    known = progress if is_in_course and not progress.notes else None
    return Placement(kata, own, tuple(entrants), same_language, known, _flushes_often(result))
