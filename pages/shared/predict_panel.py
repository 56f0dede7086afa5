"""Beside the tree on the Predict page: its scores, importance, rules, array, and new rows."""

from itertools import pairwise

import streamlit as st

from core.analysis.conditions import top_down
from core.analysis.rules import rules
from core.analysis.scores import baseline, scorecard
from core.analysis.trace import trace
from core.drawing.markup import paragraph
from core.drawing.palette import ACCENT
from core.drawing.predict_markup import (
    array_html,
    bars_html,
    confusion_html,
    metrics_html,
    rules_html,
)
from core.drawing.scatter_chart import MOST_POINTS, scatter_chart
from core.induction.tree import ROOT
from core.teaching.trace_text import answer_text
from core.teaching.wording import count, series

from .components import chart_slot, show, text_slot
from .predict_place import WIDGETS
from .text import say
from .walk import Walk

MOST_RULES = 100
MOST_ARRAY_ROWS = 200
MOST_BARS = 40
RULES_IN_SIGHT = 7
ARRAY_IN_SIGHT = 15
ARRAY_NOTE = (
    "A row goes left if it passes the test. The factor is the feature's place, from 0; -1 marks a "
    "leaf. Each left side comes before its right, so an index is not the picture's node number."
)


def scores_tab(walk: Walk) -> None:
    study, data = walk.study, walk.study.tree.data
    sets = {name: own for name, own in {"Training": data, "Test": study.test}.items() if own.n_rows}
    scored = study.remember(
        "scorecards",
        lambda: {n: (scorecard(study.tree, own), baseline(data, own)) for n, own in sets.items()},
    )
    guess = answer_text(study.tree, scored["Training"][1].predicted[0])
    show("metrics", text_slot(metrics_html(scored, guess)))
    chosen = "Training"
    if "Test" in sets:
        chosen = _choose("Rows to score", "scored", "rows").title()
    else:
        say("There are no test rows, so these scores flatter the tree.", "caution")
    card = scored[chosen][0]
    if data.is_regression:
        sample = f" A sample of {MOST_POINTS:,} rows." * (len(card.actual) > MOST_POINTS)
        note = f"Each stripe is one leaf. On the dashed line the tree is exactly right.{sample}"
        figure = scatter_chart(card, data.target_name)
        show("scatter", chart_slot(study.token, figure, below=paragraph(note, "note")))
    else:
        note = (
            "The confusion matrix. Recall: the share of a class that the tree finds. "
            "Precision: how often it is right when it gives that class."
        )
        show(
            "confusion", text_slot(confusion_html(card, data.class_names) + paragraph(note, "note"))
        )


def importance_tab(walk: Walk) -> None:
    tree, shares = walk.study.tree, walk.importance
    names = [feature.name for feature in tree.data.features]
    ranked = sorted(walk.used, key=lambda feature: -shares[feature])
    measure = tree.criterion.impurity_name
    if ranked:
        say(f"Each feature's share of the {measure} that the splits remove", "pick")
        show(
            "importance",
            text_slot(bars_html((names[f], shares[f], ACCENT) for f in ranked[:MOST_BARS])),
        )
    if rest := [names[feature] for feature in ranked[MOST_BARS:]]:
        say(f"Used less: {series(rest, MOST_BARS)}.")
    unused = [names[feature] for feature in sorted(set(range(len(names))) - set(ranked))]
    say(f"Never used: {series(unused, 2_000)}." if unused else "Every feature is used.", "change")
    say(
        "Measured on the training rows, with each split weighted by its rows. A feature can go "
        "unused only because a similar one won, and one with many values gets more chances."
    )


def rules_tab(walk: Walk) -> None:
    tree, reached = walk.shown.tree, walk.node_at(len(walk.turns))

    def work_out() -> str:
        leaves = [node for node in top_down(tree) if not tree.children(node)][:MOST_RULES]
        if reached not in leaves[:RULES_IN_SIGHT]:
            leaves = list(dict.fromkeys([reached, *leaves]))[:MOST_RULES]
        return rules_html(tree, rules(tree, leaves), reached)

    cut = f" Here are {MOST_RULES}; the download has all." * (tree.n_leaves > MOST_RULES)
    say(f"{count(tree.n_leaves, 'rule')}, one a leaf. The marked one is this row's.{cut}", "pick")
    html = walk.shown.remember(("rules", reached), work_out)
    show("rules", text_slot(html))
    if "<small>(" in html:
        say("In brackets: values that no training row had there, which take the largest branch.")


def array_tab(walk: Walk) -> None:
    form = walk.array
    with st.container(horizontal=True, vertical_alignment="center"):
        relative = _choose("Indexes", "indexes", "indexes") == "relative"
        is_long = len(form.nodes) > ARRAY_IN_SIGHT
        path_only = is_long and st.toggle("Only its path", **WIDGETS["path_only"].arguments)
    path = [ROOT, *(turn.child for turn in trace(form.tree, walk.row.values))]
    indexes = [form.index_of[node] for node in path]
    jumps = {at: "left" if to == at + 1 else "right" for at, to in pairwise(indexes)}
    node = walk.node_at(walk.number)
    if walk.shown is walk.study:  # the picture may be the multiway tree
        node = next(own for own in path if form.original[own] == node)
    hops = (f" (+{to - at}) → {to}" if relative else f" → {to}" for at, to in pairwise(indexes))
    say(f"{walk.row.name} jumps from index 0{''.join(hops)}" * bool(jumps), "pick")
    others = range(0 if path_only else min(len(form.nodes), MOST_ARRAY_ROWS))
    listed = tuple(sorted({*others, *indexes}))
    table = walk.study.remember(("array", listed, relative), lambda: form.table(listed, relative))
    html = array_html(table, jumps | {indexes[-1]: "split value"}, form.index_of[node])
    show("array", text_slot(html))
    notes = [ARRAY_NOTE]
    if form.tree is not walk.study.tree:
        notes.append("An array has only left and right, so this is the two-way form.")
    if len(listed) < len(form.nodes):
        notes.append(f"{len(listed):,} of {len(form.nodes):,} nodes; the download has all.")
    say(" ".join(notes))


def _choose(label: str, name: str, noun: str) -> str:
    chosen: str = st.segmented_control(
        label,
        list(WIDGETS[name].allowed),
        required=True,
        format_func=lambda option: f"{option.capitalize()} {noun}",
        label_visibility="collapsed",
        **WIDGETS[name].arguments,
    )
    return chosen
