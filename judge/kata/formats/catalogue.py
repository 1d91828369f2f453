"""Problems kept our way: problems/<id>/, solutions/<id>/ and testdata/<id>/ under one root."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kata.build.languages import language_by_extension
from kata.files.encoding import read_text
from kata.files.folder import natural_key
from kata.files.settings import read_toml
from kata.formats import stated
from kata.formats.manifest import MANIFEST, SolutionEntry, read_manifest, with_rules
from kata.formats.programs import checker_from
from kata.formats.subtasks import GroupEntry, with_subtasks
from kata.problem import (
    MUST_FAIL,
    MUST_PASS,
    Case,
    Checker,
    Expectation,
    Group,
    Limits,
    Solution,
    chained,
)
from kata.problem.katas import Authoring, Chapter, Kata, Lesson
from kata.problem.scoring import FAILURES, Verdict
from kata.text.facts import refusal

PINS = "SHA256SUMS"
MAX_STORED_BYTES = 512_000  # a larger test file is pinned, and generated when it is needed

_PACKAGE = Path(__file__).resolve().parent.parent
_TOO_SLOW_OR_LARGE = frozenset({Verdict.AC, Verdict.TLE, Verdict.MLE})


def bundled_root() -> Path:
    """A wheel carries the catalogue inside the package; a checkout has it at the top."""
    installed = _PACKAGE / "catalogue"
    return installed if installed.is_dir() else _PACKAGE.parent.parent


def bundled_folder(problem_id: str) -> Path:
    return bundled_root() / "problems" / problem_id


def hides_bundled(folder: Path) -> bool:
    """Whether it has a bundled problem's id, and is not that problem or a copy of it."""
    theirs = bundled_folder(folder.name) / MANIFEST
    return theirs.is_file() and read_text(theirs) != read_text(folder / MANIFEST)


def is_kata_folder(folder: Path) -> bool:
    real = folder.resolve()
    has_parts = any((real.parent.parent / part).is_dir() for part in ("solutions", "testdata"))
    return real.parent.name == "problems" and has_parts and (real / MANIFEST).is_file()


def folders_under(root: Path) -> dict[str, Path]:
    folders = (manifest.parent for manifest in sorted(root.glob(f"problems/*/{MANIFEST}")))
    return {folder.name: folder for folder in folders if is_kata_folder(folder)}


def local_folders() -> dict[str, Path]:
    """The problems of the catalogue that the user is standing in, or else the bundled ones."""
    here = Path.cwd()
    roots = (root for root in (here, *here.parents) if os.path.isdir(root / "problems"))
    return next(filter(None, map(folders_under, roots)), None) or folders_under(bundled_root())


def kata_folders() -> dict[str, Path]:
    """Every problem that can be named by its id."""
    return folders_under(bundled_root()) | local_folders()


def has_kata(name: str) -> bool:
    """Most other targets are ruled out without listing the catalogue."""
    roots = (bundled_root(), Path.cwd(), *Path.cwd().parents)
    return any(os.path.isdir(root / "problems" / name) for root in roots) and name in kata_folders()


def read_course(folders: dict[str, Path]) -> list[Kata]:
    """The katas of one root, in order."""
    return in_order([read_kata(folder) for folder in folders.values()])


def split_hints(page: str) -> list[str]:
    """Each hint of a hints.md starts with a heading."""
    return re.split(r"(?m)^## .*\n", page)[1:]


def sources_in(folder: Path) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*")):
        if language_by_extension(path) and path.is_file():
            found[path.name if path.stem in found else path.stem] = path
    return found


def read_pins(testdata: Path) -> dict[str, str]:
    path = testdata / PINS
    pins = {}
    for number, line in enumerate(read_text(path).splitlines() if path.exists() else (), 1):
        if pin := re.fullmatch(r"([0-9a-f]{64}) [ *]([^/]+/[^/]+)", line.strip()):
            pins[pin[2]] = pin[1]
        elif line.strip():
            raise refusal(
                "not_a_pin",
                "{path}: line {line} is not a SHA-256 and a GROUP/FILE name",
                path=path,
                line=number,
            )
    return pins


class _Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._root = folder.parent.parent
        self._path = folder / MANIFEST
        self._manifest = manifest = read_manifest(self._path, is_kata=True)
        self._testdata = self._root / "testdata" / folder.name
        self._pins = read_pins(self._testdata)
        self._group_names = [group.name for group in manifest.groups]

    def _cases(self, group: GroupEntry, usual: Limits) -> Iterator[Case]:
        folder, prefix = self._testdata / group.name, f"{group.name}/"
        limits = None
        if group.time_limit is not None:
            limits = stated.limits(self._path, usual, group.time_limit)
        names = {path.stem for path in folder.glob("[!.]*.in")}
        names |= {
            key.removeprefix(prefix) for key in self._manifest.cases if key.startswith(prefix)
        }
        for name in sorted(names, key=natural_key):
            answer, answer_pin = folder / f"{name}.out", self._pins.get(f"{prefix}{name}.out")
            yield Case(
                name=name,
                input=folder / f"{name}.in",
                answer=answer if answer_pin or answer.exists() else None,
                limits=limits,
                recipe=self._manifest.cases.get(prefix + name),
                input_sha256=self._pins.get(f"{prefix}{name}.in"),
                answer_sha256=answer_pin,
            )

    def _groups(self, limits: Limits) -> tuple[Group, ...]:
        bonuses = [group.bonus for group in self._manifest.groups]
        if bonuses[0] or bonuses != sorted(bonuses):
            raise refusal(
                "bonus_first",
                "{path}: the ordinary groups must come first, then any bonus groups",
                path=self._path,
            )
        for key in self._manifest.cases:
            group, _, name = key.partition("/")
            if group not in self._group_names or not re.fullmatch(r"\w[\w.-]*", name):
                raise refusal(
                    "bad_case_key",
                    "{path}: cases: `{key}` is not GROUP/NAME with one of the groups",
                    path=self._path,
                    key=key,
                )
        groups = [
            Group(g.name, tuple(self._cases(g, limits)), int(not g.bonus))
            for g in self._manifest.groups
        ]
        for each in groups:
            if not each.cases:
                raise refusal(
                    "empty_group", "{path}: no tests in this group", path=self._testdata / each.name
                )
        return chained(groups)

    def _expectations(self, name: str, wrong: bool) -> Iterator[Expectation]:
        entry = self._manifest.solutions.get(name)
        if entry is None or (wrong and not entry.expect):
            yield MUST_FAIL if wrong else MUST_PASS
            return
        if unknown := entry.expect.keys() - set(self._group_names):
            raise refusal(
                "no_such_group",
                "{path}: solutions.{solution}.expect: there is no group `{group}`",
                path=self._path,
                solution=name,
                group=min(unknown),
            )
        # Later groups run only with --all, where what failed before may fail again.
        earlier = frozenset({Verdict.AC})
        for group in self._manifest.groups:
            wanted = entry.expect.get(group.name)
            if wanted is None:
                permitted = earlier | _TOO_SLOW_OR_LARGE if group.bonus else earlier
                yield Expectation(permitted, group=group.name, implied=True)
                continue
            verdicts = frozenset(wanted if isinstance(wanted, list) else [wanted])
            if not verdicts or not verdicts <= FAILURES | {Verdict.AC}:
                raise refusal(
                    "bad_expectation",
                    "{path}: solutions.{solution}.expect.{group}: takes AC or a failure",
                    path=self._path,
                    solution=name,
                    group=group.name,
                )
            required = frozenset() if Verdict.AC in verdicts else verdicts
            yield Expectation(verdicts | {Verdict.AC}, required, group.name)
            earlier |= FAILURES if wrong and required else verdicts
        if wrong:
            yield MUST_FAIL

    def _solutions(self) -> dict[str, Solution]:
        folder = self._root / "solutions" / self._folder.name
        sources = sources_in(folder)
        sources |= {f"wrong/{name}": path for name, path in sources_in(folder / "wrong").items()}
        declared = self._manifest.solutions
        if missing := (declared.keys() | {self._manifest.reference}) - sources.keys():
            raise refusal(
                "solution_missing",
                "{path}: the solution `{solution}` has no file in {folder}",
                path=self._path,
                solution=min(missing),
                folder=str(folder),
            )
        solutions = {}
        for name in dict.fromkeys([*declared, *sources]):
            wrong, entry = name.startswith("wrong/"), declared.get(name, SolutionEntry())
            solutions[name] = Solution(
                name=name,
                source=sources[name],
                expectations=tuple(self._expectations(name, wrong)),
                role="wrong" if wrong else "variant",
                summary=entry.summary,
                summary_zh=entry.summary_zh,
                place=entry.place,
                near=entry.near,
            )
        return solutions

    def read(self) -> Kata:
        manifest = self._manifest
        solutions = self._solutions()
        programs = sources_in(self._folder)
        common = (root / "problems" / "common" for root in (self._root, bundled_root()))
        include_folders = tuple(dict.fromkeys(filter(Path.is_dir, common)))
        kata = Kata(
            id=self._folder.name,
            location=self._root,
            layout="catalogue",
            groups=(),
            solutions=tuple(solutions.values()),
            folder=self._folder,
            authoring=Authoring(
                testdata=self._testdata,
                reference=solutions[manifest.reference].source,
                generator=programs.get("generator"),
                validator=programs.get("validator"),
                include_folders=include_folders,
                stress_sizes=manifest.stress_sizes,
                compare_sizes=manifest.compare_sizes,
            ),
            lesson=Lesson(
                order=manifest.order,
                teaches=manifest.teaches,
                teaches_zh=manifest.teaches_zh,
                format_of=manifest.format_of,
                appendix=tuple(name for name, each in manifest.solutions.items() if each.appendix),
            ),
        )
        kata = with_rules(kata, manifest, self._path)
        check = checker_from(programs["checker"]) if "checker" in programs else kata.check
        if isinstance(check, Checker):
            check = replace(check, include_folders=include_folders)
        kata = replace(kata, check=check, groups=self._groups(kata.limits))
        return with_subtasks(kata, manifest.groups, self._path)


def read_kata(folder: Path) -> Kata:
    return _Reader(folder.resolve()).read()


COURSE = "course.toml"


class _Course(Struct, frozen=True, forbid_unknown_fields=True):
    chapters: tuple[Chapter, ...] = ()


def in_order(katas: Sequence[Kata]) -> list[Kata]:
    """A kata that the file does not list takes the place that its own `order` names.

    It joins the chapter there, if there is one. An id in the file that has no kata is passed over.
    """
    path = katas[0].folder.parent / COURSE if katas else None
    chapters = read_toml(path, _Course).chapters if path and path.exists() else ()
    unlisted = {kata.id: kata for kata in katas}
    listed = [
        (unlisted.pop(name), chapter)
        for chapter in chapters
        for name in chapter.katas
        if name in unlisted
    ]

    def chapter_at(place: int) -> Chapter | None:
        return listed[max(place, 1) - 1][1] if listed and place <= len(listed) else None

    places = [(kata, kata.lesson.order) for kata in unlisted.values()]
    places += [(kata, place) for place, (kata, _) in enumerate(listed, 1)]
    return [
        replace(kata, lesson=replace(kata.lesson, order=place, chapter=chapter_at(place)))
        for kata, place in sorted(places, key=lambda each: each[1])
    ]
