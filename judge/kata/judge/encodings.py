"""Where a source and its tests are saved in different encodings."""

import os
from contextlib import suppress
from io import FileIO
from pathlib import Path

from kata.files.encoding import clean_chunks, encoding_of, read_clean
from kata.problem import MIB, Case
from kata.run.files import open_test, sealed
from kata.run.program import Program
from kata.text.facts import Facts, KataError, fact

_SAMPLE_BYTES = 1 << 16
_LARGEST_RECODED_BYTES = 16 * MIB


def _of_program(program: Program) -> str:
    """Only C and C++ reach the compiler as they are."""
    return encoding_of(program.spec.source.text) if program.can_sanitize else "utf-8"


def converted(path: Path, named: str, program: Program) -> FileIO:
    """A copy of a test in the source's encoding. `named` is that of the tests, or of the source."""
    ours = _of_program(program)
    if "utf-8" not in (ours, named):
        ours = named
    data = read_clean(path, 1024 * MIB)
    theirs = encoding_of(data) if named == ours else named
    with suppress(UnicodeError):
        data = data.decode(theirs).encode(ours)
    return sealed([data])


def as_utf8(output: int, answer: int) -> tuple[bytes, bytes] | None:
    """The two files in one encoding, if either is in another."""
    if max(os.fstat(file).st_size for file in (output, answer)) > _LARGEST_RECODED_BYTES:
        return None
    got, wanted = (os.pread(file, _LARGEST_RECODED_BYTES, 0) for file in (output, answer))
    with suppress(UnicodeError):
        texts = got.decode(encoding_of(got)).encode(), wanted.decode(encoding_of(wanted)).encode()
        return texts if texts != (got, wanted) else None
    return None


def clash(program: Program, case: Case) -> Facts:
    sample = b""
    for path in filter(None, (case.input, case.answer)):
        with suppress(KataError, OSError), open_test(path) as file:
            head = next(clean_chunks(file))
            sample += (
                head
                if len(head) < _SAMPLE_BYTES
                else head[: head.rfind(b"\n", 0, _SAMPLE_BYTES) + 1]
            )
    if sample.isascii() or (program.can_sanitize and program.spec.source.text.isascii()):
        return ()
    ours, theirs = _of_program(program), encoding_of(sample)
    if ours == theirs:
        return ()
    return (
        fact(
            "encodings_differ",
            "The source is in {ours} and the tests are in {theirs}, which may be the cause. To "
            "convert the tests, add --encoding {theirs}.",
            ours=ours,
            theirs=theirs,
        ),
    )
