"""A chart as data: its axes, and marks in a few layers. One Altair spec draws them all."""

from base64 import b64encode
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.numeric.arrays import Array

# The coordinates that each layer's marks have.
LAYERS = {
    "areas": ("x", "y"),
    "bars": ("x", "y", "x2", "y2"),
    "rules": ("x", "y", "x2", "y2"),
    "lines": ("x", "y"),
    "points": ("x", "y"),
}
# Coordinates travel as 16 bits: the axis, and a margin beyond each end where marks are clipped.
STEPS, MARGIN = 60_000, 2_000


class Axis(NamedTuple):
    title: str
    lo: float
    hi: float
    whole: bool = False
    log: bool = False  # the values are powers of ten
    bare: bool = False  # no ticks


class Label(NamedTuple):
    x: float
    y: float
    text: str
    role: str
    align: str = "center"


class Mark(NamedTuple):
    layer: str
    role: str
    coordinates: Array  # a row for each of the layer's coordinates


@dataclass
class Chart:
    x: Axis
    y: Axis
    description: str  # the text equivalent
    size: str = "medium"  # or "large" or "small"
    marks: list[Mark] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    handles: tuple[str, ...] = ()  # sliders that a drag along the chart moves
    dot: float = 55  # the area of a point
    pen: tuple[str, float, float] | None = None  # the Drawing that a drag edits, and its ends

    def add(self, layer: str, role: str, *coordinates: ArrayLike) -> None:
        rows = np.empty((len(coordinates), np.broadcast(*coordinates).size))
        for row, values in zip(rows, coordinates, strict=True):
            row[:] = values
        if layer == "points":  # a dot is never clipped, so one off the axes is left out
            (x, y), slack = rows, 1e-9 * (self.y.hi - self.y.lo)
            rows = rows[
                :,
                (self.x.lo <= x)
                & (x <= self.x.hi)
                & (self.y.lo - slack <= y)
                & (y <= self.y.hi + slack),
            ]
        if rows.size:
            self.marks.append(Mark(layer, role, rows))

    def upright(self, x: float, role: str, text: str = "", height: float = 0.9) -> None:
        """A vertical rule, named at its top."""
        if self.x.lo <= x <= self.x.hi:
            top = self.y.lo + height * (self.y.hi - self.y.lo)
            self.add("rules", role, x, self.y.lo, x, top)
            if text:
                self.label(x, top, text, role)

    def level(self, y: float, role: str, text: str = "") -> None:
        """A horizontal rule, named at its right end."""
        if self.y.lo <= y <= self.y.hi:
            self.add("rules", role, self.x.lo, y, self.x.hi, y)
            if text:
                self.label(self.x.hi, y, text, role)

    def label(self, x: float, y: float, text: str, role: str) -> None:
        across = (x - self.x.lo) / (self.x.hi - self.x.lo)
        align = "left" if across < 0.12 else "right" if across > 0.88 else "center"
        self.labels.append(Label(float(x), float(y), text, role, align))

    def steps(self, mark: Mark) -> Array:
        """The mark's coordinates in steps along the axes: finite, whatever they were."""
        pairs = len(mark.coordinates) // 2
        x, y = self.x, self.y
        frame = np.array([[x.lo, STEPS / (x.hi - x.lo)], [y.lo, STEPS / (y.hi - y.lo)]] * pairs)
        steps: Array = (mark.coordinates - frame[:, :1]) * frame[:, 1:]
        np.fmin(np.fmax(steps, -MARGIN, out=steps), STEPS + MARGIN, out=steps)
        return steps

    def signals(self) -> dict[str, Any]:
        axes = (("x", self.x), ("y", self.y))
        limits = {f"{name}_{key}": v for name, axis in axes for key, v in axis._asdict().items()}
        return limits | {"dot": self.dot}

    def packed(self) -> dict[str, Any]:
        with np.errstate(all="ignore"):
            marks = [
                (mark.layer, mark.role, b64encode(_sixteen_bits(self.steps(mark))).decode())
                for mark in self.marks
            ]
        return {
            "kind": "chart",
            "signals": self.signals(),
            "marks": marks,
            "labels": self.labels,
            "description": self.description,
            "size": self.size,
            "handles": self.handles,
            "pen": self.pen,
        }


def _sixteen_bits(steps: Array) -> bytes:
    return (steps + (MARGIN + 0.5)).astype("<u2").tobytes()
