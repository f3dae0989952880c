"""One download with the notebooks and the package's wheel."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from hatchling.builders.wheel import WheelBuilder
from sphinx.application import Sphinx

from lecturekit.course import PACKAGE, ROOT, write_course

from .copies import runnable_copy

NAME = "course.zip"
README = """\
Open a notebook from the folder `book` in Jupyter, with Python 3.11 or newer, and run all its cells.
The first cell installs the wheel that lies beside this file. Start with intro.ipynb.

If you have no Jupyter, book/setup.md says how to get it.
"""


def add_to_menu(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    for menu in context.get("header_buttons", []):
        if menu.get("label") == "download-buttons":
            link = {"type": "link", "url": context["pathto"](NAME, 1), "text": "All notebooks"}
            look = {"icon": "fas fa-file-zipper", "tooltip": "All notebooks and the package"}
            menu["buttons"].append({**link, **look, "label": "download-course-button"})


def write_download(app: Sphinx, failure: Exception | None) -> None:
    if failure:
        return
    with TemporaryDirectory() as scratch:
        wheel = _build_wheel(Path(scratch))
        files = runnable_copy(Path(app.srcdir), f"../{wheel.name}")
        files |= {wheel.name: wheel.read_bytes(), "README.txt": README.encode()}
    with ZipFile(Path(app.outdir, NAME), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"course/{name}", content)


def _build_wheel(project: Path) -> Path:
    """The package that ran the chapters, whether it came from a checkout or from a wheel."""
    write_course(project)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, project)
    unwanted = shutil.ignore_patterns("_course", "__pycache__", ".*")
    shutil.copytree(PACKAGE, project / "lecturekit", ignore=unwanted)
    return Path(next(iter(WheelBuilder(str(project)).build(versions=["standard"]))))
