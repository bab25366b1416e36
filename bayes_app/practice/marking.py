"""Marking a typed answer, and saying something useful about a wrong one."""

from bayes_app.fields import BadValue, read_number
from bayes_app.practice.problem import Problem
from bayes_app.wording import bold, figure

TOLERANCE = 0.006  # relative; rounding to three significant digits costs 0.005 at most
NEARLY = 0.05


def agrees(given: float, value: float, tolerance: float = TOLERANCE) -> bool:
    return abs(given - value) <= tolerance * abs(value)


def _advice(problem: Problem, given: float) -> str:
    for words, value in problem.slips.items():
        if agrees(given, value):
            return words
    if problem.chance and agrees(given / 100, problem.answer):
        return "That looks like a percentage: put % after it, or divide it by 100."
    if problem.chance and not 0 <= given <= 1:
        return f"The answer must lie between 0 and 1. {problem.hint}"
    if agrees(given, problem.answer, NEARLY):
        return "That is close. Check your working, and give three significant digits."
    return f"That is too {'high' if given > problem.answer else 'low'}. {problem.hint}"


def mark(problem: Problem, typed: str) -> str:
    try:
        given = read_number(typed)
    except BadValue as fault:
        return f"Your answer {fault}."
    if agrees(given, problem.answer):
        return f"{bold('Right.')} The answer is {figure(problem.answer)}."
    return f"{bold('Not yet.')} {_advice(problem, given)}"
