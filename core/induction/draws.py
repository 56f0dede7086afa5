"""A node's random draws. They come from the seed and its path alone, so they can be made again."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..compiled import helper

# Branches count from 0, and each other purpose from its own start, so that no draw is used twice.
FEATURE, FIRST_ROW, SECOND_ROW = (purpose << 40 for purpose in (1, 2, 3))


@helper
def draw(path: Any, number: Any) -> Any:
    """A random-looking uint64 from a node's own and a whole number (SplitMix64). Takes arrays."""
    mixed = path + np.uint64(number + 1) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> np.uint64(31))


def root_paths(seeds: Sequence[int]) -> np.ndarray:
    starts = np.array([int(seed) % 2**64 for seed in seeds], np.uint64)
    return np.asarray(draw(starts, np.zeros(len(seeds), np.int64)))


def feature_lots(paths: np.ndarray, n_features: int) -> np.ndarray:
    """(n_nodes, n_features): a lot between 0 and 1 for each. The highest are drawn first."""
    return np.asarray(draw(paths[:, None], FEATURE + np.arange(n_features)) / 2.0**64)
