"""Set homework, fill it in and mark it, through the command as an instructor would."""

import csv
import os
import shutil
from pathlib import Path

import nbformat
import pytest

from lecturekit.cli import main

OWN = Path(__file__).with_name("own_exercises.py")
THREE = ["posterior-rate", "stock-needed", "still-on-strike"]  # a number, a function, two numbers


class Course:
    """One assignment, a folder of submissions to it, and a gradebook."""

    def __init__(self, assignment, folder):
        self.assignment, self.inbox = assignment, folder / "inbox"
        self.out, self.reports = folder / "grades.csv", folder / "grades-reports"
        self.inbox.mkdir(exist_ok=True)

    def notebook(self, student, answers=(), solved=True):
        """`answers` replaces the answer cells of some exercises, by number."""
        name = "instructor/solutions.ipynb" if solved else "student/hw.ipynb"
        notebook = nbformat.read(self.assignment / name, 4)
        for cell in notebook.cells:
            cell.source = cell.source.replace('student = ""', f"student = {student!r}")
        for number, source in dict(answers).items():
            self.answer_cell(notebook, number).source = source
        return notebook

    @staticmethod
    def answer_cell(notebook, number):
        return next(cell for cell in notebook.cells if f"ex{number}.check(" in cell.source)

    def submit(self, name, notebook):
        path = self.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(nbformat.v4.writes(notebook), "utf-8")
        return path

    def hand_in(self, student, answers=(), solved=True, name=None):
        return self.submit(name or f"{student}.ipynb", self.notebook(student, answers, solved))

    def grade(self, *options, source=None):
        """The gradebook's rows, by file."""
        unboxed = [] if shutil.which("bwrap") else ["--no-sandbox"]
        paths = [self.assignment, source or self.inbox, "--out", self.out]
        main(["grade", *map(str, [*paths, *options]), *unboxed])
        return {row["file"]: row for row in self.rows()} if self.out.suffix == ".csv" else None

    def rows(self):
        with self.out.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def page(self, name):
        return (self.reports / name).read_text("utf-8")


@pytest.fixture(scope="session", autouse=True)
def no_address():
    """The tests count a handout's cells, and an address in _config.yml would add one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("lecturekit.teaching.handout.address", lambda folder: None)
        yield


@pytest.fixture(scope="session")
def assigned(tmp_path_factory):
    made = {}

    def assign(*arguments):
        if arguments not in made:
            made[arguments] = tmp_path_factory.mktemp("set") / "hw"
            main(["assign", "--seed", "1", *map(str, arguments), "--out", str(made[arguments])])
        return made[arguments]

    return assign


@pytest.fixture
def course_of(assigned, tmp_path):
    return lambda *arguments: Course(assigned(*arguments), tmp_path)


@pytest.fixture
def course(course_of):
    return course_of(*THREE)


@pytest.fixture
def mixed(course_of):
    """A number, and a written answer."""
    return course_of("posterior-rate", "expected-wait")


@pytest.fixture
def own(course_of):
    return course_of(OWN)


@pytest.fixture
def bubblewrap():
    if not shutil.which("bwrap"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("bubblewrap is not installed")


@pytest.fixture
def run_here():
    """Run a notebook's code in this process, and return its variables."""

    def run(notebook):
        names = {}
        for cell in notebook.cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
        return names

    return run
