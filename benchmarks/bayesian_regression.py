"""Tune a penalty by the evidence, fit, predict with sds, beside scikit-learn's BayesianRidge."""

from functools import partial
from typing import Any

import numpy as np
from posteriors import Floats
from regression import SIZES, design
from sklearn.linear_model import BayesianRidge
from timing import medians

import lecturekit as lk


def ours(X: Floats, y: Floats, new: Floats) -> Any:
    predictive = lk.ridge_evidence(X, y).posterior.predictive(new)
    return predictive.mean(), predictive.std()


def theirs(X: Floats, y: Floats, new: Floats) -> Any:
    return BayesianRidge().fit(X, y).predict(new, return_std=True)


def main() -> None:
    print("| correlation |", " | ".join(f"{n:,} × {p:,}" for n, p in SIZES), "|")
    for correlation in (0, 0.9):
        cells = []
        for rows, size in SIZES:
            X, y = design(rows + 100, size, correlation)
            calls = [partial(each, X[:rows], y[:rows], X[rows:]) for each in (ours, theirs)]
            if rows > size:  # on wide data the peer, which counts the mean as a row, interpolates
                np.testing.assert_allclose(calls[0]()[0], calls[1]()[0], atol=0.01 * y.std())
            mine, other = medians(*calls, rounds=101 if rows * size < 1e5 else 7)
            cells.append(f"{other / mine:.1f}x ({1000 * mine:.3g} ms)")
        print(f"| {correlation} |", " | ".join(cells), "|")

    X, y = design(1_000_000, 10, 0)
    seen = [100, 10_000, 1_000_000]
    updates = [partial(lk.bayes_regression(X[:n], y[:n]).update, X[0], y[0]) for n in seen]
    for rows, seconds in zip(seen, medians(*updates, rounds=1001), strict=True):
        print(f"one update after {rows:,} rows: {1e6 * seconds:.0f} µs")


if __name__ == "__main__":
    main()
