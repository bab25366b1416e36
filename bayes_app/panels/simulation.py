"""Draws from the posterior, and how near their summaries come to the exact ones."""

import math

import numpy as np

from bayes_app.analysis import Setting
from bayes_app.blocks import Block, columns, say, table
from bayes_app.charts.chart import Chart
from bayes_app.charts.overlay import ATOM_HEIGHT, Trace, overlay
from bayes_app.fields import Number
from bayes_app.form import Form
from bayes_app.panels.panel import ModelPanel
from bayes_app.settings import read_seed
from bayes_app.sliders import Ratio
from bayes_app.summary import spread_of, value_of
from bayes_app.wording import figure, percent
from bayes_core import Distribution
from bayes_core.numeric.arrays import Array

MAX_DRAWS = 1_000_000
_DRAWS = Number("draws", "Draws", "10000", "", Ratio(10, MAX_DRAWS), 2, MAX_DRAWS, whole=True)


def _add_histogram(chart: Chart, dist: Distribution, ordered: Array) -> None:
    axis, count = chart.x, len(ordered)
    values = dist.atoms()[0]
    hits = ordered.searchsorted(values, "right") - ordered.searchsorted(values)
    if dist.discrete:
        seen = np.flatnonzero((values >= axis.lo) & (values <= axis.hi))
        groups = np.array_split(seen, min(len(seen), 100) or 1)
        half = 0.45 * float(np.diff(values).min(initial=0.05 * (axis.hi - axis.lo)))
        bars = [
            (values[g[0]] - half, 0, values[g[-1]] + half, hits[g].mean() / count)
            for g in groups
            if len(g)
        ]
        chart.add("bars", "band", *np.reshape(bars, (-1, 4)).T)
        return
    edges = np.linspace(axis.lo, axis.hi, 1 + min(60, max(10, round(2.5 * count ** (1 / 3)))))
    below = np.append(ordered.searchsorted(edges[:-1]), ordered.searchsorted(edges[-1], "right"))
    binned = np.diff(below) - np.histogram(values, edges, weights=hits)[0]
    width = edges[1] - edges[0]
    chart.add(
        "bars",
        "band",
        edges[:-1] + 0.04 * width,
        0,
        edges[1:] - 0.04 * width,
        binned / (count * width),
    )
    half = 0.006 * (axis.hi - axis.lo)
    chart.add(
        "bars", "accent", values - half, 0, values + half, ATOM_HEIGHT * chart.y.hi * hits / count
    )


def _quantile_row(name: str, q: float, dist: Distribution, ordered: Array) -> list[str]:
    """The error is half the gap between the draws one binomial sd of rank to either side."""
    count = len(ordered)
    ranks = np.ceil(count * q + math.sqrt(count * q * (1 - q)) * np.array([-1, 0, 1]) - 1e-9) - 1
    lo, value, hi = ordered[ranks.clip(0, count - 1).astype(int)].tolist()
    error = (
        figure((hi - lo) / 2, digits=2) if ranks[0] >= 0 and ranks[2] < count else "too few draws"
    )
    return [name, value_of(dist, value), value_of(dist, float(dist.ppf(q))), error]


def _scene(form: Form, setting: Setting) -> list[Block]:
    count, seed = int(form(_DRAWS)), read_seed(form)
    form.check()
    posterior, level = setting.fit.posterior, setting.level
    ordered = np.sort(posterior.rvs(count, seed))
    description = f"A histogram of {count:,} draws under the exact posterior."
    chart = overlay([Trace(posterior, "posterior", "Exact")], setting.axis(posterior), description)
    _add_histogram(chart, posterior, ordered)

    spread = spread_of(posterior)
    error = ordered.std(ddof=1) / math.sqrt(count) if math.isfinite(posterior.std()) else math.nan
    means = (figure(float(mean), spread) for mean in (ordered.mean(), posterior.mean()))
    quantiles = {
        "Median": 0.5,
        "Equal-tailed, from": (1 - level) / 2,
        "Equal-tailed, to": (1 + level) / 2,
        "Lower, to": level,
        "Upper, from": 1 - level,
    }
    rows = [["Mean", *means, figure(float(error), digits=2)]]
    rows += [_quantile_row(name, q, posterior, ordered) for name, q in quantiles.items()]
    head = [f"At {percent(level, 10)}", "Simulated", "Exact", "Monte Carlo error"]
    words = (
        "The Monte Carlo error is how far a simulated figure typically falls from the exact one. "
        "A hundred times the draws makes it ten times smaller."
    )
    return [columns([chart], [table("Simulated and exact", head, rows), say(words, "small")])]


SIMULATION = ModelPanel("Simulation", _scene, fields=("draws", "seed"))
