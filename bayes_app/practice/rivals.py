"""Problems in which two hypotheses compete: Bayes' rule, mixtures and Bayes factors."""

from math import comb
from random import Random

from bayes_app.practice.problem import Problem
from bayes_app.wording import brief

_FAIR_OR_NOT = "Under a flat prior, each of the n + 1 possible counts is equally likely."


def _tosses(random: Random) -> tuple[int, int]:
    n = random.randint(5, 10)
    return n, random.randint(2, n - 1)


def two_coins(random: Random) -> Problem:
    (n, y), bias = _tosses(random), random.choice((0.6, 0.7, 0.75, 0.8, 0.9))
    fair, biased = random.randint(2, 9), random.randint(2, 5)
    if_fair, if_biased = 0.5**n, bias**y * (1 - bias) ** (n - y)
    products = brief(fair * if_fair), brief(biased * if_biased)
    return Problem(
        f"A bag holds {fair} fair coins, and {biased} that show heads with probability {bias}. You "
        f"draw one, and it shows {y} heads in {n} tosses. How likely is it to be biased?",
        "discrete",
        {"values": [0.5, bias], "weights": [fair, biased], "n": n, "y": y},
        f"probability of {bias}",
        "Multiply each kind's prior weight by its likelihood, then divide by the total.",
        [
            "Multiply each kind's prior weight by its likelihood. Factors that both share cancel.",
            f"Fair: {fair} × 0.5^{n} = {products[0]}. Biased: {biased} × {bias}^{y} × "
            f"{brief(1 - bias)}^{n - y} = {products[1]}.",
            f"Divide by the total: {products[1]} / ({products[0]} + {products[1]})",
        ],
        {
            "That is the prior probability, before any toss.": biased / (fair + biased),
            "That treats both kinds as equally common.": if_biased / (if_fair + if_biased),
            "That is P(data | biased). You need it the other way round.": comb(n, y) * if_biased,
        },
    )


def _predictions(n: int, y: int) -> list[str]:
    return [
        f"A fair coin gives {y} heads in {n} tosses with probability C({n}, {y}) / 2^{n} = "
        f"{comb(n, y)}/{2**n}.",
        f"{_FAIR_OR_NOT} So it gives them probability 1/{n + 1}.",
    ]


def mixture_weight(random: Random) -> Problem:
    (n, y), weight = _tosses(random), random.choice((0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9))
    rest, if_fair = round(1 - weight, 1), comb(n, y) / 2**n
    fair = f"{weight} × {comb(n, y)}/{2**n}"
    return Problem(
        f"Your prior for a coin's chance of heads is a mixture: weight {weight} on “exactly fair”, "
        f"and {rest} on a flat Beta(1, 1). It shows {y} heads in {n} tosses. What is the posterior "
        "weight of “exactly fair”?",
        "mixture",
        {"kind1": "point", "at1": 0.5, "w1": weight, "w2": rest, "a2": 1, "b2": 1, "n": n, "y": y},
        "weight 1",
        f"Multiply each weight by the probability that its part gave to the data. {_FAIR_OR_NOT}",
        [
            *_predictions(n, y),
            f"Multiply by the weights and rescale: ({fair}) / ({fair} + {rest} × 1/{n + 1})",
        ],
        {
            "That is the prior weight. The data change it.": weight,
            "Now divide by the total over both parts.": weight * if_fair,
            "That leaves out the prior weights.": if_fair / (if_fair + 1 / (n + 1)),
        },
    )


def bayes_factor(random: Random) -> Problem:
    n, y = _tosses(random)
    if_fair = comb(n, y) / 2**n
    return Problem(
        f"A coin shows {y} heads in {n} tosses. What is the Bayes factor for “exactly fair”, "
        "against a flat Beta(1, 1) prior on its chance of heads?",
        "beta_binomial",
        {"a": 1, "b": 1, "n": n, "y": y, "panel": "questions", "point": 0.5},
        "bayes factor for 0.5",
        f"Divide the data's probability under one by that under the other. {_FAIR_OR_NOT}",
        [*_predictions(n, y), f"The Bayes factor is their ratio: {comb(n, y)}/{2**n} × {n + 1}"],
        {
            "That is upside down: “exactly fair” goes on top.": 1 / (if_fair * (n + 1)),
            "That is the data's probability for a fair coin. Now divide by its rival's.": if_fair,
        },
        chance=False,
    )
