"""The site's download makes a course that builds, and the build follows its settings."""

import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup

from lecturekit.course import write_course

URL = "https://github.com/some-owner/course"


def build(folder, **environment):
    command = [Path(sys.executable).with_name("jupyter-book"), "build", ".", "--warningiserror"]
    environment = os.environ | environment
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def one_page_course(folder, code):
    write_course(folder)
    for page in [*folder.glob("book/*.ipynb"), *folder.glob("book/*.md")]:
        page.unlink()
    cells = [nbformat.v4.new_markdown_cell("# Title"), nbformat.v4.new_code_cell(code)]
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "book" / "intro.ipynb")
    (folder / "_toc.yml").write_text("format: jb-book\nroot: book/intro\n")


def test_the_downloaded_wheel_makes_the_same_site_in_a_path_with_a_space(tmp_path, site):
    with ZipFile(site / "course.zip") as download:
        download.extractall(tmp_path)
    (wheel,) = tmp_path.glob("course/*.whl")
    notebooks = sorted(tmp_path.glob("course/book/*.ipynb"))
    assert len(notebooks) == 17
    for notebook in notebooks:
        source = nbformat.read(notebook, 4).cells[0].source.rpartition(" ")[2]
        assert (notebook.parent / source).resolve() == wheel

    installed, folder = tmp_path / "installed", tmp_path / "my course"
    with ZipFile(wheel) as archive:
        archive.extractall(installed)
    subprocess.run([sys.executable, "-m", "lecturekit", "init", folder], cwd=installed, check=True)
    result = build(folder, PYTHONPATH=str(installed))
    assert result.returncode == 0, result.stdout + result.stderr
    built = sorted(path.name for path in folder.glob("_build/html/book/*.html"))
    assert built == sorted(path.name for path in site.glob("book/*.html"))
    with ZipFile(folder / "_build/html/course.zip") as again:
        assert again.read(f"course/{wheel.name}") == wheel.read_bytes()


def test_the_address_alone_turns_the_launch_buttons_on_and_off(tmp_path):
    one_page_course(tmp_path, "1")
    config, branch = tmp_path / "_config.yml", tmp_path / "_build" / "notebooks"

    def build_with(url):
        text = re.sub(r"(?m)^  url:.*", f"  url: {url}", config.read_text("utf-8"))
        config.write_text(text, "utf-8")
        return build(tmp_path)

    def buttons():
        page = BeautifulSoup((tmp_path / "_build/html/book/intro.html").read_bytes(), "html.parser")
        return [link["href"] for link in page.select(".dropdown-launch-buttons a")]

    assert build_with(f"{URL}.git").returncode == 0
    assert buttons() == [
        "https://mybinder.org/v2/gh/some-owner/course/notebooks?urlpath=lab/tree/book/intro.ipynb",
        "https://colab.research.google.com/github/some-owner/course/blob/notebooks/book/intro.ipynb",
    ]
    first = nbformat.read(branch / "book" / "intro.ipynb", 4).cells[0].source
    assert first.endswith(f"%pip install --quiet git+{URL}")
    assert (branch / "requirements.txt").read_text() == f"git+{URL}\n"

    assert build_with("").returncode == 0
    assert buttons() == []
    assert not branch.exists()

    refused = build_with("lecturekit")
    assert refused.returncode != 0
    assert "must be blank or https://github.com/OWNER/NAME" in refused.stdout + refused.stderr


@pytest.mark.parametrize(
    ("code", "reason"),
    [("import warnings; warnings.warn('x')", "stderr was found"), ("1 / 0", "ZeroDivisionError")],
)
def test_a_warning_or_an_error_fails_every_build(tmp_path, code, reason):
    one_page_course(tmp_path, code)
    for _ in range(2):  # a second, incremental build must not forget the failure
        result = build(tmp_path)
        assert result.returncode != 0
        assert reason in result.stdout + result.stderr
