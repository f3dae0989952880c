"""The smallest, the largest and the oddest inputs that each linear method takes."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lecturekit as lk
from lecturekit.learning.ols import triangle_of

RNG = np.random.default_rng(0)
X, Y = RNG.normal(size=(30, 3)), RNG.normal(size=30)


@pytest.mark.parametrize("unit", [1e-30, 1e-16, 1e30])
def test_dependence_is_judged_in_each_column_s_own_units(unit):
    assert lk.ols(X * unit, Y).coef * unit == pytest.approx(lk.ols(X, Y).coef)
    with pytest.raises(ValueError, match=r"columns X\[:, 0\], X\[:, 2\], X\[:, 3\] depend"):
        lk.ols(np.c_[X, X[:, 0] - X[:, 2]] * unit, Y)


def test_the_message_on_dependence_fits_the_case():
    with pytest.raises(ValueError, match=r"X\[:, 3\] is all zero"):
        lk.ols(np.c_[X, np.zeros(30)], Y, intercept=False)
    with pytest.raises(ValueError, match="depend on one another, so"):
        lk.ols(np.c_[X, X[:, 0]], Y, intercept=False)
    for count, ending in [(11, r"X\[:, 11\] depend"), (12, r"X\[:, 11\], \.\.\. depend")]:
        many = RNG.normal(size=(30, count))
        with pytest.raises(ValueError, match=f"{ending} on one another, up to a constant"):
            lk.ols(np.c_[many, many.sum(axis=1) + 1], Y)
    with pytest.raises(ValueError, match="3 rows, too few for 4 coefficients"):
        lk.ols(X[:3], Y[:3])


def test_without_an_intercept_the_table_has_none():
    fit = lk.ols(X, Y, intercept=False)
    assert (fit.intercept, fit.intercept_se, fit.residual_df) == (0, 0, 27)
    assert fit.summary().names == fit.names


@pytest.mark.parametrize("shape", [(9000, 3), (100, 40), (35, 50), (3, 5)])
def test_a_triangle_has_its_table_s_products(shape):
    table = RNG.normal(size=shape)
    triangle = triangle_of(table)
    assert triangle.T @ triangle == pytest.approx(table.T @ table)
    assert np.array_equal(triangle, np.triu(triangle[: min(shape)]))


@pytest.mark.parametrize("search", [lk.ridge_cv, lk.lasso_cv])
@pytest.mark.parametrize(("rows", "folds"), [(2500, 2), (45, 45), (1100, "loo"), (2, 2)])
def test_long_folds_and_many_folds_are_scored_in_pieces(search, rows, folds):
    if folds == "loo" and search is lk.lasso_cv:
        folds = 23
    x = RNG.normal(3, 1, size=(rows, 2))
    y, fit = x[:, 0] + RNG.normal(size=rows), lk.ridge if search is lk.ridge_cv else lk.lasso
    slow = lk.cross_validate(lambda X, y: fit(X, y, 5), x, y, folds)
    fast = search(x, y, [5], folds)
    assert [*fast.error, *fast.se] == pytest.approx([slow.error, slow.se])


def test_a_learner_with_only_a_method_fit_is_copied_and_gets_a_table():
    class Mean:
        def fit(self, X, y):
            assert X.ndim == 2
            self.mean = y.mean()

        def predict(self, X):
            return np.full(len(X), self.mean)

    learner, numbers = Mean(), [1, 2, 3, 4, 10]
    for inputs in (numbers, pd.Series(numbers), np.ones((5, 2))):
        assert lk.cross_validate(learner, inputs, numbers, "loo").error == pytest.approx(15.625)
    assert vars(learner) == {}


def test_a_failure_in_a_fold_names_the_fold_or_the_row_of_the_whole_table():
    with pytest.raises(ValueError, match="constant") as caught:
        lk.cross_validate(lk.ols, [0, 0, 1, 0, 0], [1, 2, 3, 4, 5], folds=[1, 1, 2, 3, 3])
    assert "in fold 2, and is about its 4 training rows" in caught.value.__notes__[0]
    gap = [1, 2, 3, 4, np.nan]
    for inputs, place in [(gap, r"X\[4, 0\]"), ({"a": range(5), "b": gap}, r"X\['b'\]\[4\]")]:
        with pytest.raises(ValueError, match=f"{place} is nan"):
            lk.cross_validate(lambda X, y: lk.ridge(X, y, 1), inputs, range(5), [1, 1, 2, 2, 2])


def test_only_a_text_column_gets_the_advice_on_dummies():
    with pytest.raises(ValueError, match=r"must be a number\. Turn a text column"):
        lk.ols({"a": ["u", "v", "w"]}, [1, 2, 3])
    with pytest.raises(ValueError, match=r"must be a finite number$"):
        lk.ols({"a": [1, 2, np.inf]}, [1, 2, 3])


def test_neighbours_in_sds_and_for_many_rows():
    inputs, outcomes = np.array([[0, 0], [1, 1000], [1, 0], [0, 1000]]), [1, 2, 3, 4]
    new = [[1, 480], [0.4, 10]]
    assert lk.NearestNeighbours(2)(inputs, outcomes).predict(new).tolist() == [2, 2]
    assert lk.NearestNeighbours(2, True)(inputs, outcomes).predict(new).tolist() == [2.5, 2]
    assert lk.NearestNeighbours(4)(inputs, outcomes).predict(new).tolist() == [2.5, 2.5]
    line = np.arange(1500.0)
    assert np.array_equal(lk.NearestNeighbours(1)(line, line).predict(line + 0.1), line)


def test_a_learner_may_spoil_the_rows_that_bias_variance_gives_it():
    def generate(size, rng):
        x = rng.random(size)
        return x, x + rng.normal(size=size)

    def spoiler(X, y):
        fit = lk.ols(X, y)
        X[:], y[:] = 0, 0
        return SimpleNamespace(predict=fit.predict)

    clean, spoilt, batch = (
        lk.bias_variance(each, generate, np.abs, 10, 5, 20)
        for each in (lk.ols, spoiler, lk.Polynomial(1))
    )
    assert repr(clean) == repr(spoilt) == repr(batch)


def test_the_first_of_two_equal_columns_takes_the_coefficient():
    for penalty in (0.1, 3):
        assert lk.lasso(np.c_[X, X], Y + X.sum(axis=1), penalty).coef[3:].tolist() == [0, 0, 0]


@pytest.mark.filterwarnings("ignore::lecturekit.ConvergenceWarning")
@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_descent_stops_soon_after_it_diverges_whatever_the_units(unit):
    descent = lk.gradient_descent(lambda b: b, unit, step=3)
    assert (descent.status, descent.steps) == ("diverged", 20)  # 2²⁰ is the first past a million
    for steps, step, status in [(5, 3, "diverged"), (5, 1.9, "unfinished"), (5, 0.1, "unfinished")]:
        descent = lk.gradient_descent(lambda b: b, unit, step, max_steps=steps)
        assert (descent.status, descent.steps) == (status, 5)
    assert lk.gradient_descent(lambda b: b, unit, 0.5, tolerance=0.01).steps == 7


@pytest.mark.parametrize("columns", [2, 11])
def test_neighbours_among_many_rows_share_a_tie_for_the_last_place(columns):
    known, outcomes = RNG.integers(0, 12, (300, columns)) / 10, RNG.normal(size=300)
    new = np.vstack([known[:40], RNG.random((40, columns))])
    squares = np.sum((new[:, None] - known) ** 2, axis=2).round(12)
    below, upto = (stats.rankdata(squares, way, axis=1) for way in ("min", "max"))
    shares = np.clip((5 - below + 1) / (upto - below + 1), 0, 1)
    found = lk.NearestNeighbours(5)(known, outcomes).predict(new)
    assert found == pytest.approx(shares @ outcomes / 5)


def test_a_polynomial_of_high_degree_on_calendar_years():
    years = np.linspace(1950, 2020, 60)
    curve = np.polynomial.Chebyshev(RNG.normal(size=16), [1950, 2020])
    fit = lk.Polynomial(15)(years, curve(years))
    assert fit.predict([1960.3, 2021]) == pytest.approx(curve(np.array([1960.3, 2021])), rel=1e-8)


@pytest.mark.parametrize("fit", [lk.ridge, lk.lasso])
def test_standardising_without_an_intercept_still_uses_the_sds(fit):
    shifted = X * [1, 5, 0.2] + 3
    sds = shifted.std(axis=0)
    expected = fit(shifted / sds, Y + 9, 2, intercept=False).coef / sds
    assert fit(shifted, Y + 9, 2, intercept=False, standardize=True).coef == pytest.approx(expected)


@pytest.mark.parametrize("fit", [lk.ridge, lk.lasso])
def test_a_zero_coefficient_is_exactly_zero_and_has_no_sign(fit):
    for seed in range(10):
        inputs = np.random.default_rng(seed).normal(size=(30, 6)) * [1, 1, 0, 1, 1, 1] + 0.1
        coef = fit(inputs, -Y, 8).coef
        assert coef[2] == 0
        assert not np.signbit(coef[coef == 0]).any()


@pytest.mark.parametrize("unit", [1e-12, 1e-6, 1, 1e6])
def test_long_data_keep_their_digits_at_an_offset_in_any_units(unit):
    long = RNG.normal(size=(3000, 2))
    y = long @ [1, 2] + RNG.normal(size=3000)
    moved = lk.ridge((long + 1e4) * unit, (y + 1e4) * unit, 0).coef
    assert moved == pytest.approx(lk.ols(long, y).coef, rel=1e-11)


def test_many_polynomial_samples_are_fitted_in_pieces():
    def generate(size, rng):
        return rng.random(size), rng.normal(size=size)

    batch, single = (
        lk.bias_variance(each, generate, np.zeros_like, 40_000, 6, 10)
        for each in (lk.Polynomial(1), lk.ols)
    )
    assert batch.variance == pytest.approx(single.variance)


def test_the_knots_of_near_twins_are_refused_only_if_their_difference_matters():
    twins = np.c_[X, X[:, 0] + 1e-9 * np.random.default_rng(1).normal(size=30)]
    exact = X @ [1, 2, 3]
    assert lk.lasso_path(twins, exact, "knots").predict(twins)[-1] == pytest.approx(exact, abs=1e-6)
    with pytest.raises(ValueError, match="too nearly dependent"):
        lk.lasso_path(twins, exact + 1e9 * (twins[:, 3] - twins[:, 0]), "knots")


def test_one_row_of_a_frame_with_two_columns_or_no_rows_at_all():
    frame = pd.DataFrame({"a": X[:, 0], "b": X[:, 1]})
    fit = lk.ols(frame, Y)
    assert fit.predict(frame.iloc[3, ::-1]) == pytest.approx(fit.predict(frame)[3])
    with pytest.raises(ValueError, match="X has no column 'a'"):
        fit.predict(pd.Series({"b": 1, "c": 2}))
    assert [len(column) for column in lk.interactions(frame[:0]).values()] == [0] * 5
    with pytest.raises(ValueError, match="one column, but X has 2"):
        lk.Polynomial(1)(frame, Y)
