"""From a click to the painted page, in Chromium on the same machine as the server."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Locator, Page

from . import tables
from .harness import PROJECTOR, choose, chromium, open_page, server, settle, upload

CLICK_TO_PAINT = Path(__file__).with_name("click_to_paint.js").read_text(encoding="utf-8")
ROUNDS = 12


def run() -> Iterator[str]:
    yield "| Click to painted | Median | 90th percentile | Flickers |\n|---|--:|--:|--:|"
    for page, name in on_each_table():
        yield from _grow_page(page, name)
        yield from _prune_page(page, f"{name}, fully grown")


def on_each_table() -> Iterator[tuple[Page, str]]:
    """The Grow page on titanic, and then on a large upload."""
    with server() as address, chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(address)
        choose(page, "Data", "Titanic passengers")
        page.wait_for_timeout(15_000)  # a new server compiles in the background at first
        yield page, "titanic"
        open_page(page, "Grow")
        upload(page, tables.large_csv())
        page.get_by_text("70,000 training rows").first.wait_for()
        settle(page)
        yield page, "100,000 x 20"


def summary(name: str, clicks: list[tuple[float, int]]) -> str:
    times, flickers = zip(*clicks, strict=True)
    slow = quantiles(times, n=10)[-1]
    return f"| {name} | {median(times):.0f} ms | {slow:.0f} ms | {sum(flickers)} |"


def timed_click(page: Page, target: Locator) -> tuple[float, int]:
    milliseconds, flickers = target.evaluate(CLICK_TO_PAINT)
    settle(page)
    return milliseconds, flickers


def _grow_page(page: Page, name: str) -> Iterator[str]:
    """Each round is on a newly grown tree, so no step has been worked out before."""
    steps, nodes, settings = [], [], []
    forward = page.get_by_role("button", name="Next", exact=True)
    for number in range(ROUNDS):
        while forward.get_attribute("aria-disabled") == "false":
            steps.append(timed_click(page, forward))
        nodes.append(timed_click(page, page.locator(f"#node-{1 + number % 2}")))
        page.keyboard.press("Home")
        settle(page)
        criterion = page.get_by_role("radio", name=("Entropy", "Gini")[number % 2])
        settings.append(timed_click(page, criterion))
    yield summary(f"Next, {name}", steps)
    yield summary(f"A node, {name}", nodes)
    yield summary(f"Another criterion, {name}", settings)


def _prune_page(page: Page, name: str) -> Iterator[str]:
    """The first steps of three methods."""
    open_page(page, "Prune")
    page.get_by_role("button", name="Lift the stopping rules").click()
    settle(page)
    steps, forward = [], page.get_by_role("button", name="Next", exact=True)
    for method in (
        "Reduced-error pruning",
        "Pessimistic pruning (C4.5)",
        "Cost-complexity pruning",
    ):
        choose(page, "Pruning method", method)
        steps += [timed_click(page, forward) for _ in range(8)]
    yield summary(f"A pruning step, {name}", steps)
