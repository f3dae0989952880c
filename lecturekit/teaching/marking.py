"""Decide the marks, outside the student's process, from the plain data that it sent back."""

import json
import re
from dataclasses import dataclass, field, replace
from typing import Any

from ..exercises.checking import UNMARKED, judge
from ..exercises.forms import Form, Reading
from ..exercises.homework import LONGEST_TEXT
from ..exercises.notebook import question_text
from ..exercises.reading import BLANK
from ..exercises.sheet import Item, form_of, normal_id, to_json
from ..exercises.text import fill, written
from ..exercises.verdicts import Verdict
from .assignment import Assignment
from .running import Cells, Run
from .texts import literal_markdown, printable

NO_ID = "no ID was typed"
_GARBLED = Verdict("unreadable", "What the notebook sent is not an answer to this exercise.")


@dataclass(frozen=True)
class Mark:
    """One exercise of one submission. `answer` is plain text, and the other texts are Markdown."""

    verdict: Verdict
    statement: str
    answer: str = ""
    right: str = ""
    hint: str = ""


@dataclass
class Result:
    """One submitted file. It has no marks if it could not be run.

    `student` is the ID in it, which sets its numbers. `owner` is the instructor's correction.
    """

    file: str
    digest: str = ""
    student: str = ""
    name: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    owner: str = ""

    @property
    def whose(self) -> str:
        return self.owner or self.student


def mark(assignment: Assignment, result: Result, cells: Cells, run: Run) -> None:
    """Fill in `result`."""
    result.student = printable(run.student, 100)
    if not normal_id(run.student):
        result.notes.append(NO_ID)
    failures = dict(run.failures)
    other = run.seed not in (None, assignment.sheet.seed)
    if other or not any("homework" in text for _, text in cells):
        result.notes.append("the notebook is not from this assignment")
        return
    by_exercise = []
    for number, item in enumerate(assignment.sheet.items, 1):
        found, same_numbers = _mark(assignment, item, run)
        notes = [] if same_numbers else ["the numbers in the notebook differ from this ID's"]
        if item.kind == "written" and (text := _stray_text(cells, number, bool(found.answer))):
            part = "part of the answer" if found.answer else "the answer"
            notes.append(f"{part} was taken from the notebook's text")
            found = replace(found, verdict=UNMARKED, answer=f"{found.answer}\n\n{text}".strip())
        result.marks[item.id] = found
        entered = run.entered.get(item.id, [])
        if len(entered) > 1:
            notes.append(f"answered in {len(entered)} cells, and the last one filled in counts")
        own = [n for n, (_, text) in enumerate(cells, 1) if f"ex{number}.check(" in text]
        own = [n for n in own if n in failures or not entered]
        notes += [f"cell {n} {failures.pop(n)}" for n in own if n in failures]
        if not entered and not notes:
            as_text = own and all(cells[n - 1][0] != "code" for n in own)
            notes.append("its cell is text, not code" if as_text else "no `check` of it ran")
        by_exercise += [f"{item.id} (exercise {number}): {note}" for note in notes]
    if run.seed is None and run.failures:  # all that followed failed for the same reason
        cell, what = min(run.failures)
        if re.search(r"(?m)^student *= *\w", cells[cell - 1][1]):
            result.notes.append("the ID is not between quotes; add them, and mark again")
        result.notes.append(f"the homework never opened, and first cell {cell} {what}")
        return
    result.notes += [f"cell {n} {what}" for n, what in sorted(failures.items())[:5]]
    if len(failures) > 5:
        result.notes.append(f"{len(failures) - 5} more cells failed")
    result.notes += by_exercise


def _stray_text(cells: Cells, number: int, entered: bool) -> str:
    """What a student wrote under an exercise's heading, in text cells or in a cell that broke."""
    found, inside = [], False
    for kind, text in cells:
        if kind == "markdown" and (heading := re.match(r"## Exercise (\d+)\..*", text)):
            inside, text = heading[1] == str(number), text[heading.end() :]
        elif not entered and (
            quoted := re.search(r'''answer(?:_\d+)? = r?"""(.*?)(?:"""|$)''', text, re.S)
        ):
            text = quoted[1]
        elif kind == "code":
            continue
        if inside and text.strip(". \n"):
            found.append(text.strip())
    return "\n\n".join(found)[:LONGEST_TEXT]


def _mark(assignment: Assignment, item: Item, run: Run) -> tuple[Mark, bool]:
    """The mark, and whether the student saw the numbers that it is based on."""
    scheme, variant = assignment.schemes[item.id], assignment.sheet.variant(item, run.student)
    keys = scheme.keys_for(variant)
    form = form_of(item, variant, [key.given for key in keys])
    options = {letter: scheme.options[text] for letter, text in variant.options.items()}
    statement, hint = (
        fill(t, keys[0].given, {}) if keys else t for t in (item.statement, scheme.hint)
    )

    readings: list[Reading] = [BLANK]
    same_numbers = True
    if item.id in run.answers:
        try:
            record = json.loads(run.answers[item.id])
            same_numbers = record["numbers"] == to_json([form.calls, variant.options])
            readings = _readings(form, record["readings"])
        except (TypeError, ValueError, LookupError, OverflowError):
            readings = [_GARBLED]

    first, answer = readings[0], ""
    right = "".join(letter for letter, verdict in options.items() if verdict)
    if item.kind == "number":
        right = written(keys[0].right, 4)
        answer = ", ".join(f"{value:.6g}" for value in first) if isinstance(first, list) else ""
    elif isinstance(first, str):
        answer = first.strip()
    verdict = judge(form, readings, keys, options)
    shown = question_text(statement, variant.options)
    return Mark(verdict, shown, answer, right, hint), same_numbers


def _readings(form: Form, sent: Any) -> list[Reading]:
    """Accept only what `forms.read` could have made of an honest answer."""
    readings = [_reading(form, each) for each in sent]
    failed_at_once = len(readings) == 1 and isinstance(readings[0], Verdict)
    if len(readings) != max(len(form.calls), 1) and not failed_at_once:
        raise ValueError("not one result a call")
    return readings


def _reading(form: Form, sent: Any) -> Reading:
    if isinstance(sent, dict) and sent["status"] in ("blank", "unreadable", "wrong"):
        return Verdict(sent["status"], literal_markdown(printable(sent["message"], 1000)))
    if isinstance(sent, str) and (form.kind == "written" or sent in form.letters):
        return sent
    if isinstance(sent, list) and len(sent) == len(form.parts) > 0:
        return [float(value) for value in sent]
    raise ValueError("not a reading")
