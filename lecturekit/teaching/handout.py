"""The student's notebook, and the same notebook filled in."""

import json
from collections.abc import Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ..course import ROOT
from ..exercises.questions import Choice, Question
from ..exercises.sheet import Item, Sheet
from ..repository import address, install_code
from . import TeachingError
from .solutions import IMPORTS, solution_code

INSTRUCTIONS = """\
1. Type your student ID, as on the class list, between the quotes below, and choose \
*Run All Cells*. The ID selects your own numbers, so get it right before you start.
2. Answer each exercise in the cell under it, in place of the `...`. `ex1.given` holds the numbers \
of exercise 1 by name, and `ex1.hint()` shows its hint, if it has one. Give three significant \
digits or more.
3. Keep each `check` line. It enters your answer, and the last one that runs counts.
4. Before you hand in this file, choose *Restart Kernel and Run All Cells*, and save. It is marked \
by running it from the top, without the internet or your other files. A cell that \
takes more than a few seconds may be stopped."""


def student_notebook(sheet: Sheet) -> NotebookNode:
    return _notebook(sheet, [_blank(item, n) for n, item in enumerate(sheet.items, 1)])


def solutions_notebook(sheet: Sheet, questions: Sequence[Question]) -> NotebookNode:
    answers = []
    for number, (question, item) in enumerate(zip(questions, sheet.items, strict=True), 1):
        if isinstance(question, Choice):
            right = json.dumps(question.right.text, ensure_ascii=False)
            letters = f"{{text: letter for letter, text in ex{number}.options.items()}}"
            code = f"letters = {letters}\nanswer = letters[{right}]"
        else:
            code = solution_code(question, item, f"ex{number}.given")
        answers.append(f"{code}\n\nex{number}.check({item.name or 'answer'})")
    return _notebook(sheet, answers)


def heading(number: int, item: Item) -> str:
    return f"## Exercise {number}. {item.title}"


def notebook_of(cells: list[NotebookNode]) -> NotebookNode:
    for number, cell in enumerate(cells, 1):
        cell.id = f"cell-{number}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook: NotebookNode = new_notebook(cells=cells, metadata={"kernelspec": kernel})
    return notebook


def _notebook(sheet: Sheet, answers: list[str]) -> NotebookNode:
    # It imports for itself, so that a slip in the cell above does not cost the whole notebook.
    questions = (
        "# The questions. Leave this cell as it is.\nimport lecturekit as lk\n\n"
        f'SHEET = r"""{sheet.dumps()}"""'
    )
    folded = {"jupyter": {"source_hidden": True}, "editable": False, "deletable": False}
    cells = [
        new_markdown_cell(f"# {sheet.name}\n\n{INSTRUCTIONS}"),
        *_installer(),
        new_code_cell(IMPORTS),
        new_code_cell(questions, metadata=folded),
        new_code_cell('student = ""\nhomework = lk.homework(student, SHEET)'),
    ]
    for number, (item, answer) in enumerate(zip(sheet.items, answers, strict=True), 1):
        cells += [
            new_markdown_cell(heading(number, item)),
            new_code_cell(f'ex{number} = homework.exercise("{item.id}")'),
            new_code_cell(answer),
        ]
    return notebook_of(cells)


def _installer() -> list[NotebookNode]:
    try:
        url = address(ROOT)
    except ValueError as error:
        raise TeachingError(str(error)) from None
    return [new_code_cell(install_code(f"git+{url}"))] if url else []


def _blank(item: Item, number: int) -> str:
    # Each name is numbered, or a slip in typing one would enter an earlier exercise's answer.
    task = f"ex{number}"
    if item.kind == "function":
        signature = f"{item.name}({', '.join(item.given)})"
        return f"def {signature}:\n    return ...\n\n\n{task}.check({item.name})"
    if item.kind == "number":
        blanks = "".join(f"{part}_{number} = ...\n" for part in item.parts)
        parts = ", ".join(f"{part}_{number}" for part in item.parts)
        return f"{blanks}{task}.check({parts if len(item.parts) == 1 else f'[{parts}]'})"
    # A raw string, so that a backslash in a student's TeX is not an escape.
    blank = '""  # your letter, between the quotes' if item.options else 'r"""\n\n"""'
    return f"answer_{number} = {blank}\n{task}.check(answer_{number})"
