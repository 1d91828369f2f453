"""Edits to the flow: a statement dropped, moved or added, and the reach of an `if` or a loop."""

import itertools
import re
from collections.abc import Iterator

from tree_sitter import Node

from kata.syntax.edits import Splice
from kata.syntax.nodes import (
    FUNCTIONS,
    JUMPS,
    LOOPS,
    bare,
    children,
    condition_of,
    enclosing,
    part,
    squeezed,
    statements_of,
    text_of,
    walk,
)
from kata.text.findings import Fault
from kata.text.safe import decode
from kata.why.code import Code, Type
from kata.why.edit import (
    TELLING,
    Edit,
    after,
    at_end,
    at_start,
    before,
    edit,
    put,
    removed,
    swapped,
)
from kata.why.results import Idea

NEEDLESS_STATEMENT = Idea(
    "needless_statement", "`{code}` changes something that should be left alone here."
)
EARLY_JUMP = Idea("early_jump", "`{code}` leaves while there is still work to do.")
NEEDLESS_BLOCK = Idea("needless_block", "The statement that starts here does harm. What is it for?")
NEEDLESS_TEST = Idea("needless_test", "The test `{code}` shuts out cases that should go through.")
WRONG_JUMP = Idea(
    "wrong_jump",
    "`{keyword}` does not skip the right amount. Should this end the round, the loop or the whole "
    "call?",
)
MISSING_JUMP = Idea(
    "missing_jump", "After this line the program carries on, though this case is settled."
)
SKIPPED_END = Idea(
    "skipped_end", "This `continue` also skips line {last_line}, which every round needs."
)
RESULT_DROPPED = Idea(
    "result_dropped", "`{code}` gives back a result, and nothing is done with it."
)
FALLS_OFF_END = Idea("falls_off_end", "`{function}` can reach its end without returning a value.")
STRAY_SEMICOLON = Idea(
    "stray_semicolon",
    "This `;` is the whole body of the `if` or loop, so what follows is not part of it.",
)
BELONGS_INSIDE = Idea(
    "belongs_inside",
    "This is outside the `if` or loop on line {head_line}, but it is part of that work.",
)
MISSING_BRACES = Idea(
    "missing_braces",
    "Without braces, line {head_line} governs only one statement, and this one is left outside.",
)
BELONGS_OUTSIDE = Idea(
    "belongs_outside",
    "This is inside the `if` or loop on line {head_line}, so it runs at the wrong times.",
)
BASE_CASE_ORDER = Idea(
    "base_case_order",
    "This test and the one on line {second_line} can both hold, and the wrong one is asked first.",
)
STATEMENT_ORDER = Idea(
    "statement_order", "This statement and the one on line {second_line} run in the wrong order."
)
MISSING_ELSE = Idea(
    "missing_else", "This runs even when the `if` on line {if_line} has dealt with the case."
)
NEEDLESS_ELSE = Idea(
    "needless_else",
    "This is skipped when the `if` on line {if_line} holds, but it is needed then too.",
)
ONCE_OR_REPEATED = Idea(
    "once_or_repeated", "Should this `{keyword}` act once, or for as long as its test holds?"
)
BRANCH_ORDER = Idea(
    "branch_order", "This branch catches cases that belong to the one on line {second_line}."
)
FIRST_ROUND = Idea(
    "first_round", "This loop can end before its first round, and that round is needed."
)
MISSING_STEP = Idea("missing_step", "`{name}` stays as it is here, when it should move on.")
LOOP_DIRECTION = Idea(
    "loop_direction", "The order of this loop's rounds matters, and `{name}` runs the wrong way."
)
ONE_WAY_EDGE = Idea("one_way_edge", "`{code}` joins the two in one direction, and both are needed.")
LATE_GUARD = Idea(
    "late_guard", "This test comes too late: line {first_line} has run already when it leaves."
)

_SIMPLE = ("expression_statement", *JUMPS)


def _bodies(statement: Node) -> list[Node]:
    """What an `if` or a loop governs, in order."""
    if statement.type in LOOPS:
        return [part(statement, "body")]
    if statement.type != "if_statement":
        return []
    otherwise = statement.child_by_field_name("alternative")
    rest = children(otherwise) if otherwise else []
    is_chained = rest and rest[0].type == "if_statement"
    return [part(statement, "consequence"), *(_bodies(rest[0]) if is_chained else rest)]


def _lacks_else(statement: Node) -> bool:
    last = _bodies(statement)[-1].parent if statement.type == "if_statement" else None
    return last is not None and last.type == "if_statement"


def _neighbours(code: Code) -> Iterator[tuple[Node, Node]]:
    for block in code.nodes("compound_statement"):
        yield from itertools.pairwise(children(block))


def _jumps_at(code: Code, place: Node) -> list[str]:
    around = enclosing(place, (*LOOPS, *FUNCTIONS))
    jumps = ["break;", "continue;"] if around and around.type in LOOPS else []
    function = code.function_at(place)
    result = function.result_type if function else ""
    if result in ("void", ""):
        return [*jumps, "return;"]
    if code.type_named(result) == Type("bool"):
        return [*jumps, "return false;", "return true;"]
    if function and function.name == "main":
        return [*jumps, "return 0;"]
    return [*jumps, "return 0;", "return 1;"] if code.type_named(result).is_number else jumps


def _dropped(code: Code) -> Iterator[Edit]:
    for node in code.nodes("expression_statement"):
        if node.named_child_count and node not in code.prints:
            yield edit(NEEDLESS_STATEMENT, 4.6 if _prepares(node) else 3.4, node, removed(node))
    for node in code.nodes(*JUMPS):
        yield edit(EARLY_JUMP, 3.4, node, removed(node))
    for node in code.nodes("if_statement", *LOOPS):
        yield edit(NEEDLESS_BLOCK, 4.4, node, removed(node))
    for node in code.nodes("if_statement"):
        kept = put(node, text_of(part(node, "consequence")))
        yield edit(NEEDLESS_TEST, 4.8, node, kept, code=bare(part(node, "condition")))


def _jumps(code: Code) -> Iterator[Edit]:
    for node in code.nodes(*JUMPS):
        for jump in _jumps_at(code, node):
            if not (jump.startswith("return") and node.type == "return_statement"):
                yield edit(WRONG_JUMP, 2.6, node, put(node, jump), keyword=node.children[0])
    for node in code.nodes("if_statement"):
        for body in _bodies(node):
            last = statements_of(body)[-1:]
            for jump in _jumps_at(code, node) if last and last[0].type not in JUMPS else ():
                has_answered = last[0] in code.prints and jump.startswith("return")
                yield edit(
                    MISSING_JUMP, 2.2 if has_answered else 3.1, last[0], at_end(code, body, jump)
                )
    for node in code.nodes("case_statement"):
        if (last_one := children(node)[-1]).type == "expression_statement":
            yield edit(MISSING_JUMP, 2, last_one, after(code, last_one, "break;"))


def _skipped_ends(code: Code) -> Iterator[Edit]:
    for jump in code.nodes("continue_statement"):
        loop = enclosing(jump, LOOPS)
        for last in statements_of(part(loop, "body"))[-1:] if loop else ():
            if last.type == "expression_statement" and code.can_move(last, jump):
                added = before(code, jump, text_of(last))
                yield edit(SKIPPED_END, 2, jump, added, last_line=last)


def _results(code: Code) -> Iterator[Edit]:
    """A function's value that is thrown away."""
    for statement in code.nodes("expression_statement"):
        for call in children(statement):
            if call.type == "call_expression" and code.calls.targets(call):
                if not code.type_of(call).is_scalar:
                    continue
                text = text_of(call)
                truth = "1" if code.is_c else "true"
                uses = [f"return {text};", f"if ({text}) return {truth};"]
                uses += [
                    f"{name} {operator} {text};"
                    for name in code.variables_like(code.type_of(call), call, to_write=True)[:5]
                    for operator in ("+=", "=")
                ]
                for rank, use in enumerate(uses):
                    yield edit(RESULT_DROPPED, 1 + min(rank, 2), call, put(statement, use))


def last_returns(code: Code, fault: Fault | None = None) -> Iterator[Edit]:
    """For each function that may lack one, or for the one that a sanitizer names."""
    for function in code.functions:
        if fault and not function.line <= fault.line <= function.node.end_point[0] + 1:
            continue
        last = children(function.body)[-1:]
        result = code.type_named(function.result_type)
        if last and last[0].type != "return_statement" and result.is_scalar:
            names = [f"return {name};" for name in code.variables_like(result, last[0])]
            for jump in _jumps_at(code, last[0]) + names if function.name != "main" else ():
                added, end = after(code, last[0], jump), function.body.children[-1]
                yield edit(FALLS_OFF_END, 2, end, added, function=function.name)


def _reach(code: Code) -> Iterator[Edit]:
    """Statements that were meant to belong to the `if` or the loop before them."""
    for block in code.nodes("compound_statement"):
        inside = children(block)
        for position, head in enumerate(inside[:-1]):
            body, following = _bodies(head)[-1:], inside[position + 1 : position + 4]
            if not body or head.type == "do_statement":
                continue
            if text_of(body[0]) == ";":
                start, end = body[0].start_byte, following[0].end_byte
                rest = decode(code.text[body[0].end_byte : end])
                yield edit(STRAY_SEMICOLON, TELLING, body[0], Splice(start, end, rest))
                continue
            has_braces = body[0].type == "compound_statement"
            for count in range(1, len(following) + 1):
                taken = following[:count]
                if taken[-1].type == "declaration":
                    break
                moved = (at_end(code, body[0], *map(text_of, taken)), *map(removed, taken))
                if has_braces:
                    yield edit(BELONGS_INSIDE, 3 + count, taken[0], *moved, head_line=head)
                else:
                    # Indentation tells what its author had in mind.
                    is_indented = taken[-1].start_point[1] > head.start_point[1]
                    cost = 1.5 if is_indented else 3 + count / 2
                    yield edit(MISSING_BRACES, cost, taken[0], *moved, head_line=head)


def _without(code: Code, outer: Node, inner: Node) -> str:
    ahead = code.text[outer.start_byte : inner.start_byte]
    follows_comment = inner.prev_sibling is not None and inner.prev_sibling.type == "comment"
    rest = code.text[inner.end_byte : outer.end_byte]
    return decode((ahead if follows_comment else ahead.rstrip()) + rest)


def _moves(code: Code) -> Iterator[Edit]:
    for head in code.nodes("if_statement", *LOOPS):
        for body in _bodies(head):
            inside = statements_of(body)
            for node in (inside[0], inside[-1]) if len(inside) > 1 else ():
                if node.type in JUMPS[1:] or not code.can_move(node, head):
                    continue
                place = before if node == inside[0] else after
                moved = place(code, head, text_of(node))
                text = moved.text.replace(text_of(head), _without(code, head, node))
                yield edit(BELONGS_OUTSIDE, 3.6, node, put(head, text), head_line=head)
    for one, other in _neighbours(code):
        if "declaration" not in (one.type, other.type):
            yield edit(STATEMENT_ORDER, 4, one, *swapped(one, other), second_line=other)
        if one.type in _SIMPLE and other.type in LOOPS:
            moved = at_start(code, part(other, "body"), text_of(one))
            yield edit(BELONGS_INSIDE, 3.4, one, removed(one), moved, head_line=other)


def _is_guard(statement: Node) -> bool:
    ends = [statements_of(body)[-1:] for body in _bodies(statement)]
    return _lacks_else(statement) and all(last and last[0].type in JUMPS for last in ends)


def _prepares(statement: Node) -> bool:
    return bool(re.search(r"\b(cin|scanf|read)\b", text_of(statement)))


def _guards(code: Code) -> Iterator[Edit]:
    """A test that leaves too early keeps a later one from its turn. One may also come too late."""
    for block in code.nodes("compound_statement"):
        inside = children(block)
        for (at, one), (to, other) in itertools.combinations(enumerate(inside), 2):
            if to - at > 3:
                continue
            up = removed(other), before(code, one, text_of(other))
            if _is_guard(one) and other.type == "if_statement":
                cost = (0.6 if code.is_recursive(one) else 2.4) + (to - at - 1) / 2
                if code.can_move(other, one):
                    yield edit(BASE_CASE_ORDER, cost, one, *up, second_line=other)
                down = removed(one), after(code, other, text_of(one))
                yield edit(BASE_CASE_ORDER, cost + 0.1, one, *down, second_line=other)
            elif (
                _is_guard(other)
                and code.can_move(other, one)
                and not any(map(_prepares, inside[at:to]))
            ):
                yield edit(LATE_GUARD, 1.6 + (to - at) / 2, other, *up, first_line=one)


def _branches(code: Code) -> Iterator[Edit]:
    for one, other in _neighbours(code):
        if _lacks_else(one) and other.type != "declaration":
            between = decode(code.text[one.start_byte : other.start_byte])
            joined = Splice(one.start_byte, other.end_byte, f"{between}else {text_of(other)}")
            yield edit(MISSING_ELSE, 2.4, other, joined, if_line=one)
    for node in code.nodes("if_statement"):
        if otherwise := node.child_by_field_name("alternative"):
            keyword, rest = otherwise.children[0], children(otherwise)[0]
            opened = Splice(keyword.start_byte, rest.start_byte, "")
            yield edit(NEEDLESS_ELSE, 3.8, otherwise, opened, if_line=node)
        else:
            yield edit(ONCE_OR_REPEATED, 4, node, put(node.children[0], "while"), keyword="if")
        arm = node
        while (link := arm.child_by_field_name("alternative")) and _bodies(children(link)[0]):
            arm = children(link)[0]
            if arm.type == "if_statement":
                fields = ("condition", "consequence")
                pairs = (swapped(part(node, field), part(arm, field)) for field in fields)
                idea = BASE_CASE_ORDER if code.is_recursive(node) else BRANCH_ORDER
                yield edit(idea, 3.4, node, *itertools.chain(*pairs), second_line=arm)
    for node in code.nodes("while_statement"):
        yield edit(ONCE_OR_REPEATED, 4.5, node, put(node.children[0], "if"), keyword="while")
        test, body = text_of(part(node, "condition")), part(node, "body")
        yield edit(FIRST_ROUND, 3.4, node, put(node, f"do {text_of(body)} while {test};"))


def _steps(code: Code) -> Iterator[Edit]:
    """A counter that never moves."""
    for head in code.nodes("if_statement", *LOOPS):
        loop = head if head.type in LOOPS else enclosing(head, LOOPS)
        used = {text_of(node) for node in walk(loop or head) if node.type == "identifier"}
        tested = text_of(condition_of(head)) if head.type == "while_statement" else ""
        for name in code.variables_like(Type("int"), head, to_write=True):
            for body, step in itertools.product(_bodies(head), ("++", "--")):
                if name in used:
                    cost = 3.6 if name in re.findall(r"\w+", tested) else 5.6
                    added = at_end(code, body, f"{name}{step};")
                    yield edit(MISSING_STEP, cost, head, added, name=name)


def _one_way_edges(code: Code) -> Iterator[Edit]:
    for node in code.nodes("expression_statement"):
        edge = re.fullmatch(
            r"\w+\[(\w+)\](?:\[(\w+)\]=[^=]+|\.push_back\((\w+)\);)", squeezed(node)
        )
        if edge and node.parent and _prepares(node.parent):
            one, other = edge[1], edge[2] or edge[3]
            ends = {one: other, other: one}
            pieces = re.split(r"(\w+)", text_of(node))
            back = "".join(ends.get(piece, piece) for piece in pieces)
            yield edit(ONE_WAY_EDGE, 1.8, node, after(code, node, back))


def _reversals(code: Code) -> Iterator[Edit]:
    """A loop that shifts an array, or fills a table from itself, must run the right way."""
    upwards = r"(.*?(\w+))\s*=([^;,]+);\s*\2\s*(<=?)([^;&|]+);\s*(?:\2\+\+|\+\+\2)\s*"
    downwards = r"(.*?(\w+))\s*=([^;,]+);\s*\2\s*(>=?)([^;&|]+);\s*(?:\2--|--\2)\s*"
    for loop in code.nodes("for_statement"):
        start, end = loop.children[1].end_byte, loop.children[-2].start_byte
        header = decode(code.text[start:end])
        for pattern, short, test, step in (
            (upwards, " - 1", ">=", "--"),
            (downwards, " + 1", "<=", "++"),
        ):
            if found := re.fullmatch(pattern, header):
                declared, name, first, old_test, bound = map(str.strip, found.groups())
                last = bound if "=" in old_test else bound + short
                turned = f"{declared} = {last}; {name} {test} {first}; {name}{step}"
                yield edit(LOOP_DIRECTION, 3.8, loop, Splice(start, end, turned), name=name)


def edits(code: Code) -> Iterator[Edit]:
    for family in (
        _dropped,
        _jumps,
        _skipped_ends,
        _results,
        last_returns,
        _reach,
        _moves,
        _guards,
        _branches,
        _steps,
        _one_way_edges,
        _reversals,
    ):
        yield from family(code)
