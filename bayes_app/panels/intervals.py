"""The four kinds of credible interval, side by side."""

import math

from bayes_app.analysis import Setting, interval_of
from bayes_app.blocks import Block, button, buttons, columns, say, table
from bayes_app.charts.ladder import Rung, ladder
from bayes_app.charts.overlay import Trace, overlay
from bayes_app.form import Form
from bayes_app.panels.panel import ModelPanel
from bayes_app.settings import INTERVAL
from bayes_app.summary import pieces_text
from bayes_app.wording import figure, percent


def _scene(form: Form, setting: Setting) -> list[Block]:
    posterior, names = setting.fit.posterior, INTERVAL.options
    sets = {kind: interval_of(posterior, setting.level, kind) for kind in names}
    axis, hpd = setting.axis(posterior), sets["hpd"]

    words = (
        "Lower a water line until the part of the curve above it holds "
        f"{percent(setting.level, 10)}. The values under that part are the highest posterior "
        "density (HPD) set, and no set with that probability is shorter."
    )
    if len(hpd.pieces) > 1:
        words += f" Here it comes in {len(hpd.pieces)} pieces."
    if not hpd.unique:
        words += (
            " Here it is not unique: the curve is level at the water line, so others are as short."
        )
    if len(posterior.atoms()[0]):
        words += (
            " A point mass has no length and cannot be split, so a set may hold more than asked."
        )
    water = overlay([Trace(posterior, "posterior", "Posterior", hpd.pieces)], axis, words)
    if hpd.waterline is not None:
        water.level(hpd.waterline, "prior", "Water line")

    roles = ["band" if kind == setting.kind else "muted" for kind in sets]
    rungs = [Rung(names[k], sets[k].pieces, role) for k, role in zip(sets, roles, strict=True)]
    rows = [
        [
            names[kind],
            pieces_text(posterior, found),
            figure(found.length) if found.length < math.inf else "infinite",
            percent(found.mass, 6),
        ]
        for kind, found in sets.items()
    ]
    choices = (button(names[k], {INTERVAL.name: k}, on=k == setting.kind) for k in sets)
    return [
        buttons(*choices, label="The interval in the main chart"),
        columns([water], [ladder(rungs, axis, "The four intervals of the table below.")]),
        table("Intervals", ["Kind", "Interval", "Length", "Probability"], rows, roles),
        say(words),
    ]


INTERVALS = ModelPanel("Intervals", _scene)
