"""From Poisson counts to a posterior probability, beside the package conjugate-models."""

import subprocess
import sys
from functools import partial
from typing import Any

import numpy as np
from timing import medians

JOBS = {
    "lecturekit": (
        "import lecturekit as lk",
        "lk.PoissonGamma(2, 4).update(counts).distribution.sf(0.7)",
    ),
    "conjugate-models": (
        "from conjugate import distributions as d, models as m",
        "m.poisson_gamma(x_total=counts.sum(), n=len(counts), prior=d.Gamma(2, 4)).dist.sf(0.7)",
    ),
}


def report(name: str, ours: float, theirs: float) -> None:
    print(f"| {name} | {1000 * ours:.2f} ms | {1000 * theirs:.2f} ms | {theirs / ours:.1f}x |")


def main() -> None:
    print("| work | lecturekit | conjugate-models | ratio |\n|---|---|---|---|")
    for size in (280, 1_000_000):
        names: dict[str, Any] = {"counts": np.random.default_rng(0).poisson(0.7, size)}
        for imports, _ in JOBS.values():
            exec(imports, names)
        calls = [partial(eval, compile(job, "job", "eval"), names) for _, job in JOBS.values()]
        np.testing.assert_allclose(calls[0](), calls[1]())
        report(f"{size:,} counts", *medians(*calls))

    data = "import numpy; counts = numpy.arange(280)"
    commands = [[sys.executable, "-c", f"{data}; {start}; {job}"] for start, job in JOBS.values()]
    report("fresh process", *medians(*(partial(subprocess.check_call, c) for c in commands)))


if __name__ == "__main__":
    main()
