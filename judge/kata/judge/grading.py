"""ICPC's way to a score: each folder of tests is graded from the grades of its parts."""

import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from kata.judge import score
from kata.judge.results import CaseResult, GroupResult
from kata.judge.workbench import Workbench
from kata.problem import CHECKER_LIMITS, Group
from kata.problem.scoring import BLAMELESS, Grading, Scoring, Verdict, group_beyond
from kata.run.files import in_memory, sealed
from kata.run.runner import Run
from kata.text.facts import fact, refusal
from kata.text.safe import excerpt

_WORST_FIRST = (Verdict.RE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA, Verdict.PE)
_CODES = {Verdict.RE: "RTE", Verdict.MLE: "RTE", Verdict.OLE: "RTE", Verdict.PE: "WA"}
_GRADE = re.compile(rb"\s*(AC|WA|TLE|RTE|MLE|OLE)\s+(-?\d{1,30}(?:\.\d*)?)\s*")
_READ_BYTES = 4096


class Grade(Struct, frozen=True):
    verdict: Verdict  # AC if it is accepted, whatever the score
    score: float


def _by_program(bench: Workbench, grading: Grading, parts: Sequence[Grade]) -> Grade:
    assert grading.program
    lines = (f"{_CODES.get(each.verdict, each.verdict)} {each.score}\n" for each in parts)
    with (
        bench.sandboxes.confined(bench.build_helper(grading.program)) as runner,
        sealed(line.encode() for line in lines) as given,
        in_memory() as output,
    ):
        run = Run(
            limits=CHECKER_LIMITS,
            stdin=given.fileno(),
            sink=output.fileno(),
            arguments=grading.arguments,
        )
        execution = runner.run(run)
        said = os.pread(output.fileno(), _READ_BYTES, 0)
    if not execution.ended_well:
        last_words = excerpt(execution.stderr, 1, 200, tail=True)[-1:]
        raise refusal(
            "grader_failed",
            "{path}: the grader failed{said:after}",
            path=grading.program,
            said="".join(last_words),
        )
    if not (grade := _GRADE.fullmatch(said)):
        raise refusal(
            "grader_output",
            "{path}: the grader printed {printed:quoted}, not a verdict and a score",
            path=grading.program,
            printed=said.decode(errors="replace"),
        )
    return Grade(Verdict(grade[1].decode().replace("RTE", "RE")), float(grade[2]))


def _by_default(grading: Grading, parts: Sequence[Grade]) -> Grade:
    parts = parts[-1:] if grading.last_only else parts
    errors = [each.verdict for each in parts if each.verdict is not Verdict.AC]
    if grading.verdicts == "always_accept" or (grading.any_accepted and len(errors) < len(parts)):
        errors = []
    if grading.verdicts == "worst_error":
        errors = [verdict for verdict in _WORST_FIRST if verdict in errors] or errors
    return Grade(errors[0] if errors else Verdict.AC, grading.combined([p.score for p in parts]))


def _grade(bench: Workbench, grading: Grading, known: Mapping[str, Grade]) -> Grade:
    parts = []
    for part in grading.parts:
        if isinstance(part, Grading):
            parts.append(_grade(bench, part, known))
        else:
            parts.append(known.get(part, Grade(Verdict.WA, 0)))
        if grading.stops and parts[-1].verdict is not Verdict.AC:
            break
    return _by_program(bench, grading, parts) if grading.program else _by_default(grading, parts)


def _homes(grading: Grading) -> Iterator[tuple[str, Grading]]:
    for part in grading.parts:
        yield from _homes(part) if isinstance(part, Grading) else [(part, grading)]


def _checked(case: CaseResult, home: Grading) -> CaseResult:
    """JE if the validator's score breaks the format's rules."""
    rule, fault = home.validator_scores, None
    if rule == "may":
        fault = score.fault_in_report(case, home.accept_score)
    elif rule in ("must", "free") and case.verdict is Verdict.AC:
        if case.score is None and rule == "must":
            fault = fact(
                "score_missing", "The validator accepted the output, but wrote no score.txt."
            )
    elif rule != "ignored" and (case.score, case.multiplier) != (None, None):
        fault = score.UNWANTED
    return replace(case, verdict=Verdict.JE, findings=(fault,)) if fault else case


def _of_case(case: CaseResult, home: Grading) -> Grade:
    if case.verdict is not Verdict.AC:
        return Grade(case.verdict, home.reject_score)
    if case.score is not None and home.validator_scores != "ignored":
        return Grade(Verdict.AC, case.score)
    return Grade(
        Verdict.AC, home.accept_score * (1 if case.multiplier is None else case.multiplier)
    )


def _against(grade: Grade, most: float) -> Grade:
    """With our verdict: PC if it is accepted with less than the most."""
    if abs(grade.score - most) <= score.SLACK:
        return Grade(grade.verdict, most)
    is_short = grade.verdict is Verdict.AC and grade.score < most < math.inf
    return Grade(Verdict.PC if is_short else grade.verdict, round(grade.score, 6))


class Grades:
    """Grades one solution's groups in turn, and then the whole."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._grades: dict[str, Grade] = {}

    def of_group(
        self, group: Group, cases: Sequence[CaseResult], earlier: Sequence[GroupResult]
    ) -> GroupResult:
        assert group.grading
        homes = dict(_homes(group.grading))
        cases = tuple(_checked(each, homes[each.case.name]) for each in cases)
        verdicts = {each.verdict for each in cases}
        if not cases or verdicts & {Verdict.JE, Verdict.UNCHECKED}:
            verdict = score.overall(cases) if cases else None
            return GroupResult(group, cases, verdict, 0.0, opens=verdict in BLAMELESS)
        known = {each.case.name: _of_case(each, homes[each.case.name]) for each in cases}
        grade = _grade(self._bench, group.grading, known)
        accepted = grade.verdict is Verdict.AC
        if accepted and group.points and grade.score > group.points + score.SLACK:
            raise group_beyond(group.name, grade.score, group.points)
        ours = _against(grade, group.points)
        if not score.ceiling(group, earlier):
            return GroupResult(group, cases, ours.verdict, 0.0)
        self._grades[group.name] = grade
        points = ours.score if group.points else 0.0
        share = 1.0 if ours.verdict is Verdict.AC else points / (group.points or 1)
        return GroupResult(group, cases, ours.verdict, share, score=points, opens=accepted)

    def of_solution(self, scoring: Scoring, full_marks: float) -> Grade:
        """A solution that is rejected as a whole scores nothing."""
        assert scoring.grading
        grade = _grade(self._bench, scoring.grading, self._grades)
        grade = _against(
            replace(grade, score=full_marks) if scoring.all_or_nothing else grade, full_marks
        )
        return grade if grade.verdict in (Verdict.AC, Verdict.PC) else Grade(grade.verdict, 0.0)
