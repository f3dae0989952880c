"""Chapter 13: the taxi and Bayes."""

from typing import Any

import numpy as np
import scipy  # which loads its modules when they are first used

from ..givens import OneOf
from ..questions import Choice, EdgeCase, Function, Mistake, Number, Option, Question, Written


def _rate(g: Any, prior_precision: float, noise_variance: float) -> tuple[float, float]:
    precision = prior_precision + g.km @ g.km / noise_variance
    mean = (prior_precision * g.mean + g.km @ g.charges / noise_variance) / precision
    return mean, precision**-0.5


def _t(df: int) -> float:
    return float(scipy.special.stdtrit(df, 0.975))


def _updated(g: Any, noise_variance: float, cov: Any) -> Any:
    row = np.array([1, g.km])
    return g.mean + cov @ row * (g.fare - row @ g.mean) / (row @ cov @ row + noise_variance)


CHECKPOINTS: list[Question] = [
    Choice(
        id="more-rides-wrong-model",
        title="Ten thousand rides",
        statement="""She keeps the same model, keeps dropping the decimals, and takes 10,000 more
        rides of whole kilometres. What happens to the posterior of the fee?""",
        right=Option("It gets narrower, around 6.6.", "That is the best answer within the model."),
        wrong={
            "beliefs-reach-truth": Option(
                "It gets narrower, around 7.",
                "It would if the errors averaged zero, as the model says. They do not.",
            ),
            "misfit-widens": Option(
                "It gets wider, as the evidence against the model builds up.",
                "Precisions only add. The posterior never asks whether its model is right.",
            ),
            "prior-persists": Option(
                "It settles between 6.6 and her prior mean of 5.",
                "The prior's precision is fixed, while that of the data keeps growing.",
            ),
        },
        hint="Where does least squares go, and what weight does the prior keep?",
        solution="""More data remove the doubt that the model admits to. They do nothing about
        an assumption that it takes for granted.""",
    ),
    Choice(
        id="which-band",
        title="Which band?",
        statement="""In another city, traffic scatters the fares independently around a line. A firm
        there will pay for 5,000 rides of 25 km next year, and wants a 95% interval
        for their *average* fare. Which is closest to what it needs?""",
        right=Option(
            "The band for the line, at 25 km.",
            "The rides' own errors nearly cancel. The doubt about the line does not.",
        ),
        wrong={
            "predictive-for-mean": Option(
                "The band for a new fare, at 25 km.",
                "That is for one ride, and includes the whole of its error.",
            ),
            "all-doubt-averages-out": Option(
                "The band for a new fare, with its width divided by the root of 5,000.",
                "All the rides share one line, so its uncertainty does not average away.",
            ),
            "plug-in": Option(
                "The best line, plus or minus two noise sds.",
                "That keeps the part that averages away, and drops the part that stays.",
            ),
        },
        hint="Which of the two variances is divided by 5,000?",
        solution=r"""The average has the variance $\tilde x^\top V_n \tilde x + \sigma^2/5000$,
        and the second term is tiny.""",
    ),
    Choice(
        id="same-notebook",
        title="One more ride",
        statement="""She knows that the rate is 0.8, and that the fee is at least 7 and below 7.2.
        She can take one more ride, and will drop the decimals. Which tells her most?""",
        right=Option(
            "1.125 km",
            "The meter reads the fee plus 0.9, which reaches 8 if the fee is at least 7.1.",
        ),
        wrong={
            "further-is-better": Option(
                "1,000 km", "The meter reads the fee plus 800, and she writes 807 in every case."
            ),
            "shortest-shows-the-fee": Option(
                "0 km", "The meter shows the fee itself, but she writes 7 in every case."
            ),
            "any-fraction": Option(
                "2.5 km", "The meter reads the fee plus 2, and she writes 9 in every case."
            ),
        },
        hint="For which ride could the note come out in two different ways?",
        solution="""A ride teaches her something only if the fees that remain disagree about its
        note. This one splits them in half.""",
    ),
    Choice(
        id="narrow-and-wrong",
        title="Two sure answers",
        statement="""On the same trips, the normal model gives 0.15 a mile with an sd of 0.005,
        and the t model gives 1.83 with an sd of 0.003. What is the best reason to prefer the
        second?""",
        right=Option(
            "Its story about the errors matches the records far better.",
            """Most trips lie close to its line. It still expects too few wild ones, but does far
            better than the normal.""",
        ),
        wrong={
            "narrow-is-right": Option(
                "Its posterior sd is smaller.",
                "Each sd assumes its own model. A wrong model can be as sure as a right one.",
            ),
            "sampling-is-better": Option(
                "It was found by sampling, and not by a formula.",
                "Sampling the normal model would give 0.15 too.",
            ),
            "outliers-removed": Option(
                "It was fitted without the wild trips.",
                "Nothing was deleted. The wild trips are there, with little pull.",
            ),
        },
        hint="What could you check against the data, without knowing the posted rate?",
        solution="""A posterior's width cannot judge its model. Compare what each model expects
        to see with what was seen, as in the predictive checks of chapter 2.""",
    ),
]

EXERCISES: list[Question] = [
    Number(
        id="rate-after-rides",
        title="Learning the rate",
        statement="""You know the fee. After subtracting it, rides of <<km>> km cost <<charges>>
        lira. The errors are normal with an sd of <<noise>>. Your prior for the rate is normal,
        with a mean of <<mean>> and an sd of <<sd>>. Find its posterior mean and sd.""",
        given={
            "km": OneOf([[2, 3, 6], [1, 4, 5], [2, 4, 7]]),
            "charges": OneOf([[3, 6, 10], [4, 5, 12], [2, 7, 11]]),
            "noise": OneOf([1.5, 2, 3]),
            "mean": OneOf([0.6, 0.8]),
            "sd": OneOf([0.2, 0.3, 0.4]),
        },
        parts=("posterior_mean", "posterior_sd"),
        steps={
            "prior": lambda g: g.sd**-2,
            "data": lambda g: g.km @ g.km / g.noise**2,
            "slope": lambda g: g.km @ g.charges / (g.km @ g.km),
        },
        answer=lambda g: _rate(g, g.prior, g.noise**2),
        mistakes=[
            Mistake(
                "prior-ignored",
                lambda g: _rate(g, 0, g.noise**2),
                "That is the flat prior's answer.",
            ),
            Mistake(
                "sds-as-variances",
                lambda g: _rate(g, 1 / g.sd, g.noise),
                "A precision is one over the *square* of an sd.",
            ),
            Mistake(
                "noise-left-out",
                lambda g: _rate(g, g.prior, 1),
                r"Divide $X^\top X$ and $X^\top y$ by the noise's variance.",
            ),
            Mistake(
                "variance-for-sd",
                lambda g: (_rate(g, g.prior, g.noise**2)[0], 1 / (g.prior + g.data)),
                "Your second number is the variance.",
            ),
            Mistake(
                "prior-mean-dropped",
                lambda g: (g.slope * g.data / (g.prior + g.data), (g.prior + g.data) ** -0.5),
                "That shrinks towards 0. Add the prior's mean, times its precision.",
            ),
        ],
        hint="With one unknown, $X$ is just the column of distances, and every matrix is a number.",
        solution="""The prior's precision is <<prior>>. The rides bring <<data>>, and alone would
        give a rate of <<slope>>. The weighted mean is <<posterior_mean>>, and one over the root
        of the total precision is <<posterior_sd>>.

        ```python
        import lecturekit as lk

        prior = lk.GaussianPrior(<<mean>>, <<sd>> ** 2)
        posterior = lk.bayes_regression(
            [<<km>>], [<<charges>>], prior, noise_sd=<<noise>>, intercept=False
        )
        answer = [posterior.mean[0], posterior.cov[0, 0] ** 0.5]
        ```""",
    ),
    Number(
        id="fare-variance",
        title="The variance of a new fare",
        statement="""In the posterior, the fee has a variance of <<fee>>, the rate has a variance
        of <<rate>>, and their covariance is <<cross>>. The noise has a known sd of <<noise>>.
        Find the variance of the fare for a new ride of <<km>> km.""",
        given={
            "fee": OneOf([1.2, 1.5, 2]),
            "rate": OneOf([0.02, 0.03]),
            "cross": OneOf([-0.12, -0.15]),
            "noise": OneOf([0.4, 0.6, 1.5]),
            "km": OneOf([8, 12, 15]),
        },
        steps={"line": lambda g: g.fee + 2 * g.km * g.cross + g.km**2 * g.rate},
        answer=lambda g: g.line + g.noise**2,
        mistakes=[
            Mistake(
                "no-noise",
                lambda g: g.line,
                "That is for the line. A new fare has its own error too.",
            ),
            Mistake("plug-in", lambda g: g.noise**2, "That takes the line as known."),
            Mistake(
                "no-covariance",
                lambda g: g.fee + g.km**2 * g.rate + g.noise**2,
                "You left out the covariance of the fee and the rate.",
            ),
            Mistake(
                "covariance-once",
                lambda g: g.line - g.km * g.cross + g.noise**2,
                "The covariance sits in two corners of the matrix, so it counts twice.",
            ),
            Mistake("sd-for-variance", lambda g: (g.line + g.noise**2) ** 0.5, "That is the sd."),
            Mistake("noise-not-squared", lambda g: g.line + g.noise, "Square the noise's sd."),
        ],
        hint=r"Multiply out $\tilde x^\top V_n \tilde x$, with $\tilde x = (1, <<km>>)$.",
        solution="""The line's height has the variance <<line>>. Adding the noise's variance
        gives <<answer>>.

        ```python
        import numpy as np

        row = np.array([1, <<km>>])
        cov = np.array([[<<fee>>, <<cross>>], [<<cross>>, <<rate>>]])
        answer = row @ cov @ row + <<noise>> ** 2
        ```""",
    ),
    Number(
        id="two-bands",
        title="Reading the wrong band",
        statement="""You have <<rides>> rides, a flat prior and a known noise. At the mean
        distance you draw the central <<level:.0%>> band for the *line*. What is the probability
        that a new fare at that distance falls inside it?""",
        given={"rides": OneOf([3, 4, 5, 6, 8, 10]), "level": OneOf([0.8, 0.9, 0.95, 0.99])},
        steps={"z": lambda g: scipy.special.ndtri((1 + g.level) / 2)},
        answer=lambda g: 2 * scipy.special.ndtr(g.z / (g.rides + 1) ** 0.5) - 1,
        mistakes=[
            Mistake(
                "band-holds-fares",
                lambda g: g.level,
                "That is the probability that it holds the line. Fares scatter more widely.",
            ),
            Mistake(
                "plug-in",
                lambda g: 2 * scipy.special.ndtr(g.z / g.rides**0.5) - 1,
                "The new fare's variance includes the doubt about the line, as well as the noise.",
            ),
            Mistake(
                "variances-for-sds",
                lambda g: 2 * scipy.special.ndtr(g.z / (g.rides + 1)) - 1,
                "Compare the sds, and not the variances.",
            ),
            Mistake(
                "one-side",
                lambda g: scipy.special.ndtr(g.z / (g.rides + 1) ** 0.5),
                "That is the probability of being below the top. Take off the lower tail.",
            ),
        ],
        probability=True,
        hint=r"Write the band's half-width, and the sd of a new fare, as multiples of $\sigma$.",
        solution=r"""The half-width is $<<z>>\,\sigma/\sqrt{n}$, and a new fare has the sd
        $\sigma\sqrt{1 + 1/n}$. Their ratio is $<<z>>/\sqrt{n + 1}$, and that many sds on each
        side hold <<answer>>. More rides make it *smaller*.

        ```python
        from scipy import stats

        lower, upper = stats.norm(0, (1 / <<rides>>) ** 0.5).interval(<<level>>)
        fare = stats.norm(0, (1 + 1 / <<rides>>) ** 0.5)
        answer = fare.cdf(upper) - fare.cdf(lower)
        ```""",
    ),
    Number(
        id="fees-that-fit",
        title="Every fee that fits",
        statement="""The rate is known to be 0.8. For rides of <<km>> km you dropped the
        decimals, and noted <<notes>> lira. Between which two values must the fee lie? Give them
        exactly.""",
        given={
            "km": OneOf([[1.5, 4, 7], [1.7, 3.9, 6.8], [1.4, 4.2, 7.1], [1.6, 4.1, 6.9]]),
            "notes": OneOf([[4, 6, 9], [7, 9, 12], [6, 8, 10], [5, 7, 9], [8, 10, 13]]),
        },
        parts=("lowest", "highest"),
        steps={"least": lambda g: np.round(g.notes - 0.8 * g.km, 9)},
        answer=lambda g: (g.least.max(), g.least.min() + 1),
        mistakes=[
            Mistake(
                "any-ride-will-do",
                lambda g: (g.least.min(), g.least.max() + 1),
                "Those fees fit at least one ride. The fee must fit them *all*.",
            ),
            Mistake(
                "rounded-not-dropped",
                lambda g: (g.least.max() - 0.5, g.least.min() + 0.5),
                """That is for rounding. With the decimals dropped, the meter is never below the
                note.""",
            ),
            Mistake(
                "notes-as-exact",
                lambda g: (g.least.min(), g.least.max()),
                "Each ride allows a range of fees, one lira wide. Find where the ranges overlap.",
            ),
            Mistake(
                "rounded-up",
                lambda g: (g.least.max() - 1, g.least.min()),
                "The meter lies between the note and the next lira *up*.",
            ),
        ],
        tolerance=0,
        hint="Subtract the charge for distance from each note. What range does each ride allow?",
        solution="""The rides need a fee of at least <<least>>, and each allows up to one lira
        more. All three hold from <<lowest>> to just under <<highest>>.

        ```python
        import numpy as np

        least = np.array([<<notes>>]) - 0.8 * np.array([<<km>>])
        answer = [least.max(), least.min() + 1]
        ```""",
    ),
    Number(
        id="unknown-noise-interval",
        title="With the noise unknown",
        statement="""Least squares on rides of <<km>> km leaves an RSS of <<rss>>. With flat
        priors on the fee, the rate and the log of the noise's sd, find the half-width of the 95%
        interval for the fare of a new ride of <<new>> km.""",
        given={
            "km": OneOf([[2, 4, 5, 9, 10], [1, 3, 6, 7, 8], [3, 4, 6, 8, 14]]),
            "rss": OneOf([0.6, 1.5, 2.4, 4.2, 5.1, 7.5]),
            "new": OneOf([11, 12, 13, 15, 18, 22]),
        },
        steps={
            "c": lambda g: 1.2 + (g.new - g.km.mean()) ** 2 / (5 * g.km.var()),
            "sd": lambda g: (g.rss / 3) ** 0.5,
            "t": lambda g: _t(3),
        },
        answer=lambda g: g.t * g.sd * g.c**0.5,
        mistakes=[
            Mistake(
                "normal-multiplier",
                lambda g: 1.96 * g.sd * g.c**0.5,
                "1.96 is for a known noise. Use the Student t.",
            ),
            Mistake(
                "band-for-line",
                lambda g: g.t * g.sd * (g.c - 1) ** 0.5,
                "That is for the line. Add the new ride's own error.",
            ),
            Mistake("plug-in", lambda g: g.t * g.sd, "That leaves out the doubt about the line."),
            Mistake(
                "one-degree-lost",
                lambda g: _t(4) * (g.rss / 4 * g.c) ** 0.5,
                "Two coefficients were fitted, so there are $n - 2$ degrees of freedom.",
            ),
            Mistake(
                "multiplier-from-n-less-one",
                lambda g: _t(4) * g.sd * g.c**0.5,
                "The multiplier also has $n - 2$ degrees of freedom.",
            ),
            Mistake(
                "rss-over-n",
                lambda g: g.t * (g.rss / 5 * g.c) ** 0.5,
                "Divide the RSS by the degrees of freedom, and not by $n$.",
            ),
            Mistake("whole-width", lambda g: 2 * g.t * g.sd * g.c**0.5, "That is the whole width."),
        ],
        hint=r"You need $\hat\sigma$, the factor $c$, and a quantile from `scipy.stats.t`.",
        solution=r"""With 3 degrees of freedom, $\hat\sigma = <<sd>>$ and the multiplier is <<t>>.
        The factor is $c = <<c>>$. The multiplier times $\hat\sigma\sqrt{c}$ is <<answer>>.

        ```python
        import numpy as np
        from scipy import stats

        X, row = np.column_stack([np.ones(5), [<<km>>]]), np.array([1, <<new>>])
        c = 1 + row @ np.linalg.solve(X.T @ X, row)
        answer = stats.t(3).ppf(0.975) * np.sqrt(<<rss>> / 3 * c)
        ```""",
    ),
    Function(
        id="one-more-ride",
        title="Write the update",
        statement="""Your beliefs about the fee and the rate are independent normals, with the
        two means `mean` and the two sds `sds`. Write `update(mean, sds, km, fare, noise_sd)`,
        which returns the posterior means `[fee, rate]` after one ride.""",
        given={
            "mean": OneOf([[4, 1.2], [5, 0.6], [3, 1.5]]),
            "sds": OneOf([[3, 0.5], [2, 0.4], [4, 0.6]]),
            "km": OneOf([3, 4, 6]),
            "fare": OneOf([17, 20, 24]),
            "noise_sd": OneOf([2, 3]),
        },
        name="update",
        parts=("fee", "rate"),
        steps={"surprise": lambda g: g.fare - g.mean @ [1, g.km]},
        answer=lambda g: _updated(g, g.noise_sd**2, np.diag(g.sds**2)),
        mistakes=[
            Mistake(
                "sds-as-variances",
                lambda g: _updated(g, g.noise_sd**2, np.diag(g.sds)),
                "The prior's covariance matrix holds the *squares* of the sds.",
            ),
            Mistake(
                "noise-not-squared",
                lambda g: _updated(g, g.noise_sd, np.diag(g.sds**2)),
                "Divide by the noise's variance, and not by its sd.",
            ),
            Mistake(
                "noise-left-out",
                lambda g: _updated(g, 1, np.diag(g.sds**2)),
                "You have taken the noise's variance to be 1.",
            ),
            Mistake(
                "nothing-squared",
                lambda g: _updated(g, g.noise_sd, np.diag(g.sds)),
                "A precision is one over a *variance*. Square each sd first.",
            ),
            Mistake(
                "exact-ride",
                lambda g: _updated(g, 1e-8, np.diag(g.sds**2)),
                """That line passes exactly through the ride. The fare has noise too, so the line
                moves only part of the way.""",
            ),
            Mistake(
                "covariance-as-precision",
                lambda g: _updated(g, g.noise_sd**2, np.diag(g.sds**-2.0)),
                "It is the precisions that add, so invert the prior's covariance first.",
            ),
            Mistake(
                "inner-for-outer",
                lambda g: np.linalg.solve(
                    np.diag(g.sds**-2.0) + (1 + g.km**2) / g.noise_sd**2,
                    g.mean / g.sds**2 + np.array([1, g.km]) * g.fare / g.noise_sd**2,
                ),
                "For a plain array, `row @ row.T` is one number. Use `np.outer(row, row)`.",
            ),
            Mistake(
                "one-at-a-time",
                lambda g: [
                    _updated(g, g.noise_sd**2, np.diag(g.sds**2 * only))[j]
                    for j, only in enumerate(np.eye(2))
                ],
                "You updated each as if the other were known, so both claim the whole surprise.",
            ),
        ],
        edge_cases=[
            EdgeCase(
                {"mean": [5, 1], "sds": [3, 0.5], "km": 0, "fare": 7, "noise_sd": 1},
                "A ride of 0 km should move the fee, and leave the rate alone.",
            )
        ],
        hint="The ride's row is `[1, km]`. Use `np.outer` for its share of the precision.",
        solution="""The fare is <<surprise>> above what you expected. The fee and the rate share
        the blame, according to how unsure you were of each, and move to <<fee>> and <<rate>>.

        ```python
        import numpy as np

        def update(mean, sds, km, fare, noise_sd):
            row, prior = np.array([1, km]), np.diag(1 / sds**2)
            precision = prior + np.outer(row, row) / noise_sd**2
            return np.linalg.solve(precision, prior @ mean + row * fare / noise_sd**2)
        ```""",
    ),
    Number(
        id="three-peaks",
        title="Another peak",
        statement=r"""Taxis pass at a rate $\lambda$ a minute. Its posterior is gamma, with the
        shape <<shape>> and the rate <<rate>>. The mean wait is $w = 1/\lambda$. Find the MAP
        estimate of $w$, which is the peak of the posterior density of $w$.""",
        given={"shape": OneOf([3, 4, 5, 6, 7]), "rate": OneOf([9, 11, 14, 17, 23])},
        answer=lambda g: g.rate / (g.shape + 1),
        mistakes=[
            Mistake(
                "no-jacobian",
                lambda g: g.rate / (g.shape - 1),
                r"""That is one over the peak for $\lambda$, and is also the mean of $w$. A density
                needs its Jacobian when the variable changes.""",
            ),
            Mistake(
                "jacobian-of-log",
                lambda g: g.rate / g.shape,
                r"""That is one over the mean of $\lambda$, and it also comes from a Jacobian of
                $1/w$. Find the density of $w$, using the size of $d\lambda/dw$, and then its
                peak.""",
            ),
            Mistake(
                "rate-for-wait",
                lambda g: (g.shape + 1) / g.rate,
                r"That is the value of $\lambda$ at the peak. Give the wait.",
            ),
            Mistake(
                "peak-of-rate",
                lambda g: (g.shape - 1) / g.rate,
                r"That is the MAP estimate of $\lambda$.",
            ),
        ],
        hint=r"Substitute $\lambda = 1/w$, and multiply by the size of $d\lambda/dw$.",
        solution=r"""The Jacobian is $1/w^2$, so the density of $w$ is proportional to
        $w^{-(a + 1)} e^{-b/w}$. Its log is level at $w = b/(a + 1) = <<answer>>$. One over the
        MAP estimate of the rate is $b/(a - 1)$, which is larger.

        ```python
        answer = <<rate>> / (<<shape>> + 1)
        ```""",
    ),
    Written(
        id="censored-incomes",
        title="Incomes in brackets",
        statement="""A survey records income only in brackets, such as 20,000 to 30,000. A
        colleague uses each bracket's lower end, and regresses it on schooling. Unlike fares,
        true incomes scatter around their line, say normally. What goes wrong with her method?
        Write down the likelihood of one person that you would use. Could one miscoded person
        make it zero for every line?""",
        hint="What is the probability that a normal variable lands in a given interval?",
        solution=r"""The lower end is always too low, so her errors have a negative mean, and the
        intercept is too low. If the brackets widen with income, the slope is biased too. The
        likelihood of a bracket from $l$ to $u$ is the probability of landing in it:
        $F(u) - F(l)$, where $F$ is the normal distribution function with the mean
        $\beta_0 + \beta_1 x$ and the sd $\sigma$. As $\sigma$ shrinks, this becomes the taxi's
        likelihood of 0 or 1. With a positive $\sigma$ it is never zero, so a miscoded person
        cannot rule out every line. A wild one can still pull hard, unless the tails are heavy.""",
        rubric=[
            "says that the lower ends give errors with a negative mean, which biases the fit;",
            "gives the likelihood as a difference of two normal probabilities, around the line;",
            "says that the noise keeps the likelihood above zero.",
        ],
    ),
    Written(
        id="posted-rate-found",
        title="A headline",
        statement="""A reporter reads this chapter, and drafts: “Chicago's cabs overcharged. The
        legal rate was 1.80 a mile, but a Bayesian analysis of 10,195 trips is more than 99% sure
        that they took over 1.82.” The probability is computed correctly. Explain why the story
        does not follow, and say what data would settle it.""",
        hint="What else does the meter charge for, and what does the 99% take for granted?",
        solution="""The meter also charges for time, and longer trips tend to involve more
        waiting. With time left out, the slope for miles includes that lawful charge. So it is not
        the rate in the tariff, and a slope above 1.80 is what honest meters would give. The 99%
        holds only within one model. With 10 degrees of freedom in place of 3, the slope is below
        1.80. With minutes added, it falls to about 1.5, a hundred posterior sds away. And many
        distances are plainly misreported. To test for
        overcharging, we would need accurate distances and the time that the meter counted as
        waiting, or test rides over a measured route.""",
        rubric=[
            "says that the slope for miles absorbs the charge for time;",
            "says that the probability assumes the model, and that other models give other slopes;",
            "asks for the waiting time and reliable distances, or for test rides.",
        ],
    ),
]
