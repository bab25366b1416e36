"""What the prior expected of the data, and what prior and posterior expect of a future sample."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bayes_app.analysis import Setting
from bayes_app.blocks import Block, columns, say, table
from bayes_app.charts.axes import covering, up_to
from bayes_app.charts.chart import Chart
from bayes_app.charts.curves import Curve
from bayes_app.charts.labels import name_curves
from bayes_app.fields import Number
from bayes_app.form import Form
from bayes_app.memo import remembered
from bayes_app.panels.panel import ModelPanel
from bayes_app.sliders import Ratio
from bayes_app.summary import spread_of
from bayes_app.wording import bold, figure, from_log, percent, plain
from bayes_core import Data, Distribution, Poisson
from bayes_core.errors import MAX_COUNT
from bayes_core.predictive import predict

_FUTURE = Number(
    "future", "Future sample", "10", "", Ratio(1, 10_000), 0, MAX_COUNT, True, automatic=True
)
_EVERY_COUNT_UP_TO, _POINTS, _MOST_BARS = 250, 61, 60
_SURPRISING = 0.02


class Forecast(NamedTuple):
    dist: Distribution
    curve: Curve
    figures: list[str]  # mean, sd and interval


@remembered
def _forecast(belief: Distribution, model: Data, size: float, level: float) -> Forecast:
    dist = predict(belief, model, size)
    shares = [0.002, 0.25, 0.75, 0.998, (1 - level) / 2, (1 + level) / 2]
    lo, first, third, hi, *interval = np.asarray(dist.ppf(shares)).tolist()
    start, end = dist.support()
    if end - start <= _EVERY_COUNT_UP_TO:
        lo, hi = start, end
    elif third > first:  # a heavy tail is not followed to its end
        lo, hi = max(lo, first - 6 * (third - first)), min(hi, third + 6 * (third - first))
    x = np.linspace(lo, hi, _POINTS)
    if dist.discrete:
        x = np.arange(lo, hi + 1) if hi - lo <= _EVERY_COUNT_UP_TO else np.unique(x.round())
    y = np.asarray(dist.pmf(x) if dist.discrete else dist.pdf(x))
    y = np.nan_to_num(y, posinf=0)
    spread = spread_of(dist)
    ends = " to ".join(plain(end) if dist.discrete else figure(end, spread) for end in interval)
    if dist.discrete:
        ends += f" (holds {percent(dist.probability(*interval), 4)})"
    return Forecast(
        dist, Curve(x, y, int(y.argmax())), [figure(dist.mean(), spread), figure(dist.std()), ends]
    )


def _chart(forecasts: dict[str, Forecast], title: str, description: str, *also: float) -> Chart:
    counts = next(iter(forecasts.values())).dist.discrete
    curves = {role: each.curve for role, each in forecasts.items()}
    x = covering(
        title, [*also, *(end for c in curves.values() for end in c.x[[0, -1]])], whole=counts
    )
    ends = [end for each in forecasts.values() for end in each.dist.support()]
    x = x._replace(lo=max(x.lo, min(*ends, *also)), hi=min(x.hi, max(*ends, *also)))
    as_bars = counts and x.hi - x.lo <= _MOST_BARS
    if as_bars:
        x = x._replace(lo=x.lo - 0.6, hi=x.hi + 0.6)
    y = up_to("Probability" if counts else "Density", max(c.height for c in curves.values()))
    chart, width = Chart(x, y, description), 0.84 / len(curves)
    for i, (role, (at, height, _)) in enumerate(curves.items()):
        if as_bars:
            chart.add("bars", role, at - 0.42 + i * width, 0, at - 0.42 + (i + 1) * width, height)
        else:
            chart.add("areas", role, at, height)
            chart.add("lines", role, at, height)
    name_curves(chart, [(c, f"{role.title()} predictive", role) for role, c in curves.items()])
    return chart


def _check(setting: Setting) -> tuple[list[Block], list[Block]]:
    """The observed data against the prior's forecast: the chart, and the words."""
    fit, data = setting.fit, setting.data
    if fit.log_evidence is None:
        return [], [
            say("An improper prior predicts nothing, so it has no marginal likelihood.", "note")
        ]
    if not data.size:
        return [], []
    forecast = _forecast(fit.prior, data, data.size, setting.level)
    dist, y, seen = forecast.dist, forecast.curve.y, data.statistic
    height = float(dist.pmf(seen) if dist.discrete else dist.pdf(seen))
    # Outcomes no likelier than the one seen: this also catches data that fall between two peaks.
    surprising = y[y <= height * (1 + 1e-6)].sum() < _SURPRISING * y.sum()
    below, above = float(dist.cdf(seen)), float(dist.sf(seen) + dist.pmf(seen))
    tail = figure(min(below, above)) if min(below, above) > 1e-280 else "under 1e-280"
    odds = (
        f"gave a result this {'low or lower' if below < above else 'high or higher'} probability "
        f"{tail}"
    )
    if surprising:
        verdict = say(
            f"{bold('Prior and data conflict.')} The data are among the outcomes that the prior "
            f"least expected: it {odds}. Check both before you trust the posterior.",
            "note",
        )
    else:
        verdict = say(f"Prior and data agree well enough: the prior {odds}.")
    title = f"{setting.model.statistic}, in a sample like yours"
    chart = _chart(
        {"prior": forecast}, title, f"The prior predictive, with {plain(seen)} marked.", seen
    )
    chart.upright(seen, "likelihood", "Observed", 0.98)
    evidence = say(
        f"Marginal likelihood p(y) = {bold(from_log(fit.log_evidence))}: the "
        f"{'probability' if dist.discrete else 'density'} that the prior gave to these very data."
    )
    return [chart], [verdict, evidence]


def _scene(form: Form, setting: Setting) -> list[Block]:
    fit, data, model = setting.fit, setting.data, setting.model
    whole = not isinstance(data, Poisson)
    label, default = f"Future sample: {model.unit}", plain(data.size or 10)
    size = form(
        replace(_FUTURE, label=label, default=default, whole=whole, lo=int(whole), open=not whole)
    )
    form.check()
    beliefs = {"prior": fit.prior, "posterior": fit.posterior}
    forecasts = {
        role: _forecast(belief, data, size, setting.level)
        for role, belief in beliefs.items()
        if belief.proper
    }
    future = _chart(
        forecasts, f"{model.statistic}, in the future sample", "The predictions of the table below."
    )
    past, words = _check(setting)
    rows = [[f"{role.title()} predictive", *each.figures] for role, each in forecasts.items()]
    head = ["Future sample", "Mean", "Sd", f"{percent(setting.level, 10)} equal-tailed interval"]
    charts = columns([future], past) if past else future
    return [charts, table("Predictions", head, rows, list(forecasts)), *words]


PREDICTION = ModelPanel("Prediction", _scene, fields=("future",))
