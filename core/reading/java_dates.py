"""Dates under a pattern of Java's SimpleDateFormat, which is how ARFF files declare them."""

import re
from datetime import datetime, timedelta

from .questions import quote

_PIECE = re.compile(r"(?P<field>(?P<letter>[A-Za-z])(?P=letter)*)|''|'(?:[^']|'')*'|.", re.DOTALL)
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ZONE_HOURS = {
    **{"z": 0, "utc": 0, "gmt": 0, "cest": 2, "cet": 1, "eest": 3, "eet": 2, "jst": 9},
    **{"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
}
_OFFSET = r"(?:gmt)?[+-](?:[0-9]{4}|[0-9]{1,2}:[0-9]{2}|[0-9]{2})"
_ZONE = f"(?:{_OFFSET}|{'|'.join(_ZONE_HOURS)})(?![0-9:+-])"
# Java reads Y as the year of a numbered week, but without weeks its writer meant the year.
_SAME_AS = {"Y": "y", "L": "M", "Z": "z", "X": "z"}
_HOURS = {"H": range(24), "k": range(1, 25), "K": range(12), "h": range(1, 13)}
_NUMBERS = "yMdDHkKhmsS"
YEARS_BACK = 80  # a year of two digits lies in the century that began so many years ago


class DatePattern:
    """As in Java, a field left out is that of 1970-01-01, and text after the date is ignored."""

    def __init__(self, pattern: str) -> None:
        pieces = list(_PIECE.finditer(pattern))
        fields = [piece["field"] for piece in pieces if piece["field"]]
        self._letters = [_SAME_AS.get(field[0], field[0]) for field in fields]
        self._has_short_year = any(field in ("y", "yy", "Y", "YY") for field in fields)
        following = [*(piece["field"] for piece in pieces[1:]), None]
        parts = [
            _field(piece["field"], after) if piece["field"] else _literal(piece[0])
            for piece, after in zip(pieces, following, strict=False)
        ]
        self._expression = re.compile("".join(parts), re.ASCII)
        if not fields:
            raise ValueError("it names no part of a date")

    def read(self, text: str) -> datetime | None:
        """In UTC if the text names a zone. None if it is no date of this pattern."""
        if (found := self._expression.match(text)) is None:
            return None
        fields = dict(zip(self._letters, map(str.lower, found.groups()), strict=True))
        try:
            return self._day(fields) + _time(fields) - _offset(fields.get("z", "utc"))
        except ValueError, OverflowError:  # the 30th of February, or 25 o'clock
            return None

    def _day(self, fields: dict[str, str]) -> datetime:
        year, month = fields.get("y", "1970"), fields.get("M", "1")
        month_number = int(month) if month.isdigit() else _place(month, _MONTHS) + 1
        day_number, year_number = int(fields.get("d", 1)), int(year)
        if self._has_short_year and len(year) == 2:
            today = datetime.now()
            start = (today.year - YEARS_BACK, today.month, today.day)
            year_number += start[0] // 100 * 100
            year_number += 100 * ((year_number, month_number, day_number) <= start)
        day = datetime(year_number, month_number, day_number)
        if "D" in fields:
            day = datetime(year_number, 1, 1) + timedelta(int(fields["D"]) - 1)
            agrees = ("M" not in fields or day.month == month_number) and day.year == year_number
            if not agrees or day.day != int(fields.get("d", day.day)):
                raise ValueError("The day of the year does not fit the rest of the date.")
        if "E" in fields and "d" in fields and _place(fields["E"], _DAYS) != day.weekday():
            raise ValueError("The date fell on another day of the week.")
        return day


def _is_number(field: str) -> bool:
    letter = _SAME_AS.get(field[0], field[0])
    return letter in _NUMBERS and not (letter == "M" and len(field) > 2)


def _field(field: str, next_field: str | None) -> str:
    """A number takes every digit there is, unless another number follows it directly."""
    words = {"M": _names(_MONTHS), "E": _names(_DAYS), "a": "am|pm", "z": _ZONE}
    letter = _SAME_AS.get(field[0], field[0])
    if _is_number(field):
        most_digits = len(field) if next_field and _is_number(next_field) else 9
        return rf"[ \t]*+([0-9]{{1,{most_digits}}}+)"
    if letter not in words:
        raise ValueError(f"{quote(field)} is not a part of a date that can be read")
    return rf"[ \t]*+((?i:{words[letter]}))"


def _literal(piece: str) -> str:
    if piece == "'":
        raise ValueError("a quotation mark in it is not closed")
    is_quoted = piece.startswith("'") and piece != "''"
    return re.escape((piece[1:-1] if is_quoted else piece).replace("''", "'"))


def _names(names: tuple[str, ...]) -> str:
    return "|".join(f"{name}|{name[:3]}" for name in names)


def _place(name: str, names: tuple[str, ...]) -> int:
    return next(place for place, full in enumerate(names) if full.startswith(name))


def _time(fields: dict[str, str]) -> timedelta:
    letter = next((letter for letter in _HOURS if letter in fields), "K")
    hours, minutes, seconds, thousandths = (int(fields.get(it, 0)) for it in (letter, *"msS"))
    if hours not in _HOURS[letter] or max(minutes, seconds) > 59 or thousandths > 999:
        raise ValueError("The clock has no such time.")
    is_afternoon = fields.get("a") == "pm"
    hours = hours % 12 + 12 * is_afternoon if letter in "Kh" else hours % 24
    if "a" in fields and is_afternoon != (hours >= 12):
        raise ValueError("The hour lies in the other half of the day.")
    return timedelta(hours=hours, minutes=minutes, seconds=seconds, milliseconds=thousandths)


def _offset(zone: str) -> timedelta:
    if zone in _ZONE_HOURS:
        return timedelta(hours=_ZONE_HOURS[zone])
    digits = zone.removeprefix("gmt")[1:].replace(":", "")
    hours, minutes = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
    if hours > 23 or minutes > 59:
        raise ValueError("No time zone is that far from UTC.")
    return timedelta(hours=hours, minutes=minutes) * (-1 if "-" in zone else 1)
