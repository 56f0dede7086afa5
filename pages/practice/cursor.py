"""A visitor's place on the Practice page: which of its views is open, and a cursor for each."""

from core.course.exercises import CRITERIA, KINDS
from core.export.link import Between, ListOf, Values
from core.export.worksheet import MOST_VARIANTS

from ..state.cursor import Cursor
from ..state.keys import Key
from .build_cursor import BuildCursor

VARIANTS = Between(1, 10**6)


class ExerciseCursor(Cursor):
    page, section = "practice", "exercises"

    kind = Key(next(iter(KINDS)), KINDS, any_table=True)
    measure = Key(CRITERIA[0], CRITERIA, any_table=True)
    variant = Key(1, VARIANTS, any_table=True)
    solved: Key[list[str]] = Key([], list, any_table=True, in_link=False)
    shows_solution = Key(False, about=lambda self: self.name, any_table=True, in_link=False)

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.measure}-{self.variant}"


class WorksheetCursor(Cursor):
    page, section = "practice", "exercises"  # so that the two share their measure

    measure = Key(CRITERIA[0], CRITERIA, any_table=True)
    variants = Key(2, Between(1, MOST_VARIANTS), any_table=True)
    first = Key(1, Between(1, VARIANTS.most - MOST_VARIANTS), any_table=True)
    title = Key("Decision trees", object, any_table=True)
    without: Key[list[str]] = Key([], ListOf(KINDS), any_table=True)


VIEWS: dict[str, type[Cursor]] = {
    "Build it yourself": BuildCursor,
    "Exercises": ExerciseCursor,
    "Worksheet": WorksheetCursor,
}
_BUILT = ("splits", "finished")  # in every link, whichever view is open


class PracticeCursor(Cursor):
    page = section = "practice"

    view = Key(next(iter(VIEWS)), list(VIEWS), any_table=True)

    @property
    def inner(self) -> Cursor:
        return VIEWS[self.view](self.source)

    def values(self) -> Values:
        return super().values() | _built(BuildCursor(self.source).values()) | self.inner.values()

    def write(self, values: Values) -> None:
        super().write(values)
        BuildCursor(self.source).write(_built(values))
        self.inner.write(values)

    def check(self, values: Values) -> None:
        super().check(values)
        self.inner.check(values)


def _built(values: Values) -> Values:
    return {name: values[name] for name in _BUILT if name in values}
