"""Beside the tree: a feature of the visitor's own table that gives the target away."""

from functools import partial

import streamlit as st

from core.explain.wording import series

from ..components.controls import button, kept_place
from ..components.text import say
from ..state.store import token_of
from .cursor import GrowCursor


def name_give_aways(cursor: GrowCursor) -> None:
    with kept_place("give_away"):
        if not (telling := _give_aways(cursor)):
            return
        selection, is_one = cursor.study.selection, len(telling) == 1
        others = [name for name in selection.features if name not in telling]
        with st.container(key="offer", horizontal=True, vertical_alignment="center"):
            say(
                f"{series(telling)} {'gives' if is_one else 'each give'} {selection.target} away. "
                "A tree should use only what is known before the outcome.",
                "caution",
            )
            if others:
                leave_out = partial(cursor.source.choices.choose, "features", others)
                label = "Leave it out" if is_one else "Leave them out"
                button(label, leave_out, f"leave-out-{token_of(telling)}")


def _give_aways(cursor: GrowCursor) -> list[str]:
    """Points placed by hand are meant to be separable, and a lone feature has no alternative."""
    source, study = cursor.source, cursor.study
    is_table = source.is_own and (source.file or source.example)
    if not is_table or study.origin or cursor.present or len(study.selection.features) < 2:
        return []
    return study.selection.give_aways
