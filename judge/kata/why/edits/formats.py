"""Edits to scanf and printf, and to loops that read until the input ends."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace
from tree_sitter import Node

from kata.syntax.edits import Splice
from kata.syntax.nodes import (
    arguments_of,
    callee_of,
    condition_of,
    part,
    root_name,
    statement_around,
    text_of,
    walk,
)
from kata.why.code import Code, Type
from kata.why.edit import TELLING, Edit, after, before, edit, put, removed
from kata.why.results import Idea

FORMAT_TYPE = Idea(
    "format_type", "The conversion in the format does not match the type of `{code}`."
)
MISSING_ADDRESS = Idea(
    "missing_address", "scanf needs to know where `{code}` is, and is given its value."
)
PRINTS_ADDRESS = Idea(
    "prints_address", "`{code}` is an address, and the value is what should be printed."
)
INPUT_FORMAT = Idea(
    "input_format",
    "The format {code} does not fit the input. Look at what lies between the values.",
)
LEFTOVER_NEWLINE = Idea(
    "leftover_newline", "An earlier read left its line break behind, and `{code}` gets that."
)
END_OF_INPUT = Idea(
    "end_of_input", "When the input ends, `{code}` fails, and the loop goes on as if it had not."
)
LEFTOVER_FREOPEN = Idea(
    "leftover_freopen",
    "This turns to a file, but here the tests use the standard input and output.",
)

I64_FORMAT = Idea(
    "i64_format",
    "`%{letters}` does not stand for a 64-bit number here; `%lld` does everywhere.",
)
NEVER_READ = Idea("never_read", "`{code}` is used, but is never read from the input.")
MISSING_FORMAT = Idea("missing_format", "printf takes a format first, and is given `{code}`.")

CONVERSION = r"%[-+ 0#]*\d*(?:\.\d*)?(?P<letters>(?:hh?|ll?|L|z|I64)?[diuxXofeEgGcs])"

_LETTERS = {"float": "f", "double": "lf", "long double": "Lf", "int": "d", "long": "ld"}
_LETTERS |= {"long long": "lld", "unsigned long long": "llu", "unsigned long": "lu", "char": "c"}


class Conversion(NamedTuple):
    call: Node
    argument: Node
    letters: str  # the `lld` of `%5lld`
    end: int


def conversions(code: Code) -> Iterator[Conversion]:
    for call in code.calls_of("scanf", "printf", "fprintf"):
        arguments = arguments_of(call)[callee_of(call) == "fprintf" :]
        if arguments and arguments[0].type == "string_literal":
            found = re.finditer(CONVERSION.encode(), arguments[0].text or b"")
            for each, argument in zip(found, arguments[1:], strict=False):
                end = arguments[0].start_byte + each.end()
                yield Conversion(call, argument, each["letters"].decode(), end)


def respelled(conversion: Conversion, letters: str) -> Splice:
    return Splice(conversion.end - len(conversion.letters), conversion.end, letters)


def _fitting_letters(code: Code, conversion: Conversion) -> str:
    variable = code.resolve(root_name(conversion.argument))
    if variable is None or conversion.letters == "s":
        by_base = {Type("real"): "f", Type("int"): "lld"}
        is_settled = conversion.letters[-1] in "feg"
        letters = by_base.get(code.type_of(conversion.argument), conversion.letters)
        return conversion.letters if is_settled and letters == "f" else letters
    letters = _LETTERS.get(code.spelled_out(variable.type).removesuffix(" int"), conversion.letters)
    is_printed = callee_of(conversion.call) != "scanf"
    return (
        conversion.letters
        if is_printed and {letters, conversion.letters} == {"f", "lf"}
        else letters
    )


def _alike(letters: str) -> tuple[str, str]:
    return letters, letters.replace("I64", "ll").replace("i", "d")


def _mismatches(code: Code) -> Iterator[Edit]:
    by_call: defaultdict[Node, list[Edit]] = defaultdict(list)
    for each in conversions(code):
        found = by_call[each.call]
        if (letters := _fitting_letters(code, each)) not in _alike(each.letters):
            found.append(edit(FORMAT_TYPE, 1.4, each.argument, respelled(each, letters)))
        if callee_of(each.call) == "scanf" and code.type_of(each.argument).is_scalar:
            address = put(each.argument, f"&{text_of(each.argument)}")
            found.append(edit(MISSING_ADDRESS, TELLING, each.argument, address))
        elif callee_of(each.call) != "scanf" and text_of(each.argument).startswith("&"):
            value = put(each.argument, text_of(each.argument)[1:])
            found.append(edit(PRINTS_ADDRESS, TELLING, each.argument, value))
    for found in filter(None, by_call.values()):
        yield from found
        yield replace(found[0], cost=1.5, splices=tuple(each.splices[0] for each in found))


def _missing_addresses(code: Code) -> Iterator[Edit]:
    """Whoever leaves out one `&` leaves out them all."""
    found = [each for each in _mismatches(code) if each.idea is MISSING_ADDRESS]
    splices = tuple(dict.fromkeys(splice for each in found for splice in each.splices))
    return (replace(each, cost=1.6, splices=splices) for each in found[:1])


def _missing_reads(code: Code) -> Iterator[Edit]:
    for variable, reads in code.reads.items():
        is_empty = variable.storage == "local" and variable.type == "int" and not variable.value
        uses = [each for each in code.nodes("identifier") if code.resolve(each) == variable]
        if is_empty and not variable.shape and reads and uses == [variable.node, *reads]:
            name = variable.name
            read = f"std::cin >> {name};" if "cin" in code.source else f'scanf("%d", &{name});'
            yield edit(NEVER_READ, 0.9, variable.node, after(code, variable.declaration, read))


def _unfit_formats(code: Code) -> Iterator[Edit]:
    uses = [
        (node, node.start_byte + found.start(1), found[1].decode())
        for node in code.nodes("string_literal")
        for found in re.finditer(rb"%\d*([Iil]64[du]?)", node.text or b"")
    ]
    splices = [Splice(at, at + len(old), f"ll{old[3:] or 'd'}") for _, at, old in uses]
    for node, _, old in uses[:1]:
        yield edit(I64_FORMAT, TELLING, node, *splices, letters=old)
    for call in code.calls_of("printf"):
        for value in arguments_of(call)[:1]:
            if code.type_of(value) == Type("int"):
                yield edit(MISSING_FORMAT, TELLING, value, put(value, f'"%d", {text_of(value)}'))


def _input_layout(code: Code) -> Iterator[Edit]:
    for call in code.calls_of("scanf"):
        for literal in arguments_of(call)[:1]:
            old = text_of(literal)
            plain = [found[0] for found in re.finditer(CONVERSION, old)]
            if literal.type == "string_literal" and plain:
                loose = " ".join(re.sub(r"%\.?\d*(\.\d+)?", "%", each) for each in plain)
                for new in (f'"{loose}"', f'" {loose}"', f'"{loose} "'):
                    if "%c" in old or "".join(new.split()) != "".join(old.split()):
                        yield edit(INPUT_FORMAT, 2.2, literal, put(literal, new))
    for call in code.calls_of("getline", "gets", "fgets", "getchar"):
        statement = call.parent
        if statement and statement.type == "expression_statement":
            skip = "std::cin >> std::ws;" if callee_of(call) == "getline" else 'scanf(" ");'
            yield edit(LEFTOVER_NEWLINE, 2.2, call, before(code, statement, skip))


def _end_of_input(code: Code) -> Iterator[Edit]:
    for loop in code.nodes("while_statement"):
        if (condition := condition_of(loop)) is None:
            continue
        for call in (node for node in walk(condition) if callee_of(node) == "scanf"):
            tested = f"{text_of(call)} == {len(arguments_of(call)) - 1}"
            holder = call.parent
            is_compared = holder and re.search(r"\)\s*[!=]=\s*\S+$", text_of(holder))
            yield edit(
                END_OF_INPUT, 0.9, call, put(holder if holder and is_compared else call, tested)
            )
        # while (!cin.eof()) { cin >> n; ... }
        for statement in part(loop, "body").named_children[:3]:
            read = text_of(statement).removesuffix(";")
            if re.match(r"(std::)?cin\s*>>", read):
                yield edit(
                    END_OF_INPUT,
                    1.6,
                    statement,
                    put(statement, f"if (!({read})) break;"),
                    code=read,
                )
            elif re.match(r"scanf\s*\(", read):
                yield edit(
                    END_OF_INPUT,
                    1.6,
                    statement,
                    put(statement, f"if ({read} < 1) break;"),
                    code=read,
                )


def _redirections(code: Code) -> Iterator[Edit]:
    found = [statement_around(call) for call in code.calls_of("freopen")]
    if found and all(each.type == "expression_statement" for each in found):
        yield edit(LEFTOVER_FREOPEN, 1, found[0], *map(removed, dict.fromkeys(found)))


def edits(code: Code) -> Iterator[Edit]:
    yield from (*_mismatches(code), *_missing_addresses(code), *_missing_reads(code))
    for family in (_unfit_formats, _input_layout, _end_of_input, _redirections):
        yield from family(code)
