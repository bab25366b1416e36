"""The live stage: deep links, sliders, typed boxes and the address."""

import re

import pytest
from playwright.sync_api import expect
from scipy import stats

from bayes_app.catalogue import load_pages
from benchmarks.serving import serving
from tests.browser.driver import CURVES

Y = r"\by\b"
WITH_CHARTS = [slug for slug, page in load_pages().items() if page.menu[0] != "Lessons"]
FIXED_ADDRESSES = {
    "beta_binomial?a=1&b=1&n=10&y=3": stats.beta(4, 8).mean(),
    "poisson_gamma?a=10&b=2&n=4&y=11": stats.gamma(21, scale=1 / 6).mean(),
    "normal_normal?mu=6.5&tau=0.4&sigma=0.5&n=25&mean=5.735": (6.5 * 6.25 + 573.5) / 106.25,
    "mixture?n=10&y=3": 0.61165 * 4 / 14 + 0.38835 * 7 / 16,
    "non_conjugate?formula=exp(theta)&n=10&y=3": 0.35075,
    "hierarchy?b=2": 0.6128,
}


@pytest.mark.parametrize("address", FIXED_ADDRESSES)
def test_a_deep_link_opens_on_a_fresh_server_and_its_slider_drags(new_user, address):
    with serving() as fresh:
        app = new_user(fresh.url).open(address)
        shown = app.result.locator("b").last.inner_text()
        assert float(shown) == pytest.approx(FIXED_ADDRESSES[address], rel=3e-4)
        expect(app.page.get_by_text("Ideas about priors")).to_be_visible()
        before = app.shapes()
        app.drag(app.slider(""), (0.3, 0.5), (0.8, 0.5))
        assert app.shapes() != before


@pytest.mark.parametrize("slug", WITH_CHARTS)
def test_every_page_fits_a_laptop_follows_a_drag_and_stays_on_this_host(app, slug):
    requests = []
    app.page.on("request", lambda request: requests.append(request.url))
    app.open(slug)
    for part in (".side .controls", ".work .chart[role=img]", ".of-main .table, .result"):
        box = app.page.locator(part).first.bounding_box()
        assert box["y"] + box["height"] <= 768
    before = app.shapes()
    app.hold(app.page.locator(".side input[type=range]").first, (0.2, 0.5), (0.45, 0.5))
    app.page.wait_for_function("!document.querySelector('.of-main[aria-busy]')")
    assert app.shapes() != before
    assert app.fields == {}, "nothing is committed before the release"
    app.page.mouse.up()
    app.rest()
    held = app.picture()
    app.page.reload()
    assert app.rest().picture() == held
    assert all(url.startswith((app.url, "blob:" + app.url, "data:")) for url in requests)


def test_figures_follow_the_thumb_before_release(app):
    app.open("beta_binomial?a=1&b=1&n=100&y=30")
    app.hold(app.slider(Y), (0.3, 0.5), (0.75, 0.5))
    y = app.slider(Y).input_value()
    expect(app.result).to_contain_text(f"After {y} successes")
    lo, hi = stats.beta(int(y) + 1, 101 - int(y)).interval(0.95)
    assert app.row("Posterior")[-1] == f"{lo:.4f} to {hi:.4f}"
    app.page.mouse.up()
    assert app.rest().fields["y"] == y != "30"


def test_keys_and_touch_move_a_slider(new_user):
    app = new_user(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    app.open("beta_binomial?n=100&y=30")
    for _ in range(3):
        app.slider(Y).press("ArrowRight")
    assert app.rest().fields["y"] == "33"
    box, touch = app.slider(Y).bounding_box(), app.page.context.new_cdp_session(app.page)
    for kind, share in (("touchStart", 0.34), ("touchMove", 0.5), ("touchMove", 0.9)):
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    expect(app.result).to_contain_text(re.compile(r"After 9\d successes"))
    expect(app.page.locator(CURVES).first).to_be_in_viewport()
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert int(app.rest().fields["y"]) >= 90


@pytest.mark.parametrize("slug", load_pages())
def test_no_page_scrolls_sideways_on_a_phone(new_user, slug):
    app = new_user(viewport={"width": 360, "height": 740}).open(slug)
    assert app.page.get_by_test_id("stMain").evaluate("m => m.scrollWidth - m.clientWidth") == 0


def test_dragging_n_below_y_carries_y_along_and_back(app):
    app.open("beta_binomial?n=100&y=80")
    app.hold(app.slider(r"\bn\b"), (0.66, 0.5), (0.2, 0.5))
    expect(app.box(Y)).to_have_value(app.slider(r"\bn\b").input_value())
    app.page.mouse.move(1000, 400)
    expect(app.box(Y)).to_have_value("80")
    app.page.mouse.up()
    fields = app.rest().drag(app.slider(r"\bn\b"), (0.9, 0.5), (0.1, 0.5)).fields
    assert fields["y"] == fields["n"]
    expect(app.alerts).to_have_count(0)


def test_a_typed_value_may_pass_the_slider_and_stays_as_typed(app):
    app.open("beta_binomial").type(r"\bn\b", "1,000,000").type(r"\ba\b", "0.00105")
    expect(app.result).to_contain_text("in 1,000,000 trials")
    app.slider(Y).press("ArrowRight")
    assert app.rest().fields["a"] == "0.00105" == app.box(r"\ba\b").input_value()


def test_bad_input_is_named_kept_and_can_be_mended(app):
    app.open("beta_binomial").type(Y, "12")
    expect(app.alerts).to_contain_text("Observed successes y is 12")
    expect(app.page.locator(".vega-embed")).to_have_count(0)
    expect(app.box(Y)).to_have_value("12")
    app.type(r"\bn\b", "20")
    expect(app.result).to_contain_text("12 successes in 20 trials")


def test_a_then_b_then_a_gives_the_first_picture(app):
    first = app.open("mixture?panel=intervals").picture()
    app.choose("Component 1", "Point mass").type(Y, "9")
    assert app.picture() != first
    assert app.type(Y, "3").choose("Component 1", "Beta").picture() == first


def test_back_returns_to_the_state_before(app):
    app.open("beta_binomial?n=10&y=3").type(Y, "7")
    app.page.go_back()
    expect(app.result).to_contain_text("After 3 successes")
    expect(app.box(Y)).to_have_value("3")


def test_the_menu_and_a_link_lead_to_other_pages(app):
    app.open("")
    app.page.get_by_text("Any prior").click()
    app.page.get_by_text("Guess the probability").click()
    app.page.get_by_role("link", name=re.compile("Take this prior")).click()
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Beta-binomial")
    assert float(app.rest().fields["a"]) == pytest.approx(3.26, abs=0.01)


def test_two_users_never_see_each_others_state(new_user):
    one, two = new_user().open("beta_binomial"), new_user().open("beta_binomial")
    one.type(Y, "9")
    two.type(r"\bn\b", "50")
    expect(one.result).to_contain_text("9 successes in 10 trials")
    expect(two.result).to_contain_text("3 successes in 50 trials")


def test_the_curves_keep_their_looks_and_follow_the_theme(new_user):
    looks = "ps => ps.map(p => getComputedStyle(p).stroke + p.getAttribute('stroke-dasharray'))"
    seen = {}
    for theme in ("light", "dark"):
        app = new_user(color_scheme=theme)
        one, other = (
            set(app.open(slug).page.locator(CURVES).evaluate_all(looks))
            for slug in ("beta_binomial", "normal_normal")
        )
        assert one == other and len(one) == 3
        seen[theme] = one
    assert not seen["light"] & seen["dark"]
