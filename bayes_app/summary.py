"""A distribution's headline figures, in a table and in words."""

import math
from collections.abc import Sequence

from bayes_app.analysis import Setting, interval_of
from bayes_app.blocks import Block, say, shares, table
from bayes_app.memo import remembered
from bayes_app.priors.families import FAMILIES, name_of
from bayes_app.settings import KINDS
from bayes_app.wording import bold, brief, figure, listed, percent, plain
from bayes_core import CredibleSet, Distribution, Fit

_MOST_LISTED = 4


def spread_of(dist: Distribution) -> float:
    sd = dist.std()
    return sd if sd > 0 else math.inf


def value_of(dist: Distribution, value: float) -> str:
    """A value of θ, to the digits that this distribution calls for."""
    if math.isinf(value) or dist.discrete:
        return plain(value, 10)
    return figure(value, spread_of(dist))


def _few(texts: Sequence[str]) -> list[str]:
    if len(texts) <= _MOST_LISTED:
        return list(texts)
    return [*texts[: _MOST_LISTED - 1], f"{len(texts) - _MOST_LISTED + 1} more"]


def pieces_text(dist: Distribution, found: CredibleSet) -> str:
    ends = [(value_of(dist, lo), value_of(dist, hi)) for lo, hi in found.pieces]
    return listed(_few([lo if lo == hi else f"{lo} to {hi}" for lo, hi in ends]))


@remembered
def figures(dist: Distribution, level: float, kind: str) -> tuple[str, ...]:
    """Mean, median, mode, sd and interval."""
    if not dist.proper:
        return ("undefined",) * 4 + ("improper",)
    found, spread = interval_of(dist, level, kind), spread_of(dist)
    modes = _few([value_of(dist, mode) for mode in dist.highest_modes()])
    held = f" (holds {percent(found.mass, 4)})" * (abs(found.mass - level) > 1e-9)
    return (
        figure(dist.mean(), spread),
        value_of(dist, dist.median()),
        listed(modes) if modes else "none (flat)",
        figure(dist.std()),
        pieces_text(dist, found) + held + " (not unique)" * (not found.unique),
    )


def interval_name(level: float, kind: str) -> str:
    return f"{percent(level, 10)} {KINDS[kind]} interval"


def figures_head(level: float, kind: str) -> list[str]:
    return ["Mean", "Median", "Mode", "Sd", interval_name(level, kind)]


def summary_table(setting: Setting, rows: dict[str, Distribution]) -> Block:
    level, kind = setting.level, setting.kind
    families = [FAMILIES[type(dist)] for dist in rows.values() if type(dist) in FAMILIES]
    notation = "shape, scale" if setting.scale_form else families[0].notation if families else ""
    body = [
        [f"{role.title()} {name_of(dist, setting.scale_form)}".strip(), *figures(dist, level, kind)]
        for role, dist in rows.items()
    ]
    head = [
        f"Distribution ({notation})" if notation else "Distribution",
        *figures_head(level, kind),
    ]
    return table("Summary", head, body, list(rows))


def claim(setting: Setting, dist: Distribution) -> str:
    """Where θ lies, as the end of a sentence."""
    found, subject = setting.interval(dist), setting.look.subject(setting.model.meaning)
    (lo, hi), *others = found.pieces
    if others:
        where = f"lies in {bold(pieces_text(dist, found))}"
    elif lo == hi:
        where = f"is exactly {bold(value_of(dist, lo))}"
    elif math.isinf(lo) or math.isinf(hi):
        side, end = ("below", hi) if math.isinf(lo) else ("above", lo)
        where = f"lies {side} {bold(value_of(dist, end))}"
    else:
        where = f"lies between {bold(value_of(dist, lo))} and {bold(value_of(dist, hi))}"
    mean = figures(dist, setting.level, setting.kind)[0]
    mass = percent(found.mass, 10 if found.mass == setting.level else 4)
    average = f"its mean is {mean if mean == 'undefined' else bold(mean)}"
    return f"{subject} {where} with {mass} probability; {average}."


def result(setting: Setting) -> Block:
    if not setting.data.size:
        opening = "With no data, the posterior equals the prior:"
    else:
        opening = f"After {setting.model.describe(setting.data)},"
    return say(f"{opening} {claim(setting, setting.fit.posterior)}", "result")


def weighted_average(fit: Fit, prior_weight: float, data_weight: float, unit: str) -> list[Block]:
    """The conjugate posterior's mean, as a compromise between the prior's mean and the MLE."""
    if not fit.data.size or not math.isfinite(fit.prior.mean()):
        return []
    total, spread = prior_weight + data_weight, fit.posterior.std()
    w, v = prior_weight / total, data_weight / total
    mean, before, mle = (
        figure(x, spread) for x in (fit.posterior.mean(), fit.prior.mean(), fit.data.mle)
    )
    worth = [f" ({unit}: {brief(weight)})" for weight in (prior_weight, data_weight)]
    return [
        say(
            f"The posterior mean is a weighted average: {bold(mean)} = {figure(w)} × {before} "
            f"(prior mean) + {figure(v)} × {mle} (the data's own estimate, the MLE).",
            "small",
        ),
        shares(
            (f"Prior {percent(w)}{worth[0]}", w, "prior"),
            (f"Data {percent(v)}{worth[1]}", v, "likelihood"),
        ),
    ]
