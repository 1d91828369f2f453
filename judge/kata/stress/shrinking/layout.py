"""Learns from a generator's inputs which number counts which items.

A layout must account for every line of every sample, and no other as simple may do so.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from kata.stress.shrinking.tokens import HEADER_TOKENS, Line, Lines, integer

Field = tuple[int, int]  # a number of a header: the header's place in the layout, and its own there

_MOST_PARTS = 5
_MOST_READINGS = 50


class Count(Struct, frozen=True):
    field: Field
    less: int = 0  # 1 for the n - 1 edges of a tree


class Part(Struct, frozen=True):
    """One line, or a block of `rows` lines.

    The cells of a line are its tokens, or the characters of a "word". A "list" starts with its own
    count. The lines of a "ragged" block differ in width, as commands do.
    """

    kind: Literal["tokens", "word", "list", "ragged"]
    rows: Count | None = None
    width: Count | None = None

    @property
    def is_header(self) -> bool:
        return self == Part("tokens")


Layout = tuple[Part, ...]
Parts = Sequence[Lines]  # an input, cut as its layout says


def value(parts: Parts, field: Field) -> int:
    return int(parts[field[0]][0][field[1]])


def size(parts: Parts, count: Count) -> int:
    return value(parts, count.field) - count.less


def fields(layout: Layout, samples: Sequence[Parts]) -> list[Field]:
    return [
        (place, index)
        for place, part in enumerate(layout)
        if part.is_header or part.kind == "list"
        for index in range(len(samples[0][place][0]) if part.is_header else 1)
        if all(integer(parts[place][0][index]) is not None for parts in samples)
    ]


def cells(part: Part, line: Line) -> Sequence[str]:
    return line[0] if part.kind == "word" else line[1:] if part.kind == "list" else line


def _fitting(
    blocks: Sequence[Lines], rows: Count | None, counts: Sequence[Count], done: Sequence[Parts]
) -> Iterator[Part]:
    """What these lines, a block from each sample, could be."""
    lines = [(parts, line) for parts, block in zip(done, blocks, strict=True) for line in block]
    widths = {len(line) for _, line in lines}
    counted = [
        part
        for count in counts
        for part in (Part("tokens", rows, count), Part("word", rows, count))
        if part.kind == "tokens" or widths == {1}
        if all(len(cells(part, line)) == size(parts, count) for parts, line in lines)
    ]
    yield from counted
    lengths = {len(cells(part, line)) for part in counted for _, line in lines}
    if len(lengths) > 1 or max(lengths, default=0) > HEADER_TOKENS:
        return  # that is no coincidence
    if not rows and widths == {1} and all(line[0].isalpha() for _, line in lines):
        yield Part("word")
    elif len(widths) == 1 and 0 < min(widths) <= HEADER_TOKENS:
        yield Part("tokens", rows)
    elif not rows and all(line and integer(line[0]) == len(line) - 1 for _, line in lines):
        yield Part("list")
    elif rows and widths and 0 < min(widths) < max(widths) <= HEADER_TOKENS:
        yield Part("ragged", rows)


def _readings(
    samples: Sequence[Lines], layout: Layout, done: Sequence[Parts]
) -> Iterator[tuple[Layout, Sequence[Parts]]]:
    rests = [lines[sum(map(len, parts)) :] for lines, parts in zip(samples, done, strict=True)]
    if not any(rests):
        yield layout, done
    if not any(rests) or len(layout) == _MOST_PARTS:
        return
    counts = [Count(field, less) for field in fields(layout, done) for less in (0, 1)]
    for rows in (None, *counts):
        heights = [size(parts, rows) if rows else 1 for parts in done]
        pairs = list(zip(heights, rests, strict=True))
        if all(0 <= height <= len(rest) for height, rest in pairs) and max(heights) > bool(rows):
            blocks = [rest[:height] for height, rest in pairs]
            longer = [[*parts, block] for parts, block in zip(done, blocks, strict=True)]
            for part in _fitting(blocks, rows, counts, done):
                yield from _readings(samples, (*layout, part), longer)


def learn(samples: Sequence[Lines]) -> tuple[Layout, Sequence[Parts]] | None:
    """The simplest layout, and each sample cut by it. None if there is none, or a tie."""
    found = list(itertools.islice(_readings(samples, (), [[] for _ in samples]), _MOST_READINGS))
    fewest = min((len(layout) for layout, _ in found), default=0)
    simplest = [reading for reading in found if len(reading[0]) == fewest]
    return simplest[0] if len(simplest) == 1 and len(found) < _MOST_READINGS else None
