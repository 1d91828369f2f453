"""Finds the problems in a folder, and tells those of a contest from the groups of one."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from kata.files.folder import Folder, readable
from kata.formats import plain
from kata.formats.pairing import pair_files, twin_folders
from kata.formats.readers import is_package
from kata.problem import Case

ZIP_SUFFIXES = (".zip", ".kpp")

_SAMPLES = r"(?:samples?|examples?|down|样例|大样例|下发文件|下发)"
# These hold tests, but say nothing of whose.
_HOLDERS = rf"{_SAMPLES}|(?:test_?)?(?:data|cases?)|tests?|数据|测试数据|测试点|测试"
_GROUPS = (
    r"sub(?:task)?s?|(?:st?|g)(?=\d)|groups?|batch|(?:test)?set|part|level|子任务|secret|hidden|public|private"
    r"|(?:pre|sys|system|main)_?(?:tests?)?|hacks?|ex(?:tra)?|bonus|custom|manual|hand(?:made)?|own"
    r"|tiny|small|medium|mid|large|big|huge|easy|normal|hard|basic|simple|full|final|official"
    r"|min|max|edge|corner|special|rand(?:om)?|rnd|stress|killer|in(?:put)?s?|gen(?:erated)?"
    r"|小数据|大数据|随机|边界|加强"
)
_LABEL = re.compile(r"[A-Z]\d?|(?i:(?:t|p|q|task|prob(?:lem)?)[-_ ]?(?:\d+|[a-z]))|\d{1,2}")
_NUMBERED = re.compile(r"([^\W\d_]+)[-_.]?\d+")


def _is_word(words: str, name: str) -> bool:
    return bool(re.fullmatch(rf"[\W\d_]*(?:{words})(?:[\W\d_].*|(?:{_HOLDERS}))?", name, re.I))


def _names_group(name: str) -> bool:
    """Such as `subtask2`, `small` or `03`."""
    return _is_word(_GROUPS, name) or bool(re.fullmatch(r"\d{1,2}", name))


@cache
def _names_no_problem(name: str) -> bool:
    return _names_group(name) or _is_word(_HOLDERS, name)


def _stem(case: Case) -> str:
    """`apple` of `apple3`."""
    match = _NUMBERED.fullmatch(case.name)
    return match[1] if match and not _names_no_problem(match[1]) else ""


def _common_stem(cases: Iterable[Case]) -> str:
    stems = set(map(_stem, cases))
    return stems.pop() if len(stems) == 1 else ""


def _are_problems(siblings: Mapping[Path, Sequence[Case]], in_group: bool) -> bool:
    """Whether folders that lie side by side are problems. A doubt counts as yes."""
    names = [readable(path.name) for path in siblings]
    stems = [_common_stem(cases).lower() for cases in siblings.values()]
    if len(set(stems) - {""}) > 1:
        return not in_group
    if in_group or (all(stems) and len(stems[0]) > 1) or any(_is_word(_SAMPLES, n) for n in names):
        return False
    others = sum(not _names_no_problem(name) for name in names)
    return others > 1 and 2 * others > len(names)


def _name_of(folder: Path, cases: Iterable[Case]) -> str:
    """The folder's own, but `apple` for `T1/apple1.in` or `2-Apple/apple1.in`."""
    name, stem = readable(folder.name), _common_stem(cases)
    is_better = len(stem) > 2 and (stem.lower() in name.lower() or _LABEL.fullmatch(name))
    return stem if is_better and not re.fullmatch(rf"{stem}\d+", name) else name


def _side_by_side(cases: Sequence[Case]) -> list[str]:
    """The problems whose tests share one folder as apple1.in and road1.in do, or else none."""
    counts = Counter(map(_stem, cases))
    names = {case.name for case in cases}
    is_series = all(f"{stem}1" in names and f"{stem}2" in names for stem in counts)
    return list(counts) if len(counts) > 1 and is_series and "" not in counts else []


def of_problem(name: str, case: Case) -> Case | None:
    return case if _stem(case) == name else None


def wrapped_problems(folder: Folder) -> list[Path]:
    from kata.formats import cph

    files = (sub.path / name for sub in folder.walk() for name in sub.files)
    return cph.files_in(folder.path) or [f for f in files if f.suffix.lower() in ZIP_SUFFIXES]


def problems_in(folder: Folder, in_group: bool = False) -> list[Folder]:
    """The folder of each problem that has tests here or below."""
    if is_package(folder):
        return [folder]
    twins = twin_folders(folder) or ()
    inside = [
        problem
        for sub in folder.folders
        if sub not in twins
        for problem in problems_in(sub, in_group or _names_group(sub.path.name))
    ]
    here = pair_files(folder).cases
    if any(map(is_package, inside)):
        beside = [each for each in inside if is_package(each) or plain.has_tests(each)]
        return [folder] * bool(twins or any(case.answer for case in here)) + beside
    if len(inside) > 1:
        tops = {each.path.relative_to(folder.path).parts[0] for each in inside}
        siblings = {each.path: plain.cases_under(each) for each in inside}
        if len(tops) < len(inside) or _are_problems(siblings, in_group):
            return inside
    elif inside and not (here or twins or _names_no_problem(inside[0].path.name)):
        return inside
    return [folder] if inside or here or twins else []


def by_name(folder: Folder, problems: list[Folder]) -> dict[str, Path]:
    def cases(problem: Folder) -> list[Case]:
        is_stated = is_package(problem) or plain.manifest_of(problem)
        return [] if is_stated else plain.cases_under(problem)

    if len(problems) == 1:
        return dict.fromkeys(_side_by_side(cases(problems[0])), problems[0].path)
    named = [(_name_of(each.path, cases(each)), each.path) for each in problems]
    if not problems:
        named = [(readable(path.stem), path) for path in wrapped_problems(folder)]
    # The samples of an exam often lie beside its tests, in folders of the same names.
    is_sample = re.compile(rf"(?:.*/)?{_SAMPLES}/", re.I).match
    tested = {name for name, path in named if not is_sample(folder.name_of(path))}
    named = [
        (n, path) for n, path in named if not (n in tested and is_sample(folder.name_of(path)))
    ]
    uses = Counter(name for name, _ in named)
    found = {n if uses[n] == 1 else readable(folder.name_of(path)): path for n, path in named}
    return found if len(found) > 1 else {}


def problem_folders(folder: Path) -> dict[str, Path]:
    """Where each problem of a contest lies, by its name. Empty if this is one problem.

    Read each with `read_tests(path, workspace, name=name)`: a path may be a zip, and problems
    whose tests lie flat, as apple1.in beside road1.in, all have the same one.
    """
    top = Folder(folder)
    return by_name(top, problems_in(top))
