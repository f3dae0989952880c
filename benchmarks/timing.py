"""Time rivals fairly, by having them take turns."""

import statistics
import time
from collections.abc import Callable


def medians(*rivals: Callable[[], object], rounds: int = 21) -> list[float]:
    """The median seconds that each rival takes, after one call to warm it."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(rounds + 1):
        for rival, taken in zip(rivals, times, strict=True):
            taken.append(seconds(rival))
    return [statistics.median(taken[1:]) for taken in times]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
