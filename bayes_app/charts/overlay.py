"""Several distributions on one chart, whether they have densities, point masses or both."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bayes_app.charts.axes import covering, up_to
from bayes_app.charts.chart import Axis, Chart
from bayes_app.charts.curves import Curve, bulk, curve, parts_of, within
from bayes_app.charts.labels import name_curves
from bayes_app.wording import percent
from bayes_core import Distribution
from bayes_core.numeric.arrays import Array
from bayes_core.numeric.waterline import Pieces

MAX_STEMS = 30  # more values than this are joined into a curve
MAX_JOINED = 400
ATOM_HEIGHT = 0.85  # of a certain point mass, as a share of a chart of densities
_TOO_LOW = 1 / 40  # a curve this low beside the tallest is magnified, and says so
_ON_AXIS = 1e-3  # of the chart's height: less than a pixel


class Trace(NamedTuple):
    dist: Distribution
    role: str
    name: str
    shaded: Pieces = ()
    shown: bool = True  # a hidden trace still sets the axes, so they hold still when it appears


def axis_for(
    title: str, dists: Sequence[Distribution], domain: tuple[float, float], *also: float
) -> Axis:
    whole = all(dist.discrete and not any(end % 1 for end in bulk(dist)) for dist in dists)
    values = [*also, *(end for dist in dists for end in bulk(dist))]
    return covering(title, values, domain, whole and domain[1] > 1)


def overlay(
    traces: Sequence[Trace], x: Axis, description: str, size: str = "medium", top: float = 0
) -> Chart:
    """The last trace is drawn on top and named first."""
    masses = all(trace.dist.discrete for trace in traces)
    curves = [_masses(each.dist, x) if masses else curve(each.dist, x) for each in traces]
    heights = [each.height for t, each in zip(traces, curves, strict=True) if t.dist.proper]
    title = "Probability" if masses else "Density"
    y = Axis(title, 0, top) if top else up_to(title, max(heights, default=1))
    chart = Chart(x, y, description, size)
    names = []
    for place, (trace, drawn) in enumerate(zip(traces, curves, strict=True)):
        if not trace.shown:
            continue
        shift = (place - len(traces) + 1) * 0.008 * (x.hi - x.lo)
        scale, name = _scale(trace, drawn, chart, magnify=not top)
        drawn = drawn if scale == 1 else drawn._replace(y=drawn.y * scale)
        if masses:
            _draw_masses(chart, trace, drawn, shift)
            if len(drawn.x) <= MAX_STEMS:
                drawn = Curve(drawn.x[[drawn.peak]] + shift, drawn.y[[drawn.peak]], 0)
        else:
            names += _draw_atoms(chart, trace, shift)
            if trace.dist.discrete:
                continue
            _draw_density(chart, trace, drawn, scale)
        names.append((drawn, name, trace.role))
    # A dotted line shows on top of a solid one, but not under it.
    chart.marks.sort(key=lambda mark: mark.role == "likelihood")
    name_curves(chart, names)
    return chart


def _scale(trace: Trace, drawn: Curve, chart: Chart, magnify: bool) -> tuple[float, str]:
    if not trace.dist.proper:
        return 0.45 * chart.y.hi, f"{trace.name} (kernel)"
    share = drawn.height / chart.y.hi
    if not magnify or not 1e-12 < share < _TOO_LOW or trace.dist.discrete:
        return 1, trace.name
    times = 10.0 ** math.floor(math.log10(0.7 / share))
    return times, f"{trace.name} ×{times:,.0f}"


def _draw_density(chart: Chart, trace: Trace, drawn: Curve, scale: float) -> None:
    for lo, hi in trace.shaded:
        chart.add("areas", "band", *within(drawn, lo, hi))
    parts = parts_of(trace.dist)
    if len(parts) > 1 and trace.role in ("prior", "posterior"):
        for weight, part in parts:
            if not part.discrete:
                x, y, _ = curve(part, chart.x)
                x, y = x[::2], scale * weight * y[::2]
                # What lies on the axis cannot be seen, but still takes time to paint.
                above = np.flatnonzero(y > _ON_AXIS * chart.y.hi)
                if len(above):
                    seen = slice(max(above[0] - 1, 0), above[-1] + 2)
                    chart.add("lines", f"{trace.role} part", x[seen], y[seen])
    chart.add("lines", trace.role, drawn.x, drawn.y)


def _draw_atoms(chart: Chart, trace: Trace, shift: float) -> list[tuple[Curve, str, str]]:
    """Beside a density, a point mass is a stem whose height is its share of the chart."""
    if not trace.dist.proper or not len(trace.dist.atoms()[0]):
        return []
    x, masses = _in_view(trace.dist, chart.x)
    x, masses = x[masses > 0], masses[masses > 0]
    y = ATOM_HEIGHT * chart.y.hi * masses
    _stems(chart, trace.role, x + shift, y)
    return [
        (Curve(x[i : i + 1], y[i : i + 1], 0), f"{trace.name} {percent(masses[i])}", trace.role)
        for i in np.argsort(-masses)[:3]
    ]


def _in_view(dist: Distribution, axis: Axis) -> tuple[Array, Array]:
    x, masses = dist.atoms()
    seen = (x >= axis.lo) & (x <= axis.hi)
    return x[seen], masses[seen]


def _masses(dist: Distribution, axis: Axis) -> Curve:
    if dist.proper:
        x, y = _in_view(dist, axis)
    else:
        x = np.unique(np.linspace(axis.lo, axis.hi, MAX_JOINED).round())
        y = np.asarray(dist.pmf(x))
        y = y / (y.max() or 1)
    if not len(x):
        return Curve(np.array([axis.lo]), np.zeros(1), 0)
    if len(x) > MAX_JOINED:
        kept = np.union1d(np.linspace(0, len(x) - 1, MAX_JOINED // 2), np.argsort(-y)[:60])
        x, y = x[kept.astype(int)], y[kept.astype(int)]
    return Curve(x, y, int(y.argmax()))


def _draw_masses(chart: Chart, trace: Trace, drawn: Curve, shift: float) -> None:
    x, y, _ = drawn
    step = float(np.diff(x).min(initial=0.03 * (chart.x.hi - chart.x.lo)))
    for lo, hi in trace.shaded:
        if len(x) > MAX_STEMS * 4:
            chart.add("areas", "band", *within(drawn, lo, hi))
        else:
            inside = (x >= lo) & (x <= hi)
            chart.add(
                "bars", "band", x[inside] - 0.45 * step, 0, x[inside] + 0.45 * step, y[inside]
            )
    if len(x) > MAX_STEMS:
        chart.add("lines", trace.role, x, y)
    else:
        _stems(chart, trace.role, x + shift * min(1, 10 * step / (chart.x.hi - chart.x.lo) * 3), y)


def _stems(chart: Chart, role: str, x: Array, y: Array) -> None:
    x = x.clip(chart.x.lo, chart.x.hi)
    for at, height in zip(x[:MAX_STEMS], y, strict=False):
        chart.add("lines", role, at, [0, height])
    chart.add("points", role, x, y)
