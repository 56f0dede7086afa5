"""Work outlasts a reload, the history buttons, an outage and a restart, and stays private."""

import gzip
import http.client
import socket
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
from actions import enter, jump, press, step_label, upload
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from tables import dataset
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness import LAUNCHER, choose, server, settle
from benchmarks.network import Network

FORGETFUL = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}  # seconds, in place of 120


def numbers(n_rows):
    table = pd.DataFrame(np.random.default_rng(0).random((n_rows, 8)).round(6)).add_prefix("x")
    y = np.where(table["x0"] + table["x1"] > 1, "high", "low")
    return table.assign(y=y).to_csv(index=False).encode()


def make_work(page, raw=None):
    """An upload with an edit and a setting, at level 1. Returns the sentence on screen."""
    upload(page, raw or dataset("iris").to_csv(index=False).encode(), "mine.csv")
    press(page, "Data", "link")
    choose(page, "Kind of column 4", "Ignored")
    press(page, "Grow", "link")
    press(page, "Entropy", "radio")
    press(page, "Next")
    return page.locator(".ts-sentence").inner_text()


def expect_work(page, sentence):
    expect(page.locator(".ts-sentence")).to_have_text(sentence, timeout=60_000)
    expect(page.get_by_role("combobox", name="Data")).to_have_value("Your file: mine.csv")
    expect(page.get_by_role("radio", name="Entropy")).to_be_checked()


def wait_for_connection(page, is_up):
    connected = page.locator("[data-test-connection-state=CONNECTED]")
    expect(connected).to_have_count(int(is_up), timeout=90_000)


def test_a_reload_and_the_history_buttons_keep_the_work_and_other_tabs_get_none(
    page, open_tab, address
):
    sentence = make_work(page)
    page.reload()
    expect_work(page, sentence)
    page.goto("about:blank")
    page.go_back()
    expect_work(page, sentence)
    page.go_back()
    expect(page.locator(".ts-title", has_text="mine.csv")).to_be_visible()
    page.go_forward()
    expect_work(page, sentence)
    with page.context.expect_page() as opened:
        page.locator(".ts-term").first.click()
    opened.value.get_by_role("heading", name="Glossary").wait_for()
    opened.value.get_by_role("link", name="Grow", exact=True).click()
    for other in (opened.value, open_tab(page.url)):
        expect(other.get_by_role("combobox", name="Data")).to_have_value("Play tennis")
        assert "mine" not in other.evaluate("JSON.stringify(sessionStorage)")
    assert page.evaluate("JSON.stringify(localStorage) + document.cookie").count("mine") == 0


@pytest.mark.slow
def test_a_link_pasted_into_the_tab_opens_and_the_upload_stays_in_the_list(page, address):
    sentence = make_work(page)
    page.goto(f"{address}/?data=zoo&step=2")
    expect(step_label(page)).to_contain_text("Level 2 of")
    choose(page, "Data", "Your file: mine.csv")
    expect_work(page, sentence)


@pytest.mark.slow
def test_back_to_an_address_from_before_a_page_load_keeps_the_work(open_tab, address):
    page = open_tab(f"{address}/?data=iris")
    page.goto(f"{address}/grow")
    sentence = make_work(page)
    page.goto("about:blank")
    page.evaluate("setTimeout(() => history.go(-4))")  # later, so that this call can return
    expect_work(page, sentence)


def test_the_address_and_the_screen_agree_after_back(open_tab, address):
    page = open_tab(f"{address}/?data=iris")
    n_entries = page.evaluate("history.length")
    press(page, "Next")
    enter(page, "Maximum depth", 2)
    assert page.evaluate("history.length") == n_entries
    press(page, "Prune", "link")
    press(page, "Entropy", "radio")
    page.go_back()
    expect(step_label(page)).to_have_text("Level 1 of 2")
    expect(page).to_have_url(f"{address}/?data=iris&criterion=entropy&max_depth=2&step=1")
    expect(page.get_by_role("radio", name="Entropy")).to_be_checked()


@pytest.mark.slow
def test_a_large_upload_outlasts_an_outage_and_a_reload_but_a_restart_says_that_it_is_gone(
    open_tab,
):
    raw = numbers(150_000)
    with server(env=FORGETFUL) as first, Network(first) as network:
        sentence = make_work(page := open_tab(network.address), raw)
        expect(page.get_by_text("too large for your browser")).to_be_visible()
        network.cut()
        wait_for_connection(page, False)
        page.wait_for_timeout(2_500)  # the server has now dropped the session
        network.mend()
        wait_for_connection(page, True)
        press(page, "Next")
        expect(step_label(page)).to_have_text("Level 2 of 4")
        press(page, "Back")
        page.reload()
        expect_work(page, sentence)
        network.cut()  # or a connection that is kept alive could take the upload to the old server
        with server() as network.server_address:
            network.mend()
            page.reload()
            expect(page.get_by_role("alert")).to_contain_text("Your table mine.csv is gone")
            upload(page, raw, "mine.csv")
            expect_work(page, sentence)


def test_two_megabytes_outlast_a_restart_and_so_do_presses_made_meanwhile(open_tab):
    raw = numbers(72_000)
    assert len(gzip.compress(raw)) > 2 * 2**20
    with Network("") as network:
        with server() as network.server_address:
            make_work(page := open_tab(network.address), raw)
            jump(page, "Home")
            press(page, "Gini", "radio")  # after a full run, Streamlit would not wake a new server
        wait_for_connection(page, False)
        page.keyboard.press("ArrowRight")
        with server() as network.server_address:
            wait_for_connection(page, True)
            for _ in range(2):
                page.keyboard.press("ArrowRight")
            expect(step_label(page)).to_have_text("Level 3 of 4", timeout=60_000)
            settle(page)
            page.reload()
            expect(step_label(page)).to_have_text("Level 3 of 4")
            expect(page.get_by_role("combobox", name="Data")).to_have_value("Your file: mine.csv")


def test_a_tab_that_cannot_store_says_so(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    press(page, "Next")
    expect(page.get_by_text("This browser tab cannot store your work")).to_be_visible()
    press(page, "Next")
    expect(step_label(page)).to_have_text("Level 2 of 2")


def test_a_visitor_who_connects_the_moment_the_port_opens_gets_the_page(browser):
    request = BackMsg(rerun_script={"page_name": "prune"}).SerializeToString()
    with server() as address, connect(f"{address.replace('http', 'ws')}/_stcore/stream") as early:
        early.send(request)
        messages = [ForwardMsg()]
        while not messages[-1].HasField("script_finished"):
            messages.append(ForwardMsg.FromString(early.recv(timeout=90)))
    elements = [message.delta.new_element for message in messages]
    assert not any(message.HasField("page_not_found") for message in messages)
    assert not any(element.HasField("exception") for element in elements)
    assert any(element.bidi_component.id.endswith("errors") for element in elements)


def status_for(address, host):
    connection = http.client.HTTPConnection("localhost", urlsplit(address).port)
    connection.request("GET", "/", headers={"Host": host})
    return connection.getresponse().status


def test_on_localhost_other_host_names_are_refused_unless_they_are_named(address):
    port = urlsplit(address).port
    assert [status_for(address, f"{it}:{port}") for it in ("localhost", "127.0.0.1")] == [200, 200]
    assert status_for(address, "trees.example") == 400
    with socket.create_connection(("localhost", port)) as local, pytest.raises(InvalidStatus):
        connect("ws://trees.example/_stcore/stream", sock=local, proxy=None).close()
    with server([*LAUNCHER, "--allow-host", "trees.example"]) as proxied:
        assert [status_for(proxied, it) for it in ("trees.example", "other.example")] == [200, 400]


def test_a_link_that_is_slow_to_open_does_open(open_tab, address):
    slow = "data=checkerboard&n_rows=10000&noise=1.0&max_depth=null&slanted=true&step=1"
    expect(step_label(open_tab(f"{address}/?{slow}"))).to_contain_text("Level 1 of")
