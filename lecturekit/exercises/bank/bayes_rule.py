"""Chapter 1: Bayes' rule."""

import math
from typing import Any

import numpy as np

from ..givens import OneOf
from ..questions import Choice, EdgeCase, Function, Mistake, Number, Option, Question, Written


def _bayes(prior: float, if_true: float, if_false: float) -> float:
    return prior * if_true / (prior * if_true + (1 - prior) * if_false)


def _grid_mean(thetas: Any, prior: Any, successes: int, failures: int) -> float:
    logs = np.log(prior) + successes * np.log(thetas) + failures * np.log1p(-thetas)
    return float(np.average(thetas, weights=np.exp(logs - logs.max())))


CHECKPOINTS: list[Question] = [
    Choice(
        id="what-size-means",
        title="Five per cent of what?",
        statement="A test has size 5%. Which sentence follows from that alone?",
        right=Option(
            "Of the false theories that are tested, 5% come out significant.",
            "Size is a share of the false theories, so it needs no prior.",
        ),
        wrong={
            "reversed-conditional": Option(
                "Of the theories that come out significant, 5% are false.",
                """That turns the condition around. In the figure it is 45 out of 125, and it
                changes with the number of true theories.""",
            ),
            "joint-for-conditional": Option(
                "Of all the theories that are tested, 5% are false and significant.",
                """That is 45 out of 1,000 in the figure. It reaches 5% only if every theory is
                false.""",
            ),
            "size-for-power": Option(
                "Of the true theories that are tested, 5% fail to come out significant.",
                "That is one minus the power, 20 out of 100 in the figure.",
            ),
        },
        hint="Find the 45 false alarms in the figure. Of which group are they 5%?",
        solution=r"""Size is $P(\text{significant} \mid \text{false})$. What stands after the bar
        is the group that we take a share of: here the 900 false theories, of which 45 are 5%.""",
    ),
    Choice(
        id="evidence-sum",
        title="The denominator",
        statement=r"""A borrower is either risky ($R$) or safe, and has just missed a payment
        ($D$). Which expression is the evidence, $P(D)$?""",
        right=Option(
            r"$P(D \mid R)\,P(R) + P(D \mid \text{safe})\,P(\text{safe})$",
            "It adds up every way of missing a payment, each weighted by its prior.",
        ),
        wrong={
            "unweighted": Option(
                r"$P(D \mid R) + P(D \mid \text{safe})$",
                """Each likelihood must be weighted by how common that kind of borrower is.
                Without the weights the sum can exceed 1.""",
            ),
            "summed-over-data": Option(
                r"$P(D \mid R)\,P(R) + P(\text{not } D \mid R)\,P(R)$",
                r"""That sums over the data and gives back $P(R)$. The data are known; the sum
                runs over the hypotheses.""",
            ),
            "one-hypothesis": Option(
                r"$P(D \mid R)\,P(R)$",
                """That is the numerator. Safe borrowers miss payments too, and dividing by this
                would always give 1.""",
            ),
        },
        hint="Split the borrowers who miss a payment into two groups that do not overlap.",
        solution=r"""Whoever misses a payment is risky or safe and not both, so
        $P(D) = P(D \text{ and } R) + P(D \text{ and safe})$. The product rule turns each term into
        a likelihood times a prior.""",
    ),
    Choice(
        id="density-above-one",
        title="A height of 3.6",
        statement=r"""The posterior density of $\theta$ has a height of about 3.6 at
        $\theta = 0.6$. What does that say?""",
        right=Option(
            r"$\theta$ lies between 0.595 and 0.605 with probability 0.036.",
            "Probability is area: a height of 3.6 times a width of 0.01.",
        ),
        wrong={
            "density-as-probability": Option(
                r"The probability that $\theta$ is exactly 0.6 is about 0.036.",
                "A single point has no width, so no area and no probability.",
            ),
            "density-capped": Option(
                "The curve has not been normalised yet, since a density is at most 1.",
                """Only the area must be 1. A curve that is narrow has to be tall to enclose that
                much.""",
            ),
            "posterior-as-likelihood": Option(
                r"The data were 3.6 times as probable as not, if $\theta$ is 0.6.",
                r"""A statement about the data given $\theta$ would come from the likelihood. The
                posterior is about $\theta$ given the data.""",
            ),
        },
        hint="A density is probability per unit of the horizontal axis.",
        solution=r"""Over a short stretch the curve is nearly flat, so the area under it is height
        times width: $3.6 \times 0.01 = 0.036$.""",
    ),
    Choice(
        id="which-slice",
        title="Which way does it cut?",
        statement="Which of these statements comes from a vertical slice of the figure?",
        right=Option(
            "With 11 replications in 18, the rate is probably above one half.",
            "The data are held at what was seen, and the parameter varies.",
        ),
        wrong={
            "p-value": Option(
                "11 or more replications in 18 are no surprise, given a rate of one half.",
                "That fixes the rate and lets the data vary. It is a p-value, a horizontal slice.",
            ),
            "unbiasedness": Option(
                "Whatever the rate is, the share that replicates equals it on average.",
                """That average is over repeated data at a fixed rate. It is unbiasedness, checked
                on one horizontal slice after another.""",
            ),
            "coverage": Option(
                "In repeated studies, 95% of the intervals would contain the rate.",
                "Repeated studies are other data at the same rate, which is a horizontal slice.",
            ),
        },
        hint="Ask of each statement what it holds fixed, and what it treats as uncertain.",
        solution="""A vertical slice conditions on the data that were seen and spreads probability
        over the parameter. The other three all speak of data that might have been seen.""",
    ),
    Choice(
        id="reuse-data",
        title="Once more, with feeling",
        statement="""An analyst takes the posterior from 11 replications in 18 as a new prior, and
        multiplies it by the same binomial likelihood again. What comes out?""",
        right=Option(
            "The posterior for 22 in 36, which is narrower than the data justify.",
            "The likelihood has been multiplied in twice, as if there had been two projects.",
        ),
        wrong={
            "rule-detects-reuse": Option(
                "The posterior for 11 in 18 again, since the data hold nothing new.",
                """They hold nothing new, but the arithmetic does not know that. The binomial
                likelihood treats them as fresh.""",
            ),
            "iteration-improves": Option(
                "A better posterior, since less of the arbitrary first prior is left.",
                """The first prior does count for less, but only because 18 experiments that never
                happened have been added.""",
            ),
            "reuse-widens": Option(
                "A wider posterior, since the uncertainty has been counted twice.",
                "Multiplying by a peaked curve a second time sharpens the peak.",
            ),
        },
        hint=r"Multiply $\theta^{11}(1-\theta)^{7}$ by itself.",
        solution=r"""The result is proportional to $\theta^{22}(1-\theta)^{14}$, the posterior from
        twice the data. Updating in stages is valid only if the new data are independent of the old
        given $\theta$, and a copy is not.""",
    ),
]

EXERCISES: list[Question] = [
    Number(
        id="audit-flag",
        title="A flagged tax return",
        statement="""A tax office knows that <<fraud:.0%>> of returns are fraudulent. Its software
        flags <<catch:.0%>> of the fraudulent returns and <<alarm:.0%>> of the honest ones. A return
        has been flagged. What is the probability that it is fraudulent?""",
        given={
            "fraud": OneOf([0.04, 0.05, 0.06, 0.07, 0.08, 0.09]),
            "catch": OneOf([0.72, 0.75, 0.8, 0.85, 0.88]),
            "alarm": OneOf([0.09, 0.11, 0.13, 0.14, 0.16, 0.18]),
        },
        steps={"hits": lambda g: g.fraud * g.catch, "alarms": lambda g: (1 - g.fraud) * g.alarm},
        answer=lambda g: _bayes(g.fraud, g.catch, g.alarm),
        probability=True,
        mistakes=[
            Mistake(
                "reversed-conditional",
                lambda g: g.catch,
                """That is the probability of a flag given fraud. You need the probability of fraud
                given a flag, and most returns are honest.""",
            ),
            Mistake(
                "unnormalised",
                lambda g: g.hits,
                """That is the share of all returns that are fraudulent and flagged. Divide it by
                the share that are flagged.""",
            ),
            Mistake(
                "divided-by-false-alarm-rate",
                lambda g: g.hits / g.alarm,
                """You divided by the flag rate of honest returns. The denominator is the flag rate
                of all returns, fraudulent and honest.""",
            ),
            Mistake(
                "honest-share-left-out",
                lambda g: g.hits / (g.hits + g.alarm),
                """In the denominator, the <<alarm:.0%>> applies to honest returns only. Multiply it
                by their share.""",
            ),
            Mistake(
                "prior-ignored",
                lambda g: g.catch / (g.catch + g.alarm),
                "That would be right if half of all returns were fraudulent. Bring in the prior.",
            ),
            Mistake(
                "complement",
                lambda g: g.alarms / (g.hits + g.alarms),
                "That is the probability that the flagged return is honest.",
            ),
        ],
        hint="Imagine 10,000 returns. How many are flagged, and how many of those are fraudulent?",
        solution=r"""A return can be flagged in two ways. Fraudulent and flagged has probability
        $<<fraud>> \times <<catch>> = <<hits>>$. Honest and flagged has probability
        $(1 - <<fraud>>) \times <<alarm>> = <<alarms>>$. The posterior is the first way's share:

        $$\frac{<<hits>>}{<<hits>> + <<alarms>>} = <<answer>>.$$

        Most flagged returns are honest, because there are so many honest returns to flag.

        ```python
        hits = <<fraud>> * <<catch>>
        alarms = (1 - <<fraud>>) * <<alarm>>
        answer = hits / (hits + alarms)
        ```""",
    ),
    Number(
        id="three-states",
        title="Boom, normal or recession",
        statement="""You put probabilities <<prior>> on the economy being in a boom, in normal times
        and in a recession. In those three states, new orders fall in a given month with
        probabilities <<falls>>. This month they fell. What is the probability of a recession?""",
        given={
            "prior": OneOf(
                [[0.2, 0.7, 0.1], [0.25, 0.6, 0.15], [0.3, 0.55, 0.15], [0.3, 0.62, 0.08]]
            ),
            "falls": OneOf(
                [[0.1, 0.3, 0.8], [0.12, 0.35, 0.7], [0.2, 0.4, 0.9], [0.1, 0.25, 0.75]]
            ),
        },
        steps={
            "joint": lambda g: g.prior * g.falls,
            "top": lambda g: g.joint[2],
            "evidence": lambda g: g.joint.sum(),
        },
        answer=lambda g: g.top / g.evidence,
        probability=True,
        mistakes=[
            Mistake(
                "unnormalised",
                lambda g: g.top,
                "That is prior times likelihood. Divide by the probability that orders fall.",
            ),
            Mistake(
                "prior-ignored",
                lambda g: g.falls[2] / g.falls.sum(),
                "You normalised the likelihoods, which treats the three states as equally likely.",
            ),
            Mistake(
                "state-left-out",
                lambda g: g.top / g.joint[1:].sum(),
                "Orders can fall in a boom too. The evidence sums over all three states.",
            ),
            Mistake(
                "rivals-averaged",
                lambda g: _bayes(g.prior[2], g.falls[2], g.falls[:2].mean()),
                """You gave booms and normal times the same weight. Each has its own prior
                probability.""",
            ),
            Mistake(
                "reversed-conditional",
                lambda g: g.falls[2],
                """That is the probability of a fall given a recession, which is the wrong way
                round.""",
            ),
            Mistake(
                "likelihoods-averaged",
                lambda g: g.top / g.falls.mean(),
                "Your evidence is the plain mean of the likelihoods. Weigh each by its prior.",
            ),
        ],
        hint="Make a table with a row for each state: prior, likelihood, and their product.",
        solution=r"""Prior times likelihood is <<joint>> for the three states. Their sum,
        <<evidence>>, is the evidence. The recession's share of it is
        $<<top>> / <<evidence>> = <<answer>>$.

        ```python
        import numpy as np

        joint = np.array([<<prior>>]) * np.array([<<falls>>])
        answer = joint[2] / joint.sum()
        ```""",
    ),
    Number(
        id="failed-replication",
        title="A finding, then a failure",
        statement="""You give a theory a prior probability of <<prior>>. A study with size <<size>>
        and power <<power>> finds a significant effect. An independent replication, with the same
        size and power <<second_power>>, finds **no** significant effect in either direction.
        What is the probability now that the theory is true?""",
        given={
            "prior": OneOf([0.1, 0.15, 0.2, 0.25, 0.3]),
            "size": OneOf([0.05]),
            "power": OneOf([0.5, 0.6, 0.65, 0.7]),
            "second_power": OneOf([0.8, 0.85, 0.9]),
        },
        steps={
            "odds": lambda g: g.prior / (1 - g.prior),
            "first": lambda g: g.power / g.size,
            "second": lambda g: (1 - g.second_power) / (1 - g.size),
            "final": lambda g: g.odds * g.first * g.second,
            "midway": lambda g: _bayes(g.prior, g.power, g.size),
        },
        answer=lambda g: _bayes(g.midway, 1 - g.second_power, 1 - g.size),
        probability=True,
        mistakes=[
            Mistake(
                "failure-ignored",
                lambda g: g.midway,
                """That is the probability after the first study. An insignificant result is data
                too, and it is more probable if the theory is false.""",
            ),
            Mistake(
                "prior-not-carried",
                lambda g: _bayes(g.prior, 1 - g.second_power, 1 - g.size),
                """You updated the original prior with the replication alone. The posterior from
                the first study is the prior for the second.""",
            ),
            Mistake(
                "failure-as-success",
                lambda g: _bayes(g.midway, g.second_power, g.size),
                """That would follow from two significant results. A failure has probability one
                minus the power if the theory is true, and one minus the size if it is false.""",
            ),
            Mistake(
                "size-not-complemented",
                lambda g: _bayes(g.midway, 1 - g.second_power, g.size),
                "A false theory fails the test with probability one minus the size, not the size.",
            ),
            Mistake(
                "odds-for-probability",
                lambda g: g.final,
                "Those are the odds. The probability is odds / (1 + odds).",
            ),
            Mistake(
                "first-power-reused",
                lambda g: _bayes(g.midway, 1 - g.power, 1 - g.size),
                "The replication has its own power, <<second_power>>.",
            ),
        ],
        hint="Work in odds. What is the likelihood ratio of a result that is *not* significant?",
        solution=r"""The prior odds are <<odds>>. The first study multiplies them by
        $<<power>> / <<size>> = <<first>>$, and the failure by
        $(1 - <<second_power>>) / (1 - <<size>>) = <<second>>$. That leaves odds of <<final>>, a
        probability of <<answer>>. The failure took back much of the first study's gain, but not
        all of it.

        ```python
        odds = <<prior>> / (1 - <<prior>>)
        odds *= <<power>> / <<size>>
        odds *= (1 - <<second_power>>) / (1 - <<size>>)
        answer = odds / (1 + odds)
        ```""",
    ),
    Function(
        id="prior-needed",
        title="How plausible must it be?",
        statement="""An editor wants a significant finding to be true with probability at least
        `target`. Write `prior_needed(target, power, size)`, which returns the smallest prior
        probability for which that holds.""",
        name="prior_needed",
        given={
            "target": OneOf([0.75, 0.8, 0.85, 0.9, 0.95]),
            "power": OneOf([0.35, 0.45, 0.6, 0.7, 0.8]),
            "size": OneOf([0.025, 0.05, 0.1]),
        },
        steps={
            "wanted": lambda g: g.target / (1 - g.target),
            "odds": lambda g: g.wanted * g.size / g.power,
        },
        answer=lambda g: _bayes(g.target, g.size, g.power),
        probability=True,
        mistakes=[
            Mistake(
                "odds-for-probability",
                lambda g: g.odds,
                "Those are the prior odds. The probability is odds / (1 + odds).",
            ),
            Mistake(
                "run-forwards",
                lambda g: _bayes(g.target, g.power, g.size),
                """You used `target` as the prior and updated it. It is the posterior, so divide
                its odds by the likelihood ratio.""",
            ),
            Mistake(
                "ratio-applied-to-probability",
                lambda g: g.target * g.size / g.power,
                "The likelihood ratio acts on odds, not on probabilities. Convert `target` first.",
            ),
        ],
        hint="Posterior odds are prior odds times power / size. Solve that for the prior odds.",
        solution=r"""Run the odds form backwards. With a target of <<target>>, the posterior odds
        must be <<wanted>>. Dividing by the likelihood ratio $<<power>> / <<size>>$ gives prior odds
        of <<odds>>, which is a probability of <<answer>>.

        ```python
        def prior_needed(target, power, size):
            odds = target / (1 - target) / (power / size)
            return odds / (1 + odds)
        ```""",
    ),
    Number(
        id="next-two-loans",
        title="The next two loans",
        statement="""A bank buys loans from a broker, who is careless with probability <<careless>>
        and otherwise careful. Loans from a careless broker default with probability <<bad>>, and
        from a careful one with probability <<good>>, independently given the broker's type. The
        first loan has defaulted. What is the probability that the next two **both** default?""",
        given={
            "careless": OneOf([0.1, 0.15, 0.2, 0.25]),
            "bad": OneOf([0.4, 0.45, 0.5, 0.55]),
            "good": OneOf([0.1, 0.12, 0.14, 0.15]),
        },
        steps={
            "belief": lambda g: _bayes(g.careless, g.bad, g.good),
            "one": lambda g: g.belief * g.bad + (1 - g.belief) * g.good,
            "squared": lambda g: g.one**2,
        },
        answer=lambda g: g.belief * g.bad**2 + (1 - g.belief) * g.good**2,
        probability=True,
        mistakes=[
            Mistake(
                "plug-in",
                lambda g: g.squared,
                """You averaged over the broker's type and then squared. The loans are independent
                only given the type, so square first and average afterwards.""",
            ),
            Mistake(
                "prior-predictive",
                lambda g: g.careless * g.bad**2 + (1 - g.careless) * g.good**2,
                "You weighted the types by the prior. The first default has changed those weights.",
            ),
            Mistake(
                "one-hypothesis",
                lambda g: g.bad**2,
                "That takes the broker to be careless for certain. Average over both types.",
            ),
            Mistake(
                "one-loan",
                lambda g: g.one,
                "That is the probability that one loan defaults. The question asks about two.",
            ),
            Mistake(
                "careful-left-out",
                lambda g: g.belief * g.bad**2,
                "A careful broker's loans can both default too. Add that term.",
            ),
            Mistake(
                "posterior-for-predictive",
                lambda g: g.belief,
                "That is the probability of a careless broker. Now use it to predict the loans.",
            ),
        ],
        hint="""Find the posterior probability of each type. Then find the probability of two
        defaults for each type, and average.""",
        solution=r"""After one default, Bayes' rule puts probability $w = <<belief>>$ on a careless
        broker. Given the type, two defaults have the square of the default probability, so

        $$w \times <<bad>>^2 + (1 - w) \times <<good>>^2 = <<answer>>.$$

        Squaring the probability of one default, <<one>>, gives only <<squared>>. Both loans depend
        on the same unknown broker, so their defaults come together more often than that.

        ```python
        careless, careful = <<careless>> * <<bad>>, (1 - <<careless>>) * <<good>>
        w = careless / (careless + careful)
        answer = w * <<bad>>**2 + (1 - w) * <<good>>**2
        ```""",
    ),
    Function(
        id="grid-mean",
        title="A posterior mean from a grid",
        statement="""A probability of success can only take the values in the array `thetas`, with
        the prior probabilities in the array `prior`. Write
        `posterior_mean(thetas, prior, successes, trials)`, which returns its posterior mean. It
        should cope with thousands of trials, even if no value in `thetas` fits them well.""",
        name="posterior_mean",
        given={
            "thetas": OneOf([[0.2, 0.5, 0.8], [0.1, 0.4, 0.7], [0.3, 0.6, 0.9]]),
            "prior": OneOf([[0.6, 0.3, 0.1], [0.5, 0.3, 0.2], [0.7, 0.2, 0.1]]),
            "successes": OneOf([2, 3]),
            "trials": OneOf([4, 5]),
        },
        steps={
            "failures": lambda g: g.trials - g.successes,
            "joint": lambda g: g.prior * g.thetas**g.successes * (1 - g.thetas) ** g.failures,
            "weights": lambda g: g.joint / (g.joint.sum() or 1),
        },
        answer=lambda g: _grid_mean(g.thetas, g.prior, g.successes, g.failures),
        probability=True,
        mistakes=[
            Mistake(
                "prior-ignored",
                lambda g: _grid_mean(g.thetas, np.ones(3), g.successes, g.failures),
                "That is the mean under a flat prior. Multiply the likelihood by `prior`.",
            ),
            Mistake(
                "unnormalised",
                lambda g: g.joint @ g.thetas,
                "The weights do not sum to 1. Divide prior times likelihood by its sum.",
            ),
            Mistake(
                "trials-as-failures",
                lambda g: _grid_mean(g.thetas, g.prior, g.successes, g.trials),
                r"The power of $1 - \theta$ is the number of failures, not the number of trials.",
            ),
            Mistake(
                "mode-for-mean",
                lambda g: g.thetas[g.joint.argmax()],
                "That is the most probable value. The mean weighs every value by its probability.",
            ),
            Mistake(
                "sample-share",
                lambda g: g.successes / g.trials,
                "That is the share of successes. The posterior mean weighs in the prior too.",
            ),
            Mistake(
                "unnormalised-binomial",
                lambda g: math.comb(g.trials, g.successes) * g.joint @ g.thetas,
                "Prior times the binomial probability does not sum to 1. Divide by its sum.",
            ),
            Mistake(
                "prior-not-logged",
                lambda g: _grid_mean(g.thetas, np.exp(g.prior), g.successes, g.failures),
                "You added `prior` itself to the log likelihood. Add its log.",
            ),
        ],
        edge_cases=[
            EdgeCase(
                {
                    "thetas": [0.1, 0.4, 0.7],
                    "prior": [0.5, 0.3, 0.2],
                    "successes": 4750,
                    "trials": 5000,
                },
                """Small samples work, but with thousands of trials the likelihood can be so small
                that the computer stores it as 0. Add logs, and subtract the largest before you
                exponentiate.""",
            )
        ],
        hint="""Multiply, normalise, then take the weighted mean of `thetas`. For many trials, see
        the note on logs in the text.""",
        solution=r"""For the values <<thetas>>, with prior <<prior>> and <<successes>> successes in
        <<trials>> trials, prior times $\theta^{<<successes>>}(1-\theta)^{<<failures>>}$ is
        <<joint>>. Normalised, these are <<weights>>, and the weighted mean is <<answer>>. In code
        we add logs, and subtracting the largest changes nothing because it cancels when we
        normalise.

        ```python
        import numpy as np
        from scipy import stats


        def posterior_mean(thetas, prior, successes, trials):
            logs = np.log(prior) + stats.binom.logpmf(successes, trials, thetas)
            weights = np.exp(logs - logs.max())
            return np.sum(weights * thetas) / np.sum(weights)
        ```""",
    ),
    Number(
        id="specification-search",
        title="Try, try again",
        statement="""In some field, <<prior:.0%>> of theories are true. Each is tested in <<tries>>
        ways, and is published if any of the tests is significant. Every test has size <<size>> and
        power <<power>>, and the tests are independent once we know whether the theory is true. What
        share of the published theories is **false**?""",
        given={
            "prior": OneOf([0.1, 0.15, 0.2, 0.25, 0.3]),
            "tries": OneOf([5, 6, 7, 8]),
            "size": OneOf([0.05]),
            "power": OneOf([0.18, 0.2, 0.22, 0.25]),
        },
        steps={
            "any_false": lambda g: 1 - (1 - g.size) ** g.tries,
            "any_true": lambda g: 1 - (1 - g.power) ** g.tries,
            "honest": lambda g: _bayes(1 - g.prior, g.size, g.power),
        },
        answer=lambda g: _bayes(1 - g.prior, g.any_false, g.any_true),
        probability=True,
        mistakes=[
            Mistake(
                "search-ignored",
                lambda g: g.honest,
                "That is the share with one test for each theory. Here there are <<tries>>.",
            ),
            Mistake(
                "power-not-adjusted",
                lambda g: _bayes(1 - g.prior, g.any_false, g.power),
                "True theories get <<tries>> chances as well, so the power rises with the size.",
            ),
            Mistake(
                "sizes-added",
                lambda g: _bayes(1 - g.prior, g.tries * g.size, g.any_true),
                """Adding the sizes counts a theory twice if two of its tests are significant. Use
                one minus the probability that none is.""",
            ),
            Mistake(
                "reversed-conditional",
                lambda g: g.any_false,
                """That is the share of false theories that get published. You need the share of
                published theories that are false.""",
            ),
            Mistake(
                "complement",
                lambda g: _bayes(g.prior, g.any_true, g.any_false),
                "That is the share of published theories that are true.",
            ),
            Mistake(
                "power-taken-as-one",
                lambda g: _bayes(1 - g.prior, g.any_false, 1),
                "That has every true theory published. Some of them fail all <<tries>> tests.",
            ),
        ],
        hint="Treat the whole search as one test. What are its size and its power?",
        solution=r"""A false theory is published with probability
        $1 - (1 - <<size>>)^{<<tries>>} = <<any_false>>$, and a true one with probability
        $1 - (1 - <<power>>)^{<<tries>>} = <<any_true>>$. Bayes' rule with these in place of size
        and power gives <<answer>>. With one test each it would be <<honest>>.

        ```python
        false = (1 - <<prior>>) * (1 - (1 - <<size>>) ** <<tries>>)
        true = <<prior>> * (1 - (1 - <<power>>) ** <<tries>>)
        answer = false / (false + true)
        ```""",
    ),
    Written(
        id="likelihood-is-not-posterior",
        title="Is the likelihood enough?",
        statement=r"""A classmate says: "I don't need a prior. The likelihood already tells me how
        probable each value of $\theta$ is." Explain in a few sentences what is wrong with this,
        and what is right about it.""",
        hint="What is the likelihood a probability *of*? When has it the shape of the posterior?",
        solution=r"""The likelihood gives the probability of the data at each $\theta$, not the
        probability of $\theta$ given the data. It need not have area 1 over $\theta$; for 11
        replications in 18 its area is 1/19. The two can also rank hypotheses differently: a
        significant result is 16 times as probable under a true theory as under a false one, yet a
        theory with prior 0.01 is still probably false. What is right is that under a flat prior the
        posterior is the likelihood rescaled. But then my classmate has a prior after all, one that
        calls a rate between 0 and 0.1 as plausible as one between 0.5 and 0.6.""",
        rubric=[
            r"says that the likelihood is a probability of the data, not of $\theta$;",
            "gives an example or a property that separates the two;",
            "notes that rescaling the likelihood amounts to choosing a flat prior.",
        ],
    ),
    Written(
        id="referee-report",
        title="A referee's report",
        statement="""A paper reports that firms whose names begin with a vowel earn higher stock
        returns, significant at the 5% level, and concludes: "We can be 95% sure that the effect is
        real." Write a paragraph to the editor. Put your own numbers on the claim, and say what
        would change your mind.""",
        hint="State a prior and a power, and ask how many other letters were tried.",
        solution="""The 5% is the chance of a significant result if there is no effect. It is not
        the chance that there is no effect. I know of no mechanism, so my prior is at most 0.01.
        Even with power 0.8, the news that it is significant multiplies my odds by 16, from 1:99 to
        16:99. That is a probability of 0.14, and a $t$-statistic just above 2 would give less.
        That assumes one test; if the authors also tried other groups of
        letters or other periods, the likelihood ratio is far smaller. A successful test of the rule
        on another country's returns, specified in advance, would multiply the odds by 16 again and
        bring me to 0.72.""",
        rubric=[
            "separates the size of the test from the probability that the claim is false;",
            "states a prior and a power, and computes the posterior from them;",
            "asks how many specifications were tried;",
            "proposes a test on independent data.",
        ],
    ),
]
