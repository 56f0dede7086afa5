"""From starting the process to the first tree on screen, in a browser that is already open."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Browser

from .harness import PROJECTOR, chromium, server

TREE = """document.querySelector(".st-key-tree_view [data-testid=stBidiComponentIsolated]")
    ?.shadowRoot?.querySelector(".selected")"""
CHART = 'document.querySelector(".ts-plot .trace")'


def run() -> Iterator[str]:
    yield "| Start | To the tree | To its charts |\n|---|--:|--:|"
    with chromium() as browser, tempfile.TemporaryDirectory() as cache:
        tree, charts = _start(browser, cache)
        yield f"| The very first time, compiling | {tree:.1f} s | {charts:.1f} s |"
        command = [sys.executable, "-m", "core.warm_up"]
        subprocess.run(command, env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True)
        tree, charts = map(median, zip(*(_start(browser, cache) for _ in range(5)), strict=True))
        yield f"| After that (median of 5) | {tree:.1f} s | {charts:.1f} s |"


def _start(browser: Browser, cache: str) -> tuple[float, float]:
    with browser.new_context(viewport=PROJECTOR) as context:
        page, start = context.new_page(), time.perf_counter()
        with server(env={"NUMBA_CACHE_DIR": cache}) as address:
            page.goto(address, wait_until="commit")
            times = []
            for has_appeared in (TREE, CHART):
                page.wait_for_function(has_appeared, timeout=60_000)
                times.append(time.perf_counter() - start)
    return times[0], times[1]
