"""Rewrite loosely quoted text as standard CSV, so that one strict parser can read it."""

import re

import numpy as np

from .separators import SPACES

QUOTE, NEWLINE = ord('"'), ord("\n")
_DOUBLED = r'"(?P<doubled>(?:[^"]|"")*+)"'
_ESCAPED = r'"(?P<escaped>(?:[^"\\]|\\.)*+)"'  # as R's write.table has it
_SINGLE = r"'(?P<single>(?:[^'\\\n]|''|\\.)*+)'"


def is_standard(codes: np.ndarray, quotes: np.ndarray, mark: str) -> bool:
    """Whether each quotation mark opens a cell, closes one or is doubled. `quotes` are places."""
    is_edge = np.zeros(256, bool)
    is_edge[[ord(mark), NEWLINE, QUOTE]] = True
    # The text ends in a newline, which also stands in for what is before its start.
    is_open, is_closed = is_edge[codes[quotes[::2] - 1]], is_edge[codes[quotes[1::2] + 1]]
    return bool(len(quotes) % 2 == 0 and is_open.all() and is_closed.all())


def line_of_ditto_mark(codes: np.ndarray, quotes: np.ndarray, mark: str, width: int) -> int | None:
    """Two ditto marks, one under the other, would make one cell of the rows between them."""
    opening, closing, edges = quotes[::2], quotes[1::2], [ord(mark), NEWLINE]
    stand_alone = np.isin(codes[opening + 1], edges) & np.isin(codes[closing - 1], edges)
    for start, end in zip(opening[stand_alone], closing[stand_alone], strict=True):
        n_lines, n_marks = ((codes[start:end] == code).sum() for code in (NEWLINE, ord(mark)))
        if n_marks == n_lines * (width - 1) > 0:
            return int((codes[:start] == NEWLINE).sum()) + 1
    return None


def has_single_quotes(lines: list[str], separator: str) -> bool:
    gap = re.escape(separator)
    cell = re.compile(rf"(?:^|{gap}) *{_SINGLE} *(?:{gap}|$)")
    return sum(bool(cell.search(line)) for line in lines) >= len(lines) / 2


def standardised(text: str, separator: str, mark: str, single_quotes: bool) -> str:
    """With `mark` between the cells. A quotation mark that does not enclose a cell is text."""
    gap, padding = re.escape(separator), " *"
    loose_gap = gap if separator != mark else "(?!)"
    if separator == SPACES:
        text = re.sub(r"(?m)^[ \t]+|[ \t]+$", "", text)
        gap, padding, loose_gap = r" \t", "", r"[ \t]{2,}|\t"
    quoted = "|".join([_DOUBLED, _ESCAPED, *[_SINGLE] * single_quotes])
    enclosed = rf"{padding}(?:{quoted}){padding}(?![^{gap}\n])"
    bare = rf'(?P<bare>[^{gap}\n"]*+"[^{gap}\n]*)'

    def rewrite(found: re.Match[str]) -> str:
        kind = found.lastgroup or ""
        if kind == "gap":
            return mark
        cell = found[kind]
        if kind == "bare" and cell.lstrip().startswith('"') and cell.count('"') % 2:
            line = text.count("\n", 0, found.start()) + 1
            raise ValueError(f"A quotation mark is unclosed or out of place, in line {line:,}.")
        if kind in ("escaped", "single"):
            cell = re.sub(r"""\\(["'])""", r"\1", cell)
        if kind == "single":
            cell = cell.replace("''", "'")
        return '"{}"'.format(cell if kind == "doubled" else cell.replace('"', '""'))

    return re.sub(rf"(?<![^{gap}\n])(?:{enclosed}|{bare})|(?P<gap>{loose_gap})", rewrite, text)
