"""The state of the playback page: the priors, the stream, and how much of it has been seen."""

from dataclasses import dataclass

from bayes_app.analysis import Setting, fitted
from bayes_app.fields import Number
from bayes_app.form import Form
from bayes_app.learning.pins import Pin, read_pins
from bayes_app.learning.streams import Stream, read_stream
from bayes_app.models import choose_model
from bayes_app.priors.picker import read_prior
from bayes_app.settings import read_interval, read_look
from bayes_app.sliders import Listed
from bayes_core import BayesError, Data, Distribution, Fit


@dataclass(frozen=True)
class Lab:
    setting: Setting  # the prior being edited, with the data seen so far
    pins: list[Pin]
    stream: Stream
    seen: int

    @property
    def learners(self) -> list[Pin]:
        return [*self.pins, Pin("Your prior", "posterior", self.setting.prior)]


def fit_if_any(prior: Distribution, data: Data) -> Fit | None:
    """Early on, an improper prior has no posterior; and data can rule a prior out."""
    try:
        return fitted(prior, data)
    except BayesError:
        return None


def read_lab(form: Form) -> Lab:
    model = choose_model(form)
    before = set(form.asked)
    prior = read_prior(form, model)
    current = {name: text for name, text in form.given().items() if name not in before}
    pins = read_pins(form, model, current)
    stream = read_stream(form, model)
    steps = stream.steps if stream else (0,)
    help = "Press Play, or drag, to feed the data in."
    field = Number(
        "seen",
        "Observations seen n",
        str(min(10, steps[-1])),
        help,
        Listed(steps),
        0,
        whole=True,
        automatic=True,
        playable=True,
    )
    seen = int(form(field))
    if stream and seen > steps[-1]:
        if form.moved in ("", field.name):
            form.blame(field, f"is {seen}, but there are only {steps[-1]} observations")
        seen, form.texts[field.name] = steps[-1], str(steps[-1]) if form.moved else form.text(field)
    level, kind = read_interval(form)
    look = read_look(form)
    form.check()
    assert stream
    setting = Setting(
        model,
        prior.build(stream.blank),
        stream.first(seen),
        level,
        kind,
        look,
        3,
        False,
        prior.explain,
    )
    return Lab(setting, pins, stream, seen)
