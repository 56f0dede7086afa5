"""An edit to a table, as plain values that can be stored and made again."""

from typing import NamedTuple

import pandas as pd

from core.data.features import label
from core.export.link import Values
from core.reading.editing import Edits, apply_edits, notes_on_new_labels, with_kind, with_order
from core.reading.questions import Dialogue

from .files import MOST_NOTES

_SETTLED = {"stray_cells": "blank", "units": "number"}  # choosing a kind answers these


class Version(NamedTuple):
    table: pd.DataFrame
    token: str
    note: str = ""  # what the edit that made it has cost, or where it put a new label


def edited(table: pd.DataFrame, edit: Values) -> Version:
    dialogue, table = Dialogue({}), table.copy(deep=False)
    match edit:
        case {"column": str(name), "kind": kind, "answers": answers}:
            kept = {key: answers[key] for key in answers if key.split(":")[0] not in _SETTLED}
            dialogue = Dialogue(kept | _SETTLED)
            table[name] = with_kind(table[name], kind, dialogue)
        case {"column": str(name), "order": order}:
            categories = {label(value): value for value in table[name].cat.categories.tolist()}
            table[name] = with_order(table[name], [categories[text] for text in order])
        case _:
            changed = {int(row): cells for row, cells in edit.get("changed", {}).items()}
            rows = Edits(changed, edit.get("added", []), edit.get("deleted", []))
            before, table = table, apply_edits(table, rows)
            dialogue.notes += notes_on_new_labels(before, table)[:MOST_NOTES]
    return Version(table, edit["token"], " ".join(dialogue.notes))
