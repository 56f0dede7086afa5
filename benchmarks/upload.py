"""From choosing a file to its tree on screen, or to its refusal, in Chromium."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from core.reading.limits import MOST_BYTES, MOST_COLUMNS, MOST_ROWS

from . import tables
from .harness import PROJECTOR, chromium, server, settle

ROUNDS = 3


def run() -> Iterator[str]:
    yield "| Upload | Until | Median |\n|---|---|--:|"
    large = tables.clusters(100_000).round(5)
    tree, refusal = "70,000 training rows", "the limit"
    files = {
        "100,000 x 20, CSV": (large.to_csv(index=False).encode(), tree),
        "100,000 x 20, Parquet": (large.to_parquet(), tree),
        "Too many rows": (b"x,y\n" + b"1,a\n" * (MOST_ROWS + 100_000), refusal),
        "Too many columns": ((b"1," * MOST_COLUMNS + b"1\n") * 1_000, refusal),
        "Too many bytes": (bytes(MOST_BYTES + 1), "or smaller"),
    }
    with server() as address, chromium() as browser, TemporaryDirectory() as folder:
        path = Path(folder, "table")
        for name, (raw, words) in files.items():
            path.write_bytes(raw)
            # The first round is left out: a new server is still loading its compiled code.
            times = [_wait(browser, address, path, words) for _ in range(1 + ROUNDS)][1:]
            until = "the first tree" if words == tree else "the refusal"
            yield f"| {name} | {until} | {median(times):,.0f} ms |"


def _wait(browser: Browser, address: str, path: Path, words: str) -> float:
    with browser.new_page(viewport=PROJECTOR) as page:
        page.goto(address)
        page.locator(".trace").first.wait_for(timeout=90_000)
        settle(page)
        start = time.perf_counter()
        page.locator("input[type=file]").set_input_files(path)
        page.wait_for_function("words => document.body.textContent.includes(words)", arg=words)
        return 1000 * (time.perf_counter() - start)
