"""Draw a prior on the chart, and watch the posterior follow."""

import numpy as np

from bayes_app.analysis import Reader, Setting
from bayes_app.blocks import Block, buttons, say
from bayes_app.carry import carry
from bayes_app.charts.chart import Axis, Chart
from bayes_app.charts.curves import Curve, curve, within
from bayes_app.charts.labels import name_curves
from bayes_app.form import Form
from bayes_app.model_page import data_examples, model_page
from bayes_app.navigation import navigate
from bayes_app.priors.tables import BEING_DRAWN, HEIGHTS, read_drawing
from bayes_app.three_curves import headline, reveal_buttons
from bayes_core import BayesError, Distribution

PEAKS = {"likelihood": 70, "posterior": 90}  # the pen's scale is not a density's


def add_scaled(chart: Chart, dist: Distribution, role: str) -> Curve:
    drawn = curve(dist, chart.x)
    drawn = drawn._replace(y=drawn.y * PEAKS[role] / (drawn.height or 1))
    chart.add("lines", role, drawn.x, drawn.y)
    return drawn


def scene(form: Form, setting: Setting) -> list[Block]:
    lo, hi, heights = read_drawing(Form(form.texts), setting.model, pen=True)
    x = setting.look.limited(Axis(setting.look.title(setting.model.meaning), lo, hi))
    y = Axis("Height (each curve is scaled to fit)", 0, 100, bare=True)
    chart = Chart(
        x,
        y,
        "The drawn prior, with the likelihood and posterior.",
        "large",
        pen=(HEIGHTS.name, lo, hi),
    )
    prior = Curve(np.linspace(lo, hi, len(heights)), np.array(heights), int(np.argmax(heights)))
    chart.add("lines", "prior", prior.x, prior.y)
    try:
        if not any(heights):
            raise BayesError("The drawing is empty: draw a curve above the axis.")
        fit = setting.fit
    except BayesError as error:  # the chart stays, since it is where the mending is done
        return [say(str(error), "alert"), chart]

    curves = {"prior": prior}
    if fit.data.size and fit.likelihood and setting.revealed > 1:
        curves["likelihood"] = add_scaled(chart, fit.likelihood, "likelihood")
    if fit.data.size and setting.revealed == 3:
        curves["posterior"] = add_scaled(chart, fit.posterior, "posterior")
    shaded = "posterior" if "posterior" in curves else "prior"
    for piece in setting.interval(getattr(fit, shaded)).pieces:
        chart.add("areas", "band", *within(curves[shaded], *piece))
    name_curves(chart, [(drawn, role.title(), role) for role, drawn in curves.items()])
    sentence, figures = headline(setting)
    kept = {name: form.given()[name] for name in (HEIGHTS.name, "lo", "hi")}
    onward = buttons(carry(setting, {"prior": "drawn", **kept}))
    undo = buttons(*setting.look.undoing(), tone="chart")
    return [sentence, undo, chart, *reveal_buttons(form, setting, always=True), figures, onward]


PAGE = model_page(
    "draw_prior",
    "Draw a prior",
    "Draw your belief on the chart with a mouse, a finger or the keys.",
    ("Any prior", 5),
    Reader(lambda model: model.algebra.updated is not None, lambda model: {"drawn": BEING_DRAWN}),
    scene=scene,
    examples=data_examples,
)

if __name__ == "__main__":
    navigate()
