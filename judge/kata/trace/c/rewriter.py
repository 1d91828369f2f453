"""Puts the probes of native/probes.h into a program, each on the line that it watches."""

import re
from itertools import takewhile
from pathlib import Path

from tree_sitter import Node

from kata.build.headers import worth_precompiling
from kata.syntax.calls import CallGraph
from kata.syntax.declarations import Function, Variable, specifiers, unwrap
from kata.syntax.edits import Edits
from kata.syntax.nodes import (
    CLASSES,
    FUNCTIONS,
    ancestors_in_function,
    contains,
    enclosing,
    first_child,
    line_of,
    text_of,
    walk,
)
from kata.syntax.unit import Unit
from kata.trace.c import accesses
from kata.trace.c.accesses import constexpr_of
from kata.trace.c.forks import Forks
from kata.trace.c.state import can_show, has_other_state, is_shared, outer_variables
from kata.trace.plan import Plan, Traced
from kata.trace.python.runtime import FRAME_NUMBERS, INDICES, MAX_FUNCTIONS
from kata.trace.results import cell_name

NATIVE = Path(__file__).parent.parent / "native"

_FLUSH = b"""
void kata_trace_flush(void) {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    std::cout.flush();
#endif
}
"""


def rewrite(unit: Unit, with_values: bool = True) -> tuple[bytes, Plan]:
    """Without values, far less is added, and so less can fail to compile."""
    rewriter = _Rewriter(unit, with_values)
    text = rewriter.edits.apply()
    # A precompiled header serves only if the probes come after it.
    head = text[: text.find(b"\n", end) + 1] if (end := worth_precompiling(text)[1]) else b""
    headers = ("probes.h", "show.h" if unit.is_c else "show.hpp")
    probes = b"".join((NATIVE / name).read_bytes() for name in headers)
    renumbering = b"#line %d\n" % (head.count(b"\n") + 1)
    return head + probes + renumbering + text[len(head) :] + _FLUSH, rewriter.plan


class _Rewriter:
    def __init__(self, unit: Unit, with_values: bool) -> None:
        self._unit = unit
        self._with_values = with_values
        self._graph = graph = CallGraph(unit)
        self.edits = Edits(unit.text)
        self.plan = Plan()
        self._watched: set[str] = set()
        self._explained: set[accesses.Test] = set()
        traced = [each for each in graph.recursive if with_values or not constexpr_of(each)]
        self._forks = {each: Forks(unit, graph, each) for each in traced[:MAX_FUNCTIONS]}
        for function in unit.functions:
            if function in self._forks or not constexpr_of(function):
                self._mark_calls(function)
        for function in self._forks:
            self._guard(function)
            self._mark_returns(function)
            self._mark_dead_ends(function)
        for function in unit.functions if with_values else ():
            is_used = any(function in graph.reachable(each) for each in self._forks)
            if function in self._forks or (is_used and not constexpr_of(function)):
                self._mark_effects(function)
        for node in walk(unit.root) if with_values else ():
            if node.type == "storage_class_specifier" and text_of(node) == "register":
                self.edits.replace(node, "")  # such a variable has no address
            elif node.type in CLASSES and not unit.is_c:
                self._list_fields(node)

    def _guard(self, function: Function) -> None:
        if keyword := constexpr_of(function):
            self.edits.replace(keyword, "inline")
        parameters = [each for each in function.parameters if not self._is_called(each, function)]
        names = [parameter.name for parameter in parameters]
        numbers = [f"KATA_TRACE_NUMBER({name})" for name in names if self._with_values]
        numbers += ["KATA_TRACE_NO_NUMBER"] * FRAME_NUMBERS
        values = [self._value("state" if is_shared(p) else "argument", p) for p in parameters]
        outer = outer_variables(self._unit, self._graph, function)
        values += [self._value("state", variable) for variable in outer]
        arguments = ", ".join([str(len(self.plan.functions)), *numbers[:FRAME_NUMBERS]])
        entry = f"kata_trace_enter(&kata_trace_this, {arguments})"
        guard = f" KATA_TRACE_CALL; if ({entry}) {{ {' '.join(values)} }} "
        self.edits.insert(function.body.start_byte + 1, guard)
        lines = function.line, function.body.end_point[0] + 1
        bodies = [each.body for each in self._graph.reachable(function)]
        reads = any(accesses.reads_outside(self._graph, body) for body in bodies)
        is_whole = not (reads or has_other_state(self._unit, self._graph, function, outer))
        name, *names = map(_as_typed, (function.name or "λ", *names))
        self.plan.functions.append(Traced(name, *lines, names, is_whole))

    def _is_called(self, parameter: Variable, function: Function) -> bool:
        callees = (node.child_by_field_name("function") for node in walk(function.body))
        return parameter.name in map(text_of, callees)

    def _value(self, role: str, variable: Variable) -> str:
        if not self._with_values or not can_show(self._unit, variable):
            return ""
        shape, element, lengths = variable.shape, variable.name, []
        if shape[:1] == ("pointer",) or (
            shape[:1] == ("array",) and variable.storage == "parameter"
        ):
            shape, element, lengths = shape[1:], f"{element}[0]", ["-1"]
        for _ in takewhile(lambda layer: layer == "array" and len(lengths) < 3, shape):
            lengths.append(f"(long)(sizeof {element} / sizeof {element}[0])")
            element += "[0]"
        name = self.plan.number_of(_as_typed(variable.name))
        if role == "state":
            self._watched.add(_as_typed(variable.name))
        view = f"{name}, {element}, {len(lengths)}, {', '.join(lengths) or 0}"
        return f"KATA_TRACE_VALUE({role}, {view});"

    def _choice(self, function: Function, node: Node) -> str:
        counters = self._forks[function].choice_at(node) if function in self._forks else []
        return " ".join(self._counter(*each) for each in counters)

    def _counter(self, variable: Variable, cell: Node | None) -> str:
        if cell is None or not self._with_values:
            return self._value("choice", variable)
        name, indices = accesses.cell_of(cell)
        text = cell_name((name, *indices))
        number = self.plan.number_of(_as_typed(text))
        value = f"KATA_TRACE_VALUE(choice, {number}, kata_trace_cell, 0, 0);"
        return f"{{ long kata_trace_cell = KATA_TRACE_INDEX({text}); {value} }}" if indices else ""

    def _mark_calls(self, function: Function) -> None:
        """Before each statement that calls a traced function: its line, and the choice made."""
        marked: set[Node] = set()
        for call in walk(function.body, skip=FUNCTIONS):
            targets = self._graph.targets(call) if call.type == "call_expression" else []
            if any(self._graph.reachable(target) & self._forks.keys() for target in targets):
                self._note_extents(call)
            statement = _statement_around(call) if self._forks.keys() & targets else None
            if statement and statement not in marked:
                marked.add(statement)
                choice = self._choice(function, statement)
                mark = f"if (kata_trace_at({line_of(call)})) {{ {choice} }} "
                if statement.type == "declaration":  # which braces would hide from what follows
                    self.edits.wrap(statement, mark, "")
                else:
                    self.edits.wrap(statement, "{ " + mark, " }")

    def _note_extents(self, call: Node) -> None:
        arguments = call.child_by_field_name("arguments")
        for argument in arguments.named_children if arguments and self._with_values else ():
            name = argument.child_by_field_name("left") or argument  # a, or a + 1
            array = self._unit.resolve(name) if name.type == "identifier" else None
            if not array or array.shape[:1] != ("array",) or array.storage == "parameter":
                continue
            is_own = self._unit.function_at(array.node) == self._unit.function_at(call)
            if (is_own and array.storage == "local") or can_show(self._unit, array):
                extent = f"kata_trace_extent({array.name}, sizeof {array.name})"
                self.edits.wrap(name, f"({extent}, ", ")")

    def _mark_returns(self, function: Function) -> None:
        result_type = _result_type(function) if self._with_values else "void"
        for statement in walk(function.body, skip=FUNCTIONS):
            if statement.type != "return_statement" or statement.has_error:
                continue
            line, value = line_of(statement), first_child(statement)
            if value is None or result_type == "void" or "decltype" in result_type:
                self.edits.wrap(statement, f"{{ kata_trace_return({line}); ", " }")
            elif "auto" in result_type.split():
                if result_type == "auto":
                    self.edits.wrap(value, f" ::kata_trace::Result{{{line}}}, (", ")")
            else:
                show = "KATA_TRACE_VALUE(result, 0, kata_trace_returned, 0, 0);"
                ending = f" if (kata_trace_return({line})) {show} return kata_trace_returned; }}"
                self.edits.wrap(statement, "{ ", ending)
                self.edits.replace(statement.children[0], f"{result_type} kata_trace_returned = ")
                if value.type == "comma_expression":
                    self.edits.wrap(value, "(", ")")
                elif self._is_movable(value, function):
                    self.edits.wrap(value, f"static_cast<decltype({text_of(value)})&&>(", ")")

    def _is_movable(self, value: Node, function: Function) -> bool:
        """`return local;` moves it."""
        local = self._unit.resolve(value) if value.type == "identifier" else None
        if local is None or local.shape or local.is_static or self._unit.is_c:
            return False
        return contains(function.node, local.node)

    def _mark_dead_ends(self, function: Function) -> None:
        for condition, outcome, kind in self._forks[function].dead_ends():
            site = self.plan.add_site(line_of(condition), kind)
            if site is None:
                return
            probe = f"kata_trace_stop({site})"
            if kind == "cut":
                choice = self._choice(function, condition)
                probe = f"__extension__({{ if (KATA_TRACE_CUT({site})) {{ {choice} }} }})"
            self.edits.wrap(condition, "((", _when(outcome, probe))
            if self._with_values and not condition.has_error:
                for test in accesses.deciders(self._graph, condition, outcome):
                    self._mark_reason(test)

    def _mark_reason(self, test: accesses.Test) -> None:
        if test in self._explained:
            return
        self._explained.add(test)
        reason, indices = accesses.reason_of(self._unit, self._graph, test)
        probe = _indexed("because", len(self.plan.reasons), indices)
        lookups = [
            each._replace(name=_as_typed(each.name), text=_as_typed(each.text))
            for each in reason.lookups
        ]
        self.plan.reasons.append(reason._replace(text=_as_typed(reason.text), lookups=lookups))
        self.edits.wrap(test[0], "(!!((", _when(test[1], probe) + ")")

    def _mark_effects(self, function: Function) -> None:
        """Before each expression that overwrites some of the state, or prints."""
        for node in walk(function.body, skip=FUNCTIONS):
            probes = [
                _indexed("overwrite", self.plan.names[_as_typed(name)], indices)
                for name, indices in accesses.overwritten_by(node)
                if _as_typed(name) in self._watched
            ]
            is_statement = node.parent and node.parent.type == "expression_statement"
            is_own = is_statement and function in self._forks and not node.has_error
            if is_own and accesses.prints(self._graph, node):
                probes.append(f"kata_trace_print({line_of(node)})")
            if probes:
                self.edits.wrap(node, f"({', '.join(probes)}, ", ")")

    def _list_fields(self, struct: Node) -> None:
        body = struct.child_by_field_name("body")
        if not body or not struct.child_by_field_name("name") or enclosing(struct, FUNCTIONS):
            return
        members = [each for each in self._unit.variables if each.scope == body]
        fields = ", ".join(each.name for each in members if not each.is_static)
        inherits = any(child.type == "base_class_clause" for child in struct.children)
        if fields and not inherits and struct.type != "union_specifier" and not body.has_error:
            method = (
                f"void kata_trace_fields(KataTrace kata_trace) const {{ kata_trace({fields}); }}"
            )
            self.edits.insert(body.end_byte - 1, f" public: template <class KataTrace> {method} ")


def _when(outcome: bool, probe: str) -> str:
    """Ends `((condition` so that it keeps its truth, and runs the probe on this outcome."""
    return f") ? ({probe}, 1) : 0)" if outcome else f") ? 1 : ({probe}, 0))"


def _indexed(probe: str, number: int, indices: list[str]) -> str:
    values = [f"KATA_TRACE_INDEX({index})" for index in indices] + ["-1"] * INDICES
    return f"KATA_TRACE_DETAIL(kata_trace_{probe}({number}, {', '.join(values[:INDICES])}))"


def _as_typed(name: str) -> str:
    """The preprocessor spells a Chinese name with \\U escapes."""
    return re.sub(r"\\U([0-9a-f]{8})", lambda found: chr(int(found[1], 16)), name)


def _statement_around(node: Node) -> Node | None:
    for above in ancestors_in_function(node):
        if above.type == "declaration":
            if above.parent and above.parent.type == "compound_statement":
                return above
        elif above.type.endswith(("_statement", "_loop")) and above.type != "init_statement":
            if above.type == "case_statement":
                return None
            if not above.parent or above.parent.type != "init_statement":
                return above
    return None


def _result_type(function: Function) -> str:
    signature = function.signature and function.signature.parent
    for child in signature.children if signature else ():
        if child.type == "trailing_return_type":
            return " ".join(text_of(child).removeprefix("->").split())
    declarator = function.node.child_by_field_name("declarator")
    if function.is_lambda or declarator is None:
        return "auto"
    marks = [text_of(layer.children[0]) for layer in unwrap(declarator)[1][1:]]
    const = ["const"] if marks and "const" in specifiers(function.node) else []
    return " ".join([*const, *(function.result_type or "int").split(), *marks[::-1]])
