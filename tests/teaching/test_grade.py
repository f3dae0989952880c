"""Real kernels on good, bad and broken notebooks."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lecturekit.cli import main
from lecturekit.exercises.bank import BANK
from lecturekit.exercises.posing import pose
from lecturekit.teaching.pages import markdown

THREE = ["posterior-rate", "stock-needed", "still-on-strike"]
PRIOR_MEAN = 'ex1.check(ex1.given["shape"] / ex1.given["rate"])'


def points(row):
    return [int(row[name]) for name in THREE]


def test_solutions_get_everything_and_a_blank_nothing(course):
    course.hand_in(" Zoë ", name="week1 (1).ipynb")
    course.hand_in("ben", solved=False)
    course.hand_in("", solved=False, name="untouched.ipynb")
    rows = course.grade()
    assert [
        (row["student"], row["score"], row["out_of"], row["note"]) for row in rows.values()
    ] == [
        ("ben", "0", "3", ""),
        ("Zoë", "3", "3", ""),
        ("", "0", "3", "no ID was typed"),
    ]
    assert course.out.read_bytes().startswith(b"\xef\xbb\xbfstudent,score,out_of,posterior-rate,")


def test_own_exercises_are_marked_and_diagnosed_from_the_key(own):
    own.hand_in("ana")
    wrong = {
        1: 'ex1.check(1 / ex1.given["rate"])',
        2: "ex2.check(lambda v: abs(max(v)) - abs(min(v)))",
        3: 'ex3.check([k for k, text in ex3.options.items() if text == "Neither"][0])',
    }
    own.hand_in("ben", wrong)
    assert [row["score"] for row in own.grade().values()] == ["3", "0"]
    page = own.page("feedback/ben.html")
    assert "that is in hours" in page
    assert "values can be negative" in page
    assert not any(word in page for word in ("SECRET prose", "SECRET code", "first point"))


def test_a_friend_s_numbers_and_stored_outputs_earn_nothing(course, run_here):
    friend = run_here(course.notebook("ana"))["answer"]
    notebook = course.notebook("ben", {3: f"ex3.check({[float(x) for x in friend]})"})
    course.answer_cell(notebook, 3).outputs = [new_output("stream", text="Correct.")]
    course.submit("ben.ipynb", notebook)
    assert points(course.grade()["ben.ipynb"]) == [1, 1, 0]


@pytest.mark.parametrize(
    ("code", "note"),
    [
        ("1 / 0", "raised ZeroDivisionError: division by zero"),
        ("def broken(:", "raised SyntaxError"),
        ("input('rate? ')", "waited for input()"),
        ("raise SystemExit", "raised SystemExit"),
        ("while True: pass", "ran past 5 s"),
        ("while True: print('x' * 10_000)", "ran past 5 s"),
        ("import signal; signal.signal(2, signal.SIG_IGN); 10**10**9", "ran past 5 s"),
        ("import os; os._exit(1)", "crashed Python"),
    ],
)
def test_one_bad_cell_costs_that_cell(course, code, note):
    course.hand_in("ana", {2: f"{code}\nex2.check(stock_needed)"})
    row = course.grade("--timeout", 5)["ana.ipynb"]
    assert points(row) == [1, 0, 1]
    assert row["note"].startswith(f"stock-needed (exercise 2): cell 10 {note}")


def test_noise_costs_nothing(course):
    notebook = course.notebook("ana")
    noise = [
        "for _ in range(30_000): print('x' * 100_000 + str(_))",
        "import os, sys\nfor _ in range(50): os.write(2, b'x' * 10**6); print(1, file=sys.stderr)",
        "for _ in range(5000): display('x' * 10_000)\n'y' * 10**7",
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]); plt.show()",
        "!echo hello\n%time 1 + 1",
        "exit()",
        "student = stats.t(3)",
    ]
    notebook.cells[4:4] = map(new_code_cell, noise)
    course.submit("ana.ipynb", notebook)
    row = course.grade()["ana.ipynb"]
    assert (row["student"], row["score"], row["note"]) == ("ana", "3", "")


@pytest.mark.parametrize(
    ("change", "earned", "note"),
    [
        ("copied", 1, "answered in 2 cells"),
        ("copied blank", 1, "answered in 2 cells"),
        ("deleted", 0, "no `check` of it ran"),
        ("markdown", 0, "its cell is text, not code"),
    ],
)
def test_a_changed_cell_affects_only_its_exercise(course, change, earned, note):
    notebook = course.notebook("ana")
    cell = course.answer_cell(notebook, 1)
    if change == "copied":
        notebook.cells.append(cell)
    elif change == "copied blank":
        notebook.cells.append(new_code_cell("ex1.check(...)"))
    elif change == "deleted":
        notebook.cells.remove(cell)
    else:
        cell.cell_type = "markdown"
    course.submit("ana.ipynb", notebook)
    row = course.grade()["ana.ipynb"]
    assert points(row) == [earned, 1, 1]
    assert row["note"].startswith(f"posterior-rate (exercise 1): {note}")


def test_a_file_that_cannot_be_marked_gets_a_row_and_a_note(course, course_of):
    whole = course.hand_in("ana").read_text()
    course.hand_in("ANA", name="again.ipynb")
    (course.inbox / "cut.ipynb").write_text(whole[:500])
    (course.inbox / "empty.ipynb").touch()
    (course.inbox / "list.ipynb").write_text("[1, 2]")
    with (course.inbox / "huge.ipynb").open("wb") as file:
        file.truncate(2**30)
    course_of("posterior-rate", "--seed", 2).hand_in("cy")
    assert {name: (row["score"], row["note"]) for name, row in course.grade().items()} == {
        "ana.ipynb": ("3", "duplicate ID: 2 files have it"),
        "again.ipynb": ("3", "duplicate ID: 2 files have it"),
        "cut.ipynb": ("0", "the file is damaged, or is not a notebook"),
        "list.ipynb": ("0", "the file is damaged, or is not a notebook"),
        "empty.ipynb": ("0", "the file is empty"),
        "huge.ipynb": ("0", "the file has 1,024 MB, and the limit is 25 MB"),
        "cy.ipynb": ("0", "the notebook is not from this assignment"),
    }


def test_numbers_that_differ_from_the_grader_s_are_noted(course):
    notebook = course.notebook("ana")
    notebook.cells[2].source = notebook.cells[2].source.replace('"draws":[', '"draws":[4999,', 1)
    course.submit("ana.ipynb", notebook)
    note = course.grade()["ana.ipynb"]["note"]
    assert note == "posterior-rate (exercise 1): the numbers in the notebook differ from this ID's"


def test_marking_does_not_consult_the_bank(course, monkeypatch):
    course.hand_in("ana")
    for name in THREE:
        monkeypatch.delitem(BANK, name)
    assert course.grade()["ana.ipynb"]["score"] == "3"


@pytest.mark.parametrize(
    "readings", [[{"status": "correct", "message": ""}], [], [[]], ["A"], [[1e400]] * 9, None]
)
def test_a_verdict_made_up_in_the_notebook_is_not_believed(course, readings):
    record = json.dumps({"numbers": "", "readings": readings})
    send = f"from lecturekit.exercises import homework as h\nh.listener(%r, {record!r})"
    course.hand_in("ana", {number: send % THREE[number - 1] for number in (1, 2)})
    assert points(course.grade()["ana.ipynb"]) == [0, 0, 1]


def test_the_pages_name_the_mistakes_and_gather_the_written_answers(mixed):
    mistake = next(m for m in BANK["posterior-rate"].question.mistakes if "mode" in m.name)
    mode = "a, b, x = ex1.given.values()\nex1.check((a + len(x) - 1) / (b + sum(x)))"
    for student in ("ana", "ben"):
        mixed.hand_in(student, {1: mode, 2: f'ex2.check("Because, says {student}.")'})
    mixed.hand_in("cy", solved=False)
    mixed.grade()
    assert (
        "mode"
        in BeautifulSoup(mixed.page("feedback/ana.html"), "html.parser").select(".wrong")[0].text
    )
    report = mixed.page("report.html")
    assert f"<td>2</td><td>posterior-rate: {mistake.name}</td>" in report
    assert 'aria-label="Points lost: posterior-rate 3"' in report
    written = BeautifulSoup(mixed.page("written.html"), "html.parser")
    assert [p.text for p in written.select(".typed")] == [
        "Because, says ana.",
        "Because, says ben.",
    ]
    assert len(written.select("ol li")) == len(BANK["expected-wait"].question.rubric)


def test_a_student_s_text_stays_text(course_of):
    course = course_of("stock-needed", "expected-wait")
    text = r"<b>x</b> ![y](z) $\text{<i>}$ `"
    answers = {
        1: f"def f(*a): raise ValueError({text!r})\nex1.check(f)",
        2: f"ex2.check({text!r} + '\\ud800')",
    }
    course.hand_in("=1+1;@A1 <b>../\x1b", answers, name="-2+3.ipynb")
    (row,) = course.grade().values()
    assert (row["student"], row["file"]) == ("'=1+1;'@A1 <b>../", "'-2+3.ipynb")
    for name in (f"feedback/{row['feedback']}", "written.html"):
        page = BeautifulSoup(course.page(name), "html.parser")
        assert page.select("b, img, i, a") == []
        assert text in page.text


def test_an_interrupted_run_goes_on_where_it_stopped(course, capsys, bubblewrap):
    course.hand_in("ana")
    course.hand_in("ben", {3: "import time; time.sleep(4)"})
    paths = [course.assignment, course.inbox, "--out", course.out]
    command = [sys.executable, "-m", "lecturekit", "grade", *paths, "--jobs", "1"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=restore
    ) as process:
        while process.poll() is None and not list(course.reports.glob(".runs/*.json")):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        said = process.stderr.read()
    assert "The finished notebooks are saved" in said
    assert "Traceback" not in said
    assert [row["score"] for row in course.grade().values()] == ["3", "2"]
    assert "1 had been run before" in capsys.readouterr().out
    (course.inbox / "ben.ipynb").unlink()
    course.grade("--again")
    assert "run before" not in capsys.readouterr().out


def test_a_written_answer_outside_its_quotes_is_still_gathered(mixed):
    notebook = mixed.notebook("ana", solved=False)
    notebook.cells.append(new_markdown_cell("In a text cell."))
    mixed.submit("ana.ipynb", notebook)
    mixed.hand_in("ben", {2: 'answer = r"""It ends in a "quote""""\nex2.check(answer)'})
    assert all("from the notebook's text" in row["note"] for row in mixed.grade().values())
    page = BeautifulSoup(mixed.page("written.html"), "html.parser")
    assert [p.text for p in page.select(".typed")] == ["In a text cell.", 'It ends in a "quote']


def test_a_slip_at_the_top_is_named_first(course):
    notebook = course.notebook("ana", {3: ""})
    notebook.cells[1].source = "import not_installed\n" + notebook.cells[1].source
    course.submit("ana.ipynb", notebook)
    notebook.cells[1].source, notebook.cells[3].source = (
        "",
        "student = ben\n" + notebook.cells[3].source,
    )
    course.submit("ben.ipynb", notebook)
    rows = course.grade()
    assert rows["ana.ipynb"]["score"] == "2"
    assert rows["ana.ipynb"]["note"].startswith("cell 2 raised ModuleNotFoundError")
    assert rows["ben.ipynb"]["note"].startswith("the ID is not between quotes")
    assert rows["ben.ipynb"]["note"].endswith("cell 4 raised NameError: name 'ben' is not defined")


def test_a_corrected_key_keeps_every_student_s_numbers(course, tmp_path):
    source = Path(__file__).with_name("own_exercises.py").read_text()
    mine, course.assignment = tmp_path / "mine.py", tmp_path / "hw"
    command = ["assign", str(mine), "--out", str(course.assignment)]
    mine.write_text(source.replace("60", "6"))
    main(command)
    course.hand_in("ana", {1: 'ex1.check(60 / ex1.given["rate"])'})
    assert course.grade()["ana.ipynb"]["score"] == "2"

    mine.write_text(source.replace("1 / g.rate, ", "g.rate / 4, "))  # rules out other rates
    main([*command, "--correct"])
    row = course.grade()["ana.ipynb"]
    assert (row["score"], row["note"]) == ("3", "")
    mine.write_text(source.replace("range(7, 59)", "range(7, 50)"))
    with pytest.raises(SystemExit, match="must keep"):
        main([*command, "--correct"])


def test_the_bank_s_maths_is_set_on_the_pages():
    for entry in BANK.values():
        problem = pose(entry.question)
        shown = problem.solution if entry.question.kind == "written" else problem.hint
        messages = [each.verdict.message for key in problem.keys[:1] for each in key.outcomes]
        page = BeautifulSoup(
            markdown("\n\n".join([problem.statement, shown, *messages])), "html.parser"
        )
        for formula in page.select(".math"):
            assert formula.math
            assert not re.search(r"[&\\]|ex\]", formula.text), entry.question.id


def test_a_written_answer_that_goes_on_in_a_text_cell_is_shown_whole(mixed):
    notebook = mixed.notebook("ana", {2: 'answer_2 = r"""See below."""\nex2.check(answer_2)'})
    notebook.cells.append(new_markdown_cell("The rest."))
    mixed.submit("ana.ipynb", notebook)
    assert "part of the answer was taken" in mixed.grade()["ana.ipynb"]["note"]
    page = BeautifulSoup(mixed.page("written.html"), "html.parser")
    assert [p.text for p in page.select(".typed")] == ["See below.\n\nThe rest."]


def test_a_mistyped_name_does_not_enter_an_earlier_answer(course_of):
    course = course_of("posterior-rate", "next-wait")
    notebook = course.notebook("ana", solved=False)
    first, second = (course.answer_cell(notebook, number) for number in (1, 2))
    first.source = first.source.replace("...", "0.5")
    second.source = "x" + second.source.replace("...", "0.25")
    course.submit("ana.ipynb", notebook)
    assert "NameError" in course.grade()["ana.ipynb"]["note"]
