"""The Forest page: see how unstable one tree is, then add trees one at a time."""

import streamlit as st

from core import Settings
from core.analysis.bias_variance import bias_and_variance
from core.data.examples import catalogue
from core.drawing.ensemble_charts import bias_variance_chart
from core.drawing.markup import paragraph
from core.export.view import Between, View, pick
from core.induction.settings import LIMITS
from core.teaching.forest_text import BIAS_TERMS, bias_variance_sentence
from pages.shared.address import set_widgets, show_address, widgets_view
from pages.shared.choose_axes import Axes
from pages.shared.choose_ensemble import (
    BOOSTING,
    INSTABILITY,
    choose_plan,
    current_plan,
    plan_widgets,
)
from pages.shared.choose_settings import lift_limits
from pages.shared.components import chart_slot, look_ahead, show, show_step_bar
from pages.shared.forest_cursor import ForestCursor, Grove
from pages.shared.forest_scene import BIAS, ERRORS, ROOTS, VOTES, forest_scene
from pages.shared.grow_scene import Scene
from pages.shared.progress import progress_bar
from pages.shared.study import Study
from pages.shared.text import say
from pages.shared.visitor import Visitor, current_visitor

OPENS_ON = "moons"
KNOWN_CURVE = "sine"
TAB, ROW = "forest-tab", "forest-row"


@st.fragment
def render() -> None:
    visitor = current_visitor()
    if (study := visitor.grown) is None:
        return
    with st.container(key="forest_menu", horizontal=True, vertical_alignment="center", gap="small"):
        axes = choose_plan(study)
        buttons = st.container(horizontal=True, horizontal_alignment="right", gap="small")
    with st.container(key="notes"):
        try:
            cursor = _cursor(study)
        except ValueError as error:
            say(str(error), "problem")
            return
        say(cursor.grove.note, "caution")
    with buttons:
        _offer_more(visitor, cursor)
    kind = cursor.grove.plan.kind
    if axes and kind == INSTABILITY and study.training.is_regression:
        axes = (axes[0], None)  # curves can be laid over each other, and surfaces cannot
    with st.container(key="boosted" if kind == BOOSTING else "bagged"):
        _step_through(visitor, cursor, axes)
    show_address(where())


def where() -> View:
    cursor: ForestCursor = st.session_state.forest_cursor
    grove, view = cursor.grove, widgets_view(plan_widgets(cursor.grove.grown))
    place: View = {"step": cursor.step, "node": cursor.node, "row": cursor.row + 1}
    place |= {"unfold": cursor.unfolded, "tab": st.session_state[TAB]}
    usual: View = {"step": grove.opening_step, "row": grove.trial.most_disputed + 1}
    usual |= {"unfold": False, "tab": _tab_names(cursor)[0]}
    return view | {name: own for name, own in place.items() if own != usual.get(name)}


def go_to(view: View) -> None:
    study = current_visitor().grown
    assert study is not None
    set_widgets(plan_widgets(study), view)
    cursor, rows = _cursor(study), Between(1, len(study.selection.source.table))
    grove, tabs = cursor.grove, _tab_names(cursor)
    st.session_state[TAB] = pick(view, "tab", tabs[0], tabs)
    cursor.choose_row(pick(view, "row", grove.trial.most_disputed + 1, rows) - 1)
    cursor.go_to(min(pick(view, "step", grove.opening_step, Between(0)), cursor.last))
    cursor.unfolded = pick(view, "unfold", False, (False, True))
    cursor.node = pick(view, "node", None, cursor.growth.view.is_present.nonzero()[0].tolist())


def hand_over() -> None:
    cursor: ForestCursor = st.session_state.forest_cursor
    if not cursor.can_hand_over:
        raise ValueError("That step of the Forest page has no tree to hand over.")
    kind = cursor.grove.plan.kind
    whole = {BOOSTING: "AdaBoost, with weighted rows", INSTABILITY: "the bootstrap samples"}
    origin = whole.get(kind, f"the {kind.lower()}, grown on a bootstrap sample")
    tree = cursor.grove.study_at(cursor.step).tree
    current_visitor().take(tree, f"tree {cursor.step} of {origin}")


def _cursor(study: Study) -> ForestCursor:
    """Other settings keep the step. Another ensemble or table starts afresh."""
    old: ForestCursor | None = st.session_state.get("forest_cursor")
    plan = current_plan(study)
    with progress_bar("Growing the trees") as progress:
        if old and old.grove.grown is study and old.grove.plan == plan:
            return old
        grove = Grove(study, plan, progress)
    cursor = ForestCursor(grove, grove.opening_step, grove.trial.most_disputed)
    is_same_table = old and old.grove.grown.selection.source.token == study.selection.source.token
    if old and is_same_table and old.grove.plan.kind == plan.kind:
        cursor.go_to(cursor.last if old.step == old.last else min(old.step, cursor.last))
    st.session_state.forest_cursor = cursor
    return cursor


def _offer_more(visitor: Visitor, cursor: ForestCursor) -> None:
    plan, place = cursor.grove.plan, st.empty()
    is_limited = any(getattr(plan.settings, name) != getattr(Settings, name) for name in LIMITS)
    if is_limited and plan.kind != BOOSTING:
        hint = "The trees obey the sidebar's stopping rules. A forest's trees usually have none."
        if place.button("Lift the limits", help=hint, on_click=lift_limits, args=[visitor.source]):
            st.rerun()
    hint = "Step through the growth of the tree on show. Not for a tree that predicts residuals."
    if st.button("Open on Grow", disabled=not cursor.can_hand_over, help=hint):
        hand_over()
        st.switch_page(visitor.pages["grow"])


def _step_through(visitor: Visitor, cursor: ForestCursor, axes: Axes | None) -> None:
    top = st.container(key="top", horizontal=True, vertical_alignment="center", gap="small")
    sentence = st.container()
    left, right = st.columns([52, 48], gap="small")
    above, names = right.container(), _tab_names(cursor)
    if st.session_state.get(TAB) not in names:
        st.session_state[TAB] = names[0]
    tabs = right.container(key="forest_tabs").tabs(names, key=TAB, on_change="rerun")
    name, tab = next((name, tab) for name, tab in zip(names, tabs, strict=True) if tab.open)
    scene, stamp = forest_scene(cursor, axes, name), cursor.place
    with top:
        show_step_bar("step_bar", scene["step_bar"], cursor.move)
        show("scores", scene["scores"], stamp=stamp, width="content")
    with sentence:
        show("sentence", scene["sentence"], stamp=stamp)
    with left:
        if name == BIAS and _has_known_curve(cursor.grove.grown):
            _bias_and_variance(cursor.grove.grown)
        else:
            show("forest_input", scene["forest_input"], stamp=stamp)
            show("tree_view", scene["tree_view"], cursor.click_tree, stamp)
            show("about", scene["about"], stamp=stamp)
    with above:
        show("forest_map", scene["forest_map"], lambda row: _choose_point(cursor, row), stamp)
    with tab:
        _fill_tab(visitor, cursor, name, scene)
    look_ahead(forest_scene(cursor.ahead(), axes, name) if cursor.step < cursor.last else {}, scene)


def _tab_names(cursor: ForestCursor) -> list[str]:
    kind, is_regression = cursor.grove.plan.kind, cursor.grove.trial.data.is_regression
    if kind == INSTABILITY:
        return [ROOTS, BIAS]
    return [ERRORS] if kind == BOOSTING and is_regression else [ERRORS, VOTES]


def _fill_tab(visitor: Visitor, cursor: ForestCursor, name: str, scene: Scene) -> None:
    if name == BIAS and _has_known_curve(cursor.grove.grown):
        say(BIAS_TERMS, "why")
    elif name == BIAS:
        say("To tell bias from variance one must know the true curve, so it takes generated data.")
        if st.button("Open the noisy sine", on_click=visitor.open_overgrown, args=[KNOWN_CURVE]):
            st.rerun()
    elif name == VOTES:
        st.session_state[ROW] = cursor.row + 1
        with st.container(key="forest_row"):
            st.number_input(
                "Row",
                1,
                len(cursor.grove.grown.selection.source.table),
                key=ROW,
                on_change=lambda: cursor.choose_row(st.session_state[ROW] - 1),
            )
        show("forest_votes", scene["forest_votes"], cursor.go_to, cursor.place)
    elif name == ERRORS:
        show("forest_errors", scene["forest_errors"], cursor.go_to, cursor.place)
    else:
        show("forest_roots", scene["forest_roots"], stamp=cursor.place)


def _choose_point(cursor: ForestCursor, row: int) -> None:
    if VOTES in _tab_names(cursor):
        cursor.choose_row(int(cursor.grove.trial.data.positions[row]))
        st.session_state[TAB] = VOTES


def _has_known_curve(study: Study) -> bool:
    source, sine = study.selection.source, catalogue()[KNOWN_CURVE]
    return source.example is sine and not source.is_own and study.selection.target == sine.target


def _bias_and_variance(study: Study) -> None:
    selection = study.selection
    noise = (selection.source.generated or catalogue()[KNOWN_CURVE].generated)["noise"]
    table = KNOWN_CURVE, selection.target, study.training.n_rows, noise, selection.seed
    with progress_bar("Growing trees on fresh tables") as progress:
        parts = study.remember("bias and variance", lambda: bias_and_variance(*table, progress))
    note = paragraph(bias_variance_sentence(parts), "pick")
    show("forest_bias", chart_slot(study.token, bias_variance_chart(parts), note))


if __name__ == "__main__":  # a link to this page can reach a new server before app.py has run
    from pages.shared.navigation import run_app

    run_app()
