"""A node's random draws. They come from the seed and its path alone, so they can be made again."""

from typing import Any

import numpy as np

from ..compiled import helper

# Branches count from 0, and each other purpose from its own start, so that no draw is used twice.
FEATURE, FIRST_ROW, SECOND_ROW = (purpose << 40 for purpose in (1, 2, 3))


@helper
def draw(seed: Any, number: Any) -> Any:
    """A random-looking uint64 from a node's seed and a whole number (SplitMix64). Takes arrays."""
    mixed = seed + np.uint64(number + 1) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> np.uint64(31))


def root_seed(seed: int) -> np.uint64:
    return np.uint64(draw(np.array([int(seed) % 2**64], np.uint64), 0)[0])


@helper
def feature_draw(seed: Any, feature: Any) -> Any:
    """Between 0 and 1. Where a node may use only some features, it takes those with the highest."""
    return draw(seed, FEATURE + feature) / 2.0**64
