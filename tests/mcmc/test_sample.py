"""`sample` on the posteriors that students write: it is right, or it says that it is not."""

import math
import warnings
from dataclasses import dataclass, replace

import numpy as np
import pytest
from scipy import stats

import lecturekit as lk


@dataclass
class Case:
    """A vectorised log density, and the exact marginal of its first parameter or parameters."""

    log_density: object
    start: list
    marginals: list
    gradient: object = None
    bounds: list | None = None

    def sample(self, **options):
        return lk.sample(self.log_density, self.start, self.gradient, True, self.bounds, **options)

    def check(self, draws):
        for i, exact in enumerate(self.marginals):
            shares = exact.cdf(draws[i])
            # 1.95 is Kolmogorov and Smirnov's critical value at the level 0.001.
            assert stats.kstest(shares.ravel(), "uniform").statistic < 1.95 / np.sqrt(1000)
            assert np.mean(np.abs(shares - 0.5) > 0.45) == pytest.approx(0.1, abs=0.035)


def normal(mean, sd, correlation=0.0):
    inverse = np.linalg.inv(np.where(np.eye(len(mean)), 1, correlation))
    return Case(
        lambda t: -np.sum((t - mean) / sd @ inverse * (t - mean) / sd, axis=1) / 2,
        np.zeros(len(mean)),
        list(map(stats.norm, mean, sd)),
    )


def regression(start, bounds):
    """A trend on raw calendar years, with an unknown noise sd."""
    years = np.arange(1950.0, 2020)
    y = 30_000 + 500 * (years - 1950) + np.random.default_rng(0).normal(0, 2000, 70)
    fit = stats.linregress(years, y)

    def log_density(t):
        misses = (y - t[:, :1] - t[:, 1:2] * years) / t[:, 2:]
        return -np.sum(misses**2, axis=1) / 2 - 71 * np.log(t[:, 2])

    exact = [stats.t(68, fit.intercept, fit.intercept_stderr), stats.t(68, fit.slope, fit.stderr)]
    return Case(log_density, start, exact, bounds=bounds)


def walled(inside, log_density=lambda t: 0):
    return lambda t: np.where(inside(t).all(axis=1), log_density(t), -np.inf)


def two_peaks(place, sd, share, size):
    def log_density(t):
        other = np.log(share / sd**size) - np.sum(((t - place) / sd) ** 2, axis=1) / 2
        return np.logaddexp(np.log(1 - share) - np.sum(t**2, axis=1) / 2, other)

    class Marginal:
        def cdf(self, x):
            return (1 - share) * stats.norm.cdf(x) + share * stats.norm.cdf(x, place, sd)

    return Case(log_density, np.zeros(size), [Marginal()])


def gamma(t):
    return 4 * np.log(t[:, 0]) - 7 * t[:, 0]


GAMMA, POSITIVE = [stats.gamma(5, scale=1 / 7)], [(0, None)]
SPIKE = two_peaks(0, 1e-4, 0.3, size=1)
RIGHT = {
    "scales": normal([1e-5, 3, 5e7], [1e-8, 1, 1e8]),
    "correlation": normal([1, 2], [1, 1], 0.999999),
    "thirty, correlated, on all scales": normal(np.arange(30), np.geomspace(1e-3, 1e3, 30), 0.99),
    "far": normal([1e6, -1e9], [0.01, 1]),
    "far, bounded": Case(gamma, [1e12], GAMMA, bounds=POSITIVE),
    "far, NaN outside": Case(gamma, [1e4], GAMMA),
    "regression": regression([0, 0, 1], None),
    "regression, far": regression([1e8, -1e5, 1e-6], [None, None, (0, None)]),
    "boundary": Case(lambda t: -3 * t[:, 0], [1], [stats.expon(0, 1 / 3)], bounds=POSITIVE),
    "upper boundary": Case(
        lambda t: 20 * np.log(t[:, 0]), [0.5], [stats.beta(21, 1)], bounds=[(0, 1)]
    ),
    "infinite at the boundaries": Case(
        lambda t: -np.log(t * (1 - t))[:, 0] / 2, [0.5], [stats.beta(0.5, 0.5)], bounds=[(0, 1)]
    ),
    "walls, started on them": Case(
        walled(lambda t: t >= 0, lambda t: -t @ [1e5, 1e-5]),
        [0, 0],
        [stats.expon(0, 1e-5), stats.expon(0, 1e5)],
    ),
    "walls, with a gradient": Case(
        walled(lambda t: t > 0, lambda t: -t.sum(axis=1)),
        np.ones(5),
        [stats.expon()],
        lambda t: -np.ones_like(t),
    ),
    "a wall of NaN": Case(
        lambda t: 0 * np.log(t[:, 0]) + 10 * np.log(1 - t[:, 0]), [0.5], [stats.beta(1, 11)]
    ),
    "a ridge that the bounds would bend": Case(
        lambda t: -(((t.sum(axis=1) - 0.8) / 0.002) ** 2) / 2,
        [0.1, 0.1],
        [stats.uniform(0, 0.8)],
        bounds=[(0, 1)] * 2,
    ),
    "flat": Case(lambda t: 0 * t[:, 0], [3, 0.9], [stats.uniform(2, 5)], bounds=[(2, 7), (0, 1)]),
    "flat, in walls": Case(walled(lambda t: abs(t) < 1), [0.99] * 3, [stats.uniform(-1, 2)]),
    "flat, in a thin slab": Case(
        walled(lambda t: abs(t @ [[1, 1e3], [0, -1e3]]) < 1), [0, 0], [stats.uniform(-1, 2)]
    ),
    "corner": Case(
        lambda t: -abs(t).sum(axis=1), [0] * 5, [stats.laplace()], lambda t: -np.sign(t)
    ),
    "flat top": Case(lambda t: -np.sum(t**4, axis=1), [0] * 4, [stats.gennorm(4)]),
    "skewed, thirty": Case(
        lambda t: np.sum(2 * t - np.exp(t), axis=1),
        np.zeros(30),
        [stats.loggamma(2)],
        lambda t: 2 - np.exp(t),
    ),
    "cauchy": Case(lambda t: -np.log1p(t[:, 0] ** 2), [0], [stats.cauchy()]),
    "two peaks": two_peaks(10, 1, 0.3, size=1),
    "two peaks, far apart": two_peaks(1000, 1, 0.7, size=2),
    "two peaks, one narrow": two_peaks(8, 0.1, 0.5, size=1),
    "two peaks, ten parameters": two_peaks(6, 1, 0.5, size=10),
    "a spike on a slab": two_peaks(0, 1e-4, 0.5, size=1),
    "a heavy spike on a slab, in three parameters": two_peaks(0, 1e-3, 0.9, size=3),
    "a spike on a slab, in one parameter of two": replace(
        SPIKE, log_density=lambda t: SPIKE.log_density(t[:, :1]) - t[:, 1] ** 2, start=[0, 9]
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_converges_to_the_right_answer_with_no_warning(name):
    draws = RIGHT[name].sample()
    assert draws.warning == ""
    assert lk.ess(draws).min() >= 1000
    assert lk.rhat(draws).max() < 1.01
    RIGHT[name].check(draws)


# The effects of coaching in eight schools, and their standard errors (Rubin, 1981).
EFFECTS, ERRORS = np.array([28, 8, -3, 7, -1, 1, 18, 12]), np.array([15, 10, 16, 11, 9, 11, 10, 18])


def schools(errors, centred):
    """The log of the spread comes first. Its marginal follows by integrating out the rest."""

    def log_density(t):
        spread, mean, own = np.exp(t[:, :1]), t[:, 1:2], t[:, 2:]
        effects, z = (own, (own - mean) / spread) if centred else (mean + spread * own, own)
        prior = (1 - 8 * centred) * t[:, :1] - np.log1p(spread**2 / 25) - mean**2 / 50
        return prior[:, 0] - np.sum(z**2 + ((EFFECTS - effects) / errors) ** 2, axis=1) / 2

    logs = np.linspace(-12, 6, 600)
    covariances = [25 + np.diag(errors**2 + np.exp(2 * each)) for each in logs]
    mass = [stats.multivariate_normal.pdf(EFFECTS, cov=each) for each in covariances]
    mass *= np.exp(logs) / (25 + np.exp(2 * logs))
    edges = np.append(logs, 6.03) - 0.015
    return Case(log_density, np.zeros(10), [stats.rv_histogram((mass, edges), density=False)])


@pytest.mark.parametrize(("errors", "centred"), [(ERRORS, False), (ERRORS / 10, True)])
def test_a_hierarchy_with_no_funnel_converges(errors, centred):
    case = schools(errors, centred)
    case.check(case.sample())


def funnel(t):
    return -(t[:, 0] ** 2) / 18 - 4.5 * t[:, 0] - np.exp(-t[:, 0]) * np.sum(t[:, 1:] ** 2, 1) / 2


def separated(t, stable=True):
    index = (t[:, :1] + t[:, 1:] * [-2, -1, 1, 2]) * [-1, -1, 1, 1]
    if stable:
        return -np.logaddexp(0, -index).sum(axis=1)
    chance = 1 / (1 + np.exp(-index))
    return np.sum(1 * np.log(chance) + 0 * np.log(1 - chance), axis=1)


def three_peaks(t):
    return np.logaddexp.reduce(-((t - [0, 12, 24]) ** 2) / 2, axis=1)


WARNS = {
    "funnel": (Case(funnel, np.zeros(10), []), "funnel"),
    "eight schools, centred": (schools(ERRORS, True), r"theta\[0\].*funnel"),
    "a neck too thin to enter": (schools(ERRORS / 2, True), r"theta\[0\].*funnel"),
    "three peaks": (Case(three_peaks, [0], []), "3 separate peaks"),
    "flat": (Case(lambda t: -(t[:, 0] ** 2), [0, 0], []), r"improper.*theta\[1\]"),
    "only a sum is known": (Case(lambda t: -((t @ [1, 2.3] - 3) ** 2), [0, 0], []), "improper"),
    "a low plateau": (Case(lambda t: np.logaddexp(-(t[:, 0] ** 2), -40), [0], []), "improper"),
    "rising": (Case(lambda t: t[:, 0], [1], []), "improper"),
    "falling too slowly": (Case(lambda t: -np.log1p(t[:, 0] ** 2) / 2, [1], []), "improper"),
    "one over x": (Case(lambda t: -np.log(t[:, 0]), [1], [], bounds=POSITIVE), "improper"),
    "piled up at 1": (Case(lambda t: -np.log(1 - t[:, 0]), [0.5], [], bounds=[(0, 1)]), "improper"),
    "separated logit": (Case(separated, [0, 0], []), "improper"),
    "the same, cut off by rounding": (Case(lambda t: separated(t, False), [0, 0], []), "overflow"),
}


@pytest.mark.parametrize("name", WARNS)
def test_trouble_is_named(name):
    case, message = WARNS[name]
    with pytest.warns(lk.ConvergenceWarning, match=message) as caught:
        draws = case.sample(budget=200_000)
    assert [str(each.message) for each in caught] == [draws.warning]
    assert caught[0].filename == __file__
    assert draws.warning in repr(draws)


@pytest.mark.parametrize("bounds", [None, [None, None, (0, 199)]])
def test_a_break_date_does_not_settle_on_the_lesser_of_two_breaks(bounds):
    times = np.arange(200)
    y = np.random.default_rng(2).normal(size=200) + 3 * ((times >= 30) & (times < 160))

    def log_density(t):
        misses = y - np.where(times < t[2], t[0], t[1])
        return -(misses @ misses) / 2 if 0 < t[2] < 199 else -np.inf

    assert lk.sample(log_density, [0, 0, 50], bounds=bounds)[2].mean() == pytest.approx(
        159.5, abs=0.3
    )


def test_both_labellings_of_a_mixture_are_found():
    rng = np.random.default_rng(7)
    y = np.append(rng.normal(20, 3, 120), rng.normal(40, 5, 80))

    def log_density(t):
        shares, means, sds = np.c_[t[:, 0], 1 - t[:, 0]], t[:, 1:3], t[:, 3:]
        parts = np.log(shares / sds) - ((y[:, None, None] - means) / sds) ** 2 / 2
        prior = np.sum(((means - 30) / 20) ** 2 + (np.log(sds) - 1) ** 2, axis=1) / 2
        return np.logaddexp.reduce(parts, axis=2).sum(axis=0) - prior

    bounds = [(0, 1), None, None, (0, None), (0, None)]
    draws = lk.sample(log_density, [0.5, 15, 45, 5, 5], vectorized=True, bounds=bounds)
    assert np.mean(draws[1] < draws[2]) == pytest.approx(0.5, abs=0.06)


def test_the_budget_ends_a_hard_run():
    calls = []

    def banana(t):
        calls.append(len(t))
        return -(t[:, 0] ** 2) / 2 - ((t[:, 1] - t[:, 0] ** 2) / 0.5) ** 2 / 2

    with pytest.warns(lk.ConvergenceWarning, match="not converged.*raise the budget"):
        lk.sample(banana, [0, 0], vectorized=True, budget=20_000)
    assert sum(calls) < 40_000


def test_moments_with_the_jacobian():
    draws = RIGHT["far, bounded"].sample(ess=20_000)
    assert lk.ess(draws).min() >= 20_000
    assert draws.values.mean() == pytest.approx(5 / 7, abs=4 * lk.mcse(draws)[0])
    assert draws.values.std() == pytest.approx(np.sqrt(5) / 7, rel=0.03)


def test_the_seed_fixes_the_draws_and_nothing_global_changes():
    start, before = np.array([1.0]), (np.geterr(), list(warnings.filters))
    runs = [lk.sample(gamma, start, vectorized=True, seed=seed).values for seed in (3, 3, 4)]
    assert np.array_equal(runs[0], runs[1])
    assert not np.array_equal(runs[0][:, :50], runs[2][:, :50])
    assert (np.geterr(), warnings.filters) == before
    assert start.tolist() == [1]


def test_a_function_written_with_the_math_module():
    def log_density(theta):
        chance = 1 / (1 + math.exp(-theta[0]))  # overflows far to the left
        return 3 * math.log(chance) + 4 * math.log(1 - chance)  # fails far to the right

    chances = 1 / (1 + np.exp(-lk.sample(log_density, 0).pooled[:, 0]))
    assert stats.kstest(chances, stats.beta(3, 4).cdf).statistic < 0.06
