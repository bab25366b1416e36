"""Priors of infinite area, and when they still give a posterior."""

from functools import cache

from bayes_app.analysis import Reader
from bayes_app.model_page import data_examples, model_page
from bayes_app.models import Model
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.priors.formulas import FORMULAS
from bayes_app.priors.kind import PriorKind
from bayes_app.priors.picker import FLAT, JEFFREYS, conjugate

CASES = {
    "binomial": (
        Example(
            "Be(0, 0) works",
            {"a": "0", "b": "0", "n": "10", "y": "3"},
            "One success and one failure are enough.",
        ),
        Example(
            "Be(0, 0) fails",
            {"a": "0", "b": "0", "n": "10", "y": "0"},
            "With no success, nothing tames the spike at 0.",
        ),
        Example(
            "1/θ²",
            {"prior": "formula", "formula": "1/theta^2"},
            "How many successes does this one need?",
        ),
    ),
    "poisson": (
        Example(
            "1/θ with no events",
            {"a": "0", "b": "0", "y": "0"},
            "With no event, nothing tames the spike at 0.",
        ),
        Example(
            "exp(θ²)",
            {"prior": "formula", "formula": "exp(theta^2)"},
            "No Poisson data can hold this down.",
        ),
    ),
    "normal": (
        Example(
            "Flat normal",
            {"mu": "0", "tau": "inf"},
            "One measurement is enough, and the posterior is the likelihood.",
        ),
        Example(
            "1/|θ|",
            {"prior": "formula", "formula": "1/abs(theta)", "mean": "0.3"},
            "No data remove the spike at 0.",
        ),
    ),
}


@cache
def kinds(model: Model) -> dict[str, PriorKind]:
    limit = conjugate(model.family.starting_at(*model.family.improper))
    return {
        model.family.key: limit,
        "flat": FLAT,
        "jeffreys": JEFFREYS,
        "formula": FORMULAS["formula"],
    }


PAGE = model_page(
    "improper_priors",
    "Improper priors",
    "A prior of infinite area can still give a posterior, but not always.",
    ("Ideas about priors", 2),
    Reader(lambda model: model.algebra.updated is not None, kinds),
    examples=lambda model: [*CASES.get(model.key, ()), *data_examples(model)],
)

if __name__ == "__main__":
    navigate()
