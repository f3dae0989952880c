"""The diagnostics, against theory and against their definitions written out the slow way."""

import numpy as np
import pytest
from scipy import signal, stats

import lecturekit as lk
from lecturekit.mcmc.scores import _score_table


def autoregressive(rho, shape, seed=0):
    noise = np.random.default_rng(seed).normal(size=shape) * np.sqrt(1 - rho**2)
    noise[:, 0] /= np.sqrt(1 - rho**2)
    return signal.lfilter([1], [1, -rho], noise, axis=1)


def split(x):
    half = x.shape[1] // 2
    return np.vstack([x[:, :half], x[:, -half:]])


def scores(x):
    return stats.norm.ppf((stats.rankdata(x).reshape(x.shape) - 3 / 8) / (x.size + 1 / 4))


def plain_rhat(x):
    n, within = x.shape[1], x.var(axis=1, ddof=1).mean()
    return np.sqrt(((n - 1) / n * within + x.mean(axis=1).var(ddof=1)) / within)


def plain_ess(x):
    n, centred = x.shape[1], x - x.mean(axis=1, keepdims=True)
    within = x.var(axis=1, ddof=1).mean()
    total = (n - 1) / n * within + x.mean(axis=1).var(ddof=1)
    lagged = [np.sum(centred[:, lag:] * centred[:, : n - lag]) / x.size for lag in range(1, n)]
    rho = np.r_[1, 1 - (within - np.array(lagged)) / total]
    time, smallest, lag = -1, np.inf, 0
    while rho[lag] + rho[lag + 1] > 0 and lag + 4 < n:
        smallest = min(smallest, rho[lag] + rho[lag + 1])
        time, lag = time + 2 * smallest, lag + 2
    time += rho[lag] if rho[lag] + rho[lag + 1] >= 0 else max(rho[lag], 0)
    return x.size / max(time, 1 / np.log10(x.size))


@pytest.mark.parametrize("shape", [(1, 201), (4, 11), (3, 40), (4, 129), (2, 1500), (40, 60)])
@pytest.mark.parametrize("rho", [-0.6, 0.3, 0.9, 0.995])
@pytest.mark.parametrize("digits", [1, 15], ids=["ties", "no ties"])
def test_definitions(shape, rho, digits):
    x = autoregressive(rho, shape).round(digits)
    halves = split(x)
    folded = np.abs(halves - np.median(halves))
    below = [split(x <= np.quantile(x, share)).astype(float) for share in (0.05, 0.95)]
    assert lk.rhat(x) == pytest.approx(max(plain_rhat(scores(halves)), plain_rhat(scores(folded))))
    assert lk.ess(x) == pytest.approx(plain_ess(scores(halves)))
    assert lk.ess(x, "tail") == pytest.approx(min(plain_ess(b) for b in below if np.ptp(b)))
    assert lk.mcse(x) == pytest.approx(x.std(ddof=1) / np.sqrt(plain_ess(halves)))


def test_a_correlation_of_point_nine_costs_a_factor_of_nineteen():
    x = autoregressive(0.9, (4, 100_000))
    assert lk.ess(x) == pytest.approx(x.size / 19, rel=0.05)
    assert lk.mcse(x) / (x.std() / np.sqrt(x.size)) == pytest.approx(4.36, rel=0.03)


def test_intervals_from_the_mcse_cover_where_naive_ones_do_not():
    chains = autoregressive(0.9, (1000, 2000))
    misses = np.abs(chains.mean(axis=1))
    naive = np.mean(misses < 1.96 * chains.std(axis=1) / np.sqrt(2000))
    assert naive == pytest.approx(0.347, abs=0.045)
    assert np.mean(misses < 1.96 * lk.mcse(chains.T[None])) == pytest.approx(0.95, abs=0.025)


def test_splitting_exposes_a_common_drift():
    x = autoregressive(0, (4, 1000)) + np.linspace(0, 4, 1000)
    assert plain_rhat(x) < 1.001
    assert lk.rhat(x) > 1.3


def test_folding_exposes_a_stuck_chain():
    x = autoregressive(0, (4, 1000))
    x[3] = 0
    assert plain_rhat(split(x)) < 1.001
    assert lk.rhat(x) == pytest.approx(1.5, abs=0.05)


def test_constant_chains_have_not_converged():
    same, different = np.full((4, 100), 0.1), np.ones((4, 100)) * [[1], [2], [3], [4]]
    assert np.isnan([lk.rhat(same), lk.ess(same), lk.ess(same, "tail"), lk.mcse(same)]).all()
    assert lk.rhat(different) == np.inf
    assert lk.ess(different) < 10


def test_ranks_ignore_units_and_heavy_tails():
    x = autoregressive(0.5, (4, 500))
    assert lk.ess(np.sinh(20 * x)) == lk.ess(1e-200 * x) == lk.ess(x)
    assert lk.mcse(1e9 + x) == pytest.approx(lk.mcse(x), rel=1e-5)
    assert 1e30 * lk.mcse(1e-30 * x) == pytest.approx(lk.mcse(x))


def test_shapes():
    x = autoregressive(0.5, (4, 200, 3))
    before = x.copy()
    assert lk.ess(x).tolist() == [lk.ess(x[:, :, i]) for i in range(3)]
    assert lk.rhat(x[0, :, 0].tolist()) == lk.rhat(x[:1, :, 0])
    assert lk.mcse(x[:, :, 0] > 0) == lk.mcse((x[:, :, 0] > 0) * 1.0)
    assert np.array_equal(lk.rhat(lk.Draws(x, ["a", "b", "c"])), lk.rhat(x))
    assert np.array_equal(x, before)


@pytest.mark.parametrize(
    ("x", "message"),
    [
        (np.ones((4, 3)), "at least 4 draws"),
        (np.ones((1000, 5)), "1000 chains of only 5 draws"),
        (np.ones((2, 5, 2, 2)), "shape"),
        ([], "shape"),
        ([[1, 2, 3, 4], [1, 2, np.nan, 4]], r"x\[1, 2\] is nan"),
        ([[1, 2, 3, 4], [1, 2]], "rows of equal length"),
    ],
)
def test_bad_draws(x, message):
    with pytest.raises(ValueError, match=message):
        lk.rhat(x)


def test_bad_kind():
    with pytest.raises(ValueError, match="'bulk', 'tail' or 'mean'"):
        lk.ess(np.arange(10), kind="tails")


@pytest.mark.parametrize("count", [4, 1030, 5000, 200_000])
def test_the_table_of_scores_is_scipy_s(count):
    ranks = np.arange(2, 2 * count + 1) / 2
    expected = stats.norm.ppf((ranks - 3 / 8) / (count + 1 / 4))
    np.testing.assert_allclose(_score_table(count), expected, rtol=0, atol=1e-10)


@pytest.mark.parametrize("length", [20, 21])
def test_the_summary_s_shared_sort_changes_no_diagnostic(length):
    for seed in range(20):
        values = np.random.default_rng(seed).normal(size=(4, length, 1)).cumsum(axis=1)
        table = lk.Draws(values, ("a",)).summary()
        alone = [lk.ess(values), lk.ess(values, "tail"), lk.rhat(values)]
        assert np.array_equal([table["ess_bulk"], table["ess_tail"], table["r_hat"]], alone)
