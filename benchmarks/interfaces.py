"""What people wait for outside a function: a command, a notebook, the build and a page."""

import gzip
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright
from timing import medians, seconds

import lecturekit as lk
from lecturekit.exercises.bank import BANK
from tools.editions.pdf import chromium

Row = tuple[str, str]


def run(command: str) -> str:
    program, *arguments = command.split()
    path = Path(sys.executable).with_name(program)
    return subprocess.run([path, *arguments], check=True, capture_output=True, text=True).stdout


def spread(values: list[float], unit: str, form: str = ".3g") -> str:
    least, middle, most = min(values), statistics.median(values), max(values)
    return f"{least:{form}} to {most:{form}} {unit}; median {middle:{form}}"


def commands() -> Iterator[Row]:
    numbers = count(1)
    for command in ["--version", "exercises", "init new{}", "assign --chapter 2 --out hw{}"]:
        (taken,) = medians(
            lambda c=command: run(f"lecturekit {c.format(next(numbers))}"),  # type: ignore[misc]
            rounds=3,
        )
        yield f"`lecturekit {command.format('')}`", f"{taken:.2f} s"
    taken = seconds(partial(run, "lecturekit assign --chapter 1-14 --out all"))
    yield "`lecturekit assign --chapter 1-14`", f"{taken:.1f} s"


def exercises() -> Iterator[Row]:
    with redirect_stdout(StringIO()):
        lk.exercise("next-wait")  # which loads SciPy
        times = [seconds(lambda n=name: lk.exercise(n, seed=9).check(1)) for name in BANK]  # type: ignore[misc]
    yield "posing and checking an exercise", spread([1000 * each for each in times], "ms", ".1f")


def build() -> Iterator[Row]:
    log: list[str] = []
    command = "jupyter-book build new0 --warningiserror"
    yield "a clean build", f"{seconds(lambda: log.append(run(command))):.0f} s"
    times = re.findall(r"\d\d-[\w-]+\.ipynb: Executed notebook in ([\d.]+)", log[0])
    yield "running a chapter, in a new kernel", spread(list(map(float, times)), "s", ".1f")
    Path("new0/book/13-taxi-bayes.ipynb").touch()
    yield "a rebuild after an edit to chapter 13", f"{seconds(partial(run, command)):.0f} s"


def pages() -> Iterator[Row]:
    """With an empty cache, and with every script, style and font that the page asks for."""
    site, sizes, times = Path("new0/_build/html").resolve(), [], []

    def serve(sent: list[int], route: Any) -> None:
        path = site / urlsplit(route.request.url).path.lstrip("/")
        sent.append(len(gzip.compress(path.read_bytes(), 6)))
        route.fulfill(path=path)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        for path in sorted(site.glob("book/*.html")):
            sent: list[int] = []
            with browser.new_page() as page:
                page.route("**", partial(serve, sent))
                page.goto(f"http://localhost/book/{path.name}", wait_until="networkidle")
            with browser.new_page() as page:
                page.goto(path.as_uri())
                times.append(page.evaluate("document.fonts.ready.then(() => performance.now())"))
            sizes.append(sum(sent) / 1000)
    yield "a page with all its files, compressed", spread(sizes, "kB", ".0f")
    yield "a page from disk, until its maths is set", spread(times, "ms", ".0f")
    yield "the download of the course", f"{(site / 'course.zip').stat().st_size / 1e6:.1f} MB"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        run("lecturekit init new0")
        print("| work | measured |\n|---|---|")
        for part in (commands, exercises, build, pages):
            for work, measured in part():
                print(f"| {work} | {measured} |", flush=True)
