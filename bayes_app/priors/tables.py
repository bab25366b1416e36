"""Priors given point by point: a table of values and weights, or a drawing."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from bayes_app.blocks import button, link
from bayes_app.fields import Column, Drawing, Number, joined
from bayes_app.form import Form
from bayes_app.models import Model
from bayes_app.priors.kind import Prior, PriorKind, place, read_range
from bayes_core import Data, Discrete, Distribution, Piecewise

KNOTS = 41
_WEIGHTS = Column("weights", "Weight", "1,2,4,2,1", cell=Number("", "", "0", lo=0))
_BUMP = 80 * np.exp(-0.5 * (np.linspace(-3, 3, KNOTS)) ** 2)
HEIGHTS = Drawing(
    "heights",
    "Drawn prior",
    joined(_BUMP.round()),
    "Draw on the chart. By keyboard, from here: ← → pick a point, ↑ ↓ move it, Shift+→ copies it.",
)


def _discrete(form: Form, model: Model) -> Prior:
    lo, hi = model.typical
    cell = replace(place("", "", model, 0), whole=model.blank(Form({})).whole_parameter)
    start = joined(lo + (hi - lo) * np.array([0.1, 0.3, 0.5, 0.7, 0.9]))
    values, weights = form.table(
        [Column("values", "Value of θ", start, cell=cell), _WEIGHTS], "row"
    )
    if not any(weights):
        form.blame(_WEIGHTS, "is 0 in every row: at least one must be above 0")
    return Prior(lambda data: Discrete(values, weights))


@lru_cache(32)
def _piecewise(lo: float, hi: float, heights: tuple[float, ...]) -> Piecewise:
    return Piecewise(np.linspace(lo, hi, len(heights)), heights)


def read_drawing(form: Form, model: Model, pen: bool) -> tuple[float, float, tuple[float, ...]]:
    heights = form(HEIGHTS, shown=pen)
    left, right = place("lo", "Drawn from θ =", model, 0), place("hi", "Drawn to θ =", model, 1)
    lo, hi = read_range(form, replace(left, track=None), replace(right, track=None))
    if len(heights) < 2:
        form.blame(HEIGHTS, "needs at least two points")
    return lo, hi, heights


def _drawn(form: Form, model: Model, pen: bool) -> Prior:
    lo, hi, heights = read_drawing(form, model, pen)
    if pen:
        flat, blank = (joined([height] * KNOTS) for height in (40, 0))
        shapes = {"Bump": HEIGHTS.default, "Flat": flat, "Clear": blank}
        form.buttons(*(button(name, {HEIGHTS.name: shape}) for name, shape in shapes.items()))
    else:
        kept = {name: form.text(form.asked[name]) for name in (HEIGHTS.name, "lo", "hi")}
        data = Form(form.texts)
        model.read(data)
        fields = {"model": model.key, **kept, **data.given()}
        form.buttons(link("Change the drawing", "draw_prior", fields))

    def build(data: Data) -> Distribution:
        if not any(heights):
            if pen:  # the page says that it is empty, and must keep its chart to be drawn on
                return _piecewise(lo, hi, (1, 1))
            form.blame(HEIGHTS, "is empty: draw a curve above the axis")
            form.check()
        return _piecewise(lo, hi, heights)

    return Prior(build)


DISCRETE = PriorKind("Table of values", _discrete)
DRAWN = PriorKind("Drawn", lambda form, model: _drawn(form, model, pen=False))
BEING_DRAWN = PriorKind("Drawn", lambda form, model: _drawn(form, model, pen=True))
