"""A source with its own macros written out, and the way back to the text as it was written.

The compiler's preprocessor does not tell where a token came from, and a change must be one that
the user can make. Only plain macros are expanded here. Constants, and macros that use `#` or `...`
or depend on an `#if`, stay for the compiler, and so do all the `#define` lines.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kata.syntax.edits import Splice, spliced
from kata.text.safe import decode

_TOKEN = re.compile(
    rb"""//(?:\\\n|[^\n])* | /\*.*?\*/ | ^[ \t]*\#(?:\\\n|/\*.*?\*/|[^\n])*
       | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | \w+ | \+\+ | -- | .""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_DIRECTIVE = re.compile(rb"\s*#\s*(\w*)\s*(\w*)(?:\(([^)]*)\))?(.*)", re.DOTALL)
_CONSTANT = re.compile(rb"""[\s(-]*[\d"']""")
_WOULD_MERGE = re.compile(rb"\w\w|\+\+|--")
_MOST_TOKENS = 5000  # of one use: macros can double each other without end
# Around an argument while it is passed from macro to macro. The first is followed by its number.
_OPENS, _CLOSES = b"\0(", b"\0)"


class _Macro(NamedTuple):
    parameters: list[bytes] | None
    body: list[bytes]


class _Argument(NamedTuple):
    start: int  # in the expanded text
    end: int
    number: int


class _Use(NamedTuple):
    start: int  # in the expanded text
    end: int
    parts: list[bytes]  # as written: `rep(`, `i`, `,`, ` n`, `)`
    arguments: list[_Argument]  # each place where one appears


def _is_blank(token: bytes) -> bool:
    return token.isspace() or token.startswith((b"//", b"/*"))


def _tokens(text: bytes) -> list[bytes]:
    """On one line, and without comments."""
    found = _TOKEN.findall(text.replace(b"\\\n", b"").strip())
    return [b" " if _is_blank(token) else token for token in found]


def _trimmed(tokens: list[bytes]) -> list[bytes]:
    return tokens[1:] if tokens[:1] == [b" "] else tokens


def _call(name: bytes, macro: _Macro, tokens: deque[bytes]) -> list[list[bytes]] | None:
    """Takes a use off the front of `tokens`. Its arguments are the parts at odd places."""
    parts, depth = [[name]], 0
    if macro.parameters is None:
        return parts
    for count, token in enumerate(tokens, 1):
        depth += (token == b"(") - (token == b")")
        if not depth and token != b")" and not _is_blank(token):
            break
        if (depth, token) in ((1, b","), (0, b")")):
            parts.append([])
        parts[-1].append(token)
        if (depth, token) in ((1, b"("), (1, b",")):
            parts.append([])
        elif (depth, token) == (0, b")"):
            if len(parts) // 2 != max(len(macro.parameters), 1):
                break
            for _ in range(count):
                tokens.popleft()
            return parts
    return None


def _expanded(
    name: bytes, arguments: Sequence[list[bytes]], macros: dict[bytes, _Macro]
) -> list[bytes]:
    def rescanned(tokens: Iterable[bytes], known: dict[bytes, _Macro]) -> list[bytes]:
        pending, done = deque(tokens), list[bytes]()
        while pending:
            token = pending.popleft()
            parts = token in known and _call(token, known[token], pending)
            done += _expanded(token, parts[1::2], known) if parts else [token]
            if len(done) > _MOST_TOKENS:
                raise RecursionError
        return done

    parameters, body = macros[name]
    given = dict(
        zip(
            parameters or (),
            (rescanned(_trimmed(each), macros) for each in arguments),
            strict=False,
        )
    )
    others = {key: macro for key, macro in macros.items() if key != name}
    return rescanned((each for token in body for each in given.get(token, [token])), others)


class Expansion:
    """Each line of `text` is that line of the source. Raises RecursionError if it is endless."""

    def __init__(self, written: bytes, is_c: bool = False) -> None:
        self._macros: dict[bytes, _Macro] = {}
        self._conditions = 0
        self._uses: list[_Use] = []
        text, tokens, depth, last = bytearray(), deque(_TOKEN.findall(written)), 0, b";"
        while tokens:
            token = tokens.popleft()
            if token.lstrip().startswith(b"#"):
                self._obey(token)
                text += token
                continue
            if token in self._macros and (parts := _call(token, self._macros[token], tokens)):
                self._write_out(text, [b"".join(part) for part in parts])
            else:
                # C lets `main() {` leave out its type, and the parser does not.
                if is_c and not depth and last in b";}" and token.isalpha() and _opens(tokens):
                    self._uses.append(_Use(len(text), len(text) + 4, [b""], []))
                    text += b"int "
                text += token
            depth += (token == b"{") - (token == b"}")
            last = last if _is_blank(token) else token
        self.text = bytes(text)

    def _obey(self, directive: bytes) -> None:
        found = _DIRECTIVE.match(directive)
        assert found
        verb, name, parameters, rest = found.groups()
        self._conditions += verb.startswith(b"if") - (verb == b"endif")
        if verb in (b"define", b"undef"):
            self._macros.pop(name, None)
        is_plain = b"#" not in rest and b"..." not in (parameters or b"")
        is_constant = parameters is None and _CONSTANT.match(rest)
        if verb == b"define" and is_plain and not (is_constant or self._conditions):
            names = None if parameters is None else re.findall(rb"\w+", parameters)
            if name not in (body := _tokens(rest)):
                self._macros[name] = _Macro(names, body)

    def _write_out(self, text: bytearray, parts: list[bytes]) -> None:
        given = [
            [_OPENS + b"%d" % n, *_tokens(each), _CLOSES] for n, each in enumerate(parts[1::2])
        ]
        start, opened, copies = len(text), [], []
        for token in _expanded(_tokens(parts[0])[0], given, self._macros):
            if token.startswith(_OPENS):
                opened.append((len(text), int(token[len(_OPENS) :])))
            elif token == _CLOSES and opened:
                first, number = opened.pop()
                copies.append(_Argument(first, len(text), number))
            else:
                text += b" " * bool(_WOULD_MERGE.fullmatch(text[-1:] + token[:1])) + token
        text += b"\n" * b"".join(parts).count(b"\n")
        self._uses.append(_Use(start, len(text), parts, copies))

    def _folded(self, text: str, uses: Iterable[_Use]) -> str:
        """With these uses back in place of their expansions."""
        for use in sorted(uses, key=lambda use: use.start - use.end):
            written = decode(b"".join(use.parts)).replace("\\", r"\\")
            if expansion := decode(self.text[use.start : use.end]).strip():
                ends = (r"\b" * end.isalnum() for end in (expansion[0], expansion[-1]))
                text = re.sub(re.escape(expansion).join(ends), written, text) if written else text
        return text

    def _uses_in(self, start: int, end: int) -> Iterator[_Use]:
        return (use for use in self._uses if use.start < end and start < use.end)

    def is_in_body(self, start: int, end: int) -> bool:
        """Whether this text is a part of a macro's body, which the user cannot change alone."""
        return any(
            (use.start < start or end < use.end)
            and use.start <= start
            and end <= use.end
            and not any(each.start <= start and end <= each.end for each in use.arguments)
            for use in self._uses_in(start, end)
        )

    def mirrored(self, splice: Splice) -> list[Splice]:
        """A change to a macro's argument is made wherever the macro uses that argument."""
        for use in self._uses_in(splice.start, splice.end):
            for own in use.arguments:
                if own.start <= splice.start and splice.end <= own.end:
                    copies = (each for each in use.arguments if each.number == own.number)
                    shifts = (each.end - own.end for each in copies)
                    return [
                        Splice(splice.start + by, splice.end + by, splice.text) for by in shifts
                    ]
        return [splice]

    def shown(self, start: int, end: int) -> str:
        """What the user wrote for this text."""
        if self.is_in_body(start, end):
            use = next(self._uses_in(start, end))
            if not self.text[start:end].isalnum():
                start, end = use.start, use.end
        return self._folded(decode(self.text[start:end]), self._uses_in(start, end))

    def rewritten(self, splices: Sequence[Splice]) -> list[Splice]:
        """With these, the expanded text becomes the user's own, changed as `splices` change it.

        A use is left written out if its body must change.
        """
        touched = [use for each in splices for use in self._uses_in(each.start, each.end)]
        left, restored = set(splices), []
        for use in self._uses:
            inside = [each for each in splices if each.start < use.end and use.start < each.end]
            parts, taken = list(use.parts), set()
            for start, end, number in use.arguments:
                if own := {each for each in inside if start <= each.start and each.end <= end}:
                    old = use.parts[2 * number + 1]
                    parts[2 * number + 1] = old.replace(
                        old.strip(), spliced(self.text, own, start, end)
                    )
                    taken |= own
            if len(taken) == len(inside):
                left -= taken
                restored.append(Splice(use.start, use.end, decode(b"".join(parts))))
        return [*restored, *(each._replace(text=self._folded(each.text, touched)) for each in left)]


def _opens(tokens: Iterable[bytes]) -> bool:
    return next((each for each in tokens if not _is_blank(each)), b"") == b"("
