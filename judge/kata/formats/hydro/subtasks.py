"""Hydro's subtasks: their cases, their points and what they need."""

import math
import re
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from msgspec.structs import replace

from kata.files.folder import Folder
from kata.formats import plain, stated, unsupported
from kata.formats.hydro.config import Config, Subtask, Test, limits_of
from kata.formats.pairing import stray_notes
from kata.problem import Case, Group, Limits
from kata.text.facts import Facts, fact, refusal

# The inputs that Hydro finds by itself: a2-1.in, a1.in, a.in1 and 1-big.in, but not sample.in.
_INPUT = re.compile(
    r"[\w.-]*?(?:(?P<subtask>\d{1,9})[-_])?\d+\.(?:in|txt|in\.txt)"
    r"|\D*\.in\d+|\D*(?P<named>\d{1,9})[-_]\d+\.in|\d+[-_].*\.in",
    re.ASCII | re.IGNORECASE,
)


def subtasks_of(data: Folder, config: Config) -> tuple[list[Subtask], Facts]:
    """Where no cases are listed, `a2-1.in` is in subtask 2, and a name without that form in 1."""
    if config.cases:
        return [Subtask(type="sum", cases=config.cases)], ()
    if any(subtask.cases for subtask in config.subtasks):
        return config.subtasks, ()
    found, strays = plain.read_cases(data), []
    subtasks = {subtask.id: subtask for subtask in config.subtasks if subtask.id}
    for case in found.cases:
        if not (case.answer and (match := _INPUT.fullmatch(case.input.name))):
            strays.append(case.input)
            continue
        number = match["subtask"] or match["named"]
        new = Subtask(id=int(number or 1), type="min" if number else "sum")
        test = Test(input=data.name_of(case.input), output=data.name_of(case.answer))
        subtasks.setdefault(int(number or 1), new).cases.append(test)
    if len(strays) == len(found.cases):
        raise plain.no_tests(data.path)
    return list(subtasks.values()), found.notes + stray_notes(data, strays)


def _shared_out(manifest: Path, total: float, parts: Sequence[Subtask | Test]) -> list[float]:
    """Those that state no score share the rest in whole points, and the last get one more."""
    scores = [stated.points(manifest, part.score or 0) for part in parts]
    count = scores.count(0)
    base, spare = divmod(max(total - sum(scores), 0), count or 1)
    shares = (base + (place >= count - spare) for place in range(count))
    return [score or next(shares) for score in scores]


def _cases(
    data: Folder, manifest: Path, subtask: Subtask, tests: list[Test], base: Limits
) -> Iterator[Case]:
    base = limits_of(manifest, base, subtask)
    for test in tests:
        if test.input in ("", "/dev/null"):
            raise unsupported.feature(manifest, fact("no_input_file", "a case with no input file"))
        source = data.require(test.input, manifest)
        answer = None if test.output in ("", "/dev/null") else data.require(test.output, manifest)
        limits, states_time = limits_of(manifest, base, test), bool(subtask.time or test.time)
        yield Case(source.stem, source, answer, limits, states_time=states_time)


def _group(data: Folder, manifest: Path, subtask: Subtask, score: float, base: Limits) -> Group:
    kind = subtask.type
    tests = sorted(subtask.cases, key=lambda test: test.id or 0)
    if kind == "sum":
        worths = _shared_out(manifest, score, tests)
    else:
        worths = [stated.points(manifest, test.score or score) for test in tests]
    if kind == "min" and min(worths) > score:
        worths = [score] * len(tests)
    cases = _cases(data, manifest, subtask, tests, base)
    priced = tuple(replace(case, points=worth) for case, worth in zip(cases, worths, strict=True))
    points = math.fsum(worths) if kind == "sum" else min(worths) if kind == "min" else max(worths)
    return Group("tests", priced, points, kind, required=True)


def _in_order_of_need(manifest: Path, groups: list[Group]) -> list[Group]:
    if not any(group.needs for group in groups):
        return groups
    needs = {group.name: group.needs for group in groups}
    try:
        order = list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        raise refusal(
            "circular_needs",
            "{path}: {subtask} depends on itself, by way of other subtasks",
            path=manifest,
            subtask=error.args[1][0],
        ) from error
    places = {name: place for place, name in enumerate(needs)}
    if all(places[need] < places[name] for name in needs for need in needs[name]):
        return groups
    places = {name: place for place, name in enumerate(order)}
    return sorted(groups, key=lambda group: places[group.name])


def groups_of(data: Folder, manifest: Path, subtasks: list[Subtask], base: Limits) -> list[Group]:
    if all(subtask.id is not None for subtask in subtasks):
        subtasks = sorted(subtasks, key=lambda subtask: subtask.id or 0)
    numbers = [place if each.id is None else each.id for place, each in enumerate(subtasks, 1)]
    known = set(numbers)
    for number, subtask in zip(numbers, subtasks, strict=True):
        if not subtask.cases:
            raise stated.empty_group(manifest, f"subtask{number}")
    scores = _shared_out(manifest, 100, subtasks)
    groups = [
        replace(
            _group(data, manifest, subtask, score, base),
            name=f"subtask{number}" if len(known) > 1 else "tests",
            needs=tuple(f"subtask{n}" for n in subtask.needs or () if n in known and n != number),
        )
        for number, subtask, score in zip(numbers, subtasks, scores, strict=True)
    ]
    return _in_order_of_need(manifest, groups)
