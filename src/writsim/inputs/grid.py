"""A file's bytes, or a DataFrame, as rows of text cells."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
from charset_normalizer import from_bytes

from writsim import limits
from writsim.problems import InputError

Rows = Iterator[tuple[int, list[str]]]  # each with its line number

DELIMITERS = ",;\t|"
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\uffff]")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def read_bytes(path: Path, name: str, limit: int = limits.TABLE_BYTES) -> bytes:
    """A file's content, refused where it is missing or larger than `limit`."""
    try:
        with path.open("rb") as file:
            data = b"" if (large := path.stat().st_size > limit) else file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{name}: no such file (looked for {path}). Check the path.") from None
    except OSError as error:
        raise InputError(f"{name}: cannot be read: {error.strerror}.") from None
    if large or len(data) > limit:
        raise InputError(f"{name}: larger than the limit of {limit // 1_000_000} MB.")
    return data


def decode(data: bytes, name: str) -> str:
    """Text from UTF-8, UTF-16 or cp1252."""
    encodings = ["utf_8", "utf_16", "cp1252"]
    # Dashes and accents in names look like noise to the library, so no reading is refused for it.
    matches = from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    match = min(matches, key=lambda match: encodings.index(match.encoding), default=None)
    if match is None or "\x00" in str(match):
        raise InputError(f"{name}: not a text file. Save it as CSV (UTF-8) or as .xlsx.")
    return str(match)


def readings(data: bytes, name: str) -> Iterator[tuple[str, Rows]]:
    """Each way to read a file: a workbook's visible sheets, or text split at each delimiter."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name}: an old or locked Excel file. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        yield from _sheets(data, name)
        return
    text = decode(data, name)
    for delimiter in DELIMITERS:
        yield "", text_rows(text, delimiter, name)


def text_rows(text: str, delimiter: str, name: str) -> Rows:
    if max(text.count("\n"), text.count("\r")) > limits.TABLE_LINES:
        raise InputError(f"{name}: more than the limit of {limits.TABLE_LINES:,} lines.")
    lines = (found[0] for found in _LINE.finditer(text))  # StringIO would copy it, four times over
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            # An open quote swallows the rows below it, which would then vanish in silence.
            if reader.line_num > line and any(
                "\n" in cell.replace("\r", "\n") and cell.count(delimiter) >= max(len(row) - 1, 2)
                for cell in row
            ):
                raise csv.Error
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f'{name}, line {line}: a cell runs on too far. Look for a " that is never closed.'
        ) from None


def frame_rows(frame: pd.DataFrame) -> Rows:
    """A DataFrame's rows, numbered as they would be in its CSV."""
    if any(frame.index.names) and not set(frame.index.names) & set(frame.columns):
        frame = frame.reset_index()
    yield 1, [str(column) for column in frame.columns]
    for line, row in enumerate(frame.itertuples(index=False), start=2):
        yield line, ["" if pd.isna(value) is True else _text(value) for value in row]


def clean(cell: str) -> str:
    """A cell without padding, control characters or the apostrophe that marks it as text."""
    if not (cell.isascii() and cell.isprintable()) or "  " in cell:
        cell = _CONTROL.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", cell)))
    cell = cell.strip()
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _sheets(data: bytes, name: str) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > limits.TABLE_BYTES:
            raise InputError(f"{name}: unpacks to more than the limit of 100 MB. Save it as CSV.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise _damaged(name, error) from None
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _sheet_rows(sheet, name)


def _sheet_rows(sheet: Any, name: str) -> Rows:
    sheet.reset_dimensions()  # some programs record a size that leaves rows out
    try:
        for line, row in enumerate(sheet.iter_rows(), start=1):
            yield line, [_shown(cell.value, cell.number_format or "") for cell in row]
    except Exception as error:
        raise _damaged(name, error) from None


def _damaged(name: str, error: Exception) -> InputError:
    return InputError(f"{name}: cannot be opened as a workbook ({error}). Save it as .xlsx or CSV.")


def _shown(value: object, number_format: str) -> str:
    """A cell as Excel shows it, where that differs in meaning from what it stores."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in re.sub(r'"[^"]*"|\\.', "", number_format):
            return f"{_text(round(value * 100.0, 10))}%"
        if set(number_format) == {"0"} and value == int(value):
            return _text(value).zfill(len(number_format))
    return _text(value)


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        # A stored 1.234 must not be taken for 1,234 with a thousands mark.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", str(value)).removesuffix(".0")
    return str(value)
