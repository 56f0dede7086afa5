"""Let a page reach the browser before the next run can begin.

A step that is pressed while the whole page is being drawn starts the moment that ends, and
Streamlit then drops whatever it has not sent. The browser makes the missing widgets afresh, and
they lose their values.
"""

import asyncio
from contextlib import suppress

from streamlit.runtime import Runtime

N_TURNS, TURN = 3, 0.005  # together longer than Streamlit's pause between two sendings


def wait_until_sent() -> None:
    """The wait runs on the server's own loop, so it lasts as long as that is kept busy."""
    loop = Runtime.instance().stopped.get_loop()  # type: ignore[attr-defined]

    async def turns() -> None:
        for _ in range(N_TURNS):
            await asyncio.sleep(TURN)

    if isinstance(loop, asyncio.AbstractEventLoop):  # under AppTest there is none
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(turns(), loop).result(timeout=1)
