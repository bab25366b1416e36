"""What a student does, for any way of serving the app. `app` is a Playwright page or frame."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from bayes_app.catalogue import load_pages

ROOT = Path(__file__).parents[2]
PATIENCE = 60_000  # ms; a cold server compiles its libraries and bundles Vega
LINK = "beta_binomial?a=2&b=3&n=20&y=7"


def shows(app, text):
    expect(app.locator(".stage")).to_contain_text(text, timeout=PATIENCE)


def shows_posterior(app, successes):
    """For the prior and the trials of LINK."""
    shows(app, f"Beta({2 + successes}, {3 + 20 - successes})")
    expect(app.locator(".vega-embed svg path").first).to_be_attached(timeout=PATIENCE)


def slide_to(app, successes):
    """One step up from the number before. Only the server writes the address."""
    app.get_by_role("slider", name="Observed successes y").press("ArrowRight")
    shows_posterior(app, successes)
    app.wait_for_function(
        "y => new URLSearchParams(location.search).get('y') === y",
        arg=str(successes),
        timeout=PATIENCE,
    )


def press(app, label):
    app.get_by_role("button", name=label, exact=True).click(timeout=PATIENCE)


def download(page, app, label):
    with page.expect_download(timeout=PATIENCE) as started:
        press(app, label)
    return Path(started.value.path()).read_bytes()


def uses_the_app(page, url):
    """A deep link, the theme, a slider, a picture, and an example read from a data file."""
    page.goto(f"{url}{LINK}&panel=download")
    shows_posterior(page, 7)
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))["theme"]["light"]
    ink = tuple(bytes.fromhex(theme["textColor"][1:]))
    expect(page.get_by_test_id("stApp")).to_have_css("color", f"rgb{ink}")
    slide_to(page, 8)
    assert download(page, page, "Chart as PNG").startswith(b"\x89PNG")
    page.goto(f"{url}poisson_gamma")
    press(page, "Horse kicks")
    shows(page, "122")


def opens_every_page(page, url):
    for slug, declared in load_pages().items():
        page.goto(url + slug)
        expect(page.locator(".stage h1")).to_have_text(declared.title, timeout=PATIENCE)
        expect(page.locator(".of-main.blocks > *").first).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning", timeout=PATIENCE
        )
        expect(page.locator(".stage [role=alert], [data-testid=stException]")).to_have_count(0)
