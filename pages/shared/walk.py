"""A visitor's place on the Predict page: which row they follow, and how far down it has come."""

import secrets
from dataclasses import replace
from functools import cached_property

import numpy as np
import streamlit as st

from core.analysis.importance import importance, used_features
from core.analysis.scores import scorecard
from core.analysis.trace import Turn, trace
from core.analysis.two_way import two_way
from core.data.dataset import Dataset
from core.export.array import ArrayForm
from core.induction.tree import ROOT
from core.teaching.trace_text import Row, answer_text

from .components import step_after
from .study import Study

TYPED = "Your row"
MOST_LISTED = 250  # of the mistakes, and again of the others


class Walk:
    def __init__(self, study: Study) -> None:
        self.study = self.shown = study  # `shown` may hold its two-way form
        self.pool = study.test if study.test.n_rows else study.tree.data
        self.rows: dict[str, Row] = {}
        self.labels = {TYPED: "Type a row of your own"}
        self.token, self.problem = secrets.token_hex(4), ""
        self.unfolded = False
        self.number, self.serial = 0, 0  # questions answered; rows followed
        losses = scorecard(study.tree, self.pool).losses
        self.n_mistakes = int(np.count_nonzero(losses))
        worst_first = (-losses).argsort(kind="stable")
        parts = worst_first[: self.n_mistakes], worst_first[self.n_mistakes :]
        listed = np.concatenate([part[:MOST_LISTED] for part in parts])
        self.follow(self._list(self.pool.take(listed), study.test.n_rows > 0))

    @cached_property
    def two_way(self) -> Study:
        return self.study.with_tree(two_way(self.study.tree).tree, self.study.origin)

    @cached_property
    def array(self) -> ArrayForm:
        return ArrayForm(self.study.tree)

    @cached_property
    def used(self) -> list[int]:
        return used_features(self.study.tree)

    @cached_property
    def importance(self) -> np.ndarray:
        return importance(self.study.tree)

    def node_at(self, number: int) -> int:
        return self.turns[number - 1].child if number else ROOT

    def follow(self, row: Row) -> None:
        """Take up a row: at its leaf if the last one had reached its own, and else at the root."""
        was_at_leaf = self.number > 0 and self.number == len(self.turns)
        self.row = self.rows[row.name] = row
        self.turns: list[Turn] = trace(self.shown.tree, row.values)
        self.number, self.serial, self.problem = len(self.turns) * was_at_leaf, self.serial + 1, ""

    def pick(self, name: str) -> None:
        self.follow(self.rows.get(name) or replace(self.row, name=TYPED, actual=None))

    def type_in(self, feature: int, text: str | None) -> None:
        try:
            self.follow(replace(self.row.with_cell(feature, text), name=TYPED))
        except ValueError as error:
            self.problem = str(error)

    def move(self, move: str) -> None:
        self.number = step_after(move, self.number, len(self.turns))

    def show_two_way(self, wanted: bool) -> None:
        if (shown := self.two_way if wanted else self.study) is not self.shown:
            self.shown = shown
            self.follow(self.row)

    def click_tree(self, clicked: int | str) -> None:
        """Go to a node: with this row if it passes there, or else with the first that does."""
        if isinstance(clicked, str):
            self.unfolded = clicked == "Unfold"
            return
        tree = self.shown.tree
        for data in (self.pool, tree.data):
            if clicked not in tree.path(self.node_at(len(self.turns))):
                there = data.take(
                    np.flatnonzero(tree.descend(data.values, np.array([clicked])) == clicked)
                )
                if there.n_rows:
                    worst = scorecard(tree, there).losses.argmax(axis=0, keepdims=True)
                    self.follow(self._list(there.take(worst), data is self.study.test))
        if clicked in tree.path(self.node_at(len(self.turns))):
            self.number = int(tree.depth[clicked])

    def carry_over(self, old: "Walk") -> None:
        """Under new settings, stay with the same row."""
        if TYPED in old.rows:
            self.rows[TYPED] = old.rows[TYPED]
        if old.row.name in self.rows:
            self.follow(self.rows[old.row.name])
        self.number = len(self.turns) * (0 < old.number == len(old.turns))

    def _list(self, data: Dataset, is_test: bool) -> Row:
        """Add rows to those on offer. Returns the first."""
        tree, kind = self.study.tree, "Test" if is_test else "Training"
        names = [f"{kind} row {position + 1}" for position in data.positions.tolist()]
        answers = scorecard(tree, data).predicted
        for name, values, actual, answer in zip(
            names, data.values.T, data.target, answers, strict=True
        ):
            self.rows[name] = Row(name, data.features, values, float(actual))
            said, real = answer_text(tree, answer), answer_text(tree, actual)
            mark = "" if data.is_regression else "✓ " if answer == actual else "✕ "
            self.labels[name] = f"{mark}{name}: {real}" + f", predicted {said}" * bool(
                answer != actual
            )
        return self.rows[names[0]]


def current_walk(study: Study) -> Walk:
    old: Walk | None = st.session_state.get("walk")
    if old is not None and old.study is study:
        return old
    walk = st.session_state.walk = Walk(study)
    if old is not None and old.study.selection == study.selection:
        walk.carry_over(old)
    return walk
