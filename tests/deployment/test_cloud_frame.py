"""Community Cloud shows the app in a frame under /~/+/, inside a page at the public address."""

import html
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.serving import serving
from tests.deployment.visiting import (
    LINK,
    PATIENCE,
    download,
    press,
    shows,
    shows_posterior,
    slide_to,
)

PREFIX = "~/+"


@pytest.fixture(scope="module")
def origin():
    with serving(prefix=PREFIX) as server:
        yield server.url.removesuffix(f"{PREFIX}/")


@pytest.fixture
def page(browser, origin):
    def outer_page(route):
        source = html.escape(route.request.url.replace(origin, f"/{PREFIX}/"))
        frame = f'<iframe src="{source}" style="width: 100%; height: 97vh; border: 0"></iframe>'
        route.fulfill(content_type="text/html", body=frame)

    # Chromium takes a page that Playwright supplies for a public one, which must ask for loopback.
    permissions = ["clipboard-read", "clipboard-write", "local-network-access"]
    with browser.new_context(permissions=permissions) as context:
        context.route(lambda url: not url.startswith(f"{origin}{PREFIX}/"), outer_page)
        yield context.new_page()


def framed(page, url):
    page.goto(url)
    return page.main_frame.child_frames[0]


def copied_link(app):
    press(app, "Copy link")
    expect(app.get_by_role("button", name="Copied")).to_be_visible()
    return app.evaluate("navigator.clipboard.readText()")


def parts(link):
    return link.partition("?")[0], dict(parse_qsl(urlsplit(link).query))


def test_a_slider_moves_and_the_copied_link_restores_it(page, origin):
    app = framed(page, origin + LINK)
    shows_posterior(app, 7)
    slide_to(app, 8)
    link = copied_link(app)
    address, fields = parts(link)
    assert address == f"{origin}beta_binomial"
    assert fields.items() >= {"a": "2", "b": "3", "n": "20", "y": "8"}.items()
    shows_posterior(framed(page, link), 8)


def test_the_share_panel_gives_the_public_address(page, origin):
    app = framed(page, origin + LINK)
    shows_posterior(app, 7)
    slide_to(app, 8)
    press(app, "Share")
    link = app.locator(".st-key-widgets code").first.inner_text(timeout=PATIENCE)
    assert parts(link)[0] == f"{origin}beta_binomial"
    qr_code = app.locator(".st-key-widgets img")
    expect(qr_code).not_to_have_js_property("naturalWidth", 0, timeout=PATIENCE)
    shows_posterior(framed(page, link), 8)


def test_a_link_follows_the_menu_before_the_outer_address_does(page, origin):
    app = framed(page, origin + LINK)
    shows_posterior(app, 7)
    press(app, "Start here")
    app.get_by_role("menuitem", name="Poisson-gamma").click()
    shows(app, "Gamma(")
    assert parts(copied_link(app))[0] == f"{origin}poisson_gamma"


def test_downloads_hold_the_state_on_the_page(page, origin):
    app = framed(page, f"{origin}{LINK}&panel=download")
    shows_posterior(app, 7)
    slide_to(app, 8)
    assert b",0.4," in download(page, app, "Summary as CSV").splitlines()[-1]  # 10 / 25
    assert download(page, app, "Chart as PNG").startswith(b"\x89PNG")
