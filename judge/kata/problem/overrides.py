"""Settings that win over a problem's own. A flag and its key in problem.toml both become one."""

from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from kata.problem import (
    Allowance,
    Batch,
    Case,
    Checker,
    Comparison,
    Grader,
    Interactive,
    Limits,
    MemoryCount,
    Mode,
    Problem,
)
from kata.problem.checkers import ICPC, ICPC_SCORED
from kata.problem.katas import Kata
from kata.problem.patterns import fits
from kata.problem.scoring import USUAL_FULL_MARKS, Scoring
from kata.text.facts import KataError, fact, refusal

AnyProblem = TypeVar("AnyProblem", Problem, Kata)


def _with_equal_shares(problem: AnyProblem) -> AnyProblem:
    """Every case is worth the same, but for those of bonus groups and the saved tests."""
    count = sum(len(group.cases) for group in problem.groups if group.points)
    groups = (
        replace(g, points=USUAL_FULL_MARKS * len(g.cases) / count, aggregation="sum", needs=())
        if g.points
        else g
        for g in problem.groups
    )
    return (
        replace(problem, scoring=Scoring(USUAL_FULL_MARKS)).with_groups(groups)
        if count
        else problem
    )


def _heard(check: Checker) -> Checker:
    """On a problem with scores, an ICPC checker may report one."""
    return replace(check, dialect=ICPC_SCORED) if check.dialect == ICPC else check


def _names(pattern: str, case: Case) -> bool:
    names = case.name, case.group, case.id, case.input.name
    return pattern in names or any(fits(name, pattern) for name in names)


def case_has_no_effect(setting: str) -> KataError:
    return refusal(
        "case_has_no_effect",
        "{setting}: letter case cannot be ignored with a checker, or when bytes are compared",
        setting=setting,
    )


class Overrides(Struct, frozen=True):
    seconds: float | None = None
    memory_mib: float | None = None
    output_mib: float | None = None
    mode: Mode | None = None
    float_tolerance: float | None = None
    checker: Checker | None = None
    task: Batch | Interactive | None = None
    grader: Grader | None = None
    scored: bool = False  # even if the problem states no points
    encoding: str | None = None
    ignore_case: bool = False
    memory_counts: MemoryCount | None = None
    cases: tuple[str, ...] = ()  # each a pattern for a case's name, its id, or a group's name

    @property
    def programs(self) -> list[Path]:
        """The sources that these settings name."""
        interactor = self.task and self.task.interactor
        linked = self.grader.sources if self.grader else ()
        return [*(each.source for each in (self.checker, interactor) if each), *linked]

    def limits(self, limits: Limits) -> Limits:
        return Limits(
            self.seconds or limits.seconds,
            self.memory_mib or limits.memory_mib,
            self.output_mib or limits.output_mib,
        )

    def _allowance(self, own: Allowance) -> Allowance:
        time, memory = 1 if self.seconds else own.time, 1 if self.memory_mib else own.memory
        return Allowance(own.language, time, memory)

    def _check(self, check: Comparison | Checker) -> Comparison | Checker:
        check = self._rule(check)
        if not self.ignore_case:
            return check
        if isinstance(check, Checker) or check.mode == "exact":
            raise case_has_no_effect("--ignore-case")
        return replace(check, ignore_case=True)

    def _rule(self, check: Comparison | Checker) -> Comparison | Checker:
        if self.checker or not (self.mode or self.float_tolerance is not None):
            return self.checker or check
        if self.mode == "exact" or isinstance(check, Checker):
            check = Comparison()
        if self.mode:
            check = replace(check, mode=self.mode, same_spacing=False, variant="")
        if (error := self.float_tolerance) is not None:
            if check.mode == "exact":
                raise refusal(
                    "tolerance_on_exact",
                    "this problem compares exact bytes; add --compare lines to allow a tolerance",
                )
            check = replace(check, absolute_tolerance=error, relative_tolerance=error)
        return check

    def _case(self, case: Case) -> Case | None:
        if self.cases and not any(_names(pattern, case) for pattern in self.cases):
            return None
        if case.files and self.task:
            case = replace(case, files=None)
        if not (case.limits or case.check):
            return case
        limits = case.limits and self.limits(case.limits)
        return replace(case, limits=limits, check=case.check and self._check(case.check))

    def apply(self, problem: AnyProblem) -> AnyProblem:
        for pattern in self.cases:
            if not any(_names(pattern, case) for case in problem.cases):
                raise refusal(
                    "no_such_case",
                    "{problem} has no case {case}; its first is {first}",
                    problem=problem.id,
                    case=pattern,
                    first=problem.cases[0].id,
                )
        # An interactive solution has no use for named files.
        stays = isinstance(problem.task, Interactive) and isinstance(self.task, Batch)
        given = {
            "time": self.seconds,
            "memory": self.memory_mib,
            "comparison": self.mode or self.checker or isinstance(self.task, Interactive),
        }
        if self.scored and not problem.scoring:
            problem = _with_equal_shares(problem)
        check = self._check(problem.check)
        task = self.task if self.task and not stays else problem.task
        if problem.scoring and isinstance(check, Checker):
            check = _heard(check)
        if problem.scoring and task.interactor:
            task = Interactive(_heard(task.interactor))
        notes = [note for note in problem.notes if note.kind != "loose_tolerance"]
        if isinstance(check, Comparison) and check.tolerance >= 1:
            notes.append(
                fact(
                    "loose_tolerance",
                    "A tolerance of {tolerance:g} accepts numbers that are far off. A small one "
                    "is written 1e-6.",
                    tolerance=check.tolerance,
                )
            )
        if self.cases and problem.scoring:
            notes.append(
                fact(
                    "no_score_for_part", "there is no total score, since only the chosen cases run"
                )
            )
        return replace(
            problem.with_cases(self._case),
            limits=self.limits(problem.limits),
            check=check,
            allowances=tuple(map(self._allowance, problem.allowances)),
            notes=tuple(notes),
            grader=self.grader or problem.grader,
            memory_counts=self.memory_counts or problem.memory_counts,
            encoding=self.encoding or problem.encoding,
            task=task,
            assumed=frozenset(setting for setting in problem.assumed if not given[setting]),
            time_multiplier=None if self.seconds else problem.time_multiplier,
            partial=problem.partial or bool(self.cases),
        )
