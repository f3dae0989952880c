"""The course's data sets. They ship inside the package, so nothing is downloaded."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from .catalogue import CATALOGUE, About
from .simulated import simulated_class

__all__ = ["Dataset", "load", "names", "simulated_class"]


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    """A table whose columns are NumPy arrays, read as ``data["column"]``.

    ``len(data)`` is the number of rows, and ``pandas.DataFrame(data.columns)`` makes a data frame.
    In a notebook it shows its columns, origin and terms.
    """

    name: str
    columns: dict[str, NDArray[Any]]
    about: About

    def __getitem__(self, column: str) -> NDArray[Any]:
        if column not in self.columns:
            raise KeyError(f"{self.name} has no column {column!r}, only {', '.join(self.columns)}")
        return self.columns[column]

    def without(self, *names: str) -> dict[str, NDArray[Any]]:
        """The other columns, as a dict that a regression takes for its X."""
        for name in names:
            self[name]  # refuses a name that is not there
        return {name: column for name, column in self.columns.items() if name not in names}

    def __array__(self, dtype: Any = None, copy: Any = None) -> NoReturn:
        raise ValueError(f"pick a column of {self.name}, as in data[{next(iter(self))!r}]")

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {len(self)} rows of {', '.join(self.columns)}>"

    def _repr_markdown_(self) -> str:
        about = self.about
        rows = "".join(f"| `{name}` | {meaning} |\n" for name, meaning in about.columns.items())
        return (
            f"{about.title}: {len(self)} rows.\n\n"
            f"| column | meaning |\n|---|---|\n{rows}\n"
            f"- **Collected by:** {about.collected_by}\n"
            f"- **Taken from:** {about.taken_from}\n"
            f"- **Terms:** {about.terms}\n"
            f"- **Changes:** {about.changes}"
        )


def names() -> list[str]:
    """The names that `load` accepts.

    Examples
    --------
    >>> "strikes" in names()
    True
    """
    return list(CATALOGUE)


def load(name: str) -> Dataset:
    """Read a data set. Each call returns a fresh copy.

    Examples
    --------
    >>> strikes = load("strikes")
    >>> print(len(strikes), strikes["days"].sum())
    62 2645
    """
    if name not in CATALOGUE:
        raise ValueError(f"there is no data set {name!r}; choose from {', '.join(CATALOGUE)}")
    header, *rows = Path(__file__).with_name(f"{name}.csv").read_text("utf-8").splitlines()
    # Told each column's type, which the first row shows, NumPy reads twenty times as fast.
    cells = zip(header.split(","), rows[0].split(","), strict=True)
    types = [(title, "U8" if c.isalpha() else "f8" if "." in c else "i8") for title, c in cells]
    table = np.loadtxt(rows, types, delimiter=",")
    about = CATALOGUE[name]
    return Dataset(name, {column: table[column].copy() for column in about.columns}, about)
