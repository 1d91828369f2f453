"""Checkers that travel beyond their own judge: their dialects, and testlib's standard ones."""

import math
import re
from pathlib import Path

from msgspec.structs import replace

from kata.formats import stated, unsupported
from kata.problem import Checker, Comparison
from kata.problem.checkers import (
    ICPC,
    MESSAGE_FILE,
    POINTS,
    SCORE_FILE,
    TESTLIB,
    TESTLIB_FAILED,
    TESTLIB_SCORED,
    TESTLIB_VERDICTS,
    Decision,
    Dialect,
    Reply,
    by_testlib_status,
    earning,
    exited,
    number_in,
)
from kata.problem.scoring import Verdict
from kata.text.facts import KataError, refusal

_OK = re.compile(rb"^\s*ok(\s|$)", re.MULTILINE)


def by_first_word(reply: Reply) -> Decision:
    """Some judges read testlib's message, and not its exit status."""
    said = reply.stderr
    if _OK.match(said):
        return Decision(Verdict.AC)
    if said.startswith(b"wrong output format"):
        return Decision(Verdict.PE)
    if said.strip() and not (said.startswith(b"FAIL") or _OK.search(said)):
        return Decision(Verdict.WA)
    if reply.status in (0, TESTLIB_SCORED):
        raise refusal(
            "no_ok", "did not start its message with `ok`, without which this judge accepts nothing"
        )
    return by_testlib_status(reply)


def by_status(reply: Reply) -> Decision:
    return Decision(Verdict.WA if reply.status else Verdict.AC)


def _written_score(reply: Reply) -> float:
    if reply.status:
        raise KataError(exited(reply.status))
    return number_in(reply.files[SCORE_FILE])


def _on_lemon(reply: Reply) -> Decision:
    return earning(min(math.floor(_written_score(reply)), reply.points), reply.points)


def _on_syzoj(reply: Reply) -> Decision:
    percent = number_in(reply.files[SCORE_FILE])
    return earning(0 if percent == -1 else percent, 100)  # -1 is an interactor's "invalid request"


def _on_hustoj(reply: Reply) -> Decision:
    if reply.status == TESTLIB_SCORED and (given := POINTS.findall(reply.stderr)):
        return earning(min(number_in(given[-1]), 0.99), 1)
    if reply.status == TESTLIB_FAILED:
        return by_testlib_status(reply)
    return Decision(TESTLIB_VERDICTS.get(reply.status, Verdict.WA))


_ANSWER_FIRST = ("input", "answer", "output")

CMS = Dialect(
    "cms",
    lambda reply: earning(_written_score(reply), 1),
    _ANSWER_FIRST,
    writes=(SCORE_FILE,),
    stdout=SCORE_FILE,
)
LEMON = Dialect(
    "lemon",
    _on_lemon,
    ("input", "output", "answer", "{points:g}", SCORE_FILE, MESSAGE_FILE),
    writes=(SCORE_FILE, MESSAGE_FILE),
)
SYZOJ = Dialect(
    "syzoj",
    _on_syzoj,
    (),
    output="user_out",
    source="code",
    writes=(SCORE_FILE,),
    stdout=SCORE_FILE,
)
HUSTOJ = Dialect("hustoj", _on_hustoj, _ANSWER_FIRST, writes=(MESSAGE_FILE,), stdout=MESSAGE_FILE)
QDUOJ = replace(HUSTOJ, name="qduoj", decide=by_status, arguments=("input", "output"))

NAMED = {each.name: each for each in (ICPC, TESTLIB, CMS, LEMON, SYZOJ, HUSTOJ, QDUOJ)}


def guessed(source: Path, likely: Dialect) -> Checker:
    """Without testlib.h, an exit status of 0 or 1 does not show in which order files are taken."""
    candidates = [likely, ICPC, CMS, LEMON, SYZOJ]
    if likely != ICPC:  # many a judge has its own testlib.h
        candidates += [TESTLIB, replace(TESTLIB, arguments=_ANSWER_FIRST)]
    return Checker(source, likely, trust="guessed", candidates=tuple(dict.fromkeys(candidates)))


def _first(rule: Comparison) -> Comparison:
    return replace(rule, variant="first_token")


_STOCK_CHECKERS = {
    **dict.fromkeys(
        ("wcmp", "ncmp", "hcmp", "caseicmp", "casencmp", "casewcmp"), Comparison("tokens")
    ),
    "icmp": _first(Comparison("tokens")),
    "uncmp": Comparison("tokens", variant="any_order"),
    "yesno": _first(Comparison("tokens", ignore_case=True)),
    "nyesno": Comparison("tokens", ignore_case=True),
    "lcmp": Comparison("lines", variant="words"),
    "fcmp": Comparison("lines", variant="whole_lines"),
    **dict.fromkeys(("acmp", "rcmp"), _first(stated.reals(1.5e-6))),
    "dcmp": _first(stated.reals(1e-6, 1e-6)),
    "rncmp": stated.reals(1.5e-5),
    "rcmp4": stated.reals(1e-4, 1e-4),
    "rcmp6": stated.reals(1e-6, 1e-6),
    "rcmp9": stated.reals(1e-9, 1e-9),
    "bcmp": Comparison("exact"),
}


def stock_checker(name: str, manifest: Path) -> Comparison:
    """The rule for one of testlib's standard checkers, which a package names and leaves out."""
    if name not in _STOCK_CHECKERS:
        raise unsupported.checker_without_source(manifest, name)
    return _STOCK_CHECKERS[name]
