"""The lines under @data in an ARFF file: dense or sparse rows, each with an optional weight."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .arff_words import GAP, split_words, unquoted
from .limits import ROWS_AROUND, check_shape, check_values
from .questions import quote

CELLS_AT_ONCE = 2**19  # so that a large file is never held as Python strings
_NOT_PLAIN = r"""['"{}%\x00-\x08\x0e-\x1f]"""
_WEIGHT = re.compile(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
type Values = list[str | None]


class ArffRows(NamedTuple):
    columns: list[pa.ChunkedArray]  # text, null where missing
    line_numbers: np.ndarray
    line_lengths: np.ndarray
    weights: np.ndarray


def read_rows(body: str, first_line: int, defaults: Sequence[str | None]) -> ArffRows:
    """`defaults` holds what each attribute is in a sparse row that leaves it out."""
    width = len(defaults)
    check_shape(body.count("\n") // 2, width, ROWS_AROUND)  # every other line may be empty
    lines = pc.split_pattern(pa.array([body], pa.large_string()), "\n").flatten()
    is_row = pc.match_substring_regex(lines, f"^[{GAP}]*[^{GAP}%]")
    check_values(is_row.true_count, width)
    lines, numbers = lines.filter(is_row), np.flatnonzero(is_row) + first_line
    chunks: list[list[pa.Array]] = [[] for _ in defaults]
    weights, step = np.ones(len(lines)), CELLS_AT_ONCE // width
    for start in range(0, len(lines), step):
        batch = slice(start, start + step)
        cells = _plain_cells(lines[batch], width)
        if cells is None:
            cells, weights[batch] = _cells(lines[batch], numbers[batch], defaults)
        for place, column in enumerate(chunks):
            column.append(cells.take(np.arange(place, len(cells), width)))
    columns = [pa.chunked_array(column, pa.large_string()) for column in chunks]
    return ArffRows(columns, numbers, pc.binary_length(lines).to_numpy(), weights)


def _plain_cells(lines: pa.Array, width: int) -> pa.Array | None:
    """The quick way, row after row, for lines of bare values. None if they hold anything else."""
    if pc.match_substring_regex(lines, _NOT_PLAIN).true_count:
        return None
    spaced = pc.ascii_trim_whitespace(pc.replace_substring(lines, ",", " "))
    rows = pc.ascii_split_whitespace(spaced, max_splits=width)
    if pc.not_equal(pc.list_value_length(rows), width).true_count:
        return None
    cells = rows.flatten()
    return pc.if_else(pc.equal(cells, "?"), None, cells)


def _cells(
    lines: pa.Array, numbers: np.ndarray, defaults: Sequence[str | None]
) -> tuple[pa.Array, list[float]]:
    """The cells, row after row, and each row's weight."""
    cells: Values = []
    weights = []
    too_many = 2 * len(defaults) + 6  # one word more than a full sparse row with a weight
    for line, number in zip(lines.to_pylist(), numbers.tolist(), strict=True):
        words, weight = _without_weight(split_words(line, number, too_many), number)
        if words[0] == "{":
            cells += _sparse_row(words, number, defaults)
        else:
            cells += _dense_row(words, number, len(defaults))
        weights.append(weight)
    return pa.array(cells, pa.large_string()), weights


def _without_weight(words: list[str], number: int) -> tuple[list[str], float]:
    if len(words) < 4 or (words[-3], words[-1]) != ("{", "}"):
        return words, 1.0
    if not _WEIGHT.fullmatch(weight := unquoted(words[-2])):
        raise ValueError(
            f"Line {number:,} has the weight {quote(weight)}. A weight is a number from 0 up."
        )
    return words[:-3], float(weight)


def _dense_row(words: list[str], number: int, width: int) -> Values:
    if len(words) != width or "{" in words or "}" in words:
        advice = (
            "Write ? for a missing value."
            if len(words) < width
            else "A value with a space, a comma or a brace needs quotation marks around it."
        )
        raise ValueError(
            f"Line {number:,} does not hold one value for each of the {width} attributes. {advice}"
        )
    return [None if word == "?" else unquoted(word) for word in words]


def _sparse_row(words: list[str], number: int, defaults: Sequence[str | None]) -> Values:
    pairs = words[1:-1]
    if words[-1] != "}" or len(pairs) % 2 or "{" in pairs or "}" in pairs:
        raise ValueError(
            f"Line {number:,} starts a sparse row, which must be pairs of an attribute's number "
            "and a value between braces, such as {0 5.1, 3 yes}."
        )
    row, previous = list(defaults), -1
    for index, word in zip(map(unquoted, pairs[::2]), pairs[1::2], strict=True):
        place = int(index) if index.isdecimal() and len(index) < 10 else -1
        if not previous < place < len(row):
            raise ValueError(
                f"Line {number:,} has {quote(index)} for an attribute's number. In a sparse row "
                f"these numbers must rise, and lie between 0 and {len(row) - 1}."
            )
        row[place], previous = None if word == "?" else unquoted(word), place
    return row
