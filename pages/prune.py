"""The Prune page: cut an overgrown tree back, a step at a time."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import Settings
from core.export.view import Between, View, pick, pick_list
from core.induction.settings import LIMITS
from core.pruning.by_hand import HandPath
from core.pruning.cost_complexity import CostComplexityPath
from core.teaching.pruning.terms import alpha_text, step_for_typed
from core.teaching.pruning.trial import Recipe
from core.teaching.wording import leaves
from pages.shared.address import Widget, set_widgets, show_address, widgets_view
from pages.shared.choose_axes import choose_axes
from pages.shared.choose_pruning import RECIPE_WIDGETS, can_hold_out, choose_recipe, current_recipe
from pages.shared.choose_settings import lift_limits
from pages.shared.components import look_ahead, show, show_step_bar
from pages.shared.downloads import downloads
from pages.shared.progress import progress_bar
from pages.shared.prune_cursor import PruneCursor, start_pruning
from pages.shared.prune_scene import prune_map, prune_scene
from pages.shared.study import Study
from pages.shared.text import say
from pages.shared.visitor import Visitor, current_visitor

OPENS_ON = "moons"
FEW_LEAVES = 20
MOST_STOPS = 100  # of the alpha slider
TABS = {"nodes": "Nodes", "steps": "Steps", "working": "Working", "change": "Before and after"}
ALPHA_TAB = "Alpha and cp"  # in place of Steps
WIDGETS = RECIPE_WIDGETS | {
    "picture": Widget("prune-picture", "Tree", ("Tree", "Map")),
    "tab": Widget("prune-tab", "Nodes", (*TABS.values(), ALPHA_TAB)),
}


def render() -> None:
    visitor = current_visitor()
    if visitor.grown:
        _offer_more(visitor, visitor.grown)
        _step_through()


def _offer_more(visitor: Visitor, study: Study) -> None:
    """Pruning needs an overgrown tree, and rows to judge it by."""
    place, settings = st.empty(), study.settings
    is_limited = any(getattr(settings, name) != getattr(Settings, name) for name in LIMITS)
    is_stunted = is_limited and study.tree.n_leaves < FEW_LEAVES
    if can_hold_out(study) and not is_stunted:
        return
    with place.container(key="offer", horizontal=True, vertical_alignment="center"):
        if can_hold_out(study):
            say(f"The stopping rules hold this tree to {leaves(study.tree.n_leaves)}.")
        else:
            n_rows = study.training.n_rows + study.test.n_rows
            say(f"{n_rows} rows are too few to hold any out. These methods need none.")
            st.button("Open data that overfits", on_click=visitor.open_overgrown, args=[OPENS_ON])
        if is_stunted:
            st.button(
                "Lift the stopping rules",
                type="primary",
                on_click=lift_limits,
                args=[visitor.source],
            )


@st.fragment
def _step_through() -> None:
    visitor = current_visitor()
    study = visitor.grown
    assert study is not None
    top = st.container(key="top", horizontal=True, vertical_alignment="center", gap="small")
    sentence = st.container()
    left, right = st.columns([57, 43], gap="small")
    panel = right.container(key="panel")
    with panel:
        choose_recipe(study)
        try:
            cursor = _cursor(study, current_recipe(study))
        except ValueError as error:
            say(str(error), "problem")
            return
        chart = st.container()
        tab, tabs = _tabs(cursor)
    scene, stamp = prune_scene(study, cursor, tab), cursor.place
    with top:
        show_step_bar("step_bar", scene["step_bar"], cursor.move)
        shows_map = _choose_picture()
        _offer_tree(visitor)
        downloads(cursor.trial.result(cursor.number))
        show("scores", scene["scores"], stamp=stamp, width="content")
    with sentence:
        show("sentence", scene["sentence"], stamp=stamp)
    with left:
        if shows_map:
            _map(study, cursor)
        else:
            show("tree_view", scene["tree_view"], cursor.click_tree, stamp)
        show("key", scene["key"], stamp=stamp)
    with chart:
        show("errors", scene["errors"], cursor.go_to, stamp)
        show("picks", scene["picks"], cursor.go_to, stamp)
    with tabs:
        if tab == "steps" and isinstance(cursor.trial.path, CostComplexityPath):
            _choose_alpha(cursor, cursor.trial.path)
        on_click = cursor.choose_node if tab == "nodes" else cursor.go_to
        show(f"prune_{tab}", scene[f"prune_{tab}"], on_click, stamp)
    has_next = cursor.number < cursor.trial.last
    look_ahead(prune_scene(study, cursor.ahead(), tab) if has_next else {}, scene)
    show_address(where())


def where() -> View:
    cursor: PruneCursor = st.session_state.prune_cursor
    path = cursor.trial.path
    place = {"step": cursor.number, "cut": path.cuts if isinstance(path, HandPath) else []}
    view = widgets_view(WIDGETS) | {name: own for name, own in place.items() if own}
    if cursor.clicked is not None:
        view["node"] = cursor.clicked
    return view | ({} if cursor.unfolded == cursor.opens_unfolded else {"unfold": cursor.unfolded})


def go_to(view: View) -> None:
    study = current_visitor().grown
    assert study is not None
    set_widgets(WIDGETS, view)
    cursor = _cursor(study, current_recipe(study))
    if isinstance(path := cursor.trial.path, HandPath):
        for node in pick_list(view, "cut", path.whole.inner.tolist()):
            cursor.click_tree(node)
    cursor.go_to(pick(view, "step", 0, Between(0)))
    cursor.unfolded = pick(view, "unfold", cursor.opens_unfolded, (False, True))
    present = cursor.trial.step(cursor.number).tree.is_present.nonzero()[0].tolist()
    cursor.clicked = pick(view, "node", None, present)


def hand_over() -> None:
    cursor: PruneCursor = st.session_state.prune_cursor
    tree, method = cursor.trial.result(cursor.number), cursor.trial.method
    current_visitor().take(tree, f"the tree cut back to {leaves(tree.n_leaves)} by {method.cut_by}")


def _cursor(study: Study, recipe: Recipe) -> PruneCursor:
    cursor: PruneCursor | None = st.session_state.get("prune_cursor")
    with progress_bar("Working out every step") as progress:
        if cursor is None or (cursor.grown, cursor.trial.recipe) != (study.token, recipe):
            cursor = st.session_state.prune_cursor = start_pruning(study, recipe, progress)
    return cursor


def _tabs(cursor: PruneCursor) -> tuple[str, DeltaGenerator]:
    """The open tab's name and its container."""
    titles = dict(TABS)
    if isinstance(cursor.trial.path, CostComplexityPath):
        titles["steps"] = ALPHA_TAB
    if cursor.trial.step(cursor.number).options is None:
        del titles["nodes"]
    tabs = st.tabs(list(titles.values()), key="prune-tab", on_change="rerun")
    return next((name, tab) for name, tab in zip(titles, tabs, strict=True) if tab.open)


def _choose_picture() -> bool:
    chosen = st.segmented_control(
        "Picture",
        ["Tree", "Map"],
        required=True,
        label_visibility="collapsed",
        **WIDGETS["picture"].arguments,
    )
    return bool(chosen == "Map")


def _offer_tree(visitor: Visitor) -> None:
    pages = {"Step through it on Grow": "grow", "Predict with it": "predict"}
    if chosen := st.menu_button("Use it", list(pages), help="Take this tree to another page."):
        hand_over()
        st.switch_page(visitor.pages[pages[chosen]])


def _map(study: Study, cursor: PruneCursor) -> None:
    if axes := choose_axes(study, cursor.trial.path.whole):
        show("prune_map", prune_map(study, cursor, axes))


def _choose_alpha(cursor: PruneCursor, path: CostComplexityPath) -> None:
    state, slider, typed = st.session_state, f"alpha-{cursor.token}", f"typed-{cursor.token}"
    if len(path) == 1:
        return

    def use_typed() -> None:
        if state[typed] is not None:
            cursor.go_to(step_for_typed(path, state[typed]))
        state[typed] = None

    # The last steps remove the most, so a long path keeps all of those and some of the first.
    from_the_end = np.geomspace(1, len(path), MOST_STOPS).round().astype(int)
    stops = range(len(path)) if len(path) <= MOST_STOPS else (len(path) - from_the_end).tolist()
    state[slider] = cursor.number
    left, right = st.container(key="alpha").columns([3, 2], vertical_alignment="center")
    left.select_slider(
        "Alpha",
        sorted({*stops, cursor.number}),
        format_func=lambda number: alpha_text(path, number),
        key=slider,
        on_change=lambda: cursor.go_to(state[slider]),
        label_visibility="collapsed",
    )
    right.number_input(
        "Type an alpha",
        0.0,
        value=None,
        format="%.17g",
        placeholder="Type an α",
        key=typed,
        on_change=use_typed,
        label_visibility="collapsed",
    )


if __name__ == "__main__":  # a link to this page can reach a new server before app.py has run
    from pages.shared.navigation import run_app

    run_app()
