import gzip
import json
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest

from lecturekit.cli import main
from lecturekit.exercises import homework
from lecturekit.exercises.bank import BANK, CHAPTERS
from lecturekit.exercises.sheet import Sheet
from lecturekit.teaching.assignment import load

OWN = Path(__file__).with_name("own_exercises.py")


def givens(names):
    return repr([names[f"ex{n}"].given for n in (1, 2, 3)])


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_solutions_of_every_chapter_are_right_under_any_id(
    course_of, run_here, chapter, monkeypatch
):
    verdicts, check = [], homework.Task.check
    monkeypatch.setattr(homework.Task, "check", lambda *given: verdicts.append(check(*given)))
    course = course_of("--chapter", chapter)
    for student in ("ana", "0042"):
        run_here(course.notebook(student))
    expected = [
        "unmarked" if q.kind == "written" else "correct" for q in CHAPTERS[chapter].EXERCISES
    ]
    assert [verdict.status for verdict in verdicts] == expected * 2


def test_the_folder_and_the_one_line_for_the_id(course):
    assert [path.name for path in (course.assignment / "student").iterdir()] == ["hw.ipynb"]
    for name in ("student/hw.ipynb", "instructor/solutions.ipynb"):
        notebook = nbformat.read(course.assignment / name, 4)
        nbformat.validate(notebook)
        assert "\n".join(cell.source for cell in notebook.cells).count('student = ""') == 1


@pytest.mark.parametrize("typed", [" ANA7 ", "Ana 7", "ana\u00a07\u200b", "\tａｎａ７\n"])
def test_case_and_spaces_in_an_id_do_not_matter(course, run_here, typed):
    assert givens(run_here(course.notebook(typed))) == givens(run_here(course.notebook("ana7")))


def test_the_id_and_the_seed_both_select_the_numbers(course):
    sheet = load(course.assignment).sheet
    picks = [
        replace(sheet, seed=seed).variant(sheet.items[0], f"s{n}").picks[0]
        for seed in (1, 2)
        for n in range(100)
    ]
    assert len(set(picks[:100])) > 60
    assert sum(a == b for a, b in zip(picks[:100], picks[100:], strict=True)) < 5


def test_each_assignment_gets_a_fresh_seed(tmp_path):
    for name in "ab":
        main(["assign", "expected-wait", "--out", str(tmp_path / name)])
    assert load(tmp_path / "a").sheet.seed != load(tmp_path / "b").sheet.seed


def test_without_an_id_no_statement_is_shown(course, run_here, capsys):
    names = run_here(course.notebook("", solved=False))
    assert set(capsys.readouterr().out.splitlines()[-4:]) == {homework.NO_ID}
    assert names["ex1"].check(1).message == homework.NO_ID


def test_a_check_diagnoses_from_the_bank_until_the_bank_changes(course, run_here, monkeypatch):
    task = run_here(course.notebook("ana"))["ex1"]
    given = task.given
    assert task.check(given["shape"] / given["rate"] * 1e6).status == "wrong"
    entry = BANK["posterior-rate"]
    changed = replace(entry, question=replace(entry.question, answer=lambda g: 1234.5))
    monkeypatch.setitem(BANK, "posterior-rate", changed)
    assert task.check(1234.5) == homework.RECORDED


def test_no_diagnosis_and_checkpoints_give_nothing_away(course_of, run_here):
    names = run_here(course_of("posterior-rate", "--no-diagnosis").notebook("ana"))
    assert names["ex1"].check(names["answer"]) == names["ex1"].check(-1) == homework.RECORDED
    task = run_here(course_of("no-memory").notebook("ana"))["ex1"]
    assert {task.check(letter) for letter in "ABCD"} == {homework.RECORDED}


def test_nothing_private_reaches_the_student(own, run_here, capsys):
    key = gzip.decompress((own.assignment / "instructor" / "key.json.gz").read_bytes())
    assert b"SECRET" in key
    assert b"SECRET" not in (own.assignment / "student" / "hw.ipynb").read_bytes()
    names = run_here(own.notebook("ana", solved=False))
    names["ex1"].hint()
    assert "SECRET" not in capsys.readouterr().out
    assert Sheet.loads(names["SHEET"]).items[2].options == ["Neither", "The normal", "The t"]


def test_a_check_of_an_own_exercise_tests_only_type_and_shape(own, run_here):
    names = run_here(own.notebook("ana"))
    number, function = names["ex1"], names["ex2"]
    assert number.check(60 / number.given["rate"]) == number.check(-1) == homework.RECORDED
    assert function.check(names["spread"]) == function.check(lambda v: 0) == homework.RECORDED
    assert number.check([1, 2]).status == function.check(lambda: 0).status == "unreadable"


def test_an_assignment_is_never_overwritten(course):
    key = course.assignment / "instructor" / "key.json.gz"
    before = key.read_bytes()
    with pytest.raises(SystemExit, match="choose another --out"):
        main(["assign", "--chapter", "1", "--out", str(course.assignment)])
    assert key.read_bytes() == before


def test_chapters_and_ids_combine_without_repeats(tmp_path):
    main(["assign", "no-memory", "job-search", "--chapter", "1-2", "--out", str(tmp_path)])
    expected = [q.id for n in (1, 2) for q in CHAPTERS[n].EXERCISES] + ["no-memory"]
    assert list(load(tmp_path).schemes) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "name some exercises"), (["job-serch"], "mean job-search"), (["no.py"], "no file")],
)
def test_a_bad_selection(tmp_path, arguments, message):
    with pytest.raises(SystemExit, match=message):
        main(["assign", *arguments, "--out", str(tmp_path / "hw")])
    assert not (tmp_path / "hw").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("SECRET_FACTOR = 60", "SECRET_FACTOR = sixty", "line 15: NameError"),
        ("EXERCISES = [", "QUESTIONS = [", "must set EXERCISES"),
        ('id="spread"', 'id="bus-wait"', "two different exercises"),
        ('id="spread"', 'id="score"', "an id starts with"),
        ("60 / <<rate>>", "6 / <<rate>>", "disagree"),
        ("60 / <<rate>>", "<<answer>>", "only the givens"),
        ("answer = 60 /", "result = 60 /", "must set `answer`"),
        ('"""<<rate>>"""', "<<SECRET_step>>", "not a given"),
        ("g.SECRET_step,", "g.typo,", "bus-wait: working it out raised AttributeError"),
        ("SECRET_FACTOR = 60", "SECRET_FACTOR = 1", "differs from every mistake"),
        ("60 / <<rate>>", "60 / min(<<rate>>, 50)", "disagree"),
        ("OneOf(range(7, 59))", "[3, 4]", "must be a OneOf"),
        ("OneOf(range(7, 59))", "OneOf(['Rome'])", "list of numbers"),
        ("g.SECRET_step,", "g['rate'],", "written g.rate"),
        ('"""<<rate>>"""', "{rate}", "write <<rate>>"),
        ("\\\\lambda", "\\theta", "raw string"),
        ('["SECRET first point", "SECRET second point"]', '"one point"', "rubric must be a list"),
        ('Option("The t", "SECRET reason")', '"The t"', "write right=Option"),
        ('"Neither"', '"The t"', "same text"),
    ],
)
def test_a_fault_in_an_own_file_is_named_and_nothing_is_written(tmp_path, old, new, message):
    (tmp_path / "mine.py").write_text(OWN.read_text().replace(old, new))
    with pytest.raises(SystemExit, match=message):
        main(["assign", str(tmp_path / "mine.py"), "--out", str(tmp_path / "hw")])
    assert not (tmp_path / "hw").exists()


def test_a_newer_or_damaged_format_is_named(course, tmp_path):
    with pytest.raises(ValueError, match="newer lecturekit"):
        Sheet.loads('{"format": 2}')
    with pytest.raises(ValueError, match="has been changed"):
        Sheet.loads('{"format": 1, "na')
    (tmp_path / "instructor").mkdir()
    for content, message in [
        (gzip.compress(json.dumps({"format": 2}).encode()), "newer"),
        (b"x", "damaged"),
    ]:
        (tmp_path / "instructor" / "key.json.gz").write_bytes(content)
        with pytest.raises(SystemExit, match=message):
            main(["grade", str(tmp_path), str(course.inbox)])


def test_with_an_address_the_notebook_installs_from_it_and_is_still_marked(course_of, monkeypatch):
    url = "https://github.com/some-owner/course"
    monkeypatch.setattr("lecturekit.teaching.handout.address", lambda folder: url)
    course = course_of("posterior-rate", "--seed", "5")
    first = course.notebook("ann", solved=False).cells[1].source
    assert first.endswith(f"%pip install --quiet git+{url}")
    course.hand_in("ann")
    row = course.grade()["ann.ipynb"]
    assert (row["score"], row["note"]) == ("1", "")
