"""Time, and peak memory as a multiple of X's, on very tall and very wide data."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import lecturekit as lk

WORKS: dict[str, Callable[..., Any]] = {
    "ols": lk.ols,
    "ridge_path": lk.ridge_path,
    "ridge_cv": lk.ridge_cv,
    "ridge_cv, leave-one-out": partial(lk.ridge_cv, folds="loo"),
    "ridge_cv, standardised": partial(lk.ridge_cv, standardize=True),
    "lasso_path": lk.lasso_path,
    "lasso_cv": lk.lasso_cv,
}


def measure(work: Callable[..., Any], rows: int, size: int) -> str:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, size))
    y = X[:, :10].sum(axis=1) + rng.normal(size=rows)
    tracemalloc.start()
    began = time.perf_counter()
    work(X, y)
    seconds, peak = time.perf_counter() - began, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{seconds:.2f} s, {peak / X.nbytes:.1f}x"


def main() -> None:
    shapes = [(100_000, 20), (1_000_000, 20), (200, 2000), (200, 20_000)]
    lk.ols([1, 2], [1, 2])  # loads SciPy
    print("| work |", " | ".join(f"{n:,} × {p:,}" for n, p in shapes), "|")
    for name, work in WORKS.items():
        cells = ["" if name == "ols" and p > n else measure(work, n, p) for n, p in shapes]
        print(f"| `{name}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
