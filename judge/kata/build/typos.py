"""Names the slip of the keyboard behind the first error of a C or C++ source."""

import re
import unicodedata

from kata.text.facts import Fact, Facts, fact
from kata.text.safe import decode, visible

_SIGN_EXPECTED = fact(
    "sign_expected", "A `{text}` seems to be missing on line {line}, or just before it."
)
_WRONG_ARROWS = fact(
    "wrong_arrows", "The arrows on line {line} point the wrong way: write `cin >>` and `cout <<`."
)
_STREAM_OPERATOR = r"no match for .operator{}. \(operand types are .std::(?:basic_)?{}stream"
# Each is looked for in the first error and its notes.
_TYPOS = {
    r"missing terminating . character": fact(
        "unclosed_quote", "A quotation mark on line {line} is never closed."
    ),
    r"function.definition is not allowed here": fact(
        "nested_function", "Line {line} defines a function inside another. Move it above that one."
    ),
    r"expected (?:[‘'],[’'] or )?[‘']([;)\]])[’']": _SIGN_EXPECTED,
    r"expected initializer before": _SIGN_EXPECTED.given(text=";"),
    r"[‘'](\w+)[’'].*did you mean [‘']std::\1[’']": fact(
        "needs_std",
        "Write `std::{text}` on line {line}, or `using namespace std;` below the includes.",
    ),
    r"(?s:.*?)note: .* is defined in header [‘'](<[\w./]+>)": fact(
        "needs_header", "Line {line} needs `#include {text}` at the top of the file."
    ),
    r"[‘'](\w+)[’'] (?:was not declared in this scope|undeclared)"
    r"|undeclared identifier '(\w+)'": fact(
        "undeclared",
        "`{text}` is not known on line {line}. Check its spelling, and that it is declared or "
        "included above, outside any block that has ended.",
    ),
    _STREAM_OPERATOR.format("<<", "i"): _WRONG_ARROWS,
    _STREAM_OPERATOR.format(">>", "o"): _WRONG_ARROWS,
    # C++17 did read into a pointer to char.
    _STREAM_OPERATOR.format(">>", "i") + r"(?!.*char ?\*)": fact(
        "cannot_read",
        "`cin >>` on line {line} cannot read what follows it. It reads one number, character or "
        "string at a time, and needs no `&`.",
    ),
    _STREAM_OPERATOR.format("<<", "o"): fact(
        "cannot_print",
        "`cout <<` on line {line} cannot print what follows it. It prints one number, character "
        "or string at a time.",
    ),
}
# A message, and on the next line the source that it quotes.
_LETTER = r'"(?:\\.|[^"\\\n])"'
_STRING_FOR_CHAR = (
    rf"(?=.*[‘']char[’'])(?=.*[‘'](?:const )?char ?(?:\*|\[2\])).*\n.*?({_LETTER})",
    rf".*comparison between pointer and integer.*\n.*?[=!<>] *({_LETTER})",
    rf".*comparison between pointer and integer.*\n.*?({_LETTER}) *[=!<>]",
    rf".*[‘']const char ?(?:\*|\[2\]).*\n.*?\bcase +({_LETTER})",
)
_UNCLOSED_BRACE = fact(
    "unclosed_brace",
    "There are more opening braces than closing ones. Indent the code to see which is left open.",
)
_EXTRA_BRACE = fact(
    "extra_brace",
    "There are more closing braces than opening ones. Indent the code to see which has no partner.",
)
_BRACE_SIGNS = r"error: (?:expected (?:declaration .*)?[‘']\}|extraneous closing brace)"
# What is not code comes first, so that the last alternative is found in code alone.
_FOREIGN_PUNCTUATION = (
    r"""//.*|/\*[\s\S]*?(?:\*/|\Z)|R"(\w*)\([\s\S]*?(?:\)\1"|\Z)"""
    r"""|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
    r"|(?P<foreign>[^\x00-\x7f\w]|[\uff01-\uff5e])"
)


def foreign_punctuation(source: str) -> Facts:
    """GCC takes a full-width semicolon for part of a name, and complains of something else."""
    for found in re.finditer(_FOREIGN_PUNCTUATION, source):
        if sign := found["foreign"]:
            line = source.count("\n", 0, found.start()) + 1
            return (
                fact(
                    "foreign_sign",
                    "Line {line} has {sign} ({name:system}) in its code. Retype that in ASCII.",
                    line=line,
                    sign=sign,
                    name=unicodedata.name(sign, "?").lower(),
                ),
            )
    return ()


def string_for_char(line: int, message: str) -> Fact | None:
    for sign in _STRING_FOR_CHAR:
        if found := re.match(sign, message):
            return fact(
                "string_for_char",
                "{string} on line {line} is a string, where a character is needed. A character "
                "has single quotes: {letter}.",
                line=line,
                string=visible(found[1]),
                letter="'" + visible(found[1][1:-1]).replace("'", "\\'") + "'",
            )
    return None


def _in_gccs_words(error: str, source: str) -> str:
    """Clang does not name the operator that a stream cannot take, but gives its column."""
    operands = r"invalid operands to binary expression \('(?:std::)?(?=(?:basic_)?[io]stream)"
    if not (place := re.search(rf":(\d+):(\d+): error: {operands}", error)):
        return error
    code = "".join(source.split("\n")[int(place[1]) - 1 :][:1]).encode()
    sign = decode(code[int(place[2]) - 1 :][:2])
    return re.sub(
        operands, lambda _: f"no match for 'operator{sign}' (operand types are 'std::", error
    )


def typo(errors: str, first: str, notes: str, source: str) -> Facts:
    """`first` is the first of the `errors`, and `notes` are its notes."""
    place = re.match(r"(?!/usr/).*?:(\d+):\d+: (.*)", first)
    if place is None:
        return ()
    line, code = int(place[1]), re.sub(_FOREIGN_PUNCTUATION, "", source)
    surplus = code.count("{") - code.count("}")
    if surplus and "missing terminating" not in errors and re.search(_BRACE_SIGNS, errors):
        return (_UNCLOSED_BRACE if surplus > 0 else _EXTRA_BRACE,)
    if quotes := string_for_char(line, first[place.start(2) :] + notes):
        return (quotes,)
    message = _in_gccs_words(place[0], source).partition(f":{line}:")[2]
    for sign, known in _TYPOS.items():
        if found := re.match(f".*?(?:{sign})", f"{message}\n{notes}"):
            return (
                known.given(line=line, text=known.fields.get("text") or "".join(found.groups(""))),
            )
    if re.match(r"\s*(?:std::)?freopen\b", "".join(source.split("\n")[line - 1 : line])):
        form = 'freopen("NAME.in", "r", stdin); freopen("NAME.out", "w", stdout);'
        return (
            fact(
                "malformed_freopen",
                "The freopen on line {line} does not compile. Its form is: {form}",
                line=line,
                form=form,
            ),
        )
    return ()
