import re

import pytest
from playwright.sync_api import expect

LESSON = """Lesson: <b>Mine</b> **too**
Step: <img src=x>
Page: poisson_gamma a=2 b=1 n=4 y=8 show=2
Ask: Is it <i>high</i>?
Choice: Yes; right if {mean} > 3
Choice: No; right otherwise
Try: Reveal it.
Explain: The posterior is {name}.
"""


@pytest.fixture
def tab(app):
    return app.page


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def test_a_student_predicts_drags_and_reads_why(server, tab):
    tab.goto(f"{server.url}lessons?lesson=first-update&step=3")
    banner = tab.locator(".stage .lesson")
    banner.get_by_role("link", name="Go to step 3").click()
    press(tab, "Nowhere")
    expect(banner).to_contain_text("Drag Prior successes a")
    slider = tab.get_by_role("slider", name="Prior successes a")
    slider.press("ArrowRight")
    expect(tab).to_have_url(re.compile(r"[?&]a=2\.2"))
    press(tab, "Check my prediction")
    expect(banner).to_contain_text(re.compile(r"Not quite.*from 0\.3571 to 0\.4600"))
    expect(tab.locator(".of-main .result")).to_contain_text("0.4600")
    for part in (banner, tab.locator(".vega-embed").first, tab.locator(".controls.of-main")):
        expect(part).to_be_in_viewport(ratio=1)
    press(tab, "Next")
    expect(banner).to_contain_text("Step 4 of 6")
    press(tab, "Leave the lesson")
    expect(banner).to_be_hidden()


def test_a_teacher_uploads_a_lesson_and_its_link_plays(server, tab):
    tab.goto(f"{server.url}lessons")
    press(tab, "Write your own lesson")
    box = tab.get_by_label("Paste a lesson")
    box.fill(LESSON.replace("{name}", "{nmae}"))
    box.blur()
    expect(tab.get_by_role("alert")).to_contain_text("Line 8")
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": LESSON.encode("utf-16")}
    tab.locator("input[type=file]").set_input_files(file)
    expect(tab.get_by_text("is ready")).to_contain_text("**too**")

    tab.goto(tab.locator("code").first.inner_text())  # a new session, which knows only the link
    banner = tab.locator(".stage .lesson")
    expect(banner).to_contain_text("<b>Mine</b> **too**")
    banner.get_by_role("link", name="Start").click()
    expect(banner).to_contain_text("<img src=x> · Is it <i>high</i>?")
    press(tab, "No")
    press(tab, "Check my prediction")
    expect(banner).to_contain_text("Right: “No”. The posterior is Gamma(10, 5).")


def test_a_practice_problem_is_answered_on_a_phone(server, tab):
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.goto(f"{server.url}practice?topic=beta_mean&seed=3")
    question = tab.get_by_text("What is the posterior mean")
    a, b, y, n = map(int, re.findall(r"\d+", question.inner_text())[1:])
    box = tab.get_by_label("Your answer")
    box.fill(f"{y}/{n}")
    press(tab, "Check")
    expect(tab.get_by_text("That is the MLE")).to_be_in_viewport()
    box.fill(f"{a + y}/{a + b + n}")
    box.press("Enter")
    expect(tab.get_by_text("Right.")).to_be_in_viewport()
    press(tab, "Another problem")
    expect(question).to_contain_text("Problem 4.")
    expect(box).to_have_value("")
    tab.get_by_role("link", name="See it on the Beta-binomial page").click()
    expect(tab.locator(".vega-embed svg")).to_be_visible()
