"""Files as people save them. Tests and C sources stay bytes; all other text is made here."""

import codecs
import itertools
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from kata.text.facts import Fact, KataError, blaming, fact, refusal

CHUNK_BYTES = 1 << 18
MAX_TEXT_BYTES = 64 << 20

_LIKELY = ["utf_8", "utf_16", "gb18030", "cp1252"]
# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ANY_MARK = (*_MARKS, codecs.BOM_UTF8)
_DOS_END_OF_FILE = b"\x1a"


def encoding_of(data: bytes) -> str:
    with suppress(UnicodeDecodeError):  # the library takes longer to import than to judge a kata
        data.decode()
        return "utf-8"
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_LIKELY).best()
    return codecs.lookup(best.encoding).name if best else "utf-8"


def to_text(data: bytes) -> str:
    return data.decode(encoding_of(data), "backslashreplace")


def chunks_of(file: BinaryIO) -> Iterator[bytes]:
    """From where the file stands, which it does not leave."""
    offset = file.tell()
    while chunk := os.pread(file.fileno(), CHUNK_BYTES, offset):
        offset += len(chunk)
        yield chunk


def _unmarked(file: BinaryIO) -> Iterator[bytes]:
    chunks = chunks_of(file)
    head = next(chunks, b"")
    if wide := next((name for mark, name in _MARKS.items() if head.startswith(mark)), None):
        return map(str.encode, codecs.iterdecode(itertools.chain([head], chunks), wide, "replace"))
    return itertools.chain([head.removeprefix(codecs.BOM_UTF8)], chunks)


def is_clean(data: bytes) -> bool:
    """True only if `clean_chunks` would change nothing."""
    return not (data.startswith(_ANY_MARK) or b"\r" in data or data.endswith(_DOS_END_OF_FILE))


def needs_cleaning(file: BinaryIO) -> bool:
    return not all(map(is_clean, chunks_of(file)))


def clean_chunks(file: BinaryIO) -> Iterator[bytes]:
    """Only what needs no guess: a mark is honoured, and without NUL, line ends become LF."""
    held, is_text = b"", None
    for chunk in _unmarked(file):
        text = held + chunk
        if is_text is None and (b"\r" in text or text.endswith(_DOS_END_OF_FILE)):
            is_text = not any(b"\0" in each for each in _unmarked(file))
        if is_text:
            # What these last bytes mean depends on the next chunk.
            cut = len(text) - min(len(text) - len(text.rstrip(b"\r" + _DOS_END_OF_FILE)), 2)
            text, held = _with_line_feeds(text[:cut]), text[cut:]
        yield text
    yield _with_line_feeds(held.removesuffix(_DOS_END_OF_FILE))


def _with_line_feeds(text: bytes) -> bytes:
    # CR CR LF is what Windows makes of a CRLF written in text mode.
    return text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def no_such_file(path: Path) -> Fact:
    return fact("no_such_file", "{path}: no such file", path=path)


def not_regular(path: Path) -> KataError:
    return refusal("not_regular", "{path}: not a regular file", path=path)


def too_large(path: Path, max_bytes: int) -> KataError:
    return refusal(
        "file_size",
        "{path}: larger than the limit of {limit:,} KiB",
        path=path,
        limit=max_bytes >> 10,
    )


def first_bytes(path: Path, count: int) -> bytes:
    with blaming(path), path.open("rb") as file:
        return file.read(count)


def read_clean(path: Path, max_bytes: int = MAX_TEXT_BYTES) -> bytes:
    with blaming(path):
        size = path.stat().st_size
        if not path.is_file():
            raise not_regular(path)
        if size > max_bytes:
            raise too_large(path, max_bytes)
        with path.open("rb") as file:
            return b"".join(clean_chunks(file))


def read_text(path: Path, max_bytes: int = MAX_TEXT_BYTES) -> str:
    return to_text(read_clean(path, max_bytes))
