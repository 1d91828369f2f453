"""Edits to a search that counts one solution several times, or some not at all."""

import itertools
import re
from collections.abc import Iterator

from tree_sitter import Node

from kata.syntax.edits import Splice
from kata.syntax.nodes import (
    LOOPS,
    arguments_of,
    children,
    contains,
    enclosing,
    part,
    squeezed,
    statement_around,
    statements_of,
    text_of,
    walk,
)
from kata.why.code import Code
from kata.why.edit import TELLING, Edit, after, at_start, edit, put, removed
from kata.why.results import Idea

COUNTED_EARLY = Idea(
    "counted_early",
    "This runs in calls that have not made all their choices yet, so one selection is met again "
    "and again. The search is complete only at the test on line {base_line}.",
)
COUNTS_ORDERS = Idea(
    "counts_orders",
    "Every call starts this loop from the first item again, so the same items are chosen in every "
    "order. Which items should a deeper call still consider?",
)
RESTARTS_EARLY = Idea(
    "restarts_early",
    "`{code}` goes on from where this call's loop began, and not from the item that it has just "
    "chosen.",
)
FIRST_LEFT_OUT = Idea(
    "first_left_out", "`{code}` starts with `{item}` chosen, but does not take its value in."
)
NESTED_ORDERS = Idea(
    "nested_orders",
    "The loops inside this one start from the first item, so the same items are met in every "
    "order.",
)
NEVER_SKIPS = Idea(
    "never_skips",
    "Every call must take something in the loop on line {loop_line}. Is taking nothing a choice "
    "too?",
)


def _never_skipped(code: Code) -> Iterator[Edit]:
    """A search with one parameter for where it is, and one for how much it has taken."""
    for call in code.recursive_calls:
        loop, function = enclosing(call, LOOPS), code.function_at(call)
        if loop and function and loop.parent == function.body:
            names, given = [each.name for each in function.parameters], arguments_of(call)
            for at, (name, argument) in enumerate(zip(names, given, strict=False)):
                if squeezed(argument) == f"{name}+1" and len(names) > 1:
                    kept = ", ".join([*names[:at], text_of(argument), *names[at + 1 :]])
                    skip = text_of(statement_around(call)).replace(
                        text_of(call), f"{function.name}({kept})"
                    )
                    end = part(loop, "body").children[-1]
                    yield edit(NEVER_SKIPS, 2, end, after(code, loop, skip), loop_line=loop)


def _counted_early(code: Code) -> Iterator[Edit]:
    """A take-or-skip search that counts at every node of its tree, and not at the leaves."""
    for test in code.base_cases:
        base = statement_around(test)
        body = part(base, "consequence")
        if base.parent and [each.type for each in statements_of(body)] == ["return_statement"]:
            for other in children(base.parent):
                recurs = any(contains(other, call) for call in code.recursive_calls)
                if other != base and other.type == "if_statement" and not recurs:
                    moved = at_start(code, body, text_of(other)), removed(other)
                    yield edit(COUNTED_EARLY, TELLING, other, *moved, base_line=base)


def _appended(items: Node, text: str) -> Splice:
    """To a list in brackets."""
    end = items.end_byte - 1
    return Splice(end, end, f", {text}" if children(items) else text)


def _in_every_order(code: Code) -> Iterator[Edit]:
    """The loop gets its start from a new parameter."""
    words = set(re.findall(r"\w+", code.source))
    new = next((each for each in ("start", "from", "first_item") if each not in words), None)
    for function in code.calls.recursive if new else ():
        calls = [
            each for each in code.nodes("call_expression") if function in code.calls.targets(each)
        ]
        inner = [each for each in calls if contains(function.body, each)]
        loops = {enclosing(each, ("for_statement",)) for each in inner}
        loop = loops.pop() if len(loops) == 1 else None
        start = loop and loop.child_by_field_name("initializer")
        counted = re.search(r"(\w+)\s*=\s*([01]);?$", text_of(start))
        if loop and start and counted and function.signature and not function.is_lambda:
            first = [each for each in walk(start) if each.type == "number_literal"][-1]
            given = (
                _appended(
                    part(each, "arguments"), f"{counted[1]} + 1" if each in inner else counted[2]
                )
                for each in calls
            )
            parameter = _appended(function.signature, f"int {new}")
            yield edit(COUNTS_ORDERS, 1.5, loop, parameter, put(first, str(new)), *given)


def _restarted_early(code: Code) -> Iterator[Edit]:
    """`for (i = start; …) search(start + 1)`."""
    for call in code.recursive_calls:
        loop, function = enclosing(call, ("for_statement",)), code.function_at(call)
        start = text_of(loop and loop.child_by_field_name("initializer"))
        if function and (found := re.search(r"(\w+)\s*=\s*(\w+)", start)):
            counter, first = found.groups()
            for parameter, argument in zip(function.parameters, arguments_of(call), strict=False):
                if parameter.name == first and squeezed(argument) in (first, f"{first}+1"):
                    new = text_of(argument).replace(first, counter, 1)
                    yield edit(RESTARTS_EARLY, TELLING, argument, put(argument, new))


def _nested_orders(code: Code) -> Iterator[Edit]:
    """Loops within each other that all run over the same items."""
    heads = {
        loop: found
        for loop in code.nodes("for_statement")
        if (found := re.match(rb"for\s*\([\w ]*?(\w+)\s*=\s*([01])\s*;", loop.text or b""))
    }
    for top, step in itertools.product(heads, (" + 1", "")):
        starts = []
        for loop, head in heads.items():
            if (outer := enclosing(loop, LOOPS)) in heads and contains(top, outer):
                at = loop.start_byte + head.start(2)
                starts.append(Splice(at, at + 1, heads[outer][1].decode() + step))
        if len(starts) > 1:
            yield edit(NESTED_ORDERS, 2, top, *starts)


def _first_left_out(code: Code) -> Iterator[Edit]:
    """`search(first, 0)`, where the recursion is `search(i, sum + a[i])`."""
    for start, call in itertools.product(code.search_starts, code.recursive_calls):
        pairs = [*zip(arguments_of(call), arguments_of(start), strict=False)]
        given = {squeezed(inner): text_of(outer) for inner, outer in pairs}
        for inner, outer in pairs if code.calls.targets(start) == code.calls.targets(call) else ():
            item = re.search(r"(\w+)\[(\w+)\]", squeezed(inner))
            if item and item[2] in given and text_of(outer) == "0":
                first = f"{item[1]}[{given[item[2]]}]"
                yield edit(FIRST_LEFT_OUT, 1.5, start, put(outer, first), item=first)


def edits(code: Code) -> Iterator[Edit]:
    yield from _nested_orders(code)
    yield from _first_left_out(code)
    yield from _restarted_early(code)
    yield from _counted_early(code)
    yield from _in_every_order(code)
    yield from _never_skipped(code)
