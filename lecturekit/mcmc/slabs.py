"""Find a wide, low slab under a peak, as a spike-and-slab prior makes.

No valley parts the two, so the search for peaks sees one. But a chain that is tuned to the spike
never takes a step long enough to learn how much of the mass is in the slab.
"""

from collections.abc import Iterator

import numpy as np

from ..density.ellipse import Ellipse
from ..density.target import Target

_RADII = np.geomspace(1, 1e7, 15)  # in the peak's sds


def slabs(target: Target, peak: Ellipse) -> Iterator[tuple[Ellipse, float]]:
    """Each slab, wide in one parameter or in all, and the log of its mass over the peak's."""
    size = target.size
    alone = peak.inverse / np.linalg.norm(peak.inverse, axis=1, keepdims=True)
    rays = np.vstack([alone, np.ones(size)]) if size > 1 else alone
    z = np.stack([rays, -rays])[:, :, None] * _RADII[:, None]
    heights = target(peak.place(z)).max(axis=0) - target(peak.centre)
    # The mass around each distance is the height there, times the volume that it stands for.
    widened = np.where(np.arange(len(rays)) < size, 1, size)[:, None]
    masses = heights + widened * (np.log(_RADII) + 0.5)
    rises = masses - np.minimum.accumulate(masses, axis=1)
    level = (heights - np.minimum.accumulate(heights, axis=1)).max(axis=1) < 1  # no second peak
    masses = np.where((rises > 1) & (masses[:, :1] > masses - rises + 1), masses, -np.inf)
    for i in np.flatnonzero(level & (masses.max(axis=1) > -7)):
        across = np.outer(rays[i], rays[i]) if i < size else np.eye(size)
        stretch = np.eye(size) + (_RADII[masses[i].argmax()] - 1) * across
        yield Ellipse.spanning(peak.centre, stretch @ peak.axes), float(masses[i].max())
