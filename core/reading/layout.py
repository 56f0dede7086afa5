"""Find the table in a grid of cells: its header, its columns and its rows."""

from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import CellGrid, Cells, Hint, as_text, cells_at, rows_at, usable_names
from .clutter import without_footers, without_headings, without_margin
from .header import SAMPLE, find_top, is_data, is_rule, preview, row_with_names
from .orange import is_orange, read_orange
from .questions import Dialogue
from .separators import SPACES


def find_table(grid: CellGrid, dialogue: Dialogue, names: Collection[str] = ()) -> Cells:
    """With `names`, the header is the row that holds them, and a row of blank cells is a row."""
    is_filled = _has_any_cell(grid.columns, len(grid.lengths))
    rows = np.flatnonzero(is_filled)
    if not len(rows):
        raise ValueError("Every cell in the file is empty.")
    rows, has_names = _from_the_top(grid, rows, dialogue, names)
    if _has_row_names(grid, rows, dialogue):
        grid, has_names = _with_header_shifted(grid, rows[0]), True
    rows = _with_right_lengths(grid, rows, dialogue)
    used = [place for place, column in enumerate(grid.columns) if _is_filled(column)[rows].any()]
    columns = [grid.columns[place] for place in used]
    below = rows_at(columns, np.arange(len(grid.lengths))[rows[0] + 1 : rows[0] + 3])
    is_from_orange = len(below) == 2 and is_orange(below[0], below[1])
    if has_names is None:
        is_marked = is_from_orange or any(map(is_rule, below[:1]))
        has_names = is_marked or not is_data(rows_at(columns, rows[:SAMPLE]), dialogue)
    if (
        has_names
        and not names
        and (kept := without_margin(grid.columns, used, rows, dialogue)) != used
    ):
        used, columns = kept, columns[: len(kept)]
        rows = rows[_has_any_cell(columns, len(grid.lengths))[rows]]
    dialogue.used["header_row"] = str(rows[0] + 1 if has_names else 0)
    header = rows_at(columns, rows[:1])[0] if has_names else [""] * len(used)
    header_names = usable_names(header)
    hints: dict[str, Hint] = {
        name: "stored" for name, at in zip(header_names, used, strict=True) if at in grid.stored
    }
    if not has_names:
        dialogue.notes.append("The first row holds data, so the columns are numbered.")
    elif is_from_orange:
        hints |= read_orange(header_names, below[0], below[1], dialogue)
        rows = rows[rows > rows[0] + 2]
    else:
        rows = without_headings(columns, header, rows[1:], dialogue)
    rows = without_footers(columns, rows, dialogue, names)
    if names and len(rows):
        is_blank_row = ~is_filled & ((grid.lengths > 1) | (len(used) == 1))
        blanks = np.flatnonzero(is_blank_row[: rows[-1]])
        rows = np.union1d(rows, blanks[blanks >= int(dialogue.used["header_row"])])
    written = None
    if names:
        as_written = [grid.written[at].fill_null("NA" if grid.is_from_r else "") for at in used]
        written = _frame(header_names, as_written, rows)
    return Cells(_frame(header_names, columns, rows), hints, ["NA"] * grid.is_from_r, written)


def _frame(names: list[str], columns: list[pa.Array], rows: np.ndarray) -> pd.DataFrame:
    table = {
        name: as_text(cells_at(column, rows)) for name, column in zip(names, columns, strict=True)
    }
    return pd.DataFrame(table, rows + 1, copy=False)


def _from_the_top(
    grid: CellGrid, rows: np.ndarray, dialogue: Dialogue, names: Collection[str]
) -> tuple[np.ndarray, bool | None]:
    """The rows from the table's first on, and whether that one holds names, if this is known."""
    sample = rows_at(grid.columns, rows[:SAMPLE])
    dialogue.first_rows = dict(zip((rows[:50] + 1).tolist(), sample, strict=False))
    stated = int(dialogue.answers.get("header_row", -1))
    if stated > 0 and stated - 1 not in rows:
        raise ValueError(f"Row {stated:,} is empty, so it cannot be the header.")
    top = int(rows.searchsorted(stated - 1)) if stated > 0 else None
    if names and stated < 0:
        top = row_with_names(sample, names)
    has_names = True if top is not None else False if stated == 0 else None
    if top is None:
        top = find_top(sample, grid.lengths[rows[:SAMPLE]].tolist())
    if top > 0:
        dialogue.notes.append(f"The text above the table was skipped, from {preview(sample[0])}.")
    return rows[top:], has_names


def _has_row_names(grid: CellGrid, rows: np.ndarray, dialogue: Dialogue) -> bool:
    """R's write.table gives the row names no heading, so its header is one cell short."""
    header, body = grid.lengths[rows[0]], grid.lengths[rows[1:]]
    could_be_r = grid.is_from_r or dialogue.used.get("separator") in (SPACES, "\t")
    if not (could_be_r and len(body) and (body == header + 1).all()):
        return False
    is_distinct = pc.count_distinct(grid.columns[0].take(rows[1:])).as_py() == len(body)
    return bool(is_distinct and _is_filled(grid.columns[header])[rows].any())


def _with_header_shifted(grid: CellGrid, row: int) -> CellGrid:
    header = [None, *(column[row].as_py() for column in grid.columns[:-1])]
    columns = [
        pa.concat_arrays([column[:row], pa.array([name], column.type), column[row + 1 :]])
        for name, column in zip(header, grid.columns, strict=True)
    ]
    return grid._replace(
        columns=columns, lengths=grid.lengths + (np.arange(len(grid.lengths)) == row)
    )


def _with_right_lengths(grid: CellGrid, rows: np.ndarray, dialogue: Dialogue) -> np.ndarray:
    lengths, first = grid.lengths[rows], rows_at(grid.columns, rows[:1])[0]
    beyond = [_is_filled(column)[rows] for column in grid.columns[lengths[0] :]]
    if np.any(beyond):
        at = np.any(beyond, axis=0).argmax()
        raise ValueError(
            f"Row {rows[at] + 1} has {lengths[at]} cells but the header has {lengths[0]}. "
            "A cell that contains the separator needs quotation marks around it."
        )
    needed = max(place for place, cell in enumerate(first, 1) if cell)
    if dialogue.used.get("separator") == SPACES and 0 < lengths[1:].max(initial=0) < needed:
        raise ValueError(
            f"The header has {needed} names but no row has more than {lengths[1:].max()} cells. "
            "A name that contains a space needs quotation marks around it."
        )
    if len(short := rows[lengths < needed]):
        others = f" So do {len(short) - 1:,} more." if len(short) > 1 else ""
        question = (
            f"Row {short[0] + 1}, {preview(rows_at(grid.columns, short[:1])[0])}, has only "
            f"{grid.lengths[short[0]]} of the {needed} cells.{others} It may be a note, or cut off."
        )
        if dialogue.ask("short_rows", question) == "drop":
            note = f"The short rows ({len(short):,}) were left out, from row {short[0] + 1}."
            dialogue.notes.append(note)
            return np.asarray(rows[lengths >= needed])
    return rows


def _has_any_cell(columns: list[pa.Array], n_rows: int) -> np.ndarray:
    is_filled = np.zeros(n_rows, bool)
    for column in columns:
        is_filled |= _is_filled(column)
    return is_filled


def _is_filled(column: pa.Array) -> np.ndarray:
    return np.asarray(column.is_valid()) if column.null_count else np.ones(len(column), bool)
