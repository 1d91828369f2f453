"""The `.prob` files of cph, the Competitive Programming Helper for VS Code."""

import os
import re
from pathlib import Path

from msgspec import Struct

from kata.files.encoding import MAX_TEXT_BYTES
from kata.files.settings import read_json
from kata.formats import stated, unsupported
from kata.problem import Batch, Case, Comparison, Group, Interactive, Limits, Problem
from kata.text.facts import fact, refusal

MAX_TESTS = 10_000

# A dot, the source's name, and the MD5 of the source's absolute path.
_FILE_NAME = re.compile(r"\.(.+)_([0-9a-f]{32})\.prob", re.I | re.S)


class _Test(Struct):
    input: str = ""
    output: str | None = None


class _Prob(Struct, rename="camel"):
    tests: list[_Test]
    name: str = ""
    time_limit: float | None = None  # ms
    memory_limit: float | None = None  # MB
    interactive: bool = False
    custom_checker_path: str | None = None


def files_in(folder: Path) -> list[Path]:
    home = folder if folder.name == ".cph" else folder / ".cph"
    try:
        names = sorted(os.listdir(home))
    except OSError:
        return []
    # `._x` is macOS's metadata for `x`.
    wanted = (home / name for name in names if _FILE_NAME.fullmatch(name) and name[:3] != "._.")
    return list(filter(os.path.isfile, wanted))


def _source_name(path: Path) -> str:
    match = _FILE_NAME.fullmatch(path.name)
    return match[1] if match else path.name


def file_of(source: Path) -> Path | None:
    """The file whose hash is right; if the folder has moved, the newest with the source's name."""
    files = [path for path in files_in(source.parent) if _source_name(path) == source.name]
    if not files:
        return None
    import hashlib

    digest = hashlib.md5(os.fsencode(os.path.abspath(source)), usedforsecurity=False).hexdigest()
    return max(files, key=lambda path: (digest in path.name, path.stat().st_mtime_ns))


def _write_case(folder: Path, number: int, test: _Test) -> Case:
    input_file, answer_file = folder / f"{number}.in", folder / f"{number}.out"
    input_file.write_bytes(test.input.encode())
    # cph saves an empty answer for a test whose answer has not been typed in.
    if not test.output:
        return Case(str(number), input_file, None)
    answer_file.write_bytes(test.output.encode())
    return Case(str(number), input_file, answer_file)


def read(path: Path, workspace: Path) -> Problem:
    prob = read_json(path, _Prob, MAX_TEXT_BYTES)
    if prob.custom_checker_path:
        raise unsupported.feature(path, fact("cph_checker", "cph's custom checker protocol"))
    if not 0 < len(prob.tests) <= MAX_TESTS:
        raise refusal(
            "cph_tests",
            "{path}: holds {count:,} tests, not 1 to {limit:,}",
            path=path,
            count=len(prob.tests),
            limit=MAX_TESTS,
        )
    folder = workspace / "cph"
    folder.mkdir(parents=True, exist_ok=True)
    cases = (_write_case(folder, number, test) for number, test in enumerate(prob.tests, 1))
    return Problem(
        id=Path(_source_name(path)).stem,
        title=prob.name,
        location=path,
        layout="cph",
        container="file",
        groups=(Group("tests", tuple(cases)),),
        limits=stated.limits(
            path, Limits(), stated.scaled(prob.time_limit, 1000), prob.memory_limit
        ),
        check=Comparison("lines", variant="trimmed"),
        # cph uses the standard streams, whatever files the problem's page names.
        task=Interactive(None) if prob.interactive else Batch(),
        assumed=stated.assumed(time=prob.time_limit, memory=prob.memory_limit, comparison=None),
    )
