"""`problem.toml`: the one schema, for a kata and for a plain folder of tests alike."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kata.build.family import STACK_FLAG
from kata.files.folder import Folder
from kata.files.settings import missing_key, read_toml
from kata.formats import dialects, stated, unsupported
from kata.formats.programs import checker_from
from kata.formats.subtasks import GroupEntry, with_subtasks
from kata.problem import Batch, Checker, Interactive, Landmark, Limits, MemoryCount, Mode, Recipe
from kata.problem.katas import Kata
from kata.problem.overrides import AnyProblem, Overrides, case_has_no_effect
from kata.problem.scoring import Verdict
from kata.text.facts import KataError, fact, refusal

MANIFEST = "problem.toml"

_FOLDER_ONLY = ("interactive", "interactor")
_KATA_ONLY = (
    *("reference", "solutions", "cases", "stress_sizes", "compare_sizes", "solutions_std"),
    *("order", "teaches", "teaches_zh", "format_of", "aliases"),
)
_KATA_NEEDS = ("title", "time_limit", "memory_limit", "reference", "groups")
# A download must not make the compiler run or load anything, so no value may hold a path or code.
_HARMLESS_FLAG = r"-D\w+(=[\w.+-]*)?|-W[a-z][\w+-]+(=[\w+-]+)?|-O([0-3sgz]|fast)?"
_STANDARD = r"((c|gnu)(\+\+)?\d[\da-z])?"


class _Table(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class SolutionEntry(_Table, frozen=True):
    summary: str = ""
    summary_zh: str = ""
    appendix: bool = False
    place: Landmark | None = None
    near: tuple[str, ...] = ()
    expect: dict[str, Verdict | list[Verdict]] = {}


class Manifest(_Table, frozen=True):
    """docs/adding-problems.md explains each key."""

    title: str = ""
    title_zh: str = ""
    url: str = ""
    time_limit: float | None = None  # seconds
    memory_limit: float | None = None  # MiB
    memory_counts: MemoryCount | None = None
    output_limit: float | None = None  # MiB
    compare: Mode | None = None
    float_tolerance: float | None = None
    ignore_case: bool = False
    std: str = ""
    flags: str | tuple[str, ...] = ()
    checker: str | None = None
    checker_protocol: str | None = None
    input_file: str | None = None
    output_file: str | None = None
    interactive: bool = False
    interactor: str | None = None

    reference: str = ""
    groups: tuple[GroupEntry, ...] = ()
    solutions: dict[str, SolutionEntry] = {}
    solutions_std: str = ""
    cases: dict[str, Recipe] = {}
    stress_sizes: tuple[int, int] = (1, 10)
    compare_sizes: tuple[int, ...] = ()

    order: int = 1000
    teaches: str = ""
    teaches_zh: str = ""
    format_of: str = ""
    aliases: tuple[str, ...] = ()


def read_manifest(path: Path, is_kata: bool = False) -> Manifest:
    """Refuses a key that would have no effect here."""
    manifest, unset = read_toml(path, Manifest), Manifest()
    given = [
        key for key in Manifest.__struct_fields__ if getattr(manifest, key) != getattr(unset, key)
    ]
    if is_kata:
        misplaced = [key for key in given if key in _FOLDER_ONLY]
        misplaced += ["cases" for group in manifest.groups if group.cases]
        fault = fact("folder_key", "{path}: `{key}` is only for a plain folder of tests")
    else:
        misplaced = [key for key in _KATA_ONLY if key in given]
        fault = fact("kata_key", "{path}: `{key}` is only for a kata, in problems/ID/")
    if misplaced:
        raise KataError(fault.given(path=path, key=misplaced[0]))
    if is_kata and (missing := [key for key in _KATA_NEEDS if key not in given]):
        raise missing_key(path, missing[0])
    if len({group.name for group in manifest.groups}) < len(manifest.groups):
        raise refusal("same_groups", "{path}: two groups have the same name", path=path)
    return manifest


def _flags(manifest: Manifest, path: Path) -> tuple[str, ...]:
    flags = tuple(manifest.flags.split()) if isinstance(manifest.flags, str) else manifest.flags
    for flag in flags:
        if not re.fullmatch(f"{_HARMLESS_FLAG}|{STACK_FLAG}", flag, re.ASCII):
            raise refusal(
                "unsafe_flag",
                "{path}: flags: {flag:quoted} is not a plain -D, -W or -O flag; give it with "
                "--flags",
                path=str(path),
                flag=flag,
            )
    return flags


def _standard(manifest: Manifest, key: str, path: Path) -> str:
    standard: str = getattr(manifest, key)
    if not re.fullmatch(_STANDARD, standard, re.ASCII):
        raise refusal(
            "unknown_standard",
            "{path}: {key}: {standard:quoted} is not a standard such as c++17",
            path=str(path),
            key=key,
            standard=standard,
        )
    return standard


def with_rules(problem: AnyProblem, manifest: Manifest, path: Path) -> AnyProblem:
    def program(name: str | None) -> Checker | None:
        return None if name is None else checker_from(Folder(path.parent).require(name, path))

    mode, tolerance = manifest.compare, manifest.float_tolerance
    if manifest.checker is not None and (mode or tolerance is not None):
        raise refusal(
            "checker_and_rule",
            "{path}: `checker` cannot go with `compare` or `float_tolerance`",
            path=path,
        )
    if mode == "exact" and tolerance is not None:
        raise refusal(
            "exact_and_tolerance",
            '{path}: `float_tolerance` cannot go with `compare = "exact"`',
            path=path,
        )
    limits = manifest.time_limit, manifest.memory_limit, manifest.output_limit
    stated.limits(path, Limits(), *limits)
    task: Batch | Interactive = stated.batch(path, manifest.input_file, manifest.output_file)
    if manifest.interactor is not None or (manifest.interactive and problem.task == Batch()):
        task = Interactive(program(manifest.interactor))
    tolerance = tolerance and stated.tolerance(path, tolerance)
    rules = Overrides(*limits, mode, tolerance, program(manifest.checker), task)
    if manifest.ignore_case and (
        mode == "exact" or isinstance(rules.checker or problem.check, Checker)
    ):
        raise case_has_no_effect(str(path))
    problem = replace(
        rules, ignore_case=manifest.ignore_case, memory_counts=manifest.memory_counts
    ).apply(problem)
    if (protocol := manifest.checker_protocol) is not None:
        if protocol not in dialects.NAMED:
            raise unsupported.protocol(path, protocol)
        if not isinstance(problem.check, Checker):
            raise missing_key(path, "checker")
        stated_check = replace(problem.check, dialect=dialects.NAMED[protocol], trust="stated")
        problem = replace(problem, check=stated_check)
    problem = replace(
        problem,
        flags=_flags(manifest, path),
        standard=_standard(manifest, "std", path),
        solutions_standard=_standard(manifest, "solutions_std", path),
    )
    if not isinstance(problem, Kata):  # whose groups are read later, under these limits
        problem = with_subtasks(problem, manifest.groups, path)
    return replace(problem, title=manifest.title, title_zh=manifest.title_zh)
