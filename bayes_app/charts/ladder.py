"""Intervals one above another, so that their places and lengths can be compared."""

from collections.abc import Sequence
from typing import NamedTuple

from bayes_app.charts.chart import Axis, Chart, Label
from bayes_core.numeric.waterline import Pieces


class Rung(NamedTuple):
    name: str
    pieces: Pieces
    role: str
    estimate: float | None = None


def ladder(rungs: Sequence[Rung], axis: Axis, description: str) -> Chart:
    chart = Chart(axis, Axis("", 0, len(rungs), bare=True), description)
    least = 0.004 * (axis.hi - axis.lo)  # so that a single point shows
    for height, (name, pieces, role, estimate) in enumerate(reversed(rungs)):
        for lo, hi in pieces[:100]:
            chart.add(
                "bars", role, min(lo, hi - least), height + 0.25, max(hi, lo + least), height + 0.5
            )
        if estimate is not None and axis.lo <= estimate <= axis.hi:
            chart.add("points", role, estimate, height + 0.375)
        start = min(max(pieces[0][0], axis.lo), axis.lo + 0.45 * (axis.hi - axis.lo))
        chart.labels.append(Label(float(start), height + 0.5, name, role, "left"))
    return chart
