"""Chapter 4: grids, Laplace, variational inference and Monte Carlo."""

import math
from typing import Any

import numpy as np

from ..givens import ListOf, OneOf
from ..questions import Choice, EdgeCase, Function, Mistake, Number, Option, Question, Written


def _weighted(values: Any, weights: Any) -> float:
    return float(np.dot(values, weights) / np.sum(weights))


def _expit(index: Any) -> Any:
    return 1 / (1 + np.exp(-index))


def _mean_chance(mean: float, sd: float) -> float:
    """The mean of expit over a normal distribution, by Gauss-Hermite quadrature."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(40)
    return _weighted(_expit(mean + sd * nodes), weights)


CHECKPOINTS: list[Question] = [
    Choice(
        id="lost-constant",
        title="A constant goes missing",
        statement="""To save time, you drop the $1/x!$ from a Poisson likelihood, and the
        $1/\\sqrt{2\\pi}$ from a rival normal one. You put each model on a grid. Which of your
        results is now wrong?""",
        right=Option("Their Bayes factor.", "The two evidences have lost different constants."),
        wrong={
            "constant-moves-mean": Option(
                "Their posterior means.",
                "A mean is a ratio of two sums, and the factor multiplies both of them.",
            ),
            "constant-moves-spread": Option(
                "Their credible intervals.",
                "A constant makes the curve taller, and not narrower. Scaling to 1 removes it.",
            ),
            "constants-never-matter": Option(
                "None of them.",
                "It cancels within one model. But one result compares two models.",
            ),
        },
        hint="Which result uses the sums before they are scaled to add up to 1?",
        solution="""Each posterior survives, because its factor cancels. Each evidence is multiplied
        by its factor, so a Bayes factor needs every constant that the two models do not share.""",
    ),
    Choice(
        id="laplace-trouble",
        title="Which one defeats Laplace?",
        statement="""Each of these has a flat prior on a probability $\\theta$. For which is the
        Laplace approximation in $\\theta$ least suitable?""",
        right=Option(
            "0 defaults in 5,000 loans",
            "The mode is at 0, on the boundary, and more loans with no default would not help.",
        ),
        wrong={
            "small-sample-only": Option(
                "10 defaults in 20 loans",
                "The sample is small, but the posterior is symmetric and already close to normal.",
            ),
            "small-probability": Option(
                "100 defaults in 5,000 loans",
                "The mode is near 0, but it is ten standard deviations away from it.",
            ),
            "narrow-is-hard": Option(
                "2,500 defaults in 5,000 loans",
                "A narrow, symmetric peak is the approximation's best case.",
            ),
        },
        hint="The derivation dropped one term. When is that not allowed?",
        solution=r"""With no defaults the log density is $5000 \log(1 - \theta)$, which is highest
        at the edge and still has a slope there. The posterior is nearly an exponential
        distribution. A large sample is not enough: the peak must be an interior one.""",
    ),
    Choice(
        id="elbo-gap",
        title="Two bounds",
        statement="""You fit two approximations to the same posterior, with all constants kept.
        Their ELBOs are −120 and −117. What can you conclude?""",
        right=Option(
            "The second is closer, and the log evidence is at least −117.",
            "Its KL divergence is smaller by 3, and each ELBO is a lower bound.",
        ),
        wrong={
            "elbo-as-loss": Option(
                "The first is closer, and the log evidence is at most −120.",
                "The ELBO is the log evidence *minus* the divergence, so higher is better.",
            ),
            "elbo-as-evidence": Option(
                "The second is closer, and the log evidence is exactly −117.",
                "That would need a divergence of zero. The better fit may still be a poor one.",
            ),
            "elbo-brackets": Option(
                "The second is closer, and the log evidence lies between the two.",
                "Both are *lower* bounds, so it cannot be below either.",
            ),
        },
        hint="The log evidence is the ELBO plus a term that cannot be negative.",
        solution="""ELBO + KL is the same number for both, so the higher ELBO has the lower KL. We
        learn how the two fits compare, but not how far either is from the posterior.""",
    ),
    Choice(
        id="more-draws",
        title="Four times the draws",
        statement="""From 2,500 independent posterior draws, an elasticity has a mean of 1.20, an sd
        of 0.50 and an MCSE of 0.01. About what will 10,000 draws give?""",
        right=Option("sd 0.50, MCSE 0.005", "The posterior is unchanged, and we know it better."),
        wrong={
            "draws-as-data": Option(
                "sd 0.25, MCSE 0.005",
                "Draws are not data. They cannot make the posterior narrower.",
            ),
            "error-falls-linearly": Option(
                "sd 0.50, MCSE 0.0025", "The error falls with the square root of the number."
            ),
            "sd-for-error": Option(
                "sd 0.25, MCSE 0.01", "It is the other way round: only the MCSE depends on draws."
            ),
        },
        hint="One of these numbers describes the elasticity, and the other the simulation.",
        solution=r"""The sd is a property of the posterior. The MCSE is
        $0.50/\sqrt{10000} = 0.005$.""",
    ),
]

EXERCISES: list[Question] = [
    Number(
        id="grid-hours",
        title="How long would a grid take?",
        statement="""A model has <<slopes>> slopes, a constant and a noise sd, all unknown. You want
        <<points>> grid values for each, and your computer evaluates <<speed>> combinations a
        second. How many **hours** will it take?""",
        given={
            "slopes": OneOf([4, 5, 6]),
            "points": OneOf([25, 30, 40]),
            "speed": OneOf([50_000, 200_000, 400_000]),
        },
        steps={"size": lambda g: g.slopes + 2, "seconds": lambda g: g.points**g.size / g.speed},
        answer=lambda g: g.seconds / 3600,
        mistakes=[
            Mistake(
                "points-added",
                lambda g: g.points * g.size / g.speed / 3600,
                "That varies one parameter at a time. A grid needs every combination.",
            ),
            Mistake(
                "power-reversed",
                lambda g: float(g.size) ** g.points / g.speed / 3600,
                "The power is the number of parameters, and the base is the number of values.",
            ),
            Mistake(
                "slopes-only",
                lambda g: g.seconds / g.points**2 / 3600,
                "The constant and the noise sd need axes too.",
            ),
            Mistake(
                "one-left-out",
                lambda g: g.seconds / g.points / 3600,
                "You are one parameter short. Count both the constant and the noise sd.",
            ),
            Mistake("seconds", lambda g: g.seconds, "That is in seconds."),
            Mistake("minutes", lambda g: g.seconds / 60, "That is in minutes."),
        ],
        hint="Each new parameter multiplies the number of combinations.",
        solution="""There are <<size>> parameters, so $<<points>>^{<<size>>}$ combinations. That
        takes <<answer>> hours, and one more slope would multiply it by <<points>>.

        ```python
        answer = <<points>> ** (<<slopes>> + 2) / <<speed>> / 3600
        ```""",
    ),
    Number(
        id="draws-needed",
        title="How many draws?",
        statement="""In a trial run of independent posterior draws, a bank fails in a share
        <<chance>> of them. How many draws are needed for the Monte Carlo standard error of that
        probability to be <<error>>?""",
        given={
            "chance": OneOf([0.08, 0.12, 0.15, 0.2, 0.3]),
            "error": OneOf([0.001, 0.002, 0.004, 0.005]),
        },
        steps={"variance": lambda g: g.chance * (1 - g.chance)},
        answer=lambda g: g.variance / g.error**2,
        mistakes=[
            Mistake(
                "error-not-squared",
                lambda g: g.variance / g.error,
                "Square both sides of the formula, the error included.",
            ),
            Mistake(
                "root-of-draws",
                lambda g: math.sqrt(g.variance) / g.error,
                "That is the square root of the number of draws.",
            ),
            Mistake(
                "variance-as-sd",
                lambda g: (g.variance / g.error) ** 2,
                "For a yes-or-no outcome, $P(1 - P)$ is the variance, and not the sd.",
            ),
            Mistake(
                "chance-as-variance",
                lambda g: g.chance / g.error**2,
                "The variance of a yes-or-no outcome is $P(1 - P)$.",
            ),
            Mistake(
                "margin-for-error",
                lambda g: 1.96**2 * g.variance / g.error**2,
                "That makes the 95% margin so small. The question asks for the standard error.",
            ),
        ],
        hint="A probability is the mean of a variable that is 1 or 0. What is its variance?",
        solution=r"""The variable that marks a failure has the variance
        $<<chance>> \times (1 - <<chance>>) = <<variance>>$. Solving
        $\text{MCSE} = \operatorname{sd}/\sqrt{S}$ gives $S = <<variance>> / <<error>>^2$, which is
        <<answer:.0f>> draws.

        ```python
        answer = <<chance>> * (1 - <<chance>>) / <<error>>**2
        ```""",
    ),
    Number(
        id="laplace-by-hand",
        title="Laplace by hand",
        statement=r"""Of <<trials>> start-ups, <<survivors>> survive five years. The prior for the
        survival probability $\theta$ is flat. Find the mean and the sd of the Laplace approximation
        in $\theta$ itself.""",
        given={
            "trials": OneOf([11, 12, 13, 14, 15, 17, 18, 19, 21]),
            "survivors": OneOf([2, 3, 4]),
        },
        parts=("mean", "sd"),
        steps={
            "failures": lambda g: g.trials - g.survivors,
            "mode": lambda g: g.survivors / g.trials,
            "curvature": lambda g: g.trials / (g.mode * (1 - g.mode)),
        },
        answer=lambda g: (g.mode, g.curvature**-0.5),
        mistakes=[
            Mistake(
                "exact-moments",
                lambda g: (
                    (mean := (g.survivors + 1) / (g.trials + 2)),
                    math.sqrt(mean * (1 - mean) / (g.trials + 3)),
                ),
                """Those belong to the exact beta posterior. Laplace uses the mode and the
                curvature.""",
            ),
            Mistake(
                "variance-for-sd",
                lambda g: (g.mode, 1 / g.curvature),
                "One over the curvature is the variance. Take its square root.",
            ),
            Mistake(
                "curvature-for-sd",
                lambda g: (g.mode, g.curvature),
                "That is the curvature, which is a precision.",
            ),
            Mistake(
                "not-inverted",
                lambda g: (g.mode, g.curvature**0.5),
                "More curvature means less spread. The sd is *one over* its square root.",
            ),
            Mistake(
                "one-term",
                lambda g: (g.mode, g.mode / math.sqrt(g.survivors)),
                "That has the curvature from the survivors only. The failures add a term too.",
            ),
        ],
        hint=r"With $s$ successes and $f$ failures, $\ell = s \log\theta + f \log(1 - \theta)$.",
        solution=r"""The slope is $<<survivors>>/\theta - <<failures>>/(1 - \theta)$, which is zero
        at $\hat\theta = <<mean>>$. The curvature there is
        $<<survivors>>/\hat\theta^2 + <<failures>>/(1 - \hat\theta)^2 = <<curvature>>$, so the sd is
        <<sd>>. This is $\sqrt{\hat\theta(1 - \hat\theta)/n}$, the usual standard error of a
        proportion: under a flat prior, Laplace gives the maximum likelihood answer.

        ```python
        mode = <<survivors>> / <<trials>>
        curvature = <<survivors>> / mode**2 + (<<trials>> - <<survivors>>) / (1 - mode) ** 2
        answer = [mode, curvature**-0.5]
        ```""",
    ),
    Function(
        id="tiny-likelihood",
        title="From log densities to a mean",
        statement="""Write `grid_mean(values, heights)`. The first array is an evenly spaced grid,
        and the second holds the log density at each point. Return the posterior mean, giving every
        point a cell of the same width. It must also work for log densities from a large data
        set.""",
        name="grid_mean",
        given={
            "values": OneOf([[1, 2, 3, 4], [2, 4, 6, 8], [0.5, 1.5, 2.5, 3.5]]),
            "heights": ListOf([-2, -2.5, -3, -4, -4.5, -6], sizes=[4]),
        },
        steps={"scaled": lambda g: np.exp(g.heights - g.heights.max())},
        answer=lambda g: _weighted(g.values, g.scaled),
        mistakes=[
            Mistake(
                "logs-as-weights",
                lambda g: _weighted(g.values, g.heights),
                "You weighted by the logs. Take exponentials first.",
            ),
            Mistake(
                "not-normalised",
                lambda g: g.values @ np.exp(g.heights),
                "The weights must add up to 1. Divide by their sum.",
            ),
            Mistake(
                "shifted-not-normalised",
                lambda g: g.values @ g.scaled,
                "Subtracting the maximum makes the largest weight 1. Their *sum* must be 1.",
            ),
            Mistake(
                "mode-for-mean",
                lambda g: g.values[g.heights.argmax()],
                "That is the most probable point. The mean averages over all of them.",
            ),
            Mistake("unweighted", lambda g: g.values.mean(), "That ignores the heights."),
        ],
        edge_cases=[
            EdgeCase(
                {"values": [1, 2, 3], "heights": [-1203, -1200, -1201]},
                """The exponential of −1200 is too small to store, and becomes 0. Subtract the
                largest height first.""",
            )
        ],
        hint="A constant added to every log density changes nothing. Pick a helpful one.",
        solution="""Subtract the largest height, so that the weights are <<scaled>> and cannot all
        vanish. The weighted average is <<answer>>.

        ```python
        import numpy as np


        def grid_mean(values, heights):
            weights = np.exp(heights - heights.max())
            return weights @ values / weights.sum()
        ```""",
    ),
    Number(
        id="two-coefficients",
        title="What mean-field misses",
        statement=r"""A posterior for two coefficients is normal, with the curvature matrix

        $$C = \begin{pmatrix} <<first>> & <<cross>> \\ <<cross>> & <<second>> \end{pmatrix}.$$

        Find the true posterior sd of the **first** coefficient, and then the sd that a mean-field
        fit gives it.""",
        given={
            "first": OneOf([20, 25, 30]),
            "second": OneOf([40, 45, 50]),
            "cross": OneOf([22, 25, 27]),
        },
        parts=("true_sd", "mean_field_sd"),
        steps={"determinant": lambda g: g.first * g.second - g.cross**2},
        answer=lambda g: (math.sqrt(g.second / g.determinant), g.first**-0.5),
        mistakes=[
            Mistake(
                "inverse-by-element",
                lambda g: (g.first**-0.5, g.first**-0.5),
                """The diagonal of the inverse is not one over the diagonal. Invert the whole
                matrix.""",
            ),
            Mistake(
                "variances",
                lambda g: (g.second / g.determinant, 1 / g.first),
                "Those are the variances. Take square roots.",
            ),
            Mistake(
                "curvature-as-covariance",
                lambda g: (g.first**0.5, g.first**0.5),
                "The curvature is a precision. The covariance is its inverse.",
            ),
            Mistake(
                "diagonal-not-swapped",
                lambda g: (math.sqrt(g.first / g.determinant), g.first**-0.5),
                "Your first number is the other coefficient's. Inverting swaps the diagonal.",
            ),
            Mistake(
                "mean-field-keeps-margins",
                lambda g: [math.sqrt(g.second / g.determinant)] * 2,
                """The first is right. But a mean-field fit does not keep the true variances: it
                keeps the diagonal of the curvature.""",
            ),
        ],
        hint="One answer comes from the inverse of $C$, and the other from its diagonal.",
        solution=r"""The determinant is <<determinant>>, so the first diagonal element of $C^{-1}$
        is $<<second>>/<<determinant>>$, and the true sd is <<true_sd>>. Mean-field gives
        $1/\sqrt{<<first>>} = <<mean_field_sd>>$, as if the second coefficient were known.

        ```python
        import numpy as np

        C = np.array([[<<first>>, <<cross>>], [<<cross>>, <<second>>]])
        answer = [np.linalg.inv(C)[0, 0] ** 0.5, C[0, 0] ** -0.5]
        ```""",
    ),
    Function(
        id="log-odds-laplace",
        title="On the scale of log odds",
        statement=r"""A probability $\theta$ has a $\text{Beta}(a, b)$ posterior. Write
        `log_odds_laplace(a, b)`, which returns the mean and the sd of the Laplace approximation for
        its log odds, $\eta = \log(\theta/(1 - \theta))$. Note that
        $d\theta/d\eta = \theta(1 - \theta)$.""",
        name="log_odds_laplace",
        given={"a": OneOf([2, 3, 4, 5]), "b": OneOf([7, 9, 11, 14, 18])},
        parts=("mean", "sd"),
        answer=lambda g: (math.log(g.a / g.b), math.sqrt(1 / g.a + 1 / g.b)),
        mistakes=[
            Mistake(
                "no-jacobian",
                lambda g: (
                    math.log((g.a - 1) / (g.b - 1)),
                    math.sqrt(1 / (g.a - 1) + 1 / (g.b - 1)),
                ),
                r"You left out the Jacobian. It raises both powers, of $\theta$ and $1 - \theta$.",
            ),
            Mistake(
                "variance-for-sd",
                lambda g: (math.log(g.a / g.b), 1 / g.a + 1 / g.b),
                "The mean is right. Your second number is the variance.",
            ),
            Mistake(
                "curvature-in-theta",
                lambda g: (math.log(g.a / g.b), math.sqrt(g.a * g.b / (g.a + g.b) ** 3)),
                r"The mean is right. But differentiate with respect to $\eta$, and not $\theta$.",
            ),
            Mistake(
                "probability-for-log-odds",
                lambda g: (g.a / (g.a + g.b), math.sqrt(1 / g.a + 1 / g.b)),
                r"Your first number is $\theta$ at the peak. Turn it into log odds.",
            ),
        ],
        edge_cases=[
            EdgeCase(
                {"a": 1, "b": 20},
                r"With $a = 1$ the mode in $\theta$ is at 0, but on this scale there is a peak.",
            )
        ],
        hint=r"""With the Jacobian, $\ell = a \log\theta + b \log(1 - \theta)$. Show that its slope
        in $\eta$ is $a - (a + b)\theta$.""",
        solution=r"""The density of $\eta$ is proportional to $\theta^a (1 - \theta)^b$. By the
        chain rule its log has the slope $a(1 - \theta) - b\theta$, which is zero at odds of $a/b$.
        The curvature is $(a + b)\,\theta(1 - \theta)$, and at the peak that is $ab/(a + b)$. So the
        variance is $1/a + 1/b$. Here the mean is <<mean>> and the sd is <<sd>>.

        ```python
        import numpy as np


        def log_odds_laplace(a, b):
            return np.log(a / b), np.sqrt(1 / a + 1 / b)
        ```""",
    ),
    Number(
        id="reweighted-mean",
        title="Correcting four draws",
        statement=r"""Four draws from an approximation $q$ are <<values>>. At those points the log
        density $\ell$ is <<target>>, and $\log q$ is <<fitted>>. What is the importance-sampling
        estimate of the posterior mean?""",
        given={
            "values": OneOf([[1, 2, 4, 7], [1, 3, 4, 9], [2, 3, 6, 10]]),
            "target": OneOf([[-6, -4.5, -4, -5], [-5.5, -4, -4.5, -5], [-7, -5, -5.5, -6]]),
            "fitted": OneOf([[-1.5, -1, -2, -3.5], [-2, -1, -1.5, -4], [-1, -1.5, -2, -3]]),
        },
        steps={
            "weights": lambda g: np.exp(g.target - g.fitted) / np.exp(g.target - g.fitted).sum()
        },
        answer=lambda g: g.weights @ g.values,
        mistakes=[
            Mistake(
                "posterior-as-weight",
                lambda g: _weighted(g.values, np.exp(g.target)),
                "Divide by $q$ too. The draws already crowd where $q$ is high.",
            ),
            Mistake(
                "weights-inverted",
                lambda g: _weighted(g.values, np.exp(g.fitted - g.target)),
                "Your weights are upside down. The posterior goes on top.",
            ),
            Mistake(
                "ratio-of-logs",
                lambda g: _weighted(g.values, g.target / g.fitted),
                "You divided the logs. Subtract them, and take the exponential.",
            ),
            Mistake(
                "not-normalised",
                lambda g: np.mean(g.values * np.exp(g.target - g.fitted)),
                "The evidence is unknown, so divide by the sum of the weights, and not by 4.",
            ),
            Mistake("unweighted", lambda g: g.values.mean(), "That estimates the mean of $q$."),
            Mistake(
                "weights-not-scaled",
                lambda g: g.values @ np.exp(g.target - g.fitted),
                "Divide by the sum of the weights.",
            ),
            Mistake(
                "logs-as-weights",
                lambda g: _weighted(g.values, g.target - g.fitted),
                "You weighted by the logs. Take exponentials first.",
            ),
        ],
        hint=r"Each weight is $e^{\ell}/q$. Scale the weights to add up to 1.",
        solution=r"""The weights $e^{\ell - \log q}$, scaled, are <<weights>>, and the weighted mean
        is <<answer>>. A draw gains weight where $q$ rarely goes and the posterior does.

        ```python
        import numpy as np

        weights = np.exp(np.array([<<target>>]) - np.array([<<fitted>>]))
        answer = weights @ [<<values>>] / weights.sum()
        ```""",
    ),
    Number(
        id="chance-of-work",
        title="A probability from a Laplace fit",
        statement=r"""In a logit, a woman's log odds of working are $\beta_0 + \beta_1$. The Laplace
        approximation gives $\beta_0$ a mean of <<constant>> and $\beta_1$ a mean of <<slope>>. Both
        have an sd of <<sd>>, and their correlation is <<link>>. Find, from at least 200,000 draws,
        the posterior mean of her probability of working.""",
        given={
            "constant": OneOf([0.2, 0.4, 0.5, 0.7, 0.9]),
            "slope": OneOf([-3.1, -3.4, -3.6, -3.9, -4.2]),
            "sd": OneOf([1.7, 1.8, 2, 2.2]),
            "link": OneOf([-0.3, -0.4, -0.5]),
        },
        steps={
            "centre": lambda g: g.constant + g.slope,
            "spread": lambda g: g.sd * math.sqrt(2 + 2 * g.link),
            "plug_in": lambda g: _expit(g.centre),
        },
        answer=lambda g: _mean_chance(g.centre, g.spread),
        probability=True,
        tolerance=0.03,
        mistakes=[
            Mistake(
                "plug-in",
                lambda g: g.plug_in,
                "That is the probability at the mean. Convert each draw, and then average.",
            ),
            Mistake(
                "correlation-ignored",
                lambda g: _mean_chance(g.centre, g.sd * math.sqrt(2)),
                "You drew the two coefficients independently. Their errors partly cancel.",
            ),
            Mistake(
                "correlation-as-covariance",
                lambda g: _mean_chance(g.centre, math.sqrt(2 * g.sd**2 + 2 * g.link)),
                "The covariance is the correlation times the two sds.",
            ),
            Mistake("log-odds", lambda g: g.centre, "That is the mean of the log odds."),
            Mistake(
                "sds-on-the-diagonal",
                lambda g: _mean_chance(g.centre, math.sqrt(2 * g.sd + 2 * g.link)),
                "A covariance matrix holds variances and covariances, not sds and correlations.",
            ),
            Mistake(
                "variance-as-sd",
                lambda g: _mean_chance(g.centre, g.spread**2),
                "You drew the log odds with their variance in place of their sd.",
            ),
        ],
        hint="`rng.multivariate_normal` takes a covariance matrix, and `special.expit` converts.",
        solution="""The log odds are normal, with mean <<centre>> and sd <<spread>>. The mean of the
        probability is <<answer>>, well above the <<plug_in>> at the mean log odds, because the
        curve is convex down here.

        ```python
        import numpy as np
        from scipy import special

        cov = <<sd>>**2 * np.array([[1, <<link>>], [<<link>>, 1]])
        rng = np.random.default_rng(0)
        betas = rng.multivariate_normal([<<constant>>, <<slope>>], cov, size=200_000)
        answer = special.expit(betas.sum(axis=1)).mean()
        ```""",
    ),
    Written(
        id="occam-factor",
        title="The price of a parameter",
        statement=r"""A parameter has a flat prior on an interval of width $R$. The likelihood has
        one peak well inside it, of height $L$. The log likelihood has the curvature $C$ there.
        Use the Laplace approximation to find the log evidence. What happens to it if
        $R$ doubles, and what does this explain in chapter 3?""",
        hint=r"The prior density is $1/R$. The area under the fitted curve is in the text.",
        solution=r"""At the mode, $e^{\ell} = L/R$. The area is that times $\sqrt{2\pi/C}$, so

        $$\log p(x) \approx \log L - \log R - \tfrac12 \log\frac{C}{2\pi}.$$

        The evidence is the best likelihood, times the share of the prior's range that the posterior
        still occupies. Doubling $R$ halves the evidence and leaves the posterior as it was. That is
        the Jeffreys–Lindley paradox: a vaguer prior makes each parameter dearer, so the model with
        more of them loses, though its estimates do not change.""",
        rubric=[
            r"multiplies $L/R$ by $\sqrt{2\pi/C}$;",
            "says that doubling $R$ halves the evidence, and does not change the posterior;",
            "links this to Bayes factors that favour the smaller model under vague priors.",
        ],
    ),
    Written(
        id="choose-a-method",
        title="One awkward coefficient",
        statement="""A bank fits a logit for default to 200,000 loans, with 30 coefficients. One is
        for a new product, with 12 loans and no defaults so far. An analyst says: "With this much
        data, Laplace is safe for everything, and a grid would only confirm it." Reply in a
        paragraph, and say how you would check.""",
        hint="How many observations speak about that one coefficient, and what do they say?",
        solution="""A grid in 30 dimensions is impossible, so it confirms nothing. Laplace is
        probably fine for the coefficients that thousands of loans inform. But the new product's
        rests on 12 loans, and with no default its likelihood has no peak: it only rules out high
        values. That posterior is lopsided and depends on the prior, and a normal curve will put too
        much weight on high default rates. I would draw from the fit, compute importance weights,
        and see whether they move that coefficient. I could also hold the other 29 at their
        estimates and put a grid on this one, and I would try another prior.""",
        rubric=[
            "says that a full grid is impossible with 30 parameters;",
            "says that what counts is the data on each coefficient, and not the total;",
            "describes the lopsided posterior, or its dependence on the prior;",
            "proposes a workable check, such as importance weights or a grid on one coefficient.",
        ],
    ),
]
