"""YAML as plain values, with the line of every key and a bound on size."""

from dataclasses import dataclass, field
from typing import Any

import yaml

from writsim import limits
from writsim.problems import InputError, Problems

Keys = tuple[str | int, ...]
_NULLS = ("", "~", "null", "Null", "NULL")


@dataclass
class Document:
    name: str
    data: Any = None
    places: dict[Keys, str] = field(default_factory=dict)
    fitted: set[Keys] = field(default_factory=set)  # the keys that `calibrate` wrote

    def where(self, *keys: str | int) -> str:
        """The file, line and dotted key of a setting, as near as they are known."""
        prefixes = (keys[:length] for length in range(len(keys), 0, -1))
        place = next((self.places[path] for path in prefixes if path in self.places), self.name)
        return f"{place}, key {'.'.join(map(str, keys))}" if keys else place


def parse_yaml(text: str, name: str, problems: Problems) -> Document:
    """Every scalar stays text, so that `ON` is not true and `01` is not 1."""
    try:
        depth = 0
        for count, event in enumerate(yaml.parse(text, _Loader)):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            _check_size(name, depth, count // 2)
        root = yaml.compose(text, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(
            f"{name}{f', line {mark.line + 1}' if mark else ''}: not valid YAML "
            f"({getattr(error, 'problem', error)}). Indent with spaces, not tabs, and put quotes "
            "around text that holds a colon or starts with a symbol."
        ) from None
    document = Document(name)
    if root is not None:
        document.data = _Builder(document, problems).build(root, ())
    return document


_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def _check_size(name: str, depth: int, values: int) -> None:
    if depth > limits.CONFIG_DEPTH:
        raise InputError(f"{name}: nested past the limit of {limits.CONFIG_DEPTH} levels.")
    if values > limits.CONFIG_VALUES:
        raise InputError(f"{name}: expands past the limit of {limits.CONFIG_VALUES:,} values.")


@dataclass
class _Builder:
    document: Document
    problems: Problems
    values: int = 0

    def build(self, node: yaml.Node, keys: Keys) -> Any:
        self.values += 1 + (len(node.value) // 100 if isinstance(node, yaml.ScalarNode) else 0)
        _check_size(self.document.name, len(keys), self.values)
        if isinstance(node, yaml.ScalarNode):
            return None if not node.style and node.value in _NULLS else node.value
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, (*keys, index)) for index, item in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            place = f"{self.document.name}, line {key.start_mark.line + 1}"
            if not isinstance(key, yaml.ScalarNode):
                self.problems.add(place, "a key must be plain text. Put quotes around it.")
            elif key.value in mapping:
                first = self.document.where(*keys, key.value)
                self.problems.add(place, f"{key.value!r} is repeated (see {first}). Keep one.")
            else:
                self.document.places[*keys, key.value] = place
                mapping[key.value] = self.build(value, (*keys, key.value))
        if isinstance(mapping.get("<<"), dict):  # YAML's way to reuse an anchored block
            return mapping.pop("<<") | mapping
        return mapping
