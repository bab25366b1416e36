"""A prior that is a weighted sum of conjugate priors and point masses."""

from bayes_app.analysis import Reader
from bayes_app.model_page import data_examples, model_page
from bayes_app.models import Model
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.priors.mixture import MIXTURE

FIRST, SECOND = {"w1": "0.1", "a1": "1.05", "b1": "1.95"}, {"w2": "0.9", "a2": "44", "b2": "7.76"}
BINOMIAL_EXAMPLES = (
    Example(
        "Spike and slab",
        {
            "kind1": "point",
            "at1": "0.5",
            "w1": "0.5",
            "w2": "0.5",
            "a2": "1",
            "b2": "1",
            "n": "20",
            "y": "14",
        },
        "Is the coin exactly fair, or could its chance of heads be anything?",
    ),
    Example(
        "An escape route",
        FIRST | SECOND | {"n": "30", "y": "12"},
        "A small vague component takes over when the data contradict a confident one.",
    ),
)


def examples(model: Model) -> list[Example]:
    return [*BINOMIAL_EXAMPLES * (model.key == "binomial"), *data_examples(model)]


PAGE = model_page(
    "mixture",
    "Mixture",
    "Several opinions in one prior. The data reweight them.",
    ("Any prior", 1),
    Reader(kinds=lambda model: {"mixture": MIXTURE}),
    examples=examples,
)

if __name__ == "__main__":
    navigate()
