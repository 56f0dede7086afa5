"""Exercises on one node: its impurity, a gain, the best feature or threshold, and a chi-square."""

import math

import numpy as np

from ...explain.growth.calculation import DIGITS, Section, gain_calculation, impurity_calculation
from ...explain.growth.chaid_calculation import binary_calculation
from ...explain.growth.node_text import contents, gain_text
from ...explain.wording import figure, series
from ...induction.candidates import NodeCandidates
from ...induction.search.chi_square import chi_square
from ...induction.tree import ROOT
from ..marking import Question, Span, are_apart, choice_question, number_question, slipped
from .setting import CLASSES, Exercise, Setting, rows_table

LEAST_GAIN = 0.06
LEAST_LEAD = 0.01  # over the runner-up, unless they tie: rounding on paper must not decide
LOGS = ["natural logs", "base 10"]
THREE_CLASSES = np.array(["Maybe", "No", "Yes"], object)


def impurity(setting: Setting) -> Exercise | None:
    classes = THREE_CLASSES if setting.random.random() < 0.35 else CLASSES
    labels = np.arange(len(classes)).repeat(setting.random.integers(1, 10, len(classes)))
    data = setting.dataset([setting.number], np.zeros((1, len(labels))), labels, classes)
    tree = setting.grow(data, max_depth=0)
    other = setting.grow(data, max_depth=0, criterion="gini" if _in_bits(setting) else "entropy")
    value = float(tree.summary.impurity[ROOT])
    slips = {"other measure": float(other.summary.impurity[ROOT])}
    slips |= slipped(value, ["sign", *(LOGS if _in_bits(setting) else ["not from 1"])])
    if not are_apart([value, *slips.values()]):
        return None
    asked = f"What is its {tree.criterion.impurity_name}{' in bits' * _in_bits(setting)}"
    return Exercise(
        f"A node has {data.n_rows} rows: {contents(tree, ROOT)}.",
        [number_question(f"{asked}, to three decimals?", value, slips)],
        impurity_calculation(tree, ROOT),
    )


def gain(setting: Setting) -> Exercise | None:
    feature = setting.categories[setting.random.integers(2)]
    data = setting.draw_rows([feature], int(setting.random.integers(8, 13)), noise=1)
    found = setting.root(data)
    before, value = float(found.frontier.nodes.impurity[0]), float(found.gains[0])
    if value < LEAST_GAIN:
        return None
    slips = {
        "unweighted": _unweighted_gain(found, 0, 0),
        "impurity for gain": before - value,
        "parent for gain": before,
    } | slipped(value, ["sign", *LOGS * _in_bits(setting)])
    if not are_apart([value, *slips.values()]):
        return None
    asked = f"What is the {found.tree.criterion.gain_name}{' in bits' * _in_bits(setting)}"
    return Exercise(
        f"These rows are split on {feature.name}, with a branch for each value, to predict "
        f"{data.target_name}.",
        [number_question(f"{asked}, to three decimals?", value, slips)],
        gain_calculation(found, 0, 0),
        rows_table(data),
    )


def best_feature(setting: Setting) -> Exercise | None:
    data = setting.draw_rows(setting.categories, int(setting.random.integers(8, 13)), noise=1)
    found, names = setting.root(data), np.array([feature.name for feature in data.features])
    if not has_clear_best(found.gains):
        return None
    unweighted = np.array([_unweighted_gain(found, feature, 0) for feature in range(len(names))])
    slips = {"unweighted": names[_tops(unweighted)], "least gain": names[_tops(-found.gains)]}
    right = names[_tops(found.gains)].tolist()
    question = choice_question(
        f"Which feature has the largest {found.tree.criterion.gain_name}?",
        names.tolist(),
        right,
        {slip: picked.tolist() for slip, picked in slips.items()},
    )
    return Exercise(
        f"A tree for {data.target_name} gives each value of a feature its own branch. Find the "
        "feature for its root.",
        [question],
        [feature_gains(found, "Score each feature"), *gain_calculation(found, found.winner, 0)],
        rows_table(data),
    )


def best_threshold(setting: Setting) -> Exercise | None:
    data = setting.draw_rows([setting.number], int(setting.random.integers(7, 10)), noise=0.7)
    found, name = setting.root(data), setting.number.name
    candidates, values = found.of_feature(0), np.sort(data.values[0]).tolist()
    gains, places = candidates.scored.scores, list(range(len(candidates)))
    if not has_clear_best(gains) or gains.max() > found.frontier.nodes.impurity[0] - LEAST_LEAD:
        return None

    def spans(chosen: np.ndarray) -> list[Span]:
        """Any threshold between the same two rows makes the same split."""
        return [Span(values[at], values[at + 1]) for at in np.flatnonzero(chosen)]

    splits = [f"{name} ≤ {split.keys[0]:g}" for split in found.splits(0, places)]
    unweighted = np.array([_unweighted_gain(found, 0, place) for place in places])
    slips = {"unweighted": spans(_tops(unweighted) & ~candidates.tied)}
    key = " or ".join(
        f"{splits[at]} (any t from {values[at]:g} to under {values[at + 1]:g})"
        for at in np.flatnonzero(candidates.tied)
    )
    scores = [[splits[at], gain_text(found.tree, ROOT, gains[at], DIGITS)] for at in places]
    note = f"Sort the rows by {name}, and try halfway between neighbours. The best is {key}."
    asked = f"Which threshold t has the largest {found.tree.criterion.gain_name}?"
    return Exercise(
        f"These rows are to be split at {name} ≤ t, to predict {data.target_name}.",
        [
            Question(
                asked, key, spans(candidates.tied), slips={s: at for s, at in slips.items() if at}
            )
        ],
        [
            Section("Score every threshold", note, [["split", "gain"], *scores]),
            *gain_calculation(found, 0, candidates.best),
        ],
        rows_table(data),
    )


def chi_square_test(setting: Setting) -> Exercise | None:
    feature = setting.categories[1 + setting.random.integers(2)]
    classes = THREE_CLASSES if setting.random.random() < 0.4 else CLASSES
    counts = setting.random.integers(2, 25, (2, len(classes))).astype(float)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    value, df = chi_square(counts, counts.sum(axis=1), np.arange(2))
    gaps = np.abs(counts - expected)
    slips = {
        "over observed": (gaps**2 / counts).sum(),
        "not divided": (gaps**2).sum(),
        "Yates": (np.maximum(gaps - 0.5, 0) ** 2 / expected).sum(),
    }
    if counts.sum() % 10 or expected.min() < 5 or not are_apart([value, *slips.values()], 2):
        return None
    categories, labels = (
        np.indices(counts.shape).reshape(2, -1).repeat(counts.ravel().astype(int), 1)
    )
    data = setting.dataset([feature], categories[None], labels, classes)
    found = setting.root(data, criterion="chaid", merging=False)
    cells = {"cells for df": [Span(counts.size, counts.size + 1e-9)]}
    rows = [
        [name, *(f"{n:.0f}" for n in class_counts)]
        for name, class_counts in zip(feature.categories, counts, strict=True)
    ]
    return Exercise(
        f"{data.n_rows} rows are counted by {feature.name} and by {data.target_name}. CHAID tests "
        "whether the two are related.",
        [
            number_question("What is Pearson's χ², to two decimals?", value, slips, decimals=2),
            Question(
                "How many degrees of freedom does it have?",
                f"{df}",
                [Span(df, df + 1e-9)],
                slips=cells,
            ),
        ],
        binary_calculation(found, 0, 0)[:1],
        [[feature.name, *data.class_names], *rows],
    )


def has_clear_best(gains: np.ndarray) -> bool:
    """Whether every candidate can split, and the best stand out from some that are worse."""
    others = gains[~_tops(gains)]
    is_clear = len(others) > 0 and gains.max() >= max(others.max() + LEAST_LEAD, LEAST_GAIN)
    return bool(is_clear and np.isfinite(gains).all())


def feature_gains(found: NodeCandidates, title: str) -> Section:
    tree, names = found.tree, [feature.name for feature in found.tree.data.features]
    rows = [
        [name, gain_text(tree, found.node, gain, DIGITS)]
        for name, gain in zip(names, found.gains, strict=True)
        if math.isfinite(gain)
    ]
    tie = series([names[feature] for feature in found.tied_features])
    note = (
        f"The node has {contents(tree, found.node)}, so its {tree.criterion.impurity_name} is "
        f"{figure(found.frontier.nodes.impurity[0], DIGITS)}. {names[found.winner]} gains most"
        f"{f', and {tie} would do as well' * bool(tie)}."
    )
    return Section(title, note, [["feature", "gain"], *rows])


def _in_bits(setting: Setting) -> bool:
    return setting.criterion == "entropy"


def _unweighted_gain(found: NodeCandidates, feature: int, place: int) -> float:
    branches = found.branches(found.split(feature, place))
    return float(found.frontier.nodes.impurity[0] - branches.impurity.mean())


def _tops(scores: np.ndarray) -> np.ndarray:
    return np.asarray(scores >= scores.max() - 1e-9)
