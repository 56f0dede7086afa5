"""What a file holds, before and after the table in it has been found."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .limits import ROWS_AROUND, check_shape

ROWS_OF_TEXT = pa.list_(pa.large_string())
# What is known of a column before its cells are looked at. "stored" holds numbers that a program
# stored as numbers, so their decimal mark is the point. "text" is to stay as it is.
Hint = Literal["stored", "number", "date", "duration", "category", "text"]


class CellGrid(NamedTuple):
    """Trimmed cells, null where blank. Place 0 is row 1 of the file."""

    columns: list[pa.Array]
    lengths: np.ndarray  # how many cells each row was written with
    stored: frozenset[int] = frozenset()  # the columns that have that hint


class Cells(NamedTuple):
    """The data rows under usable names, with the file's row numbers as their index."""

    table: pd.DataFrame
    hints: Mapping[str, Hint]


def make_grid(rows: pa.ChunkedArray) -> CellGrid:
    """From one list of text a row."""
    lengths = pc.list_value_length(rows).to_numpy().astype(np.int64)
    width = int(lengths.max(initial=0))
    check_shape(int((lengths > 1).sum()), width, ROWS_AROUND)
    flat, starts = pc.list_flatten(rows).combine_chunks(), lengths.cumsum() - lengths
    places = (pa.array(starts + place, mask=lengths <= place) for place in range(width))
    return CellGrid([trimmed(flat.take(cell_places)) for cell_places in places], lengths)


def trimmed(cells: pa.Array) -> pa.Array:
    """Without the spaces around each cell, and null where nothing is left."""
    cells = pc.utf8_trim(cells, " \t\n\r\u00a0\u2009\u202f\u3000\u200b\ufeff")
    is_empty = pc.equal(cells, "")
    return pc.if_else(is_empty, None, cells) if is_empty.true_count else cells


def as_text(cells: pa.Array) -> pd.api.extensions.ExtensionArray:
    return pd.arrays.ArrowStringArray(cells, dtype=pd.StringDtype("pyarrow", np.nan))  # type: ignore[attr-defined,no-any-return,call-arg,unused-ignore]


def usable_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for place, text in enumerate(header, 1):
        stem = name = " ".join(text.split()) or f"column {place}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    return list(names)
