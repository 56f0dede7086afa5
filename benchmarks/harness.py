"""A server on localhost and a headless Chromium. The browser tests use these too."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import psutil
from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

ROOT = Path(__file__).parents[1]
LAUNCHER = (sys.executable, str(ROOT / "treestep.py"))
PROJECTOR = ViewportSize(width=1366, height=768)
# The first has no window to draw around the page, and takes a third less work.
BROWSER_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
)
# A run shows only once its first elements have come, and a patched one never does. So `askedAt` is
# the time of a request that has had no answer yet.
WATCH_REQUESTS = """() => {
    window.busyAt = performance.now();
    if (window.plainSend) return;
    window.plainSend = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        window.askedAt = performance.now();
        this.addEventListener("message", () => delete window.askedAt, { once: true });
        window.plainSend.call(this, message);
    };
}"""


def find_chromium() -> str | None:
    """The browser that TREESTEP_CHROMIUM names, or else the first on the PATH."""
    return os.environ.get("TREESTEP_CHROMIUM") or next(
        filter(None, map(shutil.which, BROWSER_NAMES)), None
    )


@contextmanager
def chromium(*options: str) -> Iterator[Browser]:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=[*quiet, *options])


@contextmanager
def server(
    command: Sequence[str] = LAUNCHER, env: Mapping[str, str] | None = None, cwd: Path = ROOT
) -> Iterator[str]:
    with server_process(command, env, cwd) as (address, _):
        yield address


@contextmanager
def server_process(
    command: Sequence[str] = LAUNCHER,
    env: Mapping[str, str] | None = None,
    cwd: Path = ROOT,
    log: IO[bytes] | None = None,
) -> Iterator[tuple[str, int]]:
    """Start the app, and give its address and process id as soon as it listens."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = subprocess.Popen(
        [*command, "--port", str(port), "--no-browser"],
        env={**os.environ, **(env or {})},
        cwd=cwd,
        stdout=subprocess.DEVNULL,
        stderr=log,
    )
    try:
        wait_for(port, process)
        yield f"http://localhost:{port}", process.pid
    finally:
        for child in psutil.Process(process.pid).children() if process.poll() is None else ():
            child.kill()
        process.kill()
        process.wait()


class _QuietFiles(SimpleHTTPRequestHandler):
    def handle(self) -> None:
        with suppress(ConnectionError):  # the visitor has moved on
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def file_server(folder: Path) -> Iterator[str]:
    """Serve a folder as plainly as can be, with no compression."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=folder)) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        try:
            yield f"http://localhost:{files.server_port}"
        finally:
            files.shutdown()


def settle(page: Page) -> None:
    """Wait until the server has answered and the page has stayed idle for a moment."""
    page.evaluate(WATCH_REQUESTS)
    page.wait_for_function(
        """() => {
            const idle = document.querySelector('[data-test-script-state=notRunning]')
                && !window.treestep?.clicks.length
                && !(performance.now() - window.askedAt < 3000);
            if (!idle) window.busyAt = performance.now();
            return performance.now() - window.busyAt > 250;
        }""",
        timeout=90_000,
        polling=50,
    )


def open_list(field: Locator) -> None:
    """A scroll closes an open drop-down, so the field comes to rest in view first."""
    field.hover()
    settle(field.page)
    field.click()


def choose(page: Page, label: str, option: str) -> None:
    """Pick from a drop-down."""
    open_list(page.get_by_role("combobox", name=label))
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(option)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def open_page(page: Page, name: str) -> None:
    page.get_by_role("link", name=name, exact=True).click()
    settle(page)


def upload(page: Page, raw: bytes, name: str = "data.csv") -> None:
    """Give the sidebar a file. From memory, Playwright would take a second for each megabyte."""
    with TemporaryDirectory() as folder:
        (file := Path(folder, name)).write_bytes(raw)
        with page.expect_response(lambda response: "upload_file" in response.url):
            page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(file)
    settle(page)


def wait_for(port: int, process: subprocess.Popen[bytes]) -> None:
    for _ in range(30_000):
        if process.poll() is not None:
            break
        try:
            socket.create_connection(("localhost", port)).close()
            return
        except OSError:
            time.sleep(0.02)
    raise RuntimeError("The app did not start.")
