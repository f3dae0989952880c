"""Trace, rank and pair plots of a sampler's draws (chapter 5)."""

from collections.abc import Iterable
from itertools import combinations, cycle
from typing import Any

import numpy as np

from .. import _inputs
from ..mcmc.advice import RHAT
from ..mcmc.diagnostics import rhat
from ..mcmc.draws import Draws
from .output import show
from .style import colour

MOST_PANELS = 12
_CHAIN_ROLES = ("posterior", "predictive", "likelihood", "prior")  # here only to tell chains apart

Names = Iterable[str | int] | str | None


def trace(draws: Draws, names: Names = None, *, caption: str = "") -> None:
    """Plot each chain against time. Chains that have converged overlap in one level band.

    A long chain is thinned to fit the page.

    Parameters
    ----------
    draws
        From any sampler.
    names
        The parameters to show, at most 12. The default is the four with the highest R-hat.
    caption
        Replaces the standard one.

    Examples
    --------
    >>> draws = Draws(np.random.default_rng(0).normal(size=(4, 500, 2)), ("a", "b"))
    >>> trace(draws, "a", caption="All is well.")
    Figure: 4 chains over time. For a, they cover the same band.
    All is well.
    """
    chosen = _choose(draws, names)
    chains, length, _ = draws.values.shape
    steps = np.arange(0, length, -(-length // max(2000 // chains, 100)))

    def draw(axes: Any) -> str:
        for ax, name in zip(np.atleast_1d(axes), chosen, strict=True):
            for chain, role in zip(draws[name], cycle(_CHAIN_ROLES)):
                ax.plot(steps + 1, chain[steps], color=colour(role), linewidth=0.7, alpha=0.8)
            ax.set_ylabel(name, parse_math=False)
            ax.locator_params(nbins=4)
        ax.set_xlabel("Draw")
        agreement = _agreement(draws, chosen, "cover the same band", "drift or keep apart")
        return f"{chains} chains over time. {agreement}"

    caption = caption or "Each line is a chain. They should overlap, with no trend or flat stretch."
    show(draw, caption, rows=len(chosen), height=0.9 + 1.4 * len(chosen))


def ranks(draws: Draws, names: Names = None, *, caption: str = "") -> None:
    """Rank all the draws together, and show each chain's ranks as a histogram. All should be flat.

    The arguments are those of `trace`. With more than eight chains, neighbours share a row.

    Examples
    --------
    >>> values = np.random.default_rng(0).normal(size=(4, 500, 1))
    >>> values[0] += 1
    >>> ranks(Draws(values, ("a",)), caption="Chain 1 is too high.")
    Figure: A histogram of ranks for each of 4 chains. For a, they are uneven.
    Chain 1 is too high.
    """
    from scipy.stats import rankdata

    chosen, chains = _choose(draws, names), len(draws.values)
    groups = np.array_split(np.arange(chains), min(chains, 8))

    def draw(axes: Any) -> str:
        for ax, name in zip(np.atleast_1d(axes), chosen, strict=True):
            shares = (rankdata(draws[name]).reshape(chains, -1) - 0.5) / draws[name].size
            edges = np.linspace(0, 1, 21)
            heights = np.array([np.histogram(shares[g], edges, density=True)[0] for g in groups])
            scale = 0.9 / max(heights.max(), 1.6)
            for row, role in zip(range(len(groups)), cycle(_CHAIN_ROLES)):
                tops = row + scale * heights[row]
                ax.stairs(tops, edges, baseline=row, fill=True, color=colour(role), alpha=0.55)
                ax.axhline(row + scale, color=colour("data"), linewidth=0.8, linestyle="--")
            rows = [f"{g[0] + 1}" + f"–{g[-1] + 1}" * (len(g) > 1) for g in groups]
            ax.set_yticks(np.arange(len(groups)) + 0.3, rows)
            ax.set_xticks([0, 0.5, 1], ["lowest", "median", "highest"])
            ax.set(ylim=(0, len(groups)), ylabel="Chain")
            ax.set_xlabel(f"Rank of {name} among all the draws", parse_math=False)
        agreement = _agreement(draws, chosen, "are all about flat", "are uneven")
        return f"A histogram of ranks for each of {chains} chains. {agreement}"

    caption = caption or "If the chains agree, every histogram is level with its dashed line."
    show(draw, caption, rows=len(chosen), height=(1 + 0.35 * len(groups)) * len(chosen))


def pairs(draws: Draws, names: Names = None, *, caption: str = "") -> None:
    """Plot each parameter against each other one, to see correlations, bends and funnels.

    The arguments are those of `trace`, with from two to five parameters.

    Examples
    --------
    >>> x, noise = np.random.default_rng(0).normal(size=(2, 4, 500))
    >>> pairs(Draws(np.dstack([x, x + noise]), ("a", "b")), caption="They rise together.")
    Figure: Draws of a and b, plotted in pairs. The strongest correlation is 0.7, of a with b.
    They rise together.
    """
    chosen = _choose(draws, names)
    if not 2 <= len(chosen) <= 5:
        raise ValueError(f"a pair plot needs from 2 to 5 parameters, but has {len(chosen)}")
    points, side = np.array([draws[name].ravel() for name in chosen]), len(chosen) - 1
    dots = points[:, :: -(-points.shape[1] // (1200 // side))]

    def draw(ax: Any) -> str:
        figure = ax.figure
        ax.remove()
        grid = figure.subplots(side, side, sharex="col", sharey="row", squeeze=False)
        for (row, column), panel in np.ndenumerate(grid):
            if column > row:
                panel.remove()
                continue
            style = {"color": colour("posterior"), "alpha": 0.4, "markeredgewidth": 0}
            panel.plot(dots[column], dots[row + 1], ".", **style)
            panel.set_xlabel(chosen[column] if row == side - 1 else "", parse_math=False)
            panel.set_ylabel(chosen[row + 1] if column == 0 else "", parse_math=False)
            panel.locator_params(nbins=max(6 // side, 2))
            panel.margins(0.05)
        with np.errstate(invalid="ignore", divide="ignore"):  # a parameter may be constant
            links = np.nan_to_num(np.corrcoef(points))
        i, j = max(combinations(range(len(chosen)), 2), key=lambda pair: abs(links[pair]))
        return (
            f"Draws of {', '.join(chosen[:-1])} and {chosen[-1]}, plotted in pairs. The strongest "
            f"correlation is {links[i, j]:z.1f}, of {chosen[i]} with {chosen[j]}."
        )

    show(draw, caption or "Each dot is one draw from the posterior.", height=2.4 + 0.8 * side)


def _choose(draws: Draws, names: Names) -> list[str]:
    if not isinstance(draws, Draws):
        raise ValueError("draws must come from a sampler; wrap your own as lk.Draws(values, names)")
    if names is None:
        worst_first = np.argsort(-np.nan_to_num(rhat(draws.values), nan=np.inf), kind="stable")
        names = sorted(worst_first[:4].tolist())
    listed = [names] if isinstance(names, str | int) else list(names)
    _inputs.whole("the length of names", len(listed), most=MOST_PANELS)
    return [draws.names[_inputs.position(name, draws.names)] for name in listed]


def _agreement(draws: Draws, chosen: list[str], good: str, bad: str) -> str:
    apart = [name for name in chosen if not rhat(draws[name]) < RHAT]
    return f"For {', '.join(apart or chosen)}, they {bad if apart else good}."
