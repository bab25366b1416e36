"""Problems about a chance of success, under a beta prior."""

from math import sqrt
from random import Random
from typing import NamedTuple

from bayes_app.practice.problem import Problem

_TRIALS = (
    ("a seed sprouts", "seeds sprout"),
    ("a player scores a penalty", "penalties are scored"),
    ("a patient responds to a drug", "patients respond"),
    ("a visitor to a shop buys something", "visitors buy something"),
    ("a bus arrives on time", "buses are on time"),
)
_ADD = "Add the successes to a and the failures to b."


class Trials(NamedTuple):
    a: int
    b: int
    n: int
    y: int
    chance: str
    seen: str

    @property
    def story(self) -> str:
        return f"{self.chance} Your prior is Beta({self.a}, {self.b}). {self.seen}"

    @property
    def posterior(self) -> tuple[int, int]:
        return self.a + self.y, self.b + self.n - self.y

    @property
    def update(self) -> str:
        after = f"Beta({self.a} + {self.y}, {self.b} + {self.n - self.y})"
        return f"{_ADD} The posterior is {after} = Beta{self.posterior}."

    def problem(
        self, ask: str, quantity: str, hint: str, last: str, slips: dict[str, float]
    ) -> Problem:
        settings = {"a": self.a, "b": self.b, "n": self.n, "y": self.y}
        question, working = f"{self.story} {ask}", [self.update, last]
        return Problem(question, "beta_binomial", settings, quantity, hint, working, slips)


def trials(random: Random) -> Trials:
    event, plural = random.choice(_TRIALS)
    a, b, n = random.randint(2, 12), random.randint(2, 12), random.randint(8, 40)
    y = random.randint(2, n - 2)
    return Trials(a, b, n, y, f"θ is the chance that {event}.", f"Then {y} of {n} {plural}.")


def mean(random: Random) -> Problem:
    t = trials(random)
    a, b = t.posterior
    return t.problem(
        "What is the posterior mean of θ?",
        "mean",
        _ADD,
        f"The mean of Beta(a, b) is a / (a + b), so here it is {a} / {a + b}",
        {
            "That is the MLE, which leaves out the prior.": t.y / t.n,
            "That is the prior mean, which leaves out the data.": t.a / (t.a + t.b),
            "Add only the failures to b, not all of the trials.": a / (a + t.b + t.n),
        },
    )


def sd(random: Random) -> Problem:
    t = trials(random)
    a, b = t.posterior
    m = a / (a + b)
    return t.problem(
        "What is the posterior's standard deviation?",
        "sd",
        "A beta with mean m has variance m(1 − m) / (a + b + 1).",
        f"A beta with mean m has variance m(1 − m) / (a + b + 1). Here m = {a}/{a + b}, so the sd "
        f"is √({a}/{a + b} × {b}/{a + b} / {a + b + 1})",
        {
            "That is the variance: take its square root.": m * (1 - m) / (a + b + 1),
            "Divide by a + b + 1, not by a + b.": sqrt(m * (1 - m) / (a + b)),
        },
    )


def mode(random: Random) -> Problem:
    t = trials(random)
    a, b = t.posterior
    return t.problem(
        "You win a prize only if your guess is within a hair of θ. What is your best guess?",
        "mode",
        "Aim where the posterior is highest: Beta(a, b) peaks at (a − 1) / (a + b − 2).",
        "Under this 0–1 loss the best guess is the mode, (a − 1) / (a + b − 2), which is "
        f"{a - 1} / {a + b - 2}",
        {
            "That is the mean, which is best for a squared loss.": a / (a + b),
            "That is the likelihood's peak, which leaves out the prior.": t.y / t.n,
        },
    )


def two_more(random: Random) -> Problem:
    t = trials(random)
    a, b = t.posterior
    return t.problem(
        "What is the probability that the next two are both successes?",
        "prediction 2 probability of 2",
        "Predict one with the posterior mean, update on it, and then predict the other.",
        "The first succeeds with probability equal to the posterior mean. That success adds 1 to "
        f"a before the second, so both succeed with probability {a}/{a + b} × {a + 1}/{a + b + 1}",
        {
            "That is for one success. Now go on to the second.": a / (a + b),
            "Do not just square the mean: the first success raises it.": (a / (a + b)) ** 2,
        },
    )


def jeffreys_mean(random: Random) -> Problem:
    t = trials(random)
    return Problem(
        f"{t.chance} You use Jeffreys' prior. {t.seen} What is the posterior mean of θ?",
        "default_priors",
        {"prior": "jeffreys", "n": t.n, "y": t.y},
        "mean",
        "For successes in trials, Jeffreys' prior is Beta(1/2, 1/2).",
        [
            "Jeffreys' prior is the square root of the information 1 / (θ(1 − θ)). That is the "
            "kernel of Beta(0.5, 0.5).",
            f"{_ADD} The posterior is Beta({t.y + 0.5}, {t.n - t.y + 0.5}).",
            f"Its mean is {t.y + 0.5} / {t.n + 1}",
        ],
        {
            "That is the MLE, which the improper Beta(0, 0) would give.": t.y / t.n,
            "That is the answer for the flat prior, Beta(1, 1).": (t.y + 1) / (t.n + 2),
        },
    )
