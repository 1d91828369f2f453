"""Judging results as lines for the terminal."""

from collections.abc import Callable, Iterable, Sequence

from kata.judge.report import phrases, scores
from kata.judge.report.phrases import group_names
from kata.judge.results import GroupResult, ProblemReport, Report, Result
from kata.problem import OWN
from kata.problem.scoring import Verdict
from kata.terminal.styling import (
    SCREEN_WIDTH,
    banner,
    bold,
    dim,
    explanation_rows,
    flowed,
    heading_lines,
    labelled,
    labelled_list,
    note_lines,
    remark_lines,
    short_names,
    short_path,
    table,
    verdict_style,
    width,
)
from kata.text.facts import Fact, concerning
from kata.text.language import _
from kata.text.safe import clip, visible
from kata.text.wording import duration, size

_MOST_LISTED_CASES = 12


def _named(results: Sequence[Result]) -> Iterable[tuple[str, Result]]:
    return zip(short_names([each.solution.name for each in results]), results, strict=True)


def _group_cell(result: Result, group: GroupResult) -> str:
    if group.group.is_left_out and result.cases:
        return dim(_("not run"))
    if group.verdict is None:
        is_first = group is result.groups[0]
        return verdict_style(result.verdict) if is_first else dim("-")
    if group.verdict is Verdict.AC and group.as_expected:
        return f"{verdict_style(Verdict.AC, alarming=False)} {duration(group.cpu_ms):>6}"
    if group.as_expected and result.as_expected:
        stated = group.group.points and any(
            each.group == group.name and each.required for each in result.solution.expectations
        )
        text = _("{} expected").format(group.verdict) if stated else group.verdict
        return verdict_style(group.verdict, text, alarming=False)
    if result.solution.role == "user" or group.as_expected:
        return f"{verdict_style(group.verdict)} {duration(group.cpu_ms):>6}"
    return banner(_("{} MISSED").format(group.verdict), good=False)


def _peak(result: Result) -> str:
    return size(max(case.memory_kib for case in result.cases)) if result.cases else ""


def _solutions_by_groups(results: Sequence[Result]) -> list[str]:
    groups = results[0].groups
    heading = ["", *group_names(groups), _("memory")]
    rows = [
        [
            name,
            *(_group_cell(each, group) for group in each.groups),
            _peak(each),
        ]
        for name, each in _named(results)
    ]
    return table([[dim(title) for title in heading], *rows], right={len(heading) - 1})


def _solutions_in_brief(results: Sequence[Result]) -> list[str]:
    rows = [
        [
            name,
            verdict_style(each.verdict, clip(phrases.outcome(each), 30), not each.as_expected),
            duration(max(group.cpu_ms for group in each.groups)) if each.cases else "",
            _peak(each),
        ]
        for name, each in _named(results)
    ]
    return table(rows, right={2, 3})


def _several_solutions(results: Sequence[Result]) -> list[str]:
    shown = [result for result in results if result.solution.role != "wrong"]
    lines = _solutions_by_groups(shown) if shown else []
    if any(width(line) > SCREEN_WIDTH for line in lines):
        lines = _solutions_in_brief(shown)
    if wrong := [result for result in results if result.solution.role == "wrong"]:
        caught = sum(result.as_expected for result in wrong)
        text = _("wrong solutions: {} of {} caught").format(caught, len(wrong))
        lines.append(f"  {text if caught == len(wrong) else banner(text, good=False)}")
    return lines


def _group_row(name: str, group: GroupResult) -> list[str]:
    if group.verdict is None:
        return [name, dim("-"), "", "", dim(_("skipped"))]
    passed = sum(case.verdict is Verdict.AC for case in group.cases)
    tally = _("{} of {} passed").format(passed, len(group.group.cases))
    if group.group.bonus and group.verdict is Verdict.TLE:
        return [name, dim("-"), "", "", dim(_("optional: it takes a faster program"))]
    verdict = verdict_style(group.verdict, alarming=not group.as_expected)
    return [name, verdict, duration(group.cpu_ms), size(group.memory_kib), tally]


def _one_solution(result: Result) -> list[str]:
    if not result.cases:
        return []
    (first, *others) = result.groups
    if others or len(first.cases) > _MOST_LISTED_CASES:
        return table(list(map(_group_row, group_names(result.groups), result.groups)), right={2, 3})
    names = short_names([each.case.name for each in first.cases])
    rows = [
        [
            name,
            verdict_style(each.verdict),
            duration(each.cpu_ms),
            size(each.memory_kib),
        ]
        for name, each in zip(names, first.cases, strict=True)
    ]
    lines = table(rows, right={2, 3})
    if first.skipped:
        lines.append(dim("  " + _("{} more skipped").format(first.skipped)))
    return lines


def _other_failures(result: Result) -> list[str]:
    others = [
        visible(f"{case.case.id} {case.verdict}")
        for group in result.groups
        for case in group.cases
        if not group.as_expected and case.verdict is not Verdict.AC and case != result.failure
    ]
    if len(others) > 5:
        others[4:] = [_("and {:,} more").format(len(others) - 4)]
    return labelled_list(_("also"), others)


def _other_outputs(result: Result) -> list[str]:
    """A test that the user added without an answer is there to be looked at."""
    lines = []
    for each in result.cases:
        if each.case.group == OWN and each.verdict is Verdict.UNCHECKED and each != result.failure:
            title = _("{} has no answer, so it is not checked").format(visible(each.case.id))
            lines += ["", bold(title), *explanation_rows(each.findings[1:])]
    return lines


def _failure(result: Result) -> list[str]:
    """Ends with what to do next."""
    name = visible(result.solution.name)
    title = [_("{}: {}").format(name, phrases.outcome(result))]
    if result.solution.role != "user":
        title = [_("MISSED EXPECTATION {}:").format(name), phrases.missed(result)]
    lines = [
        "",
        *flowed([banner(part, good=False) for part in title], " "),
        *explanation_rows(result.findings),
    ]
    lines += _other_failures(result) if result.solution.role == "user" else []
    if result.failure and result.failure.input:
        lines.append(labelled(_("test"), short_path(result.failure.input)))
    if result.failure and result.failure.output:
        lines.append(labelled(_("output"), short_path(result.failure.output)))
    if result.rerun:
        lines.append(labelled(_("rerun"), visible(result.rerun)))
    return lines


def _accepted(result: Result) -> list[str]:
    name = visible(result.solution.name)
    lines = ["", banner(_("{}: {}").format(name, _("AC")), good=True)]
    if (failure := result.failure) and failure.verdict is not Verdict.TLE:
        note = _("{} on {}, which costs no points.")
        if any(each.group.bonus and each.name == failure.case.group for each in result.groups):
            note = _("{} on the bonus case {}; it does not count against you.")
        lines += remark_lines(note.format(failure.verdict, failure.case.id))
        lines += explanation_rows(failure.findings)
    return lines


def _is_users_file(results: Sequence[Result]) -> bool:
    return len(results) == 1 and results[0].solution.role == "user"


def shared_notes(entry: ProblemReport) -> list[Fact]:
    """A note that every solution gets is about the machine, so `problem_lines` leaves it out."""
    ran = [result for result in entry.results if result.cases]
    if not ran or _is_users_file(entry.results):
        return []
    return [note for note in ran[0].notes if all(note in result.notes for result in ran)]


def problem_lines(
    entry: ProblemReport, why: Callable[[Result], str] = lambda _result: ""
) -> list[str]:
    """`why` gives the command that looks for the cause of a failure, if there is one."""
    problem, results = entry.problem, entry.results
    lines = heading_lines(problem.id, phrases.rules(problem) + phrases.bonus_key(problem))
    lines += note_lines(problem.notes)
    alone, shared = _is_users_file(results), shared_notes(entry)
    if problem.max_score is None:
        lines += _one_solution(results[0]) if alone else _several_solutions(results)
    elif alone:
        by_subtask = results[0].cases and len(problem.groups) > 1
        lines += (scores.subtask_lines if by_subtask else _one_solution)(results[0])
        lines += scores.total_line(results[0], problem.max_score)
    else:
        lines += scores.ranking_lines(entry)
    notes = (
        note if alone else concerning(result.solution.name, note)
        for result in results
        for note in result.notes
        if note not in shared
    )
    lines += note_lines(notes)
    for result in results:
        if not result.as_expected:
            lines += _other_outputs(result) + _failure(result)
            lines += [labelled(_("why"), visible(command))] if (command := why(result)) else []
        elif alone:
            lines += _accepted(result)
    return lines


def closing_lines(report: Report) -> list[str]:
    """Nothing for one file of the user's, whose own verdict should be the last word."""
    if _is_users_file(report.results):
        return []
    lines = [""]
    if any(each.group.is_left_out for result in report.results for each in result.groups):
        lines += remark_lines(
            _("Not run: bonus groups that a solution may be too slow for. Name a kata to run them.")
        )
    return [*lines, banner(phrases.summary(report), report.ok)]
