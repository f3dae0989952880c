"""Read a table of inputs and its outcomes, or say which column is wrong and where."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .. import _inputs
from .._inputs import Floats

#: An array (row, column), one column, a data frame, or a dict of columns by name.
Inputs: TypeAlias = Any


@dataclass(frozen=True)
class Columns:
    """What a fit remembers of its inputs, so that new ones can be matched to them."""

    count: int
    given: tuple[str, ...] | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return self.given or tuple(f"X[:, {j}]" for j in range(self.count))

    def match(self, X: Inputs) -> Floats:
        """New inputs as an array: by name if they and the fit have names, else by position."""
        if self.given and hasattr(X, "iloc") and X.ndim == 1:
            if self.count > 1 or self.given[0] in X.index:
                X = dict(X)  # one row of a data frame
            elif X.name is not None:
                X = {X.name: X}
        if self.given and (labels := column_labels(X)) is not None:
            by_name = {str(label): label for label in labels}
            if missing := [name for name in self.given if name not in by_name]:
                raise ValueError(f"X has no column {missing[0]!r}, which the fit needs")
            return _stack(X, [by_name[name] for name in self.given])
        array, _ = read_inputs(X)
        if array.shape == (self.count, 1) and np.ndim(X) == 1:
            return array.T  # one row
        if array.shape[1] != self.count:
            raise ValueError(f"X has {array.shape[1]} columns, but the fit has {self.count}")
        return array

    def per_column(self, name: str, values: Any) -> Floats:
        """One number for each column: by name if they and the columns have names."""
        if self.given and hasattr(values, "keys"):
            if missing := set(self.given) - set(map(str, values.keys())):
                raise ValueError(f"{name} has no value for the column {min(missing)!r}")
            values = [{str(key): value for key, value in values.items()}[c] for c in self.given]
        numbers = _inputs.vector(name, values)
        if numbers.size != self.count:
            raise ValueError(f"{name} has length {numbers.size}, but X has {self.count} columns")
        return numbers


def read(X: Inputs, y: ArrayLike, *, empty: bool = False) -> tuple[Floats, Floats, Columns]:
    """Inputs and outcomes as finite floats with equally many rows. Neither may be written to."""
    array, columns = read_inputs(X)
    return array, read_outcomes(y, X, len(array), empty=empty), columns


def read_outcomes(y: Any, X: Inputs, rows: int, *, empty: bool = False) -> Floats:
    outcomes = _inputs.vector("y", y)
    if len(outcomes) != rows:
        raise ValueError(f"X has {rows} rows, but y has {len(outcomes)}")
    if not (rows or empty):
        raise ValueError("X and y have no rows")
    require_same_order(X, "y", y)
    return outcomes


def require_same_order(X: Inputs, name: str, other: Any) -> None:
    """Rows are paired by position, which is wrong if one pandas object was sorted or filtered."""
    if isinstance(X, np.ndarray):
        return
    parts = {f"X[{label!r}]": X[label] for label in X} if isinstance(X, Mapping) else {"X": X}
    indexed = [
        (key, each.index) for key, each in [*parts.items(), (name, other)] if hasattr(each, "iloc")
    ]
    for (first, ours), (second, theirs) in pairwise(indexed):
        if not ours.equals(theirs) and len(ours) == len(theirs) and ours.isin(theirs).any():
            raise ValueError(
                f"{first} and {second} have different rows, or rows in different orders. Line them "
                "up by their index, or use .to_numpy() if you mean to pair them by position."
            )


def is_single_precision(X: Inputs) -> bool:
    if isinstance(X, np.ndarray):
        return bool(X.dtype == np.float32)
    parts = X.values() if isinstance(X, Mapping) else [X]
    kinds = (np.ravel(getattr(each, "dtypes", getattr(each, "dtype", []))) for each in parts)
    return any(kind == np.float32 for each in kinds for kind in each)


def read_inputs(X: Inputs) -> tuple[Floats, Columns]:
    if (labels := column_labels(X)) is not None:
        return _stack(X, labels), Columns(len(labels), tuple(map(str, labels)))
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix; pass X.toarray()")
    array = _inputs.numbers("X", X)
    if array.ndim > 2 or 0 in array.shape[1:]:
        raise ValueError(f"X has shape {array.shape}, but must be (row, column)")
    if array.ndim == 2:
        return array, Columns(array.shape[1])
    name = getattr(X, "name", None)
    return array.reshape(-1, 1), Columns(1, None if name is None else (str(name),))


def column_labels(X: Inputs) -> list[Any] | None:
    if not isinstance(X, Mapping) and not hasattr(X, "columns"):
        return None
    labels = list(X if isinstance(X, Mapping) else X.columns)
    if not labels:
        raise ValueError("X has no columns")
    names = list(map(str, labels))
    if len(set(names)) < len(names):
        raise ValueError(f"X has more than one column called {max(names, key=names.count)!r}")
    return labels


def _stack(X: Inputs, labels: list[Any]) -> Floats:
    if hasattr(X, "iloc") and all(
        isinstance(t, np.dtype) and t.kind in "biuf" for t in set(X.dtypes)
    ):
        whole = X if labels == list(X.columns) else X[labels]
        array: Floats = whole.to_numpy(np.float64)
        if np.isfinite(array).all():
            return array  # a frame of plain numbers needs no look at each column
    require_same_order(X, "X", None)
    columns = [_column(f"X[{label!r}]", X[label]) for label in labels]
    for label, column in zip(labels, columns, strict=True):
        _inputs.same_length(f"X[{label!r}]", column, f"X[{labels[0]!r}]", columns[0])
    return np.array(columns).T


def _column(name: str, values: Any) -> Floats:
    if hasattr(values, "cat"):
        raise ValueError(
            f"{name} holds categories. Like a text column, make it columns of 0 and 1."
        )
    try:
        return _inputs.vector(name, values)
    except ValueError as error:
        text = str(error).endswith("', but must be a number")
        advice = "Turn a text column into columns of 0 and 1, or leave it out."
        raise ValueError(f"{error}. {advice}" if text else str(error)) from None
