"""Phrases that every report shares."""

import math
from collections.abc import Collection, Iterable, Sequence

from kata.judge.results import GroupResult, Report, Result
from kata.problem import Batch, Checker, Comparison, Group, Interactive, Problem
from kata.problem.katas import Kata
from kata.terminal.styling import short_names
from kata.text.language import _
from kata.text.safe import visible
from kata.text.wording import count, joined, say


def _rule(check: Comparison | Checker) -> str:
    if isinstance(check, Checker):
        return f"checker {check.source.name}"
    modes = {"lines": _("lines"), "tokens": _("tokens"), "exact": _("exact")}
    traits = {
        _("any case"): check.ignore_case,
        _("same spacing"): check.same_spacing,
        _("blanks at line ends count"): check.variant in ("strict", "whole_lines", "ended_lines"),
        _("any indentation"): check.variant == "trimmed",
        _("any blanks within a line"): check.variant == "words",
        "diff -Bb": check.variant == "diff",
        _("only the first"): check.variant == "first_token",
        _("any order"): check.variant == "any_order",
        f"±{check.tolerance:g}": check.tolerance > 0,
    }
    return joined([modes[check.mode], *(trait for trait, holds in traits.items() if holds)])


def _span(values: Collection[float], unit: str) -> str:
    low, high = min(values), max(values)
    return f"{low:g} {unit}" if low == high else f"{low:g}-{high:g} {unit}"


def _limits(problem: Problem, groups: Iterable[Group]) -> tuple[str, str]:
    """Time and memory. A case may have limits of its own."""
    held = {problem.limits_of(case) for group in groups for case in group.cases} or {problem.limits}
    seconds, memory = {each.seconds for each in held}, {each.memory_mib for each in held}
    return _span(seconds, "s"), _span(memory, "MiB")


def bonus_key(problem: Problem) -> list[str]:
    """What a star means, with any limit that is not the heading's."""
    bonus = [group for group in problem.groups if group.bonus]
    usual = _limits(problem, problem.counted_groups)
    own = [limit for limit in _limits(problem, bonus) if limit not in usual]
    return [joined([_("* bonus"), *own])] if bonus else []


def settings(problem: Problem) -> list[str]:
    """How it is judged, with our own defaults marked."""
    check = _rule(problem.check)
    if isinstance(task := problem.task, Interactive) and task.interactor:
        check = _("interactor {}").format(task.interactor.source.name)
    time, memory = _limits(problem, problem.counted_groups)
    stated = {"time": time, "memory": memory, "comparison": check}
    parts = [text for name, text in stated.items() if name not in problem.assumed]
    if assumed := [text for name, text in stated.items() if name in problem.assumed]:
        parts.append(_("assumed: {}").format(joined(assumed)))
    if isinstance(task, Batch) and task != Batch():
        parts.append(
            _("files {}, {}").format(task.files.input or "stdin", task.files.output or "stdout")
        )
    for each in problem.allowances:
        rates = {
            _("{language}: time ×{rate:g}"): each.time,
            _("{language}: memory ×{rate:g}"): each.memory,
        }
        parts += [
            words.format(language=each.language, rate=rate)
            for words, rate in rates.items()
            if rate != 1
        ]
    if problem.grader and problem.grader.sources and not problem.grader.optional:
        parts.append(_("grader {}").format(joined(path.name for path in problem.grader.sources)))
    return [visible(part) for part in parts]


def rules(problem: Problem) -> list[str]:
    """What was recognised, and how it is judged."""
    if isinstance(problem, Kata):
        return settings(problem)
    forms = {"": "{}", "folder": _("{} folder"), "zip": _("{} zip"), "file": _("{} file")}
    layout = forms[problem.container].format(_(problem.layout))
    return [_("{}, {}").format(layout, count(len(problem.cases), "case")), *settings(problem)]


def points(score: float) -> str:
    """To two decimals, or to more where those would hide that it is short of a whole number."""
    digits = 6 if round(score, 2) == round(score) else 2
    return f"{score:.{digits}f}".rstrip("0").rstrip(".")


def out_of(score: float, most: float) -> str:
    return points(score) if most == math.inf else f"{points(score)}/{points(most)}"


def outcome(result: Result) -> str:
    """Such as "WA on small/04"."""
    failure = result.failure
    if failure and failure.verdict is result.verdict:
        return _("{} on {}").format(_(result.verdict), visible(failure.case.id))
    return _(result.verdict)


def missed(result: Result) -> str:
    return say(result.misses[0]) if result.misses else ""


def summary(report: Report) -> str:
    results = report.results
    good, total = sum(result.as_expected for result in results), count(len(results), "solution")
    if all(result.solution.role == "user" for result in results):
        return _("{} of {} accepted").format(good, total)
    if report.ok:
        return _("{}, all as expected").format(total)
    return _("{} of {} NOT as expected").format(len(results) - good, total)


def group_names(groups: Sequence[GroupResult], dropping: str = "") -> list[str]:
    """A star marks a bonus group."""
    names = short_names([each.name.removeprefix(dropping) for each in groups])
    return [name + "*" * each.group.bonus for name, each in zip(names, groups, strict=True)]
