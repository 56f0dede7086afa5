"""Beside the heading: the way to lesson 1 or, once the tree is finished, what to try next."""

from core.data.holdout import LEAST_ROWS
from core.drawing.markup import links_html

from ..components.session import current_work
from ..components.slots import Slot, text_slot
from ..state.cursor import PAGES, cursor_on
from .cursor import GrowCursor


def suggestions_slot(cursor: GrowCursor) -> Slot:
    study, lead, links = cursor.study, "New to decision trees?", {"lessons": "Start with lesson 1"}
    if 0 < cursor.step == cursor.last:
        lead, links = "Try next:", {"predict": "Predict a row"}
        if not study.origin:  # the other pages would not show this tree
            if study.training.n_rows + study.test.n_rows >= LEAST_ROWS:
                links["prune"] = "Prune the tree"
            links["compare"] = "Compare trees"
    buttons = links_html([(PAGES.index(page), text) for page, text in links.items()])
    return text_slot(f'<p class="ts-suggestions"><span>{lead}</span> {buttons}</p>')


def follow_suggestion(place: int) -> None:
    work = current_work()
    work.next_page = PAGES[place]
    if work.next_page == "lessons":
        cursor_on("lessons", work.source).turn_to(0)
