"""Builds the tree from the events of a record."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from kata.files.encoding import to_text
from kata.trace import record as events
from kata.trace.leftovers import mark_leftovers
from kata.trace.plan import Plan, Traced, known_cell
from kata.trace.record import Record
from kata.trace.results import (
    CUT_SHORT,
    UNKNOWN,
    Call,
    Cell,
    Change,
    Cut,
    Decider,
    Step,
    Trace,
    Value,
    Variables,
)
from kata.trace.values import Values, changes, is_blank, value_at

_MOST_PRINTED = 2_000  # bytes, between two steps
_MOST_OUTPUT = 500_000
_WIDE = bytes(range(128, 256))  # text that is cut short may end in half a character


def read_trace(record: Record, plan: Plan, output: int, is_file: bool) -> Trace:
    """`output` is the descriptor of what the program printed, or of the file that it wrote."""
    builder = _Builder(plan, output, is_file, record.events())
    nodes, functions = builder.nodes, record.functions()
    for opened in builder.open:
        opened.call.size = record.logged_calls - opened.calls_before
    for call in reversed(nodes):
        call.fruitful = call.fruitful or _bears_fruit(call)
        if call.fruitful and call.parent is not None:
            nodes[call.parent].fruitful = True
    known = {opened.call.depth: opened.call.arguments for opened in builder.open}
    trace = Trace(
        calls=sum(function.calls for function in functions),
        depth=record.depth,
        functions=functions,
        calls_by_depth=record.calls_by_depth(),
        sites=record.sites(),
        nodes=nodes,
        steps=builder.steps,
        stack=[replace(f, arguments=known.get(f.depth, f.arguments)) for f in record.stack()],
        clipped=list(builder.values.clipped),
    )
    mark_leftovers(trace, has_base_case=any(site.kind == "stop" for site in plan.sites))
    return trace


def _bears_fruit(call: Call) -> bool:
    """Where its children do not tell. A cell that is left overwritten is routine, but a total or a
    longer list is a result."""
    found = call.returned is not None and not is_blank(call.returned)
    counted = any(not each.path or each.before is None for each in call.left_changed)
    return (found or counted) and (call.size == 1 or call.is_partial)


@dataclass
class _Open:
    """A call that has not returned yet."""

    call: Call
    function: Traced
    calls_before: int
    output_before: int
    watched: list[str] = field(default_factory=list)
    at_entry: Variables = field(default_factory=dict)
    after_child: Variables = field(default_factory=dict)
    identity: list[bytes] = field(default_factory=list)  # its arguments and state, unabridged
    choice: Variables = field(default_factory=dict)
    return_line: int = 0


def _since(parent: _Open, call: Call, state: Variables) -> list[Change]:
    """What the parent itself changed comes first."""
    found = [
        replace(change, inherited=True)
        if value_at(parent.after_child, change.cell) == change.after
        else change
        for change in changes(parent.at_entry, state)
        if change.name not in call.arguments
    ]
    return sorted(found, key=lambda change: change.inherited)


class _Builder:
    def __init__(self, plan: Plan, output: int, is_file: bool, log: list[events.Event]) -> None:
        self._plan = plan
        self._names = list(plan.names)
        self._output, self._sign = output, 1 if is_file else -1
        self._print_line = 0
        self._overwritten: list[Cell] = []
        self._deciders: dict[tuple[object, ...], Decider] = {}  # most cuts are like earlier ones
        self._decided: Cut | Call | None = None  # where the next reason goes
        self._output_read = self._output_kept = self._calls_begun = 0
        self._latest: dict[str, tuple[bytes, Value]] = {}
        self._state: Variables | None = None  # of the last step, which most cuts can share
        self._first_with: dict[tuple[object, ...], int] = {}
        self._choice: Variables = {}  # where the next Choice goes
        self._pending: tuple[Step, _Open] | None = None  # whose values are still coming
        self.values = Values()
        self.nodes: list[Call] = []
        self.steps: list[Step] = []
        self.open: list[_Open] = []
        self._read(log)

    def _read(self, log: list[events.Event]) -> None:
        moments: dict[type, Callable[[Any], None]] = {
            events.EnterEvent: self._enter,
            events.AtEvent: self._at,
            events.PrintEvent: self._print,
            events.OverwriteEvent: self._overwrite,
            events.CutEvent: self._cut,
            events.StopEvent: self._stop,
            events.GapEvent: self._gap,
            events.ReturnEvent: self._return,
            events.LeaveEvent: self._leave,
        }
        takers: dict[type, Callable[[str, bytes], None]] = {
            events.ArgumentEvent: self._take_argument,
            events.StateEvent: self._take_state,
            events.ChoiceEvent: self._take_choice,
            events.ResultEvent: self._take_result,
        }
        entries: list[Any] = log
        for name, raw in dict.fromkeys(
            (e.name, bytes(e.value)) for e in entries if type(e) in takers
        ):
            if raw:
                self.values.add(self._names[name], raw)
        for event in entries:
            if take := takers.get(type(event)):
                take(self._names[event.name], bytes(event.value))
            elif type(event) is events.ReasonEvent:
                self._take_reason(event)
            else:
                self._finish_step()
                moments[type(event)](event)
        self._finish_step()
        self._add_step(Step("end", None, 0), self._sign * os.fstat(self._output).st_size)

    def _enter(self, event: events.EnterEvent) -> None:
        function = self._plan.functions[event.function]
        parent = self.open[-1] if self.open else None
        call = Call(
            id=len(self.nodes),
            parent=parent.call.id if parent else None,
            depth=len(self.open) + 1,
            function=function.name,
            line=event.line,
            choice=parent.choice if parent else {},
        )
        self._add_step(step := Step("enter", call.id, function.line), event.output)
        if parent:
            parent.call.branches.append(call.id)
        self.nodes.append(call)
        self.open.append(_Open(call, function, self._calls_begun, self._output_read))
        self._calls_begun += 1
        self._pending = step, self.open[-1]

    def _at(self, _: events.AtEvent) -> None:
        self._choice = self.open[-1].choice = {}

    def _cut(self, event: events.CutEvent) -> None:
        call, line = self.open[-1].call, self._plan.sites[event.site].line
        self._choice = {}
        self._decided = cut = Cut(line, self._choice)
        call.branches.append(cut)
        self._add_step(Step("cut", call.id, line, cut=cut), event.output)

    def _print(self, event: events.PrintEvent) -> None:
        self._print_line = event.line

    def _overwrite(self, event: events.OverwriteEvent) -> None:
        self._overwritten.append(known_cell(self._names[event.number], event.indices))

    def _stop(self, event: events.StopEvent) -> None:
        self._decided = call = self.open[-1].call
        call.stopped_at = self._plan.sites[event.site].line

    def _gap(self, event: events.GapEvent) -> None:
        step = Step("gap", None, 0)
        for top in self.open[-1:]:
            step.call, step.line, top.call.is_partial = top.call.id, top.function.line, True
        self._add_step(step, event.output)

    def _return(self, event: events.ReturnEvent) -> None:
        self.open[-1].return_line = event.line

    def _leave(self, event: events.LeaveEvent) -> None:
        top = self.open[-1]
        top.call.size, top.call.finished = event.size, True
        line = top.return_line or top.function.last_line
        self._add_step(Step("leave", top.call.id, line), event.output)
        self._calls_begun = top.calls_before + event.size
        # Looking up an earlier result would neither print nor give another value.
        if top.call.repeats is not None:
            is_silent = self._output_read == top.output_before
            if not is_silent or self.nodes[top.call.repeats].returned != top.call.returned:
                top.call.repeats = None
        self.open.pop()

    def _take_argument(self, name: str, raw: bytes) -> None:
        self.open[-1].identity.append(raw)
        self.open[-1].call.arguments[name] = self.values.shown(name, raw)

    def _take_state(self, name: str, raw: bytes) -> None:
        if raw:
            self._latest[name], self._state = (raw, self.values.shown(name, raw)), None
        if self.steps[-1].kind == "enter":
            top, (raw, value) = self.open[-1], self._latest[name]
            top.watched.append(name)
            top.identity.append(raw)
            if name in top.function.parameters and isinstance(value, int | str):
                top.call.arguments[name] = value

    def _take_choice(self, name: str, raw: bytes) -> None:
        self._choice[name] = self.values.shown(name, raw)

    def _take_reason(self, event: events.ReasonEvent) -> None:
        key = event.number, event.indices
        if key not in self._deciders:
            self._deciders[key] = self._plan.decider(*key)
        if self._decided:
            self._decided.decider = self._deciders[key]

    def _take_result(self, name: str, raw: bytes) -> None:
        self.open[-1].call.returned = self.values.shown(name, raw)

    def _add_step(self, step: Step, output: int) -> None:
        has_printed = self._sign * output > self._output_read
        step.printed = self._printed_up_to(self._sign * output) if has_printed else ""
        step.overwritten, self._overwritten = self._overwritten, []
        if self.open:
            call = self.open[-1].call
            call.fruitful = call.fruitful or has_printed
            if step.printed and (step.kind == "gap" or not call.is_partial):
                line = self._print_line or self.open[-1].function.line
                state = self._state_of(self.open[-1])
                self.steps.append(Step("print", call.id, line, state, step.printed))
                call.printed, step.printed = call.printed + step.printed, ""
            self._pending = step, self.open[-1]
        self._print_line = 0
        self.steps.append(step)

    def _printed_up_to(self, end: int) -> str:
        start, self._output_read = self._output_read, end
        if self._output_kept >= _MOST_OUTPUT:
            return ""
        printed = os.pread(self._output, min(end - start, _MOST_PRINTED), start)
        self._output_kept += len(printed)
        if end - start <= _MOST_PRINTED and self._output_kept < _MOST_OUTPUT:
            return to_text(printed)
        return to_text(printed.rstrip(_WIDE)) + CUT_SHORT

    def _state_of(self, top: _Open) -> Variables:
        state = {name: self._latest[name][1] for name in top.watched}
        return {name: value for name, value in state.items() if value != UNKNOWN}

    def _finish_step(self) -> None:
        if self._pending is None:
            return
        (step, top), self._pending = self._pending, None
        if self._state is None or step.kind != "cut" or self.steps[-2].kind not in ("enter", "cut"):
            self._state = self._state_of(top)
        step.state = self._state
        call = top.call
        if step.kind == "leave":
            call.left_changed = changes(top.at_entry, step.state)
            if self.open:
                self.open[-1].after_child = step.state
        elif step.kind == "enter":
            top.at_entry = step.state
            if call.parent is not None:
                call.changes = _since(self.open[-2], call, step.state)
            is_whole = top.function.is_seen_whole and all(map(self.values.is_known, top.identity))
            if top.identity and is_whole:
                first = self._first_with.setdefault((id(top.function), *top.identity), call.id)
                call.repeats = None if first == call.id else first
