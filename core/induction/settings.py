"""Everything that decides how a tree grows."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal

from ..data.dataset import Task
from .criteria import CRITERIA

# The stopping rules that are off unless given.
LIMITS = (
    *("max_depth", "max_leaf_nodes", "min_samples_split", "min_samples_leaf"),
    *("min_impurity_decrease", "early_stop"),
)


@dataclass(frozen=True)
class Settings:
    """Limits have scikit-learn's names and meanings, and are off unless given."""

    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    min_impurity_decrease: float = 0.0
    max_leaf_nodes: int | None = None
    allow_zero_gain: bool = False
    categories: Literal["two_groups", "each_value"] = "two_groups"
    alpha_merge: float = 0.05
    alpha_split: float = 0.05
    ties: Literal["first", "random"] = "first"
    seed: int = 0
    task: Task | None = None
    early_stop: bool = False  # add levels only while the error on validation rows falls
    validation_share: float = 0.3  # of the training rows
    shuffle: bool = True  # False keeps file order when rows are set aside, as a time series needs

    def __post_init__(self) -> None:
        self._require_choice("criterion", *CRITERIA)
        self._require_choice("categories", "two_groups", "each_value")
        self._require_choice("ties", "first", "random")
        self._require_choice("task", None, CRITERIA[self.criterion].task)
        self._require_whole("seed", 0)
        for name, least in (("max_depth", 0), ("max_leaf_nodes", 1)):
            if getattr(self, name) is not None:
                self._require_whole(name, least)
        for name, least in (("min_samples_split", 2), ("min_samples_leaf", 1)):
            if not _is_share(getattr(self, name)):
                self._require_whole(name, least, " or a share of the rows between 0 and 1")
        for name in ("alpha_merge", "alpha_split"):
            alpha = getattr(self, name)
            self._require(name, isinstance(alpha, Real) and 0 < float(alpha) <= 1, "in (0, 1]")
        self._require(
            "validation_share",
            _is_share(self.validation_share) and self.validation_share < 1,
            "between 0 and 1",
        )
        gain = self.min_impurity_decrease
        self._require("min_impurity_decrease", isinstance(gain, Real) and gain >= 0, "0 or more")
        if self.is_chaid and gain > 0:
            raise ValueError("CHAID has no gain to limit. Lower alpha_split to stop it sooner.")

    @property
    def is_chaid(self) -> bool:
        return self.criterion == "chaid"

    def rows_to_split(self, n_training_rows: int) -> int:
        return _in_rows(self.min_samples_split, n_training_rows)

    def rows_in_leaf(self, n_training_rows: int) -> int:
        return _in_rows(self.min_samples_leaf, n_training_rows)

    def _require(self, name: str, holds: bool, expected: str) -> None:
        if not holds:
            raise ValueError(f"{name} must be {expected}, not {getattr(self, name)!r}.")

    def _require_choice(self, name: str, *choices: str | None) -> None:
        self._require(name, getattr(self, name) in choices, " or ".join(map(repr, choices)))

    def _require_whole(self, name: str, least: int, otherwise: str = "") -> None:
        value = getattr(self, name)
        holds = isinstance(value, Integral) and int(value) >= least
        self._require(name, holds, f"a whole number from {least} up{otherwise}")


def _is_share(limit: object) -> bool:
    return isinstance(limit, float) and 0 < limit <= 1


def _in_rows(limit: float, n_rows: int) -> int:
    return math.ceil(limit * n_rows) if _is_share(limit) else int(limit)
