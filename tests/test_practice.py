"""Building by hand, guessing, and the Practice page."""

import json

import brute_force
import numpy as np
import pytest
from driver import App, on_screen, reopened
from tables import dataset, random_settings, random_table

from core import Settings, grow
from core.course import drafts
from core.course.exercises import KINDS, make_exercise
from core.export.link import Link
from core.induction.by_hand import Move, build_by_hand
from core.induction.candidates import NodeCandidates


def grown(seed):
    criterion = ("gini", "entropy", "mse")[seed % 3]
    table = random_table(seed, regression=criterion == "mse")
    return table, grow(table, "y", random_settings(seed, criterion))


@pytest.mark.parametrize("seed", range(30))
def test_the_algorithms_own_first_splits_made_by_hand_finish_as_its_tree(seed):
    _, tree = grown(seed)
    moves = [Move(node, tree.split(node)) for node in tree.split_nodes[: seed % 4].tolist()]
    assert build_by_hand(tree.search, moves, finish=True).to_text() == tree.to_text()


def test_finishing_counts_the_leaves_made_by_hand():
    tree = grow(dataset("iris"), "species", Settings(max_leaf_nodes=4))
    found = NodeCandidates(tree, 0)
    moves = [Move(0, drafts.split_of(found, drafts.first_draft(found, 1)))]
    finished = build_by_hand(tree.search, moves, finish=True)
    assert (finished.n_leaves, finished.subject(0).name) == (4, "sepal_width")


@pytest.mark.parametrize("seed", range(30))
def test_any_split_by_hand_has_the_rows_and_gain_of_brute_force(seed):
    (table, greedy), random, moves = grown(seed), np.random.default_rng(seed), []
    y = table["y"].to_numpy()
    for _ in range(4):
        tree = build_by_hand(greedy.search, moves)
        found = NodeCandidates(tree, node := int(random.choice(tree.leaves)))
        usable = drafts.usable_features(found)
        assert usable == [f for f in range(4) if len(found.of_feature(f))]
        if not usable or tree.summary.impurity[node] == 0:
            continue
        outcome = drafts.outcome_of(
            found, drafts.split_of(found, drafts.first_draft(found, int(random.choice(usable))))
        )
        moves.append(Move(node, outcome.split))
        after, here = build_by_hand(greedy.search, moves), tree.apply(table) == node
        parts = [after.apply(table)[here] == child for child in after.children(node)]
        assert [part.sum() for part in parts] == outcome.branches.n_rows.tolist()
        assert outcome.gain == pytest.approx(
            brute_force.gain(y[here], parts, greedy.settings.criterion)
        )
        if best := drafts.best_draft(found):
            top = drafts.outcome_of(found, drafts.split_of(found, best))
            assert top.gain == pytest.approx(found.gains.max())


def test_split_hint_undo_and_finish():
    app = App("practice?data=play_tennis").set("Feature", 3)
    assert "The gain is 0.0481" in app.text and "2 No, 6 Yes" in app.text
    assert "gains 0.247. Try Outlook." in app.press("Hint").text
    assert "and gained 0.0481. The algorithm would have gained 0.247." in app.press("Split").text
    assert app.press("Take back").widget("Feature").value == 3
    assert "finds nothing better" in app.press("Hint").press("Show me").press("Split").text
    assert "5 leaves, and the greedy one has 5" in app.press("Finish for me").text
    assert len(app.slots["greedy_tree"]["cards"]) == 8
    assert "Yours, 1 leaf" in app.press("Start again").text


def test_splits_by_hand_come_back_from_a_link_and_outlast_a_new_setting():
    splits = '[{"node":0,"feature":2,"cut":6.5},{"node":2,"feature":6,"left":[0,2]}]'
    app = App(f"practice?data=titanic&splits={splits}")
    tree = app.cursor.inner.built.study.tree
    assert [tree.conditions(node)[0] for node in (0, 2)] == ["age ≤ 6.5", "embarked = C, S"]
    assert on_screen(reopened(app.set("Feature", 5))) == on_screen(app)
    app.set("Criterion", "entropy").set("Practice", "Exercises")
    other = reopened(app).set("Practice", "Build it yourself")
    assert other.cursor.inner.built.study.tree.to_text() == tree.to_text()


def test_no_score_is_sent_before_the_guess():
    link = "grow?data=play_tennis&guess=true"
    app = App(link)
    for tab in ("Candidates", "Working", "Level", "Curves"):
        app.open_tab(tab)
        assert "Which feature wins here?" in app.text
        assert "0.247" not in str(app.slots)
    assert "✕ You picked Wind (gain 0.0481), but Outlook" in App(f"{link}&picked=3").text


def test_a_released_link_or_setup_of_guess_the_split_opens_on_grow(tmp_path, monkeypatch):
    place = {"view": "Guess the split", "step": 1, "node": 2, "guesses": {"0": 0, "2": 1}}
    place["splits"] = [{"node": 0, "feature": 3}]
    link = f"practice?{Link('practice', {'data': 'play_tennis'} | place).query}"
    setup = {"format": "treestep-setup", "version": 1, "title": "Play tennis", "table": None}
    setup |= {"view": {"data": "play_tennis"}, "page": "practice"}
    setup["places"] = {"grow": {"step": 2}, "practice": place}
    for app in (App(link), App().open_setup(json.dumps(setup).encode())):
        cursor = app.cursor
        assert (app.page, cursor.guess, cursor.pace, cursor.step) == ("grow", True, "node", 1)
        assert "So far you have 1 of 2 right." in app.text and not app.work.remark
        assert "Yours, 2 leaves" in app.open_page("practice").text
    step = f"title = 't'\ntext = '{{leaves}} leaves'\nlink = '{link}'\nleft = ['tree', 'ranking']"
    (tmp_path / "mine.toml").write_text(f"title = 't'\n[[step]]\n{step}", encoding="utf-8")
    monkeypatch.setenv("TREESTEP_LESSONS", str(tmp_path))
    lesson = App("lessons?lesson=mine")
    assert "3 leaves" in lesson.text
    assert "guess=true" in lesson.press("Open this in Grow").query


def test_a_guess_that_ties_with_the_winner_is_right():
    assert (
        "✓ You are right: B (gain 0) ties with A"
        in App("grow?data=parity&guess=true&picked=1").text
    )


def test_a_wrong_answer_is_diagnosed_and_leads_to_the_solution():
    app = App("practice?view=Exercises&kind=gain&variant=5")
    right = make_exercise("gain", "entropy", 5).questions[0].key
    assert "natural logarithms" in app.set("Your answer", f"{float(right) * np.log(2):.3f}").text
    assert "Subtract to get the information gain" in app.press("See where it goes wrong").text
    assert "You have solved 1 so far." in app.set("Your answer", right).text
    assert "A gain, variant 6" in app.press("Try another").text
    assert "Subtract" not in app.text


def test_every_kind_of_exercise_and_the_worksheet_are_drawn():
    app = App("practice?view=Exercises")
    for kind in KINDS:
        app.set("Exercise", kind).press("Show the worked solution")
        assert make_exercise(kind, "entropy", 1).solution[-1].title in app.text
    app.set("Practice", "Worksheet").set("A gain", False).set("Variants", 30)
    assert "30 variants" in reopened(app).text
    assert not reopened(app).widget("A gain").value


def test_a_hint_stays_with_a_feature_that_ties_with_the_winner():
    app = App("practice?data=loan_default&feature=2&cut=80").press("Hint")
    assert "It is on AnnualIncome too, at a higher threshold." in app.text
    assert "AnnualIncome ≤ 97.5, and gained 0.120" in app.press("Show me").press("Split").text


def test_a_split_that_the_rules_block_is_not_called_the_best():
    app = App("practice?data=play_tennis&min_samples_leaf=8")
    assert "Every split here leaves a branch under" in app.press("Hint").press("Hint").text
    assert "The algorithm could not have" in app.press("Split").text


def test_splits_by_hand_outlast_starting_again_and_a_lesson_on_the_same_table():
    app = App("practice?data=titanic").press("Split").press("Split")
    assert "Yours, 3 leaves" in app.press("Start again").press("Undo").text
    app.open_page("lessons").click("lesson_list", 1).move("end")
    assert "Yours, 3 leaves" in app.press("Open this in Grow").open_page("practice").text
