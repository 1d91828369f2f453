"""Edits to the wording and layout of the output, most of them suggested by the answer.

No number is ever copied from an answer into a program.
"""

import difflib
import itertools
import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from kata.syntax.edits import Splice
from kata.syntax.nodes import (
    LOOPS,
    arguments_of,
    children,
    contains,
    enclosing,
    operator_of,
    part,
    statement_around,
    statements_of,
    text_of,
)
from kata.why.code import Code
from kata.why.edit import Edit, after, at_end, edit, put, removed, swapped, tight
from kata.why.edits.formats import CONVERSION, conversions
from kata.why.edits.operators import SIGN
from kata.why.results import Idea

EXTRA_OUTPUT = Idea("extra_output", "This prints something that the answer does not have.")
OUTPUT_LAYOUT = Idea(
    "output_layout", "The spaces or line breaks that this prints differ from the answer's."
)
OUTPUT_DIGITS = Idea(
    "output_digits", "The numbers here are printed with the wrong width or number of decimals."
)
OUTPUT_TEXT = Idea(
    "output_text",
    "The text that this prints differs from the answer's. Compare them character by character.",
)
WRONG_MESSAGE = Idea("wrong_message", "{code} is the message for a different case.")
SWAPPED_MESSAGES = Idea(
    "swapped_messages", "This message and the one on line {second_line} are in each other's place."
)
MISSING_NEWLINE = Idea("missing_newline", "The line that this loop prints is never ended.")
MISSING_NEWLINE_INSIDE = Idea(
    "missing_newline_inside", "Each round of this loop should end its line of output."
)
LINE_PER_ITEM = Idea(
    "line_per_item", "This ends the line after every item. It should end once, after the loop."
)
MISSING_BLANK = Idea(
    "missing_blank", "When this test fails nothing is printed, but the answer has a space there."
)
BELOW_ZERO = Idea("below_zero", "`{code}` can fall below zero, and the answer is then 0.")

OF_WORDING = [each.kind for each in (EXTRA_OUTPUT, OUTPUT_LAYOUT, OUTPUT_DIGITS, OUTPUT_TEXT)]

WrongLine = tuple[str, str]  # the first line of an output that differs, and the answer's line

_NUMBER = r"-?\d+(?:\.\d+)?"
_TOKEN = rf"{_NUMBER}|[^\W\d]+|."
_LONGEST_WORDING = 100


def _is_printed(code: Code, node: Node) -> bool:
    return statement_around(node) in code.prints


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\t", "\\t")


def _blanks(old: str) -> Iterator[str]:
    body = old.removesuffix("\\n")
    yield from (f"{old}\\n", f"{body} ", body, f"{body.rstrip()}\\n", old.strip(), f" {old}")
    yield from (f"\\n{old}", old.removeprefix("\\n"), old.replace(" ", ""), old.replace("\\t", " "))
    yield re.sub(r"(?<=[a-z])%", " %", old)
    yield re.sub(r"^\\n\s*(.+)", r"\1\\n", old)


def _from_template(old: str, answer: str) -> Iterator[str]:
    """The answer's line, with the literal's conversions standing for its numbers."""
    slots = [found[0] for found in re.finditer(CONVERSION, old)]
    constants = re.findall(_NUMBER, re.sub(CONVERSION, " ", old))
    pieces = re.split(f"({_NUMBER})", _escaped(answer))
    numbers = [at for at in range(1, len(pieces), 2) if pieces[at] not in constants]
    if len(slots) == 1 and len(numbers) > 1:  # one of many, printed in a loop
        yield slots[0] + pieces[numbers[0] + 1]
    if len(slots) == len(numbers):
        for at, slot in zip(numbers, slots, strict=True):
            decimals = len(pieces[at].partition(".")[2])
            is_real = decimals and slot.endswith("f")
            pieces[at] = (
                re.sub(r"(\.\d*)?(?=[lL]?f)", f".{decimals}", slot, count=1) if is_real else slot
            )
        yield "".join(pieces) + "\\n" * old.endswith("\\n")


def _from_difference(old: str, output: str, answer: str) -> Iterator[str]:
    """Each difference between the two lines, made where the text beside it is in the literal."""
    ours, theirs = re.findall(_TOKEN, output), re.findall(_TOKEN, answer)
    for tag, start, end, new_start, new_end in difflib.SequenceMatcher(
        None, ours, theirs
    ).get_opcodes():
        gone, added = "".join(ours[start:end]), _escaped("".join(theirs[new_start:new_end]))
        if tag == "equal" or re.search(r"\d", gone + added):
            continue
        left, right = "".join(ours[max(start - 1, 0) : start]), "".join(ours[end : end + 1])
        for ahead, behind in ((left, right), (left, ""), ("", right)):
            if (ahead + gone + behind).strip():
                yield old.replace(ahead + gone + behind, ahead + added + behind, 1)


def _field_widths(answer: str) -> set[int]:
    fields = re.findall(rf" *{_NUMBER}", answer)
    return {len(field) for field in fields[:2]} if "  " in f" {answer}" else set()


def _from_numbers(old: str, answer: str) -> Iterator[str]:
    for width in _field_widths(answer):
        yield re.sub(r" *%\d*(l*d) *", rf"%{width}\1", old)
    for padded in re.findall(r"(?<![\d.])0\d+", answer)[:1]:
        yield re.sub(r"%\d*(l*d)", rf"%0{len(padded)}\1", old)
    for decimals in {len(digits) for digits in re.findall(r"\.(\d+)", answer)} or {0}:
        yield re.sub(r"%(\d*)(?:\.\d*)?(l?f)", rf"%\1.{decimals}\2", old)


def _kind(old: str, new: str) -> Idea:
    def without(pattern: str) -> set[str]:
        return {re.sub(pattern, "", text) for text in (old, new)}

    if len(without(r"\s|\\[nt]")) == 1:
        return OUTPUT_LAYOUT
    return OUTPUT_DIGITS if len(without(r"(?<=%)[\d.]+|\s")) == 1 else OUTPUT_TEXT


def _literals(code: Code, mismatches: Sequence[WrongLine]) -> Iterator[Edit]:
    literals = [node for node in code.nodes("string_literal") if _is_printed(code, node)]
    for node in literals:
        old = text_of(node)[1:-1]
        suggested = [
            new
            for output, answer in mismatches
            if len(answer) <= _LONGEST_WORDING
            for new in (*_from_difference(old, output, answer), *_from_template(old, answer))
        ]
        suggested += [new for _, answer in mismatches for new in _from_numbers(old, answer)]
        if re.fullmatch(r'printf\s*\("(\s|\\n)+"\);', text_of(statement := statement_around(node))):
            yield edit(OUTPUT_LAYOUT, 1.3, node, removed(statement))
        for new in filter(None, dict.fromkeys((*suggested, *_blanks(old)))):
            likeness = difflib.SequenceMatcher(None, old.lower(), new.lower()).ratio()
            idea = _kind(old, new)
            cost = 1 + (1 - likeness) * (3 if idea == OUTPUT_TEXT else 1)
            yield edit(idea, cost, node, put(node, f'"{new}"'))
        for usual in ("-1", "0", "1") if re.fullmatch(r"-?\d+(\\n)?", old) else ():
            yield edit(WRONG_MESSAGE, 2.8, node, put(node, re.sub(_NUMBER, usual, text_of(node))))
        for other in literals[:12]:
            if "%" not in text_of(node) + text_of(other) and old.strip("\\n "):
                yield edit(WRONG_MESSAGE, 2.9, node, put(node, text_of(other)))
                if node.start_byte < other.start_byte:
                    yield edit(SWAPPED_MESSAGES, 3, node, *swapped(node, other), second_line=other)


def _streams(code: Code, mismatches: Sequence[WrongLine]) -> Iterator[Edit]:
    answers = [answer for _, answer in mismatches]
    settings = [f"std::setw({width})" for answer in answers for width in _field_widths(answer)]
    settings += [
        f"std::fixed << std::setprecision({len(digits)})"
        for answer in answers
        for digits in re.findall(r"\.(\d+)", answer)[:1]
    ]
    for node in code.nodes("binary_expression"):
        if operator_of(node) != "<<" or not _is_printed(code, node) or code.type_of(node).is_number:
            continue
        item, stream = part(node, "right"), text_of(part(node, "left"))
        text = text_of(item)
        is_blank = re.fullmatch(r"""(std::)?endl|["'](\s|\\n)+["']""", text)
        idea = OUTPUT_LAYOUT if is_blank else EXTRA_OUTPUT
        yield edit(idea, 1.6 if is_blank else 3, item, put(node, stream))
        for blank in ('" "', '"\\n"'):
            yield edit(
                OUTPUT_LAYOUT, 1.7, item, put(item, blank if is_blank else f"{text} << {blank}")
            )
        for setting in settings if not is_blank else ():
            yield edit(OUTPUT_DIGITS, 1.8, item, put(item, f"{setting} << {text}"))
            if node.parent and re.search(r"""<<\s*(" +"|' ')$""", text_of(node.parent)):
                padded = put(node.parent, f"{stream} << {setting} << {text}")
                yield edit(OUTPUT_DIGITS, 1.9, item, padded)


def _lines_per_item(code: Code, loop: Node, ending: str, gap: str) -> Iterator[Edit]:
    ended = after(code, loop, ending)
    for statement in (each for each in code.prints if enclosing(each, LOOPS) == loop):
        old = text_of(statement)
        new = re.sub(r"(std::)?endl", f'"{gap}"', re.sub(r' ?\\n(?=")', gap, old))
        if new != old:
            moved = ended._replace(text=ended.text.replace(old, new))
            yield edit(LINE_PER_ITEM, 2.1, statement, moved)


def _line_ends(code: Code, mismatches: Sequence[WrongLine]) -> Iterator[Edit]:
    uses_streams = "cout" in code.source
    stream = "cout" if "using namespace std" in code.source else "std::cout"
    ending = f'{stream} << "\\n";' if uses_streams else 'printf("\\n");'
    gap = " " * any(" " in answer.strip() for _, answer in mismatches)
    for loop in code.loops():
        if re.search(
            r"cout|print|put",
            "".join(text_of(each) for each in code.run_by(loop) if each.type == "identifier"),
        ):
            yield edit(MISSING_NEWLINE, 1.9, loop, after(code, loop, ending))
            yield edit(MISSING_NEWLINE_INSIDE, 2, loop, at_end(code, part(loop, "body"), ending))
            yield from _lines_per_item(code, loop, ending, gap)
    for node in code.nodes("if_statement"):
        is_drawn = re.match(
            r"\{?\s*(std::)?(cout|printf|putchar)", text_of(part(node, "consequence"))
        )
        if is_drawn and not node.child_by_field_name("alternative"):
            blank = ending.replace("\\n", " ")
            yield edit(MISSING_BLANK, 3, node, put(node, f"{text_of(node)} else {blank}"))
    for call in code.calls_of("putchar"):
        for argument in arguments_of(call):
            if argument.type != "char_literal":
                statement = statement_around(call)
                yield edit(OUTPUT_LAYOUT, 2, call, after(code, statement, "putchar(' ');"))


def _only_prints(code: Code, statement: Node) -> bool:
    if statement.type not in LOOPS:
        return statement in code.prints
    inside = statements_of(part(statement, "body"))
    return bool(inside) and all(_only_prints(code, each) for each in inside)


def _extra(code: Code) -> Iterator[Edit]:
    """Output for debugging: a statement, several in a row, or all that a search prints."""
    rows: list[list[Node]] = []
    for block in code.nodes("compound_statement"):
        parted = itertools.groupby(children(block), lambda each: _only_prints(code, each))
        rows += [list(row) for prints, row in parted if prints]
    outermost = [
        each
        for row in rows
        for each in row
        if not any(contains(other, each) and other != each for row in rows for other in row)
    ]
    for statement in code.prints:
        yield edit(EXTRA_OUTPUT, 0.9, statement, removed(statement))
    for row in (*rows, *(row[:-1] for row in rows), [*filter(code.is_recursive, outermost)]):
        if row:
            yield edit(EXTRA_OUTPUT, 0.8, row[0], *map(removed, row))


def _surplus_items(code: Code) -> Iterator[Edit]:
    """The last thing that a printf prints."""
    for each in conversions(code):
        *_, previous, last = arguments_of(each.call)
        ahead = code.text[each.call.start_byte : each.end]
        found = re.search(rb"\s*%[^%]*$", ahead)
        if found and each.argument == last and _is_printed(code, each.call):
            gone = (each.end - len(found[0]), each.end), (previous.end_byte, last.end_byte)
            yield edit(EXTRA_OUTPUT, 2, last, *(Splice(*span, "") for span in gone))


def _signs(code: Code, mismatches: Sequence[WrongLine]) -> Iterator[Edit]:
    words = (zip(ours.split(), theirs.split(), strict=False) for ours, theirs in mismatches)
    pairs = [*itertools.chain(*words)]
    for node in code.printed_integers:
        value = text_of(node) if operator_of(node) in ("+", "-") else tight(node)
        if any(ours.startswith("-") and theirs == "0" for ours, theirs in pairs):
            yield edit(BELOW_ZERO, 1, node, put(node, f"({value} < 0 ? 0 : {value})"))
        if any(ours == f"-{theirs}" for ours, theirs in pairs) and code.includes("stdlib"):
            yield edit(SIGN, 1.8, node, put(node, f"abs({text_of(node)})"))
        if any(theirs == f"-{ours}" or ours == f"-{theirs}" for ours, theirs in pairs):
            yield edit(SIGN, 2, node, put(node, f"-{tight(node)}"))


def edits(code: Code, mismatches: Sequence[WrongLine]) -> Iterator[Edit]:
    yield from _extra(code)
    yield from _literals(code, mismatches)
    yield from _streams(code, mismatches)
    yield from _line_ends(code, mismatches)
    yield from _surplus_items(code)
    yield from _signs(code, mismatches)
