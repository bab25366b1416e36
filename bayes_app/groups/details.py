"""Closer looks at the hierarchical fit: μ and τ, one group, and a new group."""

import math
from functools import lru_cache

import contourpy
import numpy as np

from bayes_app.blocks import Block, columns, say, table
from bayes_app.charts.axes import covering, up_to
from bayes_app.charts.chart import Axis, Chart
from bayes_app.charts.curves import Curve
from bayes_app.charts.labels import name_curves
from bayes_app.charts.overlay import Trace, axis_for, overlay
from bayes_app.fields import Number
from bayes_app.form import Form
from bayes_app.groups.shrinkage import summary, summary_cells, summary_head
from bayes_app.groups.study import Study
from bayes_app.sliders import Even
from bayes_app.wording import bold, figure, percent
from bayes_core import Binomial, Distribution
from bayes_core.pooling import group_prior

_SHARES = (0.5, 0.8, 0.95)
_prior_of_p = lru_cache(4)(group_prior)


def _precision_chart(study: Study, axis: Axis) -> Chart:
    """On a log scale, since a vague prior spreads τ over many powers of ten."""
    x = np.linspace(axis.lo, axis.hi, 161)
    curves = {}
    for role, dist in (("prior", study.tau), ("posterior", study.fit.tau)):
        y = np.nan_to_num(np.exp(dist.logpdf(10**x) + x * math.log(10))) * math.log(10)
        curves[role] = Curve(x, y, int(y.argmax()))
    top = up_to("Density of log₁₀ τ", max(each.height for each in curves.values()))
    chart = Chart(axis, top, "The prior and posterior of τ.")
    for role, drawn in curves.items():
        chart.add("lines", role, drawn.x, drawn.y)
    name_curves(chart, [(drawn, role.title(), role) for role, drawn in curves.items()])
    return chart


def hyperparameters(form: Form, study: Study) -> list[Block]:
    fit = study.fit
    traces = [Trace(study.mu, "prior", "Prior"), Trace(fit.mu, "posterior", "Posterior")]
    mu_axis = axis_for("μ", [study.mu, fit.mu], (-math.inf, math.inf))
    mu, tau, density = fit.joint()
    tau_axis = covering("τ", np.log10(tau[[0, -1]]))._replace(log=True)

    heights = np.sort(density.ravel())[::-1]
    levels = heights[np.searchsorted(heights.cumsum() / heights.sum(), _SHARES)]
    words = (
        f"The contours hold {', '.join(map(percent, _SHARES))} of the joint posterior of μ and "
        "log τ."
    )
    joint = Chart(covering("μ", mu[[0, -1]]), tau_axis, words)
    tracer = contourpy.contour_generator(mu, np.log10(tau), density.T, line_type="Separate")
    for share, level in zip(_SHARES, levels, strict=True):
        for line in map(np.asarray, tracer.lines(level)):
            joint.add("lines", "band", *line.T)
            joint.label(*line[line[:, 1].argmax()], percent(share), "band")  # type: ignore[call-arg]
    charts = (
        overlay(traces, mu_axis, "The prior and posterior of μ."),
        _precision_chart(study, tau_axis),
        joint,
    )
    return [columns(*([chart] for chart in charts)), say(words, "small")]


def _curves(
    study: Study, prior: Distribution, posterior: Distribution, *middle: Trace
) -> list[Block]:
    lo, hi = np.asarray(posterior.interval(study.level)).tolist()
    traces = [
        Trace(prior, "prior", "Prior"),
        *middle,
        Trace(posterior, "posterior", "Posterior", ((lo, hi),)),
    ]
    rows = [[t.name, *summary_cells(summary(t.dist, study.level))] for t in (traces[0], traces[-1])]
    return [
        overlay(
            traces, Axis("Chance of success p", 0, 1), "The curves that the table below sums up."
        ),
        table(
            "Summary", ["Distribution", *summary_head(study.level)], rows, ["prior", "posterior"]
        ),
    ]


def one_group(form: Form, study: Study) -> list[Block]:
    count = len(study.trials)
    field = Number(
        "group", f"{study.noun.title()} number i", "1", "", Even(1, count), 1, count, whole=True
    )
    i = int(form(field)) - 1
    form.check()
    own = Binomial(study.successes[i], study.trials[i])
    likelihood = [Trace(own.likelihood, "likelihood", "Likelihood")] * bool(own.size)
    words = (
        f"The likelihood is this {study.noun}'s own {own.successes} of {own.trials}. The "
        "posterior is more than this prior times that likelihood, because the others have taught "
        "us about μ and τ."
    )
    return [
        *_curves(study, _prior_of_p(study.mu, study.tau), study.fit.groups[i], *likelihood),
        say(words),
    ]


def new_group(form: Form, study: Study) -> list[Block]:
    new = study.fit.new_group
    words = (
        f"A new {study.noun}, with no data of its own, succeeds on its first trial with "
        f"probability {bold(figure(new.mean()))}. Its chance p is uncertain twice over: we are "
        f"unsure of μ and τ, and {study.noun}s differ."
    )
    return [say(words), *_curves(study, _prior_of_p(study.mu, study.tau), new)]
