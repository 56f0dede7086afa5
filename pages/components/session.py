"""One connection to a browser tab: the visitor's work, and who listens to which control."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from ..state.work import Work
from .long_names import Abbreviations
from .offers import Offer
from .streamlit_internals import session_value
from .streamlit_runs import note_control_used


@dataclass
class Shown:
    """What a widget holds in the browser, as far as the server knows."""

    key: str
    value: Any
    options: object


@dataclass
class Session:
    work: Work
    counted: int  # the number of the last click on a component that has been acted on
    token: str = field(default_factory=lambda: secrets.token_hex(3))
    # By name. Streamlit keeps its callbacks for good, so they hold a name and never a table.
    listeners: dict[str, Callable[..., object]] = field(default_factory=dict)
    drawn: set[str] = field(default_factory=set)  # the names that this run has listened to
    in_sidebar: set[str] = field(default_factory=set)  # those that only a full run draws
    shown: dict[str, Shown] = field(default_factory=dict)
    unfolded: set[str] = field(default_factory=set)  # the labels of the sections that are open
    n_widgets: int = 0
    abbreviations: Abbreviations = field(default_factory=dict)  # of the open table's long names
    said: str = ""  # the remark on screen
    sidebar_for: object = None  # the state that the sidebar on screen describes
    in_tab: set[str] = field(default_factory=set)  # the pieces of the work that it has been sent
    is_tab_full: bool = False
    offers: list[Offer] = field(default_factory=list)  # of what this run has shown so far
    makers: dict[str, Any] = field(default_factory=dict)  # the downloads that were asked for
    outbox: dict[str, Any] = field(default_factory=dict)  # those on their way to the browser

    def drop_unused_listeners(self) -> None:
        self.listeners = {name: self.listeners[name] for name in self.drawn | self.in_sidebar}


def current_session() -> Session:
    session: Session = session_value("session")
    return session


def current_work() -> Work:
    return current_session().work


def start_session(work: Work, counted: int) -> Session:
    session = st.session_state.session = Session(work, counted)
    return session


def listen(name: str, listener: Callable[..., object]) -> None:
    session = current_session()
    session.listeners[name] = listener
    session.drawn.add(name)


def tell(name: str, *arguments: object) -> None:
    """Call a listener, unless its control has left the page. A refusal becomes the remark."""
    session = current_session()
    note_control_used()
    if session.work.remark == session.said:
        session.work.remark = session.said = ""
    try:
        if name in session.listeners:
            session.listeners[name](*arguments)
    except ValueError as error:
        session.work.remark = str(error)
