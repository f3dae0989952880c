"""One row for each student, with the written marks added in, for a learning platform."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ..exercises.sheet import normal_id
from . import tables
from .assignment import Assignment
from .files import replace_file
from .gradebook import CHANGED, column_of
from .marking import Result
from .roster import Student, loose
from .tables import Row

_UNMARKED = "a mark is missing or impossible"


def points(cell: tables.Value, most: int) -> float | None:
    """A mark, or None if the cell holds no number that is possible."""
    value = tables.number(cell)
    return value if value is not None and 0 <= value <= most else None


def most_in_all(assignment: Assignment) -> int:
    written = (assignment.schemes[item.id].rubric for item in assignment.written)
    return len(assignment.automatic) + sum(map(len, written))


def total(assignment: Assignment, row: Row) -> float | None:
    """None until every mark is in."""
    parts = [points(row.get("score", ""), len(assignment.automatic))]
    for item in assignment.written:
        most = len(assignment.schemes[item.id].rubric)
        parts.append(points(row[column_of(assignment, item)], most))
    return None if None in parts else sum(filter(None, parts))


def write_totals(
    path: Path,
    assignment: Assignment,
    results: Sequence[Result],
    rows: Sequence[Row],
    by_hand: Sequence[Row],
    missing: Sequence[Student],
) -> None:
    """A total that is not settled is left blank, with the reason, so that none is sent too soon."""
    files = defaultdict(list)
    for result, row in zip(results, rows, strict=True):
        files[normal_id(result.whose) or f" {result.file}"].append((result, row))
    most = most_in_all(assignment)
    table: list[list[tables.Value]] = [["student", "name", "total", "out_of", "note"]]
    for (result, row), *others in files.values():
        earned, note = total(assignment, row), ""
        if others:
            note = f"{1 + len(others)} files have this ID"
        elif not result.whose:
            note = f"no ID in {result.file}"
        elif earned is None:
            note = _UNMARKED
        elif CHANGED in str(row["note"]):
            note = CHANGED
        table.append([result.whose, result.name, "" if note else earned or 0, most, note])
    absent = {loose(each.id) or each.name: each for each in missing}
    for row in by_hand:  # for work on paper, or a zero for none
        typed = str(row["student"]).strip()
        student, earned = absent.pop(loose(typed), Student(typed, "")), total(assignment, row)
        settled: list[tables.Value] = (
            ["", most, _UNMARKED] if earned is None else [earned, most, ""]
        )
        table.append([student.id, student.name, *settled])
    table += [[each.id, each.name, "", most, "nothing handed in"] for each in absent.values()]
    cells = {(i, j): value for i, line in enumerate(table) for j, value in enumerate(line)}
    replace_file(path, tables.to_bytes(path, [], cells))
