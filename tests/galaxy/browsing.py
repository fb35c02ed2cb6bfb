"""Headless Chromium, kept to one Galaxy or without any network, and what a user does in it."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright
from processes import HOST

PATIENCE = 240_000  # milliseconds; only a failing test waits that long
NOTHING = re.compile("Nothing selected")
ONLY_THIS_MACHINE = ["--no-proxy-server", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"]
expect.set_options(timeout=PATIENCE)


def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert found, "The browser test needs Chromium on the PATH. On Debian: apt-get install chromium"
    return {"executable_path": found, "args": ONLY_THIS_MACHINE}


@contextmanager
def browser():
    with sync_playwright() as playwright, playwright.chromium.launch(**chromium()) as opened:
        yield opened


@contextmanager
def galaxy_page(url, profile):
    """With a profile folder and without Playwright's routes, Chromium caches Galaxy's large scripts."""
    window = {"base_url": url, "viewport": {"width": 1400, "height": 1400}, "reduced_motion": "reduce"}
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(profile, **chromium(), **window) as opened,
    ):
        opened.set_default_timeout(PATIENCE)
        page = opened.new_page()
        network = opened.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.setBlockedURLs", {"urls": ["*/citations"]})  # Galaxy itself would ask doi.org for them
        yield page


def open_history(page, history):
    page.goto(f"/history/set_as_current?id={history.id}")


def upload(page, history, batches):
    """Send batches of files through the upload dialog, and wait until Galaxy has told their types."""
    page.goto("/")
    expect(page.locator("[data-description='name display']")).to_be_visible()
    page.locator("#activity-upload").click()
    sent = 0
    for paths in batches:
        with page.expect_file_chooser() as dialog:
            page.get_by_role("button", name="Choose local file").click()
        dialog.value.set_files(paths)
        page.get_by_role("button", name="Start").click()
        sent += len(paths)
        expect(page.locator(".upload-success")).to_have_count(sent)
    page.get_by_role("button", name="Close", exact=True).click()
    history.wait()


def build_list(page, paths, name):
    """Select the datasets of these files, and make a list of them with Auto Build List."""
    page.goto("/")
    expect(page.locator(".content-item", has_text=paths[-1].name)).to_be_visible()
    page.locator(".show-history-content-selectors-btn").click()
    for path in paths:
        page.locator(".content-item", has_text=path.name).locator(".selector").click()
    page.locator("[data-description='selected content menu']").click()
    page.locator("[data-description='auto build list']").click()
    expect(page.get_by_text(f"{len(paths)} elements in list")).to_be_visible()  # and not the builder of pairs
    page.get_by_placeholder("Enter a name for your new list").fill(name)
    page.get_by_role("button", name="Build", exact=True).click()
    expect(page.locator(".content-item", has_text=f"a list with {len(paths)}").filter(has_text=name)).to_be_visible()


def tool_field(page, name):
    return page.locator(f"[id='form-element-{name}']")


def workflow_field(page, label):
    return page.locator(f"[data-label='{label}']")


def selected(field):
    return field.locator(".multiselect__single, .multiselect__tag").first


def choose(field, text):
    field.locator(".multiselect").first.click()
    field.get_by_role("option").filter(has_text=text).first.click()
    expect(selected(field)).to_contain_text(text)
