"""A conjugate prior fitted to two or three stated quantiles."""

from functools import lru_cache
from typing import Any

from bayes_app.blocks import Block, say, table
from bayes_app.fields import Choice, Number
from bayes_app.form import Form
from bayes_app.models import Model
from bayes_app.priors.kind import Prior, PriorKind, place
from bayes_app.wording import figure, percent, plain
from bayes_core import Beta, Distribution, Fit, Gamma, Normal, elicit

_HOW_MANY = Choice("quantiles", "Statements", "2", options={"2": "Two", "3": "Three"})
_STARTS = (("0.5", 0.3), ("0.9", 0.5), ("0.1", 0.15))  # probability, and share of the range
Stated = tuple[tuple[float, float], ...]


def can_be_elicited(model: Model) -> bool:
    return model.family.member in (Beta, Gamma, Normal) and model.algebra.updated is not None


@lru_cache(32)
def _fitted(member: Any, stated: Stated) -> Distribution:
    fitted: Distribution = elicit(member, dict(stated))
    return fitted


def _read(form: Form, model: Model) -> Prior:
    pairs: list[tuple[float, float]] = []
    for i, (start, share) in enumerate(_STARTS[: int(form(_HOW_MANY))], start=1):
        chance = Number(f"p{i}", f"With probability p{i}", start, lo=0, hi=1, open=True)
        q = form(chance)
        if q in dict(pairs):
            form.blame(chance, "repeats an earlier probability")
        help = f"You are {percent(q)} sure that θ is below this value."
        pairs.append((q, form(place(f"q{i}", f"θ is below q{i}", model, share, help))))
    stated = tuple(sorted(pairs))
    return Prior(
        lambda data: _fitted(model.family.member, stated), lambda fit: _compared(stated, fit)
    )


def _compared(stated: Stated, fit: Fit) -> list[Block]:
    chances, asked = zip(*stated, strict=True)
    achieved, spread = fit.prior.ppf(chances), fit.prior.std()
    rows = [["Asked", *map(plain, asked)], ["Achieved", *(figure(x, spread) for x in achieved)]]
    head = ["", *(f"{percent(q)} quantile" for q in chances)]
    blocks = [table("Asked and achieved", head, rows)]
    if abs(achieved - asked).max() > 0.02 * spread:
        blocks.append(
            say("No curve of this family has all three quantiles. This is the nearest.", "note")
        )
    return blocks


QUANTILES = PriorKind("From quantiles", _read)
