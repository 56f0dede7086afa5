"""The canvas on which points are placed by hand, and what a tree predicts all over it."""

import numpy as np
import pandas as pd

from ..induction.tree import Tree

SIDE = 10  # both axes run from 0 to this
X, Y, CLASS = "x", "y", "class"
_CELLS = 200  # a side. Points have one decimal, so every midpoint falls on an edge


def blank_canvas() -> pd.DataFrame:
    nothing = np.empty(0)
    return pd.DataFrame({X: nothing, Y: nothing, CLASS: pd.Categorical(pd.array([], "str"))})


def painted(tree: Tree) -> list[tuple[float, float, float, float, int]]:
    """Rectangles that tile the canvas: left, bottom, width, height and the predicted class."""
    size = SIDE / _CELLS
    x, y = np.meshgrid(*[(np.arange(_CELLS) + 0.5) * size] * 2)
    shares = tree.predict_proba(pd.DataFrame({X: x.ravel(), Y: y.ravel()}))
    classes = shares.argmax(axis=1).reshape(_CELLS, _CELLS)
    return [
        (left * size, bottom * size, width * size, height * size, int(classes[bottom, left]))
        for bottom, height in _runs(classes)
        for left, width in _runs(classes[bottom, :, None])
    ]


def _runs(rows: np.ndarray) -> list[tuple[int, int]]:
    """The start and the length of each run of equal rows."""
    starts = np.flatnonzero([True, *(rows[1:] != rows[:-1]).any(axis=1)])
    return list(zip(starts.tolist(), np.diff(starts, append=len(rows)).tolist(), strict=True))
