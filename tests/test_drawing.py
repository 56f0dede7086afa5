"""Pictures and charts: valid, honest, and safe for any text."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from methods import METHODS, grown
from scipy import stats
from tables import AWKWARD, awkward_table, dataset, random_table

from core import Settings, grow
from core.analysis.regions import find_regions
from core.data.generators import generate
from core.drawing.boundary_chart import boundary_chart, boundary_note
from core.drawing.candidate_charts import (
    category_chart,
    overview_chart,
    ranking_chart,
    thresholds_chart,
)
from core.drawing.cards import cards, facts, node_card, tint
from core.drawing.curves_chart import curves_chart
from core.drawing.dots import deal_dots, tally_kinds
from core.drawing.folding import LEGIBLE, window_on
from core.drawing.markup import calculation_html, key_html
from core.drawing.palette import class_colour
from core.drawing.tree_html import tree_html
from core.explain.growth import profiles
from core.explain.growth.calculation import gain_calculation
from core.explain.growth.impurity_curves import impurity_curves
from core.explain.growth.overview import level_overview
from core.explain.growth.rating_calculation import candidate_calculation
from core.explain.growth.steps import Step
from core.explain.growth.why_split import node_sentence
from core.export.pictures import to_picture
from core.induction.candidates import NodeCandidates


def picture(tree, node=0):
    """Each node's markup, by its id."""
    entries = tree_html(tree, window_on(tree, tree, node))["nodes"]
    pages = {entry["id"]: entry["html"].replace("<br>", "\n") for entry in entries}
    return {name: ElementTree.fromstring(f"<div>{html}</div>") for name, html in pages.items()}


def words(markup, part):
    return ["".join(it.itertext()) for it in markup.findall(f".//*[@class='{part}']")]


def every_figure(step, node):
    tree, found = step.tree, NodeCandidates(step.tree, node)
    yield ranking_chart(profiles.ranked_features(found), 0)
    yield overview_chart(level_overview(step, node))
    if len(found.rows) and not tree.data.is_regression:
        yield curves_chart(impurity_curves(found, 0, found.of_feature(0).best))
    for feature, column in enumerate(tree.data.features):
        other = feature - 1 if feature else None
        yield boundary_chart(tree.data, find_regions(step.subtree, feature, other), found.rows)
        entries, classes = profiles.listed_candidates(found, feature), tree.data.class_names
        if entries and profiles.is_cut(found, feature):
            bars = profiles.histogram(found, feature)
            yield thresholds_chart(entries, found.of_feature(feature).best, bars, column, classes)
        elif len(entries) > 1:
            yield ranking_chart(entries, 0)
        elif entries:
            yield category_chart(profiles.category_bars(found, feature), column, classes)


VALID_FORMS = set()


def form_of(part):
    """Its properties, their types and their keywords, without the numbers and the prose."""
    if isinstance(part, dict):
        return frozenset((name, form_of(value)) for name, value in part.items() if name != "meta")
    if isinstance(part, list | tuple):
        return frozenset(map(form_of, part))
    return part if isinstance(part, str) and re.fullmatch("[a-z+]+", part) else type(part)


def check_against_plotlys_schema(figure):
    """That is slow, so a trace or a layout is checked only if its form is new."""
    for part in ({"layout": figure["layout"]}, *({"data": [trace]} for trace in figure["data"])):
        if (form := form_of(part)) not in VALID_FORMS:
            go.Figure(part)  # raises on anything outside the schema
            VALID_FORMS.add(form)


@pytest.mark.sweep
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(2))
def test_every_view_of_every_node_draws(seed, method):
    tree = grown(method, seed, 40, constant=1.0, blank=np.nan)
    assert set(picture(tree)) >= {f"node-{node}" for node in window_on(tree, tree, 0).nodes}
    for node in np.flatnonzero(tree.is_present).tolist():
        said = node_sentence(Step(tree, "level", 99), NodeCandidates(tree, node))
        assert not re.search(r"\b(nan|inf)\b", said)
    step = Step(tree, "node", 0).at(4)
    for node in np.flatnonzero(step.subtree.is_present).tolist():
        found = NodeCandidates(tree, node)
        assert node_sentence(step, found).endswith(".")
        assert node in cards(step, window_on(step.subtree, tree, node), node)
        for figure in every_figure(step, node):
            json.dumps(figure, allow_nan=False)
            check_against_plotlys_schema(figure)
        for feature in range(len(tree.data.features)):
            if (best := found.of_feature(feature).best) >= 0:
                assert "nan" not in calculation_html(candidate_calculation(found, feature, best))


def test_branch_width_shows_the_rows():
    tree = grow(dataset("titanic")[["sex", "survived"]], "survived")
    shares = [entry["share"] for entry in tree_html(tree, window_on(tree, tree, 0))["nodes"]]
    assert shares == pytest.approx([1, 466 / 1309, 843 / 1309], abs=0.001)


def test_a_class_keeps_its_colour_where_another_is_absent():
    tree = grow(pd.DataFrame({"x": [0, 1, 1], "y": [1, 2, 10]}), "y")
    assert facts(tree, 2) == [("1 “2”", class_colour(1)), ("1 “10”", class_colour(2))]
    assert [tint(tree, leaf) for leaf in (1, 2)] == [class_colour(0), class_colour(1)]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n_rows", [30, 700])
def test_children_share_out_their_parents_dots_in_proportion_to_their_rows(method, n_rows):
    tree = grown(method, 1, n_rows)
    window = window_on(tree, tree, 0)
    tallies = tally_kinds(tree, window)
    dots = deal_dots(tree, 0, tallies)
    assert (dots.rows_each == 1) == (n_rows == 30) and 30 <= len(dots.held[0]) <= 100
    for node, shown in window.children:
        assert sorted(dot for child in shown for dot in dots.held[child]) == dots.held[node]
    for node, tally in tallies.items():
        kinds = np.bincount(np.take(dots.kinds, dots.held[node]), minlength=len(tally))
        assert tally.sum() == pytest.approx(tree.sizes[node])
        assert (abs(kinds - tally / dots.rows_each) < 1).all()


def test_regression_nodes_share_one_axis():
    table = dataset("diabetes")
    tree = grow(table, "progression", Settings("mse", max_depth=2))
    tallies, leaves = tally_kinds(tree, window_on(tree, tree, 0)), tree.apply(table)
    edges = np.histogram_bin_edges(table["progression"], 12)
    for leaf in tree.leaves:
        assert (
            tallies[leaf].tolist()
            == np.histogram(table["progression"][leaves == leaf], edges)[0].tolist()
        )


@pytest.mark.parametrize("merging", [True, False])
def test_a_chaid_node_shows_percentages_and_its_test(merging):
    table = dataset("titanic")[["sex", "survived"]]
    tree = grow(table, "survived", Settings("chaid", merging=merging))
    test = stats.chi2_contingency(pd.crosstab(table["sex"], table["survived"]), correction=False)
    assert (round(test.statistic), f"{test.pvalue:.1e}") == (366, "1.5e-81")
    assert node_card(tree, 0).footer == "χ² = 366\np = 1.5 × 10⁻⁸¹"
    assert [fact.text for fact in facts(tree, 0)] == ["61.8% “0”", "38.2% “1”", "1,309 rows"]
    assert node_card(tree, 0, is_open=True).footer == ""


def test_a_chaid_node_for_a_number_shows_its_f_test():
    table = dataset("penguins")[["sex", "body_mass_g"]].dropna()
    test = stats.f_oneway(*(rows["body_mass_g"] for _, rows in table.groupby("sex")))
    footer = node_card(grow(table, "body_mass_g", Settings("chaid")), 0).footer
    assert footer.startswith(f"F = {test.statistic:.1f}\n")


def test_a_picture_file_numbers_its_nodes_and_names_what_it_counts():
    tree = grow(dataset("play_tennis"), "PlayTennis", Settings("entropy"))
    texts = {
        it.text.strip() for it in ElementTree.fromstring(to_picture(tree)).findall(".//{*}text")
    }
    assert {"5 No", "9 Yes", *(f"node {node}" for node in range(len(tree.parent)))} <= texts


def test_a_small_tree_has_one_layout_for_all_its_steps():
    tree = grow(random_table(0, n_rows=300), "y", Settings(max_depth=3))
    steps = [Step(tree, "node", number) for number in range(len(tree.split_nodes) + 1)]
    assert len({window_on(step.subtree, tree, step.focus) for step in steps}) == 1


@pytest.mark.parametrize("categories", ["two_groups", "each_value"])
def test_a_big_tree_folds_but_any_node_can_be_reached(categories):
    table = random_table(0, n_rows=600).assign(wide=[f"w{n % 40}" for n in range(600)])
    tree = grow(table, "y", Settings(categories=categories))
    for node in range(len(tree.parent)):
        window = window_on(tree, tree, node)
        assert node in window.nodes
        assert len(window.nodes) <= 2 * LEGIBLE.nodes
    step = Step(tree, "level", tree.max_depth)
    assert "folded" in {card.state for card in cards(step, window_on(tree, tree, 0), 0).values()}
    assert f"node-{tree.leaves[-1]}" in picture(tree, tree.leaves[-1])


@pytest.mark.parametrize("criterion", ["gini", "mse", "chaid"])
@pytest.mark.parametrize("seed", range(6))
def test_the_boundary_never_contradicts_the_tree(seed, criterion):
    table = random_table(seed, criterion == "mse", 300)
    tree = grow(table, "y", Settings(criterion, max_depth=4))
    x, y = seed % 4, (seed + 1 + seed // 4) % 4
    regions = find_regions(tree, x, y)
    values = tree.data.values.copy()
    for row in values:  # new combinations of the values
        np.random.default_rng([seed, int(row.size + np.nansum(row) % 97)]).shuffle(row)

    def cells(axis):
        column = values[axis.feature]
        return np.where(np.isnan(column), len(axis.values) - 1, axis.edges[1:].searchsorted(column))

    outcome, at = tree.outcome[tree.descend(values)], (cells(regions.y), cells(regions.x))
    assert ((regions.low[at] <= outcome) & (outcome <= regions.high[at])).all()


@pytest.mark.parametrize("axes", [(0, 1), (1, 0)])
def test_the_boundary_draws_each_slanted_split_along_its_border(axes):
    tree = grow(
        generate("moons", 0, n_rows=200, noise=0.2), "class", Settings(slanted=True, max_depth=3)
    )
    regions = find_regions(tree, *axes)
    slanted = [tree.split(node) for node in tree.inner if tree.split(node).is_oblique]
    assert len(regions.slants) == len(slanted) > 2
    for ends in regions.slants:
        points = ends.T[list(axes)]
        assert any(np.allclose(split.asked(points), split.keys[0]) for split in slanted)
    centres = np.array(np.meshgrid(regions.x.centres, regions.y.centres))[list(axes)]
    answers = tree.outcome[tree.descend(centres.reshape(2, -1))]
    assert regions.low.ravel().tolist() == regions.high.ravel().tolist() == answers.tolist()
    assert find_regions(tree, 0, None).other_features == [1]


def test_the_boundary_says_when_other_features_decide():
    tree = grow(dataset("iris"), "species", Settings(max_depth=2))
    whole, partial = find_regions(tree, 2, 3), find_regions(tree, 2, 0)
    assert whole.low.tolist() == whole.high.tolist() == [[0, 1], [0, 2]]
    assert boundary_note(tree.data, whole, False) == ""
    assert (partial.low.tolist(), partial.high.tolist()) == ([[0, 1]], [[0, 2]])
    assert "also splits on petal_width. In grey areas" in boundary_note(tree.data, partial, False)


def test_awkward_text_stays_text():
    tree = grow(awkward_table(), "R&D", Settings(categories="each_value"))
    shown = [
        text.replace("\u00a0", " ")
        for node in picture(tree).values()
        for part in ("branch", "headline")
        for text in words(node, part)
    ]
    assert all(shown.count(text.replace("\u00a0", " ")) == 2 for text in AWKWARD)
    page = key_html(tree) + calculation_html(gain_calculation(NodeCandidates(tree, 0), 0, 0))
    drawn = every_figure(Step(tree, "level", 1), 0)  # `meta` is set as text, and never drawn
    figures = json.dumps([[it["data"], it["layout"] | {"meta": None}] for it in drawn])
    assert "<b>x" not in page + figures
    assert "&lt;b&gt;x" in page
    assert "&lt;b&gt;x" in figures


@pytest.mark.parametrize("text", ["", " ", "\x07", "\\N", "a\nb", "]]>", "&amp;", "x" * 500])
def test_no_label_breaks_the_picture(text):
    tree = grow(pd.DataFrame({text: [text, "other"], "y": [text, "z"]}), "y")
    for node in range(3):
        assert words(picture(tree)[f"node-{node}"], "footer")[0].strip()
        assert words(picture(tree)[f"node-{node}"], "facts")[0][0].isdigit()
        assert f"node {node}".encode() in to_picture(tree)
