"""Where the table starts, and whether its first row names the columns. A sample of rows tells."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import filterfalse, islice, pairwise
from statistics import multimode

from ..data.cell_values import has_no_value
from .cells import Row
from .dates import is_moment
from .numbers import is_number
from .questions import Dialogue, quote

SAMPLE = 200  # rows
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
    """The place of the first row that holds the most of `names`, if any row holds one.

    A name in another letter case counts for half as much.
    """
    letters, found = {name.casefold() for name in names}, []
    for row in rows:
        cells = {" ".join(cell.split()) for cell in row}
        in_any_case = letters.intersection(cell.casefold() for cell in cells)
        found.append(len(cells.intersection(names)) + len(in_any_case))
    return found.index(max(found)) if max(found) else None


def is_data(rows: list[Row], dialogue: Dialogue) -> bool:
    """Whether the first row is like those under it, as in a file with no header."""
    if "first_row" in dialogue.answers:
        return dialogue.answers["first_row"] == "data"
    first, others = rows[0], [row for row in rows if row != rows[0]]  # a header may come again
    if rows[1:3] == [first, first]:  # but not twice running
        return True
    if not others:
        return all(map(is_value, first))
    columns = list(zip(*others, strict=True))
    if any(map(heads_values, first, columns, strict=True)) or _counts_columns(first, columns):
        return False
    has_value = any(map(is_value, first))
    if not has_value and _names_are_shared_labels(first, columns):
        return False
    looks_like_data = any(map(_is_usual, first, columns, strict=True))
    stands_out = any(map(_stands_out, first, columns, strict=True))
    if looks_like_data and not stands_out:
        return True
    reads_like_names = stands_out or len(others) < 2 or any(map(_USUAL_NAME.fullmatch, first))
    if reads_like_names and not (looks_like_data or has_value):
        return False
    question = f"The first row, {preview(first)}, could be column names or data."
    return dialogue.ask("first_row", question) == "data"


def holds_units(rows: list[Row]) -> bool:
    """Whether the first row has no number or date, and words above columns that hold them.

    A survey's second header may instead repeat a word, such as Response, that no answer uses.
    """
    if any(map(is_value, rows[0])):
        return False
    repeated = {cell for cell, n in Counter(rows[0]).items() if n > 1 and not has_no_value(cell)}
    if "" in rows[0] and repeated.difference(*rows[1:]):
        return True
    n_words = sum(map(heads_values, rows[0], zip(*rows[1:], strict=True), strict=True))
    return n_words > 1 or n_words == sum(map(bool, rows[0]))


def is_rule(row: Row) -> bool:
    """As Markdown draws under a header."""
    return all(re.fullmatch(":?[-=]{3,}:?", cell) for cell in row)


def preview(row: Row) -> str:
    return quote(", ".join(filter(None, row)))


def _counts_columns(first: Row, columns: list[tuple[str, ...]]) -> bool:
    """Whether the columns are named 0, 1, 2 or by a run of years."""
    values = [cell for cell in first if is_value(cell)]
    counted = [int(cell) for cell in values if cell.isdecimal() and len(cell) < 5]
    is_a_run = len(counted) == len(values) > 2 and all(b - a == 1 for a, b in pairwise(counted))
    return is_a_run and not all(cell in column for cell, column in zip(first, columns, strict=True))


def _names_are_shared_labels(first: Row, columns: list[tuple[str, ...]]) -> bool:
    """Columns that share their labels would hardly all differ in a row of data."""
    are_shared = (sum(cell in column for column in columns) > 1 for cell in first)
    return len(set(first)) == len(first) and all(are_shared)


def _is_usual(cell: str, column: tuple[str, ...]) -> bool:
    """A cell that comes again under itself, or a value other than a year, is hardly a name."""
    if not cell:
        return False
    return cell in column or (is_value(cell) and not re.fullmatch("(19|20)[0-9][0-9]", cell))


def _stands_out(cell: str, column: tuple[str, ...]) -> bool:
    """A new word above labels that all come again, or that are all written in another style."""
    if has_no_value(cell) or is_value(cell) or cell in column:
        return False
    counts = Counter(other for other in column if not has_no_value(other))
    return min(counts.values(), default=1) > 1 or _style(cell) not in map(_style, counts)


def _style(cell: str) -> tuple[bool, ...]:
    return (
        cell[:1].isupper(),
        cell.isupper(),
        *(bool(re.search(p, cell)) for p in (r"\d", "_", "@")),
    )


def heads_values(cell: str, column: tuple[str, ...]) -> bool:
    """A word above numbers or dates is a name, unless it comes again among them."""
    if has_no_value(cell) or is_value(cell) or cell in column:
        return False
    known = list(islice(filterfalse(has_no_value, column), 20))
    return sum(map(is_value, known)) > len(known) / 2


def is_value(cell: str) -> bool:
    return is_number(cell) or is_moment(cell)


def _names_follow(rows: list[Row]) -> bool:
    """Whether a fuller row of names comes soon: no numbers, and no cell that recurs under it."""
    filled = [sum(map(bool, row)) for row in rows[:10]]
    place = filled.index(max(filled))
    names, others = rows[place], [row for row in rows[place:] if row != rows[place]]
    recurs = any(cell and cell in below for cell, *below in zip(names, *others, strict=True))
    return place > 0 and not any(map(is_value, names)) and not recurs
