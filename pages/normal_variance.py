"""Deviations from a known mean, with an inverse-gamma prior on their variance."""

from collections.abc import Mapping
from math import lgamma, log
from typing import Any

from bayes_app.analysis import Reader
from bayes_app.datasets import values_of
from bayes_app.fields import Number, written
from bayes_app.form import Form
from bayes_app.model_page import model_page
from bayes_app.models import Algebra, Model, Upload, register
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.priors.families import INVERSE_GAMMA
from bayes_app.sliders import Even, Ratio
from bayes_app.wording import counted, plain
from bayes_core import NormalVariance

N = Number("n", "Sample size n", "10", "How many deviations you have.", Even(0, 150), 0, whole=True)
SS = Number(
    "ss",
    "Sum of squares S",
    "40",
    "Each value's distance from the known mean, squared, and added up.",
    Ratio(0.1, 1000),
    0,
)
KNOWN = Number(
    "known", "Known mean", "", "If blank, the sample's own mean is used, and n is one less."
)


def read(form: Form) -> NormalVariance:
    n, squares = form(N), form(SS)
    if n and not squares:
        form.blame(SS, "must be above 0 when there are data")
    return NormalVariance(squares, int(n)) if n and squares else NormalVariance(0, 0)


def uploaded(statistics: Mapping[str, Any], form: Form) -> dict[str, Any]:
    n, known = statistics["n"], form.optional(KNOWN)
    squares = (n - 1) * statistics.get("sd", 0) ** 2
    if known is None:
        return {"n": n - 1, "ss": squares}
    return {"n": n, "ss": squares + n * (statistics["mean"] - known) ** 2}


def about(label: str, name: str, mean: float, prior: tuple[float, float], story: str) -> Example:
    squares = ((values_of(name) - mean) ** 2).round(9)
    data = {"n": str(len(squares)), "ss": plain(squares.sum())}
    return Example(label, written({"a": prior[0], "b": prior[1]}), story, data, squares.tolist())


VARIANCE = register(
    Model(
        key="variance",
        title="Normal variance",
        page="normal_variance",
        meaning="the variance",
        statistic="Sum of squares",
        unit="measurements",
        observation="Squared deviations",
        read=read,
        write=lambda data: {"n": data.n, "ss": data.sum_squares},
        describe=lambda d: (
            f"{counted(d.n, 'squared deviation')} adding up to {plain(d.sum_squares, 10)}"
        ),
        blank=lambda form: NormalVariance(0, 0),
        family=INVERSE_GAMMA.starting_at(4, 6),
        formula="1/(sqrt(theta)*(1+theta))",
        typical=(0, 10),
        algebra=Algebra(
            "S",
            r"\frac{<ss>^{<n>/2-1}}{2^{<n>/2}\,\Gamma(<n>/2)}",
            r"\theta^{-<n>/2}e^{-<ss>/(2\theta)}",
            ("<a>+<n>/2", "<b>+<ss>/2"),
            r"\frac{<ss>^{<n>/2-1}}{2^{<n>/2}\,\Gamma(<n>/2)}\,\frac{<b>^<a>}{\Gamma(<a>)}\,"
            r"\frac{\Gamma(<a>+<n>/2)}{(<b>+<ss>/2)^{<a>+<n>/2}}",
            lambda d: d.n / 2 * log(d.sum_squares / 2) - log(d.sum_squares) - lgamma(d.n / 2),
        ),
        upload=Upload(
            "normal",
            f"Give measurements and their true mean. {KNOWN.help}",
            uploaded,
            lambda form: [KNOWN],
        ),
        examples=(
            about(
                "Cavendish's errors",
                "cavendish",
                5.517,
                (3, 0.2),
                "Errors in the earth's density, about today's 5.517. Data: Cavendish 1798.",
            ),
            about(
                "Newcomb's errors",
                "newcomb",
                33.02,
                (3, 200),
                "Errors in light's passage time, about today's 33.02. Data: Newcomb 1882, in "
                "Stigler 1977.",
            ),
        ),
    )
)
PAGE = model_page(
    "normal_variance",
    "Normal variance",
    "Learn how noisy measurements are.",
    ("More models", 1),
    Reader(VARIANCE),
)

if __name__ == "__main__":
    navigate()
