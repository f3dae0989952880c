"""What `sample` does next, when the diagnostics and the warm-up are made to say certain things."""

import importlib

import numpy as np
import pytest

import lecturekit as lk
from lecturekit.mcmc import advice
from lecturekit.mcmc.chains import Stepping

module = importlib.import_module("lecturekit.mcmc.sample")
ENOUGH = (5000, 5000, 1)


def normal(t):
    return -np.sum(t**2, axis=1) / 2


def skewed(t):
    return np.sum(t - np.exp(t), axis=1)


def script(monkeypatch, *diagnoses):
    """The chains' lengths at each look, as the bulk ESS, tail ESS and R-hat go through these."""
    lengths = []

    def mixing(values):
        lengths.append(values.shape[1])
        return np.array(diagnoses[min(len(lengths), len(diagnoses)) - 1], dtype=float)[:, None]

    monkeypatch.setattr(module, "mixing", mixing)
    return lengths


@pytest.mark.parametrize(
    ("first", "growth"),
    [
        ((500, 5000, 1), 2.3),
        ((5000, 250, 1), 2.3),
        ((5000, 5000, 1.02), 2.3),
        ((999, 5000, 1), 1.25),
        ((10, 5000, 1), 3),
    ],
)
def test_the_chains_grow_by_what_the_worst_diagnostic_lacks(monkeypatch, first, growth):
    lengths = script(monkeypatch, first, ENOUGH)
    lk.sample(normal, [0], vectorized=True)
    assert lengths[1] == pytest.approx(growth * lengths[0], abs=2.5)
    assert lengths[1] % 2 == 0


@pytest.mark.parametrize(("bulk", "low", "high"), [(10, 0.1, 0.35), (990, 0.93, 1.03)])
def test_a_hopeless_run_stops_early_and_a_near_miss_spends_its_budget(monkeypatch, bulk, low, high):
    rows = []
    script(monkeypatch, (bulk, 5000, 1))
    with pytest.warns(lk.ConvergenceWarning, match="raise the budget"):
        lk.sample(lambda t: rows.append(len(t)) or normal(t), [0], None, True, budget=100_000)
    assert low < sum(rows) / 100_000 < high


def test_glides_that_stick_are_tried_twice_more_with_shorter_leaps(monkeypatch):
    steps, converge = [], module._Job.converge
    script(monkeypatch, ENOUGH)
    monkeypatch.setattr(advice, "sticking", lambda *arguments: "They stick.")
    monkeypatch.setattr(
        module._Job, "converge", lambda job, c, e: steps.append(c.step) or converge(job, c, e)
    )
    with pytest.warns(lk.ConvergenceWarning, match="They stick"):
        lk.sample(skewed, np.zeros(12), lambda t: 1 - np.exp(t), True, ess=10)
    assert np.divide(steps[0], steps) == pytest.approx([1, 2.5, 6.25])


@pytest.mark.parametrize(
    ("worths", "walled"), [([0.21], False), ([0.1, 0.14], False), ([0.1, 0.16], True)]
)
def test_bounds_become_walls_only_if_stretching_does_badly_and_walls_much_better(
    monkeypatch, worths, walled
):
    targets = []

    def warm_up(chains, limit):
        targets.append(chains.target)
        return [*worths, 1][len(targets) - 1]

    script(monkeypatch, ENOUGH)
    monkeypatch.setattr(Stepping, "warm_up", warm_up)
    monkeypatch.setattr(advice, "sticking", lambda *arguments: "")
    lk.sample(lambda t: -t.sum(axis=1), np.ones(12), None, True, [(0, None)] * 12, ess=10)
    assert len(targets) == len(worths) + 1
    assert (targets[-1] is not targets[0]) == walled
