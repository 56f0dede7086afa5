"""Streamlit's runs, made to take turns. A turn lasts until the run's elements have been sent.

Like `streamlit_internals.py`, this relies on more than the public interface.
"""

import threading
from contextvars import ContextVar
from typing import Any

from streamlit.runtime import Runtime, app_session
from streamlit.runtime.scriptrunner import RerunData, ScriptRunner

from .streamlit_delivery import GatheringSession, gather_elements
from .turns import LONGEST_TURN, end_turn, take_turn

_runner: ContextVar[_Runner] = ContextVar("runner")


def serve_in_turns() -> None:
    """Call before the first visitor comes."""
    vars(app_session)["ScriptRunner"] = _Runner
    gather_elements()


def wait_for_next_run(patience: float) -> None:
    """Leave the page as it is, for up to `patience` seconds, until the browser asks for a run."""
    if runner := _runner.get(None):  # AppTest has its own, and no browser
        runner.wait_for_request(patience)


def note_control_used() -> None:
    """Any other run, such as for a link or a new connection, must send the whole page."""
    if runner := _runner.get(None):
        runner.answers_control = True


class _Runner(ScriptRunner):
    """It runs the script in a thread of its own, for as long as its visitor has a request."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._has_request = threading.Event()
        self.answers_control = False

    def request_rerun(self, rerun_data: RerunData) -> bool:
        is_taken = super().request_rerun(rerun_data)
        self._has_request.set()
        return is_taken

    def request_stop(self) -> None:
        super().request_stop()
        self._has_request.set()

    def _run_script(self, rerun_data: RerunData) -> None:
        self._turn = take_turn(is_click=bool(rerun_data.fragment_id_queue))
        self.answers_control = False
        try:
            with _runner.set(self):
                super()._run_script(rerun_data)
        finally:
            self._send_and_end_turn()

    def wait_for_request(self, patience: float) -> None:
        self._has_request.clear()
        self._maybe_handle_execution_control_request()  # it ends this run if there is a request
        self._send_and_end_turn()
        self._has_request.wait(patience)
        self._turn = take_turn(is_click=False)
        self._maybe_handle_execution_control_request()

    def _send_and_end_turn(self) -> None:
        session = Runtime.instance().get_app_session(self._session_id)
        if isinstance(session, GatheringSession):  # unless the visitor has left
            session.send_what_is_held(self.answers_control, LONGEST_TURN)
        end_turn(self._turn)
