"""Chapter 6: beliefs, coverage, flat likelihoods and penalties."""

import math
from statistics import NormalDist

from ..givens import OneOf
from ..questions import Choice, EdgeCase, Function, Mistake, Number, Option, Question, Written

_cdf = NormalDist().cdf


def _coverage(theta: float, weight: float, half_width: float, noise_sd: float) -> float:
    """The chance that `weight` times an observation lands within `half_width` of `theta`."""
    low, high = (((theta + side * half_width) / weight - theta) / noise_sd for side in (-1, 1))
    return _cdf(high) - _cdf(low)


CHECKPOINTS: list[Question] = [
    Choice(
        id="fixed-but-uncertain",
        title="Last quarter's recession",
        statement="""Last quarter is over, but its output has not been published. One economist
        gives a probability of 0.3 that output fell, and another gives 0.6. What does a Bayesian
        make of that?""",
        right=Option(
            "Neither need be wrong, since they may know different things.",
            "Each number describes its holder's knowledge of a fact that is already settled.",
        ),
        wrong={
            "past-has-no-probability": Option(
                "Both are wrong, since the probability is now either 0 or 1.",
                "The fact is settled, but they do not know it, and either could still bet on it.",
            ),
            "one-true-probability": Option(
                "At least one is wrong, since an event has one true probability.",
                "A probability is conditional on information, and theirs may differ.",
            ),
            "dutch-book-across-people": Option(
                "Each is open to a Dutch book, since the two numbers differ.",
                "A Dutch book needs *one* person's prices to clash. Each alone may be consistent.",
            ),
        },
        hint="What is the probability a statement about?",
        solution="""Uncertainty about a fixed fact is still uncertainty. Their track records over
        many such forecasts can show whose probabilities are better.""",
    ),
    Choice(
        id="whose-coverage",
        title="The star managers",
        statement="""An analyst's prior describes the skill of fund managers exactly, and her
        likelihood is right. She gives a 95% credible interval for each of 10,000 managers. For
        which group will clearly fewer than 95% of the intervals hold the truth?""",
        right=Option(
            "The 100 with the highest true skill.",
            "Their truths are far out in the prior, and shrinkage pulls their intervals inwards.",
        ),
        wrong={
            "selection-on-data": Option(
                "The 100 with the highest returns.",
                """That picks by the data, and the posterior is right given any data. Shrinkage has
                already allowed for their luck.""",
            ),
            "needs-large-samples": Option(
                "The 100 with the shortest records.",
                "Their intervals are wider, and right as often. The promise needs no large sample.",
            ),
            "average-fails": Option(
                "All 10,000 taken together.",
                "Their truths are spread like her prior, which is just when the promise holds.",
            ),
        },
        hint="The promise holds given the data. Does it hold given the parameter?",
        solution=r"""Given any data, the interval is right with probability 0.95, so every group
        that is chosen by its data is covered at that rate. A group chosen by its true $\theta$ is
        not. The analyst cannot tell who is in it.""",
    ),
    Choice(
        id="flat-direction",
        title="A million more households",
        statement="""You add a million households to the example. In every one of them the two
        earners again get equal raises. What happens to the posterior sd of the first earner's
        coefficient?""",
        right=Option(
            r"It tends to $\tau/\sqrt{2}$.",
            "The sum becomes known, and the difference keeps its prior.",
        ),
        wrong={
            "data-swamp-any-prior": Option(
                "It tends to zero.",
                "That happens to the sum. No such household says anything about the difference.",
            ),
            "nothing-is-learned": Option(
                r"It tends to $\tau$.",
                """Knowing the sum does say something about each part, so it stays below the
                prior's.""",
            ),
            "variance-for-sd": Option(
                r"It tends to $\tau/2$.",
                "It is the *variance* that halves, once one of two directions is known.",
            ),
        },
        hint="The first coefficient is half the sum plus half the difference.",
        solution=r"""The difference keeps its prior variance of $2\tau^2$, and the sum's goes to
        zero. So the first coefficient's variance tends to $\tau^2/2$.""",
    ),
    Choice(
        id="knobs-and-priors",
        title="Turning up the penalty",
        statement="""A colleague makes the ridge penalty four times as large, with the same data and
        the same noise. What has she done, in Bayesian terms?""",
        right=Option(
            "Halved the prior's sd.",
            "The penalty is the noise's variance over the prior's *variance*.",
        ),
        wrong={
            "penalty-as-width": Option(
                "Doubled the prior's sd.",
                "A heavier penalty holds the coefficients nearer zero, as a narrower prior does.",
            ),
            "sd-for-variance": Option(
                "Quartered the prior's sd.", "It is the variance that falls to a quarter."
            ),
            "knobs-have-no-prior": Option(
                "Nothing, since she has no prior.",
                "She may not think of it so, but her answer is the posterior mode under one.",
            ),
        },
        hint=r"The penalty is $\kappa = \sigma^2/\tau^2$.",
        solution=r"""With $\sigma$ fixed, four times the penalty is a quarter of $\tau^2$, and so
        half of $\tau$.""",
    ),
]

EXERCISES: list[Question] = [
    Number(
        id="sure-loss",
        title="A Dutch book",
        statement="""A forecaster will buy or sell tickets that pay 100 dollars, at these prices:
        <<rise>> dollars if the central bank raises its rate, <<hold>> if it holds, and <<change>>
        if it changes the rate in either direction. He also prices a ticket on a cut at <<cut>>. You
        may trade one ticket on **a rise**, one on **a cut** and one on **a change**, each as buyer
        or seller. What profit can you make for certain?""",
        given={
            "rise": OneOf([22, 26, 31, 35]),
            "cut": OneOf([12, 17, 19, 24]),
            "change": OneOf([62, 66, 71, 75]),
            "hold": OneOf([28, 33, 37]),
        },
        answer=lambda g: g.change - g.rise - g.cut,
        tolerance=0,
        mistakes=[
            Mistake(
                "wrong-side",
                lambda g: g.rise + g.cut - g.change,
                "That is a certain loss. Take the other side of each trade.",
            ),
            Mistake(
                "as-if-exhaustive",
                lambda g: abs(g.rise + g.cut + g.change - 100),
                "These three events overlap, so their prices need not add up to 100.",
            ),
            Mistake(
                "hold-traded",
                lambda g: abs(100 - g.rise - g.cut - g.hold),
                "That book uses the ticket on a hold, which you may not trade.",
            ),
            Mistake("no-book", lambda g: 0, "One ticket pays exactly what two others do together."),
        ],
        hint="Which two tickets together pay the same as the third, whatever happens?",
        solution="""A change is a rise or a cut. Buy those two tickets, for <<rise>> and <<cut>>,
        and sell him the ticket on a change for <<change>>. Whatever the bank does, the payments
        cancel, and you keep <<answer>> dollars. He has broken the rule that the probabilities of
        exclusive events add.

        ```python
        answer = <<change>> - <<rise>> - <<cut>>
        ```""",
    ),
    Number(
        id="penalty-as-prior",
        title="What a penalty believes",
        statement="""A ridge regression minimises the sum of squared errors plus <<penalty>> times
        the sum of squared coefficients. The noise has an sd of <<noise>>. What is the sd of the
        normal prior that gives the same estimate?""",
        given={"penalty": OneOf([5, 8, 10, 12, 20, 30, 50, 200]), "noise": OneOf([1.5, 3, 4, 6])},
        answer=lambda g: g.noise / math.sqrt(g.penalty),
        mistakes=[
            Mistake("variance", lambda g: g.noise**2 / g.penalty, "That is the prior's variance."),
            Mistake(
                "ratio-of-sds",
                lambda g: g.noise / g.penalty,
                "The penalty is a ratio of variances, and not of sds.",
            ),
            Mistake(
                "ratio-inverted",
                lambda g: g.noise * math.sqrt(g.penalty),
                """A larger penalty means a narrower prior. The prior's variance goes below the
                line.""",
            ),
            Mistake(
                "noise-ignored",
                lambda g: g.penalty**-0.5,
                "That is right only when the noise has an sd of 1.",
            ),
            Mistake(
                "noise-not-squared",
                lambda g: math.sqrt(g.noise / g.penalty),
                "You used the noise's sd as its variance.",
            ),
            Mistake(
                "precision",
                lambda g: math.sqrt(g.penalty) / g.noise,
                "That is one over the prior's sd.",
            ),
        ],
        hint=r"Multiply the log density by $-2\sigma^2$, and compare.",
        solution=r"""From $\kappa = \sigma^2/\tau^2$ we get
        $\tau = <<noise>>/\sqrt{<<penalty>>} = <<answer>>$. It is worth asking whether anyone
        believes that the coefficients are of that size.

        ```python
        answer = <<noise>> / <<penalty>> ** 0.5
        ```""",
    ),
    Number(
        id="sum-of-responses",
        title="Adding up two quarters",
        statement="""In a posterior, the share of a raise that is spent in the first quarter has an
        sd of <<first>>, and the share in the second has an sd of <<second>>. Their correlation is
        <<link>>. What is the posterior sd of the share spent in the two quarters together?""",
        given={
            "first": OneOf([0.08, 0.1, 0.12]),
            "second": OneOf([0.07, 0.09, 0.15]),
            "link": OneOf([-0.4, -0.6, -0.7, -0.8]),
        },
        steps={
            "squares": lambda g: g.first**2 + g.second**2,
            "covariance": lambda g: g.link * g.first * g.second,
        },
        answer=lambda g: math.sqrt(g.squares + 2 * g.covariance),
        mistakes=[
            Mistake("sds-added", lambda g: g.first + g.second, "Add variances, and not sds."),
            Mistake(
                "correlation-ignored",
                lambda g: math.sqrt(g.squares),
                "That treats the two as independent. Here an error in one offsets the other.",
            ),
            Mistake(
                "covariance-once",
                lambda g: math.sqrt(g.squares + g.covariance),
                "The covariance enters twice, as the cross term of a square does.",
            ),
            Mistake(
                "sign-of-covariance",
                lambda g: math.sqrt(g.squares - 2 * g.covariance),
                "That is the sd of their difference.",
            ),
            Mistake("variance", lambda g: g.squares + 2 * g.covariance, "That is the variance."),
        ],
        hint="The variance of a sum is the two variances plus twice the covariance.",
        solution="""The covariance is <<covariance>>, so the sd of the sum is <<answer>>. The data
        can be unsure *when* the money is spent, and yet fairly sure how much. With draws, adding
        the two columns takes care of this by itself.

        ```python
        variance = <<first>>**2 + <<second>>**2 + 2 * <<link>> * <<first>> * <<second>>
        answer = variance**0.5
        ```""",
    ),
    Number(
        id="two-earners",
        title="Along the ridge and across it",
        statement=r"""Two earners get equal raises, of <<raises>> in three households. The noise has
        an sd of <<noise>>, and each coefficient has an independent normal prior with an sd of
        <<prior>>. Find the posterior sd of the sum $\beta_1 + \beta_2$, and then that of the
        difference $\beta_1 - \beta_2$.""",
        given={
            "raises": OneOf([[1, 2, 2], [1, 1, 3], [2, 2, 3], [1, 3, 4]]),
            "noise": OneOf([1.5, 2, 3]),
            "prior": OneOf([0.4, 0.6, 0.8]),
        },
        parts=("sd_of_sum", "sd_of_difference"),
        steps={
            "data": lambda g: g.raises @ g.raises / g.noise**2,
            "both": lambda g: 2 * g.prior**2,
        },
        answer=lambda g: ((g.data + 1 / g.both) ** -0.5, g.both**0.5),
        mistakes=[
            Mistake(
                "eigenvalues-as-precisions",
                lambda g: ((2 * g.data + g.prior**-2) ** -0.5, g.prior),
                r"""Those are the sds along directions of length 1. The sum and the difference are
                $\sqrt{2}$ times as large.""",
            ),
            Mistake(
                "prior-of-one-coefficient",
                lambda g: ((g.data + g.prior**-2) ** -0.5, g.prior),
                "A sum or a difference of two coefficients has twice the prior variance of one.",
            ),
            Mistake(
                "prior-ignored",
                lambda g: (g.data**-0.5, g.both**0.5),
                "The difference is right. The prior adds some precision to the sum too.",
            ),
            Mistake(
                "variances",
                lambda g: (1 / (g.data + 1 / g.both), g.both),
                "Those are the variances.",
            ),
            Mistake(
                "difference-as-one-coefficient",
                lambda g: ((g.data + 1 / g.both) ** -0.5, g.prior),
                "The sum is right. The difference has the prior variance of *two* coefficients.",
            ),
        ],
        hint="""Spending depends on the sum alone, as a regression with one slope. What is the prior
        variance of the sum, and of the difference?""",
        solution=r"""Under the prior, the sum and the difference are independent, each with variance
        $2\tau^2 = <<both>>$. The data add a precision of $\sum x_i^2/\sigma^2 = <<data>>$ to the
        sum, which gives an sd of <<sd_of_sum>>. They add nothing to the difference, which stays at
        <<sd_of_difference>>.

        ```python
        import numpy as np

        X = np.column_stack([[<<raises>>], [<<raises>>]])
        cov = np.linalg.inv(X.T @ X / <<noise>>**2 + np.eye(2) / <<prior>>**2)
        answer = [np.sqrt(way @ cov @ way) for way in np.array([[1, 1], [1, -1]])]
        ```""",
    ),
    Function(
        id="interval-coverage",
        title="Coverage with any noise",
        statement="""One observation is normal around `theta`, with the sd `sigma`. The prior is
        normal, with mean 0 and the sd `tau`. Write `coverage_at(theta, tau, sigma)`, which returns
        the probability that the 95% credible interval contains `theta`, when that is the true
        value.""",
        name="coverage_at",
        given={
            "theta": OneOf([3, 3.5, 4, 4.5]),
            "tau": OneOf([1.2, 1.4, 1.6]),
            "sigma": OneOf([1.8, 2, 2.5]),
        },
        steps={
            "w": lambda g: g.tau**2 / (g.tau**2 + g.sigma**2),
            "half": lambda g: 1.96 * g.sigma * math.sqrt(g.w),
        },
        answer=lambda g: _coverage(g.theta, g.w, g.half, g.sigma),
        probability=True,
        mistakes=[
            Mistake(
                "always-95",
                lambda g: 0.95,
                "That is the average over the prior. At one true value it can be very different.",
            ),
            Mistake(
                "unit-noise",
                lambda g: _coverage(g.theta, w := g.tau**2 / (g.tau**2 + 1), 1.96 * w**0.5, 1),
                "That is the chapter's formula, in which the noise had an sd of 1.",
            ),
            Mistake(
                "posterior-sd-unscaled",
                lambda g: _coverage(g.theta, g.w, g.half / g.sigma, g.sigma),
                r"The posterior variance is $w\sigma^2$, and not $w$.",
            ),
            Mistake(
                "weight-reversed",
                lambda g: _coverage(g.theta, 1 - g.w, g.half, g.sigma),
                r"The data's weight has $\tau^2$ on top: a wide prior gives the data more weight.",
            ),
            Mistake(
                "weight-without-noise",
                lambda g: _coverage(
                    g.theta, w := g.tau**2 / (g.tau**2 + 1), 1.96 * g.sigma * w**0.5, g.sigma
                ),
                r"The weight compares $\tau^2$ with $\sigma^2$, and not with 1.",
            ),
            Mistake(
                "spread-of-data",
                lambda g: _coverage(g.theta, g.w, g.half, 1),
                r"The interval is right. But $x$ varies around $\theta$ with the sd $\sigma$.",
            ),
        ],
        edge_cases=[
            EdgeCase(
                {"theta": 0, "tau": 3, "sigma": 2},
                "At the centre of the prior, the interval can miss on either side.",
            )
        ],
        hint=r"Measure everything in units of $\sigma$, and the chapter's formula applies.",
        solution=r"""The data get the weight $w = \tau^2/(\tau^2 + \sigma^2) = <<w>>$, and the
        interval is $wx \pm 1.96\,\sigma\sqrt{w}$. Solve for the values of $x$ at which it holds
        $\theta$. Their probability is <<answer>>.

        ```python
        from scipy import stats


        def coverage_at(theta, tau, sigma):
            w = tau**2 / (tau**2 + sigma**2)
            half = 1.96 * sigma * w**0.5
            x = stats.norm(theta, sigma)
            return x.cdf((theta + half) / w) - x.cdf((theta - half) / w)
        ```""",
    ),
    Number(
        id="limit-of-learning",
        title="With endless data",
        statement=r"""The slope of log wages on schooling is known exactly, from a census, to be
        <<slope>> per cent a year. It is the true return $\mu$ plus a bias $\gamma$ from ability.
        Your priors are independent and normal: $\mu$ has mean <<mean>> and sd <<sd>>, and $\gamma$
        has mean <<bias>> and sd <<bias_sd>>. Find the posterior mean and sd of $\mu$.""",
        given={
            "slope": OneOf([10.5, 11, 11.5, 12, 12.5, 13]),
            "mean": OneOf([5, 6]),
            "sd": OneOf([3, 4]),
            "bias": OneOf([2, 3]),
            "bias_sd": OneOf([1.5, 2]),
        },
        parts=("new_mean", "new_sd"),
        steps={
            "w": lambda g: g.sd**2 / (g.sd**2 + g.bias_sd**2),
            "corrected": lambda g: g.slope - g.bias,
            "left": lambda g: g.bias_sd * math.sqrt(g.w),
        },
        answer=lambda g: (g.mean + g.w * (g.corrected - g.mean), g.left),
        mistakes=[
            Mistake(
                "data-swamp-any-prior",
                lambda g: (g.slope, 0),
                "The census fixes the sum. It does not say how the sum is divided.",
            ),
            Mistake(
                "bias-mean-ignored",
                lambda g: (g.mean + g.w * (g.slope - g.mean), g.left),
                "The sd is right. But you expect a bias of <<bias>>, so subtract that first.",
            ),
            Mistake(
                "prior-ignored",
                lambda g: (g.corrected, g.bias_sd),
                r"That uses your view of the bias, and leaves out your prior for $\mu$.",
            ),
            Mistake(
                "weight-reversed",
                lambda g: (g.mean + (1 - g.w) * (g.corrected - g.mean), g.left),
                "The sd is right. Each mean is weighted by its precision, and not its variance.",
            ),
            Mistake(
                "variance",
                lambda g: (g.mean + g.w * (g.corrected - g.mean), g.left**2),
                "The mean is right. Your second number is the variance.",
            ),
        ],
        hint=r"The slope less the expected bias is one noisy observation of $\mu$. How noisy?",
        solution=r"""The corrected slope, <<corrected>>, is $\mu$ plus an error with an sd of
        <<bias_sd>>. The normal update of chapter 3 gives it the weight <<w>>, so the mean is
        <<new_mean>> and the sd is <<new_sd>>. No larger census can improve on that.

        ```python
        import lecturekit as lk

        prior = lk.NormalNormal(mean=<<mean>>, sd=<<sd>>, noise_sd=<<bias_sd>>)
        posterior = prior.update(<<slope>> - <<bias>>)
        answer = [posterior.mean, posterior.sd]
        ```""",
    ),
    Number(
        id="new-cafe",
        title="Will the café pay?",
        statement="""A café's daily profit is its customers times the margin on each, less a rent of
        <<rent>>. You believe that the **log** of the number of customers is normal with mean
        log(<<customers>>) and sd <<spread>>. Independently, the log of the margin is normal with
        mean log(<<margin>>) and sd <<margin_spread>>. What is the probability of a loss? Use a
        formula, or at least 200,000 draws.""",
        given={
            "rent": OneOf([300, 320, 350]),
            "customers": OneOf([160, 180, 200]),
            "margin": OneOf([2.5, 2.8]),
            "spread": OneOf([0.4, 0.5]),
            "margin_spread": OneOf([0.3, 0.35]),
        },
        steps={
            "gap": lambda g: math.log(g.rent / (g.customers * g.margin)),
            "total": lambda g: math.hypot(g.spread, g.margin_spread),
            "z": lambda g: g.gap / g.total,
        },
        answer=lambda g: _cdf(g.gap / g.total),
        probability=True,
        tolerance=0.03,
        mistakes=[
            Mistake(
                "best-guesses-only",
                lambda g: 0,
                "Your best guesses give a profit, but you are not sure of them.",
            ),
            Mistake(
                "one-branch",
                lambda g: _cdf(g.gap / g.spread),
                "That holds the margin at its best guess. Both branches are uncertain.",
            ),
            Mistake(
                "sds-added",
                lambda g: _cdf(g.gap / (g.spread + g.margin_spread)),
                """That adds the sds, or uses the same random numbers for both branches. They are
                independent.""",
            ),
            Mistake(
                "variance-for-sd",
                lambda g: _cdf(g.gap / g.total**2),
                "You divided by the variance of the log, and not by its sd.",
            ),
        ],
        hint="The log of a product is a sum. Or draw each branch, and count the losses.",
        solution="""The log of the takings is normal, with an sd of <<total>>. They just cover the
        rent when that log is $\\log(<<rent>>/(<<customers>> \\times <<margin>>)) = <<gap>>$ from
        its mean. That is <<z>> sds, and the normal probability below it is <<answer>>.

        ```python
        import numpy as np

        rng = np.random.default_rng(0)
        customers = <<customers>> * np.exp(rng.normal(0, <<spread>>, 200_000))
        margins = <<margin>> * np.exp(rng.normal(0, <<margin_spread>>, 200_000))
        answer = np.mean(customers * margins < <<rent>>)
        ```""",
    ),
    Written(
        id="always-ninety-five",
        title="Exact, with five observations",
        statement="""A colleague writes: "Bayesian inference is exact in small samples. So although
        I have five observations and a tight prior around zero, my 95% interval has a 95% chance of
        catching the true effect, whatever that effect is." What is right in this, and what is
        wrong? Say what you would ask him to report.""",
        hint="Over what is the 95% an average?",
        solution="""He is right that the posterior needs no large sample: given his prior and his
        likelihood, the effect lies in the interval with probability 0.95. But "whatever that effect
        is" claims coverage at every value, which does not follow. The 95% is an average over
        effects drawn from his prior. If the truth is several prior standard deviations from zero,
        five observations will not pull the interval to it, and it will usually miss. It also
        assumes that the likelihood is right. I would ask why he holds that prior, and for the
        result under a wider one.""",
        rubric=[
            "agrees that the posterior is exact, given the prior and the likelihood;",
            "says that the 95% is an average over the prior, and not a rate at each value;",
            "says that coverage is poor for effects that the prior finds unlikely;",
            "asks for a reason for the prior, or for a sensitivity analysis.",
        ],
    ),
    Written(
        id="your-own-tree",
        title="A tree of your own",
        statement="""A city asks what a toll on driving into its centre would raise in a year. Break
        the question into at least four parts, and give each a distribution with a reason. Say which
        part you would study first, and name one part that traffic counts from before the toll
        could not reveal.""",
        hint="Start from revenue = trips × toll. What decides the number of paying trips?",
        solution="""Revenue is today's trips a day, times the share that continue, times the share
        that pay, times the toll, times the charging days. Counters give today's trips well: say
        100,000, with an sd of 5,000. For the share that continue I take a Beta(16, 4), around 0.8,
        since some drivers have other options and many do not. For the share that pay, after
        exemptions and evasion, I take a Beta(40, 10). The toll and the days are set by the city.
        Multiplying draws gives a distribution of revenue. The share that continue has the largest
        sd beside its mean, so I would study it first. Counts from before the toll say nothing about
        it, because the price never varied: the likelihood is flat, and we need a trial or other
        cities' experience.""",
        rubric=[
            "writes revenue as a formula in at least four parts;",
            "gives each unknown part a distribution that respects its range, with a reason;",
            "picks what to study by its effect on the spread of the total;",
            "says that the response to the toll is not identified by data with no toll.",
        ],
    ),
]
