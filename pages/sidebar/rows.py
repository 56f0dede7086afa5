"""Choose the rows that are held out."""

from core.export.link import Between

from ..components.controls import Binding, bound, number, toggle
from ..state.choices import MOST_PERCENT, Choices
from .help_text import HELP


def choose_held_out(choices: Choices) -> None:
    number("Test rows, %", bound(choices, "test"), help=HELP["test"])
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
