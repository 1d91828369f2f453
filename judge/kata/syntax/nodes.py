"""Small questions about tree-sitter's nodes."""

from collections.abc import Container, Iterator
from itertools import takewhile

from tree_sitter import Node

from kata.text.safe import decode

FUNCTIONS = ("function_definition", "lambda_expression")
CLASSES = ("struct_specifier", "class_specifier", "union_specifier")
LOOPS = ("for_statement", "for_range_loop", "while_statement", "do_statement")
JUMPS = ("return_statement", "break_statement", "continue_statement")
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


def text_of(node: Node | None) -> str:
    """Any bytes come back whole from `Edits`, whatever their encoding."""
    return decode((node and node.text) or b"")


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def first_child(node: Node | None) -> Node | None:
    return node.named_children[0] if node and node.named_child_count else None


def walk(node: Node, skip: Container[str] = ()) -> Iterator[Node]:
    """The node and all below it in source order, but for what is inside a node of `skip`."""
    yield node
    pending = node.named_children[::-1]
    while pending:
        node = pending.pop()
        yield node
        if node.type not in skip:
            pending += node.named_children[::-1]


def ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield (node := parent)


def ancestors_in_function(node: Node) -> Iterator[Node]:
    return takewhile(lambda above: above.type not in FUNCTIONS, ancestors(node))


def enclosing(node: Node, types: Container[str]) -> Node | None:
    return next((above for above in ancestors(node) if above.type in types), None)


def contains(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def last_name(node: Node) -> Node:
    """The `f` of `a::f`, `a.f`, `a->f`, `f<int>` and `(f)`."""
    inner = node.child_by_field_name("name") or node.child_by_field_name("field")
    if node.type == "parenthesized_expression":
        inner = first_child(node)
    return last_name(inner) if inner else node


def part(node: Node, field: str) -> Node:
    """A part that the grammar promises, in a node without errors."""
    found = node.child_by_field_name(field)
    assert found is not None, (node.type, field)
    return found


def operator_of(node: Node) -> str:
    return text_of(node.child_by_field_name("operator"))


def infix_of(node: Node) -> str:
    """Its operator if that has two sides, so that `-x` is not taken for a difference."""
    return operator_of(node) if node.type == "binary_expression" else ""


def children(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def bare(node: Node) -> Node:
    """Without the brackets around it."""
    brackets = ("parenthesized_expression", "condition_clause", "subscript_argument_list")
    while node.type in brackets and len(inner := children(node)) == 1:
        node = inner[0]
    return node


def condition_of(statement: Node) -> Node | None:
    condition = statement.child_by_field_name("condition")
    return condition and bare(condition)


def index_of(subscript: Node) -> Node:
    return bare(children(subscript)[-1])


def callee_of(call: Node) -> str:
    return text_of(last_name(part(call, "function"))) if call.type == "call_expression" else ""


def arguments_of(call: Node) -> list[Node]:
    return children(part(call, "arguments"))


def statements_of(body: Node) -> list[Node]:
    return children(body) if body.type == "compound_statement" else [body]


def is_statement(node: Node) -> bool:
    return node.type.endswith("_statement") or node.type == "for_range_loop"


def statement_around(node: Node) -> Node:
    holders = (above for above in ancestors(node) if is_statement(above))
    return next(holders, node)


def root_name(target: Node) -> Node:
    """The `a` of `a[i].x`."""
    while inner := bare(target).child_by_field_name("argument"):
        if text_of(inner) == "this":
            return part(bare(target), "field")
        target = inner
    return bare(target)


def squeezed(node: Node) -> str:
    return "".join(text_of(node).split())
