"""How soon long work gives way to a click, or to the tab's closing, in Chromium."""

import time
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser, Page

from .harness import PROJECTOR, chromium, server_process, upload

UNDER_WAY = 1_500  # milliseconds for which the work has run when it is called off
SLOW_TREES = "data=checkerboard&n_rows=10000&noise=1.0&max_depth=null&slanted=true"


def run() -> Iterator[str]:
    yield "| Long work | From | To | Time |\n|---|---|---|--:|"
    with server_process() as (address, pid), chromium() as browser:
        with _with_categories(browser, address, 5_000) as page:
            waited = _seconds(lambda: _choose_criterion(page, "CHAID", "adjusted p"))
            yield f"| CHAID, 5,000 categories | The click | Its sentence | {waited:.1f} s |"
        with _with_categories(browser, address, 40_000) as page:
            _begin(page, "CHAID")
            waited = _seconds(lambda: _choose_criterion(page, "Entropy", "information"))
            yield f"| CHAID, 40,000 categories | Choosing Entropy | Its sentence | {waited:.1f} s |"
            _begin(page, "CHAID")
        waited = _seconds(lambda: _until_idle(pid))
        yield f"| The same | Closing the tab | An idle server | {waited:.1f} s |"
        with browser.new_page(viewport=PROJECTOR) as page:
            page.goto(f"{address}/?{SLOW_TREES}")
            page.locator(".ts-sentence").wait_for()
            page.get_by_role("link", name="Forest", exact=True).click()
            page.get_by_text("Growing the trees").wait_for(timeout=90_000)
            page.get_by_role("radio", name="Boosting").click()
            waited = _seconds(lambda: page.wait_for_url(lambda url: "Boosting" in url))
            yield f"| Fifty oblique trees | Choosing Boosting | Its page | {waited:.1f} s |"


def _with_categories(browser: Browser, address: str, n_categories: int) -> Page:
    random = np.random.default_rng(7)
    codes = random.integers(n_categories, size=200_000)
    signal = random.normal(size=n_categories)[codes] + random.normal(size=len(codes))
    table = pd.DataFrame({"district": pd.Series(codes).map("d{}".format), "x": codes % 7})
    classes = pd.qcut(signal, 5, labels=list("abcde"))
    page = browser.new_page(viewport=PROJECTOR)
    page.goto(address)
    upload(page, table.assign(y=classes).to_csv(index=False).encode())
    page.get_by_text("140,000 training rows").first.wait_for()
    page.get_by_role("button", name="Next").click()
    page.get_by_text("The root splits on").first.wait_for()
    return page


def _begin(page: Page, choice: str) -> None:
    page.get_by_role("radio", name=choice).click()
    page.wait_for_timeout(UNDER_WAY)
    if not page.locator("[data-test-script-state=running]").count():
        raise RuntimeError(f"{choice} has finished already, so there is nothing to stop.")


def _choose_criterion(page: Page, name: str, word: str) -> None:
    page.get_by_role("radio", name=name).click()
    page.locator(".ts-sentence", has_text=word).wait_for(timeout=120_000)


def _until_idle(pid: int) -> None:
    while psutil.Process(pid).cpu_percent(interval=0.1) > 20:
        pass


def _seconds(call: Callable[[], None]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start
