"""Does it work? Nature draws θ, the scientist draws data, and the intervals are scored."""

import math
from typing import NamedTuple

import numpy as np

from bayes_app.blocks import Block, buttons, columns, say
from bayes_app.charts.axes import covering
from bayes_app.charts.chart import Axis, Chart
from bayes_app.charts.overlay import Trace, axis_for, overlay
from bayes_app.coverage import Experiments, experiments
from bayes_app.exports.sheets import sheet
from bayes_app.fields import Choice, Number
from bayes_app.form import Form
from bayes_app.memo import remembered
from bayes_app.models import Model, choose_model
from bayes_app.navigation import navigate
from bayes_app.page import Example, Files, Page
from bayes_app.panels.display import DISPLAY
from bayes_app.panels.downloads import downloads
from bayes_app.panels.share import share
from bayes_app.priors.picker import read_prior
from bayes_app.settings import Look, read_interval, read_look, read_seed
from bayes_app.sliders import Even
from bayes_app.summary import interval_name
from bayes_app.wording import bold, percent
from bayes_core import BayesError, Distribution
from bayes_core.posterior import adapted

RUNS, DRAWN = 1000, 40
NATURE = Choice(
    "nature",
    "Nature's prior",
    "same",
    "Where the true values come from.",
    {"same": "Same as yours", "other": "Different"},
)
SIZE = Number(
    "n", "Sample size n", "10", "The size of each experiment.", Even(1, 100), 1, 1e6, whole=True
)


class Study(NamedTuple):
    model: Model
    yours: Distribution
    natures: Distribution
    level: float
    kind: str
    runs: Experiments
    look: Look


run = remembered(experiments)


def read_study(form: Form) -> Study:
    model = choose_model(form)
    prior = read_prior(form, model, heading="Your prior")
    form.heading("Nature's prior", "accent")
    other = model.family.read(form, "_nature") if form(NATURE) == "other" else None
    form.heading("Experiments", "likelihood")
    blank, size, seed = model.blank(form), form(SIZE), read_seed(form)
    level, kind = read_interval(form)
    look = read_look(form)
    form.check()
    yours = adapted(prior.build(blank), blank)
    natures = adapted(other(), blank) if other else yours
    if not natures.proper:
        raise BayesError(
            "Nature cannot draw θ from an improper prior. Give it a different, proper one."
        )
    return Study(
        model,
        yours,
        natures,
        level,
        kind,
        run(natures, yours, blank, size, RUNS, level, kind, seed),
        look,
    )


def first_intervals(study: Study, axis: Axis) -> Chart:
    runs = study.runs
    words = f"The first {DRAWN} intervals, each with its true θ as a dot. Misses are marked."
    chart = Chart(
        Axis(f"The first {DRAWN} experiments (dots are the true θ)", 0, DRAWN + 1, True),
        axis._replace(title="Interval"),
        words,
    )
    for role, hit in (("band", True), ("accent", False)):
        chosen = np.flatnonzero(runs.covered[:DRAWN] == hit)
        pieces = [(i + 1, lo, i + 1, hi) for i in chosen.tolist() for lo, hi in runs.pieces(i)[:5]]
        chart.add("rules", role, *np.reshape(pieces, (-1, 4)).T)
        chart.add("points", role, chosen + 1, runs.theta[chosen].clip(axis.lo, axis.hi))
        for i in chosen[:8].tolist() if not hit else ():
            chart.label(i + 1, float(np.clip(runs.theta[i], axis.lo, axis.hi)), "×", role)
    return chart


def running_share(study: Study) -> Chart:
    n = np.arange(1, RUNS + 1)
    share = 100 * study.runs.covered.cumsum() / n
    y = covering(
        "Share covered so far, in %",
        [*share[30:], 100 * study.level - 5, min(100, 100 * study.level + 5)],
        (0, 100),
    )
    chart = Chart(
        Axis("Experiments", 0, RUNS),
        y,
        "The share of intervals that cover θ, as experiments add up.",
    )
    chart.add("lines", "posterior", n[4::5], share[4::5])
    chart.level(100 * study.level, "guide", f"Claimed: {percent(study.level, 10)}")
    return chart


def main(form: Form) -> list[Block]:
    study = read_study(form)
    hits, level = int(study.runs.covered.sum()), study.level
    error = math.sqrt(level * (1 - level) / RUNS)
    if study.natures == study.yours:
        moral = "Nature's prior is yours, so the intervals keep their promise"
        moral += (
            ", and point masses make them hold more than asked."
            if len(study.yours.atoms()[0])
            else f", give or take {percent(2 * error, 2)} for chance."
        )
    elif abs(hits / RUNS - level) < 2 * error:
        moral = "Nature's prior is not yours, yet here that does little harm."
    else:
        moral = (
            "Nature's prior is not yours, so the promise does not hold. More data would narrow "
            "the gap, unless your prior rules the truth out."
        )
    sentence = (
        f"The {interval_name(level, study.kind)} covered the true θ in {bold(f'{hits:,}')} of "
        f"{RUNS:,} experiments: {bold(percent(hits / RUNS, 4))}. {moral}"
    )
    axis = axis_for(
        study.look.title(study.model.meaning), [study.natures, study.yours], study.model.domain
    )
    axis = study.look.limited(axis)
    traces = [Trace(study.natures, "accent", "Nature's prior")] * (study.natures != study.yours)
    priors = overlay([*traces, Trace(study.yours, "prior", "Your prior")], axis, "The two priors.")
    return [
        say(sentence, "result"),
        buttons(*study.look.undoing(), tone="chart"),
        first_intervals(study, axis),
        columns([running_share(study)], [priors]),
    ]


def files(form: Form) -> Files:
    runs = read_study(Form(form.texts)).runs
    rows = zip(
        runs.theta.tolist(),
        runs.statistics.tolist(),
        runs.covered.astype(int).tolist(),
        strict=True,
    )
    table_rows = [("theta", "statistic", "covered"), *rows]
    return {"Experiments as CSV": ("experiments.csv", lambda: sheet(table_rows))}


CASES = (
    Example(
        "Nature agrees",
        {"a": "4", "b": "6"},
        "Beta(4, 6) is the prior for MoMA's young artists in Johnson, Ott and Dogucu, Bayes Rules!",
    ),
    Example(
        "Confident and wrong",
        {"a": "20", "b": "20", "nature": "other", "a_nature": "2", "b_nature": "5"},
        "Raise n to see the data repair it.",
    ),
    Example(
        "Vague and wrong",
        {"a": "1", "b": "1", "nature": "other", "a_nature": "2", "b_nature": "5"},
        "A vague prior is wrong more cheaply.",
    ),
)
PAGE = Page(
    "calibration",
    "Does it work?",
    "Nature draws θ from a prior, you draw data and give an interval. A thousand times.",
    ("Ideas about priors", 4),
    main,
    {"axes": DISPLAY, "download": downloads(main, files), "share": share()},
    lambda form: CASES * (choose_model(form).key == "binomial"),
    read=read_study,
)

if __name__ == "__main__":
    navigate()
