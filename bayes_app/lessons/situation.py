"""A page at one address, seen as a lesson needs it."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import orjson

from bayes_app.analysis import Setting
from bayes_app.fields import Control
from bayes_app.form import Form
from bayes_app.frames import play, view
from bayes_app.groups.study import Study
from bayes_app.learning.lab import Lab
from bayes_app.lessons.lesson import Fields
from bayes_app.page import Page
from bayes_app.wording import quoted
from bayes_core import BayesError, Fit
from bayes_core.lazy import lazy

T = TypeVar("T")


class Situation:
    """Raises BayesError with whatever the page itself would complain of."""

    def __init__(self, page: Page, fields: Mapping[str, str]) -> None:
        self.page = page
        self.fields, json = view(page, fields, "")  # now with the defaults spelt out
        scenes = orjson.loads(json)["scenes"].values()
        if faults := [text for scene in scenes for text in scene["frame"]["problems"]]:
            raise BayesError(" ".join(faults))
        self.controls: list[Control] = [each for scene in scenes for each in scene["controls"]]

    def uses(self, fields: Fields) -> "Situation":
        """A mistyped name would otherwise change nothing, and give a wrong number in silence."""
        if unused := [quoted(name) for name, _ in fields if name not in self.fields]:
            raise self.lacks(f"setting {unused[0]} here")
        return self

    def attempt(self, compute: Callable[["Situation"], T]) -> T:
        """Compute as a scene would, so that no failure reaches the student as a traceback."""
        form, found = Form({}), list[T]()

        def scene(form: Form) -> tuple[()]:
            found.append(compute(self))
            return ()

        play(scene, form)
        if form.problems:
            raise BayesError(" ".join(form.problems.values()))
        return found[0]

    @lazy
    def state(self) -> Any:
        return self.page.read(Form(self.fields)) if self.page.read else None

    def lacks(self, what: str) -> BayesError:
        return BayesError(f"The {self.page.slug} page has no {what}.")

    def state_as(self, kind: type[T], what: str) -> T:
        if not isinstance(self.state, kind):
            raise self.lacks(what)
        return self.state

    @property
    def setting(self) -> Setting:
        if isinstance(self.state, Lab):
            return self.state.setting
        return self.state_as(Setting, "single prior and posterior")

    @lazy
    def fit(self) -> Fit:
        return self.setting.fit

    @property
    def groups(self) -> Study:
        return self.state_as(Study, "groups")

    @property
    def interval(self) -> tuple[float, str]:
        """The level, and the kind."""
        if isinstance(self.state, Study):
            return self.state.level, "equal"
        return self.setting.level, self.setting.kind
