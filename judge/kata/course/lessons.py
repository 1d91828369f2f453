"""A kata's statement, editorial, hints, starter and model answers."""

import html
import os
import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kata.files.encoding import read_clean, read_text
from kata.files.settings import read_toml
from kata.formats.catalogue import split_hints
from kata.judge import attempts
from kata.judge.target import PROBLEM_MARK
from kata.problem import Solution
from kata.problem.katas import Kata
from kata.text.facts import Facts, KataError, fact, fact_of, refusal
from kata.text.language import Language

_PRACTICE = "practice"
_MAX_PAGE_BYTES = 256 << 10
_APPENDIX = re.compile(r"^## (?:Appendix|附录)", re.MULTILINE)
_MAIN_GUARD = re.compile(
    r"(?ms)^#ifndef KATA_NO_MAIN\n(.*?)^(?:#else\n[^#]*)?#endif(?!.*^#endif)[^\n]*\n?"
)
_PICTURE = re.compile(r"(?m)^!\[(.*)\]\(([\w./-]+\.svg)\)$")
# A run of whole lines with one indent, or the end of a line of code.
_COMMENT = re.compile(r"(?m)^( *)//.*(?:\n\1//.*)*|(?<= )//.*")


class Page(Struct, frozen=True):
    markdown: str
    folder: Path  # what its links are relative to
    notes: Facts = ()
    has_appendix: bool = False  # which is left out of `markdown`


class ModelAnswer(Struct, frozen=True):
    """A variant's text without its test scaffolding."""

    variant: Solution
    text: str
    earlier: "ModelAnswer | None"  # the variant before, if the changes from it are to be shown
    is_first: bool
    later: Solution | None


class Hints(Struct, frozen=True):
    texts: dict[int, Page]  # those to show, by number
    total: int
    notes: Facts
    remembered: bool  # so that asking again gives the next one


class _Comment(Struct, forbid_unknown_fields=True):
    en: str
    zh: str


class _Comments(Struct, forbid_unknown_fields=True):
    comments: list[_Comment] = []


def _with_drawings(page: Path) -> str:
    """A terminal cannot show a picture, so an SVG draws itself in characters, in its <desc>."""

    def drawn(picture: re.Match[str]) -> str:
        path = page.parent / picture[2]
        drawing = path.is_file() and re.search(r"(?s)<desc>\n(.*?)</desc>", read_text(path))
        return f"{picture[1]}\n\n```\n{html.unescape(drawing[1])}```" if drawing else picture[0]

    return _PICTURE.sub(drawn, read_text(page, _MAX_PAGE_BYTES))


def read_page(problem: Kata, name: str, language: Language) -> Page:
    """NAME.md or NAME.zh.md; the other one where the one that is wanted is missing."""
    folder = problem.folder
    english, chinese = folder / f"{name}.md", folder / f"{name}.zh.md"
    wanted, other = (chinese, english) if language == "zh" else (english, chinese)
    if not (wanted.exists() or other.exists()):
        raise refusal(
            "no_page",
            "{problem} has no {page}; it would be in {path}",
            problem=problem.id,
            page=english.name,
            path=str(folder),
        )
    if wanted.exists():
        return Page(_with_drawings(wanted), folder)
    note = fact(
        "other_page",
        "{problem} has no {wanted}, so this is {shown}.",
        problem=problem.id,
        wanted=wanted.name,
        shown=other.name,
    )
    return Page(_with_drawings(other), folder, (note,))


def editorial(problem: Kata, language: Language) -> Page:
    page = read_page(problem, "editorial", language)
    if start := _APPENDIX.search(page.markdown):
        return replace(page, markdown=page.markdown[: start.start()], has_appendix=True)
    return page


def appendix(problem: Kata, language: Language) -> Page:
    page = read_page(problem, "editorial", language)
    if start := _APPENDIX.search(page.markdown):
        return replace(page, markdown=page.markdown[start.start() :])
    raise refusal("no_appendix", "the editorial of {problem} has no appendix", problem=problem.id)


def without_scaffolding(text: str) -> str:
    """Without the namespace and the guard around `main` that let the unit tests include a file."""
    text = _MAIN_GUARD.sub(r"\1", text)
    if opening := re.search(r"(?m)^namespace (\w+::\w+) \{\n+", text):
        name = opening[1]
        mentions = rf"(?m)^\}}  // namespace {name}\n+|^ *using namespace {name};\n|\b{name}::"
        text = re.sub(rf"{mentions}|^inline ", "", text.replace(opening[0], ""))
    return text


def _with_chinese_comments(text: str, table: Path) -> str:
    """A comment is known by its words, however they are wrapped. An unknown one stays."""
    comments = read_toml(table, _Comments).comments if table.exists() else []
    chinese = {tuple(each.en.split()): each.zh for each in comments}

    def translated(comment: re.Match[str]) -> str:
        lines = chinese.get(tuple(re.sub(r"(?m)^ *//", "", comment[0]).split()), "").splitlines()
        return "\n".join(f"{comment[1] or ''}// {line}".rstrip() for line in lines) or comment[0]

    return _COMMENT.sub(translated, text)


def model_answer(
    problem: Kata, language: Language, name: str = "", as_changes: bool = False
) -> ModelAnswer:
    """The variant with this name; or else the first, or the first that has changes to show."""
    variants = problem.variants
    names = [each.name for each in variants]
    if not names or (name and name not in names):
        raise refusal(
            "no_such_variant",
            "there is no variant {name}; the variants are {names:all}",
            name=name,
            names=tuple(names),
        )
    index = names.index(name) if name else min(int(as_changes), len(names) - 1)
    if as_changes and index == 0:
        raise refusal(
            "first_variant",
            "{name} is the first variant, so there is none to compare it with",
            name=names[0],
        )
    later = [each for each in variants[index + 1 :] if each in problem.taught_variants]
    text = without_scaffolding(read_text(variants[index].source, _MAX_PAGE_BYTES))
    if language == "zh":
        text = _with_chinese_comments(text, problem.folder / "comments.zh.toml")
    return ModelAnswer(
        variant=variants[index],
        text=text,
        earlier=model_answer(problem, language, names[index - 1]) if as_changes else None,
        is_first=index == 0,
        later=later[0] if later else None,
    )


def hints(problem: Kata, language: Language, number: int | None) -> Hints:
    """The hint with this number, or else the next one; after the last, all of them again."""
    page = read_page(problem, "hints", language)
    sections = split_hints(page.markdown)
    if not sections:
        raise refusal(
            "no_hints",
            "{path}: no hints; each starts with a heading such as `## 1`",
            path=page.folder,
        )
    if number and number > len(sections):
        raise refusal(
            "few_hints", "{problem} has only {count:hint}", problem=problem.id, count=len(sections)
        )
    notes, remembered = page.notes, number is None
    if number is None:
        try:
            number = attempts.take_hint(problem, len(sections))
        except attempts.AttemptsError as error:
            note = fact("hints_forgotten", "Hints are not remembered. {cause}", cause=error.fact)
            number, notes, remembered = 1, (*notes, note), False
    texts = {n: Page(text, page.folder) for n, text in enumerate(sections, 1)}
    return Hints({number: texts[number]} if number else texts, len(sections), notes, remembered)


def practice_file(problem: Kata) -> Path:
    folder = Path() if Path.cwd().name == _PRACTICE else Path(_PRACTICE)
    return folder / f"{problem.id}.cpp"


def _starter(problem: Kata, language: Language) -> bytes | None:
    starters = (problem.folder / name for name in (f"starter.{language}.cpp", "starter.cpp"))
    if (starter := next(filter(Path.exists, starters), None)) is None:
        return None
    return os.fsencode(f"// {PROBLEM_MARK}{problem.id}\n") + read_clean(starter)


def is_starter(problem: Kata, source: Path) -> bool:
    """Whether the user has yet to change it."""
    starters = _starter(problem, "en"), _starter(problem, "zh")
    return source.is_file() and read_clean(source) in starters


def write_starter(problem: Kata, language: Language) -> bool:
    """False if something is in its place, which is then left alone."""
    path = practice_file(problem)
    if (text := _starter(problem, language)) is None:
        raise refusal(
            "no_starter",
            "{problem} has no starter.cpp; write a file of your own and judge that",
            problem=problem.id,
        )
    if os.path.lexists(path.parent) and not path.parent.is_dir():
        raise refusal("not_a_folder", "{path}: not a folder", path=path.parent)
    path.parent.mkdir(exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(text)
    except OSError as error:
        path.unlink()  # or half a starter would pass for the user's work
        raise KataError(fact_of(error, path)) from error
    return True
