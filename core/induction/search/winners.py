"""Which feature wins at each node."""

from typing import NamedTuple

import numpy as np

from ...compiled import kernel
from .scoring import NO_SPLIT


class Winners(NamedTuple):
    """One entry a node."""

    features: np.ndarray  # -1 where no feature has an allowed split
    codes: np.ndarray  # which of that feature's splits
    scores: np.ndarray
    gains: np.ndarray  # what it takes off the impurity; with a p-value, its score again


@kernel
def pick_winners(
    scores: np.ndarray,
    gains: np.ndarray,
    codes: np.ndarray,
    tolerances: np.ndarray,
    seeds: np.ndarray,
    at_random: bool,
) -> Winners:
    """Of the features that tie for the top score: the first, or one drawn by the node's seed."""
    n_nodes, n_features = scores.shape
    whole, other = np.zeros(n_nodes, np.int64), np.zeros(n_nodes, np.int64)
    winners = Winners(whole, other, np.zeros(n_nodes), np.zeros(n_nodes))
    for node in range(n_nodes):
        top, n_tied, winner = NO_SPLIT, 0, -1
        for feature in range(n_features):
            top = max(top, scores[node, feature])
        least = top - tolerances[node] if top > NO_SPLIT else np.inf
        for feature in range(n_features if at_random else 0):
            n_tied += scores[node, feature] >= least
        to_pass = np.int64(seeds[node] % np.uint64(max(n_tied, 1)))
        for feature in range(n_features):
            to_pass -= scores[node, feature] >= least
            if to_pass < 0:
                winner = feature
                break
        winners.features[node], winners.codes[node] = winner, codes[node, winner]
        winners.scores[node], winners.gains[node] = scores[node, winner], gains[node, winner]
    return winners
