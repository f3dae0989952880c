"""Chapter 14: penalties are priors."""

from typing import Any

import numpy as np
import scipy  # which loads its modules when they are first used

from ..givens import OneOf
from ..questions import Choice, EdgeCase, Function, Mistake, Number, Option, Question, Written


def _laplace_mean(y: float, sd: float, rate: float) -> float:
    beta = np.linspace(-40, 40, 80_001)
    weights = np.exp(-(((y - beta) / sd) ** 2) / 2 - rate * np.abs(beta))
    return float(weights @ beta / weights.sum())


def _log_density(y: Any, cov: Any) -> float:
    return float(-(np.linalg.slogdet(2 * np.pi * cov)[1] + y @ np.linalg.solve(cov, y)) / 2)


def _with_slope(g: Any, penalty: float) -> tuple[float, float]:
    return penalty, g.slope * g.e / (g.e + penalty)


def _soft(value: float, threshold: float) -> float:
    return float(np.sign(value) * max(abs(value) - threshold, 0))


CHECKPOINTS: list[Question] = [
    Choice(
        id="noisier-data",
        title="A noisier survey",
        statement="""You repeat a study with a cheaper survey, whose noise has twice the sd. Your
        prior for the coefficients is unchanged. Which ridge penalty now gives the posterior
        mean?""",
        right=Option("Four times the old one.", "The penalty goes with the noise's variance."),
        wrong={
            "penalty-is-the-prior": Option(
                "The same as before.",
                "The penalty weighs the prior against the data, and the data are now worth less.",
            ),
            "sd-for-variance": Option("Twice the old one.", "It is a ratio of *variances*."),
            "ratio-upside-down": Option(
                "A quarter of the old one.", "That would trust noisier data more."
            ),
        },
        hint=r"Write $\kappa$ in terms of $\sigma$ and $\tau$.",
        solution=r"Doubling $\sigma$ multiplies $\sigma^2/\tau^2$ by four.",
    ),
    Choice(
        id="zero-in-the-lasso",
        title="A zero in the lasso",
        statement="""The lasso sets a coefficient to zero. Under the matching Laplace prior, what
        is the posterior probability that this coefficient is exactly zero?""",
        right=Option("0", "The posterior is a density, and gives no single value any probability."),
        wrong={
            "mode-is-certain": Option("1", "Zero is where the density is highest, and no more."),
            "mode-is-likely": Option(
                "More than a half, but less than 1.",
                "That needs a prior with a lump at zero. The Laplace has only a corner.",
            ),
            "depends-on-penalty": Option(
                "It could be anything, depending on the penalty.",
                "A heavy penalty puts much probability *near* zero, but none on it.",
            ),
        },
        hint="What probability did the prior give to exactly zero?",
        solution="""What the prior gives no probability, the posterior gives none. The zero comes
        from reporting the mode.""",
    ),
    Choice(
        id="evidence-or-folds",
        title="A very wide prior",
        statement="""With 500 rows and three columns, you make an already wide prior a thousand
        times wider. What happens to the evidence and to the leave-one-out error?""",
        right=Option(
            "The evidence falls a long way, and the error hardly changes.",
            "Only the evidence scores the first few rows, which the prior must predict alone.",
        ),
        wrong={
            "vague-is-harmless": Option(
                "Neither changes much.",
                "The posterior hardly changes. But the prior has spread its bets much more thinly.",
            ),
            "evidence-is-fit": Option(
                "The evidence rises, and the error hardly changes.",
                "The best fit improves a hair. The evidence averages over all the prior's fits.",
            ),
            "wide-prior-overfits": Option(
                "Both get much worse.",
                "The fit was already least squares, and 499 rows pin down three coefficients.",
            ),
        },
        hint="How many rows has each criterion seen when it makes its first prediction?",
        solution="""Each of the three coefficients divides the evidence by about a thousand.
        Predictions made from 499 rows do not notice.""",
    ),
    Choice(
        id="likely-fan",
        title="A larger class",
        statement="""Suppose that we had surveyed a million students and not 40, and found the
        same line and the same noise. What would be the probability that the newcomer is a fan?""",
        right=Option(
            "Still about 80%.",
            "Nearly all the doubt is about this student, and not about the line.",
        ),
        wrong={
            "data-remove-noise": Option(
                "Almost 100%.",
                "That is the probability that such students are fans *on average*.",
            ),
            "rating-as-probability": Option(
                "About 62%.", "0.62 is the expected rating, and not the probability of an event."
            ),
            "average-is-indifferent": Option(
                "About 50%.", "Average tastes predict the average rating, which is above one half."
            ),
        },
        hint=r"In $\sigma^2(1 + 1/n)$, how much does $n$ matter once it is 40?",
        solution="""More students remove the doubt about the line. People with the same tastes
        would still differ from one another as much as before.""",
    ),
]

EXERCISES: list[Question] = [
    Number(
        id="penalty-to-prior",
        title="What did you assume?",
        statement=r"""The noise has an sd of <<noise>>. One analyst runs ridge and another the
        lasso, both with a penalty of <<penalty>>. Find the sd $\tau$ of the first one's normal
        prior, and the rate $b$ of the second one's Laplace prior.""",
        given={"noise": OneOf([1.5, 3, 4, 5]), "penalty": OneOf([6, 10, 20, 40, 70])},
        parts=("tau", "b"),
        steps={
            "width": lambda g: g.noise / g.penalty**0.5,
            "rate": lambda g: g.penalty / (2 * g.noise**2),
        },
        answer=lambda g: (g.width, g.rate),
        mistakes=[
            Mistake(
                "variance-for-sd", lambda g: (g.width**2, g.rate), r"Your first number is $\tau^2$."
            ),
            Mistake(
                "no-factor-two",
                lambda g: (g.width, 2 * g.rate),
                r"""The penalty is $2\sigma^2$ times minus the log prior. For the lasso that 2
                stays.""",
            ),
            Mistake(
                "scale-for-rate",
                lambda g: (g.width, 1 / g.rate),
                "Your second number is the scale, which is one over the rate.",
            ),
            Mistake(
                "ratio-upside-down",
                lambda g: (1 / g.width, g.rate),
                "A larger penalty means a *narrower* prior.",
            ),
            Mistake(
                "noise-left-out",
                lambda g: (g.penalty**-0.5, g.penalty / 2),
                "Those are for a noise sd of 1.",
            ),
        ],
        hint=r"Set each penalty equal to $-2\sigma^2$ times the log of its prior.",
        solution=r"""For ridge, $\tau = \sigma/\sqrt{\kappa} = <<tau>>$. For the lasso,
        $b = \kappa/(2\sigma^2) = <<b>>$. The same number means different things in the two.

        ```python
        answer = [<<noise>> / <<penalty>> ** 0.5, <<penalty>> / (2 * <<noise>> ** 2)]
        ```""",
    ),
    Number(
        id="posterior-or-sampling-sd",
        title="Two kinds of sd",
        statement="""One centred column has a sum of squares of <<e>>. The noise has an sd of
        <<noise>>, and the ridge penalty is <<penalty>>. Find the sd of the ridge estimate over
        repeated samples, and the posterior sd under the matching prior.""",
        given={"e": OneOf([5, 8, 12]), "noise": OneOf([2, 3, 5]), "penalty": OneOf([4, 7, 10, 15])},
        parts=("sampling_sd", "posterior_sd"),
        steps={
            "narrow": lambda g: g.noise * g.e**0.5 / (g.e + g.penalty),
            "wide": lambda g: g.noise / (g.e + g.penalty) ** 0.5,
        },
        answer=lambda g: (g.narrow, g.wide),
        mistakes=[
            Mistake("variances", lambda g: (g.narrow**2, g.wide**2), "Those are the variances."),
            Mistake(
                "same-centre-same-sd",
                lambda g: (g.wide, g.wide),
                "The second is right. The sampling sd leaves out the bias, and is smaller.",
            ),
            Mistake(
                "bias-forgotten",
                lambda g: (g.narrow, g.narrow),
                "The first is right. The posterior also allows for the bias, and is wider.",
            ),
            Mistake(
                "least-squares-sd",
                lambda g: (g.noise / g.e**0.5, g.wide),
                "Your first number is for least squares. Ridge multiplies that estimate by $w$.",
            ),
        ],
        hint="Ridge is least squares times a number. For the posterior, add the precisions.",
        solution=r"""The sampling sd is $\sigma\sqrt{e}/(e + \kappa) = <<sampling_sd>>$. The
        posterior sd is $\sigma/\sqrt{e + \kappa} = <<posterior_sd>>$.

        ```python
        import lecturekit as lk

        x, options = [<<e>> ** 0.5], {"noise_sd": <<noise>>, "intercept": False}
        sampling = lk.ridge_moments(x, [0], <<penalty>>, **options).variance[0]
        posterior = lk.bayes_regression(x, [0], lk.RidgePrior(<<penalty>>), **options)
        answer = [sampling**0.5, posterior.cov[0, 0] ** 0.5]
        ```""",
    ),
    Number(
        id="laplace-mode",
        title="The mode, by the lasso",
        statement="""You see one observation, <<y>>, which is a coefficient plus normal noise
        with an sd of <<noise>>. The coefficient has a Laplace prior with the rate <<rate>>. Find
        the posterior mode.""",
        given={
            "y": OneOf([-9, -7, 6, 8, 10]),
            "noise": OneOf([1.5, 2.5, 3]),
            "rate": OneOf([0.3, 0.4, 0.6]),
        },
        steps={"cut": lambda g: g.rate * g.noise**2},
        answer=lambda g: _soft(g.y, g.cut),
        mistakes=[
            Mistake(
                "noise-left-out",
                lambda g: _soft(g.y, g.rate),
                r"That cut is for a noise sd of 1. The penalty is $2\sigma^2 b$, and the cut half.",
            ),
            Mistake(
                "noise-not-squared",
                lambda g: _soft(g.y, g.rate * g.noise),
                "The likelihood has the noise's *variance* under the square.",
            ),
            Mistake(
                "whole-penalty",
                lambda g: _soft(g.y, 2 * g.cut),
                r"The lasso moves the estimate by $\kappa/2$, and not by $\kappa$.",
            ),
            Mistake(
                "rate-as-penalty",
                lambda g: _soft(g.y, g.rate / 2),
                r"The rate is not the penalty. Convert it first, by $\kappa = 2\sigma^2 b$.",
            ),
            Mistake(
                "half-penalty",
                lambda g: _soft(g.y, g.cut / 2),
                r"The penalty is $2\sigma^2 b$, and the estimate moves by half of that.",
            ),
            Mistake(
                "away-from-zero",
                lambda g: g.y + np.sign(g.y) * g.cut,
                "The prior pulls the estimate *towards* zero.",
            ),
        ],
        hint="Find the matching penalty, and use the soft threshold of chapter 11.",
        solution=r"""The penalty is $2\sigma^2 b$, so the observation moves towards zero by
        $\sigma^2 b = <<cut>>$, to <<answer>>.

        ```python
        import lecturekit as lk

        penalty = 2 * <<noise>> ** 2 * <<rate>>
        answer = lk.lasso([1], [<<y>>], penalty, intercept=False).coef[0]
        ```""",
    ),
    Number(
        id="best-evidence",
        title="Empirical Bayes by hand",
        statement="""One centred column has a sum of squares of <<e>>, and its least-squares
        slope is <<slope>>. The noise has a known sd of <<noise>>. Which ridge penalty has the
        most evidence, and what slope does it give?""",
        given={
            "e": OneOf([10, 16, 25]),
            "slope": OneOf([1.2, 1.5, -1.8, 2.2]),
            "noise": OneOf([2.5, 3]),
        },
        parts=("penalty", "shrunk"),
        steps={
            "error": lambda g: g.noise**2 / g.e,
            "tau2": lambda g: g.slope**2 - g.error,
        },
        answer=lambda g: _with_slope(g, g.noise**2 / g.tau2),
        mistakes=[
            Mistake(
                "estimate-as-truth",
                lambda g: _with_slope(g, g.noise**2 / g.slope**2),
                "Part of the squared slope is noise. Take that off to find the prior's variance.",
            ),
            Mistake(
                "best-fit",
                lambda g: (0, g.slope),
                "No penalty gives the best fit. The evidence also charges for the prior's width.",
            ),
            Mistake(
                "ratio-upside-down",
                lambda g: _with_slope(g, g.tau2 / g.noise**2),
                r"The penalty is $\sigma^2/\tau^2$, with the noise on top.",
            ),
            Mistake(
                "noise-added",
                lambda g: _with_slope(g, g.noise**2 / (g.slope**2 + g.error)),
                "The slope's variance is the prior's *plus* the noise's share, so subtract.",
            ),
        ],
        hint=r"Here $z^2$ is $e$ times the squared slope. Make the variance of $z$ equal to it.",
        solution=r"""Before the data, $z$ has the variance $e\tau^2 + \sigma^2$, and the evidence is
        highest when that equals $z^2$. Divide both by $e$: the slope's variance,
        $\tau^2 + \sigma^2/e$, must equal the squared slope. So $\tau^2 = <<tau2>>$. The
        penalty is $\sigma^2/\tau^2 = <<penalty>>$, and it shrinks the slope to <<shrunk>>.

        ```python
        import lecturekit as lk

        x = <<e>> ** 0.5
        search = lk.ridge_evidence([x], [<<slope>> * x], noise_sd=<<noise>>, intercept=False)
        answer = [search.best, search.posterior.coef[0]]
        ```""",
    ),
    Number(
        id="laplace-mean",
        title="The mean that the lasso hides",
        statement="""You see one observation, <<y>>, which is a coefficient plus normal noise
        with an sd of <<noise>>. The coefficient has a Laplace prior with the rate <<rate>>. Find
        the posterior *mean*, on a fine grid.""",
        given={
            "y": OneOf([-1.8, -1.2, 0.9, 1.4, 1.7]),
            "noise": OneOf([2, 2.5, 3]),
            "rate": OneOf([0.5, 0.7]),
        },
        answer=lambda g: _laplace_mean(g.y, g.noise, g.rate),
        mistakes=[
            Mistake(
                "mode-for-mean", lambda g: 0, "That is the mode, which is what the lasso gives."
            ),
            Mistake(
                "rate-as-scale",
                lambda g: _laplace_mean(g.y, g.noise, 1 / g.rate),
                "SciPy's `laplace` takes a scale, which is one over the rate.",
            ),
            Mistake(
                "sd-as-variance",
                lambda g: _laplace_mean(g.y, g.noise**0.5, g.rate),
                "You used the noise's sd as its variance.",
            ),
            Mistake(
                "noise-left-out",
                lambda g: _laplace_mean(g.y, 1, g.rate),
                "That is for a noise sd of 1.",
            ),
        ],
        tolerance=0.02,
        hint="Multiply the two densities on a grid that is wide on both sides, and normalise.",
        solution="""The mode is 0, but more of the posterior lies on the observation's side. The
        mean is <<answer>>.

        ```python
        import numpy as np
        from scipy import stats

        beta = np.linspace(-30, 30, 6001)
        heights = stats.norm.pdf(<<y>>, beta, <<noise>>)
        heights *= stats.laplace.pdf(beta, scale=1 / <<rate>>)
        answer = np.average(beta, weights=heights)
        ```""",
    ),
    Function(
        id="ridge-evidence",
        title="Write the evidence",
        statement="""Write `log_evidence(x, y, penalty, noise_sd)` for one column and no
        intercept, under the prior that matches the ridge penalty. Keep all the constants. Before
        the data, the outcomes are jointly normal around zero. If their covariance matrix is `cov`,
        then `stats.multivariate_normal(cov=cov).logpdf(y)` gives their log density.""",
        given={
            "x": OneOf([[1, -2, 3], [2, 1, -3], [-1, 4, 2]]),
            "y": OneOf([[4, -5, 9], [7, 2, -8], [-3, 11, 4]]),
            "penalty": OneOf([0.5, 2, 5]),
            "noise_sd": OneOf([1.5, 2, 3]),
        },
        name="log_evidence",
        steps={
            "noise": lambda g: g.noise_sd**2 * np.eye(len(g.x)),
            "shared": lambda g: g.noise_sd**2 / g.penalty * np.outer(g.x, g.x),
        },
        answer=lambda g: _log_density(g.y, g.noise + g.shared),
        mistakes=[
            Mistake(
                "likelihood-at-fit",
                lambda g: _log_density(g.y - g.x * (g.x @ g.y) / (g.x @ g.x + g.penalty), g.noise),
                "That is the likelihood at the ridge fit. The evidence averages over the prior.",
            ),
            Mistake(
                "rows-independent",
                lambda g: _log_density(g.y, g.noise + np.diag(g.shared.diagonal())),
                "The outcomes share one unknown slope, so they are correlated.",
            ),
            Mistake(
                "prior-not-scaled",
                lambda g: _log_density(g.y, g.noise + g.shared / g.noise_sd**2),
                r"The prior's variance is $\sigma^2/\kappa$, and not $1/\kappa$.",
            ),
            Mistake(
                "constant-dropped",
                lambda g: _log_density(g.y, g.noise + g.shared) + len(g.x) / 2 * np.log(2 * np.pi),
                r"You left out the factor with $2\pi$.",
            ),
            Mistake(
                "one-direction-only",
                lambda g: _log_density(
                    np.array([g.x @ g.y / (g.x @ g.x) ** 0.5]),
                    np.array([[g.noise_sd**2 * (1 + g.x @ g.x / g.penalty)]]),
                ),
                "That is the part of `y` along `x`. The rest is pure noise, and has a density too.",
            ),
        ],
        edge_cases=[
            EdgeCase(
                {"x": [1, -1], "y": [2, 2], "penalty": 3, "noise_sd": 2},
                "Here there are two rows, and all of `y` lies outside the direction of `x`.",
            )
        ],
        hint=r"With $y = x\beta + \varepsilon$, what is the covariance of $y_i$ and $y_j$?",
        solution=r"""The covariance matrix is $\tau^2 xx^\top + \sigma^2 I$, with
        $\tau^2 = \sigma^2/\kappa$. The log density of the outcomes is <<answer>>.

        ```python
        import numpy as np
        from scipy import stats

        def log_evidence(x, y, penalty, noise_sd):
            cov = noise_sd**2 * (np.outer(x, x) / penalty + np.eye(len(x)))
            return stats.multivariate_normal(cov=cov).logpdf(y)
        ```""",
    ),
    Number(
        id="average-newcomer",
        title="Another class",
        statement="""In a class of <<students>>, the ratings of this course average <<mean>>. A
        ridge regression on their tastes has a free intercept, and a known noise sd of
        <<noise>>. A newcomer has exactly the average tastes. What is the probability that the
        newcomer's rating exceeds one half?""",
        given={
            "students": OneOf([3, 4, 5]),
            "mean": OneOf([0.3, 0.33, 0.36, 0.38]),
            "noise": OneOf([0.1, 0.12, 0.15]),
        },
        steps={"sd": lambda g: g.noise * (1 + 1 / g.students) ** 0.5},
        answer=lambda g: scipy.special.ndtr((g.mean - 0.5) / g.sd),
        mistakes=[
            Mistake(
                "plug-in",
                lambda g: scipy.special.ndtr((g.mean - 0.5) / g.noise),
                "That takes the line's height as known. It was estimated from a small class.",
            ),
            Mistake(
                "band-for-line",
                lambda g: scipy.special.ndtr((g.mean - 0.5) * g.students**0.5 / g.noise),
                "That is for the average of such students. One student has an error too.",
            ),
            Mistake("rating-as-probability", lambda g: g.mean, "That is the expected rating."),
            Mistake(
                "average-is-indifferent",
                lambda g: 0.5,
                "Average tastes predict the class's average rating, and not one half.",
            ),
        ],
        probability=True,
        hint="At the mean of the inputs, the slopes and their prior drop out.",
        solution=r"""The predictive is normal around <<mean>>, with the sd
        $\sigma\sqrt{1 + 1/n} = <<sd>>$, at any penalty. It puts <<answer>> above one half.

        ```python
        from scipy import stats

        sd = <<noise>> * (1 + 1 / <<students>>) ** 0.5
        answer = stats.norm(<<mean>>, sd).sf(0.5)
        ```""",
    ),
    Written(
        id="just-a-prior",
        title="So they are the same?",
        statement="""A classmate sums up: “Every penalty is a prior. So when I run the lasso with
        cross-validation, I am doing Bayesian inference, and its zeros tell me which effects I
        believe to be absent.” Say what is right in this, and give three things that are not.""",
        hint="""Think about what is reported, where the penalty came from, and what the prior
        allows.""",
        solution="""It is right that the lasso's fit is the posterior mode under a Laplace prior.
        But a mode is one point. It carries no uncertainty, and here it is not even the mean. A
        penalty that was tuned on the data is not a belief held before them, and treating it as
        known hides some doubt. And the Laplace prior gives no probability to an effect of exactly
        zero, so neither does the posterior. To believe that effects may be absent takes a prior
        with a lump at zero.""",
        rubric=[
            "grants that the lasso is a posterior mode under a Laplace prior;",
            "says that a mode is not a posterior, or not its mean;",
            "says that a tuned penalty is not a prior belief;",
            "says that the posterior gives no probability to exact zeros.",
        ],
    ),
    Written(
        id="capstone",
        title="Capstone project",
        statement="""Choose a data set with at least 200 rows and five inputs: your own, or
        `wages` or `cars`. Name someone who must predict one of its columns, and the decision that
        hangs on it. In a notebook with at most 1,500 words, advise that person.

        1. Say what a miss costs. Then set aside a quarter of the rows, before you look at them.
        2. Plot the rest, and say how the data were recorded.
        3. Tune a penalised regression by cross-validation, with no leakage.
        4. Fit a Bayesian regression. Defend its prior by simulating from it, and check the fit.
        5. Translate each into the other's language, and account for any difference.
        6. On the rows set aside, score both against a simple baseline, and test the intervals.
        7. Give your advice, with its uncertainty and one way in which it could be wrong.

        Your answer here is the summary that the decision maker will read.""",
        hint="""Get a plain version of all seven steps running first. `lk.RidgePrior` with
        `standardize=True` makes step 5 easy, and `posterior.predictive` serves for step 6.""",
        solution="""There is no single answer. A good project on `cars` might advise a dealer who
        bids on trade-ins, and loses more by overpaying than by missing a car. It would model the
        log price, since misses matter in proportion. It would notice that the prices are book
        values and not sales, and that near-identical cars fill neighbouring rows, so that a
        random split flatters a forecast for a new model of car. It would tune ridge with the
        scaling inside the folds, turn the penalty into a prior sd, and ask whether effects of that
        size are believable. It would report the test error beside that of predicting the mean,
        and the share of test cars inside their intervals. Its advice would be to bid a low
        quantile of the predictive, and it would warn that no coefficient is a causal effect.""",
        rubric=[
            "states a decision and a loss, and uses the test rows once, at the end;",
            "plots the data, and lets the way they were recorded shape the likelihood;",
            "tunes the penalty with all scaling and selection inside the folds;",
            "defends the prior by simulation, and checks the fitted model against the data;",
            "converts between the penalty and the prior, and explains any gap between the fits;",
            "reports test errors beside a baseline, with their standard errors;",
            "measures the coverage of intervals for new outcomes, and not for the line;",
            "gives advice that follows from the predictive and the loss;",
            "names a real limit, and makes no causal claim that the design cannot bear;",
            "runs from top to bottom, and can be read by the person it advises.",
        ],
    ),
]
