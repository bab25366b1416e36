"""What the app must know about a sampling model. A page file declares one with `register`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from bayes_app.blocks import Block
from bayes_app.fields import Choice, Field
from bayes_app.form import Form
from bayes_app.page import Example
from bayes_app.priors.families import Family
from bayes_app.settings import ABOUT_THE_PAGE
from bayes_core import Data, Fit
from bayes_core.lazy import lazy

if TYPE_CHECKING:
    from bayes_app.reading import Statistics


class Algebra(NamedTuple):
    """LaTeX in which <name> stands for a field, so that it can be set in symbols or numbers."""

    observed: str  # the statistic's symbol
    constant: str  # the likelihood's factor that is free of θ
    kernel: str  # the rest of it
    updated: tuple[str, str] | None = None  # the conjugate posterior's parameters
    evidence: str = ""  # p(y) under the conjugate prior
    log_constant: Callable[[Any], float] = lambda data: 0.0  # the value of `constant`


class Upload(NamedTuple):
    kind: str  # of bayes_app.reading
    hint: str
    fields: Callable[[Statistics, Form], Mapping[str, Any]] = lambda statistics, form: statistics
    options: Callable[[Form], Iterable[Field]] = lambda form: ()
    link_holds: str = "A link to this page carries the summary, never your rows."


@dataclass(frozen=True, eq=False)
class Model:
    key: str
    title: str
    page: str
    meaning: str  # of θ
    statistic: str  # what is predicted
    unit: str  # of the sample's size
    observation: str  # one value of a sample
    read: Callable[[Form], Data]
    write: Callable[[Any], Mapping[str, Any]]  # the fields from which `read` makes these data
    describe: Callable[[Any], str]
    blank: Callable[[Form], Data]  # no data, but with any known constant read
    family: Family  # the usual prior
    formula: str  # a prior that is not conjugate
    typical: tuple[float, float]  # values of θ, for other priors' defaults
    algebra: Algebra
    upload: Upload
    examples: tuple[Example, ...]
    explain: Callable[[Fit], list[Block]] = lambda fit: []  # the conjugate update, in words

    @lazy
    def domain(self) -> tuple[float, float]:
        return self.blank(Form({})).domain


MODELS: dict[str, Model] = {}


def register(model: Model) -> Model:
    MODELS[model.key] = model
    return model


def choose_model(form: Form, allowed: Callable[[Model], bool] = lambda model: True) -> Model:
    """Another model has other units, so choosing one starts from its own defaults."""
    from_start = form.cleared(*ABOUT_THE_PAGE)
    first = ("binomial", "poisson", "normal")
    keys = [key for key in dict.fromkeys([*first, *MODELS]) if allowed(MODELS[key])]
    options = {key: MODELS[key].title for key in keys}
    choice = Choice(
        "model", "Model", keys[0], "How the data arise.", options, dict.fromkeys(keys, from_start)
    )
    return MODELS[form(choice)]
