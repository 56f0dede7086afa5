"""The controls for a second file of test rows, which the confirmation and the sidebar share."""

from functools import partial

from ..state.confirmation import Confirmation
from ..state.files import File, Refusal
from ..state.second_file import SecondFile
from .controls import button, uploader
from .reading_options import choose_sheet, show_problem
from .text import say


def upload_test_file(confirmation: Confirmation, label: str, name: str, **looks: str) -> None:
    def take(file_name: str, raw: bytes) -> None:
        confirmation.offer(File.pack(file_name, raw), {})

    uploader(label, name, take, **looks)


def choose_test_sheet(
    confirmation: Confirmation, second: SecondFile, label: str, name: str
) -> None:
    if upload := second.upload:
        choose_sheet(
            upload, lambda sheet: confirmation.offer(upload.file, {"sheet": sheet}), name, label
        )


def show_test_problem(confirmation: Confirmation) -> None:
    """Of the file on offer, or else of the one in use, which a later choice may not suit."""
    selection, waiting = confirmation.source.selection_if_any, confirmation.waiting
    second = waiting or (selection.second_file if selection else None)
    if second is None or not (waiting or second.problem):
        return
    give_up = confirmation.dismiss if waiting else confirmation.remove_file
    label = "Dismiss this file" if waiting else "Go on without the test file"
    if (upload := second.upload) is None:
        say(second.problem.message if second.problem else "", "problem")
        button(label, give_up, type="tertiary")
        return
    read_again = partial(confirmation.offer, upload.file)
    problem = second.problem or Refusal(f"{upload.file.name} now fits the target and features.")
    with show_problem(problem, upload, read_again):
        if second.problem is None:
            button("Test on this file", partial(read_again, upload.dialogue.answers))
        choose_test_sheet(confirmation, second, "Sheet to try", "tried-sheet")
        button(label, give_up, type="tertiary")
