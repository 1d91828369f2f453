"""Verdicts, and how a problem gives points. `judge/score.py` does the sums."""

import math
from collections.abc import Sequence
from enum import Enum
from pathlib import Path
from typing import Literal

from msgspec import Struct

from kata.text.facts import KataError, refusal


class Verdict(str, Enum):
    AC = "AC"
    WA = "WA"
    PE = "PE"  # the right tokens in the wrong layout
    PC = "PC"  # partly correct: accepted, but for less than full marks
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"  # the judge, the data or a checker is at fault
    UNCHECKED = "UNCHECKED"  # there is no answer to compare with

    def __str__(self) -> str:
        return self.value


# What a solution that compiles can be blamed for.
FAILURES = frozenset(
    {Verdict.WA, Verdict.PE, Verdict.PC, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RE}
)
BLAMELESS = frozenset({Verdict.AC, Verdict.UNCHECKED})


MAX_POINTS = 1e9
USUAL_FULL_MARKS = 100

# A group earns the least, the sum or the most of its cases' points; with "mul" its own points
# times each case's share; with "all" its own points if every case is accepted.
Aggregation = Literal["min", "sum", "max", "mul", "all"]


class Grading(Struct, frozen=True):
    """A folder of an ICPC package, which makes one verdict and score of those of its parts."""

    parts: tuple["Grading | str", ...]  # a name is a case's within a group, and a group's above
    scores: Literal["sum", "avg", "min", "max"] = "sum"
    verdicts: Literal["worst_error", "first_error", "always_accept"] = "worst_error"
    any_accepted: bool = False  # one accepted part is enough
    last_only: bool = False  # the samples, which come first, are ignored
    program: Path | None = None  # if given, it decides in place of the four above
    arguments: tuple[str, ...] = ()
    stops: bool = True  # at the first part that is rejected
    # For the cases directly in it:
    accept_score: float = 1
    reject_score: float = 0
    # Whether the validator gives a score. One that "may" stays within `accept_score`.
    validator_scores: Literal["never", "may", "free", "must", "ignored"] = "never"

    def combined(self, scores: Sequence[float]) -> float:
        if self.scores in ("min", "max"):
            return min(scores) if self.scores == "min" else max(scores)
        return math.fsum(scores) / (len(scores) if self.scores == "avg" else 1)

    @property
    def rejects_with_any(self) -> bool:
        """Whether a rejected case is sure to end it as rejected."""
        lenient = self.program or self.any_accepted or self.verdicts == "always_accept"
        inner = (part for part in self.parts if isinstance(part, Grading))
        return self.stops and not lenient and all(part.rejects_with_any for part in inner)

    @property
    def ends_with_any(self) -> bool:
        """Whether nothing more is run after a rejected case."""
        inner = (part for part in self.parts if isinstance(part, Grading))
        return self.stops and all(part.rejects_with_any for part in inner)


class Scoring(Struct, frozen=True):
    # What earning every group's points comes to. None: their sum. Infinite: there is no best.
    full_marks: float | None = None
    rounding: Literal["none", "down", "nearest"] = "none"  # of each case's points
    decimals: int = 0
    grading: Grading | None = None  # None: the groups' scores are added up
    all_or_nothing: bool = False  # whatever `grading` accepts has full marks


def group_beyond(group: str, score: float, most: float) -> KataError:
    return refusal(
        "group_beyond",
        "{group}: the score comes to {score:g}, above its maximum of {most:g}",
        group=group,
        score=score,
        most=most,
    )
