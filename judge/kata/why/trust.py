"""Whether a change that passes the cases is the repair, where no reference can tell.

Of thousands of edits, a few pass a small test set by luck. What gives that away is other edits that
pass too and behave differently, and a failing case that many edits put right.
"""

import difflib
import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from kata.text.facts import Fact, fact
from kata.text.safe import decode
from kata.why.lab import Lab, Sample
from kata.why.results import Idea
from kata.why.scan import Scan

RIVAL_MARGIN = 2.5  # of rank
MOST_RIVALS = 12

# The weights are those of a logistic regression on some 500 programs of Codeflaws, for the odds
# that an edit which passes their public tests fails the held-out ones.
_PER_PASSER, _PER_COST, _FOR_NUDGE, _FOR_NO_INPUTS = 0.4, 0.3, 0.6, 1.3
_MOST_RISK = 2.15
_DEMANDING = -1.0  # the risk of the cases, where a long answer or many have been put right
# Moving a number, or cutting code out, turns a short answer around as often by luck as by mending.
_NUDGES = (
    "arithmetic", "comparison", "constant", "logic", "loop_start", "mixed_bases", "off_by_one",
    "start_value", "needless_block", "needless_part", "needless_statement", "needless_test",
)  # fmt: skip
_BACKED_COST = 2.6  # with one short answer turned around, and a few kept
_FEW_CASES = 5
_LUCKY_CHARACTERS = 2
_FOR_CUT_SHORT = 1.3  # where it is too slow after a case or two
_FOR_SECOND_CASE = -0.45  # that it puts right
_UNGUESSABLE_CHARACTERS = 6
_MANY_TURNED = 3


class Survivor(NamedTuple):
    rank: float
    number: int  # of its last edit
    cost: float  # of all its edits
    idea: Idea


class Rival(NamedTuple):
    line: int
    sample: Sample  # on which it differs from the chosen edit


class Risk(NamedTuple):
    """The log-odds that a change passes by luck, in two parts."""

    of_change: float
    of_cases: float
    rival: Rival | None


def _surprise(answer: bytes, output: bytes) -> int:
    """How many characters of the answer a change had to get right."""
    wanted, got = (b"".join(text.split())[:60] for text in (answer, output))
    if wanted.isalpha() and got.isalpha() and len(wanted) < 12:  # one of a few words
        return 1
    if not got:  # it may have had the answer all along
        return min(len(wanted), _LUCKY_CHARACTERS + 1)
    alike = sum(
        block.size
        for block in difflib.SequenceMatcher(None, wanted, got).get_matching_blocks()
        if block.size > 1
    )
    return len(wanted) - alike


def _surprises(lab: Lab, samples: Collection[Sample]) -> list[int]:
    """One for each different answer that the program gets wrong there."""
    outputs = dict.fromkeys(lab.failing, b"") | {
        sample: run.output for sample, run in lab.wrong_runs.items()
    }
    wrong = {each.answer.strip(): outputs[each] for each in outputs if each in samples}
    return [max(_surprise(*pair), 1) for pair in wrong.items()]


def backed_cost(lab: Lab) -> float:
    """The more the cases demand of a change, the less likely it needs to be."""
    if lab.has_oracle:
        return math.inf
    kept = max(math.log2(len(lab.samples) / _FEW_CASES), 0)
    characters = sum(_surprises(lab, lab.samples))
    return _BACKED_COST + 0.9 * kept + 0.7 * max(characters - _LUCKY_CHARACTERS, 0)


def choice(lab: Lab, scan: Scan, survivors: Sequence[Survivor]) -> tuple[Survivor, Risk | None]:
    """The likeliest of those with the least risky behaviour."""
    if lab.has_oracle:
        return survivors[0], None
    inputs = [*scan.varied] if len(survivors) > 1 else []
    printed = {each: scan.behaviour(each.number, inputs) for each in survivors}

    def rivals(own: Survivor) -> list[Survivor]:
        return [each for each in survivors if printed[each] != printed[own]]

    def risk(own: Survivor) -> float:
        rivalry = math.log1p(sum(math.exp(own.rank - each.rank) for each in rivals(own)))
        return rivalry + _PER_COST * own.cost + _FOR_NUDGE * (own.idea.kind in _NUDGES)

    safest = min(survivors, key=risk)
    best = min(each for each in survivors if printed[each] == printed[safest])
    partings = (
        Rival(rival.idea.line, sample)
        for rival in rivals(best)
        for sample, ours, theirs in zip(inputs, printed[best], printed[rival], strict=True)
        if ours != theirs and None not in (ours, theirs)
    )
    ease = _PER_PASSER * math.log(scan.passers + 0.5) + _FOR_NO_INPUTS * (not scan.varied)
    return best, Risk(risk(safest), ease, next(partings, None))


def doubt(lab: Lab, risk: Risk | None, passed: Collection[Sample]) -> Fact | None:
    """Why a change may pass these cases without being right."""
    if risk is None:
        return None
    turned = {*lab.failing, *lab.wrong_runs} & {*passed}
    is_unguessable = max(_surprises(lab, passed), default=0) >= _UNGUESSABLE_CHARACTERS
    is_demanding = (is_unguessable or len(turned) >= _MANY_TURNED) and not risk.rival
    is_cut_short = len(passed) < min(len(lab.samples), _MANY_TURNED)
    is_seconded = len(turned) > 1 and not risk.rival
    of_cases = risk.of_cases + _FOR_CUT_SHORT * is_cut_short + _FOR_SECOND_CASE * is_seconded
    if is_demanding:
        of_cases = _DEMANDING
    if risk.of_change + of_cases <= _MOST_RISK:
        return None
    if risk.rival:
        return fact(
            "rival_change",
            "But so do the small cases with another change, on line {line}. The two differ on "
            "the input {test:quoted}, so if that is valid, work it out by hand.",
            line=risk.rival.line,
            test=decode(risk.rival.sample.case.input.read_bytes().strip()),
        )
    return fact(
        "thin_evidence",
        "But these cases ask so little that such a change often passes them by luck. More cases, "
        "or `--reference` and `--generator`, would tell.",
    )
