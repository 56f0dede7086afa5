"""Runs take turns: a click goes first, and a long run holds nobody up."""

import threading
import time

from pages.components import turns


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
