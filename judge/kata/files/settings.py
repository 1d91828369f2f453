"""Settings files as typed values, within bounds. Each parser is imported only when it is used."""

import itertools
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec

from kata.files.encoding import read_text
from kata.text.facts import KataError, refusal
from kata.text.safe import clip

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_BYTES = 4 << 20
MAX_DEPTH = 32
MAX_VALUES = 200_000  # once YAML's aliases are expanded

T = TypeVar("T")

_TOML_KEY_PART = r"""\.[ \t]*(?:[\w-]+|"(?:\\.|[^"\\\n])*"|'[^'\n]*')[ \t]*"""


def unknown_key(path: Path, key: str, table: str = "") -> KataError:
    return refusal(
        "unknown_key", "{path}: {table:before}unknown key `{key}`", path=path, table=table, key=key
    )


def missing_key(path: Path, key: str, table: str = "") -> KataError:
    return refusal(
        "missing_key", "{path}: {table:before}missing key `{key}`", path=path, table=table, key=key
    )


def repeated_key(path: Path, key: str, line: int) -> KataError:
    return refusal(
        "repeated_key", "{path}: line {line}: `{key}` is repeated", path=path, line=line, key=key
    )


def too_many_values(path: Path) -> KataError:
    return refusal(
        "yaml_values",
        "{path}: expands past the limit of {limit:,} values",
        path=path,
        limit=MAX_VALUES,
    )


@contextmanager
def _blaming(path: Path, key: str = "") -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise refusal(
            "depth",
            "{path}: nested deeper than the limit of {limit} levels",
            path=path,
            limit=MAX_DEPTH,
        ) from None
    except msgspec.ValidationError as error:
        raise _misfit(path, key, _one_line(error)) from error
    except (ValueError, SyntaxError, msgspec.DecodeError) as error:
        raise refusal("syntax", "{path}: {reason}", path=path, reason=_one_line(error)) from error


def _one_line(error: Exception) -> str:
    return clip(" ".join(str(error).split()), 200)


def _misfit(path: Path, outer_key: str, message: str) -> KataError:
    """msgspec gives its facts only as a sentence."""
    cause, _, place = message.replace(" | null", "").partition(" - at ")
    key = (outer_key + place.rpartition("`$")[2]).strip(".`")
    if found := re.match(r"Object contains unknown field `(.*)`", cause):
        return unknown_key(path, found[1], key)
    if found := re.match(r"Object missing required field `(.*)`", cause):
        return missing_key(path, found[1], key)
    if found := re.fullmatch(r"Expected `([^`]*)`, got `([^`]*)`", cause):
        return refusal(
            "wrong_type",
            "{path}: {key:before}expected {expected:type}, got {got:type}",
            path=path,
            key=key,
            expected=found[1],
            got=found[2],
        )
    return refusal(
        "wrong_value",
        "{path}: {key:before}{reason}",
        path=path,
        key=key,
        reason=cause[:1].lower() + cause[1:],
    )


def convert(path: Path, value: object, kind: type[T], key: str = "") -> T:
    """Give a type to the value of `key` in `path`, read as text as those of YAML and XML are."""
    with _blaming(path, key):
        return msgspec.convert(value, kind, strict=False)


def _typed_text(path: Path) -> str:
    """Text copied from a web page has no-break spaces, which YAML would take as part of a key."""
    return read_text(path, MAX_BYTES).replace("\N{NO-BREAK SPACE}", " ")


def read_toml(path: Path, kind: type[T]) -> T:
    import tomli

    text = _typed_text(path)
    with _blaming(path):
        # The parser's memory grows with the square of a dotted key's length.
        if re.search(f"(?:{_TOML_KEY_PART}){{{MAX_DEPTH}}}", text):
            raise RecursionError
        return msgspec.convert(tomli.loads(text), kind)


def read_json(
    path: Path, kind: type[T], max_bytes: int = MAX_BYTES, max_values: int = MAX_VALUES
) -> T:
    text = read_text(path, max_bytes)
    # Each value is a string or ends in a comma, and takes far more memory than its text.
    marks = re.finditer(r'"[^"\\]*(?:\\.[^"\\]*)*"?|,', text)
    if next(itertools.islice(marks, max_values, None), None):
        raise too_many_values(path)
    with _blaming(path):
        return msgspec.json.decode(text, type=kind, strict=False)


def read_yaml(path: Path, kind: type[T]) -> T:
    """`kind` decides what a scalar is, so `01`, `no` and `1e-6` mean what their author meant."""
    from kata.files.bounded_yaml import load

    text = _typed_text(path)
    with _blaming(path):
        value = load(path, text)
    return convert(path, {} if value is None else value, kind)


def read_xml(path: Path, kind: type[T], repeated: Collection[str] = ()) -> T:
    """An element's keys are its attributes and children; the tags in `repeated` give lists."""
    from defusedxml import DefusedXmlException, ElementTree

    text = read_text(path, MAX_BYTES)
    with _blaming(path):
        try:
            root = ElementTree.fromstring(text.lstrip())
        except DefusedXmlException:
            raise refusal(
                "xml_entities", "{path}: XML entities are not allowed", path=path
            ) from None
        return convert(path, _xml_value(root, repeated, 1) or {}, kind)


def _xml_value(element: "Element", repeated: Collection[str], depth: int) -> object:
    if depth > MAX_DEPTH:
        raise RecursionError
    single: dict[str, object] = dict(element.attrib)
    lists: dict[str, list[object]] = {}
    for child in element:
        value = _xml_value(child, repeated, depth + 1)
        if child.tag in repeated:
            lists.setdefault(child.tag, []).append(value or {})
        elif value:
            single[child.tag] = value
    return {**single, **lists} or (element.text or "").strip()
