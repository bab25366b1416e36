"""Successes with a known chance, out of a number of trials that is to be learnt."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bayes_app.analysis import Reader
from bayes_app.fields import Column, Number, joined
from bayes_app.form import Form
from bayes_app.model_page import model_page
from bayes_app.models import Algebra, Model, Upload, register
from bayes_app.navigation import navigate
from bayes_app.page import Example
from bayes_app.priors.families import GAMMA
from bayes_app.sliders import Even
from bayes_app.wording import counted, plain
from bayes_core import BinomialTrials

P = Number(
    "p", "Known chance p", "0.3", "The chance that each trial succeeds.", Even(0, 1), 1e-4, 1
)
Y = Number("y", "Observed successes y", "12", "How many succeeded.", Even(0, 100), 0, whole=True)
MORE = Column(
    "more", "Further counts", "", "Repeats of the experiment, with commas between.", Y, 199
)


def read(form: Form) -> BinomialTrials:
    p = form(P)
    return BinomialTrials(tuple(map(int, (form(Y), *form(MORE)))), p)


def as_fields(counts: list[int]) -> dict[str, Any]:
    return {"y": counts[0], "more": joined(counts[1:])} if counts else {}


def uploaded(statistics: Mapping[str, Any], form: Form) -> dict[str, Any]:
    return as_fields(sorted(statistics["counts"]))  # the sorted counts are the sufficient statistic


def describe(data: BinomialTrials) -> str:
    repeats = f" in {data.size:.0f} repeats" * (data.size > 1)
    return (
        f"{counted(data.statistic, 'success', 'successes')}{repeats} at a chance of {plain(data.p)}"
    )


SHAPE, RATE = GAMMA.starting_at(4, 0.15).fields
TRIALS = register(
    Model(
        key="trials",
        title="Unknown n",
        page="unknown_n",
        meaning="the number of trials",
        statistic="Successes",
        unit="repeats",
        observation="Counts",
        read=read,
        write=lambda data: {"p": data.p, **as_fields(list(data.counts))},
        describe=describe,
        blank=lambda form: BinomialTrials((), form(P)),
        family=replace(
            GAMMA,
            fields=(
                replace(SHAPE, help="The gamma curve is read at whole numbers. Its mean is a / b."),
                replace(RATE, help="A smaller rate allows more trials."),
            ),
        ),
        formula="1/(theta+1)",
        typical=(0, 100),
        algebra=Algebra("y", "", r"\prod_i\binom\theta{y_i}<p>^{y_i}(1-<p>)^{\theta-y_i}"),
        upload=Upload(
            "counts",
            "Give one count for each repeat of the experiment.",
            uploaded,
            link_holds="No one number sums these counts up, so a link carries them all, sorted.",
        ),
        examples=(
            Example(
                "Paris births",
                {"prior": "flat"},
                "241,945 girls were born in Paris in 1745–70. If 49% of babies are girls, how many "
                "births were there? (There were 493,472.) Data: Laplace 1781.",
                {"p": "0.49", "y": "241945"},
            ),
            Example(
                "Placenta previa",
                {"prior": "jeffreys"},
                "437 girls were born with placenta previa. If 48.5% of babies are girls, how many "
                "such births were there? (980: that chance is wrong for them.) "
                "Data: Gelman et al., Bayesian Data Analysis.",
                {"p": "0.485", "y": "437"},
            ),
        ),
    )
)
PAGE = model_page(
    "unknown_n",
    "Binomial with unknown n",
    "You saw the successes. How many trials were there?",
    ("More models", 4),
    Reader(TRIALS),
)

if __name__ == "__main__":
    navigate()
