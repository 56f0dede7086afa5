"""Bytes to a grid of text cells."""

import csv
import io
from itertools import islice
from typing import NamedTuple

import chardet
import clevercsv
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

MOST_BYTES = 200 * 2**20
MOST_COLUMNS = 2_000
MOST_ROWS = 2_000_000
SEPARATORS = [",", ";", "\t", "|"]
_ROWS_AT_ONCE = 500  # Python's strings are large, so they are packed away in small lots


class Grid(NamedTuple):
    """Trimmed cells, "" where blank. The index is the row number that a spreadsheet would show."""

    cells: pd.DataFrame
    lengths: pd.Series  # how many cells each row was written with
    separator: str
    encoding: str


def read_grid(raw: bytes, encoding: str | None) -> Grid:
    if len(raw) > MOST_BYTES:
        raise ValueError(f"The file is larger than the limit of {MOST_BYTES // 2**20} MB.")
    encoding = encoding or _detect_encoding(raw)
    text = _decode(raw, encoding)
    if not text.strip():
        raise ValueError("The file is empty.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(
            f"Line {line:,} holds a null character, so the file is damaged or not text."
        )
    dialect = clevercsv.Detector().detect(text[:20_000], delimiters=SEPARATORS)
    if dialect is None or not dialect.delimiter:
        raise ValueError(
            "The file seems to have one column, and a tree needs a target and a feature. "
            "Separate the columns with commas, semicolons, tabs or bars."
        )
    rows = _split_rows(text, dialect.delimiter)
    lengths = pc.list_value_length(rows).to_numpy()
    if lengths.max() > MOST_COLUMNS:
        raise ValueError(f"The file has {lengths.max():,} columns; the limit is {MOST_COLUMNS:,}.")
    flat, starts = pc.utf8_trim_whitespace(rows.flatten()), lengths.cumsum() - lengths
    columns = {
        place: flat.take(pa.array(starts + place, mask=lengths <= place)).fill_null("").to_pandas()
        for place in range(lengths.max())
    }
    cells = pd.DataFrame(columns).set_axis(pd.RangeIndex(1, len(lengths) + 1))
    return Grid(
        cells, pd.Series(lengths.astype(np.int64), cells.index), dialect.delimiter, encoding
    )


def _detect_encoding(raw: bytes) -> str:
    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(raw, encoding_era=era, prefer_superset=True, max_bytes=len(raw) or 1)
    if found["encoding"] is None:
        raise ValueError(
            "This is not a text file. If it is a spreadsheet, save it as CSV and upload that."
        )
    return found["encoding"]


def _decode(raw: bytes, encoding: str) -> str:
    try:
        return raw.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"The file cannot be read as {encoding} text ({error}). Save it again as “CSV UTF-8”."
        ) from error


def _split_rows(text: str, separator: str) -> pa.ListArray:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    lots = []
    try:
        while lot := list(islice(reader, _ROWS_AT_ONCE)):
            lots.append(pa.array(lot, pa.list_(pa.large_string())))
            if (len(lots) - 1) * _ROWS_AT_ONCE > MOST_ROWS:
                raise ValueError(f"The file has more rows than the limit of {MOST_ROWS:,}.")
    except csv.Error as error:
        raise ValueError(
            f"A quotation mark is unclosed or out of place, at or before line {reader.line_num:,} "
            f"({error})."
        ) from error
    return pa.concat_arrays(lots)
