"""The Prune page: cut an overgrown tree back, a step at a time."""

import numpy as np
import streamlit as st

from core import Settings
from core.analysis.regions import find_regions
from core.drawing.map_chart import map_chart, map_note
from core.drawing.markup import paragraph
from core.induction.growth import grow_tree
from core.induction.settings import LIMITS
from core.pruning.cost_complexity import CostComplexityPath
from core.teaching.pruning.terms import alpha_text, leaves, step_for_typed
from core.teaching.pruning.trial import Recipe, run_trial
from pages.shared.choose_axes import choose_axes
from pages.shared.choose_pruning import can_hold_out, choose_recipe
from pages.shared.choose_settings import lift_limits
from pages.shared.components import chart_slot, look_ahead, show, show_step_bar
from pages.shared.progress import progress_bar
from pages.shared.prune_cursor import PruneCursor
from pages.shared.prune_scene import prune_scene
from pages.shared.study import Study
from pages.shared.text import say
from pages.shared.visitor import Visitor, current_visitor

OPENS_ON = "moons"
FEW_LEAVES = 20
MOST_UNFOLDED = 32  # leaves; a larger tree opens folded, to stay legible
MOST_STOPS = 100  # of the alpha slider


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
        cursor = _cursor(study, choose_recipe(study))
        if cursor is None:
            return
        chart = st.container()
        tab, tabs = _tabs(cursor)
    scene, stamp = prune_scene(study, cursor, tab), cursor.place
    with top:
        show_step_bar("step_bar", scene["step_bar"], cursor.move)
        shows_map = _choose_picture()
        _hand_over(visitor, cursor)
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


def _cursor(study: Study, recipe: Recipe) -> PruneCursor | None:
    cursor: PruneCursor | None = st.session_state.get("prune_cursor")
    with progress_bar("Working out every step") as progress:
        if cursor and (cursor.grown, cursor.trial.recipe) == (study.token, recipe):
            return cursor
        tree = study.tree
        if tree.cut_back or study.settings.early_stop:
            tree = grow_tree(study.training, study.settings)
        try:
            trial = run_trial(tree, study.test, recipe, progress)
        except ValueError as error:
            say(str(error), "problem")
            return None
    st.session_state.prune_cursor = cursor = PruneCursor(trial, study.token)
    cursor.unfolded = trial.path.whole.n_leaves <= MOST_UNFOLDED
    return cursor


def _tabs(cursor: PruneCursor) -> tuple[str, st.delta_generator.DeltaGenerator]:
    """The open tab's name and its container."""
    titles = {
        "nodes": "Nodes",
        "steps": "Steps",
        "working": "Working",
        "change": "Before and after",
    }
    if isinstance(cursor.trial.path, CostComplexityPath):
        titles["steps"] = "Alpha and cp"
    if cursor.trial.step(cursor.number).options is None:
        del titles["nodes"]
    tabs = st.tabs(list(titles.values()), key="prune-tab", on_change="rerun")
    return next((name, tab) for name, tab in zip(titles, tabs, strict=True) if tab.open)


def _choose_picture() -> bool:
    chosen = st.segmented_control(
        "Picture",
        ["Tree", "Map"],
        default="Tree",
        required=True,
        key="prune-picture",
        label_visibility="collapsed",
        persist_state="session",
    )
    return chosen == "Map"


def _hand_over(visitor: Visitor, cursor: PruneCursor) -> None:
    pages = {"Step through it on Grow": "grow", "Predict with it": "predict"}
    if chosen := st.menu_button("Use it", list(pages), help="Take this tree to another page."):
        tree, method = cursor.trial.result(cursor.number), cursor.trial.method
        visitor.take(tree, f"the tree cut back to {leaves(tree.n_leaves)} by {method.cut_by}")
        st.switch_page(visitor.pages[pages[chosen]])


def _map(study: Study, cursor: PruneCursor) -> None:
    trial = cursor.trial
    whole, tree = trial.path.whole, trial.step(cursor.number).tree
    if axes := choose_axes(study, whole):
        before = study.remember((cursor.token, axes), lambda: find_regions(whole, *axes))
        regions = find_regions(tree, *axes)
        figure = map_chart(tree.data, regions, np.arange(tree.data.n_rows), before=before)
        note = f"Dotted: the unpruned tree. {map_note(tree.data, regions, False)}"
        show("prune_map", chart_slot(cursor.token, figure, below=paragraph(note, "note")))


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
