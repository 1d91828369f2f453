"""Edits to a value: one more or less, another constant, another variable."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from tree_sitter import Node

from kata.syntax.nodes import (
    COMPARISONS,
    arguments_of,
    callee_of,
    children,
    condition_of,
    enclosing,
    index_of,
    operator_of,
    part,
    root_name,
    statement_around,
    text_of,
    walk,
)
from kata.why.code import Code, Type
from kata.why.edit import TELLING, Edit, as_one, edit, in_place_of, put, swapped, tight
from kata.why.edits.operators import OFF_BY_ONE, OPERAND_ORDER, SIGN
from kata.why.edits.state import START_VALUE
from kata.why.results import Idea

CONSTANT = Idea("constant", "A number or character in `{code}` is not the right one.")
FIXED_VALUE = Idea("fixed_value", "The fixed number {code} is right only for some inputs.")
VARIABLE = Idea("variable", "`{code}` is not the value that is meant here.")
MISSING_TERM = Idea("missing_term", "`{code}` leaves out something that it depends on.")
INDEX_FOR_ITEM = Idea(
    "index_for_item", "`{code}` tells where an item is, and the item itself is needed here."
)
ITEM_FOR_INDEX = Idea(
    "item_for_index", "`{code}` is an item, and its place in the array is needed here."
)
FOLDED_INDEX = Idea(
    "folded_index", "`{code}` gives a difference and its opposite one number, and they need two."
)
SMALL_BOUND = Idea("small_bound", "The number in `{code}` is too small for the largest inputs.")
UNCHECKED_INDEX = Idea(
    "unchecked_index", "`{code}` is read without a test that the index is still in range."
)
ITEM_FOR_ARRAY = Idea("item_for_array", "`{code}` is one item, and the function takes the array.")
QUOTED_NAME = Idea(
    "quoted_name", "{code} is only text. The quotes keep it from being the variable."
)
TRUTH_VALUE = Idea("truth_value", "`{code}` has true and false the wrong way round.")

_HUGE = "1000000000"
_LEAST_BOUND = 10  # a smaller number is seldom a guess at how large the input gets
_CHARACTERS = {"'0'": r"'\0'", r"'\0'": r"'\n'", r"'\n'": r"'\0'", "' '": r"'\n'"}


def _is_declared_here(node: Node) -> bool:
    parent = node.parent
    return parent is not None and node in parent.children_by_field_name("declarator")


def _is_written(node: Node) -> bool:
    holder = node.parent
    return holder is not None and (
        holder.type in ("update_expression", "pointer_expression")
        or (holder.type == "assignment_expression" and node == part(holder, "left"))
        or operator_of(holder) == ">>"
        or (callee_of(holder.parent or node) == "swap" and holder.named_child_count == 2)
    )


def _whole_values(code: Code, sides: Sequence[str] = ("right",)) -> Iterator[tuple[Node, float]]:
    """The places where a number is used, each with the cost of being off by one there."""
    for node in code.nodes("binary_expression"):
        if operator_of(node) in COMPARISONS:
            yield from ((part(node, side), 3) for side in sides)
        elif operator_of(node) in ("*", "/", "%"):
            yield from ((part(node, side), 4.5) for side in ("left", "right"))
    yield from ((index_of(node), 3) for node in code.nodes("subscript_expression"))
    yield from ((part(node, "right"), 3) for node in code.nodes("assignment_expression"))
    yield from ((each.value, 2.8) for each in code.variables if each.value)
    for node in code.nodes("return_statement"):
        yield from ((value, 3.8) for value in node.named_children)
    for call in code.nodes("call_expression"):
        cost = 2.2 if code.calls.targets(call) else 4
        yield from ((each, cost) for each in arguments_of(call) if not _is_written(each))
    for node in code.nodes("binary_expression"):
        if operator_of(node) == "<<":
            yield part(node, "right"), 4


def _off_by_one(code: Code) -> Iterator[Edit]:
    for node, cost in _whole_values(code):
        found = code.type_of(node)
        is_position = found.rank == 1 and operator_of(node) == "+"  # sort(a, a + n)
        if not node.type.endswith("_literal") and (
            found in (Type("int"), Type("char")) or is_position
        ):
            for sign in "+-":
                yield edit(OFF_BY_ONE, cost, node, in_place_of(node, f"{text_of(node)} {sign} 1"))


def _constants(code: Code, node: Node) -> Iterator[Edit]:
    text, holder = text_of(node), node.parent
    if not re.fullmatch(r"-?(0|[1-9]\d{0,17})", text) or holder is None:
        return
    if holder.type == "array_declarator" or callee_of(holder.parent or node) == "tie":
        return
    value = int(text)
    starts = holder.type in ("init_declarator", "assignment_expression")
    shown = holder if starts or holder.type == "binary_expression" else node
    # A factor, a divisor or a round number is seldom out by one.
    is_chosen = operator_of(holder) in ("*", "/", "%") or (value > 0 and value % 10 == 0)
    near = 2 if starts else 4 if is_chosen else 2.6
    costs = {
        value + 2: 4.8,
        value - 2: 4.8,
        -value: 4,
        0: 3.6,
        1: 3.6,
        value + 1: near,
        value - 1: near + 0.1,
    }
    if value == 1 and operator_of(holder) in ("+", "-"):  # few people write 1 for 2
        costs[2] = 3.2
    if holder.type == "initializer_list":  # such as the steps of a walk
        costs, shown = costs | {-value: 1.5}, holder
    if starts:
        costs = {int(_HUGE): 3.2, -int(_HUGE): 2.6} | costs
    for new, cost in costs.items():
        if new != value:
            text = f"({new})" if new < 0 and operator_of(holder) == "-" else str(new)
            idea = START_VALUE if starts else CONSTANT
            yield edit(idea, cost + (new < 0 <= value), node, put(node, text), code=shown)
    if value >= _LEAST_BOUND and (starts or operator_of(holder) in ("<", "<=")):
        for cost, factor in ((2.2, 10), (2.4, 100), (2.5, 2)):
            yield edit(SMALL_BOUND, cost, node, put(node, str(value * factor)), code=holder)
    for name in code.variables_like(Type("int"), node):
        yield edit(FIXED_VALUE, 3.5 if abs(value) > 1 else 4.6, node, put(node, name))
        for sign in "+-" if value > 2 and operator_of(holder) in COMPARISONS else "":
            yield edit(FIXED_VALUE, 4.8, node, put(node, f"{name} {sign} 1"))


def _quoted_names(code: Code) -> Iterator[Edit]:
    """Whoever quotes a variable once does so everywhere."""
    found: defaultdict[str, list[Edit]] = defaultdict(list)
    for node in code.nodes("char_literal", "string_literal"):
        name = text_of(node)[1:-1]
        variable = code.visible_at(node).get(name)
        is_format = text_of(statement_around(node)) == f'printf("{name}");'
        is_value = is_format or node.type == "char_literal"
        if variable and is_value and code.type_declared(variable) in (Type("int"), Type("char")):
            shown = f'"%{"c" if variable.type == "char" else "d"}", {name}' if is_format else name
            found[name].append(edit(QUOTED_NAME, 1.5, node, put(node, shown)))
    for uses in found.values():
        yield replace(uses[0], splices=tuple(each.splices[0] for each in uses))


def _characters(node: Node) -> Iterator[Edit]:
    text = text_of(node)
    for new in dict.fromkeys((text.swapcase() if len(text) == 3 else text, _CHARACTERS.get(text))):
        if new and new != text:
            yield edit(CONSTANT, 3.5, node, put(node, new))


def _counter_meant(name: Node) -> str:
    """Where a `for` names its counter three times, the name that the other two places agree on."""
    loop = statement_around(name)
    header = (loop.text or b"")[:200]
    form = rb"for\s*\([\w ]*?(\w+)\s*=[^;,]*;\s*(\w+)\s*[<>][^;]*;\s*(?:\+\+|--)?(\w+)[^,)]*\)"
    if found := re.match(form, header):
        others = [
            found[n] for n in (1, 2, 3) if loop.start_byte + found.start(n) != name.start_byte
        ]
        if len(others) == 2 and others[0] == others[1]:
            return others[0].decode()
    return ""


def _stand_ins(code: Code, uses: Sequence[Node]) -> Iterator[str]:
    """The variables that could be named in all these places, where one is."""
    own, variable = code.type_of(uses[0]), code.resolve(uses[0])
    visible = code.visible_at(uses[0])
    is_indexed = all(each.parent and each.parent.type == "subscript_expression" for each in uses)
    for name in code.variables_like(own, uses[0], any(map(_is_written, uses))) if own.base else ():
        # An array and a vector have nothing but subscripts in common.
        ranks = {code.type_named(each.type).rank for each in (visible[name], variable) if each}
        if is_indexed or len(ranks) == 1:
            yield name


def _variables(code: Code, node: Node) -> Iterator[Edit]:
    variable = code.resolve(node)
    if variable is None or _is_declared_here(node):
        return
    own = code.type_declared(variable)
    is_written = _is_written(node)
    counter = _counter_meant(node)
    if counter == variable.name:
        return
    if counter:
        yield edit(VARIABLE, 1.2, node, put(node, counter))
    for distance, name in enumerate(_stand_ins(code, [node])):
        yield edit(VARIABLE, 3 + is_written + min(distance, 10) / 20, node, put(node, name))
    if own.is_number and not is_written:
        for constant in "01":
            yield edit(VARIABLE, 5.2, node, put(node, constant))
        yield edit(SIGN, 5.5, node, in_place_of(node, f"-{variable.name}"))
        mixed = Type("real" if own.base == "int" else "int")
        for name in code.variables_like(mixed, node):
            yield edit(VARIABLE, 4.8, node, put(node, name))


def _members(code: Code, node: Node) -> Iterator[Edit]:
    field = part(node, "field")
    members = [each for each in code.variables if each.storage == "member"]
    scopes = [each.scope for each in members if each.name == text_of(field)]
    own = code.type_of(node)
    names = [
        each.name for each in members if each.scope in scopes and code.type_declared(each) == own
    ]
    for name in names or {"first": ["second"], "second": ["first"]}.get(text_of(field), []):
        yield edit(VARIABLE, 3.5, node, put(field, name))


def _missing_factors(code: Code) -> Iterator[Edit]:
    for node in code.nodes("binary_expression"):
        for side in (
            (part(node, "left"), part(node, "right")) if operator_of(node) in COMPARISONS else ()
        ):
            if code.type_of(side) == Type("int") and side.type != "number_literal":
                yield edit(MISSING_TERM, 4, side, put(side, f"2 * {tight(side)}"))
        # `row * 3 + column`, where the factor is known from the rest of the sum
        if operator_of(node) == "+" and code.type_of(node) == Type("int"):
            numbers = (text_of(each) for each in walk(node) if each.type == "number_literal")
            left = part(node, "left")
            for factor in dict.fromkeys(each for each in numbers if each not in "012"):
                term = text_of(left) if operator_of(left) == "/" else tight(left)
                yield edit(MISSING_TERM, 2.8, node, put(left, f"{term} * {factor}"))


def _indices_and_items(code: Code) -> Iterator[Edit]:
    """`i` for `a[i]`, and the other way round."""
    subscripts = [*code.nodes("subscript_expression")]
    for node in subscripts:
        is_whole = code.type_of(node) == code.type_of(index_of(node)) == Type("int")
        if is_whole and not _is_written(node):
            yield edit(ITEM_FOR_INDEX, 4.4, node, in_place_of(node, text_of(index_of(node))))
    arrays: defaultdict[object, dict[str, None]] = defaultdict(dict)
    for node in subscripts:
        if code.type_of(node) == Type("int"):
            key = code.function_at(node), text_of(root_name(index_of(node)))
            arrays[key][text_of(part(node, "argument"))] = None
    idle = (each for each, reads in code.reads.items() if not reads)
    unread = dict.fromkeys(each.name for each in idle if code.type_declared(each) == Type("int", 1))
    for node, _ in _whole_values(code, sides=("left", "right")):
        if node.type in ("identifier", "subscript_expression") and code.type_of(node).is_scalar:
            for array in arrays[code.function_at(node), text_of(root_name(node))] | unread:
                seen = code.visible_at(node).get(array.partition("[")[0])
                if seen and code.type_declared(seen).rank:
                    yield edit(INDEX_FOR_ITEM, 3.8, node, put(node, f"{array}[{text_of(node)}]"))


def _items_for_arrays(code: Code) -> Iterator[Edit]:
    """`f(a[n])` and `f(*p)`, as the parameter was declared. C only warns of it."""
    for call in code.nodes("call_expression"):
        for function in code.calls.targets(call)[:1]:
            items = [
                given
                for given, parameter in zip(arguments_of(call), function.parameters, strict=False)
                if code.type_declared(parameter).rank > code.type_of(given).rank
                and code.type_of(root_name(given)) == code.type_declared(parameter)
            ]
            for first in items[:1]:
                arrays = (put(each, text_of(root_name(each))) for each in items)
                yield edit(ITEM_FOR_ARRAY, TELLING, first, *arrays)


def _folded_indices(code: Code) -> Iterator[Edit]:
    """`abs(row - column)` as the number of a diagonal."""
    for call in code.calls_of("abs"):
        for difference in (each for each in arguments_of(call) if operator_of(each) == "-"):
            used = {text_of(each) for each in walk(difference)}
            for size in [
                each for each in code.variables_like(Type("int"), call) if each not in used
            ][:6]:
                shifted = in_place_of(call, f"{text_of(difference)} + {size}")
                yield edit(FOLDED_INDEX, 2.6, call, shifted)


def _orders(code: Code) -> Iterator[Edit]:
    for call in code.nodes("call_expression"):
        arguments = arguments_of(call)[callee_of(call) in ("printf", "scanf") :]
        for one, other in itertools.combinations(arguments[:6], 2):
            if code.type_of(one) == code.type_of(other) != Type(""):
                cost = 2.3 if callee_of(call) == "scanf" and len(arguments) == 2 else 3.3
                yield edit(OPERAND_ORDER, cost, call, as_one(code, call, *swapped(one, other)))
    for node in code.nodes("subscript_expression"):
        if (row := part(node, "argument")).type == "subscript_expression":
            yield edit(OPERAND_ORDER, 3, node, *swapped(index_of(row), index_of(node)))


def _bounds_tests(code: Code) -> Iterator[Edit]:
    """`while (a[i] < x)` runs off the array unless `i` is tested first."""
    for holder in code.nodes("while_statement", "if_statement"):
        condition = condition_of(holder)
        for node in walk(condition) if condition else ():
            if node.type == "subscript_expression" and condition:
                index, rest = text_of(index_of(node)), text_of(condition)
                rest = f"({rest})" if operator_of(condition) == "||" else rest
                sizes = code.variables_like(Type("int"), holder)[:8]
                cost = 4.6 if holder.type == "while_statement" else 5.8
                for test in (">= 0", *(f"< {size}" for size in sizes if size != index)):
                    guarded = put(condition, f"{index} {test} && {rest}")
                    yield edit(UNCHECKED_INDEX, cost, node, guarded)


def _renamings(code: Code) -> Iterator[Edit]:
    """A line that was copied from its neighbour, with one variable left as it was throughout."""
    for holder in (*code.nodes("expression_statement"), *code.conditions()):
        names = [node for node in walk(holder) if node.type == "identifier"]
        for name in dict.fromkeys(map(text_of, names)):
            uses = [node for node in names if text_of(node) == name]
            if len(uses) > 1 and not enclosing(uses[-1], ("lambda_expression",)):
                for other in itertools.islice(_stand_ins(code, uses), 6):
                    yield edit(VARIABLE, 4.6, uses[0], *(put(use, other) for use in uses))


def edits(code: Code) -> Iterator[Edit]:
    yield from _off_by_one(code)
    for node in code.nodes("number_literal"):
        yield from _constants(code, node)
    for variable in filter(code.is_settable, code.variables):
        for node in walk(variable.value) if variable.value else ():
            if node.type == "number_literal":
                yield from (each for each in _constants(code, node) if each.idea is not FIXED_VALUE)
            elif node.type == "initializer_list":
                for pair in itertools.pairwise(children(node)):
                    yield edit(OPERAND_ORDER, 1.6, node, *swapped(*pair))
    for node in code.nodes("true", "false"):
        other = "false" if node.type == "true" else "true"
        yield edit(TRUTH_VALUE, 2.5, node, put(node, other), code=node.parent or node)
    for node in code.nodes("char_literal"):
        yield from _characters(node)
    for node in code.nodes("identifier"):
        yield from _variables(code, node)
    for node in code.nodes("field_expression"):
        yield from _members(code, node)
    for family in (
        _orders,
        _renamings,
        _bounds_tests,
        _indices_and_items,
        _items_for_arrays,
        _quoted_names,
        _folded_indices,
        _missing_factors,
    ):
        yield from family(code)
