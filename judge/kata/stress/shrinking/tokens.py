"""An input as lines of tokens, which is what the shrinker's moves work on."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

Line = Sequence[str]
Lines = Sequence[Line]
Place = tuple[int, int]  # of a token: its line, and its index there

Item = TypeVar("Item")

HEADER_TOKENS = 4  # a count is among the first few tokens of its line

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99}")


def parse(data: bytes) -> Lines:
    return [
        [token.decode(errors="surrogateescape") for token in line.split()]
        for line in data.splitlines()
    ]


def render(lines: Lines) -> bytes:
    return "".join(" ".join(line) + "\n" for line in lines).encode(errors="surrogateescape")


def integer(token: str) -> int | None:
    return int(token) if _INTEGER.fullmatch(token) else None


def integers(lines: Lines, rows: Iterable[int]) -> dict[Place, int]:
    return {
        (row, index): value
        for row in rows
        for index, token in enumerate(lines[row])
        if (value := integer(token)) is not None
    }


def with_tokens(lines: Lines, changes: Mapping[Place, object]) -> Lines:
    changed = {row: list(lines[row]) for row in {row for row, _ in changes}}
    for (row, index), token in changes.items():
        changed[row][index] = str(token)
    return [changed.get(row, line) for row, line in enumerate(lines)]


def permutation_base(line: Line) -> int | None:
    """0 or 1 if the line holds each number from there on once."""
    present = set(line)
    base = 0 if "0" in present else 1
    return base if present == set(map(str, range(base, base + len(line)))) else None


def spans(length: int) -> Iterator[range]:
    """The whole, its halves, their halves, and so on down to single items."""
    width = length
    while width:
        yield from (range(start, min(start + width, length)) for start in range(0, length, width))
        width = (width + 1) // 2 if width > 1 else 0


def without(items: Sequence[Item], span: range) -> list[Item]:
    return [*items[: span.start], *items[span.stop :]]
