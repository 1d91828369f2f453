"""The web page of a trace. Its script, in web/, draws what is gathered here."""

from collections.abc import Iterator

from msgspec import to_builtins

from kata.text.language import _
from kata.text.safe import clip, visible
from kata.trace.report import words
from kata.trace.report.chessboard import chessboard_of
from kata.trace.report.grids import maze_of, puzzles_of
from kata.trace.results import Call, Cut, TracedRun, TraceReport, Value, Variables, written

_MOST_CHANGES = 12
_MOST_DEPTHS = 100


def trace_page(report: TraceReport) -> str:
    from kata.pages import render  # Jinja2 is slow to import

    values = _ValueTable()
    runs = [_run(report, index, values) for index in range(len(report.runs))]
    data = {"runs": runs, "values": values.entries, "words": _script_words()}
    depths = range(1, min(max(run.trace.depth for run in report.runs), _MOST_DEPTHS) + 1)
    return render(
        "trace/report/web/page.html", report=report, words=words, data=data, depths=depths
    )


class _ValueTable:
    """Each value once. An array refers to its cells, so states share whatever did not change."""

    def __init__(self) -> None:
        self.entries: list[object] = []
        self._by_content: dict[object, int] = {}
        self._by_identity: dict[int, int] = {}  # the report keeps them all alive

    def number_of(self, value: Value) -> int:
        if id(value) in self._by_identity:
            return self._by_identity[id(value)]
        key: object
        entry: object
        if isinstance(value, list):
            key = entry = tuple(map(self.number_of, value))
        elif isinstance(value, dict):
            key = tuple((visible(name), self.number_of(cell)) for name, cell in value.items())
            entry = {"pairs": key}
        else:
            key = entry = visible(value)
        number = self._by_content.setdefault((type(value), key), len(self.entries))
        if number == len(self.entries):
            self.entries.append(entry)
        return self._by_identity.setdefault(id(value), number)


def _run(report: TraceReport, index: int, values: _ValueTable) -> dict[str, object]:
    run = report.runs[index]
    spared = {
        parting.call: words.spared(report.runs[1 - index], parting.line)
        for parting in report.partings or ()
        if parting.explorer == index
    }
    steps = []
    for step in run.trace.steps:
        printed = "\n".join(visible(line.expandtabs(8)) for line in step.printed.split("\n"))
        state = values.number_of(step.state)
        steps.append([step.kind, step.call, step.line, state, printed, *_cut(step.cut)])
    return {
        "source": [visible(line.expandtabs(4)) for line in run.source],
        "calls": [
            _call(run, call, values) | {"label": label, "spared": spared.get(call.id, "")}
            for call, label in zip(run.trace.nodes, _labels(run.trace.nodes), strict=True)
        ],
        "steps": steps,
        "sites": [[site.line, words.site_count(site)] for site in run.trace.sites],
        "stack": [[frame.depth, words.signature(frame)] for frame in run.trace.stack],
        "ending": words.ending(run) or _("The program has ended."),
        "missteps": [[each.step, each.call] for each in report.missteps],
        "chessboard": to_builtins(chessboard_of(run.trace, f"{report.problem} {run.name}")),
        "maze": to_builtins(maze_of(run.trace)),
        "puzzles": to_builtins(list(puzzles_of(run.trace))),
    }


def _cut(cut: Cut | None) -> tuple[object, ...]:
    if cut is None:
        return "", ""
    looked = [cell for cell in cut.decider.cells if len(cell) == 3] if cut.decider else []
    return _label(cut.choice), words.choice(cut.choice), words.because(cut.decider), looked


def _label(variables: Variables) -> str:
    simple = (written(each) for each in variables.values() if isinstance(each, int | str))
    return clip(visible(",".join(text for text in simple if text != "?")), 9)


def _labels(calls: list[Call]) -> Iterator[str]:
    """A call's choice, or else those of its arguments that do not follow from its depth."""
    first: dict[tuple[str, str, int], Value] = {}
    telling = {
        (call.function, name)
        for call in calls
        for name, value in call.arguments.items()
        if first.setdefault((call.function, name, call.depth), value) != value
    }
    for call in calls:
        if call.parent is None and any(calls[child].choice for child in call.children):
            yield clip(visible(call.function), 16)  # its arguments would read as one more choice
        else:
            own = {n: value for n, value in call.arguments.items() if (call.function, n) in telling}
            yield _label(call.choice) or _label(own) or _label(call.arguments)


def _call(run: TracedRun, call: Call, values: _ValueTable) -> dict[str, object]:
    return {
        "parent": call.parent,
        "line": call.line,
        "text": words.signature(call),
        "choice": words.choice(call.choice),
        "arguments": values.number_of(call.arguments),
        "changes": list(map(words.change_text, call.changes[:_MOST_CHANGES])),
        "notUndone": [words.change_text(each.change) for each in call.not_undone[:_MOST_CHANGES]],
        "because": "" if call.fruitful else words.because(call.decider),
        "returned": "" if call.returned is None else clip(visible(written(call.returned)), 60),
        "size": call.size,
        "leftOut": run.trace.left_out(call),
        "fruitful": call.fruitful,
        "finished": call.finished,
        "repeats": call.repeats is not None,
    }


def _script_words() -> dict[str, str]:
    return {
        "enter": _("Call {call}"),
        "cut": _("Line {line} cuts {choice}"),
        "choice": _("this choice"),
        "gap": _("From here on, this call's branches were only counted."),
        "leave": _("{call} returns {value}"),
        "because": _("because {test}"),
        "print": _('{call} prints "{text}"'),
        "notUndone": _("≠ not undone: {changes}"),
        "again": _("(again)"),
        "play": _("Play"),
        "pause": _("Pause"),
        "board": _("chessboard"),
    }
