"""Split a learner's error into noise, squared bias and variance, by simulation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.polynomial.legendre import legvander
from numpy.random import Generator

from .. import _inputs
from .._inputs import Floats, Seed
from .._table import Summarised, Table
from .data import Inputs, read
from .learners import Learner, by_setting, train
from .polynomial import Polynomial, span

_TERMS = ("noise", "bias_squared", "variance", "cross", "error", "training_error")


@dataclass(frozen=True, repr=False, eq=False)
class Decomposition(Summarised):
    """The result of `bias_variance`. Each term is a number, or for a dict of learners an array.

    Attributes
    ----------
    noise, bias_squared, variance
        Averaged over the test rows.
    cross
        Twice the mean of noise times bias. It is zero but for simulation error, provided that
        `truth` is the mean of y.
    error
        The mean squared error on the test rows. It is measured directly, and the four terms above
        add up to it.
    training_error
        The mean squared error on the rows that each fit was trained on.
    settings
        The dict's keys.
    """

    noise: Any
    bias_squared: Any
    variance: Any
    cross: Any
    error: Any
    training_error: Any
    settings: tuple[Any, ...]

    def summary(self) -> Table:
        """The terms, with a row for each learner."""
        columns = {term: np.atleast_1d(getattr(self, term)) for term in _TERMS}
        return Table(tuple(map(str, self.settings)), columns, spread="error")


def bias_variance(
    learner: Learner | Mapping[Any, Learner],
    generate: Callable[[int, Generator], tuple[Inputs, Any]],
    truth: Callable[[Inputs], Any],
    size: int,
    samples: int = 1000,
    test_size: int = 2000,
    seed: Seed = 0,
) -> Decomposition:
    r"""Train on many simulated samples, and see where the error comes from (chapter 8).

    For a new :math:`y = f(x) + \varepsilon`, the expected squared error of :math:`\hat f(x)` is
    :math:`\operatorname{Var}[\varepsilon] + (E[\hat f] - f)^2 + \operatorname{Var}[\hat f]`.

    Parameters
    ----------
    learner
        As in `cross_validate`. All the learners in a dict see the same samples, and if all are a
        `Polynomial` they are fitted in one batch.
    generate
        Called as ``generate(size, rng)``. It returns a new X and y with that many rows.
    truth
        Returns the mean of y at each row of such an X.
    size
        The rows in each training sample.
    samples, test_size
        How many training samples to draw, and how many rows to test them all on.
    seed
        The same seed gives the same result.

    Examples
    --------
    >>> def generate(size, rng):
    ...     x = rng.uniform(-1, 1, size)
    ...     return x, x + rng.normal(0, 2, size)
    >>> terms = bias_variance(Polynomial(0), generate, lambda x: x, size=20)
    >>> print(f"{terms.noise:.0f} + {terms.bias_squared:.1f} + {terms.variance:.1f}")
    4 + 0.3 + 0.2
    """
    learners, rng = by_setting(learner), _inputs.generator(seed)
    size, samples = _inputs.whole("size", size), _inputs.whole("samples", samples, least=2)
    test_size = _inputs.whole("test_size", test_size)
    _inputs.whole("samples × (size + test_size)", samples * (size + test_size), most=50_000_000)

    def draw(rows: int) -> tuple[Inputs, Floats]:
        X, y = generate(rows, rng)
        if len(outcomes := _inputs.vector("the y from generate", y)) != rows:
            raise ValueError(f"generate returned {len(outcomes)} rows when asked for {rows}")
        return X, outcomes

    test = draw(test_size)
    means = _inputs.vector("truth(X)", truth(test[0]))
    _inputs.same_length("truth(X)", means, "the y from generate", test[1])
    training = [draw(size) for _ in range(samples)]
    if all(isinstance(each, Polynomial) for each in learners.values()):
        rows = _polynomials(list(learners.values()), training, test, means)
    else:
        rows = [_one_by_one(each, training, test, means) for each in learners.values()]
    columns = np.transpose(rows) if isinstance(learner, Mapping) else rows[0]
    return Decomposition(**dict(zip(_TERMS, columns, strict=True)), settings=tuple(learners))


def _terms(predictions: Floats, means: Floats, y: Floats, count: int) -> list[float]:
    """From predictions shaped (sample, test row). `count` is the number of test rows."""
    average = predictions.mean(axis=0)
    noise, bias = y - means, means - average
    spread, misses = predictions - average, predictions - y
    sums = [noise @ noise, bias @ bias, np.vdot(spread, spread) / len(spread), 2 * noise @ bias]
    return [float(total) / count for total in [*sums, np.vdot(misses, misses) / len(misses)]]


def _one_by_one(
    learner: Learner,
    training: list[tuple[Inputs, Floats]],
    test: tuple[Inputs, Floats],
    means: Floats,
) -> list[float]:
    predictions, own = np.empty((len(training), len(means))), 0.0
    for i, (X, y) in enumerate(training):
        predict = train(learner, _fresh(X), y.copy())
        predictions[i] = predict(_fresh(test[0]), len(means))
        own += float(np.mean((predict(_fresh(X), len(y)) - y) ** 2))
    return [*_terms(predictions, means, test[1], len(means)), own / len(training)]


def _fresh(X: Inputs) -> Inputs:
    """A copy that a learner may change. One column becomes a table, as scikit-learn needs."""
    if isinstance(X, Mapping):
        return {name: np.array(column) for name, column in X.items()}
    return X.copy() if hasattr(X, "columns") else np.array(X).reshape(len(X), -1)


def _polynomials(
    learners: list[Polynomial],
    training: list[tuple[Inputs, Floats]],
    test: tuple[Inputs, Floats],
    means: Floats,
) -> list[list[float]]:
    highest = max(learners, key=lambda each: each.degree)
    inputs = np.array([read(*sample)[0] for sample in training])
    highest.check(inputs)
    y, width = np.array([y for _, y in training]), highest.degree + 1
    middle, half = span(inputs)

    def triangle(x: Floats, *outcomes: Floats) -> Floats:
        basis = legvander((x - middle) / half, highest.degree)
        table = np.concatenate([basis, np.stack(outcomes, axis=-1)], axis=-1)
        return np.asarray(np.linalg.qr(table, mode="r"))

    # QR makes each column orthogonal to those before it, so one QR of a sample serves every degree:
    # raising the degree adds one column of the inverse, times one element of Q'y.
    batches = np.array_split(np.arange(len(y)), 1 + y.size // 100_000)
    fits = np.concatenate([triangle(inputs[some, :, 0], y[some]) for some in batches if len(some)])
    coefs = np.cumsum(np.linalg.inv(fits[:, :width, :width]) * fits[:, None, :width, -1], axis=2)
    # Rotating the test rows by their own Q changes no sum of squares, and leaves only a few rows.
    few = triangle(read(*test)[0][:, 0], means, test[1])
    return [
        [
            *_terms(
                coefs[:, :, each.degree] @ few[:, :width].T, few[:, -2], few[:, -1], len(means)
            ),
            float(np.sum(fits[:, each.degree + 1 :, -1] ** 2) / y.size),
        ]
        for each in learners
    ]
