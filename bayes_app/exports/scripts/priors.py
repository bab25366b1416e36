"""A prior, as the statements that define it."""

from collections import Counter
from dataclasses import astuple
from functools import reduce

from bayes_app.exports.scripts.formula import log_formula
from bayes_app.exports.scripts.language import Language, number, vector
from bayes_app.exports.scripts.models import FAMILIES
from bayes_app.exports.scripts.ranges import breaks, leaves
from bayes_core import BayesError, Discrete, Distribution, Formula, Piecewise, WholeNumbers
from bayes_core.numerical import Numerical


def parameters(family: Distribution) -> tuple[float, ...]:
    return astuple(family)  # type: ignore[call-overload, no-any-return]


def densities(prior: Distribution) -> list[tuple[float, Distribution]]:
    """The weighted components that are not tables, less any with no whole number to stand on."""
    return [
        (weight, leaf)
        for weight, leaf in leaves(prior)
        if not isinstance(leaf, Discrete) and leaf.support()[0] <= leaf.support()[1]
    ]


def table(prior: Distribution) -> dict[float, float]:
    """The probability of each value that the prior lists, in order."""
    masses: Counter[float] = Counter()
    for weight, leaf in leaves(prior):
        if isinstance(leaf, Discrete):
            masses.update(
                dict(zip(leaf.values.tolist(), (weight * leaf.weights).tolist(), strict=True))
            )
    return {value: float(f"{masses[value]:.14g}") for value in sorted(masses)}


def family_log_density(family: Distribution, arguments: tuple[str, ...]) -> str:
    if family.proper:
        return f"logpdf({type(family).__name__}({', '.join(arguments)}), theta)"
    return FAMILIES[type(family)].log_kernel.format(*arguments)


def define_prior(language: Language, prior: Distribution, extra: str = "") -> list[str]:
    """Statements that define log_prior(theta) from the densities, and any extra log term."""
    parts = densities(prior)
    alone = len(parts) == 1 and parts[0][0] == 1
    statements, terms = [], [extra] * bool(extra)
    for index, (weight, leaf) in enumerate(parts, start=1):
        name = "log_prior" if alone else f"log_part_{index}"
        statements += _define_part(language, name, leaf)
        terms.append(f"log({weight:.14g}) + {name}(theta)")
    if not alone:
        statements.append(language.define("log_prior", reduce("log_add({}, {})".format, terms)))
    return statements


def _define_part(language: Language, name: str, leaf: Distribution) -> list[str]:
    if isinstance(leaf, WholeNumbers):
        kernel, scaling = _log_kernel(leaf.density), "summing_to_one({}, theta)"
    elif type(leaf) in FAMILIES or not leaf.proper:
        return [language.define(name, _log_kernel(leaf))]
    else:
        kernel, scaling = _log_kernel(leaf), f"with_area_one({{}}, {vector(breaks(leaf))})"
    unscaled = f"{name}_unscaled"
    return [language.define(unscaled, kernel), language.let(**{name: scaling.format(unscaled)})]


def _log_kernel(density: Distribution) -> str:
    whole = _uncut(density)
    if isinstance(whole, Formula):
        logs = log_formula(whole)
    elif isinstance(whole, Piecewise):
        logs = f"log(interpolate(theta, {vector(whole.xs)}, {vector(whole.heights)}))"
    elif type(whole) in FAMILIES:
        logs = family_log_density(whole, tuple(map(number, parameters(whole))))
        if whole is density and whole.proper:
            return logs
    else:
        raise BayesError(f"There is no script for the prior {density}: type it as a formula.")
    lo, hi = map(number, density.support())
    return f"only_between({lo}, {hi}, theta, {logs})"


def _uncut(density: Distribution) -> Distribution:
    whole = density.cut_from if isinstance(density, Numerical) else None
    return _uncut(whole) if whole else density
