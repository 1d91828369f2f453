"""The small edits that are worth trying on a program.

Each module here is one family, and has a teacher's words for the slips that it mends. They give
the idea, and not the answer.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace
from tree_sitter import Node

from kata.syntax.edits import spliced
from kata.syntax.nodes import arguments_of, line_of, text_of
from kata.text.safe import decode
from kata.why.code import Code
from kata.why.edit import Edit
from kata.why.edits import (
    counting,
    formats,
    missing_cases,
    operators,
    output,
    ranges,
    remainders,
    scopes,
    sizes,
    state,
    statements,
    undo,
    values,
)
from kata.why.results import MOST_PLACES, Idea

LOOP_START = Idea(
    "loop_start", "The loop starts in the wrong place: `{code}`. Which value should be the first?"
)
LOOP_END = Idea(
    "loop_end", "The loop stops in the wrong place: `{code}`. Which value should be the last?"
)
RECURSIVE_ARGUMENT = Idea(
    "recursive_argument",
    "The recursive call is given `{code}`, which is not where the next step should go on from. "
    "Say in words what this parameter means.",
)
BASE_CASE = Idea(
    "base_case",
    "The test `{code}` ends the recursion at the wrong moment. What are the arguments in the "
    "first call, and in the one that should be the last?",
)

_MOST_EDITS = 2500
# These say little by themselves, so the part of the search that they are in is named instead.
_PLAIN = (
    operators.BOUNDARY, operators.COMPARISON, operators.OFF_BY_ONE, operators.ARITHMETIC,
    values.CONSTANT, values.VARIABLE, values.FIXED_VALUE, values.MISSING_TERM, state.START_VALUE,
)  # fmt: skip
_SUBSTITUTIONS = (values.VARIABLE, values.FIXED_VALUE, values.INDEX_FOR_ITEM)
_TERM = rb"(?<![\w.\]>])(\w+(?:\[\w+\])*)"
# What no teacher would write. Each only switches a part of the program off.
_VACUOUS = re.compile(
    rb"|".join(
        (
            rb"[(&|;{]\s*" + _TERM + rb"\s*(?:[<>=!]?=|[<>/%-])\s*\1\s*[)&|;]",  # x >= x
            rb"[\w)\]]\s*(?:[*/%]=?\s*[01]|(?:[+|^-]|(?<!&)&)=?\s*0)(?![\w.])",  # x / 1, x - 0
            rb"[(=,\[]\s*(?:[01]\s*\*|0\s*[+/%-])",  # 1 * x
            rb"[(&|;]\s*-?\d+\s*(?:[<>=!]=|[<>%])\s*-?\d+\s*[)&|;]",  # 1 < 2
            rb"(?:if|while)\s*\(\s*!?\d\s*\)",
            rb"[+-]\s*\d+\s*[+-]\s*\d+(?![\w.]|\s*[*/%])",  # n - 1 + 1
            rb"%\s*\w+\s*(?:>=|<)\s*0(?![\w.])",  # x % 2 >= 0
            rb"-\s*\(-\d|\+\s*-\d",
        )
    )
)


def _landmarks(code: Code) -> Iterator[tuple[Idea, Node]]:
    for call in code.recursive_calls:
        yield from ((RECURSIVE_ARGUMENT, node) for node in arguments_of(call))
    yield from ((BASE_CASE, test) for test in code.base_cases)
    for loop in code.nodes("for_statement"):
        if start := loop.child_by_field_name("initializer"):
            yield LOOP_START, start.named_children[-1] if start.type == "declaration" else start
        if test := loop.child_by_field_name("condition"):
            yield LOOP_END, test


def _in_context(code: Code, edits: Iterable[Edit]) -> Iterator[Edit]:
    landmarks = [(idea, node, *node.byte_range) for idea, node in _landmarks(code)]
    for each in edits:
        first = each.splices[0]
        for idea, node, start, end in landmarks if each.idea in _PLAIN else ():
            if start <= first.start and first.end <= end:
                each = replace(each, idea=idea, fields={"code": node}, cost=each.cost - 0.3)
                break
        # A change to a macro's argument is likelier than one for which it must be written out.
        is_hidden = code.expansion.is_in_body(first.start, first.end)
        yield replace(each, cost=each.cost + 1.8) if is_hidden else each


def _by_use(code: Code, edits: Iterable[Edit]) -> Iterator[Edit]:
    """A repair often uses a value that nothing used, and seldom leaves one unused."""
    idle = {each.name for each, reads in code.reads.items() if not reads}
    idle -= {each.name for each, reads in code.reads.items() if reads}
    spans = [
        (each.name, reads[0].start_byte, reads[-1].end_byte)
        for each, reads in code.reads.items()
        if reads
    ]
    for each in edits:
        start, end, _ = each.splices[0]
        words = {word for splice in each.splices for word in re.findall(r"\w+", splice.text)}
        covered = {name for name, first, last in spans if start <= first and last <= end}
        uses_idle = each.idea in _SUBSTITUTIONS and not idle.isdisjoint(words)
        yield replace(each, cost=each.cost + 1.5 * bool(covered - words) - 1.2 * uses_idle)


def _kept_types(code: Code, edits: Iterable[Edit]) -> Iterator[Edit]:
    """`max` takes two values of one type, and one edit that is refused costs a second build."""
    calls = (each for each in code.calls_of("min", "max") if not code.calls.targets(each))
    spans = [each.byte_range for call in calls for each in arguments_of(call)]
    widths = {each.name: code.spelled_out(each.type) for each in code.variables}

    def widest(text: bytes) -> int:
        outside = re.sub(rb"\[[^][]*(?:\[[^][]*\][^][]*)*\]", b"", text)
        types = [widths.get(word, word) for word in re.findall(r"[\w.]+", decode(outside))]
        is_real = any(re.search(r"double|float|\d\.", each) for each in types)
        return 2 if is_real else any(re.search(r"long|\dLL", each) for each in types)

    for each in edits:
        inside = (
            (start, end)
            for start, end in spans
            if any(start <= one.start and one.end <= end for one in each.splices)
        )
        if all(
            widest(code.text[start:end]) == widest(spliced(code.text, each.splices, start, end))
            for start, end in inside
        ):
            yield each


def _repeated(code: Code, edits: Iterable[Edit]) -> Iterator[Edit]:
    """A slip is often made twice, and then mending one of them shows no gain."""
    alike: defaultdict[object, dict[object, Edit]] = defaultdict(dict)
    for each in edits:
        if len(each.splices) == 1 and each.cost < 4.5:
            start, end, new = each.splices[0]
            named = (value for name, value in each.fields.items() if not name.endswith("_line"))
            words = [value if isinstance(value, str) else text_of(value) for value in named]
            for line in (0, line_of(each.at)):  # everywhere, and on one line
                alike[words[-1], code.text[start:end], new, line].setdefault(start, each)
    for group in alike.values():
        first, *others = group.values()
        if 0 < len(others) < MOST_PLACES:
            splices = tuple(each.splices[0] for each in group.values())
            also = tuple(each.at for each in others)
            yield replace(first, cost=first.cost + 1, splices=splices, also=also)


def _is_vacuous(text: bytes, change: Edit) -> bool:
    for splice in change.splices:
        start, end = max(splice.start - 30, 0), splice.end + 30
        old, new = text[start:end], spliced(text, [splice], start, end)
        if len(_VACUOUS.findall(new)) > len(_VACUOUS.findall(old)):
            return True
    return False


def distinct(code: Code, edits: Iterable[Edit]) -> list[Edit]:
    """The cheapest first, and each resulting program once."""
    seen, kept = {hash(b"".join(code.text.split()))}, []
    for each in sorted((each for each in edits if each.splices), key=lambda each: each.cost):
        mirrored = (copy for one in each.splices for copy in code.expansion.mirrored(one))
        each = replace(each, splices=tuple(dict.fromkeys(mirrored)))
        text = spliced(code.text, each.splices)
        # Blanks matter only inside a literal.
        key = hash(text if re.search("[\"']", each.splices[0].text) else b"".join(text.split()))
        if key not in seen and text != code.text and not _is_vacuous(code.text, each):
            seen.add(key)
            kept.append(each)
        if len(kept) == _MOST_EDITS:
            break
    return kept


def candidates(code: Code, mismatches: Sequence[output.WrongLine]) -> list[Edit]:
    families = (
        undo,
        counting,
        scopes,
        state,
        formats,
        missing_cases,
        ranges,
        remainders,
        statements,
        operators,
        values,
        sizes,
    )
    found = [each for family in families for each in family.edits(code) if each.splices]
    found = [
        *_in_context(code, _by_use(code, _kept_types(code, found))),
        *output.edits(code, mismatches),
    ]
    found += sizes.for_large_answers(code, [answer for _, answer in mismatches])
    return [*found, *_repeated(code, found)]
