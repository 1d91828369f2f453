"""What a test looks at when it decides, and what a statement overwrites, prints or reads."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from kata.syntax.calls import CallGraph
from kata.syntax.declarations import Function
from kata.syntax.nodes import (
    COMPARISONS,
    FUNCTIONS,
    arguments_of,
    bare,
    callee_of,
    children,
    first_child,
    index_of,
    operator_of,
    part,
    root_name,
    squeezed,
    text_of,
    walk,
)
from kata.syntax.unit import Unit
from kata.trace.c.forks import tested_by
from kata.trace.plan import OPPOSITES, ORDERINGS, Lookup, Reason
from kata.trace.results import cell_name

_PRINTERS = re.compile(r"[cf]out|f?printf|f?put(s|c|char)|fwrite")
_SOURCES = re.compile(
    r"cin|stdin|f?scanf|f?get(s|c|char|line)(_unlocked)?|f?read|rand(om)?|clock|time|now"
)
_AND, _OR, _NOT = ("&&", "and"), ("||", "or"), ("!", "not")
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}
_NAMES = ("identifier", "field_identifier")
_OVERWRITERS = re.compile(r"mem(set|cpy)|fill(_n)?|iota|swap|strcpy|clear|assign|reset")
# An expression made of these can be evaluated once more.
_HARMLESS = (*_NAMES, "this", "number_literal", "char_literal", "character")
_HARMLESS_JOINTS = ("binary_", "unary_", "parenthesized_", "subscript_", "field_")

Test = tuple[Node, bool]  # a condition, and the value that it is wanted to have


def _names_in(graph: CallGraph, node: Node) -> set[str]:
    """Those in a piece of code, and in the helpers that it calls."""
    calls = (each for each in walk(node) if each.type == "call_expression")
    called = {target for call in calls for target in graph.targets(call)}
    helpers = called.union(*map(graph.reachable, called)).difference(graph.recursive)
    pieces = [node, *(helper.body for helper in helpers)]
    return {text_of(each) for piece in pieces for each in walk(piece) if each.type in _NAMES}


def prints(graph: CallGraph, node: Node) -> bool:
    return any(map(_PRINTERS.fullmatch, _names_in(graph, node)))


def reads_outside(graph: CallGraph, node: Node) -> bool:
    """Whether it takes input, random numbers or the time."""
    return any(map(_SOURCES.fullmatch, _names_in(graph, node)))


def deciders(graph: CallGraph, node: Node, outcome: bool) -> Iterator[Test]:
    """The parts of a condition, any one of which gives it this outcome; also those in helpers."""
    node = bare(node)
    operator, right = operator_of(node), text_of(node.child_by_field_name("right"))
    inner: list[Test] = []
    if operator in _NOT:
        inner = [(part(node, "argument"), not outcome)]
    elif operator in (_OR if outcome else _AND):
        inner = [(part(node, side), outcome) for side in ("left", "right")]
    elif operator in ("==", "!=") and right in _TRUTHS:
        inner = _in_helper(
            graph, part(node, "left"), outcome == ((operator == "==") == _TRUTHS[right])
        )
    else:
        inner = _in_helper(graph, node, outcome)
    if not inner:
        yield node, outcome
    for test in inner:
        yield from deciders(graph, *test)


def _in_helper(graph: CallGraph, call: Node, outcome: bool) -> list[Test]:
    """The tests by which a helper returns this outcome, if every such return has one."""
    targets = graph.targets(call) if call.type == "call_expression" else []
    if len(targets) != 1 or not _can_be_probed(graph, targets[0]):
        return []
    found = []
    for statement in walk(targets[0].body, skip=FUNCTIONS):
        if statement.type != "return_statement" or not (value := first_child(statement)):
            continue
        if (truth := _TRUTHS.get(text_of(bare(value)))) is None:
            is_test = operator_of(bare(value)) in (*_AND, *_OR, *_NOT, *COMPARISONS)
            found.append((value, outcome) if is_test or targets[0].result_type == "bool" else None)
        elif truth == outcome:
            found.append(_guard_of(statement))
    return [] if None in found else list(filter(None, found))


def constexpr_of(function: Function) -> Node | None:
    words = ("constexpr", "consteval")
    return next((child for child in function.node.children if text_of(child) in words), None)


def _can_be_probed(graph: CallGraph, helper: Function) -> bool:
    return not (constexpr_of(helper) or helper.node.has_error or helper in graph.recursive)


def _guard_of(statement: Node) -> Test | None:
    """The `if` that leads to a return: the one around it, or one just before that returns too."""
    before, holder = statement.prev_named_sibling, statement.parent
    if holder and holder.type == "compound_statement":
        taken = before and before.child_by_field_name("consequence")
        if (
            before
            and taken
            and "return_statement" in (each.type for each in (taken, *children(taken)))
        ):
            condition = None if before.child_by_field_name("alternative") else tested_by(before)
            return condition and (condition, False)
        holder = holder.parent
    is_else = bool(holder and holder.type == "else_clause")
    fork = holder.parent if holder and is_else else holder
    condition = fork and tested_by(fork)
    return condition and (condition, not is_else)


def reason_of(unit: Unit, graph: CallGraph, test: Test) -> tuple[Reason, list[str]]:
    """With the indices of the cells that it looks at, as expressions."""
    lookups, indices = [], []
    others = _names_in(graph, test[0])
    for node in _surely_evaluated(*test):
        is_inner = (
            node.parent
            and node.parent.type == "subscript_expression"
            and first_child(node.parent) == node
        )
        if node.type == "subscript_expression" and not is_inner:
            name, own = cell_of(node)
            is_plain = squeezed(node) == "".join(cell_name((name, *own)).split())
            lookups.append(Lookup(name, len(own), _one_line(node) * is_plain))
            indices += own
        local = unit.resolve(node) if node.type == "identifier" else None
        if local and local.storage == "local" and local.value and not local.shape:
            others |= _names_in(graph, local.value)
    lookups += [Lookup(name) for name in sorted(others - {each.name for each in lookups})]
    sides = children(test[0])
    is_bound = operator_of(test[0]) in ORDERINGS and all("literal" not in s.type for s in sides)
    return Reason(_statement_of(*test), lookups, is_bound), indices


def _surely_evaluated(node: Node, outcome: bool) -> Iterator[Node]:
    node = bare(node)
    if operator_of(node) in _NOT:
        yield from _surely_evaluated(part(node, "argument"), not outcome)
    elif operator_of(node) in (_AND if outcome else _OR):
        for side in children(node):
            yield from _surely_evaluated(side, outcome)
    elif not any(_may_skip(each) for each in walk(node)):
        yield from walk(node)


def _may_skip(node: Node) -> bool:
    branching = ("conditional_expression", "lambda_expression", "sizeof_expression")
    return node.type in branching or operator_of(node) in (*_AND, *_OR)


def _statement_of(node: Node, outcome: bool) -> str:
    """What is true when the condition has this outcome."""
    if outcome:
        return _one_line(node)
    if opposite := OPPOSITES.get(operator_of(node)):
        return f" {opposite} ".join(map(_one_line, children(node)))
    return f"!({_one_line(node)})" if node.type == "binary_expression" else f"!{_one_line(node)}"


def _one_line(node: Node) -> str:
    return " ".join(text_of(node).split())


def cell_of(target: Node) -> tuple[str, list[str]]:
    """The `a` and the `i`, `j` of `a[i][j].x`, up to the first index that has an effect."""
    indices: list[str] = []
    node = bare(target)
    while inner := node.child_by_field_name("argument"):
        if node.type == "subscript_expression" and _is_harmless(index := index_of(node)):
            indices.insert(0, _one_line(index))
        elif text_of(inner) != "this":
            indices.clear()
        node = bare(inner)
    return text_of(root_name(target)), indices


def _is_harmless(node: Node) -> bool:
    return all(
        each.type in _HARMLESS or each.type.startswith(_HARMLESS_JOINTS) for each in walk(node)
    )


def overwritten_by(node: Node) -> list[tuple[str, list[str]]]:
    """The cells whose old value plays no part in their new one, unlike that of `a[i] += x`."""
    if node.has_error:
        return []
    if node.type == "assignment_expression" and operator_of(node) == "=":
        target, value = part(node, "left"), bare(part(node, "right"))
        builds_on_it = value.type == "binary_expression" and squeezed(target) in map(
            squeezed, children(value)
        )
        return [] if builds_on_it else [cell_of(target)]
    if not _OVERWRITERS.fullmatch(callee_of(node)):
        return []
    owner = part(node, "function").child_by_field_name("argument")
    targets = [owner] if owner else arguments_of(node)[: 2 if callee_of(node) == "swap" else 1]
    return [(text_of(name), []) for each in targets for name in walk(each) if name.type in _NAMES]
