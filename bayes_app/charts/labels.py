"""Naming curves where they are, without one name covering another."""

from collections.abc import Iterator

from bayes_app.charts.chart import Chart, Label
from bayes_app.charts.curves import Curve

# A label's size as a share of the chart, generous enough for a phone.
_LETTER, _LINE = 0.019, 0.085
_REACH = {"left": (0, 1), "center": (-0.5, 0.5), "right": (-1, 0)}


def name_curve(chart: Chart, drawn: Curve, text: str, role: str) -> None:
    taken = [_box(chart, label) for label in chart.labels]
    first = None
    for label in _places(chart, drawn, text, role):
        first = first or label
        left, right, y = _box(chart, label)
        if -0.01 <= left and right <= 1.01 and y < 0.97:
            if all(right < lo or left > hi or abs(y - at) > _LINE for lo, hi, at in taken):
                chart.labels.append(label)
                return
    assert first
    chart.labels.append(first)


def _box(chart: Chart, label: Label) -> tuple[float, float, float]:
    x = (label.x - chart.x.lo) / (chart.x.hi - chart.x.lo)
    left, right = (x + side * _LETTER * len(label.text) for side in _REACH[label.align])
    return left, right, (label.y - chart.y.lo) / (chart.y.hi - chart.y.lo)


def _places(chart: Chart, drawn: Curve, text: str, role: str) -> Iterator[Label]:
    """The peak, then the flanks, starting on the side away from the first label, then above."""
    x, y, peak = drawn
    span, rise = chart.x.hi - chart.x.lo, chart.y.hi - chart.y.lo
    at, top = float(x[peak]), min(float(y[peak]), chart.y.hi - 0.09 * rise)
    rightward = at >= chart.labels[0].x if chart.labels else True
    flat = y[0] == y[peak] == y[-1]
    if flat:
        at = (
            chart.x.lo if chart.labels and chart.labels[0].x > chart.x.lo + span / 2 else chart.x.hi
        )
    across = (at - chart.x.lo) / span
    align = "left" if across < 0.15 else "right" if across > 0.85 else "center"
    if not chart.labels or flat or abs(at - chart.labels[0].x) > 0.12 * span:
        yield Label(at, top, text, role, align)
    for share in (0.8, 0.55, 0.3):
        for right in (rightward, not rightward):
            side = slice(peak, None, 1 if right else -1)
            if step := int((y[side] < share * top).argmax()):
                beside = float(x[side][step]) + span * (0.02 if right else -0.02)
                height = max(float(y[side][step]), (share - 0.1) * top)
                yield Label(beside, height, text, role, "left" if right else "right")
    for lines in (0, 1, -1, 2, -2, 3, 4, 5):
        if (height := top + 1.05 * lines * _LINE * rise) >= chart.y.lo:
            yield Label(at, height, text, role, align)
