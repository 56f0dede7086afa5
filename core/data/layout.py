"""Find the table in a grid of cells: its header, its rows, and what is neither."""

import re

import pandas as pd

from .delimited import Grid
from .numbers import looks_numeric
from .questions import Dialogue, quote

_SAMPLE = 200  # the rows that are looked at to find the header
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?|summe|gesamt|average|mean", re.IGNORECASE)


def find_table(grid: Grid, dialogue: Dialogue) -> pd.DataFrame:
    """The data rows as text, under usable column names."""
    cells = grid.cells[(grid.cells != "").any(axis=1)]
    if cells.empty:
        raise ValueError("Every cell in the file is blank.")
    top = _find_top(cells.head(_SAMPLE), grid.lengths)
    if top > 0:
        dialogue.notes.append(f"Skipped the text above the table, from {_preview(cells.iloc[0])}.")
    cells = cells.iloc[top:]
    cells = _with_right_lengths(cells, grid.lengths, dialogue)
    cells = cells.loc[:, (cells != "").any()]
    if _is_data(cells.head(_SAMPLE), dialogue):
        dialogue.notes.append("The first row holds data, so the columns are numbered.")
        header, body = [""] * cells.shape[1], cells
    else:
        header, body = cells.iloc[0].tolist(), _without_repeated_headers(cells, dialogue)
    if body.empty:
        raise ValueError("The file has a header but no rows under it.")
    if len(header) < 2:
        raise ValueError("The file has one column, and a tree needs a target and a feature.")
    return _without_total(body, dialogue).set_axis(_usable_names(header), axis=1)


def _find_top(sample: pd.DataFrame, lengths: pd.Series) -> int:
    """The place of the table's first row. Titles and notes fill fewer cells than it does."""
    filled = (sample != "").sum(axis=1).tolist()
    own_lengths = lengths[sample.index]
    full, usual_length = sorted(filled)[len(filled) * 3 // 4], own_lengths.mode().max()
    for place, length in enumerate(own_lengths):
        if filled[place] < full:
            is_slight = filled[place] <= full / 2 and place + 1 < len(filled)
            is_title = filled[place] == 1 or length < usual_length - 1
            if (is_slight and is_title) or _names_follow(sample.iloc[place:]):
                continue
        return place
    return 0


def _names_follow(sample: pd.DataFrame) -> bool:
    """Whether a fuller row of names comes soon: no numbers, and no cell that recurs under it."""
    filled = (sample.head(10) != "").sum(axis=1).to_numpy()
    place = int(filled.argmax())
    row = sample.iloc[place]
    return place > 0 and not looks_numeric(row).any() and not _recurs(sample.iloc[place:]).any()


def _recurs(sample: pd.DataFrame) -> pd.Series:
    """For each cell of the first row: does it come again below, in a row that is no plain copy?"""
    same = sample.iloc[1:] == sample.iloc[0]
    return same[~same.all(axis=1)].any() & (sample.iloc[0] != "")


def _is_data(sample: pd.DataFrame, dialogue: Dialogue) -> bool:
    """Whether the first row is like those under it, as in a file with no header."""
    if "first_row" in dialogue.answers:
        return dialogue.answers["first_row"] == "data"
    first = sample.iloc[0]
    numeric = looks_numeric(first)
    if len(sample) < 2 or not (numeric | _recurs(sample)).any():
        return False
    # Columns that share their values would hardly all differ in a row of data.
    shared = ((sample.iloc[1:] == cell).any().sum() > 1 for cell in first)
    if first.is_unique and not numeric.any() and all(shared):
        return False
    numbers = first[numeric]
    steps = pd.to_numeric(numbers, errors="coerce").diff().iloc[1:]
    if len(numbers) > 2 and (steps == 1).all():  # columns named 0, 1, 2 or by years
        return False
    alike = numeric | _recurs(sample) | first.isin(["", "?"])
    for place in alike.index[~alike]:
        column = sample[place].iloc[1:]
        if looks_numeric(column).mean() > 0.5:  # a word above numbers is a name
            return False
        # In a column of unique text, such as people's names, a new value proves nothing.
        alike[place] = bool(column.is_unique and numeric.any())
    if alike.mean() <= 0.8:
        return False
    has_years = (numbers.str.fullmatch("(19|20)[0-9][0-9]")).sum() > 1
    if (numeric.all() and not has_years) or (_recurs(sample) & ~numeric).any():
        return True
    question = f"The first row, {_preview(first)}, could be column names or data."
    return dialogue.ask("first_row", question) == "data"


def _with_right_lengths(
    cells: pd.DataFrame, lengths: pd.Series, dialogue: Dialogue
) -> pd.DataFrame:
    lengths = lengths[cells.index]
    named = cells.iloc[0] != ""
    overflow = (cells.iloc[:, lengths.iloc[0] :] != "").any(axis=1)
    if overflow.any():
        row = overflow.index[overflow][0]
        raise ValueError(
            f"Row {row} has {lengths[row]} cells but the header has {lengths.iloc[0]}. "
            "A cell that contains the separator needs quotation marks around it."
        )
    needed = named[named].index[-1] + 1
    if (short := lengths < needed).any():
        row = short.index[short][0]
        others = f" So do {short.sum() - 1:,} more." if short.sum() > 1 else ""
        answer = dialogue.ask(
            "short_rows",
            f"Row {row}, {_preview(cells[short].iloc[0])}, has only {lengths[row]} of the "
            f"{needed} cells.{others} It may be a note, or cut off.",
        )
        if answer == "drop":
            dialogue.notes.append(f"Left out the short rows ({short.sum():,}), from row {row}.")
            return cells.drop(short.index[short])
    return cells


def _without_repeated_headers(cells: pd.DataFrame, dialogue: Dialogue) -> pd.DataFrame:
    body = cells.iloc[1:]
    suspects = body[body.iloc[:, 0] == cells.iloc[0, 0]]
    repeats = suspects.index[(suspects == cells.iloc[0]).all(axis=1)]
    if len(repeats):
        dialogue.notes.append(f"Skipped the header where it comes again, from row {repeats[0]}.")
    return body.drop(repeats) if len(repeats) else body


def _without_total(body: pd.DataFrame, dialogue: Dialogue) -> pd.DataFrame:
    last = body.iloc[-1]
    place = int((last != "").argmax())
    word = last.iloc[place]
    if len(body) > 1 and _TOTAL.fullmatch(word) and (body.iloc[:, place] == word).sum() == 1:
        question = f"The last row, {_preview(last)}, looks like a total."
        if dialogue.ask("last_row", question) == "drop":
            dialogue.notes.append(f"Left out the total in row {body.index[-1]}.")
            return body.iloc[:-1]
    return body


def _usable_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for place, text in enumerate(header, 1):
        stem = name = " ".join(text.split()) or f"column {place}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    return list(names)


def _preview(row: pd.Series) -> str:
    return quote(", ".join(row[row != ""]))
