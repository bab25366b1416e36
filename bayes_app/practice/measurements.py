"""Problems about a rate under a gamma prior, and a mean under a normal one."""

from math import sqrt
from random import Random
from typing import NamedTuple

from bayes_app.practice.problem import Problem
from bayes_app.wording import brief

_EVENTS = (("calls to a help desk", "hour"), ("meteors seen", "night"), ("power cuts", "year"))
_PRECISIONS = "Precisions add: 1/τ² for the prior, and n/σ² for the data."


def rate(random: Random) -> Problem:
    events, unit = random.choice(_EVENTS)
    a, b, n, y = (random.randint(*ends) for ends in ((2, 15), (2, 6), (3, 12), (4, 60)))
    hint = "Add the events to the shape, and the time watched to the rate."
    return Problem(
        f"θ is the average number of {events} per {unit}. Your prior is a gamma with shape {a} and "
        f"rate {b}. You count {y} in {n} {unit}s. What is the posterior mean of θ?",
        "poisson_gamma",
        {"a": a, "b": b, "n": n, "y": y},
        "mean",
        hint,
        [
            f"{hint} The posterior is Gamma({a} + {y}, {b} + {n}) = Gamma({a + y}, {b + n}).",
            f"The mean of a gamma is shape / rate, so here it is {a + y} / {b + n}",
        ],
        {
            "That is the MLE, which leaves out the prior.": y / n,
            "With a rate, the mean is shape ÷ rate, not shape × rate.": (a + y) * (b + n),
            "The events go with the shape, and the time with the rate.": (a + n) / (b + y),
        },
        chance=False,
    )


class Measured(NamedTuple):
    mu: int
    tau: int
    sigma: int
    n: int
    mean: int

    @property
    def precisions(self) -> tuple[float, float]:
        return 1 / self.tau**2, self.n / self.sigma**2

    def problem(
        self, ask: str, quantity: str, hint: str, last: str, slips: dict[str, float]
    ) -> Problem:
        before, added = self.precisions
        question = (
            f"θ is a true length in mm. Your prior is normal, with mean {self.mu} and sd "
            f"{self.tau}. You take {self.n} measurements, each with a known sd of {self.sigma}, "
            f"and they average {self.mean}. {ask}"
        )
        total = (
            f"{_PRECISIONS} Here 1/{self.tau}² + {self.n}/{self.sigma}² = {brief(before)} + "
            f"{brief(added)} = {brief(before + added)}."
        )
        fields, hint = self._asdict(), f"{_PRECISIONS} {hint}"
        return Problem(
            question, "normal_normal", fields, quantity, hint, [total, last], slips, False
        )


def measured(random: Random) -> Measured:
    mu, tau, sigma, n = (random.randint(*ends) for ends in ((10, 20), (2, 4), (3, 8), (3, 12)))
    return Measured(mu, tau, sigma, n, mu + random.choice((-1, 1)) * random.randint(3, 7))


def normal_mean(random: Random) -> Problem:
    m = measured(random)
    before, added = m.precisions

    def average(prior_weight: float, data_weight: float) -> float:
        return (prior_weight * m.mu + data_weight * m.mean) / (prior_weight + data_weight)

    return m.problem(
        "What is the posterior mean of θ?",
        "mean",
        "They are also the weights of the two means.",
        f"Weight each mean by its precision: ({brief(before)} × {m.mu} + {brief(added)} × "
        f"{m.mean}) / {brief(before + added)}",
        {
            "That is the sample mean, which leaves out the prior.": m.mean,
            "The data's precision is n/σ²: remember n.": average(before, added / m.n),
            "The weights are swapped: the more precise side gets more.": average(added, before),
        },
    )


def normal_sd(random: Random) -> Problem:
    m = measured(random)
    total = sum(m.precisions)
    return m.problem(
        "What is the posterior's standard deviation?",
        "sd",
        "The variance is 1 over their sum.",
        f"The variance is 1 / precision, so the sd is 1 / √{brief(total)}",
        {
            "That is the variance: take its square root.": 1 / total,
            "That is the precision. The variance is 1 over it.": total,
            "That is the standard error, which leaves out the prior.": m.sigma / sqrt(m.n),
        },
    )


def normal_interval(random: Random) -> Problem:
    m = measured(random)
    total = sum(m.precisions)
    return m.problem(
        "How long is the 95% equal-tailed credible interval?",
        "length",
        "The interval reaches 1.96 posterior sds to each side of the mean.",
        "The sd is 1 / √precision, and the interval reaches 1.96 sds to each side of the mean. Its "
        f"length is 2 × 1.96 / √{brief(total)}",
        {
            "That is the reach to one side only.": 1.96 / sqrt(total),
            "That is the confidence interval's length, with no prior.": 3.92 * m.sigma / sqrt(m.n),
        },
    )
