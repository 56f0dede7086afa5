"""Compile, or load from disk, every inner loop before someone has to wait for it."""

import atexit
import subprocess
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import numpy as np
import pandas as pd

from .analysis.cross_validation import cross_validate
from .compiled import can_be_kept, interpreted, is_on_disk
from .fit import grow
from .induction.candidates import NodeCandidates
from .induction.grower import grow_compiled
from .induction.search import tuned
from .induction.settings import Settings
from .pruning.cost_complexity import pruning_path

MOST_CELLS_INTERPRETED = 150


def compile_in_another_process() -> None:
    """Returns when that is done. This process stays free to answer, and keeps its memory."""
    if is_on_disk(grow_compiled) or not can_be_kept(grow_compiled):
        return
    tuned.is_compiling.set()
    try:
        compiler = subprocess.Popen([sys.executable, "-m", __name__], cwd=Path(__file__).parents[1])
        atexit.register(compiler.terminate)
        compiler.wait()
    finally:
        tuned.is_compiling.clear()


def without_waiting(n_cells: int) -> AbstractContextManager[None]:
    """While the other process compiles, a textbook's table gets by without compiled code."""
    is_worth_it = tuned.is_compiling.is_set() and n_cells <= MOST_CELLS_INTERPRETED
    return interpreted() if is_worth_it else nullcontext()


def warm_up() -> None:
    """The methods come in the order in which a new visitor is likely to need them."""
    rows = np.arange(60)
    table = pd.DataFrame({"number": rows, "category": (rows % 20).astype(str), "y": rows < 30})
    table["y"] = (table["y"] ^ (rows % 7 == 0)).astype(int)  # so that the tree has several levels
    for method in ("cart", "id3", "chaid", "c4.5", "chaid-simple", "ml4t"):
        _grow_and_look(table, Settings.preset(method))
    cross_validate(pruning_path(grow(table, "y")))
    _grow_and_look(table, Settings.preset("chaid", min_samples_leaf=5))
    with_gaps = table.assign(number=table["number"].where(rows > 3))
    for settings in (*map(Settings.preset, ("rpart", "c4.5")), Settings(missing="surrogates")):
        _grow_and_look(with_gaps, settings)


def _grow_and_look(table: pd.DataFrame, settings: Settings) -> None:
    tree = grow(table, "y", settings)
    tree.predict(table)
    found = NodeCandidates(tree, 0)
    found.split(found.winner, 0).route(tree.apply(table))
    found.crosstab(len(tree.data.features) - 1)
    pruning_path(tree)


if __name__ == "__main__":
    tuned.is_compiling.set()
    warm_up()
    tuned.is_compiling.clear()
    warm_up()
