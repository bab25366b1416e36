"""The exact answer beside the tables that the lecture got from BUGS."""

import math

from bayes_app.blocks import Block, button, buttons, say, table
from bayes_app.form import Form
from bayes_app.groups.shrinkage import quantities
from bayes_app.groups.study import LECTURE_RATES, Study
from bayes_app.wording import figure, plain

# Mean, sd and the Monte Carlo error that BUGS reported, as printed in the lecture.
BUGS = {
    0.001: {
        "μ": (0.1316, 0.1296, 0.008272),
        "τ": (10001.3, 3194.89, 17.9655),
        "p1": (0.5328, 0.0322, 0.00205),
        "p2": (0.5326, 0.0322, 0.00205),
    },
    2: {
        "μ": (0.1398, 0.196, 0.00191),
        "τ": (5.512, 1.603, 0.01041),
        "p1": (0.6122, 0.07851, 5.701e-4),
        "p2": (0.4698, 0.08052, 5.129e-4),
    },
    10000: {
        "μ": (-0.0054, 0.9929, 0.004380),
        "τ": (0.001497, 3.86e-4, 1.62e-6),
        "p1": (0.7006, 0.09994, 4.151e-4),
        "p2": (0.4008, 0.10689, 4.637e-4),
    },
}
_POORLY_MIXED = 1000  # effective draws


def against_bugs(form: Form, study: Study) -> list[Block]:
    if not study.is_lectures or study.tau.rate not in BUGS:
        defaults = dict.fromkeys(("a", "mu", "sd", "successes", "trials"))
        cases = (button(f"Ten coins, b = {b}", defaults | {"b": b}) for b in LECTURE_RATES)
        return [
            say("The lecture ran BUGS on the ten coins for three values of b."),
            buttons(*cases),
        ]
    exact, reported = quantities(study), BUGS[study.tau.rate]
    rows = []
    for name, (mean, sd, error) in reported.items():
        true_mean, true_sd = exact[name].mean(), exact[name].std()
        gap = f"{mean - true_mean:+.2g} ({abs(mean - true_mean) / error:.1f} MC errors)"
        rows.append(
            [
                name,
                figure(true_mean, true_sd),
                plain(mean),
                gap,
                figure(true_sd),
                plain(sd),
                f"{sd / true_sd - 1:+.1%}",
            ]
        )
    head = ["Quantity", "Exact mean", "BUGS mean", "Difference", "Exact sd", "BUGS sd", "Off by"]
    _, sd, error = reported["μ"]
    draws = round((sd / error) ** 2, 1 - math.floor(2 * math.log10(sd / error)))
    why = (
        f"BUGS draws at random, and its chain for μ was worth about {draws:,.0f} independent "
        "draws. "
    )
    if draws < _POORLY_MIXED:
        why += (
            "That is a poorly mixed chain. With τ so large, μ and the coins are tied together, "
            "and a sampler that moves one at a time can only creep."
        )
    else:
        why += "The differences are the noise of those draws."
    return [table("Exact and BUGS", head, rows), say(why)]
