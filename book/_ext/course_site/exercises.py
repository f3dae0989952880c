"""Replace each exercise's two notebook cells by a box that needs no kernel.

Python writes every message into the page, with the ranges of numbers that earn it. The page's
script, _static/exercises.js, only reads what was typed and compares.
"""

import json
import re
from html import escape
from pathlib import Path

from sphinx.application import Sphinx

from lecturekit.exercises import checking, keys, reading
from lecturekit.exercises.bank import BANK
from lecturekit.exercises.posing import Problem, pose
from lecturekit.exercises.questions import Function, Number
from lecturekit.exercises.text import call
from lecturekit.exercises.verdicts import Verdict

EXERCISE_CELL = re.compile(r"""(\w+) = lk\.exercise\(["']([\w-]+)["']\)""")

_SPELT = {name: name.upper() for name in ("ess", "mcse", "rmse", "mae")} | {
    "r_hat": "R-hat",
    "mean_field_sd": "Mean-field sd",
    "likeliest": "Maximum likelihood",
    "se": "Standard error",
}


def answer_boxes(app: Sphinx, docname: str, source: list[str]) -> None:
    if Path(app.env.doc2path(docname)).suffix != ".ipynb":
        return
    notebook = json.loads(source[0])
    cells, variable = [], None
    for cell in notebook["cells"]:
        cells.append(cell)
        code = "".join(cell["source"]).strip() if cell["cell_type"] == "code" else ""
        match = EXERCISE_CELL.fullmatch(code)
        if match or (variable and f"{variable}.check(" in code):
            cell["metadata"].setdefault("tags", []).append("remove-cell")  # it still runs
        if match and match[2] in BANK:
            variable = match[1]
            markdown = {"cell_type": "markdown", "metadata": {}, "source": box(match[2])}
            cells.append({"id": f"box-{len(cells)}", **markdown})
    source[0] = json.dumps({**notebook, "cells": cells})


def box(name: str) -> str:
    """One exercise as Markdown with HTML around it, so that its maths is set like any other."""
    entry = BANK[name]
    problem = pose(entry.question)
    fields, verdicts, key = _form(problem)
    blocks = [
        f'<div class="lk-exercise" id="{name}" role="group" aria-labelledby="{name}-title">',
        f'<p class="lk-title" id="{name}-title">{entry.label}. {escape(entry.question.title)}</p>',
        problem.statement,
        f'<form data-kind="{entry.question.kind}" data-key="{escape(json.dumps(key))}">',
        *fields,
        '<div class="lk-submit"><button type="submit">Check</button></div>',
        '<div class="lk-feedback" role="status"></div>',
        *(
            f'<div data-message="{label}" data-status="{verdict.status}" hidden>\n\n'
            f"{verdict.markdown}\n\n</div>"
            for label, verdict in {**verdicts, "blank": reading.BLANK}.items()
        ),
        "</form>",
        f'<details class="lk-fold"><summary>Hint</summary>\n\n{problem.hint}\n\n</details>',
        f'<details class="lk-fold"><summary>Solution</summary>\n\n{problem.solution}\n\n</details>',
        "</div>",
    ]
    return "\n\n".join(blocks)


def _label(part: str) -> str:
    return _SPELT.get(part) or part.replace("_", " ").capitalize()


def _form(problem: Problem) -> tuple[list[str], dict[str, Verdict], dict[str, object]]:
    """The input fields, every verdict that they can lead to, and the key that selects one."""
    question = problem.question
    if problem.options:
        fields = [
            f'<label class="lk-option"><input type="radio" name="option" value="{letter}"> '
            f"<span>**{letter}.** {text}</span></label>"
            for letter, (text, _) in problem.options.items()
        ]
        return fields, {letter: verdict for letter, (_, verdict) in problem.options.items()}, {}
    if not isinstance(question, Number):
        field = '<p><label>Your answer<textarea rows="4"></textarea></label></p>'
        return [field], {"written": checking.UNMARKED}, {}

    fields = [
        f'<div class="lk-number"><label>{_label(part)} '
        '<input type="text" autocomplete="off" spellcheck="false"></label></div>'
        for part in question.parts
    ]
    if isinstance(question, Function):
        example = call(question.name, problem.given)
        fields.insert(0, f"The notebook tests your function. Here, type the value of `{example}`.")
    outcomes = problem.keys[0].outcomes
    verdicts = {str(i): outcome.verdict for i, outcome in enumerate(outcomes)}
    verdicts |= {
        "unknown": keys.UNKNOWN,
        "not-a-number": reading.NOT_A_NUMBER,
        "ambiguous": reading.AMBIGUOUS,
    }
    key: dict[str, object] = {
        "outcomes": [outcome.ranges for outcome in outcomes],
        "number": reading.TYPED_NUMBER,
        "ambiguous": reading.AMBIGUOUS_COMMA,
    }
    return fields, verdicts, key
