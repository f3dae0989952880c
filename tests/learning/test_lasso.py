import numpy as np
import pytest
from sklearn.linear_model import Lasso

import lecturekit as lk

X4, Y4 = np.array([-1, -1, 1, 1]), [8, 8, 12, 12]


def worst_violation(X, y, path, intercept=True, standardize=False):
    """Of the optimality conditions, over what is allowed: 1e-8 of the penalty, plus rounding."""
    units = np.where(np.ptp(X, axis=0) * standardize > 0, X.std(axis=0), 1)
    if intercept:
        X, y = X - X[0], y - y[0]
        X, y = X - X.mean(axis=0), y - y.mean()
    pulls, bounds = 2 * (y - path.coefs @ X.T) @ X, path.penalties[:, None] * units
    gaps = np.where(
        path.coefs == 0, np.abs(pulls) - bounds, np.abs(pulls - bounds * np.sign(path.coefs))
    )
    sizes = (np.abs(y) + np.abs(path.coefs) @ np.abs(X).T) @ np.abs(X)
    # With no penalty only rounding is left, and X'X, with a condition of 10⁴ or so, magnifies it.
    rounding = np.where(bounds > 0, 1e-12, 1e-11) * sizes
    return np.max(gaps / (1e-8 * bounds + rounding + 1e-300))


@pytest.mark.parametrize("standardize", [False, True])
def test_the_whole_path_is_optimal(designs, standardize):
    for X, y in designs(40):
        path = lk.lasso_path(X, y, standardize=standardize)
        assert worst_violation(X, y, path, standardize=standardize) < 1
        assert not path.coefs[0].any()
        assert np.count_nonzero(path.coefs, axis=1).max() < len(X)
        assert path.predict(X).mean(axis=1) == pytest.approx(y.mean(), abs=1e-5)


@pytest.mark.parametrize("kind", ["plain", "wide", "duplicates", "dummies", "ties", "wide ties"])
@pytest.mark.parametrize("intercept", [False, True])
def test_the_path_is_optimal_at_its_knots_and_straight_between_them(designs, intercept):
    for X, y in designs(40):
        knots = lk.lasso_path(X, y, "knots", intercept)
        assert worst_violation(X, y, knots, intercept) < 1
        assert knots.penalties[-1] == 0
        middle = lk.lasso_path(X, y, np.convolve(knots.penalties, [0.5, 0.5], "valid"), intercept)
        fits = knots.predict(X)
        assert middle.predict(X) == pytest.approx((fits[1:] + fits[:-1]) / 2, abs=1e-7)


def test_the_order_of_entry_on_the_diabetes_data():
    """Efron, Hastie, Johnstone and Tibshirani (2004), figure 1."""
    data = lk.datasets.load("diabetes")
    X = np.column_stack(list(data.without("progression").values()))
    X -= X.mean(axis=0)
    path = lk.lasso_path(X / np.linalg.norm(X, axis=0), data["progression"], "knots")
    used = (path.coefs[1:] + path.coefs[:-1]) != 0
    changes = np.diff(used.astype(int), axis=0, prepend=0) @ np.arange(1, 11)
    assert changes.tolist() == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, -7, 7]
    assert path.coefs[-1] == pytest.approx(
        lk.ols(X, data["progression"]).coef * np.linalg.norm(X, axis=0)
    )


@pytest.mark.parametrize("kind", ["plain", "wide"])
@pytest.mark.parametrize("intercept", [False, True])
def test_scikit_learn_agrees_with_alpha_as_the_penalty_over_twice_the_rows(designs, intercept):
    for X, y in designs(5):
        theirs = Lasso(3 / (2 * len(X)), fit_intercept=intercept, tol=1e-13, max_iter=10**6).fit(
            X, y
        )
        ours = lk.lasso(X, y, 3, intercept)
        assert [ours.intercept, *ours.coef] == pytest.approx(
            [theirs.intercept_, *theirs.coef_], abs=1e-7
        )
        assert np.array_equal(ours.coef == 0, theirs.coef_ == 0)


def test_small_cases():
    assert lk.lasso(X4, Y4, 1).coef == pytest.approx(1.875)
    assert lk.lasso(X4, Y4, 16).coef == 0
    twice = lk.lasso(np.c_[X4, X4], Y4, 8).coef
    assert (twice.min(), twice.sum()) == (0, pytest.approx(1))
    tie = lk.lasso([[1, 0], [0, 1], [-1, 0], [0, -1]], [1, 1, -1, -1], 0.8)
    assert tie.coef == pytest.approx([0.8, 0.8])
    assert not lk.lasso_path(X4, [0.1] * 4).coefs.any()
    assert lk.lasso_path(X4, Y4, [8, 0, 20, 8]).coefs.ravel() == pytest.approx([1, 2, 0, 1])


def correlated(link):
    gram = np.array([[1, 0, link], [0, 1, link], [link, link, 1]])
    X = np.sqrt(3) * np.linalg.cholesky(gram).T
    return X, X @ [2, 3, 0]


@pytest.mark.parametrize(("link", "coef"), [(2 / 3, [1.7, 2.7, 0.3]), (0.3, [1.9, 2.9, 0])])
def test_the_irrepresentable_condition(link, coef):
    assert lk.lasso(*correlated(link), 2 * 3 * 0.1, intercept=False).coef == pytest.approx(coef)


def test_when_it_fails_no_penalty_finds_the_true_columns():
    used = lk.lasso_path(*correlated(2 / 3), 6 * np.geomspace(4, 1e-4, 300), False).coefs != 0
    assert not np.all(used == [True, True, False], axis=1).any()
    assert used[used.any(axis=1)][0].tolist() == [False, False, True]


@pytest.mark.parametrize("kind", ["plain", "units"])
def test_the_adaptive_lasso_is_the_lasso_on_rescaled_columns(designs):
    for X, y in designs(10):
        sizes = np.abs(lk.ols(X, y).coef)
        expected = lk.lasso(X * sizes, y, 2).coef
        assert lk.adaptive_lasso(X, y, 2).coef / sizes == pytest.approx(expected)
    assert lk.adaptive_lasso(X, y, 0, pilot=np.arange(X.shape[1])).coef[0] == 0
