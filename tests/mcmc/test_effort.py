"""How much `sample` asks of the log density. It is counted and not timed, with room for chance."""

import numpy as np
import pytest

import lecturekit as lk


def counted(log_density, start, gradient=None, **options):
    rows = []

    def counting(function):
        return function and (lambda t: rows.append(len(t)) or function(t))

    return lk.sample(counting(log_density), start, counting(gradient), True, **options), sum(rows)


def normal(t):
    return -np.sum(t**2, axis=1) / 2


def skewed(t):
    return np.sum(t - np.exp(t), axis=1)


def slope_of_skewed(t):
    return 1 - np.exp(t)


@pytest.mark.parametrize(
    ("log_density", "size", "gradient", "ess", "sampler", "chains", "most"),
    [
        (normal, 1, None, 1000, "independence", 8, 3500),
        (normal, 6, None, 8000, "independence", 50, 17_500),
        (normal, 6, np.negative, 3200, "independence", 20, 9500),
        (normal, 2, np.negative, 6200, "independence", 100, 12_000),
        (normal, 2, None, 40_000, "independence", 160, 65_000),
        (skewed, 12, None, 1000, "random-walk", 8, 250_000),
        (skewed, 12, slope_of_skewed, 1000, "Hamiltonian", 8, 60_000),
    ],
)
def test_the_method_suits_the_posterior_and_stops_when_it_has_enough(
    log_density, size, gradient, ess, sampler, chains, most
):
    draws, evaluations = counted(log_density, np.full(size, 0.3), gradient, ess=ess)
    assert draws.sampler.startswith(sampler)
    assert len(draws.values) == chains
    assert ess <= lk.ess(draws).min() < (1.7 if sampler == "independence" else 6) * ess
    assert evaluations < most


@pytest.mark.parametrize("budget", [60_000, 200_000])
def test_a_hopeless_run_gives_up_within_its_budget(budget):
    def thin_ring(t):
        return -(((np.linalg.norm(t, axis=1) - 1) / 1e-3) ** 2)

    with pytest.warns(lk.ConvergenceWarning):
        draws, evaluations = counted(thin_ring, [1, 0], budget=budget)
    assert budget / 4 < evaluations < 1.1 * budget
    assert draws.values.size < 100_000


def test_a_run_that_can_finish_is_given_its_budget():
    draws, needed = counted(skewed, np.zeros(12))
    again, _ = counted(skewed, np.zeros(12), budget=int(1.5 * needed))
    assert np.array_equal(again.values, draws.values)


def test_a_named_sampler_takes_the_steps_that_it_is_given():
    rows = []

    def flat_inside(t):
        rows.append(len(t))
        return -np.sum((t / 1e6) ** 2, axis=1)

    def run(sampler, warmup, **options):
        rows.clear()
        with pytest.warns(lk.ConvergenceWarning):
            draws = sampler(
                flat_inside, [5, 5], draws=200, chains=20, warmup=warmup, vectorized=True, **options
            )
        return draws.values, sum(rows)

    walked, calls = run(lk.metropolis, 0, step=[1, 30])
    assert np.diff(walked, axis=1).std(axis=(0, 1)) == pytest.approx([1, 30], rel=0.05)
    assert walked[:, 0].mean(axis=0) == pytest.approx([5, 5], abs=25)
    later, more = run(lk.metropolis, 7, step=[1, 30])
    assert np.array_equal(later[:, :-7], walked[:, 7:])
    assert more - calls == pytest.approx(7 * 20, abs=60)

    # From 2 to 6 leaps, whose mean square is 18.
    glided, _ = run(lk.hmc, 0, gradient=lambda t: -2e-12 * t, step=0.5, leaps=4)
    assert np.diff(glided, axis=1).var() == pytest.approx(0.25 * 18, rel=0.12)
