"""YAML whose scalars stay text, and whose aliases and nesting cannot grow without bound."""

from collections.abc import Hashable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from kata.files.settings import MAX_DEPTH, MAX_VALUES, repeated_key, too_many_values
from kata.text.facts import refusal

if TYPE_CHECKING or not yaml.__with_libyaml__:
    from yaml import SafeLoader
else:
    from yaml import CSafeLoader as SafeLoader

_CHARACTERS_PER_VALUE = 64  # a long scalar counts as several values


class _TextLoader(SafeLoader):
    path = Path()

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        """Refuses a repeated key, and leaves out a key with no value so that its default holds."""
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if key.value in seen:
                    raise repeated_key(self.path, key.value, key.start_mark.line + 1)
                seen.add(key.value)
        mapping = super().construct_mapping(node, deep)
        return {key: value for key, value in mapping.items() if value is not None}


_TextLoader.yaml_implicit_resolvers = {
    first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
    for first, resolvers in SafeLoader.yaml_implicit_resolvers.items()
}
_TextLoader.yaml_constructors = SafeLoader.yaml_constructors | {
    f"tag:yaml.org,2002:{tag}": SafeLoader.construct_yaml_str
    for tag in ("bool", "int", "float", "timestamp")
}


def _check_size(path: Path, text: str) -> None:
    """Measure the expanded document from the parser's events, before any of it is built."""
    total = 0
    anchored: dict[str | None, int] = {}
    unclosed: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _TextLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, total))
            anchored[event.anchor] = MAX_VALUES  # an alias inside its own anchor never ends
            total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unclosed.pop()
            anchored[anchor] = total - before
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = 1 + len(event.value) // _CHARACTERS_PER_VALUE
            total += anchored[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            total += anchored.get(event.anchor, 0)
        if len(unclosed) > MAX_DEPTH:
            raise RecursionError
        if total > MAX_VALUES:
            raise too_many_values(path)


def load(path: Path, text: str) -> object:
    try:
        _check_size(path, text)
        loader = _TextLoader(text)
        loader.path = path
        return loader.get_single_data()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        tabbed = any(row.lstrip(" ").startswith("\t") for row in text.split("\n")[line : line + 1])
        if tabbed:
            raise refusal(
                "tab_indent",
                "{path}: line {line}: indented with a tab; YAML needs spaces",
                path=path,
                line=line + 1,
            ) from error
        raise refusal(
            "syntax_at",
            "{path}: line {line}: {reason}",
            path=path,
            line=line + 1,
            reason=str(error.problem),
        ) from error
    except yaml.YAMLError as error:
        raise ValueError(str(error).partition("\n")[0]) from error
