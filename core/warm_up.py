"""Compile, or load from disk, every inner loop before someone has to wait for it."""

import numpy as np
import pandas as pd

from .fit import grow
from .induction.settings import Settings
from .pruning.cost_complexity import pruning_path


def warm_up() -> None:
    rows = np.arange(60)
    table = pd.DataFrame({"number": rows, "category": (rows % 20).astype(str), "y": rows < 30})
    table["y"] ^= rows % 7 == 0  # so that the tree has more than one level
    for method in ("cart", "id3", "chaid"):
        tree = grow(table, "y", Settings.preset(method))
        tree.split(0).route(tree.apply(table))
    pruning_path(tree)
    for method in ("c4.5", "chaid-simple", "ml4t"):
        grow(table.astype({"y": int}), "y", Settings.preset(method))
