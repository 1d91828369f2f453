"""Moves that take something out of an input.

No move knows the format. Each guesses which number counts what it drops, and offers the input with
that number lowered as well as without. A wrong guess costs one run of the validator.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from kata.stress.shrinking.tokens import (
    HEADER_TOKENS,
    Line,
    Lines,
    Place,
    integer,
    integers,
    permutation_base,
    spans,
    with_tokens,
    without,
)

_NEARBY_LINES = 3
_LOOK_AHEAD = 200


def _counts(lines: Lines, rows: Iterable[int]) -> dict[Place, int]:
    return {
        (row, index): value
        for row in rows
        for index, token in enumerate(lines[row][:HEADER_TOKENS])
        if (value := integer(token)) and value > 0
    }


def _shape(line: Line) -> tuple[int, bool]:
    return len(line), bool(line) and integer(line[0]) is not None


def _lowered(lines: Lines, place: Place, value: int, amount: int) -> Iterator[Lines]:
    """Lowers a count, and then its neighbours too, for a header such as "n k" with k <= n."""
    yield with_tokens(lines, {place: value - amount})
    if 1 < len(lines[place[0]]) <= HEADER_TOKENS:
        header = _counts(lines, [place[0]])
        yield with_tokens(lines, {at: max(each - amount, 1) for at, each in header.items()})


def _without_lines(lines: Lines, span: range) -> Iterator[Lines]:
    rest = without(lines, span)
    shape = _shape(lines[span.start])
    above = range(span.start - 1, max(span.start - _LOOK_AHEAD, 0), -1)
    header = itertools.islice((row for row in above if _shape(lines[row]) != shape), 1)
    for place, value in _counts(lines, [*range(min(span.start, 2)), *header]).items():
        following = len(lines) - place[0] - 1
        if value > following:
            continue
        # It may count lines, cases of equal length, or cases of which this span is one.
        equal_cases, uneven = divmod(len(span) * value, following)
        for amount in dict.fromkeys([len(span), 1 if uneven else equal_cases, 1]):
            if amount <= value:
                yield from _lowered(rest, place, value, amount)
    yield rest


def _case_spans(lines: Lines) -> Iterator[range]:
    for (row, _), count in _counts(lines, range(min(len(lines), 1))).items():
        length, uneven = divmod(len(lines) - 1, count)
        if length > 1 and not uneven:
            for span in spans(count):
                yield range(row + 1 + span.start * length, row + 1 + span.stop * length)
    for start, line in enumerate(lines):
        # A case ends after as many lines as its header says, or where a like header comes.
        ahead = range(start + 1, min(start + _LOOK_AHEAD, len(lines)))
        alike = (row for row in ahead if _shape(lines[row]) == _shape(line))
        stated = [start + 1 + count for count in _counts(lines, [start]).values()]
        ends = [*stated[:2], *itertools.islice(alike, 2), start + 2, len(lines)]
        yield from (range(start, end) for end in dict.fromkeys(ends) if end <= len(lines))


def drop_cases(lines: Lines) -> Iterator[Iterable[Lines]]:
    return (_without_lines(lines, span) for span in _case_spans(lines))


def drop_lines(lines: Lines) -> Iterator[Iterable[Lines]]:
    # The first line is apt to be a header, so the halving starts below it.
    for span in spans(max(len(lines) - 1, 0)):
        yield _without_lines(lines, range(span.start + 1, span.stop + 1))


def _cells(line: Line) -> Sequence[str]:
    """A line's tokens, or the characters of its only one. A sign stays with its digits."""
    is_word = len(line) == 1 and (integer(line[0]) or 0) >= 0
    return line[0] if is_word else line


def _without_cells(line: Line, span: range) -> Line:
    kept = without(_cells(line), span)
    return ["".join(kept)] if len(line) == 1 else kept


def _renumbered(line: Line, base: int) -> Line:
    ranks = {token: str(rank) for rank, token in enumerate(sorted(line, key=int), base)}
    return [ranks[token] for token in line]


def _without_columns(lines: Lines, rows: range, span: range) -> Iterator[Lines]:
    width = len(_cells(lines[rows.start]))
    cut = [_without_cells(lines[row], span) for row in rows]
    renumbered = [
        line if len(lines[row]) == 1 or base is None else _renumbered(line, base)
        for row, line in zip(rows, cut, strict=True)
        for base in [permutation_base(lines[row])]
    ]
    nearby = {*range(max(rows.start - _NEARBY_LINES, 0), rows.start), *range(min(rows.start, 1))}
    counts = _counts(lines, sorted(nearby, reverse=True))
    for block in [cut] if renumbered == cut else [renumbered, cut]:
        rest = [*lines[: rows.start], *block, *lines[rows.stop :]]
        for place, value in counts.items():
            if value == width:
                yield from _lowered(rest, place, value, len(span))
        # A list may have its count at the head of its own line.
        if span.start and len(lines[rows.start]) > 1 and lines[rows.start][0] == str(width - 1):
            yield with_tokens(rest, {(rows.start, 0): width - 1 - len(span)})
        yield rest


def drop_items(lines: Lines) -> Iterator[Iterable[Lines]]:
    """Tokens or characters: from all the lines of a block of equal width, then from each."""
    start = 0
    for width, block in itertools.groupby(len(_cells(line)) for line in lines):
        rows = range(start, start + len(list(block)))
        start = rows.stop
        # The first line of the block may be a header that happens to be as wide.
        for chosen in dict.fromkeys([rows, rows[1:], *(range(row, row + 1) for row in rows)]):
            for span in spans(width) if chosen else ():
                if len(span) < width:
                    yield _without_columns(lines, chosen, span)


def _without_cross(lines: Lines, place: Place, side: int, row: int, column: int) -> Iterator[Lines]:
    top = place[0] + 1
    grid = without(lines[top : top + side], range(row, row + 1))
    grid = [_without_cells(line, range(column, column + 1)) for line in grid]
    yield from _lowered([*lines[:top], *grid, *lines[top + side :]], place, side, 1)


def drop_row_and_column(lines: Lines) -> Iterator[Iterable[Lines]]:
    for place, side in _counts(lines, range(len(lines))).items():
        grid = lines[place[0] + 1 : place[0] + 1 + side]
        if 1 < side == len(grid) and all(len(_cells(line)) == side for line in grid):
            # The diagonal comes first, since it keeps a symmetric matrix symmetric.
            for shift, row in itertools.product(range(side), repeat=2):
                yield _without_cross(lines, place, side, row, (row + shift) % side)


def _without_label(lines: Lines, numbers: dict[Place, int], label: int) -> Iterator[Lines]:
    above = {place: value - 1 for place, value in numbers.items() if value > label}
    yield with_tokens(lines, above | {(0, 0): int(lines[0][0]) - 1})


def drop_unused_labels(lines: Lines) -> Iterator[Iterable[Lines]]:
    """Takes a vertex that no edge names out of a graph, renumbering those above it."""
    count = integer(lines[0][0]) if lines and lines[0] else None
    numbers = integers(lines, range(1, len(lines)))
    used = set(numbers.values())
    if count and used and max(used) <= count:
        for label in range(min(count, _LOOK_AHEAD), 0, -1):
            if label not in used:
                yield _without_label(lines, numbers, label)
