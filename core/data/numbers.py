"""Numbers as people write them: 1,234.5 and 1.234,5 and 12% and $3."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_CURRENCY = "[$€£¥₹]"
_SPACES = " \u00a0\u202f'\u2019"


def _pattern(decimal: str, thousands: str) -> str:
    whole = rf"(?:[1-9][0-9]{{0,2}}(?:[{thousands}{_SPACES}][0-9]{{3}})+|[0-9]+)"
    digits = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"
    return rf"[+-]?(?:{digits}(?:[eE][+-]?[0-9]+)?|[Ii]nf(?:inity)?)"


_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def looks_numeric(cells: pd.Series) -> pd.Series:
    return _undecorated(cells.astype("str")).str.fullmatch("|".join(_NUMBER.values()))


def read_numbers(cells: pd.Series, decimal: str) -> pd.Series:
    """Floats, with NaN for each cell that is no number under this decimal mark."""
    text = _undecorated(cells)
    text = text.where(text.str.fullmatch(_NUMBER[decimal]))
    thousands = "," if decimal == "." else "."
    text = text.str.replace(f"[{thousands}{_SPACES}]", "", regex=True).str.replace(",", ".")
    return pd.Series(_cast(text), cells.index)


def read_plain_numbers(cells: pd.Series) -> pd.Series | None:
    """The quick way, for a column that a program wrote. None if it holds anything else."""
    try:
        numbers = _cast(cells)
    except pa.ArrowInvalid:
        return None
    return pd.Series(numbers, cells.index)


def could_be_thousands(cells: pd.Series) -> bool:
    """Whether a column of plain numbers has points, and each could be a thousands separator."""
    pointed = cells[cells.str.contains(".", regex=False)]
    fits = (part.str.fullmatch(_NUMBER[","]).all() for part in (pointed.head(), pointed))
    return len(pointed) > 0 and all(fits)


def _cast(text: pd.Series) -> np.ndarray:
    return np.asarray(pc.cast(pa.array(text), pa.float64()).to_numpy(zero_copy_only=False))


def _undecorated(cells: pd.Series) -> pd.Series:
    """Without currency signs; with a plain minus; with a percentage as hundredths."""
    text = cells.str.replace("[\u2212\u2013]", "-", regex=True)
    text = text.str.replace(r"^\((.*[0-9].*)\)$", r"-\1", regex=True)
    # Amounts in several currencies are not comparable, so only the first sign met is dropped.
    signs = cells[cells.str.contains(_CURRENCY)].head(1).str.extract(f"({_CURRENCY})")[0]
    for sign in signs:
        text = text.str.replace(f"[{_SPACES}]?[{sign}][{_SPACES}]?", "", regex=True)
    return text.str.replace(f"[{_SPACES}]?%$", "e-2", regex=True)
