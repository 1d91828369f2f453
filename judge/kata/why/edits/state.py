"""Edits to the value that a variable starts with, in a program, a round or a search."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from kata.syntax.declarations import Variable
from kata.syntax.nodes import (
    LOOPS,
    arguments_of,
    children,
    contains,
    enclosing,
    part,
    squeezed,
    statement_around,
    text_of,
    walk,
)
from kata.why.code import Code
from kata.why.edit import Edit, after, at_start, before, edit, put, removed
from kata.why.results import Idea

STALE_STATE = Idea(
    "stale_state",
    "`{name}` keeps its value from one round of this loop to the next. Each round, or test case, "
    "needs a fresh start.",
)
STALE_BEFORE = Idea(
    "stale_before", "`{name}` does not start this loop with the value that the loop needs."
)
STALE_SEARCH = Idea(
    "stale_search",
    "`{name}` is not reset before this search, which starts with whatever was left in it.",
)
UNINITIALISED = Idea(
    "uninitialised",
    "`{name}` is used before it has a value. A local variable does not start at zero.",
)
SOME_UNINITIALISED = Idea(
    "some_uninitialised",
    "At least one of `{name}` is used before it has a value. A local variable does not start at "
    "zero.",
)
PARTIAL_FILL = Idea(
    "partial_fill", "The size in `{code}` does not fit `{name}`. memset counts bytes, not items."
)
LOST_ARGUMENT = Idea(
    "lost_argument", "`{code}` throws away the value that the caller gave for `{name}`."
)
START_VALUE = Idea("start_value", "The value in `{code}` is not the right one here.")


def _resets(code: Code, variable: Variable) -> list[str]:
    name, own = variable.name, code.type_declared(variable)
    if own.is_scalar:
        first = text_of(variable.value) or ("false" if own.base == "bool" else "0")
        # What it is set to elsewhere, and the start of a product.
        others = re.findall(rf"\b{re.escape(name)}\s*=\s*(-?\d+|true|false)\s*;", code.source)
        others += ["1"] if re.search(rf"\b{re.escape(name)}\s*\*", code.source) else []
        return [f"{name} = {value};" for value in dict.fromkeys((first, *others))][:3]
    if not variable.shape:
        can_clear = re.search(r"\b(vector|deque|string|list)\b|set\b|map\b", variable.type)
        return [f"{name}.clear();" if can_clear else f"{name} = {{}};"]
    if set(variable.shape) != {"array"} or variable.storage == "parameter":
        return []
    if code.includes("string") and code.type_named(variable.type).is_scalar:
        return [f"memset({name}, 0, sizeof {name});"]
    if len(variable.shape) == 2:
        return [f"for (auto& cells : {name}) for (auto& cell : cells) cell = {{}};"]
    return [f"for (auto& cell : {name}) cell = {{}};"]


def _stale(code: Code, loop: Node) -> Iterator[Edit]:
    body = part(loop, "body")
    visible = code.visible_at(loop).values()
    kept = [each for each in code.written_by(body) if each in visible and _resets(code, each)]
    for variable in kept:
        for rank, reset in enumerate(_resets(code, variable)):
            added = at_start(code, body, reset)
            yield edit(STALE_STATE, 2.3 + 1.5 * rank, loop, added, name=variable.name)
            if not enclosing(loop, LOOPS):
                added = before(code, loop, reset)
                yield edit(STALE_BEFORE, 4.2 + rank, loop, added, name=variable.name)
    for group in (kept, [each for each in kept if each.storage != "local"]):
        if len(group) > 1:
            added = at_start(code, body, *(_resets(code, each)[0] for each in group))
            names = ", ".join(each.name for each in group)
            yield edit(STALE_STATE, 4.4, loop, added, name=names)


def _stale_searches(code: Code) -> Iterator[Edit]:
    """The loop over the test cases may be too far away to see what a search leaves behind."""
    for call in code.search_starts:
        statement = statement_around(call)
        if statement.type == "compound_statement":
            continue
        visible = code.visible_at(call).values()
        for variable in code.written_by(call):
            for reset in _resets(code, variable)[:1] if variable in visible else ():
                added = before(code, statement, reset)
                yield edit(
                    STALE_SEARCH,
                    1.2 if enclosing(call, LOOPS) else 2.4,
                    call,
                    added,
                    name=variable.name,
                )


def _is_set_at_once(code: Code, variable: Variable) -> bool:
    """Its first use gives it a value, in a statement that is sure to come before the others."""
    uses = [node for node in code.nodes("identifier") if code.resolve(node) == variable][1:]
    if not uses:
        return True
    statement, name = statement_around(uses[0]), re.escape(variable.name)
    setting = rf"(for\s*\(\s*)?{name}\s*=[^=]|(std::)?(cin|scanf)\b[^;]*(>>|,\s*&)\s*{name}\b"
    block = statement.parent
    is_first = block and block.type == "compound_statement" and contains(block, uses[-1])
    is_read_too = len(uses) > 1 and uses[0].parent and contains(uses[0].parent, uses[1])
    return bool(is_first and not is_read_too and re.match(setting, text_of(statement)))


def initialisations(code: Code) -> Iterator[Edit]:
    """Gives a value to each local that is declared without one."""
    for variable in code.variables:
        declaration, own = variable.declaration, code.type_declared(variable)
        if variable.storage != "local" or variable.value or variable.is_static:
            continue
        if declaration.type != "declaration" or declaration.has_error:
            continue
        declarator, name = variable.declarator, variable.name
        if own.is_scalar and not _is_set_at_once(code, variable):
            for value, cost in (("0", 1), ("1", 3)):
                given = put(declarator, f"{name} = {value}")
                yield edit(UNINITIALISED, cost, variable.node, given, name=name)
        elif set(variable.shape) == {"array"} and own._replace(rank=0).is_scalar:
            sizes = (code.resolve(node) for node in walk(declarator) if node.type == "identifier")
            if any(size and size != variable and not size.is_const for size in sizes):
                given = after(code, declaration, *_resets(code, variable))
            else:
                given = put(declarator, f"{text_of(declarator)} = {{0}}")
            yield edit(UNINITIALISED, 1.1, variable.node, given, name=name)


def _joint_initialisations(code: Code) -> Iterator[Edit]:
    """Counters that are declared together are forgotten together."""
    together: defaultdict[Node | None, list[Edit]] = defaultdict(list)
    for each in filter(is_zeroing, initialisations(code)):
        together[enclosing(each.at, ("declaration",))].append(each)
    for first, *others in together.values():
        if others:
            names = ", ".join(text_of(each.at) for each in (first, *others))
            splices = (splice for each in (first, *others) for splice in each.splices)
            yield edit(SOME_UNINITIALISED, 0.9, first.at, *splices, name=names)


def is_zeroing(change: Edit) -> bool:
    return change.idea is UNINITIALISED and change.cost < 2 and not change.also


def _first_values(code: Code) -> Iterator[Edit]:
    """A global that holds the best so far must start as bad as can be."""
    for variable in code.variables:
        name = re.escape(variable.name)
        compared = rf"\bm(in|ax)\([^;]*\b{name}\b|[^<>][<>]=?\s*{name}\b|\b{name}\s*[<>][^<>]"
        is_number = variable.storage == "global" and code.type_declared(variable).is_number
        is_replaced = is_number and re.search(rf"\b{name}\s*=\s*[^=\d\s]", code.source)
        if is_replaced and re.search(compared, code.source):
            for value in ("1000000000", "-1000000000", "0"):
                new = put(variable.declarator, f"{variable.name} = {value}")
                yield edit(START_VALUE, 2.5, variable.declarator, new)


def _partial_fills(code: Code) -> Iterator[Edit]:
    for call in code.calls_of("memset"):
        arguments = arguments_of(call)
        array = code.resolve(arguments[0]) if len(arguments) == 3 else None
        if array and set(array.shape) == {"array"} and array.storage != "parameter":
            whole = f"sizeof({array.name})"
            if squeezed(arguments[2]) not in (whole, f"sizeof{array.name}"):
                yield edit(PARTIAL_FILL, 0.8, call, put(arguments[2], whole), name=array.name)


def _lost_arguments(code: Code) -> Iterator[Edit]:
    for statement in (each for function in code.functions for each in children(function.body)):
        if re.fullmatch(r"\w+\s*=\s*\d+\s*;", text_of(statement)):
            variable = code.resolve(part(children(statement)[0], "left"))
            reads = code.reads[variable] if variable and variable.storage == "parameter" else []
            if reads and reads[0].start_byte > statement.start_byte:
                yield edit(LOST_ARGUMENT, 1, statement, removed(statement), name=reads[0])


def edits(code: Code) -> Iterator[Edit]:
    for loop in code.loops():
        yield from _stale(code, loop)
    yield from (*initialisations(code), *_joint_initialisations(code))
    for family in (_stale_searches, _first_values, _partial_fills, _lost_arguments):
        yield from family(code)
