"""Keep the visitor's place in the browser's address, and take them to the place that a view names.

A page gives its own part of a view in `where()`, and follows one in `go_to(view)`.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from core.export.view import View, as_query, pick

from .components import Slot, show
from .source import Source
from .views import source_for, view_of
from .visitor import Visitor, current_visitor

SHOW_ANY_TREE = ("grow", "predict")  # the pages that another page can hand a tree to


class Widget(NamedTuple):
    """A widget whose value is part of a view. Draw it with `**widget.arguments` and no value."""

    key: str
    default: Any
    allowed: Collection[Any]  # the choices, or a `Between`

    @property
    def arguments(self) -> dict[str, Any]:
        st.session_state.setdefault(self.key, self.default)
        return {"key": self.key, "persist_state": "session"}

    def value_in(self, view: View, name: str) -> Any:
        return pick(view, name, self.default, self.allowed)


def values_in(view: View, widgets: Mapping[str, Widget]) -> View:
    """Every widget's value: the view's, or else its default."""
    return {name: own.value_in(view, name) for name, own in widgets.items()}


def widgets_view(widgets: Mapping[str, Widget]) -> View:
    values = {name: st.session_state.get(own.key, own.default) for name, own in widgets.items()}
    return {name: value for name, value in values.items() if value != widgets[name].default}


def set_widgets(widgets: Mapping[str, Widget], view: View) -> None:
    values = values_in(view, widgets)
    st.session_state.update({widgets[name].key: value for name, value in values.items()})


@dataclass
class Whereabouts:
    page: str = ""  # the one on screen
    grown: str = ""  # the token of the tree that the places are in
    places: dict[str, View] = field(default_factory=dict)  # by page, as last shown
    awaited: dict[str, View] = field(default_factory=dict)  # places that a page has yet to go to
    is_led: bool = False  # a view has chosen the data, so no page suggests its own
    handed: tuple[str, View] = ("", {})  # a study's token, and the place that handed it over
    complaint: str = ""

    def follow(self, visitor: Visitor) -> None:
        """Forget the places in a tree that is gone."""
        token = visitor.grown.token if visitor.grown else ""
        if self.grown != token:
            self.awaited = {} if self.grown else self.awaited
            self.grown, self.places = token, {}


def whereabouts() -> Whereabouts:
    own: Whereabouts = st.session_state.setdefault("whereabouts", Whereabouts())
    return own


def open_view(visitor: Visitor, page: str, view: View) -> None:
    """Put the view in the sidebar and go to its page. Not for a callback."""
    head_for(visitor, source_for(view), {page: view})
    st.switch_page(visitor.pages[page])


def head_for(visitor: Visitor, source: Source, places: dict[str, View]) -> None:
    visitor.open(source)
    st.session_state.table = source.name
    st.session_state.whereabouts = Whereabouts(awaited=places, is_led=True)


def show_address(place: View) -> None:
    """`place` is the page's `where()`. Streamlit's way would add to the history at each step."""
    visitor, own = current_visitor(), whereabouts()
    study = visitor.study
    if study and study.origin and own.page in SHOW_ANY_TREE and own.handed[0] == study.token:
        place = place | {"tree": own.handed[1]}
    own.places[own.page] = place
    show("address", Slot("address", {"query": current_query()}))


def current_query() -> str:
    """Empty for a visitor's own table, whose column names should not reach a browser's history."""
    study, own = current_visitor().grown, whereabouts()
    if study is None or study.selection.source.is_own:
        return ""
    view = study.remember("view", lambda: view_of(study)) | own.places.get(own.page, {})
    return as_query(view | ({"present": True} if st.session_state.get("presenting") else {}))
