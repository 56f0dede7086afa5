"""Files that declare their columns: ARFF and Parquet."""

import io
import re

import arff
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from .cells import Cells, Hint, as_text, trimmed, usable_names
from .limits import ROWS_AROUND, check_shape, check_size
from .questions import Dialogue, quote

_WORD = r"""(?:'((?:[^'\\]|\\.)*)'|"([^"]*)"|([^\s{},]+))"""
_ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute\s+{_WORD}\s*(?:\{{\s*{_WORD}|(\w+))")
_ARFF_HINTS: dict[str, Hint] = {
    **dict.fromkeys(("numeric", "real", "integer"), "stored"),
    **dict.fromkeys(("string", ""), "category"),
    "date": "date",
}


def is_arff(text: str) -> bool:
    lines = (line.strip() for line in text[:200_000].split("\n"))
    first = next((line for line in lines if line and not line.startswith("%")), "")
    return first.lower().startswith(("@relation", "@attribute"))


def read_arff(text: str) -> Cells:
    start = re.search(r"(?im)^[ \t]*@data[ \t]*$", text)
    if start is None:
        raise ValueError("The ARFF file has no @data line, so it seems to be cut off.")
    header, body = text[: start.start()], text[start.end() :]
    found = _ATTRIBUTE.findall(header)
    names = usable_names(["".join(attribute[:3]).replace("\\'", "'") for attribute in found])
    check_shape(body.count("\n"), len(names), ROWS_AROUND)
    for name, attribute in zip(names, found, strict=True):
        if attribute[6].lower() not in _ARFF_HINTS:
            raise ValueError(
                f"Attribute {quote(name)} is {attribute[6]}, which a table cannot hold."
            )
    zeros = ["".join(attribute[3:6]) or "0" for attribute in found]  # what a sparse row leaves out
    rows = _arff_rows(body, zeros, header.count("\n"))
    columns = [
        as_text(trimmed(pa.array(cells, pa.large_string()))) for cells in zip(*rows, strict=True)
    ]
    table = pd.DataFrame(dict(zip(names, columns, strict=False)), pd.RangeIndex(1, len(rows) + 1))
    hints = [_ARFF_HINTS[attribute[6].lower()] for attribute in found]
    return Cells(table, dict(zip(names, hints, strict=True)))


def _arff_rows(body: str, zeros: list[str], lines_above: int) -> list[list[str | None]]:
    """liac-arff knows no dates and cuts fractions off integers, so it is told that all is text."""
    header = "".join(f"@attribute a{place} string\n" for place in range(len(zeros)))
    is_sparse = re.search(r"(?m)^\s*[^%\s]", body[:200_000] + "\n.")[0].endswith("{")  # type: ignore[index]
    try:
        form = arff.LOD if is_sparse else arff.DENSE
        rows = arff.loads(f"@relation r\n{header}@data{body}", return_type=form)["data"]
    except arff.ArffException as error:
        line = error.line - len(zeros) - 1 + lines_above
        raise ValueError(
            f"Line {line:,} does not hold one value for each of the {len(zeros)} attributes. "
            "A value with a space or a comma needs quotation marks around it."
        ) from error
    if is_sparse:
        return [[row.get(place, zero) for place, zero in enumerate(zeros)] for row in rows]
    return list(rows)


def read_parquet(raw: bytes, dialogue: Dialogue) -> Cells:
    try:
        _check_parquet(about := pq.read_metadata(io.BytesIO(raw)))
        # Text is read as a dictionary first, because one long value may stand for millions.
        stored = pq.ParquetFile(io.BytesIO(raw), read_dictionary=range(about.num_columns)).read()
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise ValueError(f"The Parquet file is damaged or cut off ({error}).") from error
    schema = about.schema.to_arrow_schema()
    check_size(sum(map(_text_size, stored.columns)), unpacked=True)
    columns = {}
    for name, field, column in zip(usable_names(schema.names), schema, stored.columns, strict=True):
        kind = field.type
        if pa.types.is_nested(kind) or "binary" in str(kind) or "extension" in str(kind):
            dialogue.notes.append(f"“{name}” was left out: its cells are not single values.")
        elif pa.types.is_dictionary(kind):
            columns[name] = column.to_pandas().astype(pd.CategoricalDtype(ordered=kind.ordered))
        elif not name.startswith("__index_level_"):
            columns[name] = _from_arrow(column.cast(kind).combine_chunks())
    return Cells(pd.DataFrame(columns).set_axis(pd.RangeIndex(1, len(stored) + 1)), {})


def _check_parquet(about: pq.FileMetaData) -> None:
    check_shape(about.num_rows, about.num_columns)
    packed = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
    widths = {"INT32": 4, "FLOAT": 4, "INT64": 8, "DOUBLE": 8}
    row = sum(widths.get(column.physical_type, 1) for column in about.schema)
    check_size(max(packed, row * about.num_rows), unpacked=True)


def _text_size(column: pa.ChunkedArray) -> int:
    if not pa.types.is_dictionary(column.type) or "string" not in str(column.type):
        return 0
    sizes = (pc.binary_length(lot.dictionary).take(lot.indices) for lot in column.chunks)
    return sum(pc.sum(cell_sizes, min_count=0).as_py() for cell_sizes in sizes)


def _from_arrow(column: pa.Array) -> pd.Series:
    """Numbers and moments stay as they are. The rest is read as its text would be."""
    kind = column.type
    if pa.types.is_float64(kind) or pa.types.is_duration(kind):
        return pd.Series(column.to_pandas())
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return pd.Series(column.cast(pa.timestamp("us"), safe=False).to_pandas())
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):  # float32's 5.1 stays 5.1
        return pd.Series(column.cast(pa.string()).cast(pa.float64()).to_pandas())
    return pd.Series(as_text(trimmed(column.cast(pa.large_string()))))
