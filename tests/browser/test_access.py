"""Keyboard, screen reader and contrast."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.app.screens import PAGES

OURS = {"include": [[".stage"], [".st-key-widgets"]]}
STATES = [
    *PAGES,
    *(f"beta_binomial?panel={key}" for key in PAGES["beta_binomial"].panels),
    *(f"hierarchy?panel={key}" for key in ("table", "hyper", "diagram", "bugs", "code")),
    "beta_binomial?y=99&panel=axes",
    "beta_binomial?present=1",
    "data_swamp?pin1=a:2&pin2=a:3&pin3=a:4&pin4=a:5&pin5=a:6&panel=order",
]


@pytest.mark.parametrize(
    ("theme", "states"),
    [("light", STATES), ("dark", STATES[::3] + STATES[-3:])],
    ids=["light", "dark"],
)
def test_axe_finds_nothing_serious(new_user, theme, states):
    app, faults = new_user(color_scheme=theme), []
    for address in states:
        slug, _, query = address.partition("?")
        panel = PAGES[slug].open_panel(app.open(address).fields)
        if panel and panel.widgets and "present" not in query:
            app.page.locator(".st-key-widgets :is(p, code)").first.wait_for()
            app.page.wait_for_function("!document.querySelector('[data-testid=stSkeleton]')")
        report = Axe().run(app.page, OURS).response
        faults += [
            (address, fault["id"], fault["nodes"][0]["html"][:150])
            for fault in report["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
    assert faults == []


def tab_to(app, target):
    for _ in range(45):
        app.page.keyboard.press("Tab")
        if target.evaluate("node => node === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {target}")


def test_a_page_is_worked_by_keys_alone_and_the_focus_stays(app):
    page, keys = app.open("beta_binomial").page, app.page.keyboard
    example = page.get_by_role("button", name="Sleep survey")
    tab_to(app, example)
    keys.press("Enter")
    expect(app.result).to_contain_text("11 successes in 27")
    expect(example).to_be_focused()
    tab_to(app, app.slider(r"\by\b"))
    keys.press("ArrowRight")
    tab_to(app, page.get_by_role("button", name="Estimates"))
    keys.press("Space")
    app.rest()
    tab_to(app, app.slider("Your guess"))
    keys.press("Home")
    assert app.rest().fields.items() >= {"y": "12", "panel": "estimates", "guess": "0"}.items()


def test_the_chart_has_words_and_the_result_is_announced(app):
    app.open("beta_binomial").type(r"\by\b", "7")
    expect(app.page.get_by_role("img", name="0.3903 to 0.8907")).to_be_visible()
    expect(app.page.locator("[aria-live=polite]", has_text="0.3903")).to_have_count(1)
    assert app.slider(r"\by\b").get_attribute("aria-description")
