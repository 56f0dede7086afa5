"""From Next to the painted Compare or Forest page, in Chromium beside the server."""

from collections.abc import Iterator

from playwright.sync_api import Page

from . import tables
from .harness import PROJECTOR, choose, chromium, server, settle
from .stepping import summary, timed_click

N_STEPS = 10
VIEWS = {
    "Compare": ("Trees", "Disagreement"),
    "Forest": ("Instability", "Random forest", "Boosting"),
}


def run() -> Iterator[str]:
    yield "| Next, click to painted | Median | 90th percentile | Flickers |\n|---|--:|--:|--:|"
    with server() as address, chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(address)
        choose(page, "Data", "Titanic passengers")
        page.wait_for_timeout(30_000)  # a new server compiles in the background at first
        yield from _both_pages(page, "titanic")
        csv = tables.clusters(100_000).round(5).to_csv(index=False).encode()
        page.locator("input[type=file]").first.set_input_files(
            {"name": "large.csv", "mimeType": "text/csv", "buffer": csv}
        )
        page.get_by_text("of the 70,000 training rows").wait_for(timeout=90_000)
        settle(page)
        yield from _both_pages(page, "100,000 x 20")


def _both_pages(page: Page, name: str) -> Iterator[str]:
    """All trees are grown without limits, so they are as large as they get."""
    for title, views in VIEWS.items():
        _press(page, "link", title)
        if title == "Compare":
            _press(page, "radio", "Pruned or not", unless_checked=True)
        for view in views:
            _press(page, "radio", view, unless_checked=True)
            if page.get_by_role("button", name="Lift the limits").count():
                _press(page, "button", "Lift the limits")
            page.keyboard.press("Home")
            settle(page)
            forward = page.get_by_role("button", name="Next", exact=True)
            clicks = [timed_click(page, forward) for _ in range(N_STEPS)]
            yield summary(f"{title}, {view.lower()}, {name}", clicks)


def _press(page: Page, role: str, name: str, unless_checked: bool = False) -> None:
    target = page.get_by_role(role, name=name, exact=True)  # type: ignore[arg-type]
    if not (unless_checked and target.is_checked()):
        target.click()
        settle(page)
