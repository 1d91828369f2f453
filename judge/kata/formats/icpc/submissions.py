"""`submissions/`: the package's own solutions, and what their labels expect of them."""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

from msgspec import Struct

from kata.files.encoding import read_text
from kata.files.folder import Folder, listed, readable
from kata.files.settings import MAX_DEPTH, convert, read_yaml
from kata.formats.icpc.programs import sources_in, uses_constants
from kata.formats.stated import CPP_SUFFIXES, NOT_FOR_GRADER
from kata.problem import MUST_PASS, Expectation, Problem, Solution
from kata.problem.scoring import Verdict
from kata.text.facts import Fact, Facts, fact, refusal

_MAX_PATTERN_CHARACTERS = 100_000  # once braces are expanded

_Label = Literal["AC", "WA", "TLE", "RTE", "CE"]
_ANY: tuple[_Label, ...] = ("AC", "WA", "TLE", "RTE")
_VERDICTS = {
    "AC": {Verdict.AC},
    "WA": {Verdict.WA, Verdict.PE},
    "TLE": {Verdict.TLE},
    "RTE": {Verdict.RE, Verdict.MLE, Verdict.OLE},
    "CE": {Verdict.CE},
}
_GRADES = _VERDICTS | {"AC": {Verdict.AC, Verdict.PC}, "MLE": {Verdict.MLE}, "OLE": {Verdict.OLE}}


class _Rule(Struct, frozen=True):
    permitted: tuple[_Label, ...] | None = None
    required: tuple[_Label, ...] | None = None
    score: float | tuple[float, float] | None = None


_FOLDERS = {
    "accepted": _Rule(("AC",)),
    "rejected": _Rule(_ANY, ("WA", "TLE", "RTE")),
    "wrong_answer": _Rule(("AC", "WA"), ("WA",)),
    "time_limit_exceeded": _Rule(("AC", "TLE"), ("TLE",)),
    "run_time_error": _Rule(("AC", "RTE"), ("RTE",)),
    "brute_force": _Rule(("AC", "TLE", "RTE"), ("TLE", "RTE")),
}
_LEGACY_FOLDERS = _FOLDERS | {
    "time_limit_exceeded": _Rule(("AC", "WA", "TLE"), ("TLE",)),
    "run_time_error": _Rule(_ANY, ("RTE",)),
    "compiler_error": _Rule(("AC", "CE"), ("CE",)),
}
_PARTLY_ACCEPTED = Expectation(frozenset({Verdict.PC}), graded=True)
_DOMJUDGE_LABELS: dict[str, _Label] = {
    "CORRECT": "AC",
    "ACCEPTED": "AC",
    "WRONG-ANSWER": "WA",
    "NO-OUTPUT": "WA",
    "TIMELIMIT": "TLE",
    "TIME-LIMIT-EXCEEDED": "TLE",
    "RUN-ERROR": "RTE",
    "RUN-TIME-ERROR": "RTE",
    "OUTPUT-LIMIT": "RTE",
    "COMPILER-ERROR": "CE",
}


def _expectation(rule: _Rule, group: str | None = None) -> Expectation:
    def verdicts(labels: Iterable[_Label]) -> frozenset[Verdict]:
        return frozenset(verdict for label in labels for verdict in _VERDICTS[label])

    score = (rule.score, rule.score) if isinstance(rule.score, int | float) else rule.score
    permitted, required = verdicts(rule.permitted or _ANY), verdicts(rule.required or ())
    return Expectation(permitted, required, group, score=score)


def _stated_in_source(source: Path) -> _Rule | None:
    """DOMjudge lets a comment list the verdicts, in place of the folder's."""
    match = re.search(r"@EXPECTED_RESULTS@:(.*)", read_text(source), re.I)
    words = re.findall(r"[A-Z-]+", match[1].upper().replace("_", "-")) if match else []
    labels = tuple(_DOMJUDGE_LABELS[word] for word in words if word in _DOMJUDGE_LABELS)
    return _Rule(("AC", *labels), () if "AC" in labels else labels) if labels else None


class _Labels:
    """The folders' meanings, and the rules of `submissions.yaml` on top of them."""

    def __init__(self, top: Folder, problem: Problem, legacy: bool) -> None:
        self._path = top.file("submissions.yaml") or top.path
        self._entries: dict[str, dict[str, object]] = {}
        if self._path != top.path:
            self._entries = read_yaml(self._path, dict[str, dict[str, object]])
        self._groups = [group.name for group in problem.groups]
        self._max_score = problem.max_score
        self._legacy = legacy
        self._globs: dict[str, list[list[str]]] = {}
        self._characters = 0
        self.unchecked: set[str] = set()

    def _expanded(self, pattern: str) -> Iterator[list[str]]:
        """The parts of each glob that `{a,b}` stands for."""
        self._characters += len(pattern)
        if self._characters > _MAX_PATTERN_CHARACTERS or pattern.count("{") > MAX_DEPTH:
            raise refusal(
                "patterns",
                "{path}: the patterns expand past the limit of {limit:,} characters",
                path=self._path,
                limit=_MAX_PATTERN_CHARACTERS,
            )
        if braces := re.search(r"\{([^{}]*)\}", pattern):
            for each in braces[1].split(","):
                yield from self._expanded(
                    pattern[: braces.start()] + each + pattern[braces.end() :]
                )
        else:
            yield pattern.strip("/").split("/")

    def _matches(self, pattern: str, name: str) -> bool:
        """Whether the pattern matches the name, or a folder above it."""
        if pattern not in self._globs:
            self._globs[pattern] = list(self._expanded(pattern))
        parts = name.split("/")
        globs = (glob for glob in self._globs[pattern] if len(glob) <= len(parts))
        return any(all(map(fnmatchcase, parts, glob)) for glob in globs)

    def _of_groups(self, entry: dict[str, object]) -> Iterator[Expectation]:
        for pattern, value in entry.items():
            if pattern in ("message", "language", "entrypoint") or (
                pattern == "score" and self._max_score is None
            ):
                self.unchecked.add(pattern)
            if isinstance(value, dict):
                self.unchecked |= value.keys() & {"message", "use_for_time_limit"}
            if not isinstance(value, dict) or value.keys().isdisjoint(_Rule.__struct_fields__):
                continue
            rule = convert(self._path, value, _Rule, pattern)
            groups = [group for group in self._groups if self._matches(pattern, group)]
            if rule.score is not None and (self._max_score is None or pattern not in groups):
                if pattern == "secret" and self._max_score is not None:
                    yield _expectation(_Rule(score=rule.score))
                else:
                    self.unchecked.add(pattern)
                rule = _Rule(rule.permitted, rule.required)
            # An expectation speaks of one whole group: not of single cases, nor of one of several.
            if not groups or (rule.required and len(groups) > 1):
                self.unchecked.add(pattern)
                rule = _Rule(rule.permitted)
            yield from (_expectation(rule, group) for group in groups)

    def _grades(self, name: str, source: Path) -> Iterator[Expectation]:
        """A comment may give the verdict on each subtask, in their order."""
        if not (match := re.search(r"@EXPECTED_GRADES@:?((?:[ \t]+[A-Z]+\b)*)", read_text(source))):
            return
        labels, subtasks = match[1].split(), [g for g in self._groups if g.startswith("secret/")]
        if len(labels) != len(subtasks) or not set(labels) <= _GRADES.keys():
            self.unchecked.add(f"@EXPECTED_GRADES@ ({name})")
            return
        for label, group in zip(labels, subtasks, strict=True):
            yield Expectation(frozenset(_GRADES[label]), group=group, graded=True)

    def is_timed(self, name: str, expectations: Iterable[Expectation]) -> bool | None:
        """Since 2025-09, every solution that may not time out bounds the limit from below."""
        if self._legacy:
            return None
        for pattern, entry in self._entries.items():
            if "use_for_time_limit" in entry and self._matches(pattern, name):
                return entry["use_for_time_limit"] in (True, "true", "lower")
        return any(not each.group and Verdict.TLE not in each.permitted for each in expectations)

    def expectations(self, name: str, source: Path) -> tuple[Expectation, ...]:
        label = name.partition("/")[0]
        default = (_LEGACY_FOLDERS if self._legacy else _FOLDERS).get(label.lower(), _Rule())
        own = convert(self._path, self._entries.get(label, {}), _Rule, label)
        rule = _Rule(
            own.permitted or default.permitted, own.required or default.required, own.score
        )
        rules = [(self._legacy and _stated_in_source(source)) or rule]
        of_groups: list[Expectation] = []
        for pattern, entry in self._entries.items():
            if self._matches(pattern, name):
                if pattern != label:
                    rules.append(convert(self._path, entry, _Rule, pattern))
                of_groups += self._of_groups(entry)
        of_groups += self._grades(name, source)
        if label.lower() == "partially_accepted" and 0 < (self._max_score or 0) < math.inf:
            of_groups.append(_PARTLY_ACCEPTED)
        elif (
            self._legacy and self._max_score is not None and rules[0].required and not own.required
        ):
            # Here a folder names the verdict on the whole, in which samples may have no say.
            whole = _expectation(_Rule(rules.pop(0).required))
            of_groups.append(Expectation(whole.permitted, graded=True))
        # Apart, so that an accepted solution with a score is still known as accepted.
        rules = [
            part
            for rule in rules
            for part in (_Rule(rule.permitted, rule.required), _Rule(score=rule.score))
        ]
        return (*(_expectation(rule) for rule in rules if rule != _Rule()), *of_groups)


_NOT_SINGLE_FILES = fact(
    "not_single_files", "left out submissions that are not a single file: {names:some}"
)
_PYTHON_2 = fact("python_2", "left out submissions that are in Python 2: {names:some}")
_USE_CONSTANTS = fact(
    "use_constants", "left out submissions that use {{{{constants}}}}: {names:some}"
)
_UNLABELLED = fact(
    "unlabelled",
    "left out submissions that are labelled with no verdict that we can check: {names:some}",
)


def _programs(folder: Folder) -> Iterator[tuple[Path, Path | None]]:
    """Each submission, with its source if it has just one."""
    yield from ((source, source) for source in sources_in(folder))
    for sub in folder.folders:
        sources = [source for inner in sub.walk() for source in sources_in(inner)]
        yield sub.path, sources[0] if len(sources) == 1 else None


def read_submissions(
    package: Folder, problem: Problem, legacy: bool, constants: Collection[str]
) -> tuple[tuple[Solution, ...], Facts]:
    top = package.folder("submissions")
    if top is None:
        return (), ()
    labels = _Labels(top, problem, legacy)
    solutions = []
    left_out: dict[Fact, list[str]] = {}
    for path, source in (program for folder in top.folders for program in _programs(folder)):
        name = readable(top.name_of(path))
        if source is None:
            left_out.setdefault(_NOT_SINGLE_FILES, []).append(name)
        elif source.suffix == ".py" and re.match("#!.*python2", read_text(source)):
            left_out.setdefault(_PYTHON_2, []).append(name)
        elif problem.grader and source.suffix not in CPP_SUFFIXES:
            left_out.setdefault(NOT_FOR_GRADER, []).append(name)
        elif uses_constants(source, constants):
            left_out.setdefault(_USE_CONSTANTS, []).append(name)
        elif expectations := labels.expectations(name, source):
            role: Literal["variant", "wrong"] = "variant" if MUST_PASS in expectations else "wrong"
            timed = labels.is_timed(name, expectations)
            language = "cpp" if source.suffix == ".C" else None  # elsewhere, Windows spells C so
            solutions.append(
                Solution(name, source, expectations, role, language=language, timed=timed)
            )
        else:
            left_out.setdefault(_UNLABELLED, []).append(name)
    notes = [why.given(names=listed(names)) for why, names in left_out.items()]
    if labels.unchecked:
        notes.append(
            fact(
                "unchecked_labels",
                "not checked in submissions.yaml: {names:some}",
                names=listed(labels.unchecked),
            )
        )
    return tuple(solutions), tuple(notes)
