"""Scheduling and scoring are pure, so they are tested without running anything."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from kata.judge import schedule, score
from kata.judge.assignments import Assignment
from kata.judge.judging import in_turn
from kata.judge.results import CaseResult
from kata.problem import Case, Group, Solution, chained
from kata.problem.scoring import Scoring, Verdict

CASES = tuple(Case(name, Path(f"{name}.in"), None) for name in "1234")
FIRST, SECOND = chained([Group("a", CASES), Group("b", CASES)])
MINE = Solution("mine", Path("mine.cpp"))


def scored(group, *verdicts):
    return score.of_group(group, list(map(CaseResult, group.cases, map(Verdict, verdicts))))


def test_a_ladder_gives_every_case_an_id_of_its_own():
    twins = Group("a", (CASES[0], CASES[0])), Group("a", CASES[:1])
    ids = [case.id for group in chained(twins) for case in group.cases]
    assert ids == ["a/1.in", "a/1.in-2", "a-2/1"]


def test_a_group_is_due_unless_one_that_it_needs_failed():
    failed = [scored(FIRST, "AC", "WA")]
    assert schedule.is_due(SECOND, [scored(FIRST, "AC", "UNCHECKED")], MINE)
    assert not schedule.is_due(SECOND, failed, MINE)
    assert schedule.is_due(replace(SECOND, needs=()), failed, MINE)


def test_shares_add_up_by_the_groups_rule():
    verdicts = "AC", "AC", "TLE"
    assert scored(FIRST, *verdicts).share == 0
    assert scored(replace(FIRST, aggregation="sum"), *verdicts).share == 0.5
    assert scored(FIRST, *["AC"] * 4).share == 1


def test_a_group_without_points_counts_only_if_the_judge_failed():
    bonus, passed = replace(SECOND, points=0), scored(FIRST, *["AC"] * 4)
    assert score.of_solution([passed, scored(bonus, "TLE")]) == "AC"
    assert score.of_solution([passed, scored(bonus, "JE")]) == "JE"


@pytest.mark.parametrize(
    ("rule", "points"), [("min", 5), ("max", 10), ("sum", 7.5), ("mul", 2.5), ("all", 0)]
)
def test_partial_credit_adds_up_by_the_groups_rule(rule, points):
    halves = [CaseResult(case, Verdict.PC, share=0.5) for case in CASES[:2]]
    cases = halves + [CaseResult(case, Verdict.AC) for case in CASES[2:]]
    result = score.of_group(replace(FIRST, points=10, aggregation=rule), cases)
    assert (result.verdict, result.score) == ("PC", points)


def test_rounding_down_is_not_fooled_by_floats():
    group, cases = Group("a", CASES[:1], 100), [CaseResult(CASES[0], Verdict.PC, share=0.29)]
    assert score.of_group(group, cases, (), Scoring(rounding="down")).score == 29


@pytest.mark.parametrize(
    ("verdict", "reported", "expected"),
    [
        ("AC", {"multiplier": 0.5}, ("PC", 5)),
        ("AC", {"score": 10}, ("AC", 10)),
        ("AC", {"score": 11}, ("JE", 0)),
        ("AC", {"score": 1, "multiplier": 1}, ("JE", 0)),
        ("WA", {"score": 0}, ("JE", 0)),
    ],
)
def test_an_icpc_validators_score(verdict, reported, expected):
    cases = [CaseResult(CASES[0], Verdict(verdict), **reported)]
    result = score.of_group(Group("a", CASES[:1], 10), cases, (), Scoring())
    assert (result.verdict, result.score) == expected


def test_each_problem_sends_its_first_solution_ahead():
    work = [Assignment("", None, tuple(names)) for names in ("abc", "d", "ef")]
    assert in_turn(work) == [(0, "a"), (1, "d"), (0, "b"), (0, "c"), (2, "e"), (2, "f")]
