"""The Predict page's part of a view."""

import math

from core.export.view import Between, View, pick

from .address import Widget, set_widgets, widgets_view
from .walk import TYPED, Walk, current_walk

TAB_NAMES = ("One row", "New rows", "Scores", "Importance", "Rules", "Array")
WIDGETS = {
    "tab": Widget("predict_tab", TAB_NAMES[0], TAB_NAMES),
    "two_way": Widget("two_way", False, (False, True)),
    "scored": Widget("scored_rows", "test", ("test", "training")),
    "indexes": Widget("array_indexes", "absolute", ("absolute", "relative")),
    "path_only": Widget("path_only", False, (False, True)),
}


def where() -> View:
    walk = current_walk()
    row, place = walk.row, {"step": walk.number, "unfold": walk.unfolded}
    view = widgets_view(WIDGETS) | {name: own for name, own in place.items() if own}
    if row.name == TYPED:
        known = (at for at, value in enumerate(row.values) if not math.isnan(value))
        view["typed"] = {row.features[at].name: row.cell(at) for at in known}
    elif row.name != walk.first_row:
        view["row"] = row.number
    return view


def go_to(view: View) -> None:
    set_widgets(WIDGETS, view)
    move_walk(current_walk(), view)


def move_walk(walk: Walk, view: View) -> None:
    walk.show_two_way(pick(view, "two_way", False, (False, True)))
    if "typed" in view:
        _type_row(walk, view["typed"])
    elif "row" in view:
        walk.follow_number(pick(view, "row", 0, Between(1)))
    walk.number = min(pick(view, "step", 0, Between(0)), len(walk.turns))
    walk.unfolded = pick(view, "unfold", False, (False, True))


def _type_row(walk: Walk, cells: object) -> None:
    """A feature that is not named is blank."""
    row, names = walk.row, [feature.name for feature in walk.row.features]
    if not isinstance(cells, dict) or not set(cells) <= set(names):
        raise ValueError('“typed” must give values by feature, such as {"age": 30}.')
    for place, name in enumerate(names):
        row = row.with_cell(place, None if cells.get(name) is None else str(cells[name]))
    walk.follow_typed(row)
