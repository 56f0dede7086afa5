"""Choose the target, the features and the count columns."""

from functools import partial

from core.data.columns import could_be_classes
from core.data.features import holds_numbers
from core.explain.counts_text import counts_sentence
from core.explain.wording import count, series

from ..components.controls import bound, button, multiselect, radio, select
from ..components.text import say
from ..state.choices import Choices

TASK_NAMES = {"classification": "Classes", "regression": "A number"}
MOST_REASONS = 20
COUNTS_HELP = (
    "Choose **one** column that says how much each row counts. Whole numbers repeat the row, and "
    "other numbers are case weights.\n\n"
    "Or choose **several**, such as yes and no, that each count the cases of one class.\n\n"
    "See `sample_weight` in scikit-learn and `weights` in rpart."
)


def choose_target(choices: Choices) -> None:
    select("Target (what to predict)", bound(choices, "target"))
    column = choices.target_column
    if len(choices.allowed("task")) > 1:
        looks = {"horizontal": True, "label_visibility": "collapsed"}
        radio("Predict", bound(choices, "task"), TASK_NAMES, **looks)
    if choices.task == "regression" and could_be_classes(column):
        say(f"Are its {count(column.nunique(), 'whole number')} labels? Then choose Classes.")
    if n_missing := int(column.isna().sum()):
        are = "is" if n_missing == 1 else "are"
        say(f"{count(n_missing, 'row')} with no {choices.target} {are} left out.")
    if left_out := choices.unused:
        say(f"The tree does not use {series(list(left_out))}: {_in_short(choices, left_out)}.")
    _tell_counts(choices)


def _tell_counts(choices: Choices) -> None:
    source = choices.source
    if choices.counts and (selection := source.selection_if_any):
        say(counts_sentence(selection.count_columns, selection.counted, len(source.table)))
    elif not choices.counts and source.upload and source.upload.dialogue.weight:
        say("Here each row counts once. To weight them, choose a count column under Advanced.")


def choose_counts(choices: Choices) -> None:
    (table, token, _), chosen = choices.source.version, choices.counts
    numeric = choices.source.shareable(
        "numeric", token, lambda: [name for name in table.columns if holds_numbers(table[name])]
    )
    if options := list(dict.fromkeys([*numeric, *chosen])):
        counts = bound(choices, "counts")._replace(on_change=choices.count_by)
        looks = {"help": COUNTS_HELP, "placeholder": "Each row counts once"}
        multiselect("Count or weight columns", counts, options, **looks)


def choose_features(choices: Choices) -> None:
    left_out = choices.unused
    multiselect("Features", bound(choices, "features"), choices.other_columns)
    for name, why in list(left_out.items())[:MOST_REASONS]:
        say(f"{name} {why}.")
    if ids := [name for name in left_out if name in choices.ids]:
        button("Bring the IDs in", partial(choices.choose, "features", [*choices.features, *ids]))


def _in_short(choices: Choices, left_out: dict[str, str]) -> str:
    if left_out.keys() <= choices.ids.keys():
        return "they look like IDs" if len(left_out) > 1 else "it looks like an ID"
    return "Advanced says why" if len(left_out) > 1 else f"it {next(iter(left_out.values()))}"
