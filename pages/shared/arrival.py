"""Open the link that a visitor came by, and bring each page to the place that it names."""

from collections.abc import Mapping
from types import ModuleType

import streamlit as st

from core.export.view import View, from_query, pick

from .address import SHOW_ANY_TREE, head_for, whereabouts
from .text import say
from .views import source_for
from .visitor import Visitor


def read_link(visitor: Visitor, page: str) -> None:
    """Only when a session starts. From then on the address follows the visitor."""
    view = from_query(st.query_params.to_dict())
    st.query_params.clear()
    try:
        st.session_state.presenting = pick(view, "present", False, (False, True))
        if "data" in view:
            head_for(visitor, source_for(view), {page: view})
        elif view:
            whereabouts().awaited[page] = view
    except ValueError as error:
        whereabouts().complaint = f"This link cannot be opened, so you start afresh. {error}"


def arrive(visitor: Visitor, page: str, pages: Mapping[str, ModuleType]) -> None:
    """Called between the sidebar and the page."""
    own, study = whereabouts(), visitor.study
    own.follow(visitor)
    if study and study.origin and own.handed[0] != study.token and own.page in own.places:
        own.handed = study.token, {"page": own.page} | own.places[own.page]
    own.page = page
    if (view := own.awaited.pop(page, None)) is not None and visitor.current:
        try:
            _take_tree(visitor, view, pages)
            if hasattr(pages[page], "go_to"):
                pages[page].go_to(view)
        except ValueError as error:
            own.complaint = f"The data and settings are open, but not the place in them. {error}"
    say(own.complaint, "problem")
    own.complaint = ""
    if page in SHOW_ANY_TREE and visitor.study and visitor.study.origin:
        with st.container(horizontal=True, vertical_alignment="center", key="origin"):
            say(f"This is {visitor.study.origin}.", "pick")
            st.button("Back to the tree as grown", on_click=visitor.put_back)


def _take_tree(visitor: Visitor, view: View, pages: Mapping[str, ModuleType]) -> None:
    """A view's `tree` is the place on another page that handed a tree over."""
    if "tree" not in view:
        return
    givers = [name for name, module in pages.items() if hasattr(module, "hand_over")]
    place = view["tree"] if isinstance(view["tree"], dict) else {"page": view["tree"]}
    giver = pages[pick(place, "page", givers[0], givers)]
    giver.go_to(place)
    giver.hand_over()
    assert visitor.study is not None
    whereabouts().handed = visitor.study.token, place
