"""The search for peaks, and for a density that never falls off."""

import numpy as np
import pytest

from lecturekit.density.ellipse import Ellipse
from lecturekit.density.target import Target
from lecturekit.mcmc import survey
from lecturekit.mcmc.slabs import slabs

pytestmark = pytest.mark.usefixtures("far_fetched")


def mixture(places, sds, log_masses, start=None):
    places, sds = np.array(places, dtype=float), np.array(sds, dtype=float)

    def log_density(t):
        squares = np.sum((t[:, None] - places) ** 2, axis=2) / sds**2
        heights = log_masses - places.shape[1] * np.log(sds) - squares / 2
        return np.logaddexp.reduce(heights, axis=1)

    return Target(log_density, places[0] + 0.1 if start is None else start, vectorized=True)


def found(target, seed=0):
    return survey.survey(target, np.random.default_rng(seed))


def unit(*centre):
    return Ellipse(np.array(centre, dtype=float), np.eye(len(centre)))


def test_each_peak_gets_its_shape_and_a_share_by_its_mass():
    proposal, endless = found(mixture([[0, 0], [30, -20]], [1, 2], [0, np.log(0.25)]))
    assert endless is None
    assert proposal.peaks[1].centre == pytest.approx([30, -20], abs=0.01)
    assert proposal.peaks[1].sd == pytest.approx([2, 2], rel=0.01)
    assert proposal.shares == pytest.approx([1.1 / 1.45, 0.35 / 1.45], abs=0.001)


@pytest.mark.parametrize(("log_mass", "places"), [(-11.5, [0, 20]), (-12.5, [0]), (12.5, [20])])
def test_a_negligible_peak_is_left_out_even_if_it_is_the_start(log_mass, places):
    proposal, _ = found(mixture([[0], [20]], [1, 1], [0, log_mass]))
    assert [round(peak.centre[0]) for peak in proposal.peaks] == places


def test_the_search_ends_at_eight_peaks():
    proposal, _ = found(mixture(np.arange(12)[:, None] * 15, np.ones(12), np.zeros(12)))
    assert len(proposal.peaks) == 8


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("place", "sd"),
    [([9, -7, 8, 3, -5, 6], 0.7), ([400, -900, 300], 1), ([0, 0, 0, 0, 60], 0.3), ([12, 9], 0.4)],
)
def test_a_second_peak_in_no_special_place(place, sd, seed):
    here = np.arange(len(place)) + 3.0
    proposal, _ = found(mixture([here, here + place], [1, sd], [0, 0]), seed)
    assert [peak.centre for peak in proposal.peaks] == [
        pytest.approx(each, abs=0.01) for each in (here, here + place)
    ]


def test_the_usual_places_of_a_second_peak_are_tried():
    here, start = np.array([100.0, 300, 700]), np.array([90.0, 280, 650])
    others = [-here, 2 * start - here, here[::-1], [0, 0, 0], [300, 100, 700], [100, 700, 300]]
    target = mixture([here, *others], np.ones(7), np.zeros(7), start)
    assert set(map(tuple, survey._other_guesses(target, unit(*here)))) == set(map(tuple, others))


def test_a_parameter_with_a_limited_range_is_tried_along_it():
    def log_density(t):
        return np.where((t[:, 1] > -50) & (t[:, 1] < 400), -(t[:, 0] ** 2) / 2, -np.inf)

    guesses = survey._other_guesses(Target(log_density, [0, 0], vectorized=True), unit(0, 0))[4:]
    assert not guesses[:, 0].any()
    assert 6 <= len(guesses) <= 12
    assert np.diff([-50, *guesses[:, 1], 400]).max() < 80


def test_a_valley_must_be_deep_enough_to_part_two_points():
    def parted(depth):
        target = Target(lambda t: -depth * np.sin(t[:, 0]) ** 2, [0], vectorized=True)
        return survey._parted(target, np.array([np.pi]), [unit(0)])

    assert (parted(0.9), parted(1.1)) == (False, True)


def test_scouts_climb_to_the_other_peak_or_are_dropped():
    target = mixture([[0, 0], [50, 0]], [1, 3], [0, 0])
    scouts = survey._climb(target, unit(0, 0), np.array([[-5.0, 1], [70, 30], [1, 1], [40, -9]]))
    assert scouts == pytest.approx(np.array([[50, 0]] * 2), abs=0.5)


@pytest.mark.parametrize(
    ("tail", "endless"),
    [
        (lambda b: -0.49 * np.log1p(b**2), 1),
        (lambda b: -0.6 * np.log1p(b**2), None),
        (lambda b: np.logaddexp(-(b**2), -150), 1),
        (lambda b: np.logaddexp(-(b**2), np.where(b < 0, -30, -np.inf)), 1),
        (lambda b: np.logaddexp(-(b**2), -30 - np.log1p(b**2)), None),
        (lambda b: 0 * b, 1),
    ],
)
def test_a_tail_with_endless_mass_names_its_parameter(tail, endless):
    target = Target(lambda t: tail(t[:, 1]) - t[:, 0] ** 2 - t[:, 2] ** 2, [1] * 3, None, True)
    proposal, named = found(target)
    assert named == endless
    assert proposal.shares.tolist() == [1]
    assert np.isfinite(proposal.draw(10, np.random.default_rng(0))).all()


@pytest.mark.parametrize(("log_mass", "endless"), [(-1, 0), (-2, None)])
def test_mass_that_lies_a_hundred_million_widths_away_counts_as_endless(log_mass, endless):
    assert survey._endless(mixture([[0], [0]], [1, 1e8], [0, log_mass]), unit(0)) == endless


def test_widths_are_in_the_user_s_units():
    target = Target(lambda t: -t[:, 0] - t[:, 1] ** 2, [5, 0], None, True, [(0, None), None])
    assert survey._widths(target, Ellipse(target.start, np.diag([0.1, 3]))) == pytest.approx(
        [0.5, 3]
    )


def test_a_guess_is_promising_only_if_it_is_far_and_higher_than_a_normal_tail():
    target = Target(lambda t: -np.minimum(t[:, 0] ** 2 / 2, 20), [0], vectorized=True)
    guesses = np.array([[4.0], [8], [10], [-50]])
    assert survey._promising(target, unit(0), guesses).ravel().tolist() == [10, -50]


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("log_mass", [0, -5])
def test_a_slab_under_a_spike_gets_its_width_and_its_mass(size, log_mass):
    target = mixture(np.zeros((2, size)), [1, 1e4], [0, log_mass])
    ((slab, ratio),) = slabs(target, unit(*np.zeros(size)))
    assert slab.sd == pytest.approx(np.full(size, 1e4))
    assert ratio == pytest.approx(log_mass, abs=0.01)
    assert found(target)[0].shares[1] == pytest.approx(0.5 if log_mass == 0 else 0.09, abs=0.01)


@pytest.mark.parametrize(
    "target",
    [
        mixture([[0], [0]], [1, 1e4], [0, -7.5]),
        mixture([[0], [0]], [1, 5], [0, 0]),
        mixture([[0], [100]], [1, 10], [0, 0]),
        Target(lambda t: -np.log1p(t[:, 0] ** 2), [0], vectorized=True),
    ],
    ids=["negligible", "narrow", "a second peak", "a heavy tail"],
)
def test_what_is_no_slab(target):
    assert not list(slabs(target, unit(0)))


def test_slabs_count_among_the_eight_peaks():
    def each_on_a_slab(t):
        return np.logaddexp(-(t**2) / 2, -((t / 1e4) ** 2) / 2 - np.log(1e4)).sum(axis=1)

    assert len(found(Target(each_on_a_slab, np.zeros(9), vectorized=True))[0].peaks) == 8


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("ridge", [[1, 0], [0.6, 0.8]])
def test_mass_far_along_a_ridge_is_seen_on_either_side(side, ridge):
    along, across = np.array([ridge, [-ridge[1], ridge[0]]])
    peak = Ellipse.spanning(np.zeros(2), np.array([along, across / 1e6]))

    def log_density(t):
        far = np.where(np.abs(side * t @ along - 1e8) < 1e7, -10, -np.inf)
        return np.logaddexp(-((t @ along) ** 2), far) - (t @ across) ** 2

    assert survey._endless(Target(log_density, [0, 0], vectorized=True), peak) is not None


def test_the_highest_leads_come_first():
    target = mixture([[0], [30], [-70]], [1, 1, 1], [0, -6, -1])
    leads = survey._leads(target, unit(0), np.random.default_rng(0))
    assert leads[0] == pytest.approx(-70, abs=1)
    assert np.all(np.diff(target(leads)) <= 0)
