"""Write the gradebook, and keep whatever the instructor has typed into it.

Beside it lies a record of what the last run wrote. A cell that differs from that record is the
instructor's, and stays. An edited gradebook is changed cell by cell, so its own columns, formulas
and order of rows stay too.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from ..exercises.sheet import Item
from . import TeachingError, tables
from .assignment import Assignment
from .files import back_up, replace_file
from .marking import NO_ID, Result
from .pairing import Identity, pair
from .roster import ROUNDED, loose
from .tables import Row
from .texts import inert_cell, printable

FORMAT = 1
CHANGED = "the file has changed since your marks were entered"
TO_STUDENT = "to student"  # a column that the instructor may add, for the feedback pages
GONE = " (no longer submitted)"


def column_of(assignment: Assignment, item: Item) -> str:
    points = len(assignment.schemes[item.id].rubric)
    return f"{item.id} (of {points})" if item.kind == "written" else item.id


@dataclass
class Gradebook:
    """`record` maps each file to its row as written, its digest, and its own ID if corrected."""

    path: Path
    folder: Path
    assignment: Assignment
    grid: tables.Grid = field(default_factory=list)
    top: int = 0
    record: dict[str, Row] = field(default_factory=dict)
    edited: bool = False
    touched: bool = False  # since the last run

    @property
    def record_path(self) -> Path:
        return self.folder / f".{self.path.name}.json"

    @property
    def header(self) -> list[str]:
        return [title.strip() for title in self.grid[self.top]] if self.grid else []

    def take_corrected_ids(self, results: Sequence[Result]) -> None:
        """An ID that the instructor has typed over a student's says whose file it is."""
        old, places = self._paired(results)
        for result, place in zip(results, places, strict=True):
            if place is not None and (row := self._identity(old[place])).whose != row.typed:
                # A new version under another ID has been put right by the student.
                same = row.digest == result.digest or loose(row.typed) == loose(result.student)
                if same:
                    result.owner = row.whose
                    result.notes = [note for note in result.notes if note != NO_ID]

    def write(
        self, results: Sequence[Result], pages: Sequence[str]
    ) -> tuple[list[Row], list[Row], list[str]]:
        """Returns each result's row as it stands, the rows added by hand, and what to tell."""
        named = any(result.name for result in results)
        rows = [self._row(result, page, named) for result, page in zip(results, pages, strict=True)]
        old, places = self._paired(results)
        header = self.header if self.edited else []
        header += [title for title in rows[0] if title not in header]
        top = self.top if self.edited else 0
        changes: dict[tuple[int, int], tables.Value] = {
            (top, column): title
            for column, title in enumerate(header)
            if not self.edited or column >= len(self.header)
        }
        free = count(max(old, default=top) + 1)
        record, final, by_hand, told = {}, [], [], list[str]()
        for result, row, place in zip(results, rows, places, strict=True):
            kept = {} if place is None else self._merge(row, old[place], result, told)
            place = next(free) if place is None else place
            for title, value in (row | kept).items():
                if title not in kept or value != old[place][title]:
                    changes[place, header.index(title)] = value
            record[result.file] = {**row, " digest": result.digest}
            if result.owner:
                record[result.file][" typed"] = result.student
            final.append({TO_STUDENT: old.get(place, {}).get(TO_STUDENT, "")} | row | kept)
        for place in sorted(old.keys() - set(places)):
            if (base := self._base(old[place]))["file"]:
                name = str(base["file"]).removesuffix(GONE) + GONE
                changes[place, header.index("file")] = name
                changes[place, header.index("feedback")] = ""
                record[name] = {**base, "file": name, "feedback": ""}
            elif base["student"]:
                by_hand.append(old[place])

        content = tables.to_bytes(self.path, self.grid if self.edited else [], changes)
        if added := self.edited and places.count(None):
            told.append(f"New rows at the bottom: {added}. Extend any formulas of yours to them.")
        gone = (
            (self.record.keys() - record.keys())
            if not self.edited
            else record.keys() - {result.file for result in results}
        )
        if gone:
            fate = "are marked so in the `file` column" if self.edited else "were dropped"
            told.append(f"Rows whose file is no longer submitted {fate}: {len(gone)}.")
            told.append("To add a late file, give the whole class again.")
        if self.touched or (gone and not self.edited):
            copy = back_up(self.path, self.folder)
            told.insert(0, f"{self.path} as it was is saved as {copy}.")
        replace_file(self.path, content)
        state = {
            "format": FORMAT,
            "seed": self.assignment.sheet.seed,
            "edited": self.edited,
            "digest": hashlib.sha256(content).hexdigest(),
            "rows": record,
        }
        replace_file(self.record_path, json.dumps(state).encode())
        stale = {row.get("feedback") for row in self.record.values()}
        for page in stale - {row.get("feedback") for row in record.values()} - {None, ""}:
            (self.folder / "feedback" / Path(str(page)).name).unlink(missing_ok=True)
        return final, by_hand, told

    def _row(self, result: Result, page: str, named: bool) -> Row:
        row: Row = {"student": result.whose, **({"name": result.name} if named else {})}
        row["score"] = sum(bool(mark.verdict) for mark in result.marks.values())
        row["out_of"] = len(self.assignment.automatic)
        for item in self.assignment.automatic:
            row[item.id] = int(item.id in result.marks and bool(result.marks[item.id].verdict))
        row |= {column_of(self.assignment, item): "" for item in self.assignment.written}
        return row | {"note": "; ".join(result.notes), "file": result.file, "feedback": page}

    def _paired(self, results: Sequence[Result]) -> tuple[dict[int, Row], list[int | None]]:
        """The rows of an edited gradebook by their place, and each result's place among them."""
        rows = enumerate(self.grid[self.top + 1 :] if self.edited else [], self.top + 1)
        old = {n: Row(zip(self.header, row, strict=True)) for n, row in rows if any(row)}
        files = [Identity(each.file, each.digest, each.whose, each.student) for each in results]
        return old, pair({place: self._identity(row) for place, row in old.items()}, files)

    def _identity(self, old: Row) -> Identity:
        base, cell = self._base(old), printable(old["student"], 100)
        whose = str(base["student"])
        typed = str(base.get(" typed", whose))
        if not (_same(cell, whose) or _is_mangled(cell, whose)):
            whose = cell or typed
        return Identity(str(base["file"]), str(base.get(" digest", "")), whose, typed)

    def _base(self, old: Row) -> Row:
        """What was last written in this row. With no record, only its ID and file are known."""
        for name in (str(old["file"]), str(old["file"]).removeprefix("'").replace(";'", ";")):
            if name in self.record:
                return self.record[name]
        return {"student": old["student"], "file": old["file"]}

    def _merge(self, row: Row, old: Row, result: Result, told: list[str]) -> Row:
        """The instructor's cells in this row. The score in `row` follows any changed points."""
        base, points = self._base(old), [item.id for item in self.assignment.automatic]
        most = dict.fromkeys(points, 1) | {"score": len(points)}
        for item in self.assignment.written:
            most[column_of(self.assignment, item)] = len(self.assignment.schemes[item.id].rubric)
        kept = {
            title: old[title]
            for title in row.keys() - {"file", "feedback"}
            if old.get(title, "") != "" and not _same(old[title], base.get(title, row[title]))
        }
        said = []
        by_hand = not base["file"]
        if "score" not in base:  # a row typed by hand, or a gradebook parted from its record
            automatic = {"score", "out_of", *points, *([] if by_hand else ["note"])}
            for title in sorted(kept.keys() & automatic):
                said.append(f"{title} was {kept.pop(title)}, and is set anew")
        kept.pop("student", None)  # a correction is in `row` by now
        if "note" in kept and row["note"] and not _same(row["note"], base.get("note", "")):
            said.append(f"your note stays. The new one would be: {row['note']}")
        row["score"] = sum(tables.number(kept.get(title, row[title])) or 0 for title in points)
        marked = [title for title in most if title in kept]
        for title in marked:
            value = tables.number(kept[title])
            if value is None and str(kept[title]).startswith("="):
                said.append(f"{title} is a formula. Open the workbook, save it, and mark again")
            elif value is None or not 0 <= value <= most[title]:
                said.append(f"{title} is {kept[title]}, not a number from 0 to {most[title]}")
            elif row[title] not in ("", value):
                said.append(f"{title} stays at your {kept[title]}, not {row[title]:g}")
        changed = by_hand or base.get(" digest", result.digest) != result.digest
        # The warning stands until the instructor empties the note.
        if marked and (changed or CHANGED in str(old.get("note"))):
            row["note"] = "; ".join([*result.notes, CHANGED])
            said.append(CHANGED)
            if CHANGED not in str(kept.get("note", CHANGED)):
                kept["note"] = f"{kept['note']}; {CHANGED}"
        told += [f"{result.file}: {each}." for each in said]
        return kept


def open_gradebook(path: Path, folder: Path, assignment: Assignment) -> Gradebook:
    """Raises if `path` holds anything but a gradebook of this assignment."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise TeachingError(f"--out is {path}, but must end in .xlsx or .csv")
    book = Gradebook(path, folder, assignment)
    twin = path.with_suffix(".csv" if tables.is_workbook(path) else ".xlsx")
    if Gradebook(twin, folder, assignment).record_path.exists() and twin.exists():
        raise TeachingError(
            f"{folder} holds the feedback for {twin}, and its marks as totals.csv. Another --out "
            "starts a gradebook without the marks that you entered."
        )
    if not path.exists() or not path.stat().st_size:
        return book
    state: dict[str, Any] = {}
    if book.record_path.exists():
        try:
            state = dict(json.loads(book.record_path.read_bytes()))
        except (ValueError, TypeError) as error:
            raise TeachingError(f"{book.record_path} is damaged. Delete it.") from error
    if state.get("format", FORMAT) > FORMAT:
        raise TeachingError(f"{path} was written by a newer lecturekit. Update yours.")
    book.grid = tables.read(path, formulas=True)
    needed = ["student", "file", *(column_of(assignment, item) for item in assignment.sheet.items)]
    lacks = [[t for t in needed if t not in map(str.strip, row)] for row in book.grid[:20] or [[]]]
    book.top = lacks.index(min(lacks, key=len))
    if state.get("seed", assignment.sheet.seed) != assignment.sheet.seed:
        raise TeachingError(f"{path} is the gradebook of another assignment. Choose another --out.")
    if lacks[book.top]:
        raise TeachingError(
            f"{path} exists and has no column `{lacks[book.top][0]}`, so it is left as it is. Put "
            "that heading back, on a sheet called `grades`, or choose another --out."
        )
    book.record = state.get("rows", {})
    book.touched = state.get("digest") != hashlib.sha256(path.read_bytes()).hexdigest()
    book.edited = book.touched or state["edited"]
    return book


def _same(cell: tables.Value, written: tables.Value) -> bool:
    if isinstance(written, str):
        return str(cell).strip() in (written, inert_cell(written))
    return tables.number(cell) == written and not str(cell).startswith("=")


def _is_mangled(cell: str, student: str) -> bool:
    """Whether a spreadsheet, and not the instructor, changed this ID."""
    return loose(cell) == loose(student) or bool(ROUNDED.fullmatch(cell))
