"""Random actions across pages, tables and reloads, against a plain record of what was made."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pytest
from driver import App, on_screen
from tables import random_table

from core import Settings, grow
from core.reading.examples import catalogue
from pages.state import files
from pages.state.cursor import PAGES, cursor_on


@dataclass
class Made:
    """What the visitor has made on one table. It knows nothing of how the app stores that."""

    table: pd.DataFrame
    target: str
    features: list
    settings: dict
    n_splits: dict = field(default_factory=dict)  # by the rows and columns
    cuts: dict = field(default_factory=dict)  # by the tree
    typed: dict = field(default_factory=dict)

    @property
    def rows(self):
        return len(self.table), *self.features

    @property
    def tree(self):
        return *self.rows, *self.settings.values()


class Visit:
    def __init__(self, seed):
        self.n_deleted = Counter()
        self.random, self.app, self.made = np.random.default_rng(seed), App(), {}
        self.look_at_an_example()

    @property
    def here(self):
        return self.made[self.app.widget("Data").value]

    def pick(self, options):
        return list(options)[self.random.integers(len(options))]

    def take_stock(self, table, target):
        app = self.app.set("Test rows, %", 0).set("Algorithm", "cart").set("Maximum depth", 3)
        settings = {"criterion": "gini", "max_depth": 3, "min_samples_leaf": 1}
        features = list(app.widget("Features").value)
        self.made[app.widget("Data").value] = Made(table, target, features, settings)

    def look_at_an_example(self):
        name = self.pick(["iris", "loan_default", "contact_lenses"])
        self.app.set("Data", name)
        if name not in self.made:
            self.take_stock(catalogue()[name].table(), catalogue()[name].target)

    def upload(self):
        table = random_table(self.pick(range(99)), n_rows=40)[["smooth", "few", "colour", "y"]]
        self.app.upload(table)
        self.take_stock(table, "y")

    def upload_a_bad_file(self):
        self.app.upload(self.pick([b"", b"a,b\n1,2,3\n4,5\n6,7\n", b"x,y\n1,a\ninf,b\n"]))
        self.app.press("Dismiss")

    def return_to_a_table(self):
        self.app.set("Data", self.pick(self.made))

    def change_a_setting(self):
        label, name, values = self.pick(
            [
                ("Criterion", "criterion", ["gini", "entropy"]),
                ("Maximum depth", "max_depth", [2, 3, None]),
                ("Minimum samples per leaf", "min_samples_leaf", [1, 2]),
            ]
        )
        self.here.settings[name] = self.pick(values)
        self.app.set(label, self.here.settings[name])

    def change_the_features(self):
        others = [name for name in self.here.table if name != self.here.target]
        left_out = self.pick([None, *others[1:]])
        self.here.features = [name for name in others if name != left_out]
        self.app.set("Features", self.here.features)

    def delete_a_row(self):
        if self.app.work.source.is_own:
            grid = self.app.open_page("data").open_tab("Table").test.dataframe[0].proto.id
            self.n_deleted[grid] += 1  # a grid reports every row deleted since it was drawn
            self.app.edit_cells(deleted=range(self.n_deleted[grid]))
            self.here.table = self.here.table.iloc[1:]

    def split_by_hand(self):
        if "Split" in self.app.open_page("practice").buttons:
            self.app.press("Split")
            self.here.n_splits[self.here.rows] = self.here.n_splits.get(self.here.rows, 0) + 1

    def prune_by_hand(self):
        app = self.app.open_page("prune").set("Pruning method", "by_hand").move("end")
        if len(inner := app.cursor.trial.step(app.cursor.step).tree.inner):
            app.click("tree_view", node := int(inner[-1]))
            self.here.cuts.setdefault(self.here.tree, []).append(node)

    def look_at_another_pruning(self):
        self.app.open_page("prune").set("Pruning method", "leaf_pairs").move("next")

    def type_a_row(self):
        name, app = self.here.features[0], self.app.open_page("predict").set("Row", "Your row")
        box = app.widget(name)
        cell = self.pick(box.options) if box.type == "selectbox" else str(self.pick(range(9)))
        app.set(name, cell)
        self.here.typed[name] = cell

    def do_and_undo(self):
        self.app.set("Maximum depth", 1).press("Undo")

    def look_around(self):
        if "step_bar" in self.app.open_page(self.pick(PAGES)).slots:
            self.app.move(self.pick(["next", "end", "back"]))

    def reload(self):
        if self.pick([True, False]):  # on a server that has restarted
            files._in_memory.clear()
            files._uploads.clear()
        before, self.app = on_screen(self.app), self.app.reload()
        assert on_screen(self.app) == before

    def check(self):
        """Every table, not only the open one."""
        for name, made in self.made.items():
            source, table = self.app.work.sources[name], made.table[[*made.features, made.target]]
            expected = grow(table, made.target, Settings(**made.settings))
            assert source.study.tree.to_text() == expected.to_text()
            assert cursor_on("prune", source).cut == made.cuts.get(made.tree, [])
            splits = cursor_on("practice", source).inner.splits
            assert len(splits) == made.n_splits.get(made.rows, 0)
            assert made.typed.items() <= (cursor_on("predict", source).typed or {}).items()
        app, settings = self.app, self.here.settings
        assert app.widget("Criterion").value == settings["criterion"]
        assert app.widget("Maximum depth").value == settings["max_depth"]
        if app.page in ("grow", "predict"):
            assert app.slots["tree_view"]["token"] == app.work.source.study.token


ACTIONS = [
    *(Visit.look_at_an_example, Visit.upload, Visit.upload_a_bad_file, Visit.return_to_a_table),
    *(Visit.change_a_setting, Visit.change_the_features, Visit.delete_a_row, Visit.do_and_undo),
    *(Visit.split_by_hand, Visit.prune_by_hand, Visit.look_at_another_pruning, Visit.type_a_row),
    *(Visit.look_around, Visit.look_around, Visit.reload, Visit.reload),
]


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_was_made_has_gone_and_the_tree_is_the_one_that_the_settings_give(seed):
    visit = Visit(seed)
    for _ in range(40):
        visit.pick(ACTIONS)(visit)
        visit.check()
