"""From a file or a mapping, with includes and overrides, to a checked Config."""

import copy
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from writsim import limits
from writsim.config.document import Document, Keys, parse_yaml
from writsim.config.schema import Config
from writsim.inputs.grid import decode
from writsim.inputs.reader import Reader
from writsim.names import suggestion
from writsim.problems import InputError, Problems

FITTED_HEADER = "# Fitted by `writsim calibrate` on:"
ConfigSource = str | Path | Mapping[str, Any]


@dataclass(frozen=True)
class Job:
    """A config, with the reader for its files and the means to name its keys in messages."""

    config: Config
    reader: Reader
    document: Document

    @property
    def problems(self) -> Problems:
        return self.reader.problems

    @property
    def stem(self) -> str:
        return Path(self.document.name).stem

    @property
    def output(self) -> Path:
        if self.config.output:
            return self.reader.path(self.config.output)
        return Path("out", self.stem)

    def add(self, keys: Keys, message: str) -> None:
        # A fit may name parties and regions that this election lacks. They are no slip.
        if not (keys in self.document.fitted and keys[0] == "errors"):
            self.problems.add(self.document.where(*keys), message)

    def party(self, text: str, keys: Keys) -> int | None:
        """A party's place on the party axis. An unknown one is a problem at `keys`."""
        index = self.config.party_index(text)
        if index is None:
            self.add(keys, f"unknown party {text!r}. {suggestion(text, self.config.parties)}")
        return index


def load(source: ConfigSource, overrides: Mapping[str, Any] | None = None) -> Job:
    """Load a config. `overrides` maps dotted keys to values; a DataFrame may stand for a file.

    A bad key is dropped and left in the job's problems, so that the tables are checked too.
    """
    if isinstance(source, Mapping):
        reader, document = Reader(), Document("config", dict(source))
    elif not isinstance(source, str | os.PathLike):
        raise InputError("A config is a path or a mapping. Give a DataFrame as `ridings=frame`.")
    else:
        reader = Reader(Path(source).parent)
        document = read_document(reader, Path(source).name, str(source))
    overrides = dict(overrides or {})
    if "include" in overrides:
        document.data["include"] = overrides.pop("include")
    _include(document, reader)
    for dotted, value in overrides.items():
        keys = tuple(dotted.split("."))
        document.data = _with_value(document.data, keys, value)
        document.places = {k: p for k, p in document.places.items() if k[: len(keys)] != keys}
        document.places[keys] = "the override"
        document.fitted -= {keys[:length] for length in range(len(keys) + 1)}
    frames: dict[str, pd.DataFrame] = {}
    document.data, reader.frames = _named_frames(document.data, (), frames), frames
    return Job(_validate(document, reader.problems), reader, document)


def read_document(reader: Reader, name: str, shown: str) -> Document:
    """A YAML file whose top level is keys and values."""
    text = decode(reader.read(name, limits.CONFIG_BYTES), shown)
    document = parse_yaml(text, shown, reader.problems)
    document.fitted = set(document.places) if text.startswith(FITTED_HEADER) else set()
    if not isinstance(document.data, dict):
        raise InputError(
            f"{shown}: not a config, which is YAML lines of `key: value`. "
            "`writsim init DIR` writes one to start from."
        )
    return document


def parse_settings(settings: Sequence[str]) -> dict[str, Any]:
    """Overrides from `KEY=VALUE` texts, whose values are YAML."""
    problems, overrides = Problems(), {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals or not key.strip() or key.count(".") >= limits.CONFIG_DEPTH:
            problems.add(f"--set {setting}", "write it as KEY=VALUE, such as errors.local=4.")
        else:
            overrides[key.strip()] = parse_yaml(value, f"--set {key}", problems).data
    problems.stop_if_any()
    return overrides


def describe(error: ErrorDetails) -> tuple[Keys, str]:
    """The key that pydantic objects to, and why, in the user's terms."""
    keys = tuple(key for key in error["loc"] if not str(key).startswith("["))
    given, kind = error["input"], error["type"]
    if kind == "extra_forbidden":
        return keys, f"unknown key. {given}"
    if kind == "missing":
        return keys, "this key is missing. Add it."
    if kind == "value_error":
        return keys, str(error["ctx"]["error"])
    if given is None:
        return keys, "it has no value. Give one, or delete the key."
    if kind in ("model_type", "dict_type"):
        return keys, f"{str(given)[:60]!r} should be a block of `key: value` settings."
    if kind == "less_than_equal":
        return keys, f"{given} is over the limit of {error['ctx']['le']:,}."
    should = error["msg"].split(", unable")[0].replace("Input should", "should")
    return keys, f"{str(given)[:60]!r} {should}."


def _named_frames(data: Any, keys: Keys, frames: dict[str, pd.DataFrame]) -> Any:
    """The data with a name in place of each DataFrame, under which `frames` now holds it."""
    if isinstance(data, pd.DataFrame):
        frames[name := f"<{'.'.join(map(str, keys))}>"] = data
        return name
    if isinstance(data, dict) and len(keys) < limits.CONFIG_DEPTH:
        return {key: _named_frames(value, (*keys, key), frames) for key, value in data.items()}
    return data


def _include(document: Document, reader: Reader) -> None:
    """Lay the config over the files that it includes. Later files win over earlier ones."""
    names = document.data.get("include") or []
    for name in reversed(names if isinstance(names, list) else [names]):
        if isinstance(name, str | Path) and "\x00" not in str(name):
            included = read_document(reader, str(name), str(name))
            if "include" in included.data:
                reader.problems.add(
                    included.where("include"), "an included file cannot include another."
                )
            document.data = _merged(included.data, document.data)
            document.fitted |= included.fitted - document.places.keys()
            document.places = included.places | document.places


def _merged(under: Any, over: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {key: _merged(under.get(key), value) for key, value in over.items()}


def _with_value(data: Any, keys: Sequence[str], value: Any, above: str = "") -> Any:
    if not keys:
        return value
    if above == "parties" and isinstance(data, list):
        data = dict.fromkeys(map(str, data))
    elif not isinstance(data, dict):
        # errors.local.LPC over `local: 5` keeps 5 for the rest; polls.method keeps the file.
        data = {} if data is None else {"file" if above in ("polls", "odds") else "default": data}
    if len(keys) == 1 and value is None and above != "parties":
        return _without(data, (keys[0],))
    return data | {keys[0]: _with_value(data.get(keys[0]), keys[1:], value, keys[0])}


def _validate(document: Document, problems: Problems) -> Config:
    data = {key: value for key, value in document.data.items() if value is not None}
    if "list_seats" in document.data:  # on its own, the key asks for list seats with the defaults
        data.setdefault("list_seats", {})
    try:
        return Config.model_validate(data)
    except ValidationError as failure:
        found = [describe(error) for error in failure.errors()]
    for keys, message in found:
        problems.add(document.where(*keys), message)
        data = _without(data, keys)
    try:
        return Config.model_validate(data)
    except ValidationError:
        raise InputError(*problems.errors) from None


def _without(data: Any, keys: Keys) -> Any:
    if not keys or not isinstance(data, dict) or keys[0] not in data:
        return data
    data = copy.copy(data)
    if len(keys) > 1 and isinstance(data[keys[0]], dict):
        data[keys[0]] = _without(data[keys[0]], keys[1:])
    else:
        del data[keys[0]]
    return data
