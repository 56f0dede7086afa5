"""Which of a run's messages the browser needs, given what it shows."""

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_cache import populate_hash_if_needed

from pages.components.streamlit_delivery import Screen

CONNECTION = object()


def message(place, **delta):
    made = ForwardMsg(delta=delta | {"fragment_id": "page"}, metadata={"delta_path": [0, place]})
    populate_hash_if_needed(made)
    return made


def component(place, data, name="tree"):
    return message(place, new_element={"bidi_component": {"id": name, "json": data}})


def text(place, body):
    return message(place, new_element={"html": {"body": body}})


def screen(*messages, connection=CONNECTION):
    made = Screen(connection)
    for each in messages:
        made.add(each)
    return made


SHOWN = screen(text(0, "title"), component(1, "1"))


def test_only_what_has_changed_is_sent():
    assert SHOWN.changes_to(screen(text(0, "title"), component(1, "2"))) == [component(1, "2")]
    assert SHOWN.changes_to(screen(text(0, "other"), component(1, "1"))) == [text(0, "other")]


@pytest.mark.parametrize(
    "new",
    [
        screen(text(0, "title")),
        screen(text(0, "title"), component(1, "2"), text(2, "more")),
        screen(text(0, "title"), component(2, "2")),
        screen(text(0, "title"), component(1, "2", name="chart")),
        screen(component(0, "1", name="chart"), component(1, "2")),
        screen(message(0, add_block={}), component(1, "2")),
        screen(text(0, "title"), component(1, "2"), connection=object()),
    ],
)
def test_another_layout_or_connection_gets_the_whole_page(new):
    assert SHOWN.changes_to(new) == []


def test_the_same_toast_again_gets_the_whole_page():
    def with_toast(data):
        toast = {"toast": {"body": "Undone"}, "has_one_shot_effect": True}
        return screen(message(0, new_element=toast), component(1, data))

    assert with_toast("1").changes_to(with_toast("2")) == []
