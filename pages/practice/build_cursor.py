"""A tree that a visitor is building by hand, and the split that they are trying."""

import sys
from typing import NamedTuple

from core.course import drafts
from core.course.drafts import Draft, Outcome
from core.export.link import Between, ListOf, Values, pick
from core.fit import fit
from core.induction.by_hand import Move, build_by_hand
from core.induction.candidates import NodeCandidates
from core.induction.stopping import Stop
from core.induction.tree import ROOT

from ..state.cursor import Cursor, its_rows, its_tree
from ..state.keys import Key
from ..state.store import token_of
from ..state.study import Study

THRESHOLDS = Between(-sys.float_info.max, sys.float_info.max)
SPLIT, GREEDY = "Your split", "Greedy tree"
TABS = {SPLIT: SPLIT, "Working": "Calculation", GREEDY: GREEDY}  # by key, each one's title
DRAFT = ("node", "feature", "cut", "left")


class Built(NamedTuple):
    study: Study
    moves: list[Move]


class BuildCursor(Cursor):
    page, section = "practice", "build"

    # Each has a `node`, a `feature`, and then a threshold as `cut`, or `left` categories, or for
    # one branch per value neither.
    splits: Key[list[Values]] = Key([], ListOf(dict), its_rows)
    finished = Key(False, about=its_rows)
    tab = Key(SPLIT, list(TABS), any_table=True)
    # The split that is being tried.
    node: Key[int] = Key(
        lambda self: self._most_mixed_leaf(),
        lambda self: self.built.study.tree.is_present,
        its_rows,
    )
    feature: Key[int | None] = Key(None, lambda self: self.features, its_rows)
    cut: Key[float | None] = Key(None, THRESHOLDS, its_rows)
    left: Key[list[int] | None] = Key(None, ListOf(Between(0)), its_rows)
    unfold = Key(False)
    is_hinted = Key(False, about=its_tree, in_link=False)
    greedy_node: Key[int] = Key(
        ROOT, lambda self: self.greedy.tree.is_present, its_tree, in_link=False
    )

    @property
    def greedy(self) -> Study:
        study = self.study
        settings = drafts.plain_settings(study.settings, study.selection.task)
        if settings == study.settings:
            return study
        return study.memo(
            "greedy", None, lambda: study.with_tree(fit(study.training, settings), "")
        )

    @property
    def built(self) -> Built:
        return self._build(self.splits, self.finished)

    def _build(self, splits: list[Values], finish: bool = False) -> Built:
        """The splits are made as far as they can be under these settings."""

        def build() -> Built:
            before = splits if finish else splits[:-1]
            moves = self._build(before).moves if splits else []
            if splits and not finish and len(moves) == len(before):
                moves = [*moves, *_move(self._build(before).study, splits[-1])]
            tree = build_by_hand(self.greedy.tree.search, moves, finish)
            return Built(self.study.with_tree(tree, token), moves)

        token = token_of(splits, finish)
        return self.study.memo("built", token, build)

    def _most_mixed_leaf(self) -> int:
        tree = self.built.study.tree
        return int(
            (tree.summary.weight * tree.summary.impurity * (tree.stop == Stop.UNSPLIT)).argmax()
        )

    @property
    def found(self) -> NodeCandidates:
        return self.built.study.candidates(self.node)

    @property
    def features(self) -> list[int]:
        return _usable_features(self.found)

    @property
    def draft(self) -> Draft | None:
        if self.feature is not None:
            return _draft(self.found, self.feature, self.cut, self.left)
        return drafts.first_draft(self.found, self.features[0]) if self.features else None

    @property
    def outcome(self) -> Outcome | None:
        """What the draft would give."""
        split = self.draft and drafts.split_of(self.found, self.draft)
        return split and drafts.outcome_of(self.found, split)

    @property
    def has_more_help(self) -> bool:
        return self.is_hinted and self.found.winner >= 0

    def click_node(self, node: int) -> None:
        self._select({"node": node})

    def _select(self, draft: Values) -> None:
        for name in (*DRAFT, "is_hinted"):
            del self[name]
        for name in draft.keys() & DRAFT:
            self[name] = draft[name]

    def _written(self, draft: Draft) -> Values:
        values: Values = {"node": self.node, "feature": draft.feature}
        if draft.left is not None:
            return values | {"left": list(draft.left)}
        split = drafts.split_of(self.found, draft) if draft.place is not None else None
        return values | {"cut": min(float(split.keys[0]), THRESHOLDS.most)} if split else values

    def try_out(self, draft: Draft | None) -> None:
        if draft:
            self._select(self._written(draft))

    def choose_feature(self, feature: int) -> None:
        if feature in self.features:
            self.try_out(drafts.first_draft(self.found, feature))

    def move_threshold(self, place: int) -> None:
        if (draft := self.draft) and draft.place is not None:
            self.try_out(draft._replace(place=place))

    def move_across(self, category: int) -> None:
        if (draft := self.draft) and draft.left is not None:
            self.try_out(draft._replace(left=tuple(sorted({*draft.left} ^ {category}))))

    def ask_for_hint(self) -> None:
        """The first time a pointer, and the second time the split itself."""
        self.tab = SPLIT
        if self.draft and self.has_more_help:
            self.try_out(drafts.best_draft(self.found, self.draft.feature))
        else:
            self.is_hinted = True

    def split(self) -> None:
        if self.draft and self.outcome:
            made = self.splits[: len(self.built.moves)]
            self._rebuild("made a split", [*made, self._written(self.draft)])

    def take_back(self) -> None:
        """The last split becomes the draft again."""
        self.tab, splits = SPLIT, self.splits
        if self.finished:
            self._rebuild("took the finish back", splits)
        elif splits:
            self._rebuild("took a split back", splits[:-1], splits[-1])

    def finish(self) -> None:
        self.tab = GREEDY
        self._rebuild("had the tree finished", self.splits, finished=True)

    def start_again(self) -> None:
        self.tab = SPLIT
        self._rebuild("started your tree again", [])

    def _rebuild(
        self, action: str, splits: list[Values], draft: Values | None = None, finished: bool = False
    ) -> None:
        with self.source.store.change(action):
            self.splits, self.finished = splits, finished
            self._select(draft or {})

    def values(self) -> Values:
        """Only the splits that could be made."""
        values = super().values()
        return values | {"splits": self.splits[: len(self.built.moves)]} if self.splits else values

    def check(self, values: Values) -> None:
        super().check(values)
        if len(self.built.moves) < len(self.splits):
            raise ValueError(f"Split {len(self.built.moves) + 1} of “splits” cannot be made.")


def _usable_features(found: NodeCandidates) -> list[int]:
    return drafts.usable_features(found) if found.tree.stop[found.node] == Stop.UNSPLIT else []


def _draft(
    found: NodeCandidates, feature: int, threshold: float | None, left: list[int] | None
) -> Draft:
    if found.search.is_cut[feature]:
        return drafts.threshold_at(found, feature, threshold or 0.0)
    return Draft(feature, left=None if left is None else tuple(left))


def _move(study: Study, written: Values) -> list[Move]:
    """One move, or none if the split cannot be made in the study's tree."""
    try:
        found = study.candidates(pick("node", written.get("node", ROOT), study.tree.is_present))
        feature = pick("feature", written.get("feature"), _usable_features(found))
        threshold = pick("cut", written.get("cut", 0.0), THRESHOLDS)
        left = pick("left", written["left"], ListOf(Between(0))) if "left" in written else None
    except ValueError:
        return []
    split = drafts.split_of(found, _draft(found, feature, threshold, left))
    return [Move(found.node, split)] if split else []
