"""What this C or C++ compiler is and can do. Each answer is found by trying, and remembered.

`setup` is a key for the compiler and the flags that every such build has.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kata.build.family import Family
from kata.build.tools import CompileError
from kata.files.cache import key_of
from kata.text.facts import KataError

# What an old compiler takes instead: a draft's name, and for our defaults the standards before.
_DRAFTS = {"++20": "++2a", "++23": "++2b", "++26": "++2c", "23": "2x"}
_BEFORE_DEFAULT = {"gnu++20": ("gnu++17", "gnu++14"), "gnu17": ("gnu11",)}
# A static program starts in half the time, and gold links it faster than the default linker.
# A file that is written in one piece lies in larger pages, which are quicker to map at each start.
LINK_CHOICES = (
    "-static -s -fuse-ld=gold -fno-use-linker-plugin -Wl,--build-id=none,--no-mmap-output-file",
    "-static -s -fuse-ld=gold",
    "-static -s",
)


def known_standard(family: Family) -> str:
    """The one that is wanted, under a name that this compiler knows."""
    wanted = family.chosen_standard or family.language.standard
    draft = re.sub(r"(\+\+)?\d+$", lambda year: _DRAFTS.get(year[0], year[0]), wanted)
    older = () if family.chosen_standard else _BEFORE_DEFAULT.get(wanted, ())
    choices = list(dict.fromkeys([wanted, draft, *older]))
    if len(choices) == 1:
        return wanted
    key = key_of(family.tool.identity, choices)
    if known := family.cache.recall(key):
        return known
    for choice in choices:
        question = ["{tool}", f"-std={choice}", "-E", "-x", "c++" if "++" in choice else "c"]
        with suppress(KataError):
            family.tools.ask([*question, os.devnull], family.tool.command)
            family.cache.remember(key, choice)
            return choice
    return wanted


def real_homes(family: Family) -> list[str]:
    """A wrapper may call a compiler that lies anywhere."""
    key = key_of(family.tool.identity, "homes")
    if (listing := family.cache.recall(key)) is None:
        listing = ""
        with suppress(KataError):
            question = ["{tool}", "-print-search-dirs"]
            listing = "\n".join(family.tools.ask(question, family.tool.command))
        family.cache.remember(key, listing)
    homes = re.findall(r"(/[^:=\n]*?)/lib\w*/(?:gcc|clang)/", listing)
    return sorted(set(map(os.path.realpath, homes)))


def probe(
    family: Family, flags: Sequence[str], text: bytes = b"int main(void) { return 0; }\n"
) -> tuple[Path, bytes]:
    """The folder of a small build, and what the compiler printed. Raises CompileError."""
    folder, name = family.cache.new_folder(), f"probe{family.language.extensions[0]}"
    (folder / name).write_bytes(text)
    return folder, family.run_compiler(folder, [name], flags)


def takes(family: Family, setup: str, flags: Sequence[str]) -> bool:
    """A refusal is not remembered, since what is missing may be installed."""
    key = key_of(setup, flags, "takes")
    if family.cache.recall(key) is None:
        try:
            probe(family, flags)
        except CompileError:
            return False
        family.cache.remember(key, "")
    return True


def static_link_flags(family: Family, setup: str) -> list[str]:
    key = key_of(setup, LINK_CHOICES)
    if (known := family.cache.recall(key)) is not None:
        return known.split()
    for choice in (*LINK_CHOICES, ""):
        with suppress(CompileError):
            _, printed = probe(family, choice.split())
            # Clang takes a flag that it lacks, and would warn of it in every compile error.
            if not any(f"'{flag}'".encode() in printed for flag in choice.split()):
                family.cache.remember(key, choice)
                return choice.split()
    return []


def reporting_allocator_flags(family: Family, setup: str) -> list[str]:
    """`new` says when it fails, but `malloc` has to be made to."""
    text = Path(__file__).with_name("failed_allocation.c").read_bytes()
    key = key_of(setup, text)
    if (entry := family.cache.find(key)) is None:
        try:
            entry = family.cache.store(key, probe(family, ["-c", "-w"], text)[0])
        except CompileError:
            return []
    family.lent.append(entry)
    return ["-Xlinker", str(entry / "program"), "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc"]
