"""What a file holds, before and after the table in it has been found."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..threads import LEAST_CELLS, share_tasks
from .limits import ROWS_AROUND, check_shape

ROWS_OF_TEXT = pa.list_(pa.large_string())
# What is known of a column before its cells are looked at. "stored" holds numbers that a program
# stored as numbers, so their decimal mark is the point. "text" is to stay as it is. "codes"
# are categories among which a marker is missing, and a "category" has its missing values apart.
type Hint = Literal["stored", "number", "date", "duration", "codes", "category", "text"]
type Row = list[str]  # "" where blank


class CellGrid(NamedTuple):
    """Trimmed cells, null where blank. Place 0 is row 1 of the file."""

    columns: list[pa.Array]
    lengths: np.ndarray  # how many cells each row was written with
    written: list[pa.Array]  # the columns before trimming
    stored: frozenset[int] = frozenset()  # the columns that have that hint
    is_from_r: bool = False  # a bare NA has become null, so one that is left was a quoted label


class Cells(NamedTuple):
    """The data rows under usable names, with the file's row numbers as their index."""

    table: pd.DataFrame
    hints: Mapping[str, Hint]
    known_labels: Collection[str] = ()  # the missing markers that this file uses as labels
    written: pd.DataFrame | None = None  # before trimming, where that differs from the table


def make_grid(rows: pa.ChunkedArray) -> CellGrid:
    """From one list of text a row."""
    lengths = pc.list_value_length(rows).to_numpy().astype(np.int64)
    width = int(lengths.max(initial=0))
    check_shape(int((lengths > 1).sum()), width, ROWS_AROUND)
    flat, starts = pc.list_flatten(rows).combine_chunks(), lengths.cumsum() - lengths
    places = (pa.array(starts + place, mask=lengths <= place) for place in range(width))
    return grid_of([pa.chunked_array([flat.take(cell_places)]) for cell_places in places], lengths)


def grid_of(columns: list[pa.ChunkedArray], lengths: np.ndarray) -> CellGrid:
    """Empties `columns` as it goes, so that a large file is not held twice."""

    def joined(place: int) -> pa.Array:
        chunks, columns[place] = columns[place], None
        return chunks.combine_chunks()

    written = for_each_column(joined, range(len(columns)), len(lengths))
    return CellGrid(for_each_column(trimmed, written, len(lengths)), lengths, written)


def for_each_column[Column, Result](
    work: Callable[[Column], Result], columns: Sequence[Column], n_rows: int
) -> list[Result]:
    """On several threads where that pays: Arrow lets them run side by side."""
    is_long = n_rows >= LEAST_CELLS / 4
    return share_tasks(work, columns) if is_long else [work(column) for column in columns]


def bytes_of(cells: pa.Array) -> np.ndarray:
    """All the text of a column in one piece, which is far quicker to search than its cells."""
    _, offsets, text = cells.buffers()
    start, end = np.frombuffer(offsets, np.int64)[[cells.offset, cells.offset + len(cells)]]
    return np.frombuffer(text or b"", np.uint8)[start:end]


def trimmed(cells: pa.Array) -> pa.Array:
    """Without the spaces around each cell, and null where nothing is left."""
    if bytes_of(cells).view(np.int8).min(initial=127) <= ord(" "):  # or anything beyond ASCII
        cells = pc.utf8_trim(cells, " \t\n\r\u00a0\u2009\u202f\u3000\u200b\ufeff")
    is_empty = pc.equal(cells, "")
    return pc.if_else(is_empty, None, cells) if is_empty.true_count else cells


def cells_at(column: pa.Array, rows: np.ndarray) -> pa.Array:
    is_a_run = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    return column.slice(rows[0], len(rows)) if is_a_run else column.take(rows)


def rows_at(columns: list[pa.Array], rows: np.ndarray) -> list[Row]:
    taken = (cells_at(column, rows).to_pylist() for column in columns)
    return [[cell or "" for cell in row] for row in zip(*taken, strict=True)]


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
