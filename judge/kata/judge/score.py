"""What cases add up to: a group's score, the solution's, and the verdict on each."""

import math
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from kata.judge.results import CaseResult, GroupResult
from kata.problem import Group, Problem
from kata.problem.scoring import BLAMELESS, Scoring, Verdict
from kata.text.facts import Fact, fact

_RANKS = {Verdict.JE: 0, Verdict.PC: 2, Verdict.UNCHECKED: 3, Verdict.AC: 4}
_DIGITS = 9  # beyond these lies the noise of floats: 0.29 * 100 is 28.999999999999996
# Validators and graders print six decimals or so, which may make 99.999999 of 100.
SLACK = 1e-4

UNWANTED = fact("score_unwanted", "The validator gave a score to a case that cannot have one.")
SHORT_OF_FULL = fact("short_of_full", "Accepted, but with {score:g} of {most:g} points.")


def _worst(verdicts: Iterable[Verdict]) -> Verdict:
    """The first failure, unless the judge itself failed. Unchecked cases never add up to AC."""
    return min(verdicts, key=lambda verdict: _RANKS.get(verdict, 1))


def overall(cases: Iterable[CaseResult]) -> Verdict:
    return _worst(case.verdict for case in cases)


def _rounded(points: float, scoring: Scoring | None) -> float:
    if scoring is None or scoring.rounding == "none":
        return points
    scale, half = 10.0**scoring.decimals, 0.5 * (scoring.rounding == "nearest")
    return math.floor(round(points * scale, _DIGITS) + half) / scale


def fault_in_report(case: CaseResult, worth: float) -> Fact | None:
    """What is wrong with the score that an ICPC validator wrote, if it wrote one."""
    if case.score is None and case.multiplier is None:
        return None
    if case.verdict is not Verdict.AC:
        return UNWANTED if case.verdict is Verdict.WA else None
    if case.score is not None and case.multiplier is not None:
        return fact("two_scores", "The validator wrote both score.txt and score_multiplier.txt.")
    file, score, most, slack = "score.txt", case.score or 0, worth, SLACK
    if case.multiplier is not None:
        file, score, most, slack = "score_multiplier.txt", case.multiplier, 1, 0
    if 0 <= score <= most + slack:
        return None
    return fact(
        "score_beyond",
        "The validator wrote {score:g} to {file}, outside 0 to {most:g}.",
        score=score,
        file=file,
        most=most,
    )


def _credited(case: CaseResult, worth: float) -> CaseResult:
    """With the verdict and share that an ICPC validator's score comes to."""
    if not worth:
        return case
    if fault := fault_in_report(case, worth):
        return replace(case, verdict=Verdict.JE, findings=(fault,))
    points = case.score if case.multiplier is None else case.multiplier * worth
    if case.verdict is not Verdict.AC or points is None or points >= worth - SLACK:
        return case
    short = SHORT_OF_FULL.given(score=points, most=worth)
    return replace(case, verdict=Verdict.PC, share=points / worth, findings=(short,))


def _earned(group: Group, cases: Sequence[CaseResult], scoring: Scoring | None) -> float:
    shares = [each.earned for each in cases] + [0.0] * (len(group.cases) - len(cases))
    if group.aggregation == "all":
        return group.points * (min(shares) == 1)
    if group.aggregation == "mul":
        return _rounded(group.points * math.prod(shares), scoring)
    pairs = zip(group.cases, shares, strict=True)
    points = [_rounded(group.worth(case) * share, scoring) for case, share in pairs]
    if group.aggregation == "sum":
        return math.fsum(points)
    return min(points) if group.aggregation == "min" else max(points)


def ceiling(group: Group, earlier: Iterable[GroupResult]) -> float:
    """The share of its points that the groups it needs have left within reach."""
    needed = [each for each in earlier if each.name in group.needs]
    if group.inherits:
        return min((each.share for each in needed), default=1.0)
    return float(all(each.opens for each in needed))


def of_group(
    group: Group,
    cases: Sequence[CaseResult],
    earlier: Sequence[GroupResult] = (),
    scoring: Scoring | None = None,
) -> GroupResult:
    """`cases` are the first of the group's. The others were skipped, and earn nothing."""
    if not cases:
        return GroupResult(group, (), None, 0.0)
    if scoring and not scoring.grading:
        cases = [_credited(each, group.worth(each.case)) for each in cases]
    verdict, reach = overall(cases), ceiling(group, earlier)
    points = _earned(group, cases, scoring)
    if reach < 1:
        points = min(points, _rounded(group.points * reach, scoring))
    if verdict is Verdict.AC or not group.points:
        share = reach * (verdict is Verdict.AC)
    else:
        share = round(points / group.points, _DIGITS)
    opens = verdict in BLAMELESS and reach == 1
    return GroupResult(
        group, tuple(cases), verdict, share, score=round(points, _DIGITS), opens=opens
    )


def total(problem: Problem, groups: Sequence[GroupResult]) -> float:
    full_marks = problem.scoring and problem.scoring.full_marks
    points = math.fsum(each.score for each in groups)
    if full_marks and all(each.share == 1 for each in groups if each.group.points):
        points = full_marks
    lost = sum(each.group.penalty for each in groups if each.verdict and not each.opens)
    return max(round(points - lost, _DIGITS), 0.0)


def of_solution(groups: Sequence[GroupResult]) -> Verdict:
    """Bonus groups do not count, but a fault of the judge counts anywhere."""
    counted = [each for each in groups if not each.group.bonus or each.verdict is Verdict.JE]
    ran = [each for each in counted if each.cases] or groups
    return _worst(each.verdict for each in ran if each.verdict)
