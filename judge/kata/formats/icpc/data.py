"""`data/`: the cases, and the validator's arguments that each inherits from its folders."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kata.files.folder import Folder, readable
from kata.files.settings import convert, read_yaml
from kata.formats import plain, stated, unsupported
from kata.formats.pairing import DOT_IN, Naming, pair_files, stray_notes
from kata.problem import Case, Checker, Comparison, Group
from kata.text.facts import Facts, fact, refusal

Flags = str | list[str]

# Beside an `.ans`, an `.out` is what the statement shows, and not the answer.
_NAMINGS = (Naming("ICPC", DOT_IN.input, r"(.+)\.ans(?:\.txt)?"), DOT_IN)
_KEYS = {
    *("args", "output_validator_args", "output_validator_flags", "on_reject", "grading", "range"),
    *("grader_flags", "accept_score", "reject_score", "scoring"),
    *("max_score", "score_aggregation", "require_pass"),
}
_IDLE_KEY = re.compile(
    r"(input|answer|static)_validator\w*|\w*visualizer\w*|full_feedback|hint|desc"
)
_TOLERANCES = {
    "float_tolerance": ("absolute_tolerance", "relative_tolerance"),
    "float_absolute_tolerance": ("absolute_tolerance",),
    "float_relative_tolerance": ("relative_tolerance",),
}


class _Settings(Struct):
    """Of a group or of one case."""

    output_validator_args: Flags | None = None
    output_validator_flags: Flags | dict[str, str] | None = None  # its legacy name
    args: Flags = ""


def _words(flags: Flags) -> tuple[str, ...]:
    return tuple(flags.split() if isinstance(flags, str) else flags)


def _default_validator(manifest: Path, flags: tuple[str, ...]) -> Comparison:
    tolerances: dict[str, float] = {}
    rest = iter(flags)
    for flag in rest:
        if flag in _TOLERANCES:
            try:
                value = stated.tolerance(manifest, float(next(rest, "")))
            except ValueError:
                raise refusal(
                    "flag_needs_number",
                    "{path}: {flag} must be followed by a number",
                    path=manifest,
                    flag=flag,
                ) from None
            tolerances |= dict.fromkeys(_TOLERANCES[flag], value)
        elif flag not in ("case_sensitive", "space_change_sensitive"):
            raise refusal(
                "unknown_flag",
                "{path}: the default validator has no flag {flag:quoted}",
                path=manifest,
                flag=flag,
            )
    return Comparison(
        "tokens",
        ignore_case="case_sensitive" not in flags,
        same_spacing="space_change_sensitive" in flags,
        absolute_tolerance=tolerances.get("absolute_tolerance"),
        relative_tolerance=tolerances.get("relative_tolerance"),
        tolerant_integers=bool(tolerances),
    )


class _Reader:
    def __init__(self, validator: Checker | None, shared_flags: tuple[str, ...]) -> None:
        self._validator = validator
        self._shared_flags = shared_flags
        self.strays: list[Path] = []

    def check(self, manifest: Path, flags: tuple[str, ...]) -> Comparison | Checker:
        flags = self._shared_flags + flags
        if any("\0" in flag or "{{" in flag for flag in flags):
            raise unsupported.feature(
                manifest,
                fact("validator_arguments", "a constant or NUL in the validator's arguments"),
            )
        if self._validator:
            return replace(self._validator, arguments=flags)
        return _default_validator(manifest, flags)

    def refined(self, path: Path | None, inherited: Comparison | Checker) -> Comparison | Checker:
        if path is None:
            return inherited
        keys = read_yaml(path, dict[str, object])
        if "static_validation_score" in keys:
            raise unsupported.setting(path, "static_validation_score")
        stated.only_keys(path, "", (k for k in keys if not _IDLE_KEY.fullmatch(k)), _KEYS)
        settings = convert(path, keys, _Settings)
        if settings.args:
            raise unsupported.feature(
                path, fact("solution_args", "command-line `args` for the solution")
            )
        flags = settings.output_validator_flags
        if settings.output_validator_args is not None:
            flags = settings.output_validator_args
        elif isinstance(flags, dict):
            flags = flags.get("flags", "")
        return inherited if flags is None else self.check(path, _words(flags))

    def groups(self, folder: Folder, name: str, check: Comparison | Checker) -> Iterator[Group]:
        check = self.refined(settings_file(folder), check)
        pairs = pair_files(folder, _NAMINGS)
        self.strays += [path for path in pairs.strays if path.suffix != ".out"]
        cases = (
            replace(case, check=self.refined(folder.file(f"{case.name}.yaml"), check))
            for case in pairs.cases
        )
        if pairs.cases:
            yield Group(name, tuple(cases))
        for sub in folder.folders:
            if sub.path.suffix == ".files":
                raise unsupported.feature(
                    sub.path, fact("case_files", "extra input files for a case")
                )
            yield from self.groups(sub, f"{name}/{readable(sub.path.name)}", check)


def settings_file(folder: Folder) -> Path | None:
    return folder.file("test_group.yaml", "testdata.yaml")


def read_groups(
    package: Folder, manifest: Path, validator: Checker | None, flags: Flags
) -> tuple[Comparison | Checker, tuple[Group, ...], Facts]:
    """The rule of the last case, the groups with each case's rule where it differs, and notes."""
    data = package.folder("data")
    if data is None:
        raise refusal(
            "no_data_folder",
            "{path}: no tests found, as the package has no data/ folder",
            path=package.path,
        )
    reader = _Reader(validator, _words(flags))
    inherited = reader.refined(settings_file(data), reader.check(manifest, ()))
    tops = {name: top for name in ("sample", "secret") if (top := data.folder(name))}
    groups = [
        group
        for name, top in (tops or {"secret": data}).items()
        for group in reader.groups(top, name, inherited)
    ]
    notes = stray_notes(package, reader.strays)
    if not any(group.name.startswith("secret") for group in groups):
        if package.folder("generators"):
            raise refusal(
                "secret_not_generated",
                "{path}: the secret tests are not generated; run the generators",
                path=data.path,
            )
        notes += (fact("only_sample_tests", "the package has only sample tests"),)
    if not groups:
        raise plain.no_tests(data.path)
    usual = groups[-1].cases[-1].check or inherited

    def settled(case: Case) -> Case:
        return replace(case, check=None) if case.check == usual else case

    return usual, tuple(Group(g.name, tuple(map(settled, g.cases))) for g in groups), notes
