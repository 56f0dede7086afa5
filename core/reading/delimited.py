"""Bytes to text, and text to a grid of cells."""

import codecs
import csv
import io
import re
from collections.abc import Collection
from itertools import islice

import chardet
import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from . import limits
from .cells import ROWS_OF_TEXT, CellGrid, make_grid
from .questions import Dialogue, quote

SEPARATORS = [",", ";", "\t", "|"]
SPACES, NO_SEPARATOR = " ", "none"
_ROWS_AT_ONCE = 500  # Python's strings are large, so they are packed away in small lots
csv.field_size_limit(limits.MOST_BYTES)


def decode(raw: bytes, dialogue: Dialogue) -> str:
    """The text, with every kind of line end as a newline."""
    encoding = dialogue.answers.get("encoding") or _detect_encoding(raw)
    try:
        dialogue.used["encoding"] = codecs.lookup(encoding).name
        text = raw.decode(encoding).removeprefix("\ufeff").removesuffix("\x1a")
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"The file cannot be read as {encoding} text ({error}). Save it again as “CSV UTF-8”."
        ) from error
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise ValueError("The file is empty.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(
            f"Line {line:,} holds a null character, so the file is damaged or not text."
        )
    if re.match(r'(?i)\s*(<\?xml|<!doctype|<html|<table|\[\s*\{|\{\s*"|%PDF|\{\\rtf)', text):
        raise ValueError(
            "This is a web page, a document or JSON, not a table. Open it in a spreadsheet and "
            "save it as CSV, or copy its cells and paste them on the Data page."
        )
    if "encoding" not in dialogue.answers and not dialogue.used["encoding"].startswith("utf"):
        word = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)
        dialogue.notes.append(
            f"The file does not name its encoding, so it was read as {encoding}. If "
            f"{quote(word[0] if word else text)} is misspelt, choose another text encoding."
        )
    return text


def split_cells(text: str, dialogue: Dialogue, names: Collection[str] = ()) -> CellGrid:
    """A first line that is one of `names` heads a file of one column."""
    if text.startswith("```"):  # copied from a chat or a README with its fence
        text = re.sub("(?m)^```.*", "", text)
    head = text[:200_000].lstrip("\n").split("\n")
    separator = dialogue.answers.get("separator") or _detect_separator(head, names)
    dialogue.used["separator"] = separator
    if separator == SPACES:
        text = re.sub(r"(?m)^ +| +$", "", text.replace("\t", " "))
    mark = "\0" if separator == NO_SEPARATOR else separator
    unquoted = (re.sub('"[^"]*"', "", line) for line in head[:20] if mark != SPACES)
    width = max((line.count(mark) + 1 for line in unquoted if '"' not in line), default=1)
    limits.check_shape(0, width)
    limits.check_shape(_count_rows(text), 1, limits.ROWS_AROUND)
    if '"' in text or mark == SPACES:
        return make_grid(_split_quoted(text, mark))
    lines = pc.split_pattern(pa.array([text.removesuffix("\n")], pa.large_string()), "\n")
    return make_grid(pa.chunked_array([pc.split_pattern(lines.flatten(), mark)]))


def _detect_encoding(raw: bytes) -> str:
    if raw.isascii() and b"\0" not in raw:
        return "utf-8"
    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(raw, encoding_era=era, prefer_superset=True, max_bytes=len(raw))
    if found["encoding"] is None:
        raise ValueError(
            "This is not a text file, a spreadsheet or a Parquet file. Save the table as CSV."
        )
    return found["encoding"]


def _detect_separator(head: list[str], names: Collection[str]) -> str:
    if head[0].strip(' "') in names:
        return NO_SEPARATOR
    sample = "\n".join(head[:40])[:20_000]
    present = [mark for mark in SEPARATORS if mark in sample]
    if len(present) > 1:
        dialect = clevercsv.Detector().detect(sample, delimiters=present)
        return dialect.delimiter if dialect and dialect.delimiter else NO_SEPARATOR
    if present:
        return present[0]
    # Many old data sets are lined up with spaces. Words alone could be one column of phrases.
    widths = {len(line.split()) for line in sample.split("\n")[1:-1]} - {0}
    has_numbers = re.search(r"(?<!\S)-?[0-9.]+(?!\S)", sample)
    return SPACES if len(widths) == 1 and widths != {1} and has_numbers else NO_SEPARATOR


def _count_rows(text: str) -> int:
    """Quickly, and with care only where the limit is at stake."""
    if (n_lines := text.count("\n")) <= limits.MOST_ROWS:
        return n_lines
    codes = np.frombuffer(text.encode(), np.uint8)
    ends = np.flatnonzero(codes == ord("\n"))
    is_quoted = np.searchsorted(np.flatnonzero(codes == ord('"')), ends) % 2 == 1
    return int((~is_quoted & (np.diff(ends, prepend=-1) > 1)).sum())


def _split_quoted(text: str, separator: str) -> pa.ChunkedArray:
    if separator != SPACES and '" ' in text:  # spaces between a closing quote and the separator
        mark = re.escape(separator)
        text = re.sub(rf'((?:^|{mark}) *"(?:[^"]|"")*+") *(?={mark}|$)', r"\1", text, flags=re.M)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    lots = []
    try:
        while lot := list(islice(reader, _ROWS_AT_ONCE)):
            lots.append(pa.array(lot, ROWS_OF_TEXT))
    except csv.Error as error:
        raise ValueError(
            f"A quotation mark is unclosed or out of place, at or before line {reader.line_num:,} "
            f"({error})."
        ) from error
    return pa.chunked_array(lots, ROWS_OF_TEXT)
