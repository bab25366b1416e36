"""A prior on a short list of values, with Bayes' rule worked as a table."""

import numpy as np

from bayes_app.analysis import Reader, Setting
from bayes_app.blocks import Block, say, table
from bayes_app.fields import joined
from bayes_app.form import Form
from bayes_app.model_page import data_examples, model_page
from bayes_app.models import Model
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.panels.panel import ModelPanel
from bayes_app.priors.tables import DISCRETE
from bayes_app.wording import from_log, plain
from bayes_core import Discrete

HUNDREDTHS = np.arange(1, 100)
BINOMIAL_EXAMPLES = (
    Example(
        "99 points",
        {"values": joined(HUNDREDTHS / 100), "weights": joined(HUNDREDTHS**2 * (100 - HUNDREDTHS))},
        "Weights in proportion to Beta(3, 2), as in Jarad Niemi's lecture on parameter estimation.",
    ),
    Example(
        "Fair or two-headed?",
        {"values": "0.5,1", "weights": "99,1", "n": "7", "y": "7"},
        "One coin in a hundred has two heads. Yours has shown nothing else.",
    ),
)


def worked(form: Form, setting: Setting) -> list[Block]:
    fit = setting.fit
    prior = fit.prior
    assert isinstance(prior, Discrete)
    likelihoods = fit.data.log_likelihood(prior.values)
    products, total = prior.log_weights + likelihoods, fit.log_evidence or 0
    logs = np.column_stack([prior.log_weights, likelihoods, products, products - total]).tolist()
    rows = [
        [plain(value), *map(from_log, row)] for value, row in zip(prior.values, logs, strict=True)
    ]
    head = [setting.look.name, "Prior", "× Likelihood", "= Product", "÷ Total = Posterior"]
    words = f"Multiply across. The products total {from_log(total)}: divide each by that."
    return [
        say(words),
        table("Bayes' rule, row by row", head, [*rows, ["Total", "1", "", from_log(total), "1"]]),
    ]


def examples(model: Model) -> list[Example]:
    return [*BINOMIAL_EXAMPLES * (model.key == "binomial"), *data_examples(model)]


PAGE = model_page(
    "discrete",
    "Discrete prior",
    "Only a few values are possible. Bayes' rule is then a table.",
    ("Any prior", 3),
    Reader(kinds=lambda model: {"discrete": DISCRETE}),
    panels={"table": ModelPanel("Worked table", worked)},
    examples=examples,
)

if __name__ == "__main__":
    navigate()
