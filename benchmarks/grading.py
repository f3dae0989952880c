"""`lecturekit grade` beside `nbgrader autograde`, each marking its own form of one homework."""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
from timing import medians

os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
GRADE = "lecturekit grade hw inbox --out grades.csv --again"


def run(command: str) -> None:
    subprocess.run(command.split(), check=True, capture_output=True)


def hand_in(count: int) -> None:
    solved = Path("hw/instructor/solutions.ipynb").read_text("utf-8")
    Path("inbox").mkdir(exist_ok=True)
    for n in range(count):
        mine = solved.replace(r"student = \"\"", f"student = 's{n}'")
        Path(f"inbox/{n}.ipynb").write_text(mine, "utf-8")


def scores() -> list[float]:
    with Path("grades.csv").open(encoding="utf-8-sig") as file:
        return [float(row["score"]) for row in csv.DictReader(file)]


def beside_nbgrader() -> None:
    hand_in(30)
    shutil.copytree("hw/instructor/nbgrader", ".", dirs_exist_ok=True)
    run("nbgrader generate_assignment hw")
    for n in range(30):
        shutil.copytree("source/hw", f"submitted/s{n}/hw")
    commands = [GRADE, f"{GRADE} --jobs 1", "nbgrader autograde hw --force"]
    ours, alone, theirs = medians(*(partial(run, each) for each in commands), rounds=1)
    marks = scores()
    run("nbgrader export")
    assert marks == scores() == [8] * 30
    print("| 30 submissions | lecturekit | nbgrader | ratio |\n|---|---|---|---|")
    for work, seconds in [("as they come", ours), ("one at a time", alone)]:
        print(f"| {work} | {seconds:.1f} s | {theirs:.1f} s | {theirs / seconds:.1f}x |")


def scale() -> None:
    print("\n| submissions | time | grader's memory | with its kernels |\n|---|---|---|---|")
    for count in (30, 300):
        hand_in(count)
        start, own, total = time.perf_counter(), 0, 0
        grader = psutil.Popen(GRADE.split(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while grader.poll() is None:
            with suppress(psutil.Error):
                sizes = [p.memory_info().rss >> 20 for p in [grader, *grader.children(True)]]
                own, total = max(own, sizes[0]), max(total, sum(sizes))
            time.sleep(0.1)
        assert scores() == [8] * count
        print(f"| {count} | {time.perf_counter() - start:.0f} s | {own} MB | {total} MB |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        run("lecturekit assign --chapter 2 --seed 1 --out hw --nbgrader")
        beside_nbgrader()
        scale()
