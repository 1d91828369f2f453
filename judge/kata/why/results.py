"""What `kata why` finds: ideas about lines, and what backs them."""

from msgspec import Struct
from msgspec.structs import replace

from kata.judge.results import Result
from kata.problem.scoring import Verdict
from kata.text.facts import Fact, Facts
from kata.text.findings import Fault

MOST_PLACES = 3  # that one repair may change


class Idea(Fact, frozen=True):
    """What is wrong with a line. A field named `…_line` is another line of the source."""

    line: int = 0
    also: tuple[int, ...] = ()  # more lines with the same slip

    def at(self, line: int, **fields: object) -> "Idea":
        return replace(self, line=line, fields=fields)


class Bilingual(Struct, frozen=True):
    """A passage of a kata's own pages."""

    english: str
    chinese: str


class Mended(Struct, frozen=True):
    """The changed program, built and judged as any other."""

    passed: int
    is_slow: bool  # it timed out on the case after those
    sanitized: int  # the cases that it finished under sanitizers, which found nothing
    fresh: int  # new inputs on which it agreed with the reference
    has_reference: bool  # a kata whose inputs are all among its cases has no new ones
    places: int = 1
    doubt: Fact | None = None  # why it may pass without being right

    @property
    def kind(self) -> str:
        return "may_mend" if self.doubt else "mends_some" if self.is_slow else "mends_all"


class Finding(Struct, frozen=True):
    ideas: tuple[Idea | Fault, ...]  # several if a repair needs several edits
    backing: Mended | Fact
    mended: bytes | None = None  # the whole source, with the edits made

    @property
    def is_guess(self) -> bool:
        return isinstance(self.backing, Mended) and self.backing.doubt is not None


class Clue(Struct, frozen=True):
    """Where to start looking, when no sure repair was found."""

    case: str  # the one with the smallest input that fails; empty for a new input
    failure: Facts  # as the judge explains it
    line: int = 0  # of the statement that printed the first wrong line
    call: str = ""  # the recursive call in which it did


class Diagnosis(Struct, frozen=True):
    result: Result | None  # None if the time ran out before the verdict
    findings: tuple[Finding, ...] = ()  # the best first
    tried: int = 0  # edits
    notes: Facts = ()
    sanitized: int = 0  # the cases that it finished under sanitizers, which found nothing
    clue: Clue | None = None
    hints: tuple[Bilingual, ...] = ()  # the kata's, from the one to give, if there is a clue
    encoding: str = "utf-8"  # of the source, whose bytes are kept as they are

    @property
    def has_fix(self) -> bool:
        return any(each.mended is not None for each in self.findings)

    @property
    def ran_out(self) -> bool:
        """More seconds might find more."""
        return any(each.kind == "budget_spent" for each in self.notes)

    @property
    def ok(self) -> bool:
        return self.result is not None and self.result.verdict is Verdict.AC and not self.findings
