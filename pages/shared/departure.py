"""Release a visitor's memory once they have left.

Streamlit keeps a session for a while after its connection drops, in case it comes back. But it
discards expired sessions only when someone else connects or leaves, which may be never.
"""

import ctypes
import gc
import platform
from contextvars import Context

import pyarrow as pa
import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState

N_LOOKS = 8  # during the time that Streamlit waits

# Arrow's own allocator would keep what a visitor's finished threads have freed.
pa.set_memory_pool(pa.system_memory_pool())


def release_after_leaving() -> None:
    """Call once for each session."""
    context, runtime = get_script_run_ctx(), Runtime.instance()
    assert context is not None
    session_id = context.session_id
    loop = runtime.stopped.get_loop()  # type: ignore[attr-defined]
    pause = max(st.get_option("server.disconnectedSessionTTL"), 1) / N_LOOKS

    session = runtime.get_app_session(session_id)

    def look(n_missed: int) -> None:
        n_missed = 0 if runtime.is_active_session(session_id) else n_missed + 1
        if n_missed <= N_LOOKS:
            loop.call_later(pause, look, n_missed)
            return
        runtime.close_session(session_id)
        if session is not None:  # the server's own loop still points to the last one it served
            session.shutdown()
            # Not `clear()`, which would keep the widgets' callbacks and all that they refer to.
            SessionState.__init__(session.session_state)
        gc.collect()
        if platform.libc_ver()[0] == "glibc":  # it keeps what each thread has freed, unless asked
            ctypes.CDLL(None).malloc_trim(0)

    loop.call_soon_threadsafe(look, 0, context=Context())  # this thread's would hold the session
