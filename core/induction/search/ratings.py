"""How each method turns the features' best splits into the scores that they compete on."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from .. import methods
from ..draws import feature_draw
from ..frontier import Frontier
from .chaid import significance
from .correlation import correlations
from .scoring import NO_SPLIT, TOLERANCE, Best

if TYPE_CHECKING:
    from .plain import Search

# (n_nodes, n_features) twice: the scores, and what each feature would take off the impurity.
type Rated = tuple[np.ndarray, np.ndarray]


def _as_scored(search: Search, frontier: Frontier, best: Best) -> Rated:
    return best.scores, best.scores


def _by_gain_ratio(search: Search, frontier: Frontier, best: Best) -> Rated:
    ratios = best.scores
    return ratios, np.where(ratios > NO_SPLIT, np.maximum(ratios, 0) * best.split_info, NO_SPLIT)


def _by_c45(search: Search, frontier: Frontier, best: Best) -> Rated:
    return search.contest(frontier, best).scores, best.scores


def _by_raw_p(search: Search, frontier: Frontier, best: Best) -> Rated:
    scores = significance(search.problem.target, frontier, best.scores)
    return scores, scores


def _by_correlation(search: Search, frontier: Frontier, best: Best) -> Rated:
    """|r|. A category stands for its branch's mean, so its r² is the share of MSE gained."""
    can_split, takes_threshold = best.scores > NO_SPLIT, search.problem.takes_threshold
    of_numbers = np.abs(correlations(search.problem, frontier, can_split & takes_threshold))
    impurity = frontier.nodes.impurity[:, None]
    explained = best.scores / np.where(impurity > 0, impurity, 1)
    of_groups = np.sqrt(np.where(explained > TOLERANCE**1.5, explained, 0))
    r = np.minimum(np.where(takes_threshold, of_numbers, of_groups), 1)
    return np.where(can_split, r, NO_SPLIT), best.scores


def _at_random(search: Search, frontier: Frontier, best: Best) -> Rated:
    draws = feature_draw(frontier.seeds[:, None], np.arange(best.scores.shape[1]))
    return np.where(best.scores > NO_SPLIT, draws, NO_SPLIT), best.scores


RATINGS: dict[methods.Method, Callable[[Search, Frontier, Best], Rated]] = {
    methods.LARGEST_GAIN: _as_scored,
    methods.GAIN_RATIO: _by_gain_ratio,
    methods.C45: _by_c45,
    methods.CHAID: _as_scored,
    methods.SIMPLE_CHAID: _by_raw_p,
    methods.CORRELATION: _by_correlation,
    methods.RANDOM: _at_random,
}
