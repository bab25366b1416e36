"""From a page's fields to a fitted model: what the main chart and every panel work from."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bayes_app.blocks import Block, button
from bayes_app.charts.chart import Axis
from bayes_app.charts.overlay import axis_for
from bayes_app.form import Form
from bayes_app.memo import remembered
from bayes_app.models import Model, choose_model
from bayes_app.priors.picker import Kinds, any_prior, read_prior
from bayes_app.settings import SHOW, Look, read_interval, read_look
from bayes_core import CredibleSet, Data, Distribution, Fit, credible_set, update
from bayes_core.lazy import lazy

fitted = remembered(update)
interval_of = remembered(credible_set)


@dataclass(frozen=True)
class Setting:
    """The prior, the data and how to show them. Unlike a posterior, these always exist."""

    model: Model
    prior: Distribution
    data: Data
    level: float
    kind: str
    look: Look
    revealed: int  # curves: 1 is the prior alone, and 3 is all
    scale_form: bool
    explain: Callable[[Fit], list[Block]]

    @lazy
    def fit(self) -> Fit:
        return fitted(self.prior, self.data)

    def interval(self, dist: Distribution) -> CredibleSet:
        return interval_of(dist, self.level, self.kind)

    def axis(self, *dists: Distribution | None) -> Axis:
        """An axis on which these can be seen."""
        present = [dist for dist in dists if dist]
        fallback = () if any(dist.proper for dist in present) else self.model.typical
        return axis_for(self.look.title(self.model.meaning), present, self.data.domain, *fallback)


@dataclass(frozen=True)
class Reader:
    """Which models and priors a page offers."""

    model: Model | Callable[[Model], bool] = lambda model: True
    kinds: Kinds = any_prior
    revealed: str = SHOW.default
    first: Callable[[Form], object] = lambda form: None  # controls above the prior's

    def read_model(self, form: Form) -> Model:
        return self.model if isinstance(self.model, Model) else choose_model(form, self.model)

    def __call__(self, form: Form) -> Setting:
        model = self.read_model(form)
        self.first(form)
        prior = read_prior(form, model, self.kinds)
        revealed = int(form(replace(SHOW, default=self.revealed), shown=False))
        form.heading("Data", "likelihood", button("Use my data", {"panel": "data"}))
        data = model.read(form)
        level, kind = read_interval(form)
        look = read_look(form)
        form.check()
        scale_form = "form" in form.asked and form.texts.get("form") == "scale"
        belief = prior.build(data)
        return Setting(model, belief, data, level, kind, look, revealed, scale_form, prior.explain)
