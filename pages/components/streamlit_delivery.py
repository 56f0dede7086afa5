"""How a run's elements reach the browser: together, and after most clicks only those that changed.

Streamlit would wake its sending thread for each element, and that thread waits for Python's lock
after every system call. It would also send every element again, and the browser would then go
over the whole page three times.

Like `streamlit_internals.py`, this relies on more than the public interface.
"""

import threading
from asyncio import TimerHandle
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import Runtime, app_session, runtime, websocket_session_manager
from streamlit.runtime.scriptrunner import ScriptRunner
from streamlit.runtime.scriptrunner import ScriptRunnerEvent as Kind
from streamlit.runtime.session_manager import SessionClientDisconnectedError

LONGEST_HOLD = 0.15  # seconds after which a run's elements are sent although it has not ended
MOST_AT_ONCE = 200  # messages. Streamlit drops a connection for which 500 are waiting
_END_OF_ALL, _END_OF_PAGE = Kind.SCRIPT_STOPPED_WITH_SUCCESS, Kind.FRAGMENT_STOPPED_WITH_SUCCESS
_fill_theme = app_session._populate_theme_msg


def gather_elements() -> None:
    vars(websocket_session_manager)["AppSession"] = GatheringSession
    vars(runtime)["MESSAGE_FLUSH_INTERVAL_SECS"] = 0  # Streamlit's own way to gather them
    vars(app_session)["_populate_theme_msg"] = _copy_theme


class Event(NamedTuple):
    """A run's start, one of its messages, or its end."""

    runner: ScriptRunner | None
    kind: Kind
    details: dict[str, Any]


@dataclass
class Screen:
    """The messages that have drawn it, and the connection by which they went."""

    connection: object = None
    frame: list[ForwardMsg] = field(default_factory=list)
    page: list[ForwardMsg] = field(default_factory=list)  # the fragment

    def add(self, message: ForwardMsg) -> None:
        (self.page if message.delta.fragment_id else self.frame).append(message)

    def changes_to(self, new: Screen) -> list[ForwardMsg]:
        """The messages that make it the new screen, or none if all must be sent."""
        before, after = self.frame + self.page, new.frame + new.page
        if self.connection is not new.connection or len(before) != len(after):
            return []
        changed = []
        for old, message in zip(before, after, strict=True):
            if message is old:
                continue
            if old.metadata.delta_path != message.metadata.delta_path:
                return []
            if message.delta.new_element.has_one_shot_effect:  # a toast shows again
                return []
            if old.hash != message.hash:
                if not _are_same_element(old, message):
                    return []
                changed.append(message)
        return changed


def _are_same_element(old: ForwardMsg, new: ForwardMsg) -> bool:
    kind = new.delta.new_element.WhichOneof("type")
    if kind is None or kind != old.delta.new_element.WhichOneof("type"):
        return False
    old_id, new_id = (getattr(getattr(it.delta.new_element, kind), "id", "") for it in (old, new))
    return old_id == new_id


class GatheringSession(app_session.AppSession):
    """A run's thread calls the first two methods, and the server's own thread the others."""

    def __init__(self, **arguments: Any) -> None:
        self._held: deque[Event] = deque()
        self._is_timed = False
        self._timer: TimerHandle | None = None
        self._awaited: list[threading.Event] = []
        self._shown = Screen()  # as the last run left it, if that came to its end
        self._drawing = Screen()
        super().__init__(**arguments)
        # Without the detour by a socket, which only another thread would need.
        self._wake_sender = Runtime.instance()._get_async_objs().need_send_data.set
        self._message_enqueued_callback = self._wake_sender

    def _on_scriptrunner_event(  # type: ignore[override]
        self, sender: ScriptRunner | None, event: Kind, **details: Any
    ) -> None:
        self._held.append(Event(sender, event, details))
        if event == Kind.SHUTDOWN:
            self._call_soon_on_event_loop(self._release)
        elif not self._is_timed:
            self._is_timed = True
            self._call_soon_on_event_loop(self._start_timer)

    def send_what_is_held(self, may_patch: bool, patience: float) -> None:
        """Returns when it has gone to the connection, or after `patience` seconds."""
        is_sent = threading.Event()
        self._call_soon_on_event_loop(partial(self._release_for, is_sent, may_patch))
        is_sent.wait(patience)

    def _start_timer(self) -> None:
        self._timer = self._event_loop.call_later(LONGEST_HOLD, self._release)

    def _release_for(self, is_sent: threading.Event, may_patch: bool) -> None:
        self._awaited.append(is_sent)
        self._release(may_patch)
        self._wake_sender()

    def _release(self, may_patch: bool = False) -> None:
        if self._timer:
            self._timer.cancel()
        self._is_timed = False
        events = [self._held.popleft() for _ in range(len(self._held))]
        if not (may_patch and self._patch(events)):
            for event in events:
                self._pass_on(event)

    def _patch(self, events: list[Event]) -> bool:
        """If they are one whole run that leaves the layout as it is, send only what has changed."""
        kinds = [event.kind for event in events if event.kind != Kind.ENQUEUE_FORWARD_MSG]
        if kinds not in ([Kind.SCRIPT_STARTED, _END_OF_ALL], [Kind.SCRIPT_STARTED, _END_OF_PAGE]):
            return False
        start, *middle, _ = events
        if start.kind != Kind.SCRIPT_STARTED:
            return False
        screen = self._screen_at(start)
        for event in middle:
            screen.add(event.details["forward_msg"])
        if changed := self._shown.changes_to(screen):
            self._shown = screen
        for message in changed:
            self._enqueue_forward_msg(message)
        return bool(changed)

    def _pass_on(self, event: Event) -> None:
        if event.kind == Kind.SCRIPT_STARTED:
            self._drawing, self._shown = self._screen_at(event), Screen()
        elif event.kind == Kind.ENQUEUE_FORWARD_MSG:
            self._drawing.add(event.details["forward_msg"])
        elif event.kind in (_END_OF_ALL, _END_OF_PAGE):
            self._shown = self._drawing
        self._handle_scriptrunner_event_on_event_loop(event.runner, event.kind, **event.details)

    def _screen_at(self, start: Event) -> Screen:
        """A run of the page alone leaves the frame as it is."""
        connection = Runtime.instance().get_client(self.id)
        keeps_frame = (
            start.details["fragment_ids_this_run"] and connection is self._shown.connection
        )
        return Screen(connection, list(self._shown.frame) if keeps_frame else [])

    def flush_browser_queue(self) -> list[ForwardMsg]:
        """Streamlit sends what this returns one by one, with a round of its loop after each."""
        messages = super().flush_browser_queue()
        if 1 < len(messages) <= MOST_AT_ONCE and (client := Runtime.instance().get_client(self.id)):
            with suppress(SessionClientDisconnectedError):  # Streamlit meets it with the next
                while len(messages) > 1:
                    client.write_forward_msg(messages[0])
                    del messages[0]
        return messages

    def on_flushed_messages_sent(self) -> None:
        super().on_flushed_messages_sent()
        while self._awaited and self._browser_queue.is_empty():
            self._awaited.pop().set()


def _copy_theme(message: CustomThemeConfig, section: str = "theme") -> None:
    message.MergeFrom(_theme(section))


@cache
def _theme(section: str) -> CustomThemeConfig:
    """Streamlit would go through all its options six times for each run."""
    _fill_theme(message := CustomThemeConfig(), section)
    return message
