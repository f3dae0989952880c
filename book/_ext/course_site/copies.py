"""The book's notebooks as they are handed out: each begins by installing the package."""

from pathlib import Path

import nbformat

from lecturekit.repository import install_code


def runnable_copy(course: Path, source: str) -> dict[str, bytes]:
    """The pages and the licence by their paths, with notebooks that install from `source`."""
    files = {"LICENSE": (course / "LICENSE").read_bytes()}
    for path in sorted(course.glob("book/*.md")):
        files[f"book/{path.name}"] = path.read_bytes()
    for path in sorted(course.glob("book/*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.insert(0, nbformat.v4.new_code_cell(install_code(source), id="install"))
        files[f"book/{path.name}"] = nbformat.writes(notebook).encode()
    return files
