"""The parts of a sampler, each against an exact answer. A whole run can hide a small bias."""

import numpy as np
import pytest
from scipy import stats

from lecturekit.density.ellipse import Ellipse
from lecturekit.density.target import Target
from lecturekit.mcmc.chains import Jumping, Stepping
from lecturekit.mcmc.moves import State, decide, glide
from lecturekit.mcmc.pilot import Pilot, fit_proposal
from lecturekit.mcmc.proposal import WILD, Proposal

pytestmark = pytest.mark.usefixtures("far_fetched")
AXES = np.array([[2.0, 1], [0, 0.5]])
NEAR, FAR = Ellipse(np.array([1.0, -1]), AXES), Ellipse(np.array([40.0, 5]), AXES / 3)


def rng():
    return np.random.default_rng(0)


def normal(ellipse, gradient=True):
    def slope(t):
        return -ellipse.standardise(t) @ ellipse.inverse.T

    def height(t):
        return -np.sum(ellipse.standardise(t) ** 2, axis=1) / 2

    return Target(height, ellipse.centre, slope if gradient else None, vectorized=True)


def drawn_from(ellipse, target, chains):
    points = ellipse.place(np.random.default_rng(1).standard_normal((chains, len(ellipse.centre))))
    return State(points, target(points))


def only(ellipse):
    return Proposal([ellipse], np.ones(1))


def standard(size):
    return Ellipse(np.zeros(size), np.eye(size))


def test_the_rule_accepts_with_the_ratio_and_refuses_nan():
    here, there = State(np.zeros((4, 1)), np.zeros(4)), State(np.ones((4, 1)), np.ones(4))
    after, chance = decide(here, there, np.array([3, np.log(1e-9), np.nan, -np.inf]), rng())
    assert chance == pytest.approx([1, 1e-9, 0, 0], abs=1e-20)
    assert after.points.ravel().tolist() == after.heights.tolist() == [1, 0, 0, 0]


@pytest.mark.parametrize("leaps", [1, 4])
def test_a_glide_is_the_leapfrog_of_a_spring(leaps):
    target, step = normal(NEAR), 0.9
    here = drawn_from(NEAR, target, 200)
    after, chance = glide(target, here, AXES, step, leaps, rng())
    drift, kick = np.array([[1, step / 2], [0, 1]]), np.array([[1, 0], [-step, 1]])
    before = np.stack([NEAR.standardise(here.points), rng().standard_normal((200, 2))])
    end = np.tensordot(np.linalg.matrix_power(drift @ kick @ drift, leaps), before, 1)
    gain = np.sum(end**2 - before**2, axis=(0, 2)) / 2
    assert chance == pytest.approx(np.minimum(1, np.exp(-gain)))
    moved = (after.points != here.points).any(axis=1)
    assert after.points[moved] == pytest.approx(NEAR.place(end[0])[moved])
    assert moved.mean() == pytest.approx(chance.mean(), abs=0.07)


def test_the_proposal_s_density_is_that_of_its_mixture():
    proposal = Proposal([NEAR, FAR], np.array([0.3, 0.7]))
    points = proposal.draw(50, rng())
    exact = sum(
        share * weight * stats.multivariate_t(e.centre, e.axes.T @ e.axes, df).pdf(points)
        for e, share in zip(proposal.peaks, proposal.shares, strict=True)
        for df, weight in [(1, WILD), (10, 1 - WILD)]
    )
    assert proposal.main is FAR
    assert proposal.log_weights(State(points, np.full(50, 2.0))) == pytest.approx(2 - np.log(exact))


@pytest.mark.parametrize("shares", [[1], [0.3, 0.7]])
def test_the_proposal_draws_from_that_density(shares):
    proposal = Proposal([NEAR, FAR][: len(shares)], np.array(shares))

    def cdf(x):
        return sum(
            share * weight * stats.t.cdf(x, df, e.centre[1], e.sd[1])
            for e, share in zip(proposal.peaks, shares, strict=True)
            for df, weight in [(1, WILD), (10, 1 - WILD)]
        )

    assert stats.kstest(proposal.draw(100_000, rng())[:, 1], cdf).pvalue > 0.001


def test_a_refit_moves_to_the_weighted_points_as_far_as_they_are_worth():
    z = np.array([[2.0, 1], [0, 1], [1, 2], [0, -1], [9, 9]])
    weights = np.array([2.0, 1, 3, 2, 0])
    mean = np.average(z, axis=0, weights=weights)
    cov = np.cov(z.T, aweights=weights, ddof=0)

    def refitted(worth):
        (peak,) = only(NEAR).refit(NEAR.place(z), weights, worth).peaks
        axes = peak.axes @ NEAR.inverse
        return NEAR.standardise(peak.centre), axes.T @ axes

    assert refitted(1e12)[0] == pytest.approx(mean)
    assert refitted(1e12)[1] == pytest.approx(cov)
    assert refitted(1e-12)[1] == pytest.approx(np.eye(2))
    centre, shrunk = refitted(5)
    assert centre == pytest.approx(mean / 2)
    assert shrunk == pytest.approx((cov * [[1, 5 / 9], [5 / 9, 1]] + np.eye(2)) / 2)


def test_one_wild_point_does_not_set_a_refit():
    def refitted(wild):
        points = np.array([[2.0], [-2], [2], [-2], [wild]])
        return only(standard(1)).refit(points, np.ones(5), 1e12).main

    assert refitted(1e6).centre == pytest.approx(8 / 5)
    assert refitted(1e6).sd == pytest.approx(refitted(8).sd)


def test_a_refit_gives_each_peak_its_own_points_and_gives_up_none():
    both = Proposal([NEAR, FAR], np.array([0.5, 0.5]))
    shifted = FAR.place(rng().standard_normal((4000, 2)) + np.array([1, 0]))
    after = both.refit(shifted, np.ones(4000), 4000)
    assert after.shares == pytest.approx([0.05 / 1.1, 1.05 / 1.1], abs=0.002)
    assert FAR.standardise(after.peaks[1].centre) == pytest.approx([1, 0], abs=0.06)
    assert np.abs(NEAR.standardise(after.peaks[0].centre)).max() < 1.5


def test_what_a_pilot_is_worth():
    state = State(np.arange(4.0)[:, None], np.array([0, -1, -2, -np.inf]))
    pilot = Pilot(only(standard(1)), state, np.array([0.5, 0.25, 0.25, 0]))
    assert (pilot.worth, pilot.efficiency, pilot.heaviest) == pytest.approx((8 / 3, 2 / 3, 2))
    assert pilot.hits_walls
    picked = pilot.pick(4000, rng())
    assert np.array_equal(picked.heights, -picked.points[:, 0])
    assert picked.points.mean() == pytest.approx(0.75, abs=0.05)


def test_a_pilot_mends_a_poor_proposal_and_spends_nothing_on_a_good_one():
    poor = Ellipse(NEAR.place(np.array([1.5, -1.5])), 2.5 * AXES)
    pilot = fit_proposal(normal(NEAR), only(poor), rng())
    assert pilot.efficiency > 0.6
    assert not pilot.hits_walls
    assert NEAR.standardise(pilot.proposal.main.centre) == pytest.approx([0, 0], abs=0.3)

    target = normal(NEAR, gradient=False)
    assert fit_proposal(target, good := only(NEAR), rng()).proposal is good
    assert target.evaluations == 502


def test_jumps_keep_the_posterior_and_notice_a_proposal_that_is_too_narrow():
    target = normal(NEAR)
    wide = only(Ellipse(NEAR.centre + 1, 1.5 * AXES))
    chains = Jumping(target, wide, start := drawn_from(NEAR, target, 3000), rng())
    points, accepted = chains.advance(6)
    assert chains.state.heights == pytest.approx(target(points[-1]))
    path = np.concatenate([start.points[None], points])
    assert np.array_equal(np.diff(path, axis=0).any(axis=2), accepted)
    assert stats.kstest(NEAR.standardise(points[-1]).ravel(), "norm").pvalue > 0.001

    for scale, fits in [(1, True), (0.01, False)]:
        chains = Jumping(target, only(Ellipse(NEAR.centre, scale * AXES)), start, rng())
        assert chains.can_go_on
        chains.advance(2)
        assert chains.can_go_on == fits


@pytest.mark.parametrize("hamiltonian", [False, True])
def test_steps_keep_the_posterior_and_their_size_once_tuned(hamiltonian):
    target = normal(NEAR)
    skewed = only(Ellipse(NEAR.centre + 1, np.diag([1.0, 2])))
    chains = Stepping(target, skewed, drawn_from(NEAR, target, 3000), rng(), hamiltonian, step=0.4)
    points, _ = chains.advance(4)
    assert chains.step == 0.4
    assert stats.kstest(NEAR.standardise(points[-1]).ravel(), "norm").pvalue > 0.001


def test_thinning_keeps_the_last_of_every_few_steps():
    def run(length, thin):
        target = normal(NEAR)
        chains = Stepping(target, only(NEAR), drawn_from(NEAR, target, 2), rng(), False, thin=thin)
        return chains.advance(length)

    for whole, thinned in zip(run(300, 1), run(100, 3), strict=True):
        assert np.array_equal(whole[2::3], thinned)


@pytest.mark.parametrize(
    ("size", "hamiltonian", "rate"), [(1, False, 0.48), (10, False, 0.3), (40, True, 0.85)]
)
def test_the_step_is_tuned_to_the_best_rate_of_acceptance(size, hamiltonian, rate):
    ellipse = standard(size)
    target = normal(ellipse)
    chains = Stepping(target, only(ellipse), drawn_from(ellipse, target, 200), rng(), hamiltonian)
    chains.advance(60, adapt=True)
    assert chains.advance(10)[1].mean() == pytest.approx(rate, abs=0.04)


def test_a_glide_is_long_enough_to_forget_its_start():
    target = normal(NEAR)
    here = drawn_from(NEAR, target, 100)
    chains = Stepping(target, only(NEAR), here, rng(), True, step=0.2)
    before, ends = target.evaluations, [chains.local(here)[0].points for _ in range(40)]
    assert abs(np.mean(NEAR.standardise(np.array(ends)) * NEAR.standardise(here.points))) < 0.25
    assert (target.evaluations - before) / 4000 == pytest.approx(11.2, abs=1.2)


@pytest.mark.parametrize("hamiltonian", [False, True])
def test_warming_up_learns_the_shape_or_stops_at_its_limit(hamiltonian):
    def warmed(limit):
        target, poor = normal(NEAR), Ellipse(NEAR.centre, np.eye(2) / 20)
        chains = Stepping(target, only(poor), drawn_from(poor, target, 8), rng(), hamiltonian)
        return chains.warm_up(limit), chains.proposal.main, target.evaluations

    worth, fit, spent = warmed(10**6)
    assert 0.1 < worth <= 1
    assert np.linalg.svd(fit.axes @ NEAR.inverse)[1] == pytest.approx([1, 1], abs=0.3)
    assert spent < 25_000
    worth, _, spent = warmed(0)
    assert worth == 0
    assert spent < 5000
