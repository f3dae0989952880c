"""The class list: find its IDs and names, and hold the submitted IDs against them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..exercises.sheet import normal_id
from . import TeachingError, tables
from .texts import printable

_ID = re.compile(
    r"(student|sis|sisuser|sislogin|user|login|net|orgdefined)?(id|idnumber|number|no|nr)"
    r"|student|user(name)?|login|e?mail(address)?|(matri[ck]|studie).*"
)
_NAME = re.compile(r"(student|full|first|fore|given|last|family|sur)?name")
_FOOTER = re.compile(r"(total|count|number of|generated|exported|printed)[ :][^@]*\d[^@]*", re.I)
_CANVAS = ("Points Possible", "Student, Test")  # rows that it adds to every class
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+")


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    aliases: tuple[str, ...] = ()  # from the other columns of IDs, such as an email address


@dataclass(frozen=True)
class Roster:
    """The rows under the header. `columns` are the ones that may hold the IDs."""

    path: Path
    header: list[str]
    rows: tables.Grid
    columns: list[int]

    def students(self, typed: Sequence[str]) -> list[Student]:
        """The class, by whichever column of IDs the students themselves used most."""
        wanted = set(map(loose, typed))

        def merit(column: int) -> tuple[int, bool]:
            found = wanted.intersection(loose(row[column]) for row in self.rows) - {""}
            return len(found), _word(self.header[column]) != "student"

        column = max(self.columns, key=merit)
        names = [i for i, title in enumerate(self.header) if _NAME.fullmatch(_word(title))]
        names = names or [i for i, title in enumerate(self.header) if _word(title) == "student"]
        students: dict[str, Student] = {}
        for row in self.rows:
            cell = printable(row[column], 100)
            name = printable(" ".join(row[i] for i in names if i != column))
            if _filled(row) <= 2 and _FOOTER.fullmatch(" ".join(" ".join(row).split())):
                continue
            if ROUNDED.fullmatch(cell):
                raise TeachingError(
                    f"{self.path}: a spreadsheet has rounded an ID to {cell}, and its digits are "
                    "lost. Export the list again, with that column as text."
                )
            if (cell or name) and cell != self.header[column].strip() and name not in _CANVAS:
                cell = re.sub(r"""^="(.*)"$|^'(.*)|^(\d+)[.,]0+$""", r"\1\2\3", cell)
                # A short number in another column is more likely a row's than a student's.
                others = (row[i] for i in self.columns if i != column and i not in names)
                aliases = tuple(each for each in others if not re.fullmatch(r"\s*\d{0,4}\s*", each))
                students.setdefault(normal_id(cell) or f" {name}", Student(cell, name, aliases))
        return list(students.values())


def read(path: Path, id_column: str | None = None) -> Roster:
    rows = [row for row in tables.read(path) if any(map(str.strip, row))]

    def id_columns(row: list[str]) -> list[int]:
        if id_column:
            return [i for i, title in enumerate(row) if normal_id(title) == normal_id(id_column)]
        return [i for i, title in enumerate(row) if _ID.fullmatch(_word(title))]

    # A title above the table can look like a heading too, but it has fewer cells.
    headers = [place for place, row in enumerate(rows[:20]) if id_columns(row)]
    if not headers:
        widest = max(rows[:20], key=_filled, default=[])
        wanted = f"called {id_column}" if id_column else "that is headed as the IDs"
        raise TeachingError(
            f"{path} has no column {wanted}. Its widest row is: {printable(', '.join(widest))}. "
            "Give the IDs the heading `id`, or name their column with --id-column."
        )
    top = max(headers, key=lambda place: _filled(rows[place]))
    if top == len(rows) - 1:
        raise TeachingError(f"{path} lists no students")
    return Roster(path, rows[top], rows[top + 1 :], id_columns(rows[top]))


def match(students: Sequence[Student], typed: Sequence[str]) -> list[Student | None]:
    """The student behind each typed ID. Leading zeros count only where they tell two apart."""
    exact = {normal_id(each.id): each for each in students if each.id}
    near: dict[str, Student | None] = {}
    for each in students:
        for form in {loose(each.id), *map(loose, each.aliases)} - {""}:
            near[form] = None if form in near else each
    return [exact.get(normal_id(each)) or near.get(loose(each)) for each in typed]


def loose(student: str) -> str:
    """A spreadsheet drops a number's leading zeros, and may add decimals or a guard."""
    digits = re.fullmatch(r"""(?:="|')?0*(\d+?)(?:[.,]0+)?"?""", normal_id(student))
    return digits[1] if digits else normal_id(student)


def _word(title: str) -> str:
    return re.sub(r"[\W_]", "", normal_id(title))


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)
