"""What `kata compare` comes to."""

from typing import Literal

from msgspec import Struct

from kata.judge.results import Result
from kata.problem import Problem, Solution
from kata.problem.scoring import Verdict
from kata.text.facts import Facts

Basis = Literal["test", "reference", "agreement", "nothing"]
# "startup" is measured too, but is too short to say anything about the algorithm.
# "stopped" holds the time after which the run was cut off.
Kind = Literal["measured", "startup", "estimated", "stopped", "failed"]


class ContestStep(Struct, frozen=True):
    """One input: a generated size, or a case of a target that has no sizes."""

    label: str
    size: int | None
    limit_ms: float
    checked_by: Basis | None = None  # None if no solution finished it


class Timing(Struct, frozen=True):
    kind: Kind
    cpu_ms: float  # the median
    wall_ms: float | None = None
    memory_kib: int | None = None
    runs: int = 0
    growth: float | None = None  # over the step before
    verdict: Verdict | None = None  # of a run that failed
    calls: int | None = None  # of recursive functions, if they were counted

    @property
    def finished(self) -> bool:
        return self.kind in ("measured", "startup")


class Speedup(Struct, frozen=True):
    over: str
    factor: float
    size: int | None  # None: summed over the cases that both finished
    at_least: bool  # the faster time is mostly start-up


class Reach(Struct, frozen=True):
    """How far a solution gets within the problem's limits."""

    size: int | None  # the largest; None if there is none, or the steps are cases
    steps: int
    kind: Literal["measured", "at_least", "estimated"]


class Standing(Struct, frozen=True):
    solution: Solution
    timings: tuple[Timing, ...]  # for the first steps, as far as it went
    reach: Reach
    fault: Result | None = None
    over_slowest: Speedup | None = None
    over_previous: Speedup | None = None

    @property
    def finished(self) -> list[Timing]:
        return [timing for timing in self.timings if timing.finished]

    def outlasts(self, other: "Standing") -> bool:
        """It finished the step on which the other failed, or was stopped after a longer time."""
        step = len(other.finished)
        if step >= min(len(self.finished), len(other.timings)):
            return False
        own, ending = self.timings[step], other.timings[step]
        return ending.kind == "failed" or (ending.kind == "stopped" and ending.cpu_ms > own.cpu_ms)


class Contest(Struct, frozen=True):
    problem: Problem
    steps: tuple[ContestStep, ...]
    standings: tuple[Standing, ...]  # from the slowest to the fastest, then those with a fault
    budget_seconds: float
    spent_seconds: float
    notes: Facts
    counts_calls: bool = False

    @property
    def has_sizes(self) -> bool:
        return self.steps[0].size is not None

    @property
    def faults(self) -> list[Result]:
        return [standing.fault for standing in self.standings if standing.fault]
