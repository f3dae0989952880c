"""Each sign of trouble on draws that are made to show it, and on draws that just do not."""

import numpy as np
import pytest

from lecturekit.density.ellipse import Ellipse
from lecturekit.density.target import Target
from lecturekit.mcmc import advice
from lecturekit.mcmc.moves import State
from lecturekit.mcmc.pilot import Pilot
from lecturekit.mcmc.proposal import Proposal

pytestmark = pytest.mark.usefixtures("far_fetched")
NAMES = ("a", "b")


def target_of(log_density=lambda t: -np.sum(t**2, axis=1) / 2, bounds=None, start=(0.5, 0.5)):
    return Target(log_density, start, None, True, bounds, NAMES[: len(start)])


def peaks(*places):
    found = [Ellipse(np.array([place, 0.0]), np.eye(2)) for place in places]
    return Proposal(found, np.full(len(found), 1 / len(found)))


def cloud():
    return np.random.default_rng(0).normal(size=(500, 4, 2))


def bad_model(target, points, proposal=None, heights=(0, 0), weights=(0.5, 0.5)):
    state = State(np.zeros((2, 2)), np.array(heights))
    pilot = Pilot(proposal or peaks(0), state, np.array(weights))
    return advice.bad_model(target, pilot, None, points, np.random.default_rng(1))


@pytest.mark.parametrize(
    ("bulk", "tail", "rhat", "said"),
    [
        ([400, 900], [200, np.nan], [1.0, 1.0099], ""),
        ([400, 900], [200, 300], [1.0, 1.01], "R-hat is 1.010 for b (it should be below 1.01)"),
        ([900, 399.9], [9, 9], [1, 1], "the bulk ESS is 399 for b (it should reach 400)"),
        (
            [400, 400],
            [199, 300],
            [1.5, 1],
            "R-hat is 1.500 for a (it should be below 1.01), and "
            "the tail ESS is 199 for a (it should reach 200)",
        ),
    ],
)
def test_the_worst_diagnostic_is_named(bulk, tail, rhat, said):
    message = advice.unmixed(NAMES, *np.array([bulk, tail, rhat], dtype=float), ess=400)
    assert message == (said and f"The chains have not converged: {said}.")


def test_a_parameter_that_never_moved_is_named():
    values = cloud().swapaxes(0, 1) * [1, 0]
    assert advice.short_run(NAMES, values, "Mend it.").startswith("b never moved.")
    assert advice.short_run(NAMES, values + cloud().swapaxes(0, 1), "Mend it.") == ""


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(
    ("hamiltonian", "chance", "sticks"),
    [(True, 0.13, True), (True, 0.17, False), (False, 0.04, True), (False, 0.06, False)],
)
def test_chains_that_stick_in_one_tail(side, hamiltonian, chance, sticks):
    points = cloud()
    outer = side * points[..., 1] >= np.sort(side * points[..., 1], axis=None)[-40]
    chances = np.where(outer, chance, 0.5)
    said = advice.sticking(target_of(), points, chances, hamiltonian)
    place = np.median(points[outer, 1])
    assert said.startswith(f"The chains stick where b is near {place:.3g},") if sticks else not said
    assert not advice.sticking(target_of(start=[0]), points[..., 1:], chances, hamiltonian)


def test_every_chain_must_reach_every_peak():
    points = cloud()
    points[0, :3, 0] = 20
    assert "the one near [20, 0]" in advice.missed_peak(target_of(), peaks(0, 20), points)
    points[7, 3, 0] = 20
    assert advice.missed_peak(target_of(), peaks(0, 20), points) == ""


def test_two_peaks_are_no_fault_and_three_are():
    assert bad_model(target_of(), cloud(), peaks(0, 20)) == ""
    assert "at least 3 separate" in bad_model(target_of(), cloud(), peaks(0, 20, 40))


@pytest.mark.parametrize(
    ("free", "piled"), [(-400, True), (-300, False), (240, True), (220, False)]
)
def test_draws_at_the_end_of_floating_point(free, piled):
    points, target = cloud(), target_of(bounds=[None, (0, None)])
    points[:10, :, 1] = free
    assert bad_model(target, points).startswith("b came as close") == piled


@pytest.mark.parametrize(
    ("beyond", "broken"),
    [
        (lambda b: np.exp(1e4 * b) * 0, True),
        (lambda b: np.log(-b), False),
        (lambda b: -np.inf, False),
    ],
)
def test_an_overflow_is_told_from_the_edge_of_the_support(beyond, broken):
    def log_density(t):
        heights = -np.sum(t**2, axis=1) / 2
        heights[t[:, 1] > 1] = beyond(t[t[:, 1] > 1, 1])
        return heights

    said = bad_model(target_of(log_density), np.minimum(cloud(), 1), heights=(0, -np.inf))
    assert ("after an overflow" in said) == broken


@pytest.mark.parametrize(("rise", "spike"), [(15, False), (22, True)])
def test_a_density_that_rises_far_above_the_draws(rise, spike):
    top = np.array([-30, 100 + np.sqrt(2 * rise)])
    target = target_of(lambda t: -np.sum((t - top) ** 2, axis=1) / 2)
    points = cloud() * [0.1, 0.01] + [-30, 100]
    said = bad_model(target, points, weights=(1, 0))
    assert "a spike at extreme values of b" in said if spike else not said
