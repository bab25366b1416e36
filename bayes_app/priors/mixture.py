"""A prior of up to five weighted components, each conjugate or a point mass."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from bayes_app.blocks import Block, button, say, table
from bayes_app.fields import Choice, Number
from bayes_app.form import Form
from bayes_app.models import Model
from bayes_app.priors.families import Family, name_of
from bayes_app.priors.kind import Prior, PriorKind, place
from bayes_app.sliders import Even
from bayes_app.wording import brief, figure, from_log, listed
from bayes_core import Beta, Distribution, Fit, InverseGamma, Mixture, Normal, PointMass

MAX_COMPONENTS = 5
_COUNT = Number("k", "Number of components", "2", lo=1, hi=MAX_COMPONENTS, whole=True)
_EDITED = Number(
    "edit", "Component shown", "1", lo=1, hi=MAX_COMPONENTS, whole=True, automatic=True
)
_WEIGHTS = (0.4, 0.6, 0.3, 0.3, 0.3)
_BETAS = ((1, 3), (4, 2), (20, 20), (30, 3), (3, 30))
_CENTRES = (0.3, 0.65, 0.5, 0.85, 0.15)


@cache
def _starting_family(model: Model, i: int) -> Family:
    (lo, hi), family = model.typical, model.family
    centre = lo + _CENTRES[i] * (hi - lo)
    if family.member is Beta:
        return family.starting_at(*_BETAS[i])
    if family.member is Normal:
        return family.starting_at(centre, (hi - lo) / 15)
    return family.starting_at(20, 20 * centre if family.member is InverseGamma else 20 / centre)


@cache
def _fields(model: Model, i: int) -> tuple[Choice, Number, Number]:
    options = {model.family.key: model.family.title, "point": "Point mass"}
    help = "Only the ratios matter: the weights are scaled to sum to 1."
    return (
        Choice(f"kind{i + 1}", f"Component {i + 1}", model.family.key, options=options),
        Number(f"w{i + 1}", f"Weight w{i + 1}", str(_WEIGHTS[i]), help, Even(0, 1), lo=0),
        place(f"at{i + 1}", "Point at θ =", model, 0.5, "All of this weight is on one value."),
    )


def _read(form: Form, model: Model) -> Prior:
    count = int(form(_COUNT, shown=False))
    edited = min(int(form(_EDITED, shown=False)), count)
    tabs = [button(str(i), {"edit": str(i)}, on=i == edited) for i in range(1, count + 1)]
    if count < MAX_COMPONENTS:
        tabs.append(button("Add", {"k": str(count + 1), "edit": str(count + 1)}))
    if count > 1:
        tabs.append(button("Remove", _without(form, model, edited, count)))
    form.buttons(*tabs, label="Components")

    weights: list[float] = []
    parts: list[Callable[[], Distribution]] = []
    for i in range(count):
        kind, weight, at = _fields(model, i)
        shown = i + 1 == edited
        is_point = form(kind, shown) == "point"
        weights.append(form(weight, shown))
        family = _starting_family(model, i)
        parts.append(
            partial(PointMass, form(at, shown))
            if is_point
            else family.read(form, str(i + 1), shown)
        )
    if not any(weights):
        form.blame(
            _fields(model, edited - 1)[1], "is 0, as all the weights are: one must be above 0"
        )
    return Prior(lambda data: Mixture(weights, [part() for part in parts]), _weights)


def _without(form: Form, model: Model, removed: int, count: int) -> dict[str, str | None]:
    """The later components move up, keeping their values."""
    changes: dict[str, str | None] = {"k": str(count - 1), "edit": None}
    for i in range(removed - 1, count - 1):
        for field in (*_fields(model, i + 1), *_starting_family(model, i + 1).fields):
            stem = field.name.rstrip("12345")
            changes[f"{stem}{i + 1}"] = form.texts.get(f"{stem}{i + 2}", field.default)
    return changes


def _named(part: Distribution) -> str:
    return f"point at {brief(part.at)}" if isinstance(part, PointMass) else name_of(part)


def _weights(fit: Fit) -> list[Block]:
    before, after = fit.prior, fit.posterior
    if not isinstance(before, Mixture) or not isinstance(after, Mixture):
        return []
    rows = [
        [
            name,
            *(
                f"{from_log(log)} × {_named(p)}"
                for log, p in zip(m.log_weights.tolist(), m.components, strict=True)
            ),
        ]
        for name, m in (("Weights before", before), ("Weights after", after))
    ]
    head = ["", *(f"Component {i + 1}" for i in range(len(before.weights)))]
    return [table("Weights", head, rows, ["prior", "posterior"]), say(_why(before, after), "small")]


def _why(before: Mixture, after: Mixture) -> str:
    in_play = before.log_weights > -math.inf
    gains = np.where(in_play, after.log_weights - before.log_weights, -math.inf)
    ruled_out = [str(i + 1) for i in np.flatnonzero(in_play & (gains == -math.inf))]
    if ruled_out:
        return (
            f"These data are impossible under component {listed(ruled_out)}, so its weight is now "
            "0."
        )
    rule = "Each weight is multiplied by how well its component predicted the data."
    best, favourite = int(gains.argmax()), int(before.log_weights.argmax())
    rival = favourite if favourite != best else int(np.where(in_play, gains, math.inf).argmin())
    if gains[best] - gains[rival] < 1e-9:
        return rule
    flipped = favourite == rival and after.weights[best] > after.weights[rival]
    return (
        f"{rule} Component {best + 1} did {from_log(gains[best] - gains[rival])} times better than "
        f"component {rival + 1}{', which is why the weights flipped' * flipped}: "
        f"it rose from {figure(before.weights[best])} to {figure(after.weights[best])}."
    )


MIXTURE = PriorKind("Mixture", _read)
