"""Several priors meet the same data, one observation at a time."""

from collections.abc import Mapping
from typing import Any

from bayes_app.blocks import Block, columns, say, table
from bayes_app.charts.overlay import Trace, overlay
from bayes_app.exports.sheets import summary_sheet
from bayes_app.fields import joined
from bayes_app.form import Form
from bayes_app.learning.lab import Lab, fit_if_any, read_lab
from bayes_app.learning.order import order
from bayes_app.learning.streams import MAX_OBSERVATIONS
from bayes_app.learning.traces import traces
from bayes_app.models import Upload, choose_model
from bayes_app.navigation import navigate
from bayes_app.page import Example, Files, Page, Panel
from bayes_app.panels.display import DISPLAY
from bayes_app.panels.downloads import downloads
from bayes_app.panels.own_data import own_data
from bayes_app.panels.panel import following
from bayes_app.panels.share import share
from bayes_app.summary import figures, interval_name, result
from bayes_core import BayesError, Distribution
from bayes_core.posterior import adapted


def posteriors(lab: Lab) -> dict[str, Distribution]:
    fits = {pin.name: fit_if_any(pin.prior, lab.setting.data) for pin in lab.learners}
    return {name: fit.posterior for name, fit in fits.items() if fit}


def main(form: Form) -> list[Block]:
    lab = read_lab(form)
    setting, found = lab.setting, posteriors(lab)
    try:
        sentence = result(setting)
    except BayesError as error:
        sentence = say(str(error), "alert")
    drawn = [
        Trace(
            found[name],
            role,
            name.split(":")[0].replace("Your prior", "Yours"),
            setting.interval(found[name]).pieces * (role == "posterior"),
        )
        for name, role, _ in lab.learners
        if name in found
    ]
    # The axis reaches the priors and the last posterior, so that it holds still during playback.
    last = fit_if_any(setting.prior, lab.stream.first(len(lab.stream.values)))
    ends = [adapted(pin.prior, setting.data) for pin in lab.learners] + (
        [last.posterior] if last else []
    )
    axis = setting.axis(*found.values(), *ends * (not setting.look.zoomed))
    words = f"The posterior from each prior after {lab.seen} observations."
    chart = overlay(drawn, setting.look.limited(axis), words, "medium", setting.look.top or 0)
    if lab.stream.truth is not None:
        chart.upright(lab.stream.truth, "guide", height=1)
    rows = [
        [
            name,
            *(
                figures(found[name], setting.level, setting.kind)[::4]
                if name in found
                else ("", "no posterior")
            ),
        ]
        for name, _, _ in lab.learners
    ]
    head = ["Posterior from", "Mean", interval_name(setting.level, setting.kind)]
    figures_table = table("Posteriors", head, rows, [pin.role for pin in lab.learners])
    return [sentence, columns([setting.look.chart_buttons(), chart], [figures_table])]


def upload(form: Form) -> Upload:
    usual = choose_model(form).upload

    def fields(statistics: Mapping[str, Any], form: Form) -> dict[str, Any]:
        return {**usual.fields(statistics, form), "source": "summary", "seen": ""}

    return usual._replace(hint=f"{usual.hint} They are played in a random order.", fields=fields)


def files(form: Form) -> Files:
    lab = read_lab(Form(form.texts))
    return {
        "Summary as CSV": (
            "summary.csv",
            lambda: summary_sheet(posteriors(lab), lab.setting.level, lab.setting.kind),
        )
    }


COINS = (
    Example(
        "Three opinions",
        {"pin1": "a:30;b:30", "pin2": "a:2;b:12", "pin3": "a:12;b:2"},
        "Press Play: priors that start far apart are driven together.",
    ),
    Example(
        "A fair-looking coin",
        {"a": "100", "b": "100", "pin1": "a:1;b:1", "source": "listed", "observations": "1,1,1"},
        "Three heads in three tosses: the MLE says 1, but a coin that looks fair is still nearly "
        "fair.",
    ),
    Example(
        "Pigheaded priors",
        {
            "pin1": "prior:formula;formula:abs(theta-0.7)>0.15",
            "pin2": "prior:discrete;values:0.5;weights:1",
        },
        "What a prior rules out, no data can bring back: one is zero around the truth, one is "
        "sure of 0.5.",
    ),
    Example(
        "A run of successes",
        {"source": "listed", "observations": joined([1] * 12), "seen": "12"},
        "How long a run before you doubt that the coin is fair?",
    ),
)


def examples(form: Form) -> list[Example]:
    model = choose_model(form)
    real = []
    for each in model.examples:
        prior = {
            name: text
            for name, text in each.fields.items()
            if name in ("a", "b", "mu", "tau", "prior")
        }
        known = {name: text for name, text in each.data.items() if name in ("sigma", "p")}
        if each.observations:
            data = {"source": "listed", "observations": joined(each.observations), **known}
            real.append(Example(each.label, prior, each.story, data))
        elif float(each.data.get("n", "inf")) <= MAX_OBSERVATIONS:
            story = f"{each.story} Played in a random order."
            real.append(Example(each.label, prior, story, {"source": "summary", **each.data}))
    return [*COINS * (model.key == "binomial"), *real[: 4 - 2 * (model.key == "binomial")]]


PAGE = Page(
    "data_swamp",
    "Data swamp the prior",
    "Pin some priors, then play the data in.",
    ("Ideas about priors", 3),
    main,
    {
        "traces": Panel("Against n", following(read_lab, traces), fields=("point", "enough")),
        "order": Panel("Order and sufficiency", following(read_lab, order)),
        "data": own_data(upload),
        "axes": DISPLAY,
        "download": downloads(main, files),
        "share": share(),
    },
    examples,
    "traces",
    read_lab,
)

if __name__ == "__main__":
    navigate()
