"""Before any chain runs, look for every peak, and for a density that never falls off.

Chains that start on one peak agree with one another however many other peaks there are, so no
diagnostic of the draws can stand in for this search.
"""

from itertools import islice

import numpy as np
from numpy.random import Generator

from .._inputs import Floats
from ..density.differences import check_gradient
from ..density.ellipse import Ellipse
from ..density.sweeps import locate, log_mass
from ..density.target import Target
from .proposal import Proposal
from .slabs import slabs

MOST_PEAKS = 8
VALLEY = 1.0  # a dip in log density that is deep enough to part two peaks
NEGLIGIBLE = 12.0  # a peak whose log mass is this far below the best one's is left out
_DISTANCES = np.concatenate([np.geomspace(4, 150, 17), np.geomspace(250, 1e4, 5)])  # in sds
_REACH = np.array([1, 0.5, 0.2, 0.05, 0.01, 0.001])  # shares of a scout's distance from its peak


def survey(target: Target, rng: Generator) -> tuple[Proposal, int | None]:
    """A first proposal, and a parameter along which the density never falls off, if any."""
    check_gradient(target, target.start[None])
    peaks = [locate(target, target.start)]
    for peak in peaks:  # the list grows as it is read, so each new peak is a new lookout
        if (endless := _endless(target, peak)) is not None:
            return Proposal([_finite(peak)], np.ones(1)), endless
        misses: list[Floats] = []
        for lead in _leads(target, peak, rng):
            if len(misses) == 5 or len(peaks) == MOST_PEAKS:
                break
            tried = any(np.linalg.norm((lead - each) @ peak.inverse) < 5 for each in misses)
            if not tried and _parted(target, lead, peaks):
                found = locate(target, lead)
                if _parted(target, found.centre, peaks) and _matters(target, found, peaks):
                    peaks.append(found)
                else:
                    misses.append(lead)
    peaks = [peak for peak in peaks if _matters(target, peak, peaks)]
    masses = [log_mass(target, peak) for peak in peaks]
    main = int(np.argmax(masses))
    for slab, ratio in islice(slabs(target, peaks[main]), MOST_PEAKS - len(peaks)):
        peaks.append(slab)
        masses.append(masses[main] + ratio)
    shares = np.exp(np.subtract(masses, max(masses))) + 0.1
    return Proposal(peaks, shares / shares.sum()), None


def _matters(target: Target, peak: Ellipse, peaks: list[Ellipse]) -> bool:
    return log_mass(target, peak) >= max(log_mass(target, each) for each in peaks) - NEGLIGIBLE


def _finite(peak: Ellipse) -> Ellipse:
    """A shape that can still be computed with, so that there are some draws to look at."""
    return Ellipse(peak.centre, np.diag(np.clip(np.nan_to_num(peak.sd), 1e-50, 1e50)))


def _rays(peak: Ellipse) -> Floats:
    """Unit directions that move each parameter both ways: alone, and with the others following."""
    rays = np.vstack([peak.inverse, peak.axes.T])
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    return np.vstack([rays, -rays])


def _endless(target: Target, peak: Ellipse) -> int | None:
    """A parameter with more mass 10^8 widths away than at the peak, or with a level tail."""
    if peak.endless() is not None:
        return peak.endless()
    top = target(peak.centre)
    far = target(peak.place(1e8 * _rays(peak))) + np.log(1e8)
    if far.max() > top - 2:
        return int(far.argmax()) % target.size
    # However low a tail is, its mass is endless unless it falls faster than one over the distance.
    sizes = np.abs(target.bounds.natural(peak.centre)) + _widths(target, peak)
    moved = _each_moved(target, peak, np.array([1e8, -1e8, 1e10, -1e10])[:, None] * sizes)
    near, far = np.split(target(moved) - target.bounds.log_jacobian(moved), 2)
    level = np.any((far > near - np.log(100)) & (far > top - 200), axis=0)
    return int(level.argmax()) if level.any() else None


def _widths(target: Target, peak: Ellipse) -> Floats:
    """Each parameter's sd, in the user's units."""
    return np.asarray(np.abs(target.bounds.chain_rule(peak.centre)[0]) * peak.sd)


def _each_moved(target: Target, peak: Ellipse, offsets: Floats) -> Floats:
    """For each row of `offsets`, in the user's units, the peak with each parameter moved alone."""
    natural = target.bounds.natural(peak.centre) + offsets[:, :, None] * np.eye(target.size)
    free = target.bounds.free(natural)
    return np.where(target.bounds.inside(natural), free, np.nan)


def _other_guesses(target: Target, peak: Ellipse) -> Floats:
    """Places where a second peak often is, although nothing on the way there hints at it."""
    here = peak.centre
    mirrors = [-here, 2 * target.start - here, here[::-1], np.zeros_like(here)]
    if not 1 < target.size <= 30:
        return np.array(mirrors)
    # Two parameters may be able to swap roles, as the means of a mixture can.
    pairs = np.transpose(np.triu_indices(target.size, k=1))
    swaps = np.tile(here, (len(pairs), 1))
    np.put_along_axis(swaps, pairs, here[pairs[:, ::-1]], axis=1)
    # A parameter with a limited range, such as the date of a break, may fit elsewhere in it.
    rungs = np.geomspace(1, 1e6, 13)[:, None] * _widths(target, peak)
    offsets = np.vstack([-rungs, rungs])
    for _ in range(2):  # find the range roughly, and then more closely
        outside = target(_each_moved(target, peak, offsets)) == -np.inf
        low = np.where(outside & (offsets < 0), offsets, -np.inf).max(axis=0)
        high = np.where(outside & (offsets > 0), offsets, np.inf).min(axis=0)
        offsets = low + np.linspace(0, 1, 24)[:, None] * (high - low)
    spread = _each_moved(target, peak, offsets)
    groups = [swaps, *spread.swapaxes(0, 1)[np.isfinite(high - low)]]
    return np.vstack([mirrors, *(_promising(target, peak, group) for group in groups)])


def _promising(target: Target, peak: Ellipse, points: Floats) -> Floats:
    """Up to 12 of `points` that are well away from `peak`, yet not absurdly far below it."""
    falls = target(peak.centre) - target(points)
    squares = np.sum(peak.standardise(points) ** 2, axis=1)
    keep = (squares > 25) & (falls < squares / 4)  # a normal curve would have fallen twice as far
    chosen = np.flatnonzero(keep)
    return points[chosen[:: 1 + len(chosen) // 13]]


def _leads(target: Target, peak: Ellipse, rng: Generator) -> Floats:
    """Points that lie beyond a valley, as seen from `peak`, the highest first."""
    # A ray can cross a narrow peak, which a scout would have to be lucky to land near.
    rays = _rays(peak)
    radii = np.geomspace(2, 1000, max(12, 480 // len(rays)))
    crossings = _beyond_valleys(target, peak.place(rays[:, None] * radii[:, None]))

    # At each distance, the scout is the highest of many points in random directions.
    z = rng.standard_normal((len(_DISTANCES), min(20 * target.size - 12, 80), target.size))
    z *= _DISTANCES[:, None, None] / np.linalg.norm(z, axis=2, keepdims=True)
    shells = peak.place(z)
    scouts = shells[np.arange(len(shells)), target(shells).argmax(axis=1)]
    scouts = _climb(target, peak, np.vstack([scouts, _other_guesses(target, peak)]))
    leads = np.vstack([crossings, _beyond_valleys(target, _lines(peak.centre, scouts))])
    return leads[np.argsort(-target(leads), kind="stable")]


def _climb(target: Target, peak: Ellipse, points: Floats) -> Floats:
    """Take each point a few steps uphill. Drop those that arrive back at `peak`."""
    for _ in range(8):
        distances = np.linalg.norm(peak.standardise(points), axis=1)
        points, distances = points[distances > 2], distances[distances > 2, None]
        slopes = np.nan_to_num(target.slopes(points, peak.axes, nudge=0.01), posinf=0, neginf=0)
        steepness = np.linalg.norm(slopes, axis=1, keepdims=True)
        # Stay, take the step that would be exact on a peak of this shape, or try other lengths.
        lengths = np.hstack([[0, 1] * np.ones_like(steepness), distances / steepness * _REACH])
        trials = points[:, None] + lengths[..., None] * (slopes @ peak.axes)[:, None]
        best = target(trials).argmax(axis=1)
        points = trials[np.arange(len(points)), best]
        if not best.any():
            break
    return points


def _lines(origin: Floats, ends: Floats) -> Floats:
    """Points along the line from `origin` to each of `ends`."""
    shares = np.array([0, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 1])
    return np.asarray(origin + shares[:, None] * (ends - origin)[:, None])


def _beyond_valleys(target: Target, lines: Floats) -> Floats:
    """The highest point after a valley, on each of the `lines` that has one."""
    heights = target(lines)
    before = np.maximum.accumulate(heights, axis=1)
    after = np.maximum.accumulate(heights[:, ::-1], axis=1)[:, ::-1]
    in_valley = heights < np.minimum(before, after) - VALLEY
    heights[~np.logical_or.accumulate(in_valley, axis=1)] = -np.inf
    best = lines[np.arange(len(lines)), heights.argmax(axis=1)]
    return np.asarray(best[heights.max(axis=1) > -np.inf])


def _parted(target: Target, point: Floats, peaks: list[Ellipse]) -> bool:
    """Whether a valley lies between `point` and each of the `peaks`."""
    lines = _lines(point, np.array([peak.centre for peak in peaks]))
    return len(_beyond_valleys(target, lines)) == len(peaks)
