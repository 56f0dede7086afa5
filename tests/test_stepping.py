"""Growth line by line, the sentence over the tree, and a split that is only being tried."""

from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from methods import METHODS, grown
from tables import dataset

from core import Settings, grow
from core.analysis.regions import find_regions
from core.analysis.trial_split import with_trial_split
from core.drawing.boundary_chart import boundary_chart
from core.explain.growth.profiles import gain_line, listed_candidates
from core.explain.growth.steps import Line, Step
from core.explain.growth.story import Topic, step_sentence
from core.explain.growth.why_split import node_sentence
from core.induction.candidates import NodeCandidates


def tennis():
    return grow(dataset("play_tennis"), "PlayTennis", Settings.preset("id3"))


def steps(tree, pace):
    return [Step(tree, pace, number) for number in range(Step(tree, pace, 0).last + 1)]


def sentence(step, **topic):
    return step_sentence(step, partial(NodeCandidates, step.tree), Topic(**topic))


def test_the_story_of_play_tennis():
    first, second, third = steps(tennis(), "level")
    assert sentence(first, question="Will they play?", rows="days") == (
        "Will they play? These 14 days are mixed: 5 No and 9 Yes. "
        "Press Next to ask the question that separates them best."
    )
    assert sentence(second) == (
        "The root splits on Outlook, which has the largest information gain (gain 0.247). "
        "Node 1 is a leaf. Next splits nodes 2 and 3."
    )
    assert sentence(third).endswith(
        "node 2 on Wind and node 3 on Humidity. The tree is finished, with 5 leaves."
    )


def test_play_tennis_line_by_line():
    lines = steps(tennis(), "line")[1:]
    run = "".join(f"{step.focus}{step.line.name[:2].lower()} " for step in lines)
    assert run == "0te 0sc 0ch 0sp 1te 2te 2sc 2ch 2sp 3te 3sc 3ch 3sp 4te 5te 6te 7te "
    assert [step.open_nodes for step in lines[2:5]] == [[0], [1, 2, 3], [2, 3]]
    assert sentence(lines[2]).startswith("Outlook has the largest information gain (gain 0.247)")
    assert sentence(lines[4]).startswith("Node 1 becomes a leaf.")


def test_under_a_leaf_limit_both_children_are_searched_before_the_better_splits():
    table = dataset("hitters")[["Years", "Hits", "log_salary"]]
    tree = grow(table, "log_salary", Settings("mse", max_leaf_nodes=3))
    run = [(step.focus, step.line) for step in steps(tree, "line")[5:12]]
    searching = [Line.TEST, Line.SCORE, Line.CHOOSE]
    assert run == [*((node, line) for node in (1, 2) for line in searching), (2, Line.SPLIT)]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("pace", ["level", "node", "line"])
def test_the_sentence_and_the_panel_agree_and_never_repeat_each_other(method, pace):
    tree = grown(method, 3, 40)
    every = steps(tree, pace)
    for before, step in pairwise(every):
        said = sentence(step)
        assert step.subtree.is_present[step.focus] and "nan" not in said
        assert said != node_sentence(step, NodeCandidates(tree, step.focus))
        assert (step.subtree.is_present >= before.subtree.is_present).all()
        if pace == "line":
            assert before.is_open[step.focus]
            assert (step.line == Line.SPLIT) == (step.just_split.tolist() == [step.focus])
        elif "Click any node" in said:
            assert (step.focus, step.number, tree.n_leaves > 32) == (0, step.last, True)
        else:
            assert step.focus in (step.coming if step.number < step.last else step.just_split)
    assert every[-1].subtree.n_leaves == tree.n_leaves and not every[-1].open_nodes


@pytest.mark.parametrize("method", METHODS)
def test_another_pace_gives_no_split_away(method):
    tree = grown(method, 3, 40)
    for start, end in (("level", "line"), ("line", "node"), ("node", "level"), ("node", "line")):
        for step in steps(tree, start):
            assert (step.with_pace(end).subtree.is_done <= step.subtree.is_done).all()
        assert step.with_pace(end).subtree.n_leaves == tree.n_leaves


@pytest.mark.parametrize("node", [0, 2, 3])
def test_a_trial_split_divides_its_nodes_rows_and_leaves_the_rest_alone(node):
    table = dataset("iris")
    tree = grow(table, "species", Settings(max_depth=3))
    found, before = NodeCandidates(tree, node), tree.apply(table)
    is_here = np.isin(np.arange(len(table)), found.rows)
    for entry in listed_candidates(found, 0):
        tried = with_trial_split(tree, found, found.split(0, entry.key))
        (left, right), after = tried.children(node), tried.apply(table)
        goes_left = table["sepal_length"][is_here] <= entry.position
        assert after[is_here].tolist() == np.where(goes_left, left, right).tolist()
        assert after[~is_here].tolist() == before[~is_here].tolist()
        assert tried.summary.n_rows[left] == goes_left.sum()
        formula, result = gain_line(found, 0, entry.key).split(" = ")[1:]
        worked_out = eval(formula.replace("−", "-").replace("×", "*"))
        assert (result, float(result)) == (entry.score, pytest.approx(worked_out, abs=0.002))


@pytest.mark.parametrize("slanted", [False, True])
def test_each_point_of_the_boundary_lies_in_the_regions_of_the_nodes_that_hold_it(slanted):
    table = dataset("iris")[["sepal_length", "sepal_width", "species"]]
    tree = grow(table, "species", Settings(max_depth=3, slanted=slanted))
    regions, leaves = find_regions(tree, 0, 1, range(len(tree.parent))), tree.apply(table)
    figure = boundary_chart(tree.data, regions, np.arange(len(table)), subtree=tree)
    linked, n_inside, n_pairs = figure["layout"]["meta"]["regions"], 0, 0
    across, up = linked["across"], linked["up"]
    for trace in (trace for trace in figure["data"] if "meta" in trace):
        assert trace["meta"] == leaves[trace["customdata"]].tolist()
        for x, y, leaf in zip(trace["x"], trace["y"], trace["meta"], strict=True):
            for node, region in linked["nodes"].items():
                boxes = region["boxes"]
                inside = any(
                    across[a] < x <= across[b] and up[c] < y <= up[d] for a, b, c, d in boxes
                )
                assert (leaf in region["lowest"]) == (int(node) in tree.path(leaf))
                n_inside += inside == (leaf in region["lowest"])
                n_pairs += 1
    # An oblique border is drawn in small cells, so a point beside it can fall in the wrong one.
    assert n_pairs == len(table) * len(tree.parent)
    assert n_inside >= (0.98 if slanted else 1) * n_pairs


def test_a_node_that_a_step_has_not_made_cannot_be_searched():
    with pytest.raises(ValueError, match="Only a node that the tree has"):
        NodeCandidates(Step(tennis(), "level", 0).subtree, 2).winner  # noqa: B018
