"""Dates and times as people write them."""

import re

import pandas as pd

from .questions import Dialogue, quote

_TIME = r"(?:[ T,]+[0-9]{1,2}:[0-9]{2}[0-9:.]*(?: ?[AaPp][Mm])?(?: ?(?:Z|UTC|[+-][0-9:]{2,5}))?)?"
_YEAR_FIRST = r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}"
_YEAR_LAST = (  # 1.2.24 could be a version number, so short years need slashes or full width
    r"[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}|(?:[0-9]{1,2}/){2}[0-9]{2}"
    r"|(?:[0-9]{2}[-.]){2}[0-9]{2}"
)
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]*\.?"
_DAY_IN_WORDS = rf"(?:[0-9]{{1,2}}[ -]{_MONTH}|{_MONTH} [0-9]{{1,2}}),?[ -]"
_IN_WORDS = rf"{_DAY_IN_WORDS}(?:[0-9]{{2}}){{1,2}}"
_DATE = f"(?:{_YEAR_FIRST}|{_YEAR_LAST}|{_IN_WORDS}){_TIME}"
_LENGTH = r"-?[0-9]{1,4}:[0-5][0-9](?::[0-5][0-9](?:\.[0-9]+)?)?(?: ?[AaPp][Mm])?"
MOMENT = f"^(?:{_DATE}|{_LENGTH})$"


def is_moment(cell: str) -> bool:
    return bool(re.fullmatch(MOMENT, cell))


def looks_like_date(cells: pd.Series) -> pd.Series:
    return cells.str.fullmatch(_DATE)


def read_dates(cells: pd.Series, dialogue: Dialogue) -> pd.Series:
    """Moments in time, with NaT for each cell that is no date."""
    dates = cells.where(looks_like_date(cells))
    numbered = dates.str.fullmatch(f"(?:{_YEAR_LAST}){_TIME}")
    if numbered.any():  # put the year first, since pandas reads that form much faster
        order = r"\3-\2-\1" if _day_comes_first(dates[numbered], dialogue) else r"\3-\1-\2"
        turned = dates.str.replace("^([0-9]+).([0-9]+).([0-9]+)", order, regex=True)
        turned = turned.str.replace("^([0-4][0-9]-)", r"20\1", regex=True)
        dates = dates.mask(numbered, turned.str.replace("^([0-9]{2}-)", r"19\1", regex=True))
    if dates.str.match(_DAY_IN_WORDS).any():  # pandas would choose the century by today's date
        for century, years in (("20", "[0-4][0-9]"), ("19", "[5-9][0-9]")):
            short = f"^({_DAY_IN_WORDS})({years}{_TIME})$"
            dates = dates.str.replace(short, rf"\g<1>{century}\g<2>", regex=True)
    moments = pd.to_datetime(dates, format="mixed", errors="coerce", utc=True)
    # pandas would take 2024-13-01 for the 13th of January.
    moments = moments.mask(dates.str.match("[0-9]{4}[-/.](?:1[3-9]|[2-9][0-9])"))
    return moments.dt.tz_localize(None).dt.as_unit("us")


def looks_like_time(cells: pd.Series) -> pd.Series:
    return cells.str.fullmatch(_LENGTH)


def read_times(cells: pd.Series) -> pd.Series:
    """7:30 and 7:30:15 as lengths of time, with NaT for each cell that is neither."""
    times = cells.where(looks_like_time(cells)).str.lower()
    parts = times.str.extract("([0-9]+):([0-9]+):?([0-9.]+)?").astype(float)
    on_a_clock = parts[0] % 12 + 12 * times.str.endswith("pm")
    hours = parts[0].mask(times.str.endswith("m"), on_a_clock)
    seconds = hours * 3600 + parts[1] * 60 + parts[2].fillna(0)
    seconds = seconds.mask(times.str.startswith("-"), -seconds)
    return pd.to_timedelta((seconds * 1e6).round(), unit="us").dt.as_unit("us")


def _day_comes_first(dates: pd.Series, dialogue: Dialogue) -> bool:
    days = dates.str.replace("[ T,].*", "", regex=True).drop_duplicates()
    parts = days.str.extract("([0-9]+).([0-9]+)").astype(int)
    first_is_day, second_is_day = parts[0] > 12, parts[1] > 12
    if first_is_day.any() and second_is_day.any():
        one, other = (
            dates.loc[is_day[is_day].index].iloc[0] for is_day in (first_is_day, second_is_day)
        )
        raise ValueError(
            f"Column “{dates.name}” has the day first in {quote(one)} and the month first in "
            f"{quote(other)}. Write all its dates one way, such as 2024-03-31."
        )
    differ = parts[0] != parts[1]
    if first_is_day.any() or second_is_day.any() or not differ.any():
        return bool(first_is_day.any())
    row = differ[differ].index[0]
    question = f"In column “{dates.name}”, row {row}, {quote(dates[row])} can be read as two dates."
    return dialogue.ask("date_order", question, str(dates.name)) == "day_first"
