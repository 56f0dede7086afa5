"""What growth leaves behind: the nodes that each round of splits made."""

from typing import NamedTuple

import numpy as np

from .criteria import Summary
from .splits import SplitTable


class Nodes(NamedTuple):
    """Nodes that were made together."""

    summary: Summary
    seeds: np.ndarray  # see `draws`
    stops: np.ndarray  # the rules that held before any search


class Level(NamedTuple):
    """Nodes that were searched together, and what came of it."""

    ids: np.ndarray
    stops: np.ndarray
    splits: SplitTable  # one for each node that was not stopped
    children: Nodes
