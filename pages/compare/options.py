"""Choose the trees of the Compare page."""

from functools import partial

import streamlit as st

from core.export.link import Between

from ..components.controls import Binding, bound, number, popover, select
from .cursor import CompareCursor
from .sides import LETTERS, QUESTIONS, STOPPING, menus

TELLING = (
    "If this is empty, up to 60 rows are tried, and the one that changes the tree most is used."
)
FIELDS = {
    "method": ("Algorithm", "A named algorithm, with the sidebar's limits on size."),
    "criterion": ("Criterion", "How splits are scored. scikit-learn: `criterion`."),
    "cuts": ("Thresholds", "Where a numeric feature may be split."),
    "stopping": ("Stopping rule", "One rule, or none, in place of all those in the sidebar."),
    "pruning": (
        "Pruning",
        "Cost-complexity pruning picks its α by the 1-SE rule. The others take their options "
        "from the sidebar, or else the usual ones: cp = 0.01, confidence 0.25 and alpha 0.05.",
    ),
    "rows": ("Rows", "A change to the training rows."),
}


def choose_question(cursor: CompareCursor) -> None:
    """Of three trees, two are shown at a time."""
    looks = {"label_visibility": "collapsed", "placeholder": "Your own two trees", "width": 235}
    select("What to compare", bound(cursor, "question"), QUESTIONS, **looks)
    if len(sides := cursor.sides) > 2:
        titles = {letter: side.title for letter, side in zip(LETTERS, sides, strict=True)}
        pairs = {
            pair: f"{titles[pair[0]]} and {titles[pair[1]]}" for pair in cursor.allowed("pair")
        }
        select("Pair", bound(cursor, "pair"), pairs, label_visibility="collapsed", width=215)


def offer_changes(cursor: CompareCursor, place: int) -> None:
    side, letter = cursor.shown_sides[place], cursor.letters[place]

    def field(name: str) -> Binding:
        change = partial(cursor.change_side, place, name)
        return Binding(f"side-{place}-{name}", getattr(side, name), change)

    if not (menu := popover(f"Change {letter}", f"compare-menu-{place}")):
        return
    with menu:
        columns = st.columns(2)
        for at, (name, titles) in enumerate(menus(cursor.study.selection.task).items()):
            with columns[at // 3]:
                (label, hint), options = FIELDS[name], {"": "as in the sidebar"} | titles
                select(f"{label} of {letter}", field(name), options, help=hint)
        if side.needs_limit:
            label = f"{STOPPING[side.stopping].capitalize()} of {letter}"
            number(label, field("limit"), Between(1), help=f"scikit-learn: `{side.stopping}`.")
        if side.rows == "one changed":
            number("Row to change", field("row"), Between(1), help=TELLING, placeholder="")
