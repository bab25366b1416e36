"""Panels, and the pages that are worked by more than sliders."""

import re

import pytest
from playwright.sync_api import expect

from bayes_app.catalogue import load_pages
from bayes_app.fields import joined
from bayes_app.models import MODELS
from bayes_app.panels import PANELS

load_pages()
AWKWARD = {
    "U-shaped": "beta_binomial?a=0.5&b=0.5&n=0&y=0",
    "two modes": "mixture?a1=5&b1=30&a2=30&b2=5&n=2&y=1",
    "spike and slab": "mixture?kind1=point&a2=1&b2=1&n=20&y=14",
}


@pytest.mark.parametrize("shape", AWKWARD)
def test_every_panel_shows_an_awkward_posterior(app, shape):
    app.open(AWKWARD[shape])
    for key, panel in PANELS.items():
        assert app.click(panel.title).fields["panel"] == key
        shown = app.page.locator(".st-key-widgets") if panel.widgets else app.panel
        expect(shown).to_contain_text(re.compile("posterior|prior|interval|draws", re.IGNORECASE))
        expect(app.alerts).to_have_count(0)
        assert not re.search(r"\bnan\b", app.picture(), re.IGNORECASE)


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_the_derivation_typesets_for_every_kind_of_prior(app, model):
    app.open(f"{model.page}?panel=derivation")
    widgets, before = app.page.locator(".st-key-widgets"), ""
    for kind in (
        model.family.title,
        "Mixture",
        "Jeffreys",
        "Table of values",
        "Typed formula",
        "Student t",
    ):
        app.choose("Kind of prior", kind)
        expect(widgets).not_to_have_text(before)
        expect(widgets.locator(".katex").first).to_be_visible()
        expect(widgets.locator(".katex-error, mstyle[mathcolor]")).to_have_count(0)
        before = widgets.text_content()


def test_the_interval_changes_in_chart_and_table_at_once(app):
    app.open("beta_binomial?n=10&y=0&panel=intervals")
    band = app.page.locator(".of-main .mark-area path")
    before = band.get_attribute("d")
    assert app.row("Posterior")[-1] == "0.002299 to 0.2849"
    assert app.click("HPD").row("Posterior")[-1] == "0 to 0.2384"
    assert band.get_attribute("d") != before


def test_a_guess_and_a_range_are_dragged_on_their_charts(app):
    chart = app.panel.locator(".chart[role=img]").first
    app.open("beta_binomial?panel=estimates").drag(chart, (0.8, 0.5), (0.4, 0.5))
    assert 0.2 < float(app.fields["guess"]) < 0.45
    app.click("Questions").drag(chart, (0.42, 0.5), (0.9, 0.5))
    assert app.fields["from"] == app.fields["to"] and float(app.fields["to"]) > 0.8
    expect(app.alerts).to_have_count(0)


def test_a_drawn_prior_moves_the_posterior_and_an_empty_one_is_refused(app):
    chart = app.open("draw_prior").page.locator(".chart.pen")
    mean = float(app.row("Posterior")[0])
    app.hold(chart, (0.07, 0.1), (0.3, 0.1), (0.35, 0.9), (0.97, 0.9))
    expect(app.result).not_to_contain_text(f"{mean:.4f}")
    app.page.mouse.up()
    assert float(app.rest().row("Posterior")[0]) < mean - 0.1
    expect(app.click("Clear").alerts).to_contain_text("empty")
    pad = app.slider("Drawn prior")
    for key in ("ArrowRight", "PageUp", "Shift+ArrowRight"):
        pad.press(key)
    assert app.rest().fields["heights"].startswith("0,25,25,0,")
    expect(app.alerts).to_have_count(0)


def test_pinning_and_playing(app):
    app.open("data_swamp?source=listed&observations=1,1,1,1,1,1,1,1&seen=0&a=9").click(
        "Pin this prior"
    )
    app.type(r"\ba\b", "1")
    app.page.get_by_role("button", name="Play").click()
    expect(app.result).to_contain_text("After 8 successes")
    expect(app.page.get_by_role("button", name="Play")).to_be_visible()
    assert app.rest().fields["seen"] == "8"
    assert app.row("1: Beta")[0] == f"{17 / 18:.4f}"
    expect(app.panel).to_contain_text("n = 7, with 16.00")


def test_a_bad_row_is_named_and_the_table_stays(app):
    app.open("hierarchy").type("Successes, row 3$", "25")
    expect(app.alerts).to_contain_text("row 3")
    expect(app.type("Successes, row 3$", "").alerts).to_contain_text("row 3 is blank")
    expect(app.box("Successes, row 4$")).to_have_value("14")
    app.click("Remove row 3").click("Add a row")
    assert app.fields["successes"] == "14,8,14,11,11,8,10,12,8,8"
    expect(app.alerts).to_have_count(0)


def test_every_panel_of_the_groups_page_opens(app):
    app.open("hierarchy").click("Rat tumours")
    expected = {
        "Summary table": "p71",
        "μ and τ": "contours",
        "One group": "0 of 20",
        "A new group": "first trial",
        "Diagram": "for each group",
        "Against BUGS": "three values",
        "JAGS and PyMC": "dbin",
    }
    for title, text in expected.items():
        expect(app.click(title).page.get_by_test_id("stMain")).to_contain_text(text)


def test_many_groups_show_progress(app):
    successes, trials = joined(i % 37 for i in range(400)), joined(range(40, 440))
    app.page.goto(f"{app.url}hierarchy?successes={successes}&trials={trials}")
    expect(app.page.get_by_role("progressbar")).to_be_visible()
    expect(app.rest().page.get_by_role("progressbar")).to_have_count(0)
    expect(app.result).to_contain_text("Each group")
