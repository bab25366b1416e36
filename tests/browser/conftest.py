import pytest

from tests.browser.driver import App


@pytest.fixture
def new_user(browser, server):
    """Each call gives the app in a browser profile of its own."""
    apps = []

    def make(url=server.url, **options):
        usual = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
        context = browser.new_context(
            **usual | options, permissions=["clipboard-read", "clipboard-write"]
        )
        apps.append(App(context.new_page(), url))
        return apps[-1]

    yield make
    for app in apps:
        app.page.context.close()
    assert [error for app in apps for error in app.errors] == []


@pytest.fixture
def app(new_user):
    return new_user()
