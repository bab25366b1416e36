"""One way of giving a prior. Reading its fields and building it are separate steps, so that the
whole form is laid out, and every bad field named, before anything is computed."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from bayes_app.blocks import Block
from bayes_app.fields import Number
from bayes_app.form import Form
from bayes_app.models import Model
from bayes_app.sliders import Even
from bayes_app.wording import plain
from bayes_core import Data, Distribution, Fit, Formula

formula = lru_cache(32)(Formula)


class Prior(NamedTuple):
    build: Callable[[Data], Distribution]
    explain: Callable[[Fit], list[Block]] = lambda fit: []


class PriorKind(NamedTuple):
    label: str
    read: Callable[[Form, Model], Prior]


def place(name: str, label: str, model: Model, share: float, help: str = "") -> Number:
    """A field for a value of θ. It starts at this share of the model's typical range."""
    (lo, hi), domain = model.typical, model.domain
    default = plain(lo + share * (hi - lo), 3)
    return Number(
        name, label, default, help, Even(lo, hi), max(domain[0], -1e50), min(domain[1], 1e50)
    )


def read_range(form: Form, lo: Number, hi: Number, shown: bool = True) -> tuple[float, float]:
    ends = form(lo, shown), form(hi, shown)
    if ends[0] >= ends[1] and not form.problems:
        form.blame(hi, f"must be above the lower end, {plain(ends[0])}")
    return ends
