"""Order does not matter, and neither does anything but the sufficient statistic."""

from functools import lru_cache

import numpy as np

from bayes_app.blocks import Block, say, table
from bayes_app.charts.axes import covering
from bayes_app.charts.chart import Chart
from bayes_app.form import Form
from bayes_app.learning.lab import Lab
from bayes_app.learning.streams import Stream, dealt_out
from bayes_app.learning.traces import add_trace, means, sizes_axis
from bayes_app.summary import figures, figures_head
from bayes_app.wording import plain
from bayes_core import update


@lru_cache(8)
def _rearranged(stream: Stream, seen: int) -> dict[str, tuple[str, Stream]]:
    values = stream.values[:seen]
    samples = {
        "As they came": ("posterior", values),
        "Smallest first": ("pin 1", np.sort(values)),
        "Largest first": ("pin 2", np.sort(values)[::-1]),
        "Another sample": ("pin 4", dealt_out(stream.first(seen), seen)),
    }
    return {name: (role, Stream(stream.blank, each)) for name, (role, each) in samples.items()}


def order(form: Form, lab: Lab) -> list[Block]:
    setting = lab.setting
    if lab.seen < 2:
        return [say("Play at least two observations to compare their orders.", "note")]
    samples = _rearranged(lab.stream, lab.seen)
    paths = [means(setting.prior, stream) for _, stream in samples.values()]
    y = covering("Posterior mean", np.concatenate(paths), setting.data.domain)
    chart = Chart(
        sizes_axis(samples["As they came"][1]), y, "Four paths that end at one point.", "small"
    )
    rows = []
    for (name, (role, stream)), path in zip(samples.items(), paths, strict=True):
        add_trace(chart, role, np.array(stream.steps), path)
        posterior = update(setting.prior, stream.first(lab.seen)).posterior
        start = ", ".join(plain(value, 3) for value in stream.values[:6]) + ", …" * (lab.seen > 6)
        rows.append([name, start, *figures(posterior, setting.level, setting.kind)])
    head = ["Sample", "Values", *figures_head(setting.level, setting.kind)]
    words = (
        "The paths differ, but they end together: multiplying likelihoods gives the same product "
        "in any order. The last sample shares only its summary with yours "
        f"({setting.model.describe(setting.data)}). That summary is a sufficient statistic: "
        "nothing else in the data affects the posterior."
    )
    if setting.data.whole_parameter:
        words = (
            "The paths differ, but they end together. In this model no summary shorter than the "
            "counts is sufficient."
        )
    return [
        chart,
        table("Posteriors", head, rows, [role for role, _ in samples.values()]),
        say(words),
    ]
