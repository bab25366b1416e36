"""A seeded user who clicks, drags, types, reloads, goes back and loses the connection."""

import os
import random
import re

import pytest
from playwright.sync_api import expect

from bayes_app.wording import BOLD
from tests.app.screens import PAGES, Screen, flattened

SEED, STEPS = os.environ.get("ROUGH_SEED", "1"), int(os.environ.get("ROUGH_STEPS", "10"))
TYPED = ["0", "1", "2", "7", "0.5", "150", "1e6", "-1", "abc", ""]
KEEP_SOCKETS = """
  const Native = WebSocket;
  window.WebSocket = class extends Native {
    constructor(...args) { super(...args); window.socket = this; }
  };
"""


def one_of(app, rng, selector):
    found = app.page.locator(selector).filter(visible=True)
    return found.nth(rng.randrange(count)) if (count := found.count()) else None


def click(app, rng):
    if button := one_of(app, rng, ".stage button:not(.play)"):
        button.click()


def drag(app, rng):
    if target := one_of(app, rng, ".stage :is(input[type=range], .chart.pen, .chart.handles)"):
        app.hold(target, *[(rng.uniform(0.05, 0.95), rng.uniform(0.3, 0.7)) for _ in range(2)])
        app.page.mouse.up()


def press(app, rng):
    if slider := one_of(app, rng, ".stage input[type=range]"):
        for key in rng.choices(["ArrowLeft", "ArrowRight", "Home", "End"], k=3):
            slider.press(key)


def type_in(app, rng):
    if box := one_of(app, rng, ".stage input[type=text]"):
        box.fill(rng.choice(TYPED))
        box.press("Enter")


def choose(app, rng):
    if select := one_of(app, rng, ".stage select"):
        select.select_option(index=rng.randrange(select.locator("option").count()))


def reload(app, rng):
    app.page.reload()


def go_back(app, rng):
    if app.fields:
        app.page.go_back()
        app.page.wait_for_timeout(300)


def lose_connection(app, rng):
    app.page.evaluate("socket.close()")
    rng.choice([press, type_in])(app, rng)


ACTIONS = [click, drag, type_in, choose] * 3 + [press, reload, go_back, lose_connection]


def agrees_with_its_address(app, slug):
    """What the browser shows is what Python computes afresh from the address."""
    expected = Screen(slug, app.fields)
    stage = app.page.locator(".stage")
    expect(stage.get_by_role("alert")).to_have_text(expected.alerts)
    scenes = expected.view["scenes"]
    blocks = list(
        flattened(
            b
            for name in ("lesson", "main", "panel")
            if name in scenes
            for b in scenes[name]["frame"]["blocks"]
        )
    )
    cells = [
        cell.replace(BOLD, "")
        for b in blocks
        if b["kind"] == "table"
        for row in b["rows"]
        for cell in row
    ]
    expect(stage.locator("tbody :is(th, td)")).to_have_text(cells)
    charts = [block for block in blocks if block["kind"] == "chart"]
    expect(stage.locator(".vega-embed")).to_have_count(len(charts))
    for i, chart in enumerate(charts):
        drawn = stage.locator(".vega-embed").nth(i)
        expect(drawn.locator(".mark-line path")).to_have_count(
            sum(mark[0] == "lines" for mark in chart["marks"])
        )
        expect(drawn.locator(".mark-text.role-mark").first.locator("text")).to_have_text(
            [label[2] for label in chart["labels"]]
        )
    expect(app.page.locator(".stage [aria-busy], [data-testid=stException]")).to_have_count(0)
    assert not re.search("NaN|fault in the app", stage.inner_html())


@pytest.mark.parametrize("slug", PAGES)
def test_a_rough_user(app, slug):
    rng = random.Random(f"{SEED} {slug}")
    app.page.add_init_script(KEEP_SOCKETS)
    app.open(slug)
    for action in [lose_connection, *rng.choices(ACTIONS, k=STEPS)]:
        print(action.__name__, app.fields)
        action(app, rng)
        agrees_with_its_address(app.rest(), slug)
