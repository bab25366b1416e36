"""A chart as a file, drawn from the same spec and marks as on the page."""

from typing import Any

import vl_convert

from bayes_app.charts.chart import LAYERS, STEPS, Chart
from bayes_app.charts.palette import COLOURS
from bayes_app.charts.spec import chart_spec
from bayes_core.numeric.arrays import quietly


@quietly
def _datasets(chart: Chart) -> dict[str, list[dict[str, Any]]]:
    rows: dict[str, list[dict[str, Any]]] = {layer: [] for layer in (*LAYERS, "pen")}
    for number, mark in enumerate(chart.marks):
        for point in (chart.steps(mark).T / STEPS).tolist():
            row: dict[str, Any] = {"role": mark.role, "mark": number}
            for column, share in zip(LAYERS[mark.layer], point, strict=True):
                axis = chart.x if column[0] == "x" else chart.y
                row[column] = axis.lo + share * (axis.hi - axis.lo)
            rows[mark.layer].append(row)
    return rows | {"labels": [label._asdict() for label in chart.labels]}


def picture(chart: Chart, kind: str) -> str | bytes:
    """`kind` is "svg", "png" or "pdf"."""
    spec = chart_spec(lambda name: COLOURS[name][0], font="Liberation Sans, Arial, sans-serif")
    signals = chart.signals()
    for parameter in spec["params"]:
        parameter["value"] = signals.get(parameter["name"], parameter["value"])
    spec |= {"datasets": spec["datasets"] | _datasets(chart), "background": "white", "padding": 16}
    if kind == "svg":
        return vl_convert.vegalite_to_svg(spec)
    return (
        vl_convert.vegalite_to_png(spec, scale=2)
        if kind == "png"
        else vl_convert.vegalite_to_pdf(spec)
    )
