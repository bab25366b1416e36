"""The conjugate families: their fields, default members and algebra."""

import math
from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from functools import partial
from typing import Any

from bayes_app.fields import Choice, Number
from bayes_app.form import Form
from bayes_app.sliders import Around, Ratio
from bayes_app.wording import brief, exact, plain
from bayes_core import Beta, Distribution, Formula, Gamma, InverseGamma, Normal
from bayes_core.errors import MAX_COUNT

_SIZES = Ratio(0.1, 1000, zero=True)
_SCALES = Ratio(0.01, 100, zero=True)
SCALE_FORM = Choice(
    "form",
    "Gamma's b is a",
    "rate",
    "Textbooks differ: the scale is 1 divided by the rate.",
    {"rate": "Rate", "scale": "Scale"},
)


@dataclass(frozen=True)
class Family:
    key: str
    title: str
    member: Any  # the core's class
    fields: tuple[Number, Number]
    notation: str  # what the two parameters are, where books differ
    kernel: str  # LaTeX, with <1> and <2> for the parameters
    area: str  # under the kernel
    flat: Callable[[], Distribution]
    improper: tuple[str, str]  # the parameters of its limit

    def starting_at(self, *defaults: float | str) -> "Family":
        texts = (each if isinstance(each, str) else plain(each, 3) for each in defaults)
        first, second = (replace(f, default=t) for f, t in zip(self.fields, texts, strict=True))
        return replace(self, fields=(first, second))

    def read(self, form: Form, suffix: str = "", shown: bool = True) -> Callable[[], Distribution]:
        """`suffix` tells apart the fields of several members on one page."""
        first, second = (replace(f, name=f.name + suffix) if suffix else f for f in self.fields)
        if self.member is Normal:
            spread = max(form.peek(second), form.peek(SIGMA))
            first = replace(
                first, track=Around(5 * (spread if spread < math.inf else form.peek(SIGMA)))
            )
        if self.member is Gamma and not suffix and _in_scale_form(form, second):
            second = _as_scale(second)
            shape, scale = form(first, shown), form(second, shown)
            return lambda: Gamma(shape, 1 / scale)
        return partial(self.member, form(first, shown), form(second, shown))

    def write(self, member: Any) -> dict[str, str]:
        return {f.name: exact(v) for f, v in zip(self.fields, astuple(member), strict=True)}

    def name(self, member: Any, scale_form: bool = False) -> str:
        first, second = astuple(member)
        if scale_form:
            second = 1 / second if second else math.inf
        return f"{self.title}({brief(first)}, {brief(second)})"


def _in_scale_form(form: Form, b: Number) -> bool:
    """Switching the form keeps the prior, so it turns b upside down."""
    was_scale = form.texts.get(SCALE_FORM.name) == "scale"
    value = form.peek(_as_scale(b) if was_scale else b)
    inverse = plain(1 / value) if value else "inf"
    also = {"rate" if was_scale else "scale": {b.name: inverse}}
    return form(replace(SCALE_FORM, also=also)) == "scale"


def _as_scale(b: Number) -> Number:
    help = "The prior mean is a × b."
    default = plain(1 / float(b.default)) if float(b.default) else "inf"
    return replace(b, label="Prior scale b", default=default, help=help, open=True, infinite=True)


def _shape(name: str, label: str, help: str) -> Number:
    return Number(name, label, "1", help, _SIZES, lo=0, hi=MAX_COUNT)


SIGMA = Number(
    "sigma",
    "Known sd σ",
    "0.5",
    "How far one observation typically falls from the true mean.",
    Ratio(0.01, 100),
    lo=0,
    open=True,
)
BETA = Family(
    "beta",
    "Beta",
    Beta,
    (
        _shape("a", "Prior successes a", "The prior is worth this many successes already seen."),
        _shape("b", "Prior failures b", "The prior is worth this many failures already seen."),
    ),
    "",
    r"\theta^{<1>-1}(1-\theta)^{<2>-1}",
    r"\mathrm{B}(<1>,\,<2>)",
    lambda: Beta(1, 1),
    ("0", "0"),
)
GAMMA = Family(
    "gamma",
    "Gamma",
    Gamma,
    (
        _shape("a", "Prior shape a", "The prior is worth this many events already seen."),
        Number("b", "Prior rate b", "1", "The exposure that those events took.", _SCALES, lo=0),
    ),
    "shape, rate",
    r"\theta^{<1>-1}e^{-(<2>)\theta}",
    r"\Gamma(<1>)\,(<2>)^{-(<1>)}",
    lambda: Gamma(1, 0),
    ("0", "0"),
)
INVERSE_GAMMA = Family(
    "inverse_gamma",
    "Inverse gamma",
    InverseGamma,
    (
        _shape("a", "Prior shape a", "Larger values make a more confident prior."),
        Number("b", "Prior scale b", "1", "The prior's mode is b / (a + 1).", _SCALES, lo=0),
    ),
    "shape, scale",
    r"\theta^{-(<1>)-1}e^{-(<2>)/\theta}",
    r"\Gamma(<1>)\,(<2>)^{-(<1>)}",
    lambda: Formula("1", 0, math.inf),
    ("0", "0"),
)
NORMAL = Family(
    "normal",
    "Normal",
    Normal,
    (
        Number("mu", "Prior mean μ", "0", "Your best guess before the data."),
        Number(
            "tau",
            "Prior sd τ",
            "1",
            "How far off that guess could be. Type inf for a flat prior.",
            Ratio(0.01, 100),
            lo=0,
            open=True,
            infinite=True,
        ),
    ),
    "mean, sd",
    r"\exp\!\left(-\frac{(\theta-<1>)^2}{2\cdot{<2>}^2}\right)",
    r"\sqrt{2\pi}\cdot<2>",
    lambda: Normal(0, math.inf),
    ("0", "inf"),
)
FAMILIES = {family.member: family for family in (BETA, GAMMA, INVERSE_GAMMA, NORMAL)}


def name_of(dist: Distribution, scale_form: bool = False) -> str:
    """A family member's name; nothing for any other distribution."""
    family = FAMILIES.get(type(dist))
    return family.name(dist, scale_form and family is GAMMA) if family else ""
