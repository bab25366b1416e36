"""Working a step out: its numbers, and which choice is right.

All is computed at the step's own settings, so nothing that a student moves can make it false.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import NamedTuple

from bayes_app.lessons.lesson import (
    Comparison,
    Fields,
    LessonError,
    Placeholder,
    Step,
    Template,
    Term,
)
from bayes_app.lessons.quantities import Value, look_up
from bayes_app.lessons.situation import Situation
from bayes_app.page import PAGES, Page
from bayes_app.wording import quoted
from bayes_core import BayesError

SAME = 1e-6  # relative: the accuracy of the numerical engine


class Worked(NamedTuple):
    question: str
    options: list[str]
    right: int  # counted from 0
    task: str
    explanation: str
    before: dict[str, str]  # the page's fields, as the step starts and as it ends
    after: dict[str, str]


@contextmanager
def _on_line(line: int, subject: str = "") -> Iterator[None]:
    try:
        yield
    except BayesError as error:
        raise LessonError(f"{subject}{error}", line) from None


def _page_of(step: Step) -> Page:
    pages = {slug: page for slug, page in PAGES.items() if page.read}
    if step.page not in pages:
        fault = f"there is no page {quoted(step.page)}. Use one of: {', '.join(pages)}."
        raise LessonError(fault, step.start.line)
    return pages[step.page]


@lru_cache(256)
def worked(step: Step) -> Worked:
    page = _page_of(step)

    @cache
    def situation(fields: Fields) -> Situation:
        return Situation(page, dict(fields))

    @cache
    def value(asked: Placeholder) -> Value:
        with _on_line(asked.line, f"{{{asked.quantity}}} cannot be computed. "):
            at = situation(step.settings(asked.after, asked.changes)).uses(asked.changes)
            return at.attempt(look_up(asked.quantity))

    def filled(text: Template) -> str:
        return "".join(part if isinstance(part, str) else value(part).text for part in text)

    def number(term: Term) -> float:
        if term.of and math.isnan(value(term.of).number):
            raise LessonError(f"{{{term.of.quantity}}} is not a number to compare.", term.of.line)
        return term.factor * (value(term.of).number if term.of else 1)

    def holds(test: Comparison) -> bool:
        left, right = number(test.left), number(test.right)
        order = "=" if math.isclose(left, right, rel_tol=SAME) else "<" if left < right else ">"
        return order in test.sign

    with _on_line(step.start.line):
        before = situation(step.settings(after=False)).uses(step.start.fields).fields
    with _on_line(step.change.line):
        after = situation(step.settings(after=True)).uses(step.change.fields).fields
    outcomes = [list(map(holds, option.right_if)) for option in step.options]
    right = [i for i, tests in enumerate(outcomes) if tests and all(tests)]
    right = right or [i for i, tests in enumerate(outcomes) if not tests]
    if len(right) != 1:
        raise LessonError(f"one choice must be right, but {len(right) or 'none'} are.", step.line)
    options = [filled(option.label) for option in step.options]
    question, task, explanation = map(filled, (step.question, step.task, step.explanation))
    return Worked(question, options, right[0], task, explanation, before, after)
