"""The posterior derived twice: by recognising its kernel, and through the marginal likelihood."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

import streamlit as st

from bayes_app import latex
from bayes_app.analysis import Setting, fitted
from bayes_app.latex import filled, number, scientific
from bayes_app.models import Algebra
from bayes_app.panels.panel import ModelPanel
from bayes_app.priors.families import FAMILIES, Family
from bayes_app.wording import from_log
from bayes_core import BayesError, Distribution, Formula, Mixture, PointMass

_SYMBOLS = {
    "mu": r"\mu",
    "tau": r"\tau",
    "sigma": r"\sigma",
    "mean": r"\bar y",
    "total": "t",
    "ss": "S",
}


class _Algebra:
    """The model's templates, filled with symbols or with the page's numbers."""

    def __init__(self, setting: Setting) -> None:
        self.templates: Algebra = setting.model.algebra
        self.y = self.templates.observed
        written = setting.model.write(setting.data)
        self.numbers = {name: number(v) for name, v in written.items() if not isinstance(v, str)}
        family = setting.model.family
        if type(setting.fit.prior) is family.member:
            prior: Any = setting.fit.prior
            self.numbers |= {
                f.name: number(v) for f, v in zip(family.fields, astuple(prior), strict=True)
            }
        self.symbols = {name: _SYMBOLS.get(name, name) for name in self.numbers}

    def both(self, template: str) -> tuple[str, str]:
        return filled(template, self.symbols), filled(template, self.numbers)


def _with(template: str, first: str, second: str) -> str:
    return filled(template, {"1": first, "2": second})


def _member(dist: Any) -> str:
    if isinstance(dist, PointMass):
        return rf"\delta_{{{number(dist.at)}}}"
    if family := FAMILIES.get(type(dist)):
        first, second = map(number, astuple(dist))
        return rf"\text{{{family.title}}}({first},\ {second})"
    return r"p_i(\theta)"


def _lines(left: str, *rights: str) -> str:
    return (
        "$$\n" + rf"\begin{{aligned}}{left} &" + r" \\[3pt] &".join(rights) + "\\end{aligned}\n$$"
    )


def _conjugate(setting: Setting, algebra: _Algebra, family: Family) -> tuple[list[str], list[str]]:
    fit, y, templates = setting.fit, algebra.y, algebra.templates
    assert templates.updated
    posterior: Any = fit.posterior
    slots = [f"<{field.name}>" for field in family.fields]
    prior_kernel, prior_area = (
        t.replace("<1>", slots[0]).replace("<2>", slots[1]) for t in (family.kernel, family.area)
    )
    symbols, numbers = algebra.both(rf"{templates.kernel}\times {prior_kernel}")
    after = [number(value) for value in astuple(posterior)]
    primed = [algebra.symbols[field.name] + "'" for field in family.fields]
    easy = [
        "Multiply likelihood by prior, and drop every factor that is free of θ.",
        _lines(
            rf"p(\theta\mid {y})",
            rf"\propto {symbols} \;\propto\; {_with(family.kernel, *primed)}",
            rf"\propto {numbers} \;\propto\; {_with(family.kernel, *after)}",
        ),
        f"That is the kernel of the prior's own family, {family.title.lower()}, with new "
        "parameters:",
        *(
            _lines(name, "= {} = {} = {}".format(*algebra.both(rule), value))
            for name, rule, value in zip(primed, templates.updated, after, strict=True)
        ),
        _lines(rf"\theta\mid {y}", rf"\sim {_member(posterior)}"),
    ]
    if fit.log_evidence is None:
        return easy, []
    joint = algebra.both(
        rf"{templates.constant}\,{templates.kernel}\,\frac{{{prior_kernel}}}{{{prior_area}}}"
    )
    evidence, value = algebra.both(templates.evidence), scientific(from_log(fit.log_evidence))
    density = [
        rf"\frac{{{_with(family.kernel, *p)}}}{{{_with(family.area, *p)}}}" for p in (primed, after)
    ]
    hard = [
        "First integrate θ out, to find how probable the data were under the prior.",
        _lines(
            f"p({y})",
            rf"= \int {joint[0]}\,d\theta",
            f"= {evidence[0]}",
            f"= {evidence[1]} = {value}",
        ),
        "Then divide by it. The constants cancel, and leave the same posterior.",
        _lines(
            rf"p(\theta\mid {y})",
            rf"= \frac{{p({y}\mid\theta)\,p(\theta)}}{{p({y})}} = {density[0]}",
            rf"= \frac{{1}}{{{value}}}\,{joint[1]} = {density[1]}",
        ),
    ]
    return easy, hard


def _sum(terms: Sequence[str]) -> str:
    return " + ".join(terms if len(terms) <= 5 else [*terms[:3], r"\cdots", terms[-1]])


def _weighted(mixture: Mixture) -> str:
    parts = zip(mixture.log_weights.tolist(), mixture.components, strict=True)
    return _sum([rf"{scientific(from_log(log))}\,{_member(part)}" for log, part in parts])


def _predicted(part: Distribution, setting: Setting) -> str:
    try:
        return scientific(from_log(fitted(part, setting.data).log_evidence or 0))
    except BayesError:
        return "0"


def _mixture(
    setting: Setting, y: str, prior: Mixture, posterior: Mixture
) -> tuple[list[str], list[str]]:
    value = scientific(from_log(setting.fit.log_evidence or 0))
    parts = zip(prior.weights, prior.components, strict=True)
    terms = [rf"{number(w)}\times {_predicted(part, setting)}" for w, part in parts if w]
    easy = [
        "Update each part of the prior by itself, and its weight by how well it predicted the "
        "data.",
        _lines(r"\theta", rf"\sim {_weighted(prior)}"),
        _lines(
            rf"p(\theta\mid {y})",
            rf"\propto \sum_i w_i\,p({y}\mid\theta)\,p_i(\theta)"
            rf" = \sum_i w_i\,p_i({y})\,p_i(\theta\mid {y})",
        ),
        _lines(rf"\theta\mid {y}", rf"\sim {_weighted(posterior)}"),
    ]
    hard = [
        "The marginal likelihood is the weighted sum of the components' own.",
        _lines(f"p({y})", rf"= \sum_i w_i\,p_i({y})", f"= {_sum(terms)} = {value}"),
        _lines("w_i'", rf"= \frac{{w_i\,p_i({y})}}{{p({y})}} = \frac{{w_i\,p_i({y})}}{{{value}}}"),
    ]
    return easy, hard


def _general(setting: Setting, algebra: _Algebra) -> tuple[list[str], list[str]]:
    fit, y, templates = setting.fit, algebra.y, algebra.templates
    prior: Any = getattr(fit.prior, "density", fit.prior)
    shape = r"p(\theta)"
    if isinstance(prior, Formula):
        shape = rf"\left[{latex.formula(prior.tree)}\right]"
    elif type(prior) in FAMILIES:
        shape = _with(FAMILIES[type(prior)].kernel, *map(number, astuple(prior)))
    symbols, numbers = algebra.both(templates.kernel)
    easy = [
        "Multiply likelihood by prior, and drop every factor that is free of θ.",
        _lines(
            rf"p(\theta\mid {y})",
            rf"\propto {symbols}\times p(\theta)",
            rf"\propto {numbers}\times {shape}",
        ),
        "The posterior is on the same values as the prior: only their weights change."
        if fit.prior.discrete
        else "The app does not know this kernel by name, so it finds the area numerically.",
    ]
    if fit.log_evidence is None:
        return easy, []
    total = r"\sum_\theta {}" if fit.prior.discrete else r"\int {}\,d\theta"
    symbols, numbers = algebra.both(rf"{templates.constant}\,{templates.kernel}\,p(\theta)")
    value = scientific(from_log(fit.log_evidence))
    hard = [
        "With the prior scaled to a total of 1, average the likelihood over it. Then divide.",
        _lines(f"p({y})", f"= {total.format(symbols)}", f"= {total.format(numbers)} = {value}"),
        _lines(
            rf"p(\theta\mid {y})",
            rf"= \frac{{p({y}\mid\theta)\,p(\theta)}}{{p({y})}} = \frac{{1}}{{{value}}}\,{numbers}",
        ),
    ]
    return easy, hard


def derivation(setting: Setting) -> str:
    """As Markdown."""
    if not setting.data.size:
        return "With no data the likelihood is 1 for every θ, so the posterior is the prior."
    fit, algebra, family = setting.fit, _Algebra(setting), setting.model.family
    if algebra.templates.updated and type(fit.prior) is family.member:
        easy, hard = _conjugate(setting, algebra, family)
    elif isinstance(fit.prior, Mixture) and isinstance(fit.posterior, Mixture):
        easy, hard = _mixture(setting, algebra.y, fit.prior, fit.posterior)
    else:
        easy, hard = _general(setting, algebra)
    hard = hard or ["An improper prior has no p(y), so only the easy way is open."]
    return "\n\n".join(
        ["**The easy way: recognise the kernel**", *easy, "**The hard way: through p(y)**", *hard]
    )


def _widgets(setting: Setting) -> None:
    st.markdown(derivation(setting))


DERIVATION = ModelPanel("Derivation", widgets=_widgets)
