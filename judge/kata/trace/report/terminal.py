"""One program's tree and totals, or two programs side by side."""

from collections import Counter
from itertools import zip_longest
from os import terminal_size

from click import style

from kata.terminal.styling import (
    banner,
    bold,
    dim,
    flowed,
    heading_lines,
    remark_lines,
    short_names,
    table,
    verdict_lines,
    width,
)
from kata.terminal.wrapping import wrap
from kata.text.language import _
from kata.text.safe import clip, excerpt, visible
from kata.text.wording import say
from kata.trace.report import words
from kata.trace.report.outline import Outline
from kata.trace.results import Parting, Trace, TracedRun, TraceReport

_MOST_SITES = 4
_MOST_DEPTHS = 24
_MOST_PARTINGS = 5
_LEAST_TREE_ROWS = 8


def trace_lines(
    report: TraceReport, screen: terminal_size, depth: int | None = None, how_to_unfold: str = ""
) -> list[str]:
    """Without a depth, they fit on the screen."""
    names = " / ".join(run.name for run in report.runs)
    heading = heading_lines(names, words.input_facts(report))
    if len(report.runs) == 2:
        return [*heading, "", *_side_by_side(report, screen.columns, depth or _MOST_DEPTHS)]
    run = report.runs[0]
    heading += _failure(report, screen.columns)
    below = [*_totals(run, screen.columns), *_ending(run, screen.columns)]
    below += [line for note in words.notes(run) for line in remark_lines(note)]
    outline = Outline(run.trace, screen.columns, report.missteps)
    # Besides two blank rows and the hint, one is left for the command and one for the prompt.
    room = max(screen.lines - len(heading) - len(below) - 5, _LEAST_TREE_ROWS)
    tree = outline.to_depth(depth) if depth else outline.to_height(room)
    if outline.is_folded:
        how = how_to_unfold or _("See more with --depth N, or --html FILE.")
        below.append(dim(_("+N: calls folded away. {}").format(how)))
    return [*heading, "", *(tree or [_("No recursive function was called.")]), "", *below]


def _failure(report: TraceReport, columns: int) -> list[str]:
    if report.verdict is None:
        return []
    verdict, headline, *rest = verdict_lines(report.verdict, words.failure(report))
    lines = [f"{verdict}{headline}", *rest]
    for misstep in report.missteps:
        heading = clip(f"▶ {words.misstep_heading(report, misstep)}", columns)
        lines.append(banner(heading, good=False))
        lines += [f"  {line}" for line in wrap(say(misstep.fact), columns - 2)]
    return lines


def _totals(run: TracedRun, columns: int) -> list[str]:
    trace = run.trace
    count, *facts = words.totals(trace)
    called = [each for each in trace.functions if each.calls]
    if len(called) > 1:
        count += f" ({clip(', '.join(f'{visible(f.name)} {f.calls:,}' for f in called), 50)})"
    by_depth = " ".join(f"{calls:,}" for calls in trace.calls_by_depth[:_MOST_DEPTHS])
    by_depth += " …" * (trace.depth > _MOST_DEPTHS)
    facts[1:1] = [_("by depth: {counts}").format(counts=by_depth)] if trace.calls else []
    parts = [part for fact in facts for part in wrap(fact, min(columns, 80) - 2)]
    lines = flowed([bold(count), *parts])
    sites = sorted(trace.sites, key=lambda site: (site.kind, -site.count))
    rows = [[words.site_count(site), words.line_number(site.line)] for site in sites[:_MOST_SITES]]
    for row, site in zip(table(rows, right={0}), sites, strict=False):
        lines.append(f"{row}  {dim(_source(run, site.line, columns - width(row) - 2))}")
    if len(sites) > _MOST_SITES:
        lines.append(dim("  " + _("… and {count} more lines").format(count=len(sites) - len(rows))))
    for text in words.not_undone(trace):
        lines += [style(line, fg="yellow") for line in wrap(text, columns, 2)]
    return lines


def _source(run: TracedRun, line: int, room: int) -> str:
    return clip(visible(run.line(line).expandtabs(1)), room)


def _ending(run: TracedRun, columns: int, name: str = "") -> list[str]:
    if not (ending := words.ending(run)):
        return []
    lines = [banner(_("{}: {}").format(name, ending) if name else ending, good=run.complete)]
    if not run.complete:
        lines += [
            f"  {row}" for row in excerpt(run.execution.stderr.strip().rpartition(b"\n")[2], 1)
        ]
    stack = run.trace.stack
    rows = [
        [dim(f"{frame.depth:,}"), clip(words.signature(frame), columns - 36), _from(frame.line)]
        for frame in stack
    ]
    if len(rows) > 6:
        rows[2:-3] = [[dim("⋮"), "", ""]]
    return [*lines, *[_("The stack at the end:")] * bool(rows), *table(rows, right={0})]


def _from(line: int) -> str:
    return dim(_("called from line {line}").format(line=line)) if line else ""


def _side_by_side(report: TraceReport, columns: int, most_depths: int) -> list[str]:
    traces = [run.trace for run in report.runs]
    counts = list(zip_longest(*(trace.calls_by_depth for trace in traces), fillvalue=0))
    shown = min(most_depths, max(len(counts) - (len(counts) < max(t.depth for t in traces)), 0))
    rows = [[dim(_("depth")), *map(bold, short_names([run.name for run in report.runs]))]]
    rows += [[f"{n + 1}", *(f"{calls:,}" for calls in counts[n])] for n in range(shown)]
    if counts[shown:]:
        rows.append([f"{shown + 1}+", *(f"{sum(t.calls_by_depth[shown:]):,}" for t in traces)])
    rows.append([bold(_("calls")), *(bold(f"{trace.calls:,}") for trace in traces)])
    cuts = (sum(site.count for site in trace.sites if site.kind == "cut") for trace in traces)
    rows.append([_("cuts"), *(f"{count:,}" for count in cuts)])
    lines = [*table(rows, right={0, 1, 2}), "", *filter(None, [words.contrast(report)])]
    if report.partings is None:
        lines.append(_("Their trees do not correspond, so only the counts are compared."))
    for explorer in (0, 1):
        own = [each for each in report.partings or () if each.explorer == explorer]
        lines += _partings(report.runs[explorer], report.runs[1 - explorer], own, columns)
    for run in report.runs:
        lines += _ending(run, columns, visible(run.name))
        notes = (_("{}: {}").format(run.name, note) for note in words.notes(run))
        lines += [line for note in notes for line in remark_lines(note)]
    return lines


def _partings(
    explorer: TracedRun, other: TracedRun, found: list[Parting], columns: int
) -> list[str]:
    nodes = explorer.trace.nodes
    saved: Counter[int | None] = Counter()
    for parting in found:
        saved[parting.line] += nodes[parting.call].size
    is_whole = all(run.complete and run.trace.is_whole for run in (explorer, other))
    lines = []
    for line, count in saved.most_common(_MOST_SITES):
        text = _("Line {line} of {other} spares it {calls} that {explorer} makes:")
        text = text if line else _("{other} never comes to {calls} that {explorer} makes.")
        names = {"other": visible(other.name), "explorer": visible(explorer.name)}
        calls = words.calls(count) if is_whole else _("at least {}").format(words.calls(count))
        lines += wrap(text.format(line=line, calls=calls, **names), columns)
        lines += ["  " + dim(_source(other, line, columns - 2))] if line else []
    rows = [
        [
            words.calls(nodes[parting.call].size),
            style(_path(explorer.trace, parting.call, columns - 34), fg="red"),
            dim(words.line_number(parting.line)) if parting.line else "",
        ]
        for parting in found[:_MOST_PARTINGS]
    ]
    if rows:
        text = _("The largest branches that only {explorer} explores:")
        lines.append(text.format(explorer=visible(explorer.name)))
    return lines + table(rows, right={0})


def _path(trace: Trace, id: int, room: int) -> str:
    """The choices that lead to a call, or as many of the last as fit."""
    text, call = "", trace.nodes[id]
    while call.parent is not None:
        label = words.choice(call.choice) or words.signature(call)
        if text and width(label + text) + 7 > room:
            return f"… › {text}"
        text = f"{label} › {text}" if text else clip(label, room - 4)
        call = trace.nodes[call.parent]
    return text
