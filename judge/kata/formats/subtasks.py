"""The `groups` of `problem.toml`, where they give points or pick cases."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from kata.formats import stated
from kata.problem import Case, Group, Problem
from kata.problem.katas import Kata
from kata.problem.overrides import AnyProblem
from kata.problem.patterns import fits
from kata.problem.scoring import Aggregation, Scoring
from kata.text.facts import refusal


class GroupEntry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Annotated[str, Meta(pattern=r"^\w[\w.-]*$")]
    bonus: bool = False
    time_limit: float | None = None
    points: float | None = None
    aggregation: Aggregation | None = None
    needs: tuple[str, ...] = ()
    cases: tuple[str, ...] = ()  # patterns for names or ids; by default, the folder of its name


def _chosen(problem: Problem, entry: GroupEntry, path: Path) -> list[Case]:
    chosen: dict[Path, Case] = {}
    for pattern in entry.cases or (f"{entry.name}/*",):
        found = [
            case
            for group in problem.groups
            for case in group.cases
            if fits(case.name, pattern) or fits(f"{group.name}/{case.name}", pattern)
        ]
        if not found:
            raise stated.empty_group(path, pattern)
        chosen |= {case.input: case for case in found}
    if entry.time_limit is None:
        return list(chosen.values())
    limits = stated.limits(path, problem.limits, entry.time_limit)
    return [replace(case, limits=limits, states_time=True) for case in chosen.values()]


def _regrouped(problem: Problem, entries: Sequence[GroupEntry], path: Path) -> list[Group]:
    """The cases that no entry takes come first, as samples do."""
    groups = [Group(e.name, tuple(_chosen(problem, e, path)), int(not e.bonus)) for e in entries]
    taken = {case.input for group in groups for case in group.cases}
    rest = problem.with_cases(lambda case: None if case.input in taken else case).groups
    names = {entry.name for entry in entries}
    return [*(replace(g, name=f"{g.name}+") if g.name in names else g for g in rest), *groups]


def with_subtasks(problem: AnyProblem, entries: Sequence[GroupEntry], path: Path) -> AnyProblem:
    is_scored = any(entry.points is not None for entry in entries)
    for entry in entries:
        if entry.bonus and entry.points:
            raise refusal(
                "bonus_with_points",
                "{path}: the bonus group {group:quoted} cannot have points",
                path=path,
                group=entry.name,
            )
        if not is_scored and (entry.aggregation or entry.needs):
            raise refusal(
                "needs_points",
                "{path}: `needs` and `aggregation` of {group:quoted} need groups with `points`",
                path=path,
                group=entry.name,
            )
    groups = list(problem.groups)
    if entries and not isinstance(problem, Kata):
        groups = _regrouped(problem, entries, path)
    if not is_scored:
        return replace(problem, groups=tuple(groups))
    by_name = {entry.name: entry for entry in entries}
    subtasks: list[Group] = []
    for group in groups:
        entry = by_name.get(group.name) or GroupEntry(group.name)
        points, rule = stated.points(path, entry.points or 0), entry.aggregation or "min"
        group = replace(group, points=points, aggregation=rule, required=not entry.bonus)
        subtasks.append(stated.needing(path, group, entry.needs, subtasks))
    return replace(problem, scoring=Scoring()).with_groups(subtasks)
