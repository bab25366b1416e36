"""The shrinkage plot and the summary table."""

import math

import numpy as np

from bayes_app.blocks import Block, buttons, say, table
from bayes_app.charts.axes import covering
from bayes_app.charts.chart import Axis, Chart
from bayes_app.groups.study import Study
from bayes_app.settings import NAME
from bayes_app.wording import BOLD, bold, figure, percent, plain
from bayes_core import Distribution

_FEW = 100  # beyond this many groups, dots would run together


def summary(dist: Distribution, level: float) -> list[float]:
    """Mean, sd, lower end, median and upper end."""
    return [
        dist.mean(),
        dist.std(),
        *np.asarray(dist.ppf([(1 - level) / 2, 0.5, (1 + level) / 2])).tolist(),
    ]


def summary_cells(figures: list[float]) -> list[str]:
    mean, sd, *quantiles = figures
    return [figure(mean, sd), figure(sd), *(figure(value, sd) for value in quantiles)]


def summary_head(level: float) -> list[str]:
    return ["Mean", "Sd", percent((1 - level) / 2, 10), "Median", percent((1 + level) / 2, 10)]


def quantities(study: Study) -> dict[str, Distribution]:
    fit = study.fit
    return {"μ": fit.mu, "τ": fit.tau, **{f"p{i}": p for i, p in enumerate(fit.groups, start=1)}}


def summary_table(study: Study) -> list[Block]:
    own = ["", "", *(f"{y} of {n}" for y, n in zip(study.successes, study.trials, strict=True))]
    rows = [
        [name, data, *summary_cells(summary(dist, study.level))]
        for (name, dist), data in zip(quantities(study).items(), own, strict=True)
    ]
    return [table("Posterior summary", ["Quantity", "Data", *summary_head(study.level)], rows)]


def shrinkage(study: Study) -> list[Block]:
    successes, trials = np.array(study.successes), np.array(study.trials)
    own, pooled = successes / trials, successes.sum() / trials.sum()
    figures = np.array([summary(group, study.level) for group in study.fit.groups])
    mean, _, lo, _, hi = figures.T
    place, noun, count = np.arange(1.0, len(own) + 1), study.noun, len(own)

    sentence = f"{noun.title()} 1 alone says {plain(own[0], 4) if trials[0] else 'nothing'}"
    sentence += f"; its posterior mean is {bold(figure(mean[0]))}."
    tried = trials > 0
    if tried.sum() > 1 and own[tried].std() > 0:
        left = mean[tried].std() / own[tried].std()
        sentence = (
            f"Each {noun} is pulled toward the others (pooled: {plain(pooled, 4)}). The estimates "
            f"keep {bold(percent(left) if left > 1e-4 else 'under 0.01%')} of their own spread: "
            f"0% is complete pooling, and 100% is none. {sentence}"
        )

    # From the data alone, so that the axis holds still as the prior is swept.
    reach = 2.2 * np.sqrt((own * (1 - own) + 1 / trials) / trials)
    y = covering(
        "Chance of success p", [*(own - reach).clip(0), *(own + reach).clip(0, 1), *mean], (0, 1)
    )
    y = study.look.limited(
        y if study.look.name == NAME.default else y._replace(title=study.look.name)
    )
    chart = Chart(
        Axis(noun.title(), 0.4, count + 0.6, whole=True), y, sentence.replace(BOLD, ""), "large"
    )
    chart.level(pooled, "guide")
    beside = place[tried] - 0.22
    if count <= _FEW:
        chart.add("rules", "posterior part", beside, own[tried], place[tried], mean[tried])
        for at, start, end in zip(place, lo, hi, strict=True):
            chart.add("lines", "band", at, [start, end])
    else:
        chart.add("rules", "posterior part", place, lo, place, hi)
    chart.add("points", "likelihood", beside, own[tried])
    chart.add("points", "posterior", place, mean)
    chart.dot = 90 if count <= 25 else max(4, 1500 / count)
    top = y.lo + 0.92 * (y.hi - y.lo)
    chart.label(chart.x.lo, top, "  ● Own estimate", "likelihood")
    chart.label(chart.x.hi, top, "● Posterior mean", "posterior")
    chart.label(chart.x.lo, y.lo, f"  │ {percent(study.level, 10)} interval", "band")
    if math.isfinite(pooled):
        chart.label(chart.x.hi, y.lo, f"╌ Pooled: {plain(pooled, 4)}", "guide")

    rows = [["μ, the typical log-odds", *summary_cells(summary(study.fit.mu, study.level))]]
    rows.append(["τ, how alike they are", *summary_cells(summary(study.fit.tau, study.level))])
    rows.append([f"p1, {noun} 1's chance", *summary_cells(figures[0].tolist())])
    return [
        say(sentence, "result"),
        buttons(*study.look.undoing(), tone="chart"),
        chart,
        table("Headline figures", ["Posterior", *summary_head(study.level)], rows),
    ]
