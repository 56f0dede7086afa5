"""Parquet files, whose columns have types and whose missing values are real nulls."""

import base64
import io

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..data.features import EXACT_UP_TO
from ..data.markers import AMONG_LABELS
from .cells import Cells, as_text, trimmed, usable_names
from .limits import check_size, check_values
from .questions import Dialogue

_WIDEST_NUMBER = 16  # bytes, for a decimal. As text, a number may take far fewer.


def read_parquet(raw: bytes, dialogue: Dialogue) -> Cells:
    try:
        _check_limits(about := pq.read_metadata(io.BytesIO(raw)))
        # Text is read as a dictionary first, because one long value may stand for millions.
        stored = pq.ParquetFile(io.BytesIO(raw), read_dictionary=range(about.num_columns)).read()
        check_size(sum(map(_text_size, stored.columns)), unpacked=True)
        columns = _columns(stored, about, dialogue)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise ValueError(f"The Parquet file is damaged or cut off ({error}).") from error
    table = pd.DataFrame(columns, pd.RangeIndex(len(stored)), copy=False)
    return Cells(table.set_axis(table.index + 1), {}, known_labels=AMONG_LABELS)


def _check_limits(about: pq.FileMetaData) -> None:
    check_values(about.num_rows, about.num_columns)
    packed = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
    check_size(packed - _WIDEST_NUMBER * about.num_rows * about.num_columns, unpacked=True)


def _text_size(column: pa.ChunkedArray) -> int:
    if not pa.types.is_dictionary(column.type) or "string" not in str(column.type):
        return 0
    sizes = (
        pc.binary_length(chunk.dictionary.cast(pa.large_string())).take(chunk.indices)
        for chunk in column.chunks
    )
    return sum(pc.sum(cell_sizes, min_count=0).as_py() for cell_sizes in sizes)


def _columns(stored: pa.Table, about: pq.FileMetaData, dialogue: Dialogue) -> dict[str, pd.Series]:
    schema, categories = about.schema.to_arrow_schema(), _categorical_types(about)
    columns = {}
    for name, field, column in zip(usable_names(schema.names), schema, stored.columns, strict=True):
        kind = field.type
        if name.startswith("__index_level_"):  # pandas' row labels
            continue
        if pa.types.is_nested(kind) or "binary" in str(kind) or "extension" in str(kind):
            dialogue.notes.append(f"“{name}” was left out: its cells are not single values.")
        elif field.name in categories:
            columns[name] = _categories(column, categories[field.name].ordered)
        elif "string" in str(kind):
            columns[name] = _text(column)
        else:
            columns[name] = _values(column.cast(kind).combine_chunks())
    return columns


def _categorical_types(about: pq.FileMetaData) -> dict[str, pa.DictionaryType]:
    """From the schema that the writer left, since Arrow restores only categories of text."""
    written = (about.metadata or {}).get(b"ARROW:schema")
    schema = pa.ipc.read_schema(pa.py_buffer(base64.b64decode(written))) if written else []
    return {field.name: field.type for field in schema if pa.types.is_dictionary(field.type)}


def _categories(column: pa.ChunkedArray, is_ordered: bool) -> pd.Series:
    """Parquet keeps the order of text. Other categories are put in order of size."""
    if pa.types.is_dictionary(column.type):
        return pd.Series(column.to_pandas().astype(pd.CategoricalDtype(ordered=is_ordered)))
    values = column.combine_chunks()
    levels = values.filter(pc.invert(values.is_null(nan_is_null=True))).unique().sort()
    codes = pc.index_in(values, levels).fill_null(-1)
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(_values(levels)), is_ordered))


def _values(column: pa.Array) -> pd.Series:
    """Numbers and moments stay as they are. The rest is read as its text would be."""
    kind = column.type
    if pa.types.is_float64(kind) or pa.types.is_duration(kind):
        return pd.Series(column.to_pandas())
    if pa.types.is_integer(kind) and _fits_a_float(column):
        return pd.Series(column.cast(pa.int64()).to_pandas())
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return pd.Series(column.cast(pa.timestamp("us"), safe=False).to_pandas())
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):  # float32's 5.1 stays 5.1
        return pd.Series(column.cast(pa.string()).cast(pa.float64()).to_pandas())
    return _text(pa.chunked_array([column]))


def _fits_a_float(integers: pa.Array) -> bool:
    return all(abs(end or 0) < EXACT_UP_TO for end in pc.min_max(integers).as_py().values())


def _text(column: pa.ChunkedArray) -> pd.Series:
    return pd.Series(as_text(trimmed(column.cast(pa.large_string()).combine_chunks())))
