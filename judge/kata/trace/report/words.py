"""The words for a trace that the terminal and the page share."""

import signal
from collections import Counter

from kata.text.facts import Facts
from kata.text.findings import Mismatch
from kata.text.language import _, ngettext
from kata.text.safe import clip, decode, visible
from kata.trace.results import (
    Call,
    Change,
    Decider,
    Frame,
    Misstep,
    SiteCount,
    Trace,
    TracedRun,
    TraceReport,
    Variables,
    cell_name,
    written,
)

_VALUE_WIDTH = 40


def _assignments(variables: Variables) -> list[str]:
    return [f"{name}={_short(written(value))}" for name, value in variables.items()]


def choice(variables: Variables) -> str:
    return " ".join(_assignments(variables))


def signature(call: Call | Frame) -> str:
    return f"{visible(call.function)}({', '.join(_assignments(call.arguments))})"


def change_text(change: Change) -> str:
    return f"{visible(cell_name(change.cell))}={_short(written(change.after))}"


def because(decider: Decider | None) -> str:
    return visible(decider.text) if decider else ""


def _short(text: str) -> str:
    return clip(visible(text[: _VALUE_WIDTH + 1]), _VALUE_WIDTH)


def calls(count: int) -> str:
    return ngettext("{count:,} call", "{count:,} calls", count).format(count=count)


def line_number(line: int) -> str:
    return _("line {line}").format(line=line)


def site_count(site: SiteCount) -> str:
    if site.kind == "cut":
        return ngettext("{count:,} cut", "{count:,} cuts", site.count).format(count=site.count)
    return ngettext("{count:,} stop", "{count:,} stops", site.count).format(count=site.count)


def input_facts(report: TraceReport) -> list[str]:
    facts = [visible(f"{report.problem} {report.case}".strip())]
    if report.is_smallest_failure:
        facts.append(_("its smallest failing case ({verdict})").format(verdict=report.verdict))
    if words := decode(report.input).split():
        facts.append(_("input: {text}").format(text=clip(visible(" ".join(words)), 24)))
    return [fact for fact in facts if fact]


def failure(report: TraceReport) -> Facts:
    """The heading has the input, and the rest of the explanation is for `kata judge` to give."""
    findings = tuple(each for each in report.findings if each.kind != "input")
    return findings[: 1 if isinstance(findings[0], Mismatch) else 3]


def totals(trace: Trace) -> list[str]:
    facts = [calls(trace.calls), _("depth {depth:,}").format(depth=trace.depth)]
    if trace.repeats:
        repeats = ngettext(
            "{count:,} repeats the arguments and state of an earlier call",
            "{count:,} repeat the arguments and state of an earlier call",
            trace.repeats,
        ).format(count=trace.repeats)
        among_kept = _("of those kept, {fact}").format(fact=repeats)
        facts.append(repeats if trace.is_whole else among_kept)
    return facts


def not_undone(trace: Trace) -> list[str]:
    """A sentence for each variable."""
    counts = Counter(name for call in trace.nodes for name in names_not_undone(call))
    found = []
    for name, count in counts.most_common():
        left = (each for call in trace.nodes for each in call.not_undone)
        first = next(each for each in left if visible(each.change.name) == name)
        if first.line:
            text = _(
                "≠ {name} is not undone in {calls}; later, {cell} decides the test on line {line}."
            )
        else:
            text = _("≠ {name} is not undone in {calls}; it keeps choices that were given up.")
        cell = change_text(first.change)
        found.append(text.format(name=name, calls=calls(count), cell=cell, line=first.line))
    return found


def names_not_undone(call: Call) -> list[str]:
    return [visible(name) for name in dict.fromkeys(each.change.name for each in call.not_undone)]


def misstep_heading(report: TraceReport, misstep: Misstep) -> str:
    is_first = misstep is report.missteps[0]
    text = _("It first goes wrong in {call}") if is_first else _("And then in {call}")
    return text.format(call=signature(report.runs[0].trace.nodes[misstep.call]))


def ending(run: TracedRun) -> str:
    """Nothing, if the program came to its end outside every recursive call."""
    execution = run.execution
    if execution.stopped_for in ("cpu", "wall"):
        return _("Stopped at the time limit; the counts are those so far.")
    if execution.stopped_for == "memory" and execution.overflowed_stack:
        return _("The stack overflowed: the recursion may never end.")
    if execution.stopped_for == "memory":
        return _("Stopped at the memory limit.")
    if execution.stopped_for == "output" or execution.signal == signal.SIGXFSZ:
        return _("Stopped at the output limit.")
    if execution.signal:
        names = {each.value: each.name for each in signal.Signals}
        return _("Crashed with {signal}.").format(signal=names.get(execution.signal, "?"))
    if execution.exit_code:
        return _("Exited with code {code}.").format(code=execution.exit_code)
    return _("The program exited inside a call.") if run.trace.stack else ""


def notes(run: TracedRun) -> list[str]:
    trace, found = run.trace, []
    if run.differs:
        found.append(
            _(
                "Traced, it did not print or end as it does untraced, so this tree may mislead. "
                "The usual causes are undefined behaviour, random numbers and the clock."
            )
        )
    if run.execution.stopped_for and run.plain.ended_well:
        found.append(_("Untraced, it runs to its end. Raise --time-limit or --memory-limit."))
    if not run.has_values:
        found.append(_("Its values could not be traced, so only calls and cuts are shown."))
    if not trace.is_whole:
        text = _("Detail is kept for {kept:,} of {count:,} calls; the counts cover them all.")
        found.append(text.format(kept=len(trace.nodes), count=trace.calls))
    if trace.clipped:
        text = _("Only the first cells of {names} are followed.")
        found.append(text.format(names=visible(", ".join(trace.clipped))))
    return found


def contrast(report: TraceReport) -> str:
    fewer, more = sorted(report.runs, key=lambda run: run.trace.calls)
    if not (fewer.complete and more.complete and fewer.trace.calls):
        return ""
    if fewer.trace.calls == more.trace.calls:
        return _("Both make {calls}.").format(calls=calls(more.trace.calls))
    return _("{more} makes {ratio:,.1f}× the calls of {fewer}: {many:,} against {few:,}.").format(
        more=visible(more.name),
        fewer=visible(fewer.name),
        ratio=more.trace.calls / fewer.trace.calls,
        many=more.trace.calls,
        few=fewer.trace.calls,
    )


def spared(other: TracedRun, line: int | None) -> str:
    if line is None:
        return _("{name} never tries this").format(name=visible(other.name))
    return _("{name} cuts this at line {line}").format(name=visible(other.name), line=line)
