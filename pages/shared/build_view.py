"""The Practice page's view for building a tree by hand."""

from collections.abc import Callable

import streamlit as st

from core.drawing.draft_markup import cutter, groups_html, outcome_html
from core.drawing.ensemble_charts import errors_html
from core.drawing.markup import key_html, paragraph, working_html
from core.export.pictures import finished
from core.export.view import View
from core.induction.tree import ROOT
from core.teaching.building_text import building_sentence, built_node_sentence, standings
from core.teaching.drafts import Draft, stops
from core.teaching.node_text import node_title
from core.teaching.working import split_working

from .address import Widget, set_widgets, widgets_view
from .components import Slot, show, text_slot
from .cursor import Cursor
from .node_panel import pick_one
from .study import Study
from .text import say
from .tree_picture import tree_picture
from .workbench import Workbench

SPLIT, WORKING, GREEDY = TABS = ("Your split", "Working", "Greedy tree")
TAB = Widget("build-tab", SPLIT, TABS)


def render(study: Study) -> None:
    bench = _bench(study)
    tree, greedy = bench.own.tree, bench.greedy.tree
    with st.container(key="top", horizontal=True, vertical_alignment="center", gap="xsmall"):
        _buttons(bench)
        show("standings", text_slot(errors_html(standings(tree, greedy, study.test))))
    last = bench.own.candidates(bench.made[-1][1].node) if bench.made else None
    sentence = building_sentence(last, tree, greedy, study.test, bench.is_finished)
    if greedy.criterion != study.tree.criterion and not (bench.made or bench.is_finished):
        sentence += f" Splits by hand are scored by {greedy.criterion.gain_name}."
    show("sentence", text_slot(paragraph(sentence, "sentence")))
    left, right = st.columns(2, gap="small")
    with left:
        picture = tree_picture(bench.own, finished(tree), bench.node, bench.unfolded)
        show("tree_view", picture, lambda node: _on_bench(Workbench.click_tree, node))
        show("key", text_slot(key_html(tree)))
    with right, st.container(key="panel"):
        tabs = st.tabs(list(TABS), key=TAB.key, on_change="rerun")
        for tab, fill in zip(tabs, (_your_split, _working, _greedy), strict=True):
            if tab.open:
                with tab:
                    fill(bench)


def where(study: Study) -> View:
    return widgets_view({"tab": TAB}) | _bench(study).trying()


def go_to(study: Study, view: View) -> None:
    set_widgets({"tab": TAB}, view)
    _bench(study).take_up(view)


def splits_made(study: Study) -> View:
    return _bench(study).splits_made() if "workbench" in st.session_state else {}


def make_splits(study: Study, view: View) -> None:
    _bench(study).make_splits(view)


def _bench(study: Study) -> Workbench:
    """Under new settings for the same rows, the splits made so far are kept where they can be."""
    old: Workbench | None = st.session_state.get("workbench")
    if old is not None and old.grown is study:
        return old
    bench = st.session_state.workbench = Workbench(study)
    if old is not None and old.grown.selection.has_rows_of(study.selection):
        bench.take_over(old)
    return bench


def _on_bench(act: Callable[..., None], *arguments: object, then_open: str = "") -> None:
    """Streamlit keeps old callbacks, so they fetch the bench and do not hold it."""
    act(st.session_state.workbench, *arguments)
    if then_open:
        st.session_state[TAB.key] = then_open


def _buttons(bench: Workbench) -> None:
    is_begun = bool(bench.made) or bench.is_finished
    buttons = [
        ("Split", Workbench.split, bench.outcome is not None, ""),
        ("Undo", Workbench.undo, is_begun or bool(bench.cleared), SPLIT),
        (
            "Show me" if bench.has_more_help else "Hint",
            Workbench.ask_for_hint,
            bool(bench.draft),
            SPLIT,
        ),
        ("Finish for me", Workbench.finish, not bench.is_finished, GREEDY),
        ("Start again", Workbench.start_again, is_begun, SPLIT),
    ]
    for label, act, is_possible, tab in buttons:
        st.button(
            label,
            key=f"build-{act.__name__}",
            type="primary" if label == "Split" else "secondary",
            disabled=not is_possible,
            on_click=_on_bench,
            args=[act],
            kwargs={"then_open": tab},
        )


def _your_split(bench: Workbench) -> None:
    tree, draft, found = bench.own.tree, bench.draft, bench.found
    by_hand = any(move.node == bench.node for _, move in bench.made)
    say(node_title(tree, bench.node), "title")
    say(built_node_sentence(found, by_hand, draft is not None))
    if draft is None:
        return
    token = f"{bench.own.token}-{bench.node}"
    with st.container(horizontal=True, vertical_alignment="center"):
        names = {feature: tree.data.features[feature].name for feature in bench.features}
        pick_one(
            "Feature", names, draft.feature, token, lambda f: _on_bench(Workbench.choose_feature, f)
        )
        if draft.place is None:
            _choose_branching(draft)
    token += f"-{draft.feature}"
    if draft.place is not None:
        say("Drag the line along the histogram.")
        places = sorted({*stops(found, draft.feature), draft.place})
        data = bench.own.remember((token, *places), lambda: cutter(found, draft.feature, places))
        slot = Slot("cutter", data | {"token": token, "value": draft.place})
        show("cutter", slot, lambda place: _on_bench(Workbench.cut_at, place))
    else:
        groups = "" if draft.left is None else groups_html(found, draft)
        slot = text_slot(groups + outcome_html(found, bench.outcome), token)
        show("groups", slot, lambda level: _on_bench(Workbench.move_across, level))
    say(bench.hint, "hint")


def _choose_branching(draft: Draft) -> None:
    st.session_state["build-each"] = draft.left is None
    other = draft._replace(left=(0,) if draft.left is None else None)
    st.toggle(
        "A branch each", key="build-each", on_change=_on_bench, args=[Workbench.try_out, other]
    )


def _working(bench: Workbench) -> None:
    tree, outcome = bench.own.tree, bench.outcome
    say(node_title(tree, bench.node), "title")
    if outcome or tree.children(bench.node):
        split = outcome.split if outcome else tree.split(bench.node)
        st.html(working_html(split_working(bench.found, split)))
    else:
        say("This leaf has no split to work through.")


def _greedy(bench: Workbench) -> None:
    greedy = bench.greedy
    cursor = greedy.remember("beside", lambda: Cursor(finished(greedy.tree), ROOT))
    slot = tree_picture(greedy, cursor.step, cursor.node, cursor.unfolded)
    show("greedy_tree", slot, cursor.click_tree)
    say(
        f"Each of its splits has the largest {greedy.tree.criterion.gain_name}, within the "
        "sidebar's limits on size and gain. Those limits do not bind your own splits."
    )
