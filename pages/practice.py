"""Practice problems. The seed in the address gives the numbers, so a link sets one problem."""

from dataclasses import replace

from bayes_app.blocks import Block, button, buttons, link, say
from bayes_app.fields import Choice, Text
from bayes_app.form import Form
from bayes_app.navigation import navigate
from bayes_app.page import PAGES, Page
from bayes_app.panels.share import share
from bayes_app.practice.kinds import KINDS, MIXED, problem_for
from bayes_app.practice.marking import mark
from bayes_app.practice.problem import Problem
from bayes_app.settings import SEED
from bayes_app.wording import bold, figure

# Text, not a Number: a slip of the finger must not take the question off the page.
REPLY = Text("reply", "Your answer", "", "Type 0.375, 3/8 or 37.5%, then press Enter.", 1000)
SOLUTION = Choice("solution", "Worked solution", "0", options={"0": "Hidden", "1": "Shown"})
AFRESH = dict.fromkeys((REPLY.name, SOLUTION.name))
TOPICS = {MIXED: "A bit of everything"} | {key: title for key, (title, _) in KINDS.items()}
TOPIC = Choice("topic", "Topic", MIXED, "What to practise.", TOPICS, dict.fromkeys(TOPICS, AFRESH))
NUMBER = replace(SEED, label="Problem number")


def solution(problem: Problem) -> list[Block]:
    *earlier, last = problem.working
    lines = [*earlier, f"{last} = {bold(figure(problem.answer))}."]
    return [say("Worked solution", "heading"), *map(say, lines)]


def main(form: Form) -> list[Block]:
    topic, seed = form(TOPIC), int(form(NUMBER, shown=False))
    typed, solved = form(REPLY), form(SOLUTION, shown=False) == "1"
    # The box reports its text when it is left, so this button needs no change of its own.
    another = button("Another problem", AFRESH | {NUMBER.name: str(seed + 1)})
    form.buttons(button("Check", {}), another, label="Answer")
    form.check()

    problem = problem_for(topic, seed)
    verdict = "Give three significant digits, or a fraction."
    if typed:
        verdict = mark(problem, typed)
    toggle = button("Worked solution", {SOLUTION.name: None if solved else "1"}, on=solved)
    explore = link(f"See it on the {PAGES[problem.page].title} page", problem.page, problem.fields)
    return [
        say(f"{bold(f'Problem {seed}.')} {problem.question}", "result"),
        say(verdict, "result"),
        buttons(toggle, explore, label="Help"),
        *(solution(problem) if solved else []),
    ]


PAGE = Page(
    "practice",
    "Practice",
    "Work it out on paper, then check. Each problem has fresh numbers.",
    ("Lessons", 2),
    main,
    {
        "share": share(
            lambda form: "The link opens this same problem, with any answer that is typed."
        )
    },
)

if __name__ == "__main__":
    navigate()
