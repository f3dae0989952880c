"""A second run, after the instructor has had the gradebook open."""

import csv

import openpyxl
import pytest

WRITTEN = "expected-wait (of 3)"


def save_as_excel_does(course, rows):
    """Semicolons, Windows-1252, no leading zeros, and the rows sorted another way."""
    with course.out.open("w", encoding="cp1252", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows({**row, "student": row["student"].lstrip("0")} for row in reversed(rows))


def test_a_regrade_keeps_marks_comments_and_changed_points(mixed, capsys):
    mixed.hand_in("007", name="zoë.ipynb")
    mixed.hand_in("ben", {1: "ex1.check(-1)"})
    zoe, ben = mixed.grade().values()
    zoe |= {WRITTEN: "2,5", "comment": "très bien"}
    ben |= {WRITTEN: "1", "posterior-rate": "0,5", "comment": ""}
    save_as_excel_does(mixed, [zoe, ben])
    edited = mixed.out.read_bytes()
    (mixed.inbox / "zoë.ipynb").rename(mixed.inbox / "renamed.ipynb")
    mixed.hand_in("cy")

    for _ in range(2):
        mixed.grade()
        assert [(r["student"], r["score"], r[WRITTEN], r["comment"]) for r in mixed.rows()] == [
            ("ben", "0.5", "1", ""),
            ("007", "1", "2,5", "très bien"),
            ("cy", "1", "", ""),
        ]
    assert [path.read_bytes() for path in mixed.reports.glob("earlier/*")] == [edited]
    said = capsys.readouterr().out
    assert "earlier/1-grades.csv." in said
    assert "ben.ipynb: posterior-rate stays at your 0,5, not 0" in said
    assert "(2.5 of 3)" in mixed.page("feedback/007.html")


def test_a_new_version_is_marked_anew_and_the_old_written_mark_is_flagged(mixed):
    mixed.hand_in("ana", {1: "ex1.check(-1)"})
    save_as_excel_does(mixed, [mixed.grade()["ana.ipynb"] | {WRITTEN: "3"}])
    mixed.hand_in("ana")
    for _ in range(2):
        row = mixed.grade()["ana.ipynb"]
        assert (row["score"], row[WRITTEN]) == ("1", "3")
        assert "has changed since your marks" in row["note"]


def test_marks_stay_with_their_student_when_a_file_name_is_reused(mixed):
    mixed.hand_in("ana", name="hw.ipynb")
    save_as_excel_does(mixed, [mixed.grade()["hw.ipynb"] | {WRITTEN: "3"}])
    mixed.hand_in("ben", name="hw.ipynb")
    for _ in range(2):
        assert {name: (r["student"], r[WRITTEN]) for name, r in mixed.grade().items()} == {
            "hw.ipynb (no longer submitted)": ("ana", "3"),
            "hw.ipynb": ("ben", ""),
        }


def test_rows_that_go_from_an_unedited_gradebook_are_backed_up(mixed):
    mixed.hand_in("ana")
    mixed.grade()
    first = mixed.out.read_bytes()
    mixed.grade()
    assert mixed.out.read_bytes() == first
    assert not (mixed.reports / "earlier").exists()
    assert list(mixed.grade(source=mixed.hand_in("ben"))) == ["ben.ipynb"]
    assert (mixed.reports / "earlier" / "1-grades.csv").read_bytes() == first


def test_a_workbook_keeps_text_as_text_and_the_instructor_s_formulas(mixed):
    mixed.out = mixed.out.with_suffix(".xlsx")
    for name, student in [("a", "007"), ("b", "=1+1")]:
        mixed.hand_in(student, name=f"{name}.ipynb")
    mixed.grade()
    book = openpyxl.load_workbook(mixed.out)
    sheet = book.active
    assert [(c.value, c.data_type) for c in sheet["A"][1:]] == [("007", "s"), ("=1+1", "s")]
    assert (sheet["B2"].value, sheet["E1"].value) == (1, WRITTEN)
    sheet["E2"], sheet["I1"], sheet["I2"] = 2.5, "total", "=B2+E2"
    book.create_sheet("mine")["A1"] = "kept"
    book.save(mixed.out)

    mixed.hand_in("0001")
    mixed.grade()
    book = openpyxl.load_workbook(mixed.out)
    sheet = book.worksheets[0]
    assert [cell.value for cell in sheet["A"]] == ["student", "007", "=1+1", "0001"]
    assert (sheet["E2"].value, sheet["I2"].value, book["mine"]["A1"].value) == (
        2.5,
        "=B2+E2",
        "kept",
    )


def test_another_file_or_another_assignment_s_gradebook_is_left_alone(mixed, course_of):
    mixed.hand_in("ana")
    mixed.out.write_text("my,own\ntable,here\n")
    with pytest.raises(SystemExit, match="left as it is"):
        mixed.grade()
    assert mixed.out.read_text() == "my,own\ntable,here\n"
    mixed.out.unlink()
    mixed.grade()
    with pytest.raises(SystemExit, match="another assignment"):
        course_of("posterior-rate", "expected-wait", "--seed", 2).grade()


def test_a_renamed_gradebook_keeps_written_marks_and_gets_new_points(mixed, capsys):
    mixed.hand_in("ana", {1: "ex1.check(-1)"})
    save_as_excel_does(mixed, [mixed.grade()["ana.ipynb"] | {WRITTEN: "3"}])
    mixed.out = mixed.out.rename(mixed.out.with_name("final.csv"))
    mixed.hand_in("ana")
    row = mixed.grade()["ana.ipynb"]
    assert (row["score"], row["posterior-rate"], row[WRITTEN]) == ("1", "1", "3")
    assert "posterior-rate was 0, and is set anew" in capsys.readouterr().out


def test_a_zero_for_a_missing_student_gives_way_to_their_late_file(mixed):
    mixed.hand_in("ana")
    ana = mixed.grade()["ana.ipynb"]
    save_as_excel_does(mixed, [ana, dict.fromkeys(ana, "") | {"student": "ben", "score": "0"}])
    mixed.hand_in("ben")
    assert [row["score"] for row in mixed.grade().values()] == ["1", "1"]


def test_a_corrected_id_a_message_and_an_impossible_mark(mixed, capsys):
    mixed.hand_in("ana@uni")
    edits = {"student": "ana", WRITTEN: "30", "to student": "See <me>.", "posterior-rate": "0"}
    save_as_excel_does(mixed, [mixed.grade()["ana@uni.ipynb"] | edits | {"private": "hmm"}])
    capsys.readouterr()
    assert mixed.grade()["ana@uni.ipynb"]["student"] == "ana"
    said, page = capsys.readouterr().out, mixed.page("feedback/ana.html")
    assert "is 30, not a number from 0 to 3" in said
    assert "The mean is 0.0 of 1" in said
    assert "See &lt;me&gt;." in page
    assert "0 of 1, set by your instructor" in page
    assert "hmm" not in page
    assert "30 of" not in page


def test_pages_that_no_row_names_are_removed(mixed):
    mixed.hand_in("ana")
    mixed.grade()
    mixed.hand_in("ANA", name="again.ipynb")
    named = {row["feedback"] for row in mixed.grade().values()}
    assert {path.name for path in mixed.reports.glob("feedback/*")} == named
    assert len(named - {"ana.html"}) == 2
    mixed.out = mixed.out.with_suffix(".xlsx")
    with pytest.raises(SystemExit, match="holds the feedback for"):
        mixed.grade()


def totals(course):
    with (course.reports / "totals.csv").open(encoding="utf-8-sig", newline="") as file:
        return [(row["student"], row["total"], row["note"]) for row in csv.DictReader(file)]


def test_marks_follow_files_with_a_shared_id_or_none_to_another_folder(mixed):
    mixed.hand_in("ana", name="first.ipynb")
    mixed.hand_in("ana", {1: "ex1.check(-1)"}, name="second.ipynb")
    mixed.hand_in("", name="nobody.ipynb")
    rows = mixed.grade().values()
    save_as_excel_does(mixed, [row | {WRITTEN: str(n)} for n, row in enumerate(rows, 1)])
    (mixed.inbox / "export").mkdir()
    for path in list(mixed.inbox.glob("*.ipynb")):
        path.rename(mixed.inbox / "export" / path.name)
    assert {name: row[WRITTEN] for name, row in mixed.grade().items()} == {
        "export/first.ipynb": "1",
        "export/second.ipynb": "2",
        "export/nobody.ipynb": "3",
    }
    assert len(list(mixed.reports.glob("feedback/*"))) == 3
    assert totals(mixed) == [
        ("ana", "", "2 files have this ID"),
        ("", "", "no ID in export/nobody.ipynb"),
    ]

    (mixed.inbox / "export/first.ipynb").unlink()
    mixed.grade()
    assert totals(mixed)[0] == ("ana", "2", "")
    assert sorted(p.name for p in mixed.reports.glob("feedback/*")) == ["ana.html", "no-id.html"]


def test_an_id_corrected_in_the_gradebook_keeps_the_numbers_that_were_worked(
    mixed, run_here, capsys
):
    roster = mixed.out.with_name("class.csv")
    roster.write_text("id,Surname,Forename\n0506,Park,Jo\n0777,Roth,Lea\nTotal students: 2,,\n")
    worked = run_here(mixed.notebook("0560", {2: ""}))["answer"]
    mixed.hand_in("0560", {1: f"ex1.check({float(worked)})"}, name="jo.ipynb")
    row = mixed.grade("--roster", roster)["jo.ipynb"]
    assert "`student` column" in capsys.readouterr().out
    assert totals(mixed)[0] == ("0560", "", "a mark is missing or impossible")
    save_as_excel_does(mixed, [row | {"student": "0506", WRITTEN: "2,5"}])
    for _ in range(2):
        row = mixed.grade("--roster", roster)["jo.ipynb"]
        assert (row["name"], row["score"], row["note"]) == ("Park Jo", "1", "")
        assert totals(mixed) == [("0506", "3.5", ""), ("0777", "", "nothing handed in")]
        assert [path.name for path in mixed.reports.glob("feedback/*")] == ["0506.html"]
    assert "<strong>3.5 of 4</strong> in all" in mixed.page("feedback/0506.html")


def test_a_written_mark_entered_before_the_file_came_is_flagged(mixed, capsys):
    mixed.hand_in("ana")
    ana = mixed.grade()["ana.ipynb"]
    ben = dict.fromkeys(ana, "") | {"student": "ben", WRITTEN: "0", "note": "extension agreed"}
    save_as_excel_does(mixed, [ana, ben])
    mixed.hand_in("ben")
    changed = "the file has changed since your marks were entered"
    for _ in range(2):
        assert mixed.grade()["ben.ipynb"]["note"] == f"extension agreed; {changed}"
        assert f"ben.ipynb: {changed}" in capsys.readouterr().out
        assert totals(mixed)[1] == ("ben", "", changed)


def test_a_row_added_by_hand_counts_in_the_totals(mixed):
    mixed.hand_in("ana")
    ana = mixed.grade()["ana.ipynb"]
    blank = dict.fromkeys(ana, "")
    paper, begun = {"student": "ben", "score": "1", WRITTEN: "2"}, {"student": "cy", "score": "0"}
    save_as_excel_does(mixed, [blank | begun, blank | paper, ana])
    mixed.grade()
    assert totals(mixed)[1:] == [("ben", "3", ""), ("cy", "", "a mark is missing or impossible")]


def test_a_correction_stays_with_its_student_and_not_with_the_id_that_was_typed(mixed):
    def marks():
        return {file: (row["student"], row[WRITTEN]) for file, row in mixed.grade().items()}

    first = mixed.hand_in("003", name="ben/hw.ipynb")
    (row,) = mixed.grade().values()
    with mixed.out.open("w", newline="") as file:
        csv.writer(file).writerows([row, (row | {"student": "002", WRITTEN: "1"}).values()])
    assert marks() == {"ben/hw.ipynb": ("002", "1")}
    save_as_excel_does(mixed, mixed.rows())
    assert marks() == {"ben/hw.ipynb": ("002", "1")}

    mixed.hand_in("003", {1: "ex1.check(-1)"}, name="cy/hw.ipynb")
    first.unlink()
    assert marks()["cy/hw.ipynb"] == ("003", "")
    mixed.hand_in("002", name="ben/again.ipynb")
    assert marks() == {"ben/again.ipynb": ("002", "1"), "cy/hw.ipynb": ("003", "")}


def test_swapped_ids_and_copies_keep_their_marks_when_they_move_or_are_mended(mixed):
    for folder, typed in [("ana", "ben"), ("ben", "ana"), ("cy", "ana")]:
        mixed.hand_in(typed, name=f"{folder}/hw.ipynb")
    rows = mixed.grade()
    marks = {"ana": "1", "ben": "2", "cy": "3"}
    edits = [rows[f"{who}/hw.ipynb"] | {"student": who, WRITTEN: marks[who]} for who in marks]
    save_as_excel_does(mixed, edits)
    (mixed.inbox / "export").mkdir()
    for who in marks:
        (mixed.inbox / who).rename(mixed.inbox / "export" / who)
    expected = {f"export/{who}/hw.ipynb": (who, mark) for who, mark in marks.items()}
    for mended in ([], ["ana", "ben"]):
        for who in mended:
            mixed.hand_in(who, {1: "ex1.check(-1)"}, name=f"export/{who}/hw.ipynb")
        found = {file: (row["student"], row[WRITTEN]) for file, row in mixed.grade().items()}
        assert found == expected


def test_a_formula_with_no_stored_value_says_what_to_do(mixed, capsys):
    mixed.out = mixed.out.with_suffix(".xlsx")
    mixed.hand_in("ana")
    mixed.grade()
    book = openpyxl.load_workbook(mixed.out)
    book.active["E2"] = "=1+1.5"
    book.save(mixed.out)
    mixed.grade()
    assert "is a formula. Open the workbook, save it" in capsys.readouterr().out
    assert totals(mixed) == [("ana", "", "a mark is missing or impossible")]
