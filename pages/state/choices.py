"""What the sidebar holds for one table: the target, the features, the rows and the settings."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import pandas as pd

from core import Settings
from core.data.columns import default_task, id_like_columns
from core.data.dataset import Task
from core.data.features import distinct_values, holds_numbers, label
from core.data.holdout import LEAST_ROWS, TEST_SHARE
from core.explain.growth.methods import methods_for
from core.explain.wording import series
from core.export.link import SETTINGS, Between, ListOf, Values, settings_in
from core.induction.by_class import BY_CLASS, as_entries, class_names_in
from core.induction.clashes import idle_settings, needing_classes
from core.induction.criteria import CRITERIA
from core.induction.methods import BINNINGS, CUT_RULES, method_for
from core.induction.settings import LIMITS
from core.reading.examples import Example

from .counting import Counting
from .keys import Form, Key, derived
from .store import token_of

if TYPE_CHECKING:
    from .source import Source

MOST_PERCENT = 90
LEAST_ALPHA = 1e-12
UPLOAD_DEPTH = 4
OF_ROWS = ("seed", "validation_share", "shuffle")  # the settings that are no part of a method
# Where a generator's sliders can stand, by the names of its arguments.
SLIDERS: dict[str, list[float]] = {
    "n_rows": [20, 50, 100, 150, 200, 300, 400, 600, 1_000, 2_000, 5_000, 10_000],
    "noise": [twentieths / 20 for twentieths in range(21)],
    "share": [0.01, 0.02, 0.05, 0.1, 0.2, 0.5],
    "inputs": list(range(2, 11)),
    "horizon": [1, 2, 5, 10, 20, 40, 60],
}


class Choices(Form):
    """Defaults come from the table as it was before any edit, so that no edit moves them."""

    section = "choices"

    def _usual_target(self) -> str:
        stated, counting = self.source.stated_target, self.counting
        if stated in counting.columns:
            stated = None
        return counting.class_column or stated or self.source.target_guess.name

    def _targets(self) -> list[str]:
        class_column = self.counting.class_column
        return [class_column] if class_column else self._uncounted_columns()

    def _usual_task(self) -> Task:
        key = self.counting.rows.token, self.target
        return self.source.shareable("task", key, self._guess_task)

    def _guess_task(self) -> Task:
        column = self.counting.first_rows.table[self.target]
        task = default_task(column if holds_numbers(column) else self.target_column)
        return task if task in self._tasks() else "classification"

    def _tasks(self) -> list[Task]:
        key = self.counting.rows.token, self.target
        is_number = self.source.shareable(
            "is number", key, lambda: holds_numbers(self.target_column)
        )
        return ["classification", "regression"] if is_number else ["classification"]

    def _usual_features(self) -> list[str]:
        example, left_out = self.source.example, self.left_out
        if example and example.features and self.target == example.target:
            return [name for name in self.other_columns if name in example.features]
        return [name for name in self.other_columns if name not in left_out]

    def _usual_test(self) -> int:
        (table, token, _), target = self.counting.first_rows, self.target
        n_rows = self.source.shareable("known rows", (token, target), lambda: table[target].count())
        is_from_book = self.source.example and self.source.example.from_book
        return 0 if n_rows < LEAST_ROWS or is_from_book else round(100 * TEST_SHARE)

    def _usual_criterion(self) -> str:
        opening = self.opening.criterion
        return opening if opening in self._criteria() else self._criteria()[0]

    def _criteria(self) -> list[str]:
        task = self.task
        names = [name for name, criterion in CRITERIA.items() if task in criterion.tasks]
        return sorted(names, key=lambda name: name != "mse")

    def _cut_rules(self) -> tuple[str | None, ...]:
        method = method_for(self.criterion, self["merging"], self["c45_rules"])
        return None, *(BINNINGS if method.merges else CUT_RULES)

    def _columns(self) -> list[str]:
        table, token, _ = self.source.original
        return self.source.shareable("columns", token, lambda: list(table.columns))

    def _uncounted_columns(self) -> list[str]:
        counts = self.counts
        return [it for it in self._columns() if it not in counts] if counts else self._columns()

    def _sheet(self) -> str:
        return self.source.sheet

    def _sheet_and_target(self) -> str:
        return f"{self.source.sheet}/{self.target}"

    # One column of counts or weights, or a column of counts for each class. It is never guessed.
    counts: Key[list[str]] = Key([], lambda self: ListOf(self._columns()), about=_sheet)
    target: Key[str] = Key(_usual_target, _targets, about=_sheet)
    task: Key[Task] = Key(_usual_task, _tasks, about=_sheet_and_target)
    features: Key[list[str]] = Key(
        _usual_features, lambda self: ListOf(set(self.other_columns)), about=_sheet_and_target
    )
    test: Key[int] = Key(_usual_test, Between(0, MOST_PERCENT), about=_sheet)
    # The key of an attached file and the reader's answers. It takes the place of that share.
    test_file: Key[Values | None] = Key(None, dict, about=_sheet, in_link=False)
    validation_file: Key[Values | None] = Key(None, dict, about=_sheet, in_link=False)
    criterion: Key[str] = Key(_usual_criterion, _criteria, about=lambda self: self.task)
    cuts: Key[str | None] = Key(lambda self: self.opening.cuts, _cut_rules)

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        generated = source.example.generated if source.example and not source.is_own else {}
        self.sliders = [name for name in generated if name in SLIDERS]
        sliders = {name: Key(generated[name], SLIDERS[name]) for name in self.sliders}
        self.opening, settings = _opening(source.example)
        self.keys = sliders | self.keys | settings

    @derived
    def counting(self) -> Counting:
        chosen = set(self.counts)
        in_order = [name for name in self._columns() if name in chosen] if chosen else []
        return Counting(self.source, in_order)

    @property
    def target_column(self) -> pd.Series:
        """With each row as often as it counts."""
        return self.counting.rows.table[self.target]

    @property
    def other_columns(self) -> list[str]:
        target = self.target
        return [name for name in self._uncounted_columns() if name != target]

    @property
    def ids(self) -> dict[str, str]:
        """The columns that look like row names, each with the sign of it."""
        source, target = self.source, self.target
        table, token, _ = self.counting.first_rows

        def find() -> dict[str, str]:
            ignored = {*source.not_features, *self.counting.totals}
            ids = id_like_columns(table, target, ignored, source.original.table)
            # An example's numbers are all meant as features, such as the day of a share price.
            return {n: ids[n] for n in ids if not (source.example and holds_numbers(table[n]))}

        return source.shareable("ids", (token, target), find)

    @property
    def left_out(self) -> dict[str, str]:
        """The columns that are no features until asked for, each with the reason."""
        twins = self.source.example.give_aways(self.target) if self.source.example else []
        reasons = {name: f"looks like an ID: {sign}" for name, sign in self.ids.items()}
        stated = self.source.not_features
        reasons |= {name: stated[name] for name in self.other_columns if name in stated}
        reasons |= dict.fromkeys(self.counting.totals, "adds up the counts of the classes")
        twins = [name for name in twins if name not in self.counts]
        return reasons | dict.fromkeys(twins, "gives the target away")

    @property
    def unused(self) -> dict[str, str]:
        """Those of them that have not been brought in."""
        chosen = set(self.features)
        return {name: why for name, why in self.left_out.items() if name not in chosen}

    @property
    def test_share(self) -> int:
        """In percent: what is held out, or would be if the visitor asked for test rows."""
        return self.test or round(100 * TEST_SHARE)

    def second_file(self, role: str) -> Values | None:
        return self.test_file if role == "test" else self.validation_file

    @property
    def idle(self) -> set[str]:
        """The settings that do not go with the others. They keep their values for later."""
        values = {name: self[name] for name in SETTINGS}
        unfit = needing_classes(values)
        if self.task == "classification":
            unfit = [name for name in BY_CLASS if self._misfit(name, values[name])]
        return {*unfit, *idle_settings(values | {name: getattr(Settings, name) for name in unfit})}

    @property
    def class_names(self) -> list[str]:
        (table, token, _), target = self.counting.rows, self.target
        return self.source.shareable(
            "classes", (token, target), lambda: list(map(label, distinct_values(table[target])))
        )

    def _misfit(self, setting: str, entries: object) -> str:
        """Why a setting's class names are not this target's, as another target's are not; or ""."""
        if not entries or not (names := class_names_in(as_entries(setting, entries))):
            return ""
        if self.task == "regression":
            return f"“{setting}” names classes, but “{self.target}” is a number to predict."
        classes = self.class_names
        if unknown := sorted(names - set(classes)):
            return f"“{self.target}” has no class “{unknown[0]}”. It has: {series(classes, 12)}."
        if setting == "priors" and (absent := [name for name in classes if name not in names]):
            return f"The priors must name every class. They lack: {series(absent, 12)}."
        return ""

    def _once[Result](self, kind: str, work_out: Callable[[], Result]) -> Result:
        """A step asks for these many times, and they change only with the table or a choice."""
        return self.source.shareable(kind, self._state, work_out)

    @derived
    def _state(self) -> tuple[str, str, str]:
        stored = [it for it in self.source.store.values.items() if it[0].startswith(self.section)]
        return self.source.version.token, self.source.sheet, repr(stored)

    @property
    def settings(self) -> Settings:
        return self._once("settings", self._settings)

    def _settings(self) -> Settings:
        idle = self.idle
        return Settings(**{name: self[name] for name in SETTINGS if name not in idle})

    @property
    def selection_token(self) -> str:
        return self._once("selection token", self._selection_token)

    def _selection_token(self) -> str:
        """Stored work is filed under it, so a later choice adds to it only when it is made."""
        test = self._file_token(self.test_file) if self.test_file else self.test
        features, rows = sorted(self.features), [test, self["seed"], self["shuffle"]]
        if self.validation_file:
            rows.append(self._file_token(self.validation_file))
        return token_of(self.counting.rows.token, self.target, self.task, features, rows)

    def _file_token(self, given: Values) -> object:
        file = self.source.attached.get(given["file"])  # None if it has been lost
        return file and file.digest, given["answers"]

    @property
    def has_limits(self) -> bool:
        settings = self.settings
        return any(getattr(settings, name) != getattr(Settings, name) for name in LIMITS)

    def choose(self, name: str, value: object) -> None:
        what = {"target": "the target", "features": "the features"}.get(name, "a setting")
        self.update({name: value}, f"changed {what}")

    def count_by(self, columns: list[str]) -> None:
        """Features that were chosen by hand stay, less these columns."""
        values = {"counts": columns}
        if "features" in self:
            values["features"] = [name for name in self.features if name not in columns]
        self.update(values, "changed how the rows are counted")

    def update(self, values: Values, action: str) -> None:
        with self.source.store.change(action):
            for name, value in values.items():
                self[name] = value

    def use_method(self, name: str) -> None:
        if preset := methods_for(self.task).get(name):
            fields = [field for field in SETTINGS if field not in OF_ROWS]
            self.update({field: getattr(preset, field) for field in fields}, "chose a method")

    def lift_limits(self) -> None:
        self.update({name: getattr(Settings, name) for name in LIMITS}, "lifted the stopping rules")

    def values(self, in_full: bool = False) -> Values:
        """Short of `in_full`, only what differs from how the table opens."""
        return dict(self._values(True) if in_full else self._once("choices", self._values))

    def _values(self, in_full: bool = False) -> Values:
        settings, values = self.settings, {} if self.source.is_own else {"data": self.source.name}
        for name in self._link_keys():
            if name not in SETTINGS and (in_full or self[name] != self.default(name)):
                values[name] = self[name]
        for name in SETTINGS:
            if in_full or getattr(settings, name) != getattr(self.opening, name):
                values[name] = getattr(settings, name)
        return values

    def write(self, values: Values) -> None:
        settings = settings_in(values, self.opening)
        chosen = {name: values[name] for name in self.keys if name in values.keys() - SETTINGS}
        changed = [n for n in SETTINGS if getattr(settings, n) != getattr(self.opening, n)]
        super().write(chosen | {name: getattr(settings, name) for name in changed})
        self.check(chosen)
        for name in BY_CLASS:
            if misfit := self._misfit(name, getattr(settings, name)):
                raise ValueError(misfit)


@cache
def _opening(example: Example | None) -> tuple[Settings, dict[str, Key[Any]]]:
    """The settings that a table opens on, and a key for each that `Choices` does not declare."""
    opening = Settings(**example.settings) if example else Settings(max_depth=UPLOAD_DEPTH)
    names = [name for name in SETTINGS if name not in Choices.keys]
    return opening, {name: Key(getattr(opening, name), object) for name in names}
