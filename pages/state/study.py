"""A grown tree with its rows, and what has been worked out about it so far."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from core import Settings
from core.data.dataset import Dataset
from core.data.give_aways import give_aways
from core.data.holdout import hold_out
from core.explain.wording import count
from core.induction.candidates import NodeCandidates
from core.induction.tree import Tree
from core.reading.limits import Extent

from .choices import Choices
from .memory import need_of, room
from .second_file import ROLES, Role, SecondFile, read_second_file
from .store import Memo, token_of


class Selection:
    """The rows and columns of a table that a tree learns from and is tested on."""

    def __init__(self, choices: Choices) -> None:
        self.token, self.target, self.task = choices.selection_token, choices.target, choices.task
        self.table, chosen = choices.source.table, set(choices.features)
        self.memo = Memo(is_for_class=choices.source.is_shared)
        # In the table's order, because a tie goes to the first column.
        self.features = [name for name in choices.other_columns if name in chosen]
        counting = choices.counting
        self.count_columns, needed = counting.columns, {*chosen, *counting.columns, self.target}
        self.counted = counting.apply(self.table[[it for it in self.table if it in needed]])
        data = self.counted.dataset(self.target, self.task)
        self.second_files: dict[Role, SecondFile] = {
            role: read_second_file(choices, data, role, given)
            for role in ROLES
            if (given := choices.second_file(role))
        }
        validation = self.second_files.get("validation")
        # The rows of a validation file. Without them, a share of the training rows is set aside.
        self.validation = validation.rows if validation and not validation.problem else None
        if test := self.second_files.get("test"):
            self.training, self.test = data, test.rows
        else:
            seed, shuffle = choices["seed"], choices["shuffle"]
            self.training, self.test = hold_out(data, choices.test / 100, seed, shuffle)

    def cells(self, data: Dataset, rows: np.ndarray) -> pd.DataFrame:
        """The target and the features of some of the rows in `data`, as the table has them."""
        table: pd.DataFrame = self.table.iloc[data.positions[rows]]
        if self.target not in table:  # it has a column of counts for each class
            table = _led_by(self.target, data.classes[data.target[rows].astype(int)], table)
        return table[[self.target, *self.features]]

    @property
    def last_row_number(self) -> int:
        """The rows of a test file are numbered on from those of the table."""
        return max(len(self.table), int(self.test.positions.max(initial=0)) + 1)

    @cached_property
    def give_aways(self) -> list[str]:
        return give_aways(self.training)


@dataclass(frozen=True, eq=False)
class Study:
    selection: Selection
    settings: Settings  # as the sidebar has them
    tree: Tree  # it may have grown on only a part of the training rows
    token: str
    origin: str = ""  # for a tree that another page has handed over: ends "This is …"
    memo: Memo = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "memo", self.new_memo())

    def new_memo(self) -> Memo:
        return Memo(self.selection.memo.is_for_class)

    @property
    def training(self) -> Dataset:
        return self.selection.training

    @property
    def test(self) -> Dataset:
        return self.selection.test

    def room_to_regrow(self) -> AbstractContextManager[None]:
        """For work that grows trees on all the rows again, such as cross-validation."""
        return room(need_of(Extent(0, self.training.values.size, self.training.n_rows)))

    def candidates(self, node: int) -> NodeCandidates:
        return self.memo("candidates", node, lambda: NodeCandidates(self.tree, node), most=8)

    def with_tree(self, tree: Tree, name: object, origin: str = "") -> Study:
        """`name` tells this tree from the others that are made from this study."""
        return replace(self, tree=tree, token=token_of(self.token, name), origin=origin)

    def rows_table(self, rows: np.ndarray, most: int) -> pd.DataFrame:
        """The first of some training rows as the table has them, under their row numbers."""
        data, rows = self.tree.data, np.sort(rows)[:most]
        return self.selection.cells(data, rows).set_axis(data.positions[rows] + 1)

    def listed_rows(self, found: NodeCandidates, most: int) -> tuple[pd.DataFrame, str]:
        """(the table to show for a node's rows, a note). The copies of a row share one line."""
        selection, data, rows = self.selection, self.tree.data, np.sort(found.rows)
        columns = selection.count_columns
        if columns and selection.counted.has_counts:
            starts = _first_copies(data, rows)
            lines, amounts = rows[starts], np.add.reduceat(found.shares[rows], starts)
            noun, heading = "lines", "count"
            total = f"The counts add up to this node's {count(found.size, 'training row')}."
        else:
            lines, amounts = rows, data.weights[rows]
            noun, heading, total = "training rows", "weight", ""
        table = self.rows_table(lines, most)
        if columns:
            if len(columns) == 1 or heading in table:
                heading = " + ".join(columns)
            table = _led_by(heading, amounts[:most], table)
        if not total and ((shares := found.shares[lines[:most]]) < 1).any():
            table = _led_by(_unused("share of the row", table), shares.round(4), table)
        first = f"These are the first {most:,} of its {len(lines):,} {noun}. " * (len(lines) > most)
        return table, (first + total).strip()


def _first_copies(data: Dataset, rows: np.ndarray) -> np.ndarray:
    """Their places among `rows`, where the copies of a row stand together, class by class."""
    is_new_row = np.diff(data.positions[rows], prepend=-1) != 0
    return np.flatnonzero(is_new_row | (np.diff(data.target[rows], prepend=np.nan) != 0))


def _led_by(name: str, cells: np.ndarray, table: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([pd.Series(cells, table.index, name=name), table], axis=1)


def _unused(heading: str, table: pd.DataFrame) -> str:
    return _unused(f"{heading} ", table) if heading in table else heading
