"""The table of languages: the built-in entries, overlaid with the user's."""

import os
import re
import shlex
import shutil
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from kata.files.folder import user_folder
from kata.files.settings import convert, read_toml
from kata.text.facts import KataError, refusal, system_fault

Word = Annotated[str, Meta(pattern=r"^[^\x00]*$")]
Words = Annotated[tuple[Word, ...], Meta(min_length=1)]


class Language(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """docs/languages.md explains each key."""

    key: str  # of its table, as --language takes it
    name: str = ""
    family: Literal["", "gcc", "java", "python"] = ""
    extensions: Words
    tools: Words
    variable: str = ""
    install: str = ""
    resolve: tuple[Word, ...] = ()
    version: Words = ("{tool}", "--version")
    standard: Word = ""
    flags: tuple[Word, ...] = ()
    source_name: Annotated[str, Meta(pattern=r"^(\w[\w.-]*)?$")] = ""
    compile: tuple[Word, ...] = ()
    run: Words = ("{folder}/program",)
    reads: tuple[Word, ...] = ()
    environment: tuple[Word, ...] = ()
    runtime_mib: Annotated[float, Meta(ge=0, le=4096)] = 0
    out_of_memory: str = ""
    crash_report: str = ""

    @property
    def recipe(self) -> tuple[object, ...]:
        """What bears on a build. The other keys say how to find the tool and run the program."""
        return self.family, self.standard, self.flags, self.compile


def _checked(language: Language, path: Path, key: str) -> Language:
    if not all(re.fullmatch(r"\.[^./A-Z]+", each) for each in language.extensions):
        raise refusal(
            "bad_extensions",
            '{path}: {language}: `extensions` are lower-case and start with a dot, as ".rb" does',
            path=path,
            language=key,
        )
    if not language.compile and language.run == ("{folder}/program",):
        raise refusal(
            "no_command",
            "{path}: {language}: a language needs `compile` or `run`",
            path=path,
            language=key,
        )
    try:
        re.compile(language.crash_report.encode())
    except re.error as error:
        raise refusal(
            "bad_crash_report",
            "{path}: {language}: `crash_report` is not a pattern: {reason}",
            path=path,
            language=key,
            reason=str(error),
        ) from error
    return language


def user_table() -> Path:
    return user_folder("config") / "languages.toml"


def user_headers() -> Path:
    return user_table().with_name("include")


@cache
def languages() -> dict[str, Language]:
    entries: dict[str, dict[str, Any]] = {}
    table: dict[str, Language] = {}
    for path in filter(Path.exists, (Path(__file__).with_name("languages.toml"), user_table())):
        for key, entry in read_toml(path, dict[str, dict[str, Any]]).items():
            entries[key] = {"name": key, **entries.get(key, {}), **entry, "key": key}
            table.pop(key, None)  # so that the user's entries come last
            table[key] = _checked(convert(path, entries[key], Language, key), path, key)
    return table


def language_by_extension(source: Path) -> Language | None:
    # Reversed, so that the user's entries win.
    candidates = reversed(languages().values())
    return next((each for each in candidates if source.suffix.lower() in each.extensions), None)


def language_of(source: Path, key: str | None = None) -> Language:
    language = languages().get(key) if key else language_by_extension(source)
    if language:
        return language
    known = ", ".join(languages())
    if key:
        raise refusal(
            "unknown_language",
            "unknown language '{name}'; --language takes {languages}",
            name=key,
            languages=known,
        )
    if source.suffix.lower() == ".txt" and language_by_extension(Path(source.stem)):
        raise refusal(
            "text_extension",
            "{path}: an editor added .txt to its name; rename it to {right_name}",
            path=source,
            right_name=source.stem,
        )
    raise refusal(
        "unknown_extension",
        "{path}: cannot tell the language; --language takes {languages}",
        path=source,
        languages=known,
    )


def not_installed(user: str, tool: str, install: str) -> KataError:
    return refusal(
        "tool_installable",
        "{user} needs {tool}, which was not found; install it with: {install}",
        user=user,
        tool=tool,
        install=install,
    )


def command_for(language: Language) -> tuple[str, ...]:
    if setting := os.environ.get(language.variable, "").strip():
        try:
            name, *options = [setting] if shutil.which(setting) else shlex.split(setting)
        except ValueError as error:
            raise KataError(system_fault(f"{language.variable}={setting}", str(error))) from error
        if path := shutil.which(name):
            return (os.path.abspath(path), *options)
        raise refusal(
            "compiler_missing",
            "the compiler {compiler} (from {variable}) was not found",
            compiler=name,
            variable=language.variable,
        )
    for name in language.tools:
        if path := shutil.which(name):
            return (os.path.abspath(path),)
    if language.install:
        raise not_installed(language.name, language.tools[0], language.install)
    raise refusal(
        "tool_missing",
        "{user} needs {tool}, which was not found",
        user=language.name,
        tool=language.tools[0],
    )
