"""The tables that the Bayesian results print, and the edges of what each method takes."""

import warnings

import numpy as np
import pytest
from scipy import stats

import lecturekit as lk
from lecturekit.bayes.regression.lasso import _hidden_variances

X, Y = {"x": [-1, -1, 1, 1]}, [8, 9, 12, 11]


def words(result):
    return " ".join(repr(result).split())


def test_a_regression_s_table_says_what_is_known_of_the_noise():
    known = lk.bayes_regression(X, Y, noise_sd=2)
    assert words(known) == (
        "mean sd 2.5% 97.5% intercept 10.00 1.00 8.04 11.96 x 1.50 1.00 -0.46 3.46 "
        "Rows: 4. Noise sd: 2, taken as known."
    )
    few = lk.bayes_regression(X, Y)
    assert "sd" not in few.summary().columns
    assert few.summary().note == (
        "Rows: 4. Noise sd: about 0.707, on 2 degrees of freedom. That is too few for a finite sd."
    )
    with pytest.raises(ValueError, match="With 2 degrees of freedom"):
        _ = few.cov
    enough = few.update(0, 10)
    assert enough.summary()["sd"] ** 2 == pytest.approx(enough.cov.diagonal())
    assert enough.cov.diagonal() == pytest.approx([1 / 5, 1 / 4])


def test_a_line_through_the_origin_is_certain_there():
    posterior = lk.bayes_regression(X, Y, noise_sd=2, intercept=False)
    assert (posterior.intercept, posterior.names) == (0, ("x",))
    assert posterior.line([0, 2]).interval(0.95)[1] == pytest.approx([0, 3 + 2 * 1.959964])
    assert posterior.draw().shape == posterior.draw_lines([1]).shape == (1000, 1)
    assert np.array_equal(posterior.draw(), posterior.draw(1000, seed=0))
    assert np.array_equal(posterior.draw(), posterior.draw_lines([1]))


@pytest.mark.parametrize(
    ("prior", "noise_sd", "least"),
    [(None, None, 3), (None, 1, 2), (lk.RidgePrior(1), None, 2), (lk.RidgePrior(1), 1, 1)],
)
def test_each_flat_unknown_needs_a_row(prior, noise_sd, least):
    x, y = [1, 2, 4], [1, 5, 2]
    assert np.isfinite(lk.bayes_regression(x[:least], y[:least], prior, noise_sd).mean).all()
    noise = "" if noise_sd else " and the noise"
    with pytest.raises(ValueError, match=f"coefficients{noise} needs at least {least}"):
        lk.bayes_regression(x[: least - 1], y[: least - 1], prior, noise_sd)


@pytest.mark.parametrize("unit", [1e-8, 1, 1e8])
@pytest.mark.parametrize("noise", [1, 1e-5])
@pytest.mark.parametrize("twin", [1, 1e-6])
def test_the_evidence_keeps_its_digits_with_twin_columns_little_noise_and_any_units(
    unit, noise, twin
):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(40, 2)) @ [[1, 1], [0, twin]]
    y = x @ [1, 2] + noise * rng.normal(size=40)
    for noise_sd in (None, noise * unit):
        search = lk.ridge_evidence(x * unit, y * unit, noise_sd=noise_sd)
        around = lk.ridge_evidence(
            x * unit, y * unit, search.best * np.array([0.99, 1, 1.01]), noise_sd
        )
        assert around.best == search.best
        assert len(search.penalties) == 100
        exact = lk.bayes_regression(x * unit, y * unit, lk.RidgePrior(search.best), noise_sd)
        assert search.posterior.noise_scale == pytest.approx(exact.noise_scale, rel=1e-8, abs=0)
        assert search.posterior.cov == pytest.approx(exact.cov, rel=1e-6, abs=0)


def test_the_evidence_s_table_names_the_penalty_or_why_there_is_none():
    found = lk.ridge_evidence(X, [8, 8, 12, 12], noise_sd=2).summary()
    assert found.note.endswith("taken as known. The evidence is highest at a penalty of 1.33.")
    assert list(lk.ridge_evidence(X, [1, 2, 1, 2]).summary().columns) == ["mean"]


def test_the_bayesian_lasso_needs_a_spare_row_to_learn_the_noise():
    with pytest.raises(ValueError, match="2 rows for 2 coefficients"):
        lk.bayes_lasso([1, 2], [1, 3], 1)
    with pytest.warns(lk.ConvergenceWarning):
        draws = lk.bayes_lasso([1, 2], [1, 3], 1, intercept=False, draws=4, chains=3, warmup=0)
    assert (draws.values.shape, draws.names) == ((3, 4, 2), ("X[:, 0]", "noise_sd"))


@pytest.mark.filterwarnings("ignore::lecturekit.ConvergenceWarning")
def test_the_bayesian_lasso_s_draws_follow_the_units_of_y():
    x = np.random.default_rng(0).normal(size=(8, 3))
    y, short = x @ [1, 0, 2] + np.arange(8), {"draws": 4, "warmup": 0}
    scaled = lk.bayes_lasso(x, 1000 * y, 3000, **short).values
    assert scaled == pytest.approx(1000 * lk.bayes_lasso(x, y, 3, **short).values)


def test_a_grid_s_cells_reach_halfway_and_its_quantiles_span_them():
    grid = lk.grid_posterior(lambda t: 0.0, [0, 1, 2, 4, 5, 6, 8], bounds=(0, 8), names="a")
    assert grid.probabilities * 8 == pytest.approx([0.5, 1, 1.5, 1.5, 1, 1.5, 1])
    assert grid.density() == pytest.approx(np.full(7, 1 / 8))
    assert grid.quantile([0, 0.3, 1]) == pytest.approx([0, 2.4, 8])
    assert grid.log_evidence == pytest.approx(np.log(8))
    for share in (-0.01, 1.01):
        with pytest.raises(ValueError, match="from 0 to 1"):
            grid.quantile(share)


@pytest.mark.parametrize(
    ("axis", "fault"),
    [
        (np.linspace(-3.7, 3.7, 75), ""),
        (np.linspace(-3.5, 3.7, 73), "cuts off"),
        (np.linspace(-3.7, 3.5, 73), "cuts off"),
        (np.arange(-6, 6.1, 1.0), ""),
        (np.arange(-6, 6.1, 1.5), "too coarse"),
        (np.arange(-6, 6.1, 1.2) + 0.6, "too coarse"),
    ],
)
@pytest.mark.parametrize("unit", [0.01, 100])
def test_when_a_grid_is_only_just_good_enough(axis, fault, unit):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        lk.grid_posterior(lambda t: 50 - (t[0] / unit - 9) ** 2 / 2, (axis + 9) * unit)
    assert [fault in str(each.message) for each in caught] == [True] * bool(fault)


def test_a_normal_fit_s_marginals_and_distribution():
    exact = stats.multivariate_normal([1, -2], [[4, 1], [1, 9]])
    fit = lk.laplace(exact.logpdf, [0, 0], names=["a", "b"])
    assert fit.marginal().args == pytest.approx((1, 2), rel=1e-5)
    assert fit.marginal("b").args == pytest.approx((-2, 3), rel=1e-5)
    assert fit.distribution.logpdf([3, 1]) == pytest.approx(exact.logpdf([3, 1]))
    assert words(fit) == "mean sd 2.5% 97.5% a 1.00 2.00 -2.92 4.92 b -2.00 3.00 -7.88 3.88"


@pytest.mark.parametrize("size", [1, 5, 21])
def test_a_variational_fit_settles_in_a_few_rounds(size):
    rows = []

    def log_gamma(t):
        rows.append(len(t))
        return np.sum(t - np.exp(t), axis=1)

    fit = lk.variational(log_gamma, np.zeros(size), vectorized=True)
    assert [*fit.mean, *fit.sd] == pytest.approx([-0.5] * size + [1] * size, abs=0.05)
    assert sum(rows) < 25 * (2048 if size <= 20 else 8192)


def test_a_monte_carlo_estimate_is_the_mean_and_sd_of_the_draws():
    values = stats.norm.rvs(size=5, random_state=np.random.default_rng(3))
    estimate = lk.monte_carlo(lambda z: z[:, None], stats.norm(), 5, seed=3)
    assert (estimate.mean, estimate.se) == pytest.approx((values.mean(), stats.sem(values)))
    assert estimate.summary().names == ("5 draws",)


def test_only_a_list_of_single_outcomes_makes_the_trials_ambiguous():
    assert lk.BinomialBeta(1, 1).update([2, 0, 1], trials=3) == lk.BinomialBeta(4, 7)
    assert lk.BinomialBeta(1, 1).update([1], trials=1) == lk.BinomialBeta(2, 1)
    with pytest.raises(ValueError, match="could be the total"):
        lk.BinomialBeta(1, 1).update([1, 0], trials=2)


@pytest.mark.parametrize("sds", [[1e-9, 1e9], [1e9, 1e-9], [1, 1]])
def test_a_prior_s_covariance_is_judged_by_its_correlations(sds):
    def prior(upper, lower):
        return lk.GaussianPrior(0, np.array([[1, upper], [lower, 1]]) * np.outer(sds, sds))

    assert np.sqrt(prior(0.999999, 0.999999).cov.diagonal()) == pytest.approx(sds)
    with pytest.raises(ValueError, match="not positive definite"):
        prior(1 - 1e-15, 1 - 1e-15)
    with pytest.raises(ValueError, match="equal to its mirror"):
        prior(0.5, 0.500001)


@pytest.mark.parametrize("x_unit", [1e-18, 1e18])
def test_an_exact_fit_is_judged_in_the_units_of_y(x_unit):
    x = np.array([0.1, 0.2, 0.7, 1.3])
    assert lk.bayes_regression(x * x_unit, Y).noise_scale == pytest.approx(lk.ols(x, Y).residual_sd)
    with pytest.raises(ValueError, match="fits these rows exactly"):
        lk.bayes_regression(x * x_unit, 0.3 * x + 1)


def test_a_grid_that_is_cut_off_names_the_right_parameter():
    wide, narrow = np.linspace(-6, 6, 41), np.linspace(-1, 6, 41)
    with pytest.warns(lk.ConvergenceWarning, match="cuts off the posterior of b") as caught:
        lk.grid_posterior(lambda t: -(t @ t) / 2, wide, narrow, names=["a", "b"])
    assert len(caught) == 1


def test_too_many_successes_are_named_where_they_are():
    with pytest.raises(ValueError, match=r"successes\[1\] is 5, .* which is 4"):
        lk.BinomialBeta(1, 1).update([3, 5], trials=[3, 4])


def test_the_evidence_s_own_penalties_reach_far_to_both_sides():
    penalties = lk.ridge_evidence(X, [8, 8, 12, 12], noise_sd=2).penalties
    assert penalties[[0, -1]] == pytest.approx([4e4, 1e-4])
    assert len(lk.ridge_evidence([3] * 4, Y).penalties) == 1


@pytest.mark.parametrize("size", [1e-3, 0.7, 20])
def test_the_inverse_of_a_hidden_variance_is_inverse_gaussian(size):
    variances = _hidden_variances(np.full(50_000, size), np.random.default_rng(0))
    assert stats.kstest(1 / variances, stats.invgauss(1 / size).cdf).pvalue > 0.001
