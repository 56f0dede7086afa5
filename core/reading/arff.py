"""ARFF files, read as Weka reads them. Where Weka would drop text unseen, they are refused."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .arff_rows import ArffRows, read_rows
from .arff_words import GAP, split_words, unquoted
from .cells import Cells, Hint, as_text, usable_names
from .java_dates import DatePattern
from .limits import MOST_ROWS, check_shape, check_size, check_values
from .numbers import read_plain_numbers
from .questions import Dialogue, quote

_INDENT = r"^[\x00-\x09\x0b-\x20,]*+"
_START = re.compile(rf"(?i)(?:[{GAP}]++|%.*+)*+@(?:relation|attribute)(?![^\s'\"])")
_DATA = re.compile(rf"(?im){_INDENT}@data(?![^{GAP}%{{'\"])")
_DECLARATION = re.compile(rf"(?m){_INDENT}[^\n%].*")
_NUMBER = r"^[+-]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?[dDfF]?|NaN|Infinity)$"
_ISO_DATE = "yyyy-MM-dd'T'HH:mm:ss"
_LEFT_OUT = "\n\0"  # stands for a date that a sparse row leaves out


class Attribute(NamedTuple):
    name: str
    kind: Literal["numeric", "nominal", "string", "date"]
    levels: tuple[str, ...] = ()
    date_format: str = ""

    @property
    def default(self) -> str | None:
        """What a sparse row leaves out is stored as 0: the first level, or the start of 1970."""
        if self.kind == "nominal":
            return next(iter(self.levels), None)
        return {"numeric": "0", "date": _LEFT_OUT}.get(self.kind)


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def read_arff(text: str, dialogue: Dialogue, is_to_predict: bool = False) -> Cells:
    """A row that is to be predicted comes once, whatever its weight."""
    if (data := _DATA.search(text)) is None:
        raise ValueError("The ARFF file has no @data line, so it seems to be cut off.")
    header = text[: data.start()]
    attributes = _attributes(header)
    defaults = [attribute.default for attribute in attributes]
    rows = read_rows(text[data.end() :], header.count("\n") + 1, defaults)
    names = usable_names([attribute.name for attribute in attributes])
    table = pd.DataFrame(
        {
            name: _column(attribute, cells.combine_chunks(), rows.line_numbers)
            for name, attribute, cells in zip(names, attributes, rows.columns, strict=True)
        },
        copy=False,
    )
    if not is_to_predict and (rows.weights != 1).any():
        table = table.loc[table.index.repeat(_repeats(rows, dialogue))]
    hints: dict[str, Hint] = {name: "stored" for name in names if table[name].dtype == "str"}
    dialogue.target = names[-1]
    return Cells(table.set_axis(pd.RangeIndex(1, len(table) + 1)), hints)


def _attributes(header: str) -> list[Attribute]:
    check_shape(0, len(re.findall(rf"(?im){_INDENT}@attribute", header)))
    attributes: list[Attribute] = []
    for number, line in _declarations(header):
        if not attributes and re.match(f"(?i){_INDENT}@relation", line):
            continue
        keyword, *words = split_words(line, number)
        if keyword.lower() != "@attribute":
            raise ValueError(
                f"Line {number:,} starts with {quote(keyword)}, where @attribute or @data is "
                "expected. A comment must start with %."
            )
        attributes.append(_attribute(words, number))
    if not attributes:
        raise ValueError("The ARFF file declares no attributes.")
    return attributes


def _declarations(header: str) -> Iterator[tuple[int, str]]:
    """The lines that are neither empty nor comments, with their numbers."""
    number, counted = 1, 0
    for line in _DECLARATION.finditer(header):
        number, counted = number + header.count("\n", counted, line.start()), line.start()
        yield number, line[0]


def _attribute(words: list[str], number: int) -> Attribute:
    """What follows the type, such as a range or a weight, means nothing to a tree."""
    if len(words) < 2 or words[0] in ("{", "}"):
        raise ValueError(f"Line {number:,} must give an attribute's name and then its type.")
    name, kind, rest = unquoted(words[0]), unquoted(words[1]).lower(), words[2:]
    where = f"Line {number:,}, attribute {quote(name)},"
    if words[1] == "{":
        end = rest.index("}") if "}" in rest else None
        if end is None or "{" in rest[:end] or rest[end + 1 : end + 2] not in ([], ["{"]):
            raise ValueError(f"{where} must list its values between one {{ and one }} on one line.")
        return Attribute(name, "nominal", tuple(dict.fromkeys(map(unquoted, rest[:end]))))
    if kind in ("numeric", "real", "integer"):
        return Attribute(name, "numeric")
    if kind == "string":
        return Attribute(name, "string")
    if kind == "date":
        has_format = bool(rest) and rest[0] != "{"
        if has_format and rest[1:2] not in ([], ["{"]):
            raise ValueError(f"{where} needs quotation marks around its date format.")
        return Attribute(name, "date", date_format=unquoted(rest[0]) if has_format else _ISO_DATE)
    if kind == "relational":
        raise ValueError(f"{where} is relational, which a table cannot hold.")
    raise ValueError(
        f"{where} has the type {quote(kind)}. The types are numeric, string, date and a list of "
        "values in braces. A name with a space needs quotation marks around it."
    )


def _column(attribute: Attribute, cells: pa.Array, line_numbers: np.ndarray) -> pd.Series:
    """Numbers stay text, and are typed with those of every other kind of file."""

    def require(fits: pa.Array | np.ndarray, complaint: str) -> None:
        if (is_stray := np.asarray(cells.is_valid()) & ~np.asarray(fits)).any():
            row = int(is_stray.argmax())
            raise ValueError(
                f"Line {line_numbers[row]:,} has {quote(cells[row].as_py())} for the attribute "
                f"{quote(attribute.name)}, {complaint}. Correct it, or write ? for a missing value."
            )

    if attribute.kind == "numeric":
        if read_plain_numbers(cells) is None:
            cells = pc.ascii_trim_whitespace(cells)
            require(pc.match_substring_regex(cells, _NUMBER).fill_null(True), "which is numeric")
            cells = pc.ascii_rtrim(cells, "dDfF")  # Java's marks for a double and a float
        return pd.Series(as_text(cells))
    if attribute.kind == "string":
        return pd.Series(as_text(cells)).astype("category")
    if attribute.kind == "date":
        moments = _moments(attribute, cells)
        require(moments.is_valid(), f"whose dates have the form {quote(attribute.date_format)}")
        return pd.Series(moments.to_pandas())
    levels = pa.array(attribute.levels, pa.large_string())
    codes = pc.index_in(cells, levels)
    require(codes.is_valid(), f"which declares only {quote(', '.join(attribute.levels))}")
    return pd.Series(pd.Categorical.from_codes(codes.fill_null(-1), pd.Index(as_text(levels))))


def _moments(attribute: Attribute, cells: pa.Array) -> pa.Array:
    """Null for each cell that is no date."""
    try:
        pattern = DatePattern(attribute.date_format)
    except ValueError as error:
        raise ValueError(
            f"The attribute {quote(attribute.name)} has the date format "
            f"{quote(attribute.date_format)}, but {error}."
        ) from error
    encoded = cells.dictionary_encode()
    distinct = [
        0 if text == _LEFT_OUT else pattern.read(text) for text in encoded.dictionary.to_pylist()
    ]
    return pa.array(distinct, pa.timestamp("us")).take(encoded.indices)


def _repeats(rows: ArffRows, dialogue: Dialogue) -> np.ndarray:
    """How often each row is to count. A row of weight 3 is worth three rows to a tree."""
    weights = np.minimum(rows.weights, MOST_ROWS + 1)
    if (is_fraction := weights % 1 > 0).any():
        row = is_fraction.argmax()
        question = (
            f"Line {rows.line_numbers[row]:,} has the weight {weights[row]:g}, "
            "but a row can only count a whole number of times."
        )
        dialogue.ask("weights", question)
    if dialogue.answer("weights") == "ignore":
        dialogue.notes.append("The file's weights were ignored, so each row counts once.")
        return np.ones(len(weights), np.int64)
    repeats: np.ndarray = np.floor(weights + 0.5).astype(np.int64)
    if not 0 < repeats.sum() <= MOST_ROWS:
        total = f"more than the limit of {MOST_ROWS:,}" if repeats.any() else "no"
        question = f"With each row repeated as often as its weight says, there are {total} rows."
        dialogue.ask("weights", question, only="ignore")
    check_values(int(repeats.sum()), len(rows.columns))
    check_size(int(repeats @ rows.line_lengths), unpacked=True)
    dialogue.notes.append(
        f"Each row was repeated as often as its weight says, so {len(repeats):,} rows became "
        f"{repeats.sum():,}. Copies of one row can be among both the training and the test rows."
    )
    return repeats
