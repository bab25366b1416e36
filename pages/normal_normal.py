"""Measurements with a known sd, and a normal prior on their true mean."""

from collections.abc import Mapping
from dataclasses import replace
from math import log, pi
from typing import Any

from bayes_app.analysis import Reader
from bayes_app.blocks import Block, say
from bayes_app.datasets import values_of
from bayes_app.fields import Choice, Number, written
from bayes_app.form import Form
from bayes_app.model_page import model_page
from bayes_app.models import Algebra, Model, Upload, register
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.priors.families import NORMAL, SIGMA
from bayes_app.sliders import Around, Even
from bayes_app.summary import weighted_average
from bayes_app.wording import bold, counted, figure, plain
from bayes_core import Fit, NormalMean

N = Number(
    "n", "Sample size n", "25", "How many measurements you made.", Even(0, 150), 0, whole=True
)
MEAN = Number("mean", "Sample mean ȳ", "5.735", "The average of your measurements.")


def read(form: Form) -> NormalMean:
    sigma, n = form(SIGMA), form(N)
    return NormalMean(form(replace(MEAN, track=Around(5 * sigma))), int(n), sigma)


def explain(fit: Fit) -> list[Block]:
    data: Any = fit.data
    before, added = 1 / fit.prior.var() if fit.prior.proper else 0, data.n / data.sigma**2
    precisions = (
        f"Precisions (1 / variance) add: prior 1/τ² = {figure(before)}, plus data n/σ² = "
        f"{figure(added)}, makes {bold(figure(before + added))}."
    )
    return [*weighted_average(fit, before, added, "precision"), say(precisions, "small")]


def spread_choice(form: Form) -> Choice:
    """A σ that the user set is kept unless they say otherwise."""
    options = {"sample": "Use the sample's sd", "known": "Keep σ as it is"}
    default = "sample" if form.text(SIGMA) == SIGMA.default else "known"
    return Choice("spread", "For σ", default, "This model takes σ as known.", options)


def uploaded(statistics: Mapping[str, Any], form: Form) -> dict[str, Any]:
    spread = form(spread_choice(form))
    fields = {"n": statistics["n"], "mean": statistics["mean"], "spread": spread}
    return fields | (
        {"sigma": statistics["sd"]} if spread == "sample" and statistics.get("sd") else {}
    )


def measured(label: str, name: str, prior: tuple[float, float], story: str) -> Example:
    values = values_of(name)
    data = {
        "sigma": plain(values.std(ddof=1), 6),
        "n": str(len(values)),
        "mean": plain(values.mean(), 7),
    }
    fields = written({"mu": prior[0], "tau": prior[1]})
    return Example(label, fields, f"{story} Here σ is the sample's sd.", data, values.tolist())


NORMAL_MEAN = register(
    Model(
        key="normal",
        title="Normal mean",
        page="normal_normal",
        meaning="the true mean",
        statistic="Mean",
        unit="measurements",
        observation="Measurements",
        read=read,
        write=lambda data: {"sigma": data.sigma, "n": data.n, "mean": data.mean},
        describe=lambda d: f"{counted(d.n, 'measurement')} averaging {plain(d.mean, 10)}",
        blank=lambda form: NormalMean(0, 0, form(SIGMA)),
        family=NORMAL.starting_at(6.5, 0.4),
        formula="exp(-abs(theta-6.5)/0.4)",
        typical=(4, 9),
        algebra=Algebra(
            r"\bar y",
            r"\sqrt{\frac<n>{2\pi\cdot<sigma>^2}}",
            r"\exp\!\left(-\frac{<n>(<mean>-\theta)^2}{2\cdot<sigma>^2}\right)",
            (
                r"\frac{<mu>/<tau>^2+<n>\cdot<mean>/<sigma>^2}{1/<tau>^2+<n>/<sigma>^2}",
                r"\left(\frac1{<tau>^2}+\frac<n>{<sigma>^2}\right)^{-1/2}",
            ),
            r"\frac1{\sqrt{2\pi(<tau>^2+<sigma>^2/<n>)}}"
            r"\exp\!\left(-\frac{(<mean>-<mu>)^2}{2(<tau>^2+<sigma>^2/<n>)}\right)",
            lambda d: log(d.n / (2 * pi)) / 2 - log(d.sigma),
        ),
        upload=Upload(
            "normal",
            "Give measurements, or a frequency table.",
            uploaded,
            lambda form: [spread_choice(form)],
        ),
        explain=explain,
        examples=(
            measured(
                "Midge wings",
                "midge_wings",
                (1.9, 0.95),
                "Wing lengths in mm. Data: Grogan and Wirth 1981, in Hoff 2009.",
            ),
            measured(
                "Density of the earth",
                "cavendish",
                (5, 0.5),
                "The earth's density; today's value is 5.517. Data: Cavendish 1798.",
            ),
            measured(
                "Speed of light",
                "newcomb",
                (30, 10),
                "Light's passage time, in ns above 24,800. With two outliers the model is poor, "
                "and misses today's 33.02. Data: Newcomb 1882, in Stigler 1977.",
            ),
        ),
    )
)
PAGE = model_page(
    "normal_normal",
    "Normal-normal",
    "Learn a true mean from noisy measurements.",
    ("Start here", 3),
    Reader(NORMAL_MEAN),
)

if __name__ == "__main__":
    navigate()
