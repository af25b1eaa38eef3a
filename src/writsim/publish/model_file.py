"""A Model as one .npz file: numbers as arrays, and all else as JSON. Nothing is pickled."""

import dataclasses
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from writsim.election import Chances, Errors, Model, Parties, PartyList, Ridings

_TYPES = {kind.__name__: kind for kind in (Model, Parties, Ridings, Errors, Chances, PartyList)}


def write_model(model: Model, path: Path) -> None:
    arrays: dict[str, Any] = {}
    outline = json.dumps(_outline(model, "model", arrays)).encode()
    np.savez(path, outline=np.frombuffer(outline, np.uint8), **arrays)


def read_model(path: Path) -> Model:
    with np.load(path, allow_pickle=False) as arrays:
        model: Model = _restore(json.loads(arrays["outline"].tobytes()), arrays)
    return model


def _outline(value: Any, name: str, arrays: dict[str, Any]) -> Any:
    if dataclasses.is_dataclass(value):
        fields = {
            field.name: _outline(getattr(value, field.name), f"{name}.{field.name}", arrays)
            for field in dataclasses.fields(value)
        }
        return {"type": type(value).__name__, "fields": fields}
    if not isinstance(value, np.ndarray):
        return value
    if value.dtype == object:
        return {"texts": value.tolist()}
    arrays[name] = value
    return {"array": name}


def _restore(outline: Any, arrays: Mapping[str, Any]) -> Any:
    match outline:
        case {"type": kind, "fields": fields}:
            return _TYPES[kind](**{name: _restore(part, arrays) for name, part in fields.items()})
        case {"texts": texts}:
            return np.array(texts, dtype=object)
        case {"array": name}:
            return arrays[name]
        case list():
            return tuple(outline)
    return outline
