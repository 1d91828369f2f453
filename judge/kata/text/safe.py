"""Turns untrusted bytes into text that is safe to print and hides nothing."""

WIDTH = 76  # of an explanation, so that it fits 80 columns when indented
QUOTE_WIDTH = 66  # of the text beside a label there

_ESCAPES = {"\t": "\\t", "\n": "\\n", "\r": "\\r"}


def decode(data: bytes) -> str:
    """Keeps invalid bytes, for `visible` to show."""
    return data.decode(errors="surrogateescape")


def _shown(character: str) -> str:
    code = ord(character)
    if character.isprintable():
        return character
    if code < 0x80 or 0xDC80 <= code <= 0xDCFF:
        return _ESCAPES.get(character, f"\\x{code & 0xFF:02x}")
    return f"\\u{code:04x}"


def visible(text: object) -> str:
    """One line, with control characters, odd spaces and invalid bytes spelt out."""
    line = str(text)
    return line if line.isprintable() else "".join(map(_shown, line))


def printable(text: str) -> str:
    """Like `visible`, but keeps the line breaks. HTML and XML can hold the result."""
    return "\n".join(map(visible, text.split("\n")))


def columns(text: str) -> int:
    if max(text, default="") < "\u0300":  # Latin letters and signs take one column each
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def clip(text: str, width: int) -> str:
    """Where there is no room at all, "…" is left."""
    width = max(width, 1)
    text = text[: width + 1]
    if columns(text) <= width:
        return text
    while columns(text) >= width:
        text = text[:-1]
    return f"{text}…"


def excerpt(data: bytes, most_lines: int, width: int = WIDTH, *, tail: bool = False) -> list[str]:
    """The first or last lines of a program's text, with "…" where there are more."""
    lines = decode(data).rstrip().split("\n") if data.strip() else []
    kept = lines[-most_lines:] if tail else lines[:most_lines]
    shown = [clip(visible(line[: width + 1].rstrip().expandtabs(4)), width) for line in kept]
    if len(lines) <= most_lines:
        return shown
    return ["…", *shown] if tail else [*shown, "…"]
