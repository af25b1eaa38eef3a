"""A table as plain values."""

import json
from typing import Any

import pandas as pd

Row = dict[str, Any]


def records(table: pd.DataFrame) -> list[Row]:
    """Each row as JSON values, with None for a blank."""
    rows: list[Row] = json.loads(table.to_json(orient="records", double_precision=12))
    return rows
