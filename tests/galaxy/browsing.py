"""Headless Chromium, kept to one Galaxy or without any network."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright


@contextmanager
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert chromium, "The browser test needs Chromium on the PATH. On Debian: apt-get install chromium"
    with sync_playwright() as playwright:
        opened = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        yield opened
        opened.close()


@contextmanager
def galaxy_page(url):
    def stays_here(route):
        # For a form's citations, Galaxy itself would ask doi.org.
        local = route.request.url.startswith(url) and not route.request.url.endswith("/citations")
        return route.continue_() if local else route.fulfill(json=[])

    with browser() as opened:
        page = opened.new_page(base_url=url, viewport={"width": 1400, "height": 1000})
        page.set_default_timeout(60_000)
        page.route("http*://**/*", stays_here)
        yield page
