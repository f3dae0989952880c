"""What holds for all the public numerical functions alike."""

import dataclasses
import inspect
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import lecturekit as lk

X, Y = {"a": [1, 2, 3, 4, 6], "b": [1, 0, 0, 1, 1]}, [1, 3, 2, 5, 7]


def bell(t):
    return -(t @ t) / 2


def generate(size, rng):
    x = rng.random(size)
    return x, x + rng.normal(size=size)


def test_the_arguments_and_their_defaults_are_those_that_users_call():
    """A change to signatures.txt, other than an added line or argument, breaks their programs."""

    def plain(function):
        full = inspect.signature(function)
        bare = [each.replace(annotation=each.empty) for each in full.parameters.values()]
        return full.replace(parameters=bare, return_annotation=full.empty)

    names = set(lk.__all__) - {"ConvergenceWarning", "datasets", "figures"}
    found = [f"{name}{plain(getattr(lk, name))}" for name in sorted(names, key=str.lower)]
    assert found == Path(__file__).with_name("signatures.txt").read_text().splitlines()


TABLES = {
    "bayes_regression": lambda: lk.bayes_regression(X, Y),
    "bias_variance": lambda: lk.bias_variance(
        {0: lk.Polynomial(0), 1: lk.ols}, generate, np.abs, 5, 3
    ),
    "cross_validate": lambda: lk.cross_validate(lk.ols, X["a"], Y, 2),
    "a search": lambda: lk.cross_validate({1: lk.ols, 2: lk.ols}, X["a"], Y, 2),
    "draws": lambda: lk.Draws(np.arange(16).reshape(2, 4, 2), ("a", "b")),
    "gradient_descent": lambda: lk.gradient_descent(lambda b: b, [1, 2], 1),
    "grid_posterior": lambda: lk.grid_posterior(bell, np.linspace(-5, 5, 30)),
    "laplace": lambda: lk.laplace(bell, [1, 2]),
    "lasso": lambda: lk.lasso(X, Y, 1),
    "lasso_path": lambda: lk.lasso_path(X, Y),
    "monte_carlo": lambda: lk.monte_carlo(np.abs, stats.norm()),
    "ols": lambda: lk.ols(X, Y),
    "ridge": lambda: lk.ridge(X, Y, 1),
    "ridge_cv": lambda: lk.ridge_cv(X, Y, folds=2),
    "ridge_evidence": lambda: lk.ridge_evidence(X, Y),
    "ridge_moments": lambda: lk.ridge_moments(X, [1, 2], 1, 1),
    "variational": lambda: lk.variational(lambda t: -np.sum(t**2, 1), [1, 2], vectorized=True),
}
VALUES = [
    lambda: lk.BinomialBeta(1, 2),
    lambda: lk.ExponentialGamma(1, 2),
    lambda: lk.GaussianPrior([0, 1], [1, 2]),
    lambda: lk.GeometricBeta(1, 2),
    lambda: lk.NearestNeighbours(2),
    lambda: lk.NegativeBinomialBeta(1, 2, 3),
    lambda: lk.NormalInverseGamma([0, 1], [1, 2], 3, 4),
    lambda: lk.NormalNormal(1, 2, 3),
    lambda: lk.PoissonGamma(1, 2),
    lambda: lk.Polynomial(2),
    lambda: lk.RidgePrior(2),
]


@pytest.mark.parametrize("make", [*TABLES.values(), *VALUES])
def test_a_result_cannot_be_changed_and_can_be_kept_in_a_set(make):
    result, twin = make(), make()
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(result, dataclasses.fields(result)[0].name, 0)
    assert result in {twin, result}
    assert result in [twin, result]  # comparing arrays field by field would raise


@pytest.mark.parametrize("name", TABLES)
def test_a_result_shows_itself_as_its_table(name):
    result = TABLES[name]()
    assert repr(result) == repr(result.summary())
    assert result._repr_html_().startswith('<div class="lk-table')


@pytest.mark.parametrize("make", VALUES[:2] + VALUES[3:4] + VALUES[5:6] + VALUES[7:9])
def test_a_conjugate_model_prints_as_one_would_type_it(make):
    assert ".0" not in repr(make())
    assert eval(f"lk.{make()!r}") == make()


def test_a_warning_points_at_the_line_that_called():
    step = {"x": lambda state, rng: rng.normal()}
    with pytest.warns(lk.ConvergenceWarning) as caught:  # noqa: PT031
        first = inspect.currentframe().f_lineno + 1
        lk.gibbs(step, {"x": 0}, draws=4, warmup=0)
        lk.gradient_descent(lambda b: b, 1, 0.1, max_steps=1)
        lk.grid_posterior(bell, [0, 0.1, 0.2])
        lk.variational(lambda t: 0 * t[:, 0], [0], vectorized=True)
    assert [(each.filename, each.lineno - first) for each in caught] == [
        (__file__, line) for line in range(4)
    ]


def wide(columns):
    return np.eye(3, columns), [1, 2, 4]


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        (lambda: lk.bayes_lasso(*wide(501), 1), "500"),
        (lambda: lk.bayes_lasso(X, Y, 1, chains=129), "128"),
        (lambda: lk.bayes_regression(*wide(5001)), "5,000"),
        (lambda: lk.bayes_regression(X, Y).draw(10**8), "33,333,333"),
        (lambda: lk.bias_variance(lk.ols, generate, np.abs, 30, 10**6, 21), "50,000,000"),
        (lambda: lk.gibbs({"x": max}, {"x": 0}, chains=129), "128"),
        (lambda: lk.gradient_descent(np.abs, 1, 1, 10**6 + 1), "1,000,000"),
        (lambda: lk.gradient_descent(np.abs, np.ones(101), 1, 10**6), "100,000,000"),
        (lambda: lk.grid_posterior(bell, range(10_000), range(1001)), "10,000,000"),
        (lambda: lk.interactions(np.ones((1, 31_623))), "500,000,000"),
        (lambda: lk.metropolis(bell, [0], chains=129), "128"),
        (lambda: lk.metropolis(bell, [0, 0], draws=12_500_000, warmup=1), "100,000,000"),
        (lambda: lk.monte_carlo(np.abs, stats.norm(), 10**8 + 1), "100,000,000"),
        (lambda: lk.Polynomial(51), "50"),
        (lambda: lk.ridge_path(X, Y, np.ones(10_001)), "10,000"),
        (lambda: lk.sample(bell, [0], ess=10**6 + 1), "1,000,000"),
        (lambda: lk.sample(bell, np.zeros(20), ess=10**6), "500,000"),
        (lambda: lk.variational(bell, np.zeros(41)), "40"),
    ],
)
def test_a_size_past_its_limit_is_refused(call, limit):
    with pytest.raises(ValueError, match=rf"the limit is {limit}(\. |$)"):
        call()


@pytest.mark.parametrize(
    ("call", "least"),
    [
        (lambda: lk.bias_variance(lk.ols, generate, np.abs, 5, samples=1), 2),
        (lambda: lk.cross_validate(lk.ols, X, Y, folds=1), 2),
        (lambda: lk.metropolis(bell, [0], draws=3), 4),
        (lambda: lk.metropolis(bell, [0], warmup=-1), 0),
        (lambda: lk.monte_carlo(np.abs, stats.norm(), 1), 2),
        (lambda: lk.NearestNeighbours(0), 1),
        (lambda: lk.NegativeBinomialBeta(1, 1, 0), 1),
        (lambda: lk.Polynomial(-1), 0),
    ],
)
def test_a_size_below_its_least_is_refused(call, least):
    with pytest.raises(ValueError, match=f"a whole number, {least} or more"):
        call()
