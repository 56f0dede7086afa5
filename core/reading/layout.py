"""Find the table in a grid of cells: its header, its rows, and what is neither."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import CellGrid, Cells, Hint, as_text, usable_names
from .header import Row, find_top, holds_units, is_data, preview, row_with_names
from .questions import Dialogue

SAMPLE = 200  # the rows that are looked at to find the header
_TOTAL = re.compile(
    r"(?i)((grand |sub-?)?totals?|sum|summe|gesamt(summe|ergebnis)?|totale|totaal|somme|suma"
    r"|итого|合计|合計|average|mean)( .{1,20})?:?"
)


def find_table(grid: CellGrid, dialogue: Dialogue, names: Collection[str] = ()) -> Cells:
    """With `names`, the header is the row that holds them, and a row of blank cells is a row."""
    is_filled = np.zeros(len(grid.lengths), bool)
    for column in grid.columns:
        is_filled |= _is_filled(column)
    rows = np.flatnonzero(is_filled)
    if not len(rows):
        raise ValueError("Every cell in the file is empty.")
    rows, has_names = _from_the_top(grid, rows, dialogue, names)
    rows = _with_right_lengths(grid, rows, dialogue)
    used = [place for place, column in enumerate(grid.columns) if _is_filled(column)[rows].any()]
    columns = [grid.columns[place] for place in used]
    if has_names is None:
        has_names = not is_data(_cells(columns, rows[:SAMPLE]), dialogue)
    dialogue.used["header_row"] = str(rows[0] + 1 if has_names else 0)
    header = _cells(columns, rows[:1])[0] if has_names else [""] * len(used)
    if has_names:
        rows = _without_repeated_headers(columns, header, rows[1:], dialogue)
        rows = _without_subheading(columns, rows, dialogue)
    else:
        dialogue.notes.append("The first row holds data, so the columns are numbered.")
    rows = _without_last_notes(columns, _without_total(columns, rows, dialogue), dialogue, names)
    if names and len(rows):
        is_blank_row = ~is_filled & ((grid.lengths > 1) | (len(used) == 1))
        blanks = np.flatnonzero(is_blank_row[: rows[-1]])
        rows = np.union1d(rows, blanks[blanks >= int(dialogue.used["header_row"])])
    header = usable_names(header)
    table = {
        name: as_text(_take(column, rows)) for name, column in zip(header, columns, strict=True)
    }
    hints: dict[str, Hint] = {
        name: "stored" for name, place in zip(header, used, strict=True) if place in grid.stored
    }
    return Cells(pd.DataFrame(table, rows + 1), hints)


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


def _without_subheading(
    columns: list[pa.Array], rows: np.ndarray, dialogue: Dialogue
) -> np.ndarray:
    """Under the names there may be a rule, as in a Markdown table, or a row of units."""
    sample = _cells(columns, rows[:20])
    if len(sample) < 3:
        return rows
    if all(re.fullmatch(":?-{3,}:?", cell) for cell in sample[0]):
        return rows[1:]
    question = f"Row {rows[0] + 1}, {preview(sample[0])}, looks like units or more names."
    if not holds_units(sample) or dialogue.ask("units_row", question) == "keep":
        return rows
    dialogue.notes.append(f"The units in row {rows[0] + 1} were left out.")
    return rows[1:]


def _without_total(columns: list[pa.Array], rows: np.ndarray, dialogue: Dialogue) -> np.ndarray:
    """Notes may follow a total, so it is looked for in the last few rows."""
    last_rows = rows[1:][-4:]
    for row, cells in reversed(list(zip(last_rows, _cells(columns, last_rows), strict=True))):
        place, word = next((place, cell) for place, cell in enumerate(cells) if cell)
        is_only = pc.equal(columns[place], word).true_count == 1
        if is_only and _TOTAL.fullmatch(word):
            question = f"Row {row + 1}, {preview(cells)}, looks like a total."
            if dialogue.ask("last_row", question) == "drop":
                dialogue.notes.append(f"The total in row {row + 1} was left out.")
                rows = rows[rows != row]
        elif sum(map(bool, cells)) > 1:
            break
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
