"""Bias and variance of 12 polynomial degrees over 1,000 samples, beside a scikit-learn loop."""

from functools import partial

import numpy as np
from posteriors import Floats
from sklearn.linear_model import LinearRegression
from timing import medians

import lecturekit as lk

DEGREES, SAMPLES, TEST_SIZE = range(1, 13), 1000, 2000


def truth(x: Floats) -> Floats:
    return np.sin(3 * x)


def generate(size: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    x = rng.uniform(-1, 1, size)
    return x, truth(x) + rng.normal(0, 0.5, size)


def ours(size: int) -> Floats:
    learners = {degree: lk.Polynomial(degree) for degree in DEGREES}
    terms = lk.bias_variance(learners, generate, truth, size, SAMPLES, TEST_SIZE)
    return np.array([terms.bias_squared, terms.variance])


def theirs(size: int) -> Floats:
    """The features are made once, which is quicker than a pipeline."""
    rng, basis = np.random.default_rng(0), partial(np.polynomial.legendre.legvander, deg=12)
    test = generate(TEST_SIZE, rng)[0]
    samples = [(basis(x)[:, 1:], y) for x, y in (generate(size, rng) for _ in range(SAMPLES))]
    new, rows = basis(test)[:, 1:], []
    for d in DEGREES:
        fits = np.array(
            [LinearRegression().fit(X[:, :d], y).predict(new[:, :d]) for X, y in samples]
        )
        rows.append([np.mean((fits.mean(axis=0) - truth(test)) ** 2), fits.var(axis=0).mean()])
    return np.transpose(rows)


def main() -> None:
    for size in (50, 500):
        np.testing.assert_allclose(ours(size), theirs(size), rtol=1e-5)
        mine, peer = medians(partial(ours, size), partial(theirs, size), rounds=3)
        print(f"| {size} rows | {1000 * mine:.0f} ms | {peer:.1f} s | {peer / mine:.0f}x |")


if __name__ == "__main__":
    main()
