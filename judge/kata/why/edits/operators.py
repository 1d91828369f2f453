"""Edits to an operator: another one, one fewer, or other brackets."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from kata.syntax.nodes import (
    COMPARISONS,
    bare,
    callee_of,
    infix_of,
    operator_of,
    part,
    statement_around,
    text_of,
    walk,
)
from kata.why.code import Code, Type
from kata.why.edit import TELLING, Edit, as_one, edit, put, tight
from kata.why.results import Idea

BOUNDARY = Idea("boundary", "`{code}` goes the wrong way when its two sides are equal.")
COMPARISON = Idea("comparison", "`{code}` is not the comparison that is needed here.")
CHAINED_COMPARISON = Idea(
    "chained_comparison",
    "`{code}` does not mean what it does in mathematics: the first comparison gives 0 or 1, and "
    "that is compared next.",
)
EXACT_REALS = Idea(
    "exact_reals",
    "`{code}` compares floating-point numbers exactly, and rounding makes them differ a little.",
)
EQUAL_QUOTIENTS = Idea(
    "equal_quotients",
    "`{code}` compares two quotients, but division rounds, and a divisor may be zero.",
)
COMPARES_ADDRESSES = Idea(
    "compares_addresses", "`{code}` compares where two strings are, and not what they hold."
)
LOGIC = Idea("logic", "In `{code}`, must all the parts hold, or is one enough?")
ARITHMETIC = Idea(
    "arithmetic", "An operator in `{code}` is not the right one. Work out a small case by hand."
)
OPERAND_ORDER = Idea("operand_order", "Two things in `{code}` are in each other's place.")
INTEGER_DIVISION = Idea(
    "integer_division", "`{code}` divides whole numbers, which throws the fraction away."
)
NOT_A_POWER = Idea("not_a_power", "In `{code}`, `^` is exclusive or, and not a power.")
SIGN = Idea("sign", "`{code}` can have the wrong sign here.")
ONE_SIGN = Idea("one_sign", "`{code}` misses two differences that are equal but for their sign.")
PRECEDENCE = Idea(
    "precedence", "`{code}` is not grouped as you meant. Which operator binds tighter?"
)
OFF_BY_ONE = Idea("off_by_one", "`{code}` is off by one.")
NEEDLESS_PART = Idea("needless_part", "`{code}` does not belong in this expression.")
NEGATION = Idea("negation", "The test `{code}` is the wrong way round.")
ASSIGNS_IN_CONDITION = Idea("assigns_in_condition", "`{code}` assigns; it does not compare.")
ACCUMULATION = Idea("accumulation", "Should `{code}` add to the old value, or replace it?")
DIRECTION = Idea("direction", "`{code}` steps the wrong way.")
UPDATE_ORDER = Idea(
    "update_order",
    "It matters here whether `{code}` gives the value from before the step or after it.",
)
COMPARES_IN_STATEMENT = Idea(
    "compares_in_statement", "`{code}` only compares, and changes nothing."
)
NOT_STORED = Idea("not_stored", "`{code}` works out a value, and stores it nowhere.")
WRONG_FUNCTION = Idea(
    "wrong_function",
    "`{name}` is not the function that is needed here. Look up exactly what it takes and gives.",
)

_SIDES = ("left", "right")
_BOUNDARIES = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_OPPOSITES = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "!=", "!=": "=="}
# The likeliest comes first.
_ARITHMETIC = {
    "+": ("-", "*"),
    "-": ("+",),
    "*": ("+", "/"),
    "/": ("%", "*"),
    "%": ("/",),
    "&": ("|", "^"),
    "|": ("&", "^"),
    "^": ("|", "&"),
    "<<": (">>",),
    ">>": ("<<",),
}
_ASSIGNMENTS = {"+=": ("-=", "*="), "-=": ("+=",), "*=": ("+=",), "/=": ("%=",), "%=": ("/=",)}
_LOOKALIKES = {
    "abs": "fabs",
    "min": "max",
    "max": "min",
    "floor": "ceil",
    "ceil": "floor",
    "lower_bound": "upper_bound",
    "upper_bound": "lower_bound",
    "next_permutation": "prev_permutation",
    "front": "back",
    "back": "front",
}


def _with_operator(idea: Idea, cost: float, node: Node, operator: str) -> Edit:
    return edit(idea, cost, node, put(part(node, "operator"), operator))


def _defeats_loop(test: Node, operator: str) -> bool:
    """`for (…; i > n; i++)` would only switch the loop off."""
    loop = test.parent
    step = text_of(loop and loop.child_by_field_name("update"))
    counts = re.search(rf"(\+\+|--)?\b{re.escape(text_of(part(test, 'left')))}\b(\+\+|--)?", step)
    direction = counts and (counts[1] or counts[2])
    return bool(direction) and operator[0] in ("=>" if direction == "++" else "=<")


def _comparisons(code: Code, node: Node) -> Iterator[Edit]:
    old, left, right = operator_of(node), part(node, "left"), part(node, "right")
    for new in COMPARISONS:
        if new == _BOUNDARIES.get(old):
            yield _with_operator(BOUNDARY, 1, node, new)
        elif new != old and not _defeats_loop(node, new):
            is_near = new == _OPPOSITES[old] or (old == "==" and "=" in new)
            yield _with_operator(COMPARISON, 2.5 if is_near else 3.5, node, new)
    if left.type == "binary_expression" and operator_of(left) in COMPARISONS:
        middle = text_of(part(left, "right"))
        yield edit(CHAINED_COMPARISON, 1, node, put(left, f"{text_of(left)} && {middle}"))
    if old == "==" and infix_of(gap := bare(right)) == "-" == infix_of(bare(left)):
        turned = f"{tight(part(gap, 'right'))} - {tight(part(gap, 'left'))}"
        both = f"{text_of(node)} || {text_of(left)} == {turned}"
        is_part = operator_of(node.parent or node) == "&&"
        yield edit(ONE_SIGN, 0.9, node, put(node, f"({both})" if is_part else both))
    is_real = Type("real") in (code.type_of(left), code.type_of(right))
    if old in ("==", "!=") and is_real and code.includes("math"):
        test = "<" if old == "==" else ">"
        near = f"fabs({text_of(left)} - {tight(right)}) {test} 1e-6"
        yield edit(EXACT_REALS, 3, node, put(node, near))
    if old in ("==", "!=") and infix_of(bare(left)) == "/" == infix_of(bare(right)):
        a, b, c, d = (tight(part(bare(side), end)) for side in (left, right) for end in _SIDES)
        yield edit(EQUAL_QUOTIENTS, 1.5, node, put(node, f"{a} * {d} {old} {c} * {b}"))
    if old in ("==", "!=") and code.is_c and code.type_of(left) == Type("char", 1):
        compared = f"strcmp({text_of(left)}, {text_of(right)}) {old} 0"
        yield edit(COMPARES_ADDRESSES, 1, node, put(node, compared))


def _are_alike(tests: list[Node]) -> bool:
    """One test, written out for each order of the same variables, is right or wrong as a whole."""
    return len({tuple(sorted(re.findall(r"\w+|[^\s()]", text_of(each)))) for each in tests}) == 1


def _logic(node: Node) -> Iterator[Edit]:
    old = operator_of(node)
    new = "||" if old == "&&" else "&&"
    yield _with_operator(LOGIC, 2.5, node, new)
    chain = [part(each, "operator") for each in walk(node) if operator_of(each) == old]
    if len(chain) > 1 and not (node.parent and operator_of(node.parent) == old):
        yield edit(LOGIC, 2.4, node, *(put(each, new) for each in chain))
    tests = [each for each in walk(node) if operator_of(each) in _BOUNDARIES]
    if len(tests) > 1:
        moved = (put(part(each, "operator"), _BOUNDARIES[operator_of(each)]) for each in tests)
        yield edit(BOUNDARY, 0.6 if _are_alike(tests) else 1.3, node, *moved)
    if len(tests) > 1 and _are_alike(tests):
        turned = (put(part(each, "operator"), _OPPOSITES[operator_of(each)]) for each in tests)
        yield edit(COMPARISON, 2.4, node, *turned)
    for side in (part(node, "left"), part(node, "right")):
        yield from _negations(side, 4)


def _arithmetic(code: Code, node: Node) -> Iterator[Edit]:
    old, left, right = operator_of(node), part(node, "left"), part(node, "right")
    is_whole = Type("real") not in (code.type_of(left), code.type_of(right))
    for rank, new in enumerate(_ARITHMETIC[old]):
        if is_whole or new != "%":
            yield _with_operator(ARITHMETIC, 3 + 1.5 * rank, node, new)
    if old in "-/%":
        yield edit(
            OPERAND_ORDER,
            3 if old == "-" else 4,
            node,
            put(node, f"{tight(right)} {old} {tight(left)}"),
        )
    if (
        old == "/"
        and is_whole
        and not re.search(r'^printf\s*\("[^"f]*"|\)\s*%', text_of(statement_around(node)))
    ):
        yield edit(INTEGER_DIVISION, 2, node, put(left, f"1.0 * {text_of(left)}"))
    if old == "^" and text_of(left) == "2":
        yield edit(NOT_A_POWER, 1.5, node, put(node, f"(1LL << {tight(right)})"))
    if old == "^" and code.includes("math"):
        yield edit(NOT_A_POWER, 2, node, put(node, f"pow({text_of(left)}, {text_of(right)})"))
    # C cannot take a function on trust while it declares a loop's counter.
    starts_loop = code.is_c and statement_around(node).type == "for_statement"
    if old in "-*" and code.includes("stdlib" if is_whole else "math") and not starts_loop:
        size = f"{'abs' if is_whole else 'fabs'}({text_of(node)})"
        yield edit(SIGN, 3.5 if old == "-" else 4.5, node, put(node, size))


def _brackets(node: Node) -> Iterator[Edit]:
    """`a + b * c` as `(a + b) * c`, and `a / b * c` as `a / (b * c)`."""
    operator, left, right = operator_of(node), part(node, "left"), part(node, "right")
    cost = 1.5 if operator in ("&", "|", "^") else 3.5
    if left.type == "binary_expression" and operator not in ("+", *COMPARISONS, operator_of(left)):
        first, second = text_of(part(left, "left")), text_of(part(left, "right"))
        regrouped = f"{first} {operator_of(left)} ({second} {operator} {text_of(right)})"
        yield edit(PRECEDENCE, cost, node, put(node, regrouped))
    if right.type == "binary_expression" and operator not in COMPARISONS:
        first, second = text_of(part(right, "left")), text_of(part(right, "right"))
        regrouped = f"({text_of(left)} {operator} {first}) {operator_of(right)} {second}"
        yield edit(PRECEDENCE, cost, node, put(node, regrouped))


def _dropped_operands(node: Node) -> Iterator[Edit]:
    left, right = part(node, "left"), part(node, "right")
    for kept, dropped in ((left, right), (right, left)):
        if text_of(dropped) == "1" and operator_of(node) in "+-":
            yield edit(OFF_BY_ONE, 1.8, node, put(node, text_of(kept)))
        else:
            yield edit(NEEDLESS_PART, 3.4, dropped, put(node, text_of(kept)))


def _negations(condition: Node, cost: float) -> Iterator[Edit]:
    if operator_of(bare(condition)) not in ("!", "==", "!="):
        yield edit(NEGATION, cost, condition, put(condition, f"!{tight(condition)}"))


def _assignments(code: Code, node: Node) -> Iterator[Edit]:
    old, holder = operator_of(node), node.parent
    if holder and holder.type != "expression_statement" and old == "=":
        is_tested = any(node in walk(condition) for condition in code.conditions())
        if is_tested:
            yield _with_operator(ASSIGNS_IN_CONDITION, TELLING, node, "==")
    elif code.type_of(part(node, "left")).is_number:
        yield _with_operator(ACCUMULATION, 3.2, node, "+=" if old == "=" else "=")
    for new in () if code.type_of(part(node, "left")).rank else _ASSIGNMENTS.get(old, ()):
        yield _with_operator(ARITHMETIC, 3.2, node, new)
    left, right = part(node, "left"), part(node, "right")
    if old == "=" and right.type in ("identifier", "subscript_expression"):
        turned = as_one(code, node, put(left, text_of(right)), put(right, text_of(left)))
        yield edit(OPERAND_ORDER, 4, node, turned)


def _updates(node: Node) -> Iterator[Edit]:
    old, target = operator_of(node), text_of(part(node, "argument"))
    test = node.parent and node.parent.child_by_field_name("condition")
    runs_away = test and operator_of(test) in _BOUNDARIES and _defeats_loop(test, operator_of(test))
    yield _with_operator(DIRECTION, 1 if runs_away else 3, node, "--" if old == "++" else "++")
    if node.parent and node.parent.type not in ("expression_statement", "for_statement"):
        other = target + old if text_of(node).startswith(old) else old + target
        yield edit(UPDATE_ORDER, 2.5, node, put(node, other))


def _is_discarded(node: Node) -> bool:
    holder = node.parent or node
    is_in_head = node in map(holder.child_by_field_name, ("initializer", "update"))
    return is_in_head or holder.type == "expression_statement"


def edits(code: Code) -> Iterator[Edit]:
    for node in code.nodes("binary_expression"):
        operator = operator_of(node)
        if operator in COMPARISONS:
            yield from _comparisons(code, node)
            if operator == "==" and _is_discarded(node):
                yield _with_operator(COMPARES_IN_STATEMENT, TELLING, node, "=")
        elif operator in ("&&", "||"):
            yield from (*_logic(node), *_dropped_operands(node))
        elif operator in _ARITHMETIC and code.type_of(node).is_number:
            yield from (*_arithmetic(code, node), *_dropped_operands(node))
            if _is_discarded(node) and part(node, "left").type != "binary_expression":
                yield _with_operator(NOT_STORED, TELLING, node, f"{operator}=")
        elif operator in ("+", "-") and text_of(part(node, "right")) == "1":  # on a pointer
            yield _with_operator(ARITHMETIC, 3, node, _ARITHMETIC[operator][0])
        else:
            continue
        yield from _brackets(node)
    for condition in code.conditions():
        yield from _negations(condition, 3.8)
    for node in code.nodes("unary_expression"):
        idea = NEGATION if operator_of(node) == "!" else SIGN
        yield edit(idea, 3, node, put(node, text_of(part(node, "argument"))))
    for node in code.nodes("assignment_expression"):
        yield from _assignments(code, node)
    for node in code.nodes("update_expression"):
        yield from _updates(node)
    for call in code.calls_of(*_LOOKALIKES):
        # C would take any name on trust, and then fail to link.
        usable = ("abs", "floor", "ceil") if code.is_c else _LOOKALIKES.keys() - {"abs"}
        if callee_of(call) not in usable:
            continue
        old, function = callee_of(call), part(call, "function")
        new = put(function, text_of(function).removesuffix(old) + _LOOKALIKES[old])
        yield edit(WRONG_FUNCTION, 2 if old == "abs" else 3, call, new, name=old)
