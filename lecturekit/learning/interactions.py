"""Widen a table with its squares and products."""

from .. import _inputs
from .._inputs import Floats
from .data import Inputs, read_inputs


def interactions(X: Inputs) -> dict[str, Floats]:
    """The columns of `X`, their squares, and their products in pairs, by name (chapter 9).

    Products that add nothing on these rows are kept, so that any rows give the same columns.

    Examples
    --------
    >>> list(interactions({"age": [30, 40], "union": [0, 1]}))
    ['age', 'union', 'age × age', 'age × union', 'union × union']
    """
    array, columns = read_inputs(X)
    _inputs.whole("the number of products", array.size * (columns.count + 1) // 2, 0, 500_000_000)
    named = list(zip(columns.names, array.T.copy(), strict=True))
    pairs = [(left, right) for i, left in enumerate(named) for right in named[i:]]
    return dict(named) | {f"{a} × {b}": first * second for (a, first), (b, second) in pairs}
