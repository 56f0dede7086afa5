"""How exported code reads a cell. `python_code.py` copies in the functions that a tree needs.

They do for one value, with the standard library alone, what `Feature.encode` does for a column.
"""

import math
from datetime import UTC, datetime
from typing import Any


def number(cell: Any) -> float:
    return math.nan if is_missing(cell) else float(cell)


def date(cell: Any) -> float:
    """Seconds since 1970 in UTC, from a date or from text such as 2024-03-31."""
    if is_missing(cell):
        return math.nan
    moment = datetime.fromisoformat(str(getattr(cell, "start_time", cell)))
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def duration(cell: Any) -> float:
    """Seconds, from a timedelta or from text such as 7:30 or 7:30:15."""
    if is_missing(cell):
        return math.nan
    if isinstance(cell, str):
        return sum(float(part) * 60.0 ** (2 - at) for at, part in enumerate(cell.split(":")))
    return float(cell.total_seconds())


def category(cell: Any, known: list[str]) -> str | None:
    """The known category that a cell names, so that 1, 1.0 and "1" are one. None if missing."""
    text = str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
    if is_missing(cell) and not (text == "" and text in known):
        return None
    if text in known:
        return text
    return {as_number(name): name for name in known}.get(as_number(text), text)


def is_missing(cell: Any) -> bool:
    if isinstance(cell, str):
        return cell == ""
    return str(cell) in ("None", "nan", "NaT", "<NA>")


def as_number(text: str) -> float | str:
    try:
        return float({"true": "1", "false": "0"}.get(text.lower(), text))
    except ValueError:
        return text
