"""Tables as CSV, in which no text can be taken for a formula."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TextIO

import pandas as pd

from writsim.inputs.grid import clean

FORMULA_STARTS = ("=", "+", "-", "@")


def text_columns(frame: pd.DataFrame) -> list[str]:
    return [str(name) for name, dtype in frame.dtypes.items() if dtype.kind not in "biufM"]


def as_text(cell: Any) -> Any:
    """An apostrophe tells a spreadsheet that what follows is text. The table reader drops it."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def print_csv(frames: pd.DataFrame | Iterable[pd.DataFrame], file: TextIO, **options: Any) -> None:
    """Write a table, or its pieces in turn. `options` go to pandas."""
    for number, frame in enumerate([frames] if isinstance(frames, pd.DataFrame) else frames):
        texts = {name: frame[name].tolist() for name in text_columns(frame)}
        if risky := [name for name in texts if any(as_text(t) is not t for t in {*texts[name]})]:
            frame = frame.assign(**{name: list(map(as_text, texts[name])) for name in risky})
        header: Any = number == 0 and [as_text(name) for name in frame.columns]
        frame.to_csv(file, index=False, header=header, lineterminator="\n", **options)


def write_csv(frames: pd.DataFrame | Iterable[pd.DataFrame], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        print_csv(frames, file)


def read_csv(path: Path, texts: Sequence[str]) -> pd.DataFrame:
    """A table that `write_csv` wrote, with these columns kept as text."""
    frame = pd.read_csv(
        path,
        converters=dict.fromkeys(map(as_text, texts), lambda cell: clean(cell) or None),
        keep_default_na=False,
        na_values=[""],
    )
    frame = frame.rename(columns=clean)
    if missing := set(texts) - set(frame.columns):
        raise ValueError(f"{path.name} has no column {min(missing)}")
    return frame
