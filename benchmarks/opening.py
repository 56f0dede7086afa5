"""From a click on a page's name to that page at rest, for a visitor who has not been there yet."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from pages.state.cursor import PAGES

from .harness import PROJECTOR, chromium, server, settle, upload
from .tables import AWKWARD

OTHERS = [name.title() for name in PAGES if name != "grow"]
# At rest: the server is idle, and nothing on the page has changed for a while.
UNTIL_AT_REST = """async (link) => {
    const start = performance.now();
    let changed = start;
    const watcher = new MutationObserver(() => (changed = performance.now()));
    watcher.observe(document.body, { subtree: true, childList: true });
    link.click();
    while (performance.now() - changed < 400) {
        await new Promise(requestAnimationFrame);
        const idle = document.querySelector("[data-test-script-state=notRunning]");
        if (!idle) changed = performance.now();
    }
    watcher.disconnect();
    return changed - start;
}"""


def run() -> Iterator[str]:
    yield f"| Opening a page, in ms | {' | '.join(OTHERS)} |\n|---|{'--:|' * len(OTHERS)}"
    with server() as address, chromium() as browser:
        rounds = []
        for _ in range(4):  # the first is left out: a new server compiles in the background
            with browser.new_page(viewport=PROJECTOR) as page:
                page.goto(f"{address}/?data=titanic")
                page.locator(".trace").first.wait_for(timeout=90_000)
                rounds.append(_tour(page))
        yield _row("titanic", [median(times) for times in zip(*rounds[1:], strict=True)])
        for name, make in AWKWARD.items():
            with browser.new_page(viewport=PROJECTOR) as page:
                page.goto(address)
                upload(page, make().round(5).to_csv(index=False).encode())
                page.get_by_text("Test accuracy").wait_for(timeout=90_000)
                yield _row(name, _tour(page))


def _tour(page: Page) -> list[float]:
    settle(page)
    links = (page.get_by_test_id("stHeader").get_by_role("link", name=name) for name in OTHERS)
    return [link.evaluate(UNTIL_AT_REST) for link in links]


def _row(name: str, times: list[float]) -> str:
    return f"| {name} | {' | '.join(f'{time:,.0f}' for time in times)} |"
