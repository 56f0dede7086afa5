"""A visitor's place in the lessons."""

import os
from functools import cached_property, lru_cache
from pathlib import Path

from core.course.glossary import known_words
from core.course.lessons import Lesson, lesson_files, read_lesson
from core.export.link import Steps, Values

from ..state.cursor import Cursor
from ..state.keys import Key

OWN_LESSONS = "TREESTEP_LESSONS"  # the environment variable that `treestep --lessons` sets
GLOSSARY = "glossary"


def _its_step(cursor: LessonsCursor) -> str:
    return f"{cursor.lesson}-{cursor.step}"


class LessonsCursor(Cursor):
    page = section = "lessons"
    needs_table = False
    first_step = 1
    selection = ("clicked",)

    term: Key[str | None] = Key(None, lambda self: known_words(), any_table=True)
    lesson: Key[str] = Key(
        lambda self: GLOSSARY if self.term else next(iter(self.files)),
        lambda self: [*self.files, GLOSSARY],
        any_table=True,
    )
    step = Key(1, lambda self: Steps(self.last, 1), any_table=True)
    # The place of the step's slider among its values, and where clicks on its pictures have led.
    slid: Key[int | None] = Key(None, int, _its_step, any_table=True, in_link=False)
    clicked: Key[Values | None] = Key(None, dict, _its_step, any_table=True, in_link=False)

    @cached_property
    def files(self) -> dict[str, Path]:
        return lesson_files(*map(Path, filter(None, [os.environ.get(OWN_LESSONS)])))

    def read(self, name: str) -> Lesson | str:
        """A fault is told as text. A teacher sees a change to the file at once."""
        path = self.files[name]
        return _read(path, path.stat().st_mtime_ns)

    @property
    def last(self) -> int:
        lesson = self.lesson != GLOSSARY and self.read(self.lesson)
        return len(lesson.steps) if isinstance(lesson, Lesson) else 1

    def turn_to(self, place: int) -> None:
        self.lesson, self.step, self.term = [*self.files, GLOSSARY][place], 1, None

    def values(self) -> Values:
        return {"lesson": self.lesson} | super().values()

    def slide(self, place: int) -> None:
        self.slid, self.clicked = place, None


@lru_cache(maxsize=64)
def _read(path: Path, changed_at: int) -> Lesson | str:
    try:
        return read_lesson(path)
    except ValueError as error:
        return str(error)
