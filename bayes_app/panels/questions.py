"""The probability of a range before and after the data, and Bayes factors."""

import math
from collections.abc import Callable

import numpy as np

from bayes_app.analysis import Setting
from bayes_app.blocks import Block, say, table
from bayes_app.charts.overlay import Trace, overlay
from bayes_app.fields import Number
from bayes_app.form import Form
from bayes_app.memo import remembered
from bayes_app.panels.panel import ModelPanel, along
from bayes_app.wording import bold, chance, from_log, plain
from bayes_core import BayesError, Distribution, log_point_factor, log_range_factor, log_split

_FROM = Number("from", "Range from", "0", "You can also drag along the chart.", infinite=True)
_TO = Number("to", "Range to", "1", "Type inf for no upper end.", infinite=True)
POINT = Number("point", "Point to test", "0", "Is θ exactly this value?")
_STRENGTHS = ((100, "decisive"), (30, "very strong"), (10, "strong"), (3, "moderate"), (1, "weak"))


def _factor_in_words(hypothesis: str, rival: str, log_factor: Callable[[], float]) -> Block:
    try:
        log = log_factor()
    except BayesError as error:
        return say(f"{bold(f'No Bayes factor for {hypothesis}.')} {error}")
    opening = f"Bayes factor for {hypothesis}: {bold(from_log(log))}."
    if abs(log) < 1e-9:
        return say(f"{opening} The data favour neither it nor {rival}.")
    winner, loser = (hypothesis, rival) if log > 0 else (rival, hypothesis)
    if math.isinf(log):
        return say(f"{opening} The data are impossible under {loser}.")
    strength = next(word for least, word in _STRENGTHS if abs(log) >= math.log(least))
    return say(
        f"{opening} The data are {from_log(abs(log))} times as likely under {winner} as under "
        f"{loser}: {strength} evidence {'for' if log > 0 else 'against'} {hypothesis}."
    )


@remembered
def _chances(dist: Distribution, lo: float, hi: float) -> list[str]:
    if not dist.proper:
        return ["undefined"] * 3
    logs = log_split(dist, lo, hi)
    return [chance(logs[i], float(np.logaddexp(logs[i - 1], logs[i - 2]))) for i in range(3)]


def _scene(form: Form, setting: Setting) -> list[Block]:
    fit = setting.fit
    axis = setting.axis(*[fit.prior][: not setting.look.zoomed], fit.posterior)
    start, end = along(_FROM, axis, 0.4), along(_TO, axis, 0.6)
    form(start), form(end)
    lo, hi = form.ordered(start, end, ": the range is reversed")
    point = form(along(POINT, axis, 0.5))
    form.check()

    name = setting.look.name
    inside = f"{plain(lo)} ≤ {name} ≤ {plain(hi)}"
    head = [
        "Probability",
        f"Below: {name} < {plain(lo)}",
        f"Inside: {inside}",
        f"Above: {name} > {plain(hi)}",
    ]
    after = _chances(fit.posterior, lo, hi)
    rows = [["Before the data", *_chances(fit.prior, lo, hi)], ["After the data", *after]]
    traces = [
        Trace(fit.prior, "prior", "Prior"),
        Trace(fit.posterior, "posterior", "Posterior", ((lo, hi),)),
    ]
    chart = overlay(traces, axis, f"The posterior probability of {inside} is {after[1]}.", "small")
    chart.handles = (start.name, end.name)
    for edge in (lo, hi):
        chart.upright(edge, "band", height=1)
    chart.upright(point, "guide", height=1)
    return [
        chart,
        table("Probabilities of the range", head, rows, ["prior", "posterior"]),
        _factor_in_words(inside, "the rest", lambda: log_range_factor(fit, lo, hi)),
        _factor_in_words(
            f"{name} = {plain(point)}",
            "the rest of the prior",
            lambda: log_point_factor(fit, point),
        ),
    ]


QUESTIONS = ModelPanel("Questions", _scene, fields=("from", "to", "point"))
