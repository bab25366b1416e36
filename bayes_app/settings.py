"""Fields that many pages share: the interval, the axes and presenting."""

from typing import NamedTuple

from bayes_app.blocks import Block, button, buttons
from bayes_app.charts.chart import Axis
from bayes_app.fields import Choice, Control, Number, Text
from bayes_app.form import Form
from bayes_app.sliders import Listed
from bayes_app.wording import plain

KINDS = {"equal": "equal-tailed", "hpd": "HPD", "lower": "lower", "upper": "upper"}
INTERVAL = Choice(
    "interval",
    "Kind of interval",
    "equal",
    "Equal-tailed leaves the same probability on each side. HPD is the shortest. "
    "Lower starts at the smallest possible value, and upper ends at the largest.",
    {key: label[0].upper() + label[1:] for key, label in KINDS.items()},
)
LEVEL = Number(
    "level",
    "Level",
    "0.95",
    "How much probability the interval holds: 0.95 is 95%.",
    Listed((*(i / 100 for i in range(1, 100)), 0.995, 0.999)),
    lo=0,
    hi=1,
    open=True,
)
LEVELS = 1e-6, 1 - 1e-9  # beyond these, floats cannot tell the tails apart
NAME = Text("name", "Name of the parameter", "θ", "Shown on the axis and in the result.", 40)
X_MIN = Number("xmin", "Lowest value on the axis", "0", "Leave blank for automatic.")
X_MAX = Number("xmax", "Highest value on the axis", "1", "Leave blank for automatic.")
Y_MAX = Number("ymax", "Highest density", "1", "Leave blank for automatic.", lo=0, open=True)
LIMITS = (X_MIN, X_MAX, Y_MAX)
_AUTOMATIC = dict.fromkeys(each.name for each in LIMITS)
ZOOM = Choice("zoom", "Zoom", "all", options={"all": "All curves", "posterior": "Posterior"})
PRESENT = Choice("present", "Presenter mode", "0", options={"0": "Off", "1": "On"})
SHOW = Choice(
    "show", "Curves shown", "3", options={"1": "Prior", "2": "+ Likelihood", "3": "+ Posterior"}
)
SEED = Number("seed", "Seed", "1", "The same seed gives the same draws.", lo=0, whole=True)
DISPLAY = tuple(each.name for each in (INTERVAL, LEVEL, NAME, *LIMITS, ZOOM, PRESENT, SHOW))
SHARED_PANEL = "shared_panel"  # the panel that a link opens, while the Share panel covers it
LESSON = ("lesson", "step", "answer")
ABOUT_THE_PAGE = (
    "panel",
    LEVEL.name,
    INTERVAL.name,
    PRESENT.name,
    *LESSON,
)  # these outlast a new example


class Look(NamedTuple):
    name: str
    left: float | None
    right: float | None
    top: float | None
    zoomed: bool

    def title(self, meaning: str) -> str:
        return f"θ, {meaning}" if self.name == NAME.default else self.name

    def subject(self, meaning: str) -> str:
        return f"{meaning} θ" if self.name == NAME.default else self.name

    def limited(self, axis: Axis) -> Axis:
        """Typed limits win. One that passes the other, automatic end pushes that end along."""
        span = max(axis.hi - axis.lo, 1e-9 * abs(self.left or self.right or 0))
        lo = axis.lo if self.left is None else self.left
        hi = axis.hi if self.right is None else self.right
        if hi - lo <= 1e-13 * abs(hi):
            lo, hi = (lo, lo + span) if self.right is None else (hi - span, hi)
        return axis._replace(lo=lo, hi=hi)

    def undoing(self) -> list[Control]:
        """The button that returns to automatic limits, if any is typed."""
        typed = any(limit is not None for limit in (self.left, self.right, self.top))
        return [button("Automatic axes", _AUTOMATIC)] * typed

    def chart_buttons(self, tone: str = "chart") -> Block:
        if self.zoomed:
            zoom = button("Show all curves", _AUTOMATIC | {ZOOM.name: None})
        else:
            zoom = button("Zoom to posterior", _AUTOMATIC | {ZOOM.name: "posterior"})
        return buttons(*self.undoing(), zoom, tone=tone)


def read_look(form: Form, shown: bool = False) -> Look:
    name = form(NAME, shown) or NAME.default
    left, right, top = (form.optional(limit, shown) for limit in LIMITS)
    if left is not None and right is not None and right - left <= 1e-13 * abs(right):
        form.blame(X_MAX, f"must be above the lowest value, {plain(left)}")
    return Look(name, left, right, top, form(ZOOM, shown=False) == "posterior")


def read_seed(form: Form) -> int:
    seed = int(form(SEED, shown=False))
    form.buttons(button("Draw again", {SEED.name: str(seed + 1)}, help=f"The seed is now {seed}."))
    return seed


def read_interval(form: Form) -> tuple[float, str]:
    form.heading("Interval", "band")
    kind = form(INTERVAL)
    return read_level(form), kind


def read_level(form: Form) -> float:
    level = form(LEVEL)
    if not LEVELS[0] <= level <= LEVELS[1]:
        form.blame(LEVEL, f"must be from {LEVELS[0]:.6f} to {LEVELS[1]:.9f}")
    return level
