"""A real browser for the tests of pages."""

import shutil
from functools import cache, partial

import pytest

from tests.npm import installed

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
SCREENS = [
    pytest.param({"width": width, "dark": dark}, id=f"{width}-{'dark' if dark else 'light'}")
    for width in (390, 1280)
    for dark in (False, True)
]


def faults_of(page):
    """What axe finds serious or critical in the page as it is now, and whether it is wider than the screen."""
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate((installed("axe-4", "axe-core@4") / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    serious = (rule for rule in found if rule["impact"] in ("serious", "critical"))
    faults = [f"{rule['id']}: {node['html'][:200]}" for rule in serious for node in rule["nodes"]]
    return faults + ["too wide"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        pytest.skip("There is no Chromium on the PATH, so the pages are not tested in a browser.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program)
        yield launched
        launched.close()


class Tab:
    """A page that notes whatever it should not do. It serves one test after another, since a new one takes a second."""

    def __init__(self, browser, touch):
        self.page = browser.new_context(has_touch=touch, offline=True).new_page()
        self.address, self.complaints = None, []
        self.page.set_default_timeout(15_000)
        self.page.on("request", self._note_request)
        self.page.on("console", lambda message: message.type == "error" and self.complaints.append(message.text))
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("dialog", lambda dialog: (self.complaints.append(f"dialog: {dialog.message}"), dialog.dismiss()))

    def _note_request(self, request):
        if request.url.partition("#")[0] != self.address and not request.url.startswith("data:"):
            self.complaints.append(f"request for {request.url}")


@pytest.fixture(scope="module")
def tabs(browser):
    return cache(partial(Tab, browser))


@pytest.fixture
def open_page(tabs):
    """Opens a file as a Playwright page, in place of the last. The test fails on an error or an outside request."""
    used = set()

    def open_page(path, width=1280, height=800, dark=False, touch=False):
        used.add(tab := tabs(touch))
        tab.address = path.resolve().as_uri()
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.emulate_media(color_scheme="dark" if dark else "light")
        tab.page.goto(tab.address)
        return tab.page

    yield open_page
    complaints = [tab.complaints.pop() for tab in used for _ in range(len(tab.complaints))]
    assert not complaints
