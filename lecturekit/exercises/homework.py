"""An assignment as a student meets it in a notebook."""

import zlib
from collections.abc import Callable
from typing import Any

from .._display import display
from . import forms
from .bank import BANK
from .checking import judge
from .givens import with_arrays
from .keys import edge_keys, make_key
from .notebook import display_markdown, question_text
from .posing import pose
from .questions import Number
from .sheet import Item, Sheet, form_of, normal_id, to_json
from .text import fill
from .verdicts import Verdict

LONGEST_TEXT = 20_000  # characters of a written answer
NO_ID = "Type your ID between the quotes in the cell at the top, and run all the cells again."
RECORDED = Verdict(
    "unmarked", "This has the right form. It is marked after you hand the notebook in."
)

#: The grader sets this. It is called with an exercise's id, or "" for the student's, and JSON.
listener: Callable[[str, str], None] | None = None


class Task:
    """One exercise of a homework, with one student's numbers.

    Attributes
    ----------
    given : dict
        The numbers in the statement, by name. For a function, the arguments of its first call.
    options : dict
        For a multiple choice, the text of each letter.
    """

    def __init__(self, sheet: Sheet, item: Item, student: str) -> None:
        variant = sheet.variant(item, student)
        calls = [item.draw(item.draws[pick]) for pick in variant.picks]
        self._item, self._has_id = item, bool(normal_id(student))
        self._number = sheet.items.index(item) + 1
        self._form = form_of(item, variant, calls + [with_arrays(e) for e in item.edge_cases])
        self._numbers = to_json([self._form.calls, variant.options])
        self.given = with_arrays(calls[0]) if calls else {}
        self.options = variant.options

    def show(self) -> None:
        """Show the statement."""
        item, calls = self._item, self._form.calls
        statement = fill(item.statement, calls[0], {}) if calls else item.statement
        display_markdown(question_text(statement, self.options) if self._has_id else NO_ID)

    def check(self, answer: Any = ..., *more: Any) -> Verdict:
        """Enter `answer` for marking, and say what can be said of it now. The last call counts."""
        readings = forms.read(self._form, [answer, *more] if more else answer)
        cut = isinstance(readings[0], str) and len(readings[0]) > LONGEST_TEXT
        if cut:
            readings = [f"{str(readings[0])[:LONGEST_TEXT]} [cut here]"]
        if listener:
            plain = [vars(each) if isinstance(each, Verdict) else each for each in readings]
            listener(self._item.id, to_json({"numbers": self._numbers, "readings": plain}))
        if not self._has_id:
            return Verdict("unreadable", NO_ID)
        if cut:
            return Verdict("unreadable", f"Only the first {LONGEST_TEXT:,} characters are read.")
        if question := self._in_bank():
            keys = [make_key(question, given) for given in self._form.calls[: self._item.calls]]
            return judge(self._form, readings, keys + edge_keys(question), {})
        return next((each for each in readings if isinstance(each, Verdict)), RECORDED)

    def hint(self) -> None:
        """Show a hint, if the assignment allows one."""
        question = self._in_bank()
        hint = fill(question.hint, self._form.calls[0], {}) if question else "There is none."
        display_markdown(f"**Hint.** {hint}")

    def solution(self) -> None:
        """Say that homework shows none."""
        display_markdown("Solutions are not shown in homework.")

    def _in_bank(self) -> Number | None:
        """The bank's question, provided that it is still the one that was assigned."""
        entry = BANK.get(self._item.id) if self._item.bank else None
        if entry and isinstance(entry.question, Number):
            return entry.question if fingerprint(entry.question) == self._item.bank else None
        return None

    def __repr__(self) -> str:
        return f"<Exercise {self._number}: use .check({self._item.name or 'answer'}) or .given>"


class Homework:
    """One student's copy of an assignment. `homework` makes it."""

    def __init__(self, student: str, sheet: Sheet) -> None:
        self._student, self._sheet = student, sheet

    def exercise(self, id: str) -> Task:
        """Show an exercise with this student's numbers, and return it for checking."""
        items = {item.id: item for item in self._sheet.items}
        if id not in items:
            raise ValueError(f"this homework has no exercise {id!r}; it has {', '.join(items)}")
        task = Task(self._sheet, items[id], self._student)
        task.show()
        return task


def homework(student: str, sheet: str) -> Homework:
    """Open an assignment under a student's ID. ``lecturekit assign`` writes this call for you.

    Parameters
    ----------
    student
        The ID, which selects the numbers. Its letter case and its spaces do not matter.
    sheet
        The questions, as the notebook carries them.
    """
    questions, student = Sheet.loads(sheet), str(student).strip()
    if listener:
        listener("", to_json({"student": student, "seed": questions.seed}))
    told = f"The numbers below belong to the ID {student}. Check it now: another ID gets others."
    display(told if normal_id(student) else NO_ID)
    return Homework(student, questions)


def fingerprint(question: Number) -> str:
    """Changes with the question's statement, its tolerance or the answers that the book prints."""
    keys = pose(question).keys + edge_keys(question)
    answers = [f"{value:.6g}" for key in keys for value in key.right]
    facts = [question.statement, list(question.given), question.parts, question.tolerance, answers]
    return f"{zlib.crc32(to_json(facts).encode()):08x}"
