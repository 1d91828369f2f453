"""What a C or C++ source that does compile has to be told."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from kata.build.typos import string_for_char
from kata.text.facts import Fact, fact
from kata.text.findings import CompilerWarning
from kata.text.safe import clip, decode, visible

_NUMBER = r"(?:(?:unsigned|signed|long|short) ?)*(?:int|char|float|double|bool)?"
# Only scanf wants a pointer to a number; a pointer to char is also for the %s of printf.
_NO_AMPERSAND = (
    r"format (?:.* of|specifies) type [‘'](?:(?!char)|(?=.*\n(?!.*(?:printf|%\d*[s[])).*scanf))"
    rf"{_NUMBER} ?\*[’'].* has type .*[‘']{_NUMBER}[’'][)}}]? \["
)


def missing_return(warnings: bytes, source_name: str) -> list[Fact]:
    """Optimised C++ runs on past the end of such a function, to any verdict at all."""
    words = r"no return statement|non-void \w+ does not return a value \["
    pattern = rf"{re.escape(source_name)}:(\d+):\d+: warning: (?:{words})"
    found = re.search(pattern, os.fsdecode(warnings))
    if found is None:
        return []
    return [
        fact(
            "missing_return",
            "The function that ends on line {line} returns no value, which can crash, loop or eat "
            "memory. Return one, or make it void.",
            line=int(found[1]),
        )
    ]


def windows_format(source: bytes, executable: Path) -> list[Fact]:
    # Many templates have it under `#ifdef _WIN32`, so only the built program can tell.
    if b"%I64" not in source or b"%I64" not in executable.read_bytes():
        return []
    return [
        fact(
            "windows_format",
            "%I64d works only on Windows; here it means a width of 64. Write %lld.",
        )
    ]


def joined_comment(source: bytes) -> list[Fact]:
    """In GBK, Big5 and Shift JIS, a character's second byte can be a backslash."""
    found = re.search(rb"//.*[\x81-\xfe]\\[ \t]*\n", source) if b"\\\n" in source else None
    if found is None or "\ufffd" not in found[0].decode(errors="replace"):
        return []
    return [
        fact(
            "joined_comment",
            "The last byte of the comment on line {line} is a backslash, so the compiler takes "
            "the next line for a comment too. Save the file as UTF-8.",
            line=source.count(b"\n", 0, found.end()),
        )
    ]


# Both GCC and Clang have known these names for many years.
_TELLING = (
    *("return-type", "uninitialized", "format", "array-bounds", "sequence-point", "empty-body"),
    *("misleading-indentation", "unused-value", "tautological-compare", "parentheses"),
    *("shift-count-overflow", "overflow", "div-by-zero"),
)
_THEIR_KIN = (
    "aggressive-loop-optimizations",
    "unsequenced",
    "division-by-zero",
    "integer-overflow",
)
# Advice on style that comes under the same names, and what a note says already.
_PASSED_OVER = (
    r"around .(&&|\+|-|arithmetic)|within .\|\||explicit braces|comma operator|unnecessary paren"
    r"|no return statement|does not return a value$"
)
_MOST = 5


def warning_flags(given: Sequence[str]) -> list[str]:
    """None where they could turn into errors, and none that the user turned off."""
    if any(flag.startswith("-Werror") for flag in given):
        return []
    return [f"-W{name}" for name in _TELLING if f"-Wno-{name}" not in given]


def _in_plain_words(line: int, words: str, message: str) -> CompilerWarning | None:
    """`message` is the whole warning, with the source that it quotes."""
    if re.match(_NO_AMPERSAND, message):
        return CompilerWarning(
            "missing_ampersand",
            "{file}:{line}: a `&` is missing. `scanf` needs the address of the variable, as in "
            '`scanf("%d", &n)`.',
            line,
            words,
        )
    if quotes := string_for_char(line, message):  # which C lets through
        return CompilerWarning(quotes.kind, quotes.sentence, line, words, fields=quotes.fields)
    return None


def worth_showing(printed: bytes, source_name: str, given: Sequence[str]) -> list[CompilerWarning]:
    wants_all = any(re.match(r"-W(?!no-|[alp],)|-pedantic", flag) for flag in given)
    pattern = (
        rf"(?m)^(?:.*/)?{re.escape(source_name)}:(\d+):\d+: warning: "
        r"((.*?)(?: \[-W([^\]=]+)=?\d?\])?$(?:\n(?!\S*:\d+:).*)?)"
        r"(?=((?:\n .*)*\n.*note: (?:in expansion of|expanded from) macro)?)"
    )
    plain, others = {}, {}
    for number, message, text, name, from_macro in re.findall(pattern, decode(printed)):
        if name == "unused-value" and from_macro:  # as from `#define dbg(...) 42`
            continue
        line, words = int(number), clip(visible(text), 200)
        is_telling = name in (*_TELLING, *_THEIR_KIN) and not re.search(_PASSED_OVER, text)
        if warning := _in_plain_words(line, words, message):
            plain[line] = warning
        elif is_telling or (wants_all and name):
            others[line, words] = CompilerWarning(
                "compiler_warns", "{file}:{line}: {text}", line, words
            )
    # What else is said of such a line only follows from the slip.
    found = [*plain.values(), *(each for each in others.values() if each.line not in plain)]
    return found[: 4 * _MOST if wants_all else _MOST]
