"""Edits to how much a variable holds. Most need a build each, so they wait for evidence."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tree_sitter import Node

from kata.syntax.declarations import Variable
from kata.syntax.edits import Splice
from kata.syntax.nodes import (
    arguments_of,
    bare,
    children,
    index_of,
    infix_of,
    line_of,
    operator_of,
    part,
    root_name,
    squeezed,
    text_of,
    walk,
)
from kata.text.findings import Fault
from kata.why.code import Code, Type
from kata.why.edit import TELLING, Edit, edit, in_place_of, put, tight
from kata.why.edits.formats import conversions, respelled
from kata.why.results import Idea

NARROW_TYPE = Idea("narrow_type", "The type of `{name}` cannot hold its values exactly.")
NEEDS_INTEGER = Idea(
    "needs_integer", "`{name}` is floating-point, but whole numbers are needed here."
)
OVERFLOW = Idea("overflow", "`{code}` outgrows its type. An `int` ends at about 2.1 billion.")
SMALL_TYPE = Idea(
    "small_type",
    "The type of `{name}` is too small for what line {use_line} computes. An `int` ends at about "
    "2.1 billion.",
)
OVERFLOWS_HERE = Idea(
    "overflows_here",
    "A value on this line outgrows `int`, which ends at about 2.1 billion. So does everything "
    "that it is passed on to.",
)
NEGATIVE_INDEX = Idea(
    "negative_index", "The index in `{code}` can be negative, and an array starts at 0."
)
NO_ROOM_FOR_END = Idea(
    "no_room_for_end", "A string of `{code}` characters needs one more place, for its closing zero."
)
SHORT_ARRAY = Idea("short_array", "`{name}` is too short for the largest index that is used.")
SHORT_ARRAYS = Idea(
    "short_arrays", "At least one of `{name}` is too short for the largest index that is used."
)

ROOMIER = (OVERFLOW, SMALL_TYPE, OVERFLOWS_HERE, SHORT_ARRAY, SHORT_ARRAYS)


def _retyped(code: Code, variables: Sequence[Variable], new: str, letters: str) -> list[Splice]:
    """With their whole declarations, and the conversions that read and print them."""
    declarations = dict.fromkeys(each.declaration for each in variables)

    def is_affected(argument: Node) -> bool:
        found = code.resolve(root_name(argument))
        return found is not None and found.declaration in declarations

    splices = [put(part(declaration, "type"), new) for declaration in declarations]
    return splices + [
        respelled(each, letters)
        for each in conversions(code)
        if letters and is_affected(each.argument)
    ]


def edits(code: Code) -> Iterator[Edit]:
    for variable in code.variables:
        if variable.storage != "local" or variable.declaration.has_error:
            continue
        name, declaration = variable.node, variable.declaration
        if variable.declarator != declaration.child_by_field_name("declarator"):
            continue
        names = ", ".join(each.name for each in code.variables if each.declaration == declaration)
        wider = {"int": ("double", "lf"), "float": ("double", "lf"), "char": ("int", "")}
        name_of = rf"\b({names.replace(', ', '|')})\b"
        must_be_whole = rf"(\[|%\s*|\bm(in|ax)\([^;]*){name_of}|{name_of}\s*%"
        is_whole = variable.type == "int" and re.search(must_be_whole, code.source)
        if variable.type in wider and not is_whole:
            splices = _retyped(code, [variable], *wider[variable.type])
            yield edit(NARROW_TYPE, 4.3, name, *splices, name=names)
        if variable.type == "float":
            splices = _retyped(code, [variable], "int", "d")
            yield edit(NEEDS_INTEGER, 5, name, *splices, name=names)


def for_large_answers(code: Code, answers: Iterable[str]) -> Iterator[Edit]:
    """Sanitizers say nothing when a wider value is merely cut down to fit an `int`."""
    if any(int(number) >= 2**31 for each in answers for number in re.findall(r"\d{10,18}", each)):
        names = (node for each in code.printed_integers for node in walk(each))
        for name in (node for node in names if node.type == "identifier"):
            if (variable := code.resolve(name)) and code.spelled_out(variable.type) == "int":
                splices = _retyped(code, [variable], "long long", "lld")
                yield edit(
                    SMALL_TYPE, TELLING, variable.node, *splices, name=variable.name, use_line=name
                )


def against_overflow(code: Code, fault: Fault) -> Iterator[Edit]:
    line = fault.line
    on_line = [node for node in code.nodes("identifier") if line_of(node) == line]
    narrow = [each for each in code.variables if code.spelled_out(each.type) == "int"]
    for node in code.nodes("binary_expression"):
        if line_of(node) == line and operator_of(node) in ("*", "<<"):
            left = part(node, "left")
            wide = "1LL" if text_of(left) == "1" else f"1LL * {text_of(left)}"
            yield edit(OVERFLOW, 1, node, put(left, wide))
    for variable in dict.fromkeys(map(code.resolve, on_line)):
        if variable and variable in narrow:
            splices = _retyped(code, [variable], "long long", "lld")
            names = ", ".join(
                each.name for each in narrow if each.declaration == variable.declaration
            )
            yield edit(SMALL_TYPE, 1.2, variable.node, *splices, name=names, use_line=on_line[0])
    if on_line:
        types = (
            each.node.child_by_field_name("type") for each in code.functions if each.name != "main"
        )
        results = [put(node, "long long") for node in types if node and text_of(node) == "int"]
        splices = _retyped(code, narrow, "long long", "lld") + results
        splices += [
            respelled(each, "lld")
            for each in conversions(code)
            if each.letters == "d" and code.type_of(each.argument) == Type("int")
        ]
        yield edit(OVERFLOWS_HERE, 2, on_line[0], *dict.fromkeys(splices))


def _lengths(variable: Variable) -> list[Node]:
    """Where its declaration says how long it is."""
    holders = [node for node in walk(variable.declarator) if node.type == "array_declarator"]
    sizes = [node.child_by_field_name("size") for node in holders]
    if re.match(r"(std::)?array\b", variable.type):
        sizes += list(walk(part(variable.declaration, "type")))[-1:]
    elif re.match(r"(std::)?vector\b", variable.type) and not holders:
        lists = (each for each in walk(variable.declarator) if each.type.endswith("_list"))
        sizes += [size for each in lists for size in each.named_children][:1]
    return [size for size in sizes if size]


def _grown(length: int, factor: int) -> str:
    """A round number gets some spare places, as it is likely to be the largest index itself."""
    return str(length * factor + 5 * (length % 100 == 0))


def _longer(size: Node, factor: int) -> Splice:
    text = text_of(size)
    if text.isdecimal():
        return put(size, _grown(int(text), factor))
    return put(size, f"{factor} * {text if text.isidentifier() else tight(size)}")


def _longer_constant(code: Code, size: Node, factor: int) -> Splice:
    """Other arrays and loops that go by the same constant must grow with this one."""
    name = re.escape(re.split(rb"\W", size.text or b"")[0])
    defined = rb"(?:#\s*define\s+%b\s|\bconst\b[^;()]*\b%b\s*=)\s*(\d+)\b(?![.e])"
    if name and not name.isdigit() and (found := re.search(defined % (name, name), code.text)):
        return Splice(*found.span(1), _grown(int(found[1]), factor))
    return _longer(size, factor)


def _could_be(variable: Variable, reported_type: str) -> bool:
    """A sanitizer may give the length of the array that it means."""
    stated, own = re.search(r"\[(\d+)", reported_type), list(map(text_of, _lengths(variable)))
    return bool(own) and (not stated or stated[1] in own or not "".join(own).isdecimal())


def _suspects(code: Code, fault: Fault) -> list[Variable]:
    """Reading a word that is too long can wreck the stack, and then no line is reported."""
    names = code.nodes("identifier")
    used = map(code.resolve, (node for node in names if fault.line in (0, line_of(node))))
    arrays = [each for each in dict.fromkeys(used) if each and _could_be(each, fault.detail)]
    return [each for each in arrays if fault.line or code.type_declared(each).base == "char"]


def _negative_indices(code: Code, fault: Fault) -> Iterator[Edit]:
    line = fault.line
    for node in code.nodes("subscript_expression"):
        index = index_of(node)
        if line_of(node) == line and operator_of(index) == "-" and not fault.name.isdecimal():
            array = text_of(root_name(node))
            uses = [
                index_of(each)
                for each in code.nodes("subscript_expression")
                if text_of(root_name(each)) == array and operator_of(index_of(each)) == "-"
            ]
            counters = {text_of(each) for each in walk(index)}
            sizes = [
                name for name in code.variables_like(Type("int"), node) if name not in counters
            ]
            for size in sizes[:3]:
                shifted = (in_place_of(use, f"{text_of(use)} + {size}") for use in uses)
                yield edit(NEGATIVE_INDEX, 1, node, *shifted)


def _exact_strings(code: Code) -> Iterator[Edit]:
    """Strings that get just as much room as the input says they have characters."""
    strings = (each for each in code.variables if code.type_declared(each) == Type("char", 1))
    sizes = [size for each in strings for size in _lengths(each)]
    for call in code.calls_of("malloc"):
        for product in map(bare, arguments_of(call)):
            if operator_of(product) == "*" and "sizeof(char)" in squeezed(product):
                sizes += [each for each in children(product) if "sizeof" not in text_of(each)]
    read = [size for size in sizes if (name := code.resolve(bare(size))) and not name.is_const]
    longer = [in_place_of(size, f"{text_of(bare(size))} + 1") for size in read]
    for size in read[:1]:
        yield edit(NO_ROOM_FOR_END, 1.5, size, *longer)


def _groups(code: Code, arrays: list[Variable], doubled: list[Variable]) -> list[list[Variable]]:
    """The arrays that may have to grow together."""
    sizes = [list(map(text_of, _lengths(each))) for each in arrays]
    declared = (each for each in code.variables if each.storage != "parameter")
    alike = [each for each in declared if list(map(text_of, _lengths(each))) in sizes]
    return [*filter(None, (*([each] for each in arrays), doubled, alike))]


def _factors(group: list[Variable], fault: Fault, is_doubled: bool) -> tuple[int, ...]:
    """The most generous comes last."""
    if re.search(r"\[\d{6}", fault.detail) or any(len(_lengths(each)) > 1 for each in group):
        return 2, 10  # more would not fit in memory
    return (2, 10, 1000) if is_doubled else (10, 1000)


def against_bad_index(code: Code, fault: Fault) -> Iterator[Edit]:
    yield from _negative_indices(code, fault)
    yield from _exact_strings(code)
    arrays = [] if fault.name.startswith("-") else _suspects(code, fault)
    on_line = (each for each in code.nodes("subscript_expression") if line_of(each) == fault.line)
    summed = {code.resolve(root_name(each)) for each in on_line if _is_sum(index_of(each))}
    # A sum of two indices, such as the number of a diagonal, needs twice the room.
    doubled = [each for each in arrays if each in summed]
    for group in _groups(code, arrays, doubled):
        idea = SHORT_ARRAY if len(group) == 1 else SHORT_ARRAYS
        lengths = [size for each in group for size in _lengths(each)]
        names = ", ".join(each.name for each in group)
        for rank, factor in enumerate(_factors(group, fault, bool(doubled))):
            longer = dict.fromkeys(
                _longer(size, factor) if doubled else _longer_constant(code, size, factor)
                for size in lengths
            )
            yield edit(idea, 2.2 + rank / 5 + len(group) / 100, group[0].node, *longer, name=names)


def _is_sum(index: Node) -> bool:
    return infix_of(index) in ("+", "-") and part(index, "right").type != "number_literal"
