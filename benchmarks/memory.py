"""Whether the server's memory comes back after large uploads have come and gone."""

import time
from collections.abc import Iterator

import psutil
from playwright.sync_api import Browser, Page

from . import tables
from .harness import PROJECTOR, chromium, server_process, upload

N_UPLOADS = 20
WAIT = 160  # seconds. Streamlit keeps a session for 120, in case its browser comes back


def run() -> Iterator[str]:
    yield f"| {N_UPLOADS} uploads of 100,000 x 20 | The server's memory |\n|---|--:|"
    with server_process() as (address, pid), chromium() as browser:
        with with_large_upload(browser, address):
            time.sleep(5)  # a new server is still loading its compiled code
            yield f"| With the first | {(peak := megabytes(pid)):,} MB |"
        for _ in range(N_UPLOADS - 1):
            with_large_upload(browser, address).close()
            peak = max(peak, megabytes(pid))
        yield f"| At most | {peak:,} MB |"
        time.sleep(WAIT)
        yield f"| {WAIT} s after the last has left | {megabytes(pid):,} MB |"


def with_large_upload(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport=PROJECTOR)
    page.goto(address)
    upload(page, tables.large_csv())
    page.get_by_text("70,000 training rows").first.wait_for()
    return page


def megabytes(pid: int) -> int:
    return round(psutil.Process(pid).memory_info().rss / 2**20)
