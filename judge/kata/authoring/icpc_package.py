"""A kata as the files of an ICPC problem package."""

import math
import re
import uuid
from collections.abc import Iterator
from pathlib import Path

import yaml
from msgspec.structs import replace

from kata.build.builder import snapshot
from kata.build.bundle import bundled
from kata.build.tools import CompileError, main_cause
from kata.files.encoding import read_clean, read_text
from kata.formats.catalogue import bundled_root
from kata.formats.manifest import MANIFEST
from kata.judge.testdata import with_files
from kata.judge.workbench import Workbench
from kata.problem import MIB, Batch, Case, Checker, Comparison, Solution
from kata.problem.katas import Kata
from kata.problem.scoring import Verdict
from kata.run.program import BuildOptions, BuildSpec, output_bytes
from kata.text.facts import Fact, KataError, concerning, fact, refusal

File = tuple[str, bytes]

# The layout is that of 2025-09, but Kattis's problemtools knows it only by this earlier name.
_VERSION = "2023-07-draft"
_MAX_TEST_BYTES = 1024 * MIB
_FOLDERS = {
    Verdict.WA: "wrong_answer",
    Verdict.PE: "wrong_answer",
    Verdict.PC: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.MLE: "run_time_error",
    Verdict.OLE: "run_time_error",
    Verdict.RE: "run_time_error",
}
_STATEMENTS = {"en": "statement.md", "zh": "statement.zh.md"}
# The fonts of a PDF statement lack these signs, and would leave a gap.
_AS_MATHS = {"≤": r"$\le$", "≥": r"$\ge$", "≠": r"$\ne$"}
# Code comes first, to be left as it is. Markdown sees no maths if a digit follows its end.
_CODE_OR_SIGN = re.compile(rf"(`+)[\s\S]*?\1|([{''.join(_AS_MATHS)}])(?=(\d)?)")


def _plain(name: str) -> str:
    return re.sub(r"[^a-zA-Z0-9_.-]|^[.-]", "_", name)


def _numbered(index: int, total: int, name: str) -> str:
    """The format sorts names as text."""
    return f"{index:0{len(str(total))}}-{_plain(name)}"


def _as_maths(found: re.Match[str]) -> str:
    _, sign, digit = found.groups()
    return _AS_MATHS[sign] + (" " if digit else "") if sign else found[0]


def _yaml(document: object) -> bytes:
    return yaml.safe_dump(document, allow_unicode=True, sort_keys=False).encode()


def _folder_of(solution: Solution, groups: set[str]) -> str | None:
    """None for one that may either pass or fail, which no folder of the format stands for."""
    stated = [each for each in solution.expectations if each.group in {None, *groups}]
    if all(each.permitted == {Verdict.AC} for each in stated):
        return "accepted"
    required = next((each.required for each in stated if each.required), ())
    folders = {_FOLDERS[verdict] for verdict in required}
    return "rejected" if len(folders) > 1 else next(iter(folders), None)


class IcpcPackage:
    def __init__(self, bench: Workbench, problem: Kata) -> None:
        self._bench = bench
        self.problem = replace(problem, groups=problem.counted_groups)
        self._groups = {group.name for group in self.problem.groups}
        self.submissions: list[tuple[str, str]] = []
        self.notes: list[Fact] = []
        if bonus := [group.name for group in problem.groups if group.bonus]:
            self.notes.append(
                fact("bonus_left_out", "bonus groups are left out: {names:all}", names=tuple(bonus))
            )
        stated = {"points": problem.scoring, "std": problem.standard, "flags": problem.flags}
        if dropped := tuple(key for key, value in stated.items() if value):
            self.notes.append(
                fact(
                    "keys_left_out",
                    "these settings of problem.toml are left out: {names:all}",
                    names=dropped,
                )
            )
        manifest = self.problem.folder / MANIFEST
        self._limits, *others = {problem.limits_of(c) for c in self.problem.cases}
        if others:
            raise refusal(
                "limits_differ",
                "{path}: a package has one time limit, but the groups' differ",
                path=manifest,
            )
        if self._groups == {"sample"}:
            raise refusal(
                "only_samples", "{path}: a package needs a group besides `sample`", path=manifest
            )
        if problem.task != Batch():
            raise refusal(
                "named_files",
                "{path}: not supported: a package whose solutions use named files",
                path=manifest,
            )
        if isinstance(problem.check, Checker) and problem.check.protocol != "icpc":
            raise refusal(
                "testlib_export",
                "{path}: a {protocol} checker cannot be exported",
                protocol=problem.check.protocol,
                path=problem.check.source,
            )

    def files(self) -> Iterator[File]:
        largest_answer = 0
        for name, content in self._data():
            if name.endswith(".ans"):
                largest_answer = max(largest_answer, len(content))
            yield name, content
        yield from self._validators()
        yield from self._submissions()
        statements = dict(self._statements())
        yield from ((f"statement/problem.{code}.md", text) for code, text in statements.items())
        yield "problem.yaml", _yaml(self._metadata(list(statements), largest_answer))

    def _metadata(self, languages: list[str], largest_answer: int) -> dict[str, object]:
        titles = {"en": self.problem.title, "zh": self.problem.title_zh or self.problem.title}
        seconds = self._limits.seconds
        return {
            "problem_format_version": _VERSION,
            "name": {code: titles[code] for code in languages},
            "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"kata:{self.problem.id}:{titles['en']}")),
            "limits": {
                "time_limit": seconds,
                # The limit must be a multiple of this.
                "time_resolution": seconds if seconds % 1 else 1.0,
                "memory": math.ceil(self._limits.memory_mib),
                "output": math.ceil(output_bytes(self._limits, largest_answer) / MIB),
            },
        }

    def _statements(self) -> Iterator[File]:
        """The judging system adds the title itself."""
        paths = {code: self.problem.folder / name for code, name in _STATEMENTS.items()}
        found = {code: path for code, path in paths.items() if path.is_file()}
        if not found:
            self.notes.append(
                fact("no_statement", "the problem has no statement.md, so the statement is empty")
            )
            yield "en", b""
        for code, path in found.items():
            text = re.sub(r"\A\s*# .*\n+", "", read_text(path))
            yield code, _CODE_OR_SIGN.sub(_as_maths, text).encode()

    def _case(self, name: str, case: Case) -> Iterator[File]:
        case = with_files(self._bench, self.problem, case)
        if case.answer is None or not case.input.exists():
            raise refusal(
                "case_missing",
                "{path}: this input or its answer is missing; `kata generate {problem}` writes it",
                path=str(case.input),
                problem=self.problem.id,
            )
        check = self.problem.check
        is_exact = isinstance(check, Comparison) and check.mode == "exact"
        for suffix, path in ((".in", case.input), (".ans", case.answer)):
            data = path.read_bytes() if is_exact else read_clean(path, _MAX_TEST_BYTES)
            yield name + suffix, data

    def _data(self) -> Iterator[File]:
        groups = self.problem.groups
        for place, group in enumerate(groups, 1):
            folder = f"secret/{_numbered(place, len(groups), group.name)}"
            for index, case in enumerate(group.cases, 1):
                name = _numbered(index, len(group.cases), case.name)
                where = "sample" if group.name == "sample" else folder
                yield from self._case(f"data/{where}/{name}", case)

    def _one_file(self, source: Path, include_folders: tuple[Path, ...] = ()) -> bytes:
        """With its own headers written in: the one form that every tool can build."""
        spec = BuildSpec(snapshot(source), BuildOptions(include_folders=include_folders))
        try:
            return bundled(self._bench.builder, spec)
        except CompileError as error:
            raise KataError(concerning(source, main_cause(error))) from error

    def _validators(self) -> Iterator[File]:
        if source := self.problem.authoring.validator:
            text = self._one_file(source, self.problem.authoring.include_folders)
            yield f"input_validators/{source.name}", text
        else:
            self.notes.append(
                fact("no_validator", "the problem has no validator.cpp, which Kattis requires")
            )
        check = self.problem.check
        if isinstance(check, Checker):
            text = self._one_file(check.source, check.include_folders)
            yield f"output_validator/{check.source.name}", text
        else:
            tolerance = -1 if check.absolute_tolerance is None else check.absolute_tolerance
            rule = f"#define COMPARE {check.mode}\n#define FLOAT_TOLERANCE {tolerance!r}\n"
            rule += f"#define IGNORE_CASE {int(check.ignore_case)}\n\n"
            text = self._one_file(bundled_root() / "problems" / "common" / "compare.cpp")
            yield "output_validator/compare.cpp", rule.encode() + text

    def _submissions(self) -> Iterator[File]:
        taken: set[str] = set()
        for index, solution in enumerate(self.problem.solutions, 1):
            folder = _folder_of(solution, self._groups)
            if folder is None:
                self.notes.append(
                    fact(
                        "either_verdict",
                        "{solution} is left out: it may pass or fail",
                        solution=solution.name,
                    )
                )
                continue
            self.submissions.append((folder, solution.name))
            stem = _plain(solution.source.stem)
            while f"{folder}/{stem}" in taken:
                stem += f"-{index}"
            taken.add(path := f"{folder}/{stem}")
            yield f"submissions/{path}{solution.source.suffix}", self._one_file(solution.source)
        folders = {folder for folder, _ in self.submissions}
        if "accepted" not in folders:
            raise refusal(
                "no_accepted",
                "{problem}: a package needs a solution that passes every test",
                problem=self.problem.id,
            )
        # We state how a solution first fails, and nothing about the groups after that.
        if failing := sorted(folders & set(_FOLDERS.values())):
            rules = {folder: {"permitted": ["AC", "WA", "TLE", "RTE"]} for folder in failing}
            yield "submissions/submissions.yaml", _yaml(rules)
