"""R-hat with bulk and tail ESS, beside the array functions of arviz-stats."""

from functools import partial

import numpy as np
from arviz_stats.base import array_stats
from posteriors import Floats
from scipy.signal import lfilter
from timing import medians

import lecturekit as lk


def ours(x: Floats) -> list[Floats]:
    return [lk.rhat(x), lk.ess(x), lk.ess(x, kind="tail")]


def theirs(x: Floats) -> list[Floats]:
    axes = {"chain_axis": 0, "draw_axis": 1}
    tail = array_stats.ess(x, method="tail", prob=(0.05, 0.95), **axes)
    return [array_stats.rhat(x, **axes), array_stats.ess(x, **axes), tail]


def main() -> None:
    print("| draws | autocorrelation | lecturekit, ms | arviz-stats, ms | ratio |")
    print("|---|---|---|---|---|")
    for shape in [(4, 1000, 1), (4, 1000, 10), (8, 500, 200), (4, 50_000, 5)]:
        for rho in (0.3, 0.9):
            x = lfilter([1], [1, -rho], np.random.default_rng(0).normal(size=shape), axis=1)
            np.testing.assert_allclose(ours(x), theirs(x), rtol=1e-9)
            mine, peer = medians(partial(ours, x), partial(theirs, x), rounds=7)
            size = " × ".join(f"{n:,}" for n in shape)
            print(
                f"| {size} | {rho} | {1000 * mine:.1f} | {1000 * peer:.1f} | {peer / mine:.1f}x |"
            )


if __name__ == "__main__":
    main()
