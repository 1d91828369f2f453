"""The files that a run reads and writes."""

import fcntl
import os
import stat
from collections.abc import Iterable
from functools import cache
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING

from kata.files.encoding import chunks_of, clean_chunks, not_regular

if TYPE_CHECKING:
    from ctypes import CDLL

# Linux's own numbers. A Python built for an old C library, as conda's is, has no names for them.
_CLOSE_ON_EXEC_AND_ALLOW_SEALING = 0b11
_ADD_SEALS = 1033
_NO_MORE_SEALS_SHRINKING_GROWING_OR_WRITING = 0b1111


def open_test(path: Path) -> FileIO:
    # Without O_NONBLOCK, opening a named pipe would wait for ever.
    file = FileIO(path, opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK))
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise not_regular(path)
    return file


@cache
def _libc() -> "CDLL":
    import ctypes

    return ctypes.CDLL(None, use_errno=True)


def _memfd_from_libc(name: str, flags: int) -> int:
    import ctypes

    descriptor: int = _libc().memfd_create(name.encode(), flags)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return descriptor


def _memfd() -> int:
    create = getattr(os, "memfd_create", _memfd_from_libc)
    return create("kata", _CLOSE_ON_EXEC_AND_ALLOW_SEALING)


def in_memory() -> FileIO:
    return FileIO(_memfd(), "r+")


def sealed_bytes(data: bytes) -> int:
    """Like `sealed`, in half the system calls, for a little data. Gives a bare descriptor."""
    descriptor = _memfd()
    os.pwrite(descriptor, data, 0)
    fcntl.fcntl(descriptor, _ADD_SEALS, _NO_MORE_SEALS_SHRINKING_GROWING_OR_WRITING)
    return descriptor


def sealed(chunks: Iterable[bytes]) -> FileIO:
    """A file in memory that a program can seek in and reopen, but never change."""
    file = in_memory()
    for chunk in chunks:
        while chunk:
            chunk = chunk[file.write(chunk) :]
    fcntl.fcntl(file, _ADD_SEALS, _NO_MORE_SEALS_SHRINKING_GROWING_OR_WRITING)
    file.seek(0)
    return file


def exact_copy(path: Path) -> FileIO:
    with open_test(path) as original:
        return sealed(chunks_of(original))


def clean_copy(path: Path) -> FileIO:
    """A sealed copy of a test file, as if it had been saved cleanly."""
    with open_test(path) as original:
        return sealed(clean_chunks(original))
