"""Tests that were copied from a submission's page on Codeforces, which shows only their start."""

from pathlib import Path

from kata.problem import Case

# With CRLF line ends. Where the cut falls inside one, a copy has a character less.
_SHOWN_BYTES = (254, 255, 510, 511)


def _is_cut(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > 2 * _SHOWN_BYTES[-1]:
        return False
    try:
        text = path.read_bytes()
    except OSError:  # judging the case reports that
        return False
    shown, dots, rest = text.rstrip().replace(b"\r\n", b"\n").partition(b"...")
    return bool(dots) and not rest and len(shown) + shown.count(b"\n") in _SHOWN_BYTES


def cut_file(case: Case) -> Path | None:
    """A grid may end in dots too, but hardly at just that length and nowhere before."""
    return next(filter(_is_cut, filter(None, (case.input, case.answer))), None)
