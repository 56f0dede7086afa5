"""The Data page's canvas: place points by clicking, and watch the tree that they give."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from core.analysis.painting import CLASS, SIDE, X, Y, painted
from core.data.features import distinct_values, label
from core.drawing.palette import class_colour
from core.reading.editing import as_typed

from ..components.controls import button
from ..components.slots import Slot, show
from ..components.text import say
from ..grow.cursor import GrowCursor
from ..grow.scene import grow_scene
from ..state.source import Source
from ..state.work import DRAWN, Work
from .cursor import DataCursor

LETTERS = "ABCDEF"
ERASER_REACH = 0.4


def place_points(work: Work, cursor: DataCursor) -> None:
    drawing = _drawing(work)
    study = drawing.study_if_any if work.source is drawing else None
    regions = []
    if study and study.selection.target == CLASS and not study.training.is_regression:
        regions = [(*box, class_colour(k)) for *box, k in painted(study.tree)]
    points = _places(drawing.table).assign(name=as_typed(drawing.table[CLASS])).dropna()
    canvas = {
        "side": SIDE,
        "axes": [X, Y],
        "classes": [(name, class_colour(k)) for k, name in enumerate(_classes(drawing.table))],
        "points": points.to_numpy().tolist(),
        "regions": regions,
    }
    left, right = st.columns(2, gap="small")
    with left:
        show("canvas", Slot("canvas", canvas), lambda point: _use_tool(work, *point))
    with right:
        with st.container(horizontal=True):
            step_through = partial(_step_through, work)
            button("Step through this tree", step_through, type="primary", disabled=not study)
            erase_all = {"deleted": list(range(len(drawing.table)))}
            clear = partial(work.edit, drawing, erase_all, "cleared the canvas")
            button("Clear", clear, disabled=drawing.table.empty)
        if study:
            growing = GrowCursor(drawing)
            finished = growing.fork(step=growing.last, guess=False)
            show("drawn_tree", grow_scene(finished)["tree_view"], growing.click_tree)
        else:
            say("Pick a class, then click on the canvas to place its points.", "pick")
            say("A tree grows as you go, and the tints show what it predicts.")
            say("On the keyboard, the arrow keys move over the canvas and Enter places a point.")


def _use_tool(work: Work, x: float, y: float, name: str | None) -> None:
    """With no class's name it is the eraser."""
    drawing = _drawing(work)
    if name is not None:
        work.edit(drawing, {"added": [{X: str(x), Y: str(y), CLASS: name}]}, "placed a point")
        return
    distances = np.hypot(*(_places(drawing.table).fillna(np.inf) - [x, y]).to_numpy().T)
    if (distances <= ERASER_REACH).any():
        work.edit(drawing, {"deleted": [int(distances.argmin())]}, "erased a point")


def _step_through(work: Work) -> None:
    GrowCursor(work.source).write({})
    work.next_page = GrowCursor.page


def _drawing(work: Work) -> Source:
    drawings = (it for it in reversed(work.sources.values()) if not (it.example or it.file))
    return next(drawings, None) or work.new_source(DRAWN, DRAWN)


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
