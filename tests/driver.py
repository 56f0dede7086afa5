"""Drive the app with AppTest, which runs no JavaScript. This stands in for the browser's part:
it reads the components' data, reports clicks on them, and keeps the tab's copy of the work."""

import html
import json
import re

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash
from tables import ROOT

from pages.components.session import start_session
from pages.shell import arrival
from pages.state.cursor import cursor_on

ALWAYS_OPEN = ("pace", "prune-options", "forest-options")
UNSEEN = (None, "tab_copy", "look_ahead")


def start_unfolded(work, counted):
    """A test reaches the sidebar's every control without opening its sections first."""
    session = start_session(work, counted)
    session.unfolded |= {"Stopping rules", "Advanced"}
    return session


arrival.start_session = start_unfolded


class App:
    def __init__(self, link="grow", pieces=None):
        """`pieces` are what the browser tab has kept."""
        self.test = AppTest.from_file(ROOT / "app.py", default_timeout=120)
        # Or AppTest would search all installed packages for components, though the app uses none.
        self.test._bidi_component_manager = BidiComponentManager()
        self.page, mark, query = link.partition("?")
        self.pieces, self.open_menus = dict(pieces or {}), set(ALWAYS_OPEN)
        self.test.context = {"url": f"http://localhost:8501/{self.page}"}
        self.test._page_hash = calc_hash(self.page)  # AppTest can switch only to files
        self.test.run()
        answer = [{"event": "answer", "value": {"pieces": self.pieces, "link": mark + query}}]
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{self._component('greeting').id}__events"
        self.run(id=trigger, json_trigger_value=json.dumps(answer))

    def run(self, **widget_state):
        """With the fields of one more widget's state, as the browser would send them."""
        states = self.test._tree.get_widget_states()
        for key in self.open_menus:
            self.test.session_state[key] = True
        if widget_state:
            states.widgets.add(**widget_state)
        self.test._run(states)
        assert not self.test.exception, self.test.exception[0].stack_trace
        self.page = re.search(r"-page_(\w+)", " ".join(self._block_ids()))[1]
        kept = _data(self._component("tab_copy"))
        self.pieces = {name: (self.pieces | kept["pieces"])[name] for name in kept["names"]}
        return self

    def reload(self):
        return App(self.page, self.pieces)

    @property
    def work(self):
        return self.test.session_state.session.work

    @property
    def cursor(self):
        return cursor_on(self.page, self.work.source)

    @property
    def tree(self):
        return cursor_on("grow", self.work.source).study.tree

    def widget(self, label):
        kinds = ("selectbox", "multiselect", "number_input", "radio", "toggle", "button_group")
        kinds += ("slider", "select_slider", "text_input", "text_area", "checkbox")
        return next(w for kind in kinds for w in self.test.get(kind) if w.label == label)

    def set(self, label, value):
        self.widget(label).set_value(value)
        return self.run()

    def press(self, label):
        next(button for button in self.test.button if button.label == label).click()
        return self.run()

    @property
    def buttons(self):
        return [button.label for button in self.test.button if not button.disabled]

    def click(self, slot, value):
        """Click in a component."""
        data = self.slots[slot]
        click = {"number": data["counted"] + 1, "slot": slot, "token": data.get("token", "")}
        report = {"report": {"clicks": [click | {"value": value}]}}
        return self.run(id=self._component(slot).id, json_value=json.dumps(report))

    def move(self, move):
        return self.click("step_bar", move)

    def upload(self, content, name="data.csv", label="Or upload a CSV, Excel or other table"):
        raw = content if isinstance(content, bytes) else content.to_csv(index=False).encode()
        box = next(box for box in self.test.file_uploader if box.label == label)
        box.set_value((name, raw, "text/csv"))
        return self.run()

    def edit_cells(self, changed=None, added=(), deleted=()):
        """Report what the Data page's grid would: all the changes since it was drawn."""
        state = {"edited_rows": changed or {}, "added_rows": added, "deleted_rows": list(deleted)}
        return self.run(id=self.test.dataframe[0].proto.id, string_value=json.dumps(state))

    def download(self, label, of=None):
        """`of` names a line of the download menu as its files are named, such as "tree_a"."""
        if of:
            self.test.button(f"download-{of}-{label}").click()
        (token,) = (self.run() if of else self.press(label)).slots["saver"]["files"]
        content = self.test.session_state.session.outbox[token][0]
        self.click("saver", token)
        return content

    def open_menu(self, key):
        self.open_menus.add(key)
        return self.run()

    def save_setup(self):
        return self.open_menu("share").download("Save this setup")

    def open_setup(self, raw):
        return self.open_menu("share").upload(raw, "mine.json", "Open a saved setup")

    def open_page(self, name):
        self.test._page_hash = calc_hash(name)
        return self.run()

    def go_to(self, step):
        self.cursor.go_to(step)
        return self.run()

    def open_tab(self, name):
        return self.run(id=self.test.main.get("tab_container")[0].proto.id, string_value=name)

    @property
    def slots(self):
        sent = [_data(element.proto) for element in self.test.get("bidi_component")]
        return {data["slot"]: data for data in sent if data.get("slot") not in UNSEEN}

    @property
    def query(self):
        return self.slots["address"]["query"]

    @property
    def text(self):
        bodies = (element.proto.body for element in self.test.get("html"))
        parts = [body for body in bodies if not body.startswith("<style>")]
        parts += [
            data.get(key, "") for data in self.slots.values() for key in ("html", "above", "below")
        ]
        return html.unescape(re.sub("<[^>]+>", "", "\n".join(parts)))

    def _component(self, key):
        protos = (element.proto for element in self.test.get("bidi_component"))
        return next(proto for proto in protos if proto.id.split("-", 2)[2] == key)

    def _block_ids(self):
        return [str(getattr(node, "_block_id", "")) for node in self.test.main]


def _data(proto):
    return json.loads(proto.json or proto.mixed.json)


def painted(slot):
    """What a slot shows, without the tokens and counts that differ from visit to visit."""
    kept = ("html", "picture", "cards", "selected", "label", "figure", "above", "below")
    return [slot.get(key) for key in kept]


def on_screen(app):
    return {name: painted(slot) for name, slot in app.slots.items() if any(painted(slot))}


def reopened(app):
    """Its address, in a new tab."""
    return App(f"{app.page}?{app.query}")
