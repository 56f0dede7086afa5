"""The Data page's canvas: place points by clicking, and watch the tree that they give."""

import json
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from core import Settings
from core.analysis.painting import CLASS, SIDE, X, Y, blank_canvas, painted
from core.data.editing import Edits, apply_edits, as_typed
from core.data.features import distinct_values, label
from core.drawing.palette import class_colour

from .components import Slot, show, show_step_bar
from .grow_scene import grow_scene
from .source import DRAWN, UPLOAD_DEPTH, Source
from .text import say
from .visitor import Visitor

LETTERS = "ABCDEF"
ERASER_REACH = 0.4


def place_points(visitor: Visitor) -> None:
    drawing = _drawing(visitor)
    study = visitor.current if visitor.source is drawing else None
    regions = []
    if study and study.selection.target == CLASS and not study.training.is_regression:
        regions = [(*box, class_colour(k)) for *box, k in painted(study.tree)]
    points = _places(drawing.table).assign(name=as_typed(drawing.table[CLASS])).dropna()
    canvas = {
        "token": "",
        "side": SIDE,
        "axes": [X, Y],
        "classes": [(name, class_colour(k)) for k, name in enumerate(_classes(drawing.table))],
        "points": points.to_numpy().tolist(),
        "regions": regions,
    }
    left, right = st.columns(2, gap="small")
    with left:
        show_step_bar("canvas", Slot("canvas", canvas), partial(click, visitor))
    with right:
        with st.container(horizontal=True):
            if st.button("Step through this tree", type="primary", disabled=not study):
                assert visitor.cursor is not None
                visitor.cursor.go_to(0)
                st.switch_page(visitor.pages["grow"])
            st.button("Clear", on_click=_clear, args=[visitor], disabled=drawing.table.empty)
        if study and (cursor := visitor.cursor):
            if visitor.study is not study or cursor.step.number < cursor.step.last:
                visitor.put_back()
            show("drawn_tree", grow_scene(study, cursor)["tree_view"], cursor.click_tree)
        else:
            say("Pick a class, then click on the canvas to place its points.", "pick")
            say("A tree grows as you go. The tints show what it predicts.")


def click(visitor: Visitor, event: str) -> None:
    """`event` is the JSON of x, y and a class, or no class for the eraser."""
    with visitor.lock:
        _use_tool(visitor, *json.loads(event))


def _use_tool(visitor: Visitor, x: float, y: float, name: str | None) -> None:
    drawing = _drawing(visitor)
    if name is None:
        distances = np.hypot(*(_places(drawing.table).fillna(np.inf) - [x, y]).to_numpy().T)
        if not (distances <= ERASER_REACH).any():
            return
        edits, edit = Edits(deleted=[int(distances.argmin())]), "erased a point"
    else:
        edits, edit = Edits(added=[{X: str(x), Y: str(y), CLASS: name}]), "placed a point"
    visitor.open(drawing)
    visitor.edit(partial(apply_edits, drawing.table, edits), edit)


def _clear(visitor: Visitor) -> None:
    visitor.open(_drawing(visitor))
    visitor.edit(blank_canvas, "cleared the canvas")


def _drawing(visitor: Visitor) -> Source:
    settings = Settings(max_depth=UPLOAD_DEPTH)
    return visitor.own.get(DRAWN) or Source(DRAWN, DRAWN, blank_canvas(), CLASS, settings)


def _places(table: pd.DataFrame) -> pd.DataFrame:
    """x and y as numbers, whatever has been done to them in the grid."""
    places = {name: pd.to_numeric(as_typed(table[name]), errors="coerce") for name in (X, Y)}
    return pd.DataFrame(places, dtype=float).replace([np.inf, -np.inf], np.nan)


def _classes(table: pd.DataFrame) -> list[str]:
    """Those in use, in the tree's order so that their colours match, and then one more."""
    used = [label(value) for value in distinct_values(table[CLASS])]
    if len(used) < 2:
        return sorted([*used, *(name for name in LETTERS if name not in used)][:2])
    return used + [name for name in LETTERS if name not in used][:1]
