"""The search tree of one run."""

from typing import Literal, TypeAlias

from msgspec import Struct

from kata.problem.scoring import Verdict
from kata.run.program import Execution
from kata.text.facts import Fact, Facts

# A whole number, an array or a map. Anything else is text, as its language would write it.
Value: TypeAlias = "int | str | list[Value] | dict[str, Value]"
Variables: TypeAlias = dict[str, Value]
UNKNOWN = "?"
CUT_SHORT = "…\n"  # ends printed text of which only the start was kept

# A cut passes over one choice. A stop ends a call before it has made any: a base case, or a bound.
SiteKind = Literal["cut", "stop"]


def written(value: Value) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {written(cell)}' for key, cell in value.items())}}}"
    return str(value)


Cell: TypeAlias = tuple[int | str, ...]  # a variable's name, and then any indices or keys


def cell_name(cell: Cell) -> str:
    return f"{cell[0]}{''.join(f'[{index}]' for index in cell[1:])}"


class Change(Struct, frozen=True):
    name: str
    path: tuple[int | str, ...]  # the indices or keys that lead to the cell
    before: "Value | None"  # None: there was no such cell
    after: Value
    inherited: bool = False  # an earlier call of the same parent left it so

    @property
    def cell(self) -> Cell:
        return (self.name, *self.path)


class Decider(Struct, frozen=True, gc=False):
    """The part of its condition that decided a cut or a stop."""

    part: int  # its number in the program
    text: str  # what was true, with the indices filled in: `wall[2][3]`
    cells: tuple[Cell, ...]  # what it looked at, as closely as is known
    is_bound: bool  # it compares two quantities by size


class Cut(Struct, gc=False):
    line: int
    choice: Variables
    decider: Decider | None = None


class Leftover(Struct, frozen=True):
    """A change that a call should have undone."""

    change: Change
    line: int | None  # of a later test that it decided; None for a list that just keeps growing


class Call(Struct, kw_only=True):
    id: int  # its place in Trace.nodes
    parent: int | None
    depth: int
    function: str
    line: int  # where it was called from
    choice: Variables  # the caller's loop variables
    arguments: Variables = {}
    changes: list[Change] = []  # in the state, since its parent began
    left_changed: list[Change] = []  # in the state, between its start and its end
    not_undone: list[Leftover] = []
    printed: str = ""  # by itself, not by the calls that it made
    returned: "Value | None" = None
    finished: bool = False  # False: the program ended inside it
    stopped_at: int | None = None  # the line of its stop
    decider: Decider | None = None  # of its stop
    branches: list[int | Cut] = []  # the ids of its calls, and its cuts, in order
    size: int = 1  # the calls of its subtree, kept or not
    is_partial: bool = False  # its later branches were not kept
    repeats: int | None = None  # an earlier call whose result could have been used in its place
    fruitful: bool = False  # its subtree printed, found or counted something

    @property
    def children(self) -> list[int]:
        return [branch for branch in self.branches if isinstance(branch, int)]


class Step(Struct, gc=False):
    """One moment of the run. A gap starts a stretch that was only counted."""

    kind: Literal["enter", "cut", "print", "gap", "leave", "end"]
    call: int | None
    line: int
    state: Variables = {}
    printed: str = ""  # since the step before
    overwritten: list[Cell] = []  # since then too, be it with the same value
    cut: Cut | None = None


class Frame(Struct, frozen=True):
    depth: int
    function: str
    line: int  # where it was called from
    arguments: Variables


class FunctionCount(Struct, frozen=True):
    name: str
    line: int
    calls: int


class SiteCount(Struct, frozen=True):
    line: int
    kind: SiteKind
    count: int


class Trace(Struct, frozen=True, kw_only=True):
    """The counts are of the whole run. The nodes and steps are those that there was room for."""

    calls: int
    depth: int
    functions: list[FunctionCount]
    calls_by_depth: list[int]  # if it is shorter than `depth`, the last counts all deeper calls too
    sites: list[SiteCount]
    nodes: list[Call]  # in the order of their start
    steps: list[Step]
    stack: list[Frame]  # at the end, from the outermost; of a deep one, only both ends
    clipped: list[str]  # variables too large to follow in full

    @property
    def roots(self) -> list[int]:
        return [call.id for call in self.nodes if call.parent is None]

    @property
    def entry_states(self) -> list[Variables]:
        """At the start of each of the nodes."""
        return [step.state for step in self.steps if step.kind == "enter"]

    @property
    def is_whole(self) -> bool:
        """Every call and cut was kept."""
        return len(self.nodes) == self.calls and not any(call.is_partial for call in self.nodes)

    @property
    def repeats(self) -> int:
        return sum(call.repeats is not None for call in self.nodes)

    def left_out(self, call: Call) -> int:
        """How many calls below this one lie in branches that were not kept."""
        return call.size - 1 - sum(self.nodes[child].size for child in call.children)


class Parting(Struct, frozen=True):
    """A call that one of two programs made, and the other did not."""

    explorer: int  # 0 or 1
    call: int  # in the explorer's trace
    line: int | None  # the other's line that cut it; None if that one never came to the choice


class Misstep(Struct, frozen=True):
    """Where a search that fails its case goes wrong."""

    step: int
    call: int
    fact: Fact


class TracedRun(Struct, frozen=True, kw_only=True):
    name: str
    source: list[str]  # the user's own lines
    trace: Trace
    execution: Execution
    plain: Execution  # of the program as it is, on the same input
    differs: bool = False  # from the plain program, in what it printed or in how it ended
    has_values: bool = True  # False: it compiled only with its calls and cuts traced

    @property
    def complete(self) -> bool:
        """The program ran to its end, so the counts are those of its whole search."""
        return self.execution.ended_well

    def line(self, number: int) -> str:
        return self.source[number - 1].strip() if 0 < number <= len(self.source) else ""


class TraceReport(Struct, frozen=True, kw_only=True):
    problem: str = ""
    case: str = ""  # or the name of the input file
    verdict: Verdict | None = None  # set if a single program fails its case
    findings: Facts = ()  # why it fails
    is_smallest_failure: bool = False  # the case was picked for that
    missteps: list[Misstep] = []  # the earliest first
    input: bytes  # its start
    runs: list[TracedRun]
    partings: list[Parting] | None = None  # of two runs whose trees correspond
