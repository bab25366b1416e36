"""The groups page's fields, and the fit that they give."""

import threading
from dataclasses import dataclass

from cachetools import LRUCache, cached

from bayes_app import progress
from bayes_app.blocks import button
from bayes_app.fields import Column, Number, joined
from bayes_app.form import Form
from bayes_app.settings import Look, read_level, read_look
from bayes_app.sliders import Ratio
from bayes_core import Gamma, Normal, Pooled, pool
from bayes_core.pooling import MAX_GROUPS, MAX_TRIALS

COINS = (14, 8, 11, 14, 11, 11, 8, 10, 12, 8), (20,) * 10
LECTURE_RATES = ("0.001", "2", "10000")
_COUNT = Number("", "", "0", lo=0, hi=MAX_TRIALS, whole=True)
SUCCESSES = Column("successes", "Successes", joined(COINS[0]), cell=_COUNT, longest=MAX_GROUPS)
TRIALS = Column("trials", "Trials", joined(COINS[1]), cell=_COUNT, longest=MAX_GROUPS)
_HELP = "A small b says that the groups are alike. A large b lets them differ."
_RATE = Number("b", "Rate b of τ's prior", "2", _HELP, Ratio(0.001, 10_000), lo=0, open=True)
_SHAPE = Number(
    "a", "Shape a of τ's prior", "10", "τ is a precision: Gamma(a, b).", lo=0, open=True
)
_MEAN = Number("mu", "Mean of μ's prior", "0", "μ is the typical log-odds of a group.")
_SD = Number("sd", "Sd of μ's prior", "1", "How unsure you are of μ.", lo=0, open=True)
_MANY = 100  # groups that take long enough for a progress bar

Counts = tuple[int, ...]


@dataclass(frozen=True)
class Study:
    successes: Counts
    trials: Counts
    mu: Normal
    tau: Gamma
    level: float
    look: Look

    @property
    def fit(self) -> Pooled:
        return _pooled(self.successes, self.trials, self.mu, self.tau)

    @property
    def is_lectures(self) -> bool:
        return (self.successes, self.trials, self.mu, self.tau.shape) == (*COINS, Normal(0, 1), 10)

    @property
    def noun(self) -> str:
        return "coin" if (self.successes, self.trials) == COINS else "group"


@cached(
    LRUCache(2 * MAX_GROUPS, getsizeof=lambda fit: 100 + len(fit.groups)), lock=threading.Lock()
)
def _pooled(successes: Counts, trials: Counts, mu: Normal, tau: Gamma) -> Pooled:
    return pool(
        successes, trials, mu, tau, progress.listener.get() if len(trials) > _MANY else None
    )


def read_study(form: Form) -> Study:
    form.heading("Prior", "prior")
    rate = form(_RATE)
    chosen = form.text(_RATE)
    form.buttons(
        *(button(f"b = {b}", {"b": b}, on=b == chosen) for b in LECTURE_RATES),
        label="The lecture's values",
    )
    shape, mean, sd = form(_SHAPE), form(_MEAN), form(_SD)
    form.heading("Data", "likelihood", button("Use my data", {"panel": "data"}))
    successes, trials = form.table([SUCCESSES, TRIALS], "row")
    if not form.problems:
        if not trials:
            form.blame(TRIALS, "has no rows: add at least one")
        for row, (y, n) in enumerate(zip(successes, trials, strict=True), start=1):
            if y > n:
                form.blame(
                    SUCCESSES, f"in row {row} is {y:.0f}, more than that row's {n:.0f} trials"
                )
    level, look = read_level(form), read_look(form)
    form.check()
    return Study(
        tuple(map(int, successes)),
        tuple(map(int, trials)),
        Normal(mean, sd),
        Gamma(shape, rate),
        level,
        look,
    )
