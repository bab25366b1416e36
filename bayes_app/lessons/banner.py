"""The banner above a page. A step asks for a prediction, then sets a task, then explains."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bayes_app.blocks import Block, button, buttons, columns, link, say
from bayes_app.fields import Choice, Number, Text
from bayes_app.form import Form
from bayes_app.lessons.lesson import MAX_PACKED, Lesson, LessonError
from bayes_app.lessons.shelf import SHIPPED, find_lesson
from bayes_app.lessons.working import Worked, worked
from bayes_app.page import PAGES
from bayes_app.settings import LESSON, PRESENT
from bayes_app.wording import bold, counted

Button = dict[str, Any]

NAME = Text("lesson", "Lesson", "", longest=MAX_PACKED)
CHECKED = "-checked"  # follows the choice in `answer` once the verdict is shown
LEAVE = button("Leave the lesson", dict.fromkeys(LESSON))


def step_fields(name: str, lesson: Lesson, number: int) -> dict[str, str]:
    return dict(lesson.steps[number - 1].start.fields) | {NAME.name: name, "step": str(number)}


def step_link(label: str, name: str, number: int = 1) -> Button:
    lesson = find_lesson(name)
    return link(label, lesson.steps[number - 1].page, step_fields(name, lesson, number))


@dataclass(frozen=True)
class Place:
    """Where the student is, and the ways on from there."""

    form: Form
    page: str
    name: str
    lesson: Lesson
    number: int

    def go(self, label: str, number: int, name: str = "") -> Button:
        """To the start of a step."""
        way = step_link(label, name or self.name, number)
        if way["page"] == self.page:
            return button(label, {**self.form.cleared(PRESENT.name), **way["fields"]})
        presenting = {key: text for key, text in self.form.texts.items() if key == PRESENT.name}
        return link(label, way["page"], way["fields"] | presenting)

    def set_page(self, label: str, fields: Mapping[str, str], **also: str) -> Button:
        # Opening a panel would scroll the banner out of sight, so that is left to the student.
        kept = (*LESSON, PRESENT.name, "panel")
        changes = {name: text for name, text in fields.items() if name not in kept}
        return button(label, {**self.form.cleared(*kept), **changes, **also})

    def restore(self, fields: Mapping[str, str]) -> list[Button]:
        """Offered only when the page no longer shows what the words describe."""
        way = self.set_page("Put the page back", fields)
        # A default may be missing from the address; what the step itself set may not.
        own = dict(self.lesson.steps[self.number - 1].start.fields)
        moved = (
            self.form.texts.get(name, None if name in own else text) != text
            for name, text in way["set"].items()
            if text is not None
        )
        return [way] * any(moved)

    def onward(self) -> list[Button]:
        if self.number < len(self.lesson.steps):
            return [self.go("Next", self.number + 1)]
        names = list(SHIPPED)
        later = names[names.index(self.name) + 1 :] if self.name in names else []
        ways = [link("Practise", "practice", {}), link("All lessons", "lessons", {})]
        return ways + [self.go("Next lesson", 1, name) for name in later[:1]]


def _predict(place: Place, step: Worked) -> tuple[str, list[Button], list[Button]]:
    options = [button(text, {"answer": str(i)}) for i, text in enumerate(step.options, start=1)]
    back = [place.go("Back", place.number - 1)] if place.number > 1 else []
    return step.question, options, [*place.restore(step.before), *back]


def _try(place: Place, step: Worked, chosen: int) -> tuple[str, list[Button], list[Button]]:
    check = place.set_page("Check my prediction", step.after, answer=f"{chosen + 1}{CHECKED}")
    words = f"You predict “{step.options[chosen]}”. {step.task}"
    return words, [check], [place.go("Back", place.number)]


def _explain(place: Place, step: Worked, chosen: int) -> tuple[str, list[Button], list[Button]]:
    right = f"“{step.options[step.right]}”."
    verdict = f"{bold('Right:')} {right}"
    if chosen != step.right:
        verdict = f"{bold('Not quite.')} The answer is {right}"
    others = [*place.restore(step.after), place.go("Back", place.number)]
    return f"{verdict} {step.explanation}", place.onward(), others


def _banner(page: str, form: Form) -> list[Block]:
    name = form(NAME, shown=False)
    _raise_problems(form)
    lesson = find_lesson(name)
    count = len(lesson.steps)
    number = int(form(Number("step", "Step", "1", lo=1, hi=count, whole=True), shown=False))
    step, place = lesson.steps[number - 1], Place(form, page, name, lesson, number)
    done = worked(step)
    answers = [f"{i + 1}{end}" for i in range(len(step.options)) for end in ("", CHECKED)]
    answer = ""
    if form.texts.get("answer"):
        answer = form(Choice("answer", "Answer", "1", options=dict.fromkeys(answers, "")), False)
    _raise_problems(form)

    if step.page != page:
        start = "Start" if number == 1 else f"Go to step {number}"
        words = f"{bold(lesson.title)} ({counted(count, 'step')}). {lesson.about}"
        way = place.go(f"{start} on the {PAGES[step.page].title} page", number)
        return [say(words), buttons(way, LEAVE, label="Lesson")]
    if not answer:
        words, first, others = _predict(place, done)
    else:
        phase = _explain if answer.endswith(CHECKED) else _try
        words, first, others = phase(place, done, int(answer.removesuffix(CHECKED)) - 1)
    heading = bold(f"Step {number} of {count}{f': {step.title}' * (not answer)}")
    return [
        say(f"{heading} · {words}", "result"),
        columns(
            [buttons(*first, label="Lesson", tone="primary" * bool(answer))],
            [buttons(*others, LEAVE, label="Go back or leave")],
        ),
    ]


def _raise_problems(form: Form) -> None:
    """Left in the form, they would take the way out of the lesson off the page."""
    problems = " ".join(form.problems.values())
    form.problems.clear()
    if problems:
        raise LessonError(problems)


def banner(page: str, form: Form) -> list[Block]:
    try:
        return _banner(page, form)
    except LessonError as error:
        ways = buttons(link("All lessons", "lessons", {}), LEAVE, label="Lesson")
        return [say(f"This lesson cannot be played. {error}", "alert"), ways]
