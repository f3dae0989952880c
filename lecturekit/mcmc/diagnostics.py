"""R-hat, the effective sample size and the Monte Carlo error (chapter 5).

The definitions are those of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021). Inside this
module, an array holds one parameter, with a row for each half of each chain.
"""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _inputs
from .._inputs import Floats
from .scores import normal_scores


def rhat(x: ArrayLike) -> Any:
    """How far the chains are from agreeing. Trust the draws only if it is below 1.01.

    Each chain is split in two, and the draws are replaced by the normal scores of their ranks.
    The result is the larger of two comparisons: of the draws, and of their distances from the
    median. It is NaN if all the draws are equal.

    Parameters
    ----------
    x
        Shaped (chain, draw), or (chain, draw, parameter) for one result a parameter. A plain list
        is one chain.

    Examples
    --------
    >>> x = np.random.default_rng(0).normal(size=(4, 1000))
    >>> rhat(x) < 1.01, rhat(x + [[0], [0], [0], [1]]) < 1.01
    (True, False)
    """
    return _for_each(x, Diagnosis.rhat)


def ess(x: ArrayLike, kind: str = "bulk") -> Any:
    """The effective sample size: how many independent draws would be as good as these.

    Parameters
    ----------
    x
        As in `rhat`.
    kind
        ``"bulk"`` is for the centre of the distribution, ``"tail"`` for its 5% and 95% quantiles,
        and ``"mean"`` for the plain average.

    Examples
    --------
    >>> x = np.random.default_rng(0).normal(size=(4, 1000))
    >>> round(ess(np.repeat(x, 5, axis=1)), -3)  # copies of a draw add nothing
    4000.0
    """
    kinds = {"bulk": Diagnosis.bulk, "tail": Diagnosis.tail, "mean": Diagnosis.mean}
    if kind not in kinds:
        raise ValueError(f"kind is {kind!r}, but must be 'bulk', 'tail' or 'mean'")
    return _for_each(x, kinds[kind])


def mcse(x: ArrayLike) -> Any:
    r"""The Monte Carlo standard error of the mean of the draws, :math:`sd / \sqrt{ESS}`.

    For the error of a probability, pass its indicator, such as ``x > 0``.

    Examples
    --------
    >>> x = np.random.default_rng(0).normal(size=(4, 2500))
    >>> round(mcse(x), 2)
    0.01
    """
    return _for_each(x, Diagnosis.mcse)


def mixing(values: Floats) -> Floats:
    """Rows of bulk ESS, tail ESS and R-hat, for `values` shaped (chain, draw, parameter)."""
    found = map(Diagnosis, np.moveaxis(values, 2, 0))
    return np.array([(each.bulk(), each.tail(), each.rhat()) for each in found]).T


class Diagnosis:
    """The diagnostics of one parameter, which share one sort of its (chain, draw) array."""

    def __init__(self, draws: Floats) -> None:
        self.draws, (length, odd) = np.ascontiguousarray(draws), divmod(draws.shape[1], 2)
        even = np.delete(self.draws, length, axis=1) if odd else self.draws
        self.halves = even.reshape(-1, length)

    @cached_property
    def _sorted(self) -> tuple[Floats, NDArray[np.intp]]:
        order = self.halves.ravel().argsort()
        return self.halves.take(order), order

    @cached_property
    def _scores(self) -> Floats:
        return normal_scores(*self._sorted).reshape(self.halves.shape)

    def rhat(self) -> float:
        values, order = self._sorted
        middle = len(values) // 2
        distances = np.abs(values - (values[middle - 1] + values[middle]) / 2)
        again = distances.argsort(kind="stable")  # quick: it has only two sorted runs to merge
        folded = normal_scores(distances[again], order[again]).reshape(self.halves.shape)
        return float(np.fmax(_rhat(self._scores), _rhat(folded)))

    def bulk(self) -> float:
        return _ess(self._scores)

    def tail(self) -> float:
        already = "_sorted" in vars(self) and self.halves.size == self.draws.size
        values = self._sorted[0] if already else np.sort(self.draws, axis=None)
        edges = [values[int(share * (len(values) - 1))] for share in (0.05, 0.95)]
        return float(np.fmin.reduce([_ess((self.halves <= edge).astype(float)) for edge in edges]))

    def mean(self) -> float:
        return _ess(self.halves)

    def mcse(self) -> float:
        return float(self.draws.std(ddof=1) / np.sqrt(self.mean()))


def _row_means(x: Floats) -> Floats:
    return np.asarray(x.dot(np.ones(x.shape[1])) / x.shape[1])


def _variance(values: Floats) -> float:
    gaps = values - values.sum() / len(values)
    return float(gaps @ gaps) / (len(values) - 1)


def _rhat(x: Floats) -> float:
    """The square root of the variance of all the draws over the variance within a row."""
    (rows, length), means = x.shape, _row_means(x)
    # These are normal scores, whose mean is near zero, so the short formula loses no digits.
    within = float(np.vdot(x, x) - length * means @ means) / (rows * (length - 1))
    between = _variance(means)
    if within < 1e-10:
        return math.inf if between > 1e-10 else math.nan
    return math.sqrt((length - 1) / length + between / within)


def _ess(x: Floats) -> float:
    """The number of draws over 1 + 2 (the sum of the autocorrelations)."""
    if x[0, 0] == x[-1, -1] and x.min() == x.max():
        return math.nan
    length, means = x.shape[1], _row_means(x)
    centred, between = x - means[:, None], _variance(means)
    for covariances in _autocovariances(centred):
        within = covariances[0] * length / (length - 1)
        rho = 1 - (within - covariances) / (covariances[0] + between)
        rho[0] = 1
        # Neighbouring lags add up to positive, falling numbers. Once they do not, it is noise.
        pairs = (rho[:-1:2] + rho[1::2])[: max((length - 1) // 2, 1)]
        if pairs[end := int((pairs <= 0).argmax())] <= 0:
            break
    else:
        end = len(pairs) - 1
    last = rho[2 * end] if pairs[end] >= 0 else max(rho[2 * end], 0)
    time = 2 * np.minimum.accumulate(pairs[:end]).sum() - 1 + last
    return float(x.size / max(time, 1 / math.log10(x.size)))


def _autocovariances(centred: Floats) -> Iterator[Floats]:
    """The rows' average autocovariances: the first few, which usually suffice, then more."""
    rows, length = centred.shape
    line = centred.ravel()
    sluggish = line[1:] @ line[:-1] > 0.6 * (line @ line)
    sizes = (16, min(32 + length // 16, 128))[int(sluggish) :]
    for lags in (size for size in sizes if 2 * size < length):
        # Cut the rows into blocks, with zeros in between. Two draws under `lags` apart share a
        # block or lie in neighbouring ones, so two matrix products hold every pair that is needed.
        padded = np.zeros((rows, (length // lags + 2) * lags))
        padded[:, :length] = centred
        blocks = padded.reshape(-1, lags)
        products = np.zeros((lags + 1, 2 * lags))
        products[:-1, :lags], products[:-1, lags:] = blocks.T @ blocks, blocks[:-1].T @ blocks[1:]
        diagonals = products.ravel()[:-lags].reshape(lags, -1)  # each row shifts by one place
        yield diagonals[:, :lags].sum(axis=0) / centred.size
    unit = 1 << (length // 4).bit_length()
    size = unit * math.ceil(2 * length / unit)  # a small multiple of a power of 2 is quick
    spectrum = np.fft.rfft(centred, size)
    power = (spectrum.real**2 + spectrum.imag**2).sum(axis=0)
    yield np.fft.irfft(power, size)[:length] / centred.size


def _for_each(x: ArrayLike, diagnostic: Callable[[Diagnosis], float]) -> Any:
    array = _inputs.numbers("x", x)
    chains = array[None] if array.ndim == 1 else array
    if chains.ndim not in (2, 3) or chains.shape[1] < 4 or not chains.size:
        raise ValueError(
            f"x has shape {array.shape}, but must be (chain, draw) or (chain, draw, parameter), "
            "with at least 4 draws in each chain"
        )
    if chains.shape[0] > 4 * chains.shape[1]:
        raise ValueError(
            f"x has shape {array.shape}, which means {chains.shape[0]} chains of only "
            f"{chains.shape[1]} draws. The axes must be (chain, draw) or (chain, draw, parameter)."
        )
    if chains.ndim == 2:
        return diagnostic(Diagnosis(chains))
    return np.array([diagnostic(Diagnosis(each)) for each in np.moveaxis(chains, 2, 0)])
