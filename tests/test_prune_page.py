"""The Prune page, through AppTest."""

import pytest
from driver import App
from tables import random_table

from core.explain.pruning.trial import METHODS
from core.induction.stopping import Stop
from pages.grow.cursor import TABS


@pytest.fixture
def app():
    return App("prune?data=play_tennis").press("Open data that overfits")


def use_it(app, choice="Step through it on Grow"):
    app.test.get("menu_button")[0].click(choice)
    return app.run()


def test_it_offers_data_where_pruning_visibly_helps(app):
    trial = app.cursor.trial
    assert app.widget("Data").value == "moons"
    assert trial.errors["training"][0] == 0
    for rows in ("cross-validated", "test"):
        errors = trial.errors[rows]
        assert errors[trial.folds.best] < min(errors[0], errors[-1]) - 0.04
    assert "Lift the stopping rules" not in [button.label for button in app.test.button]


def test_chosen_data_carries_over_and_its_rules_can_be_lifted():
    app = App().set("Data", "titanic").open_page("prune")
    assert f"The stopping rules hold this tree to {app.tree.n_leaves} leaves" in app.text
    app.press("Lift the stopping rules")
    assert app.cursor.trial.path.whole.n_leaves > 100
    assert app.widget("Maximum depth").value is None


def test_a_small_table_says_so_and_offers_what_needs_no_held_out_rows():
    app = App().go_to(1).open_page("prune")
    assert "14 rows are too few to hold any out" in app.text
    assert len(app.widget("Pruning method").options) == 4
    assert app.cursor.trial.folds is None
    assert app.press("Open data that overfits").tree.data.n_rows == 140


@pytest.mark.parametrize("data", ["moons", "sine"])
def test_every_method_fills_every_tab_and_the_map(app, data):
    app.work.open_overgrown(data)
    app.run().set("Picture", "Map")
    for method in METHODS:
        if (data, method) != ("sine", "pessimistic"):
            app.set("Pruning method", method).go_to(1)
            assert app.slots["prune_map"]["figure"]["data"]
            for tab in app.test.tabs:
                app.open_tab(tab.label)
                assert any(
                    name.startswith("prune_") and slot.get("html")
                    for name, slot in app.slots.items()
                )


def test_options_and_held_out_rows_reach_the_path(app):
    assert app.set("Folds", 5).cursor.trial.folds.n_folds == 5
    assert app.set("A tree's cost", "impurity").cursor.trial.path.cost == "impurity"
    assert app.widget("Pruning method").options[0] == "Cost-complexity, on impurity"
    app.set("Pruning method", "leaf_pairs").set("Most cuts", 2)
    assert "after the 2 cuts asked for" in app.go_to(9).text
    app.set("Pruning method", "reduced_error").set("Test rows, %", 34)
    app.set("Validation rows, % of the rest", 50).set("Hold out the last rows", True)
    spans = [(d.positions.min(), d.positions.max()) for d in app.cursor.trial.rows.values()]
    assert spans == [(0, 65), (66, 131), (132, 199)]


def test_the_sliders_make_new_data_and_keep_the_settings(app):
    leaves = app.set("Criterion", "entropy").set("Noise", 0.0).tree.n_leaves
    assert app.set("Noise", 0.8).tree.n_leaves > 3 * leaves
    assert app.set("Rows", 1_000).tree.data.n_rows == 700
    assert app.tree.settings.criterion == "entropy"


def test_the_slider_and_a_typed_alpha_move_the_step(app):
    app.open_tab("Alpha and cp").set("Alpha", 2)
    assert app.slots["step_bar"]["step"] == 2
    app.open_tab("Alpha and cp").set("Type an alpha", 1.0)
    assert app.cursor.trial.step(app.cursor.step).n_leaves == 1


@pytest.mark.parametrize("method", ["cost_complexity", "pessimistic", "reduced_error"])
def test_the_pruned_tree_goes_to_the_grow_page_and_back(method):
    app = App().upload(random_table(13, n_rows=150)).set("Maximum depth", None).open_page("prune")
    grown, trial = app.tree, app.set("Pruning method", method).cursor.trial
    step = trial.step(trial.last - 1)
    pruned = step.tree
    assert (Stop.RAISED in pruned.stop) == (method == "pessimistic")
    app.go_to(step.number)
    use_it(app)
    assert f"This is the tree cut back to {pruned.n_leaves} leaves" in app.text
    assert app.cursor.growth.subtree.to_text() == pruned.to_text()
    for node in step.nodes:
        app.cursor.click_node(node)
        for tab in TABS:
            assert any(word in app.open_tab(tab).text for word in ("Pruned: it had", "aised"))
    assert app.press("Back to the tree as grown").tree is grown


def test_stopping_early_is_a_rule_of_the_grow_page_too(app):
    stopped = app.set("Pruning method", "early_stop").cursor.trial.path
    app.open_page("grow").set("Stop early", True).go_to(99)
    assert app.tree.to_text() == stopped[stopped.best].tree.to_text()
    app.cursor.click_node(int(app.tree.leaves[app.tree.stop[app.tree.leaves] == 0][0]))
    assert "Stopped early: the validation error is" in app.run().text
