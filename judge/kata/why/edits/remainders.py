"""Edits to arithmetic under a modulus."""

import re
from collections.abc import Iterator

from kata.syntax.edits import Splice
from kata.syntax.nodes import operator_of, part, text_of
from kata.why.code import Code
from kata.why.edit import TELLING, Edit, edit, put, tight
from kata.why.results import Idea

REMAINDER = Idea("remainder", "The result of `{code}` is not reduced by the modulus.")
NEGATIVE_REMAINDER = Idea(
    "negative_remainder", "`{code}` can be negative: `%` keeps the sign of its left side."
)
SPLIT_MODULUS = Idea(
    "split_modulus",
    "`{code}` treats the modulus as several numbers. The gaps in the statement only make one long "
    "number easier to read.",
)


def _moduli(code: Code) -> list[str]:
    """Those that are the same throughout the program."""
    nodes = code.nodes("binary_expression", "assignment_expression")
    divisors = (text_of(part(node, "right")) for node in nodes if operator_of(node) in ("%", "%="))
    local = {each.name for each in code.variables if each.storage != "global"}
    fixed = (each for each in divisors if re.fullmatch(r"[^\W\d]\w*|\d{4,}", each))
    return [each for each in dict.fromkeys(fixed) if each not in local][:2]


def _missing(code: Code, modulus: str) -> Iterator[Edit]:
    for node in code.nodes("assignment_expression"):
        left, right = text_of(part(node, "left")), text_of(part(node, "right"))
        if code.type_of(part(node, "left")).is_number and operator_of(node) in ("=", "+=", "*="):
            value = (
                right if operator_of(node) == "=" else f"{left} {operator_of(node)[0]} ({right})"
            )
            yield edit(REMAINDER, 3.5, node, put(node, f"{left} = ({value}) % {modulus}"))
    for node in code.printed_integers:
        if operator_of(node) != "%":
            yield edit(REMAINDER, 2.2, node, put(node, f"{tight(node)} % {modulus}"))
            kept = f"({tight(node)} % {modulus} + {modulus}) % {modulus}"
            yield edit(NEGATIVE_REMAINDER, 3, node, put(node, kept))


def _negative(code: Code) -> Iterator[Edit]:
    for node in code.nodes("binary_expression", "assignment_expression"):
        if operator_of(node) in ("%", "%="):
            left, modulus = text_of(part(node, "left")), tight(part(node, "right"))
            kept = f"({left} % {modulus} + {modulus}) % {modulus}"
            kept = f"{left} = {kept}" if operator_of(node) == "%=" else kept
            yield edit(NEGATIVE_REMAINDER, 1.8 if "-" in left else 2.8, node, put(node, kept))


def _split(code: Code) -> Iterator[Edit]:
    """998 244 353, typed as `% 998 % 244 % 353` or as `% 998,244,353`."""
    for node in code.nodes("expression_statement", "return_statement"):
        for found in re.finditer(rb"%=?\s*(\d{1,3}(?:\s*[%,]\s*\d{3}){2,})\b", node.text or b""):
            start, end = (node.start_byte + at for at in found.span(1))
            whole = Splice(start, end, "".join(re.findall(r"\d", found[1].decode())))
            yield edit(SPLIT_MODULUS, TELLING, node, whole, code=found[0].decode())


def edits(code: Code) -> Iterator[Edit]:
    yield from _negative(code)
    yield from _split(code)
    for modulus in _moduli(code):
        yield from _missing(code, modulus)
