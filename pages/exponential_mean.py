"""Waiting times, with an inverse-gamma prior on the mean wait."""

from bayes_app.analysis import Reader
from bayes_app.model_page import model_page
from bayes_app.models import Model, register
from bayes_app.navigation import navigate
from bayes_app.priors.families import INVERSE_GAMMA
from bayes_app.waiting_times import algebra, waiting_times
from bayes_core import ExponentialMean

MEAN = register(
    Model(
        key="exponential_mean",
        title="Exponential mean",
        page="exponential_mean",
        meaning="the mean wait",
        family=INVERSE_GAMMA.starting_at(4, 5),
        formula="1/(1+theta^2)",
        typical=(0, 10),
        algebra=algebra(r"\theta^{-<n>}e^{-<total>/\theta}"),
        **waiting_times(ExponentialMean, {"a": "3", "b": "150"}),
    )
)
PAGE = model_page(
    "exponential_mean",
    "Exponential mean",
    "Learn how long a wait lasts on average.",
    ("More models", 3),
    Reader(MEAN),
)

if __name__ == "__main__":
    navigate()
