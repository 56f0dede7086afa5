"""How soon the dots start to move on Next and Back, for how long, and how smoothly."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from .harness import PROJECTOR, chromium, server, settle

FOLLOW_DOTS = Path(__file__).with_name("motion.js").read_text(encoding="utf-8")
ROUNDS, DEPTH = 8, 3


def run() -> Iterator[str]:
    yield "| Titanic: median, worst | First frame | Longest motion | Frames a second |"
    yield "|---|--:|--:|--:|"
    measured: dict[str, list[list[float]]] = {"Next": [], "Back": []}
    with server() as address, chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(f"{address}/?data=titanic")
        page.wait_for_timeout(15_000)  # a new server compiles in the background at first
        for name in (["Next"] * DEPTH + ["Back"] * DEPTH) * ROUNDS:
            button = page.get_by_role("button", name=name, exact=True)
            measured[name].append(button.evaluate(FOLLOW_DOTS))
            settle(page)
    for name, presses in measured.items():
        starts, lengths, rates = zip(*presses, strict=True)
        first = f"{median(starts):.0f} ms, {max(starts):.0f} ms"
        rate = f"{median(rates):.0f}, {min(rates):.0f}"
        yield f"| {name} | {first} | {max(lengths):.0f} ms | {rate} |"
