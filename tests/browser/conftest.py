import os
from urllib.parse import urlsplit

import pytest

from benchmarks.harness import PROJECTOR, chromium, find_chromium, server, settle


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        reason = "No Chromium on the PATH or in TREESTEP_CHROMIUM."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def address(browser):
    with server() as running:
        yield running


@pytest.fixture
def page(browser, address):
    """The app in a new tab. The test fails on a script error, a traceback or an outside request."""
    faults = []

    def note(request):
        if urlsplit(request.url.removeprefix("blob:")).hostname not in ("localhost", None):
            faults.append(request.url)

    with browser.new_context(viewport=PROJECTOR) as context:
        tab = context.new_page()
        tab.on("request", note)
        tab.on("websocket", note)
        tab.on("pageerror", lambda error: faults.append(str(error)))
        tab.goto(address)
        tab.locator(".trace").first.wait_for(timeout=90_000)
        settle(tab)
        yield tab
        faults += tab.get_by_test_id("stException").all_inner_texts()
    assert faults == []
