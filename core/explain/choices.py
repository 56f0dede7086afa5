"""A table whose rows stand for things to choose: nodes, steps, trees."""

from collections.abc import Collection
from dataclasses import dataclass

MOST_ROWS = 150


@dataclass(frozen=True)
class ChoiceTable:
    header: list[str]
    rows: dict[int, list[str]]  # by the number that a click reports. The last cell is a remark
    chosen: int | None = None
    marked: Collection[int] = ()
    note: str = ""


def places_around(place: int, n_places: int) -> range:
    """As much of a long list as a table holds, around one place in it."""
    start = max(min(place - MOST_ROWS // 2, n_places - MOST_ROWS), 0)
    return range(start, min(start + MOST_ROWS, n_places))
