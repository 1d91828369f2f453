"""Edits for an input that the program has no case for."""

import re
from collections.abc import Iterator

from kata.syntax.nodes import (
    LOOPS,
    enclosing,
    operator_of,
    part,
    statements_of,
    text_of,
    walk,
)
from kata.why.code import Code, Type
from kata.why.edit import TELLING, Edit, after, at_start, edit, put
from kata.why.results import Idea

ONE_AS_PRIME = Idea(
    "one_as_prime",
    "`{function}` tries divisors, but a number below 2 needs a case of its own: 1 is not a prime.",
)
SILENT_CASE = Idea(
    "silent_case", "Nothing is printed when this test fails, but that case has an answer too."
)
LONG_SHIFT = Idea("long_shift", "`{name}` can go round the alphabet more than once.")

_MOST_MESSAGES = 6


def _primes(code: Code) -> Iterator[Edit]:
    for node in code.nodes("binary_expression"):
        function, loop = code.function_at(node), enclosing(node, LOOPS)
        if not (operator_of(node) == "%" and function and loop and len(function.parameters) == 1):
            continue
        name, divisor = function.parameters[0].name, text_of(part(node, "right"))
        counts_up = re.search(rf"\b{re.escape(divisor)}\s*=\s*[12]\b", text_of(function.body))
        result = code.type_named(function.result_type)
        if text_of(part(node, "left")) == name and counts_up and result.is_scalar:
            for value in ("false", "true") if result == Type("bool") else ("0", "1"):
                guard = at_start(code, function.body, f"if ({name} < 2) return {value};")
                yield edit(ONE_AS_PRIME, TELLING, loop, guard, function=function.name)


def _silent_cases(code: Code) -> Iterator[Edit]:
    """The reply that is missing is one that the program gives elsewhere."""
    fixed = (
        each
        for each in code.prints
        if re.fullmatch(r'[\w:\s(<]*"[^%"]*"[\w:\s)<]*;', text_of(each))
    )
    messages = [*dict.fromkeys(map(text_of, fixed))][:_MOST_MESSAGES]
    for node in code.nodes("if_statement"):
        own = statements_of(part(node, "consequence"))
        if own and own[-1] in code.prints and not node.child_by_field_name("alternative"):
            for message in (each for each in messages if each != text_of(own[-1])):
                yield edit(SILENT_CASE, 2.8, node, put(node, f"{text_of(node)} else {message}"))


def _long_shifts(code: Code) -> Iterator[Edit]:
    """Letters that are moved along the alphabet by a number from the input."""
    if not re.search(r"'[zZ]'|\b(26|122)\b", code.source):
        return
    for read in code.nodes("expression_statement"):
        for node in walk(read) if re.match(r"(std::)?cin\b|scanf\b", text_of(read)) else ():
            if node.type == "identifier" and code.type_of(node) == Type("int"):
                name = text_of(node)
                reduced = after(code, read, f"{name} %= 26;")
                yield edit(LONG_SHIFT, 2, read, reduced, name=name)


def edits(code: Code) -> Iterator[Edit]:
    for family in (_primes, _silent_cases, _long_shifts):
        yield from family(code)
