"""Edits to where a range lies: counting from 0 or from 1, and what is sorted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from kata.syntax.edits import Splice
from kata.syntax.nodes import (
    arguments_of,
    bare,
    condition_of,
    contains,
    index_of,
    operator_of,
    part,
    root_name,
    squeezed,
    text_of,
    walk,
)
from kata.why.code import Code, Type
from kata.why.edit import Edit, after, as_one, edit, put
from kata.why.results import Idea

MIXED_BASES = Idea(
    "mixed_bases",
    "Counting from 0 and counting from 1 are mixed up at `{code}`. Which index does the first "
    "item have?",
)
SORTED_RANGE = Idea(
    "wrong_range",
    "`{code}` does not cover just the items. A range runs from its first item to one past its "
    "last.",
)
UNSORTED = Idea(
    "unsorted",
    "The code that follows needs `{name}` in order, and it is still in the order of the input.",
)

_ON_RANGES = (
    "sort", "stable_sort", "reverse", "unique", "fill", "next_permutation", "prev_permutation",
    "lower_bound", "upper_bound", "max_element", "min_element", "accumulate",
)  # fmt: skip


class _Count(NamedTuple):
    """`for (i = 0; i < n; …)` or `for (i = 1; i <= n; …)`."""

    loop: Node
    name: str
    first: Node
    test: Node


def _counts(code: Code) -> Iterator[_Count]:
    for loop in code.nodes("for_statement"):
        start, test = loop.child_by_field_name("initializer"), condition_of(loop)
        if start and test and operator_of(test) in ("<", "<="):
            name = text_of(part(test, "left"))
            for node in walk(start):
                if (
                    re.fullmatch(rf"{re.escape(name)}=[01]", squeezed(node))
                    and node.child_count == 3
                ):
                    yield _Count(loop, name, node.children[-1], test)


def _moved_test(test: Node) -> Splice:
    operator = operator_of(test)
    return put(part(test, "operator"), operator[0] if "=" in operator else f"{operator}=")


def _moved_loops(code: Code) -> Iterator[Edit]:
    """Both ends of a loop at once, and of all the loops with that range."""
    alike: defaultdict[object, list[tuple[_Count, list[Splice]]]] = defaultdict(list)
    for count in _counts(code):
        first = text_of(count.first)
        if (first, operator_of(count.test)) in (("0", "<"), ("1", "<=")):
            ends = [put(count.first, str(1 - int(first))), _moved_test(count.test)]
            alike[first, text_of(part(count.test, "right"))].append((count, ends))
    for group in alike.values():
        for count, ends in group:
            yield edit(MIXED_BASES, 2.2, count.test, as_one(code, count.loop, *ends))
        outer = [
            each.loop
            for each, _ in group
            if not any(
                other.loop != each.loop and contains(other.loop, each.loop) for other, _ in group
            )
        ]
        every = [splice for _, ends in group for splice in ends]
        yield edit(
            MIXED_BASES, 2.6, group[0][0].test, *(as_one(code, loop, *every) for loop in outer)
        )


def _plus(node: Node, step: int) -> Splice:
    text = text_of(node)
    if text.isdecimal():
        return put(node, str(int(text) + step))
    undone = re.fullmatch(rf"(.*?)\s*\{'-' if step > 0 else '+'}\s*1", text)
    return put(node, undone[1] if undone else f"{text} {'+' if step > 0 else '-'} 1")


def _moved_indices(code: Code) -> Iterator[Edit]:
    """Every index of one array, or of one kind, in a function."""
    groups: defaultdict[object, list[Node]] = defaultdict(list)
    for node in code.nodes("subscript_expression"):
        if code.type_of(index_of(node)) == Type("int") and "[" not in text_of(index_of(node)):
            function, array = code.function_at(node), text_of(root_name(node))
            groups[function, array].append(node)
            groups[function, array, squeezed(index_of(node))].append(node)
    for group in groups.values():
        for step in (-1, 1) if len(group) > 1 else ():
            yield edit(MIXED_BASES, 3.4, group[0], *(_plus(index_of(each), step) for each in group))


def _moved_bounds(code: Code) -> Iterator[Edit]:
    """`x >= 0 && x < n` for `x >= 1 && x <= n`, with every such test of one condition."""
    returned = (value for node in code.nodes("return_statement") for value in node.named_children)
    for whole in (*code.conditions(), *map(bare, returned)):
        tests = [each for each in walk(whole) if operator_of(each) in ("<", "<=", ">", ">=")]
        lows = [each for each in tests if text_of(part(each, "right")) in ("0", "1")]
        names = {text_of(part(each, "left")) for each in lows}
        highs = [
            each for each in tests if each not in lows and text_of(part(each, "left")) in names
        ]
        if highs:
            ends = [_moved_test(each) for each in highs]
            for low in lows:
                limit = part(low, "right")
                is_strict = operator_of(low) in (">", "<=")  # as in `x > 0`, which counts from 1
                ends.append(
                    _moved_test(low) if is_strict else put(limit, str(1 - int(text_of(limit))))
                )
            yield edit(MIXED_BASES, 1.7, whole, *ends)


def _moved_inputs(code: Code) -> Iterator[Edit]:
    """Positions that are read counting from 1, and are used counting from 0."""
    for statement in code.nodes("expression_statement"):
        if re.match(r"(std::)?(cin|scanf)\b", text_of(statement)):
            read = re.findall(r"(?:>>|&)\s*(\w+)\s*(?=>>|[,;)])", text_of(statement))
            for names in dict.fromkeys(tuple(read[-count:]) for count in (1, 2, 4) if read):
                lowered = ", ".join(f"{name}--" for name in names) + ";"
                yield edit(MIXED_BASES, 3.4, statement, after(code, statement, lowered))


def _moved_outputs(code: Code) -> Iterator[Edit]:
    """Positions that are kept counting from 0, and must be printed counting from 1."""
    for statement in code.prints:
        items = [each for each in code.printed_integers if contains(statement, each)]
        for step in (1, -1) if len(items) > 1 else ():
            yield edit(MIXED_BASES, 2.2, statement, *(_plus(each, step) for each in items))


def _library_ranges(code: Code) -> Iterator[Edit]:
    for call in code.calls_of(*_ON_RANGES):
        if len(arguments := arguments_of(call)) > 1:
            for steps in ((1, 1), (-1, -1), (0, 1), (0, -1), (1, 0), (-1, 0)):
                ends = (
                    _plus(end, step) for end, step in zip(arguments, steps, strict=False) if step
                )
                yield edit(SORTED_RANGE, 1.1 if sum(steps) > 0 else 1.3, call, *ends)


def _missing_sorts(code: Code) -> Iterator[Edit]:
    if code.is_c or not re.search("<algorithm>|<bits/", code.source):
        return
    sort = "sort" if "using namespace std" in code.source else "std::sort"
    for count in _counts(code):
        body = text_of(part(count.loop, "body"))
        item = rf"(\w+)\[{re.escape(count.name)}\]"
        # By cin or scanf, or by a reader of the program's own.
        read = re.search(rf"(?:>>|&)\s*{item}|{item}\s*=\s*\w+\(\)|^[{{\s]*\w+\({item}\);", body)
        name = read and read[read.lastindex or 0]
        is_record = f"{name}[{count.name}]." in body and not re.search("operator|pair", code.source)
        if name and not is_record:  # which has no order of its own
            is_vector = re.search(rf"\bvector\b[^;(]*\b{name}\b", code.source)
            start, end = (
                f"{name}.begin()" if is_vector else name,
                text_of(part(count.test, "right")),
            )
            first, past = (
                " + 1" * int(text_of(count.first)),
                " + 1" * (operator_of(count.test) == "<="),
            )
            added = after(code, count.loop, f"{sort}({start}{first}, {start} + {end}{past});")
            yield edit(UNSORTED, 1.4, count.loop, added, name=name)
    for statement in code.nodes("expression_statement"):
        read = re.fullmatch(r"(?:std::)?cin\s*>>\s*(\w+)\s*;", text_of(statement))
        word = read and code.visible_at(statement).get(read[1])
        if word and word.type.endswith("string"):
            added = after(code, statement, f"{sort}({word.name}.begin(), {word.name}.end());")
            yield edit(UNSORTED, 2.4, statement, added, name=word.name)


def edits(code: Code) -> Iterator[Edit]:
    for family in (
        _moved_loops,
        _moved_indices,
        _moved_bounds,
        _moved_inputs,
        _moved_outputs,
        _library_ranges,
        _missing_sorts,
    ):
        yield from family(code)
