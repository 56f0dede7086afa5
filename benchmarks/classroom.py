"""A class on one server. Each visitor speaks Streamlit's protocol to localhost, with no browser."""

import asyncio
import json
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Page
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from .harness import chromium, open_page, server_process, settle
from .memory import megabytes, with_large_upload

N_VISITORS = 30
SECONDS, SECONDS_WITH_FOREST = 300, 60


class Visitor:
    def __init__(self, socket: ClientConnection, page: str) -> None:
        self.socket, self.page = socket, page
        self.greeting_id = self.bar_id = self.fragment = self.page_hash = ""
        self.bar: dict[str, Any] = {}
        self.n_presses = self.n_errors = 0

    async def send(self, message: BackMsg) -> float:
        """Milliseconds until the server has sent the whole answer."""
        start = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await self.socket.recv(decode=False))
            element = answer.delta.new_element
            self.n_errors += element.HasField("exception")
            self.page_hash = answer.navigation.page_script_hash or self.page_hash
            if element.bidi_component.component_name.endswith("step_bar"):
                bar = element.bidi_component
                self.bar_id, self.fragment = bar.id, answer.delta.fragment_id
                self.bar = json.loads(bar.json or bar.mixed.json)
            if element.bidi_component.id.endswith("greeting") and not self.bar:
                self.greeting_id = element.bidi_component.id
                if not message.rerun_script.widget_states.widgets:  # it waits for the answer
                    return 0
            if answer.WhichOneof("type") == "script_finished" and self.bar:
                return 1000 * (time.perf_counter() - start)

    async def arrive(self) -> None:
        """As a new tab does, it tells the server that it has kept nothing."""
        message = BackMsg()
        message.rerun_script.page_name = self.page
        message.rerun_script.context_info.url = f"http://localhost/{self.page}"
        await self.send(message)
        answer = {"event": "answer", "value": {"pieces": {}, "link": "?data=titanic"}}
        state = message.rerun_script.widget_states.widgets.add()
        state.id = f"$$STREAMLIT_INTERNAL_KEY_{self.greeting_id}__events"
        state.json_trigger_value = json.dumps([answer])
        await self.send(message)

    async def step(self) -> float:
        self.n_presses += 1
        before, message = self.bar["step"], BackMsg()
        move = "start" if before == self.bar["last"] else "next"
        click = {"number": self.n_presses, "slot": "step_bar", "token": self.bar["token"]}
        message.rerun_script.fragment_id = self.fragment
        message.rerun_script.page_script_hash = self.page_hash
        state = message.rerun_script.widget_states.widgets.add()
        state.id, state.json_value = (
            self.bar_id,
            json.dumps({"report": {"clicks": [click | {"value": move}]}}),
        )
        milliseconds = await self.send(message)
        self.n_errors += self.bar["step"] == before
        return milliseconds


def run() -> Iterator[str]:
    yield "| 30 visitors on titanic | Steps | Median | 95th percentile | Errors | Memory |"
    yield "|---|--:|--:|--:|--:|--:|"
    with server_process() as (address, pid), chromium() as browser, ThreadPoolExecutor(1) as pool:
        page = with_large_upload(browser, address)
        page.wait_for_timeout(20_000)  # a new server compiles in the background at first
        yield f"| For 5 minutes | {pool.submit(_lesson, address, pid, SECONDS).result()} |"
        open_page(page, "Forest")
        lesson = pool.submit(_lesson, address, pid, SECONDS_WITH_FOREST)
        n_forests = 0
        while not lesson.done():
            _grow_forest(page, n_forests)
            n_forests += 1
        yield f"| While one more grows {n_forests} forests on 100,000 x 20 | {lesson.result()} |"


def _lesson(address: str, pid: int, seconds: float) -> str:
    """Half are on the Grow page and half on Prune. Each steps every 1 to 3 seconds."""
    times: list[float] = []

    async def attend(number: int) -> int:
        pauses, end = random.Random(number), time.monotonic() + seconds
        await asyncio.sleep(number / 5)
        stream = f"{address.replace('http', 'ws')}/_stcore/stream"
        async with connect(stream, max_size=None, compression=None) as socket:
            visitor = Visitor(socket, ("", "prune")[number % 2])
            await visitor.arrive()
            while time.monotonic() < end:
                await asyncio.sleep(pauses.uniform(1, 3))
                times.append(await visitor.step())
        return visitor.n_errors

    async def watch() -> list[int]:
        await asyncio.sleep(seconds / 5)
        early = megabytes(pid)
        await asyncio.sleep(seconds * 4 / 5)
        return [early, megabytes(pid)]

    async def everyone() -> tuple[list[int], list[int]]:
        visits = asyncio.gather(*map(attend, range(N_VISITORS)))
        return await asyncio.wait_for(asyncio.gather(visits, watch()), seconds + 60)

    errors, memory = asyncio.run(everyone())
    spread = f"{median(times):.0f} ms | {quantiles(times, n=20)[-1]:.0f} ms"
    return f"{len(times):,} | {spread} | {sum(errors)} | {memory[0]:,} to {memory[-1]:,} MB"


def _grow_forest(page: Page, number: int) -> None:
    """Another criterion each time, so that the forest is a new one."""
    page.get_by_role("radio", name=("Entropy", "Gini")[number % 2]).click()
    settle(page)
