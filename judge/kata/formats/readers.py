"""The table of readers. Only one whose files are there is imported."""

import fnmatch
from importlib import import_module
from typing import Protocol, cast

from kata.files.folder import Folder
from kata.problem import Problem

# Each reader, by precedence, and the names that make it worth importing and asking.
_READERS = {
    "plain": ("problem.toml",),
    "polygon": ("problem.xml",),
    "icpc": ("problem.yaml", "domjudge-problem.ini", "data/"),
    "uoj": ("problem.conf",),
    "luogu": ("config.yml", "config.yaml", "interactive_lib.cpp"),
    "hydro": ("config.yaml", "config.yml", "config.ini", "problem.yaml"),
    "syzoj": ("data.yml", "spj_*"),
    "hustoj": (
        *("input.name", "output.name", "prepend.c", "prepend.cc", "append.c", "append.cc"),
        "*[[]*].in",
        *(stem + suffix for stem in ("spj", "tpj", "upj") for suffix in ("", ".c", ".cc")),
    ),
    "lemon": ("*.cdf",),
    "unread": ("contest.yaml", "task.yaml", "problem.json"),
}


class Reader(Protocol):
    def matches(self, folder: Folder) -> bool: ...
    def read(self, folder: Folder) -> Problem: ...


def _has_sign(folder: Folder, sign: str) -> bool:
    if "*" in sign:
        return bool(fnmatch.filter(folder.lowered, sign))
    return bool(folder.folder(sign[:-1]) if sign[-1] == "/" else folder.file(sign))


def reader_for(folder: Folder) -> Reader | None:
    for module, signs in _READERS.items():
        if any(_has_sign(folder, sign) for sign in signs):
            reader = cast(Reader, import_module(f"kata.formats.{module}"))
            if reader.matches(folder):
                return reader
    return None


def is_package(folder: Folder) -> bool:
    return reader_for(folder) is not None


def is_sign(name: str) -> bool:
    return any(fnmatch.fnmatch(name.lower(), sign) for signs in _READERS.values() for sign in signs)
