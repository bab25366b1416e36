"""The frequentist answer beside the Bayesian one."""

import math

from scipy import special

from bayes_app.analysis import Setting
from bayes_app.blocks import Block, columns, say, table
from bayes_app.charts.axes import covering
from bayes_app.charts.ladder import Rung, ladder
from bayes_app.form import Form
from bayes_app.panels.panel import ModelPanel
from bayes_app.summary import figures
from bayes_app.wording import bold, figure, percent


def _scene(form: Form, setting: Setting) -> list[Block]:
    data, posterior, level = setting.data, setting.fit.posterior, setting.level
    if not data.size:
        return [
            say(
                "With no data there is no frequentist answer. The Bayesian one is the prior.",
                "note",
            )
        ]
    mle, error = float(data.mle), data.standard_error
    reach = float(special.ndtri((1 + level) / 2)) * error
    exact, wald = data.confidence_interval(level), (mle - reach, mle + reach)
    mean, _, _, sd, credible = figures(posterior, level, setting.kind)
    exact_text, wald_text = (
        " to ".join(figure(float(x), error) for x in ends) for ends in (exact, wald)
    )
    sure = percent(level, 10)
    rows = [
        ["Estimate", f"MLE {figure(mle, error)}", f"mean {mean}"],
        ["Uncertainty", f"standard error {figure(error)}", f"sd {sd}"],
        [f"{sure} interval", f"exact {exact_text}", credible],
        ["Approximation", f"Wald {wald_text}", ""],
    ]
    rungs = [
        Rung("Credible", setting.interval(posterior).pieces, "band", posterior.mean()),
        Rung("Confidence, exact", (exact,), "likelihood", mle),
        Rung("Confidence, Wald", (wald,), "likelihood", mle),
    ]
    ends = [end for rung in rungs for piece in rung.pieces for end in piece if math.isfinite(end)]
    chart = ladder(
        rungs,
        covering(setting.look.title(setting.model.meaning), ends),
        "The intervals of the table.",
    )
    chart.size = "small"
    blocks = [
        columns([table("Two answers", ["", "Frequentist", "Bayesian"], rows)], [chart]),
        say(
            f"A {bold('confidence interval')} is a claim about the method: over many repeats of "
            f"the experiment, at least {sure} of exact intervals cover the true value, whatever "
            f"it is. It does not say that this one does with probability {sure}."
        ),
        say(
            f"A {bold('credible interval')} is a claim about the parameter: given this prior and "
            f"these data, it lies inside with probability {sure}. It does not promise that rate "
            "of success for each true value, and another prior gives another interval."
        ),
    ]
    if not error or wald[0] < data.domain[0] or wald[1] > data.domain[1]:
        fault = "reaches impossible values" if error else "has no width"
        blocks.append(say(f"Wald's estimate ± z × standard error fails here: it {fault}.", "note"))
    return blocks


FREQUENTIST = ModelPanel("Frequentist", _scene)
