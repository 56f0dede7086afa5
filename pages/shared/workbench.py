"""A tree that a visitor is building by hand, and the split that they are trying."""

import sys

from core.export.view import Between, View, pick, pick_list
from core.fit import fit
from core.induction.by_hand import Move, build_by_hand
from core.induction.candidates import NodeCandidates
from core.induction.splits import Split
from core.induction.stopping import Stop
from core.induction.tree import ROOT
from core.teaching import drafts
from core.teaching.drafts import Draft, Outcome

from .study import Study

CUTS = Between(-sys.float_info.max, sys.float_info.max)


class Workbench:
    def __init__(self, grown: Study) -> None:
        self.grown = self.greedy = grown
        settings = drafts.plain_settings(grown.settings, grown.selection.task)
        if settings != grown.settings:
            self.greedy = grown.with_tree(fit(grown.training, settings), "")
        self.made: list[tuple[Draft, Move]] = []
        self.cleared: list[tuple[Draft, Move]] = []  # by starting again, for Undo to bring back
        self.is_finished = self.unfolded = False
        self._build(ROOT)

    @property
    def found(self) -> NodeCandidates:
        return self.own.candidates(self.node)

    @property
    def outcome(self) -> Outcome | None:
        """What the draft would give."""
        split = self.draft and drafts.split_of(self.found, self.draft)
        return split and drafts.outcome_of(self.found, split)

    @property
    def has_more_help(self) -> bool:
        return bool(self.hint) and self.found.winner >= 0

    def click_tree(self, clicked: int | str) -> None:
        if isinstance(clicked, str):
            self.unfolded = clicked == "Unfold"
        elif clicked < len(self.own.tree.parent):
            self.node, self.hint = clicked, ""
            is_open = self.own.tree.stop[clicked] == Stop.UNSPLIT
            self.features = drafts.usable_features(self.found) if is_open else []
            self.draft: Draft | None = None
            if self.features:
                self.choose_feature(self.features[0])

    def choose_feature(self, feature: int) -> None:
        if feature in self.features:
            self.try_out(drafts.first_draft(self.found, feature))

    def try_out(self, draft: Draft | None) -> None:
        self.draft, self.hint = draft or self.draft, ""

    def cut_at(self, place: int) -> None:
        if self.draft and self.draft.place is not None:
            self.try_out(self.draft._replace(place=place))

    def move_across(self, level: int) -> None:
        if self.draft and self.draft.left is not None:
            self.try_out(self.draft._replace(left=tuple(sorted({*self.draft.left} ^ {level}))))

    def ask_for_hint(self) -> None:
        """The first time a pointer, and the second time the split itself."""
        if self.draft and self.has_more_help:
            self.try_out(drafts.best_draft(self.found, self.draft.feature))
        elif self.draft:
            self.hint = drafts.hint(self.found, self.outcome)

    def split(self) -> None:
        if self.draft and (outcome := self.outcome):
            self.made.append((self.draft, Move(self.node, outcome.split)))
            self._build()

    def undo(self) -> None:
        """The undone split becomes the draft again."""
        if self.is_finished:
            self.is_finished = False
            self._build()
        elif self.made:
            draft, move = self.made.pop()
            self._build(move.node)
            self.try_out(draft)
        else:
            self.made, self.cleared = self.cleared, []
            self._build()

    def finish(self) -> None:
        self.is_finished = True
        self._build(ROOT)

    def start_again(self) -> None:
        self.made, self.cleared, self.is_finished = [], self.made, False
        self._build(ROOT)

    def take_over(self, old: "Workbench") -> None:
        """Make another bench's splits on the same rows, as far as they can be made here."""
        for _, move in old.made:
            self.click_tree(move.node)
            if (draft := drafts.draft_of(self.found, move.split)) is None:
                return
            self.try_out(draft)
            self.split()
        if old.is_finished:
            self.finish()

    def splits_made(self) -> View:
        splits = [_as_view(draft, *move) for draft, move in self.made]
        return ({"splits": splits} if splits else {}) | (
            {"finished": True} if self.is_finished else {}
        )

    def trying(self) -> View:
        view: View = {"node": self.node}
        if self.draft:
            view = _as_view(self.draft, self.node, drafts.split_of(self.found, self.draft))
        return view | ({"unfold": True} if self.unfolded else {})

    def make_splits(self, view: View) -> None:
        splits = view.get("splits", [])
        if not isinstance(splits, list) or not all(isinstance(own, dict) for own in splits):
            raise ValueError('“splits” must be a list such as [{"node":0,"feature":1,"cut":4.5}].')
        self.start_again()
        for own in splits:
            self.take_up(own)
            if self.outcome is None:
                raise ValueError(f"Node {self.node} cannot be split in that way.")
            self.split()
        if pick(view, "finished", False, (False, True)):
            self.finish()

    def take_up(self, view: View) -> None:
        self.unfolded = pick(view, "unfold", False, (False, True))
        self.click_tree(pick(view, "node", self.node, range(len(self.own.tree.parent))))
        if (feature := pick(view, "feature", None, self.features)) is None:
            return
        if self.found.search.is_cut[feature]:
            self.try_out(drafts.cut_at(self.found, feature, pick(view, "cut", 0.0, CUTS)))
        else:
            levels = Between(0, len(self.found.crosstab(feature).levels) - 1)
            left = tuple(pick_list(view, "left", levels)) if "left" in view else None
            self.try_out(Draft(feature, left=left))

    def _build(self, node: int | None = None) -> None:
        """Select `node`, or else the leaf with the most impurity left in it."""
        moves = [move for _, move in self.made]
        tree = build_by_hand(self.greedy.tree.search, moves, self.is_finished)
        self.own = self.grown.with_tree(tree, "")
        left = tree.summary.weight * tree.summary.impurity * (tree.stop == Stop.UNSPLIT)
        self.click_tree(int(left.argmax()) if node is None else node)


def _as_view(draft: Draft, node: int, split: Split | None) -> View:
    view: View = {"node": node, "feature": draft.feature}
    if draft.left is not None:
        return view | {"left": list(draft.left)}
    return (
        view | {"cut": min(split.keys[0], CUTS.most)} if split and draft.place is not None else view
    )
