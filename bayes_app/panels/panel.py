"""A panel that is written once, against a `Setting`, and so works for every prior and model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bayes_app.analysis import Reader, Setting
from bayes_app.blocks import Block, say
from bayes_app.charts.chart import Axis
from bayes_app.fields import Number
from bayes_app.form import Form, Refused
from bayes_app.page import Panel, Scene
from bayes_app.sliders import Even, round_up
from bayes_app.wording import plain
from bayes_core import BayesError

T = TypeVar("T")
_NO_POSTERIOR = say("This needs a posterior: see the message above.", "small")


def following(
    read: Callable[[Form], T],
    scene: Callable[[Form, T], Sequence[Block]],
    otherwise: Block = _NO_POSTERIOR,
) -> Scene:
    """A panel's scene that works from the main scene's fields, and leaves their faults to it."""

    def panel(form: Form) -> Sequence[Block]:
        try:
            state = read(Form(form.texts, form.moved))
        except (Refused, BayesError):
            return [otherwise]
        return scene(form, state)

    return panel


@dataclass(frozen=True)
class ModelPanel:
    title: str
    scene: Callable[[Form, Setting], Sequence[Block]] = lambda form, setting: []
    widgets: Callable[[Setting], None] | None = None
    fields: tuple[str, ...] = ()

    def on(self, reader: Reader) -> Panel:
        def fitted(form: Form) -> Setting:
            setting = reader(form)
            assert setting.fit  # raises if there is no posterior
            return setting

        show = self.widgets
        widgets = (lambda form: show(fitted(form))) if show else None
        return Panel(self.title, following(fitted, self.scene), widgets, self.fields)


def along(field: Number, axis: Axis, share: float) -> Number:
    """The field as a slider over this axis, starting at a round value this far along it."""
    span = axis.hi - axis.lo
    step = max(round_up(span / 50), axis.whole)
    start = plain(round((axis.lo + share * span) / step) * step, 15)
    return replace(field, default=start, track=Even(axis.lo, axis.hi, axis.whole), automatic=True)
