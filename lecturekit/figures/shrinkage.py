"""Plots of ridge and the lasso (chapters 10 and 11)."""

from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _inputs
from .._inputs import Floats
from ..learning.data import Inputs, read
from ..learning.fits import Path
from ..learning.lasso import lasso_path
from ..learning.ols import ols, triangle_of
from ..learning.ridge import ridge_path
from .errors import penalty_axis
from .marks import curve
from .output import show, slider
from .style import colour

NAMED, DRAWN = 10, 100  # the largest coefficients that get a label, and a line


def path(
    fits: Path, *, budget: bool = False, highlight: str | int | None = None, caption: str = ""
) -> None:
    """Plot each coefficient as the penalty falls, and name the largest.

    Coefficients are in the units of their columns, so scale those alike if you mean to compare
    them. Only the 100 largest are drawn.

    Parameters
    ----------
    fits
        From `ridge_path` or `lasso_path`.
    budget
        Plot against the sum of the coefficients' sizes, on which the lasso's path is straight
        between its knots.
    highlight
        The name or number of a column to draw thick, and to name whatever its size.
    caption
        Replaces the standard one.

    Examples
    --------
    >>> path(lasso_path({"a": [1, 2, 3], "b": [0, 1, 0]}, [1, 3, 3]), caption="Both enter.")
    Figure: 2 coefficients fan out as the penalty falls. The largest ends at 1, for a.
    Both enter.
    """
    if not isinstance(fits, Path):
        raise ValueError("fits must come from lk.ridge_path or lk.lasso_path")
    order = np.argsort(-fits.penalties)
    order = order if budget else order[fits.penalties[order] > 0]
    coefs, names = fits.coefs[order], fits.names
    thick = None if highlight is None else _inputs.position(highlight, names)
    x = np.abs(coefs).sum(axis=1) if budget else fits.penalties[order]

    def draw(ax: Any) -> str:
        if budget:
            ax.set_xlabel("Budget: the sum of |coefficients|")
            ax.locator_params("x", nbins=5)
        else:
            penalty_axis(ax, fits.penalties)
        largest = np.argsort(-np.abs(coefs[-1]).round(10), kind="stable")
        drawn = sorted(largest, key=lambda j: j != thick)[:DRAWN]
        ax.plot(x, coefs[:, drawn[NAMED:]], color=colour("guide"), linewidth=0.8)
        named = sorted(drawn[:NAMED], key=lambda j: coefs[-1, j])
        heights = _spread_out(coefs[-1, named], gap=np.ptp(coefs) / 12)
        roles = cycle(["prior", "likelihood", "posterior", "predictive"])  # only to tell them apart
        for j, height, role in zip(named, heights, roles, strict=False):
            role, width = ("data", 3) if j == thick else (role, 1.6)
            curve(ax, x, coefs[:, j], role, linestyle="-", linewidth=width)
            leader = {"arrowstyle": "-", "relpos": (0, 0.5), "color": colour(role), "lw": 0.6}
            ax.annotate(
                names[j][:20],
                (x[-1], coefs[-1, j]),
                (1.08, height),
                textcoords=ax.get_yaxis_transform(),
                arrowprops=leader,
                color=colour(role),
                va="center",
                parse_math=False,
            )
        ax.update_datalim([(x[-1], each) for each in heights])
        ax.set_ylabel("Coefficient")
        return (
            f"{len(names)} coefficients fan out as the penalty falls. The largest ends at "
            f"{float(f'{coefs[-1, largest[0]]:.2g}'):g}, for {names[largest[0]]}."
        )

    show(draw, caption or "Each line is one coefficient. The penalty falls to the right.", height=4)


def _spread_out(heights: Floats, gap: float) -> Floats:
    """The nearest rising heights that are at least `gap` apart."""
    from scipy.optimize import isotonic_regression

    steps = gap * np.arange(len(heights))
    return np.asarray(isotonic_regression(heights - steps).x + steps)


def diamond_and_disc(
    X: Inputs, y: ArrayLike, budgets: ArrayLike, *, start: float | None = None, caption: str = ""
) -> None:
    """Show the lasso and ridge as the lowest contour of the RSS that touches a diamond or a disc.

    Parameters
    ----------
    X, y
        As in `ols`, with two columns.
    budgets
        How far the diamond and the disc reach along an axis. Several make a slider.
    start, caption
        The budget that a slider shows first, and a caption in place of the standard one.

    Examples
    --------
    >>> X = [[1, 0], [0, 1], [-1, 0], [0, -1]]
    >>> diamond_and_disc(X, [4, 3, -4, -3], 1, caption="Only the lasso has a zero.")
    Figure: The contour meets the diamond at (1.00, 0.00) and the disc at (0.80, 0.60).
    Only the lasso has a zero.
    """
    inputs, outcomes, columns = read(X, y)
    if columns.count != 2:
        raise ValueError(f"X has {columns.count} columns, but this picture needs 2")
    stops, centre = _inputs.positives("budgets", budgets).tolist(), ols(X, y).coef
    root = triangle_of(inputs - inputs.mean(axis=0))
    penalties = np.append(np.sum(root**2) * np.geomspace(1e6, 1e-8, 3000), 0)
    paths = (
        lasso_path(inputs, outcomes, "knots").coefs,
        ridge_path(inputs, outcomes, penalties).coefs,
    )
    angles = np.linspace(0, 2 * np.pi, 81)
    circle, reach = np.array([np.cos(angles), np.sin(angles)]), 1.1 * np.abs(centre).max()
    decimals = max(2 - int(np.floor(np.log10(reach or 1))), 0)
    limits = [(each / 2 - reach, each / 2 + reach) for each in centre]

    def draw(ax: Any, budget: float) -> str:
        figure, found = ax.figure, []
        ax.remove()
        panels = figure.subplots(1, 2, sharey=True)
        for panel, title, coefs, power in zip(
            panels, ["Lasso", "Ridge"], paths, [1, 2], strict=True
        ):
            sizes = np.linalg.norm(coefs, power, axis=1)
            point = np.array([np.interp(budget, sizes, each) for each in coefs.T])
            outline = budget * circle / np.linalg.norm(circle, power, axis=0)
            panel.fill(*outline, color=colour("prior"), alpha=0.15, linewidth=0)
            panel.plot(*outline, color=colour("prior"), linewidth=1.2)
            # The RSS exceeds its least value by the squared length of root @ (coef - centre).
            contour = np.linalg.solve(root, circle) * np.linalg.norm(root @ (point - centre))
            for share in (0.5, 1):
                panel.plot(*(centre[:, None] + share * contour), ":", color=colour("likelihood"))
            panel.plot(*centre, "+", color=colour("likelihood"))
            panel.plot(*point, "o", color=colour("posterior"))
            for line in (panel.axhline, panel.axvline):
                line(0, color=colour("guide"), linewidth=0.6)
            found.append(f"({point[0]:z.{decimals}f}, {point[1]:z.{decimals}f})")
            panel.set(xlim=limits[0], ylim=limits[1], aspect=1, title=f"{title} {found[-1]}")
            panel.set_xlabel(columns.names[0], parse_math=False)
            panel.locator_params(nbins=4)
        panels[0].set_ylabel(columns.names[1], parse_math=False)
        return f"The contour meets the diamond at {found[0]} and the disc at {found[1]}."

    caption = caption or "The cross is least squares. The dot is the best fit within the budget."
    if len(stops) == 1:
        show(lambda ax: draw(ax, stops[0]), caption)
    else:
        slider(draw, stops, "Budget t", caption, start=start, text="{:g}".format)
