"""Bounds, differences and the search for a peak, each against an exact answer."""

import numpy as np
import pytest

from lecturekit.density import differences, sweeps
from lecturekit.density.bounds import Bounds
from lecturekit.density.calling import UserFunction, shown
from lecturekit.density.ellipse import Ellipse
from lecturekit.density.newton import find_peak
from lecturekit.density.target import Target

pytestmark = pytest.mark.usefixtures("far_fetched")
PAIRS = [None, (2, None), (None, -3), (1, 5)]
NAMES, POINT = tuple("abcd"), np.array([-7, 2.5, -6, 4])
CURVATURE = np.array([[4.0, 1, 0.5], [1, 2, -1], [0.5, -1, 3]])


def target_of(log_density, start, gradient=None, bounds=None):
    return Target(log_density, start, gradient, True, bounds)


def bowl(gradient=False):
    def height(t):
        return -np.sum((t - 1) @ CURVATURE * (t - 1), axis=1) / 2

    return target_of(height, [9, -4, 30], (lambda t: (1 - t) @ CURVATURE) if gradient else None)


def test_bounds_stretch_each_kind_of_range_and_back():
    bounds = Bounds(PAIRS, NAMES)
    free = bounds.free(POINT)
    assert free == pytest.approx([-7, np.log(0.5), np.log(3), np.log(3)])
    assert bounds.natural(free) == pytest.approx(POINT)
    assert bounds.natural(-free)[3] == pytest.approx(2)
    stretch, shift = bounds.chain_rule(free)
    assert stretch == pytest.approx([1, 0.5, -3, 0.75])
    assert shift == pytest.approx([0, 1, 1, -0.5])
    assert bounds.log_jacobian(free) == pytest.approx(np.log(0.5 * 3 * 0.75))
    assert bounds.inside(np.array([0, 2, -3, 5])).tolist() == [True, False, False, False]


def test_a_value_near_a_limit():
    bounds = Bounds(PAIRS, NAMES)
    assert bounds.at_limit(np.array([-1e101, 2 + 1e-15, -3 - 1e-15, 5])).all()
    assert not bounds.at_limit(np.array([1e99, 2 + 1e-14, -3 - 1e-14, 1.5])).any()


@pytest.mark.parametrize("given", [False, True])
def test_slopes_on_the_free_scale_include_the_jacobian(given):
    target = target_of(lambda t: -np.sum(t**2, 1) / 2, POINT, np.negative if given else None, PAIRS)
    exact = -POINT * [1, 0.5, -3, 0.75] + [0, 1, 1, -0.5]
    directions = np.array([[1.0, 2, 0, 0], [0, 0, 1, -1]])
    slopes = target.slopes(target.start[None], directions)
    assert slopes[0] == pytest.approx(directions @ exact, rel=1e-3)

    walled = target.walled(target.start)
    assert walled.start == pytest.approx(POINT)
    assert walled(np.array([POINT, -POINT])) == pytest.approx([-POINT @ POINT / 2, -np.inf])


def test_the_user_s_function_never_sees_an_impossible_point():
    def picky(t):
        assert np.isfinite(t).all()
        return -(t[:, 0] ** 2)

    target = target_of(picky, [0])
    assert target(np.array([[np.nan], [2], [np.inf]])).tolist() == [-np.inf, -4, -np.inf]
    assert target(np.array([[np.nan]])).tolist() == [-np.inf]
    assert target.evaluations == 4


@pytest.mark.parametrize("vectorized", [False, True])
def test_arithmetic_that_fails_costs_only_its_own_point(vectorized):
    def fragile(t):
        assert len(t) <= 160
        if (t == 200).any():
            raise ZeroDivisionError
        return 2 * t[..., 0]

    function, points = UserFunction("f", fragile, vectorized), np.arange(330.0)[:, None]
    expected = np.where(points[:, 0] == 200, np.nan, 2 * points[:, 0])
    assert np.array_equal(function(points), expected, equal_nan=True)
    with pytest.raises(ZeroDivisionError) as caught:
        function(points[200:201], forgiving=False)
    note = caught.value.__notes__[0]
    assert ("shape (1, 1)" if vectorized else "parameters, [200]") in note
    assert note.endswith("should return -inf.")


def test_a_long_point_is_shortened_in_a_message():
    assert shown(np.arange(8.0)) == "[0, 1, 2, 3, 4, 5, 6, 7]"
    assert shown(np.arange(9.0)) == "[0, 1, 2, 3, 4, 5, 6, 7, ...]"


def test_an_ellipse_keeps_the_covariance_of_any_axes():
    axes = np.array([[1.0, -2], [-3, 0.5]])
    ellipse, cov = Ellipse.spanning(np.array([1.0, 2]), axes), axes.T @ axes
    assert ellipse.axes.T @ ellipse.axes == pytest.approx(cov)
    assert ellipse.sd**2 == pytest.approx(cov.diagonal())
    assert ellipse.log_volume == pytest.approx(np.log(np.linalg.det(2 * np.pi * cov)) / 2)
    for endless, other in [
        (None, [[1e49, 1], [0, 1e-11]]),
        (0, [[1e51, 0], [0, 1]]),
        (1, [[1, 1e3], [0, 1e-10]]),
    ]:
        assert Ellipse(np.zeros(2), np.array(other)).endless() == endless


@pytest.mark.parametrize("gradient", [False, True])
def test_slope_and_curvature_along_any_steps(gradient):
    target, steps = bowl(gradient), np.array([[1, 0.5, 0], [0, 2, 1], [-1, 0, 0.3]])
    height = float(target(target.start))
    slope, curvature = differences.slope_and_curvature(target, target.start, height, steps)
    assert slope == pytest.approx(steps @ CURVATURE @ (1 - target.start))
    assert curvature == pytest.approx(steps @ CURVATURE @ steps.T)


@pytest.mark.parametrize("power", [1, 2, 4, 8])
@pytest.mark.parametrize("first", [1e-7, 0.02, 3, 1e6])
def test_steps_are_fitted_to_the_bend_in_a_few_tries(power, first):
    target = target_of(lambda t: -np.sum(np.abs(t / [1, 50]) ** power, axis=1), [0, 0])
    steps = differences.fit_steps(target, np.zeros(2), 0, first * np.eye(2), bend=0.1)
    ratios = -2 * target(steps) / 0.1
    assert np.all((ratios >= 1 / 4) & (ratios <= 4))
    assert target.evaluations <= (18 if power == 2 else 50)


def test_a_step_ends_at_a_wall_or_at_the_longest():
    target = target_of(lambda t: np.where(np.abs(t[:, 0]) < 7, 0, -np.inf), [0, 0])
    to_wall, endless = differences.fit_steps(target, np.zeros(2), 0, np.eye(2) / 100, 1).diagonal()
    assert 7 / 1.5 < to_wall < 7
    assert endless == pytest.approx(differences.LONGEST)


@pytest.mark.parametrize("point", [-40, 0.6, 3])
def test_a_gradient_that_is_a_little_wrong_is_refused(point):
    def check(error):
        target = target_of(lambda t: -(t[:, 0] ** 2), [point], lambda t: -2 * t * (1 + error))
        differences.check_gradient(target, target.start[None])

    check(1e-4)
    with pytest.raises(ValueError, match=f"where the slope is {-2 * point:.4g}"):
        check(0.03)


@pytest.mark.parametrize("gradient", [False, True])
def test_newton_needs_two_rounds_for_a_parabola(gradient):
    target = bowl(gradient)
    peak, found = find_peak(target, target.start, 0.01)
    assert found
    assert peak.centre == pytest.approx(np.ones(3))
    assert peak.axes.T @ peak.axes == pytest.approx(np.linalg.inv(CURVATURE))
    assert target.evaluations <= 75


@pytest.mark.parametrize(
    "log_density",
    [lambda t: t[:, 0], lambda t: 0 * t[:, 0], lambda t: np.where(t[:, 0] < 2, t[:, 0], -np.inf)],
)
def test_newton_soon_gives_up_where_there_is_no_peak(log_density):
    target = target_of(log_density, [1])
    assert not find_peak(target, target.start, 0.2)[1]
    assert target.evaluations < 600


@pytest.mark.parametrize(
    ("log_density", "start", "mean", "sd"),
    [
        (lambda x: np.where(x > 0, -x / 1000, -np.inf), 1e-9, 1000, 1000),
        (lambda x: np.where(x < 5, x * 1000, -np.inf), -3, 4.999, 0.001),
        (lambda x: np.where(np.abs(x - 40) < 10, 0, -np.inf), 49.9, 40, 5.8),
        (lambda x: -np.abs(x - 7), -500, 7, 1.4),
        (lambda x: -((x / 3) ** 8), 0.01, 0, 1.7),
    ],
)
def test_the_mass_is_located_at_a_wall_a_corner_or_a_flat_top(log_density, start, mean, sd):
    target = target_of(lambda t: log_density(t[:, 0]) - t[:, 1] ** 2 / 8, [start, 9])
    fit = sweeps.locate(target, target.start)
    assert np.abs((fit.centre - [mean, 0]) / [sd, 2]).max() < 1.2
    assert np.abs(np.log(fit.sd / [sd, 2])).max() < 1
    assert target.evaluations < 5000


def test_a_normal_peak_needs_no_sweeps_and_has_its_exact_mass():
    target = bowl()
    peak = sweeps.locate(target, target.start)
    assert target.evaluations < 100
    area = np.log(np.linalg.det(2 * np.pi * np.linalg.inv(CURVATURE))) / 2
    assert sweeps.log_mass(target, peak) == pytest.approx(area)
    assert sweeps.log_mass(target, Ellipse(peak.centre, 1e-16 * peak.axes)) < -1e200


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_a_sum_over_the_wrong_axis_shows_at_any_size(size):
    with pytest.raises(ValueError, match="one number for each row"):
        target_of(lambda t: -np.sum(t**2, axis=0) if len(t) > 1 else t[:, 0], np.ones(size))


def test_a_mean_over_the_rows_shows_far_from_zero():
    with pytest.raises(ValueError, match="other rows"):
        target_of(lambda t: -np.log(t.mean()) + 0 * t[:, 0], [1e6])


@pytest.mark.parametrize("kind", [int, np.float32, complex])
def test_a_batch_of_another_type_comes_back_as_floats(kind):
    results = UserFunction("f", lambda t: t[:, 0].astype(kind), True)(np.array([[1.0], [2]]))
    assert (results.dtype, results.tolist()) == (np.float64, [1, 2])


def test_a_peak_as_narrow_as_rounding_has_no_mass():
    target = target_of(lambda t: 0 * t[:, 0], [1])
    masses = [
        sweeps.log_mass(target, Ellipse(np.ones(1), np.array([[sd]]))) for sd in (3e-15, 1e-15)
    ]
    assert masses[1] < -1e200 < masses[0]
