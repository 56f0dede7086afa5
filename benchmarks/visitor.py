"""A student's browser tab, as the server sees it: Streamlit's protocol, with nothing drawn."""

import json
import random
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection

PAGES = {"Grow": 8, "Prune": 4, "Predict": 2, "Compare": 1, "Forest": 1, "Lessons": 1, "Data": 1}
CRITERIA, DEPTHS = ("Gini", "Entropy", "CHAID"), (2, 3, 4, 5)
RUN_IS_OVER = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)


class Visitor:
    """Each action returns when the server's whole answer has come."""

    def __init__(self, socket: ClientConnection, choices: random.Random) -> None:
        self.socket, self.choices = socket, choices
        self.page_hashes: dict[str, str] = {}
        self.page_hash = self.fragment = ""
        self.components: dict[str, Any] = {}  # by key
        self.widgets: dict[str, Any] = {}  # by label
        self.is_running = False
        self.n_clicks = self.n_errors = 0

    async def arrive(self, query: str) -> None:
        """As a new tab does, it tells the server that it has kept nothing."""
        await self._send()
        while "greeting" not in self.components:
            await self._receive()
        answer = [{"event": "answer", "value": {"pieces": {}, "link": query}}]
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{self.components['greeting'].id}__events"
        await self._run(WidgetState(id=trigger, json_trigger_value=json.dumps(answer)))

    def data(self, key: str) -> dict[str, Any]:
        """Of a component, or nothing if the page has none of that name."""
        return dict(json.loads(self.components[key].json)) if key in self.components else {}

    async def step(self) -> None:
        before = self.data("step_bar")
        await self._click("step_bar", "start" if before["step"] == before["last"] else "next")
        self.n_errors += self.data("step_bar")["step"] == before["step"]

    async def click_node(self) -> None:
        await self._click("tree_view", int(self.choices.choice([*self.data("tree_view")["cards"]])))

    async def change_page(self) -> None:
        others = [name for name in PAGES if self.page_hashes[name] != self.page_hash]
        (name,) = self.choices.choices(others, [PAGES[name] for name in others])
        self.page_hash = self.page_hashes[name]
        await self._run()

    async def change_setting(self) -> None:
        if self.choices.random() < 0.5:
            state = WidgetState(id=self.widgets["Criterion"].id)
            state.string_array_value.data.append(self.choices.choice(CRITERIA))
        else:
            depth = self.choices.choice(DEPTHS)
            state = WidgetState(id=self.widgets["Maximum depth"].id, double_value=depth)
        await self._run(state)

    async def _click(self, slot: str, value: object) -> None:
        self.n_clicks += 1
        click = {"number": self.n_clicks, "slot": slot, "token": self.data(slot)["token"]}
        report = json.dumps({"report": {"clicks": [click | {"value": value}]}})
        await self._run(WidgetState(id=self.components[slot].id, json_value=report), self.fragment)

    async def _run(self, state: WidgetState | None = None, fragment: str = "") -> None:
        """The tab's copy of the work comes last. After a click it may come with no end of a run."""
        self.components.pop("tab_copy", None)
        await self._send(state, fragment)
        while self.is_running or "tab_copy" not in self.components:
            await self._receive()

    async def _send(self, state: WidgetState | None = None, fragment: str = "") -> None:
        message = BackMsg()
        request = message.rerun_script
        request.context_info.url = "http://localhost/"
        request.page_script_hash, request.fragment_id = self.page_hash, fragment
        request.widget_states.widgets.extend([state] if state else [])
        await self.socket.send(message.SerializeToString())

    async def _receive(self) -> None:
        message = ForwardMsg.FromString(await self.socket.recv(decode=False))
        if message.HasField("new_session"):
            self.is_running, self.components = True, {}
        elif message.HasField("script_finished"):
            self.is_running = message.script_finished not in RUN_IS_OVER
        if message.HasField("navigation"):
            pages = message.navigation.app_pages
            self.page_hashes = {page.page_name: page.page_script_hash for page in pages[::-1]}
            self.page_hash, self.widgets = message.navigation.page_script_hash, {}
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        self.n_errors += kind == "exception"
        if kind == "bidi_component":
            self.components[element.bidi_component.id.split("-", 2)[2]] = element.bidi_component
            self.fragment = message.delta.fragment_id or self.fragment
        elif kind in ("button_group", "number_input"):
            self.widgets[getattr(element, kind).label] = getattr(element, kind)
