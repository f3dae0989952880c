"""Replace draws by the normal quantiles of their ranks."""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from .._inputs import Floats


def normal_scores(values: Floats, order: NDArray[np.intp]) -> Floats:
    """Scores for sorted `values`, put back where `order` took them from. Ties share a rank."""
    table, rises, scores = (
        _score_table(len(values)),
        values[1:] > values[:-1],
        np.empty(len(values)),
    )
    if rises.all():
        scores[order] = table[::2]
    else:
        edges = np.concatenate([[True], rises, [True]]).nonzero()[0]
        scores[order] = table[edges[:-1] + edges[1:] - 1].repeat(edges[1:] - edges[:-1])
    return scores


@lru_cache(maxsize=2)
def _score_table(count: int) -> Floats:
    """The normal quantile for each of the ranks 1, 1.5, 2, ..., `count`."""
    shares = (np.arange(2, count + 1) / 2 - 3 / 8) / (count + 1 / 4)
    # SciPy's quantile function takes longer to load than a whole run of `sample`, and Python's is
    # slow. So beyond the tail one share in 16 gets Python's, and a Taylor series gives the rest.
    places = np.arange(len(shares))
    nodes = np.where(places < 1024, places, places // 16 * 16)
    exact = nodes == places
    z = np.fromiter(map(NormalDist().inv_cdf, shares[exact].tolist()), float)[exact.cumsum() - 1]
    u = (shares - shares[nodes]) * math.sqrt(2 * math.pi) * np.exp(z * z / 2)
    lower = z + u * (1 + u * (z / 2 + u * ((1 + 2 * z * z) / 6 + u * z * (7 + 6 * z * z) / 24)))
    return np.concatenate([lower, [0], -lower[::-1]])
