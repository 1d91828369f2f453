"""The ICPC package format of Kattis and DOMjudge, in its legacy and 2025-09 versions."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from kata.files.encoding import read_text
from kata.files.folder import Folder
from kata.files.settings import MAX_BYTES, convert, read_yaml
from kata.formats import plain, stated, unsupported
from kata.formats.icpc import scores
from kata.formats.icpc.data import read_groups, settings_file
from kata.formats.icpc.programs import included_grader, output_validator
from kata.formats.icpc.submissions import read_submissions
from kata.problem import Batch, Checker, Comparison, Interactive, Limits, Problem
from kata.problem.checkers import ICPC, ICPC_SCORED
from kata.text.facts import Fact, fact, refusal
from kata.text.language import later

_LEGACY_VERSIONS = ("legacy", "legacy-icpc")
_NEWER_VERSIONS = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft", "draft")
_KINDS = {"pass-fail", "scoring", "interactive", "default", "custom", "score"}
_DEFAULT_LIMITS = Limits(memory_mib=2048)  # the format's "typical system default"
_MAX_MULTIPLIER = 1000
_LANGUAGES = {
    "python3": ("python", "pypy"),
    "python3numpy": ("python",),
    "cgmp": ("c",),
    "cppgmp": ("cpp",),
}


class _Multipliers(Struct):
    ac_to_time_limit: float = 2


class _Limits(Struct):
    time_limit: float | None = None
    memory: float | None = None
    output: float | None = None
    time_resolution: float = 1
    validation_time: float | None = None
    validation_memory: float | None = None
    validation_output: float | None = None
    compilation_time: float | None = None
    compilation_memory: float | None = None
    code: float | None = None  # KiB
    time_multiplier: float = 5
    time_multipliers: _Multipliers = field(default_factory=_Multipliers)


class _Metadata(Struct):
    problem_format_version: str = "legacy"
    type: str | list[str] = "pass-fail"
    name: str | dict[str, str] = ""
    validation: str = "default"
    validator_flags: str | list[str] = ""
    limits: _Limits = field(default_factory=_Limits)
    languages: str | list[str] = "all"
    constants: dict[str, object] = {}
    scoring: dict[str, object] = {}
    grading: dict[str, object] = {}  # its older name

    def kinds(self) -> set[str]:
        types = self.type.split() if isinstance(self.type, str) else self.type
        return {*types, *self.validation.split()}

    def our_languages(self) -> tuple[str, ...]:
        names = self.languages.split() if isinstance(self.languages, str) else self.languages
        ours = (each for name in names for each in _LANGUAGES.get(name, (name,)))
        return () if "all" in names else tuple(dict.fromkeys(ours))

    def title(self) -> str:
        names = {"en": self.name} if isinstance(self.name, str) else self.name
        return names.get("en") or next(iter(names.values()), "")


def matches(folder: Folder) -> bool:
    data = folder.folder("data")
    if folder.file("problem.yaml", "domjudge-problem.ini"):
        return bool(data or not (folder.folder("testdata") or plain.has_tests(folder)))
    # The manifest has no required key, and old packages go without.
    secret = data and data.folder("secret")
    return bool(secret and any(f.endswith(".ans") for sub in secret.walk() for f in sub.files))


def _domjudge_settings(path: Path | None) -> dict[str, str]:
    text = read_text(path, MAX_BYTES) if path else ""
    pairs = re.findall(r"^[ \t]*([\w-]+)[ \t]*=(.*)$", text, re.M)
    settings = {key.lower(): value.partition(";")[0].strip().strip("'\"") for key, value in pairs}
    for key in ("special_run", "special_compare"):
        if path and settings.get(key):
            raise unsupported.feature(
                path,
                fact(
                    "server_program", "`{key}`, which names a program on DOMjudge's server", key=key
                ),
            )
    return settings


def _time_limit(folder: Folder, ini: Path | None, settings: dict[str, str]) -> float | None:
    """The limit in DOMjudge's own files."""
    path = folder.path / ".timelimit"
    if path.is_file():
        text = read_text(path, 4096).strip()
    elif ini and "timelimit" in settings:
        path, text = ini, settings["timelimit"]
    else:
        return None
    return stated.limits(path, Limits(), convert(path, text, float, "timelimit")).seconds


def _refuse_unsupported(folder: Folder, manifest: Path, metadata: _Metadata) -> None:
    version = metadata.problem_format_version
    if version not in _LEGACY_VERSIONS + _NEWER_VERSIONS:
        raise unsupported.feature(
            manifest,
            fact("format_version", "problem_format_version {version:quoted}", version=version),
        )
    if static := folder.folder("static_validator"):
        raise unsupported.setting(folder.path, f"{static.path.name}/")
    if others := sorted(metadata.kinds() - _KINDS):
        raise unsupported.feature(
            manifest, fact("problem_kind", "a {type:quoted} problem", type=others[0])
        )


def _unheeded(manifest: Path, limits: _Limits) -> Iterator[Fact]:
    """What a system promises its compiler. Ours has bounds of its own."""
    for key in ("compilation_time", "compilation_memory"):
        if getattr(limits, key) is not None:
            yield fact(
                "unheeded_setting",
                "`{key}` in {path} is not applied",
                key=key,
                path=Path(manifest.name),
            )


def _refuse_unscorable(data: Folder, manifest: Path, metadata: _Metadata) -> None:
    """A setting under which our score would not be the real one."""
    for key, value in (metadata.grading | metadata.scoring).items():
        if key != "show_test_data_groups" and (key, value) != ("objective", "max"):
            raise unsupported.setting(manifest, f"{key}: {value}"[:60])
    for path in filter(None, map(settings_file, data.walk())):
        if "scoring" in read_yaml(path, dict[str, Any]):
            raise unsupported.setting(path, "scoring")


def _scored(problem: Problem, folder: Folder, manifest: Path, metadata: _Metadata) -> Problem:
    data = folder.folder("data")
    if not (data and data.folder("secret") and problem.groups[-1].name.startswith("secret")):
        return problem
    _refuse_unscorable(data, manifest, metadata)
    if metadata.problem_format_version in _LEGACY_VERSIONS:
        must = "score" in metadata.kinds()
        groups, scoring = scores.legacy(folder, data, problem.groups, "must" if must else "never")
    elif any(sub.file("testdata.yaml") for sub in data.walk()):  # as the drafts of 2025-09 had it
        # They set no bound on a case's score.
        may = bool(folder.folder("output_validator", "output_validators"))
        groups, scoring = scores.legacy(folder, data, problem.groups, "free" if may else "never")
    else:
        groups, scoring = scores.newer(data, problem.groups)
    return replace(problem, groups=groups, scoring=scoring)


def read(folder: Folder) -> Problem:
    manifest, ini = folder.file("problem.yaml"), folder.file("domjudge-problem.ini")
    metadata = read_yaml(manifest, _Metadata) if manifest else _Metadata()
    manifest = manifest or folder.path
    _refuse_unsupported(folder, manifest, metadata)
    kinds, limits = metadata.kinds(), metadata.limits
    legacy = metadata.problem_format_version in _LEGACY_VERSIONS
    validator = None
    if not legacy or kinds & {"custom", "interactive"}:
        validator = output_validator(folder, metadata.constants)
    if not validator and kinds & {"custom", "interactive"}:
        raise refusal(
            "no_output_validator",
            "{path}: the problem needs an output validator, and has none",
            path=manifest,
        )
    is_scored = bool(kinds & {"scoring", "score"})
    if validator:
        if limits.validation_time is not None:
            stated.duration(manifest, "validation_time", limits.validation_time)
        bounds = limits.validation_time, limits.validation_memory, limits.validation_output
        validator = replace(
            validator,
            dialect=ICPC_SCORED if is_scored else ICPC,
            limits=stated.limits(manifest, validator.limits, *bounds),
        )
    check, groups, notes = read_groups(folder, manifest, validator, metadata.validator_flags)
    interactor = None
    if "interactive" in kinds and isinstance(check, Checker):
        if any(case.check for group in groups for case in group.cases):
            raise unsupported.feature(
                manifest, fact("varying_interactor", "an interactor whose arguments differ by test")
            )
        interactor = check
    domjudge = _domjudge_settings(ini)
    seconds = limits.time_limit
    if seconds is None:
        seconds = _time_limit(folder, ini, domjudge)
    multiplier = limits.time_multiplier if legacy else limits.time_multipliers.ac_to_time_limit
    if not 0 < multiplier <= _MAX_MULTIPLIER:
        raise refusal(
            "multiplier",
            "{path}: the time multiplier must be above 0, up to {limit}",
            path=manifest,
            limit=_MAX_MULTIPLIER,
        )
    problem = Problem(
        id=folder.name,
        title=metadata.title() or domjudge.get("name", ""),
        location=folder.path,
        layout="DOMjudge" if ini else later("ICPC legacy") if legacy else "ICPC 2025-09",
        memory_counts="touched" if ini else None,
        groups=groups,
        limits=stated.limits(manifest, _DEFAULT_LIMITS, seconds, limits.memory, limits.output),
        check=Comparison() if interactor else check,
        task=Interactive(interactor) if interactor else Batch(),
        grader=included_grader(folder, metadata.constants),
        languages=metadata.our_languages(),
        source_kib=limits.code,
        assumed=stated.assumed(time=seconds, memory=limits.memory),
        time_resolution=stated.duration(manifest, "time_resolution", limits.time_resolution),
        notes=(*notes, *_unheeded(manifest, limits)),
    )
    if is_scored:
        problem = _scored(problem, folder, manifest, metadata)
    solutions, skipped = read_submissions(folder, problem, legacy, metadata.constants)
    return replace(
        problem,
        solutions=solutions,
        time_multiplier=multiplier if seconds is None and solutions else None,
        notes=problem.notes + skipped,
    )
