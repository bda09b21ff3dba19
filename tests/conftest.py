"""One Chromium, one JupyterLab and one kernel, shared by the browser tests."""

import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

import bnwidgets as bn
from tests.browser.engines import ENGINES, launched
from tests.browser.lab import Lab, jupyter, launch_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error as error:
            advice = "No browser: install chromium, or run `playwright install chromium`."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{advice}\n{error}")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def open_lab(browser, tmp_path_factory):
    """Opens a further page with its own kernel; arguments go to the browser context."""
    folder = tmp_path_factory.mktemp("lab")
    with jupyter(folder) as url:

        def open_page(**options):
            permissions = ["clipboard-read", "clipboard-write"]
            viewport = {"width": 1400, "height": 1000}
            context = browser.new_context(viewport=viewport, permissions=permissions, **options)
            return Lab(context.new_page(), url, folder)

        yield open_page


@pytest.fixture(scope="session")
def _shared_lab(open_lab):
    return open_lab()


@pytest.fixture
def lab(_shared_lab):
    """The shared notebook. A test fails if its widgets raise in Python or in the browser."""
    _shared_lab.start_afresh()
    _shared_lab.width(1400)
    _shared_lab.theme("Light")
    yield _shared_lab
    assert not _shared_lab.errors


@pytest.fixture(scope="session")
def _shared_touch_lab(open_lab):
    return open_lab(has_touch=True)


@pytest.fixture
def touch_lab(_shared_touch_lab):
    """As `lab`, on a touch screen."""
    _shared_touch_lab.start_afresh()
    yield _shared_touch_lab
    assert not _shared_touch_lab.errors


@pytest.fixture
def sealed(browser):
    """A page that fails the test if it raises, or asks for anything but a local file."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 720}), []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith("file:"), refuse)
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    yield page
    context.close()
    assert not faults


@pytest.fixture
def offline(sealed, tmp_path):
    """Exports a thing and opens it. Returns a locator for its frame."""

    def export_and_open(thing):
        bn.export(thing, tmp_path / "page.html")
        sealed.goto((tmp_path / "page.html").as_uri())
        return sealed.locator(".bnw")

    return export_and_open


@pytest.fixture(scope="module", params=ENGINES)
def window(request, tmp_path_factory):
    """Each of the three browser engines in turn."""
    with launched(request.param, tmp_path_factory.mktemp(request.param)) as opened:
        yield opened


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep the tests that share a browser and a JupyterLab in one process."""
    for item in items:
        for fixture in {"browser", "window"}.intersection(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.xdist_group(fixture))
