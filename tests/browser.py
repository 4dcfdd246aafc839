"""A real browser for the tests of pages. Import both fixtures: `from tests.browser import browser, open_page`."""

import shutil

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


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


@pytest.fixture
def open_page(browser):
    """Opens a file as a Playwright page. The test fails if the page logs an error or asks for anything else."""
    contexts, complaints = [], []

    def open_page(path, width=1280, height=800, dark=False, touch=False):
        address = path.resolve().as_uri()
        context = browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            has_touch=touch,
            offline=True,
        )
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(15_000)

        def note_request(request):
            if request.url.partition("#")[0] != address and not request.url.startswith("data:"):
                complaints.append(f"request for {request.url}")

        page.on("request", note_request)
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("dialog", lambda dialog: (complaints.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not complaints
