"""The Grow page's own controls, around the growth."""

from functools import partial

from core.explain.growth.why_stopped import alpha_that_splits

from ..components.controls import bound, button, segments, toggle
from ..components.downloads import downloads
from ..components.hand_over import show_origin
from ..components.text import heading
from ..state.choices import LEAST_ALPHA
from .cursor import GrowCursor
from .growth import show_growth
from .two_way import offer_two_way

PACES = {"level": "by level", "node": "by node"}


def render(cursor: GrowCursor) -> None:
    heading("How a decision tree is built")
    show_origin(cursor)
    containers = show_growth(cursor)
    with containers.by_the_bar:
        segments("Step", bound(cursor, "pace")._replace(on_change=cursor.set_pace), PACES)
        downloads(cursor.growth)
    with containers.on_the_tree:
        toggle("Guess first", bound(cursor, "guess"))
        offer_two_way(cursor.study, cursor.growth)
    if alpha := alpha_that_splits(cursor.found):
        with containers.by_the_node:
            use = partial(cursor.source.choices.choose, "alpha_split", max(alpha, LEAST_ALPHA))
            button(f"Set alpha to {alpha:g}", use)
