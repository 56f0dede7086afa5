"""Text to a grid of cells."""

import re
from collections.abc import Collection
from statistics import mode
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv

from . import limits
from .cells import CellGrid, grid_of
from .questions import Dialogue
from .quoting import (
    NEWLINE,
    QUOTE,
    has_single_quotes,
    is_standard,
    line_of_ditto_mark,
    standardised,
)
from .separators import NO_SEPARATOR, SPACES, detect_separator, first_lines, has_wide_gaps

_UNIT_SEPARATOR = "\x1f"  # in place of a separator that is not one byte


def split_cells(text: str, dialogue: Dialogue, names: Collection[str] = ()) -> CellGrid:
    if text.startswith("```"):  # copied from a chat or a README with its fence
        text = re.sub("(?m)^```.*", "", text)
    separator = dialogue.answers.get("separator") or detect_separator(text, names)
    dialogue.used["separator"] = separator
    if separator == SPACES and has_wide_gaps(first_lines(text)):
        text, separator = re.sub("(?m)^ +| +$", "", text), "\t"
        text = re.sub(" {2,}", separator, text)
    mark = separator if len(separator.encode()) == 1 else _UNIT_SEPARATOR
    separator, lines = mark if separator == NO_SEPARATOR else separator, first_lines(text)
    width = mode(len(line.split(None if separator == SPACES else separator)) for line in lines)
    limits.check_shape(0, width)
    codes, quotes = _as_standard_csv(text, separator, mark, has_single_quotes(lines, separator))
    line_ends = np.flatnonzero(codes == NEWLINE)
    is_in_cell = quotes.searchsorted(line_ends) % 2 == 1
    if is_in_cell.any() and (line := line_of_ditto_mark(codes, quotes, mark, width)):
        question = f"Line {line:,} seems to have a ditto mark. Write out the value that it repeats."
        dialogue.ask("ditto_marks", question)
    row_sizes = np.diff(line_ends[~is_in_cell], prepend=-1)
    limits.check_shape(int((row_sizes > 1).sum()), width, limits.ROWS_AROUND)
    is_from_r = _quotes_only_text(lines, separator)
    parser = _Parser(mark, int(row_sizes.max()), bool(is_in_cell.any()), is_from_r)
    columns, lengths = parser.columns(codes, width)
    lengths[row_sizes == 1] = 1  # Arrow gives an empty line the full width
    return grid_of(columns, lengths)._replace(is_from_r=is_from_r)


def _as_standard_csv(
    text: str, separator: str, mark: str, single_quotes: bool
) -> tuple[np.ndarray, np.ndarray]:
    codes, quotes = _encoded(text)
    is_loose = separator == SPACES or separator != mark or single_quotes
    if is_loose or not is_standard(codes, quotes, mark):
        return _encoded(standardised(text, separator, mark, single_quotes))
    return codes, quotes


def _encoded(text: str) -> tuple[np.ndarray, np.ndarray]:
    """The bytes, with a newline at their end, and the places of the quotation marks."""
    codes = np.frombuffer((text if text.endswith("\n") else f"{text}\n").encode(), np.uint8)
    return codes, np.flatnonzero(codes == QUOTE) if '"' in text else np.empty(0, int)


def _quotes_only_text(lines: list[str], separator: str) -> bool:
    """R quotes every name and label, and leaves numbers and its NA bare."""
    header, *rows = (line.split(separator) for line in lines)
    cells = {cell for row in rows for cell in row}
    is_bare = re.compile(r"NA|TRUE|FALSE|-?Inf|NaN|-?[0-9][-+0-9.,:e ]*").fullmatch
    bare = cells - {'""', ""}
    return set(header) == {'""'} and '""' in cells and bool(bare) and all(map(is_bare, bare))


class _Parser(NamedTuple):
    """Arrow's CSV parser, which wants every row to have the same number of cells."""

    mark: str
    longest_row: int  # in bytes
    has_newlines_in_cells: bool  # which slows it down
    has_bare_na: bool

    def columns(self, codes: np.ndarray, width: int) -> tuple[list[pa.ChunkedArray], np.ndarray]:
        """With the number of cells in each row. It is quickest when most rows have `width`."""
        others: list[csv.InvalidRow] = []
        try:
            table = self._parse(codes, width)
        except pa.ArrowInvalid:
            table = self._parse(codes, width, others)
        lengths = np.full(len(table) + len(others), width)
        if not others:
            return table.columns, lengths
        places = [row.number - 1 for row in others]
        lengths[places] = [row.actual_columns for row in others]
        widest = int(lengths.max())
        limits.check_shape(int((lengths > 1).sum()), widest, limits.ROWS_AROUND)
        padded = "".join(f"{it.text}{self.mark * (widest - it.actual_columns)}\n" for it in others)
        parts = [table, self._parse(padded.encode(), widest)]
        order = np.argsort(lengths != width, kind="stable").argsort(kind="stable")
        return pa.concat_tables(parts, promote_options="default").take(order).columns, lengths

    def _parse(
        self, codes: np.ndarray | bytes, width: int, others: list[csv.InvalidRow] | None = None
    ) -> pa.Table:
        """Rows of another width go to `others`. Arrow numbers them only on a single thread."""

        def set_aside(row: csv.InvalidRow) -> str:
            assert others is not None
            others.append(row)
            return "skip"

        names = [str(place) for place in range(width)]
        block_size = max(2**20, 2 * (self.longest_row + limits.MOST_COLUMNS))
        return csv.read_csv(
            pa.py_buffer(codes),
            csv.ReadOptions(use_threads=others is None, block_size=block_size, column_names=names),
            csv.ParseOptions(
                delimiter=self.mark,
                newlines_in_values=self.has_newlines_in_cells,
                ignore_empty_lines=False,
                invalid_row_handler=None if others is None else set_aside,
            ),
            csv.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(names, pa.large_string()),
                null_values=["NA"],
                strings_can_be_null=self.has_bare_na,
                quoted_strings_can_be_null=False,
            ),
        )
