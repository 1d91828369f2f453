"""Hydro's data with its `config.yaml`, alone or as `testdata/` of an exported problem."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kata.files.encoding import read_text
from kata.files.folder import Folder, listed
from kata.files.settings import MAX_BYTES, read_yaml
from kata.formats import plain, stated, unsupported
from kata.formats.hydro.checkers import check_of, interactor_of
from kata.formats.hydro.config import Config, allowances, languages, limits_of, read_config
from kata.formats.hydro.subtasks import groups_of, subtasks_of
from kata.problem import Grader, Interactive, Limits, Problem
from kata.problem.scoring import Scoring
from kata.text.facts import KataError, fact

_DEFAULT_LIMITS = Limits(seconds=1, memory_mib=256)
_SOURCES = (".c", ".cc", ".cpp", ".cxx")
_CODE = (*_SOURCES, ".h", ".hh", ".hpp", ".sh", ".py", ".java", ".pas")


class _Export(Struct):
    title: str = ""


def _manifest(folder: Folder) -> Path | None:
    return folder.file("config.yaml", "config.yml", "config.ini")


def _exported_data(folder: Folder) -> Folder | None:
    return folder.folder("testdata") if folder.file("problem.yaml") else None


def matches(folder: Folder) -> bool:
    if _exported_data(folder):
        return True
    manifest = _manifest(folder)
    if manifest and ".ini" in manifest.name.lower():
        return bool(re.match(r"\s*\d+\s*\n.*\|", read_text(manifest, MAX_BYTES)))
    # Other programs have a config.yaml too.
    numbered = any(re.search(r"[0-9]", name) for name in folder.files)
    if not manifest or not (numbered or plain.has_tests(folder)):
        return False
    return not read_yaml(manifest, dict[str, object]).keys().isdisjoint(Config.__struct_fields__)


def _extra_files(path: Path, key: str) -> KataError:
    return unsupported.feature(path, fact("extra_files", "a grader or other `{key}`", key=key))


def _compiler_words(script: Path, files: dict[str, Path]) -> list[str]:
    """Those of the commands in `compile.sh` that compile. No other may touch a source."""
    text = re.sub(r"(?m)^[ \t]*#.*|\\\n", "", read_text(script, MAX_BYTES))
    found = []
    for command in re.split(r"[\n;&|]", text):
        words = re.findall(r"[\w.+=-]+", command)
        if any(re.match(r"g\+\+|gcc|clang", word) for word in words):
            found += words
        elif any(word in files and word.endswith(_SOURCES) for word in words):
            raise _extra_files(script, script.name)
    return list(dict.fromkeys(found))


def _with_grader(problem: Problem, data: Folder, manifest: Path, config: Config) -> Problem:
    paths = (data.require(name, manifest) for name in config.user_extra_files)
    files = {path.name: path for path in paths}
    for name in files:  # a solution would look for any other file where it runs
        if name == "execute.sh" or not name.endswith(_CODE):
            raise _extra_files(manifest, name)
    if (script := files.pop("compile.sh", None)) is None:
        return replace(problem, grader=Grader((), headers=tuple(files.items())) if files else None)
    words = _compiler_words(script, files)
    sources = tuple(files[word] for word in words if word in files and word.endswith(_SOURCES))
    standards = [w.removeprefix("-std=") for w in words if re.fullmatch(r"-std=\w+\+\+\d\w", w)]
    note = fact(
        "script_not_run",
        "{script} is not run: the solution is built with its -D and -std flags, and linked with "
        "{names:some}",
        script=script.name,
        names=listed(path.name for path in sources),
    )
    return replace(
        problem,
        grader=Grader(sources, headers=tuple(files.items())) if files else None,
        flags=tuple(word for word in words if re.fullmatch(r"-D\w+(=[\w.+-]*)?", word, re.ASCII)),
        standard=standards[0] if len(standards) == 1 else "",
        notes=(*problem.notes, note),
    )


def _refuse_unsupported(manifest: Path, config: Config) -> None:
    if config.type == "submit_answer":
        raise unsupported.feature(manifest, unsupported.OUTPUT_ONLY)
    if config.type == "communication":
        raise unsupported.feature(manifest, unsupported.COMMUNICATION)
    if config.type == "objective":
        raise unsupported.feature(manifest, fact("quiz", "a quiz"))
    if config.type == "remote_judge" or config.redirect:
        raise unsupported.feature(manifest, fact("remote", "a problem that is judged remotely"))
    if config.type not in ("default", "interactive"):
        raise unsupported.feature(
            manifest, fact("problem_type", "type {type:quoted}", type=config.type)
        )
    if config.multi_pass > 1:
        raise unsupported.feature(manifest, unsupported.MULTI_PASS)


def read(folder: Folder) -> Problem:
    data = _exported_data(folder) or folder
    export = folder.file("problem.yaml") if data is not folder else None
    manifest = _manifest(data) or data.path
    config, ignored = (Config(), ()) if manifest == data.path else read_config(manifest)
    _refuse_unsupported(manifest, config)
    subtasks, notes = subtasks_of(data, config)
    limits = limits_of(manifest, _DEFAULT_LIMITS, config)
    names = (config.filename and config.filename + suffix for suffix in (".in", ".out"))
    cases = [(subtask, case) for subtask in subtasks for case in subtask.cases]
    problem = Problem(
        id=folder.name,
        title=read_yaml(export, _Export).title if export else "",
        location=folder.path,
        layout="Hydro",
        groups=tuple(groups_of(data, manifest, subtasks, limits)),
        check=check_of(data, manifest, config),
        task=Interactive(interactor_of(data, manifest, config))
        if config.type == "interactive"
        else stated.batch(manifest, *names),
        scoring=Scoring(),  # it rounds only a checker's points
        allowances=allowances(manifest, config),
        languages=languages(config),
        assumed=stated.assumed(
            time=config.time or all(subtask.time or case.time for subtask, case in cases),
            memory=config.memory or all(subtask.memory or case.memory for subtask, case in cases),
        ),
        notes=notes + ignored,
    )
    return stated.with_common_limits(_with_grader(problem, data, manifest, config))
