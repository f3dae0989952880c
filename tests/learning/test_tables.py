"""What each result prints, and the default grids of penalties."""

import numpy as np
import pytest

import lecturekit as lk
from lecturekit.learning.search import written

X, Y = {"x": [-1, -1, 1, 1], "z": [1, 0, 0, 1]}, [8, 8, 12, 12]


def words(result):
    return " ".join(repr(result).split())


def test_fits_paths_and_moments():
    assert words(lk.ridge({"x": X["x"]}, Y, 4)) == "coef intercept 10 x 1"
    assert words(lk.lasso_path(X, Y, [20, 8])) == (
        "non-zero sum of |coef| penalty 20 0 0 penalty 8 1 1"
    )
    assert words(lk.ridge_moments({"x": X["x"]}, [3], 4, noise_sd=2)) == (
        "mean bias variance x 1.5 -1.5 0.25 Total MSE 2.5, with 0.5 degrees of freedom."
    )


def test_descent_and_validation():
    assert words(lk.gradient_descent(lambda b: b - 3, [1], step=1)) == (
        "start end theta[0] 1 3 Converged after 1 steps."
    )
    result = lk.cross_validate(lk.Polynomial(0), [0] * 5, [1, 2, 3, 4, 10], [1, 1, 1, 2, 2])
    assert words(result) == "error se 2 folds 29.00 4.17"


@pytest.mark.parametrize(
    ("penalties", "at_an_end"),
    [([0.1, 1, 100], False), ([1, 10, 100], True), ([100, 10, 1], True), ([1, 100], False)],
)
def test_a_search_says_when_the_best_is_at_an_end(penalties, at_an_end):
    search = lk.ridge_cv([1, 2, 3, 4, 5], [1, 3, 2, 5, 4], penalties, folds="loo")
    assert search.summary().note.startswith("The best is 1. ")
    assert ("try a wider one" in search.summary().note) == at_an_end


def test_settings_are_written_without_needless_digits():
    settings = [0.000123456, 999.0, 1000.0, 1234567.0, 1e7, 12, "deep"]
    expected = ["0.0001235", "999", "1,000", "1,235,000", "1e+07", "12", "deep"]
    assert list(map(written, settings)) == expected


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("rows", [3, 30])
def test_the_default_penalties_run_from_no_fit_to_the_full_one(rows, standardize):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(rows, 5)) * [1, 50, 0.02, 3, 0], rng.normal(size=rows)
    real = (X - X.mean(axis=0))[:, :4]
    real /= real.std(axis=0) if standardize else 1
    lengths, pulls = np.linalg.norm(real, axis=0), 2 * np.abs(y @ real)

    grid = lk.ridge_path(X, y, standardize=standardize).penalties
    assert grid == pytest.approx(
        np.geomspace(100 * lengths @ lengths, 1e-5 * lengths.min() ** 2, 100)
    )
    least = (1e-4 if rows > 5 else 1e-3) * (pulls / lengths).max() * lengths.min()
    grid = lk.lasso_path(X, y, standardize=standardize).penalties
    assert grid == pytest.approx(np.geomspace(pulls.max(), least, 100))


def test_with_nothing_to_fit_the_penalties_are_still_a_range():
    assert lk.lasso_path(X, [3] * 4).penalties == pytest.approx(np.geomspace(1, 1e-4, 100))
    assert lk.ridge_path([2] * 4, Y).penalties == pytest.approx(np.geomspace(100, 1e-5, 100))
