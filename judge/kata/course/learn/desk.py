"""What `kata learn` has on its screen."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from kata.course.lessons import Hints, ModelAnswer, Page
from kata.course.placement import Placement
from kata.course.progress import KataProgress, Overview
from kata.judge.watch import Judged, RoundEvent
from kata.problem.scoring import Verdict
from kata.text.facts import Fact, Facts
from kata.trace import TraceReport
from kata.why import Diagnosis

PracticeEvent = RoundEvent | Diagnosis | Placement | Fact


class Reading(Struct, frozen=True):
    name: Literal["statement", "editorial"]
    page: Page


class LastRound(Struct, frozen=True):
    """Shows `Desk.events`."""


class SpoilerWarning(Struct, frozen=True):
    pass


class Pending(Struct, frozen=True):
    tool: Literal["why", "trace"]


class WhyView(Struct, frozen=True):
    diagnosis: Diagnosis
    seconds: float  # that it was given
    with_fix: bool = False


class TraceView(Struct, frozen=True):
    report: TraceReport
    lines: int = 80  # that the tree is folded to; the page scrolls, so more than the screen has


class Refused(Struct, frozen=True):
    tool: Literal["why", "trace"]
    reasons: Facts


class Contents(Struct, frozen=True):
    chosen: int  # an index of `Overview.standings`


# These are about the file as it was, so a save ends them.
ToolView = Pending | WhyView | TraceView | Refused
View = Reading | LastRound | Hints | SpoilerWarning | ModelAnswer | Contents | ToolView


class Desk(Struct, frozen=True):
    overview: Overview
    place: int  # of the open kata, in `overview.standings`
    source: Path
    view: View
    judging: bool = False
    events: tuple[PracticeEvent, ...] = ()  # since the last save
    notes: Facts = ()  # about the last key

    @property
    def standing(self) -> KataProgress:
        return self.overview.standings[self.place]

    @property
    def judged(self) -> Judged | None:
        return next((event for event in self.events if isinstance(event, Judged)), None)

    @property
    def accepted(self) -> bool:
        return bool(self.judged and self.judged.entry.results[0].verdict is Verdict.AC)

    @property
    def solved(self) -> bool:
        return self.accepted or self.standing.solved
