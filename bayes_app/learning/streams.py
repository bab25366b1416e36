"""Where the observations come from, and in what order."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from bayes_app.blocks import button
from bayes_app.fields import Choice, Column, Number
from bayes_app.form import Form
from bayes_app.models import Model
from bayes_app.priors.kind import place
from bayes_app.settings import read_seed
from bayes_core import BayesError, Data
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import Array

MAX_OBSERVATIONS = 10_000
_SOURCES = {
    "simulated": "Simulated from a true θ",
    "listed": "A list of values",
    "summary": "A sample's summary",
}
_HELP = "A summary is dealt out as a random sample that has exactly that summary."
SOURCE = Choice(
    "source", "Data from", "simulated", _HELP, _SOURCES, {key: {"seen": None} for key in _SOURCES}
)
_LENGTH = Number("length", "Observations in all", "200", lo=1, hi=MAX_OBSERVATIONS, whole=True)


@dataclass(frozen=True, eq=False)
class Stream:
    blank: Data
    values: Array
    truth: float | None = None

    def first(self, count: int) -> Data:
        return self.blank.combine(self.values[:count])

    @lazy
    def steps(self) -> tuple[int, ...]:
        """Sample sizes to stop at: each one, or ever wider strides through a long stream."""
        total = len(self.values)
        if total <= 200:
            return tuple(range(total + 1))
        return tuple(
            np.union1d(np.arange(40), np.geomspace(40, total, 160).round()).astype(int).tolist()
        )


def dealt_out(data: Data, seed: int) -> Array:
    """A random sample with the same size and sufficient statistic."""
    generator, total, size = np.random.default_rng(seed), data.statistic, int(data.size)
    if data.size != size or size > MAX_OBSERVATIONS:
        raise BayesError(f"To be played, n must be a whole number up to {MAX_OBSERVATIONS:,}.")
    if not size:
        return np.empty(0)
    if counts := getattr(data, "counts", None):  # no shorter statistic is sufficient
        return generator.permutation(np.array(counts, np.float64))
    if data.statistic_range(1) == (0, 1):
        return generator.permutation(np.arange(size) < total).astype(float)
    if data.whole_statistic:
        return generator.multinomial(int(total), np.full(size, 1 / size)).astype(float)
    sample: Array = data.simulate(np.full(size, data.mle), 1, generator)
    return (
        sample + (total - float(sample.mean()))
        if data.domain[0] == -math.inf
        else sample * total / float(sample.sum())
    )


@lru_cache(16)
def _simulated(blank: Data, truth: float, length: int, seed: int) -> Stream:
    return Stream(
        blank, blank.simulate(np.full(length, truth), 1, np.random.default_rng(seed)), truth
    )


@lru_cache(16)
def _listed(blank: Data, values: tuple[float, ...]) -> Stream:
    return Stream(blank, np.array(values))


@lru_cache(16)
def _summarised(data: Data, seed: int) -> Stream:
    return Stream(data.combine(np.empty(0)), dealt_out(data, seed))


def read_stream(form: Form, model: Model) -> Stream | None:
    """None if a field is at fault."""
    form.heading("Data", "likelihood", button("Use my data", {"panel": "data"}))
    source = form(SOURCE)
    if source == "summary":
        data, seed = model.read(form), read_seed(form)
        return None if form.problems else _summarised(data, seed)
    blank = model.blank(form)
    lo, hi = blank.statistic_range(1)
    if source == "listed":
        cell = Number("", "", "0", lo=max(lo, -1e50), hi=min(hi, 1e50), whole=blank.whole_statistic)
        values = form(
            Column("observations", f"{model.observation}, with commas between", "1,1,1", cell=cell)
        )
        return None if form.problems else _listed(blank, values)
    field = place(
        "truth", "True θ", model, 0.7, "The value that makes the data. No prior is told it."
    )
    positive = not blank.whole_statistic and blank.domain[0] == 0
    truth = form(
        replace(
            field,
            whole=blank.whole_parameter,
            open=positive,
            hi=min(field.hi, 1e6) if blank.whole_statistic else field.hi,
        )
    )
    length, seed = int(form(_LENGTH)), read_seed(form)
    return None if form.problems else _simulated(blank, truth, length, seed)
