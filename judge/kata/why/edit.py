"""One small change to a source, and the ways to spell one as a person would type it."""

import re

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from kata.syntax.edits import Splice, spliced
from kata.syntax.nodes import children, line_of, text_of
from kata.text.safe import decode
from kata.why.code import Code
from kata.why.results import Idea

TELLING = 0.5  # the cost of an edit to a pattern that is seldom right

_TIGHT = ("identifier", "_literal", "call_expression", "subscript_expression", "field_expression")


class Edit(Struct, frozen=True):
    """Each splice makes sense alone: the expression or statement around it still compiles."""

    idea: Idea
    cost: float  # from 1, a slip that everybody makes, to 7, one that mostly passes by luck
    at: Node
    splices: tuple[Splice, ...]
    fields: dict[str, Node | str]
    also: tuple[Node, ...] = ()  # more places where the same slip is mended

    @property
    def places(self) -> int:
        return 1 + len(self.also)


def edit(idea: Idea, cost: float, at: Node, *splices: Splice, **fields: Node | str) -> Edit:
    """A node stands for its text, or in a field named `…_line` for its line. `code` is `at`."""
    return Edit(idea, cost, at, splices, {"code": at} | fields)


def explained(code: Code, change: Edit) -> Idea:
    """In terms of the text that the user wrote."""

    def shown(name: str, value: Node | str) -> int | str:
        if isinstance(value, str):
            return value
        if name.endswith("_line"):
            return line_of(value)
        return " ".join(code.expansion.shown(value.start_byte, value.end_byte).split())

    line = line_of(change.at)
    also = tuple(sorted({*map(line_of, change.also)} - {line}))
    fields = {name: shown(name, value) for name, value in change.fields.items()}
    return replace(change.idea, line=line, also=also, fields=fields)


def applied(code: Code, change: Edit) -> bytes:
    """The user's own text with the change made. A line that is left with nothing on it goes."""
    text = code.text

    def tidied(splice: Splice) -> Splice:
        start = text.rfind(b"\n", 0, splice.start) + 1
        end = text.find(b"\n", splice.end) + 1
        is_emptied = end and not (text[start : splice.start] + text[splice.end : end]).strip()
        return Splice(start, end, "") if is_emptied and not splice.text else splice

    return spliced(text, code.expansion.rewritten([*map(tidied, change.splices)]))


def put(node: Node, text: str) -> Splice:
    return Splice(node.start_byte, node.end_byte, text)


def swapped(one: Node, other: Node) -> tuple[Splice, Splice]:
    return put(one, text_of(other)), put(other, text_of(one))


def as_one(code: Code, outer: Node, *splices: Splice) -> Splice:
    """For splices that make sense only together, or whose effect reaches through `outer`."""
    text = spliced(code.text, splices, outer.start_byte, outer.end_byte)
    return put(outer, decode(text))


def tight(node: Node) -> str:
    """Its text, fit to be an operand of anything."""
    is_tight = node.type.endswith((*_TIGHT, "parenthesized_expression"))
    return text_of(node) if is_tight else f"({text_of(node)})"


def in_place_of(node: Node, sum_text: str) -> Splice:
    """Puts a sum where a single value stood, in brackets if it needs them."""
    parent = node.parent
    operator = text_of(parent and parent.child_by_field_name("operator"))
    binds_closer = operator in ("*", "/", "%", "-", "!", "~") or (
        parent is not None and parent.type == "cast_expression"
    )
    return put(node, f"({sum_text})" if binds_closer else sum_text)


def _gap(code: Code, statement: Node) -> str:
    """What separates it from a new neighbour: a line break, if it has its line to itself."""
    start = code.text.rfind(b"\n", 0, statement.start_byte) + 1
    indent = code.text[start : statement.start_byte]
    ends_line = re.match(rb"[ \t]*\n", code.text[statement.end_byte : statement.end_byte + 80])
    return f"\n{indent.decode()}" if ends_line and not indent.strip() else " "


def _is_in_block(statement: Node) -> bool:
    parent = statement.parent
    return parent is not None and parent.type in ("compound_statement", "case_statement")


def _joined(code: Code, statement: Node, *texts: str) -> Splice:
    if _is_in_block(statement):
        return put(statement, _gap(code, statement).join(texts))
    return put(statement, f"{{ {' '.join(texts)} }}")


def after(code: Code, statement: Node, *added: str) -> Splice:
    return _joined(code, statement, text_of(statement), *added)


def before(code: Code, statement: Node, *added: str) -> Splice:
    return _joined(code, statement, *added, text_of(statement))


def at_start(code: Code, body: Node, *added: str) -> Splice:
    inside = children(body) if body.type == "compound_statement" else []
    return before(code, inside[0] if inside else body, *added)


def at_end(code: Code, body: Node, *added: str) -> Splice:
    inside = children(body) if body.type == "compound_statement" else []
    return after(code, inside[-1] if inside else body, *added)


def removed(statement: Node) -> Splice:
    return put(statement, "" if _is_in_block(statement) else "{}")
