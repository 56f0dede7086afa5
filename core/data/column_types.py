"""Turn columns of text into numbers, dates and categories."""

import re
import unicodedata
from collections import defaultdict

import pandas as pd

from .dates import looks_like_date, looks_like_time, read_dates, read_times
from .numbers import could_be_thousands, looks_numeric, read_numbers, read_plain_numbers
from .questions import Dialogue, quote

# Missing among numbers and dates. Among categories they are labels: NA can be North America.
NO_VALUE = ["NA", "N/A", "#N/A", "NAN", "NULL", "?", "-", "\u2013", "\u2014", ".", "#DIV/0!"]
_YES_OR_NO = ("yes", "no", "true", "false")
_WITH_UNIT = re.compile(r".*[0-9] ?(?P<unit>[^0-9\s.,%$€£¥₹()+-]{1,12})")
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")  # AA, Aa and aa differ on purpose


def type_columns(cells: pd.DataFrame, separator: str, dialogue: Dialogue) -> pd.DataFrame:
    text = {str(name): _without_unit(own.where(own != ""), dialogue) for name, own in cells.items()}
    readings = {name: _numeric_readings(column) for name, column in text.items()}
    # A column that reads only one way settles the decimal mark for those that read both ways.
    proven = {mark for name, own in readings.items() if len(own) == 1 for mark in own
              if text[name].str.contains(mark, regex=False).any()}  # fmt: skip
    columns = {}
    for name, column in text.items():
        if own := readings[name]:
            typed = own[_decimal_mark(column, own, proven, separator, dialogue)]
        elif _mostly(column, looks_like_date(column)):
            typed = read_dates(column, dialogue)
        elif _mostly(column, looks_like_time(column)):
            typed = read_times(column)
        else:
            typed = None
        if typed is None or not _accept_strays(column, typed, dialogue):
            typed = _categories(column, dialogue)
        elif typed.dtype == float and ((typed % 1 == 0) & (typed.abs() < 2**53)).all():
            typed = typed.astype("int64")
        columns[name] = typed
    return pd.DataFrame(columns).reset_index(drop=True)


def _without_unit(column: pd.Series, dialogue: Dialogue) -> pd.Series:
    """ "39.1 mm" as "39.1", if the whole column has that unit and it is one."""
    sample = column.head(50)
    first = _WITH_UNIT.fullmatch(next(iter(sample[_has_value(sample)]), ""))
    if first is None:
        return column
    unit, has_value = first["unit"], _has_value(column)
    bare = column.str.removesuffix(unit).str.strip()
    if not (column.str.endswith(unit) & looks_numeric(bare))[has_value].all():
        return column
    question = f"Column “{column.name}” has {quote(unit)} after each number: {quote(first[0])}."
    return bare if dialogue.ask("units", question, str(column.name)) == "number" else column


def _numeric_readings(column: pd.Series) -> dict[str, pd.Series]:
    """The column as numbers, under each decimal mark that reads it best. Empty for text."""
    plain = read_plain_numbers(column)
    if plain is not None and (plain.dropna() % 1 == 0).all() and _holds_codes(column.dropna()):
        return {}
    if plain is not None and not could_be_thousands(column):
        return {".": plain}
    if not _mostly(column, looks_numeric(column)):
        return {}
    point, comma = read_numbers(column, "."), read_numbers(column, ",")
    if point.count() > comma.count() or point.equals(comma):
        return {".": point}
    return {",": comma} if comma.count() > point.count() else {".": point, ",": comma}


def _holds_codes(digits: pd.Series) -> bool:
    """Postcodes and the like keep their leading zeros. 01 to 12 are still numbers."""
    return bool(digits[digits.str.startswith("0")].str.fullmatch("[0-9]{3,}").any())


def _decimal_mark(
    column: pd.Series,
    readings: dict[str, pd.Series],
    proven: set[str],
    separator: str,
    dialogue: Dialogue,
) -> str:
    if len(readings) == 1:
        return next(iter(readings))
    if "decimal" not in dialogue.answers:
        if len(proven) == 1:
            return next(iter(proven))
        if separator == "," and not column.str.contains(",").any():
            return "."
    row = column.index[readings["."].fillna(0) != readings[","].fillna(0)][0]
    question = f"In column “{column.name}”, row {row}, {quote(column[row])} can be read two ways."
    return dialogue.ask("decimal", question)


def _has_value(column: pd.Series) -> pd.Series:
    return column.notna() & ~column.str.upper().isin(NO_VALUE)


def _mostly(column: pd.Series, fits: pd.Series) -> bool:
    """Whether the cells that do not fit are few enough to be slips."""
    strays = column[_has_value(column) & ~fits]
    n_fitting = fits.sum()
    return bool(n_fitting > len(strays) * 9 or (n_fitting > len(strays) and strays.nunique() <= 3))


def _accept_strays(column: pd.Series, typed: pd.Series, dialogue: Dialogue) -> bool:
    """Whether the cells that could not be read, if there are any, may become blanks."""
    unread = column[typed.isna()]
    strays = unread[_has_value(unread)]
    if strays.empty:
        return True
    cells = ", ".join(f"{quote(text)} in row {row}" for row, text in strays.head(3).items())
    if len(strays) > 3:
        cells += f" and {len(strays) - 3:,} more"
    kind = {"M": "dates", "m": "times"}.get(typed.dtype.kind, "numbers")
    question = f"Column “{column.name}” holds {kind}, except for {cells}."
    if dialogue.ask("stray_cells", question, str(column.name)) == "text":
        return False
    dialogue.notes.append(f"In “{column.name}”, read as blank: {cells}.")
    return True


def _categories(column: pd.Series, dialogue: Dialogue) -> pd.Series:
    """Spellings of one label become its commonest spelling."""
    spellings: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    counts = column.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    for written in counts.index.tolist():
        tidy = unicodedata.normalize("NFC", " ".join(written.split()))
        spellings[tidy.casefold()][tidy].append(written)
    label_of = {}
    for folded, forms in spellings.items():
        merge = len(forms) > 1 and _same_label(folded, list(forms), str(column.name), dialogue)
        for tidy, written_forms in forms.items():
            label_of.update(dict.fromkeys(written_forms, next(iter(forms)) if merge else tidy))
    changed = {written: label for written, label in label_of.items() if written != label}
    return (column.map(label_of) if changed else column).astype("category")


def _same_label(folded: str, forms: list[str], name: str, dialogue: Dialogue) -> bool:
    listed = " and ".join(map(quote, forms[:4]))
    if folded not in _YES_OR_NO:
        if _GENOTYPE.fullmatch(folded):
            return False
        question = f"Column “{name}” has labels that differ only in letter case: {listed}."
        if dialogue.ask("letter_case", question, name) == "keep":
            return False
    dialogue.notes.append(f"In “{name}”, read {listed} as one label.")
    return True
