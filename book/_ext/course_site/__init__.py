"""The Sphinx extension that turns plain notebooks into the course's site."""

from pathlib import Path

# On a new machine matplotlib announces that it is indexing fonts. Let that happen here, before a
# notebook runs, since any such message from a cell fails the build.
import matplotlib.font_manager  # noqa: F401
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

import lecturekit

from . import download, launch
from .dialogue import mark_turns
from .exercises import answer_boxes
from .notes import quotes_to_admonitions
from .theme import drop_icon_script, drop_thebe


def depend_on_code(app: Sphinx, docname: str, source: list[str]) -> None:
    """Have Sphinx build a page again after the package, or the site's own code, changes."""
    for folder in (Path(lecturekit.__file__).parent, Path(__file__).parents[2]):
        for path in folder.rglob("*"):
            if path.suffix in (".py", ".csv", ".css", ".js"):
                app.env.note_dependency(str(path))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", launch.add_buttons)
    app.connect("source-read", depend_on_code)
    app.connect("source-read", answer_boxes)
    app.connect("doctree-read", mark_turns)
    app.connect("doctree-read", quotes_to_admonitions)
    app.connect("html-page-context", drop_thebe, priority=900)
    app.connect("html-page-context", download.add_to_menu, priority=900)
    app.connect("build-finished", drop_icon_script)
    app.connect("build-finished", download.write_download)
    app.connect("build-finished", launch.write_branch)
    return {"parallel_read_safe": True}
