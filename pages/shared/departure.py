"""Release a visitor's memory once they have left.

Streamlit keeps a session for a while after its connection drops, in case it comes back. But it
discards expired sessions only when someone else connects or leaves, which may be never.
"""

import gc

import pyarrow as pa
import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

N_LOOKS = 8  # during the time that Streamlit waits


def release_after_leaving() -> None:
    """Call once for each session. Only its id is kept here."""
    context, runtime = get_script_run_ctx(), Runtime.instance()
    assert context is not None
    session = context.session_id
    loop = runtime.stopped.get_loop()  # type: ignore[attr-defined]
    pause = max(st.get_option("server.disconnectedSessionTTL"), 1) / N_LOOKS

    def look(n_missed: int) -> None:
        n_missed = 0 if runtime.is_active_session(session) else n_missed + 1
        if n_missed <= N_LOOKS:
            loop.call_later(pause, look, n_missed)
            return
        runtime.close_session(session)
        gc.collect()
        pa.default_memory_pool().release_unused()

    loop.call_soon_threadsafe(look, 0)
