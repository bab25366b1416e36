"""Guess the probability: state quantiles, get the prior that has them, then see data."""

from typing import Any

from bayes_app.analysis import Reader, Setting
from bayes_app.blocks import Block, buttons, say
from bayes_app.carry import carry
from bayes_app.fields import Text
from bayes_app.form import Form
from bayes_app.model_page import data_examples, model_page
from bayes_app.models import Model
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.priors.quantiles import QUANTILES, can_be_elicited
from bayes_app.three_curves import standard_scene

QUESTION = Text(
    "question", "Your question", "", "What is θ? Write your own, or try one above.", 200
)
MADE_UP = "The data are made up: enter your own."
GUESSES = tuple(
    Example(label, {"q1": median, "q2": high, "n": n, "y": y}, MADE_UP, {"question": question})
    for label, question, median, high, n, y in (
        ("A die", "How often does this die show a one?", "0.167", "0.18", "60", "14"),
        (
            "A DNA base",
            "What share of the bases in a stretch of DNA are A?",
            "0.25",
            "0.35",
            "200",
            "59",
        ),
        (
            "A sports final",
            "How often would the favourites win this final?",
            "0.6",
            "0.8",
            "6",
            "2",
        ),
    )
)


def scene(form: Form, setting: Setting) -> list[Block]:
    fit, family = setting.fit, setting.model.family
    prior: Any = fit.prior
    question = [say(text, "heading")] if (text := QUESTION.read(form.text(QUESTION))) else []
    compared = setting.explain(fit) if setting.revealed < 3 else []
    onward = buttons(carry(setting, family.write(prior)))
    return [*question, *standard_scene(form, setting), *compared, onward]


def examples(model: Model) -> list[Example]:
    return [*GUESSES * (model.key == "binomial"), *data_examples(model)]


PAGE = model_page(
    "own_prior",
    "Guess the probability",
    "Say what you believe, get the prior that says it, then reveal the data.",
    ("Any prior", 4),
    Reader(
        can_be_elicited, lambda model: {"quantiles": QUANTILES}, "1", lambda form: form(QUESTION)
    ),
    scene=scene,
    examples=examples,
)

if __name__ == "__main__":
    navigate()
