"""Drive the app with AppTest, which runs no JavaScript: read the components' data instead."""

import html
import json
import re
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash
from tables import ROOT


class App:
    def __init__(self, script="app.py", link="grow"):
        self.test = AppTest.from_file(ROOT / script, default_timeout=120)
        page, _, query = link.partition("?")
        self.test.query_params = dict(parse_qsl(query, keep_blank_values=True))
        self.test._page_hash = calc_hash(page)  # AppTest can switch only to pages that are files
        self.run()

    def run(self):
        self.test.run()
        assert not self.test.exception, self.test.exception[0].stack_trace
        return self

    @property
    def visitor(self):
        return self.test.session_state.visitor

    @property
    def tree(self):
        return self.visitor.study.tree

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

    def upload(self, content, name="data.csv"):
        raw = content if isinstance(content, bytes) else content.to_csv(index=False).encode()
        self.test.sidebar.file_uploader[0].set_value((name, raw, "text/csv"))
        return self.run()

    def open_page(self, name):
        self.test._page_hash = calc_hash(name)
        return self.run()

    def go_to(self, step):
        self.visitor.cursor.go_to(step)
        return self.run()

    def open_tab(self, name, key="tab"):
        self.test.session_state[key] = name
        return self.run()

    @property
    def slots(self):
        sent = [
            json.loads(e.proto.json or e.proto.mixed.json) for e in self.test.get("bidi_component")
        ]
        return {data["slot"]: data for data in sent if "slot" in data}

    @property
    def text(self):
        parts = [element.proto.body for element in self.test.get("html")]
        parts += [
            data.get(key, "") for data in self.slots.values() for key in ("html", "above", "below")
        ]
        return html.unescape(re.sub("<[^>]+>", "", "\n".join(parts)))


def on_screen(app):
    """All that is painted, without the tokens that differ from visit to visit."""
    kept = ("html", "svg", "cards", "selected", "label", "figure", "above", "below")
    return {name: [own.get(key) for key in kept] for name, own in app.slots.items()}


def reopened(app, page="grow"):
    return App(link=f"{page}?{app.slots['address']['query']}")
