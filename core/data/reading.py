"""Read a CSV file as people really save it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any, NamedTuple

import pandas as pd

from .column_types import type_columns
from .delimited import read_grid
from .layout import find_table
from .questions import Dialogue


class Reading(NamedTuple):
    table: pd.DataFrame
    notes: list[str]  # what the reader skipped or merged
    encoding: str


def read_table(
    source: str | os.PathLike[str] | bytes | IO[Any], encoding: str | None = None, **answers: str
) -> pd.DataFrame:
    """A table of numbers, dates and categories, with missing cells as NA.

    An ambiguous file raises a ValueError that names the cell and the keyword that settles it.
    """
    if isinstance(source, str | os.PathLike):
        try:
            source = Path(source).read_bytes()
        except OSError as error:
            raise ValueError(f"Cannot open “{source!s}”: {error.strerror}.") from error
    raw = source if isinstance(source, bytes) else source.read()
    if isinstance(raw, str):
        raw, encoding = raw.encode(), "utf-8"
    return read_bytes(raw, answers, encoding).table


def read_bytes(raw: bytes, answers: Mapping[str, str], encoding: str | None = None) -> Reading:
    dialogue = Dialogue(answers)
    grid = read_grid(raw, encoding)
    table = type_columns(find_table(grid, dialogue), grid.separator, dialogue)
    return Reading(table, dialogue.notes, grid.encoding)
