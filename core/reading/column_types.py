"""Turn columns of text into numbers, dates and categories."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..data.markers import AMONG_LABELS, AMONG_NUMBERS
from . import numbers
from .cells import Cells, Hint, for_each_column
from .dates import MOMENT, looks_like_date, looks_like_time, read_dates, read_times
from .labels import read_labels
from .questions import Dialogue, quote

_WITH_UNIT = re.compile(r".*[0-9] ?(?P<unit>[^0-9\s.,%$€£¥₹()+-]{1,12})")
# A column as floats, under each decimal mark that reads it best.
type Readings = dict[str, np.ndarray]
MOST_GRADES = 10  # numbers in a column of labels such as 2, 3, 4 and 5more
_ANY_MARK = ""  # the key of a reading that no decimal mark would change


class _Distinct(NamedTuple):
    """The different cells of a column that hold a value. The slow checks look at each once."""

    text: pd.Series  # indexed by the row in which each comes first
    counts: np.ndarray
    codes: np.ndarray  # each row's place in `text`, or -1

    @classmethod
    def of(cls, column: pd.Series) -> _Distinct:
        codes, cells = pd.factorize(column)
        has_value = ~cells.str.upper().isin(AMONG_NUMBERS)
        codes = np.append(np.where(has_value, has_value.cumsum() - 1, -1), -1)[codes]
        is_first = np.diff(np.maximum.accumulate(codes), prepend=-1) > 0
        return cls(column[is_first], np.bincount(codes + 1)[1:], codes)

    def mostly(self, fits: pd.Series) -> bool:
        """Whether the cells that do not fit are few enough to be slips."""
        n_fitting, strays = self.counts[fits].sum(), self.counts[~fits]
        return bool(n_fitting > strays.sum() * (1 if len(strays) <= 3 else 9))

    def spread(self, typed: pd.Series) -> np.ndarray:
        """One value a row, from one for each different cell."""
        return np.asarray(typed.array.take(self.codes, allow_fill=True))


def type_columns(cells: Cells, dialogue: Dialogue) -> pd.DataFrame:
    table, hints = cells.table, cells.hints
    text = {
        str(name): column
        for name, column in table.items()
        if column.dtype == "str" and hints.get(str(name)) != "text"
    }

    labelled: dict[str, pd.Series] = {}  # what is not numbers, as categories

    def read_as_numbers(name: str) -> Readings:
        if not (by_mark := _numeric_readings(text[name], hints.get(name), dialogue)):
            labelled[name] = text[name].astype("category")
        return by_mark

    found = for_each_column(read_as_numbers, list(text), len(table))
    readings = {name: found.pop(0) for name in text}
    # A column that reads only one way settles the decimal mark for those that read both ways.
    proven = {mark for marks in readings.values() if len(marks) == 1 for mark in marks}
    proven.discard(_ANY_MARK)
    if len(proven) == 1:
        dialogue.used["decimal"] = next(iter(proven))
    columns = dict(table.items())
    for name, column in text.items():
        if by_mark := readings.pop(name):
            typed = _numbers(
                column, by_mark[_decimal_mark(column, by_mark, proven, dialogue)], dialogue
            )
        else:
            typed = _moments(column, labelled[name].cat.categories, hints.get(name), dialogue)
        if typed is None or not _accept_strays(column, typed, hints.get(name), dialogue):
            is_declared = hints.get(name) == "category"
            typed = read_labels(
                labelled.get(name, column),
                AMONG_LABELS if is_declared else cells.known_labels,
                dialogue,
            )
        columns[name] = typed
    return pd.DataFrame({name: column.array for name, column in columns.items()}, copy=False)


def _numeric_readings(column: pd.Series, hint: Hint | None, dialogue: Dialogue) -> Readings:
    """Empty for a column of something else."""
    if hint not in (None, "number", "stored"):
        return {}
    cells, mark, is_sure = _arrow(column), ".", hint == "number"
    if (
        not is_sure
        and cells.null_count < len(cells)
        and not _contains(cells, numbers.STARTS_LIKE_ONE)
    ):
        return {}
    if hint != "stored" and numbers.has_mark(cells, ",") and not numbers.has_mark(cells, "."):
        cells, mark = numbers.with_decimal_points(cells), ","
    if (plain := numbers.read_plain_numbers(cells)) is None:
        cells = numbers.without_markers(cells)
        plain = numbers.read_plain_numbers(cells)
    if plain is not None:
        if hint == "stored" or not numbers.has_mark(cells, "."):
            return {} if hint is None and numbers.holds_codes(cells) else {_ANY_MARK: plain}
        if not numbers.could_be_thousands(cells):
            return {mark: plain}
    distinct = _Distinct.of(column)
    found = numbers.read_numbers(_without_unit(distinct.text, dialogue))
    point, comma = found["."], found[","]
    if not is_sure and not distinct.mostly(point.notna() | comma.notna()):
        return {}
    lead = distinct.counts[point.notna()].sum() - distinct.counts[comma.notna()].sum()
    if hint == "stored" or point.equals(comma):
        return {_ANY_MARK: distinct.spread(point)}
    marks = "." if lead > 0 else "," if lead < 0 else ".,"
    return {mark: distinct.spread(found[mark]) for mark in marks}


def _arrow(column: pd.Series) -> pa.Array:
    whole = column.array.__arrow_array__()
    return whole.chunk(0) if whole.num_chunks == 1 else whole.combine_chunks()


def _contains(cells: pa.Array, pattern: str) -> bool:
    if pc.match_substring_regex(cells[:20], pattern).true_count:
        return True
    return bool(pc.match_substring_regex(pc.unique(cells), pattern).true_count)


def _without_unit(cells: pd.Series, dialogue: Dialogue) -> pd.Series:
    """ "39.1 mm" as "39.1", if the whole column has that unit and it is one."""
    first = _WITH_UNIT.fullmatch(next(iter(cells), ""))
    if first is None or numbers.is_number(first[0]) or not cells.str.endswith(first["unit"]).all():
        return cells
    bare = cells.str.removesuffix(first["unit"]).str.strip()
    if not all(map(numbers.is_number, bare.head(1_000))):
        return cells
    question = (
        f"Column “{cells.name}” has {quote(first['unit'])} after each number: {quote(first[0])}."
    )
    return bare if dialogue.ask("units", question, str(cells.name)) == "number" else cells


def _decimal_mark(
    column: pd.Series, readings: Readings, proven: set[str], dialogue: Dialogue
) -> str:
    if len(readings) == 1:
        return next(iter(readings))
    if "decimal" not in dialogue.answers:
        if len(proven) == 1:
            return next(iter(proven))
        if dialogue.used.get("separator") == "," and not column.str.contains(",").any():
            return dialogue.used.setdefault("decimal", ".")
    row = column.index[np.nan_to_num(readings["."]) != np.nan_to_num(readings[","])][0]
    question = f"In column “{column.name}”, row {row}, {quote(column[row])} can be read two ways."
    dialogue.used["decimal"] = dialogue.ask("decimal", question)
    return dialogue.used["decimal"]


def _numbers(column: pd.Series, values: np.ndarray, dialogue: Dialogue) -> pd.Series | None:
    typed = numbers.with_every_digit(values, column)
    if typed is None:
        dialogue.notes.append(
            f"“{column.name}” has too many digits for numbers, so it holds categories."
        )
    return typed


def _moments(
    column: pd.Series, labels: pd.Index, hint: Hint | None, dialogue: Dialogue
) -> pd.Series | None:
    if hint in ("codes", "category") or (hint is None and not _contains(pa.array(labels), MOMENT)):
        return None
    distinct = _Distinct.of(column)
    if hint == "date" or distinct.mostly(looks_like_date(distinct.text)):
        return pd.Series(distinct.spread(read_dates(distinct.text, dialogue)), column.index)
    if hint == "duration" or distinct.mostly(looks_like_time(distinct.text)):
        return pd.Series(distinct.spread(read_times(distinct.text)), column.index)
    return None


def _accept_strays(
    column: pd.Series, typed: pd.Series, hint: Hint | None, dialogue: Dialogue
) -> bool:
    """Whether the cells that could not be read, if there are any, may become missing values."""
    is_unread = pd.isna(typed.array) & ~pd.isna(column.array)
    if not is_unread.any():
        return True
    strays = column[is_unread]
    strays = strays[~strays.str.upper().isin(AMONG_NUMBERS)]
    if strays.empty:
        return True
    name, is_open = str(column.name), hint in (None, "stored")
    if is_open and not dialogue.answer("stray_cells", name) and _are_grades(typed, strays):
        return False
    cells = ", ".join(f"{quote(text)} in row {row}" for row, text in strays.head(3).items())
    if len(strays) > 3:
        cells += f" and {len(strays) - 3:,} more"
    kind = {"M": "dates", "m": "times"}.get(typed.dtype.kind, "numbers")
    question = f"Column “{column.name}” holds {kind}, except for {cells}."
    only = None if is_open else "blank"  # its kind is settled
    if dialogue.ask("stray_cells", question, name, only) == "text":
        return False
    dialogue.notes.append(f"In “{column.name}”, these cells count as missing: {cells}.")
    return True


def _are_grades(typed: pd.Series, strays: pd.Series) -> bool:
    """Whether a word is as much at home in the column as its few numbers, like 5more in 2, 3, 4."""
    n_commonest = strays.value_counts().iloc[0]
    has_few = typed.dtype.kind in "iuf" and typed.nunique() <= min(MOST_GRADES, typed.count() / 2)
    return bool(has_few and n_commonest > max(1, len(typed) / 10))
