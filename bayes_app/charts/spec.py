"""The one Altair spec. Marks arrive as named datasets, and the axes as parameters."""

from collections.abc import Callable
from functools import partial
from typing import Any

import altair as alt

from bayes_app.charts.chart import LAYERS, Axis, Chart
from bayes_app.charts.palette import STYLES


def chart_spec(colour: Callable[[str], str], font: str) -> dict[str, Any]:
    """`colour` turns a palette name into a CSS colour."""

    def by_role(channel: Any, values: list[Any]) -> Any:
        scale = alt.Scale(type="ordinal", domain=list(STYLES), range=values)
        return channel("role:O", scale=scale, legend=None)

    styles = STYLES.values()
    place = {"x": _position(alt.X, "x"), "y": _position(alt.Y, "y")}
    ends = {"x2": alt.X2("x2"), "y2": alt.Y2("y2")}
    hue = {"color": by_role(alt.Color, [colour(style.colour) for style in styles])}
    stroke = {
        "strokeDash": by_role(alt.StrokeDash, [list(style.dash) for style in styles]),
        "strokeWidth": by_role(alt.StrokeWidth, [alt.expr(f"{s.width} * zoom") for s in styles]),
        "strokeOpacity": by_role(alt.StrokeOpacity, [style.opacity for style in styles]),
    }
    path = {"detail": alt.Detail("mark:N")}
    data = {name: alt.Chart(alt.NamedData(name)) for name in (*LAYERS, "labels", "pen")}
    text: dict[str, Any] = {
        "fontSize": alt.expr("14 * zoom"),
        "fontWeight": 600,
        "baseline": "bottom",
        "dy": -5,
    }
    layers = [
        data["areas"]
        .mark_area(opacity=0.24, clip=True, order=False)
        .encode(**place, **hue, **path),
        data["bars"].mark_rect(opacity=0.45, clip=True).encode(**place, **ends, **hue),
        data["rules"].mark_rule(clip=True).encode(**place, **ends, **hue, **stroke),
        data["lines"]
        .mark_line(clip=True, order=False, strokeJoin="bevel")
        .encode(**place, **hue, **stroke, **path),
        data["points"].mark_circle(opacity=1, size=alt.expr("dot * zoom")).encode(**place, **hue),
        data["pen"]
        .mark_circle(opacity=1, color=colour("prior"))
        .encode(**place, size=alt.Size("size:Q", scale=None)),
        data["labels"]
        .mark_text(align=alt.expr("datum.align"), **text)
        .encode(**place, **hue, text="text:N"),
    ]
    # An axis's own title cannot be a parameter. The y title lies flat, above the tick labels.
    ink = colour("muted")
    title = partial(
        alt.Chart(alt.InlineData([{}])).mark_text, color=ink, fontSize=alt.expr("13.5 * zoom")
    )
    layers += [
        title(text=alt.expr("x_title"), x=alt.expr("width / 2"), y=alt.expr("height + 34 * zoom")),
        title(
            text=alt.expr("y_title"),
            x=alt.expr("-36 * zoom"),
            y=alt.expr("-18 * zoom"),
            align="left",
        ),
    ]
    blank = Axis("", 0, 1)
    signals = Chart(blank, blank, "").signals() | {"zoom": 1}
    chart = (
        alt.layer(*layers)
        .add_params(*(alt.param(name, value=value) for name, value in signals.items()))
        .properties(width=720, height=360)
        .configure(aria=False, font=font, background="transparent")
        .configure_view(stroke=None)
        .configure_mark(invalid=None)
        .configure_axis(
            domainColor=ink,
            tickColor=ink,
            labelColor=ink,
            gridColor=colour("grid"),
            labelFontSize=alt.expr("13 * zoom"),
        )
    )
    spec: dict[str, Any] = chart.to_dict(validate=False)
    return spec


def _position(channel: Any, name: str) -> Any:
    value = (
        f"{name}_log ? format(+format(pow(10, datum.value), '.3g'), '.5~g') : format(datum.value, "
        "'.13~g')"
    )
    whole = f"{name}_whole || ({name}_log && {name}_hi - {name}_lo > 3)"
    across = name == "x"
    digits = "max(length(format(x_lo, '.13~g')), length(format(x_hi, '.13~g')), 5)"
    axis = alt.Axis(
        title=None,
        labelExpr=f"{name}_bare || (({whole}) && datum.value % 1) ? '' : {value}",
        tickCount=alt.expr(f"max(2, width / (18 * zoom * {digits}))" if across else "4"),
        tickMinStep=alt.expr(f"{whole} ? 1 : 0"),
        grid=not across,
        ticks=across,
        labelPadding=4,
        labelOverlap=False,
        domain=across,
    )
    domain = [alt.expr(f"{name}_lo"), alt.expr(f"{name}_hi")]
    scale = alt.Scale(domain=domain, nice=False, zero=False)
    return channel(f"{name}:Q", scale=scale, axis=axis, stack=None)
