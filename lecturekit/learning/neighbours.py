"""Prediction by the nearest rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import _inputs
from .._inputs import Floats
from .centred import Centred
from .data import Inputs, read
from .learners import Predictor

_TIE = 5e-10  # distances that agree this closely are equal, so that no tie hangs on rounding


@dataclass(frozen=True)
class NearestNeighbours:
    """The learner that averages the outcomes of the `count` nearest rows (chapter 8).

    Rows that tie for the last place share it. Distance is Euclidean, in the units of X or, with
    `standardize`, in each column's sd.

    Examples
    --------
    >>> NearestNeighbours(count=2)([1, 2, 10], [4, 6, 50]).predict([0])
    array([5.])
    """

    count: int
    standardize: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "count", _inputs.whole("count", self.count))

    def __call__(self, X: Inputs, y: ArrayLike) -> Predictor:
        from scipy.spatial import KDTree
        from scipy.spatial.distance import cdist

        inputs, outcomes, columns = read(X, y)
        if self.count > len(inputs):
            raise ValueError(f"count is {self.count}, but there are only {len(inputs)} rows")
        units = Centred(inputs, outcomes, True, True).units if self.standardize else 1
        known, outcomes = inputs / units, outcomes.copy()

        # A tree finds the nearest without measuring the rest, unless there are many columns.
        quick = len(known) > max(self.count, 100) and columns.count <= 10
        tree = KDTree(known, balanced_tree=False, compact_nodes=False) if quick else None

        def predict(new: Inputs) -> Floats:
            rows = columns.match(new) / units
            found, left = np.empty(len(rows)), np.arange(len(rows))
            if tree:
                distances, nearest = tree.query(rows, self.count + 1)
                found = outcomes[nearest[:, :-1]].mean(axis=1)
                left = left[distances[:, -1] <= distances[:, -2] * (1 + _TIE)]
            for some in np.array_split(left, 1 + len(left) * len(known) // 1_000_000):
                found[some] = self._average(cdist(rows[some], known), outcomes)
            return found

        return Predictor(predict)

    def _average(self, distances: Floats, outcomes: Floats) -> Floats:
        last = np.partition(distances, self.count - 1)[:, self.count - 1, None]
        nearer = distances < last * (1 - _TIE)
        tied = (distances <= last * (1 + _TIE)) & ~nearer
        places = (self.count - nearer.sum(axis=1)) / tied.sum(axis=1)
        return np.asarray((nearer @ outcomes + places * (tied @ outcomes)) / self.count)
