"""Read and write a table as a spreadsheet saves it: CSV in any common dialect, or a workbook."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import openpyxl
from bs4 import UnicodeDammit
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from . import TeachingError
from .texts import inert_cell

LARGEST = 10 * 2**20
Grid = list[list[str]]
Value = str | float
Row = dict[str, Value]


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def read(path: Path, *, formulas: bool = False) -> Grid:
    """The cells as text, with the rows padded to one length.

    With `formulas`, one reads as = and its stored value, or as it was typed if it has none.
    """
    if not path.is_file():
        raise TeachingError(f"there is no file {path}")
    if path.stat().st_size > LARGEST:
        raise TeachingError(f"{path} is larger than the limit of {LARGEST >> 20} MB")
    try:
        if is_workbook(path):
            rows = _read_sheet(path, data_only=True)
            if formulas:
                rows = [
                    [
                        text if text == value or not value else f"={value}"
                        for text, value in zip(*pair, strict=True)
                    ]
                    for pair in zip(_read_sheet(path, data_only=False), rows, strict=True)
                ]
        else:
            rows = _read_csv(path.read_bytes())
    except Exception as error:
        raise TeachingError(f"{path} cannot be read ({error}). Save it as CSV or .xlsx.") from error
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _read_sheet(path: Path, *, data_only: bool) -> Grid:
    rows = _sheet(openpyxl.load_workbook(path, data_only=data_only)).values
    return [["" if value is None else str(value) for value in row] for row in rows]


def _sheet(workbook: Any) -> Any:
    return workbook["grades"] if "grades" in workbook else workbook.worksheets[0]


def _read_csv(content: bytes) -> Grid:
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise ValueError("it is not text")

    def split(separator: str) -> Grid:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))

    def rows_divided(rows: Grid) -> int:
        return sum(len(row) > 1 for row in rows)

    # A comma comes last: in a file split by something else, it still turns up in names and numbers.
    return max(map(split, "\t;|,"), key=rows_divided)


def number(cell: Value) -> float | None:
    """A mark as a spreadsheet writes it, with a point or a comma."""
    text = str(cell).strip().removeprefix("=").replace(",", ".")
    return float(text) if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)", text) else None


def to_bytes(path: Path, kept: Grid, changes: Mapping[tuple[int, int], Value]) -> bytes:
    """The table `kept`, which was read from `path` unless it is empty, with some cells set."""
    if is_workbook(path):
        return _workbook(openpyxl.load_workbook(path) if kept else None, changes)
    height = max(len(kept), *(row + 1 for row, _ in changes))
    width = max(len(kept[0]) if kept else 0, *(column + 1 for _, column in changes))
    grid = [row + [""] * (width - len(row)) for row in kept + [[]] * (height - len(kept))]
    for (row, column), value in changes.items():
        grid[row][column] = inert_cell(value) if isinstance(value, str) else f"{value:g}"
    text = io.StringIO()
    csv.writer(text).writerows(grid)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def _workbook(existing: Any, changes: Mapping[tuple[int, int], Value]) -> bytes:
    workbook = existing or openpyxl.Workbook()
    sheet = _sheet(workbook)
    for (row, column), value in changes.items():
        cell = sheet.cell(row + 1, column + 1)
        cell.value = None if value == "" else value
        if value and isinstance(value, str):
            cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", True
    if not existing:
        sheet.title, sheet.freeze_panes = "grades", "B2"
        for place, cells in enumerate(sheet.columns, 1):
            cells[0].font = Font(bold=True)
            longest = max(len(str(cell.value or "")) for cell in cells)
            sheet.column_dimensions[get_column_letter(place)].width = min(longest, 50) + 3
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()
