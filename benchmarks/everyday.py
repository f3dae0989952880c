"""Every other function, and the tuned ones on other inputs, with the threads that users have.

A cell is the peer's time over ours, and then our time. The results of the two must agree.
"""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import emcee
import numpy as np
import pandas as pd
import regression
import statsmodels.api as sm
from posteriors import Floats
from scipy import integrate, optimize, stats
from sklearn import linear_model as sk
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from statsmodels.tools.numdiff import approx_hess
from timing import medians, seconds

import lecturekit as lk

Rivals = regression.Rivals
SIZES = {"small": (60, 4), "medium": (2000, 25), "large": (40_000, 60)}


def design(rows: int, size: int) -> tuple[Floats, Floats]:
    """Long tails, unequal units, offsets and a dummy, with neighbouring columns correlated."""
    rng = np.random.default_rng(2027)
    X = np.cumsum(rng.standard_t(5, (rows, size)), axis=1) * rng.uniform(0.5, 3, size) + 10
    X[:, 1] = X[:, 1] > 10
    return X, X[:, ::3] @ rng.normal(size=len(X.T[::3])) + 4 * rng.standard_t(5, rows)


def agreeing(ours: Callable[[], Any], peers: dict[str, Any], tolerance: float = 1e-6) -> Rivals:
    mine = ours()
    for theirs in peers.values():
        np.testing.assert_allclose(mine, theirs(), atol=tolerance * np.abs(mine).max())
    return ours, peers


def ridge(X: Floats, y: Floats) -> Rivals:
    return agreeing(lambda: lk.ridge(X, y, 5).coef, {"Ridge": lambda: sk.Ridge(5).fit(X, y).coef_})


def lasso(X: Floats, y: Floats) -> Rivals:
    peers = [sk.Lasso(0.1, tol=1e-9, max_iter=10**5, precompute=True), sk.LassoLars(0.1)]
    fits = {type(each).__name__: lambda each=each: each.fit(X, y).coef_ for each in peers}
    return agreeing(lambda: lk.lasso(X, y, 0.2 * len(X)).coef, fits, 1e-4)


def ols_of_a_frame(X: Floats, y: Floats) -> Rivals:
    frame, series = pd.DataFrame(X).add_prefix("x"), pd.Series(y)
    ones = sm.add_constant(frame)
    peers = {"statsmodels": lambda: sm.OLS(series, ones).fit("qr").bse[1:]}
    return agreeing(lambda: lk.ols(frame, series).se, peers)


def bayes_regression(X: Floats, y: Floats) -> Rivals:
    ones = sm.add_constant(X)

    def theirs() -> Any:
        return sm.OLS(y, ones).fit("qr").get_prediction(ones[:50]).conf_int(obs=True).T

    return agreeing(
        lambda: lk.bayes_regression(X, y).predictive(X[:50]).interval(0.95), {"statsmodels": theirs}
    )


def cross_validate(X: Floats, y: Floats) -> Rivals:
    folds = np.arange(len(X)) % 10
    theirs = partial(cross_val_predict, sk.LinearRegression(), X, y, cv=PredefinedSplit(folds))
    return agreeing(
        lambda: lk.cross_validate(lk.ols, X, y, folds).predictions, {"scikit-learn": theirs}
    )


def polynomial(X: Floats, y: Floats) -> Rivals:
    x = X[:, :1] / 10 - 1
    pipeline = make_pipeline(PolynomialFeatures(4), sk.LinearRegression())
    peers = {"scikit-learn": lambda: pipeline.fit(x, y).predict(x)}
    peers["NumPy"] = lambda: np.polyval(np.polyfit(x[:, 0], y, 4), x[:, 0])
    return agreeing(lambda: lk.Polynomial(4)(x, y).predict(x), peers)


def nearest_neighbours(X: Floats, y: Floats) -> Rivals:
    X, new = X[:, :4], X[:500, :4] + 0.1
    peers = {"scikit-learn": lambda: KNeighborsRegressor(7).fit(X, y).predict(new)}
    return agreeing(lambda: lk.NearestNeighbours(7)(X, y).predict(new), peers)


def interactions(X: Floats, y: Floats) -> Rivals:
    X, peer = X[:, :25], PolynomialFeatures(include_bias=False)
    np.testing.assert_allclose(
        np.transpose(list(lk.interactions(X).values())), peer.fit_transform(X)
    )
    return partial(lk.interactions, X), {"scikit-learn": partial(peer.fit_transform, X)}


def poisson_regression(X: Floats, size: int) -> Callable[[Floats], Any]:
    """Its log density, for one point or for one in each row."""
    X = sm.add_constant(stats.zscore(X[:2000, : size - 1]))
    counts = np.random.default_rng(1).poisson(np.exp(X.mean(axis=1)))
    totals = counts @ X
    return lambda b: b @ totals - np.exp(b @ X.T).sum(axis=-1) - (b * b).sum(axis=-1) / 50


def laplace(X: Floats, y: Floats) -> Rivals:
    start = np.zeros(min(X.shape[1] // 2 + 1, 30))
    log_density = poisson_regression(X, len(start))

    def theirs() -> Any:
        mode = optimize.minimize(lambda b: -log_density(b), start).x
        return np.linalg.inv(-approx_hess(mode, log_density))

    return agreeing(lambda: lk.laplace(log_density, start).cov, {"SciPy": theirs}, 0.01)


def grid_posterior(X: Floats, y: Floats) -> Rivals:
    axis = np.linspace(-6, 6, 4 * int(len(X) ** 0.5))

    def log_density(t: Floats) -> Any:
        return -(t[..., 0] ** 2) - (t[..., 1] - np.tanh(t[..., 0])) ** 2

    def theirs() -> Any:
        heights = log_density(np.stack(np.meshgrid(axis, axis, indexing="ij"), axis=-1))
        marginal = integrate.trapezoid(np.exp(heights - heights.max()), axis)
        return marginal / integrate.trapezoid(marginal, axis)

    return agreeing(
        lambda: lk.grid_posterior(log_density, axis, axis, vectorized=True).density(),
        {"by hand": theirs},
    )


def monte_carlo(X: Floats, y: Floats) -> Rivals:
    gamma, count = stats.gamma(3), 25 * len(X)

    def theirs() -> Any:
        return stats.sem(np.log(gamma.rvs(count, np.random.default_rng(0))))

    return agreeing(lambda: lk.monte_carlo(np.log, gamma, count).se, {"by hand": theirs})


def beside_emcee(sampler: Callable[..., lk.Draws], X: Floats) -> Rivals:
    """emcee is told how long to run to match our effective sample size."""
    start = np.zeros(2 + X.shape[1] // 10)
    log_density = poisson_regression(X[:500], len(start))
    ours = partial(sampler, log_density, start, vectorized=True)
    draws = ours()

    def run(steps: int) -> Any:
        peer = emcee.EnsembleSampler(32, len(start), log_density, vectorize=True)
        peer.run_mcmc(draws.pooled[-1280::40] + 1e-4 * stats.norm.rvs(size=(32, len(start))), steps)
        return peer.get_chain().swapaxes(0, 1)

    trial = run(3000)
    gaps = (trial.mean(axis=(0, 1)) - draws.pooled.mean(axis=0)) / draws.pooled.std(axis=0)
    np.testing.assert_allclose(gaps, 0, atol=0.25)
    return ours, {"emcee": partial(run, int(3000 * lk.ess(draws).min() / lk.ess(trial).min()))}


def sample(X: Floats, y: Floats) -> Rivals:
    return beside_emcee(lk.sample, X)


def metropolis(X: Floats, y: Floats) -> Rivals:
    return beside_emcee(lk.metropolis, X)


def hmc(X: Floats, y: Floats) -> Rivals:
    return beside_emcee(lk.hmc, X)


def variational(X: Floats, y: Floats) -> Rivals:
    start = np.zeros(2 + X.shape[1] // 4)
    return partial(lk.variational, poisson_regression(X, len(start)), start, vectorized=True), {}


def bayes_lasso(X: Floats, y: Floats) -> Rivals:
    return partial(lk.bayes_lasso, X, y, 50, progress=False), {}


def gradient_descent(X: Floats, y: Floats) -> Rivals:
    X = stats.zscore(X)
    products, pulls = X.T @ X + len(X) * np.eye(X.shape[1]), X.T @ y
    step = 1 / np.trace(products)
    return partial(lk.gradient_descent, lambda b: products @ b - pulls, 0 * pulls, step), {}


def load(X: Floats, y: Floats) -> Rivals:
    name = "strikes" if len(X) < 100 else "cars" if len(X) < 10_000 else "chicago"
    path = Path(lk.datasets.__file__).with_name(f"{name}.csv")
    return partial(lk.datasets.load, name), {"pandas": partial(pd.read_csv, path)}


WORKS = [
    *(ridge, lasso, ols_of_a_frame, bayes_regression, cross_validate),
    *(regression.lasso_path, regression.lasso_cv, regression.ridge_loo, regression.ridge_folds),
    *(polynomial, nearest_neighbours, interactions, laplace, grid_posterior, monte_carlo),
    *(sample, metropolis, hmc, variational, bayes_lasso, gradient_descent, load),
]


def cell(ours: Callable[[], object], peers: dict[str, Any]) -> str:
    once = sum(map(seconds, [ours, *peers.values()]))
    mine, *others = medians(ours, *peers.values(), rounds=int(np.clip(0.5 / once, 2, 101)))
    if not peers:
        return f"{1000 * mine:.3g} ms"
    return f"{min(others) / mine:.1f}x ({1000 * mine:.3g} ms, {list(peers)[np.argmin(others)]})"


def main() -> None:
    warnings.simplefilter("ignore")
    print("| work |", " | ".join(SIZES), "|\n|---|---|---|---|")
    for work in (each for each in WORKS if each.__name__ in (sys.argv[1:] or [each.__name__])):
        cells = [cell(*work(*design(*size))) for size in SIZES.values()]
        print(f"| {work.__name__} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
