"""Telling inputs from answers by their names, and pairing them into cases."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from kata.files.encoding import clean_chunks, first_bytes
from kata.files.folder import Folder, listed, natural_key, readable
from kata.problem import Case
from kata.text.facts import Fact, Facts, KataError, blaming, fact
from kata.text.language import later

# The files of each case, by the case's name.
Named = dict[str, list[str]]


class Naming(Struct, frozen=True):
    """Two patterns. What their groups capture, joined, is the name of the case."""

    layout: str
    input: str
    answer: str


# Windows hides the `.txt` that Notepad adds.
DOT_IN = Naming(
    later("plain"), r"(.+)\.in(?:put)?(?:\.txt)?", r"(.+)\.(?:out|ans|output)(?:\.txt)?"
)
NAMINGS = (
    DOT_IN,
    Naming("USACO", r"I\.(\d+)", r"O\.(\d+)"),
    Naming(
        "plain",
        r"(.*[\W_\d]|)in(?:put)?([\W_\d].*|)\.(?:txt|in)",
        r"(.*[\W_\d]|)(?:out|output|ans|answer)([\W_\d].*|)\.(?:txt|out|ans)",
    ),
    Naming("plain", r"(.+)\.in(\.?\d+\w*)", r"(.+)\.(?:out?|ans)(\.?\d+\w*)"),
    Naming("plain", r"(.+)\.inp?", r"(.+)\.(?:out|ans|std|sol|ok)"),
    Naming(later("Polygon tests"), r"(\d+)", r"(\d+)\.a"),
)
_BUILD_TEMPLATE = r"(?:Makefile|MANIFEST|configure|requirements|.+\.(?:h|hpp|cmake|pc))\.in"


class Pairs(Struct):
    cases: tuple[Case, ...] = ()
    strays: list[Path] = []  # files that look like tests but belong to no case
    layout: str = "plain"


def _named(files: Iterable[str], pattern: str) -> Named:
    named: Named = {}
    for match in filter(None, map(re.compile(pattern, re.I | re.S).fullmatch, files)):
        named.setdefault("".join(match.groups()), []).append(match.string)
    return named


def _digest(path: Path) -> bytes:
    import hashlib

    digest = hashlib.sha256()
    with blaming(path), path.open("rb") as file:
        for chunk in clean_chunks(file):
            digest.update(chunk)
    return digest.digest()


_SEVERAL_INPUTS = fact(
    "several_inputs", "{path}: {names:some} differ, and each could be the input; keep one"
)
_SEVERAL_ANSWERS = fact(
    "several_answers", "{path}: {names:some} differ, and each could be the answer; keep one"
)


def _only(folder: Path, files: list[str], clash: Fact) -> Path:
    if len(files) > 1 and len({_digest(folder / name) for name in files}) > 1:
        raise KataError(clash.given(path=folder, names=listed(files)))
    return folder / min(files)


def _pair(inputs: Named, answers: Named, input_folder: Path, answer_folder: Path) -> Pairs:
    # Windows lets `Test1.in` go with `test1.out`.
    unclaimed = {name.lower(): name for name in answers if name not in inputs}
    cases = []
    for name in sorted(inputs, key=natural_key):
        files = answers.get(name) or answers.get(unclaimed.pop(name.lower(), name))
        answer = _only(answer_folder, files, _SEVERAL_ANSWERS) if files else None
        label = readable(name.strip("_-. ") or inputs[name][0])
        cases.append(Case(label, _only(input_folder, inputs[name], _SEVERAL_INPUTS), answer))
    strays = [answer_folder / file for name in unclaimed.values() for file in answers[name]]
    return Pairs(tuple(cases), strays)


def _is_program(path: Path) -> bool:
    try:
        return first_bytes(path, 4) in (b"\x7fELF", b"\xcf\xfa\xed\xfe")
    except KataError:
        return False


def _candidates(folder: Folder) -> list[str]:
    is_template = re.compile(_BUILD_TEMPLATE).fullmatch
    return [
        name
        for name in folder.files
        if not is_template(name) and not (name == "a.out" and _is_program(folder.path / name))
    ]


@lru_cache(256)  # a folder is looked at first to tell what it is, and then to read it
def pair_files(folder: Folder, namings: tuple[Naming, ...] = NAMINGS) -> Pairs:
    """The cases of one folder, by the first naming that finds an answer for an input."""
    files = _candidates(folder)
    chosen = Pairs()
    for naming in namings:
        inputs, answers = _named(files, naming.input), _named(files, naming.answer)
        pairs = _pair(inputs, answers, folder.path, folder.path)
        pairs.layout = naming.layout
        answered = any(case.answer for case in pairs.cases)
        # Without any answer, only the first naming is enough to show that a file is a test.
        if answered or naming is namings[0]:
            chosen = pairs
        if answered:
            break
    used = {path.name for case in chosen.cases for path in (case.input, case.answer) if path}
    if chosen.cases and (rest := [name for name in files if name not in used]):
        patterns = (pattern for naming in namings for pattern in (naming.input, naming.answer))
        looks_like_test = re.compile("|".join(patterns), re.I | re.S).fullmatch
        chosen.strays = [folder.path / name for name in rest if looks_like_test(name)]
    chosen.strays += [folder.path / name for name in folder.unreadable]
    return chosen


def twin_folders(folder: Folder) -> tuple[Folder, Folder] | None:
    """The sub-folders of inputs and of answers, where those are kept apart."""
    inputs = folder.folder("in", "input", "inputs")
    answers = folder.folder("out", "output", "outputs", "ans", "answers")
    return (inputs, answers) if inputs and answers and inputs.files else None


def pair_twins(inputs: Folder, answers: Folder) -> Pairs:
    pattern = r"(?:(?:in|out)put(?=\d))?(.+?)(?:\.(?:in|out|ans))?(?:\.txt)?"
    named = _named(inputs.files, pattern), _named(answers.files, pattern)
    pairs = _pair(*named, inputs.path, answers.path)
    pairs.strays += [twin.path / name for twin in (inputs, answers) for name in twin.unreadable]
    pairs.layout = "AtCoder" if inputs.path.name.lower() == "in" else "plain"
    return pairs


def stray_notes(root: Folder, strays: Iterable[Path]) -> Facts:
    names = listed(root.name_of(path) for path in strays)
    return (
        (fact("strays", "ignored, as part of no test: {names:some}", names=names),) if names else ()
    )
