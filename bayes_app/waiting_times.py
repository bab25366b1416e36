"""What the two exponential models share: the same data, read as a rate or as a mean."""

from math import lgamma, log
from typing import Any

from bayes_app.datasets import values_of
from bayes_app.fields import Number, written
from bayes_app.form import Form
from bayes_app.models import Algebra, Upload
from bayes_app.page import Example
from bayes_app.sliders import Even, Ratio
from bayes_app.wording import counted, plain
from bayes_core import ExponentialMean, ExponentialRate

N = Number(
    "n", "Waits observed n", "8", "How many waiting times you have.", Even(0, 150), 0, whole=True
)
TOTAL = Number("total", "Total time t", "20", "The waiting times, added up.", Ratio(0.1, 1000), 0)


def waiting_times(
    kind: type[ExponentialRate | ExponentialMean], prior: dict[str, str]
) -> dict[str, Any]:
    """The parts of a `Model` that concern the data. `prior` goes with the real example."""

    def read(form: Form) -> ExponentialRate | ExponentialMean:
        n, total = form(N), form(TOTAL)
        if n and not total:
            form.blame(TOTAL, "must be above 0 when there are data")
        return kind(total, int(n)) if n and total else kind(0, 0)

    hours = values_of("air_conditioning")
    story = "Hours between failures of an aircraft's air conditioning, sorted. Data: Proschan 1963."
    data = written({"n": len(hours), "total": hours.sum()})
    return {
        "statistic": "Total time",
        "unit": "waits",
        "observation": "Waiting times",
        "read": read,
        "write": lambda data: {"n": data.n, "total": data.total},
        "describe": lambda data: f"{counted(data.n, 'wait')} totalling {plain(data.total, 10)}",
        "blank": lambda form: kind(0, 0),
        "upload": Upload("waiting", "Give waiting times, or a frequency table."),
        "examples": (Example("Air conditioning", prior, story, data, hours.tolist()),),
    }


def algebra(kernel: str) -> Algebra:
    constant = r"\frac{<total>^{<n>-1}}{\Gamma(<n>)}"
    ratio = r"\,\frac{<b>^<a>}{\Gamma(<a>)}\,\frac{\Gamma(<a>+<n>)}{(<b>+<total>)^{<a>+<n>}}"
    return Algebra(
        "t",
        constant,
        kernel,
        ("<a>+<n>", "<b>+<total>"),
        constant + ratio,
        lambda data: (data.n - 1) * log(data.total) - lgamma(data.n),
    )
