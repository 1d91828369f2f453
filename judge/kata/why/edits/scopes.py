"""Edits to where a variable lives: shared between calls, hidden by another, or only a copy."""

import itertools
import re
from collections.abc import Iterator

from tree_sitter import Node

from kata.syntax.declarations import Function, Variable
from kata.syntax.edits import Splice
from kata.syntax.nodes import (
    ancestors_in_function,
    arguments_of,
    contains,
    operator_of,
    part,
    text_of,
    walk,
)
from kata.why.code import Code
from kata.why.edit import Edit, as_one, edit, put, removed
from kata.why.results import Idea

SHARED_COUNTER = Idea(
    "shared_counter",
    "The counter `{name}` is not this loop's own. Another loop or call uses it too, so one of "
    "them goes on from the wrong place.",
)
SHARED_VARIABLE = Idea(
    "shared_variable",
    "All the calls share one `{name}`, so a deeper call overwrites what this one still needs.",
)
STATIC_LOCAL = Idea(
    "static_local", "`{name}` is static, so all the calls share it, and it is set up only once."
)
SHADOWED = Idea(
    "shadowed",
    "This declares a new `{name}`, which hides the one on line {outer_line}. That one never gets "
    "the value.",
)
BY_VALUE = Idea(
    "by_value", "`{name}` is a copy, so the caller never sees what this function does to it."
)


def _assignment_to(name: Node) -> Node | None:
    """The `x = …` that this name is the target of, unless that reads the old value."""
    node = name.parent
    if node and node.type == "assignment_expression" and operator_of(node) == "=":
        read = map(text_of, walk(part(node, "right")))
        return node if name == part(node, "left") and text_of(name) not in read else None
    return None


def _counted_loop(name: Node) -> Node | None:
    start = _assignment_to(name)
    loop = start and start.parent
    return loop if loop and start == loop.child_by_field_name("initializer") else None


def _made_local(
    code: Code, function: Function, variable: Variable, uses: list[Node]
) -> list[Splice]:
    """Declared where it is first set, if that reaches all its uses."""
    loops = {use: loop for use in uses if (loop := _counted_loop(use))}
    first = _assignment_to(uses[0])
    block = first and first.parent and first.parent.parent
    if all(any(contains(loop, use) for loop in loops.values()) for use in uses):
        places = list(loops)
    elif not loops and block and block.type == "compound_statement" and contains(block, uses[-1]):
        places = uses[:1]
    else:
        places = []
    if places and not any(
        code.expansion.is_in_body(*each.parent.byte_range) for each in places if each.parent
    ):
        return [put(each, f"{variable.type} {variable.name}") for each in places]
    declared = text_of(variable.declarator).partition("=")[0].strip()
    opening = function.body.start_byte + 1
    gap = re.findall(rb"\s*", code.text[opening : opening + 80])[0].decode()
    return [Splice(opening, opening, f"{gap}{variable.type} {declared};")]


def _temporaries(code: Code, function: Function) -> dict[Variable, list[Node]]:
    """The outer variables that it sets before it reads them, and that its calls set too."""
    uses: dict[Variable, list[Node]] = {}
    calls = []
    for node in walk(function.body):
        variable = code.resolve(node) if node.type == "identifier" else None
        if variable and variable.storage in ("global", "member"):
            uses.setdefault(variable, []).append(node)
        elif node.type == "call_expression" and code.calls.targets(node):
            calls.append(node)
    overwritten = {each for call in calls for each in code.written_by(call)}

    def is_set_first(variable: Variable) -> bool:
        target = uses[variable][0]
        while target.parent and target == target.parent.child_by_field_name("argument"):
            target = target.parent
        return _assignment_to(target) is not None

    return {each: uses[each] for each in uses if each in overwritten and is_set_first(each)}


def _shared(code: Code, function: Function) -> Iterator[Edit]:
    """A variable that an inner call changes under the feet of an outer one."""
    shared = _temporaries(code, function)
    scalars = [each for each in shared if not each.shape]
    groups = [*([each] for each in shared), *map(list, itertools.pairwise(scalars)), scalars]
    for group in filter(None, groups):
        splices = [s for each in group for s in _made_local(code, function, each, shared[each])]
        first, names = shared[group[0]][0], ", ".join(each.name for each in group)
        is_counter = len(group) == 1 and _counted_loop(first)
        # All at once come first: with only `nx` made local, `ny` may be right by luck.
        idea, cost = (
            SHARED_COUNTER if is_counter else SHARED_VARIABLE,
            0.8 if group == scalars else 1.2,
        )
        cost += 2 * bool(group[0].shape)
        yield edit(idea, cost, first, as_one(code, function.body, *splices), name=names)


def _reused_counters(code: Code) -> Iterator[Edit]:
    """A loop that counts with the variable of a loop around it."""
    for name in code.nodes("identifier"):
        loop = _counted_loop(name)
        if loop and (variable := code.resolve(name)):
            outer = (each.child_by_field_name("update") for each in ancestors_in_function(loop))
            if any(variable in code.written_by(step) for step in outer if step):
                own = as_one(code, loop, put(name, f"{variable.type} {variable.name}"))
                yield edit(SHARED_COUNTER, 1.2, name, own, name=variable.name)


def _statics(code: Code) -> Iterator[Edit]:
    for variable in code.variables:
        if variable.storage == "local" and variable.is_static and not variable.is_const:
            text = text_of(variable.declaration).replace("static ", "", 1)
            own = put(variable.declaration, text)
            yield edit(STATIC_LOCAL, 2, variable.node, own, name=variable.name)


def _without(declaration: Node, hiding: list[Variable]) -> Splice:
    """The declaration, with these variables assigned to and not declared."""
    dropped = [each.declarator for each in hiding]
    kept = [
        each for each in declaration.children_by_field_name("declarator") if each not in dropped
    ]
    texts = [f"{hiding[0].type} {', '.join(map(text_of, kept))};"] if kept else []
    texts += [f"{each.name} = {text_of(each.value)};" for each in hiding if each.value]
    return put(declaration, " ".join(texts)) if texts else removed(declaration)


def _shadows(code: Code) -> Iterator[Edit]:
    for declaration in code.nodes("declaration"):
        outer = code.visible_at(declaration)
        own = [each for each in code.variables if each.declaration == declaration]
        hiding = [each for each in own if each.name in outer and outer[each.name] not in own]
        for group in (*([each] for each in hiding), hiding) if hiding else ():
            names, first = ", ".join(each.name for each in group), group[0]
            new = _without(declaration, group)
            cost = 0.9 + len(group) / 10
            yield edit(
                SHADOWED, cost, first.node, new, name=names, outer_line=outer[first.name].node
            )


def _by_value(code: Code) -> Iterator[Edit]:
    for function in code.functions if not code.is_c else ():
        changed = code.written_by(function.body)
        is_void = function.result_type == "void"
        is_in_vain = all(each.storage in ("local", "parameter") for each in changed)
        is_in_vain &= set(code.prints).isdisjoint(code.run_by(function.body))
        computed = [  # no reference can be to such a value
            parameter.node
            for call in code.calls_of(function.name)
            for given, parameter in zip(arguments_of(call), function.parameters, strict=False)
            if given.type in ("binary_expression", "number_literal")
        ]
        written = [each.node for each in changed if each.node not in computed]
        lost = [each for each in function.parameters if each.node in written and not each.shape]
        for group in (*([each] for each in lost), lost) if lost and is_void else ():
            references = (put(each.node, f"&{each.name}") for each in group)
            names = ", ".join(each.name for each in group)
            yield edit(BY_VALUE, 1 if is_in_vain else 3, group[0].node, *references, name=names)


def edits(code: Code) -> Iterator[Edit]:
    for function in code.functions:
        if not function.body.has_error:
            yield from _shared(code, function)
    for family in (_reused_counters, _statics, _shadows, _by_value):
        yield from family(code)
