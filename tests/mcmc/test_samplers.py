"""What every sampler must do: match an exact posterior, be calibrated, and warn."""

import re

import numpy as np
import pytest
from scipy import stats

import lecturekit as lk
from lecturekit.mcmc import progress


def model(data):
    """Normal data, with precision ~ Gamma(3, 2) and mean | precision ~ N(0, 1 / precision)."""
    n, power = len(data) + 1, 2 + (len(data) + 1) / 2

    def scatter(mean):
        return 2 + (data @ data - 2 * mean * data.sum() + n * mean**2) / 2

    def log_density(t):
        return power * np.log(t[:, 1]) - t[:, 1] * scatter(t[:, 0])

    def gradient(t):
        by_mean = t[:, 1] * (data.sum() - n * t[:, 0])
        return np.column_stack([by_mean, power / t[:, 1] - scatter(t[:, 0])])

    conditionals = {
        "mean": lambda s, rng: rng.normal(data.sum() / n, (n * s["precision"]) ** -0.5),
        "precision": lambda s, rng: rng.gamma(power + 1, 1 / scatter(s["mean"])),
    }
    shape, rate = 3 + len(data) / 2, scatter(data.sum() / n)
    exact = [
        stats.t(2 * shape, data.sum() / n, np.sqrt(rate / shape / n)),
        stats.gamma(shape, scale=1 / rate),
    ]
    return log_density, gradient, conditionals, exact


def run(sampler, data, seed, **size):
    log_density, gradient, conditionals, _ = model(data)
    if sampler == "gibbs":
        return lk.gibbs(conditionals, {"mean": 0, "precision": 1}, seed=seed, **size)
    options = {"vectorized": True, "bounds": [None, (0, None)], "seed": seed}
    if sampler == "sample":
        return lk.sample(log_density, [0, 1], **options)
    options |= (
        size
        | {
            "metropolis": {"step": [0.7, 0.8]},
            "tuned metropolis": {},
            "hmc": {"gradient": gradient, "step": 0.2, "leaps": 3},
            "tuned hmc": {"gradient": gradient},
            "hmc by differences": {},
        }[sampler]
    )
    return (lk.hmc if "hmc" in sampler else lk.metropolis)(log_density, [0, 1], **options)


SAMPLERS = ["sample", "gibbs", "metropolis", "hmc", "tuned metropolis", "tuned hmc"]
DATA = np.array([1.2, -0.4, 2.5, 0.7, 1.9])


@pytest.mark.parametrize("sampler", [*SAMPLERS, "hmc by differences"])
def test_moments_and_distribution(sampler):
    draws = run(sampler, DATA, seed=0)
    assert draws.warning == ""
    for i, exact in enumerate(model(DATA)[3]):
        x, squares = draws[i], (draws[i] - exact.mean()) ** 2
        assert x.mean() == pytest.approx(exact.mean(), abs=4 * lk.mcse(x))
        assert squares.mean() == pytest.approx(exact.var(), abs=4 * lk.mcse(squares))
        worth = min(lk.ess(x), x.size)
        assert stats.kstest(x.ravel(), exact.cdf).statistic < 1.95 / np.sqrt(worth)


@pytest.mark.filterwarnings("ignore::lecturekit.ConvergenceWarning")
@pytest.mark.parametrize("sampler", SAMPLERS)
def test_simulation_based_calibration(sampler):
    """Draw the truth from the prior. Its rank among posterior draws must then be uniform."""
    rng, ranks = np.random.default_rng(0), []
    for seed in range(100):
        precision = rng.gamma(3, 1 / 2)
        mean = rng.normal(0, precision**-0.5)
        data = rng.normal(mean, precision**-0.5, size=5)
        last = run(sampler, data, seed, draws=4, chains=8, warmup=30).values[:8, -1]
        truth, log_density = np.array([[mean, precision]]), model(data)[0]
        # The rank of the density catches draws that ignore the data, which the others would not.
        ranks.append([*np.sum(last < truth, 0), np.sum(log_density(last) < log_density(truth))])
    for column in np.transpose(ranks):
        assert stats.chisquare(np.bincount(column, minlength=9)).pvalue > 0.001


@pytest.mark.parametrize("sampler", SAMPLERS[1:])
def test_a_short_run_warns_and_a_seed_repeats_it(sampler):
    with pytest.warns(lk.ConvergenceWarning, match="ESS.*more draws") as caught:
        first, again, other = (run(sampler, DATA, s, draws=20, chains=3).values for s in (1, 1, 2))
    assert caught[0].filename == __file__
    assert first.shape == (3, 20, 2)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_metropolis_counts_a_rejection_as_a_draw():
    draws = lk.metropolis(lambda t: -(t[:, 0] ** 2) / 2, [0], step=2.4, chains=16, vectorized=True)
    x = draws[0]
    assert x.var() == pytest.approx(1, abs=0.03)
    assert x[:, 1:][np.diff(x) != 0].var() == pytest.approx(1.13, abs=0.03)
    assert draws.acceptance == pytest.approx(2 / np.pi * np.arctan(2 / 2.4), abs=0.01)


def test_metropolis_rejects_nan():
    draws = lk.metropolis(lambda t: 4 * np.log(t[0]) - 7 * t[0], [1], step=1)
    assert draws.values.min() > 0
    assert draws.values.mean() == pytest.approx(5 / 7, abs=4 * lk.mcse(draws)[0])


def test_hmc_with_a_path_that_would_be_a_full_circle():
    options = {"step": np.pi / 10, "leaps": 20, "vectorized": True}
    draws = lk.hmc(lambda t: -(t[:, 0] ** 2) / 2, [0], np.negative, **options)
    assert draws.values.var() == pytest.approx(1, abs=0.12)


@pytest.mark.parametrize("sampler", [lk.metropolis, lk.hmc])
def test_a_named_sampler_says_that_it_missed_a_peak(sampler):
    with pytest.warns(lk.ConvergenceWarning, match="more than one peak"):
        sampler(lambda t: np.logaddexp(-(t[0] ** 2), -((t[0] - 30) ** 2)), [0], draws=300)


def test_gibbs_takes_arrays_whole_numbers_and_a_start_for_each_chain():
    places = np.array([[0, 1], [10, 11]])
    conditionals = {
        "which": lambda state, rng: int(state["beta"][0] > 5),
        "beta": lambda state, rng: rng.normal(places[state["which"]], 0.1),
    }
    starts = [{"which": 0, "beta": [0, 0]}, {"which": 1, "beta": [10, 10]}]
    with pytest.warns(lk.ConvergenceWarning, match="R-hat"):
        draws = lk.gibbs(conditionals, starts, draws=200)
    assert draws.names == ("which", "beta[0]", "beta[1]")
    assert draws["beta[1]"].mean(axis=1) == pytest.approx([1, 11], abs=0.05)
    assert starts[0] == {"which": 0, "beta": [0, 0]}


@pytest.mark.parametrize(
    ("conditional", "start", "message"),
    [
        (lambda s, rng: None, {"x": 0}, "return"),
        (lambda s, rng: np.nan, {"x": 0}, "draw of x is nan"),
        (lambda s, rng: [1, 2], {"x": 0}, r"shape \(2,\)"),
        (lambda s, rng: 1, {"y": 0}, r"must name \['x'\]"),
        (lambda s, rng: 1, [0], "dict"),
        (lambda s, rng: 1, [{"x": 0}, {"x": [0, 0]}], "same shape"),
        (3, {"x": 0}, "must be a function"),
    ],
)
def test_gibbs_refuses(conditional, start, message):
    with pytest.raises(ValueError, match=message):
        lk.gibbs({"x": conditional}, start)


@pytest.mark.parametrize(
    ("sampler", "options", "message"),
    [
        (lk.metropolis, {"step": 0}, "step is 0"),
        (lk.metropolis, {"step": [1, 1, 1]}, "step has length 3"),
        (lk.metropolis, {"draws": 10**9}, "limit"),
        (lk.metropolis, {"chains": 0}, "chains is 0"),
        (lk.hmc, {"step": 0.1}, "both step and leaps"),
        (lk.sample, {"ess": 10**9}, "limit"),
        (lk.sample, {"ess": 0}, "ess is 0"),
        (lk.sample, {"seed": -1}, "seed is -1"),
    ],
)
def test_bad_settings(sampler, options, message):
    with pytest.raises(ValueError, match=message):
        sampler(lambda t: -t @ t, [0, 0], **options)


@pytest.mark.parametrize("sampler", ["sample", "gibbs", "hmc"])
def test_only_a_long_run_shows_progress(sampler, monkeypatch, capsys):
    monkeypatch.setattr(progress, "monotonic", lambda: 0)
    run(sampler, DATA, 0)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "monotonic", iter(range(10**6)).__next__)
    run(sampler, DATA, 0)
    out, err = capsys.readouterr()
    assert out == ""
    assert ("sampling" if sampler == "sample" else "step 900") in err
    assert err.endswith(" \r")
    lk.sample(lambda t: -t @ t, [0], progress=False)
    assert capsys.readouterr() == ("", "")


@pytest.mark.filterwarnings("ignore::lecturekit.ConvergenceWarning")
def test_each_gibbs_chain_has_its_own_copy_of_the_start():
    def count_up(state, rng):
        return np.add(state["n"], 1, out=state["n"])

    start = {"n": np.zeros(2)}
    draws = lk.gibbs({"n": count_up}, start, draws=4, chains=2, warmup=3)
    assert draws["n[1]"].tolist() == [[4, 5, 6, 7]] * 2
    assert not start["n"].any()


@pytest.mark.filterwarnings("ignore::lecturekit.ConvergenceWarning")
def test_each_tuned_sampler_makes_its_own_move():
    walked, glided = (run(name, DATA, 0, draws=50) for name in ("tuned metropolis", "tuned hmc"))
    assert (walked.sampler, glided.sampler) == ("random-walk Metropolis", "Hamiltonian Monte Carlo")
    assert walked.acceptance < 0.6 < glided.acceptance


def test_an_infinite_draw_names_its_unknown():
    with pytest.raises(ValueError, match="the draw of x is inf"):
        lk.gibbs({"x": lambda state, rng: np.inf}, {"x": 0})


@pytest.mark.filterwarnings("ignore::lecturekit.ConvergenceWarning")
def test_progress_counts_the_steps_from_one(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(progress, "INTERVAL", 0)
    lk.metropolis(lambda t: -(t[:, 0] ** 2), [0], step=1, draws=4, warmup=2, vectorized=True)
    lk.gibbs({"x": lambda state, rng: rng.random()}, {"x": 0}, draws=4, warmup=2, chains=1)
    steps = re.findall(r"step (-?\d+)", capsys.readouterr().err)
    assert steps == [*"123456"] * 2
