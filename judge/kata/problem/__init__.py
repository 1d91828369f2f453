"""What is to be judged. Every reader, whatever its format, yields a `Problem`."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from kata.problem.checkers import Dialect
from kata.problem.scoring import FAILURES, Aggregation, Grading, Scoring, Verdict
from kata.text.facts import Facts

if TYPE_CHECKING:
    from typing_extensions import Self

MIB = 1 << 20
MAX_SECONDS = 3600.0
MAX_MIB = 1 << 20
# The group of the tests that `kata stress` saved. It is none of the problem's own.
REGRESSIONS = "regressions"
OWN = "own"  # nor is that of the tests that `kata add` saved
USERS_GROUPS = (REGRESSIONS, OWN)

Mode = Literal["lines", "tokens", "exact"]
# Another judge's departure from a mode. comparer.hpp describes the first four. The next two are
# as "strict", but allow empty lines at the end; with "ended_lines", no fewer than the answer has.
Variant = Literal[
    "",
    "strict",
    "trimmed",
    "words",
    "diff",
    "whole_lines",
    "ended_lines",
    "first_token",
    "any_order",
]
# The parts that most searches have, whoever wrote them.
Landmark = Literal[
    "base_case",
    "recursive_call",
    "choice_loop",
    "choice_test",
    "search_start",
    "input_loop",
    "output",
]
MemoryCount = Literal["declared", "touched"]
Setting = Literal["time", "memory", "comparison"]


class Limits(Struct, frozen=True):
    seconds: float = 2.0  # of CPU time
    memory_mib: float = 256
    output_mib: float | None = None  # None: twice the answer's size plus 8 MiB


class Allowance(Struct, frozen=True):
    """How many times the limits a solution in one language gets."""

    language: str
    time: float = 1
    memory: float = 1


class Comparison(Struct, frozen=True):
    """A rule for the built-in comparer."""

    mode: Mode = "lines"
    ignore_case: bool = False
    # With `tokens`: the blanks between tokens must be equal too, or the verdict is WA.
    same_spacing: bool = False
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    # ICPC's tolerance covers two integer tokens; ours wants them equal.
    tolerant_integers: bool = False
    variant: Variant = ""

    @property
    def tolerance(self) -> float:
        return max(self.absolute_tolerance or 0, self.relative_tolerance or 0)


CHECKER_LIMITS = Limits(seconds=10, memory_mib=2048, output_mib=64)


class Checker(Struct, frozen=True):
    """A program that judges an output, or that talks to the solution as its interactor."""

    source: Path  # or an executable for Linux
    dialect: Dialect
    arguments: tuple[str, ...] = ()
    # More translation units, compiled together with `source`.
    companions: tuple[Path, ...] = ()
    # Searched for headers such as testlib.h, after the source's own folder.
    include_folders: tuple[Path, ...] = ()
    limits: Limits = CHECKER_LIMITS
    files: tuple[Path, ...] = ()  # copied into the folder where it runs
    needs_answer: bool = True  # if not, it gets an empty one for a case that has none
    # Unless its dialect is stated, `candidates` are tried in turn before it is trusted.
    # Of one that was "found" among the tests, it is even a guess that it is a checker.
    trust: Literal["stated", "guessed", "found"] = "stated"
    candidates: tuple[Dialect, ...] = ()

    @property
    def protocol(self) -> str:
        return self.dialect.name


class Grader(Struct, frozen=True):
    """What a solution that is only functions is built with."""

    sources: tuple[Path, ...]
    include_folders: tuple[Path, ...] = ()
    headers: tuple[tuple[str, Path], ...] = ()  # put beside the solution, under these names
    token: str = ""  # a first line by which its output is known, and which is not checked
    optional: bool = False  # it only lies among the tests, and a whole program goes without it


class FileIO(Struct, frozen=True):
    """The files a solution reads and writes; None stands for the standard stream."""

    input: str | None
    output: str | None


class Batch(Struct, frozen=True):
    """The solution reads one input and writes one output."""

    files: FileIO = FileIO(None, None)

    @property
    def interactor(self) -> Checker | None:
        return None


class Interactive(Struct, frozen=True):
    """The solution talks to a program. A Checker then sees a testlib interactor's output file."""

    interactor: Checker | None  # None until the command line gives one

    @property
    def files(self) -> FileIO:
        return FileIO(None, None)


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    """The generator's arguments for one input."""

    seed: int
    size: int
    shape: str = ""


class Case(Struct, frozen=True):
    name: str
    input: Path
    answer: Path | None
    limits: Limits | None = None  # None: the problem's
    check: Comparison | Checker | None = None  # None: the problem's
    recipe: Recipe | None = None
    # A file with a pinned SHA-256 is too large to keep, and is generated when it is needed.
    input_sha256: str | None = None
    answer_sha256: str | None = None
    group: str = ""
    points: float | None = None  # None: as `Group.worth` says
    files: FileIO | None = None  # None: the problem's
    states_time: bool = False  # so its time limit holds even where the problem's is assumed

    @property
    def id(self) -> str:
        """No other case of the problem has it, once the groups have been through `with_groups`."""
        return f"{self.group}/{self.name}"


class Group(Struct, frozen=True):
    name: str
    cases: tuple[Case, ...]
    points: float = 1
    aggregation: Aggregation = "min"
    needs: tuple[str, ...] = ()  # the earlier groups without which it earns nothing
    inherits: bool = False  # it needs only some points of those, and earns at most their share
    required: bool = False  # though it may have no points, it has to pass for AC
    penalty: float = 0  # taken from the total if it runs and fails
    grading: Grading | None = None  # if given, it decides in place of `aggregation`
    # What may be left out once it cannot change the score.
    skips: Literal["itself", "cases", "nothing"] = "itself"
    is_left_out: bool = False  # whatever the groups before it come to

    @property
    def bonus(self) -> bool:
        return not (self.points or self.required)

    def worth(self, case: Case) -> float:
        if case.points is not None:
            return case.points
        return self.points / len(self.cases) if self.aggregation == "sum" else self.points


def numbered(name: str) -> Iterator[str]:
    """The names to try in turn, until one is free."""
    yield name
    yield from (f"{name}-{number}" for number in itertools.count(2))


def _unused(name: str, taken: set[str], prefix: str = "") -> str:
    name = next(each for each in numbered(name) if prefix + each not in taken)
    taken.add(prefix + name)
    return name


def _named_apart(groups: Iterable[Group]) -> Iterator[Group]:
    names: set[str] = set()
    ids: set[str] = set()
    for group in groups:
        name, uses = _unused(group.name, names), Counter(case.name for case in group.cases)
        cases = (
            replace(case, group=name, name=_unused(own, ids, f"{name}/"))
            for case in group.cases
            for own in [case.name if uses[case.name] == 1 else case.input.name]
        )
        yield replace(group, name=name, cases=tuple(cases))


def chained(groups: Iterable[Group]) -> tuple[Group, ...]:
    """Each group needs the one before it, and each group and case has a name of its own."""
    steps: list[Group] = []
    for group in _named_apart(groups):
        steps.append(replace(group, needs=tuple(before.name for before in steps[-1:])))
    return tuple(steps)


class Expectation(Struct, frozen=True):
    """What the cases of one group, or of all ordinary groups together, must come to."""

    permitted: frozenset[Verdict]  # every case gets one of these
    required: frozenset[Verdict] = frozenset()  # if any are given, some case gets one of them
    group: str | None = None
    implied: bool = False  # it only follows from what is stated of other groups
    graded: bool = False  # `permitted` is for the verdict on the whole, and not on each case
    score: tuple[float, float] | None = None  # the least and the most

    def covers(self, group: Group) -> bool:
        return group.name == self.group if self.group else not group.bonus


MUST_PASS = Expectation(permitted=frozenset({Verdict.AC}))
MUST_FAIL = Expectation(permitted=FAILURES | {Verdict.AC}, required=FAILURES)


class Entry(Struct, frozen=True):
    """One person's work, where several people's is judged. Give it as `Solution.entry`.

    Every build of that solution then sees only `path`, the toolchain and the folders given with
    -I. Where nothing can be confined, building it is refused unless the user chose that tier.
    """

    path: Path  # the person's folder, or a lone source file
    # Everyone's `path`, so that the others stay hidden even inside a folder given with -I.
    among: tuple[Path, ...] = ()


class Solution(Struct, frozen=True):
    name: str
    source: Path
    expectations: tuple[Expectation, ...] = (MUST_PASS,)
    role: Literal["user", "variant", "wrong"] = "user"
    summary: str = ""
    summary_zh: str = ""
    place: Landmark | None = None  # of a wrong solution's mistake
    near: tuple[str, ...] = ()  # scraps of code, without blanks, that such a line is apt to hold
    language: str | None = None  # None: by its extension
    timed: bool | None = None  # whether a time limit is worked out from it; None: if it is correct
    entry: Entry | None = None  # None: the user's own, whose build may read all but the tests


class Problem(Struct, frozen=True, kw_only=True):
    id: str
    title: str = ""
    title_zh: str = ""
    location: Path  # the folder or file that the user named; solutions may not read it
    layout: str  # what was recognised, as its reader calls it
    container: Literal["", "folder", "zip", "file"] = ""
    groups: tuple[Group, ...]
    limits: Limits = Limits()
    check: Comparison | Checker = Comparison()
    task: Batch | Interactive = Batch()
    grader: Grader | None = None
    scoring: Scoring | None = None  # None: it is passed or failed, and its groups are `chained`
    solutions: tuple[Solution, ...] = ()
    # The settings that the target does not state, so that they are our defaults.
    assumed: frozenset[Setting] = frozenset()
    # Whether global arrays count in full, or only as far as they are touched. None: in full,
    # unless the memory limit is assumed. A reader says "touched" if its judge is known to.
    memory_counts: MemoryCount | None = None
    # Set where the time limit is this many times the slowest run of an accepted solution.
    time_multiplier: float | None = None
    time_resolution: float = 1  # such a limit is a whole multiple of this
    grace: float = 1  # a run is stopped only at this many times its limit, to see how late it is
    encoding: str | None = None  # set if the tests are to be converted for the source
    standard: str = ""  # for C or C++, whichever it names
    solutions_standard: str = ""  # in its place, for the problem's own solutions
    flags: tuple[str, ...] = ()  # for C and C++; only harmless ones
    languages: tuple[str, ...] = ()  # if any are given, it takes no others
    source_kib: float | None = None  # the largest source that it takes
    allowances: tuple[Allowance, ...] = ()
    language: str = ""  # of the solution that is being judged, where `allowances` ask for it
    any_exit_status: bool = False  # only a signal is RE
    partial: bool = False  # it holds only the cases that the user chose
    notes: Facts = ()

    @property
    def cases(self) -> list[Case]:
        return [case for group in self.groups for case in group.cases]

    @property
    def counted_groups(self) -> tuple[Group, ...]:
        """Those that a verdict rests on: all but the bonus groups, unless there are no others."""
        return tuple(group for group in self.groups if not group.bonus) or self.groups

    @property
    def counts_whole_arrays(self) -> bool:
        usual = "touched" if "memory" in self.assumed else "declared"
        return (self.memory_counts or usual) == "declared"

    @property
    def variants(self) -> list[Solution]:
        return [each for each in self.solutions if each.role == "variant"]

    @property
    def max_score(self) -> float | None:
        if self.scoring is None or self.partial:
            return None
        return self.scoring.full_marks or round(sum(group.points for group in self.groups), 9)

    def with_groups(self, groups: Iterable[Group]) -> "Self":
        """Under names of their own. With scores they keep their needs, and cases get points."""
        if self.scoring is None:
            return replace(self, groups=chained(groups))
        priced = (
            replace(group, cases=tuple(replace(c, points=group.worth(c)) for c in group.cases))
            for group in _named_apart(groups)
        )
        return replace(self, groups=tuple(priced))

    def unblocked_by(self, name: str) -> "Self":
        """The group after this one runs whatever this one comes to."""
        groups = (replace(g, needs=()) if g.needs == (name,) else g for g in self.groups)
        return replace(self, groups=tuple(groups))

    def limits_of(self, case: Case) -> Limits:
        limits = case.limits or self.limits
        for each in self.allowances:
            if each.language == self.language:
                seconds, memory = limits.seconds * each.time, limits.memory_mib * each.memory
                return replace(limits, seconds=seconds, memory_mib=memory)
        return limits

    def check_of(self, case: Case) -> Comparison | Checker:
        return case.check or self.check

    def files_of(self, case: Case) -> FileIO:
        return case.files or self.task.files

    def with_cases(self, change: Callable[[Case], Case | None]) -> "Self":
        """A case that is changed to None goes, and so does a group that is left empty."""
        groups = []
        for group in self.groups:
            if cases := tuple(filter(None, map(change, group.cases))):
                grading = group.grading if len(cases) == len(group.cases) else None
                groups.append(replace(group, cases=cases, grading=grading))
        return replace(self, groups=tuple(groups))
