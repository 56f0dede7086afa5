"""One node's working, rows, map and impurity curves, ready to paint."""

from core.drawing.curves_chart import curves_chart
from core.drawing.markup import calculation_html, paragraph, table_html
from core.explain.growth.impurity_curves import impurity_curves
from core.explain.growth.rating_calculation import candidate_calculation

from ..components.slots import Slot, chart_slot, text_slot
from .cursor import GrowCursor

MOST_ROWS = 100


def calculation_slot(cursor: GrowCursor) -> Slot:
    found, (feature, place) = cursor.found, cursor.candidate
    return text_slot(
        calculation_html(candidate_calculation(found, feature, place)) if place >= 0 else ""
    )


def rows_slot(cursor: GrowCursor) -> Slot:
    rows = cursor.found.rows
    cells = cursor.study.rows_table(rows, MOST_ROWS).astype("str").fillna("")
    note = f"The first {MOST_ROWS} of {len(rows):,} rows." * (len(rows) > MOST_ROWS)
    table = table_html([list(cells.columns), *cells.to_numpy().tolist()])
    return text_slot(table + paragraph(note, "note"))


def curves_slot(cursor: GrowCursor) -> Slot:
    study, found = cursor.study, cursor.found
    if study.tree.data.is_regression:
        figure, note = None, "Gini, entropy and error measure classes. This tree predicts a number."
    elif len(found.rows) == 0:
        figure, note = None, "This leaf has no rows, so it has no impurity."
    else:
        curves = impurity_curves(found, *cursor.candidate)
        figure, note = curves_chart(curves), curves.note
    return chart_slot(study.token, figure, below=paragraph(note, "note"))
