"""A prior with no closed-form posterior, and three routes to that posterior."""

import math
from dataclasses import replace

from bayes_app.analysis import Reader, Setting, interval_of
from bayes_app.blocks import Block, columns, say
from bayes_app.charts.axes import up_to
from bayes_app.charts.chart import Chart
from bayes_app.charts.curves import curve
from bayes_app.fields import Number
from bayes_app.form import Form
from bayes_app.model_page import data_examples, model_page
from bayes_app.models import Model
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.panels.panel import ModelPanel
from bayes_app.priors.formulas import FORMULAS
from bayes_app.routes import grid, grid_range, log_area
from bayes_app.sliders import Ratio, round_up
from bayes_app.summary import pieces_text, spread_of
from bayes_app.wording import bold, figure, from_log, percent, plain

MOST_BARS = 200
WIDTH = Number(
    "grid", "Grid width w", "0.01", "The width of each cell.", lo=0, open=True, automatic=True
)


def on_grid(setting: Setting, width: float, chart: Chart) -> Block:
    if not (cells := grid(setting, width)):
        return say(
            "At this width the midpoints miss the posterior, or land on an infinite spike.", "note"
        )
    (middles, masses, ends), posterior = cells, setting.fit.posterior
    if len(middles) <= MOST_BARS:
        chart.add("bars", "band", middles - 0.45 * width, 0, middles + 0.45 * width, masses / width)
    else:
        some = slice(None, None, len(middles) // MOST_BARS)
        chart.add("areas", "band", middles[some], masses[some] / width)
    exact = interval_of(posterior, setting.level, "equal").pieces[0]
    errors = " and ".join(f"{error:+.3g}" for error in ends - exact)
    return say(
        f"Add up {len(middles):,} cells. The {percent(setting.level, 10)} interval is "
        f"{bold(f'{plain(ends[0], 10)} to {plain(ends[1], 10)}')}, with errors {errors}. "
        f"The mean is {figure(float(masses @ middles), spread_of(posterior))}."
    )


def routes(form: Form, setting: Setting) -> list[Block]:
    fit = setting.fit
    axis = setting.axis(fit.posterior)._replace(title=setting.look.name)
    lo, hi = grid_range(setting)
    usual = round_up((hi - lo) / 100)
    width = form(replace(WIDTH, default=plain(usual), track=Ratio(usual / 100, usual * 25)))
    form.check()

    drawn, log = curve(fit.posterior, axis), log_area(setting)
    power = 3 * math.floor((log + math.log(drawn.height)) / math.log(1000))
    factor = math.exp(log - power * math.log(10)) if abs(log) < 1e8 else 1
    unit = f" ÷ 1e{power}" * bool(power)
    bare = Chart(axis, up_to(f"f(θ){unit}", factor * drawn.height), "The kernel.", "small")
    bare.add("lines", "muted", drawn.x, factor * drawn.y)
    exact = Chart(axis, up_to("Density", drawn.height), "The kernel divided by its area.", "small")
    bars = replace(exact, description="The grid's bars under the exact posterior.", marks=[])
    with form.blaming(WIDTH):
        grid_words = on_grid(setting, width, bars)
    for chart in (exact, bars):
        chart.add("lines", "posterior", drawn.x, drawn.y)
    interval = pieces_text(fit.posterior, interval_of(fit.posterior, setting.level, "equal"))
    shape = (
        "f(θ) = likelihood × prior, without constants, has the posterior's shape but not area 1."
    )
    area = (
        f"The area under f is {bold(from_log(log, 7))}. Divide by it: the interval is {interval}."
    )
    return [
        columns(
            [say("1. Plot the kernel", "heading"), bare, say(shape)],
            [say("2. Integrate it", "heading"), exact, say(area)],
            [say("3. Use a grid", "heading"), bars, grid_words],
        )
    ]


SHAPES = {"Two humps": "sin(2*pi*theta)^2 + 0.05", "A cliff": "1 + 9*(theta > 0.5)"}


def examples(model: Model) -> list[Example]:
    shapes = [Example(label, {"formula": text}) for label, text in SHAPES.items()]
    return [*shapes * (model.key == "binomial"), *data_examples(model)]


PAGE = model_page(
    "non_conjugate",
    "Non-conjugate",
    "Type any curve as your prior, or pick one.",
    ("Any prior", 2),
    Reader(lambda model: model.algebra.updated is not None, lambda model: FORMULAS),
    panels={"routes": ModelPanel("Three routes", routes, fields=("grid",))},
    examples=examples,
)

if __name__ == "__main__":
    navigate()
