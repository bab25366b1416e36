"""Naming curves where they are, without a name covering another name or another curve."""

from collections.abc import Iterator, Sequence

import numpy as np

from bayes_app.charts.chart import Chart, Label
from bayes_app.charts.curves import Curve

# A label's size as a share of the chart, generous enough for a phone.
_LETTER, _LINE = 0.017, 0.085
_REACH = {"left": (0, 1), "center": (-0.5, 0.5), "right": (-1, 0)}
_FLANKS = (0.8, 0.55, 0.3)  # shares of the peak's height


def name_curves(chart: Chart, curves: Sequence[tuple[Curve, str, str]]) -> None:
    """Each is a curve, its name and its role. The last has first choice of place."""
    taken = [_box(chart, label) for label in chart.labels]
    for drawn, text, role in reversed(curves):
        others = [other for other, _, _ in curves if other is not drawn and len(other.x) > 1]
        best, fewest = None, 3
        for label in _places(chart, drawn, text, role):
            left, right, y = box = _box(chart, label)
            covers = any(right > lo and left < hi and abs(y - at) < _LINE for lo, hi, at in taken)
            if left < -0.01 or right > 1.01 or y > 0.97 or covers:
                faults = 2
            else:
                faults = any(_crosses(chart, other, label, box) for other in others)
            if faults < fewest:
                best, fewest = label, faults
            if not faults:
                break
        assert best
        chart.labels.append(best)
        taken.append(_box(chart, best))


def _box(chart: Chart, label: Label) -> tuple[float, float, float]:
    x = (label.x - chart.x.lo) / (chart.x.hi - chart.x.lo)
    before, after = _REACH[label.align]
    width = _LETTER * len(label.text)
    return x + before * width, x + after * width, (label.y - chart.y.lo) / (chart.y.hi - chart.y.lo)


def _crosses(chart: Chart, other: Curve, label: Label, box: tuple[float, float, float]) -> bool:
    """Whether the label would lie on or under this other curve, on a screen of ordinary width."""
    span = chart.x.hi - chart.x.lo
    ends = [(chart.x.lo + edge * span + label.x) / 2 for edge in box[:2]]
    first, last = other.x.searchsorted(ends).tolist()
    heights = other.y[first : last + 1].tolist()
    return bool(heights) and max(heights) > label.y + 0.03 * (chart.y.hi - chart.y.lo)


def _places(chart: Chart, drawn: Curve, text: str, role: str) -> Iterator[Label]:
    """The peak; the flanks, the one away from the first label first; then higher or lower."""
    x, y, peak = drawn
    span, rise = chart.x.hi - chart.x.lo, chart.y.hi - chart.y.lo
    at, top = float(x[peak]), min(float(y[peak]), chart.y.hi - 0.09 * rise)
    first = chart.labels[0].x if chart.labels else chart.x.lo
    if len(x) > 2 and y[0] == y[peak] == y[-1]:
        at = chart.x.lo if first > chart.x.lo + span / 2 else chart.x.hi
    across = (at - chart.x.lo) / span
    align = "left" if across < 0.1 else "right" if across > 0.9 else "center"
    yield Label(at, top, text, role, align)
    for share in _FLANKS:
        for right in (at >= first, at < first):
            gap, side = span * (0.012 if right else -0.012), "left" if right else "right"
            if len(x) == 1:
                yield Label(at + gap, max(top - 0.05 * rise, chart.y.lo), text, role, side)
                continue
            flank = slice(peak, None, 1 if right else -1)
            if step := int(np.argmax(y[flank] < share * top)):
                height = max(float(y[flank][step]), (share - 0.1) * top)
                yield Label(float(x[flank][step]) + gap, height, text, role, side)
    for lines in (1, 2, -1, 3, -2, 4, 5):
        if (height := top + 1.05 * lines * _LINE * rise) >= chart.y.lo:
            yield Label(at, height, text, role, align)
