"""The exact bias and variance of ridge regression."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import _inputs
from .._inputs import Floats
from .._table import Summarised, Table
from .centred import Centred
from .data import Inputs, read_inputs
from .fits import read_penalty
from .ridge import fit_at
from .spectrum import decompose


@dataclass(frozen=True, repr=False, eq=False)
class Moments(Summarised):
    """The result of `ridge_moments`.

    Attributes
    ----------
    mean, bias, variance
        Of each coefficient's estimate, over repeated noise with X fixed.
    mse
        The sum over the coefficients of squared bias plus variance.
    degrees_of_freedom
        As in the result of `ridge`.
    """

    mean: Floats
    bias: Floats
    variance: Floats
    mse: float
    degrees_of_freedom: float
    names: tuple[str, ...]

    def summary(self) -> Table:
        """Each coefficient's mean, bias and variance."""
        columns = {"mean": self.mean, "bias": self.bias, "variance": self.variance}
        note = f"Total MSE {self.mse:.4g}, with {self.degrees_of_freedom:.3g} degrees of freedom."
        return Table(self.names, columns, note, formats=dict.fromkeys(columns, "z.4g"))


def ridge_moments(
    X: Inputs,
    coef: ArrayLike,
    penalty: float,
    noise_sd: float,
    intercept: bool = True,
    standardize: bool = False,
) -> Moments:
    r"""The exact bias and variance of `ridge`, if y is ``X @ coef`` plus independent noise.

    With :math:`A = (X^\top X + \kappa I)^{-1}`, the mean is :math:`A X^\top X \beta` and the
    covariance is :math:`\sigma^2 A X^\top X A`.

    Examples
    --------
    >>> ridge_moments([[1, 1], [1, 0], [0, 1]], [1, 0], 1, noise_sd=1, intercept=False).mean
    array([0.625, 0.125])
    """
    inputs, columns = read_inputs(X)
    truth = columns.per_column("coef", coef)
    noise = _inputs.positive("noise_sd", noise_sd)
    penalty = float(read_penalty(penalty)[0])
    # The estimate is linear in y, so its mean is the estimate from y with no noise.
    data = Centred(inputs, (inputs - intercept * inputs[:1]) @ truth, intercept, standardize)
    spectrum = decompose(data, penalty)
    fit = fit_at(data, spectrum, penalty, columns)
    variance = noise**2 * spectrum.axes**2 @ (spectrum.kept(penalty) ** 2 / spectrum.squares)
    mse = float(np.sum((fit.coef - truth) ** 2 + variance))
    return Moments(fit.coef, fit.coef - truth, variance, mse, fit.degrees_of_freedom, columns.names)
