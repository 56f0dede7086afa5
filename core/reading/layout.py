"""Find the table in a grid of cells: its header, its rows, and what is neither."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import CellGrid, Cells, Hint, as_text, usable_names
from .header import Row, find_top, holds_units, is_data, preview, row_with_names
from .orange import is_orange, read_orange
from .questions import Dialogue
from .separators import SPACES
from .totals import MOST_ROWS, count_summary_rows, leaves_out

SAMPLE = 200  # the rows that are looked at to find the header
_DASHES = "^:?[-=_\u2013\u2014]+:?$"


def find_table(grid: CellGrid, dialogue: Dialogue, names: Collection[str] = ()) -> Cells:
    """With `names`, the header is the row that holds them, and a row of blank cells is a row."""
    is_filled = np.zeros(len(grid.lengths), bool)
    for column in grid.columns:
        is_filled |= _is_filled(column)
    rows = np.flatnonzero(is_filled)
    if not len(rows):
        raise ValueError("Every cell in the file is empty.")
    rows, has_names = _from_the_top(grid, rows, dialogue, names)
    if _has_row_names(grid, rows, dialogue):
        grid, has_names = _with_header_shifted(grid, rows[0]), True
    rows = _with_right_lengths(grid, rows, dialogue)
    used = [place for place, column in enumerate(grid.columns) if _is_filled(column)[rows].any()]
    columns = [grid.columns[place] for place in used]
    if has_names is None:
        has_names = not is_data(_cells(columns, rows[:SAMPLE]), dialogue)
    dialogue.used["header_row"] = str(rows[0] + 1 if has_names else 0)
    header = _cells(columns, rows[:1])[0] if has_names else [""] * len(used)
    header_names = usable_names(header)
    hints: dict[str, Hint] = {
        name: "stored" for name, at in zip(header_names, used, strict=True) if at in grid.stored
    }
    if not has_names:
        dialogue.notes.append("The first row holds data, so the columns are numbered.")
    elif len(grid.lengths) > rows[0] + 3 and is_orange(
        *(below := _cells(columns, rows[0] + np.array([1, 2])))
    ):
        hints |= read_orange(header_names, below[0], below[1], dialogue)
        rows = rows[rows > rows[0] + 2]
    else:
        rows = _without_repeated_headers(columns, header, rows[1:], dialogue)
        rows = _without_units(columns, _without_dashes(columns, rows, dialogue), dialogue)
    rows = _without_summary(columns, rows, dialogue, names)
    rows = _without_last_notes(columns, rows, dialogue, names)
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
        name: as_text(_take(column, rows)) for name, column in zip(names, columns, strict=True)
    }
    return pd.DataFrame(table, rows + 1, copy=False)


def _from_the_top(
    grid: CellGrid, rows: np.ndarray, dialogue: Dialogue, names: Collection[str]
) -> tuple[np.ndarray, bool | None]:
    """The rows from the table's first on, and whether that one holds names, if this is known."""
    sample = _cells(grid.columns, rows[:SAMPLE])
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
    lengths, first = grid.lengths[rows], _cells(grid.columns, rows[:1])[0]
    beyond = [_is_filled(column)[rows] for column in grid.columns[lengths[0] :]]
    if np.any(beyond):
        at = np.any(beyond, axis=0).argmax()
        raise ValueError(
            f"Row {rows[at] + 1} has {lengths[at]} cells but the header has {lengths[0]}. "
            "A cell that contains the separator needs quotation marks around it."
        )
    needed = max(place for place, cell in enumerate(first, 1) if cell)
    if len(short := rows[lengths < needed]):
        others = f" So do {len(short) - 1:,} more." if len(short) > 1 else ""
        question = (
            f"Row {short[0] + 1}, {preview(_cells(grid.columns, short[:1])[0])}, has only "
            f"{grid.lengths[short[0]]} of the {needed} cells.{others} It may be a note, or cut off."
        )
        if dialogue.ask("short_rows", question) == "drop":
            note = f"The short rows ({len(short):,}) were left out, from row {short[0] + 1}."
            dialogue.notes.append(note)
            return np.asarray(rows[lengths >= needed])
    return rows


def _without_repeated_headers(
    columns: list[pa.Array], header: Row, rows: np.ndarray, dialogue: Dialogue
) -> np.ndarray:
    repeats = rows
    for column, name in zip(columns, header, strict=True):
        if not len(repeats):
            break
        repeats = repeats[np.asarray(pc.equal(_take(column, repeats).fill_null(""), name))]
    if not len(repeats):
        return rows
    dialogue.notes.append(f"The repeated header was skipped, from row {repeats[0] + 1}.")
    return np.setdiff1d(rows, repeats)


def _without_dashes(columns: list[pa.Array], rows: np.ndarray, dialogue: Dialogue) -> np.ndarray:
    """A row of dashes is a rule, as in Markdown. But a dash can also mean a negative test."""
    dashes = rows
    for column in reversed(columns):
        is_dash = pc.match_substring_regex(_take(column, dashes), _DASHES).fill_null(False)
        if not len(dashes := dashes[np.asarray(is_dash)]):
            return rows
    first, others = _cells(columns, dashes[:1])[0], np.setdiff1d(rows, dashes)
    comes_again = [
        pc.equal(column.take(others), cell).true_count
        for column, cell in zip(columns, first, strict=True)
    ]
    if all(comes_again):
        return rows
    question = f"Row {dashes[0] + 1}, {preview(first)}, holds nothing but dashes."
    if any(comes_again) and dialogue.ask("dashes", question) == "keep":
        return rows
    dialogue.notes.append(f"The dashes in row {dashes[0] + 1} were left out.")
    return others


def _without_units(columns: list[pa.Array], rows: np.ndarray, dialogue: Dialogue) -> np.ndarray:
    sample = _cells(columns, rows[:20])
    if len(sample) < 3 or not holds_units(sample):
        return rows
    question = f"Row {rows[0] + 1}, {preview(sample[0])}, looks like units or more names."
    if dialogue.ask("units_row", question) == "keep":
        return rows
    dialogue.notes.append(f"The units in row {rows[0] + 1} were left out.")
    return rows[1:]


def _without_summary(
    columns: list[pa.Array], rows: np.ndarray, dialogue: Dialogue, names: Collection[str]
) -> np.ndarray:
    """Rows to predict may be as empty as they like, so there only a word shows a summary."""
    last = rows[1:][-MOST_ROWS:]
    if not len(last):
        return rows
    body, tail = _cells(columns, rows[: -len(last)][-SAMPLE:]), _cells(columns, last)
    gaps = (np.diff(rows)[-len(last) :] > 1) & (not names)
    n_rows = count_summary_rows(body, tail, gaps)
    if n_rows and leaves_out(last[-n_rows] + 1, tail[-n_rows], n_rows, dialogue):
        return rows[:-n_rows]
    return rows


def _without_last_notes(
    columns: list[pa.Array], rows: np.ndarray, dialogue: Dialogue, names: Collection[str]
) -> np.ndarray:
    """A spreadsheet pads a footnote to full width, so only its emptiness and its place tell."""
    tail, n_notes = _cells(columns, rows[-10:]), 0
    for cells in reversed(tail):
        if not (len(cells) > 1 and not any(cells[1:]) and re.search(r"[^\W\d_]", cells[0])):
            break
        n_notes += 1
    if not 0 < n_notes < len(tail) or dialogue.answers.get("short_rows") == "pad":
        return rows
    row, text = rows[-n_notes], tail[-n_notes][0]
    is_apart = row - rows[-n_notes - 1] > 1
    if pc.equal(columns[0], text).true_count > 1 or not (is_apart or (" " in text and not names)):
        return rows
    dialogue.ask("short_rows", f"Row {row + 1}, {preview([text])}, may be a note under the table.")
    dialogue.notes.append(f"The text under the table was left out, from row {row + 1}.")
    return rows[:-n_notes]


def _is_filled(column: pa.Array) -> np.ndarray:
    return np.asarray(column.is_valid()) if column.null_count else np.ones(len(column), bool)


def _take(column: pa.Array, rows: np.ndarray) -> pa.Array:
    is_a_run = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    return column.slice(rows[0], len(rows)) if is_a_run else column.take(rows)


def _cells(columns: list[pa.Array], rows: np.ndarray) -> list[Row]:
    taken = (_take(column, rows).to_pylist() for column in columns)
    return [[cell or "" for cell in row] for row in zip(*taken, strict=True)]
