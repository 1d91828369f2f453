"""Why the build of a C or C++ source failed, in plain words."""

import itertools
import re
from collections.abc import Iterator

from kata.build import typos
from kata.build.languages import user_headers
from kata.text.facts import Facts, fact

# The patterns stay uncompiled, since most runs use a cached build and need none of them.

VOID_MAIN = fact(
    "void_main", "Write `int main`, not `void main`: a program must end with status 0."
)
_ONLY_A_CLASS = fact(
    "only_a_class",
    "This is a LeetCode class with no main. Write a main that reads the input, calls the class "
    "and prints the answer.",
)
# The linker speaks of object files and library internals, so its commonest faults are named.
_LINK_FAULTS = {
    r"undefined (?:reference to [`']main'|symbol: main$)": fact(
        "no_main", "There is no function called main. Is the file saved, and the name spelt so?"
    ),
    r"relocation (?:overflow|truncated to fit|\S+ out of range)|failed to convert GOTPCREL": (
        fact(
            "huge_globals",
            "The global arrays take more than 2 GiB, which is too much to link. Check their sizes.",
        )
    ),
}
_WINDOWS_NAMES = (
    r"(?:f?scanf|sscanf|s?printf|gets|fopen|freopen|str(?:n?cpy|cat))_s|_?getche?|_?itoa|Sleep"
    r"|_?str(?:rev|upr|lwr|icmp)|__int64"
)
_UNDECLARED = r"(?:error:|undeclared identifier|type name|undefined reference to) [‘'`]({})[’']"
_WINDOWS_HEADERS = r"(?:windows|conio|io|direct|process|tchar|stdafx|pch)\.h"
# Each is looked for in the first error alone, since the others may only follow from it.
_SLIPS = {
    rf"(?i)[ ']({_WINDOWS_HEADERS})'?:? (?:No such file|file not found)": fact(
        "windows_header",
        "{name} exists only on Windows, and most judges run Linux. Remove it, and what needs it.",
    ),
    r"[ '](\S*\\\S+?|(?!bits/stdc\+\+\.h)(?i:bits/stdc\+\+\.h))'?:? "
    r"(?:No such file|file not found)": fact(
        "windows_path",
        "Only Windows finds {name}. On Linux, a header's name needs / and its exact letter case.",
    ),
    r"forbids declaration of [‘'](\w+)[’'] with no type": fact(
        "no_return_type",
        "`{name}` has no type, which only some compilers for Windows allow. Write one before it, "
        "such as void or int.",
    ),
    r"main[’'] must return [‘']int": VOID_MAIN,
    _UNDECLARED.format("gets"): fact(
        "no_gets", "`gets` is no longer in the language. Use `fgets` or `getline`."
    ),
    _UNDECLARED.format(_WINDOWS_NAMES): fact(
        "windows_name",
        "`{name}` exists only on Windows, and most judges run Linux. Use the standard library.",
    ),
}
_UNSEEN_HEADER = (
    r":(\d+):\d+: .*error: (?:cannot open file )?'?(.+?)"
    r"'?(?:: No such|: Permission denied| file not found)"
)
_BRING_A_PAGE = ("foreign_sign", "wrong_arrows", "cannot_read", "cannot_print")  # of more errors
_CLASH = (
    r"reference to [‘'](\w+)[’'] is ambiguous|redefinition of '(\w+)' as different kind"
    r"|(\w+)(?: ?\[\w*\])*[’'] redeclared as different kind"
)
_LIBRARY_NOTE = r"(?m)^(?:/usr/|/\S*/include/)\S+: note: .*"
_ERROR = r"(?m)^(?! ).*(?:error: |undefined reference).*\n?(?: +\d* \|.*\n?)*"
_TEMPORARY_OBJECT = r"(?m)(?:^|(?<=: ))/[^:\n]*/(?:cc\w{6}|[^/:\n]*-[0-9a-f]{6})\.o: ?"
_INCLUDE_TRAIL = r"(?m)^(?:In file included| {16}) from .*:\d+[:,]\n"
# Other lines go with the message above: quoted source, and GCC's indented notes.
_NEW_MESSAGE = r"\S.*?: +(?! )(?:In |(?:recursively )?required |[a-z ]*(?:error|warning):|note: \S)"
_LIBRARY_DETAIL = (
    r"(?:/usr/|/\S*/include/c\+\+/)\S+: +(?:In |(?:recursively )?required "
    r"|note: (?:candidate(?::| function| template)|in \w+ of|expanded from))"
)


def _without_library_detail(errors: str) -> Iterator[str]:
    """One mistake with a template brings pages of the library's includes, calls and overloads."""
    wanted = True
    for line in re.sub(_INCLUDE_TRAIL, "", errors).split("\n"):
        if re.match(_NEW_MESSAGE, line):
            wanted = not re.match(_LIBRARY_DETAIL, line)
        if wanted:
            yield line


def _first_error(errors: str) -> tuple[str, str]:
    """With the source that it quotes; and its notes."""
    first, second = (*itertools.islice(re.finditer(_ERROR, errors), 2), None, None)[:2]
    if first is None:
        return "", ""
    return first[0], errors[first.end() : second.start() if second else None]


def _named_slip(errors: str) -> tuple[str, Facts] | None:
    """The first error alone, if it is one whose cause is certain."""
    first, notes = _first_error(errors)
    headline = first.partition("\n")[0]
    for sign, remark in _SLIPS.items():
        if found := re.search(sign, headline):
            return first, (remark.given(name="".join(found.groups())),)
    if (clash := re.search(_CLASH, headline)) and (library := re.search(_LIBRARY_NOTE, notes)):
        own = (
            line
            for line in notes.split("\n")
            if ": note: " in line and not re.match(_LIBRARY_NOTE, line)
        )
        sides = [*itertools.islice(own, 1), library[0].rstrip()]
        return first + "\n".join(sides), (
            fact(
                "name_clash",
                "The library has a `{name}` too, and your global clashes with it. Rename yours.",
                name="".join(clash.groups("")),
            ),
        )
    return None


def explained(errors: str, source: str) -> tuple[str, Facts]:
    """A failed build's messages without their noise, and the cause where that is known."""
    errors = re.sub(_TEMPORARY_OBJECT, "", errors)
    for sign, meaning in _LINK_FAULTS.items():
        # An indented line is the user's source, quoted.
        if line := re.search(rf"^(?! ).*(?:{sign}).*", errors, re.MULTILINE):
            has_class = re.search(r"\b(class|struct) Solution\b", source)
            return line[0], (_ONLY_A_CLASS if has_class and meaning.kind == "no_main" else meaning,)
    if slip := _named_slip(errors):
        return slip
    causes = typos.foreign_punctuation(source) or typos.typo(errors, *_first_error(errors), source)
    if causes and causes[0].kind in _BRING_A_PAGE:
        errors = _first_error(errors)[0] or errors
    return "\n".join(_without_library_detail(errors)), causes


def unseen_header(errors: str, is_entry: bool) -> Facts:
    if (found := re.search(_UNSEEN_HEADER, _first_error(errors)[0])) is None:
        return ()
    if is_entry:
        cause = fact(
            "header_outside_entry",
            "The header {text} on line {line} is not found. Check its spelling. Among several "
            "solutions, each sees only its own entry, and the folders given with -I.",
        )
    else:
        cause = fact(
            "no_such_header",
            "The header {text} on line {line} is not found. Check its spelling, or put it beside "
            "the source or in {folder}. A test cannot be included.",
        ).given(folder=user_headers())
    return (cause.given(line=int(found[1]), text=found[2]),)


def may_be_older_code(errors: str) -> bool:
    """The signs of `cin >> s + 1`, or of a name such as `ranges` that C++20 took for itself."""
    signs = r"operator>>|basic_istream|ambiguous|\b(?:concept|requires|char8_t|result_of)\b"
    return bool(re.search(signs, errors))
