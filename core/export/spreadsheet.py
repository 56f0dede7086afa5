"""Tables as CSV files that a spreadsheet opens safely."""

import pandas as pd

from ..reading.numbers import is_number


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that could run as a formula gets an apostrophe."""
    columns = {
        place: column if column.dtype.kind in "iufbM" else _as_text(column)
        for place, (_, column) in enumerate(table.items())
    }
    header = _as_text(pd.Series(table.columns)).tolist()
    text = pd.DataFrame(columns).to_csv(index=False, header=header, lineterminator="\r\n")
    return text.encode("utf-8-sig")


def _as_text(column: pd.Series) -> pd.Series:
    cells = column.astype("str")
    risky = cells.str.match(r"\s*[=+\-@]\s*\S").to_numpy(copy=True)
    risky[risky] = ~cells[risky].str.strip().map(is_number).to_numpy(bool)
    return cells.mask(risky, "'" + cells)
