"""lk.sample beside emcee, nutpie and NumPyro, each run to the same effective sample size.

A peer is told in advance how long to run, and is not charged for its diagnostics.
"""

import math
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from posteriors import POSTERIORS, Floats
from timing import medians

import lecturekit as lk

PREPARE = "import numpy as np; from posteriors import POSTERIORS; p = POSTERIORS[{name!r}]\n"
OURS = """
import lecturekit as lk
lk.sample(p.log_density, np.zeros(p.size), vectorized={vectorized}, seed={seed})
"""
# The walkers start in a small ball at the mode, as emcee's documentation advises.
EMCEE = """
import emcee
np.random.seed({seed})
sampler = emcee.EnsembleSampler(32, p.size, p.log_density, vectorize={vectorized})
sampler.run_mcmc({mode} + 1e-3 * np.random.randn(32, p.size), {steps})
draws = sampler.get_chain(discard={steps} // 5).swapaxes(0, 1)
"""


def length_for(ess: int, run: Callable[[int, int], Floats], length: int) -> int:
    """The length at which a peer's smallest bulk ESS is about `ess`."""
    for _ in range(2):
        reached = np.median([lk.ess(run(length, seed)).min() for seed in range(3)])
        length = math.ceil(length * ess / reached)
    return length


def in_this_process(code: str) -> Any:
    names: dict[str, Any] = {}
    exec(code, names)
    return names.get("draws")


def in_a_new_process(code: str) -> None:
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parent, check=True)


def with_new_seeds(run: Callable[[int], object]) -> Callable[[], object]:
    seeds = count()
    return lambda: run(next(seeds))


def report(work: str, name: str, ours: float, *peers: float) -> None:
    times = " / ".join(f"{1000 * each:,.0f}" for each in peers)
    print(
        f"| {work} | {name} | {1000 * ours:,.0f} | {times} | {min(peers) / ours:.1f}x |", flush=True
    )


def beside_emcee(name: str, work: str, execute: Callable[[str], object], vectorized: bool) -> None:
    posterior = POSTERIORS[name]
    mode = lk.laplace(posterior.log_density, np.zeros(posterior.size)).mean.tolist()

    def script(template: str, steps: int, seed: int, vectorized: bool = vectorized) -> str:
        fields = {"name": name, "mode": mode, "steps": steps, "seed": seed}
        return (PREPARE + template).format(vectorized=vectorized, **fields)

    steps = length_for(1000, lambda n, seed: in_this_process(script(EMCEE, n, seed, True)), 3000)
    ours = with_new_seeds(lambda seed: execute(script(OURS, 0, seed)))
    theirs = with_new_seeds(lambda seed: execute(script(EMCEE, steps, seed)))
    report(work, name, *medians(ours, theirs, rounds=5))


def beside_compiled(name: str) -> None:
    from compiled_peers import with_numpyro, with_nutpie

    p = POSTERIORS[name]
    start = np.zeros(p.size)

    def sample(seed: int) -> lk.Draws:
        return lk.sample(p.log_density, start, p.gradient, True, ess=10_000, seed=seed)

    reference = sample(0).summary()
    runs: list[Callable[[int], object]] = [sample]
    for peer in (with_nutpie(name, cores=1), with_numpyro(name), with_nutpie(name, cores=2)):
        length = length_for(10_000, peer, 3000)
        gaps = (peer(length, 0).mean(axis=(0, 1)) - reference["mean"]) / reference["sd"]
        np.testing.assert_allclose(gaps, 0, atol=0.07)
        runs.append(partial(peer, length))
    ours, nutpie, numpyro, parallel = medians(*map(with_new_seeds, runs), rounds=41)
    report("warm, ESS 10,000", name, ours, nutpie, numpyro)
    report("the same, nutpie on two cores", name, ours, parallel)


def main() -> None:
    print("| work | posterior | lecturekit, ms | peers, ms | ratio |\n|---|---|---|---|---|")
    parts = sys.argv[1:] or ["fresh", "plain", "warm"]
    for part in parts:
        for name in POSTERIORS:
            if part == "fresh":
                beside_emcee(name, "fresh process, ESS 1,000", in_a_new_process, vectorized=True)
            elif part == "plain":
                beside_emcee(name, "plain call, ESS 1,000", in_this_process, vectorized=False)
            else:
                beside_compiled(name)


if __name__ == "__main__":
    main()
