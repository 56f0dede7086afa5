"""Compile, or load from disk, every inner loop before someone has to wait for it."""

import numpy as np
import pandas as pd

from .fit import grow
from .induction.settings import Settings
from .pruning.cost_complexity import pruning_path


def warm_up() -> None:
    rows = np.arange(60)
    table = pd.DataFrame({"number": rows, "category": (rows % 20).astype(str), "y": rows < 30})
    for criterion in ("gini", "chaid"):
        tree = grow(table, "y", Settings(criterion))
        tree.split(0).route(tree.apply(table))
    pruning_path(tree)
    for method in ("c4.5", "chaid-simple", "ml4t"):
        grow(table.assign(y=rows // 30), "y", Settings.preset(method))
