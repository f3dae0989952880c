"""Polynomials in one input, fitted in a basis that keeps the digits."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legval, legvander
from numpy.typing import ArrayLike

from .. import _inputs, _lapack
from .._inputs import Floats
from .data import Inputs, read
from .learners import Predictor
from .ols import triangle_of


@dataclass(frozen=True)
class Polynomial:
    """The learner that fits a polynomial in one input by least squares (chapter 8).

    Examples
    --------
    >>> Polynomial(degree=2)([0, 1, 2, 3], [0, 1, 4, 9]).predict([5]).round(6)
    array([25.])
    """

    degree: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", _inputs.whole("degree", self.degree, least=0, most=50))

    def __call__(self, X: Inputs, y: ArrayLike) -> Predictor:
        inputs, outcomes, columns = read(X, y)
        self.check(inputs[None])
        # Powers of x are nearly dependent. Legendre's polynomials give the same fit, and are not.
        (middle, half), width = span(inputs), self.degree + 1
        basis = legvander((inputs[:, 0] - middle) / half, self.degree)
        triangle = triangle_of(np.vstack([basis.T, outcomes]).T)
        coef = _lapack.dtrtrs(triangle[:width, :width], triangle[:width, width])[0]
        return Predictor(lambda new: legval((columns.match(new)[:, 0] - middle) / half, coef))

    def check(self, samples: Floats) -> None:
        """Refuse samples, shaped (sample, row, column), that do not fix such a polynomial."""
        if samples.shape[2] != 1:
            raise ValueError(f"a polynomial takes one column, but X has {samples.shape[2]}")
        distinct = 1 + np.count_nonzero(np.diff(np.sort(samples[:, :, 0])), axis=1).min()
        if distinct <= self.degree:
            raise ValueError(
                f"a polynomial of degree {self.degree} needs {self.degree + 1} different values of "
                f"X, but there are only {distinct}"
            )


def span(x: Floats) -> tuple[float, float]:
    """The middle of `x` and half its range. Legendre's polynomials want inputs from -1 to 1."""
    low, high = x.min(), x.max()
    return (low + high) / 2, (high - low) / 2 or 1
