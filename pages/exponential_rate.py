"""Waiting times, with a gamma prior on how often events come."""

from bayes_app.analysis import Reader
from bayes_app.model_page import model_page
from bayes_app.models import Model, register
from bayes_app.navigation import navigate
from bayes_app.priors.families import GAMMA
from bayes_app.waiting_times import algebra, waiting_times
from bayes_core import ExponentialRate

RATE = register(
    Model(
        key="exponential_rate",
        title="Exponential rate",
        page="exponential_rate",
        meaning="the rate",
        family=GAMMA.starting_at(4, 5),
        formula="1/(1+theta^2)",
        typical=(0, 2),
        algebra=algebra(r"\theta^<n>e^{-<total>\theta}"),
        **waiting_times(ExponentialRate, {"a": "2", "b": "100"}),
    )
)
PAGE = model_page(
    "exponential_rate",
    "Exponential rate",
    "Learn how often events come from the waits between them.",
    ("More models", 2),
    Reader(RATE),
)

if __name__ == "__main__":
    navigate()
