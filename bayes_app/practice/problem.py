"""One problem. Its answer is a quantity of the very page that its link opens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bayes_app.fields import written
from bayes_app.lessons.quantities import look_up
from bayes_app.lessons.situation import Situation
from bayes_app.page import PAGES
from bayes_core.lazy import lazy


@dataclass(frozen=True)
class Problem:
    question: str
    page: str
    settings: Mapping[str, object]
    quantity: str  # as a lesson would name it
    hint: str
    working: Sequence[str]  # the last line stops short of the answer, which the core supplies
    slips: Mapping[str, float] = field(default_factory=dict)  # what to say to a common wrong answer
    chance: bool = True  # whether the answer lies between 0 and 1

    @property
    def fields(self) -> dict[str, str]:
        return written(self.settings)

    @lazy
    def answer(self) -> float:
        return Situation(PAGES[self.page], self.fields).attempt(look_up(self.quantity)).number
