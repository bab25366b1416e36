"""The outline of a script: data, posterior, interval, figures, plot."""

import math
import re

from bayes_app.exports.scripts import priors, ranges
from bayes_app.exports.scripts.language import Language, number, vector
from bayes_app.exports.scripts.models import model_text, statistics
from bayes_app.exports.scripts.routes import solve
from bayes_core import BayesError, Distribution, Fit
from bayes_core.errors import level_of

_INTERVALS = {
    "equal": ("equal-tailed", "quantile((1 - level) / 2), quantile((1 + level) / 2)"),
    "lower": ("lower", "{lowest}, quantile(level)"),
    "upper": ("upper", "quantile(1 - level), {highest}"),
    "hpd": ("highest-density", ""),
}


def compose(language: Language, fit: Fit, level: float, kind: str, name: str) -> str:
    if kind not in _INTERVALS:
        raise BayesError(f"{kind!r} is not a kind of interval.")
    title, ends = _INTERVALS[kind]
    lowest, highest = map(number, fit.posterior.support())
    model = model_text(fit.data)
    body = [
        f"# The data: {model.story}.\n{language.let(**statistics(fit.data))}".strip(),
        language.define("log_likelihood", model.log_likelihood),
        *solve(language, fit, level, hpd=not ends),
    ]
    if ends:
        body.append(language.let(pieces=f"piece({ends.format(lowest=lowest, highest=highest)})"))
    body.append(language.block("report", title=title, digits=str(_digits(fit.posterior))))
    body.append(_plot(language, fit))
    unwanted = r"^\?" if priors.table(fit.prior) else r"\n\?.*"
    body = language.with_helpers(re.sub(unwanted, "", text, flags=re.M) for text in body if text)

    # The name goes in last and only here, so nothing in it is ever read as code or as a blank.
    settings = [
        language.assignment.format("name", language.quote(name)),
        language.let(level=number(level_of(level))),
    ]
    return "\n\n".join([language.block("start"), "\n".join(settings), *body]) + "\n"


def _digits(posterior: Distribution) -> int:
    """Five significant digits, and more where a narrow posterior's figures would look alike."""
    lo, hi = posterior.ppf([0.1, 0.9]).tolist()
    sharpness = max(abs(lo), abs(hi)) / (hi - lo) if 0 < hi - lo < math.inf else 1.0
    return min(5 + max(round(math.log10(sharpness)), 0), 15) if hi > lo else 10


def _plot(language: Language, fit: Fit) -> str:
    wide, close = ranges.plot_limits(fit)
    if fit.prior.discrete:
        return language.block("plot_values", limits=language.let(limits=vector(wide)))
    normalised = model_text(fit.data).normalised if fit.likelihood else ""
    likelihood = (
        f"exp(logpdf({normalised}, x))" if normalised else "rescaled(log_likelihood(x), top)"
    )
    curves = language.let(
        x=f"plot_points({', '.join(map(number, wide + close))})",
        posterior_curve="exp(log_posterior(x))",
        top="highest_finite(posterior_curve)",
        prior_curve="exp(log_prior(x))" if fit.prior.proper else "rescaled(log_prior(x), top)",
        likelihood_curve=likelihood,
    )
    return language.block(
        "plot_curves",
        curves=curves,
        prior="prior" if fit.prior.proper else "prior (improper, rescaled)",
        likelihood="normalized likelihood" if normalised else "likelihood (rescaled)",
    )
