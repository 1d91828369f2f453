"""What TARGET and SOURCE on a command line stand for."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from kata.build.builder import MAX_SOURCE_BYTES
from kata.build.languages import language_by_extension, language_of
from kata.files.encoding import read_text
from kata.files.folder import Folder, is_generated, readable
from kata.formats import catalogue, plain
from kata.formats.detect import find_tests, read_tests
from kata.formats.manifest import MANIFEST, read_manifest
from kata.problem import Batch, Entry, Interactive, Problem, Solution
from kata.problem.katas import Kata
from kata.run.program import BuildOptions
from kata.text.facts import Fact, KataError, fact, refusal
from kata.text.shell import quoted

# `kata start` writes this mark, so that the file finds its problem under any name.
PROBLEM_MARK = "kata problem: "


def _plain(name: str) -> str:
    """Without what people vary in typing it: case, spaces, hyphens and full-width forms."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).casefold())


def _other_names() -> dict[str, list[str]]:
    """The ids that each title, alias and judge's number stands for."""
    ids: dict[str, list[str]] = {}
    for kata_id, folder in catalogue.kata_folders().items():
        names = [kata_id]
        with suppress(KataError, OSError):  # one kata's fault should not hide the others
            manifest = read_manifest(folder / MANIFEST, is_kata=True)
            number = manifest.format_of.rpartition(" ")[2]
            names += [manifest.title, manifest.title_zh, manifest.format_of, number]
            names += manifest.aliases
        for name in set(map(_plain, names)) - {""}:
            ids.setdefault(name, []).append(kata_id)
    return ids


def id_of(name: str) -> str:
    """The id of the kata that goes by this name; any other word comes back as it is."""
    if os.sep in name or name in catalogue.kata_folders():
        return name
    first, *others = _other_names().get(_plain(name), [name])
    if others:
        raise refusal(
            "several_katas",
            "{name} could be any of these; name one: {names:all}",
            name=name,
            names=(first, *others),
        )
    return first


def _nearest(name: str) -> str:
    from difflib import get_close_matches

    # Two numbers that look alike have nothing else in common.
    ids = {other: ids[0] for other, ids in _other_names().items() if not other[-1].isdigit()}
    ids |= {kata_id: kata_id for kata_id in catalogue.kata_folders()}
    return "".join(ids[near] for near in get_close_matches(_plain(name), ids, n=1, cutoff=0.5))


def _namesake_notes(folder: Path) -> Iterator[Fact]:
    """What else the id could have meant, and how to ask for that."""
    name = folder.name
    if catalogue.hides_bundled(folder):
        bundled = quoted(str(catalogue.bundled_folder(name)))
        yield fact(
            "own_namesake",
            "this is your own {folder}; for the bundled {problem}, name {bundled}",
            folder=str(folder),
            problem=name,
            bundled=bundled,
        )
    in_catalogue = Path.cwd().parent == folder.resolve().parent.parent  # as in solutions/
    if os.path.isdir(name) and not in_catalogue:
        yield fact(
            "folder_namesake",
            "{name} is taken as a problem's id; for the folder of that name, write ./{name}",
            name=name,
        )


def folder_of(target: str) -> Path:
    """A problem.toml stands for its folder."""
    path = Path(target)
    return path.parent if path.name == MANIFEST else path


def _is_kata_path(target: str) -> bool:
    return os.path.isdir(folder_of(target)) and catalogue.is_kata_folder(folder_of(target))


def names_kata(target: str) -> bool:
    """An id wins over a folder of the same name, which can be given as ./NAME.

    A kata's other names lose to a folder, since tests are often kept under a judge's number.
    """
    name = target if os.path.lexists(target) else id_of(target)
    return (os.sep not in name and catalogue.has_kata(name)) or _is_kata_path(name)


def open_kata(name: str) -> Kata:
    """A catalogue problem, by any of its names or by its folder."""
    name, folders = id_of(name), catalogue.kata_folders()
    if name in folders:
        problem = catalogue.read_kata(folders[name])
        return replace(problem, notes=tuple(_namesake_notes(folders[name])))
    if _is_kata_path(name):
        return catalogue.read_kata(folder_of(name))
    if near := _nearest(name):
        raise refusal(
            "near_problem",
            "{name}: no such problem; did you mean {nearest}?",
            name=name,
            nearest=near,
        )
    raise refusal(
        "no_such_problem", "{name}: no such problem; `kata list` shows the problems", name=name
    )


def open_target(target: str, workspace: Path, task: Batch | Interactive | None) -> Problem:
    if names_kata(target):
        return open_kata(target)
    path = Path(target)
    if target and os.path.lexists(path):
        return read_tests(path, workspace, task)
    if os.sep in target or path.suffix:
        raise refusal("no_such_path", "{path}: no such file or folder", path=target)
    if near := _nearest(target):
        raise refusal(
            "near_target",
            "{name}: no such problem or folder; did you mean {nearest}?",
            name=target,
            nearest=near,
        )
    raise refusal(
        "no_such_target",
        "{name}: no such problem or folder; `kata list` shows the problems",
        name=target,
    )


def manifest_beside(source: Path) -> Path | None:
    """A kata's is for its starter and generator, which are no solutions of a folder of tests."""
    path = source.with_name(MANIFEST)
    return path if path.is_file() and not catalogue.is_kata_folder(source.parent) else None


def target_of(source: Path) -> str | None:
    """The tests that go with a source file that was given alone, if any do."""
    text = read_text(source, MAX_SOURCE_BYTES)
    if mark := re.search(rf"{PROBLEM_MARK}([\w.-]+)", text):
        return mark[1]
    tests = find_tests(source)
    if not tests and manifest_beside(source) and plain.has_tests(Folder(source.parent)):
        tests = source.parent
    if tests:
        return str(tests.absolute() if os.sep not in str(tests) else tests)
    ids = catalogue.kata_folders()
    real = source.resolve()
    names = real.stem, real.parent.name, real.parent.parent.name
    return next((name for name in names if name in ids), None)


def split_arguments(words: Sequence[str]) -> tuple[str | None, list[Path]]:
    """[TARGET] [SOURCE...], where a first word that looks like a source file is one."""
    if words and (not language_by_extension(Path(words[0])) or os.path.isdir(words[0])):
        return words[0], [Path(word) for word in words[1:]]
    for word in words[1:]:
        if os.path.isdir(word) or word.lower().endswith(".zip") or names_kata(word):
            raise refusal(
                "target_last",
                "{path}: the problem or the tests come first, then the source files",
                path=word,
            )
    return None, [Path(word) for word in words]


def _sources_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return []
    with suppress(KataError):  # it is then a row that has no source
        return list(filter(language_by_extension, Folder(path).handwritten()))
    return []


def handed_in(paths: Sequence[Path]) -> tuple[Solution, ...]:
    """Among several, a folder stands for one student's sources, and names a sole one."""
    paths = [path for path in paths if not is_generated(path)] or paths
    inside = {path: _sources_in(path) for path in paths} if len(paths) > 1 else {}
    sources = [source for path in paths for source in inside.get(path) or [path]]
    owners = {
        source: str(source.relative_to(path.parent)) if len(found) > 1 else path.name
        for path, found in inside.items()
        for source in found
    }
    solutions = user_solutions(sources, owners)
    if len(solutions) == 1:
        return solutions
    folders = {source: path for path, found in inside.items() for source in found}
    places = _own_places([each.source for each in solutions]) | folders
    among = tuple(dict.fromkeys(places.values()))
    return tuple(replace(each, entry=Entry(places[each.source], among)) for each in solutions)


def _own_places(sources: Sequence[Path]) -> dict[Path, Path]:
    """A file's folder counts as its author's if it holds no other source, and is not the user's."""
    real = {source: Path(os.path.realpath(source.parent), source.name) for source in sources}
    marks = (*real.values(), Path.cwd() / "user", Path.home() / "user")
    held = Counter(folder for path in marks for folder in path.parents)
    return {each: each.parent if held[real[each].parent] == 1 else each for each in sources}


def user_solutions(sources: Sequence[Path], named: Mapping[Path, str] = {}) -> tuple[Solution, ...]:
    """Each is named by as little of its path as tells it from the others."""
    sources = list(dict.fromkeys(sources))
    for source in sources if len(sources) == 1 else ():  # among several, a bad one is a row
        if source.is_dir():
            raise refusal(
                "folder_as_source",
                "{path}: a folder; name the files or the students' folders in it, as in {path}/*",
                path=source,
            )
        if not source.exists():
            raise refusal("no_such_file", "{path}: no such file", path=source)
        if not source.is_file():
            raise refusal("not_a_file", "{path}: not a file", path=source)
    namings = (
        [named.get(path, path.name if path.is_dir() else path.stem) for path in sources],
        [named.get(path, path.name) for path in sources],
    )
    names = next((each for each in namings if len(set(each)) == len(each)), map(str, sources))
    return tuple(
        Solution(readable(name), source) for name, source in zip(names, sources, strict=True)
    )


def options_for(solution: Solution, options: BuildOptions) -> BuildOptions:
    """`--language` is for SOURCE. Beside it, the target's own solutions take it only if it fits."""
    if solution.role == "user":
        return replace(options, entry=solution.entry)
    fits = solution.source.suffix in language_of(solution.source, options.language).extensions
    return replace(options, language=(options.language if fits else None) or solution.language)
