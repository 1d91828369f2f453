"""Checks on what a manifest states, and what the readers all say of one."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from kata.files.folder import listed, readable
from kata.files.settings import unknown_key
from kata.problem import (
    MAX_MIB,
    MAX_SECONDS,
    Batch,
    Case,
    Comparison,
    FileIO,
    Group,
    Limits,
    Problem,
    Setting,
)
from kata.problem.overrides import Overrides
from kata.problem.scoring import MAX_POINTS
from kata.text.facts import Fact, Facts, KataError, fact, refusal

CPP_SUFFIXES = (".C", ".cc", ".cpp", ".cxx", ".c++")
NOT_FOR_GRADER = fact(
    "not_for_grader", "left out, since only the grader for C++ is used: {names:some}"
)

_BAD_MEMORY = fact(
    "memory_limit",
    "{path}: the memory limit is {mib:g} MiB; it must be above 0 and at most {limit:,} MiB",
)
_BAD_OUTPUT = fact(
    "output_limit",
    "{path}: the output limit is {mib:g} MiB; it must be above 0 and at most {limit:,} MiB",
)


def limits(
    manifest: Path,
    base: Limits,
    seconds: float | None = None,
    memory_mib: float | None = None,
    output_mib: float | None = None,
) -> Limits:
    """`base`, overridden by the limits that are stated."""
    if seconds is not None and not 0 < seconds <= MAX_SECONDS:
        raise refusal(
            "time_limit",
            "{path}: the time limit is {seconds:g} s; it must be above 0 and at most {limit:,.0f} "
            "s",
            path=manifest,
            seconds=seconds,
            limit=MAX_SECONDS,
        )
    for mib, cause in ((memory_mib, _BAD_MEMORY), (output_mib, _BAD_OUTPUT)):
        if mib is not None and not 0 < mib <= MAX_MIB:
            raise KataError(cause.given(path=manifest, mib=mib, limit=MAX_MIB))
    return Overrides(seconds, memory_mib, output_mib).limits(base)


def points(manifest: Path, value: float) -> float:
    if not 0 <= value <= MAX_POINTS:
        raise refusal(
            "bad_points",
            "{path}: points must be a number from 0 to 1,000,000,000, not {value}",
            path=manifest,
            value=f"{value:g}",
        )
    return value


def needing(manifest: Path, group: Group, needs: Sequence[str], earlier: Sequence[Group]) -> Group:
    for name in sorted(set(needs) - {each.name for each in earlier}):
        raise refusal(
            "bad_need",
            "{path}: {group:quoted} needs {needed:quoted}, which is no group before it",
            path=manifest,
            group=group.name,
            needed=name,
        )
    return replace(group, needs=tuple(dict.fromkeys(needs)))


def duration(manifest: Path, key: str, value: float) -> float:
    if not 0 < value <= MAX_SECONDS:
        raise refusal(
            "bad_seconds",
            "{path}: `{key}` must be above 0 and at most 3600 seconds",
            path=manifest,
            key=key,
        )
    return value


def scaled(value: float | None, divisor: float) -> float | None:
    return None if value is None else value / divisor


def assumed(*, time: object, memory: object, comparison: object = True) -> frozenset[Setting]:
    """The settings for which nothing is stated."""
    stated: dict[Setting, object] = {"time": time, "memory": memory, "comparison": comparison}
    return frozenset(setting for setting, value in stated.items() if not value)


def tolerance(manifest: Path, value: float) -> float:
    if not 0 <= value < math.inf:
        raise refusal(
            "tolerance",
            "{path}: the float tolerance is {tolerance:g}; it must be 0 or more",
            path=manifest,
            tolerance=value,
        )
    return value


def reals(absolute: float, relative: float | None = None) -> Comparison:
    return Comparison(
        "tokens", absolute_tolerance=absolute, relative_tolerance=relative, tolerant_integers=True
    )


def file_name(manifest: Path, name: str) -> str:
    plain = name.isprintable() and not {"/", "\\"} & set(name) and name not in (".", "..")
    if not plain or len(name.encode()) > 255:
        raise refusal(
            "not_a_file_name",
            "{path}: {name:quoted} must be a file's name, with no folder",
            path=manifest,
            name=name,
        )
    return name


def batch(manifest: Path, input_name: str | None, output_name: str | None) -> Batch:
    for name in (input_name, output_name):
        file_name(manifest, name or "")
    if input_name and input_name == output_name:
        raise refusal(
            "same_files",
            "{path}: the input and the output are both {name:quoted}",
            path=manifest,
            name=input_name,
        )
    return Batch(FileIO(input_name or None, output_name or None))


def with_common_limits(problem: Problem) -> Problem:
    """The limits of most cases become the problem's, and only other cases keep their own."""
    counts = Counter(problem.limits_of(case) for case in problem.cases)
    common = max(counts, key=counts.__getitem__)

    def settled(case: Case) -> Case:
        own = problem.limits_of(case)
        return replace(case, limits=None if own == common else own)

    return replace(problem.with_cases(settled), limits=common)


def merged_if_single(groups: Sequence[Group]) -> tuple[Group, ...]:
    """Subtasks of one case each are shown best as one group, whose cases add up."""
    if any(len(group.cases) > 1 or group.needs for group in groups):
        return tuple(groups)
    cases = tuple(replace(group.cases[0], points=group.points) for group in groups)
    return (Group("tests", cases, sum(group.points for group in groups), "sum", required=True),)


def only_keys(manifest: Path, place: str, keys: Iterable[str], known: Collection[str]) -> None:
    """For a subtask or case, where a misspelt key would change the score."""
    for key in sorted(set(keys) - {*known, "name", "title", "description", "comment"}):
        raise unknown_key(manifest, key, place)


def ignored(manifest: Path, keys: Iterable[str]) -> Facts:
    """For keys that the judge's own source never reads."""
    note = fact(
        "not_applied",
        "{manifest}: ignored, as on its own judge: {names:some}",
        manifest=readable(manifest.name),
        names=listed(keys),
    )
    return (note,) if note.fields["names"] else ()


def empty_group(path: Path, group: str) -> KataError:
    return refusal(
        "no_cases_for_group",
        "{path}: there are no cases for {group:quoted}",
        path=path,
        group=group,
    )


def points_missing(names: Iterable[str]) -> Fact:
    return fact(
        "points_missing",
        "no score is computed, since the scoring is not stated for {names:some}",
        names=listed(names),
    )
