"""Estimate, interval and Bayes factor against the number of observations."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from bayes_app.blocks import Block, columns, say
from bayes_app.charts.axes import covering
from bayes_app.charts.chart import Axis, Chart
from bayes_app.fields import Number
from bayes_app.form import Form
from bayes_app.learning.lab import Lab, fit_if_any
from bayes_app.learning.streams import Stream
from bayes_app.priors.kind import place
from bayes_app.sliders import Ratio
from bayes_app.wording import bold, from_log, plain
from bayes_core import BayesError, Distribution, credible_set, log_point_factor
from bayes_core.numeric.arrays import Array

_ENOUGH = Number("enough", "Factor that is enough", "10", "", Ratio(1.1, 1000), lo=1, open=True)
_TEN = math.log(10)


@lru_cache(32)
def means(prior: Distribution, stream: Stream) -> Array:
    fits = (fit_if_any(prior, stream.first(n)) for n in stream.steps)
    return np.array([fit.posterior.mean() if fit else math.nan for fit in fits])


@lru_cache(8)
def _bands(prior: Distribution, stream: Stream, level: float, kind: str) -> Array:
    """The outermost ends of each interval."""
    fits = (fit_if_any(prior, stream.first(n)) for n in stream.steps)
    pieces = (
        credible_set(f.posterior, level, kind).pieces if f else [(math.nan,) * 2] for f in fits
    )
    return np.array([(each[0][0], each[-1][1]) for each in pieces]).T


def _log_factor(prior: Distribution, stream: Stream, n: int, point: float) -> float:
    """For the prior, against the point."""
    fit = fit_if_any(prior, stream.first(n))
    return -log_point_factor(fit, point) if fit else -math.inf


@lru_cache(8)
def _log_factors(prior: Distribution, stream: Stream, point: float) -> Array:
    return np.array([_log_factor(prior, stream, n, point) for n in stream.steps])


def add_trace(chart: Chart, role: str, n: Array, values: Array) -> None:
    known = ~np.isnan(values)
    chart.add("lines", role, n[known], values[known])


def sizes_axis(stream: Stream) -> Axis:
    return Axis("Observations n", 0, max(len(stream.values), 1), whole=True)


def _estimates(lab: Lab, n: Array) -> Chart:
    setting, stream = lab.setting, lab.stream
    lo, hi = _bands(setting.prior, stream, setting.level, setting.kind)
    paths = {pin.role: means(pin.prior, stream) for pin in lab.learners}
    settled = len(lo) // 20  # the first intervals can be too wide to show
    ends = np.concatenate([lo[settled:], hi[settled:], *paths.values(), [stream.truth or math.nan]])
    y = covering("Posterior mean, with your prior's interval", ends, setting.data.domain)
    chart = Chart(sizes_axis(stream), y, "Each prior's posterior mean against n.", "small")
    for role, values in (("band", lo), ("band", hi), *paths.items()):
        add_trace(chart, role, n, values[: len(n)])
    if stream.truth is not None:
        chart.level(stream.truth, "guide", "True θ")
    return chart


def _evidence(lab: Lab, n: Array, point: float, enough: float) -> tuple[Chart, str]:
    prior, stream = lab.setting.prior, lab.stream
    if not prior.proper:
        raise BayesError("The prior is improper, so the factor is undefined.")
    logs, bar = _log_factors(prior, stream, point), math.log(enough)
    y = covering(
        f"Bayes factor: your prior against θ = {plain(point)}",
        [*logs / _TEN, -1.3 * bar / _TEN, 1.3 * bar / _TEN],
        whole=True,
    )
    chart = Chart(
        sizes_axis(stream),
        y._replace(log=True, whole=False),
        "The Bayes factor against n.",
        "small",
    )
    logs = logs[: len(n)]
    add_trace(chart, "posterior", n, logs / _TEN)
    chart.level(bar / _TEN, "guide")
    chart.level(-bar / _TEN, "guide")
    passed = np.flatnonzero(np.abs(logs) >= bar * (1 - 1e-12))
    if not len(passed):
        return (
            chart,
            f"The factor is {from_log(logs[-1])}: it has not yet passed {plain(enough)} either "
            "way.",
        )
    at, log = int(n[passed[0]]), float(logs[passed[0]])
    chart.upright(at, "accent", f"n = {at}")
    side = "for your prior" if log > 0 else f"for θ = {plain(point)}"
    strides = " (among the sizes on the slider)" * (at > int(passed[0]))
    return (
        chart,
        f"The factor first passed {plain(enough)} at {bold(f'n = {at}')}{strides}, with "
        f"{bold(from_log(abs(log)))} {side}.",
    )


def traces(form: Form, lab: Lab) -> list[Block]:
    field = place("point", "Point to test", lab.setting.model, 0.5, "The rival to your prior.")
    point, enough = form(replace(field, whole=lab.setting.data.whole_parameter)), form(_ENOUGH)
    form.check()
    n = np.array([step for step in lab.stream.steps if step <= lab.seen], float)
    try:
        chart, words = _evidence(lab, n, point, enough)
    except BayesError as error:
        return [columns([_estimates(lab, n)], [say(f"No Bayes factor. {error}", "note")])]
    return [columns([_estimates(lab, n)], [chart]), say(words)]
