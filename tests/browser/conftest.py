import os
from urllib.parse import urlsplit

import pytest

from benchmarks.harness import PROJECTOR, chromium, find_chromium, server_process, settle
from benchmarks.network import Network
from core.warm_up import warm_up

# Tabs share one process, which keeps the scripts that it has compiled and does not read them again.
# A tab lives for seconds, so optimising them does not pay. Together that saves most of a page load.
QUICK_LOADS = (
    "--process-per-site",
    "--js-flags=--no-flush-bytecode --no-maglev --no-turbofan --min-semi-space-size=64",
    # This list takes the place of Playwright's, of which the last three matter here.
    "--disable-features=ScriptStreaming,HttpsUpgrades,MediaRouter,PaintHolding",
)
CLASSROOM = "--host-resolver-rules=MAP classroom.test 127.0.0.1"  # a name that is not localhost


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        reason = "No Chromium on the PATH or in TREESTEP_CHROMIUM."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    warm_up()  # or each server would start to compile
    with chromium(*QUICK_LOADS, CLASSROOM) as running:
        yield running


@pytest.fixture(scope="session")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log"


@pytest.fixture(scope="session")
def address(browser, log):
    with log.open("wb") as file, server_process(log=file) as (running, _):
        yield running


@pytest.fixture(scope="session")
def idle_tab(browser, address):
    """Keeps the tabs' process alive from test to test."""
    tab = browser.new_context(viewport=PROJECTOR).new_page()
    tab.goto(f"{address}/_stcore/health")
    return tab


@pytest.fixture
def open_tab(idle_tab, log):
    """The test fails on a script error, a traceback or an outside request."""
    context, faults, start = idle_tab.context, [], log.stat().st_size

    def note(request):
        if urlsplit(request.url.removeprefix("blob:")).hostname not in ("localhost", None):
            faults.append(request.url)

    def open_it(address, **media):
        tab = context.new_page()
        tab.emulate_media(**media)
        tab.on("request", note)
        tab.on("websocket", note)
        tab.on("pageerror", lambda error: faults.append(str(error)))
        tab.goto(address)
        tab.locator(".st-key-tab_copy").wait_for(state="attached", timeout=90_000)
        settle(tab)
        return tab

    yield open_it
    for tab in set(context.pages) - {idle_tab}:
        faults += tab.get_by_test_id("stException").all_inner_texts()
        tab.close()
    idle_tab.evaluate("localStorage.clear()")
    assert faults == []
    assert b"Traceback" not in log.read_bytes()[start:]


@pytest.fixture
def page(open_tab, address):
    tab = open_tab(address)
    tab.locator(".trace").first.wait_for(timeout=90_000)
    settle(tab)
    return tab


@pytest.fixture(scope="session")
def relay(address):
    """It keeps its address from test to test, and so the browser keeps the app's scripts."""
    with Network(address) as running:
        yield running


@pytest.fixture
def network(relay):
    """The same server, 100 ms away."""
    relay.delay = 0.1
    return relay
