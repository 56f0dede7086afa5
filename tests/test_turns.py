"""Runs take turns: a click goes first, and a long or failed run holds nobody up."""

import threading
import time
from unittest.mock import Mock

import pytest
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import RerunData, ScriptRunner

from pages.components import turns
from pages.components.streamlit_runs import _Runner


def start(order, name, is_click):
    def run():
        turn = turns.take_turn(is_click)
        order.append(name)
        turns.end_turn(turn)

    n_waiting = len(turns._waiting)
    (thread := threading.Thread(target=run)).start()
    while len(turns._waiting) == n_waiting and thread.is_alive():
        time.sleep(0.001)
    return thread


def test_a_click_goes_before_whole_pages_which_keep_their_order(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    monkeypatch.setattr(turns, "HEAD_START", 60)
    order, turn = [], turns.take_turn(False)
    threads = [start(order, name, name == "click") for name in ("first", "second", "click")]
    assert order == []
    turns.end_turn(turn)
    for thread in threads:
        thread.join()
    assert order == ["click", "first", "second"]


def test_a_long_run_goes_on_beside_the_next():
    order, turn = [], turns.take_turn(False)
    start(order, "next", False).join(timeout=30)
    assert order == ["next"]
    turns.end_turn(turn)


def test_the_end_of_a_long_run_does_not_cut_the_next_turn_short(monkeypatch):
    long_run = turns.take_turn(False)
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    order, following = [], turns.take_turn(False)
    turns.end_turn(long_run)
    third = start(order, "third", False)
    assert order == []
    turns.end_turn(following)
    third.join(timeout=30)
    assert order == ["third"]


def test_a_run_that_fails_gives_up_its_turn(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    monkeypatch.setattr(Runtime, "instance", Mock())
    monkeypatch.setattr(ScriptRunner, "__init__", lambda self: None)
    monkeypatch.setattr(ScriptRunner, "_run_script", Mock(side_effect=KeyError))
    runner = _Runner()
    runner._session_id = "visitor"
    with pytest.raises(KeyError):
        runner._run_script(RerunData())
    start(order := [], "next", False).join(timeout=30)
    assert order == ["next"]
