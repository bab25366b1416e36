"""What a page is: pure functions from an address to blocks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bayes_app.blocks import Block
from bayes_app.form import Form

Scene = Callable[[Form], Sequence[Block]]
Files = Mapping[str, tuple[str, Callable[[], str | bytes]]]  # label: file name, and its maker
SECTIONS = ("Start here", "Any prior", "Ideas about priors", "More models", "Lessons")


@dataclass(frozen=True)
class Example:
    label: str
    fields: Mapping[str, str]
    story: str = ""  # shown, with the credit, while the data on the page are the example's
    data: Mapping[str, str] = field(default_factory=dict)
    observations: Sequence[float] = ()  # where the single values are known


@dataclass(frozen=True)
class Panel:
    title: str
    scene: Scene | None = None
    # Streamlit's own elements, shown below the stage: typeset formulas and uploads.
    widgets: Callable[[Form], None] | None = None
    fields: tuple[str, ...] = ()  # kept in the address while the panel is closed
    place: str = "tabs"  # where its button is: "tabs", "tools", or "" if the page has its own
    files: Callable[[Form], Files] | None = None  # what its download buttons give


@dataclass(frozen=True)
class Page:
    slug: str
    title: str
    lead: str
    menu: tuple[str, int]  # section, and place in it
    main: Scene
    panels: Mapping[str, Panel] = field(default_factory=dict)
    examples: Callable[[Form], Sequence[Example]] = lambda form: ()
    first_panel: str = "none"
    read: Callable[[Form], Any] | None = None  # the state behind the main scene, for lessons
    hint: str = ""  # under the controls, until one of them has its own help to give
    lesson: Scene | None = None  # the banner of a guided step; `load_pages` supplies it

    def open_panel(self, texts: Mapping[str, str]) -> Panel | None:
        return self.panels.get(texts.get("panel", self.first_panel))


PAGES: dict[str, Page] = {}  # filled by `load_pages`
