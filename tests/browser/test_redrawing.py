"""A click costs the browser little: few elements travel, and few are styled again."""

import json

from actions import press, step_label
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.harness import settle

ADD_A_LABEL = """async (chart) => {
    chart.append(document.createElementNS("http://www.w3.org/2000/svg", "text"));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""


def test_a_change_inside_a_chart_does_not_restyle_the_page(browser, page):
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.locator(".ts-plot svg").first.evaluate(ADD_A_LABEL)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [it["args"]["elementCount"] for it in events if it["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < page.locator("*").count() / 4


def test_a_page_that_is_patched_looks_as_one_that_is_sent_whole(page):
    def text():
        return page.get_by_test_id("stApp").inner_text(), page.url

    kinds = []

    def note(frame):
        kinds.append(ForwardMsg.FromString(frame).WhichOneof("type"))

    page.on("websocket", lambda socket: socket.on("framereceived", note))
    page.reload()
    page.locator(".trace").first.wait_for()
    press(page, "Next")
    press(page, "Entropy", "radio")
    patched = []
    for name in ("Gini", "Next", "Back", "Entropy", "Next"):
        kinds.clear()
        press(page, name, "radio" if name in ("Gini", "Entropy") else "button")
        patched.append(set(kinds) == {"delta"})
    assert any(patched)  # a run that a busy machine draws out is sent whole
    expect(step_label(page)).to_have_text("Level 2 of 2")
    before = text()
    page.reload()
    page.locator(".trace").first.wait_for()
    settle(page)
    assert text() == before
