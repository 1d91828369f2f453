"""Inputs that are much like the tests. They have no answers, but can tell two programs apart."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

_MOST_INPUTS = 30
_MOST_BYTES = 300
_LEEWAY = 5
_NUMBER = re.compile(rb"-?\d{1,18}")

_Rows = list[list[bytes]]


def _shape(rows: _Rows) -> tuple[int, ...]:
    return tuple(map(len, rows))


def _like(word: bytes, peers: Sequence[bytes], random: Random) -> bytes:
    """A number in about the range of its peers, or a word of the same length and letters."""
    if all(_NUMBER.fullmatch(each) and each == b"%d" % int(each) for each in peers):
        numbers = [int(each) for each in peers]
        near = random.choice((int(word), random.choice(numbers))) + random.randint(-2, 3)
        # Few tests say little of how large a number may be.
        largest = max(numbers) + _LEEWAY * (len({*numbers}) < _LEEWAY)
        return b"%d" % min(max(near, min(numbers)), largest)
    at = random.randrange(len(word))
    return word[:at] + bytes([random.choice(random.choice(peers))]) + word[at + 1 :]


def _variants(tests: list[_Rows], random: Random) -> Iterator[bytes]:
    # The first line says how much follows, unless several tests all have one shape.
    is_fixed = len(tests) > 2 and len({*map(_shape, tests)}) == 1
    has_header = not is_fixed and any(len(rows) > 1 for rows in tests)
    peers: defaultdict[object, list[bytes]] = defaultdict(list)

    def places(rows: _Rows) -> Iterator[tuple[int, int, object]]:
        for row in range(has_header, len(rows)):
            is_list = has_header and len({len(each[1]) for each in tests if each[1:]}) > (
                len(tests) > 2
            )
            for column in range(len(rows[row])):
                yield row, column, (min(row, 2) if has_header else row, 0 if is_list else column)

    for rows in tests:
        for row, column, role in places(rows):
            peers[role].append(rows[row][column])
    for _ in range(4 * _MOST_INPUTS):
        rows = [list(row) for row in random.choice(tests)]
        if open_places := list(places(rows)):
            for row, column, role in random.choices(open_places, k=random.randint(1, 3)):
                rows[row][column] = _like(rows[row][column], peers[role], random)
            yield b"".join(b" ".join(row) + b"\n" for row in rows)


def varied(inputs: Sequence[bytes]) -> list[bytes]:
    """The shortest first. Each has the shape of a test, but nothing says that it is valid."""
    short = [each for each in inputs if each.strip() and len(each) <= _MOST_BYTES]
    tests = [[line.split() for line in each.strip().splitlines()] for each in short]
    known = {tuple(each.split()) for each in short}
    made = dict.fromkeys(_variants(tests, Random(0))) if tests else ()
    return sorted(
        [each for each in made if tuple(each.split()) not in known][:_MOST_INPUTS], key=len
    )
