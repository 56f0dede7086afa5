"""A visitor's place on the Predict page: which row they follow, and how far down it has come."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np

from core.analysis.importance import importance
from core.analysis.roc import usual_cutoff
from core.analysis.scores import scorecard
from core.analysis.trace import Turn, Way, turns_along, ways
from core.analysis.two_way import is_multiway, two_way
from core.explain.prediction.trace_text import Row
from core.export.link import Between, Values

from ..state.cursor import AnyTreeCursor, step_key
from ..state.keys import Key, derived
from ..state.store import token_of
from ..state.study import Study
from .rows import Listing, find_row, row_at

TYPED = "Your row"
TABS = ("One row", "New rows", "Scores", "Importance", "Rules", "Array")
TEST, TRAINING, CROSS_VALIDATED, NEW = "test", "training", "cross-validated", "new"
PREDICTIONS, ROC, GAINS, LEARNING = "predictions", "roc", "gains", "learning"


class PredictCursor(AnyTreeCursor):
    page = section = "predict"

    tab = Key(TABS[0], TABS, any_table=True)
    two_way = Key(False)
    scored = Key(TEST, (TEST, TRAINING, CROSS_VALIDATED, NEW))
    report = Key(PREDICTIONS, lambda self: self._reports())
    calculation = Key(False)
    folds = Key(10, Between(2, 20))
    positive: Key[str | None] = Key(  # the last class, as in scikit-learn
        lambda self: next(reversed(self.study.training.class_names), None),
        lambda self: self.study.training.class_names,
    )
    cutoff: Key[float] = Key(
        lambda self: usual_cutoff(self.study.tree, self.positive_place),
        Between(0.0, 1.0),
        lambda self: token_of(self.positive),
    )
    indexes = Key("absolute", ("absolute", "relative"), any_table=True)
    path_only = Key(False)
    typed: Key[Values | None] = Key(None, dict)  # by feature. One not named is missing
    row: Key[int | None] = Key(None, Between(1))  # None for the typed row, or else the first
    step = step_key()
    unfold = Key(False)
    new_rows: Key[Values | None] = Key(None, dict, in_link=False)  # a file's key, and answers

    def _reports(self) -> tuple[str, ...]:
        is_regression = self.study.training.is_regression
        return (PREDICTIONS, LEARNING) if is_regression else (PREDICTIONS, ROC, GAINS, LEARNING)

    @property
    def positive_place(self) -> int:
        name = self.positive
        return 0 if name is None else self.study.training.class_names.index(name)

    @property
    def shown(self) -> Study:
        """The study, or its binary form."""
        study = self.study
        if not (self.two_way and is_multiway(study.tree)):
            return study
        return study.memo("binary", None, lambda: study.with_tree(two_way(study.tree).tree, 2))

    @property
    def listing(self) -> Listing:
        return self.study.memo("listing", None, lambda: Listing(self.study))

    @property
    def used(self) -> list[int]:
        return self.study.tree.used_features

    @property
    def importance(self) -> np.ndarray:
        return self.study.memo("importance", None, lambda: importance(self.study.tree))

    @derived
    def token(self) -> str:
        return token_of(self.shown.token, self.row, self.typed)

    @derived
    def followed(self) -> Row:
        return self.study.memo("followed", self.token, self._find_row)

    def _find_row(self) -> Row:
        found = self.row and find_row(self.study, self.row)
        if not found and self.typed is not None:
            features = self.study.tree.data.features
            row = Row(TYPED, features, np.full(len(features), np.nan))
            for place, feature in enumerate(features):
                if (cell := self.typed.get(feature.name)) is not None:
                    with suppress(ValueError):  # its column has become of another kind since
                        row = row.with_cell(place, str(cell))
            return row
        found = found or find_row(self.study, next(iter(self.listing.labels)))
        assert found is not None
        return row_at(self.study, found[0], found[1][0])

    @property
    def turns(self) -> list[Turn]:
        shown = self.shown
        return shown.memo(
            "turns", self.token, lambda: turns_along(shown.tree, self.followed.values, self.ways[0])
        )

    @derived
    def ways(self) -> list[Way]:
        shown = self.shown
        return shown.memo("ways", self.token, lambda: ways(shown.tree, self.followed.values))

    @property
    def last(self) -> int:
        return max(len(way.nodes) for way in self.ways) - 1

    def node_at(self, step: int) -> int:
        """Where the row is or, if it is divided, its largest piece."""
        return self.ways[0].nodes[: step + 1][-1]

    @contextmanager
    def _turning_to_another(self) -> Iterator[None]:
        """The new row is at its leaf if the last had reached its own, and else at the root."""
        was_at_leaf = 0 < self.step == self.last
        yield
        self.go_to(self.last * was_at_leaf)

    def follow(self, number: int | None) -> None:
        """None is the typed row, which begins as a copy of the row on show."""
        with self._turning_to_another():
            if number is None and self.typed is None:
                self.typed = _cells(self.followed)
            self.row = number

    def type_in(self, feature: int, text: str | None) -> None:
        row = self.followed.with_cell(feature, text)
        names = {feature.name for feature in row.features}
        unused = {name: cell for name, cell in (self.typed or {}).items() if name not in names}
        with self.source.store.change("typed a value"), self._turning_to_another():
            self.typed, self.row = unused | _cells(row), None

    def set_two_way(self, is_on: bool) -> None:
        with self._turning_to_another():
            self.two_way = is_on

    def click_node(self, node: int) -> None:
        """Go to a node: with this row if it passes there, or else with the worst one that does."""
        tree = self.shown.tree
        if not any(node in way.nodes for way in self.ways):
            for data in (self.study.test, tree.data):
                pieces = tree.spread(data.values, np.array([node]))
                if len(there := pieces.rows[pieces.nodes == node]):
                    worst = there[scorecard(tree, data.take(there)).losses.argmax()]
                    self.row = int(data.positions[worst]) + 1
                    break
            else:
                raise ValueError(f"No row of the table reaches node {node}. You can type one.")
        self.go_to(int(tree.depth[node]))

    def values(self) -> Values:
        """Only what this tree can take."""
        values, names = super().values(), {it.name for it in self.study.tree.data.features}
        if self.typed is not None:
            values["typed"] = {name: self.typed[name] for name in self.typed if name in names}
        if self.row != self.followed.number:
            values.pop("row", None)
        return values

    def check(self, values: Values) -> None:
        super().check(values)
        if self.row and not find_row(self.study, self.row):
            raise ValueError(
                f"Row {self.row:,} is neither a test row nor one that the tree grew on."
            )
        names = [feature.name for feature in self.followed.features]
        for name, cell in (self.typed or {}).items():
            if name not in names:
                raise ValueError('“typed” must give values by feature, such as {"age": 30}.')
            self.followed.with_cell(names.index(name), None if cell is None else str(cell))


def _cells(row: Row) -> Values:
    known = (place for place, value in enumerate(row.values) if not math.isnan(value))
    return {row.features[place].name: row.cell(place) for place in known}
