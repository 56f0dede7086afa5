"""From Next to the painted Compare or Forest page, in Chromium beside the server."""

from collections.abc import Iterator

from playwright.sync_api import Page

from .harness import choose, settle
from .stepping import on_each_table, summary, timed_click

N_STEPS = 10
VIEWS = {
    "Compare": ("Trees", "Disagreement"),
    "Forest": ("Instability", "Random forest", "Boosting"),
}


def run() -> Iterator[str]:
    yield "| Next, click to painted | Median | 90th percentile | Flickers |\n|---|--:|--:|--:|"
    for page, name in on_each_table():
        yield from _both_pages(page, name)


def _both_pages(page: Page, name: str) -> Iterator[str]:
    """The unpruned tree and the forest's are grown in full, so they are as large as they get."""
    for title, views in VIEWS.items():
        _press(page, "link", title)
        if title == "Compare":
            choose(page, "What to compare", "Unpruned and pruned")
        for view in views:
            _press(page, "radio", view, unless_checked=True)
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
