"""Priors that need the numerical engine: a typed formula, or one picked from a list."""

import math
from dataclasses import replace

from bayes_app.fields import Number, Text
from bayes_app.form import Form
from bayes_app.models import Model
from bayes_app.priors.kind import Prior, PriorKind, formula, place, read_range
from bayes_app.sliders import Even, Ratio
from bayes_app.wording import exact, plain
from bayes_core import Data, Distribution
from bayes_core.formula.reader import MAX_LENGTH

_HELP = "Any curve in theta, such as theta^2*(1-theta) or exp(-abs(theta)). It is scaled for you."
_DEGREES = Number(
    "df", "Degrees of freedom ν", "3", "Fewer give heavier tails.", Ratio(0.1, 500), 0, 1e6, True
)
_LARGEST = Number("hi", "Largest θ", "10000", "The prior is zero above this.", lo=1, hi=999_999)
_LOG_SD = Number("sd", "Sd on the log scale", "0.5", "", Ratio(0.005, 20), lo=0, open=True)
_LOGIT_SD = replace(_LOG_SD, label="Sd on the log-odds scale", default="1")


def _typed(form: Form, model: Model) -> Prior:
    field = Text("formula", "Prior formula", model.formula, _HELP, MAX_LENGTH)
    text = form(field)
    lo, hi = read_range(
        form,
        Number(
            "lo", "From θ =", exact(model.domain[0]), "The prior is zero below this.", infinite=True
        ),
        Number(
            "hi", "To θ =", exact(model.domain[1]), "The prior is zero above this.", infinite=True
        ),
    )

    def build(data: Data) -> Distribution:
        with form.blaming(field):
            inside = max(lo, data.domain[0]), min(hi, data.domain[1])
            return formula(text, *(inside if inside[0] < inside[1] else (lo, hi)))

    return Prior(build)


def _on(text: str, lo: float = -math.inf, hi: float = math.inf) -> Prior:
    def build(data: Data) -> Distribution:
        return formula(text, max(lo, data.domain[0]), min(hi, data.domain[1]))

    return Prior(build)


def _tailed(form: Form, model: Model, text: str, lo: float = -math.inf) -> Prior:
    """A heavy tail over whole numbers cannot be listed to its end, so there it has a last value."""
    return _on(text, lo, form(_LARGEST) if model.blank(Form({})).whole_parameter else math.inf)


def _standardised(form: Form, model: Model, spread: str = "Scale") -> str:
    lo, hi = model.typical
    centre = replace(
        place("centre", "Centre", model, 0.5, "Where the prior peaks."), lo=-1e50, hi=1e50
    )
    unit = 10.0 ** round(math.log10(hi - lo))
    track = Ratio(unit / 1000, unit * 10)
    scale = Number(
        "scale", spread, plain((hi - lo) / 10, 2), "How wide it is.", track, 0, open=True
    )
    return f"((theta - ({form(centre)!r}))/{form(scale)!r})"


def _ends(form: Form, model: Model, inset: float, shown: bool = True) -> tuple[float, float]:
    lo, hi = place("lo", "Lower end", model, inset), place("hi", "Upper end", model, 1 - inset)
    return read_range(form, lo, hi, shown)


def _student(form: Form, model: Model) -> Prior:
    z, df = _standardised(form, model), form(_DEGREES)
    return _tailed(form, model, f"(1 + {z}^2/{df!r})^(-{(df + 1) / 2!r})")


def _cauchy(form: Form, model: Model) -> Prior:
    return _tailed(form, model, f"1/(1 + {_standardised(form, model)}^2)")


def _laplace(form: Form, model: Model) -> Prior:
    return _tailed(form, model, f"exp(-abs{_standardised(form, model)})")


def _lognormal(form: Form, model: Model) -> Prior:
    median = form(replace(place("centre", "Median", model, 0.4), lo=0, hi=1e50, open=True))
    return _tailed(form, model, f"exp(-(log(theta/{median!r})/{form(_LOG_SD)!r})^2/2)/theta", 0)


def _logit_normal(form: Form, model: Model) -> Prior:
    mean = form(Number("location", "Mean on the log-odds scale", "0", "", Even(-4, 4)))
    sd = form(_LOGIT_SD)
    lo, hi = _ends(form, model, 0, shown=model.domain != (0, 1))
    above, below = f"(theta - ({lo!r}))", f"({hi!r} - theta)"
    return _on(f"exp(-((log({above}/{below}) - ({mean!r}))/{sd!r})^2/2)/({above}*{below})", lo, hi)


def _triangular(form: Form, model: Model) -> Prior:
    lo, hi = _ends(form, model, 0)
    field = place("centre", "Peak", model, 0.5)
    peak = form(field)
    if not lo <= peak <= hi and not form.problems:
        form.blame(field, f"must lie between the ends, {plain(lo)} and {plain(hi)}")
    up, down = f"(theta - ({lo!r}))/{peak - lo!r}", f"({hi!r} - theta)/{hi - peak!r}"
    return _on(down if peak == lo else up if peak == hi else f"min({up}, {down})", lo, hi)


def _truncated(form: Form, model: Model) -> Prior:
    z = _standardised(form, model, "Sd before cutting")
    return _on(f"exp(-{z}^2/2)", *_ends(form, model, 0.35))


FORMULAS = {
    "formula": PriorKind("Typed formula", _typed),
    "t": PriorKind("Student t", _student),
    "cauchy": PriorKind("Cauchy", _cauchy),
    "laplace": PriorKind("Laplace", _laplace),
    "lognormal": PriorKind("Lognormal", _lognormal),
    "logitnormal": PriorKind("Logit-normal", _logit_normal),
    "triangular": PriorKind("Triangular", _triangular),
    "truncated": PriorKind("Truncated normal", _truncated),
}
