"""The list of ways to give a prior, and the control that picks one."""

from collections.abc import Callable, Mapping
from functools import cache

from bayes_app.fields import Choice
from bayes_app.form import Form
from bayes_app.models import Model
from bayes_app.priors.families import Family
from bayes_app.priors.formulas import FORMULAS
from bayes_app.priors.kind import Prior, PriorKind
from bayes_app.priors.mixture import MIXTURE
from bayes_app.priors.quantiles import QUANTILES, can_be_elicited
from bayes_app.priors.tables import DISCRETE, DRAWN
from bayes_core import Distribution, jeffreys

Kinds = Callable[[Model], Mapping[str, PriorKind]]  # the first is the default


def conjugate(family: Family) -> PriorKind:
    def read(form: Form, model: Model) -> Prior:
        build = family.read(form)
        return Prior(lambda data: build(), model.explain)

    return PriorKind(family.title, read)


@cache
def flat_prior(model: Model) -> Distribution:
    return model.family.flat()


FLAT = PriorKind("Flat in θ", lambda form, model: Prior(lambda data: flat_prior(model)))
JEFFREYS = PriorKind("Jeffreys", lambda form, model: Prior(jeffreys))


@cache
def any_prior(model: Model) -> Mapping[str, PriorKind]:
    return {
        model.family.key: conjugate(model.family),
        "flat": FLAT,
        "jeffreys": JEFFREYS,
        **({"quantiles": QUANTILES} if can_be_elicited(model) else {}),
        "mixture": MIXTURE,
        "discrete": DISCRETE,
        "drawn": DRAWN,
        **FORMULAS,
    }


def read_prior(form: Form, model: Model, kinds: Kinds = any_prior, heading: str = "Prior") -> Prior:
    form.heading(heading, "prior")
    offered = kinds(model)
    key = next(iter(offered))
    if len(offered) > 1:
        # Kinds share field names, such as `lo`, that mean something else to each.
        afresh = dict.fromkeys(("lo", "hi", "centre", "sd"))
        options = {key: kind.label for key, kind in offered.items()}
        help = "How you describe your belief before the data."
        key = form(
            Choice("prior", "Kind of prior", key, help, options, dict.fromkeys(options, afresh))
        )
    return offered[key].read(form, model)
