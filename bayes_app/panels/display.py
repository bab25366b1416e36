"""Axis limits and the parameter's name."""

from bayes_app.blocks import Block, say
from bayes_app.form import Form
from bayes_app.page import Panel
from bayes_app.settings import read_look


def _scene(form: Form) -> list[Block]:
    read_look(form, shown=True)
    form.problems.clear()  # the main scene reads the same fields, and has said what is wrong
    return [say("Typed limits stay as other settings change. A blank box is automatic.", "small")]


DISPLAY = Panel("Axes", _scene, place="tools")
