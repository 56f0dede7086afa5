"""The `treestep` command."""

import argparse
import os
import runpy
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from core.app import FOLDER

from ..state.memory import BUDGET, MEGABYTE, machine_memory
from .hosts import EVERY_INTERFACE, OTHER_HOSTS, others_can_join

LEAST_MEMORY = 600  # MB. The app itself takes 500


def main() -> None:
    if sys.argv[1:2] == ["site"]:
        from .site.command import main as write_site  # it loads the whole app

        write_site(sys.argv[2:])
    else:
        _run_app()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="treestep",
        description="Step through the growth of a decision tree in your browser.",
        epilog="To write a course site that needs no server: treestep site FOLDER",
    )
    parser.add_argument(
        "file", nargs="?", type=Path, help="a table or a saved setup that every visitor opens on"
    )
    parser.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    parser.add_argument(
        "--host", default="localhost", help="the address to listen on; 0.0.0.0 lets a class in"
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        metavar="NAME",
        help="a name under which a proxy passes requests on; may be given more than once",
    )
    parser.add_argument("--lessons", type=Path, metavar="FOLDER", help="lessons of your own")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--memory",
        type=_megabytes,
        default=os.environ.get(BUDGET) or None,
        metavar="MB",
        help="refuse a table that would take the server past this; "
        "default: this computer's memory, or half of it when others can join",
    )
    return parser


def _megabytes(text: str) -> int:
    if not text.isdecimal() or int(text) < LEAST_MEMORY:
        raise argparse.ArgumentTypeError(f"give a number of megabytes, {LEAST_MEMORY} or more")
    return int(text)


def _run_app() -> None:
    parser = _parser()
    arguments = parser.parse_args()
    if arguments.file:
        if not arguments.file.is_file():
            parser.error(f"there is no file {arguments.file}")
        os.environ["TREESTEP_FILE"] = str(arguments.file.resolve())

    if arguments.lessons:
        if not arguments.lessons.is_dir():
            parser.error(f"there is no folder {arguments.lessons}")
        os.environ["TREESTEP_LESSONS"] = str(arguments.lessons.resolve())
    if arguments.allow_host:
        os.environ[OTHER_HOSTS] = ",".join(arguments.allow_host)
    if arguments.memory or others_can_join(arguments.host):
        os.environ[BUDGET] = str(arguments.memory or machine_memory() // 2 // MEGABYTE)
    options = [f"--server.address={arguments.host}"]
    if arguments.host in EVERY_INTERFACE:
        # Told no address to print, Streamlit would ask a server on the internet for one.
        options.append("--browser.serverAddress=localhost")
    if arguments.port is not None:
        options.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        options.append("--server.headless=true")

    # By default this signal would leave the compiling process and temporary folders behind.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    sys.argv[1:] = ["run", str(FOLDER / "app.py"), *options]
    with _some_home():
        runpy.run_module("streamlit", run_name="__main__")


@contextmanager
def _some_home() -> Iterator[None]:
    """Streamlit does not start without a home, which a container's user may not have."""
    with ExitStack() as stack:
        try:
            Path.home()
        except RuntimeError:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="treestep-"))
            os.environ["HOME"] = os.environ["USERPROFILE"] = folder
        yield
