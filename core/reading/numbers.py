"""Numbers as people write them: 1,234.5 and 1.234,5 and 12% and $3."""

import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..data.cell_values import CURRENCY, NARROW, SPACES, number_pattern, undecorated
from ..data.features import EXACT_UP_TO
from ..data.markers import AMONG_NUMBERS
from .cells import bytes_of

_NUMBER = {".": number_pattern(".", ","), ",": number_pattern(",", ".")}
_EITHER = "|".join(_NUMBER.values())
STARTS_LIKE_ONE = f"^[^A-Za-z]*(?:{CURRENCY}[^A-Za-z]*)?[0-9\uff10-\uff19]"


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(_EITHER, undecorated(cell)))


def read_numbers(cells: pd.Series) -> dict[str, pd.Series]:
    """Floats under each decimal mark, with NaN for each cell that is no number under it."""
    text, readings = _undecorated(cells), {}
    for decimal, thousands in (".,", ",."):
        digits = text.where(text.str.fullmatch(_NUMBER[decimal]))
        digits = digits.str.replace(f"[{thousands}{SPACES}]", "", regex=True).str.replace(",", ".")
        readings[decimal] = pd.Series(_cast(pa.array(digits)), cells.index)
    return readings


def read_plain_numbers(cells: pa.Array) -> np.ndarray | None:
    """The quick way, for a column that a program wrote. None if it holds anything else."""
    try:
        _cast(cells[:50])  # Arrow is slow to give up on a long column
        return _cast(cells)
    except pa.ArrowInvalid:
        return None


def has_mark(cells: pa.Array, mark: str) -> bool:
    return bool((bytes_of(cells) == ord(mark)).any())


def with_decimal_points(cells: pa.Array) -> pa.Array:
    """Each comma as a point. No cell changes its length, so the bytes are swapped in one go."""
    valid, offsets, text = cells.buffers()
    swapped = pa.py_buffer(text.to_pybytes().replace(b",", b"."))
    return pa.Array.from_buffers(
        cells.type, len(cells), [valid, offsets, swapped], offset=cells.offset
    )


def without_markers(cells: pa.Array) -> pa.Array:
    return pc.if_else(pc.is_in(pc.ascii_upper(cells), pa.array(AMONG_NUMBERS)), None, cells)


def could_be_thousands(cells: pa.Array) -> bool:
    """Whether each point in a column of plain numbers could be a thousands separator."""
    if any("." in cell and not re.fullmatch(_NUMBER[","], cell) for cell in first_few(cells)):
        return False
    pointed = cells.filter(pc.match_substring(cells, "."))
    return bool(pc.all(pc.match_substring_regex(pointed, f"^{_NUMBER[',']}$")).as_py())


def holds_codes(cells: pa.Array) -> bool:
    """Postcodes and the like keep their leading zeros. 01 to 12 are still numbers."""
    padded = cells.filter(pc.starts_with(cells, "0"))
    return bool(pc.any(pc.match_substring_regex(padded, "^[0-9]{3,}$")).as_py())


def with_every_digit(numbers: np.ndarray, cells: pd.Series) -> pd.Series | None:
    """Whole numbers as integers. None for digits that neither an integer nor a float can hold."""
    typed, is_blank = pd.Series(numbers, cells.index), np.isnan(numbers)
    if not (is_blank | (numbers == np.floor(numbers))).all() or np.isinf(numbers).any():
        return typed
    if not (is_long := np.abs(numbers) >= EXACT_UP_TO).any():
        return typed if is_blank.any() else typed.astype("int64")
    digits = cells[is_long].str.replace(f"[,.{SPACES}]([0-9]{{3}})", r"\1", regex=True)
    if not digits.str.fullmatch("-?[0-9]+").all():
        return typed  # written as 1e20 or 1.0: nobody counted on the last digits
    if np.abs(numbers[is_long]).max() < 2.0**63:
        whole = typed.mask(is_long).astype("Int64")
        whole[is_long] = np.asarray(pc.cast(pa.array(digits), pa.int64()))
        return whole if is_blank.any() else whole.astype("int64")
    pairs = zip(digits, numbers[is_long].tolist(), strict=True)
    return typed if all(Decimal(text) == Decimal(repr(number)) for text, number in pairs) else None


def first_few(cells: pa.Array) -> list[str]:
    return [cell for cell in cells[:20].to_pylist() if cell]


def _cast(text: pa.Array) -> np.ndarray:
    return np.asarray(pc.cast(text, pa.float64()).to_numpy(zero_copy_only=False))


def _undecorated(cells: pd.Series) -> pd.Series:
    """What `undecorated` does to one cell, for a whole column at once."""
    if not cells.str.contains("[^0-9.,-]|-$").any():
        return cells
    if cells.str.contains("[\uff10-\uff19]").any():
        cells = cells.str.translate(NARROW)
    text = cells.str.replace("[\u2212\u2013]", "-", regex=True)
    # Amounts in several currencies are not comparable, so only the first sign met is dropped.
    for cell in cells[cells.str.contains(f"{CURRENCY}.?[0-9(-]|[0-9].?{CURRENCY}")].head(1):
        sign = re.escape(re.findall(CURRENCY, cell)[0])
        text = text.str.replace(f"[{SPACES}]*{sign}[{SPACES}]*", "", regex=True)
    text = text.str.replace(r"^\((.*[0-9].*)\)$", r"-\1", regex=True)
    text = text.str.replace(r"^([0-9.,]*[.,][0-9]+)-$", r"-\1", regex=True)  # as ledgers have it
    return text.str.replace(f"[{SPACES}]?%$", "e-2", regex=True)
