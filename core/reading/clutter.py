"""What is under the header but is not data: more headings, rules, totals and notes."""

import re
from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import Row, cells_at, rows_at
from .header import SAMPLE, holds_units, preview
from .questions import Dialogue
from .totals import MOST_ROWS, count_summary_rows, leaves_out

MOST_EXTRA_HEADERS = 2  # as Qualtrics writes
_DASHES = "^:?[-=_\u2013\u2014]+:?$"


def without_headings(
    columns: list[pa.Array], header: Row, rows: np.ndarray, dialogue: Dialogue
) -> np.ndarray:
    rows = _without_repeated_headers(columns, header, rows, dialogue)
    rows = _without_dashes(columns, rows, dialogue)
    for _ in range(MOST_EXTRA_HEADERS):
        rows = _without_units(columns, rows, dialogue)
    return rows


def without_footers(
    columns: list[pa.Array], rows: np.ndarray, dialogue: Dialogue, names: Collection[str]
) -> np.ndarray:
    rows = _without_summary(columns, rows, dialogue, names)
    return _without_last_notes(columns, rows, dialogue, names)


def _without_repeated_headers(
    columns: list[pa.Array], header: Row, rows: np.ndarray, dialogue: Dialogue
) -> np.ndarray:
    repeats = rows
    for column, name in zip(columns, header, strict=True):
        if not len(repeats):
            break
        repeats = repeats[np.asarray(pc.equal(cells_at(column, repeats).fill_null(""), name))]
    if not len(repeats):
        return rows
    dialogue.notes.append(f"The repeated header was skipped, from row {repeats[0] + 1}.")
    return np.setdiff1d(rows, repeats)


def _without_dashes(columns: list[pa.Array], rows: np.ndarray, dialogue: Dialogue) -> np.ndarray:
    """A row of dashes is a rule, as in Markdown. But a dash can also mean a negative test."""
    dashes = rows
    for column in reversed(columns):
        is_dash = pc.match_substring_regex(cells_at(column, dashes), _DASHES).fill_null(False)
        if not len(dashes := dashes[np.asarray(is_dash)]):
            return rows
    first, others = rows_at(columns, dashes[:1])[0], np.setdiff1d(rows, dashes)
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
    sample = rows_at(columns, rows[:50])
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
    body, tail = rows_at(columns, rows[: -len(last)][-SAMPLE:]), rows_at(columns, last)
    gaps = (np.diff(rows)[-len(last) :] > 1) & (not names)
    n_rows = count_summary_rows(body, tail, gaps)
    if n_rows and leaves_out(last[-n_rows] + 1, tail[-n_rows], n_rows, dialogue):
        label_place = next(place for place, cell in enumerate(tail[-n_rows]) if cell)
        return _without_subtotals(columns[label_place], rows[:-n_rows], dialogue)
    return rows


def _without_subtotals(labels: pa.Array, rows: np.ndarray, dialogue: Dialogue) -> np.ndarray:
    """A spreadsheet puts "North Total" under the rows of "North", and a grand total at the end."""
    labels = pc.utf8_lower(labels.take(rows))
    words = ["subtotal", *(f"{label} total" for label in labels.unique().to_pylist())]
    is_total = np.asarray(pc.is_in(labels, pa.array(words, labels.type)))
    if is_total.any():
        dialogue.notes.append(f"The subtotals were left out, from row {rows[is_total][0] + 1}.")
    return np.asarray(rows[~is_total])


def without_margin(
    columns: list[pa.Array], used: list[int], rows: np.ndarray, dialogue: Dialogue
) -> list[int]:
    """Scratch work stands right of an empty column, has no heading and fills few of the rows."""
    for place in range(1, len(used)):
        margin = (columns[at].take(rows) for at in used[place:])
        if used[place] > used[place - 1] + 1 and all(
            not cells[0].is_valid and cells.null_count > len(rows) / 2 for cells in margin
        ):
            dialogue.notes.append("The cells to the right of the table were left out.")
            return used[:place]
    return used


def _without_last_notes(
    columns: list[pa.Array], rows: np.ndarray, dialogue: Dialogue, names: Collection[str]
) -> np.ndarray:
    """A spreadsheet pads a footnote to full width, so only its emptiness and its place tell."""
    tail, n_notes = rows_at(columns, rows[-10:]), 0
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
