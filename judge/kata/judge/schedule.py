"""Which cases still have to run, given the results so far. It runs nothing itself."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from kata.judge import expectations, score
from kata.judge.results import GroupResult
from kata.problem import MUST_FAIL, Group, Problem, Solution
from kata.problem.scoring import BLAMELESS, Verdict

Plan = Callable[[Problem, Solution], Problem]


def as_stated(problem: Problem, _solution: Solution) -> Problem:
    return problem


def brief(problem: Problem, solution: Solution) -> Problem:
    """The problem without the bonus groups in which this solution is declared to risk a TLE."""
    stated = (each for each in solution.expectations if not each.implied)
    too_slow = {each.group for each in stated if each.permitted == {Verdict.AC, Verdict.TLE}}
    groups = (replace(g, is_left_out=g.bonus and g.name in too_slow) for g in problem.groups)
    return replace(problem, groups=tuple(groups))


def exhaustive(problem: Problem, _solution: Solution) -> Problem:
    """The problem under rules that skip nothing."""
    groups = (replace(group, skips="nothing") for group in problem.groups)
    return replace(problem, groups=tuple(groups))


def checking(problem: Problem, solution: Solution) -> Problem:
    """The problem under rules that skip no group of which something is stated."""
    stated = [each for each in solution.expectations if not (each.implied or each == MUST_FAIL)]
    groups = (
        replace(group, skips="cases") if any(each.covers(group) for each in stated) else group
        for group in problem.groups
    )
    return replace(problem, groups=tuple(groups))


def ends_group(group: Group, verdict: Verdict) -> bool:
    """Any failure settles such a group, but only these two make going on slow or pointless."""
    if group.skips == "nothing":
        return False
    if group.grading and group.grading.ends_with_any:  # the real judge runs no further
        return verdict not in BLAMELESS
    return group.aggregation in ("min", "mul", "all") and verdict in (Verdict.TLE, Verdict.JE)


def is_due(group: Group, earlier: Sequence[GroupResult], solution: Solution) -> bool:
    if group.is_left_out:
        return False
    if group.skips != "itself" or score.ceiling(group, earlier):
        return True
    broken = any(each.verdict is Verdict.JE for each in earlier)
    return not broken and expectations.awaits_verdict(solution, earlier)
