"""A table that a visitor has opened, with the choices that it opens on and the edits to it."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import pandas as pd

from core import Settings
from core.data.columns import default_target, id_like_columns
from core.data.dataset import Task
from core.data.examples import Example

from .inbox import Upload

UPLOAD_DEPTH = 4
OWN_FILE, PASTED, DRAWN = "own file", "Pasted cells", "Your points"
MOST_EDITS = 200
MOST_KEPT_CELLS = 50_000_000  # in the earlier versions of one table


class Version(NamedTuple):
    table: pd.DataFrame
    edit: str  # what lies between this version and its neighbour


@dataclass(frozen=True, eq=False)
class Source:
    name: str  # its entry in the list of tables
    title: str
    table: pd.DataFrame
    target: str
    settings: Settings
    example: Example | None = None
    upload: Upload | None = None  # kept so that it can be read in another way
    generated: dict[str, Any] = field(default_factory=dict)  # where a generator's sliders stand
    # What the sidebar opens on for `target`, where that is not to be guessed.
    task: Task | None = None
    features: list[str] | None = None
    test_percent: int | None = None
    before: tuple[Version, ...] = ()
    undone: tuple[Version, ...] = ()
    # Part of every widget's key, so that a new table starts afresh even under an old name.
    token: str = field(default_factory=lambda: secrets.token_hex(4))
    _left_out: dict[str, dict[str, str]] = field(default_factory=dict, init=False)

    @property
    def trains_on_all(self) -> bool:
        """Whether it opens with no test rows, however many rows it has."""
        return self.name == DRAWN or (self.example is not None and self.example.from_book)

    @property
    def is_own(self) -> bool:
        """Whether it is the visitor's, and not an example as it comes."""
        return self.example is None or self.name != self.example.name

    def left_out(self, target: str) -> dict[str, str]:
        """The columns that are no features until asked for, each with the reason."""
        if target not in self._left_out:
            ids = id_like_columns(self.table, target)
            reasons = {name: f"looks like an ID: {why}" for name, why in ids.items()}
            twins = self.example.give_aways(target) if self.example else []
            self._left_out[target] = reasons | dict.fromkeys(twins, "gives the target away")
        return self._left_out[target]

    def opening_features(self, target: str) -> list[str]:
        if self.features is not None and target == self.target:
            return list(self.features)
        left_out = self.left_out(target)
        return [name for name in self.table.columns if name != target and name not in left_out]

    def edited(self, table: pd.DataFrame, edit: str) -> "Source":
        """The token stays, and with it the settings. An example becomes the visitor's own copy."""
        n_kept = min(MOST_EDITS, MOST_KEPT_CELLS // (table.size + 1) + 1)
        before = (*self.before, Version(self.table, edit))[-n_kept:]
        source = replace(self, table=table, before=before, undone=())
        if self.example is None or self.is_own:
            return source
        example = replace(self.example, generated={})  # its sliders would wipe the edits out
        return replace(source, name=f"copy of {self.name}", example=example)

    def undo(self) -> "Source":
        table, edit = self.before[-1]
        undone = (*self.undone, Version(self.table, edit))
        return replace(self, table=table, before=self.before[:-1], undone=undone)

    def redo(self) -> "Source":
        table, edit = self.undone[-1]
        before = (*self.before, Version(self.table, edit))
        return replace(self, table=table, before=before, undone=self.undone[:-1])


def open_example(example: Example) -> Source:
    settings = Settings(**example.settings)
    return Source(
        example.name,
        example.title,
        example.table(),
        example.target,
        settings,
        example,
        features=example.features,
    )


def open_upload(upload: Upload, table: pd.DataFrame) -> Source:
    name, settings = PASTED if upload.name == PASTED else OWN_FILE, Settings(max_depth=UPLOAD_DEPTH)
    return Source(name, upload.name, table, default_target(table), settings, upload=upload)
