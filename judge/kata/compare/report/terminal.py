"""A comparison as lines for the terminal."""

from collections.abc import Callable, Iterator, Sequence

from kata.compare.report import words
from kata.compare.report.plot import marker, plot_lines
from kata.compare.results import Contest, Standing
from kata.judge.report import phrases
from kata.judge.results import Result
from kata.terminal.styling import (
    NAME_WIDTH,
    SCREEN_WIDTH,
    banner,
    bold,
    dim,
    explanation_rows,
    flowed,
    heading_lines,
    labelled,
    note_lines,
    short_names,
    table,
    verdict_style,
    width,
    wrapped,
)
from kata.text.facts import fact
from kata.text.language import _
from kata.text.safe import visible
from kata.text.wording import say

_MOST_ROWS = 15
_NARROWEST_NAME = 8
_TRY_STRESS = fact(
    "try_stress", "Next: fix what failed above; `kata stress` looks for a small failing input."
)


def _named(contest: Contest, most: int = NAME_WIDTH) -> Iterator[tuple[str, Standing]]:
    names = short_names([standing.solution.name for standing in contest.standings], most)
    return zip(names, contest.standings, strict=True)


def _column(standing: Standing, indices: Sequence[int]) -> list[str]:
    timings = [standing.timings[index] for index in indices if index < len(standing.timings)]
    growth_width = max((len(words.growth_text(timing)) for timing in timings), default=0)
    cells = []
    for timing in timings:
        text = words.time_text(timing)
        if timing.kind != "measured":
            text = verdict_style(timing.verdict) if timing.verdict else dim(text)
        if growth := words.growth_text(timing):
            text += dim(f" {growth:>{growth_width}}")
        elif growth_width:
            text += " " * (1 + growth_width)  # unstyled, so that a line's end can be stripped
        cells.append(text)
    return [*cells, *[""] * (len(indices) - len(cells))]


def _calls_column(standing: Standing, indices: Sequence[int]) -> list[str]:
    return [words.calls_text(standing, index) for index in indices]


def _tables(
    contest: Contest,
    indices: Sequence[int],
    column_of: Callable[[Standing, Sequence[int]], list[str]],
) -> Iterator[str]:
    """A column for each solution, going on to another table where the screen ends."""
    labels = [
        dim(words.step_title(contest)),
        *short_names([contest.steps[index].label for index in indices], 20),
    ]

    def lines(columns: list[list[str]]) -> list[str]:
        return table(list(zip(labels, *columns, strict=True)), right=range(len(columns) + 1))

    columns: list[list[str]] = []
    for name, standing in _named(contest):
        if not any(cells := column_of(standing, indices)):
            continue
        column = [bold(name), *cells]
        if width(lines([*columns, column])[0]) > SCREEN_WIDTH:
            yield from ["", *lines(columns)]
            columns = []
        columns.append(column)
    yield from ["", *lines(columns)]


def _time_tables(contest: Contest) -> Iterator[str]:
    indices = words.shown_steps(contest, _MOST_ROWS)
    yield from _tables(contest, indices, _column)
    key = words.key(contest)
    if len(indices) <= indices[-1]:
        key.append(_("{} of {} rows; --html has all").format(len(indices), indices[-1] + 1))
    yield from map(dim, flowed([f"  {key[0]}", *key[1:]]) if key else ())
    if counted := words.counted_steps(contest, _MOST_ROWS):
        yield from _tables(contest, counted, _calls_column)
        yield from (dim(f"  {line}") for line in words.calls_key())


def _summary(contest: Contest) -> list[str]:
    def lines(name_width: int) -> list[str]:
        rows = [["", *map(dim, words.summary_heading(contest))]]
        for number, (name, standing) in enumerate(_named(contest, name_width)):
            cells = words.summary_cells(contest, standing)
            if standing.fault:
                rows.append([f"  {name}", verdict_style(standing.fault.verdict), *cells[1:]])
            else:
                rows.append([f"{marker(number)} {name}", *cells])
        return table(rows, right=range(1, 5))

    name_width = NAME_WIDTH
    while name_width > _NARROWEST_NAME and width(lines(name_width)[0]) > SCREEN_WIDTH:
        name_width -= 1
    return lines(name_width)


def _fault_lines(fault: Result) -> list[str]:
    title = wrapped(_("{}: {}").format(fault.solution.name, phrases.missed(fault)))
    rerun = [labelled(_("rerun"), visible(fault.rerun))] if fault.rerun else []
    return [
        "",
        *(banner(line, good=False) for line in title),
        *explanation_rows(fault.findings),
        *rerun,
    ]


def _advice(contest: Contest) -> str:
    if contest.faults:
        if contest.has_sizes and any(each.verdict != "CE" for each in contest.faults):
            return say(_TRY_STRESS)
        return _("Next: fix what failed above.")
    if any(len(each.finished) < len(contest.steps) for each in contest.standings):
        return _("Next: a larger --budget goes further.")
    return _("Next: name another file to add it.")


def contest_lines(contest: Contest) -> list[str]:
    facts = [*phrases.rules(contest.problem), words.budget_text(contest)]
    lines = heading_lines(contest.problem.id, facts)
    lines += note_lines(contest.notes)
    if any(standing.timings for standing in contest.standings):
        lines += _time_tables(contest)
    plot = words.contest_plot(contest)
    if any(curve.measured for curve in plot.curves):
        lines += [
            "",
            *plot_lines(plot),
            dim(" " * 10 + _("log scale · letters as below · * several")),
        ]
    lines += [
        "",
        *_summary(contest),
        *(dim(f"  {line}") for line in words.summary_key(contest)),
        "",
    ]
    for sentence in (words.headline(contest), words.fastest(contest)):
        lines += map(bold, wrapped(sentence)) if sentence else []
    lines += [line for sentence in words.checks(contest) for line in wrapped(sentence)]
    lines += [line for fault in contest.faults for line in _fault_lines(fault)]
    if contest.faults:
        lines.append("")
    return [*lines, dim(_advice(contest))]
