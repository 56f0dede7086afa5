"""What happens around the script: who may connect, and what starts with the server."""

import gc
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from ..components.streamlit_runs import serve_in_turns
from .class_address import print_invitation
from .hosts import EVERY_INTERFACE, THIS_COMPUTER, named_hosts, others_can_join
from .static_files import compress_the_largest

FRAME = f"{__package__}.frame"


def run_script() -> None:
    import_module(FRAME).run_app()


def host_check() -> Middleware:
    """On localhost, a request under another name comes from a site that poses as this computer."""
    named = named_hosts()
    is_local = st.get_option("server.address") in THIS_COMPUTER
    hosts = [*THIS_COMPUTER, *named] if is_local or named else ["*"]
    return Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    serve_in_turns()
    address = st.get_option("server.address")
    if others_can_join(address):
        _get_ready_for_class()
        print_invitation()
    else:
        for task in (compress_the_largest, _get_ready):
            threading.Thread(target=task, daemon=True).start()
    if not st.get_option("server.headless"):
        host = "localhost" if address in (None, *EVERY_INTERFACE, "::1") else address
        page = f"http://{host}:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath')}"
        threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
    yield


def _get_ready() -> None:
    # The same import as the script's, so an early visitor waits for it. Two would interlock.
    import_module(FRAME)
    from core.warm_up import compile_in_another_process

    compile_in_another_process()


def _get_ready_for_class() -> None:
    """One visitor can start on a small table while the rest is loaded. A class could not."""
    print("Getting ready for a class. The very first time, that takes minutes.", flush=True)
    compress_the_largest()
    _get_ready()
    from core.warm_up import warm_up

    warm_up()
    gc.freeze()  # or each full collection would go through every library again
    gc.set_threshold(20_000)  # ten times Python's, since a collection holds up the whole class
