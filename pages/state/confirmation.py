"""What a visitor has answered about their own table, and a test file that is on its way in."""

from typing import Literal

from core.export.link import Values

from .files import Answers, File
from .keys import Form, Key
from .second_file import SecondFile, read_second_file

type Testing = Literal["share", "file", "none"]


class Confirmation(Form):
    """These keys only say what is on screen, so Undo passes them by."""

    section = "confirmation"

    def _sheet(self) -> str:
        return self.source.sheet

    is_done = Key(False, about=_sheet)
    wants_file = Key(False, about=_sheet)
    # A test file that could not be used, as `Choices.test_file` would hold it.
    offered: Key[Values | None] = Key(None, dict, about=_sheet)

    @property
    def is_due(self) -> bool:
        """An example, a setup and points placed by hand come with their answers."""
        return self.source.upload is not None and not self.is_done

    @property
    def testing(self) -> Testing:
        choices = self.source.choices
        if choices.test_file or self.wants_file:
            return "file"
        return "share" if choices.test else "none"

    def test_by(self, testing: Testing) -> None:
        """Until a second file has come, the test rows stay as they are."""
        self.wants_file = testing == "file"
        if testing != "file":
            choices = self.source.choices
            self.dismiss()
            share = choices.test_share if testing == "share" else 0
            choices.update({"test_file": None, "test": share}, "changed how the tree is tested")

    def offer(self, file: File, answers: Answers) -> None:
        """Test on this file. If it cannot be used, the test rows stay as they were."""
        given = {"file": file.key, "answers": dict(answers)}
        self.source.attached[file.key] = file
        self.offered = given
        self.source.drop_unused_files()
        if self._read(given).problem is None:
            del self.offered, self.wants_file
            self.source.choices.update({"test_file": given}, "chose a test file")

    @property
    def waiting(self) -> SecondFile | None:
        """The file on offer, as it reads with the present target and features."""
        return self._read(self.offered) if self.offered and self.source.selection_if_any else None

    def dismiss(self) -> None:
        del self.offered
        self.source.drop_unused_files()

    def remove_file(self) -> None:
        del self.wants_file
        self.dismiss()
        self.source.choices.update({"test_file": None}, "removed the test file")

    def _read(self, given: Values) -> SecondFile:
        choices, selection = self.source.choices, self.source.selection
        return selection.memo(
            "offered", repr(given), lambda: read_second_file(choices, selection.training, given), 1
        )
