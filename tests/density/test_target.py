"""A log density, a gradient, a start and bounds, as students really write them."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lecturekit as lk
from lecturekit.density.differences import check_gradient
from lecturekit.density.target import Target

DATA = np.array([1.0, 2, 4])


def bowl(t):
    return -np.sum((t - 1) ** 2, axis=-1) / 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"log_density": lambda t: -((DATA - t[0]) ** 2)}, r"shape \(3,\).*\.sum\(\)"),
        ({"log_density": lambda t: None}, "Does it end with `return`"),
        ({"log_density": lambda t: "1"}, r"not a real number\.$"),
        ({"log_density": lambda t: (float(t[0]) - 1) ** 0.5}, "nan at start"),
        ({"log_density": -3.2}, "no brackets"),
        ({"log_density": lambda t: np.log(t[0] - 1)}, r"nan at start, \[0, 0\]"),
        ({"log_density": lambda t: -np.inf}, "-inf at start"),
        ({"log_density": lambda t: np.random.default_rng().random()}, "random numbers"),
        ({"log_density": lambda t: -np.sum(t**2), "vectorized": True}, "axis=-1"),
        ({"log_density": lambda t: -np.sum(t**2, axis=0), "vectorized": True}, "for each row"),
        ({"log_density": lambda t: t[:, 0] - bowl(t).sum(), "vectorized": True}, "other rows"),
        ({"gradient": lambda t: t - 1}, r"gives -1 for theta\[0\], where the slope is 1\."),
        ({"gradient": lambda t: [1 - t[0], 2 - 2 * t[1]]}, r"disagrees.*theta\[1\]"),
        ({"gradient": lambda t: t - 1, "start": [1, 1]}, "disagrees"),
        ({"gradient": lambda t: t - 1, "bounds": [(-1, 5)] * 2}, "gives -1 .* slope is 1"),
        ({"gradient": lambda t: 1.0}, "one derivative for each parameter"),
        ({"gradient": lambda t: t * np.nan}, "gradient is not finite"),
        ({"start": []}, "from 1 to 500"),
        ({"start": np.zeros(10_000)}, "from 1 to 500"),
        ({"start": [0, np.nan]}, r"start\[1\] is nan"),
        ({"bounds": [None, (0, None)]}, r"start\[1\] is 0, but must be inside its bounds"),
        ({"bounds": (-1, 1)}, "needs a pair"),
        ({"bounds": [(-1, 1)]}, "each of the 2 parameters"),
        ({"bounds": [(1, -1), None]}, "lower must be below"),
        ({"bounds": [(np.nan, 1), None]}, "lower must be below"),
        ({"bounds": {"c": (0, 1)}, "names": ["a", "b"]}, "'c', but the names are a, b"),
        ({"names": ["a"]}, "names has length 1"),
        ({"names": ["a", "a"]}, "'a' more than once"),
    ],
)
def test_the_cause_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        lk.sample(**{"log_density": bowl, "start": [0, 0], **options})


def test_a_bug_away_from_the_start_is_not_taken_for_zero_density():
    def log_density(t):
        return bowl(t) if t[0] < 2 else DATA @ t

    with pytest.raises(ValueError, match="mismatch") as caught:
        lk.sample(log_density, [0, 0])
    assert "log_density was called with one array" in caught.value.__notes__[0]


def overwriting(t):
    t -= 1
    return -(t @ t) / 2


@pytest.mark.parametrize(
    ("log_density", "start"),
    [
        (overwriting, [0]),
        (lambda t: -((t - 1) ** 2) / 2, 0),
        (lambda t: np.float32(bowl(t)), pd.Series([0])),
        (lambda t: np.array(bowl(t)), np.array([[0]])),
    ],
)
def test_other_forms_give_the_same_posterior(log_density, start):
    draws = lk.sample(log_density, start, names="mean")
    assert stats.kstest(draws["mean"].ravel(), stats.norm(1).cdf).statistic < 0.06


@pytest.mark.parametrize("bounds", [(0, None), (None, 3), (0, 3), (-np.inf, 3), (-1e6, 1e6)])
def test_bounds_truncate_the_density_and_keep_its_shape(bounds):
    def log_density(t):
        assert low < t[0] < high
        return bowl(t)

    low, high = -np.inf if bounds[0] is None else bounds[0], bounds[1] or np.inf
    draws = lk.sample(log_density, [2], lambda t: 1 - t, bounds={"x": bounds}, names=["x"])
    exact = stats.truncnorm(low - 1, high - 1, loc=1)
    assert stats.kstest(draws["x"].ravel(), exact.cdf).statistic < 0.06


@pytest.mark.parametrize(
    ("log_density", "gradient", "point"),
    [
        (lambda t: -abs(t[0]), lambda t: -1 if t[0] >= 0 else 1, 0),
        (lambda t: np.sin(t[0]), np.cos, 0),
        (lambda t: -np.exp(t[0]), lambda t: -np.exp(t), 200),
        (lambda t: 1e13 - t[0] ** 2, lambda t: -2 * t, 1e-3),
        (lambda t: -((t[0] * 1e9) ** 2), lambda t: -2e18 * t, 1e-9),
        (lambda t: -t[0] if t[0] >= 0 else -np.inf, lambda t: -1, 0),
        (lambda t: np.float32(-100 - t[0] ** 2), lambda t: np.float32(-2 * t), 0.3),
    ],
)
def test_a_right_gradient_passes_in_awkward_places(log_density, gradient, point):
    with np.errstate(all="ignore"):
        target = Target(log_density, [point], gradient)
        check_gradient(target, target.start[None])
    assert target.evaluations > 0
