"""A scoring problem's subtasks, from `testdata.yaml` (legacy) or `test_group.yaml` (2025-09)."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from kata.files.folder import Folder, readable
from kata.files.settings import convert, read_yaml
from kata.formats import stated
from kata.formats.icpc.programs import sources_in
from kata.problem import Case, Group
from kata.problem.scoring import USUAL_FULL_MARKS, Aggregation, Grading, Scoring, group_beyond
from kata.text.facts import KataError, refusal

Scored = tuple[tuple[Group, ...], Scoring]
_ValidatorScores = Literal["never", "free", "must"]


def _cases_under(name: str, groups: Sequence[Group]) -> tuple[Case, ...]:
    """Those of a folder and all below it, in the format's order. They keep their ids."""
    cases = (
        replace(case, name=f"{group.name}/{case.name}".removeprefix(f"{name}/"))
        for group in groups
        if f"{group.name}/".startswith(f"{name}/")
        for case in group.cases
    )
    return tuple(sorted(cases, key=lambda case: case.name.split("/")))


def _subtask_folders(secret: Folder) -> list[tuple[str, Folder]]:
    named = ((f"secret/{readable(sub.path.name)}", sub) for sub in secret.folders)
    return sorted(named, key=lambda each: each[0])


def _group(
    name: str, cases: tuple[Case, ...], points: float, grading: Grading, rule: Aggregation = "sum"
) -> Group:
    return Group(name, cases, points, rule, required=True, grading=grading)


class _Legacy(Struct, frozen=True):
    on_reject: Literal["break", "continue"] = "break"
    grading: Literal["default", "custom"] = "default"
    grader_flags: str = ""
    accept_score: float = 1
    reject_score: float = 0
    range: str = "-inf inf"


class _LegacyFolder:
    """A folder with the settings that it inherits."""

    def __init__(self, folder: Folder, inherited: dict[str, Any], scores: _ValidatorScores) -> None:
        self.folder, self._scores = folder, scores
        path = folder.file("testdata.yaml")
        self._path = path or folder.path
        self._stated = inherited | (read_yaml(path, dict[str, Any]) if path else {})
        given = {key: value for key, value in self._stated.items() if value is not None}
        self._settings = convert(self._path, given, _Legacy)

    def below(self, folder: Folder) -> "_LegacyFolder":
        return _LegacyFolder(folder, self._stated, self._scores)

    def grading(self, parts: Sequence[Grading | str], package: Folder) -> Grading:
        settings = self._settings
        flags = settings.grader_flags.split()
        grading = Grading(
            tuple(parts),
            stops=settings.on_reject == "break",
            accept_score=stated.points(self._path, settings.accept_score),
            reject_score=stated.points(self._path, settings.reject_score),
            validator_scores=self._scores,
        )
        if settings.grading == "custom":
            home = package.folder("graders")
            sources = [path for sub in home.walk() for path in sources_in(sub)] if home else []
            if len(sources) != 1 or "\0" in settings.grader_flags:
                raise refusal(
                    "no_grader",
                    "{path}: `grading: custom` needs exactly one source file in graders/",
                    path=self._path,
                )
            return replace(grading, program=sources[0], arguments=tuple(flags))
        for flag in flags:
            if flag in ("sum", "avg", "min", "max"):
                grading = replace(grading, scores=flag)
            elif flag in ("worst_error", "first_error", "always_accept"):
                grading = replace(grading, verdicts=flag)
        any_accepted, last_only = "accept_if_any_accepted" in flags, "ignore_sample" in flags
        return replace(grading, any_accepted=any_accepted, last_only=last_only)

    def most(self, grading: Grading, of_parts: Sequence[float]) -> float:
        """The best score: what the parts can come to, as far as `range` allows."""
        try:
            least, most = map(float, self._settings.range.split())
        except ValueError:
            least = most = math.nan
        if not least <= most or most < 0:
            raise refusal(
                "bad_range",
                "{path}: `range` must be the least and the best score, not {value:quoted}",
                path=self._path,
                value=self._settings.range,
            )
        if grading.program:
            return most
        return min(
            most, round(grading.combined(of_parts[-1:] if grading.last_only else of_parts), 9)
        )

    def tree(self, names: Sequence[str], prefix: str, package: Folder) -> tuple[Grading, float]:
        """The grading of the cases whose names start with `prefix`, and its best score."""
        subs = {readable(sub.path.name): sub for sub in self.folder.folders}
        parts: list[tuple[Grading | str, float]] = []
        of_case = math.inf if self._scores != "never" else self._settings.accept_score
        for head in dict.fromkeys(
            "".join(n.removeprefix(prefix).partition("/")[:2]) for n in names
        ):
            if head.endswith("/"):
                inside = [name for name in names if name.startswith(prefix + head)]
                parts.append(self.below(subs[head[:-1]]).tree(inside, prefix + head, package))
            else:
                parts.append((prefix + head, of_case))
        grading = self.grading([part for part, _ in parts], package)
        return grading, self.most(grading, [most for _, most in parts])

    def group(self, name: str, groups: Sequence[Group], package: Folder) -> Iterator[Group]:
        if cases := _cases_under(name, groups):
            grading, most = self.tree([case.name for case in cases], "", package)
            yield _group(name, cases, most, grading)


def _chained(groups: Sequence[Group], first_needs: tuple[str, ...], stops: bool) -> list[Group]:
    befores = [(), *((group.name,) if stops else () for group in groups)]
    return [replace(g, needs=first_needs + b) for g, b in zip(groups, befores, strict=False)]


def legacy(
    package: Folder, data: Folder, groups: Sequence[Group], scores: _ValidatorScores
) -> Scored:
    root = _LegacyFolder(data, {}, scores)
    sample, secret = data.folder("sample"), data.folder("secret")
    assert secret
    samples = list(root.below(sample).group("sample", groups, package)) if sample else []
    top, whole = root.below(secret), root.grading((), package)
    part: Grading | str = "secret"
    if any(group.name == "secret" for group in groups):
        subtasks = list(top.group("secret", groups, package))
        most = subtasks[0].points
    else:
        folders = _subtask_folders(secret)
        subtasks = [g for name, sub in folders for g in top.below(sub).group(name, groups, package)]
        part = top.grading([group.name for group in subtasks], package)
        most = top.most(part, [group.points for group in subtasks])
    if whole.last_only:
        samples = [replace(group, points=0) for group in samples]
    first = tuple(group.name for group in samples)
    stops = isinstance(part, Grading) and part.stops
    subtasks = _chained(subtasks, first if whole.stops else (), stops)
    whole = replace(whole, parts=(*first, part))
    full_marks = root.most(whole, [*(group.points for group in samples), most])
    return (*samples, *subtasks), Scoring(full_marks, grading=whole)


class _Newer(Struct, frozen=True):
    max_score: float | Literal["unbounded"] | None = None
    score_aggregation: Literal["pass-fail", "sum", "min"] | None = None
    require_pass: str | list[str] = []

    def needs(self) -> tuple[str, ...]:
        return (self.require_pass,) if isinstance(self.require_pass, str) else (*self.require_pass,)

    def most(self, path: Path, default: float) -> float:
        if self.max_score == "unbounded":
            return math.inf
        return default if self.max_score is None else stated.points(path, self.max_score)


def _no_max_score(path: Path) -> KataError:
    return refusal(
        "no_max_score", "{path}: this group needs a number as its `max_score`", path=path
    )


def _newer_group(name: str, cases: tuple[Case, ...], rule: str, most: float, path: Path) -> Group:
    names = tuple(case.name for case in cases)
    if rule == "pass-fail":
        if most == math.inf:
            raise _no_max_score(path)
        grading = Grading(names, "min", "first_error", stops=False, accept_score=most)
        return _group(name, cases, most, grading, "all")
    scores: Literal["sum", "min"] = "sum" if rule == "sum" else "min"
    grading = Grading(
        names,
        scores,
        "first_error",
        stops=False,
        accept_score=most / len(cases) if rule == "sum" else most,
        validator_scores="must" if most == math.inf else "may",
    )
    return _group(name, cases, most, grading, scores)


def newer(data: Folder, groups: Sequence[Group]) -> Scored:
    secret = data.folder("secret")
    assert secret
    path = secret.file("test_group.yaml")
    top = read_yaml(path, _Newer) if path else _Newer()
    path = path or secret.path
    full_marks, rule = top.most(path, USUAL_FULL_MARKS), top.score_aggregation or "sum"
    found: list[Group] = []
    if cases := _cases_under("sample", groups):
        names = tuple(case.name for case in cases)
        grading = Grading(names, stops=False, accept_score=0, validator_scores="ignored")
        found.append(_group("sample", cases, 0, grading))
    samples = len(found)
    folders = _subtask_folders(secret)
    if not any(sub.file("test_group.yaml") for _, sub in folders):
        group = _newer_group("secret", _cases_under("secret", groups), rule, full_marks, path)
        found.append(stated.needing(path, group, top.needs(), found))
        folders, rule = [], "sum"
    elif any(group.name == "secret" for group in groups):
        raise refusal(
            "cases_beside_groups",
            "{path}: it may hold cases or test groups, but not both",
            path=secret.path,
        )
    for name, sub in folders:
        own_path = sub.file("test_group.yaml")
        own = read_yaml(own_path, _Newer) if own_path else _Newer()
        own_path = own_path or sub.path
        most = own.most(own_path, math.inf)
        if most == math.inf and full_marks < math.inf:
            raise _no_max_score(own_path)
        if not (cases := _cases_under(name, groups)):
            raise stated.empty_group(own_path, name)
        group = _newer_group(name, cases, own.score_aggregation or "pass-fail", most, own_path)
        found.append(stated.needing(own_path, group, top.needs() + own.needs(), found))
    names = tuple(group.name for group in found[samples:])
    whole = Grading(names, "sum" if rule == "sum" else "min", "always_accept", stops=False)
    if rule == "pass-fail":
        return tuple(found), Scoring(full_marks, grading=Grading(names), all_or_nothing=True)
    if (best := whole.combined([group.points for group in found[samples:]])) > full_marks + 1e-6:
        raise group_beyond(str(path), best, full_marks)
    return tuple(found), Scoring(full_marks, grading=whole)
