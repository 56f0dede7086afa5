"""Where the table starts, and whether its first row names the columns. A sample of rows tells."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise
from math import prod
from statistics import multimode

from ..data.markers import AMONG_NUMBERS
from .dates import is_moment
from .numbers import is_number
from .questions import Dialogue, quote

Row = list[str]  # "" where blank
_USUAL_NAME = re.compile(
    r"(?i).*(?<![a-z])(names?|id|class|label|target|type|category|group|outcome|result|x|y)"
)


def find_top(rows: list[Row], lengths: list[int]) -> int:
    """The place of the table's first row. Titles and notes fill fewer cells than it does."""
    filled = [sum(map(bool, row)) for row in rows]
    full, usual_length = sorted(filled)[len(filled) * 3 // 4], max(multimode(lengths))
    for place, length in enumerate(lengths[:-1]):
        is_title = filled[place] == 1 or length < usual_length - 1
        is_slight = is_title and filled[place] <= full / 2
        is_comment = rows[place][0].startswith("# ") and length != usual_length
        if not (is_comment or is_slight or (filled[place] < full and _names_follow(rows[place:]))):
            return place
    return len(rows) - 1


def row_with_names(rows: list[Row], names: Collection[str]) -> int | None:
    """The place of the first row that holds the most of `names`, if any row holds one."""
    found = [len({" ".join(cell.split()) for cell in row}.intersection(names)) for row in rows]
    return found.index(max(found)) if max(found) else None


def is_data(rows: list[Row], dialogue: Dialogue) -> bool:
    """Whether the first row is like those under it, as in a file with no header."""
    if "first_row" in dialogue.answers:
        return dialogue.answers["first_row"] == "data"
    rows = [rows[0], *(row for row in rows if row != rows[0])]  # a header may come again
    if len(rows) < 2:
        return all(map(_is_value, rows[0]))
    first, columns = rows[0], list(zip(*rows[1:], strict=True))
    if any(map(_heads_values, first, columns)):
        return False
    if any(map(_is_value, first)) or any(_recurring(rows)):
        verdict = _is_like_the_rest(rows, columns)
    else:
        verdict = None if _could_be_one_offs(first, columns) else False
    if verdict is None:
        question = f"The first row, {preview(first)}, could be column names or data."
        return dialogue.ask("first_row", question) == "data"
    return verdict


def holds_units(rows: list[Row]) -> bool:
    """Whether the first row has no number or date, and words above columns that hold them."""
    if any(map(_is_value, rows[0])):
        return False
    n_words = sum(map(_heads_values, rows[0], zip(*rows[1:], strict=True)))
    return n_words > 1 or n_words == sum(map(bool, rows[0]))


def preview(row: Row) -> str:
    return quote(", ".join(filter(None, row)))


def _is_like_the_rest(rows: list[Row], columns: list[tuple[str, ...]]) -> bool | None:
    """For a first row with a number, a date or a label that comes again. None if it is unclear."""
    first, recurring = rows[0], _recurring(rows)
    values = [cell for cell in first if _is_value(cell)]
    # Columns that share their labels would hardly all differ in a row of data.
    shared = (sum(cell in column for column in columns) > 1 for cell in first)
    if not values and len(set(first)) == len(first) and all(shared):
        return False
    counted = [int(cell) for cell in values if cell.isdecimal() and len(cell) < 5]
    if len(counted) == len(values) > 2 and all(b - a == 1 for a, b in pairwise(counted)):
        again = (cell in column for cell, column in zip(first, columns, strict=True))
        return None if all(again) else False  # columns named 0, 1, 2 or by years
    n_alike, has_label = 0, False
    for cell, column, recurs in zip(first, columns, recurring, strict=True):
        if cell.upper() in ("", *AMONG_NUMBERS) or _is_value(cell) or recurs:
            n_alike += 1
            has_label |= recurs and not _is_value(cell)
        else:  # a new label proves nothing in a column that has many, such as people's names
            n_alike += _share_of_one_offs(column) > 0.1
    if n_alike <= 0.8 * len(first):
        return False
    n_years = sum(bool(re.fullmatch("(19|20)[0-9][0-9]", cell)) for cell in values)
    is_sure = has_label or (len(values) == len(first) and n_years < 2)
    return True if is_sure and (values or n_alike == sum(recurring)) else None


def _could_be_one_offs(first: Row, columns: list[tuple[str, ...]]) -> bool:
    """Whether words that never come again could still be a row like the others."""
    if len(columns[0]) < 2 or any(map(_USUAL_NAME.fullmatch, first)):
        return False
    # The share of one-offs is Good and Turing's estimate of the chance of a new label.
    return prod(map(_share_of_one_offs, columns)) >= 0.1 and all(
        _style(cell) in map(_style, column) for cell, column in zip(first, columns, strict=True)
    )


def _share_of_one_offs(column: tuple[str, ...]) -> float:
    return sum(n == 1 for n in Counter(column).values()) / len(column)


def _style(cell: str) -> tuple[bool, ...]:
    return (
        cell[:1].isupper(),
        cell.isupper(),
        *(bool(re.search(p, cell)) for p in (r"\d", "_", "@")),
    )


def _heads_values(cell: str, column: tuple[str, ...]) -> bool:
    """A word above numbers or dates is a name, unless it comes again among them."""
    if cell.upper() in ("", *AMONG_NUMBERS) or _is_value(cell) or cell in column:
        return False
    known = [other for other in column if other.upper() not in ("", *AMONG_NUMBERS)]
    return sum(map(_is_value, known)) > len(known) / 2


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_moment(cell)


def _names_follow(rows: list[Row]) -> bool:
    """Whether a fuller row of names comes soon: no numbers, and no cell that recurs under it."""
    filled = [sum(map(bool, row)) for row in rows[:10]]
    place = filled.index(max(filled))
    return place > 0 and not any(map(_is_value, rows[place])) and not any(_recurring(rows[place:]))


def _recurring(rows: list[Row]) -> list[bool]:
    """For each cell of the first row: does it come again below, in a row that is no plain copy?"""
    first, others = rows[0], [row for row in rows[1:] if row != rows[0]]
    return [bool(cell) and cell in below for cell, *below in zip(first, *others, strict=True)]
