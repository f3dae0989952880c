"""What counts as a learner, and how one is trained."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from .. import _inputs
from .._inputs import Floats
from .data import Inputs, read_inputs

#: A function (X, y) that returns something with a method predict, or a scikit-learn estimator.
Learner: TypeAlias = Any


def train(learner: Learner, X: Inputs, y: Any) -> Callable[[Inputs, int], Floats]:
    """Fit a fresh copy of `learner`. Return a function of new inputs and their number of rows."""
    if isinstance(learner, type):
        raise ValueError(f"learner is the class {learner.__name__}; pass {learner.__name__}(...)")
    if hasattr(learner, "get_params") and hasattr(learner, "fit"):
        from sklearn.base import clone  # which forgets any earlier fit, as a plain copy would not

        (estimator := clone(learner)).fit(_as_table(X), y)
        model = Predictor(lambda new: estimator.predict(_as_table(new)))
    elif callable(getattr(learner, "fit", None)):
        (model := copy.deepcopy(learner)).fit(X, y)
    elif callable(learner):
        model = learner(X, y)
    else:
        raise ValueError(
            f"learner is a {type(learner).__name__}, but must be a function of (X, y), such as "
            "lk.ols or lambda X, y: lk.ridge(X, y, 2), or a scikit-learn estimator"
        )
    if not hasattr(model, "predict"):
        raise ValueError(f"learner returned a {type(model).__name__}, which has no method predict")

    def predict(inputs: Inputs, rows: int) -> Floats:
        predictions = _inputs.vector("the learner's predictions", model.predict(inputs))
        if len(predictions) != rows:
            raise ValueError(f"the learner made {len(predictions)} predictions for {rows} rows")
        return predictions

    return predict


def _as_table(X: Inputs) -> Inputs:
    """scikit-learn takes arrays and frames, but not a dict of columns."""
    return read_inputs(X)[0] if isinstance(X, Mapping) else X


def by_setting(learner: Learner | Mapping[Any, Learner]) -> dict[Any, Learner]:
    if isinstance(learner, Mapping) and not learner:
        raise ValueError("learner is an empty dict")
    return dict(learner) if isinstance(learner, Mapping) else {"learner": learner}


@dataclass(frozen=True)
class Predictor:
    """A fitted learner."""

    predict: Callable[[Inputs], Floats]
