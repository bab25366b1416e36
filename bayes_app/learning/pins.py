"""Pinned priors. Each is one address field that holds the prior's own: `pin1=a:2;b:2`."""

from collections.abc import Mapping
from typing import NamedTuple

from bayes_app.blocks import button
from bayes_app.fields import Text
from bayes_app.form import Form, Refused
from bayes_app.memo import remembered
from bayes_app.models import Model
from bayes_app.priors.families import name_of
from bayes_app.priors.picker import any_prior, read_prior
from bayes_app.wording import brief
from bayes_core import BayesError, Data, Distribution, Formula

MAX_PINS = 5
FIELDS = tuple(
    Text(f"pin{i}", f"Pinned prior {i}", "", longest=4000) for i in range(1, MAX_PINS + 1)
)


class Pin(NamedTuple):
    name: str
    role: str
    prior: Distribution


def pin_text(fields: Mapping[str, str]) -> str:
    return ";".join(f"{name}:{text}" for name, text in fields.items())


def short_name(prior: Distribution, kind: str) -> str:
    if prior.discrete and len(set(prior.support())) == 1:
        return f"Point at {brief(prior.support()[0])}"
    if kind == "Typed formula" and isinstance(prior, Formula):
        return prior.text if len(prior.text) <= 34 else prior.text[:33] + "…"
    return name_of(prior) or kind


@remembered
def _unpinned(text: str, model: Model, blank: Data) -> tuple[str, Distribution]:
    form = Form(dict(part.partition(":")[::2] for part in text.split(";")))
    prior = read_prior(form, model)
    if stray := form.texts.keys() - form.asked.keys():
        form.problems.setdefault("", f"it has no field called “{min(stray)[:20]}”.")
    try:
        form.check()
        built = prior.build(blank)
    except Refused:
        raise BayesError(" ".join(form.problems.values())) from None
    kind = any_prior(model)[form.texts.get("prior", model.family.key)]
    return short_name(built, kind.label), built


def read_pins(form: Form, model: Model, current: Mapping[str, str]) -> list[Pin]:
    """`current` holds the fields of the prior that a click would pin."""
    blank = model.blank(Form(form.texts))
    pins, controls, free = [], [], []
    for number, field in enumerate(FIELDS, start=1):
        if not (text := form(field, shown=False)):
            free.append(field.name)
            continue
        try:
            name, prior = _unpinned(text, model, blank)
        except BayesError as error:
            form.problems[field.name] = f"{field.label} ({field.name}): {error}"
            continue
        pins.append(Pin(f"{number}: {name}", f"pin {number}", prior))
        controls.append(button(f"Unpin {number}", {field.name: None}, help=name))
    adding = (
        [button("Pin this prior", {free[0]: pin_text(current)})]
        if free and not form.problems
        else []
    )
    form.buttons(*adding, *controls, label="Pinned priors")
    return pins
