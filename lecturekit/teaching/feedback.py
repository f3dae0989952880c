"""A page for each student, and one that gathers the written answers for the instructor."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path

from ..exercises.sheet import normal_id
from .assignment import Assignment
from .gradebook import TO_STUDENT, column_of
from .marking import Mark, Result
from .pages import bullets, markdown, typed, write_page
from .tables import Row
from .totals import most_in_all, points, total

_WORDS = {
    "correct": "Correct.",
    "wrong": "Not correct.",
    "blank": "No answer.",
    "unreadable": "This could not be read as an answer.",
}


def page_names(results: Sequence[Result]) -> list[str]:
    """A file name for each result, from its ID, that is safe on any system."""
    stems = []
    for result in results:
        stem = re.sub(r"[^\w@.-]+", "_", normal_id(result.whose))[:50].strip(".-@") or "no-id"
        stems.append(re.sub(r"^(con|prn|aux|nul|com\d|lpt\d)\b", r"\1_", stem))  # for Windows
    # Where an ID is shared, no page gets its plain name, so none is sent as if that were settled.
    shared = Counter(stems)
    return [
        f"{stem}.html"
        if shared[stem] == 1
        else f"{stem}+{zlib.crc32(result.file.encode()):08x}.html"
        for stem, result in zip(stems, results, strict=True)
    ]


def write_feedback(path: Path, assignment: Assignment, result: Result, row: Row) -> None:
    """The points come from `row`, so that the page agrees with a gradebook that was edited."""
    earned, most, scope = total(assignment, row), most_in_all(assignment), "in all"
    if earned is None:
        most, scope = len(assignment.automatic), "on the exercises that are marked automatically"
        earned = points(row["score"], most)
    score = "?" if earned is None else f"{earned:g}"
    blocks = [f"<p><strong>{score} of {most}</strong> {scope}.</p>"]
    if row[TO_STUDENT]:
        blocks.append(f'<div class="box">{typed(str(row[TO_STUDENT]))}</div>')
    if result.notes:
        blocks.append(f'<div class="box">{bullets(result.notes)}</div>')
    for number, item in enumerate(assignment.sheet.items, 1):
        if mark := result.marks.get(item.id):
            most = len(assignment.schemes[item.id].rubric) or 1
            earned = points(row[column_of(assignment, item)], most)
            said = "your instructor marks this one" if earned is None else f"{earned:g} of {most}"
            if item.kind != "written" and earned not in (None, bool(mark.verdict)):
                said += ", set by your instructor"
            blocks.append(f"<h2>{number}. {escape(item.title)} <small>({said})</small></h2>")
            blocks += [markdown(mark.statement), _verdict(mark)]
    write_page(path, f"{assignment.sheet.name}: feedback for {_who(result)}", blocks)


def write_written(path: Path, assignment: Assignment, results: Sequence[Result]) -> None:
    blocks = []
    for item in assignment.written:
        scheme = assignment.schemes[item.id]
        rubric = "\n".join(f"1. {' '.join(point.split())}" for point in scheme.rubric)
        answers = [(each, each.marks[item.id].answer) for each in results if each.marks]
        silent = ", ".join(
            f"{_who(result)} in {result.file}" for result, text in answers if not text
        )
        blocks += [
            f'<section class="beside"><div><h2>{escape(item.title)}</h2>',
            markdown(item.statement),
            f"<h3>Rubric: one point each</h3>{markdown(rubric)}",
            f"<p>Enter the marks under <code>{column_of(assignment, item)}</code>.</p>",
            f"<details><summary>Model answer</summary>{markdown(scheme.model_answer)}</details>",
            "</div><div>",
            *(
                f"<h3>{escape(_who(result))} <small>{escape(result.file)}</small></h3>"
                f'<div class="box">{typed(text)}</div>'
                for result, text in answers
                if text
            ),
            f"<h3>No answer</h3><p>{escape(silent)}</p>" if silent else "",
            "</div></section>",
        ]
    write_page(path, f"{assignment.sheet.name}: written answers", blocks)


def _verdict(mark: Mark) -> str:
    status = mark.verdict.status
    if status == "unmarked":
        return f'<div class="box">{typed(mark.answer)}</div>'
    lines = [f"**{_WORDS[status]}** {'' if status == 'blank' else mark.verdict.message}"]
    if mark.right and not mark.verdict:
        lines.append(f"The right answer is {mark.right}.")
    if mark.hint and not mark.verdict and not mark.verdict.mistake:
        lines.append(f"*Hint.* {mark.hint}")
    answer = typed(f"Your answer: {mark.answer}") if mark.answer else ""
    return f'<div class="box {status}">{answer}{"".join(map(markdown, lines))}</div>'


def _who(result: Result) -> str:
    return f"{result.name} ({result.whose})" if result.name else result.whose or result.file
