"""The main scene of a model page: the result, the three curves and the headline figures."""

from bayes_app.analysis import Setting
from bayes_app.blocks import Block, button, buttons, say
from bayes_app.charts.chart import Chart
from bayes_app.charts.overlay import Trace, overlay
from bayes_app.form import Form
from bayes_app.settings import PRESENT, SHOW
from bayes_app.summary import claim, figures, interval_name, result, summary_table
from bayes_app.wording import percent
from bayes_core import BayesError, Discrete, Distribution, ImproperPosterior
from bayes_core.posterior import adapted


def likelihood_beside(prior: Distribution, setting: Setting) -> Distribution | None:
    """Scaled to area 1; or, beside a list of values, to sum to 1 over them."""
    data = setting.data
    if isinstance(prior, Discrete) and len(prior.values) > 1 and data.size:
        return Discrete.from_logs(prior.values, data.log_likelihood(prior.values))
    return data.likelihood if data.size else None


def three_curves(setting: Setting, size: str = "large") -> Chart:
    fit, shown = setting.fit, setting.revealed
    likelihood = likelihood_beside(fit.prior, setting)
    shaded = fit.posterior if shown == 3 else fit.prior
    pieces = setting.interval(shaded).pieces if shaded.proper else ()
    traces = [Trace(fit.prior, "prior", "Prior", pieces * (shown < 3))]
    if likelihood:
        traces.append(Trace(likelihood, "likelihood", "Likelihood", shown=shown > 1))
    if setting.data.size:
        traces.append(Trace(fit.posterior, "posterior", "Posterior", pieces, shown == 3))
    else:
        traces = [traces[0]._replace(name="Prior = posterior", shaded=pieces)]
    axis = setting.axis(*([fit.posterior] if setting.look.zoomed else [t.dist for t in traces]))
    mean, *_, interval = figures(shaded, setting.level, setting.kind)
    description = (
        f"Curves: {', '.join(trace.name.lower() for trace in traces if trace.shown)}. The last "
        f"has mean {mean}, and its shaded {interval_name(setting.level, setting.kind)} is "
        f"{interval}."
    )
    chart = overlay(traces, setting.look.limited(axis), description, size, setting.look.top or 0)
    if len(pieces) == 1 and not shaded.discrete:
        (lo, hi), view, middle = pieces[0], chart.x, shaded.median()
        room = min(hi - middle, view.hi - middle, middle - lo, middle - view.lo)
        if room > 0.05 * (view.hi - view.lo):
            chart.label(middle, 0, percent(setting.interval(shaded).mass, 4), "band")
    return chart


def refusal(setting: Setting, error: BayesError) -> list[Block]:
    """An improper posterior has no figures, but the curves that it came from can be seen."""
    traces = [Trace(adapted(setting.prior, setting.data), "prior", "Prior")]
    if setting.data.size and setting.data.likelihood:
        traces.append(Trace(setting.data.likelihood, "likelihood", "Likelihood"))
    axis = setting.look.limited(setting.axis(*(trace.dist for trace in traces)))
    chart = overlay(traces, axis, "The prior and the likelihood. There is no posterior.", "large")
    return [say(str(error), "alert"), chart]


def reveal_buttons(form: Form, setting: Setting, always: bool = False) -> list[Block]:
    if not (
        always
        or setting.revealed < 3
        or SHOW.name in form.texts
        or form.texts.get(PRESENT.name) == "1"
    ):
        return []
    labels = {"1": "Prior only", "2": "Reveal the data", "3": "Reveal the posterior"}
    steps = (button(v, {SHOW.name: k}, on=int(k) == setting.revealed) for k, v in labels.items())
    return [buttons(*steps, label="Curves shown", tone="reveal")]


def headline(setting: Setting) -> tuple[Block, Block]:
    """The sentence and the table. Neither gives away a posterior that is not yet revealed."""
    fit = setting.fit
    if setting.revealed == 3:
        rows = {"prior": fit.prior, "posterior": fit.posterior}
        return result(setting), summary_table(setting, rows)
    belief = claim(setting, fit.prior) if fit.prior.proper else "the prior is improper."
    seen = f" The data are {setting.model.describe(fit.data)}." * (setting.revealed == 2)
    return say(f"Before the data, {belief}{seen}", "result"), summary_table(
        setting, {"prior": fit.prior}
    )


def standard_scene(form: Form, setting: Setting) -> list[Block]:
    try:
        fit = setting.fit
    except ImproperPosterior as error:
        return refusal(setting, error)
    sentence, figures_table = headline(setting)
    blocks = [sentence, setting.look.chart_buttons(), three_curves(setting)]
    blocks += [*reveal_buttons(form, setting), figures_table]
    if not fit.prior.proper:
        text = (
            "The prior is improper: its area is infinite, so only its shape (its kernel) is drawn."
        )
        blocks.append(say(f"{text} The posterior is proper.", "small"))
    return blocks + (setting.explain(fit) if setting.revealed == 3 else [])
