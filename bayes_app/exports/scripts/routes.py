"""The four ways to a posterior, each as paragraphs of a script.

Each defines log_prior, quantile, post_mean, post_sd and post_mode, and `pieces` if asked for
the highest-density set.
"""

import math

from bayes_app.exports.scripts import priors, ranges
from bayes_app.exports.scripts.language import Language, number, vector
from bayes_app.exports.scripts.models import FAMILIES, model_text
from bayes_core import Beta, Distribution, Fit, Normal

_TABLE_TERM = "log(look_up(theta, values, weights))"
_FROM_BELOW = "piece(quantile(below), quantile(min(below + level, 1)))"
_CELLS = 300_000


def solve(language: Language, fit: Fit, level: float, hpd: bool) -> list[str]:
    if fit.prior.discrete:
        return _by_sum(language, fit, hpd)
    if type(fit.posterior) in FAMILIES:
        return _conjugate(language, fit, hpd)
    # A posterior that is all spikes still needs cells, so it takes the prior's.
    breaks = ranges.breaks(fit.posterior) or ranges.breaks(fit.prior)
    if hpd:
        breaks = sorted({*breaks, *ranges.near_waterline(fit.posterior, level)})
    parts = [leaf for _, leaf in priors.densities(fit.prior)]
    one_family = len({type(leaf) for leaf in parts}) == 1 and type(parts[0]) in FAMILIES
    if one_family and (not fit.data.size or fit.data.conjugate(parts[0])):
        return _conjugate_mixture(language, fit, breaks) + _from_cells(language, fit, hpd)
    return _by_integration(language, fit, breaks) + _from_cells(language, fit, hpd)


def _conjugate(language: Language, fit: Fit, hpd: bool) -> list[str]:
    family, posterior = type(fit.prior), fit.posterior
    names = FAMILIES[family].parameters
    given = dict(zip(names, map(number, priors.parameters(fit.prior)), strict=True))
    modes = posterior.highest_modes()
    inside = len(modes) == 1 and modes[0] not in posterior.support()
    huge = isinstance(posterior, Beta) and posterior.a + posterior.b > 1e5
    paragraphs = [
        f"# The prior is {_signature(fit.prior)}.\n" + language.let(**given),
        language.define("log_prior", priors.family_log_density(fit.prior, names)),
        "# The prior is conjugate, so the posterior is in the same family.\n"
        + language.let(
            **_update(fit, names), posterior=f"{family.__name__}({names[0]}_post, {names[1]}_post)"
        ),
        language.block("huge_beta_quantile" if huge else "quantile"),
        language.block("family"),
        language.let(post_mode=FAMILIES[family].mode)
        if inside
        else "# The density has no peak inside its range: it is flat, or highest at an end.\n"
        + language.let(post_mode=vector(modes)),
        language.define("log_posterior", "logpdf(posterior, theta)"),
    ]
    return paragraphs + [_family_hpd(language, posterior)] * hpd


def _signature(family: Distribution) -> str:
    text = f"{type(family).__name__}({', '.join(FAMILIES[type(family)].parameters)})"
    return text + ", where tau is an sd" * isinstance(family, Normal)


def _update(fit: Fit, names: tuple[str, str]) -> dict[str, str]:
    return dict(model_text(fit.data).update) or {f"{name}_post": name for name in names}


def _family_hpd(language: Language, posterior: Distribution) -> str:
    modes, (lo, hi) = posterior.modes(), posterior.support()
    if len(modes) == 2:
        return language.block("hpd_two_ends")
    if not modes:
        note, below = "is flat, so no interval is shorter than the central one", "(1 - level) / 2"
    elif modes[0] == lo:
        note, below = "only falls, so the shortest interval starts at the lowest value", "0"
    elif modes[0] == hi:
        note, below = "only rises, so the shortest interval ends at the highest value", "1 - level"
    else:
        return language.block("hpd_one_peak")
    return f"# The density {note}.\n" + language.let(below=below, pieces=_FROM_BELOW)


def _conjugate_mixture(language: Language, fit: Fit, breaks: list[float]) -> list[str]:
    weights, parts = zip(*priors.densities(fit.prior), strict=True)
    family, spikes = type(parts[0]), priors.table(fit.prior)
    names = first, second = FAMILIES[family].parameters
    columns = zip(*map(priors.parameters, parts), strict=True)
    given = dict(zip(names, map(vector, columns), strict=True))
    lo, hi = parts[0].support()
    inner = [x for x in breaks if lo < x < hi] or [0.5]
    return [
        f"# The prior mixes components {_signature(parts[0])}.\n"
        + language.let(shares=vector(float(f"{weight:.14g}") for weight in weights), **given),
        language.define("family", f"{family.__name__}({first}, {second})", ", ".join(names)),
        _spikes(language, spikes),
        "# Each component is conjugate, so it is updated by itself.\n"
        + language.let(**_update(fit, names)),
        language.block(
            "mixture",
            given=f"{first}, {second}",
            updated=f"{first}_post, {second}_post",
            anywhere=number(inner[len(inner) // 2]),
        ),
        _cut_into_cells(language, breaks),
        language.block("mixture_cells"),
    ]


def _by_integration(language: Language, fit: Fit, breaks: list[float]) -> list[str]:
    return [
        "# The prior.\n" + "\n\n".join(priors.define_prior(language, fit.prior)),
        _spikes(language, priors.table(fit.prior)),
        _cut_into_cells(language, breaks),
        language.block("integrate"),
        _caution(language, fit),
    ]


def _caution(language: Language, fit: Fit) -> str:
    missed = ranges.out_of_reach(fit.posterior)
    parts = ranges.leaves(fit.prior)
    if len(parts) > 1:  # each component's own area then matters, unless a library knows it
        missed += sum(ranges.out_of_reach(leaf) for _, leaf in parts if type(leaf) not in FAMILIES)
    return language.block("caution") if missed > 1e-5 else ""


def _spikes(language: Language, masses: dict[float, float]) -> str:
    if not masses:
        return ""
    listed = language.let(spikes=vector(masses), spike_prior=vector(masses.values()))
    return f"# Spikes: single values that have prior probability of their own.\n{listed}"


def _cut_into_cells(language: Language, breaks: list[float]) -> str:
    each = max(round(_CELLS / len(breaks), -4), 10_000)
    return language.block("cells", breaks=language.let(breaks=vector(breaks)), each=number(each))


def _from_cells(language: Language, fit: Fit, hpd: bool) -> list[str]:
    posterior = fit.posterior
    modes = posterior.highest_modes()
    if posterior.atoms()[1].any():
        mode = language.block("mode_of_spikes")
    elif len(modes) > 1:
        mode = language.block("tied_modes", valleys=language.code(vector(ranges.valleys(modes))))
    else:
        mode = language.block("mode") if modes else _flat_top(language)
    paragraphs = [language.block("cell_quantile"), mode, *_missing_moments(language, posterior)]
    if hpd:
        paragraphs += [language.block(name) for name in ("cell_heights", "highest", "cell_pieces")]
    return paragraphs


def _flat_top(language: Language) -> str:
    return "# The top is flat, so there is no mode.\n" + language.let(post_mode="[]")


def _missing_moments(language: Language, posterior: Distribution) -> list[str]:
    moments = {"post_mean": posterior.mean(), "post_sd": posterior.var()}
    missing = {name: "nan" for name, value in moments.items() if not math.isfinite(value)}
    note = "# The tail is so heavy that this sum never settles, however far the cells go.\n"
    return [note + language.let(**missing)] if missing else []


def _by_sum(language: Language, fit: Fit, hpd: bool) -> list[str]:
    masses = priors.table(fit.prior)
    listed = [language.let(values=vector(masses), weights=vector(masses.values()))] * bool(masses)
    if priors.densities(fit.prior):
        runs = [f"whole_numbers({number(a)}, {number(b)})" for a, b in ranges.whole_spans(fit)]
        theta = runs[0]
        for more in runs[1:] + ["values"] * bool(masses):
            theta = f"union({theta}, {more})"
        note = "# The prior, on all the whole numbers that matter.\n"
    else:
        theta, note = "values", "# The prior, as a table.\n"
    definitions = priors.define_prior(language, fit.prior, _TABLE_TERM * bool(masses))
    paragraphs = [
        note + "\n".join([*listed, language.let(theta=theta)]),
        *definitions,
        language.block("sum"),
        _caution(language, fit),
        language.block("mode_of_values") if fit.posterior.modes() else _flat_top(language),
    ]
    return paragraphs + [language.block("highest"), language.block("value_pieces")] * hpd
