"""The list of guided lessons, and the place where a teacher adds one."""

from bayes_app.blocks import Block, button, buttons, columns, link, say
from bayes_app.form import Form
from bayes_app.lessons.authoring import OWN_LESSON
from bayes_app.lessons.banner import NAME, step_link
from bayes_app.lessons.shelf import SHIPPED, find_lesson
from bayes_app.navigation import navigate
from bayes_app.page import Page
from bayes_app.wording import counted


def card(number: int, name: str) -> list[Block]:
    lesson = find_lesson(name)
    start = step_link(f"Start lesson {number} ({counted(len(lesson.steps), 'step')})", name)
    return [say(f"{number}. {lesson.title}", "heading"), say(lesson.about), buttons(start)]


def main(form: Form) -> list[Block]:
    form.heading("For students", "prior")
    form.buttons(link("Practice problems", "practice", {}), label="For students")
    form.heading("For teachers", "likelihood")
    form.buttons(button(OWN_LESSON.title, {"panel": "own"}), label="For teachers")
    if NAME.name in form.texts:  # a class link: other lessons would only lead the class astray
        return [say("Your lesson is above. Leave it to see the others.", "small")]
    return [columns(*(card(number, name) for number, name in enumerate(SHIPPED, start=1)))]


PAGE = Page(
    "lessons",
    "Lessons",
    "Predict what will happen, try it, then read why.",
    ("Lessons", 1),
    main,
    {"own": OWN_LESSON},
)

if __name__ == "__main__":
    navigate()
