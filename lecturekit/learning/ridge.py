"""Ridge regression: its fit, its path and its cross-validation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._inputs import Floats, Seed
from .centred import BLOCK, Centred
from .data import Columns, Inputs, read
from .fits import LinearFit, Path, read_penalties, read_penalty
from .folds import Folds, split
from .search import PenaltySearch, Scores, held_out_errors, search_result
from .spectrum import Spectrum, decompose


@dataclass(frozen=True, repr=False, eq=False)
class Ridge(LinearFit):
    """The result of `ridge`.

    Attributes
    ----------
    degrees_of_freedom
        The effective number of coefficients, not counting the intercept.
    """

    degrees_of_freedom: float


def ridge(
    X: Inputs, y: ArrayLike, penalty: float, intercept: bool = True, standardize: bool = False
) -> Ridge:
    r"""Minimise :math:`\text{RSS} + \kappa \sum \beta_j^2` (chapter 10).

    The intercept is not penalised. At a penalty of 0, dependent columns get the shortest of the
    equally good answers.

    Parameters
    ----------
    X, y, intercept
        As in `ols`.
    penalty
        :math:`\kappa`, 0 or more.
    standardize
        Penalise each coefficient as if its column had been divided by its sd (with ``ddof=0``).
        The result is still in the units of `X`.

    Examples
    --------
    >>> ridge({"x": [-1, -1, 1, 1]}, [8, 8, 12, 12], penalty=4)
               coef
    intercept    10
    x             1
    """
    inputs, outcomes, columns = read(X, y)
    penalty = float(read_penalty(penalty)[0])
    data = Centred(inputs, outcomes, intercept, standardize)
    return fit_at(data, decompose(data, penalty), penalty, columns)


def ridge_path(
    X: Inputs,
    y: ArrayLike,
    penalties: ArrayLike | None = None,
    intercept: bool = True,
    standardize: bool = False,
) -> Path:
    """`ridge` at each of `penalties`, for about the cost of one.

    The default is 100 falling penalties, from one that shrinks almost everything away to one that
    hardly shrinks any column.

    Examples
    --------
    >>> ridge_path([-1, -1, 1, 1], [8, 8, 12, 12], [4, 0, 12]).coefs.ravel()
    array([1. , 2. , 0.5])
    """
    inputs, outcomes, columns = read(X, y)
    data = Centred(inputs, outcomes, intercept, standardize)
    grid = _grid(data, penalties)
    coefs = _coefs(data, grid)
    return Path(grid, data.intercepts(coefs), coefs, columns)


def ridge_cv(
    X: Inputs,
    y: ArrayLike,
    penalties: ArrayLike | None = None,
    folds: Folds = 10,
    seed: Seed = 0,
    intercept: bool = True,
    standardize: bool = False,
) -> PenaltySearch[Ridge]:
    """Choose ridge's penalty by cross-validation, and refit on all the rows.

    A penalty is the same number in every fold, and each fold is centred and scaled by its own
    training rows. Without `standardize`, ``folds="loo"`` needs only one fit. The arguments are
    those of `ridge_path` and `cross_validate`.

    Examples
    --------
    >>> search = ridge_cv([1, 2, 3, 4, 5], [1, 3, 2, 5, 4], [0.1, 1, 100], folds="loo")
    >>> search.best
    1.0
    """
    inputs, outcomes, columns = read(X, y)
    data = Centred(inputs, outcomes, intercept, standardize)
    grid, parts = _grid(data, penalties), split(folds, X, data.rows, seed)
    spectrum, scores = decompose(data, grid.min()), Scores(len(grid))
    if len(parts) == data.rows and not standardize:
        parts = _leave_one_out(data, spectrum, grid, scores)[:, None]
    held_out_errors(_coefs_of_folds, data, grid, parts, scores)
    return search_result(grid, scores, lambda best: fit_at(data, spectrum, best, columns))


def _leave_one_out(data: Centred, spectrum: Spectrum, grid: Floats, scores: Scores) -> Floats:
    """Score each row as its residual over one minus its leverage. Return those to be refitted."""
    lengths, unsafe = np.sqrt(spectrum.squares), []
    lost = grid / (spectrum.squares[:, None] + grid)  # the share shrunk away along each axis
    along = spectrum.pulls / lengths
    # If least squares fits every row, its own residuals and leverage gaps are exactly zero.
    spare = data.rows > len(lengths) + data.intercept
    for first in range(0, data.rows, BLOCK):
        rows = slice(first, first + BLOCK)
        block = data.block(rows) if data.tall else data.table[rows]
        known = spectrum.patterns
        u = block[:, :-1] @ spectrum.axes / lengths if known is None else known[rows].copy()
        residuals = u @ (lost * along[:, None]) + spare * (block[:, -1] - u @ along)[:, None]
        u *= u
        gaps = u @ lost + spare * (1 - data.intercept / data.rows - u.sum(axis=1))[:, None]
        safe = gaps[:, grid.argmin()] > spare * 1e-3  # or rounding would be divided by rounding
        unsafe.append(first + np.flatnonzero(~safe))
        errors = residuals / gaps if safe.all() else residuals[safe] / gaps[safe]
        scores.add(np.square(errors, out=errors), np.ones(len(errors)))
    return np.concatenate(unsafe)


def _coefs(data: Centred, penalties: Floats) -> Floats:
    return decompose(data, penalties.min()).coefs(penalties)


def _coefs_of_folds(folds: list[Centred], penalties: Floats) -> list[Floats]:
    return [_coefs(each, penalties) for each in folds]


def fit_at(data: Centred, spectrum: Spectrum, penalty: float, columns: Columns) -> Ridge:
    coef = spectrum.coefs(np.array([penalty]))[0] * (data.squares[:-1] > 0) + 0.0
    return Ridge(float(data.intercepts(coef)), coef, columns, float(spectrum.kept(penalty).sum()))


def _grid(data: Centred, penalties: ArrayLike | None) -> Floats:
    if penalties is not None:
        return read_penalties("penalties", penalties)
    sizes = data.squares[:-1] / data.units**2
    sizes = sizes[sizes > 0] if sizes.any() else np.ones(1)
    return np.geomspace(100 * sizes.sum(), 1e-5 * sizes.min(), 100)
