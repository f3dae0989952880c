"""Least squares, ridge and the lasso beside statsmodels, scikit-learn and adelie.

Each cell is the fastest peer's time over ours. An iterative peer gets the loosest tolerance at
which its path meets the optimality conditions to 1e-6 of the penalty. Ours must meet them to 1e-8.
"""

import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from posteriors import Floats
from sklearn import linear_model as sk
from sklearn.model_selection import PredefinedSplit
from timing import medians

import lecturekit as lk

SIZES = [(97, 8), (442, 10), (442, 64), (10_000, 100), (100, 1000), (1000, 500)]
Rivals = tuple[Callable[[], Any], dict[str, Callable[[], Any]]]


def design(rows: int, size: int, correlation: float, seed: int = 0) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(seed)
    X = np.sqrt(1 - correlation) * rng.normal(size=(rows, size))
    X += np.sqrt(correlation) * rng.normal(size=(rows, 1))
    signal = X[:, :10] @ rng.normal(size=min(size, 10))
    return X, signal + rng.normal(0, signal.std() / 2, rows)


def violation(X: Floats, y: Floats, penalties: Floats, coefs: Floats) -> float:
    X, y = X - X.mean(axis=0), y - y.mean()
    pulls = 2 * (y - coefs @ X.T) @ X / penalties[:, None]
    return float(np.where(coefs == 0, np.abs(pulls) - 1, np.abs(pulls - np.sign(coefs))).max())


def lasso_penalties(X: Floats, y: Floats) -> Floats:
    """The range that scikit-learn uses."""
    return np.asarray(2 * np.abs((y - y.mean()) @ X).max() * np.geomspace(1, 1e-3, 100))


def by_lars(X: Floats, y: Floats, alphas: Floats, tolerance: float) -> Floats:
    options = {"Gram": "auto", "alpha_min": alphas[-1], "max_iter": 10_000, "method": "lasso"}
    knots, _, coefs = sk.lars_path(X - X.mean(axis=0), y - y.mean(), **options)
    place = np.interp(-alphas, -knots, np.arange(len(knots)))
    before = np.minimum(place.astype(int), len(knots) - 2)
    found = coefs[:, before] + (place - before) * (coefs[:, before + 1] - coefs[:, before])
    return np.asarray(np.where(np.abs(found) < 1e-13, 0, found).T)


def by_descent(X: Floats, y: Floats, alphas: Floats, tolerance: float) -> Floats:
    options = {"alphas": alphas, "tol": tolerance, "max_iter": 20_000}
    return np.asarray(sk.lasso_path(X - X.mean(axis=0), y - y.mean(), **options)[1].T)


def by_adelie(X: Floats, y: Floats, alphas: Floats, tolerance: float) -> Floats:
    import adelie

    options = {"lmda_path": alphas, "tol": tolerance**2, "early_exit": False, "progress_bar": False}
    coefs = adelie.grpnet(np.asfortranarray(X), adelie.glm.gaussian(y), **options).betas.toarray()
    return np.pad(coefs, ((0, len(alphas) - len(coefs)), (0, 0)))


def loosest(solve: Callable[..., Floats], X: Floats, y: Floats, patience: float) -> float | None:
    """None if the peer is not accurate enough by the time that it is already the slower one."""
    penalties = lasso_penalties(X, y)
    for tolerance in 10.0 ** -np.arange(4, 16):
        began = time.perf_counter()
        coefs = solve(X, y, penalties / (2 * len(X)), tolerance)
        if violation(X, y, penalties, coefs) < 1e-6:
            return float(tolerance)
        if time.perf_counter() - began > patience:
            break
    return None


def accurate_peers(X: Floats, y: Floats) -> dict[Callable[..., Floats], float]:
    alphas = lasso_penalties(X, y) / (2 * len(X))
    patience = 0.05 + 3 * medians(partial(by_lars, X, y, alphas, 0), rounds=1)[0]
    found = {solve: loosest(solve, X, y, patience) for solve in (by_descent, by_adelie)}
    return {by_lars: 0.0} | {solve: each for solve, each in found.items() if each is not None}


def lasso_path(X: Floats, y: Floats) -> Rivals:
    penalties = lasso_penalties(X, y)
    assert violation(X, y, penalties, lk.lasso_path(X, y, penalties).coefs) < 1e-8
    return partial(lk.lasso_path, X, y, penalties), {
        solve.__name__[3:]: partial(solve, X, y, penalties / (2 * len(X)), tolerance)
        for solve, tolerance in accurate_peers(X, y).items()
    }


def lasso_cv(X: Floats, y: Floats) -> Rivals:
    penalties, folds = lasso_penalties(X, y), np.arange(len(X)) % 10
    peers = {"lars": sk.LassoLarsCV(cv=PredefinedSplit(folds), max_iter=10_000)}
    if tolerance := accurate_peers(X, y).get(by_descent):
        options = {"alphas": penalties / (2 * len(X)), "tol": tolerance, "max_iter": 20_000}
        peers["descent"] = sk.LassoCV(cv=PredefinedSplit(folds), **options)
    calls: dict[str, Any] = {name: partial(peer.fit, X, y) for name, peer in peers.items()}
    return partial(lk.lasso_cv, X, y, penalties, folds), calls


def ridge_loo(X: Floats, y: Floats) -> Rivals:
    penalties = np.geomspace(1e4, 1e-2, 100)
    ours, theirs = (
        partial(lk.ridge_cv, X, y, penalties, "loo"),
        partial(sk.RidgeCV(penalties).fit, X, y),
    )
    np.testing.assert_allclose(ours().error.min(), -theirs().best_score_)
    return ours, {"RidgeCV": theirs}


def ridge_folds(X: Floats, y: Floats) -> Rivals:
    penalties, folds = np.geomspace(1e4, 1e-2, 100), np.arange(len(X)) % 10

    def theirs() -> Any:
        # One copy of y for each penalty gets them all from one SVD.
        copies, total = np.tile(y[:, None], len(penalties)), 0
        for fold in range(10):
            fit = sk.Ridge(penalties, solver="svd").fit(X[folds != fold], copies[folds != fold])
            total += np.sum((fit.predict(X[folds == fold]) - copies[folds == fold]) ** 2, axis=0)
        sk.Ridge(penalties[np.argmin(total)]).fit(X, y)
        return total / len(X)

    ours = partial(lk.ridge_cv, X, y, penalties, folds)
    np.testing.assert_allclose(ours().error, theirs())
    return ours, {"Ridge": theirs}


def ols(X: Floats, y: Floats) -> Rivals:
    def theirs(method: str) -> Any:
        return sm.OLS(y, np.column_stack([np.ones(len(X)), X])).fit(method).bse[1:]

    np.testing.assert_allclose(lk.ols(X, y).se, theirs("qr"))
    return partial(lk.ols, X, y), {method: partial(theirs, method) for method in ("pinv", "qr")}


def main() -> None:
    warnings.simplefilter("ignore")
    works = [lasso_path, lasso_cv, ridge_loo, ridge_folds, ols]
    print("| work | correlation |", " | ".join(f"{n:,} × {p:,}" for n, p in SIZES), "|")
    for work in (each for each in works if each.__name__ in (sys.argv[1:] or [each.__name__])):
        for correlation in (0, 0.9):
            cells = []
            for rows, size in SIZES:
                if work is ols and size >= rows:
                    cells.append("")
                    continue
                ours, peers = work(*design(rows, size, correlation))
                mine, *others = medians(
                    ours, *peers.values(), rounds=101 if rows * size < 1e4 else 7
                )
                fastest = list(peers)[int(np.argmin(others))]
                cells.append(f"{min(others) / mine:.1f}x ({1000 * mine:.3g} ms, {fastest})")
            print(f"| {work.__name__} | {correlation} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
