"""Curves and summaries as CSV, at full precision."""

import csv
import io
import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from bayes_app.charts.chart import Axis
from bayes_app.charts.curves import curve
from bayes_core import Distribution, credible_set


def sheet(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads θ."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, str):  # a spreadsheet would run text that starts like a formula
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    return "" if isinstance(value, float) and math.isnan(value) else value


def curves_sheet(dists: Mapping[str, Distribution], axis: Axis, name: str) -> bytes:
    smooth = [curve(dist, axis).x for dist in dists.values() if not dist.discrete]
    atoms = {role: dist.atoms()[0] for role, dist in dists.items() if dist.proper}
    even = np.linspace(axis.lo, axis.hi, 201 if smooth else 0)
    x = np.unique(np.concatenate([even, *smooth, *atoms.values()]))
    columns = {}
    for role, dist in dists.items():
        if not dist.discrete:
            columns[f"{role} {'density' if dist.proper else 'kernel'}"] = dist.pdf(x)
        if dist.discrete or len(atoms.get(role, ())):
            columns[f"{role} {'probability' if dist.proper else 'kernel'}"] = dist.pmf(x)
    return sheet([[name, *columns], *np.column_stack([x, *columns.values()]).tolist()])


def summary_sheet(dists: Mapping[str, Distribution], level: float, kind: str) -> bytes:
    """One row for each piece of the interval."""
    rows: list[Sequence[object]] = [
        [
            "distribution",
            "mean",
            "median",
            "mode",
            "sd",
            "interval",
            "level",
            "probability",
            "from",
            "to",
        ]
    ]
    for role, dist in dists.items():
        if dist.proper:
            found, modes = credible_set(dist, level, kind), dist.highest_modes()
            mode = modes[0] if len(modes) == 1 else " and ".join(map(repr, modes[:20]))
            figures = [role, dist.mean(), dist.median(), mode, dist.std(), kind, level, found.mass]
            rows += [[*figures, *map(float, piece)] for piece in found.pieces]
    return sheet(rows)
