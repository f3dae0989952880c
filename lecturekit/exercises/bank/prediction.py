"""Chapter 7: inference or prediction."""

import math

import numpy as np

from ..givens import ListOf, OneOf
from ..questions import Choice, Function, Mistake, Number, Option, Question, Written

CHECKPOINTS: list[Question] = [
    Choice(
        id="unbiased-or-consistent",
        title="One virtue without the other",
        statement="""To estimate mean income, a clerk adds 100 dollars to the total of $n$
        independent incomes, and then divides by $n$. What is her estimator?""",
        right=Option(
            "Biased, but consistent.", "Its bias is $100/n$, which fades, as does its variance."
        ),
        wrong={
            "bias-means-inconsistent": Option(
                "Biased, and inconsistent.",
                """It is too high at every sample size. But by how much, when the sample is
                huge?""",
            ),
            "fading-bias-is-none": Option(
                "Unbiased, and consistent.",
                "Unbiased means right on average at the sample size that you have.",
            ),
            "virtues-swapped": Option(
                "Unbiased, but inconsistent.",
                """Unbiasedness is about the average over samples, and consistency about large
                samples.""",
            ),
        },
        hint="Find its mean, and then let the sample grow.",
        solution="""It is the sample mean plus $100/n$. The extra term makes it biased at
        every $n$, and vanishes in the limit.""",
    ),
    Choice(
        id="which-error",
        title="Which error?",
        statement="""A shop predicts ice-cream sales by a straight line in the temperature,
        fitted to a million days. Sales really rise up to 30 degrees and then fall. Adding the
        square of the temperature will mainly lower which error?""",
        right=Option("Approximation error.", "The class was too narrow to hold the true shape."),
        wrong={
            "all-error-is-estimation": Option(
                "Estimation error.",
                """With a million days that is already tiny, and a wider class raises it.""",
            ),
            "shape-as-noise": Option(
                "Irreducible error.",
                """That is what the temperature cannot tell us, whatever function of it we use.""",
            ),
            "fit-as-overfit": Option(
                "None; it only lowers the training error.",
                "The bend is real, and there are ample data to estimate it.",
            ),
        },
        hint="Would the best possible straight line have this fault?",
        solution="""Even the best line misses the bend, so the fault lies in the class. To
        lower the irreducible error, the shop would need a new variable, such as the day of the
        week.""",
    ),
    Choice(
        id="better-than-best",
        title="Beating the truth",
        statement="""In a simulation the truth is a straight line. Your least-squares line has
        a smaller training error than the true line has on the same sample. What does that show?""",
        right=Option(
            "Nothing unusual has happened.",
            """Least squares has the smallest training error of any line, the true one
            included.""",
        ),
        wrong={
            "fit-beats-truth": Option(
                "Your line will predict better.",
                "Nothing predicts new cases better than the true mean.",
            ),
            "must-be-a-bug": Option(
                "The simulation has a bug.",
                "It would be a bug if your line had the *larger* training error.",
            ),
            "lucky-sample": Option(
                "The sample was a lucky one.", "It happens in every sample, lucky or not."
            ),
        },
        hint="Among which lines did least squares choose, and by what score?",
        solution="""This is the in-sample term, which is never positive. The fitted line has
        absorbed some noise, and for that very reason it will do worse on new cases.""",
    ),
    Choice(
        id="who-wants-it",
        title="Prediction, or cause?",
        statement="""Each of these people has data on past cases. Who can be content with a
        model that only predicts well?""",
        right=Option(
            "A shop guessing tomorrow's demand, to order stock.",
            "Ordering stock does not change how demand comes about.",
        ),
        wrong={
            "price-as-predictor": Option(
                "A shop asking what a price cut would do to sales.",
                """Past prices were set in response to demand. A cut that it chooses is another
                matter.""",
            ),
            "risk-as-effect": Option(
                "A school choosing the pupils whom tutoring would help most.",
                """Those most likely to fail need not be those whom tutoring changes most.""",
            ),
            "marker-as-lever": Option(
                "A city asking if more police would lower crime.",
                """More police predict *more* crime, since they are sent where crime is.""",
            ),
        },
        hint="Who is going to change one of the inputs?",
        solution="""The other three ask what would happen if they changed something. That is
        a causal question, however good the forecast.""",
    ),
]

EXERCISES: list[Question] = [
    Number(
        id="unbiased-rate",
        title="Two estimates of a rate",
        statement="""A firm's last vacancies took <<waits>> weeks to fill, and the waits are
        exponential. Find the maximum likelihood estimate of the rate, and then the unbiased
        one.""",
        given={"waits": ListOf(range(2, 14), sizes=[4, 5, 6])},
        parts=("likeliest", "unbiased"),
        steps={"n": lambda g: len(g.waits), "total": lambda g: g.waits.sum()},
        answer=lambda g: (g.n / g.total, (g.n - 1) / g.total),
        mistakes=[
            Mistake(
                "mean-for-rate",
                lambda g: (g.total / g.n, g.total / (g.n - 1)),
                "Those are in weeks per vacancy. A rate is the other way up.",
            ),
            Mistake(
                "corrected-upwards",
                lambda g: (g.n / g.total, (g.n + 1) / g.total),
                """The first is right. It is too *high* on average, so the repair must lower
                it.""",
            ),
            Mistake(
                "already-unbiased",
                lambda g: (g.n / g.total, g.n / g.total),
                "The mean wait is unbiased, but one over it is not.",
            ),
            Mistake(
                "least-error",
                lambda g: (g.n / g.total, (g.n - 2) / g.total),
                """Your second has the least mean squared error, and is biased downwards.""",
            ),
        ],
        hint=r"For the total $T$ of $n$ waits, $E[1/T] = \lambda/(n - 1)$.",
        solution="""There are <<n>> waits, with a total of <<total>>. So
        $n/T = <<likeliest>>$ and $(n - 1)/T = <<unbiased>>$.

        ```python
        waits = [<<waits>>]
        answer = [len(waits) / sum(waits), (len(waits) - 1) / sum(waits)]
        ```""",
    ),
    Number(
        id="poisson-bound",
        title="The least possible error",
        statement=r"""Claims in each of <<years>> years are independent and Poisson, with the
        mean $\lambda = <<rate>>$. Up to a constant, the log likelihood is
        $\sum x_i \log\lambda - n\lambda$. What is the smallest **standard deviation** that an
        unbiased estimator of $\lambda$ can have?""",
        given={"years": OneOf([6, 8, 10, 15, 20]), "rate": OneOf([2.5, 3, 4.5, 7, 12])},
        answer=lambda g: math.sqrt(g.rate / g.years),
        mistakes=[
            Mistake("variance", lambda g: g.rate / g.years, "That is the bound on the variance."),
            Mistake(
                "information",
                lambda g: g.years / g.rate,
                "That is the information. The bound is one over it.",
            ),
            Mistake(
                "one-observation",
                lambda g: math.sqrt(g.rate),
                """That uses the information in one year. The sample has <<years>> times as
                much.""",
            ),
            Mistake(
                "exponential-bound",
                lambda g: g.rate / math.sqrt(g.years),
                """That is the bound for exponential waits. A Poisson count's variance equals
                its mean.""",
            ),
            Mistake(
                "not-inverted",
                lambda g: math.sqrt(g.years / g.rate),
                """More information means less error. Invert it before taking the root.""",
            ),
        ],
        hint="""Find the score, and then its variance. A Poisson count's variance equals
        its mean.""",
        solution=r"""The score is $\sum x_i/\lambda - n$. Its variance is
        $n\lambda/\lambda^2 = n/\lambda$, so the bound on the sd is
        $\sqrt{\lambda/n} = <<answer>>$. The sample mean is a straight-line function of the
        score, and reaches it.

        ```python
        answer = (<<rate>> / <<years>>) ** 0.5
        ```""",
    ),
    Number(
        id="shrunken-mean",
        title="Biased on purpose",
        statement="""True growth is <<mean>> per cent. You have <<size>> independent readings
        of it, each with an sd of <<sd>>, and you report <<share>> times their average. The mean
        squared error of an estimator is its squared bias plus its variance. Find it.""",
        given={
            "mean": OneOf([1.5, 2, 2.5, 3]),
            "size": OneOf([4, 5, 8]),
            "sd": OneOf([3, 4, 5]),
            "share": OneOf([0.5, 0.6, 0.7]),
        },
        steps={"plain": lambda g: g.sd**2 / g.size, "bias": lambda g: (g.share - 1) * g.mean},
        answer=lambda g: g.bias**2 + g.share**2 * g.plain,
        mistakes=[
            Mistake(
                "bias-ignored",
                lambda g: g.share**2 * g.plain,
                "That is the variance alone. Add the squared bias.",
            ),
            Mistake(
                "share-not-squared",
                lambda g: g.bias**2 + g.share * g.plain,
                "Multiplying by a number multiplies the variance by its square.",
            ),
            Mistake(
                "variance-not-shrunk",
                lambda g: g.bias**2 + g.plain,
                "Shrinking the average shrinks its variance too.",
            ),
            Mistake(
                "bias-not-squared", lambda g: abs(g.bias) + g.share**2 * g.plain, "Square the bias."
            ),
            Mistake(
                "one-reading",
                lambda g: g.bias**2 + g.share**2 * g.sd**2,
                """An average of <<size>> readings has a smaller variance than one reading.""",
            ),
        ],
        hint="Find the mean and the variance of the average, and then of the multiple.",
        solution=r"""The plain average has no bias, and a variance of <<plain>>. Yours has a
        bias of <<bias>> and a variance of $<<share>>^2 \times <<plain>>$, so its mean squared
        error is <<answer>>.

        ```python
        answer = ((1 - <<share>>) * <<mean>>) ** 2 + <<share>>**2 * <<sd>>**2 / <<size>>
        ```""",
    ),
    Number(
        id="three-errors",
        title="The three errors, by hand",
        statement="""A firm is small, medium or large with equal chances. Its mean profit is
        then <<means>>, and profit varies around that with an sd of <<sd>>. Your class holds
        only constants, and from your sample you have chosen <<guess>>. Find the approximation
        error and the estimation error.""",
        given={
            "means": OneOf([[1, 4, 10], [2, 3, 10], [0, 5, 7], [3, 6, 12]]),
            "sd": OneOf([2, 3, 5]),
            "guess": OneOf([1.5, 2.5, 8.5, 9]),
        },
        parts=("approximation", "estimation"),
        steps={"best": lambda g: g.means.mean()},
        answer=lambda g: (g.means.var(), (g.guess - g.best) ** 2),
        mistakes=[
            Mistake(
                "noise-in-approximation",
                lambda g: (g.means.var() + g.sd**2, (g.guess - g.best) ** 2),
                """Your first number is the best constant's whole risk. Subtract the
                irreducible error.""",
            ),
            Mistake(
                "estimation-from-truth",
                lambda g: (g.means.var(), g.means.var() + (g.guess - g.best) ** 2),
                """The first is right. Measure the estimation error from the best *constant*.""",
            ),
            Mistake(
                "sample-variance",
                lambda g: (g.means.var(ddof=1), (g.guess - g.best) ** 2),
                "The three sizes are the whole population, so divide by 3.",
            ),
            Mistake(
                "not-squared",
                lambda g: (g.means.var(), abs(g.guess - g.best)),
                """The first is right. The second is a difference of risks, so it is a square.""",
            ),
        ],
        hint="""Which constant has the least risk? Work out the risks of the truth, of
        that constant and of yours.""",
        solution="""The truth has the risk $<<sd>>^2$. The best constant is the overall mean,
        <<best>>, and it adds the variance of the three means, <<approximation>>. Yours adds its
        squared distance from that, <<estimation>>.

        ```python
        import numpy as np

        means = np.array([<<means>>])
        answer = [means.var(), (<<guess>> - means.mean()) ** 2]
        ```""",
    ),
    Number(
        id="confounded-slope",
        title="What least squares converges to",
        statement="""Schooling is ability plus an independent shock. Ability has an sd of
        <<ability>>, and the shock an sd of <<shock>>. The wage is <<effect>> times schooling,
        plus <<direct>> times ability, plus independent noise. In a huge sample, what is the
        slope of the wage on schooling alone?""",
        given={
            "ability": OneOf([1.5, 2, 3]),
            "shock": OneOf([1, 2.5, 4]),
            "effect": OneOf([3, 4, 6]),
            "direct": OneOf([2, 5, 7]),
        },
        steps={"share": lambda g: g.ability**2 / (g.ability**2 + g.shock**2)},
        answer=lambda g: g.effect + g.direct * g.share,
        mistakes=[
            Mistake(
                "slope-as-effect",
                lambda g: g.effect,
                "That is the causal effect. The regression also picks up ability's.",
            ),
            Mistake(
                "all-of-ability",
                lambda g: g.effect + g.direct,
                "Only part of the variation in schooling is ability.",
            ),
            Mistake(
                "sds-for-variances",
                lambda g: g.effect + g.direct * g.ability / (g.ability + g.shock),
                "The share is one of variances, and not of sds.",
            ),
            Mistake(
                "bias-alone", lambda g: g.direct * g.share, "That is the bias. Add the true effect."
            ),
            Mistake(
                "wrong-share",
                lambda g: g.effect + g.direct * (1 - g.share),
                """That uses the shock's share of schooling. The bias comes from ability's.""",
            ),
        ],
        hint="A slope is a covariance divided by the variance of the input.",
        solution=r"""Ability makes up a share <<share>> of the variance of schooling, and that
        is the slope of ability on schooling. So the slope of the wage is
        $<<effect>> + <<direct>> \times <<share>> = <<answer>>$. It is the right number for
        guessing a wage, and the wrong one for a school reform.

        ```python
        answer = <<effect>> + <<direct>> * <<ability>>**2 / (<<ability>>**2 + <<shock>>**2)
        ```""",
    ),
    Function(
        id="lottery-slope",
        title="An instrument of your own",
        statement="""Write `lottery_slope(won, coaching, output)`. The first array is 1 for
        those who won a lottery for a coaching voucher and 0 for the rest. Return the effect of
        one unit of coaching on output, using the lottery as an instrument.""",
        given={
            "won": OneOf([[1, 1, 0, 0, 0], [1, 1, 1, 0, 0]]),
            "coaching": OneOf([[5, 7, 2, 1, 3], [6, 4, 4, 0, 2], [8, 5, 3, 2, 1]]),
            "output": ListOf(range(10, 30), sizes=[5]),
        },
        name="lottery_slope",
        steps={
            "rise": lambda g: g.output[g.won == 1].mean() - g.output[g.won == 0].mean(),
            "extra": lambda g: g.coaching[g.won == 1].mean() - g.coaching[g.won == 0].mean(),
        },
        answer=lambda g: g.rise / g.extra,
        mistakes=[
            Mistake(
                "effect-of-winning",
                lambda g: g.rise,
                """That is the effect of *winning*. Divide by the extra coaching that winning
                brings.""",
            ),
            Mistake(
                "least-squares",
                lambda g: np.polyfit(g.coaching, g.output, 1)[0],
                """That is the least-squares slope, which uses all the variation in coaching.""",
            ),
            Mistake(
                "ratio-inverted",
                lambda g: g.extra / (g.rise or 1),
                "The effect on output goes on top.",
            ),
            Mistake(
                "levels-for-changes",
                lambda g: g.output[g.won == 1].mean() / g.coaching[g.won == 1].mean(),
                "Compare the winners with the losers, above and below the line.",
            ),
            Mistake(
                "numbers-as-positions",
                lambda g: (
                    (g.output[g.won].mean() - g.output[1 - g.won].mean())
                    / (g.coaching[g.won].mean() - g.coaching[1 - g.won].mean())
                ),
                "An array of 0 and 1 picks out positions 0 and 1. Select with `won == 1`.",
            ),
        ],
        hint="""With a yes-or-no instrument, each of its two effects is a difference
        between two means.""",
        solution="""The winners' output differs from the losers' by <<rise>>, and their
        coaching by <<extra>>. The ratio is <<answer>>.

        ```python
        def lottery_slope(won, coaching, output):
            def gap(values):
                return values[won == 1].mean() - values[won == 0].mean()

            return gap(output) / gap(coaching)
        ```""",
    ),
    Written(
        id="memo-on-tutoring",
        title="A memo about tutoring",
        statement="""A school's model predicts exam marks very well on pupils that it has not
        seen. In it, pupils with more hours of private tutoring get *lower* marks. The head
        proposes to discourage tutoring. Write a paragraph for her: what is the model good for,
        what is wrong with the proposal, and what would settle it?""",
        hint="Who gets sent to a tutor?",
        solution="""The model is good for spotting pupils who are likely to do badly, as long
        as tutoring is arranged as it is now. But parents hire tutors for children who are
        struggling, so tutoring is a sign of weakness that the model cannot otherwise see. That
        confounder can make the slope negative even if every hour helps. Good predictions on new
        pupils do not rule this out, because those pupils came by their tutors in the same way.
        Discouraging tutoring would remove the sign and not the weakness. To learn the effect,
        offer tutoring by lottery, and compare winners with losers.""",
        rubric=[
            "says that the model can still identify pupils at risk;",
            "names a confounder that makes tutoring a sign of low marks;",
            "says that accuracy on new pupils does not make a slope causal;",
            "proposes a lottery, or another source of unrelated variation.",
        ],
    ),
    Written(
        id="largest-draw",
        title="Below the bound",
        statement=r"""There are $n$ independent draws, uniform between 0 and $\theta$. Their
        largest, $M$, has $P(M \le m) = (m/\theta)^n$. Show that $(n + 1)M/n$ is unbiased, and
        find its variance. Why may it fall faster than $1/n$, when the Cramér–Rao bound falls
        like $1/n$?""",
        hint="Differentiate to get the density of $M$, and find $E[M]$ and $E[M^2]$.",
        solution=r"""The density is $n m^{n-1}/\theta^n$, so $E[M] = n\theta/(n + 1)$ and
        $E[M^2] = n\theta^2/(n + 2)$. The first shows that the estimator is unbiased. Its
        variance is $(n + 1)^2\theta^2/(n(n + 2)) - \theta^2$, which is $\theta^2/(n(n + 2))$.
        For five draws and $\theta = 1$ that is 1/35.

        The bound's proof differentiates an integral over the data, as if its limits were fixed.
        Here the upper limit is $\theta$ itself. The step fails, the score does not have mean
        zero, and the bound does not apply.""",
        rubric=[
            r"finds $E[M] = n\theta/(n + 1)$;",
            r"finds the variance $\theta^2/(n(n + 2))$;",
            """says that the range of the data depends on the parameter, so the proof fails.""",
        ],
    ),
]
