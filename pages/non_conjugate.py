"""A prior with no closed-form posterior, and three routes to that posterior."""

import math
from dataclasses import replace

import numpy as np

from bayes_app.analysis import Reader, Setting, interval_of
from bayes_app.blocks import Block, columns, say
from bayes_app.charts.axes import up_to
from bayes_app.charts.chart import Axis, Chart
from bayes_app.charts.curves import curve
from bayes_app.fields import Number
from bayes_app.form import Form
from bayes_app.memo import remembered
from bayes_app.model_page import data_examples, model_page
from bayes_app.models import Model
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.panels.panel import ModelPanel
from bayes_app.priors.formulas import FORMULAS
from bayes_app.sliders import Ratio, round_up
from bayes_app.summary import pieces_text, spread_of
from bayes_app.wording import bold, figure, from_log, percent, plain
from bayes_core import Distribution, Formula
from bayes_core.numeric.arrays import log_sum

MAX_CELLS = 100_000
MOST_BARS = 200
WIDTH = Number(
    "grid", "Grid width w", "0.01", "The width of each cell.", lo=0, open=True, automatic=True
)


def log_area(setting: Setting) -> float:
    """Under the formula as typed, times the likelihood without its constant factor."""
    fit, data = setting.fit, setting.data
    typed = fit.prior.log_area if isinstance(fit.prior, Formula) else 0
    constant = setting.model.algebra.log_constant(data) if data.size else 0
    # The kernel is the same multiple of the posterior everywhere, even if the prior is improper.
    theta = np.asarray(fit.posterior.ppf([0.31, 0.52, 0.73]))
    logs = fit.prior.logpdf(theta) + data.log_likelihood(theta) - fit.posterior.logpdf(theta)
    return float(np.nanmedian(logs)) + typed - constant


@remembered
def grid_range(posterior: Distribution, axis: Axis) -> tuple[float, float]:
    lo, hi = posterior.support()
    return (lo, hi) if hi - lo <= 5 * (axis.hi - axis.lo) else (max(lo, axis.lo), min(hi, axis.hi))


def on_grid(setting: Setting, width: float, lo: float, cells: int, chart: Chart) -> Block:
    """The kernel at the cells' midpoints, scaled so that the bars' area is 1."""
    fit, level = setting.fit, setting.level
    middles = lo + width * (np.arange(cells) + 0.5)
    logs = np.asarray(fit.posterior.logpdf(middles))
    if not math.isfinite(log_sum(logs)):
        return say(
            "At this width the midpoints miss the posterior, or land on an infinite spike.", "note"
        )
    masses = np.exp(logs - log_sum(logs))
    if cells <= MOST_BARS:
        chart.add("bars", "band", middles - 0.45 * width, 0, middles + 0.45 * width, masses / width)
    else:
        chart.add(
            "areas", "band", middles[:: cells // MOST_BARS], masses[:: cells // MOST_BARS] / width
        )
    # The last midpoint before the lower tail is passed, and the first after the upper one is.
    first, last = masses.cumsum().searchsorted([(1 - level) / 2, (1 + level) / 2], "right")
    ends = middles[[max(first - 1, 0), min(last, cells - 1)]]
    exact = interval_of(fit.posterior, level, "equal").pieces[0]
    errors = " and ".join(f"{error:+.3g}" for error in ends - exact)
    return say(
        f"Add up {cells:,} cells. The {percent(level, 10)} interval is "
        f"{bold(f'{plain(ends[0], 10)} to {plain(ends[1], 10)}')}, with errors {errors}. "
        f"The mean is {figure(float(masses @ middles), spread_of(fit.posterior))}."
    )


def routes(form: Form, setting: Setting) -> list[Block]:
    fit = setting.fit
    axis = setting.axis(fit.posterior)._replace(title=setting.look.name)
    lo, hi = grid_range(fit.posterior, axis)
    usual = round_up((hi - lo) / 100)
    field = replace(WIDTH, default=plain(usual), track=Ratio(usual / 50, usual * 25))
    width = form(field)
    cells = math.ceil(min((hi - lo) / width - 1e-9, 2 * MAX_CELLS))
    if cells > MAX_CELLS:
        form.blame(field, f"is too fine: a grid has at most {MAX_CELLS:,} cells")
    form.check()

    drawn, log = curve(fit.posterior, axis), log_area(setting)
    power = 3 * math.floor((log + math.log(drawn.height)) / math.log(1000))
    factor = math.exp(log - power * math.log(10)) if abs(log) < 1e8 else 1
    unit = f" ÷ 1e{power}" * bool(power)
    bare = Chart(axis, up_to(f"f(θ){unit}", factor * drawn.height), "The kernel.", "small")
    bare.add("lines", "muted", drawn.x, factor * drawn.y)
    exact = Chart(axis, up_to("Density", drawn.height), "The kernel divided by its area.", "small")
    grid = replace(exact, description="The grid's bars under the exact posterior.", marks=[])
    grid_words = on_grid(setting, width, lo, max(cells, 1), grid)
    for chart in (exact, grid):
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
            [say("3. Use a grid", "heading"), grid, grid_words],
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
