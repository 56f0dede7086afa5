"""A table, with all that a visitor has chosen and made on it.

Only the store changes. The edited table and its tree follow from the store whenever they are
asked for, so they cannot disagree with it.
"""

import secrets
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, takewhile

import pandas as pd

from core.analysis.painting import CLASS, blank_canvas
from core.data.columns import TargetGuess, guess_target
from core.data.generators import generate
from core.export.link import Values
from core.fit import fit
from core.reading.examples import Example

from .choices import Choices
from .edits import Version, edited
from .files import Answers, File, Upload, read_file, read_setup_file
from .memory import need_to_grow, room
from .store import Memo, Store, token_of
from .study import Selection, Study

MOST_SHARED_ROWS = 2_000
MOST_SHARED = 24  # of each kind, such as tables and trees
_SHARED = Memo()  # by all visitors


@dataclass(eq=False)
class Source:
    """From an example, from a file, or with neither from points placed by hand."""

    name: str  # its entry in the list of tables
    title: str
    tab_store: Store  # for the keys that hold whichever table is open
    example: Example | None = None
    file: File | None = None
    is_setup: bool = False  # the file is a saved setup
    generated: Values = field(default_factory=dict)  # for a copy: how its example was generated
    attached: dict[str, File] = field(default_factory=dict)  # second files and new rows, by key
    store: Store = field(default_factory=Store)
    memo: Memo = field(default_factory=Memo)

    @property
    def is_own(self) -> bool:
        """Whether it is the visitor's, and not an example as it comes."""
        return self.example is None or self.name != self.example.name

    @property
    def is_shared(self) -> bool:
        """Whether what follows from its choices is worked out once for all visitors.

        That holds for a small example with no file or edit of the visitor's.
        """
        if self._holds_own_rows:
            return False
        return int(self.generator_arguments.get("n_rows", 0)) <= MOST_SHARED_ROWS

    @property
    def _holds_own_rows(self) -> bool:
        return self.is_own or bool(self.attached)

    def shareable[Result](
        self, kind: str, key: Hashable, work_out: Callable[[], Result], most: int = 4
    ) -> Result:
        """As `memo`, but if the source `is_shared`, another visitor's result serves."""

        def find() -> Result:
            if self.is_shared:
                return _SHARED(kind, (self.name, key), work_out, MOST_SHARED)
            return work_out()

        return self.memo(kind, (key, self._holds_own_rows), find, most)

    @property
    def files(self) -> list[File]:
        return [*filter(None, [self.file]), *reversed(self.attached.values())]

    def drop_unused_files(self) -> None:
        """An attached file stays while a stored value names it, or Undo or Redo could."""
        changes = [*self.store.done, *self.store.undone]
        states = [self.store.values, *(it.before for it in changes), *(it.after for it in changes)]
        entries = (entry for state in states for entry in state.values() if isinstance(entry, dict))
        named = [entry.get("file") for entry in entries]
        self.attached = {key: file for key, file in self.attached.items() if key in named}

    @property
    def stated_target(self) -> str | None:
        """The target of an example or of points placed by hand. A file's has to be guessed."""
        return self.example.target if self.example else None if self.file else CLASS

    @property
    def not_features(self) -> Mapping[str, str]:
        """The columns that the file itself sets apart, each with the reason."""
        return self.upload.dialogue.not_features if self.upload else {}

    @property
    def target_guess(self) -> TargetGuess:
        table, token, _ = self.choices.counting.first_rows
        stated = self.upload.dialogue.target if self.upload else None
        return self.memo("target", token, lambda: guess_target(table, stated, self.not_features))

    @property
    def choices(self) -> Choices:
        return Choices(self)

    def fork(self) -> Source:
        """A source to try something on. It shares what has been worked out."""
        store, tab_store = Store(dict(self.store.values)), Store(dict(self.tab_store.values))
        return replace(self, store=store, tab_store=tab_store)

    @property
    def sheet(self) -> str:
        return str(self.store.values.get("sheet", ""))

    def answers_for(self, sheet: str) -> Answers:
        """Each sheet of a workbook keeps its own answers to the reader's questions."""
        answers: Answers = self.store.values.get(f"answers/{sheet}", {})
        return {**answers, "sheet": sheet} if sheet else answers

    @property
    def upload(self) -> Upload | None:
        if (file := self.file) is None or self.is_setup:
            return None
        answers = self.answers_for(self.sheet)
        return self.memo("upload", (*answers.items(),), lambda: read_file(file, answers), most=2)

    def read_as(self, upload: Upload) -> None:
        answers = {key: it for key, it in upload.dialogue.answers.items() if key != "sheet"}
        self.store.values |= {"sheet": upload.sheet, f"answers/{upload.sheet}": answers}
        self.memo("upload", (*self.answers_for(self.sheet).items(),), lambda: upload, most=2)

    @property
    def generator_arguments(self) -> Values:
        """The visitor's seed is added to the example's own."""
        if self.example is None or self.is_own or not self.example.generated:
            return self.generated
        choices, usual = self.choices, self.example.generated
        sliders = {name: choices[name] for name in choices.sliders}
        return usual | sliders | {"seed": usual["seed"] + choices["seed"]}

    @property
    def original(self) -> Version:
        """The table before any edit."""
        if upload := self.upload:
            if upload.problem:
                raise ValueError(upload.problem.message)
            return Version(upload.table, upload.token)
        arguments = self.generator_arguments
        key = tuple(arguments.values())
        return self.shareable("original", key, lambda: self._make(arguments), most=1)

    def _make(self, arguments: Values) -> Version:
        if example := self.example:
            table = generate(example.name, **arguments) if arguments else example.table()
            return Version(table, token_of(example.name, arguments))
        if self.file and (saved := read_setup_file(self.file).table) is not None:
            return Version(saved, self.file.digest)
        return Version(blank_canvas(), "points")

    @property
    def version(self) -> Version:
        """The table as it stands: the latest version that is at hand, and the edits since."""
        version, edits = self.original, self._edits()
        at_hand: Mapping[Hashable, Version] = self.memo.results.get("version", {})
        waiting = []
        for edit in reversed(edits):
            if edit["token"] in at_hand:
                version = at_hand[edit["token"]]
                break
            waiting.append(edit)
        for edit in reversed(waiting):
            version = self.memo("version", edit["token"], lambda: edited(version.table, edit))  # noqa: B023
        return version

    @property
    def table(self) -> pd.DataFrame:
        return self.version.table

    def edit(self, edit: Values, action: str, amends: bool = False) -> None:
        """Add an edit, or with `amends` put it in place of the last. A refused one raises."""
        path = f"edits/{self.original.token}/{len(self._edits()) - amends}"
        with self.store.change(action):
            self.store.values[path] = edit | {"token": secrets.token_hex(6)}
            self.version  # noqa: B018 (it is made now, so that a refusal takes the change back)

    def _edits(self) -> list[Values]:
        """They are filed under the table that they were made on, such as one sheet."""
        token = self.original.token
        edits = (self.store.values.get(f"edits/{token}/{number}", {}) for number in count())
        return list(takewhile(bool, edits)) if self.is_own else []

    @property
    def selection_if_any(self) -> Selection | None:
        try:
            return self.selection
        except ValueError:
            return None

    @property
    def selection(self) -> Selection:
        """The training and test rows, for which no tree has to grow. Raises as `study` does."""
        choices = self.choices
        return self.shareable("selection", choices.selection_token, lambda: Selection(choices), 1)

    @property
    def study_if_any(self) -> Study | None:
        try:
            return self.study
        except ValueError:
            return None

    @property
    def study(self) -> Study:
        """The tree that the choices give. Raises a ValueError with the cause if they give none."""
        choices = self.choices
        rows, settings = choices.selection_token, choices.settings

        def grow() -> Study | str:
            with room(need_to_grow(self.table)):
                try:
                    selection = self.selection
                    tree = fit(selection.training, settings, selection.validation)
                    return Study(selection, settings, tree, token_of(rows, _stated(settings)))
                except ValueError as error:
                    return str(error)

        study = self.shareable("study", (rows, settings), grow, most=1)
        if isinstance(study, str):
            raise ValueError(study)
        return study


def _stated(settings: object) -> Values:
    """Without the defaults, so that a new field of `Settings` changes no stored token."""
    return {name: it for name, it in vars(settings).items() if it != getattr(type(settings), name)}
