"""Priors that claim to say nothing: flat on one scale, flat on another, and Jeffreys'."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import special

from bayes_app.analysis import Reader, Setting, fitted
from bayes_app.blocks import Block, buttons, columns, say, table
from bayes_app.charts.axes import covering, up_to
from bayes_app.charts.chart import Axis, Chart
from bayes_app.charts.curves import Curve, curve
from bayes_app.charts.labels import name_curves
from bayes_app.form import Form
from bayes_app.memo import remembered
from bayes_app.model_page import data_examples, model_page
from bayes_app.models import Model
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.panels.panel import ModelPanel
from bayes_app.priors.families import name_of
from bayes_app.priors.kind import Prior, PriorKind, formula
from bayes_app.priors.picker import FLAT, JEFFREYS, flat_prior
from bayes_app.summary import figures, figures_head, result
from bayes_core import BayesError, Data, Distribution, jeffreys
from bayes_core.numeric.arrays import Array

Map = Callable[[Array], Array]


class Scale(NamedTuple):
    """Another way to write the parameter: φ = forward(θ)."""

    name: str
    forward: Map
    back: Map
    stretch: Map  # dθ/dφ, at θ


SCALES = {
    (0, 1): Scale("log-odds", special.logit, special.expit, lambda x: x * (1 - x)),
    (0, math.inf): Scale("log θ", np.log, np.exp, lambda x: x),
    (-math.inf, math.inf): Scale("θ³", lambda x: x**3, np.cbrt, lambda x: 1 / (3 * x**2)),
}
ROLES = {"flat": "pin 1", "flat_other": "pin 4", "jeffreys": "pin 3"}


@cache
def flat_on_other_scale(model: Model) -> Distribution:
    if model.domain[0] < 0:
        return formula("theta^2")
    return model.family.member(0, 0) if model.algebra.updated else formula("1/theta", 1)


@cache
def kinds(model: Model) -> dict[str, PriorKind]:
    label = f"Flat in {SCALES[model.domain].name}"
    other = PriorKind(label, lambda form, model: Prior(lambda data: flat_on_other_scale(model)))
    return {"jeffreys": JEFFREYS, "flat": FLAT, "flat_other": other}


def priors_of(model: Model, data: Data) -> dict[str, Distribution]:
    return {
        "flat": flat_prior(model),
        "flat_other": flat_on_other_scale(model),
        "jeffreys": jeffreys(data),
    }


def height_of(dist: Distribution, theta: Array) -> Array:
    return np.asarray(dist.pmf(theta.round()) if dist.discrete else dist.pdf(theta))


def both_axes(setting: Setting, posterior: Distribution | None) -> tuple[Axis, Axis]:
    model, scale = setting.model, SCALES[setting.model.domain]
    theta = setting.axis(posterior if model.domain != (0, 1) else None)
    theta = setting.look.limited(theta._replace(lo=0) if model.domain[0] == 0 else theta)
    inset = 0.01 * (theta.hi - theta.lo)
    ends = scale.forward(np.clip([theta.lo + inset, theta.hi - inset], *model.domain))
    return theta, covering(f"φ = {scale.name}", ends)


def shape(x: Array, y: Array, height: float) -> Curve:
    """Scaled to this height at the middle of the chart, and labelled about there."""
    y = np.nan_to_num(y)
    y = height * y / (np.median(y) or 1)
    if 0 < y.argmax() < len(y) - 1 and y.max() < 20:  # a hump is shown whole
        y = y * min(1, 2 * height / y.max())
    return Curve(x, y, int(np.where(y < 0.88, y, 0).argmax()))


@remembered
def prior_shapes(model: Model, blank: Data, axis: Axis, on_other: bool) -> dict[str, Curve]:
    scale, x = SCALES[model.domain], np.linspace(axis.lo, axis.hi, 121)[1:-1]
    theta = scale.back(x) if on_other else x
    stretch = scale.stretch(theta) if on_other else 1
    return {
        key: shape(x, height_of(prior, theta) * stretch, height)
        for (key, prior), height in zip(
            priors_of(model, blank).items(), (0.36, 0.16, 0.26), strict=True
        )
    }


def on_scale(setting: Setting, posterior: Distribution | None, axis: Axis, theta: Axis) -> Chart:
    model, scale, on_other = setting.model, SCALES[setting.model.domain], axis is not theta
    words = f"The three priors and the chosen one's posterior, as densities of {axis.title}."
    chart = Chart(
        axis, Axis("Shape (each curve is scaled to fit)", 0, 1, bare=True), words, "large"
    )
    shapes = prior_shapes(model, setting.data.combine(np.empty(0)), axis, on_other)
    curves = [(drawn, kinds(model)[key].label, ROLES[key]) for key, drawn in shapes.items()]
    if posterior:
        x = (
            np.unique(np.linspace(theta.lo, theta.hi, 200).round())
            if posterior.discrete
            else curve(posterior, theta).x
        )
        x = x[(x > model.domain[0]) & (x < model.domain[1])]
        y = np.nan_to_num(height_of(posterior, x) * (scale.stretch(x) if on_other else 1), posinf=0)
        if y.any():
            drawn = Curve(scale.forward(x) if on_other else x, 0.88 * y / y.max(), int(y.argmax()))
            curves.append((drawn, "Posterior", "posterior"))
    for drawn, _, role in curves:
        chart.add("lines", role, drawn.x, drawn.y)
    name_curves(chart, curves)
    return chart


def scene(form: Form, setting: Setting) -> list[Block]:
    try:
        posterior, sentence = setting.fit.posterior, result(setting)
    except BayesError as error:
        posterior, sentence = None, say(str(error), "alert")
    rows = []
    for key, prior in priors_of(setting.model, setting.data).items():
        try:
            cells = figures(fitted(prior, setting.data).posterior, setting.level, setting.kind)
        except BayesError:
            cells = ("",) * 4 + ("no proper posterior",)
        name = (
            f"{kinds(setting.model)[key].label} "
            f"{name_of(prior) * (not setting.data.whole_parameter)}"
        )
        rows.append([name.strip(), *cells])
    theta, other = both_axes(setting, posterior)
    head = ["Posterior from", *figures_head(setting.level, setting.kind)]
    return [
        sentence,
        buttons(*setting.look.undoing(), tone="chart"),
        columns(*([on_scale(setting, posterior, axis, theta)] for axis in (theta, other))),
        table("Posteriors from the three priors", head, rows, list(ROLES.values())),
        say(
            "A prior that is flat on one scale is not flat on the other, so flat does not mean "
            "ignorant.",
            "small",
        ),
    ]


def information(form: Form, setting: Setting) -> list[Block]:
    data, scale = setting.data, SCALES[setting.model.domain]
    theta, other = both_axes(setting, setting.fit.posterior)
    lo, hi = np.clip([theta.lo, theta.hi], *data.domain)
    x = np.linspace(lo, hi, 121)[1:-1]
    y = data.information(x)
    top = up_to("Fisher information I(θ) in one observation", 3 * float(np.median(y)))
    left = Chart(theta, top, "Fisher information against θ.")
    left.add("lines", "likelihood", x, y)

    # The dots owe nothing to I(θ): they are the model's slope and variance, measured in φ.
    phi, step = np.linspace(other.lo, other.hi, 121)[1:-1], 1e-6 * (other.hi - other.lo)
    (before, _), (_, variance), (after, _) = (
        data.moments(scale.back(phi + d), 1) for d in (-step, 0, step)
    )
    direct = np.abs(after - before) / (2 * step) / np.sqrt(variance)
    carried = np.sqrt(data.information(scale.back(phi))) * scale.stretch(scale.back(phi))
    words = (
        "Jeffreys' prior carried from θ to φ (line), and derived afresh in φ (dots). They agree."
    )
    top = up_to("Jeffreys' prior for φ", min(float(carried.max()), 4 * float(np.median(carried))))
    right = Chart(other, top, words)
    right.add("lines", "pin 3", phi, carried)
    seen = np.flatnonzero(direct < top.hi)[2::6]
    right.add("points", "posterior", phi[seen], direct[seen])
    caveat = (
        " A whole number has no derivative, so here I(θ) is an approximation, and the page's "
        "Jeffreys prior is his 1/θ."
    )
    return [
        columns([left], [right]),
        say(
            "Fisher information is how sharply one observation tells nearby values apart: "
            "I(θ) = E[score²] = −E[second derivative of the log likelihood]. Jeffreys' prior is "
            f"√I(θ).{caveat * data.whole_parameter}"
        ),
        say(
            "It is invariant: the rule gives the same prior on whichever scale you apply it. "
            f"{words}"
        ),
    ]


def examples(model: Model) -> list[Example]:
    few = Example(
        "One success in two", {"n": "2", "y": "1"}, "With few data the choice matters most."
    )
    return [*[few] * (model.key == "binomial"), *data_examples(model)]


PAGE = model_page(
    "default_priors",
    "Default priors",
    "Is there a prior that says nothing?",
    ("Ideas about priors", 1),
    Reader(kinds=kinds),
    scene=scene,
    panels={"information": ModelPanel("Fisher and Jeffreys", information)},
    examples=examples,
)

if __name__ == "__main__":
    navigate()
