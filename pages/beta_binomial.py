"""Successes in trials, with a beta prior on the chance of success."""

from dataclasses import replace
from math import lgamma
from typing import Any

from bayes_app.analysis import Reader
from bayes_app.blocks import Block
from bayes_app.fields import Number
from bayes_app.form import Form
from bayes_app.model_page import model_page
from bayes_app.models import Algebra, Model, Upload, register
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.priors.families import BETA
from bayes_app.sliders import Even
from bayes_app.summary import weighted_average
from bayes_app.wording import counted
from bayes_core import Binomial, Fit

N = Number("n", "Trials n", "10", "How many times you tried.", Even(0, 150), lo=0, whole=True)
Y = Number("y", "Observed successes y", "3", "How many of the trials succeeded.", lo=0, whole=True)


def read(form: Form) -> Binomial:
    trials = form(N)
    successes = replace(Y, default=str(int(min(3, trials))), track=Even(0, trials))
    form(successes)
    y, n = form.ordered(successes, N, ": successes cannot exceed trials")
    return Binomial(int(y), int(n))


def explain(fit: Fit) -> list[Block]:
    prior: Any = fit.prior
    return weighted_average(fit, prior.a + prior.b, fit.data.size, "trials")


BINOMIAL = register(
    Model(
        key="binomial",
        title="Binomial",
        page="beta_binomial",
        meaning="the chance of success",
        statistic="Successes",
        unit="trials",
        observation="Outcomes: 1 or 0",
        read=read,
        write=lambda data: {"n": data.trials, "y": data.successes},
        describe=lambda d: (
            f"{counted(d.successes, 'success', 'successes')} in {counted(d.trials, 'trial')}"
        ),
        blank=lambda form: Binomial(0, 0),
        family=BETA,
        formula="exp(theta)",
        typical=(0, 1),
        algebra=Algebra(
            "y",
            r"\binom<n><y>",
            r"\theta^<y>(1-\theta)^{<n>-<y>}",
            ("<a>+<y>", "<b>+<n>-<y>"),
            r"\binom<n><y>\frac{\mathrm{B}(<a>+<y>,\ <b>+<n>-<y>)}{\mathrm{B}(<a>,\ <b>)}",
            lambda d: (
                lgamma(d.trials + 1) - lgamma(d.successes + 1) - lgamma(d.trials - d.successes + 1)
            ),
        ),
        upload=Upload(
            "binomial",
            "Give 0s and 1s, two labels such as H and T, a frequency table, or successes with "
            "trials.",
        ),
        explain=explain,
        examples=(
            Example(
                "Sleep survey",
                {"a": "3.26", "b": "7.19"},
                "11 of 27 students sleep eight hours. Data: Albert, Bayesian Computation with R.",
                {"n": "27", "y": "11"},
            ),
            Example(
                "MoMA artists",
                {"a": "4", "b": "6"},
                "14 of 100 MoMA artists were born in 1965 or later. "
                "Data: Johnson, Ott and Dogucu, Bayes Rules!",
                {"n": "100", "y": "14"},
            ),
            Example(
                "Placenta previa",
                {"zoom": "posterior", "from": "0.485", "to": "1", "point": "0.485"},
                "437 girls in 980 births with placenta previa; in all births the share is about "
                "0.485. Data: Gelman et al., Bayesian Data Analysis.",
                {"n": "980", "y": "437"},
            ),
            Example(
                "Paris births",
                {"zoom": "posterior", "from": "0.5", "to": "1", "point": "0.5"},
                "241,945 girls in 493,472 Paris births, 1745–70. Are girls as likely as boys? "
                "See Questions. Data: Laplace 1781.",
                {"n": "493472", "y": "241945"},
            ),
        ),
    )
)
PAGE = model_page(
    "beta_binomial",
    "Beta-binomial",
    "Drag a slider: prior × likelihood makes the posterior.",
    ("Start here", 1),
    Reader(BINOMIAL),
)

if __name__ == "__main__":
    navigate()
