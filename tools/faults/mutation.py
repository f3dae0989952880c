"""Run the numerical tests on a random sample of mutants, and print those that pass them."""

import argparse
import importlib
import os
import random
import resource
import signal
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from importlib.machinery import SourceFileLoader
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import coverage
import pytest

from .mutants import Mutant, mutants

PACKAGES = ["bayes", "density", "learning", "mcmc"]
CODE = [Path("lecturekit", name) for name in [*PACKAGES, "_inputs.py"]]
CONTRACTS = "tests/test_contracts.py"  # which reads defaults, without running their functions
TESTS = [*(f"tests/{name}" for name in PACKAGES), *map(str, CODE)]
TESTS += ["tests/test_inputs.py", CONTRACTS]
# The calibration tests take as long as all the others, so a mutant gets no credit from them.
OPTIONS = ["-x", "-q", "--tb=no", "-p", "no:cacheprovider", "-k", "not simulation_based"]
OPTIONS += ["--assert=plain"]  # or pytest would load a module with doctests itself, unmutated
# Loaded once, before the forks. lecturekit itself must not be.
LIBRARIES = "scipy.stats scipy.optimize sklearn.linear_model statsmodels.api sympy nbval.plugin"


@dataclass(eq=False)
class Survey:
    """How long each test takes, and which lines it runs. It is also the plugin that finds out."""

    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    lines: dict[str, dict[int, list[str]]] = field(default_factory=dict)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        current = coverage.Coverage.current()
        assert current
        current.switch_context(nodeid)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.seconds[report.nodeid] += report.duration

    def tests_of(self, mutant: Mutant) -> dict[str, float]:
        lines = self.lines.get(str(mutant.path.resolve()), {})
        tests = {test for line in mutant.statement for test in lines.get(line, [])}
        if "" in tests:  # it runs on import, so any user of the file may notice
            tests = {test for users in lines.values() for test in users} - {""}
            tests |= {test for test in self.seconds if test.startswith(CONTRACTS)}
        return {test: self.seconds[test] for test in tests}


@dataclass(eq=False)
class QuickestFirst:
    """The plugin that runs these tests alone, and ends one that takes far too long."""

    seconds: dict[str, float]

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        chosen = (item for item in items if item.nodeid in self.seconds)
        items[:] = sorted(chosen, key=lambda item: self.seconds[item.nodeid])

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        signal.setitimer(signal.ITIMER_PROF, 3 + 10 * self.seconds[nodeid])


def take_survey() -> Survey:
    survey = Survey()
    tracer = coverage.Coverage(data_file=None, include=["lecturekit/*"])
    with tracer.collect():
        if pytest.main([*OPTIONS, *TESTS], plugins=[survey]):
            raise SystemExit("The tests fail without any mutant.")
    data = tracer.get_data()
    survey.lines = {file: data.contexts_by_lineno(file) for file in data.measured_files()}
    return survey


def try_mutant(mutant: Mutant, tests: dict[str, float]) -> int:
    """pytest's exit code with the mutant in place of its module. For a forked process only."""
    original: Callable[..., Any] = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> Any:
        if Path(loader.path) == mutant.path.resolve():
            return compile(mutant.source, loader.path, "exec")
        return original(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
    resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))
    signal.setitimer(signal.ITIMER_PROF, 30)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    files = sorted({test.partition("::")[0] for test in tests})
    return pytest.main([*OPTIONS, *files], plugins=[QuickestFirst(tests)]) if tests else 0


def survivors(chosen: list[Mutant], jobs: int) -> Iterator[Mutant]:
    for name in LIBRARIES.split():
        importlib.import_module(name)
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        survey = pool.submit(take_survey).result()
    waiting, running = chosen[::-1], dict[int, Mutant]()
    while waiting or running:
        if waiting and len(running) < jobs:
            mutant = waiting.pop()
            if not (child := os.fork()):
                os._exit(try_mutant(mutant, survey.tests_of(mutant)))
            running[child] = mutant
        else:
            child, status = os.wait()
            mutant = running.pop(child)
            if status == 0:
                yield mutant


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=CODE, help="files or folders")
    parser.add_argument("--sample", type=int, default=600, help="how many mutants (%(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    files = [f for path in arguments.paths for f in sorted(path.rglob("*.py")) or [path]]
    every = [mutant for file in files for mutant in mutants(file)]
    chosen = random.Random(arguments.seed).sample(every, min(arguments.sample, len(every)))
    caught = len(chosen)
    for mutant in survivors(chosen, arguments.jobs):
        print(mutant, flush=True)
        caught -= 1
    print(f"The tests caught {caught} of {len(chosen)} mutants, drawn from {len(every)}.")


if __name__ == "__main__":
    main()
