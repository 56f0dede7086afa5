"""Choose the rows that are held out."""

from core.export.link import Between

from ..components.controls import Binding, bound, kept_place, number, toggle
from ..components.testing import choose_test_sheet, upload_test_file
from ..components.text import say
from ..state.choices import MOST_PERCENT, Choices
from ..state.confirmation import Confirmation
from ..state.files import File
from .help_text import HELP
from .table import TOO_LARGE


def choose_held_out(choices: Choices, on_server: list[File]) -> None:
    if not choices.test_file:
        number("Test rows, %", bound(choices, "test"), help=HELP["test"])
    if choices.source.is_own:  # an example goes into a link, which could not carry the file
        _choose_test_file(choices, choices.attached_test_file in on_server)
    percent = Binding(
        "validation",
        round(100 * choices["validation_share"]),
        lambda percent: choices.choose("validation_share", percent / 100),
    )
    label = "Validation rows, % of the rest"
    number(label, percent, Between(1, MOST_PERCENT), help=HELP["validation_share"])
    in_order = Binding(
        "in-order", not choices["shuffle"], lambda is_on: choices.choose("shuffle", not is_on)
    )
    toggle("Hold out the last rows", in_order, help=HELP["shuffle"])
    number("Seed", bound(choices, "seed"), Between(0), help=HELP["seed"])


def _choose_test_file(choices: Choices, is_on_server: bool) -> None:
    confirmation, selection = Confirmation(choices.source), choices.source.selection_if_any

    def switch(is_on: bool) -> None:
        if is_on:
            confirmation.test_by("file")
        else:
            confirmation.remove_file()

    is_on = confirmation.testing == "file"
    toggle("Test on a second file", Binding("second-file", is_on, switch), help=HELP["test_file"])
    with kept_place("test_file"):
        if is_on:
            upload_test_file(confirmation, "Test file", "test-file", label_visibility="collapsed")
        if selection and (second := selection.second_file):
            say(second.summary)
            say(second.caution, "caution")
            say(second.upload.notes if second.upload else "")
            say(TOO_LARGE * is_on_server)
            choose_test_sheet(confirmation, second, "Sheet of the test file", "test-sheet")
