"""What one cell means to a tree that exists: a category, a number, or seconds.

`Feature.encode` reads text with these functions, and exported code holds a copy of those that it
needs. So they use only the standard library and the lists of markers.
"""

import math
import re
import unicodedata
from collections.abc import Hashable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from .markers import AMONG_LABELS, AMONG_NUMBERS

NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms to ASCII
GENOTYPE = re.compile(r"(?:([a-z])\1)+")  # AA, Aa and aa differ on purpose
PLAIN_NUMBER = re.compile(r"-?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
CURRENCY = r"(?:(?:R|US|[ACS]|HK|NZ)?\$|[€£¥￥₹₩₽₺₪]|CHF|EUR|USD|GBP|kr\.?|zł|Kč)"
SPACES = " \u00a0\u2009\u202f'\u2019"  # what may stand between thousands, besides a mark
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
CLOCK = (
    r"(?P<hours>[0-9]{1,7}):(?P<minutes>[0-5][0-9])(?::(?P<seconds>[0-5]?[0-9](?:\.[0-9]+)?))?"
    r"(?: ?(?P<half>[ap]m))?"
)
ZONE = r"z|utc|(?P<sign>[+-])(?P<zone_hours>[0-9]{1,2}):?(?P<zone_minutes>[0-9]{2})?"

# A cell's value under each decimal mark, or each order of day and month, that can read it.
Readings = dict[str, float]


def cell_in(row: Any, column: Hashable) -> Any:
    """A row's cell, even where the column's name has stray spaces."""
    if column in row:
        return row[column]
    for name, cell in row.items():
        if tidied(str(name)) == tidied(str(column)):
            return cell
    raise ValueError(f"The row has no column “{column}”.")


def label(value: object) -> str:
    """A cell as a person would write it: 3 for 3.0, and a date without its midnight."""
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0")  # adding zero turns -0.0 into 0.0
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)


def tidied(text: str) -> str:
    """Without stray or doubled spaces, and with each accent joined to its letter."""
    return unicodedata.normalize("NFC", " ".join(text.split()).strip(" \u200b\ufeff"))


def case_folded(text: str) -> str:
    """What is left when case, full-width letters and a closing full stop are set aside."""
    narrow = text if text.isascii() else text.translate(NARROW)
    return narrow.casefold().removesuffix(".") or text


def is_null(cell: object) -> bool:
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "NaN", "NaT", "<NA>")


class Categories:
    """The categories that a tree knows for one feature."""

    def __init__(self, known: Iterable[str]) -> None:
        self.known = set(known)

    def read(self, cell: object) -> str | None:
        """The one known category that a cell spells, or else a new one. None if it is missing."""
        if is_null(cell):
            return None
        if (text := label(cell)) in self.known:
            return text
        text = tidied(text)
        if text and text in self.by_tidy_text:
            return self.by_tidy_text[text]
        if not text or text in AMONG_LABELS:
            return None
        alike = self.by_meaning.get(self.meaning(text), [])
        return alike[0] if len(alike) == 1 else text

    @cached_property
    def by_tidy_text(self) -> dict[str, str]:
        # A name that is tidy already comes last, and so wins over its untidy twins.
        names = sorted(self.known, key=lambda name: (name == tidied(name), name))
        return {tidied(name): name for name in names}

    @cached_property
    def by_meaning(self) -> dict[float | str, list[str]]:
        alike: dict[float | str, list[str]] = {}
        for text, name in self.by_tidy_text.items():
            alike.setdefault(self.meaning(text), []).append(name)
        return alike

    @staticmethod
    def meaning(text: str) -> float | str:
        """Female and female mean the same, and so do 1, 1.0, 01 and TRUE."""
        folded = case_folded(text)
        digits = {"true": "1", "false": "0"}.get(folded, folded)
        if len(digits) < 100 and PLAIN_NUMBER.fullmatch(digits):
            return int(digits) if digits.isdecimal() else float(digits)  # a code has every digit
        return text if GENOTYPE.fullmatch(folded) else folded


def has_no_value(cell: object) -> bool:
    """Whether a cell among numbers, dates or durations is missing."""
    return tidied(str(cell)).upper() in ("", *AMONG_NUMBERS)


def number(cell: Any, decimal: str | None = None) -> float:
    """NaN if it is missing. `decimal` is the mark that the rest of its column has shown."""
    readings = number_readings(cell)
    if not readings:
        raise ValueError(f"“{cell}” is not a number. Write one such as 1234.5.")
    if decimal in readings:
        value = readings[decimal]
    elif len(readings) == 1 or "," not in str(cell):
        value = next(iter(readings.values()))  # a point alone is the decimal mark
    else:
        choices = " or ".join(map(label, readings.values()))
        raise ValueError(f"“{cell}” can be read in two ways. Write {choices}.")
    if math.isinf(value):
        raise ValueError(f"“{cell}” is an infinite value. Write a number such as 1234.5.")
    return value


def number_readings(cell: Any) -> Readings:
    if has_no_value(cell):
        return dict.fromkeys(".,", math.nan)
    if not isinstance(cell, str):  # by way of its text, so that a float32's 5.1 stays 5.1
        return dict.fromkeys(".,", float({"True": "1", "False": "0"}.get(str(cell), str(cell))))
    text, readings = undecorated(tidied(cell)), {}
    for decimal, thousands in (".,", ",."):
        if re.fullmatch(number_pattern(decimal, thousands), text):
            digits = re.sub(f"[{thousands}{SPACES}]", "", text)
            readings[decimal] = float(digits.replace(",", "."))
    return readings


def number_pattern(decimal: str, thousands: str) -> str:
    gap = f"[{thousands}{SPACES}]"
    grouped = (
        rf"[1-9][0-9]{{0,2}}(?:{gap}[0-9]{{3}})+|[1-9][0-9]?(?:{gap}[0-9]{{2}})+{gap}[0-9]{{3}}"
    )
    digits = rf"(?:(?:{grouped}|[0-9]+)(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"
    return rf"[+-]?(?:{digits}(?:[eE][+-]?[0-9]+)?|[Ii]nf(?:inity)?)"


def undecorated(text: str) -> str:
    """Without a currency sign; with a plain minus; with a percentage as hundredths."""
    text = re.sub("[\u2212\u2013]", "-", text.translate(NARROW))
    text = re.sub(f" ?{CURRENCY} ?", "", text, count=1)
    text = re.sub(r"^\((.*)\)$", r"-\1", text)
    text = re.sub(r"^([0-9.,]*[.,][0-9]+)-$", r"-\1", text)  # as ledgers have it
    return re.sub(" ?%$", "e-2", text)


def date(cell: Any, order: str | None = None) -> float:
    """Seconds since 1970 in UTC. `order` is the one that the rest of its column has shown."""
    readings = date_readings(cell)
    if not readings:
        raise ValueError(f"“{cell}” is not a date. Write one such as 2024-03-31.")
    if order in readings:
        return readings[order]
    if len(set(readings.values())) > 1:
        moments = (datetime(1970, 1, 1) + timedelta(seconds=it) for it in readings.values())
        choices = " or ".join(map(label, moments))
        raise ValueError(f"“{cell}” can be read in two ways. Write {choices}.")
    return next(iter(readings.values()))


def date_readings(cell: Any) -> Readings:
    orders = ("day_first", "month_first")
    if has_no_value(cell):
        return dict.fromkeys(orders, math.nan)
    text = tidied(str(getattr(cell, "start_time", cell))).lower()  # a period is its first moment
    found = re.fullmatch(
        r"(?P<first>[0-9]{1,4}|[a-z]+\.?)[-/. ](?P<second>[0-9]{1,2}|[a-z]+\.?),?[-/. ]"
        rf"(?P<third>[0-9]{{1,4}})(?:[ t,]+{CLOCK} ?(?:{ZONE})?)?",
        text,
    )
    if found is None:
        return {}
    readings = {}
    for order in orders:
        with suppress(ValueError, OverflowError):  # there is no such day in this order
            day = calendar_day(found["first"], found["second"], found["third"], order)
            readings[order] = (day + time_in_utc(found)).timestamp()
    return readings


def calendar_day(first: str, second: str, third: str, order: str) -> datetime:
    if first.isdecimal() and len(first) == 4:
        year, month, day = first, second, third
    elif first.isdecimal() and (order == "day_first" or not second.isdecimal()):
        day, month, year = first, second, third
    else:
        month, day, year = first, second, third
    if len(year) not in (2, 4):
        raise ValueError(f"“{year}” is not a year.")
    century = 0 if len(year) == 4 else 2000 if int(year) < 50 else 1900
    return datetime(century + int(year), month_number(month), int(day), tzinfo=UTC)


def month_number(month: str) -> int:
    start = month.removesuffix(".")
    for place, name in enumerate(MONTHS, 1):
        if len(start) >= 3 and name.startswith(start):
            return place
    return int(month)


def time_in_utc(found: re.Match[str]) -> timedelta:
    """How long after midnight in UTC a date's time of day is."""
    if found["hours"] is None:
        return timedelta()
    if int(found["hours"]) > (12 if found["half"] else 23):
        raise ValueError(f"A clock has no hour {found['hours']}.")
    ahead = timedelta(hours=int(found["zone_hours"] or 0), minutes=int(found["zone_minutes"] or 0))
    return clock_time(found) + (ahead if found["sign"] == "-" else -ahead)


def clock_time(found: re.Match[str]) -> timedelta:
    hours = int(found["hours"])
    if found["half"]:
        hours = hours % 12 + 12 * (found["half"] == "pm")
    seconds = float((found["seconds"] or "0")[:9])  # to the microsecond
    return timedelta(hours=hours, minutes=int(found["minutes"]), seconds=seconds)


def duration(cell: Any) -> float:
    """Seconds, from a timedelta or from text such as 7:30 or 7:30:15."""
    if has_no_value(cell):
        return math.nan
    if isinstance(cell, timedelta):
        return cell.total_seconds()
    text = tidied(str(cell)).lower()
    found = re.fullmatch(rf"(?P<minus>-)?(?:(?P<days>[0-9]{{1,7}}) days?,? )?{CLOCK}", text)
    if found is None:
        raise ValueError(f"“{cell}” is not a duration. Write one such as 7:30:00.")
    length = timedelta(days=int(found["days"] or 0)) + clock_time(found)
    return (-length if found["minus"] else length).total_seconds()
