"""How soon the dots start to move on Next and Back, and how smoothly."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Locator

from .harness import PROJECTOR, chromium, server, settle

FOLLOW_DOTS = Path(__file__).with_name("motion.js").read_text(encoding="utf-8")
ROUNDS, DEPTH = 8, 3


def run() -> Iterator[str]:
    yield "| Titanic: median, worst | First frame | Frames a second |"
    yield "|---|--:|--:|"
    measured: dict[str, list[tuple[float, float]]] = {"Next": [], "Back": []}
    with server() as address, chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(f"{address}/?data=titanic")
        page.wait_for_timeout(10_000)  # a new server compiles in the background at first
        for name in (["Next"] * DEPTH + ["Back"] * DEPTH) * ROUNDS:
            button = page.get_by_role("button", name=name, exact=True)
            measured[name].append(_follow(browser, button))
            settle(page)
    for name, presses in measured.items():
        starts, rates = zip(*presses, strict=True)
        first = f"{median(starts):.0f} ms, {max(starts):.0f} ms"
        rate = f"{median(rates):.0f}, {min(rates):.0f}"
        yield f"| {name} | {first} | {rate} |"


def _follow(browser: Browser, button: Locator) -> tuple[float, float]:
    """Milliseconds to the first frame, and the frames drawn in a second."""
    categories = ["blink.user_timing", "disabled-by-default-devtools.timeline.frame"]
    browser.start_tracing(page=button.page, categories=categories)
    first_frame = button.evaluate(FOLLOW_DOTS)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    start, end = (
        max(event["ts"] for event in events if event["name"] == mark)
        for mark in ("moving", "resting")
    )
    n_frames = sum(event["name"] == "DrawFrame" and start < event["ts"] <= end for event in events)
    return first_frame, n_frames / (end - start) * 1e6
