"""A count over an exposure, with a gamma prior on the rate."""

from math import lgamma, log
from typing import Any

from bayes_app.analysis import Reader
from bayes_app.blocks import Block
from bayes_app.datasets import columns_of, values_of
from bayes_app.fields import Number, written
from bayes_app.form import Form
from bayes_app.model_page import model_page
from bayes_app.models import Algebra, Model, Upload, register
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.priors.families import GAMMA
from bayes_app.sliders import Even, Ratio
from bayes_app.summary import weighted_average
from bayes_app.wording import counted
from bayes_core import Fit, Poisson

N = Number(
    "n",
    "Exposure n",
    "4",
    "How much you watched: years, patients, or simply the number of counts.",
    Ratio(0.1, 1000),
    lo=0,
)
Y = Number("y", "Total count y", "11", "How many events you saw.", Even(0, 100), lo=0, whole=True)


def read(form: Form) -> Poisson:
    exposure, count = form(N), form(Y)
    if count and not exposure:
        form.blame(Y, "must be 0 when the exposure n is 0")
    return Poisson(int(count) if exposure else 0, exposure)


def explain(fit: Fit) -> list[Block]:
    prior: Any = fit.prior
    return weighted_average(fit, prior.rate, fit.data.size, "exposure")


def tallied(name: str) -> dict[str, str]:
    counts, frequencies = columns_of(name)
    return written({"n": frequencies.sum(), "y": counts @ frequencies})


VAGUE = {"a": "1", "b": "0.1"}
ACCIDENTS = values_of("airline_accidents")
POISSON = register(
    Model(
        key="poisson",
        title="Poisson",
        page="poisson_gamma",
        meaning="the rate",
        statistic="Events",
        unit="exposure",
        observation="Counts",
        read=read,
        write=lambda data: {"n": data.exposure, "y": data.count},
        describe=lambda d: f"{counted(d.count, 'event')} over an exposure of {d.exposure:,.12g}",
        blank=lambda form: Poisson(0, 0),
        family=GAMMA.starting_at(10, 2),
        formula="1/(1+theta)^2",
        typical=(0, 10),
        algebra=Algebra(
            "y",
            r"\frac{<n>^<y>}{<y>!}",
            r"\theta^<y>e^{-<n>\theta}",
            ("<a>+<y>", "<b>+<n>"),
            r"\frac{<n>^<y>}{<y>!}\,\frac{<b>^<a>}{\Gamma(<a>)}\,\frac{\Gamma(<a>+<y>)}{(<b>+<n>)^{<a>+<y>}}",
            lambda d: d.count * log(d.exposure) - lgamma(d.count + 1),
        ),
        upload=Upload("poisson", "Give counts, counts with their exposures, or a frequency table."),
        explain=explain,
        examples=(
            Example(
                "Horse kicks",
                {"a": "1", "b": "1"},
                "Deaths by horse kick in a Prussian army corps in a year. Data: Bortkiewicz 1898.",
                tallied("horse_kicks"),
            ),
            Example(
                "Polonium",
                VAGUE | {"zoom": "posterior"},
                "Alpha particles counted in 7.5 seconds. Data: Rutherford and Geiger 1910.",
                tallied("polonium"),
            ),
            Example(
                "Airline accidents",
                VAGUE,
                "Fatal airline accidents a year, worldwide. Data: Gelman et al., Bayesian Data "
                "Analysis.",
                written({"n": len(ACCIDENTS), "y": ACCIDENTS.sum()}),
                ACCIDENTS.tolist(),
            ),
            Example(
                "Heart transplants",
                {"a": "16", "b": "15174"},
                "4 deaths after heart transplants at one hospital, with an exposure of 1,767. "
                "Data: Albert, Bayesian Computation with R.",
                {"n": "1767", "y": "4"},
            ),
        ),
    )
)
PAGE = model_page(
    "poisson_gamma",
    "Poisson-gamma",
    "Learn a rate from a count of events.",
    ("Start here", 2),
    Reader(POISSON),
)

if __name__ == "__main__":
    navigate()
