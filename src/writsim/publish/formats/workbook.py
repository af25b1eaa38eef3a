"""Tables as one Excel workbook. Text stays text, and the same tables give the same bytes."""

import datetime
import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from writsim.inputs.grid import clean
from writsim.problems import OutputError
from writsim.publish.csv_text import FORMULA_STARTS

MOST_ROWS = 1_048_575  # Excel's limit, less the header
WIDEST_COLUMN = 45
_NO_DATE = datetime.datetime(1980, 1, 1)  # the earliest that a zip file can hold
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel reads _x0041_ as the letter A


def write_workbook(tables: Mapping[str, pd.DataFrame], path: Path) -> None:
    if long := [name for name, table in tables.items() if len(table) > MOST_ROWS]:
        raise OutputError(f"{long[0]} has more rows than a sheet holds. Use --format parquet.")
    book = Workbook(write_only=True)
    book.properties.creator = "writsim"
    book.properties.created = book.properties.modified = _NO_DATE
    for name, table in tables.items():
        _fill(book.create_sheet(name[:31]), table)
    # Workbook.save stamps the time on the workbook, and zipfile stamps it on each part.
    stamped = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(stamped, "w")).save()
    with zipfile.ZipFile(stamped) as parts, zipfile.ZipFile(path, "w") as archive:
        for part in parts.namelist():
            archive.writestr(zipfile.ZipInfo(part), parts.read(part), zipfile.ZIP_DEFLATED)


def _fill(sheet: Any, table: pd.DataFrame) -> None:
    sheet.freeze_panes = "A2"
    columns = [table[name].tolist() for name in table.columns]
    for place, (name, values) in enumerate(zip(table.columns, columns, strict=True), start=1):
        longest = max(len(text) for text in (name, *values) if isinstance(text, str))
        width = min(max(longest, 8) + 2, WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(place)].width = width
    header = [_text_cell(sheet, name) for name in table.columns]
    for cell in header:
        cell.font = Font(name="Calibri", bold=True)
    sheet.append(header)
    for row in zip(*columns, strict=True):
        sheet.append([_cell(sheet, value) for value in row])


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, str):
        return _text_cell(sheet, value)
    return None if pd.isna(value) else value


def _text_cell(sheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(sheet, _ESCAPE.sub("_x005F_", clean(text)))
    cell.data_type = "s"  # openpyxl takes "=..." for a formula, and "#N/A" for an error
    if text.startswith(FORMULA_STARTS):
        cell.quotePrefix = True  # so that it stays text when edited
    return cell
