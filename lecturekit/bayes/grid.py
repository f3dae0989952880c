"""A posterior evaluated at every point of a grid."""

import math
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _inputs
from .._inputs import Floats
from .._table import Summarised, Table
from .._warnings import ConvergenceWarning
from ..density.bounds import Bounds, Limits
from ..density.calling import UserFunction, shown
from ..density.target import Function

MOST_POINTS = 10_000_000


@dataclass(frozen=True, repr=False, eq=False)
class Grid(Summarised):
    """The result of `grid_posterior`.

    Attributes
    ----------
    axes
        The values of each parameter.
    probabilities
        Of the cell around each point, with one axis for each parameter. They add up to 1.
    log_evidence
        The log of the area under the density. It is the log evidence only if the log density kept
        all the constants of the prior and the likelihood.
    """

    axes: tuple[Floats, ...]
    probabilities: Floats
    log_evidence: float
    names: tuple[str, ...]

    def density(self, name: str | int = 0) -> Floats:
        """One parameter's marginal density, at each value on its axis."""
        at = _inputs.position(name, self.names)
        return self._marginal(at) / np.diff(_edges(self.axes[at]))

    def quantile(self, share: ArrayLike, name: str | int = 0) -> Any:
        """One parameter's quantiles."""
        at, shares = _inputs.position(name, self.names), _inputs.numbers("share", share)
        _inputs.require((shares >= 0) & (shares <= 1), "share", shares, "from 0 to 1")
        return np.interp(shares, [0, *self._marginal(at).cumsum()], _edges(self.axes[at]))

    @property
    def mean(self) -> Floats:
        """One for each parameter."""
        return np.array([self._marginal(i) @ axis for i, axis in enumerate(self.axes)])

    @property
    def sd(self) -> Floats:
        """One for each parameter."""
        gaps = [axis - mean for axis, mean in zip(self.axes, self.mean, strict=True)]
        return np.array([np.sqrt(self._marginal(i) @ gap**2) for i, gap in enumerate(gaps)])

    def summary(self) -> Table:
        """Each parameter's mean, sd and central 95% interval."""
        lower, upper = np.transpose([self.quantile([0.025, 0.975], name) for name in self.names])
        return Table(self.names, {"mean": self.mean, "sd": self.sd, "2.5%": lower, "97.5%": upper})

    def _marginal(self, at: int) -> Floats:
        others = tuple(i for i in range(len(self.axes)) if i != at)
        return np.asarray(self.probabilities.sum(axis=others))


def grid_posterior(
    log_density: Function,
    *axes: ArrayLike,
    vectorized: bool = False,
    bounds: Limits = None,
    names: Iterable[str] | None = None,
) -> Grid:
    """A posterior from its log density at every combination of the `axes` (chapter 4).

    Parameters are continuous, and integrals follow the trapezium rule. A `ConvergenceWarning` says
    if the grid is too coarse or cuts off part of the posterior. The limit is 10 million points.

    Parameters
    ----------
    axes
        Rising values for each parameter, such as ``np.linspace(0, 3, 300)``.
    bounds
        As in `sample`. A grid that ends at a bound cuts nothing off.
    log_density, vectorized, names
        As in `sample`.

    Examples
    --------
    >>> def log_density(theta):
    ...     return 4 * np.log(theta[0]) - 7 * theta[0]
    >>> grid_posterior(log_density, np.linspace(0, 4, 400), names=["rate"])
           mean     sd   2.5%  97.5%
    rate  0.714  0.319  0.232  1.463
    """
    values = _checked(axes)
    labels = _inputs.labels(names, len(values))
    limits = Bounds(bounds, labels)
    function = UserFunction("log_density", log_density, vectorized)

    def heights_at(axes: Sequence[Floats]) -> Floats:
        heights = np.full([len(axis) for axis in axes], -np.inf)
        box = tuple(
            slice(axis.searchsorted(low), axis.searchsorted(high, "right"))
            for axis, low, high in zip(axes, limits.low, limits.high, strict=True)
        )
        inside = [axis[part] for axis, part in zip(axes, box, strict=True)]
        mesh = np.stack(np.meshgrid(*inside, indexing="ij", copy=False), axis=-1)
        if mesh.size:
            points = mesh.reshape(-1, len(labels))
            found = np.fmax(function(points), -np.inf)
            if found.max() == np.inf:
                raise ValueError(
                    f"log_density is infinite at {shown(points[found.argmax()])}, which a grid "
                    "cannot integrate. Work with that parameter's log or log odds, or use "
                    "lk.sample."
                )
            heights[box] = found.reshape(mesh.shape[:-1])
        return heights

    with np.errstate(all="ignore"):
        heights = heights_at(values)
        if (top := heights.max()) == -np.inf:
            raise ValueError("log_density is not finite at any point of the grid")
        widths = [np.diff(_edges(axis)) for axis in values]
        mass = np.exp(heights - top) * reduce(np.multiply.outer, widths)
        grid = Grid(values, mass / mass.sum(), float(top + np.log(mass.sum())), labels)
        for i, (name, axis) in enumerate(zip(labels, values, strict=True)):
            # One step past each end, the density should be gone, or impossible.
            ends = np.array([2 * axis[0] - axis[1], 2 * axis[-1] - axis[-2]])
            beyond = heights_at([ends if j == i else each for j, each in enumerate(values)])
            if beyond.max() > top + np.log(1e-3):
                fault = f"cuts off the posterior of {name}. Widen it, or give bounds"
            elif _too_coarse(np.moveaxis(grid.probabilities, i, 0), axis):
                fault = f"is too coarse for {name}. Use more points, or a narrower range"
            else:
                continue
            warnings.warn(f"The grid {fault}.", ConvergenceWarning, stacklevel=2)
    return grid


def _too_coarse(probabilities: Floats, axis: Floats) -> bool:
    """Along the first axis, whether single points dominate, or half the points disagree."""
    masses = probabilities.reshape(len(axis), -1).sum(axis=1)
    mean, half = masses @ axis, slice(None, None, 2)
    rough = (masses / np.diff(_edges(axis)))[half] * np.diff(_edges(axis[half]))
    moved = abs(rough @ axis[half] / rough.sum() - mean) / np.sqrt(masses @ (axis - mean) ** 2)
    return bool(probabilities.max(axis=0).sum() > 0.5 or moved > 0.1)


def _edges(axis: Floats) -> Floats:
    """Each point's cell reaches halfway to its neighbours."""
    return np.concatenate([axis[:1], (axis[1:] + axis[:-1]) / 2, axis[-1:]])


def _checked(axes: tuple[ArrayLike, ...]) -> tuple[Floats, ...]:
    values = tuple(_inputs.vector(f"axes[{i}]", axis).copy() for i, axis in enumerate(axes))
    if not values or min(map(len, values)) < 3:
        raise ValueError("give an axis of at least 3 values for each parameter")
    for i, axis in enumerate(values):
        _inputs.require(
            np.diff(axis, prepend=-np.inf) > 0, f"axes[{i}]", axis, "above the one before"
        )
    if (points := math.prod(map(len, values))) > MOST_POINTS:
        raise ValueError(
            f"the grid has {points:,} points, but the limit is {MOST_POINTS:,}. Use lk.sample."
        )
    return values
