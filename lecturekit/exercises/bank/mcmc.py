"""Chapter 5: Markov chain Monte Carlo."""

import math
from typing import Any

import numpy as np

from ..givens import ListOf, OneOf
from ..questions import Choice, EdgeCase, Function, Mistake, Number, Option, Question, Written


def _r_hat(rows: Any, ddofs: tuple[int, int] = (1, 1), length: int = 0) -> list[float]:
    """B, W and R-hat."""
    between, within = np.mean(rows, 1).var(ddof=ddofs[0]), np.var(rows, 1, ddof=ddofs[1]).mean()
    return [between, within, math.sqrt(1 - 1 / (length or len(rows[0])) + between / within)]


def _walk(g: Any, bug: str = "") -> float:
    """The mean of a Metropolis chain on a standard normal, or of one with a `bug`."""
    here, chain = g.start, [g.start] * (bug == "start")
    for step, uniform in zip(g.steps, g.uniforms, strict=True):
        there = here + step
        gain = ((g.start if bug == "stale" else here) ** 2 - there**2) / 2
        threshold = uniform if bug == "no log" else math.log(uniform)
        accepted = threshold < (-gain if bug == "inverted" else gain)
        here = there if accepted else here
        if accepted or bug != "drop":
            chain.append(there if bug == "proposals" else here)
    return float(np.mean(chain or [0]))


def _sd_of_returns(g: Any, power: float = 0, square: bool = False, prior_mean: float = 0) -> float:
    """The posterior mean of the sd, by a sum over its log, with `power` too many Jacobians."""
    sds = np.geomspace(0.02, 400, 500)
    misses = (g.returns[:, None] / sds) ** 2
    heights = -misses.sum(axis=0) / 2 - (len(g.returns) - 1 - power) * np.log(sds)
    heights -= sds / (prior_mean or g.typical)
    weights = np.exp(heights - heights.max())
    return float(weights @ sds ** (1 + square) / weights.sum())


CHECKPOINTS: list[Question] = [
    Choice(
        id="rejected-draws",
        title="Tidying up the repeats",
        statement="""A student runs random-walk Metropolis on a standard normal posterior. She
        dislikes the repeated values, so she keeps only the accepted proposals. What will the
        variance of her draws be, in a very long run?""",
        right=Option(
            "More than 1.", "The repeats were mostly near the peak, and she removed them."
        ),
        wrong={
            "repeats-are-harmless": Option(
                "Exactly 1.", "That would need rejections to be equally likely everywhere."
            ),
            "tails-repeat-most": Option(
                "Less than 1.",
                """Repeats come from rejections. Those are commonest at the peak, where every step
                leads down, so she is removing draws from the centre.""",
            ),
            "no-limit": Option(
                "It will not settle at any value.",
                "The accepted points form a Markov chain too. It settles, on the wrong answer.",
            ),
        },
        hint="Where is a proposal most likely to be rejected: at the peak, or in a tail?",
        solution="""Every step from the peak leads downhill, so the chain lingers there. Dropping
        the repeats takes weight from the centre. With a step of 2.4 the variance comes out at about
        1.13, however long she runs.""",
    ),
    Choice(
        id="high-acceptance",
        title="Ninety-eight per cent",
        statement="""A random-walk chain of 10,000 draws accepts 98% of its proposals. Which change
        will most improve its estimate of the mean?""",
        right=Option("Take much longer steps.", "Fewer will be accepted, but those will go far."),
        wrong={
            "acceptance-as-quality": Option(
                "Take shorter steps, to get nearer 100%.",
                "The steps are accepted because they hardly move. This would make it worse.",
            ),
            "thinning-adds-information": Option(
                "Keep only every tenth draw.",
                "The kept draws look less correlated, but throwing draws away adds no information.",
            ),
            "warm-up-cures-all": Option(
                "Discard the first half as warm-up.",
                "That removes the start's influence, and leaves the rest as slow as it was.",
            ),
        },
        hint="When is the density at a proposal almost the same as at the current point?",
        solution="""Nearly everything is accepted only when the steps are tiny beside the
        posterior's width. Lengthen them until between a quarter and a half are accepted, and judge
        the result by the ESS.""",
    ),
    Choice(
        id="what-r-hat-catches",
        title="Which refinement?",
        statement="""Four chains have converged on a posterior centred at 2, except that one of them
        rejects every proposal, and sits at 2 from first to last. Which part of `lk.rhat` raises the
        alarm?""",
        right=Option("Folding.", "That chain's distances from the median are all near zero."),
        wrong={
            "ranks-catch-spread": Option(
                "Ranking.",
                "The stuck chain holds middling ranks, so its mean rank is the usual one.",
            ),
            "splitting-catches-spread": Option(
                "Splitting.", "Both its halves have a mean of 2, like every other half."
            ),
            "plain-r-hat-suffices": Option(
                "The plain formula.", "The four means are almost equal, so $B$ is near zero."
            ),
        },
        hint="In what does the stuck chain differ from the others, if not in its mean?",
        solution="""R-hat compares means, and this chain has the right one. Folding turns a
        difference in spread into a difference in means.""",
    ),
    Choice(
        id="passing-checks",
        title="What good diagnostics show",
        statement="""Four chains from distant starts have an R-hat of 1.001 and an ESS of 5,000.
        Which fault is this good evidence against?""",
        right=Option(
            "Steps that are far too short.",
            "Such chains would still remember their starts, and would disagree.",
        ),
        wrong={
            "diagnostics-check-code": Option(
                "A forgotten Jacobian.",
                "The chains would agree perfectly, on the distribution that the code describes.",
            ),
            "diagnostics-check-model": Option(
                "A likelihood that does not fit the data.",
                "A bad model has a posterior like any other. That needs a predictive check.",
            ),
            "diagnostics-check-prior": Option(
                "A prior that is far too narrow.",
                "A narrow prior usually makes sampling easier. That needs a sensitivity analysis.",
            ),
        },
        hint="The diagnostics see only the draws. What do they compare them with?",
        solution="""R-hat and the ESS ask whether the chains have explored the density that you
        wrote down. Whether you wrote down the right one is another question.""",
    ),
]

EXERCISES: list[Question] = [
    Number(
        id="accept-a-move",
        title="Will it move?",
        statement="""A random-walk Metropolis chain is at a point where the log density is <<here>>.
        It proposes a point where the log density is <<there>>. What is the probability that it
        moves?""",
        given={
            "here": OneOf([-12.1, -12.4, -12.6, -12.9]),
            "there": OneOf([-13.2, -13.8, -14.3, -14.7, -15.05]),
        },
        steps={"gain": lambda g: g.there - g.here},
        answer=lambda g: math.exp(g.gain),
        probability=True,
        mistakes=[
            Mistake(
                "ratio-of-logs",
                lambda g: g.here / g.there,
                """That is a ratio of logs. The ratio of densities is the exponential of a
                difference.""",
            ),
            Mistake(
                "ratio-inverted",
                lambda g: 1,
                "The proposal is *lower*, since its log density is more negative.",
            ),
            Mistake("uphill-only", lambda g: 0, "A move downhill is sometimes accepted."),
            Mistake("log-ratio", lambda g: g.gain, "That is the log of the probability."),
            Mistake(
                "share-of-the-two",
                lambda g: 1 / (1 + math.exp(-g.gain)),
                "You divided by the sum of the two densities. Divide by the current one.",
            ),
        ],
        hint="The ratio of two densities is the exponential of the difference of their logs.",
        solution="""The log density changes by <<gain>>, so the probability is
        $e^{<<gain>>} = <<answer>>$.

        ```python
        import numpy as np

        answer = min(1, np.exp(<<there>> - (<<here>>)))
        ```""",
    ),
    Number(
        id="error-of-a-chain",
        title="The error of a chain",
        statement=r"""You have <<chains>> chains of <<length>> draws each, and the posterior sd is
        <<sd>>. The autocorrelation at a distance of $j$ steps is $<<rho>>^j$. Find the effective
        sample size of all the draws together, and the MCSE of their mean.""",
        given={
            "chains": OneOf([3, 4]),
            "length": OneOf([1500, 2000, 5000]),
            "sd": OneOf([0.4, 2.5, 6]),
            "rho": OneOf([0.6, 0.7, 0.8, 0.85]),
        },
        parts=("ess", "mcse"),
        steps={"total": lambda g: g.chains * g.length, "cost": lambda g: (1 + g.rho) / (1 - g.rho)},
        answer=lambda g: (g.total / g.cost, g.sd * math.sqrt(g.cost / g.total)),
        mistakes=[
            Mistake(
                "draws-as-independent",
                lambda g: (g.total / g.cost, g.sd / math.sqrt(g.total)),
                "The ESS is right. Use it in the error, in place of the number of draws.",
            ),
            Mistake(
                "one-side-only",
                lambda g: (g.total * (1 - g.rho), g.sd / math.sqrt(g.total * (1 - g.rho))),
                "Each draw has neighbours on both sides, so the sum of correlations counts twice.",
            ),
            Mistake(
                "first-lag-only",
                lambda g: (g.total / (1 + 2 * g.rho), g.sd * math.sqrt((1 + 2 * g.rho) / g.total)),
                "That counts only the nearest neighbours. Sum over every distance.",
            ),
            Mistake(
                "one-chain",
                lambda g: (g.length / g.cost, g.sd * math.sqrt(g.cost / g.length)),
                "That is for one chain. The chains are independent, so their ESS adds up.",
            ),
            Mistake(
                "no-root",
                lambda g: (g.total / g.cost, g.sd * g.cost / g.total),
                "The ESS is right. Divide the sd by its square root.",
            ),
            Mistake(
                "series-from-zero",
                lambda g: (g.total / (g.cost + 2), g.sd * math.sqrt((g.cost + 2) / g.total)),
                "The sum starts at $j = 1$. A draw's own variance is the 1 in front.",
            ),
        ],
        hint=r"The divisor $1 + 2\sum\rho_j$ contains a geometric series.",
        solution=r"""The divisor is $(1 + <<rho>>)/(1 - <<rho>>) = <<cost>>$, so the <<total>> draws
        are worth <<ess>>. The MCSE is $<<sd>>/\sqrt{<<ess>>} = <<mcse>>$.

        ```python
        ess = <<chains>> * <<length>> * (1 - <<rho>>) / (1 + <<rho>>)
        answer = [ess, <<sd>> / ess**0.5]
        ```""",
    ),
    Number(
        id="split-r-hat",
        title="R-hat by hand",
        statement="""One chain is <<first>>, and another is <<second>>. Split each into two halves,
        and find $B$, $W$ and R-hat for the four pieces, without ranks or folding. Use
        sample variances, which divide by one less than the count.""",
        given={
            "first": OneOf(
                [
                    [1, 3, 2, 5, 4, 7],
                    [2, 1, 4, 5, 7, 6],
                    [1, 2, 4, 4, 6, 8],
                    [0, 3, 1, 4, 7, 5],
                    [1, 5, 2, 3, 7, 5],
                    [0, 4, 3, 6, 2, 7],
                    [2, 5, 1, 4, 8, 4],
                ]
            ),
            "second": OneOf(
                [
                    [2, 4, 3, 6, 8, 5],
                    [3, 1, 2, 7, 5, 8],
                    [1, 4, 3, 5, 6, 9],
                    [2, 2, 5, 8, 6, 9],
                    [0, 4, 5, 7, 3, 8],
                    [1, 2, 5, 3, 6, 8],
                    [4, 0, 3, 5, 8, 4],
                ]
            ),
        },
        steps={
            "pieces": lambda g: np.reshape([g.first, g.second], (4, 3)),
            "means": lambda g: g.pieces.mean(axis=1),
            "unsplit": lambda g: _r_hat([g.first, g.second])[2],
        },
        parts=("between", "within", "r_hat"),
        answer=lambda g: _r_hat(g.pieces),
        mistakes=[
            Mistake(
                "not-split",
                lambda g: _r_hat([g.first, g.second]),
                "That compares the two whole chains, which hides their common drift.",
            ),
            Mistake(
                "no-root",
                lambda g: np.power(_r_hat(g.pieces), [1, 1, 2]),
                "Take the square root at the end.",
            ),
            Mistake(
                "population-variances",
                lambda g: _r_hat(g.pieces, (0, 0)),
                "NumPy's `var` divides by the count unless you pass `ddof=1`.",
            ),
            Mistake(
                "between-as-population",
                lambda g: _r_hat(g.pieces, (0, 1)),
                "$B$ is a sample variance too. Pass `ddof=1` for it.",
            ),
            Mistake(
                "within-as-population",
                lambda g: _r_hat(g.pieces, (1, 0)),
                "$W$ averages sample variances. Pass `ddof=1` for them.",
            ),
            Mistake(
                "length-before-split",
                lambda g: _r_hat(g.pieces, length=6),
                "After the split, each piece has length 3, and not 6.",
            ),
        ],
        hint="After splitting there are four chains, each of length 3.",
        solution=r"""The four means are <<means>>, so $B = <<between>>$. The average variance within
        a piece is $W = <<within>>$. Then $\hat R = \sqrt{2/3 + B/W} = <<r_hat>>$. Without the
        split it would be <<unsplit>>, which hides most of the drift.

        ```python
        import numpy as np

        pieces = np.reshape([[<<first>>], [<<second>>]], (4, 3))
        within = pieces.var(axis=1, ddof=1).mean()
        between = pieces.mean(axis=1).var(ddof=1)
        answer = [between, within, np.sqrt(2 / 3 + between / within)]
        ```""",
    ),
    Function(
        id="run-the-chain",
        title="Run the chain yourself",
        statement="""Write `chain_mean(start, steps, uniforms)`, which runs random-walk Metropolis
        on a standard normal posterior with its random numbers supplied. At turn `t` it proposes to
        move by `steps[t]`, and accepts if `uniforms[t]` is below the ratio of the densities. Return
        the mean of the positions after each turn. The start itself is not a draw.""",
        name="chain_mean",
        given={
            "start": OneOf([1.2, 1.5, 1.8, 2.2]),
            "steps": ListOf([-1.5, -1.1, -0.9, -0.4, 0.7, 1.1, 1.6], sizes=[5]),
            "uniforms": ListOf([0.15, 0.3, 0.45, 0.6, 0.85], sizes=[5]),
        },
        answer=_walk,
        mistakes=[
            Mistake(
                "rejections-dropped",
                lambda g: _walk(g, "drop"),
                "After a rejection, the old position is recorded again as a draw.",
            ),
            Mistake(
                "proposals-recorded",
                lambda g: _walk(g, "proposals"),
                "You recorded the proposal even when it was rejected. Record where the chain is.",
            ),
            Mistake(
                "uniform-against-log",
                lambda g: _walk(g, "no log"),
                "You compared the uniform with the *log* of the ratio. Take the log of both.",
            ),
            Mistake(
                "ratio-inverted",
                lambda g: _walk(g, "inverted"),
                "The proposal's density goes on top, and the current one below.",
            ),
            Mistake(
                "height-not-updated",
                lambda g: _walk(g, "stale"),
                """You compare each proposal with the start. Update the current density after a
                move.""",
            ),
            Mistake(
                "start-counted",
                lambda g: _walk(g, "start"),
                "The start is not a draw. Record a position only after each turn.",
            ),
        ],
        edge_cases=[
            EdgeCase(
                {"start": 0, "steps": [1, 1, -2, 1.5], "uniforms": [0.55, 0.25, 0.9, 0.3]},
                r"Check the log density: it is $-\theta^2/2$, with the half.",
            ),
            EdgeCase(
                {"start": 50, "steps": [-1, 0.5, -2], "uniforms": [0.5, 0.5, 0.5]},
                "So far out, both densities round to 0. Work with the difference of their logs.",
            ),
        ],
        hint=r"The log density is $-\theta^2/2$. Compare the log of the uniform with its change.",
        solution="""Record a position at every turn, moved or not. For these numbers the mean is
        <<answer>>.

        ```python
        import numpy as np


        def chain_mean(start, steps, uniforms):
            here, chain = start, []
            for step, uniform in zip(steps, uniforms):
                there = here + step
                if np.log(uniform) < (here**2 - there**2) / 2:
                    here = there
                chain.append(here)
            return np.mean(chain)
        ```""",
    ),
    Number(
        id="hastings-factor",
        title="A step in logs",
        statement=r"""A rate has a gamma posterior with shape <<a>> and rate <<b>>. Your sampler
        proposes by adding a normal step to the **log** of the rate. It is at $\lambda = <<here>>$
        and proposes $\lambda' = <<there>>$. With what probability must it accept?""",
        given={
            "a": OneOf([2, 3, 4]),
            "b": OneOf([5, 6, 7]),
            "here": OneOf([0.5, 0.6, 0.7]),
            "there": OneOf([1.1, 1.2, 1.4]),
        },
        steps={
            "factor": lambda g: g.there / g.here,
            "ratio": lambda g: g.factor ** (g.a - 1) * math.exp(-g.b * (g.there - g.here)),
        },
        answer=lambda g: g.ratio * g.factor,
        probability=True,
        mistakes=[
            Mistake(
                "no-jacobian",
                lambda g: g.ratio,
                r"""That is the ratio of densities alone. The proposal is not symmetric in
                $\lambda$.""",
            ),
            Mistake(
                "jacobian-inverted",
                lambda g: g.ratio / g.factor,
                "The Hastings ratio has the move *back* on top. Yours is upside down.",
            ),
            Mistake(
                "jacobian-twice",
                lambda g: min(g.ratio * g.factor**2, 1),
                "The Jacobian and the Hastings factor are one correction. Apply it once.",
            ),
            Mistake(
                "rate-as-scale",
                lambda g: min(g.factor**g.a * math.exp(-(g.there - g.here) / g.b), 1),
                "You used the rate as a scale. SciPy needs `scale=1/<<b>>`.",
            ),
        ],
        hint=r"""Multiply the ratio of the gamma densities by
        $q(\lambda \mid \lambda')/q(\lambda' \mid \lambda)$.""",
        solution=r"""The densities are in the ratio <<ratio>>. The Hastings factor is
        $\lambda'/\lambda = <<factor>>$, and the product is <<answer>>.

        ```python
        from scipy import stats

        posterior = stats.gamma(<<a>>, scale=1 / <<b>>)
        ratio = posterior.pdf(<<there>>) / posterior.pdf(<<here>>)
        answer = min(1, ratio * <<there>> / <<here>>)
        ```""",
    ),
    Number(
        id="gibbs-conditional",
        title="A full conditional",
        statement=r"""Returns of <<returns>> are independent and normal, with mean $\mu$ and
        precision $u$, so each has the density $\sqrt{u/2\pi}\,e^{-u(x - \mu)^2/2}$. The prior for
        $u$ is a gamma with shape <<a>> and rate <<b>>, independent of the prior for $\mu$. A Gibbs
        sampler has just drawn $\mu = <<mu>>$. Find the shape and the rate of the gamma distribution
        from which it now draws $u$.""",
        given={
            "returns": ListOf(range(-4, 9), sizes=[4, 5]),
            "a": OneOf([2, 3, 4]),
            "b": OneOf([5, 6, 8]),
            "mu": OneOf([1, 2, 3]),
        },
        parts=("shape", "rate"),
        steps={"n": lambda g: len(g.returns), "squares": lambda g: np.sum((g.returns - g.mu) ** 2)},
        answer=lambda g: (g.a + g.n / 2, g.b + g.squares / 2),
        tolerance=0,
        mistakes=[
            Mistake(
                "sample-mean-for-state",
                lambda g: (g.a + g.n / 2, g.b + g.n * g.returns.var() / 2),
                r"You measured from the sample mean. A conditional uses the current $\mu$.",
            ),
            Mistake(
                "no-halves",
                lambda g: (g.a + g.n, g.b + g.squares),
                """Each density has a square root in front and a 2 in its exponent. Halve both
                gains.""",
            ),
            Mistake(
                "root-forgotten",
                lambda g: (g.a + g.n, g.b + g.squares / 2),
                "The rate is right. Each observation multiplies by $u^{1/2}$, and not by $u$.",
            ),
            Mistake(
                "squares-not-halved",
                lambda g: (g.a + g.n / 2, g.b + g.squares),
                "The shape is right. The exponent has *half* the sum of squares.",
            ),
            Mistake(
                "power-for-shape",
                lambda g: (g.a - 1 + g.n / 2, g.b + g.squares / 2),
                "Your first number is the power of $u$. The shape is one more.",
            ),
        ],
        hint=r"Multiply prior and likelihood, treat $\mu$ as a number, and keep what involves $u$.",
        solution=r"""Around $\mu = <<mu>>$ the squares add up to <<squares>>. As a function of $u$,
        the posterior is proportional to
        $u^{<<a>> - 1} e^{-<<b>>u} \times u^{<<n>>/2} e^{-<<squares>>u/2}$. That is a gamma kernel,
        with shape <<shape>> and rate <<rate>>.

        ```python
        import numpy as np

        gaps = np.array([<<returns>>]) - <<mu>>
        answer = [<<a>> + len(gaps) / 2, <<b>> + gaps @ gaps / 2]
        ```""",
    ),
    Number(
        id="one-leapfrog",
        title="One leapfrog step",
        statement=r"""The log density is $\ell(\theta) = -<<curvature>>\,\theta^2/2$. A puck at
        $\theta = <<place>>$ is given the push $z = <<push>>$. Take one leapfrog step of length
        $\delta = <<step>>$. Where is it then, and what is its $z$?""",
        given={
            "curvature": OneOf([2, 3, 4]),
            "place": OneOf([0.8, 1.2, 1.5]),
            "push": OneOf([-0.6, -0.4, -0.9]),
            "step": OneOf([0.2, 0.3]),
        },
        parts=("new_place", "new_push"),
        steps={
            "kick": lambda g: g.step / 2 * g.curvature,
            "halfway": lambda g: g.push - g.kick * g.place,
            "end": lambda g: g.place + g.step * g.halfway,
        },
        answer=lambda g: (g.end, g.halfway - g.kick * g.end),
        mistakes=[
            Mistake(
                "old-gradient",
                lambda g: (g.end, g.halfway - g.kick * g.place),
                "The place is right. The last half step uses the slope at the *new* place.",
            ),
            Mistake(
                "last-half-missing",
                lambda g: (g.end, g.halfway),
                "The place is right. The push needs its second half step.",
            ),
            Mistake(
                "old-push",
                lambda g: (g.place + g.step * g.push, g.push - 2 * g.kick * g.place),
                "Update the push by half a step first, and then move with that.",
            ),
            Mistake(
                "sign-of-slope",
                lambda g: (
                    (end := g.place + g.step * (g.push + g.kick * g.place)),
                    g.push + g.kick * (g.place + end),
                ),
                "The slope of the log density is negative here. It pulls the puck towards zero.",
            ),
            Mistake(
                "whole-steps",
                lambda g: (
                    (end := g.place + g.step * (g.halfway - g.kick * g.place)),
                    g.push - 2 * g.kick * (g.place + end),
                ),
                "Each of the two changes to the push takes *half* a step.",
            ),
        ],
        hint="Find the slope of the log density, and use the three lines in order.",
        solution=r"""The slope is $-<<curvature>>\,\theta$. Half a step makes the push <<halfway>>,
        which carries the puck to <<new_place>>. The slope there makes the push <<new_push>>.

        ```python
        push = <<push>> - <<step>> / 2 * <<curvature>> * <<place>>
        place = <<place>> + <<step>> * push
        answer = [place, push - <<step>> / 2 * <<curvature>> * place]
        ```""",
    ),
    Number(
        id="wild-returns",
        title="A model of your own",
        statement=r"""A fund's monthly returns of <<returns>> per cent are independent and normal,
        with mean 0 and an unknown sd $\sigma$. The prior for $\sigma$ is exponential with **mean**
        <<typical>>. Use `lk.sample`, with `bounds` and `ess=10_000`, to find the posterior mean of
        $\sigma$. (On the site, any way of integrating will do.)""",
        given={
            "returns": ListOf([-7, -5, -4, -2, 1, 3, 4, 6, 8], sizes=[4]),
            "typical": OneOf([3, 4, 5]),
        },
        answer=_sd_of_returns,
        tolerance=0.03,
        mistakes=[
            Mistake(
                "no-jacobian",
                lambda g: _sd_of_returns(g, power=-1),
                r"""If you sampled $\log\sigma$, you left out the Jacobian. With `bounds` you need
                not change the scale at all.""",
            ),
            Mistake(
                "jacobian-twice",
                lambda g: _sd_of_returns(g, power=1),
                "With `bounds`, the sampler adds the Jacobian. Do not add it as well.",
            ),
            Mistake(
                "normaliser-dropped",
                lambda g: _sd_of_returns(g, power=len(g.returns)),
                r"The $1/\sigma$ in front of each normal density is not a constant here.",
            ),
            Mistake(
                "variance-for-sd",
                lambda g: _sd_of_returns(g, square=True),
                "That is the posterior mean of the variance.",
            ),
            Mistake(
                "mean-as-rate",
                lambda g: _sd_of_returns(g, prior_mean=1 / g.typical),
                "You used <<typical>> as the prior's rate. Its rate is 1/<<typical>>.",
            ),
            Mistake(
                "prior-ignored",
                lambda g: _sd_of_returns(g, prior_mean=math.inf),
                "That has a flat prior. Add the log of the exponential one.",
            ),
            Mistake(
                "mode-for-mean",
                lambda g: np.roots(
                    [1 / g.typical, len(g.returns), 0, -g.returns @ g.returns]
                ).real.max(),
                "That is the mode. The posterior has a long right tail, so its mean is higher.",
            ),
            Mistake(
                "normaliser-once",
                lambda g: _sd_of_returns(g, power=len(g.returns) - 1),
                r"Every return brings its own $-\log\sigma$.",
            ),
        ],
        hint=r"""The log prior is $-\sigma/<<typical>>$, and each return adds the log of its
        density.""",
        solution=r"""Each return adds $-\log\sigma - x^2/(2\sigma^2)$ to the log density. The exact
        posterior mean is <<answer>>.

        ```python
        import numpy as np

        import lecturekit as lk

        returns = np.array([<<returns>>])


        def log_density(theta):
            sd = theta[0]
            return -4 * np.log(sd) - returns @ returns / (2 * sd**2) - sd / <<typical>>


        draws = lk.sample(log_density, [3], bounds=[(0, None)], ess=10_000)
        answer = draws.pooled.mean()
        ```""",
    ),
    Written(
        id="balance-by-hand",
        title="Balance, by hand",
        statement="""An economy is in slump, normal times or boom, with posterior probabilities 0.2,
        0.5 and 0.3. A Metropolis chain proposes one of the two other states, each with probability
        one half. Write down the probability of every move, staying included. Show that detailed
        balance holds, and that the posterior is stationary.""",
        hint="A move's probability is one half times its acceptance. Staying takes what is left.",
        solution=r"""From slump, both moves lead uphill, so each has probability 1/2 and it never
        stays. From normal times, the move to slump has $\tfrac12 \times 0.2/0.5 = 0.2$ and the move
        to boom 0.3, so it stays with 0.5. From boom, the move to slump has 1/3 and the move to
        normal times 1/2, so it stays with 1/6.

        The flows match in pairs: $0.2 \times \tfrac12 = 0.5 \times 0.2$ between slump and normal,
        $0.2 \times \tfrac12 = 0.3 \times \tfrac13$ between slump and boom, and
        $0.5 \times 0.3 = 0.3 \times \tfrac12$ between normal and boom. So each state gains what it
        loses. Normal times, for example, end with $0.1 + 0.25 + 0.15 = 0.5$.""",
        rubric=[
            "gives the six moves as a proposal times an acceptance;",
            "gives the chances of staying, 0, 1/2 and 1/6;",
            "shows that the flow is equal both ways for each pair;",
            "concludes that one step leaves the three probabilities unchanged.",
        ],
    ),
    Written(
        id="referee-the-chain",
        title="A referee's report",
        statement="""A paper says: "We ran one Metropolis chain for a million steps from the
        least-squares estimate. Its acceptance rate was an excellent 97%. The posterior mean is
        0.4312, with a Monte Carlo error of sd/1,000 = 0.0002." Write a paragraph for the editor,
        saying what is wrong and what you would ask for.""",
        hint="There is a fault in each of the three sentences.",
        solution="""An acceptance rate of 97% suggests tiny steps, so that neighbouring draws are
        nearly equal. The error formula assumes a million independent draws. It should divide by the
        square root of the ESS, which may be in the hundreds, so the fourth decimal and perhaps the
        second are noise. One chain from one start also cannot show whether it has left that
        neighbourhood, or whether there is another peak. I would ask for longer steps, at least four
        chains from distant starts, R-hat and the bulk and tail ESS for each reported quantity, a
        trace or rank plot, and an MCSE based on the ESS.""",
        rubric=[
            "says that very high acceptance points to short steps and slow mixing;",
            "says that the error must use the ESS, and is understated;",
            "says that one chain from one start cannot show convergence;",
            "asks for several dispersed chains, with R-hat and the ESS.",
        ],
    ),
]
