"""`lecturekit grade`: from a platform's export to the gradebook, the feedback and the report."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..exercises.sheet import normal_id
from . import TeachingError, roster, sandbox, submissions
from .assignment import load
from .batch import Batch
from .feedback import page_names, write_feedback, write_written
from .gradebook import open_gradebook
from .marking import Result
from .report import summary, write_report
from .totals import write_totals

MOST_TOLD = 20  # lines of each list on the terminal; the report has them all


def grade(
    folder: Path,
    source: Path,
    out: Path | None,
    limits: sandbox.Limits,
    *,
    jobs: int,
    roster_path: Path | None = None,
    id_column: str | None = None,
    again: bool = False,
) -> list[str]:
    """Returns what to tell the instructor. All that can be refused is, before anything runs."""
    assignment = load(folder)
    out = out or Path(f"{folder.resolve().name}-grades.xlsx")
    reports = out.parent / f"{out.stem}-reports"
    open_gradebook(out, reports, assignment)
    own = [folder / "student", folder / "instructor", out, reports]
    files, others = submissions.find(source, own + ([roster_path] if roster_path else []))
    class_list = roster.read(roster_path, id_column) if roster_path else None
    if class_list:
        class_list.students([])
    if limits.sandbox:
        sandbox.require([folder, source, out, roster_path or out])

    batch = Batch(assignment, limits, reports / ".runs")
    batch.store.mkdir(parents=True, exist_ok=True)
    if again:
        batch.forget()
    try:
        results = batch.mark_all(files, jobs)
    except KeyboardInterrupt:
        raise TeachingError(
            "interrupted. The finished notebooks are saved, so run the same command to go on."
        ) from None
    # Opened afresh, in case the instructor typed in it while the notebooks ran.
    gradebook = open_gradebook(out, reports, assignment)
    gradebook.take_corrected_ids(results)
    missing, strangers = _identify(results, class_list)
    lists = {"Missing": [f"{each.id} {each.name}".strip() for each in missing]}
    lists["IDs that match nobody"] = strangers
    lists["Not notebooks, and not marked"] = sorted(others, key=lambda name: name.endswith(".txt"))
    results.sort(key=lambda result: (not result.whose, normal_id(result.whose), result.file))

    names = page_names(results)
    rows, by_hand, told = gradebook.write(results, names)
    write_totals(reports / "totals.csv", assignment, results, rows, by_hand, missing)
    for name, result, row in zip(names, results, rows, strict=True):
        write_feedback(reports / "feedback" / name, assignment, result, row)
    if assignment.written:
        write_written(reports / "written.html", assignment, results)
    noted = [f"{result.file}: {'; '.join(result.notes)}" for result in results if result.notes]
    lines = [summary(assignment, results, rows)]
    write_report(reports / "report.html", assignment, results, lines[0], {**lists, "Notes": noted})

    if batch.reused:
        lines.append(f"{batch.reused} had been run before; --again runs them once more.")
    for title, entries in lists.items():
        if entries:
            lines += [f"{title} ({len(entries)}):", *(f"  {e}" for e in entries[:MOST_TOLD])]
            lines += ["  and more, in the report"] * (len(entries) > MOST_TOLD)
    if strangers:
        lines.append("Type the right ID in the gradebook's `student` column, and mark again.")
    return [
        *lines,
        *told,
        f"The gradebook is {out}. Rows with a note: {len(noted)}.",
        f"The report, the totals, the feedback and any written answers are in {reports}.",
    ]


def _identify(
    results: Sequence[Result], class_list: roster.Roster | None
) -> tuple[list[roster.Student], list[str]]:
    """Name each result, and note IDs that two files share. Returns the missing and strangers."""
    typed = [result.whose for result in results]
    missing, strangers = [], []
    if class_list:
        students = class_list.students(typed)
        matches = roster.match(students, typed)
        for result, student in zip(results, matches, strict=True):
            if student:
                result.name = student.name
                # Show the leading zeros, whether it was the roster or the student that lost them.
                plain = normal_id(result.whose)
                lost_zeros = plain.startswith("0") and plain.lstrip("0") == student.id
                field = "owner" if result.owner else "student"
                setattr(result, field, plain if lost_zeros else student.id)
            elif result.whose:
                result.notes.append("the ID is not on the roster")
                strangers.append(f"{result.whose} in {result.file}")
        missing = [each for each in students if each not in matches]
    else:
        matches = [None] * len(results)
    owners = [student or normal_id(each) for student, each in zip(matches, typed, strict=True)]
    files = Counter(owners)
    for result, owner in zip(results, owners, strict=True):
        if owner and files[owner] > 1:
            result.notes.append(f"duplicate ID: {files[owner]} files have it")
    return missing, strangers
