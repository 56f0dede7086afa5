"""The figures that a lesson's text can name, each worked out from the tree on show."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..analysis.scores import Scorecard, baseline, leaf_impurity, scorecard
from ..data.dataset import Dataset
from ..explain.ensembles.forest_text import first_question
from ..explain.growth.node_text import contents, score_text
from ..explain.prediction.trace_text import answer_text
from ..explain.wording import figure, leaves, percent
from ..induction.candidates import NodeCandidates
from ..induction.tree import ROOT, Tree


@dataclass(frozen=True, eq=False)
class Subject:
    """What a lesson's step is about."""

    subtree: Tree  # as it stands at that step
    whole: Tree
    test: Dataset
    node: int = ROOT
    extras: Mapping[str, str] = field(default_factory=dict)  # what only its page knows

    @cached_property
    def found(self) -> NodeCandidates:
        return NodeCandidates(self.whole, self.node)

    @property
    def judged(self) -> Dataset:
        return self.test if self.test.n_rows else self.subtree.data

    def fact(self, name: str, about: str | None = None) -> str:
        """`about` names a feature or a class, for the facts that need one."""
        if about is None and name in self.extras:
            return self.extras[name]
        if about is None and name in FACTS:
            return FACTS[name](self)
        features = [feature.name for feature in self.subtree.data.features]
        for facts, names in ((OF_A_FEATURE, features), (OF_A_CLASS, self.subtree.data.class_names)):
            if name in facts and about in names:
                return facts[name](self, names.index(about))
        known = [*FACTS, *self.extras, *(f"{own}:…" for own in OF_A_FEATURE | OF_A_CLASS)]
        asked = name if about is None else f"{name}:{about}"
        raise ValueError(f"There is no figure “{asked}” here. There are: {', '.join(known)}.")


def _score(card: Scorecard) -> str:
    return percent(card.accuracy) if card.n_classes else figure(card.rmse)


def _share(share: float) -> str:
    return "undefined" if np.isnan(share) else percent(share)


def _decision_node(own: Subject) -> int:
    if not own.whole.children(own.node):
        raise ValueError(f"Node {own.node} is a leaf, so it has no split to tell of.")
    return own.node


FACTS: dict[str, Callable[[Subject], str]] = {
    "training_rows": lambda own: f"{own.subtree.data.n_rows:,}",
    "test_rows": lambda own: f"{own.test.n_rows:,}",
    "leaves": lambda own: f"{own.subtree.n_leaves:,}",
    "size": lambda own: leaves(own.subtree.n_leaves),
    "decision_nodes": lambda own: f"{len(own.subtree.inner):,}",
    "depth": lambda own: f"{own.subtree.max_depth}",
    "training": lambda own: _score(scorecard(own.subtree, own.subtree.data)),
    "test": lambda own: _score(scorecard(own.subtree, own.judged)),
    "baseline": lambda own: _score(baseline(own.subtree.data, own.judged)),
    "highest_prediction": lambda own: figure(own.subtree.outcome[own.subtree.leaves].max()),
    "highest_target": lambda own: figure(own.judged.target.max()),
    "rows": lambda own: f"{own.whole.summary.n_rows[own.node]:,}",
    "contents": lambda own: contents(own.whole, own.node),
    "impurity": lambda own: figure(own.whole.summary.impurity[own.node]),
    "prediction": lambda own: answer_text(own.whole, own.whole.outcome[own.node]),
    "winner": lambda own: own.whole.data.features[own.found.winner].name,
    "best_score": lambda own: score_text(own.whole, own.node, own.found.scores.max()),
    "question": lambda own: first_question(own.whole, _decision_node(own)),
    "branches": lambda own: f"{len(own.whole.children(_decision_node(own))):,}",
    "impurity_after": lambda own: figure(
        leaf_impurity(own.whole, own.whole.children(_decision_node(own)))
    ),
}
OF_A_FEATURE: dict[str, Callable[[Subject, int], str]] = {
    "score": lambda own, at: score_text(own.whole, own.node, own.found.scores[at]),
    "candidates": lambda own, at: f"{len(own.found.of_feature(at)):,}",
}
OF_A_CLASS: dict[str, Callable[[Subject, int], str]] = {
    "share": lambda own, at: percent(np.mean(own.subtree.data.target == at)),
    "recall": lambda own, at: _share(scorecard(own.subtree, own.judged).recall[at]),
    "precision": lambda own, at: _share(scorecard(own.subtree, own.judged).precision[at]),
}
