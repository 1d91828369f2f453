"""What `kata stress` comes to."""

from pathlib import Path

from msgspec import Struct

from kata.formats.saved_tests import SavedTest
from kata.judge.checking import quote
from kata.problem import Recipe
from kata.problem.scoring import Verdict
from kata.run.files import sealed
from kata.stress.request import StressRequest
from kata.text.facts import Fact, Facts, fact
from kata.text.findings import Fault


class Failure(Struct, frozen=True):
    input: bytes
    verdict: Verdict  # JE if it is not the solution that failed
    findings: Facts
    expected: bytes = b""
    output: bytes = b""
    reference_seconds: float = 0
    has_answer: bool = True
    sanitized: bool = False  # it fails only in the extra run with sanitizers

    @property
    def is_judge_error(self) -> bool:
        return self.verdict is Verdict.JE

    @property
    def way(self) -> object:
        """Equal for failures of one kind. A crash's headline holds its signal or status."""
        sites = [(each.kind, each.line) for each in self.findings if isinstance(each, Fault)]
        return self.verdict, self.findings[:1] if self.verdict is Verdict.RE else (), sites


def judge_error(cause: Fact, test: bytes = b"") -> Failure:
    with sealed([test]) as file:
        return Failure(
            test, Verdict.JE, (cause, quote("input", file.fileno())) if test else (cause,)
        )


def reference_failure(cause: Fact, test: bytes) -> Failure:
    return judge_error(fact("reference_failed", "The reference failed: {cause}", cause=cause), test)


class StressResult(Struct):
    """Each step fills in its part."""

    request: StressRequest
    rounds: int = 0  # up to and with the one that failed
    seconds: float = 0  # that those rounds took
    different_inputs: int = 0
    largest_size: int = 0
    sanitized: bool = False  # whether undefined behaviour was looked for
    doubts: Facts = ()  # why a run without a failure proves little
    failure: Failure | None = None
    recipe: Recipe | None = None  # of the generated input that `failure` was shrunk from
    case: str = ""  # or else the id of the test that it was shrunk from
    generated: bytes = b""  # that input
    original: Path | None = None  # where it is kept, if it was shrunk
    kept: Path | None = None  # where the failure's input is, if it is not the saved test
    saved: SavedTest | None = None
    notes: list[Fact] = []
