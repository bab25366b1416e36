"""A page for one parameter: any prior, the three curves, and every panel."""

from collections.abc import Callable, Mapping, Sequence

from bayes_app.analysis import Reader, Setting
from bayes_app.blocks import Block
from bayes_app.form import Form
from bayes_app.models import Model
from bayes_app.page import Example, Page
from bayes_app.panels import PANELS, tools
from bayes_app.panels.panel import ModelPanel
from bayes_app.three_curves import standard_scene
from bayes_app.wording import bold

GLOSSARY = (
    f"The {bold('prior')} is your belief about θ before the data. The {bold('likelihood')} is how "
    f"well each θ explains the data. Their product, the {bold('posterior')}, is your belief after."
)


def data_examples(model: Model) -> list[Example]:
    """The model's real data without their priors, for a page that has its own kind of prior."""
    return [Example(each.label, {}, each.story, each.data) for each in model.examples[:3]]


def model_page(
    slug: str,
    title: str,
    lead: str,
    menu: tuple[str, int],
    reader: Reader,
    *,
    scene: Callable[[Form, Setting], Sequence[Block]] = standard_scene,
    panels: Mapping[str, ModelPanel] | None = None,
    examples: Callable[[Model], Sequence[Example]] = lambda model: model.examples,
) -> Page:
    """The first of a page's own `panels` is open to begin with."""
    every = {**(panels or {}), **PANELS}

    def main(form: Form) -> Sequence[Block]:
        return scene(form, reader(form))

    return Page(
        slug,
        title,
        lead,
        menu,
        main,
        {key: panel.on(reader) for key, panel in every.items()} | tools(reader, main),
        lambda form: examples(reader.read_model(form)),
        next(iter(panels or ()), "none"),
        reader,
        GLOSSARY,
    )
