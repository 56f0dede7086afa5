"""Totals and other summaries under a table, which must not be taken for rows."""

import re

import numpy as np
import pandas as pd

from .cells import Row
from .header import heads_values, preview
from .questions import Dialogue

MOST_ROWS = 15  # in a summary
LEAST_SUMMED = 3  # the last of 1, 2, 3 is no total
_SUMMARY_WORD = re.compile(
    r"(?i)(.{1,20} )?((sub-?)?totals?|sum|summe|gesamt(summe|ergebnis)?|totale|totaal|somme|suma"
    r"|итого|合计|合計|average|avg|mean|mittelwert|moyenne|promedio|median|count|anzahl"
    r"|minimum|maximum|std\.? ?dev\.?|standard deviation|summary)( .{1,20})?:?"
)
_MAY_FOLLOW = re.compile(r"(?i)(min|max|n|sd|std|var(iance)?|range|mode):?")  # or be a name


def count_summary_rows(body: list[Row], tail: list[Row], gaps: np.ndarray) -> int:
    """How many of the last rows look like a summary. `gaps` marks those under an empty row."""
    labels = [next(filter(None, row)) for row in tail]
    has_word = [bool(_SUMMARY_WORD.fullmatch(label)) for label in labels]
    if gaps.any():
        start = int(np.flatnonzero(gaps)[-1])
        above, block = [*body, *tail[:start]], tail[start:]
        is_more_than_notes = any(any(row[1:]) for row in block)
        if (
            len(above) > max(len(block), 5)
            and is_more_than_notes
            and all(_is_unlike(row, above) for row in block)
        ):
            return len(block)
    start = len(tail)
    for place in reversed(range(len(tail))):
        is_one_off = all(labels[place] not in row for row in [*body, *tail[:place]])
        if has_word[place] and is_one_off:
            start = place
        elif any(tail[place][1:]) and not (is_one_off and _MAY_FOLLOW.fullmatch(labels[place])):
            break
    return len(tail) - start


def _is_unlike(row: Row, others: list[Row]) -> bool:
    """It is emptier than all the others, or it has a word where they have numbers."""
    is_emptier = sum(map(bool, row)) < min(sum(map(bool, other)) for other in others)
    return is_emptier or any(map(heads_values, row, zip(*others, strict=True), strict=True))


def leaves_out(number: int, row: Row, n_rows: int, dialogue: Dialogue) -> bool:
    """Ask about the last `n_rows` rows, of which this is the first."""
    what = "a total" if n_rows == 1 else f"the first of {n_rows} rows of totals"
    if dialogue.ask("last_row", f"Row {number}, {preview(row)}, looks like {what}.") == "keep":
        return False
    left_out = (
        f"The total in row {number} was" if n_rows == 1 else f"The totals from row {number} on were"
    )
    dialogue.notes.append(f"{left_out} left out.")
    return True


def count_bare_totals(typed: pd.DataFrame, cells: pd.DataFrame, dialogue: Dialogue) -> int:
    """The last rows to leave out because they hold, with no word for it, sums or means."""
    for n_rows in (2, 1):
        body, last = typed.iloc[:-n_rows], range(len(typed) - n_rows, len(typed))
        if len(body) >= LEAST_SUMMED and all(_sums_up(typed.iloc[[row]], body) for row in last):
            first = cells.iloc[-n_rows].fillna("").tolist()
            return n_rows * leaves_out(cells.index[-n_rows], first, n_rows, dialogue)
    return 0


def _sums_up(row: pd.DataFrame, body: pd.DataFrame) -> bool:
    """Each of its numbers is its column's sum or mean, and none of its labels comes above it."""
    is_telling = False
    for name, column in body.items():
        if pd.isna(cell := row[name].iloc[0]):
            continue
        if column.dtype.kind not in "iuf":
            if (column == cell).any():
                return False
            continue
        values = column.dropna().to_numpy(float)
        if not len(values) or np.abs(values).max() > 1e300:  # their sum could overflow
            return False
        # A sheet saves its numbers as it shows them, and so rounded.
        slack = 0.51 * 10.0 ** -len(np.format_float_positional(float(cell)).partition(".")[2])
        is_sum, is_mean = (abs(cell - it) <= slack for it in (values.sum(), values.mean()))
        if not (is_sum or is_mean):
            return False
        is_telling |= bool(is_sum and cell > values.max() and (values != 0).sum() >= LEAST_SUMMED)
        is_telling |= is_mean and cell % 1 != 0 and cell not in values and len(values) > 5
    return is_telling
