"""What a rewriter put into a program. The record speaks of these things by their numbers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import NamedTuple

from kata.trace.python.runtime import MAX_SITES
from kata.trace.results import Cell, Decider, SiteKind, cell_name

ORDERINGS = ("<", "<=", ">", ">=")
_PAIRS = {"<": ">=", ">": "<=", "==": "!=", "in": "not in", "is": "is not"}
OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}


class Traced(NamedTuple):
    name: str
    line: int
    last_line: int
    parameters: list[str]
    is_seen_whole: bool = True  # every variable that it depends on is watched


class Site(NamedTuple):
    line: int
    kind: SiteKind


class Lookup(NamedTuple):
    """A variable that a test looks at."""

    name: str
    rank: int = 0  # how many indices the record has for it
    text: str = ""  # such as `wall[x][y]`, where the indices can be filled in


class Reason(NamedTuple):
    """One part of a test, which is enough to decide it."""

    text: str  # what is true when it does
    lookups: list[Lookup]
    is_bound: bool  # it compares two quantities by size


def known_cell(name: str, indices: Iterable[int]) -> Cell:
    """The record has -1 for an index that is not known."""
    return (name, *takewhile(lambda index: index >= 0, indices))


@dataclass
class Plan:
    functions: list[Traced] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    reasons: list[Reason] = field(default_factory=list)
    names: dict[str, int] = field(default_factory=lambda: {"→": 0})  # the first is of a result

    def number_of(self, name: str) -> int:
        return self.names.setdefault(name, len(self.names))

    def add_site(self, line: int, kind: SiteKind) -> int | None:
        if len(self.sites) == MAX_SITES:
            return None
        self.sites.append(Site(line, kind))
        return len(self.sites) - 1

    def decider(self, number: int, recorded: Iterable[int]) -> Decider:
        """That reason, with the indices of its lookups filled in."""
        reason, indices = self.reasons[number], iter(recorded)
        text, cells = reason.text, []
        for lookup in reason.lookups:
            cell = known_cell(lookup.name, list(islice(indices, lookup.rank)))
            if lookup.text and len(cell) > lookup.rank:
                text = text.replace(lookup.text, cell_name(cell))
            if lookup.name in self.names:
                cells.append(cell)
        return Decider(number, text, tuple(cells), reason.is_bound)


class Branch(NamedTuple):
    recurses: bool
    jumps: bool  # out of the function, or out of this turn of a loop that recurses


class Fork(NamedTuple):
    """An `if` in a recursive function, and where the recursive calls lie around it."""

    if_true: Branch
    if_false: Branch
    in_loop: bool  # one that recurses; the next two then speak of a single turn of it
    recursion_before: bool
    recursion_after: bool

    def dead_end(self) -> tuple[bool, SiteKind] | None:
        """The outcome that passes by a recursive call, if just one does, and what it amounts to."""
        branches = (self.if_true, self.if_false)
        goes_on = [each.recurses or (self.recursion_after and not each.jumps) for each in branches]
        if goes_on[0] != goes_on[1]:
            return goes_on[1], "cut" if self.in_loop or self.recursion_before else "stop"
        if self.if_true.recurses != self.if_false.recurses:
            return self.if_false.recurses, "cut"
        return None
