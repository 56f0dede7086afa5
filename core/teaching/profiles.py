"""A node's candidates, sized for a chart. Long lists are thinned; the scores stay exact."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from ..induction import chaid, cuts
from ..induction.branch_labels import branch_labels, conditions
from ..induction.candidates import NodeCandidates
from ..induction.criteria import CRITERIA
from ..induction.groupings import MOST_LEVELS_EXACT
from ..induction.scoring import NO_SPLIT
from ..induction.stopping import Stop
from .chaid_working import level_names
from .node_text import MOST_LEVELS, named_score, score_text
from .wording import count

MOST_FEATURES = 200
MOST_CUTS = 240
MOST_GROUPINGS = 40
MOST_BARS = 30

Mark = Literal["winner", "best", "tie", "blocked", "none", ""]


@dataclass(frozen=True)
class Entry:
    """A feature in a ranking, or one candidate split of a feature."""

    key: int  # the feature, or the candidate's place in its `FeatureCandidates`
    name: str
    height: float  # the gain, or -log10 of the adjusted p
    score: str
    mark: Mark
    position: float = np.nan  # for a cut: its threshold
    missing_low: bool = False


@dataclass(frozen=True, eq=False)
class Bars:
    """How a node's rows spread over a feature."""

    names: list[str]
    positions: np.ndarray
    width: float
    counts: np.ndarray  # (n_bars, n_classes); for regression one column
    means: np.ndarray | None = None
    groups: list[int] | None = None  # the branch that each bar goes down


def ranked_features(found: NodeCandidates) -> list[Entry]:
    entries, tied = [], set(found.tied_features)
    for feature in found.order[:MOST_FEATURES]:
        score: float = found.scores[feature]
        mark: Mark = "tie" if feature in tied else ""
        if feature == found.winner:
            mark = _top_mark(found, feature)
        elif score == NO_SPLIT:
            score = found.blocked_scores[feature]
            mark = "none" if score == NO_SPLIT else "blocked"
        name = found.tree.data.features[feature].name
        entries.append(Entry(feature, name, *_shown(found, score), mark))
    return entries


def is_cut(found: NodeCandidates, feature: int) -> bool:
    return found.search.splitters[feature] is cuts


def listed_candidates(found: NodeCandidates, feature: int) -> list[Entry]:
    """A feature's cuts from low to high, or its groupings from best to worst."""
    own, column = found.of_feature(feature), found.tree.data.features[feature]
    if len(own) == 0:
        return []
    if is_cut(found, feature):
        sides = (np.flatnonzero(own.scored.codes % 2 == side) for side in (0, 1))
        sweeps = [sweep for sweep in sides if len(sweep)]  # with the blanks low, and high
        peaks = [p for s in sweeps for p in _peaks(own.scored.scores, s, MOST_CUTS // len(sweeps))]
        places = sorted({*peaks, own.best, *np.flatnonzero(own.tied)[:MOST_CUTS].tolist()})
    else:
        places = (-own.scored.scores).argsort(kind="stable")[:MOST_GROUPINGS].tolist()
        places = places if own.best in places else [*places[:-1], own.best]
    entries = []
    for place in places:
        split = found.split(feature, place)
        mark: Mark = "blocked" if own.blocked[place] else "tie" if own.tied[place] else ""
        if place == own.best and mark != "blocked":
            mark = _top_mark(found, feature)
        if is_cut(found, feature):
            name = conditions(split, column, MOST_LEVELS)[0]
        else:
            name = " | ".join(branch_labels(split, column, MOST_LEVELS)[:MOST_BARS])
        shown = _shown(found, own.scored.scores[place])
        entries.append(Entry(place, name, *shown, mark, split.keys[0], split.missing_branch == 0))
    return entries


def ranking_note(found: NodeCandidates) -> str:
    settings, n_features = found.tree.settings, len(found.order)
    score = CRITERIA[settings.criterion].gain_name
    score = "adjusted p (longer is smaller)" if settings.is_chaid else f"best {score}"
    top = f"The top {MOST_FEATURES} of " if n_features > MOST_FEATURES else ""
    return f"{top}{count(n_features, 'feature')} by {score}. Click one."


def candidate_line(found: NodeCandidates, feature: int, place: int) -> str:
    """The selected candidate in a line."""
    own, column = found.of_feature(feature), found.tree.data.features[feature]
    if len(own) == 0:
        return column.name
    split = found.split(feature, place)
    if found.tree.settings.is_chaid:
        name = f"{column.name} in {count(split.n_branches, 'group')}"
    elif split.n_branches > 2:
        name = f"{column.name}, {split.n_branches:,} branches"
    else:
        name = conditions(split, column, MOST_LEVELS)[0]
    score = named_score(found.tree, found.node, own.scored.scores[place])
    return f"{name}: {score}{', but blocked' * bool(own.blocked[place])}"


def candidates_note(found: NodeCandidates, feature: int, n_listed: int) -> str:
    """What the chart of a feature leaves unsaid."""
    own, notes = found.of_feature(feature), []
    if len(own) == 0:
        return "All the rows here have the same value, so this feature cannot split them."
    if n_listed < len(own):
        kind = "cuts" if is_cut(found, feature) else "groupings"
        notes.append(f"All {len(own):,} {kind} were scored; the chart shows {n_listed}.")
    if own.blocked.any():
        least = found.tree.settings.rows_in_leaf(found.tree.data.n_rows)
        notes.append(f"{own.blocked.sum():,} blocked: a branch would have under {least:,} rows.")
    if is_cut(found, feature):
        n_missing = np.isnan(found.tree.data.values[feature, found.rows]).sum()
        if n_missing:
            notes.append(f"The {count(n_missing, 'blank')}: tried low (dotted) and high.")
    return " ".join(notes)


def inexact_note(found: NodeCandidates) -> str:
    features = found.tree.data.features
    large = [f for f, feature in enumerate(features) if len(feature.levels) > MOST_LEVELS_EXACT]
    names = [features[f].name for f in large if found.may_miss_best(f)]
    if not names:
        return ""
    return (
        f"{', '.join(names)}: too many categories to try every grouping. They were put in order "
        "and cut like numbers, so the result may not be the best."
    )


def histogram(found: NodeCandidates, feature: int) -> Bars:
    """The known values of a number, by class."""
    data, column = found.tree.data, found.tree.data.features[feature]
    rows = found.level.rows(0, feature)
    rows = rows[~np.isnan(data.values[feature, rows])]
    values = data.values[feature, rows]
    positions, bar_of_row = np.unique(values, return_inverse=True)
    span = (values[-1] - values[0]) or 1.0
    if len(positions) <= MOST_BARS:
        width = max(np.diff(positions).min(initial=span / 4) * 0.7, span / 100)
        names = [column.show(position) for position in positions]
    else:
        width = span / MOST_BARS
        bar_of_row = np.minimum((values - values[0]) / width, MOST_BARS - 1).astype(int)
        positions = values[0] + width * (np.arange(MOST_BARS) + 0.5)
        bounds = bar_of_row.searchsorted(np.arange(MOST_BARS + 1))
        names = [
            f"{column.show(values[a])} to {column.show(values[b - 1])}" if b > a else ""
            for a, b in pairwise(bounds)
        ]
    counts = np.zeros((len(positions), max(len(data.classes), 1)))
    labels = np.zeros(len(rows), int) if data.is_regression else data.target[rows].astype(int)
    np.add.at(counts.reshape(-1), bar_of_row * counts.shape[1] + labels, 1)
    return Bars(names, positions, width, counts)


def category_bars(found: NodeCandidates, feature: int) -> Bars:
    """The levels of a feature with one candidate, side by side in the order of its branches."""
    table, split = found.crosstab(feature), found.split(feature, 0)
    if found.tree.settings.is_chaid:
        branches = chaid.merge(found.search.problem, found.level, 0, feature, 0).group_of
    else:
        branches = split.route(table.levels)
    shown = np.sort((-table.n_rows).argsort(kind="stable")[:MOST_BARS])
    shown = shown[branches[shown].argsort(kind="stable")]
    groups = np.unique(branches[shown], return_inverse=True)[1]
    names = level_names(found, feature, table.levels[shown])
    positions = np.arange(len(shown)) + 0.6 * groups
    if not found.tree.data.is_regression:
        return Bars(names, positions, 0.85, table.totals[shown], None, groups.tolist())
    means = found.level.nodes.mean[0] + table.totals[shown, 0] / table.weight[shown]
    return Bars(names, positions, 0.85, table.n_rows[shown, None], means, groups.tolist())


def _peaks(scores: np.ndarray, places: np.ndarray, most: int) -> list[int]:
    """Of each run of neighbouring cuts, the best, so that thinning loses no peak."""
    runs = np.array_split(places, min(most, len(places)))
    return [int(run[scores[run].argmax()]) for run in runs]


def _top_mark(found: NodeCandidates, feature: int) -> Mark:
    """A node that never splits has a best candidate, but no winner."""
    tree, node = found.tree, found.node
    has_won = tree.split_of[node] >= 0 and tree.stop[node] != Stop.RAISED
    return "winner" if feature == found.winner and has_won else "best"


def _shown(found: NodeCandidates, score: float) -> tuple[float, str]:
    if score == NO_SPLIT:
        return 0.0, ""
    height = score / np.log(10) if found.tree.settings.is_chaid else score
    return float(height if score > found.tolerance else 0), score_text(
        found.tree, found.node, score
    )
