"""A visitor's place on the Predict page: which row they follow, and how far down it has come."""

import secrets
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np
import streamlit as st

from core.analysis.importance import importance, used_features
from core.analysis.scores import scorecard
from core.analysis.trace import Turn, trace
from core.analysis.two_way import is_multiway, two_way
from core.data.dataset import Dataset
from core.export.array import ArrayForm
from core.induction.tree import ROOT
from core.teaching.trace_text import Row, answer_text

from .components import step_after
from .study import Study
from .visitor import current_visitor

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
        self.follow(self._list(self.pool, listed))
        self.first_row = self.row.name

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

    def follow_typed(self, row: Row) -> None:
        self.follow(replace(row, name=TYPED, actual=None, number=None))

    def follow_number(self, number: int) -> None:
        """Take up a row by its place in the table."""
        for data in (self.study.test, self.study.tree.data):
            if len(found := np.flatnonzero(data.positions == number - 1)):
                self.follow(self._list(data, found))
                return
        raise ValueError(f"Row {number:,} is neither a test row nor one that the tree grew on.")

    def pick(self, name: str) -> None:
        if name in self.rows:
            self.follow(self.rows[name])
        else:
            self.follow_typed(self.row)

    def type_in(self, feature: int, text: str | None) -> None:
        try:
            self.follow_typed(self.row.with_cell(feature, text))
        except ValueError as error:
            self.problem = str(error)

    def move(self, move: str) -> None:
        self.number = step_after(move, self.number, len(self.turns))

    def show_two_way(self, wanted: bool) -> None:
        shown = self.two_way if wanted and is_multiway(self.study.tree) else self.study
        if shown is not self.shown:
            self.shown = shown
            self.follow(self.row)

    def click_tree(self, clicked: int | str) -> None:
        """Go to a node: with this row if it passes there, or else with the worst one that does."""
        if isinstance(clicked, str):
            self.unfolded = clicked == "Unfold"
            return
        tree = self.shown.tree
        if clicked not in tree.path(self.node_at(len(self.turns))):
            for data in (self.study.test, tree.data):
                there = np.flatnonzero(tree.descend(data.values, np.array([clicked])) == clicked)
                if len(there):
                    worst = scorecard(tree, data.take(there)).losses.argmax()
                    self.follow(self._list(data, there[[worst]]))
                    break
            else:
                self.problem = f"No row of the table reaches node {clicked}. You can type one."
                return
        self.number = int(tree.depth[clicked])

    def carry_over(self, old: "Walk") -> None:
        """Under new settings, stay with the same row, and at its leaf if it had got there."""
        if TYPED in old.rows:
            self.rows[TYPED] = old.rows[TYPED]
        if old.row.number is None:
            self.follow(old.row)
        else:
            with suppress(ValueError):  # a tree from a sample may not have grown on it
                self.follow_number(old.row.number)
        self.number = len(self.turns) * (0 < old.number == len(old.turns))

    def _list(self, source: Dataset, rows: np.ndarray) -> Row:
        """Add rows to those on offer. Returns the first."""
        tree, data, listed = self.study.tree, source.take(rows), []
        kind = "Test" if source is self.study.test else "Training"
        for at, answer in enumerate(scorecard(tree, data).predicted):
            number, actual = int(data.positions[at]) + 1, float(data.target[at])
            row = Row(f"{kind} row {number}", data.features, data.values[:, at], actual, number)
            mark = "" if data.is_regression else "✓ " if answer == actual else "✕ "
            said = f", predicted {answer_text(tree, answer)}" if answer != actual else ""
            self.rows[row.name] = row
            self.labels[row.name] = f"{mark}{row.name}: {answer_text(tree, actual)}{said}"
            listed.append(row)
        return listed[0]


def current_walk() -> Walk:
    study = current_visitor().study
    assert study is not None
    old: Walk | None = st.session_state.get("walk")
    if old is not None and old.study is study:
        return old
    walk = st.session_state.walk = Walk(study)
    if old is not None and old.study.selection == study.selection:
        walk.carry_over(old)
    return walk
