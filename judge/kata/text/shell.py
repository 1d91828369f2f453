"""Command lines for the user to run next."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path


def _no_option(word: str) -> str:
    return f"./{word}" if word.startswith("-") else word


def path_argument(path: Path) -> str:
    """Relative to the current folder, if it is in there."""
    here = Path.cwd()
    return _no_option(str(path.relative_to(here) if path.is_relative_to(here) else path))


def quoted(word: str) -> str:
    """A name that cannot be printed, as one in GBK, is spelt out in a way that shells read back."""
    if word.isprintable():
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


def shell_line(words: Iterable[str]) -> str:
    return " ".join(map(quoted, words))


def program_name() -> str:
    """How to call this command again from the user's shell."""
    own = os.path.abspath(sys.argv[0])
    if own.endswith("__main__.py"):  # `python -m kata`
        own = shutil.which("kata", path=os.path.dirname(sys.executable)) or ""
        if not own:
            return "kata"
    if os.path.realpath(shutil.which("kata") or os.sep) == os.path.realpath(own):
        return "kata"
    relative = os.path.relpath(own)
    return min(own, relative if os.sep in relative else f"./{relative}", key=len)


def command_line(
    command: Sequence[str], target: str, sources: Sequence[Path] = (), *more: str
) -> str:
    """`command` is a `kata` subcommand with its flags."""
    program, subcommand, *flags = command
    named = [_no_option(target)] if target else []
    words = [program, subcommand, *named, *map(path_argument, sources), *flags, *more]
    return shell_line(words)
