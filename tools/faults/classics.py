"""Plant each mistake of classics.toml in a copy of the package, and run nbval alone on it."""

import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

MISTAKES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def nbval_fails(chapter: int, file: str = "", right: str = "", wrong: str = "") -> bool:
    with TemporaryDirectory() as folder:
        package = Path(shutil.copytree("lecturekit", Path(folder, "lecturekit")))
        if file:
            source = (package / file).read_text("utf-8")
            if source.count(right) != 1:
                sys.exit(f"{file} must hold `{right}` exactly once.")
            planted = source.replace(right, wrong)
            compile(planted, file, "exec")  # a slip in the list must not pass for a catch
            (package / file).write_text(planted, "utf-8")
        notebook = str(next(Path("book").glob(f"{chapter:02d}-*.ipynb")))
        command = [sys.executable, "-m", "pytest", "-x", "-p", "no:cacheprovider", notebook]
        run = subprocess.run(command, env={**os.environ, "PYTHONPATH": folder}, capture_output=True)
    return run.returncode == pytest.ExitCode.TESTS_FAILED


def main() -> None:
    names = sys.argv[1:] or list(MISTAKES)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if any(pool.map(nbval_fails, {MISTAKES[name]["chapter"] for name in names})):
            sys.exit("nbval fails with nothing planted.")
        caught = list(pool.map(lambda name: nbval_fails(**MISTAKES[name]), names))
    for name, noticed in zip(names, caught, strict=True):
        print(f"{'caught' if noticed else 'MISSED'}  chapter {MISTAKES[name]['chapter']}: {name}")
    print(f"nbval caught {sum(caught)} of {len(names)}.")
    sys.exit(not all(caught))


if __name__ == "__main__":
    main()
