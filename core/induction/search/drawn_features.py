"""With `max_features`, a node draws some features. If none of them can split it, it draws on."""

from collections.abc import Callable

import numpy as np

from ...compiled import any_bool, kernel, routine
from ..draws import feature_draw
from ..frontier import Frontier
from .problem import Problem
from .scoring import NO_SPLIT, Best, nothing_found

# Fills in `Best` where it is `drawn`. Its last argument says that the losers' scores matter too.
type SearchFeatures = Callable[[Problem, Frontier, Best, bool], None]


@routine
def search_drawn(problem: Problem, frontier: Frontier, search_features: SearchFeatures) -> Best:
    best = nothing_found(len(frontier.ids), len(problem.values))
    draws_some = problem.n_drawn < len(problem.values)
    if draws_some:
        _draw(frontier.seeds, problem.n_drawn, best.drawn)
    search_features(problem, frontier, best, any_bool(False))
    if draws_some:
        rest, n_stuck = _undrawn_where_stuck(best)
        if n_stuck > 0:
            again = Best(best.scores, best.codes, rest, best.split_info, best.n_allowed)
            search_features(problem, frontier, again, any_bool(True))
            _draw_on(frontier.seeds, rest, best)
    return best


@kernel
def _draw(seeds: np.ndarray, n_drawn: int, drawn: np.ndarray) -> None:
    """Mark the features with the highest draws. Halving finds a bar that just so many reach."""
    draws = np.empty(drawn.shape[1])
    for node in range(len(seeds)):
        for feature in range(len(draws)):
            draws[feature] = feature_draw(seeds[node], feature)
        low, high, bar = 0.0, 1.0, 1 - n_drawn / len(draws)
        for _ in range(64):
            n_above = 0
            for feature in range(len(draws)):
                n_above += draws[feature] >= bar
            if n_above == n_drawn:
                break
            low, high = (bar, high) if n_above > n_drawn else (low, bar)
            bar = (low + high) / 2
        for feature in range(len(draws)):
            drawn[node, feature] = draws[feature] >= bar


@kernel
def _undrawn_where_stuck(best: Best) -> tuple[np.ndarray, int]:
    rest: np.ndarray = np.zeros(best.drawn.shape, np.bool_)
    n_stuck = 0
    for node in range(len(rest)):
        top = NO_SPLIT
        for feature in range(rest.shape[1]):
            top = max(top, best.scores[node, feature])
        n_stuck += top == NO_SPLIT
        for feature in range(rest.shape[1] if top == NO_SPLIT else 0):
            rest[node, feature] = not best.drawn[node, feature]
    return rest, n_stuck


@kernel
def _draw_on(seeds: np.ndarray, rest: np.ndarray, best: Best) -> None:
    """Of the rest, a node draws up to the first feature that can split it."""
    for node in range(len(seeds)):
        bar = 0.0
        for feature in range(rest.shape[1]):
            if rest[node, feature] and best.scores[node, feature] > NO_SPLIT:
                bar = max(bar, feature_draw(seeds[node], feature))
        for feature in range(rest.shape[1]):
            if rest[node, feature] and feature_draw(seeds[node], feature) >= bar:
                best.drawn[node, feature] = True
            elif rest[node, feature]:
                best.scores[node, feature] = NO_SPLIT
