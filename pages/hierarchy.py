"""Ten coins: each has its own chance, and all come from one population."""

import streamlit as st

from bayes_app.blocks import Block
from bayes_app.datasets import columns_of
from bayes_app.exports.group_models import jags_text, pymc_text
from bayes_app.exports.sheets import summary_sheet
from bayes_app.fields import joined
from bayes_app.form import Form
from bayes_app.groups.details import hyperparameters, new_group, one_group
from bayes_app.groups.lecture import against_bugs
from bayes_app.groups.shrinkage import quantities, shrinkage, summary_table
from bayes_app.groups.study import SUCCESSES, TRIALS, read_study
from bayes_app.models import Upload
from bayes_app.navigation import navigate
from bayes_app.page import Example, Files, Page, Panel
from bayes_app.panels.display import DISPLAY
from bayes_app.panels.downloads import downloads
from bayes_app.panels.own_data import own_data
from bayes_app.panels.panel import following
from bayes_app.panels.share import share
from bayes_app.wording import plain


def main(form: Form) -> list[Block]:
    return shrinkage(read_study(form))


def diagram(form: Form) -> None:
    study = read_study(form)
    mu, tau = study.mu, study.tau
    st.graphviz_chart(f"""digraph {{
        bgcolor=white; pad=0.2; rankdir=LR
        node [shape=box, style=rounded, fontname="sans-serif", fontsize=12]
        mu [label="μ ~ Normal({plain(mu.mu)}, sd {plain(mu.sigma)})\\nthe typical log-odds"]
        tau [label="τ ~ Gamma({plain(tau.shape)}, rate {plain(tau.rate)})\\nhow alike they are"]
        subgraph cluster {{
            label="for each {study.noun} i = 1 … {len(study.trials)}"; fontname="sans-serif"
            p [label="logit pᵢ ~ Normal(μ, variance 1/τ)\\nits own chance"]
            x [label="xᵢ ~ Binomial(nᵢ, pᵢ)\\nwhat we observe", style="rounded,filled"]
        }}
        mu -> p; tau -> p; p -> x
    }}""")
    st.caption(
        "Arrows show what is drawn from what. The data inform μ and τ, and through them each "
        "other's p."
    )


def programs(form: Form) -> None:
    study = read_study(form)
    model = study.successes, study.trials, study.mu, study.tau
    jags, pymc = st.tabs(["JAGS", "PyMC"])
    jags.code(jags_text(*model), language="r")
    pymc.code(pymc_text(*model), language="python")


def files(form: Form) -> Files:
    study = read_study(Form(form.texts))
    return {
        "Summary as CSV": (
            "summary.csv",
            lambda: summary_sheet(quantities(study), study.level, "equal"),
        )
    }


TUMOURS, RATS = columns_of("rat_tumours")
EXAMPLES = (
    Example(
        "Ten coins",
        {},
        "Heads in 20 tosses of each of ten coins, from a lecture on Bayesian estimation.",
        {"successes": SUCCESSES.default, "trials": TRIALS.default},
    ),
    Example(
        "Rat tumours",
        {"a": "1", "b": "0.5", "sd": "10"},
        "Rats with tumours in 71 experiments; the last is the current one. Data: Tarone 1982.",
        {"successes": joined(TUMOURS), "trials": joined(RATS)},
    ),
)
UPLOAD = Upload(
    "groups",
    "Give successes and trials with a row for each group, or outcomes with their group.",
    link_holds="Here the summary is the table of counts, so a link carries all of its rows.",
)
PAGE = Page(
    "hierarchy",
    "Ten coins",
    "A hierarchical model. Drag b from “all alike” to “each its own”.",
    ("More models", 5),
    main,
    {
        "table": Panel(
            "Summary table", following(read_study, lambda form, study: summary_table(study))
        ),
        "hyper": Panel("μ and τ", following(read_study, hyperparameters)),
        "group": Panel("One group", following(read_study, one_group), fields=("group",)),
        "new": Panel("A new group", following(read_study, new_group)),
        "diagram": Panel("Diagram", widgets=diagram),
        "bugs": Panel("Against BUGS", following(read_study, against_bugs)),
        "code": Panel("JAGS and PyMC", widgets=programs),
        "data": own_data(lambda form: UPLOAD),
        "axes": DISPLAY,
        "download": downloads(main, files),
        "share": share(lambda form: UPLOAD.link_holds),
    },
    lambda form: EXAMPLES,
    read=read_study,
)

if __name__ == "__main__":
    navigate()
