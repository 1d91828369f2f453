"""How a checker or interactor is started, and what its reply means.

Here are the two conventions that users name themselves. A format's reader brings any other.
"""

import math
import re
from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from kata.problem.scoring import Verdict
from kata.text.facts import Fact, KataError, fact, refusal
from kata.text.safe import decode, visible

ICPC_ACCEPTED = 42
ICPC_REJECTED = 43
MESSAGE_FILE = "judgemessage.txt"
SCORE_FILE = "score.txt"
MULTIPLIER_FILE = "score_multiplier.txt"

# 4 is output after the answer's end, and 8 an output that ends too soon.
TESTLIB_VERDICTS = {0: Verdict.AC, 1: Verdict.WA, 2: Verdict.PE, 4: Verdict.WA, 8: Verdict.WA}
TESTLIB_FAILED = 3
TESTLIB_SCORED = 7
POINTS = re.compile(rb"^points (\S+) ?", re.MULTILINE)
# `_pc(n)` exits with status n, so only these words tell it from a verdict.
PARTIAL = re.compile(rb"^partially correct \(([^)\n]*)\)", re.MULTILINE)

_NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


class Reply(Struct, frozen=True):
    """What a checker that ended by itself left behind."""

    status: int
    stderr: bytes
    files: Mapping[str, bytes]  # those that its dialect writes; a missing one is empty
    points: float  # the case's, or 100 if it has none


class Decision(Struct, frozen=True):
    verdict: Verdict
    share: float = 0.0  # of the case's points, if the verdict is PC
    # An ICPC validator's numbers, which only the package's rules can make sense of.
    score: float | None = None
    multiplier: float | None = None


class Dialect(Struct, frozen=True):
    name: str
    decide: Callable[[Reply], Decision]  # raises KataError for a reply that makes no sense
    arguments: tuple[str, ...] = ("input", "output", "answer")  # {points} are the case's
    # The names under which it finds its files.
    input: str = "input"
    answer: str = "answer"
    output: str | None = "output"  # the solution's; None: it comes on stdin
    source: str | None = None  # the solution's
    writes: tuple[str, ...] = ()
    stdout: str | None = None  # which of those a checker prints instead
    leaves_output: bool = False  # an interactor writes `output`, for a checker to read
    crash_first: bool = False  # any failure of the solution's run outranks an interactor's ruling

    def __repr__(self) -> str:
        """Without a function's address, since keys of the cache are made of this."""
        return self.name


def number_in(text: bytes) -> float:
    if not _NUMBER.fullmatch(text.strip()) or math.isinf(number := float(text)):
        raise refusal(
            "no_number",
            "should give its score as a number, but gave {score:quoted}",
            score=visible(decode(text.strip()[:40])),
        )
    return number


def earning(score: float, most: float, may_accept: bool = True) -> Decision:
    if not 0 <= score <= most:
        raise refusal(
            "off_the_scale",
            "gave the score {score}, which is not from 0 to {most:g}",
            score=f"{score:g}",
            most=most,
        )
    if score == most and may_accept:
        return Decision(Verdict.AC)
    return Decision(Verdict.PC, score / most) if score else Decision(Verdict.WA)


def exited(status: int | None) -> Fact:
    return fact("exit_status", "exited with status {status}", status=status)


def by_icpc_status(reply: Reply) -> Decision:
    if reply.status not in (ICPC_ACCEPTED, ICPC_REJECTED):
        raise refusal(
            "icpc_status",
            "exited with status {status}; 42 accepts and 43 rejects",
            status=reply.status,
        )
    return Decision(Verdict.AC if reply.status == ICPC_ACCEPTED else Verdict.WA)


def _by_icpc_score(reply: Reply) -> Decision:
    verdict, texts = by_icpc_status(reply).verdict, map(reply.files.get, ICPC.writes[1:])
    return Decision(verdict, 0, *(number_in(text) if text else None for text in texts))


def by_testlib_status(reply: Reply, most: float | None = 1) -> Decision:
    """`most` is what `quitp` gives for a right output, if that is known."""
    if PARTIAL.search(reply.stderr) or (reply.status == TESTLIB_SCORED and most is None):
        raise refusal("no_scale", "gave points, but nothing states what they are out of")
    if reply.status == TESTLIB_SCORED and most:
        given = POINTS.findall(reply.stderr) or [b""]
        return earning(number_in(given[-1]), most)
    if reply.status == TESTLIB_FAILED or (reply.status and reply.stderr.startswith(b"FAIL ")):
        raise refusal("blames_data", "says that the problem's own data is at fault")
    if reply.status not in TESTLIB_VERDICTS:
        raise KataError(exited(reply.status))
    return Decision(TESTLIB_VERDICTS[reply.status])


ICPC = Dialect(
    "icpc",
    by_icpc_status,
    ("input", "answer", "./"),
    output=None,
    writes=(MESSAGE_FILE, SCORE_FILE, MULTIPLIER_FILE),
)
ICPC_SCORED = replace(ICPC, decide=_by_icpc_score)
TESTLIB = Dialect("testlib", by_testlib_status, leaves_output=True)
